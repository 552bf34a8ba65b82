//! A state's own data, in words.

use statechart::Statechart;

use crate::game::machine::{Lot, Progress, State, Talks};
use crate::game::{Game, Motion, SeatSet, Tycoon};
use crate::table::Narrator;

/// What the active leaf stores, if anything. With `is_secret`, sealed bids stay sealed.
pub(super) fn describe(game: &Game, names: &Narrator, is_secret: bool) -> Option<String> {
    let edition = game.view().edition();
    let anybody =
        |seats: SeatSet| if seats.is_empty() { "nobody".to_owned() } else { names.names(seats) };
    let throw = |Progress { total, draws, rent }| {
        let rent = rent.map(|rent| format!("; to pay: {}", rent.words())).unwrap_or_default();
        format!("throw: {total}; cards drawn: {draws}{rent}")
    };
    let bids = |lot: &Lot, sealed: bool| {
        let answers = (lot.bidders - lot.to_ask).iter().map(|seat| match lot.bids[seat] {
            _ if sealed => format!("{}: sealed; ", names.name(seat)),
            bid if bid.is_zero() => format!("{}: pass; ", names.name(seat)),
            bid => format!("{}: {bid}; ", names.name(seat)),
        });
        format!("{}to ask: {}", answers.collect::<String>(), anybody(lot.to_ask))
    };
    Some(match *game.state() {
        State::Moving(progress, Motion::Forward(steps)) => {
            format!("{}; to go: {steps} forward", throw(progress))
        }
        State::Moving(progress, Motion::Back(steps)) => {
            format!("{}; to go: {steps} back", throw(progress))
        }
        State::Landing(progress) => throw(progress),
        State::Drawing(progress, deck) => {
            format!("{}; deck: {}", throw(progress), edition.deck(deck).name)
        }
        State::Choosing(progress, card) => {
            format!("{}; card: “{}”", throw(progress), edition.card(card).text)
        }
        State::Bidding(lot) | State::Rebidding(lot) => bids(&lot, is_secret),
        State::Calling(lot) => {
            let standing =
                lot.standing().map(|(seat, bid)| format!("{}: {bid}; ", names.name(seat)));
            format!("{}to ask: {}", standing.unwrap_or_default(), anybody(lot.to_ask))
        }
        State::Awarding(lot) => bids(&lot, false),
        State::Billing(bill) | State::InDebt(bill) | State::Bankrupt(bill) => format!(
            "{} owes {} {}; next: {}",
            names.name(bill.debtor),
            names.account(bill.creditor),
            bill.amount,
            anybody(bill.queue)
        ),
        State::Trading(Talks { asked, terms, counters, .. }) => format!(
            "to {}: {} for {}{}",
            names.name(asked),
            Narrator::bundle(edition, terms.give),
            Narrator::bundle(edition, terms.take),
            if counters > 0 { format!("; counters: {counters}") } else { String::new() }
        ),
        State::Voting(to_ask, resume) => {
            format!("to ask: {}; came from: {resume:?}", anybody(to_ask))
        }
        State::Over(verdict) => format!("winners: {}", names.names(verdict.winners)),
        // A state that has no words of its own is shown as Rust has it.
        state if !Tycoon::chart()[Tycoon::leaf(game)].storage.is_empty() => format!("{state:?}"),
        _ => return None,
    })
}
