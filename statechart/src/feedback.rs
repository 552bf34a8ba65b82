//! A page of feedback on one diagram, which needs no other file and runs no script.

use maud::{DOCTYPE, PreEscaped, html};

use crate::{Chart, Difference, Finding, LineNumber};

/// How a diagram did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// It is the same as what it was held to.
    Same,
    /// It is not.
    Different,
    /// It could not be read, or could not be compared.
    Unmarked,
}

/// All that is said to the author of a diagram.
#[derive(Clone, Copy, Debug)]
pub struct Feedback<'a> {
    /// What their file is called.
    pub name: &'a str,
    /// Its text.
    pub source: &'a str,
    /// How it did.
    pub grade: Grade,
    /// Why, in paragraphs.
    pub verdict: &'a [String],
    /// The line that the verdict is about.
    pub line: Option<LineNumber>,
    /// The chart, if it could be read.
    pub chart: Option<&'a Chart>,
    /// What was found in it.
    pub findings: &'a [Finding],
    /// Where it parts from what it was held to.
    pub difference: Option<&'a Difference>,
    /// The text of a game that shows that.
    pub script: Option<&'a str>,
}

/// Of a longer text, only the start is listed.
const MOST_LINES: usize = 3_000;

const STYLE: &str = "\
body { font: 16px/1.45 Lato, sans-serif; color: #14264a; max-width: 60em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
.verdict { border-left: 6px solid #c93a22; background: #fff6e2; padding: 0.1em 1em }
.verdict.same { border-color: #1b7f45 }
td, th { text-align: left; padding: 0.15em 1.5em 0.15em 0; vertical-align: top }
svg { max-width: 100%; height: auto }
pre, ol { font: 14px/1.4 monospace; white-space: pre-wrap }
li.marked { background: #ffe0d2 }";

impl Feedback<'_> {
    /// The page, as HTML.
    pub fn page(&self) -> String {
        let heading = match self.grade {
            Grade::Same => "It is right",
            Grade::Different => "It is not right yet",
            Grade::Unmarked => "It could not be marked",
        };
        let lit = self.difference.map_or(&[][..], Difference::place);
        let picture = self.chart.map(|chart| chart.diagram(&[]).map(|it| chart.svg(&it, lit)));
        let is_marked =
            |line| self.line == Some(line) || self.findings.iter().any(|it| it.line == line);
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (self.name) }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    h1 { (self.name) }
                    div.verdict.same[self.grade == Grade::Same] {
                        h2 { (heading) }
                        @for paragraph in self.verdict { p { (paragraph) } }
                    }
                    @if let Some((chart, difference)) = self.chart.zip(self.difference) {
                        h2 { "Step by step" }
                        table {
                            tr { th { "Event" } th { "Where your diagram is then" } }
                            @for (step, event) in ["(the start)"].into_iter().chain(difference.events.iter().map(String::as_str)).enumerate() {
                                tr {
                                    td { (event) }
                                    td { (difference.stops.get(step).map_or("It has no arrow to take.".to_owned(), |it| chart.names(&it.leaves))) }
                                }
                            }
                        }
                    }
                    @if let Some(script) = self.script { h2 { "The game that shows it" } pre { (script) } }
                    @if !self.findings.is_empty() {
                        h2 { "Also worth mending" }
                        ul { @for it in self.findings { li { "Line " (it.line.0) ": " (it.message) } } }
                    }
                    @match &picture {
                        Some(Ok(svg)) => { h2 { "Your diagram, as it was understood" } (PreEscaped(svg)) }
                        Some(Err(why)) => p { "There is no picture, as " (why.to_string()) "." },
                        None => {}
                    }
                    h2 { "Your text" }
                    ol { @for (line, number) in self.source.lines().zip(1..=MOST_LINES) { li.marked[is_marked(LineNumber(number))] { (line) } } }
                }
            }
        };
        page.into_string()
    }
}
