//! What holds of every position that the rules can reach.

use super::machine::{Bill, Charge, Lot, State, fine_or_draw};
use super::position::{JAILING_DOUBLE, MAX_DRAWS, MAX_OFFERS, SENTENCE};
use super::{Account, Ending, Game, Seat, Token};
use crate::edition::{CardId, Effect, SquareId};

/// A way in which a position breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Breach {
    /// Too few or too many players.
    #[error("two to six play, not {0} (SETUP-1)")]
    TableSize(usize),
    /// Two players have the same token.
    #[error("two players have the {0} (SETUP-1)")]
    SharedToken(Token),
    /// A token stands beyond the last square.
    #[error("the {0} is not on the board")]
    OffBoard(Token),
    /// A player has property, but has not lapped.
    #[error("the {0} owns property without having lapped (BUY-2)")]
    OwnsUnlapped(Token),
    /// A player who has left still has cash, property, a card or a sentence.
    #[error("the {0} has left the game, and so has nothing (DEBT-4)")]
    LeaverHasAssets(Token),
    /// A jailed player is not in jail, or has more than two turns to miss.
    #[error("the {0} is jailed, and so is on the jail square for at most two turns (JAIL-4)")]
    ImpossibleSentence(Token),
    /// Something that cannot be owned has an owner.
    #[error("square {0} is not a property")]
    NotAProperty(SquareId),
    /// A property has two owners.
    #[error("square {0} has two owners")]
    TwoOwners(SquareId),
    /// The bank's own property is mortgaged.
    #[error("square {0} is mortgaged, but no player owns it (FUNDS-4)")]
    MortgagedToNobody(SquareId),
    /// Buildings stand where they could not have been built.
    #[error("square {0} has buildings, but is not in a whole, unmortgaged colour group (BUILD-2)")]
    BuiltOnBrokenGroup(SquareId),
    /// A street is two buildings ahead of another in its group.
    #[error("square {0} is more than one building ahead in its group (BUILD-3)")]
    UnevenBuildings(SquareId),
    /// A card is missing, doubled or unknown, or a player holds one that is not for keeping.
    #[error("each card is in its deck or, if it is a jail card, in one hand (CARD-1, CARD-7)")]
    CardsAstray,
    /// The game goes on with fewer than two players.
    #[error("fewer than two players are in the game (END-1)")]
    NobodyToPlay,
    /// The turn is that of a player who is jailed or has left.
    #[error("it cannot be the turn of the {0}, who is jailed or out (SETUP-5, JAIL-4)")]
    ImpossibleTurn(Token),
    /// The round is 0, or past the last.
    #[error("the round is not within the game's limit (END-6)")]
    ImpossibleRound,
    /// What the game is waiting for does not fit the position.
    #[error("what the game is waiting for does not fit the position")]
    ImpossiblePhase,
    /// The balances differ from what the payments add up to.
    #[error("money was made or lost outside the payments")]
    MoneyUnaccounted,
}

pub(super) fn ensure(condition: bool, otherwise: Breach) -> Result<(), Breach> {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Game {
    /// Checks the position against everything that must always hold of it.
    pub fn validate(&self) -> Result<(), Breach> {
        self.position.seated.iter().try_for_each(|seat| self.validate_player(seat))?;
        self.validate_estate()?;
        self.validate_cards()?;
        self.validate_turn()?;
        ensure(self.state_fits(), Breach::ImpossiblePhase)
    }

    fn validate_player(&self, seat: Seat) -> Result<(), Breach> {
        let view = self.view();
        let (token, sentence) = (view.token(seat), view.turns_to_miss(seat));
        let owns_nothing = view.holdings(seat).is_empty();
        ensure(view.seat_of(token) == Some(seat), Breach::SharedToken(token))?;
        ensure(self.edition.has(view.location(seat)), Breach::OffBoard(token))?;
        if !view.in_game().contains(seat) {
            let has_nothing =
                owns_nothing && view.cash(seat).is_zero() && view.jail_cards(seat).next().is_none();
            ensure(has_nothing && sentence == 0, Breach::LeaverHasAssets(token))?;
        }
        ensure(owns_nothing || view.lapped().contains(seat), Breach::OwnsUnlapped(token))?;
        let in_jail = view.location(seat) == self.edition.jail();
        ensure(
            sentence == 0 || (in_jail && sentence <= SENTENCE),
            Breach::ImpossibleSentence(token),
        )
    }

    fn validate_estate(&self) -> Result<(), Breach> {
        let (view, edition) = (self.view(), &self.edition);
        for seat in view.seats().iter() {
            if let Some(square) = (view.holdings(seat) - edition.properties()).first() {
                return Err(Breach::NotAProperty(square));
            }
        }
        for square in view.mortgaged() {
            ensure(view.owner(square).is_some(), Breach::MortgagedToNobody(square))?;
        }
        for street in self.position.estate.built_on() {
            let group = edition.family(street);
            let whole =
                view.owner(street).is_some_and(|owner| view.holdings(owner).contains_all(group));
            let sound =
                edition.streets().contains(street) && whole && !view.mortgaged().overlaps(group);
            ensure(sound, Breach::BuiltOnBrokenGroup(street))?;
            let even = group
                .iter()
                .all(|other| view.buildings(other).count() + 1 >= view.buildings(street).count());
            ensure(even, Breach::UnevenBuildings(street))?;
        }
        Ok(())
    }

    fn validate_cards(&self) -> Result<(), Breach> {
        let cards = &self.position.cards;
        let held = || self.position.seated.iter().flat_map(|seat| cards.hand(seat));
        ensure(
            held().all(|card| self.edition.card(card).effect == Effect::Keep),
            Breach::CardsAstray,
        )?;
        for (id, deck) in self.edition.decks() {
            let mut seen = 0_u64;
            for card in cards.pile(id).chain(held().filter(|card| card.deck() == id)) {
                ensure(
                    self.edition.has_card(card) && seen >> card.index() & 1 == 0,
                    Breach::CardsAstray,
                )?;
                seen |= 1 << card.index();
            }
            ensure(seen.count_ones() as usize == deck.cards.len(), Breach::CardsAstray)?;
        }
        Ok(())
    }

    fn validate_turn(&self) -> Result<(), Breach> {
        let position = &self.position;
        let last = position.options.rounds.map_or(1, u32::from);
        ensure((1..=last).contains(&position.round.number), Breach::ImpossibleRound)?;
        ensure(position.seated.contains(position.mover), Breach::ImpossiblePhase)?;
        if matches!(self.state, State::Over(_)) {
            return ensure(!position.in_game.is_empty(), Breach::NobodyToPlay);
        }
        ensure(position.in_game.len() >= 2, Breach::NobodyToPlay)?;
        let between_turns = matches!(self.state, State::PassingDice | State::SittingOut);
        let can_play =
            position.in_game.contains(position.mover) && !position.is_jailed(position.mover);
        ensure(
            between_turns || can_play,
            Breach::ImpossibleTurn(position.players[position.mover].token),
        )?;
        let most_doubles =
            if self.state == State::Jailed { JAILING_DOUBLE } else { JAILING_DOUBLE - 1 };
        let counts_fit =
            position.turn.doubles <= most_doubles && position.turn.offers <= MAX_OFFERS;
        ensure(
            counts_fit && (position.round.begun || !position.round.time_is_up),
            Breach::ImpossiblePhase,
        )
    }

    /// Whether the active state's own storage agrees with the position.
    fn state_fits(&self) -> bool {
        let (position, edition) = (&self.position, &*self.edition);
        let here = position.here();
        let for_sale = edition.properties().contains(here) && position.estate.owner(here).is_none();
        match &self.state {
            State::Offered => for_sale && position.lapped.contains(position.mover),
            State::Bidding(lot) | State::Rebidding(lot) | State::Awarding(lot) => {
                for_sale && self.lot_fits(lot)
            }
            State::Choosing(progress, card) => {
                let possible = (2..=12).contains(&progress.total) && progress.draws <= MAX_DRAWS;
                possible && edition.has_card(*card) && fine_or_draw(edition, *card).is_some()
            }
            State::InDebt(bill) => {
                self.bill_fits(bill) && position.worth(edition, bill.debtor).total() >= bill.amount
            }
            State::Billing(bill) | State::Bankrupt(bill) => self.bill_fits(bill),
            State::Jailed => here == edition.jail(),
            State::Trading { partner, offer } => position
                .may_deal_with(*partner)
                .and(position.may_exchange(edition, *partner, offer))
                .is_ok(),
            State::Voting { to_ask, .. } => {
                let voters = position.others() - position.computers;
                (*to_ask - voters).is_empty() && !position.computers.contains(position.mover)
            }
            State::Over(verdict) => {
                verdict.winners == position.richest(edition)
                    && (verdict.ending == Ending::LastPlayer) == (position.in_game.len() == 1)
            }
            _ => true,
        }
    }

    fn lot_fits(&self, lot: &Lot) -> bool {
        let position = &self.position;
        let bid_fits = |seat| match lot.bidders.contains(seat) {
            true => {
                position.lapped.contains(seat)
                    && lot.bids[seat] <= position.ledger.cash(seat)
                    && !position.ledger.cash(seat).is_zero()
            }
            false => lot.bids[seat].is_zero() && !lot.to_ask.contains(seat),
        };
        Seat::ALL.into_iter().all(bid_fits)
    }

    fn bill_fits(&self, bill: &Bill) -> bool {
        let position = &self.position;
        let creditor_fits = match bill.creditor {
            Account::Player(creditor) => position.in_game.without(bill.debtor).contains(creditor),
            Account::Bank | Account::FreeParking => true,
        };
        let known = |card: CardId| self.edition.has_card(card);
        let charge_fits = match bill.charge {
            Charge::Tax(square) | Charge::Rent(square) => {
                square == position.here() && bill.queue.is_empty()
            }
            Charge::Card(card) => {
                known(card) && (bill.queue - position.others().without(bill.debtor)).is_empty()
            }
        };
        position.in_game.contains(bill.debtor) && creditor_fits && charge_fits
    }
}
