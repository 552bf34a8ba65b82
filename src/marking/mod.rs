//! Marking a diagram against another, or against one of the games.
//!
//! `docs/workbench.md` says what it takes to be the same as a game, and how guards are treated.

mod bunco;
#[cfg(any(feature = "gui", test))]
mod course;
mod doubt;
mod files;
mod playable;
mod proof;
mod search;
mod spelling;
#[cfg(test)]
mod tests;
mod tycoon;
mod words;

#[cfg(any(feature = "gui", test))]
pub(crate) use course::COURSE;
pub(crate) use files::{is_exercise, read_exercise, read_text};
use playable::Playable;
use search::Search;
use statechart::{Chart, Difference, Exercise, LineNumber, Stall, Standard};
use words::{Vocabulary, Words};

use crate::bunco::Bunco;
use crate::game::Tycoon;
use crate::text::counted;

/// One of the two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Game {
    Tycoon,
    Bunco,
}

/// What a diagram is held to.
#[derive(Clone, Debug)]
pub(crate) enum Model {
    Diagram(Box<Chart>),
    /// With the actions that the diagram must have, if not all.
    Game(Game, Option<Words>),
}

/// What came of marking a diagram.
#[derive(Clone, Debug, Default)]
pub(crate) struct Verdict {
    /// There is none if it is the same as the model.
    pub difference: Option<Difference>,
    /// What its author is told, in paragraphs.
    pub reasons: Vec<String>,
    /// The line to look at.
    pub line: Option<LineNumber>,
    /// A real game that shows the difference, and its script.
    pub proof: Option<(Game, String)>,
}

impl Model {
    /// A game, as far as it is played with these actions, or with none named the whole of it.
    pub fn game(game: Game, only: &[String]) -> Result<Self, String> {
        let vocabulary = match game {
            Game::Tycoon => Vocabulary::of::<Tycoon>(),
            Game::Bunco => Vocabulary::of::<Bunco>(),
        };
        let known = |name: &String| {
            let all = vocabulary.listed(vocabulary.all(), "and");
            vocabulary.meant_by(name).ok_or(format!("`{name}` is no action; those are {all}"))
        };
        let words = only.iter().map(known).collect::<Result<Words, _>>()?;
        Ok(Self::Game(game, (!only.is_empty()).then_some(words)))
    }

    /// What an exercise's task asks for.
    pub fn of(exercise: &Exercise) -> Result<Self, String> {
        match &exercise.standard {
            Standard::Answer => (exercise.answer.parse().map(Box::new).map(Self::Diagram))
                .map_err(|error| format!("its model answer cannot be read: {error}")),
            Standard::Machine(name, only) => match clap::ValueEnum::from_str(name, true) {
                Ok(game) => Self::game(game, only),
                Err(_) => Err(format!("its check names `{name}`, and not tycoon or bunco")),
            },
        }
    }

    /// Marks a diagram.
    pub fn mark(&self, chart: &Chart) -> Result<Verdict, Stall> {
        match *self {
            Self::Game(Game::Tycoon, only) => against::<Tycoon>(chart, only),
            Self::Game(Game::Bunco, only) => against::<Bunco>(chart, only),
            Self::Diagram(ref model) => Ok(match chart.difference(model)? {
                Some(difference) => Verdict {
                    reasons: vec![difference.explain(chart, model)],
                    line: difference.line(chart),
                    difference: Some(difference),
                    proof: None,
                },
                None => same(chart, "It takes the same sequences of events as the model."),
            }),
        }
    }
}

fn against<G: Playable>(chart: &Chart, only: Option<Words>) -> Result<Verdict, Stall> {
    let vocabulary = Vocabulary::of::<G>();
    let respelled = spelling::respelled(&spelling::without_house_rules(chart), &vocabulary);
    let mentioned = spelling::mentioned(&respelled, &vocabulary);
    let usual = vocabulary.all() - vocabulary.named(G::OPTIONAL);
    let scope = only.unwrap_or(usual) | mentioned | vocabulary.named(&G::WAYS_ON[..1]);
    let mut search = Search::<G>::new(&respelled, &vocabulary, scope);
    let clash = match search.play()? {
        None => search.doubt()?,
        found => found,
    };
    let agreed = "It allows every game that was tried, and nothing that the game refuses.";
    clash.map_or_else(|| Ok(same(chart, agreed)), |clash| search.verdict(&clash))
}

fn same(chart: &Chart, reason: &str) -> Verdict {
    let guards = chart.transitions().filter(|(_, it)| it.guard.is_some()).count();
    let trust = (guards > 0).then(|| {
        format!("The words of guards are not read: {} taken on trust.", counted(guards, "guard"))
    });
    Verdict {
        reasons: [reason.to_owned()].into_iter().chain(trust).collect(),
        ..Verdict::default()
    }
}
