//! Mermaid and PlantUML, a line at a time: what each has besides states and arrows.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::sketch::Sketch;
use super::statement::{self, Statement, after_any, after_word};
use super::{ReadError, limits, quoted};
use crate::lint::Kind;
use crate::{Chart, LineNumber};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Mermaid,
    PlantUml,
}

/// The first words of the lines that only change the look.
const DECORATION: &[&str] = &[
    "direction",
    "classDef",
    "class",
    "style",
    "linkStyle",
    "click",
    "accTitle",
    "accDescr",
    "hide",
    "show",
    "scale",
    "skinparam",
    "skin",
    "left to right direction",
    "top to bottom direction",
    "header",
    "footer",
    "caption",
    "legend",
    "center",
    "left header",
    "right header",
    "left footer",
    "right footer",
    "mainframe",
    "sprite",
    "url",
    "allowmixing",
    "allow_mixing",
    "set",
    "json",
    "!theme",
    "!pragma",
];

impl Dialect {
    /// The language that a line opens a diagram of, and the rest of the line.
    pub(super) fn opened_by(line: &str) -> Option<(Self, &str)> {
        let mermaid =
            after_word(line, &["stateDiagram-v2", "stateDiagram"]).map(|it| (Self::Mermaid, it));
        mermaid.or(after_any(line, &["@startuml"]).map(|_| (Self::PlantUml, "")))
    }

    /// The lines of a label, without its markup and with its escapes undone.
    pub(super) fn lines(self, text: &str) -> Vec<String> {
        let (mut plain, mut rest) = (String::new(), text.replace("\\n", "\n").replace("**", ""));
        if self == Self::PlantUml {
            rest = rest.replace("\\l", "\n").replace("\\r", "\n").replace("\\t", " ");
        }
        let mut rest = rest.as_str();
        while let Some(c) = rest.chars().next() {
            let (meant, after) =
                self.escape(rest).unwrap_or((c.to_string(), &rest[c.len_utf8()..]));
            plain += &meant;
            rest = after;
        }
        plain.lines().filter_map(crate::label::tidy).collect()
    }

    /// What the entity or the tag that opens a text stands for, and what follows it.
    fn escape(self, text: &str) -> Option<(String, &str)> {
        let upto = |end| {
            text.char_indices()
                .take(40)
                .find(|&(_, c)| c == end)
                .map(|(at, _)| (&text[1..at], &text[at + 1..]))
        };
        if text.starts_with('&') || (text.starts_with('#') && self == Self::Mermaid) {
            let (name, rest) = upto(';')?;
            let entity =
                format!("&{}{name};", if name.starts_with(char::is_numeric) { "#" } else { "" });
            let meant = html_escape::decode_html_entities(&entity);
            return (!meant.contains(';') || meant == ";").then(|| (meant.into_owned(), rest));
        }
        let (tag, rest) = text.starts_with('<').then(|| upto('>'))??;
        let looks = [
            "b", "i", "u", "s", "em", "strong", "small", "sub", "sup", "font", "color", "size",
            "back", "code", "span", "center",
        ];
        let meant = match tag.strip_prefix("U+") {
            Some(code) => char::from_u32(u32::from_str_radix(code, 16).ok()?)?.to_string(),
            None if after_word(tag.trim_start_matches('/'), &["br"]).is_some() => "\n".to_owned(),
            None => after_word(tag.trim_start_matches('/'), &looks)
                .filter(|it| it.is_empty() || it.contains([':', '=']))
                .map(|_| String::new())?,
        };
        Some((meant, rest))
    }
}

/// The chart, if the lines begin as either language does.
pub(super) fn read<'a>(
    lines: impl Iterator<Item = (LineNumber, &'a str)>,
) -> Option<Result<Chart, ReadError>> {
    let mut lines: VecDeque<_> =
        lines.filter(|(_, it)| !it.is_empty()).map(|(at, it)| (at, Cow::from(it))).collect();
    let mut title = None;
    let (at, dialect, rest) = loop {
        let (at, line) = lines.pop_front()?;
        match Dialect::opened_by(&line) {
            Some((dialect, rest)) => break (at, dialect, rest.trim_start_matches(';').to_owned()),
            None if line == "---" => {
                while let Some((_, setting)) = lines.pop_front().filter(|(_, it)| it != "---") {
                    title = title.or(setting
                        .strip_prefix("title:")
                        .map(|it| it.trim_matches([' ', '"', '\'']).to_owned()));
                }
            }
            None if line.starts_with("%%{") && !line.contains("}%%") => {
                while !lines.pop_front()?.1.contains("}%%") {}
            }
            None if line.starts_with("%%") || line.starts_with('\'') => {}
            None => return None,
        }
    };
    lines.push_front((at, rest.into()));
    let mut reader = Reader { dialect, lines, sketch: Sketch::new(dialect), notes: Vec::new() };
    reader.sketch.set_title(&title.unwrap_or_default());
    Some(reader.read().and_then(|()| reader.sketch.finish()))
}

struct Reader<'a> {
    dialect: Dialect,
    /// Those still to be read.
    lines: VecDeque<(LineNumber, Cow<'a, str>)>,
    sketch: Sketch,
    /// The names of notes that stand by themselves, which lines may be drawn to.
    notes: Vec<String>,
}

impl Reader<'_> {
    fn read(&mut self) -> Result<(), ReadError> {
        while let Some((at, line)) = self.lines.pop_front() {
            let text = self.first_statement(at, &line)?;
            if after_any(&text, &["@enduml", "```", "</div>", "</pre>"]).is_some() || text == ":::"
            {
                break;
            }
            if !text.is_empty() && !self.frame(at, &text)? {
                self.statement(at, &text)?;
            }
        }
        if let Some((at, _)) = self.lines.iter().find(|(_, it)| Dialect::opened_by(it).is_some()) {
            let message =
                "Only the first diagram of a file is read. Move this one to a file of its own.";
            self.sketch.draft.note(*at, Kind::Unsupported, message);
        }
        Ok(())
    }

    fn put_back(&mut self, at: LineNumber, text: &str) {
        self.lines.push_front((at, text.trim().to_owned().into()));
    }

    /// Takes the lines up to one that ends a block, or fails at the line that opened it.
    fn block(
        &mut self,
        at: LineNumber,
        end: &str,
        mut is_end: impl FnMut(&str) -> bool,
    ) -> Result<Vec<(LineNumber, String)>, ReadError> {
        let length = self.lines.iter().position(|(_, line)| is_end(line));
        let length =
            length.ok_or_else(|| ReadError::new(at, format!("this needs “{end}” to close it")))?;
        Ok(self.lines.drain(..=length).map(|(at, line)| (at, line.into_owned())).collect())
    }

    /// A line's first statement, without comments. Whatever else is on the line is put back.
    fn first_statement(&mut self, at: LineNumber, line: &str) -> Result<String, ReadError> {
        let is_long = line.chars().nth(2 * limits::WORDS).is_some();
        let is_comment = line.starts_with("%%") || line.starts_with(['\'', '#']);
        if is_comment && !line.starts_with("%%{") {
            return Ok(String::new());
        } else if is_long && after_word(line, DECORATION).is_none() {
            ReadError::limit(at, usize::MAX, limits::WORDS, "characters")?;
        }
        let mut text = line.to_owned();
        match self.dialect {
            Dialect::Mermaid if line.starts_with("%%{") && !line.contains("}%%") => {
                return self.block(at, "}%%", |it| it.contains("}%%")).map(|_| String::new());
            }
            Dialect::Mermaid => text.truncate(line.find("%%").unwrap_or(line.len())),
            Dialect::PlantUml if is_long => {}
            Dialect::PlantUml => {
                while let Some((before, comment)) = text.clone().split_once("/'") {
                    text =
                        before.to_owned() + comment.split_once("'/").map_or("", |(_, after)| after);
                    if !comment.contains("'/") {
                        let (at, last) =
                            self.block(at, "'/", |it| it.contains("'/"))?.pop().unwrap_or_default();
                        self.put_back(at, last.split_once("'/").unwrap_or_default().1);
                    }
                }
                if let Some((_, next)) = self.lines.front().filter(|_| text.ends_with('\\')) {
                    let joined = format!("{}{next}", text.trim_end_matches('\\'));
                    self.lines[0] = (at, joined.into());
                    return Ok(String::new());
                }
            }
        }
        let text = text.trim();
        let ends_here = |&(end, _): &(usize, &str)| {
            let is_entity =
                text[..end].trim_end_matches(char::is_alphanumeric).ends_with(['#', '&']);
            let rest = text[end + 1..].trim_start();
            !is_entity && (rest.is_empty() || rest == "}" || (rest.contains("-->") && !is_long))
        };
        let end =
            text.match_indices(';').find(ends_here).filter(|_| self.dialect == Dialect::Mermaid);
        let is_closed =
            text.ends_with('}') && text.matches('}').count() > text.matches('{').count();
        let (own, rest) = match end {
            Some((end, _)) => (&text[..end], &text[end + 1..]),
            None if text.starts_with('}') => text.split_at(1),
            None if is_closed && !is_long => text.split_at(text.len() - 1),
            None => return Ok(text.to_owned()),
        };
        self.put_back(at, rest);
        Ok(own.trim().to_owned())
    }

    /// Takes a statement that is not a state or an arrow, and gives whether it was one.
    fn frame(&mut self, at: LineNumber, text: &str) -> Result<bool, ReadError> {
        let is_ender = |line: &str, word: &str| {
            after_any(line, &["end"])
                .is_some_and(|it| after_word(it.trim_start(), &[word]).is_some())
        };
        let word = text.split([' ', '\t', ':']).next().unwrap_or_default();
        let is_divider = |mark| text.len() >= 2 && text.chars().all(|c| c == mark);
        if text == "}"
            || (is_ender(text, "state") && text.len() <= "end state".len() && text.contains(' '))
        {
            self.sketch.close(at)?;
        } else if let Some(inside) = text.strip_prefix('{') {
            self.sketch.open(at)?;
            self.put_back(at, inside);
        } else if is_divider('-') || is_divider('|') {
            self.sketch.divide(at)?;
        } else if self.notes.iter().any(|note| text.split([' ', '.', '-']).any(|it| it == note)) {
        } else if statement::is_about_a_state(text)
            && !["accTitle", "accDescr", "title"].contains(&word)
        {
            return Ok(false);
        } else if let Some(rest) = after_word(text, &["note"]).filter(|it| !it.is_empty()) {
            let is_one_line = rest.contains(':') || rest.starts_with('"');
            let lines = if is_one_line {
                Vec::new()
            } else {
                self.block(at, "end note", |it| is_ender(it, "note"))?
            };
            let mut words = rest
                .rsplit('"')
                .next()
                .unwrap_or(rest)
                .split(':')
                .next()
                .unwrap_or(rest)
                .split_whitespace();
            match words.find(|&it| it == "as" || it == "of").zip(words.next()) {
                Some(("as", name)) if self.notes.len() < limits::STATES => {
                    self.notes.push(name.to_owned())
                }
                Some((_, name)) => {
                    self.sketch.annotate(name, lines.split_last().map_or(&[], |(_, inside)| inside))
                }
                None => {}
            }
        } else if word == "title" && text != word {
            self.sketch.set_title(text[word.len()..].trim_start_matches([' ', ':']));
        } else if word == "legend"
            || ["title", "header", "footer"].contains(&text.rsplit(' ').next().unwrap_or(text))
                && text.len() <= "center header".len()
        {
            let word =
                if word == "legend" { word } else { text.rsplit(' ').next().unwrap_or(text) };
            self.block(at, &format!("end {word}"), |it| is_ender(it, word))?;
        } else if text.starts_with("<style>") {
            if !text.contains("</style>") {
                self.block(at, "</style>", |it| it.contains("</style>"))?;
            }
        } else if after_word(text, DECORATION)
            .is_some_and(|rest| !rest.is_empty() || text.contains([' ', '_']))
        {
            let depth = |line: &str| {
                line.matches('{').count() as isize - line.matches('}').count() as isize
            };
            let mut open = depth(text);
            if open > 0 || self.lines.front().is_some_and(|(_, next)| next == "{") {
                self.block(at, "}", |line| {
                    open += depth(line);
                    open <= 0
                })?;
            }
        } else if text.starts_with('!')
            || after_word(text, &["remove", "restore", "newpage"])
                .is_some_and(|it| !it.is_empty() || text == "newpage")
        {
            if after_word(
                text.trim_start_matches("!unquoted ").trim_start_matches('!'),
                &["procedure", "function", "definelong"],
            )
            .is_some()
                && !text.contains("!return")
            {
                self.block(at, "!end", |it| {
                    after_any(it, &["!endproc", "!endfunc", "!enddef", "!end "]).is_some()
                })?;
            }
            let message = format!(
                "{} is not honoured: only what this file itself draws is read. Write out any states and arrows that it stands for.",
                quoted(text)
            );
            self.sketch.draft.note(at, Kind::Unsupported, message);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn statement(&mut self, at: LineNumber, text: &str) -> Result<(), ReadError> {
        match statement::read(text).map_err(|cause| ReadError::new(at, cause))? {
            Statement::Arrow { arrow, .. }
                if self.dialect == Dialect::Mermaid && arrow != "-->" =>
            {
                Err(ReadError::new(at, format!("Mermaid's arrow is “-->”, not {}", quoted(arrow))))
            }
            // It is there only to move the boxes.
            Statement::Arrow { arrow, .. } if arrow.contains("hidden") => Ok(()),
            Statement::Arrow { from, to, label, .. } => self.sketch.arrow(at, from, to, label),
            Statement::State(declaration) => {
                self.sketch.declare(at, &declaration)?;
                let Some(inside) = declaration.inside else { return Ok(()) };
                self.put_back(at, inside);
                self.sketch.open(at)
            }
        }
    }
}
