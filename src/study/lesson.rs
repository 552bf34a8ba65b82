//! The lessons. Their words and scripts live once, in `docs/statecharts.md`.
//!
//! There, a lesson is a numbered section. Its `scenario` or `bunco` blocks together are one
//! script, and each ends a page. A page is shown with the machine as the blocks above it left it.

use std::path::Path;
use std::sync::LazyLock;

use super::bunco::Reel;
use super::{Recording, playback};
use crate::edition::Edition;
use crate::markdown::{Block, Section, sections};
use crate::notation::Scenario;
use statechart::Chart;

pub(super) const COURSE: &str = include_str!("../../docs/statecharts.md");
const QUESTION: &str = "What happens next?";

pub(crate) static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    let numbered = sections(COURSE).into_iter().filter(|it| it.title.starts_with(char::is_numeric));
    numbered.map(|section| Lesson::read(section).expect("a lesson's script passes")).collect()
});

#[derive(Debug)]
pub(crate) struct Lesson {
    pub title: String,
    pub pages: Vec<Page>,
    pub question: Question,
    pub(super) recording: Recording,
}

#[derive(Debug, Default)]
pub(crate) struct Page {
    pub paragraphs: Vec<String>,
    /// The frame that it talks about.
    pub frame: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Question {
    /// The page that ends with it. The next opens with the right choice.
    pub page: usize,
    pub choices: Vec<String>,
    pub right: usize,
}

impl Lesson {
    pub fn chart(&self) -> &'static Chart {
        self.recording.chart()
    }

    fn read(section: Section) -> Option<Self> {
        let (mut pages, mut question) = (vec![Page::default()], Question::default());
        let (mut script, mut recording) = (String::new(), None);
        for block in section.blocks {
            match block {
                Block::Code(language, lines) if language == "scenario" || language == "bunco" => {
                    script += &lines;
                    let played =
                        if language == "bunco" { bunco(&script) } else { tycoon(&script) }?;
                    pages.retain(|page| !page.paragraphs.is_empty());
                    pages.push(Page { paragraphs: Vec::new(), frame: played.last_frame() });
                    recording = Some(played);
                }
                // Listings and tables are for the reader of the document.
                Block::Code(..) | Block::Table(_) => {}
                Block::List(choices) => question.choices = choices,
                Block::Paragraph(text) => {
                    if text.starts_with(QUESTION) {
                        question.page = pages.len() - 1;
                    }
                    pages.last_mut()?.paragraphs.push(text);
                }
            }
        }
        let answer = pages.get(question.page + 1)?.paragraphs.first()?;
        question.right = question.choices.iter().position(|choice| answer.starts_with(choice))?;
        let title = section.title.split_once(' ')?.1.to_owned();
        Some(Self { title, pages, question, recording: recording? })
    }
}

fn bunco(script: &str) -> Option<Recording> {
    Reel::of_script(script).map(|reel| Recording::Bunco(Box::new(reel)))
}

fn tycoon(script: &str) -> Option<Recording> {
    let scenario: Scenario = script.parse().ok()?;
    let edition = scenario.edition(Path::new("")).ok()?.unwrap_or_else(Edition::standard);
    let (script, timeline) = playback::record(&scenario, edition).ok()?;
    script.failure.is_none().then(|| Recording::Tycoon(Box::new(timeline)))
}
