//! A game in outline.
//!
//! Houses and mortgages cost nothing to undo, so they do not outlast a turn. What does is each
//! player's worth, their deeds and where they stand, and that is all that the master values.

use crate::agent::judgement::{face, pounds, rounds_left};
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::{Account, Offer, PerSeat, Prompt, Seat, SeatSet, View, Waiting};

/// How somebody plays, as far as it changes what their position is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Manner {
    /// Buys while the cash lasts, and raises none for it.
    Blind,
    /// As `steady` and `expert` do.
    #[default]
    Sound,
    /// As the master does.
    Masterly,
}

/// One player in outline.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    pub worth: f64,
    pub deeds: SquareSet,
    pub at: SquareId,
    pub turns_to_miss: u8,
    pub manner: Manner,
}

/// A game between two throws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sketch {
    pub figures: PerSeat<Figure>,
    pub players: SeatSet,
    pub lapped: SeatSet,
    /// Who throws next.
    pub mover: Seat,
    /// The rounds to play, counting the one in which that throw is.
    pub rounds_left: f64,
}

impl Sketch {
    /// The game as it will be at the next throw, if nothing changes hands but a debt that is due.
    pub fn new(view: View<'_>, manners: PerSeat<Manner>) -> Self {
        let mut sketch = Self {
            figures: PerSeat::default(),
            players: view.in_game(),
            lapped: view.lapped(),
            mover: view.turn(),
            rounds_left: rounds_left(view),
        };
        for seat in view.in_game().iter() {
            sketch.figures[seat] = Figure {
                worth: pounds(view.worth(seat).total()),
                deeds: view.holdings(seat),
                at: view.location(seat),
                turns_to_miss: view.turns_to_miss(seat),
                manner: manners[seat],
            };
        }
        let Some(Waiting { seat, prompt }) = view.waiting() else { return sketch };
        if let Prompt::Debt { owed, creditor } = prompt {
            sketch = sketch.spent(seat, pounds(owed));
            if let Account::Player(creditor) = creditor {
                sketch = sketch.spent(creditor, -pounds(owed));
            }
        }
        let throws_next = match prompt {
            Prompt::Roll => true,
            Prompt::Jail => view.turns_to_miss(seat) > 0, // HOUSE-8
            _ => view.throw_is_due(),
        };
        if !throws_next {
            sketch.mover = view.in_game().next_after(view.turn()).unwrap_or(view.turn());
            sketch.rounds_left -= f64::from(sketch.mover <= view.turn());
        }
        sketch
    }

    /// Once a player has lost this much for good.
    pub fn spent(mut self, seat: Seat, sum: f64) -> Self {
        self.figures[seat].worth -= sum;
        self
    }

    /// Once a player has bought a deed at its price, which leaves their worth as it was.
    #[cfg(feature = "cli")]
    pub fn with(mut self, seat: Seat, square: SquareId) -> Self {
        self.figures[seat].deeds.set(square, true);
        self
    }

    /// Once `partner` has accepted an offer from `maker`.
    pub fn traded(mut self, view: View<'_>, maker: Seat, partner: Seat, offer: &Offer) -> Self {
        for (from, to, bundle) in [(maker, partner, offer.give), (partner, maker, offer.take)] {
            let sum: Money = face(view, bundle);
            self = self.spent(from, pounds(sum)).spent(to, -pounds(sum));
            self.figures[from].deeds = self.figures[from].deeds - bundle.squares;
            self.figures[to].deeds = self.figures[to].deeds | bundle.squares;
        }
        self
    }

    /// The turns that a player has still to take.
    pub fn turns_left(&self, seat: Seat) -> f64 {
        (self.rounds_left - f64::from(seat < self.mover)).max(0.0)
    }
}
