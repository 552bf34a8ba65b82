//! Mermaid or PlantUML cut into statements, without its comments.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::statement::after_word;
use super::{Dialect, ReadError, limits};
use crate::LineNumber;

/// The most statements that are read, and the most characters in one. Escapes take up room.
const MOST_STATEMENTS: usize = 10 * limits::TRANSITIONS;
const LONGEST: usize = 10 * limits::WORDS;

pub(super) type Line<'a> = (LineNumber, Cow<'a, str>);

pub(super) struct Lines<'a> {
    pub dialect: Dialect,
    /// Those still to be read, none of them blank.
    pub waiting: VecDeque<Line<'a>>,
    /// The characters of those that were put back, which are gone through again.
    reread: usize,
    statements: usize,
}

impl<'a> Lines<'a> {
    /// What follows the line that opens a diagram, and any title above it. A page can say which
    /// language a block is in, and the block then needs no such line.
    pub fn opened(
        lines: impl Iterator<Item = (LineNumber, &'a str)>,
        said: Option<Dialect>,
    ) -> Option<(Self, &'a str)> {
        let (mut lines, mut title) = (lines.filter(|(_, it)| !it.is_empty()), None);
        let (at, (dialect, rest)) = loop {
            let (at, line) = lines.next()?;
            match Dialect::opened_by(line) {
                Some(opening) => break (at, opening),
                None if line == "---" => {
                    for (_, setting) in lines.by_ref().take_while(|(_, it)| *it != "---") {
                        title = title.or(setting.strip_prefix("title:"));
                    }
                }
                None if line.starts_with("%%{") && !line.contains("}%%") => {
                    lines.find(|(_, it)| it.contains("}%%"))?;
                }
                None if line.starts_with("/'") && !line.contains("'/") => {
                    lines.find(|(_, it)| it.contains("'/"))?;
                }
                None if ["%%", "'", "/'"].iter().any(|mark| line.starts_with(mark)) => {}
                None => break (at, (said?, line)),
            }
        };
        let waiting =
            [(at, rest)].into_iter().chain(lines).map(|(at, it)| (at, it.into())).collect();
        let title = title.unwrap_or_default().trim_matches([' ', '"', '\'']);
        Some((Self { dialect, waiting, reread: 0, statements: 0 }, title))
    }

    pub fn put_back(&mut self, at: LineNumber, text: &str) {
        if !text.trim().is_empty() {
            self.reread += text.len();
            self.waiting.push_front((at, text.trim().to_owned().into()));
        }
    }

    /// Takes the lines up to one that ends a block, or fails at the line that opened it.
    pub fn block(
        &mut self,
        at: LineNumber,
        end: &str,
        mut is_end: impl FnMut(&str) -> bool,
    ) -> Result<Vec<Line<'a>>, ReadError> {
        let length = self.waiting.iter().position(|(_, line)| is_end(line));
        let unclosed = || ReadError::new(at, format!("this needs “{end}” to close it"));
        Ok(self.waiting.drain(..=length.ok_or_else(unclosed)?).collect())
    }

    /// The next statement, which is empty if its line had only a comment.
    pub fn statement(&mut self) -> Result<Option<(LineNumber, String)>, ReadError> {
        let Some((at, line)) = self.waiting.pop_front() else { return Ok(None) };
        self.statements += 1;
        ReadError::limit(at, self.statements, MOST_STATEMENTS, "statements")?;
        if self.reread > 10 * limits::BYTES {
            return Err(ReadError::new(
                at,
                "this is past the limit of statements that share lines",
            ));
        }
        if line.starts_with("%%{") && !line.contains("}%%") {
            self.block(at, "}%%", |it| it.contains("}%%"))?;
        }
        let is_comment = ["%%", "'", "#", "//"].iter().any(|mark| line.starts_with(mark));
        let is_long = line.chars().nth(LONGEST).is_some();
        // A sprite is a picture, spelled out.
        if is_comment || (is_long && after_word(&line, &["sprite"]).is_some()) {
            return Ok(Some((at, String::new())));
        }
        ReadError::limit(at, line.chars().count(), LONGEST, "characters on a line")?;
        let text = match self.dialect {
            Dialect::Mermaid => line.split("%%").next().unwrap_or_default().to_owned(),
            Dialect::PlantUml => self.uncommented(at, &line)?,
        };
        let continued = text.strip_suffix('\\').filter(|_| self.dialect == Dialect::PlantUml);
        let (own, rest) = match continued.and_then(|it| Some((it, self.waiting.pop_front()?))) {
            Some((start, (_, next))) => ("", &*format!("{start}{next}")),
            None => self.first_of(text.trim()),
        };
        self.put_back(at, rest);
        Ok(Some((at, own.trim().to_owned())))
    }

    /// A line without PlantUML's `/' comments '/`, the last of which may go on over other lines.
    fn uncommented(&mut self, at: LineNumber, mut rest: &str) -> Result<String, ReadError> {
        let mut text = String::new();
        while let Some((before, comment)) = rest.split_once("/'") {
            text += before;
            rest = comment.split_once("'/").map_or("", |(_, after)| after);
            if !comment.contains("'/") {
                let (at, last) =
                    self.block(at, "'/", |it| it.contains("'/"))?.pop().unwrap_or_default();
                self.put_back(at, last.split_once("'/").unwrap_or_default().1);
            }
        }
        Ok(text + rest)
    }

    /// A line's first statement, and the rest. A label may have semicolons and braces of its own.
    fn first_of<'t>(&self, text: &'t str) -> (&'t str, &'t str) {
        let last_arrow = text.rfind("-->").unwrap_or(0);
        let ends_here = |&end: &usize| {
            let is_entity =
                text[..end].trim_end_matches(char::is_alphanumeric).ends_with(['#', '&']);
            !is_entity && (end < last_arrow || ["", "}"].contains(&text[end + 1..].trim_start()))
        };
        let mut semicolons = text.match_indices(';').map(|(at, _)| at);
        let closes = text.ends_with('}') && text.matches('}').count() > text.matches('{').count();
        match semicolons.find(ends_here).filter(|_| self.dialect == Dialect::Mermaid) {
            _ if text.starts_with('}') => text.split_at(1),
            Some(end) => (&text[..end], &text[end + 1..]),
            None if closes => text.split_at(text.len() - 1),
            None => (text, ""),
        }
    }
}
