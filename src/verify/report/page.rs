//! The one printable page, which needs no other file. `verify` and `conform` each fill one in.

use std::fmt::Display;

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use super::requirements::{CLIENTS_RULES, comes_from, is_numbered};
use crate::Rule;
use crate::dice::Seed;
use crate::text::plain;

const STYLE: &str = include_str!("style.css");

/// All that a report says.
#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub title: &'static str,
    pub passed: bool,
    /// The verdict, in a line.
    pub verdict: String,
    /// The edition's name, or its paths.
    pub edition: String,
    pub seed: Seed,
    /// What to type to repeat the run.
    pub command: String,
    /// The headline figures, each with what it counts.
    pub figures: Vec<(String, &'static str)>,
    /// What the reader must see before the rules, such as failures.
    pub findings: Vec<Section>,
    /// How the rules were judged.
    pub method: Markup,
    pub rules: Vec<Entry>,
    /// Scenarios in pictures. Each of the client's rules shows the first that is about it.
    pub stories: Vec<Illustration>,
    /// Whether the rest of them close the page.
    pub shows_every_story: bool,
    /// What is not proved.
    pub limits: Vec<String>,
    /// Whatever follows that.
    pub sections: Vec<Section>,
}

/// A numbered part of the page.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub title: String,
    pub body: Markup,
}

impl Section {
    pub fn new(title: impl Into<String>, body: Markup) -> Self {
        Self { title: title.into(), body }
    }
}

/// One of our rules, and how it fared.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub rule: Rule,
    pub mark: Mark,
    pub evidence: Markup,
}

/// A [story](super::story), and the rules that it is about.
#[derive(Clone, Debug)]
pub(crate) struct Illustration {
    pub rules: Vec<Rule>,
    pub story: Markup,
    /// A trial has no pictures.
    pub is_drawn: bool,
}

/// How something fared. Several things fare as the greatest of their marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    NotShown,
    Pass,
    /// Of several things, some pass and the rest are not shown.
    InPart,
    /// It is not as we rule, which is allowed.
    Differs,
    /// It may be the cause of a failure, though another is likelier.
    Suspect,
    Fail,
}

impl Mark {
    /// The mark of several things together.
    pub fn of_all(marks: impl Iterator<Item = Self> + Clone) -> Self {
        match marks.clone().max() {
            Some(Self::Pass) if marks.min() == Some(Self::NotShown) => Self::InPart,
            greatest => greatest.unwrap_or(Self::NotShown),
        }
    }
}

impl From<bool> for Mark {
    fn from(passed: bool) -> Self {
        if passed { Self::Pass } else { Self::Fail }
    }
}

impl Render for Mark {
    fn render(&self) -> Markup {
        match self {
            Self::NotShown => html! { span.open { "not shown" } },
            Self::Pass => html! { span.pass { "✓ pass" } },
            Self::InPart => html! { span.open { "✓ in part" } },
            Self::Differs => html! { span.noted { "≠ differs" } },
            Self::Suspect => html! { span.fail { "? suspect" } },
            Self::Fail => html! { span.fail { "✗ FAIL" } },
        }
    }
}

/// A whole document in the reports' style, with any more that it needs.
pub(crate) fn document(title: &str, more_style: &'static str, body: &Markup) -> String {
    let page = html! { (DOCTYPE) html lang="en-GB" {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { "Property Tycoon: " (title) }
            style { (PreEscaped(STYLE)) (PreEscaped(more_style)) }
        }
        body { (body) }
    } };
    page.into_string()
}

impl Page {
    /// The whole document.
    pub fn html(mut self) -> String {
        let mut sections = std::mem::take(&mut self.findings);
        sections.extend(self.rule_sections());
        let limits = html! { ul { @for limit in &self.limits { li { (limit) } } } };
        sections.push(Section::new("What is not proved", limits));
        sections.append(&mut self.sections);
        if self.shows_every_story {
            let stories = html! { @for one in &self.stories { (one.story) } };
            sections.push(Section::new("The other scenarios", stories));
        }
        let numbered = || (1..).zip(&sections);
        let body = html! {
            (self.opening())
            nav { ol { @for (number, section) in numbered() {
                li { a href={ "#part-" (number) } { (section.title) } }
            } } }
            @for (number, section) in numbered() {
                h2 id={ "part-" (number) } { (number) ". " (section.title) } (section.body) "\n"
            }
        };
        document(self.title, "", &body)
    }

    fn opening(&self) -> Markup {
        html! {
            h1 { "Property Tycoon: " (self.title) }
            @if self.passed { p.verdict.pass { "✓ " (self.verdict) } }
            @else { p.verdict.fail { "✗ " (self.verdict) } }
            dl {
                dt { "Version" } dd { (env!("CARGO_PKG_VERSION")) }
                dt { "Edition" } dd { (plain(&self.edition)) }
                dt { "Seed" } dd { (self.seed) }
                dt { "To repeat it" } dd { code { (plain(&self.command)) } }
            }
            ul.figures { @for (figure, what) in &self.figures { li { b { (figure) } " " (what) } } }
            ul.glance { @for (number, topic) in (1..).zip(CLIENTS_RULES) { li {
                a href={ "#client-" (number) } { "Rule " (number) ". " (topic) }
                (Mark::of_all(self.under(number).map(|entry| entry.mark)))
            } } }
        }
    }

    /// Our rules that come from this one of the client's.
    fn under(&self, number: u8) -> impl Iterator<Item = &Entry> + Clone {
        self.rules.iter().filter(move |entry| comes_from(entry.rule, number))
    }

    /// The rules in the client's order. It takes the stories that it shows.
    fn rule_sections(&mut self) -> [Section; 2] {
        let mut stories = std::mem::take(&mut self.stories);
        let mut story_for = |number| {
            let is_about = |rule: &Rule| comes_from(*rule, number);
            let fit = |one: &Illustration| {
                Some((
                    !one.is_drawn,
                    one.rules.iter().position(is_about)?,
                    !one.rules.iter().all(is_about),
                ))
            };
            let places = stories.iter().enumerate();
            let best = places.filter_map(|(place, one)| Some((fit(one)?, place))).min()?;
            Some(stories.remove(best.1).story)
        };
        let numbered = html! {
            (self.method)
            p { "Each of the client's rules is given by its topic, with those of ours that come from
                it. In a picture, Go is at the bottom right and play goes clockwise. A disc is a
                token, and a square one is in jail. A square has its owner's colour, with its number
                of houses, H for a hotel or M for a mortgage." }
            @for (number, topic) in (1..).zip(CLIENTS_RULES) {
                h3 id={ "client-" (number) } { "Rule " (number) ". " (topic) }
                table.rules { @for entry in self.under(number) {
                    (entry.row((1..number).all(|earlier| !comes_from(entry.rule, earlier))))
                } }
                @if let Some(story) = story_for(number) { (story) }
            }
        };
        let others = html! {
            p { "These come from the rest of the client's brief, its spreadsheets (sheet) and its
                answers (Q&A), or are our rulings where it is silent or unclear." }
            table.rules { @for entry in &self.rules {
                @if !is_numbered(entry.rule) { (entry.row(true)) }
            } }
        };
        self.stories = stories;
        [
            Section::new("The client's rules, 1 to 27", numbered),
            Section::new("The other rules", others),
        ]
    }
}

impl Entry {
    /// A rule may stand under several of the client's, and links lead to the first.
    fn row(&self, is_first: bool) -> Markup {
        html! { tr {
            td { b id=[is_first.then_some(self.rule)] { (self.rule) } }
            td {
                (self.rule.text()) " " span.source { "Source: " (self.rule.source()) "." }
                div.evidence { (self.evidence) }
            }
            td { (self.mark) }
        } "\n" }
    }
}

/// Links to these rules' rows.
pub(crate) fn links(rules: impl IntoIterator<Item = impl Display>) -> Markup {
    html! { @for (place, rule) in rules.into_iter().enumerate() {
        @if place > 0 { " " }
        a.rule href={ "#" (rule) } { (rule) }
    } }
}

/// The head of a table.
pub(crate) fn headings(heads: &[&str]) -> Markup {
    html! { thead { tr { @for head in heads { th { (head) } } } } "\n" }
}

/// The command line of this run, quoted so that a shell would read it back.
pub(crate) fn command_line() -> String {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let quoted = |word: String| {
        let is_bare = |c: char| c.is_alphanumeric() || "-_./:=,".contains(c);
        if !word.is_empty() && word.chars().all(is_bare) {
            word
        } else if !word.contains(['"', '$', '`', '!']) && (cfg!(windows) || !word.contains('\\')) {
            // Double quotes are read alike by every platform's shell.
            format!("\"{word}\"")
        } else {
            shlex::try_quote(&word).map_or_else(|_| word.clone(), Into::into)
        }
    };
    words.map(quoted).fold("tycoon".to_owned(), |line, word| format!("{line} {word}"))
}
