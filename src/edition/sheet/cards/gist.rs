//! What one cell says that a card does. A cell may leave some of it open, for the other to say.

use crate::edition::{DeckId, Effect, Money, SpecialRent, SquareId};

/// Why something that a cell says cannot be done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Snag {
    /// What is wrong, to follow the quoted cell.
    pub(super) found: String,
    pub(super) advice: String,
}

impl Snag {
    pub(super) fn new(found: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { found: found.into(), advice: advice.into() }
    }

    pub(super) fn unknown_effect() -> Self {
        let advice = "write an action such as Collect £50, Pay £50, Pay a £50 fine, Pay each player \
                      £10, Advance to Go, Go back 3 spaces, Go to jail or Get out of jail free";
        Self::new("is not something that a card can do", advice)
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
    NextStation(Option<SpecialRent>),
    NextUtility(Option<SpecialRent>),
    Jail,
}

/// One thing that a cell says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Gist {
    Collect {
        sum: Option<Money>,
        from: Option<Party>,
    },
    /// `is_fine` only suggests Free Parking, where no party is named.
    Pay {
        sum: Option<Money>,
        to: Option<Party>,
        is_fine: bool,
    },
    FineOrDraw {
        sum: Option<Money>,
        deck: Result<Option<DeckId>, Snag>,
    },
    Repairs(Option<(Money, Money)>),
    Move {
        way: Option<Way>,
        goal: Result<Option<Goal>, Snag>,
    },
    /// An effect that leaves nothing for the other cell to say.
    Whole(Effect),
    Impossible(Snag),
}

impl Gist {
    /// Whether it lacks a sum, a square or a deck.
    pub(super) fn is_open(&self) -> bool {
        matches!(
            self,
            Self::Collect { sum: None, .. }
                | Self::Pay { sum: None, .. }
                | Self::FineOrDraw { sum: None, .. }
                | Self::FineOrDraw { deck: Ok(None), .. }
                | Self::Repairs(None)
                | Self::Move { goal: Ok(None), .. }
        )
    }

    /// The effect, with the bank for a party and forward for a way that were not said.
    pub(super) fn effect(&self) -> Result<Effect, Snag> {
        let lacks = |what| Snag::new(format!("does not say {what}"), "say it in the action");
        let sum = |sum: Option<Money>| sum.ok_or_else(|| lacks("how much, in figures"));
        Ok(match *self {
            Self::Collect { from: Some(Party::Parking), .. } => return Err(Snag::unknown_effect()),
            Self::Collect { sum: it, from: Some(Party::Others) } => Effect::CollectEach(sum(it)?),
            Self::Collect { sum: it, .. } => Effect::Collect(sum(it)?),
            Self::Pay { sum: it, to, is_fine } => match to.or(is_fine.then_some(Party::Parking)) {
                Some(Party::Parking) => Effect::Fine(sum(it)?),
                Some(Party::Others) => Effect::PayEach(sum(it)?),
                Some(Party::Bank) | None => Effect::Pay(sum(it)?),
            },
            Self::FineOrDraw { sum: it, ref deck } => {
                Effect::FineOrDraw(sum(it)?, deck.clone()?.ok_or_else(|| lacks("which deck"))?)
            }
            Self::Repairs(charges) => {
                let (house, hotel) =
                    charges.ok_or_else(|| lacks("what a house and a hotel cost"))?;
                Effect::Repairs { house, hotel }
            }
            Self::Move { way, ref goal } => {
                match (way, goal.clone()?.ok_or_else(|| lacks("where to"))?) {
                    (_, Goal::Jail) => Effect::Jail,
                    (Some(Way::Back), Goal::Square(square)) => Effect::BackTo(square),
                    (Some(Way::Back), Goal::Steps(steps)) => Effect::Back(steps),
                    (Some(Way::Back), _) => return Err(Snag::unknown_effect()),
                    (_, Goal::Square(square)) => Effect::Advance(square),
                    (_, Goal::Steps(steps)) => Effect::Forward(steps),
                    (_, Goal::NextStation(rent)) => {
                        rent.map_or(Effect::NextStation, Effect::NextStationAt)
                    }
                    (_, Goal::NextUtility(rent)) => {
                        rent.map_or(Effect::NextUtility, Effect::NextUtilityAt)
                    }
                }
            }
            Self::Whole(effect) => effect,
            Self::Impossible(ref snag) => return Err(snag.clone()),
        })
    }

    /// This, with what it leaves open taken from `other`; or `None` if they are unlike.
    pub(super) fn filled_from(&self, other: &Self) -> Option<Self> {
        fn either<T: Copy>(
            own: &Result<Option<T>, Snag>,
            other: &Result<Option<T>, Snag>,
        ) -> Result<Option<T>, Snag> {
            if matches!(own, Ok(None)) { other.clone() } else { own.clone() }
        }
        Some(match (self, other) {
            (Self::Collect { sum, from }, Self::Collect { sum: their_sum, from: theirs }) => {
                Self::Collect { sum: sum.or(*their_sum), from: from.or(*theirs) }
            }
            (
                Self::Pay { sum, to, is_fine },
                Self::Pay { sum: their_sum, to: theirs, is_fine: also },
            ) => {
                let to = if *is_fine { *to } else { to.or(*theirs) };
                Self::Pay { sum: sum.or(*their_sum), to, is_fine: *is_fine || *also }
            }
            (
                Self::Pay { sum: None, to: None | Some(Party::Bank), .. } | Self::Repairs(None),
                Self::Repairs(_),
            )
            | (
                Self::Pay { sum: None, to: None | Some(Party::Parking), .. },
                Self::FineOrDraw { .. },
            ) => other.clone(),
            (Self::FineOrDraw { sum, deck }, Self::FineOrDraw { sum: their_sum, deck: theirs }) => {
                Self::FineOrDraw { sum: sum.or(*their_sum), deck: either(deck, theirs) }
            }
            (Self::Move { way, goal }, Self::Move { way: their_way, goal: theirs }) => {
                Self::Move { way: way.or(*their_way), goal: either(goal, theirs) }
            }
            (_, Self::Impossible(_)) if self.is_open() => other.clone(),
            (Self::Repairs(_), Self::Repairs(_)) => self.clone(),
            (Self::Whole(_), _) if self == other => self.clone(),
            _ => return None,
        })
    }
}
