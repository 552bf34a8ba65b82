//! What one cell says that a card does. A cell may leave some of it open, for the other to say.

use crate::edition::sheet::answers::ASK;
use crate::edition::sheet::board::Family;
use crate::edition::{DeckId, Effect, Money, SpecialRent, SquareId};

/// Why something that a cell says cannot be done, to follow the quoted cell; and some advice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Snag(pub String, pub String);

impl Snag {
    pub fn new(found: impl Into<String>, advice: impl Into<String>) -> Self {
        Self(found.into(), advice.into())
    }

    pub fn unknown() -> Self {
        let advice = "write an action such as Collect £50, Pay £50, Pay a £50 fine, Pay each player \
                      £10, Advance to Go, Go back 3 spaces, Go to jail or Get out of jail free";
        Self::new("is not something that a card can do", format!("{advice}, {ASK}"))
    }
}

/// The other side of a payment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Party {
    Bank,
    Parking,
    Others,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Forward,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Square(SquareId),
    Steps(u8),
    Next(Family, Option<SpecialRent>),
    Jail,
}

/// Something that is named, left open, or named and not there.
pub(super) type Slot<T> = Result<Option<T>, Snag>;

/// One thing that a cell says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Gist {
    Collect(Option<Money>, Option<Party>),
    /// With whether it is called a fine, which suggests Free Parking where no party is named.
    Pay(Option<Money>, Option<Party>, bool),
    FineOrDraw(Option<Money>, Slot<DeckId>),
    /// The charges for a house and for a hotel.
    Repairs(Option<(Money, Money)>),
    Move(Option<Way>, Slot<Goal>),
    /// An effect that leaves nothing for the other cell to say.
    Whole(Effect),
    Impossible(Snag),
}

impl Gist {
    pub fn impossible(found: impl Into<String>, advice: &str) -> Self {
        Self::Impossible(Snag::new(found, advice))
    }

    /// All that there is to say of an effect.
    pub fn of(effect: Effect) -> Self {
        let go = |way, goal| Self::Move(Some(way), Ok(Some(goal)));
        match effect {
            Effect::Collect(sum) => Self::Collect(Some(sum), Some(Party::Bank)),
            Effect::CollectEach(sum) => Self::Collect(Some(sum), Some(Party::Others)),
            Effect::Pay(sum) => Self::Pay(Some(sum), Some(Party::Bank), false),
            Effect::Fine(sum) => Self::Pay(Some(sum), Some(Party::Parking), false),
            Effect::PayEach(sum) => Self::Pay(Some(sum), Some(Party::Others), false),
            Effect::FineOrDraw(sum, deck) => Self::FineOrDraw(Some(sum), Ok(Some(deck))),
            Effect::Repairs { house, hotel } => Self::Repairs(Some((house, hotel))),
            Effect::Advance(square) => go(Way::Forward, Goal::Square(square)),
            Effect::BackTo(square) => go(Way::Back, Goal::Square(square)),
            Effect::Forward(steps) => go(Way::Forward, Goal::Steps(steps)),
            Effect::Back(steps) => go(Way::Back, Goal::Steps(steps)),
            Effect::NextStation => go(Way::Forward, Goal::Next(Family::Station, None)),
            Effect::NextUtility => go(Way::Forward, Goal::Next(Family::Utility, None)),
            Effect::NextStationAt(at) => go(Way::Forward, Goal::Next(Family::Station, Some(at))),
            Effect::NextUtilityAt(at) => go(Way::Forward, Goal::Next(Family::Utility, Some(at))),
            Effect::Jail => Self::Move(None, Ok(Some(Goal::Jail))),
            Effect::Keep | Effect::Miss | Effect::Again | Effect::Nothing => Self::Whole(effect),
        }
    }

    /// Whether it lacks a sum, a square or a deck.
    pub fn is_open(&self) -> bool {
        use Gist::*;
        matches!(self, Collect(None, _) | Pay(None, ..) | FineOrDraw(None, _) | Repairs(None))
            || matches!(self, FineOrDraw(_, Ok(None)) | Move(_, Ok(None)))
    }

    /// The effect, with the bank for a party and forward for a way that were not said.
    pub fn effect(&self) -> Result<Effect, Snag> {
        use {Effect as E, Gist::*, Party::*};
        let lacks = |what| {
            Snag::new(format!("does not say {what}"), format!("say it in the action, {ASK}"))
        };
        let sum = |sum: Option<Money>| sum.ok_or_else(|| lacks("how much, in figures"));
        Ok(match self.clone() {
            Collect(_, Some(Parking)) => return Err(Snag::unknown()),
            Collect(it, Some(Others)) => E::CollectEach(sum(it)?),
            Collect(it, Some(Bank) | None) => E::Collect(sum(it)?),
            Pay(it, Some(Parking), _) | Pay(it, None, true) => E::Fine(sum(it)?),
            Pay(it, Some(Others), _) => E::PayEach(sum(it)?),
            Pay(it, Some(Bank) | None, _) => E::Pay(sum(it)?),
            FineOrDraw(it, deck) => E::FineOrDraw(sum(it)?, deck?.ok_or(lacks("which deck"))?),
            Repairs(Some((house, hotel))) => E::Repairs { house, hotel },
            Repairs(None) => return Err(lacks("what a house and a hotel cost")),
            Move(way, goal) => match (goal?.ok_or(lacks("where to"))?, way == Some(Way::Back)) {
                (Goal::Jail, _) => E::Jail,
                (Goal::Square(square), true) => E::BackTo(square),
                (Goal::Square(square), false) => E::Advance(square),
                (Goal::Steps(steps), true) => E::Back(steps),
                (Goal::Steps(steps), false) => E::Forward(steps),
                (Goal::Next(..), true) => return Err(Snag::unknown()),
                (Goal::Next(Family::Station, at), _) => at.map_or(E::NextStation, E::NextStationAt),
                (Goal::Next(Family::Utility, at), _) => at.map_or(E::NextUtility, E::NextUtilityAt),
            },
            Whole(effect) => effect,
            Impossible(snag) => return Err(snag),
        })
    }

    /// This, with what it leaves open taken from `other`; or `None` if they are unlike.
    pub fn filled_from(&self, other: &Self) -> Option<Self> {
        use Gist::*;
        fn or<T>(own: Slot<T>, other: Slot<T>) -> Slot<T> {
            if matches!(own, Ok(None)) { other } else { own }
        }
        Some(match (self.clone(), other.clone()) {
            (Collect(sum, from), Collect(as_much, whom)) => Collect(sum.or(as_much), from.or(whom)),
            (Pay(sum, to, true), Pay(as_much, ..)) => Pay(sum.or(as_much), to, true),
            (Pay(sum, to, _), Pay(as_much, whom, fine)) => Pay(sum.or(as_much), to.or(whom), fine),
            (Pay(None, None | Some(Party::Bank), _) | Repairs(None), it @ Repairs(_)) => it,
            (Pay(None, None | Some(Party::Parking), _), it @ FineOrDraw(..)) => it,
            (FineOrDraw(sum, deck), FineOrDraw(as_much, it)) => {
                FineOrDraw(sum.or(as_much), or(deck, it))
            }
            (Move(way, goal), Move(which_way, it)) => Move(way.or(which_way), or(goal, it)),
            (own, it @ Impossible(_)) if own.is_open() => it,
            (own @ Repairs(_), Repairs(_)) => own,
            (own @ Whole(_), it) if own == it => own,
            _ => return None,
        })
    }
}
