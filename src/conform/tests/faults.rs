//! Our machine with something wrong with it.

use crate::Rule::{self, *};
use crate::edition::{Money, SquareId};
use crate::game::machine::Input;
use crate::game::{
    Account, Action, Buildings, Event, Game, JailTerm, Payment, Purpose, Refusal, Snapshot, View,
};

/// Who pays whom, and how much.
type Transfer = (Account, Account, Money);

/// A way of straying from our machine.
#[derive(Clone, Copy)]
pub enum Twist {
    /// Each payment is followed by this one, if there is one. The view is from before the action.
    Pays(fn(View<'_>, Payment) -> Option<Transfer>),
    /// Each event is followed by this change.
    After(fn(View<'_>, Event, &mut Snapshot)),
    /// Each action comes after this change.
    Before(fn(&mut Snapshot)),
    /// An action that is refused for this reason is said to be taken.
    Takes(fn(Refusal) -> bool),
    /// Such an action is refused.
    Refuses(fn(View<'_>, Action) -> bool),
}

use Twist::*;

/// The rule that it breaks, what it is, and how it is done.
pub type Fault = (Rule, &'static str, Twist);

fn half(sum: Money) -> Money {
    Money::new(sum.pounds() / 2)
}

/// Gives some of a payment back.
fn back(payment: Payment, sum: Money) -> Option<(Account, Account, Money)> {
    Some((payment.to, payment.from, sum))
}

fn rented(payment: Payment) -> Option<SquareId> {
    if let Purpose::Rent(square) = payment.purpose { Some(square) } else { None }
}

fn is_doubled(view: View<'_>, street: SquareId) -> bool {
    let group = view.edition().family(street);
    view.edition().streets().contains(street)
        && view.buildings(street) == Buildings::NONE
        && group.iter().all(|other| view.owner(other) == view.owner(street))
}

/// Each goes against what the client said.
#[rustfmt::skip] // A fault to a paragraph.
pub const FAULTS: &[Fault] = &[
    (Move3, "a third double is like any other", Before(|it| it.doubles = it.doubles.min(1))),
    (Move4, "the salary is halved",
        Pays(|_, it| back(it, half(it.amount)).filter(|_| it.purpose == Purpose::Salary))),
    (Land1, "tax goes on Free Parking",
        Pays(|_, it| matches!(it.purpose, Purpose::Tax(_)).then_some((it.to, Account::FreeParking, it.amount)))),
    (Land2, "the pile of fines is never emptied",
        Pays(|_, it| (it.purpose == Purpose::Fines).then_some((Account::Bank, it.from, it.amount)))),
    (Buy1, "the price in cash is not enough", Refuses(|view, action| {
        action == Action::Buy && view.cash(view.turn()) == view.edition().price(view.location(view.turn()))
    })),
    (Auction3, "the winner pays half of the bid",
        Pays(|_, it| back(it, half(it.amount)).filter(|_| matches!(it.purpose, Purpose::WinningBid(_))))),
    (Rent2, "a whole group charges no more",
        Pays(|view, it| back(it, half(it.amount)).filter(|_| rented(it).is_some_and(|at| is_doubled(view, at))))),
    (Rent4, "the fourth station adds nothing", Pays(|view, it| {
        let is_dearest = view.edition().stations().contains(rented(it)?) && it.amount == Money::new(200);
        back(it, half(it.amount)).filter(|_| is_dearest)
    })),
    (Rent7, "a jailed owner is paid", After(|view, event, it| {
        if let Event::RentWaived(_, at) = event && !view.mortgaged().contains(at) {
            it.players[view.owner(at).unwrap().index()].cash += Money::new(10);
        }
    })),
    (Card1, "a card stays on top", After(|_, event, it| {
        if let Event::Drew(_, card) = event {
            it.decks[card.deck().index()].sort_by_key(|&other| usize::from(other) != card.index());
        }
    })),
    (Build3, "building need not be even", Takes(|it| it == Refusal::Uneven)),
    (Build5, "a hotel is not the last", Takes(|it| it == Refusal::FullyBuilt)),
    (Funds2, "a building sells for half",
        Pays(|_, it| back(it, half(it.amount)).filter(|_| matches!(it.purpose, Purpose::Demolish(..))))),
    (Funds3, "a mortgaged property sells for its whole price", Pays(|view, it| {
        matches!(it.purpose, Purpose::Sale(at) if view.mortgaged().contains(at)).then_some((it.from, it.to, it.amount))
    })),
    (Debt3, "a bankrupt's creditor gets nothing",
        Pays(|_, it| (it.purpose == Purpose::Bankruptcy).then_some((it.to, Account::Bank, it.amount)))),
    (Jail2, "the fee goes to the bank",
        Pays(|_, it| (it.purpose == Purpose::JailFee).then_some((it.to, Account::Bank, it.amount)))),
    (Jail4, "a stay is a turn too short", After(|view, event, it| {
        if let Event::Stayed(seat) = event && view.options().jail == JailTerm::Wait {
            it.players[seat.index()].jailed = it.players[seat.index()].jailed.saturating_sub(1);
        }
    })),
    (End5, "a computer may retire", Takes(|it| it == Refusal::ComputerRetiring)),
];

/// Each is another fair reading of the brief.
#[rustfmt::skip] // A reading to a paragraph.
pub const READINGS: &[Fault] = &[
    (Rent2, "a house on one street ends the doubling on all", Pays(|view, it| {
        let street = rented(it).filter(|&at| is_doubled(view, at))?;
        let is_built_on = view.edition().family(street).iter().any(|at| view.buildings(at) != Buildings::NONE);
        back(it, half(it.amount)).filter(|_| is_built_on)
    })),
    (Build2, "a mortgage is no bar to building", Takes(|it| it == Refusal::GroupMortgaged)),
    (Funds6, "lifting a mortgage costs interest", Pays(|_, it| {
        matches!(it.purpose, Purpose::Redeem(_)).then_some((it.from, it.to, Money::new(it.amount.pounds() / 10)))
    })),
];

/// Each plays a house rule wrongly, and the client's game rightly.
#[rustfmt::skip] // A fault to a paragraph.
pub const HOUSE_FAULTS: &[Fault] = &[
    (House5, "an open bid need not beat the last", Takes(|it| matches!(it, Refusal::OpenBidOutOfRange { .. }))),
    (House7, "the interest is given back", Pays(|view, it| {
        let Purpose::Redeem(square) = it.purpose else { return None };
        back(it, it.amount - view.edition().mortgage_value(square))
    })),
    (House8, "a try that fails is not counted", After(|view, event, it| {
        if let Event::TryFailed(seat) = event && view.turns_to_miss(seat) == 3 {
            it.players[seat.index()].jailed = 3;
        }
    })),
    (Trade5, "counters never run out", Takes(|it| it == Refusal::TooManyCounters)),
];

/// Takes an input as the twisted machine would, and says whether it was legal.
pub fn play(twists: &[Twist], game: &mut Game, input: Input, events: &mut Vec<Event>) -> bool {
    for twist in twists {
        match (twist, input) {
            (Before(edit), _) => game.tamper(edit),
            (Refuses(test), Input::Act(_, action)) if test(game.view(), action) => return false,
            _ => {}
        }
    }
    let before = game.clone();
    if let Err(refusal) = game.apply(&input, events) {
        return twists.iter().any(|twist| matches!(twist, Takes(test) if test(refusal)));
    }
    for (twist, &event) in twists.iter().flat_map(|twist| events.iter().map(move |it| (twist, it)))
    {
        match (twist, event) {
            (After(edit), _) => game.tamper(|it| edit(before.view(), event, it)),
            (Pays(more), Event::Paid(payment)) => {
                if let Some((from, to, sum)) = more(before.view(), payment) {
                    game.tamper(|it| {
                        change(it, from, |cash| cash.saturating_sub(sum));
                        change(it, to, |cash| cash + sum);
                    });
                }
            }
            _ => {}
        }
    }
    true
}

fn change(snapshot: &mut Snapshot, account: Account, by: impl Fn(Money) -> Money) {
    match account {
        Account::Bank => {}
        Account::FreeParking => snapshot.parking = by(snapshot.parking),
        Account::Player(seat) => {
            snapshot.players[seat.index()].cash = by(snapshot.players[seat.index()].cash)
        }
    }
}
