//! What holds of every position that the rules can reach.

use statechart::Statechart;

use super::chart::{Facts, State, StateId, Tycoon};
use super::machine::Resume;
use super::position::{JAILING_DOUBLE, MAX_OFFERS, SENTENCE, TRIES};
use super::{Game, JailTerm, Seat, Token};
use crate::edition::{Effect, SquareId};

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
    /// A turn is to be missed or a throw is owed, but no card of the edition does that.
    #[error("no card of this edition takes that turn away, or gives that throw (CARD-10)")]
    NoSuchCard,
    /// A prisoner who throws for doubles is not in jail, or has more than three tries.
    #[error("the {0} is jailed, and so is on the jail square with at most three tries (HOUSE-8)")]
    ImpossibleTries(Token),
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
        ensure(Facts::of(self).is_sound(), Breach::ImpossiblePhase)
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
            let is_clear = sentence == 0 && !view.misses_next_turn(seat);
            ensure(has_nothing && is_clear, Breach::LeaverHasAssets(token))?;
        }
        ensure(owns_nothing || view.lapped().contains(seat), Breach::OwnsUnlapped(token))?;
        let in_jail = view.location(seat) == self.edition.jail();
        let (longest, breach) = match view.options().jail {
            JailTerm::Wait => (SENTENCE, Breach::ImpossibleSentence(token)),
            JailTerm::Doubles => (TRIES, Breach::ImpossibleTries(token)),
        };
        ensure(sentence == 0 || (in_jail && sentence <= longest), breach)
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
        let between_turns = !Tycoon::chart().is_within(Tycoon::leaf(self), StateId::Turn.into());
        let is_before_a_try = Facts::of(self).is_yet_to_try()
            && matches!(
                self.state,
                State::Confined
                    | State::Trying
                    | State::Voting(_, Resume::Rolling)
                    | State::Retiring
            );
        let can_play = position.in_game.contains(position.mover)
            && (is_before_a_try || !position.is_jailed(position.mover));
        ensure(
            between_turns || can_play,
            Breach::ImpossibleTurn(position.players[position.mover].token),
        )?;
        let most_doubles =
            if self.state == State::Jailed { JAILING_DOUBLE } else { JAILING_DOUBLE - 1 };
        let cards_fit = (position.turn.extra.is_none() || self.edition.gives_throws())
            && (position.missing.is_empty() || self.edition.draft().has_effect(Effect::Miss));
        ensure(cards_fit, Breach::NoSuchCard)?;
        let counts_fit =
            self.view().doubles_in_turn() <= most_doubles && position.turn.offers <= MAX_OFFERS;
        ensure(
            counts_fit && (position.round.begun || !position.round.time_is_up),
            Breach::ImpossiblePhase,
        )
    }
}
