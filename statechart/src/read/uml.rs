//! Mermaid and PlantUML, a statement at a time, with all that they have besides states and arrows.

use std::collections::HashSet;

use super::lines::Lines;
use super::sketch::Sketch;
use super::statement::{self, Statement, after_any, after_word};
use super::{Dialect, ONLY_THE_FIRST, ReadError, quoted};
use crate::lint::Kind;
use crate::{Chart, LineNumber};

/// The first words of the statements that only change the look.
const DECORATION: &str = "direction classDef class style linkStyle click accTitle accDescr hide \
    show scale skinparam skin header footer caption legend center left right top mainframe sprite \
    url set json yaml !theme !pragma";

/// The chart, if the lines begin as either language does, or are `said` to be in one.
pub(super) fn read<'a>(
    lines: impl Iterator<Item = (LineNumber, &'a str)>,
    said: Option<Dialect>,
) -> Option<Result<Chart, ReadError>> {
    let (lines, title) = Lines::opened(lines, said)?;
    let mut reader = Reader { sketch: Sketch::new(lines.dialect), lines, notes: HashSet::new() };
    reader.sketch.set_title(title);
    Some(reader.read().and_then(|()| reader.sketch.finish()))
}

struct Reader<'a> {
    lines: Lines<'a>,
    sketch: Sketch,
    /// The names of notes that stand by themselves, which lines may be drawn to.
    notes: HashSet<String>,
}

/// Whether a line is `end` and this word, with or without a space.
fn ends(line: &str, word: &str) -> bool {
    after_any(line, &["end"]).is_some_and(|it| after_word(it.trim_start(), &[word]).is_some())
}

impl Reader<'_> {
    fn read(&mut self) -> Result<(), ReadError> {
        while let Some((at, text)) = self.lines.statement()? {
            let is_last =
                after_any(&text, &["@enduml", "```", "~~~", "</div>", "</pre>"]).is_some();
            if is_last || text == ":::" {
                break;
            }
            let is_opening = Dialect::opened_by(&text).is_some_and(|(_, rest)| rest.is_empty());
            if is_opening && !self.sketch.draft.states.is_empty() {
                self.lines.put_back(at, &text);
                break;
            } else if !is_opening && !text.is_empty() {
                self.take(at, &text)?;
            }
        }
        let another = self.lines.waiting.iter().find(|(_, it)| Dialect::opened_by(it).is_some());
        if let Some((at, _)) = another {
            self.sketch.draft.note(*at, Kind::Unsupported, ONLY_THE_FIRST);
        }
        Ok(())
    }

    fn take(&mut self, at: LineNumber, text: &str) -> Result<(), ReadError> {
        let is_divider = |mark| text.len() >= 2 && text.chars().all(|c| c == mark);
        let before_label = text.split(':').next().unwrap_or(text);
        let is_to_a_note =
            before_label.split([' ', '.', '-', '>', '<']).any(|it| self.notes.contains(it));
        if text == "}" || text.eq_ignore_ascii_case("end state") {
            self.sketch.close(at)
        } else if let Some(inside) = text.strip_prefix('{') {
            self.lines.put_back(at, inside);
            self.sketch.open(at)
        } else if is_divider('-') || is_divider('|') {
            self.sketch.divide(at)
        } else if is_to_a_note || ["accTitle", "accDescr"].contains(&before_label.trim_end()) {
            Ok(())
        } else if before_label.trim_end() == "title"
            && text.contains(':')
            && !self.sketch.named.contains_key("title")
        {
            self.sketch.set_title(&text[before_label.len() + 1..]);
            Ok(())
        } else if statement::is_about_a_state(text) || !self.trimming(at, text)? {
            self.statement(at, text)
        } else {
            Ok(())
        }
    }

    /// Takes a statement that is not a state or an arrow, and gives whether it was one.
    fn trimming(&mut self, at: LineNumber, text: &str) -> Result<bool, ReadError> {
        // A keyword with nothing after it is a state's name.
        let after = |words: &[&str]| after_word(text, words).filter(|rest| !rest.is_empty());
        let unaligned = after(&["left", "right", "center"]).unwrap_or(text);
        let block = after_word(text, &["legend"]).map(|_| "legend");
        let block = block.or(["title", "header", "footer"].into_iter().find(|&it| it == unaligned));
        if let Some(word) = block.filter(|_| self.lines.dialect == Dialect::PlantUml) {
            let mut words = after_word(text, &["legend"]).unwrap_or_default().split_whitespace();
            // Any other words are the whole of a legend.
            if words.all(|it| ["top", "bottom", "left", "right", "center"].contains(&it)) {
                self.lines.block(at, &format!("end {word}"), |it| ends(it, word))?;
            }
        } else if let Some(rest) = after(&["note"]) {
            self.note(at, rest)?;
        } else if let Some(title) = after(&["title"]) {
            self.sketch.set_title(title);
        } else if after(&["frame", "together"]).is_some_and(|rest| rest.ends_with('{')) {
            self.sketch.open_frame(at)?;
        } else if text.starts_with("<style>") {
            self.lines.put_back(at, text);
            self.lines.block(at, "</style>", |it| it.contains("</style>"))?;
        } else if DECORATION.split(' ').any(|word| after(&[word]).is_some()) {
            self.pass_braces(at, text)?;
        } else if text.starts_with('!')
            || after(&["remove", "restore"]).is_some()
            || text == "newpage"
        {
            self.directive(at, text)?;
        } else {
            return Ok(["allowmixing", "allow_mixing"].contains(&text));
        }
        Ok(true)
    }

    /// Takes what follows the word `note`.
    fn note(&mut self, at: LineNumber, text: &str) -> Result<(), ReadError> {
        let (head, lines) = match text.split_once(':') {
            _ if text.starts_with('"') => (text.rsplit('"').next().unwrap_or(text), Vec::new()),
            Some((head, words)) => (head, vec![(at, words.to_owned().into())]),
            None => {
                let mut lines = self.lines.block(at, "end note", |it| ends(it, "note"))?;
                lines.pop();
                (text, lines)
            }
        };
        let mut words = head.split_whitespace();
        match words.find(|&it| it == "as" || it == "of").zip(words.next()) {
            Some(("as", name)) => self.notes.extend([name.to_owned()]),
            Some((_, name)) => self.sketch.annotate(at, name, &lines)?,
            None => {}
        }
        Ok(())
    }

    /// Passes over the block that a piece of decoration may open.
    fn pass_braces(&mut self, at: LineNumber, text: &str) -> Result<(), ReadError> {
        let mut open = text.matches('{').count().saturating_sub(text.matches('}').count());
        if open > 0 || self.lines.waiting.front().is_some_and(|(_, next)| next == "{") {
            self.lines.block(at, "}", |line| {
                open = (open + line.matches('{').count()).saturating_sub(line.matches('}').count());
                open == 0
            })?;
        }
        Ok(())
    }

    /// PlantUML's preprocessor is not run.
    fn directive(&mut self, at: LineNumber, text: &str) -> Result<(), ReadError> {
        let name = text.trim_start_matches("!unquoted ").trim_start_matches('!');
        let has_body = after_word(name, &["procedure", "function", "definelong"]).is_some();
        if has_body && !text.contains("!return") {
            let enders = ["!endproc", "!endfunc", "!enddef", "!end "];
            self.lines.block(at, "!end", |it| after_any(it, &enders).is_some())?;
        }
        let message = format!(
            "{} is not honoured: only what this file itself draws is read. \
             Write out any states and arrows that it stands for.",
            quoted(text)
        );
        self.sketch.draft.note(at, Kind::Unsupported, message);
        Ok(())
    }

    fn statement(&mut self, at: LineNumber, text: &str) -> Result<(), ReadError> {
        match statement::read(text).map_err(|cause| ReadError::new(at, cause))? {
            Statement::Arrow(it) if self.lines.dialect == Dialect::Mermaid && it.shaft != "-->" => {
                Err(ReadError::new(
                    at,
                    format!("Mermaid's arrow is “-->”, not {}", quoted(it.shaft)),
                ))
            }
            Statement::Arrow(arrow) => self.sketch.arrow(at, &arrow),
            Statement::State(declaration) => {
                self.sketch.declare(at, &declaration)?;
                let Some(inside) = declaration.inside else { return Ok(()) };
                self.lines.put_back(at, inside);
                self.sketch.open(at)
            }
        }
    }
}
