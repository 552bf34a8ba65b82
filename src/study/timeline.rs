//! Every step of a game of Property Tycoon, any of which can be gone back to.

use super::moment::{COMPLETION, Move, trace};
use super::{Moment, Remark, RemarkKind, sandbox, storage};
use crate::chart::tycoon::SPEC;
use crate::chart::{Coverage, TransitionIx};
use crate::dice::{Generator, Seed};
use crate::edition::CardId;
use crate::game::machine::{Input, Trace};
use crate::game::{Action, Event, Game, Happening};
use crate::notation::Spelled;
use crate::table::{Narrator, Table};

/// A whole game is kept at every this many frames, and those between are played again.
const KEYFRAME_GAP: usize = 128;

/// What makes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Input(Input),
    /// The sandbox lifts a card to the top of its deck.
    Stack(CardId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub cause: Cause,
    /// Nothing, for a refusal or a stacked card.
    pub taken: Option<TransitionIx>,
    pub began_a_round: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    pub names: Narrator,
    /// Whether it is of a game that is still being played, whose cards and bids are secret.
    pub is_secret: bool,
    /// How the scenario that it began as names its edition.
    pub(super) edition_name: Option<String>,
    first_round: u32,
    pub(super) entries: Vec<Entry>,
    keyframes: Vec<Game>,
    latest: Game,
}

impl Cause {
    fn apply(self, game: &mut Game) -> Entry {
        let (taken, began_a_round) = match self {
            Self::Input(input) => (
                SPEC.enabled(game, &input).ok().flatten(),
                game.step(input).events().any(|event| event == Event::RoundBegan),
            ),
            Self::Stack(card) => {
                game.lift_to_top(card);
                (None, false)
            }
        };
        Entry { cause: self, taken, began_a_round }
    }
}

impl Timeline {
    pub fn new(game: Game, first_round: u32, names: Narrator) -> Self {
        let (entries, keyframes) = (Vec::new(), vec![game.clone()]);
        Self {
            names,
            is_secret: false,
            edition_name: None,
            first_round,
            entries,
            keyframes,
            latest: game,
        }
    }

    /// A timeline whose players go by their tokens.
    pub fn of_tokens(game: Game, first_round: u32) -> Self {
        let view = game.view();
        let names = view.seats().iter().map(|seat| format!("{:?}", view.token(seat)));
        let names = Narrator::new(names);
        Self::new(game, first_round, names)
    }

    /// All that has happened at a table.
    pub fn of_table(table: &Table) -> Self {
        let history = table.history();
        let opening = Game::restore(table.view().edition().clone(), history.opening());
        let first_round = history.entries().first().map_or(table.round(), |entry| entry.round);
        let names = Narrator::of(table.sitters());
        let mut timeline =
            Self::new(opening.unwrap_or(table.game().clone()), first_round, names.clone());
        for input in history.entries().iter().flat_map(|entry| entry.input.input(table.view())) {
            timeline.play(Cause::Input(input));
        }
        // A history that does not lead to its game, as in an edited save, is of no use.
        if timeline.latest != *table.game() {
            timeline = Self::new(table.game().clone(), table.round(), names);
        }
        Self { is_secret: table.view().verdict().is_none(), ..timeline }
    }

    pub fn last_frame(&self) -> usize {
        self.entries.len()
    }

    pub fn latest(&self) -> &Game {
        &self.latest
    }

    /// Adds a step, and the automatic ones that follow it.
    pub fn play(&mut self, cause: Cause) {
        self.push(cause);
        self.settle();
    }

    fn settle(&mut self) {
        while !self.latest.is_at_rest() {
            self.push(Cause::Input(Input::Continue));
        }
    }

    /// Adds one step and no more.
    pub fn push(&mut self, cause: Cause) {
        self.entries.push(cause.apply(&mut self.latest));
        if self.entries.len().is_multiple_of(KEYFRAME_GAP) {
            self.keyframes.push(self.latest.clone());
        }
    }

    /// Forgets all that comes after a frame.
    pub(super) fn rewind(&mut self, frame: usize) {
        self.latest = self.game(frame);
        self.entries.truncate(frame);
        self.keyframes.truncate(frame / KEYFRAME_GAP + 1);
    }

    pub fn game(&self, frame: usize) -> Game {
        let mut game = self.keyframes[frame / KEYFRAME_GAP].clone();
        for entry in &self.entries[frame - frame % KEYFRAME_GAP..frame] {
            entry.cause.apply(&mut game);
        }
        game
    }

    pub fn round(&self, frame: usize) -> u32 {
        let begun = self.entries[..frame].iter().filter(|entry| entry.began_a_round);
        begun.fold(self.first_round, |round, _| round.saturating_add(1))
    }

    pub fn coverage(&self, frame: usize) -> Coverage {
        (0..frame).filter_map(|step| self.shown_transition(step)).collect()
    }

    /// The transition that a step took, unless that would tell a sealed bid from a pass.
    fn shown_transition(&self, step: usize) -> Option<TransitionIx> {
        let is_an_answer = |entry: &Entry| {
            matches!(entry.cause, Cause::Input(Input::Act(_, Action::Bid(_) | Action::Pass)))
        };
        let is_sealed = self.is_secret && self.entries[step..].iter().all(is_an_answer);
        self.entries[step].taken.filter(|_| !is_sealed)
    }

    /// The transition taken at each frame after the first.
    pub fn transitions(&self) -> impl Iterator<Item = Option<TransitionIx>> {
        self.entries.iter().map(|entry| entry.taken)
    }

    /// A new timeline from a frame of this one. Secrets are drawn afresh, so it gives none away.
    pub(super) fn branch(&self, frame: usize) -> Self {
        let mut game = self.game(frame);
        if self.is_secret {
            game = game.view().imagine(&mut Generator::new(Seed(frame as u64)));
        }
        let mut branch = Self::new(game, self.round(frame), self.names.clone());
        branch.edition_name.clone_from(&self.edition_name);
        branch.settle();
        branch
    }

    pub fn moment(&self, frame: usize) -> Moment {
        let entries = &self.entries[..frame];
        let is_outside = |entry: &Entry| entry.cause != Cause::Input(Input::Continue);
        let first = entries.iter().rposition(is_outside).unwrap_or(0);
        let mut game = self.game(first);
        let trace = (first..frame).flat_map(|step| self.retell(&mut game, step)).collect();
        Moment {
            leaf: SPEC.index(game.state().id()),
            taken: frame.checked_sub(1).and_then(|step| self.shown_transition(step)),
            possible: sandbox::possible(&game),
            storage: storage::describe(&game, &self.names, self.is_secret),
            trace,
        }
    }

    /// Takes a step again, in words.
    fn retell(&self, game: &mut Game, step: usize) -> Vec<Remark> {
        let aside = |text| vec![Remark { kind: RemarkKind::Input, text }];
        let input = match self.entries[step].cause {
            Cause::Input(input) => input,
            Cause::Stack(card) => {
                game.lift_to_top(card);
                return aside(format!("stack “{}”", game.view().edition().card(card).text));
            }
        };
        let (taken, step) = (self.shown_transition(step), game.step(input));
        let outcome = match (step.refusal, taken) {
            (Some(refusal), _) => Err((refusal.to_string(), refusal.rule())),
            (None, Some(taken)) => Ok(taken),
            (None, None) => return aside("a bid or a pass, still sealed".to_owned()),
        };
        let moves = step.happenings.iter().filter_map(|happening| match *happening {
            Happening::Trace(Trace::Asked(state)) => Some(Move::Asked(SPEC.index(state))),
            Happening::Trace(Trace::Exited(state)) => Some(Move::Exited(SPEC.index(state))),
            Happening::Trace(Trace::Entered(state)) => Some(Move::Entered(SPEC.index(state))),
            Happening::Event(event) => Some(Move::Event(self.names.tell(event, game.view())?.text)),
        });
        let words = Spelled::of(input, game.view()).map(|spelled| spelled.to_string());
        trace(SPEC.chart(), words.as_deref().unwrap_or(COMPLETION), moves, outcome)
    }
}
