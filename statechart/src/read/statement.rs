//! One statement of Mermaid or PlantUML. The two have nearly one grammar.

use super::quoted;
use crate::StateKind;

/// What an arrow starts or ends at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End<'a> {
    /// `[*]`.
    Marker,
    /// Its name may also be PlantUML's `==bar==`.
    State { name: &'a str, stereotype: &'a str },
    /// `[H]` or `[H*]`, perhaps after its state's name.
    History { of: &'a str, kind: StateKind },
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Statement<'a> {
    Arrow(Arrow<'a>),
    State(Declaration<'a>),
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Arrow<'a> {
    pub from: End<'a>,
    /// As it is written, as `-->`.
    pub shaft: &'a str,
    pub to: End<'a>,
    pub label: &'a str,
}

/// `state "label" as name <<stereotype>> : description`, of which only the name is needed.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Declaration<'a> {
    pub name: &'a str,
    pub label: Option<&'a str>,
    pub stereotype: &'a str,
    pub description: Option<&'a str>,
    /// Whether it has the word `state`, or is a bare name.
    pub is_explicit: bool,
    /// What follows the brace that opens its inside.
    pub inside: Option<&'a str>,
}

/// The length of the arrow that a text begins with, as `-->`, `-left->`, `-[#red]->` or `<--`.
fn arrow_length(text: &str) -> Option<usize> {
    let start = text.strip_prefix('<').unwrap_or(text);
    let shaft =
        start.strip_prefix('-').or(start.strip_prefix(".."))?.trim_start_matches(['-', '.']);
    let ways = ["left", "right", "down", "up", "le", "ri", "do", "l", "r", "d", "u"];
    let turned = |text| {
        after_any(text, &ways).filter(|it| it.starts_with(['-', '>', '[', '.'])).unwrap_or(text)
    };
    let end =
        unstyled(turned(unstyled(shaft).trim_start_matches('-'))).trim_start_matches(['-', '.']);
    let rest = if start.len() < text.len() { end } else { end.strip_prefix('>')? };
    Some(text.len() - rest.strip_prefix("o ").unwrap_or(rest).len())
}

/// What follows the style of an arrow, if the text begins with one.
fn unstyled(text: &str) -> &str {
    let is_style = text.starts_with('[') && !text.starts_with("[*]") && !text.starts_with("[H");
    text.split_once(']').filter(|_| is_style).map_or(text, |(_, rest)| rest)
}

/// What follows the first of these that the text begins with, in any case.
pub(super) fn after_any<'a>(text: &'a str, starts: &[&str]) -> Option<&'a str> {
    let after = |start: &&str| {
        text.split_at_checked(start.len()).filter(|(own, _)| own.eq_ignore_ascii_case(start))
    };
    starts.iter().find_map(after).map(|(_, rest)| rest)
}

/// What follows one of these words, if it opens the text.
pub(super) fn after_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let is_whole = |rest: &&str| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    words.iter().find_map(|word| after_any(text, &[word]).filter(is_whole)).map(str::trim_start)
}

struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest.trim_start();
        taken
    }

    fn eat(&mut self, start: &str) -> bool {
        self.0.starts_with(start) && !self.take(start.len()).is_empty()
    }

    fn between(&mut self, open: &str, close: &str) -> Option<&'a str> {
        let (inside, rest) = self.0.strip_prefix(open)?.split_once(close)?;
        self.0 = rest.trim_start();
        Some(inside.trim())
    }

    fn quotation(&mut self) -> Option<&'a str> {
        self.between("\"", "\"").or_else(|| self.between("“", "”"))
    }

    fn name(&mut self) -> Option<&'a str> {
        let text = self.0;
        // An arrow that began here would have been found already.
        let is_amid_dashes =
            |at: usize| matches!(text.as_bytes()[..at], [.., b'-' | b'.', b'-' | b'.']);
        let is_past = |&(at, c): &(usize, char)| {
            c.is_whitespace()
                || c.is_control()
                || ":{}<>\"[]#|".contains(c)
                || (!is_amid_dashes(at) && arrow_length(&text[at..]).is_some())
        };
        let length = text.char_indices().find(is_past).map_or(text.len(), |(at, _)| at);
        self.quotation().or_else(|| Some(self.take(length))).filter(|name| !name.is_empty())
    }

    /// Passes over colours, classes and links, and gives any stereotype among them.
    fn trimmings(&mut self) -> &'a str {
        let mut stereotype = "";
        loop {
            if let Some(found) = self.between("<<", ">>").or_else(|| self.between("[[", "]]")) {
                stereotype = if stereotype.is_empty() { found } else { stereotype };
            } else if self.eat(":::") {
                self.name();
            } else if self.0.starts_with(['#', '$']) {
                self.take(self.0.find([' ', '\t', '{']).unwrap_or(self.0.len()));
            } else {
                return stereotype;
            }
        }
    }

    fn end(&mut self) -> Option<End<'a>> {
        let end = if self.eat("[*]") {
            End::Marker
        } else if let Some(name) = self.between("==", "==") {
            self.0 = self.0.trim_start_matches('=').trim_start();
            End::State { name: name.trim_start_matches('='), stereotype: "join" }
        } else {
            let name = self.name();
            let of = name.unwrap_or_default();
            match (self.eat("[H]"), self.eat("[H*]")) {
                (false, false) => End::State { name: name?, stereotype: self.trimmings() },
                (_, false) => End::History { of, kind: StateKind::ShallowHistory },
                (_, true) => End::History { of, kind: StateKind::DeepHistory },
            }
        };
        self.trimmings();
        Some(end)
    }

    fn arrow(&mut self) -> Option<&'a str> {
        self.0 = self.0.strip_prefix("x-").map_or(self.0, |_| &self.0[1..]);
        Some(self.take(arrow_length(self.0)?))
    }

    /// The words after a colon, at the end of a statement.
    fn label(&mut self, after: &str) -> Result<Option<&'a str>, String> {
        match self.0.strip_prefix(':') {
            None if self.0.is_empty() => Ok(None),
            Some(label) => Ok(Some(label.trim())),
            None => {
                let advice = match self.0 {
                    rest if arrow_length(rest).is_some() => "Give each arrow a line of its own",
                    rest if rest.starts_with(['-', '–', '—', '→', '=', '>']) => {
                        "An arrow is “-->”"
                    }
                    _ => {
                        "A label goes after a colon, and a name has no spaces unless it is \
                          declared as state \"Long name\" as Short"
                    }
                };
                Err(format!(
                    "{} is not understood after {}. {advice}",
                    quoted(self.0),
                    quoted(after)
                ))
            }
        }
    }
}

/// Whether a text begins with a name and then an arrow or a colon, whatever word that name is.
pub(super) fn is_about_a_state(text: &str) -> bool {
    let mut cursor = Cursor(text);
    cursor.end().is_some() && (cursor.0.starts_with(':') || cursor.arrow().is_some())
}

pub(super) fn read(text: &str) -> Result<Statement<'_>, String> {
    if let Some(rest) =
        after_word(text, &["state"]).filter(|it| !it.is_empty() && !is_about_a_state(text))
    {
        return declaration(Cursor(rest), true);
    }
    let mut cursor = Cursor(text);
    let from = cursor.end();
    let Some((from, arrow)) = from.zip(cursor.arrow()) else {
        return declaration(Cursor(text), false);
    };
    let written = |cursor: &Cursor<'_>| text[..text.len() - cursor.0.len()].trim_end();
    let advice = "needs a state to lead to, and then any label after a colon";
    let to = cursor.end().ok_or_else(|| format!("the arrow in {} {advice}", quoted(text)))?;
    let label = cursor.label(written(&cursor))?.unwrap_or_default();
    let (from, to) = if arrow.starts_with('<') { (to, from) } else { (from, to) };
    Ok(Statement::Arrow(Arrow { from, shaft: arrow, to, label }))
}

fn declaration(mut cursor: Cursor<'_>, has_keyword: bool) -> Result<Statement<'_>, String> {
    let (text, is_quoted) = (cursor.0, cursor.0.starts_with(['"', '“']));
    let first = cursor.quotation().or_else(|| cursor.name());
    let first = first.ok_or_else(|| format!("{} is not a state or an arrow", quoted(text)))?;
    let mut it = Declaration { name: first, ..Declaration::default() };
    if let Some(rest) = after_word(cursor.0, &["as"]).filter(|_| has_keyword) {
        cursor.0 = rest;
        let is_label = !is_quoted && rest.starts_with(['"', '“']);
        let second = cursor.name().ok_or("a name is needed after “as”")?;
        (it.name, it.label) = if is_label { (first, Some(second)) } else { (second, Some(first)) };
    }
    if it.name.is_empty() {
        return Err("a state needs a name".to_owned());
    }
    it.stereotype = cursor.trimmings();
    it.inside =
        cursor.0.strip_prefix('{').or(after_word(cursor.0, &["begin"]).filter(|_| has_keyword));
    if it.inside.is_none() {
        it.description = cursor.label(it.name)?;
    }
    it.is_explicit = has_keyword || it.description.is_none();
    Ok(Statement::State(it))
}
