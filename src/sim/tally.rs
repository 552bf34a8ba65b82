//! Counting what happens on the board, from the events of a game.

use std::ops::AddAssign;

use super::record::parts_won;
use crate::edition::{MAX_SQUARES, Money, SquareId, SquareSet};
use crate::game::{Buildings, Event, Payment, Prompt, Purpose, Seat, SeatSet, Sink, Takings, View};

/// The sums for one square, over any number of games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SquareTotals {
    pub landings: u64,
    pub rent: Money,
    pub invested: Money,
    /// The games in which this was the street that first completed its group.
    pub completed: u64,
    /// The parts of a win that its owner then took.
    pub completer_parts: u64,
}

impl AddAssign for SquareTotals {
    fn add_assign(&mut self, other: Self) {
        self.landings += other.landings;
        self.rent += other.rent;
        self.invested += other.invested;
        self.completed += other.completed;
        self.completer_parts += other.completer_parts;
    }
}

/// The sink of one simulated game.
pub(super) struct Tally {
    pub turns: u64,
    jail: SquareId,
    /// Where the latest throw has left its token so far. The next throw makes that final.
    resting: SquareId,
    landings: [u64; MAX_SQUARES],
    takings: Takings,
    rents: [Money; MAX_SQUARES],
    bought: SquareSet,
    most_built: [Buildings; MAX_SQUARES],
    completions: Vec<(Seat, SquareId)>,
}

impl Tally {
    pub fn new(view: View<'_>) -> Self {
        let is_to_throw = view.waiting().is_some_and(|it| it.prompt == Prompt::Roll)
            || view.throw_is_due()
            || view.turns_to_miss(view.turn()) > 0;
        Self {
            turns: is_to_throw.into(),
            jail: view.edition().jail(),
            resting: SquareId::GO,
            landings: [0; MAX_SQUARES],
            takings: Takings::default(),
            rents: [Money::ZERO; MAX_SQUARES],
            // What is dealt counts at its price, or its rent would seem to come from nothing.
            bought: view.edition().properties().filter(|square| view.owner(square).is_some()),
            most_built: [Buildings::NONE; MAX_SQUARES],
            completions: Vec::new(),
        }
    }

    /// Leaves out the landing of a throw that was made before the count began.
    pub fn forget_the_move(&mut self) {
        self.resting = SquareId::GO;
    }

    /// Adds a finished game to the totals of its squares, and gives the number of its throws.
    pub fn close(mut self, view: View<'_>, winners: SeatSet, totals: &mut [SquareTotals]) -> u64 {
        // The first throw counted the start on Go as a landing, and none has counted the last.
        self.landings[self.resting.index()] += 1;
        self.landings[SquareId::GO.index()] -= 1;
        for (index, square) in totals.iter_mut().enumerate() {
            square.landings += self.landings[index];
            square.rent += self.rents[index];
        }
        for square in self.bought {
            let levels = (1..=self.most_built[square.index()].count()).filter_map(Buildings::new);
            let buildings = levels.map(|level| view.building_price(square, level)).sum();
            totals[square.index()].invested += view.edition().price(square) + buildings;
        }
        let mut counted = SquareSet::EMPTY;
        for &(seat, street) in &self.completions {
            if !counted.contains(street) {
                counted = counted | view.edition().family(street);
                totals[street.index()].completed += 1;
                totals[street.index()].completer_parts += parts_won(winners, seat);
            }
        }
        self.landings.iter().sum()
    }

    #[inline(always)]
    fn note_payment(&mut self, Payment { purpose, .. }: Payment) {
        if let Purpose::Purchase(square) | Purpose::WinningBid(square) = purpose {
            self.bought.set(square, true);
        } else if let Purpose::Build(street, level) = purpose {
            let most = &mut self.most_built[street.index()];
            *most = level.max(*most);
        }
    }

    #[cold]
    fn note_completion(&mut self, seat: Seat, street: SquareId) {
        if self.completions.iter().all(|&(_, noted)| noted != street) {
            self.completions.push((seat, street));
        }
    }
}

impl Sink for Tally {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        if let Some(taking) = self.takings.follow(event) {
            self.rents[taking.square.index()] += taking.amount;
        }
        match event {
            Event::TurnBegan(_) => self.turns += 1,
            Event::Threw(..) => self.landings[self.resting.index()] += 1,
            Event::Moved { to, .. } => self.resting = to,
            Event::Jailed(..) | Event::TryFailed(_) => self.resting = self.jail,
            Event::Paid(payment) => self.note_payment(payment),
            Event::GroupCompleted(seat, street) => self.note_completion(seat, street),
            _ => {}
        }
    }
}
