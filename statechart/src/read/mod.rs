//! Reading anybody's chart: Mermaid, PlantUML or SCXML, told from its content.

mod bars;
mod compartment;
mod content;
mod declaration;
mod dialect;
mod draft;
mod lines;
mod scxml;
mod settle;
mod sketch;
mod statement;
mod uml;
mod xml;

use std::str::FromStr;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::label::printable;
use crate::lint::Kind;
use crate::{Chart, Finding, LineNumber};
pub(crate) use compartment::Compartment;
pub(crate) use dialect::Dialect;

/// The most that a chart may have of each thing.
pub mod limits {
    /// Bytes of text.
    pub const BYTES: usize = 2 << 20;
    /// States, with regions and choices among them.
    pub const STATES: usize = 2_000;
    /// Arrows and internal transitions.
    pub const TRANSITIONS: usize = 10_000;
    /// States one inside another.
    pub const DEPTH: usize = 50;
    /// Characters in a name, a label or a line of description.
    pub const WORDS: usize = 2_000;
}

/// Why a text is not a chart.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// Where.
    pub line: LineNumber,
    /// What is wrong there.
    pub cause: String,
}

impl ReadError {
    fn new(line: LineNumber, cause: impl Into<String>) -> Self {
        Self { line, cause: printable(&cause.into()) }
    }

    /// Fails if a count is past its limit.
    fn limit(line: LineNumber, count: usize, most: usize, what: &str) -> Result<(), Self> {
        match count > most {
            true => Err(Self::new(line, format!("this is past the limit of {most} {what}"))),
            false => Ok(()),
        }
    }

    fn too_deep(line: LineNumber, depth: usize) -> Result<(), Self> {
        Self::limit(line, depth, limits::DEPTH, "states one inside another")
    }

    fn too_long(line: LineNumber, words: &str) -> Result<(), Self> {
        Self::limit(line, words.chars().count(), limits::WORDS, "characters")
    }
}

/// The title of a chart whose text gives none.
pub(crate) const UNTITLED: &str = "Untitled";

const ONLY_THE_FIRST: &str =
    "Only the first diagram of a file is read. Move this one to a file of its own.";

/// The start of some words, short enough to quote.
fn quoted(words: &str) -> String {
    let start: String = words.chars().take(60).collect();
    format!("“{start}{}”", if start.len() < words.len() { "…" } else { "" })
}

/// The lines of a text from the `skipped`th of its file.
fn numbered(text: &str, skipped: usize) -> impl Iterator<Item = (LineNumber, &str)> + Clone {
    (skipped + 1..).map(LineNumber).zip(text.lines().map(str::trim))
}

/// How DOT's export begins the comment that has the chart as SCXML.
pub(crate) const IN_DOT: &str = "// The chart as SCXML: ";

impl FromStr for Chart {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        ReadError::limit(LineNumber(1), text.len(), limits::BYTES, "bytes")?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        if let Some(chart) = read(&text, 0, None) {
            return chart;
        }
        let mut charts = code_blocks(&text).filter_map(|(skipped, language, code)| {
            // PlantUML begins all its other diagrams in the same way.
            let has_states = code.contains("[*]") || code.to_lowercase().contains("state");
            let said = ["plantuml", "puml"].contains(&&*language).then_some(Dialect::PlantUml);
            Some((skipped, has_states.then(|| read(&code, skipped, said))??))
        });
        if let Some((_, first)) = charts.next() {
            let mut chart = first?;
            let ignored =
                |(skipped, _)| Finding::new(LineNumber(skipped), Kind::Unsupported, ONLY_THE_FIRST);
            chart.findings.extend(charts.next().map(ignored));
            return Ok(chart);
        }
        // A diagram may also stand in the midst of other text, with nothing to mark it off.
        let lines: Vec<_> = text.lines().collect();
        let opening = lines.iter().position(|line| Dialect::opened_by(line.trim()).is_some());
        if let Some(chart) = opening.and_then(|at| read(&lines[at..].join("\n"), at, None)) {
            return chart;
        }
        let first = numbered(&text, 0).find(|(_, line)| !line.is_empty());
        let found = first
            .map_or("it is empty".to_owned(), |(_, line)| format!("it begins {}", quoted(line)));
        let wanted = "Mermaid begins “stateDiagram-v2”, PlantUML “@startuml” and SCXML “<scxml>”";
        let line = first.map(|(line, _)| line).unwrap_or_default();
        Err(ReadError::new(line, format!("this is no statechart: {found}. {wanted}")))
    }
}

/// The chart, if the text begins as one of the languages does.
fn read(text: &str, skipped: usize, said: Option<Dialect>) -> Option<Result<Chart, ReadError>> {
    let in_dot =
        || text.lines().enumerate().find_map(|(at, it)| Some((at, it.strip_prefix(IN_DOT)?)));
    if text.trim_start().starts_with('<') && xml::opens_with(text, &["scxml", "svg"]) {
        Some(scxml::read(text, skipped))
    } else if let Some((at, scxml)) = text.starts_with("digraph").then(in_dot).flatten() {
        Some(scxml::read(scxml, skipped + at).map(scxml::only_carried))
    } else {
        uml::read(numbered(text, skipped), said)
    }
}

/// Each block of code in a Markdown page: how many lines come before it, its language and its text.
fn code_blocks(page: &str) -> impl Iterator<Item = (usize, String, String)> {
    let (mut events, mut counted) = (Parser::new(page).into_offset_iter(), (0, 0));
    std::iter::from_fn(move || {
        let language = events.find_map(|(event, _)| match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(it))) => Some(it.to_lowercase()),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => Some(String::new()),
            _ => None,
        })?;
        let (mut code, mut start) = (String::new(), None);
        while let Some((Event::Text(text), range)) = events.next() {
            code += &text;
            start = start.or(Some(range.start));
        }
        let (upto, lines) = counted;
        let start = start.unwrap_or(upto).max(upto);
        counted =
            (start, lines + page.as_bytes()[upto..start].iter().filter(|&&it| it == b'\n').count());
        Some((counted.1, language, code))
    })
}
