//! The game of Property Tycoon: its position, its actions and events, and the machine between.

mod action;
mod audit;
mod cards;
pub(crate) mod chart;
#[cfg(test)]
mod conformance;
mod estate;
mod event;
mod guards;
mod house_rules;
mod ledger;
mod legal;
pub(crate) mod machine;
mod position;
pub(crate) mod prompt;
mod refusal;
#[cfg(feature = "cli")]
mod samples;
mod seat;
mod setting;
mod setup;
pub(crate) mod snapshot;
#[cfg(feature = "protocol")]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod stacking;
mod takings;
mod validity;
mod value;
mod view;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use action::{Action, Bundle, Offer};
pub use audit::Audit;
pub(crate) use chart::Tycoon;
pub use estate::Buildings;
pub use event::{Ending, Event, Motion, Offence, Payment, Purpose, Sink, Verdict};
pub use house_rules::*;
pub use ledger::Account;
pub use prompt::{Prompt, Waiting};
pub use refusal::Refusal;
#[cfg(feature = "cli")]
pub(crate) use samples::one_of_each;
pub(crate) use seat::PerSeat;
pub use seat::{Seat, SeatSet};
pub(crate) use setting::Row;
pub use setting::Setting;
pub use setup::{Control, Setup, Token};
pub use snapshot::Snapshot;
use statechart::{Observer, Statechart};
pub(crate) use takings::{Taking, Takings};
pub use validity::Breach;
pub use value::{Rent, Worth};
pub use view::View;

use crate::dice::Generator;
use crate::edition::{CardId, Edition};
use machine::{Input, State};
use position::Position;

/// The record of one input.
pub(crate) type Step = statechart::Step<Tycoon>;

/// A sink, as the machine's observer.
struct Listening<S>(S);

impl<S: Sink> Observer<Event> for Listening<S> {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        self.0.emit(event);
    }
}

/// A game in progress. It has no clock and no dice of its own, so the same inputs always give
/// the same game. A clone is cheap, and shares the edition.
#[derive(Clone)]
pub struct Game {
    edition: Arc<Edition>,
    position: Position,
    state: State,
    /// Only for players to read. No rule does, and it is neither compared nor saved.
    rounds_expected: Option<u32>,
}

impl Game {
    /// A new game, with each deck shuffled once and any deal made (SETUP-2, SETUP-4, HOUSE-11).
    pub fn new(
        edition: Arc<Edition>,
        setup: &Setup,
        generator: &mut Generator,
    ) -> Result<Self, Breach> {
        let opening = Snapshot::opening(&edition, setup);
        let mut game = Self::restore(edition, &opening)?;
        game.position.cards.shuffle(generator);
        if setup.options.deal != Deal::Zero {
            game.deal(generator);
        }
        Ok(game)
    }

    /// Gives every player as many properties as the option says, or as the board allows.
    fn deal(&mut self, generator: &mut Generator) {
        let Self { edition, position, .. } = self;
        let mut deeds = Vec::from_iter(edition.properties());
        generator.shuffle(&mut deeds);
        let each = (position.options.deal as usize).min(deeds.len() / position.seated.len());
        let takers = std::iter::repeat_n(position.seated.iter(), each).flatten();
        for (seat, deed) in takers.zip(deeds) {
            position.estate.set_owner(edition, deed, Some(seat));
        }
    }

    /// Shuffles afresh the cards that nobody has seen.
    pub(crate) fn shuffle_unseen(&mut self, seen: &[CardId], generator: &mut Generator) {
        self.position.cards.shuffle_unseen(seen, generator);
    }

    /// All that the players may know.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View::of(self)
    }

    /// Applies a player's action whole, and plays on until somebody has to decide again. A
    /// refused action changes nothing and gives no event.
    #[inline]
    pub fn act(&mut self, seat: Seat, action: Action, sink: &mut impl Sink) -> Result<(), Refusal> {
        self.apply(&Input::Act(seat, action), sink)
    }

    /// The same, with the chart's express lanes copied into the caller: for the simulator's loop.
    #[inline(always)]
    pub(crate) fn act_inline(
        &mut self,
        seat: Seat,
        action: Action,
        sink: &mut impl Sink,
    ) -> Result<(), Refusal> {
        Tycoon::run(self, Input::Act(seat, action), Listening(sink))
    }

    /// Tells the game that the agreed time is up (END-2).
    pub fn time_up(&mut self, sink: &mut impl Sink) -> Result<(), Refusal> {
        self.apply(&Input::TimeUp, sink)
    }

    /// Tells the players about how many rounds will follow this one before time is up, for
    /// [`View::rounds_left`]. It changes nothing in the game.
    pub fn expect_rounds(&mut self, rounds: Option<u32>) {
        self.rounds_expected = rounds;
    }

    /// Hands a seat to a computer, or back to a person.
    pub fn hand_over(
        &mut self,
        seat: Seat,
        control: Control,
        sink: &mut impl Sink,
    ) -> Result<(), Refusal> {
        self.apply(&Input::HandOver(seat, control), sink)
    }

    #[inline(never)]
    pub(crate) fn apply(&mut self, input: &Input, sink: &mut impl Sink) -> Result<(), Refusal> {
        Tycoon::run(self, *input, Listening(sink))
    }

    /// Takes one input and stops, even in an automatic state. From there, the caller sends
    /// [`Input::Continue`] until the game [is at rest](Self::is_at_rest).
    pub(crate) fn step(&mut self, input: Input) -> Step {
        Tycoon::step(self, input)
    }

    /// Whether the game is over or waiting for a player.
    pub(crate) fn is_at_rest(&self) -> bool {
        Tycoon::completion(self).is_none()
    }

    /// The active leaf, with its storage.
    pub(crate) fn state(&self) -> &State {
        &self.state
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
            && self.position == other.position
            && self.edition == other.edition
    }
}

impl Eq for Game {}

/// The edition is left out: games that are compared share it.
impl Hash for Game {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
        self.position.hash(hasher);
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game")
            .field("state", &self.state)
            .field("position", &self.position)
            .finish_non_exhaustive()
    }
}
