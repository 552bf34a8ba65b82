//! Holding a game against a fact, for an `expect` line or a claim.

use statechart::Statechart;

use super::Fact;
use crate::game::{Game, Seat, Tycoon, View};

impl Fact {
    /// What is so of the matter that this fact speaks of. The game does not always count rounds,
    /// so it is given the round.
    pub(crate) fn as_found(&self, game: &Game, round: u32) -> Self {
        let view = game.view();
        let seat = self.seat(view);
        match *self {
            Self::Cash(token, _) => Self::Cash(token, view.cash(seat)),
            Self::Worth(token, _) => Self::Worth(token, view.worth(seat).total()),
            Self::At(token, _) | Self::Out(token) if !view.in_game().contains(seat) => {
                Self::Out(token)
            }
            Self::At(token, _) | Self::Out(token) => Self::At(token, view.location(seat)),
            Self::Lapped(token, _) => Self::Lapped(token, view.lapped().contains(seat)),
            Self::Owns(token, _) => Self::Owns(token, view.holdings(seat)),
            Self::Jailed(token, _) => Self::Jailed(token, view.turns_to_miss(seat)),
            Self::Misses(token, _) => Self::Misses(token, view.misses_next_turn(seat)),
            Self::Holds(token, ..) | Self::HoldsCount(token, _) => {
                Self::HoldsCount(token, view.jail_cards(seat).count())
            }
            Self::Parking(_) => Self::Parking(view.parking()),
            Self::Buildings(square, _) => Self::Buildings(square, view.buildings(square)),
            Self::Mortgaged(square, _) => {
                Self::Mortgaged(square, view.mortgaged().contains(square))
            }
            Self::Round(_) => Self::Round(round),
            Self::Turn(_) => Self::Turn(view.token(view.turn())),
            Self::Deck(ref slug, ref numbers) => {
                let deck = view.edition().decks().find(|(_, deck)| deck.slug() == *slug);
                let pile = deck.map(|(deck, _)| game.snapshot().decks.swap_remove(deck.index()));
                let top = pile.into_iter().flatten().take(numbers.len());
                Self::Deck(slug.clone(), top.map(|index| index + 1).collect())
            }
            Self::Waiting(..) | Self::Winners(_) => standing(view),
            Self::State(_) => Self::State(Tycoon::leaf(game)),
        }
    }

    pub(crate) fn is_so(&self, game: &Game, round: u32) -> bool {
        let view = game.view();
        match (self, self.as_found(game, round)) {
            (Self::Winners(expected), Self::Winners(found)) => {
                expected.iter().all(|token| found.contains(token))
                    && found.iter().all(|token| expected.contains(token))
            }
            (&Self::State(state), Self::State(leaf)) => Tycoon::chart().is_within(leaf, state),
            (Self::Holds(_, slug, number), _) => view.jail_cards(self.seat(view)).any(|card| {
                card.index() + 1 == usize::from(*number)
                    && view.edition().deck(card.deck()).slug() == *slug
            }),
            (_, found) => *self == found,
        }
    }

    /// What is so in its place, if it does not hold.
    pub(super) fn contradiction(&self, game: &Game, round: u32) -> Option<String> {
        (!self.is_so(game, round)).then(|| match self {
            Self::Out(token) => format!("the {token} still in the game"),
            _ => format!("`{}`", self.as_found(game, round)),
        })
    }

    /// The seat of the first player that it names. It is of no meaning if it names none.
    pub(crate) fn seat(&self, view: View<'_>) -> Seat {
        self.tokens().first().and_then(|&token| view.seat_of(token)).unwrap_or(Seat::First)
    }
}

/// Who the game is waiting for, or who won it.
pub(crate) fn standing(view: View<'_>) -> Fact {
    match view.waiting() {
        Some(waiting) => Fact::Waiting(view.token(waiting.seat), waiting.prompt.word()),
        None => {
            let winners = view.verdict().map(|verdict| verdict.winners).unwrap_or_default();
            Fact::Winners(winners.iter().map(|seat| view.token(seat)).collect())
        }
    }
}
