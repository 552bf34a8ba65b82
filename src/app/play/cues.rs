//! What an audience is shown for each step of the machine, and for how long.

use std::time::Duration;

use super::moments::{opened_bids, spotlight};
use super::remarks::remark;
use crate::app::sound::Sound;
use crate::app::ui::Spotlight;
use crate::dice::Throw;
use crate::edition::{SquareId, SquareSet};
use crate::game::machine::Input;
use crate::game::{Account, Control, Event, Game, Motion, Payment, Seat, View};
use crate::table::{Beat, Narrator, Sentence};

/// A long journey takes no more than this: its hops are quicker instead.
const LONGEST_JOURNEY: Duration = Duration::from_millis(1700);
const HOP: Duration = Duration::from_millis(150);

/// One thing to show.
pub(super) enum Cue {
    /// The machine takes a step, which the statechart shows.
    Step(Input),
    Tumble,
    Dice(Throw),
    /// A token goes to the next square, taking this long.
    Hop(Seat, SquareId, Duration),
    Money(Payment),
    /// A card or a moment takes the middle of the board, and these squares light up.
    Spotlight(Spotlight, Sound, SquareSet),
    /// A computer has a word to say about the moment that comes next.
    Remark(Seat, &'static str),
    /// Whether the cues that follow are of an action that touches no person.
    Brisk(bool),
    /// A computer says why it is doing what comes next.
    Aside(Seat, String),
    /// Time to take in what is there.
    Breath,
    NewRound,
    /// The figures and the log catch up with the game.
    Reveal(Box<Game>, Vec<Sentence>),
}

impl Cue {
    /// How long it lasts at the normal speed.
    pub fn length(&self) -> Duration {
        Duration::from_millis(match self {
            Self::Hop(_, _, length) => return *length,
            Self::Step(_) => 450,
            Self::Tumble => 480,
            Self::Dice(_) | Self::Breath => 380,
            Self::Money(_) | Self::Aside(..) => 700,
            Self::Spotlight(spotlight, ..) => {
                1500 + 14 * spotlight.body.len().min(150) as u64
                    + 900 * u64::from(spotlight.grand)
                    + 350 * slint::Model::row_count(&spotlight.figures) as u64
            }
            Self::NewRound | Self::Reveal(..) | Self::Remark(..) | Self::Brisk(_) => 0,
        })
    }
}

/// Whether an action is a computer's, in its own turn, and no person pays, is paid or is asked.
/// With no person at the table, all of it is there to be watched.
fn passes_people_by(beats: &[Beat]) -> bool {
    let Some((first, last)) = beats.first().zip(beats.last()) else { return false };
    let view = last.game.view();
    let is_a_person = |seat| view.control(seat) == Control::Person;
    let is_theirs = |account| matches!(account, Account::Player(seat) if is_a_person(seat));
    let mut events = beats.iter().flat_map(|beat| beat.step.events());
    let is_asked = view.waiting().is_some_and(|it| it.seat != view.turn() && is_a_person(it.seat));
    view.in_game().iter().any(is_a_person)
        && matches!(first.step.input, Input::Act(seat, _) if !is_a_person(seat))
        && !is_asked
        && !events
            .any(|it| matches!(it, Event::Paid(paid) if is_theirs(paid.from) || is_theirs(paid.to)))
}

/// The cues for the steps of one action.
pub(super) fn script(beats: Vec<Beat>, names: &Narrator) -> Vec<Cue> {
    let mut cues = vec![Cue::Brisk(passes_people_by(&beats))];
    for Beat { step, sentences, game } in beats {
        let (view, events) = (game.view(), step.events().collect::<Vec<_>>());
        cues.push(Cue::Step(step.input));
        // A step without words is part of a computer's rearranging, which shows as one change.
        let mut afterwards = Vec::new();
        for &event in &events {
            let staged = spotlight(event, view, names);
            afterwards.extend(staged.as_ref().and_then(|_| remark(event, view)));
            match event {
                Event::Threw(_, throw) => cues.extend([Cue::Tumble, Cue::Dice(throw)]),
                Event::Moved { seat, from, motion, .. } => {
                    cues.extend(journey(view, seat, from, motion))
                }
                Event::Paid(payment) => {
                    let is_shown = !payment.amount.is_zero() && !sentences.is_empty();
                    cues.extend(is_shown.then_some(Cue::Money(payment)));
                    afterwards.extend(staged);
                }
                Event::RoundBegan => cues.push(Cue::NewRound),
                Event::Drew(..) => cues.extend(staged),
                Event::TurnBegan(seat) if view.control(seat) == Control::Computer => {
                    afterwards.push(Cue::Breath)
                }
                Event::MissedTurn(_)
                | Event::SkippedTurn(_)
                | Event::Declined(..)
                | Event::RentWaived(..)
                | Event::TooEarlyToBuy(..)
                | Event::BidCalled(..)
                | Event::TryFailed(_)
                | Event::Countered(..)
                | Event::Offered(..)
                | Event::Rejected(_) => afterwards.push(Cue::Breath),
                _ => afterwards.extend(staged),
            }
        }
        afterwards.splice(0..0, opened_bids(&events, view, names));
        cues.push(Cue::Reveal(Box::new(game), sentences));
        cues.extend(afterwards);
    }
    cues
}

fn journey(view: View<'_>, seat: Seat, from: SquareId, motion: Motion) -> Vec<Cue> {
    let size = view.edition().size();
    let (steps, stride) = match motion {
        Motion::Forward(steps) => (steps, 1),
        Motion::Back(steps) => (steps, size - 1),
    };
    let length = HOP.min(LONGEST_JOURNEY / u32::from(steps.max(1)));
    let squares = (1..=usize::from(steps))
        .map(|step| SquareId::from_index((from.index() + step * stride) % size));
    squares.map(|square| Cue::Hop(seat, square, length)).collect()
}
