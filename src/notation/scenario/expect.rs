//! Holding a game against an `expect` fact.

use super::Fact;
use crate::edition::DeckId;
use crate::game::{Game, Seat, View};

/// What is so in place of a fact that does not hold. `deck` is the deck that it names.
pub(super) fn contradiction(
    fact: &Fact,
    deck: Option<DeckId>,
    game: &Game,
    round: u32,
) -> Option<String> {
    let view = game.view();
    let seat = fact.tokens().first().and_then(|&token| view.seat_of(token)).unwrap_or(Seat::First);
    let in_game = view.in_game().contains(seat);
    let found = match *fact {
        Fact::Cash(token, _) => Fact::Cash(token, view.cash(seat)),
        Fact::Worth(token, _) => Fact::Worth(token, view.worth(seat).total()),
        Fact::At(token, _) | Fact::Out(token) if !in_game => Fact::Out(token),
        Fact::At(token, _) => Fact::At(token, view.location(seat)),
        Fact::Out(token) => return Some(format!("the {token} still in the game")),
        Fact::Lapped(token, _) => Fact::Lapped(token, view.lapped().contains(seat)),
        Fact::Owns(token, _) => Fact::Owns(token, view.holdings(seat)),
        Fact::Jailed(token, _) => Fact::Jailed(token, view.turns_to_miss(seat)),
        Fact::Misses(token, _) => Fact::Misses(token, view.misses_next_turn(seat)),
        Fact::Holds(token, ..) | Fact::HoldsCount(token, _) => {
            Fact::HoldsCount(token, view.jail_cards(seat).count())
        }
        Fact::Parking(_) => Fact::Parking(view.parking()),
        Fact::Buildings(square, _) => Fact::Buildings(square, view.buildings(square)),
        Fact::Mortgaged(square, _) => Fact::Mortgaged(square, view.mortgaged().contains(square)),
        Fact::Round(_) => Fact::Round(round),
        Fact::Turn(_) => Fact::Turn(view.token(view.turn())),
        Fact::Deck(ref slug, ref numbers) => {
            let pile = deck
                .map(|deck| game.snapshot().decks.swap_remove(deck.index()))
                .unwrap_or_default();
            Fact::Deck(
                slug.clone(),
                pile.iter().take(numbers.len()).map(|index| index + 1).collect(),
            )
        }
        Fact::Waiting(..) | Fact::Winners(_) => standing(view),
    };
    let holds = match (fact, &found) {
        (Fact::Winners(expected), Fact::Winners(found)) => {
            expected.iter().all(|token| found.contains(token))
                && found.iter().all(|token| expected.contains(token))
        }
        _ => *fact == found,
    };
    (!holds).then(|| format!("`{found}`"))
}

/// Who the game is waiting for, or who won it.
pub(super) fn standing(view: View<'_>) -> Fact {
    match view.waiting() {
        Some(waiting) => Fact::Waiting(view.token(waiting.seat), waiting.prompt.word()),
        None => {
            let winners = view.verdict().map(|verdict| verdict.winners).unwrap_or_default();
            Fact::Winners(winners.iter().map(|seat| view.token(seat)).collect())
        }
    }
}
