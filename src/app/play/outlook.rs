//! What a person is told before a throw: what has happened to them, and what lies ahead.

use crate::app::deed::figure;
use crate::app::models::token_index;
use crate::app::ui::Figure;
use crate::dice::{Generator, Seed, Throw};
use crate::edition::{Money, SquareId};
use crate::game::{Account, Action, Event, Payment, Prompt, Purpose, Seat, View};
use crate::table::Narrator;
use crate::table::chronicle::Chronicle;

/// The most that can be taken in at a glance.
const MOST_NEWS: usize = 6;

/// What the events of others' turns have meant for a player, the weightiest first.
pub(super) fn news(since: &Chronicle, view: View<'_>, seat: Seat, names: &Narrator) -> Vec<Figure> {
    let (own, edition) = (Account::Player(seat), view.edition());
    let by = |who: Account, figure| match who {
        Account::Player(who) => Figure { token: token_index(view.token(who)), ..figure },
        Account::Bank | Account::FreeParking => figure,
    };
    let about = |who, words: String| {
        by(Account::Player(who), figure(format!("{} {words}", names.name(who)), ""))
    };
    let (mut sums, mut tidings) = (Vec::new(), Vec::new());
    for (_, event) in since.events() {
        match event {
            Event::Paid(Payment { from, to, amount, purpose })
                if (from == own || to == own) && !amount.is_zero() =>
            {
                let (other, sign) = if to == own { (from, '+') } else { (to, '−') };
                let what = match purpose {
                    Purpose::Rent(square) => format!("Rent at {}", edition.square(square).name),
                    Purpose::WinningBid(square) => {
                        format!("You won {}", edition.square(square).name)
                    }
                    Purpose::Card(_) => "Somebody's card".to_owned(),
                    Purpose::Bankruptcy => format!("All that {} had", names.account(other)),
                    _ => continue,
                };
                sums.push((amount, by(other, figure(what, format!("{sign}{amount}")))));
            }
            Event::RentWaived(visitor, square) if view.owner(square) == Some(seat) => {
                tidings.push(about(
                    visitor,
                    format!("stayed free at {}", edition.square(square).name),
                ));
            }
            Event::Traded(maker, offer) if offer.to == view.token(seat) => {
                tidings.push(about(maker, "made a deal with you".to_owned()))
            }
            Event::GroupCompleted(who, street) => {
                tidings.extend(
                    edition
                        .group_of(street)
                        .map(|it| about(who, format!("has all of {}", it.name))),
                );
            }
            Event::Inherited { heir, from, deeds } if heir == seat => {
                tidings.push(about(
                    from,
                    format!("left you {}", crate::text::counted(deeds.len(), "deed")),
                ));
            }
            Event::WentBankrupt(who) => tidings.push(about(who, "went bankrupt".to_owned())),
            Event::MissedTurn(who) | Event::SkippedTurn(who) if who == seat => {
                tidings.push(figure("You missed a turn", ""))
            }
            _ => {}
        }
    }
    sums.sort_by_key(|&(amount, _)| std::cmp::Reverse(amount));
    let mut rows: Vec<_> = sums.into_iter().map(|(_, row)| row).chain(tidings).collect();
    let more = rows.len().saturating_sub(MOST_NEWS);
    rows.truncate(MOST_NEWS);
    rows.extend((more > 0).then(|| figure(format!("and {more} more, in the log"), "")));
    let heading =
        rows.first().map(|_| Figure { current: true, ..figure("Since your last turn", "") });
    heading.into_iter().chain(rows).collect()
}

/// Where a throw's total leads.
pub(super) struct Prospect {
    pub total: u8,
    pub square: SquareId,
    /// Of the 36 throws.
    ways: usize,
    outcome: String,
}

/// What a throw would come to, as far as any card, found by making it on a copy of the game.
fn prospect(view: View<'_>, seat: Seat, throw: Throw) -> Option<(SquareId, String)> {
    let (mut game, mut events) = (view.imagine(&mut Generator::new(Seed(0))), Vec::new());
    game.act(seat, Action::Roll(throw), &mut events).ok()?;
    let mut landed = events.into_iter().skip_while(|event| !matches!(event, Event::Moved { .. }));
    let Some(Event::Moved { to: square, .. }) = landed.next() else { return None };
    let (own, edition) = (Account::Player(seat), view.edition());
    let cost = |sum: Money| format!("−{sum}");
    let outcome = landed.find_map(|event| match event {
        Event::Drew(..) => Some("a card".to_owned()),
        Event::Jailed(..) => Some("jail".to_owned()),
        Event::FellIntoDebt(_, owed) => Some(cost(owed)),
        Event::Paid(Payment { purpose: Purpose::Liquidation | Purpose::Bankruptcy, .. }) => {
            Some("ruin".to_owned())
        }
        Event::Paid(Payment { purpose: Purpose::Salary, .. }) => None,
        Event::Paid(Payment { from, amount, .. }) if from == own => Some(cost(amount)),
        Event::Paid(Payment { amount, .. }) => Some(format!("+{amount}")),
        _ => None,
    });
    let outcome = outcome.unwrap_or_else(|| match game.view().waiting().map(|it| it.prompt) {
        Some(Prompt::Offer(_)) => format!("buy, {}", edition.price(square)),
        _ if view.owner(square) == Some(seat) => "yours".to_owned(),
        _ => "free".to_owned(),
    });
    Some((square, outcome))
}

/// Each total that would move the player's token.
pub(super) fn ahead(view: View<'_>, seat: Seat) -> Vec<Prospect> {
    let of_total = |total| {
        let throws = Throw::ALL.into_iter().filter(|throw| throw.total() == total);
        let mut all: Vec<_> = throws.filter_map(|throw| prospect(view, seat, throw)).collect();
        let (ways, (square, outcome)) = (all.len(), all.pop()?);
        Some(Prospect { total, square, ways, outcome })
    };
    (2..=12).filter_map(of_total).collect()
}

impl Prospect {
    pub fn figure(&self, view: View<'_>) -> Figure {
        let chance = 100.0 * self.ways as f32 / Throw::ALL.len() as f32;
        let name =
            format!("{} · {chance:.0}% · {}", self.total, view.edition().square(self.square).name);
        figure(name, &self.outcome)
    }
}
