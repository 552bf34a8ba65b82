//! An exercise: a task in Markdown, a diagram to start from and a model answer.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// What a student's diagram is held to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standard {
    /// The model answer.
    Answer,
    /// A machine that the program knows by this name, in these of its events, or in all if none.
    Machine(String, Vec<String>),
}

/// An exercise, as its three texts give it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exercise {
    /// The task's first heading.
    pub title: String,
    /// Its paragraphs and the items of its lists.
    pub task: Vec<String>,
    /// Those under the heading “Hints”.
    pub hints: Vec<String>,
    /// What is under the heading “Check”, as `tycoon: roll end`.
    pub standard: Standard,
    /// The diagram that the student is given.
    pub starter: String,
    /// One that is right.
    pub answer: String,
}

impl Exercise {
    /// Reads the task. The two diagrams are kept as text.
    pub fn new(task: &str, starter: &str, answer: &str) -> Self {
        let (mut title, mut section, mut text) = (None, String::new(), String::new());
        let (mut paragraphs, mut hints, mut check) = (Vec::new(), Vec::new(), Vec::new());
        for event in Parser::new(task) {
            match event {
                Event::Code(words) if section != "check" => text += &format!("“{words}”"),
                Event::Text(words) | Event::Code(words) | Event::InlineHtml(words) => {
                    text += &words
                }
                Event::SoftBreak | Event::HardBreak => text.push(' '),
                Event::Start(Tag::Item) if section != "hints" && section != "check" => text += "• ",
                Event::End(TagEnd::Heading(_)) if title.is_none() => {
                    title = Some(std::mem::take(&mut text))
                }
                Event::End(
                    TagEnd::Heading(_) | TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock,
                )
                | Event::Start(Tag::List(_)) => {
                    let words = std::mem::take(&mut text).trim_end().to_owned();
                    if matches!(event, Event::End(TagEnd::Heading(_))) {
                        section = words.to_lowercase();
                    }
                    let (list, is_its_heading) = match section.as_str() {
                        "hints" => (&mut hints, words.eq_ignore_ascii_case("hints")),
                        "check" => (&mut check, words.eq_ignore_ascii_case("check")),
                        _ => (&mut paragraphs, false),
                    };
                    list.extend(Some(words).filter(|words| !words.is_empty() && !is_its_heading));
                }
                _ => {}
            }
        }
        let check = check.join(" ");
        let mut words =
            check.split([' ', ':', ',']).filter(|it| !it.is_empty()).map(str::to_lowercase);
        let standard =
            words.next().map_or(Standard::Answer, |name| Standard::Machine(name, words.collect()));
        let (title, starter, answer) =
            (title.unwrap_or("Exercise".to_owned()), starter.into(), answer.into());
        Self { title, task: paragraphs, hints, standard, starter, answer }
    }
}
