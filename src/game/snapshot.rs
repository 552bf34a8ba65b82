//! A game at rest, written out as plain data.
//!
//! Other programs store this as it is, saved games are written from it, and scenarios set up their
//! positions in it. It is keyed by what the game is waiting for, never by the machine's states, so
//! the chart can be reshaped without breaking a stored game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cards::Cards;
use super::chart::automatic;
use super::estate::Estate;
use super::ledger::Ledger;
use super::machine::{Bill, Charge, Lot, Progress, Resume, State, Talks};
pub(crate) use super::position::ExtraThrows;
use super::position::{Player, Position, RoundSoFar, TurnSoFar};
use super::seat::PerSeat;
use super::validity::ensure;
use super::{
    Account, Auctions, Breach, Buildings, Control, Game, Offer, Options, Seat, SeatSet, Setup,
    Token, Verdict,
};
use crate::edition::{CardId, Edition, Money, SquareId, SquareSet};

/// A whole game but for its edition, secrets included, ready for serde. [`Game::restore`] checks
/// it, so one that has been tampered with is refused and not played.
///
/// Its stored form has a version, and every later release reads it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) version: Version,
    pub(crate) options: Options,
    pub(crate) players: Vec<PlayerRecord>,
    pub(crate) buildings: Vec<(SquareId, Buildings)>,
    pub(crate) mortgaged: SquareSet,
    /// Each deck, top first, by the cards' places in sheet order.
    pub(crate) decks: Vec<Vec<u8>>,
    pub(crate) parking: Money,
    pub(crate) turn: Seat,
    pub(crate) doubles: u8,
    #[serde(default, skip_serializing_if = "ExtraThrows::is_none")]
    pub(crate) extra_throws: ExtraThrows,
    pub(crate) offers: u8,
    pub(crate) asked_to_retire: bool,
    /// Kept only under a round limit.
    pub(crate) round: u32,
    pub(crate) round_begun: bool,
    pub(crate) time_is_up: bool,
    pub(crate) waiting: Phase,
}

/// The version of a snapshot's stored form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub(crate) struct Version(u32);

impl Version {
    pub const LATEST: Self = Self(1);
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        let known = Some(Self(number)).filter(|&version| version == Self::LATEST);
        known.ok_or_else(|| format!("this release cannot read version {number} of a snapshot"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlayerRecord {
    pub token: Token,
    pub control: Control,
    pub cash: Money,
    pub at: SquareId,
    pub lapped: bool,
    pub jailed: u8,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub misses: bool,
    pub out: bool,
    pub owns: SquareSet,
    pub holds: Vec<CardId>,
}

/// What the game is waiting for, with what it needs to go on from there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Phase {
    Roll,
    Offer,
    Bid { tie_break: bool, bidders: SeatSet, to_ask: SeatSet, bids: PerSeat<Money> },
    Choice { card: CardId, total: u8, draws: u8 },
    Debt { debtor: Seat, creditor: Account, amount: Money, charge: Charge, queue: SeatSet },
    Jail,
    Manage,
    Trade(Offer),
    Counter(Talks),
    Vote { to_ask: SeatSet, resume: Resume },
    Over(Verdict),
}

impl Snapshot {
    /// The position before the first throw, with the decks in sheet order and no deal (SETUP-2).
    pub(crate) fn opening(edition: &Edition, setup: &Setup) -> Self {
        let newcomer = |&(token, control)| PlayerRecord {
            token,
            control,
            cash: edition.starting_cash(),
            at: SquareId::GO,
            lapped: setup.options.begins_lapped(),
            jailed: 0,
            misses: false,
            out: false,
            owns: SquareSet::EMPTY,
            holds: Vec::new(),
        };
        Self {
            version: Version::LATEST,
            options: setup.options,
            players: setup.players.iter().map(newcomer).collect(),
            buildings: Vec::new(),
            mortgaged: SquareSet::EMPTY,
            decks: edition
                .decks()
                .map(|(_, deck)| (0..).take(deck.cards.len()).collect())
                .collect(),
            parking: Money::ZERO,
            turn: Seat::First,
            doubles: 0,
            extra_throws: ExtraThrows::default(),
            offers: 0,
            asked_to_retire: false,
            round: 1,
            round_begun: false,
            time_is_up: false,
            waiting: Phase::Roll,
        }
    }

    /// Makes it the start of the mover's turn: whoever sits before them has had theirs in this round
    /// (END-2), and a prisoner is yet to choose (HOUSE-8).
    pub(crate) fn begin_turn(&mut self) {
        self.round_begun = self.players.iter().take(self.turn.index()).any(|player| !player.out);
        let is_jailed = self.players.get(self.turn.index()).is_some_and(|mover| mover.jailed > 0);
        self.waiting = if is_jailed { Phase::Jail } else { Phase::Roll };
    }

    /// The seats that pass a test.
    fn seats(&self, test: impl Fn(&PlayerRecord) -> bool) -> SeatSet {
        Seat::ALL
            .into_iter()
            .zip(&self.players)
            .filter(|(_, player)| test(player))
            .map(|(seat, _)| seat)
            .collect()
    }

    fn estate(&self, edition: &Edition) -> Result<Estate, Breach> {
        let mut estate = Estate::default();
        for (seat, player) in Seat::ALL.into_iter().zip(&self.players) {
            for square in player.owns {
                ensure(estate.owner(square).is_none(), Breach::TwoOwners(square))?;
                estate.set_owner(edition, square, Some(seat));
            }
        }
        self.buildings
            .iter()
            .for_each(|&(street, buildings)| estate.set_buildings(street, buildings));
        estate.mortgaged = self.mortgaged;
        Ok(estate)
    }

    /// Only what would not fit is refused here. Whether each card is in one place is checked later.
    fn cards(&self, edition: &Edition) -> Result<Cards, Breach> {
        ensure(self.decks.len() == edition.decks().count(), Breach::CardsAstray)?;
        let mut cards = Cards::default();
        for ((id, deck), pile) in edition.decks().zip(&self.decks) {
            ensure(pile.len() <= deck.cards.len(), Breach::CardsAstray)?;
            pile.iter().for_each(|&index| cards.put_under(CardId::new(id, index)));
        }
        for (seat, player) in Seat::ALL.into_iter().zip(&self.players) {
            for &card in &player.holds {
                ensure(edition.has_card(card), Breach::CardsAstray)?;
                cards.put_in_hand(seat, card);
            }
        }
        Ok(cards)
    }

    fn position(&self, edition: &Edition) -> Result<Position, Breach> {
        ensure(
            (2..=Seat::ALL.len()).contains(&self.players.len()),
            Breach::TableSize(self.players.len()),
        )?;
        let (mut players, mut cash) = (PerSeat::default(), PerSeat::default());
        for (seat, record) in Seat::ALL.into_iter().zip(&self.players) {
            players[seat] =
                Player { token: record.token, at: record.at, turns_to_miss: record.jailed };
            cash[seat] = record.cash;
        }
        Ok(Position {
            options: self.options,
            seated: self.seats(|_| true),
            in_game: self.seats(|player| !player.out),
            lapped: self.seats(|player| player.lapped && !player.out),
            computers: self.seats(|player| player.control == Control::Computer),
            missing: self.seats(|player| player.misses),
            players,
            ledger: Ledger::opening(cash, self.parking),
            estate: self.estate(edition)?,
            cards: self.cards(edition)?,
            mover: self.turn,
            turn: TurnSoFar {
                doubles: self.doubles,
                offers: self.offers,
                asked_to_retire: self.asked_to_retire,
                extra: self.extra_throws,
            },
            round: RoundSoFar {
                number: if self.options.rounds.is_some() { self.round } else { 1 },
                begun: self.round_begun,
                time_is_up: self.time_is_up,
            },
        })
    }

    fn state(&self, position: &Position) -> Result<State, Breach> {
        let is_a_prisoners_turn = position.is_jailed(position.mover);
        Ok(match self.waiting {
            Phase::Roll if is_a_prisoners_turn => State::Trying,
            Phase::Jail if is_a_prisoners_turn => State::Confined,
            Phase::Bid { tie_break: false, bidders, to_ask, bids }
                if self.options.auctions == Auctions::Open =>
            {
                State::Calling(Lot { bidders, to_ask, bids })
            }
            Phase::Roll => State::Rolling,
            Phase::Offer => State::Offered,
            Phase::Bid { tie_break: false, bidders, to_ask, bids } => {
                State::Bidding(Lot { bidders, to_ask, bids })
            }
            Phase::Bid { tie_break: true, bidders, to_ask, bids } => {
                State::Rebidding(Lot { bidders, to_ask, bids })
            }
            Phase::Choice { card, total, draws } => {
                State::Choosing(Progress { total, draws, rent: None }, card)
            }
            Phase::Debt { debtor, creditor, amount, charge, queue } => {
                State::InDebt(Bill { debtor, creditor, amount, charge, queue })
            }
            Phase::Jail => State::Jailed,
            Phase::Manage => State::Managing,
            Phase::Trade(terms) => {
                let asked = position.seat_of(terms.to).ok_or(Breach::ImpossiblePhase)?;
                State::Trading(Talks { maker: position.mover, asked, terms, counters: 0 })
            }
            Phase::Counter(talks) => State::Trading(talks),
            Phase::Vote { to_ask, resume } => State::Voting(to_ask, resume),
            Phase::Over(verdict) => State::Over(verdict),
        })
    }
}

impl Game {
    /// The game that a snapshot shows, if it is one that the rules allow on this edition. No
    /// entry action runs, so nothing is paid twice.
    pub fn restore(edition: Arc<Edition>, snapshot: &Snapshot) -> Result<Self, Breach> {
        let position = snapshot.position(&edition)?;
        let game =
            Self { state: snapshot.state(&position)?, position, edition, rounds_expected: None };
        game.validate()?;
        ensure(game.is_at_rest(), Breach::ImpossiblePhase)?;
        Ok(game)
    }

    /// The game as plain data.
    pub fn snapshot(&self) -> Snapshot {
        let (view, position) = (self.view(), &self.position);
        let record = |seat| PlayerRecord {
            token: view.token(seat),
            control: view.control(seat),
            cash: view.cash(seat),
            at: view.location(seat),
            lapped: view.lapped().contains(seat),
            jailed: view.turns_to_miss(seat),
            misses: view.misses_next_turn(seat),
            out: !view.in_game().contains(seat),
            owns: view.holdings(seat),
            holds: view.jail_cards(seat).collect(),
        };
        let pile = |(deck, _)| position.cards.pile(deck).map(|card| card.index() as u8).collect();
        Snapshot {
            version: Version::LATEST,
            options: position.options,
            players: view.seats().iter().map(record).collect(),
            buildings: position
                .estate
                .built_on()
                .iter()
                .map(|street| (street, view.buildings(street)))
                .collect(),
            mortgaged: view.mortgaged(),
            decks: self.edition.decks().map(pile).collect(),
            parking: view.parking(),
            turn: position.mover,
            doubles: position.turn.doubles,
            extra_throws: position.turn.extra,
            offers: position.turn.offers,
            asked_to_retire: position.turn.asked_to_retire,
            round: position.round.number,
            round_begun: position.round.begun,
            time_is_up: position.round.time_is_up,
            waiting: self.phase(),
        }
    }

    /// Edits a game at rest with no check on the result, so that tests can play a faulty machine.
    #[cfg(all(test, feature = "cli"))]
    pub(crate) fn tamper(&mut self, edit: impl FnOnce(&mut Snapshot)) {
        let mut snapshot = self.snapshot();
        edit(&mut snapshot);
        self.position = snapshot.position(&self.edition).unwrap();
    }

    /// Puts the game on another edition, for the same purpose, and gives the one that it was on.
    #[cfg(all(test, feature = "cli"))]
    pub(crate) fn swap_edition(&mut self, edition: Arc<Edition>) -> Arc<Edition> {
        std::mem::replace(&mut self.edition, edition)
    }

    fn phase(&self) -> Phase {
        match self.state {
            State::Rolling | State::Trying => Phase::Roll,
            State::Offered => Phase::Offer,
            State::Bidding(Lot { bidders, to_ask, bids })
            | State::Calling(Lot { bidders, to_ask, bids }) => {
                Phase::Bid { tie_break: false, bidders, to_ask, bids }
            }
            State::Rebidding(Lot { bidders, to_ask, bids }) => {
                Phase::Bid { tie_break: true, bidders, to_ask, bids }
            }
            State::Choosing(Progress { total, draws, .. }, card) => {
                Phase::Choice { card, total, draws }
            }
            State::InDebt(Bill { debtor, creditor, amount, charge, queue }) => {
                Phase::Debt { debtor, creditor, amount, charge, queue }
            }
            State::Jailed | State::Confined => Phase::Jail,
            State::Managing => Phase::Manage,
            State::Trading(Talks { terms, counters: 0, .. }) => Phase::Trade(terms),
            State::Trading(talks) => Phase::Counter(talks),
            State::Voting(to_ask, resume) => Phase::Vote { to_ask, resume },
            State::Over(verdict) => Phase::Over(verdict),
            automatic!() => unreachable!("a game leaves this crate only at rest"),
        }
    }
}
