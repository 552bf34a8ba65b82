//! A second opinion on what is legal, written from `docs/rules.md`. It shares no guard with the
//! machine, and never plays: it only says yes or no.

use crate::edition::{Money, SquareId, SquareKind, SquareSet};
use crate::game::machine::Input;
use crate::game::{
    Action, Bundle, Control, Game, Offer, Prompt, Seat, Snapshot, Trading, View, Waiting,
};

/// Judges inputs to one game at rest.
pub(in crate::verify) struct Referee<'a> {
    view: View<'a>,
    waiting: Option<Waiting>,
    snapshot: Snapshot,
}

impl<'a> Referee<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { view: game.view(), waiting: game.view().waiting(), snapshot: game.snapshot() }
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    #[inline]
    pub fn permits(&self, input: Input) -> bool {
        let Some(waiting) = &self.waiting else { return false };
        match input {
            Input::Act(seat, action) => {
                seat == waiting.seat && self.permits_answer(seat, waiting.prompt, action)
            }
            Input::TimeUp => true,
            Input::HandOver(seat, _) => {
                self.view.in_game().contains(seat) && waiting.prompt != Prompt::Vote
            }
            Input::Continue => false,
        }
    }

    /// The rule book's table of where the game waits, row by row.
    fn permits_answer(&self, seat: Seat, prompt: Prompt, action: Action) -> bool {
        let (view, edition) = (self.view, self.view.edition());
        let affords = |sum| view.cash(seat) >= sum;
        match (prompt, action) {
            (Prompt::Roll, Action::Roll(_))
            | (Prompt::Offer(_), Action::Decline)
            | (Prompt::Bid { .. }, Action::Pass)
            | (Prompt::Choice { .. }, Action::Pay | Action::Draw)
            | (Prompt::Jail, Action::Stay)
            | (Prompt::Manage, Action::End)
            | (Prompt::Trade(_) | Prompt::Vote, Action::Accept | Action::Reject) => true,
            (Prompt::Roll | Prompt::Manage, Action::Retire) => {
                view.control(seat) == Control::Person && !self.snapshot.asked_to_retire
            }
            (Prompt::Offer(square), Action::Buy) => affords(edition.price(square)),
            (Prompt::Bid { min, .. }, Action::Bid(sum)) => {
                !sum.is_zero() && sum >= min && affords(sum)
            }
            (Prompt::Jail, Action::Pay) => affords(edition.jail_fee()),
            (Prompt::Jail, Action::UseCard) => view.jail_cards(seat).count() > 0,
            (Prompt::Manage, Action::Build(street)) => self.may_build(seat, street),
            (Prompt::Manage, Action::Redeem(square)) => {
                self.owns(seat, square)
                    && view.mortgaged().contains(square)
                    && affords(Money::new(edition.price(square).pounds() / 2))
            }
            (Prompt::Manage, Action::Trade(offer)) => self.may_offer(seat, offer),
            (Prompt::Offer(_) | Prompt::Debt { .. } | Prompt::Jail | Prompt::Manage, _) => {
                self.raises_funds(seat, action)
            }
            _ => false,
        }
    }

    fn raises_funds(&self, seat: Seat, action: Action) -> bool {
        match action {
            Action::Demolish(street) => {
                let level = self.level(street);
                self.owns(seat, street)
                    && level > 0
                    && self.group(street).iter().all(|other| self.level(other) <= level)
            }
            Action::Mortgage(square) => {
                self.is_free(seat, square) && !self.view.mortgaged().contains(square)
            }
            Action::Sell(square) => self.is_free(seat, square),
            _ => false,
        }
    }

    fn may_build(&self, seat: Seat, street: SquareId) -> bool {
        let edition = self.view.edition();
        if !self.owns(seat, street) {
            return false;
        }
        let Some(group) = edition.group_of(street) else { return false };
        let level = self.level(street);
        let is_ready = |other| {
            self.owns(seat, other)
                && !self.view.mortgaged().contains(other)
                && self.level(other) >= level
        };
        level < 5
            && self.group(street).iter().all(is_ready)
            && self.view.cash(seat) >= if level == 4 { group.hotel } else { group.house }
    }

    fn may_offer(&self, maker: Seat, Offer { to, give, take }: Offer) -> bool {
        let view = self.view;
        let has_property = |side: Bundle| !side.squares.is_empty();
        let has_cash = |side: Bundle| !side.cash.is_zero();
        let sides = [give, take];
        let terms_fit = match view.options().trading {
            Trading::Off => false,
            Trading::Property => sides.iter().all(|&side| has_property(side) && !has_cash(side)),
            Trading::Cash => {
                sides.iter().all(|&side| has_property(side) || has_cash(side))
                    && sides.iter().any(|&side| has_property(side))
                    && !sides.iter().all(|&side| has_cash(side))
            }
        };
        let can_give = |seat, side: Bundle| {
            view.in_game().contains(seat)
                && view.lapped().contains(seat)
                && view.cash(seat) >= side.cash
                && side.squares.iter().all(|square| self.is_free(seat, square))
        };
        terms_fit
            && self.snapshot.offers < 3
            && can_give(maker, give)
            && view.seat_of(to).is_some_and(|partner| partner != maker && can_give(partner, take))
    }

    fn owns(&self, seat: Seat, square: SquareId) -> bool {
        self.view.owner(square) == Some(seat)
    }

    /// Whether it is the player's to part with (FUNDS-5).
    fn is_free(&self, seat: Seat, square: SquareId) -> bool {
        self.owns(seat, square) && self.group(square).iter().all(|other| self.level(other) == 0)
    }

    fn level(&self, square: SquareId) -> u8 {
        self.view.buildings(square).count()
    }

    /// The colour group of a square of the board: nothing, unless it is a street.
    fn group(&self, square: SquareId) -> SquareSet {
        let edition = self.view.edition();
        match edition.square(square).kind {
            SquareKind::Street { .. } => edition.family(square),
            _ => SquareSet::EMPTY,
        }
    }
}
