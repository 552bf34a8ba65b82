//! What must hold of every step of every game.

use statechart::{Statechart, TransitionIx};

use super::Violation;
use crate::game::machine::{Input, State};
use crate::game::{
    Account, Action, Audit, Breach, Ending, Event, Game, Interest, JailRent, Payment, Purpose,
    Resale, SeatSet, Sink, Tycoon,
};

/// One step of the machine, or one input taken whole, with the game on either side of it.
pub(in crate::verify) struct Moment<'a> {
    pub before: &'a Game,
    pub input: Input,
    pub events: &'a [Event],
    /// The chart's transition, if this is one step that took one.
    pub taken: Option<TransitionIx>,
    pub after: &'a Game,
    /// What [`Game::validate`] finds wrong afterwards.
    pub(super) breach: Option<Breach>,
    pub(super) turn_taken_twice: bool,
    /// Who has had a turn more than the rest.
    pub(super) ahead: SeatSet,
}

impl Moment<'_> {
    pub fn saw(&self, test: impl FnMut(Event) -> bool) -> bool {
        self.events.iter().copied().any(test)
    }

    pub fn payments(&self) -> impl Iterator<Item = Payment> {
        self.events.iter().copied().filter_map(|event| match event {
            Event::Paid(payment) => Some(payment),
            _ => None,
        })
    }
}

/// Something that may be so of a step, in words and as a predicate.
#[derive(Clone, Copy)]
pub(in crate::verify) struct Property {
    pub words: &'static str,
    pub holds: fn(&Moment<'_>) -> bool,
}

impl Property {
    pub const fn new(words: &'static str, holds: fn(&Moment<'_>) -> bool) -> Self {
        Self { words, holds }
    }

    pub fn require(&self, moment: &Moment<'_>) -> Result<(), Violation> {
        if (self.holds)(moment) {
            return Ok(());
        }
        let step = format!("in a step from {}", Tycoon::chart()[Tycoon::leaf(moment.before)].name);
        let detail = moment.breach.map_or(step.clone(), |breach| format!("{step}, {breach}"));
        Err(Violation::new(self.words, detail))
    }
}

// These are not about one step, so the watch checks them itself.
pub(super) const FOLLOWS_THE_CHART: &str =
    "each step is the one transition that the chart declares";
pub(super) const EXACTLY_THE_LEGAL: &str =
    "exactly the legal actions are accepted, and a refusal changes nothing";
pub(super) const WHOLE_IS_STEPS: &str =
    "an input taken at full speed does what it does step by step";
pub(super) const SOMEONE_CAN_ACT: &str = "someone has a legal action until the game is over";
pub(super) const CAN_BE_SAVED: &str = "a game that is saved and restored is the same game";
pub(super) const NEVER_PANICS: &str = "the machine does not panic";
pub(super) const SUMS_ARE_RIGHT: &str = "every sum is the one that the board and the rules give";
pub(super) const AUTOMATIC_STEPS_END: &str = "automatic steps never cycle";
pub(super) const TURN_CAN_END: &str = "from every state the turn can be ended";

/// The ways in which a game cannot get stuck.
pub(in crate::verify) const PROGRESS: [&str; 2] = [AUTOMATIC_STEPS_END, TURN_CAN_END];

/// The words of everything that the watch holds to be always so.
pub(in crate::verify) fn always() -> impl Iterator<Item = &'static str> {
    INVARIANTS.iter().map(|invariant| invariant.words).chain([
        SUMS_ARE_RIGHT,
        FOLLOWS_THE_CHART,
        WHOLE_IS_STEPS,
        EXACTLY_THE_LEGAL,
        SOMEONE_CAN_ACT,
        CAN_BE_SAVED,
        NEVER_PANICS,
    ])
}

pub(super) const INVARIANTS: &[Property] = &[
    Property::new("cash is never negative, even between two payments", nobody_overdraws),
    Property::new("money is conserved between players, bank and Free Parking", books_balance),
    Property::new("each card is in exactly one place", |moment| {
        moment.breach != Some(Breach::CardsAstray)
    }),
    Property::new("buildings are even, and stand only on whole, unmortgaged groups", |moment| {
        !matches!(moment.breach, Some(Breach::UnevenBuildings(_) | Breach::BuiltOnBrokenGroup(_)))
    }),
    Property::new("nobody owns property before lapping", |moment| {
        !matches!(moment.breach, Some(Breach::OwnsUnlapped(_)))
    }),
    Property::new("who has left owns nothing and is never asked", |moment| {
        let view = moment.after.view();
        !matches!(moment.breach, Some(Breach::LeaverHasAssets(_)))
            && view.waiting().is_none_or(|waiting| view.in_game().contains(waiting.seat))
    }),
    Property::new("the position is valid in every other way", |moment| moment.breach.is_none()),
    Property::new("no rent reaches a jailed owner, but by a house rule", |moment| {
        !moment.payments().any(|payment| match (payment.purpose, payment.to) {
            (Purpose::Rent(_), Account::Player(owner)) => {
                let view = moment.before.view();
                view.turns_to_miss(owner) > 0 && view.options().jail_rent == JailRent::Off
            }
            _ => false,
        })
    }),
    Property::new(
        "dealing with the bank at its prices changes nobody's worth, but by a house rule",
        worth_is_kept,
    ),
    Property::new(
        "nobody gets two turns ahead, and turns are equal at an abridged end",
        |moment| {
            let ending = moment.after.view().verdict().map(|verdict| verdict.ending);
            let abridged = matches!(ending, Some(Ending::Time | Ending::Rounds));
            !moment.turn_taken_twice && (!abridged || moment.ahead.is_empty())
        },
    ),
];

/// Money has no sign, so an overdraft would show as a payment of more than the payer had.
fn nobody_overdraws(moment: &Moment<'_>) -> bool {
    let view = moment.before.view();
    moment.payments().enumerate().all(|(count, payment)| {
        let opening = match payment.from {
            Account::Bank => return true,
            Account::FreeParking => view.parking(),
            Account::Player(seat) => view.cash(seat),
        };
        let so_far = || moment.payments().take(count + 1);
        let taken_in = so_far().filter(|earlier| earlier.to == payment.from);
        let paid_out = so_far().filter(|earlier| earlier.from == payment.from);
        opening + taken_in.map(|payment| payment.amount).sum()
            >= paid_out.map(|payment| payment.amount).sum()
    })
}

fn books_balance(moment: &Moment<'_>) -> bool {
    let mut books = Audit::open(moment.before.view());
    moment.events.iter().for_each(|&event| books.emit(event));
    books.check(moment.after.view()).is_ok()
}

fn worth_is_kept(moment: &Moment<'_>) -> bool {
    use Action::{Build, Buy, Demolish, Mortgage, Redeem, Sell};
    let options = moment.before.view().options();
    match moment.input {
        // The sums say by how much.
        Input::Act(_, Build(_)) if options.resale == Resale::Half => true,
        Input::Act(_, Redeem(_)) if options.interest == Interest::On => true,
        // Taken whole, raising funds goes on to pay the debt.
        _ if moment.taken.is_none() && matches!(moment.before.state(), State::InDebt(_)) => true,
        Input::Act(seat, Buy | Build(_) | Demolish(_) | Mortgage(_) | Redeem(_) | Sell(_)) => {
            moment.before.view().worth(seat).total() == moment.after.view().worth(seat).total()
        }
        _ => true,
    }
}
