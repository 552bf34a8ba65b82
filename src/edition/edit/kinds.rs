//! Changing what a square does: its kind, and its figures.

use super::{Bundle, Edited};
use crate::edition::{DeckId, Money, SquareId, SquareKind};

/// A kind of square, without its figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum Kind {
    Go,
    Street,
    Station,
    Utility,
    Tax,
    Card,
    Jail,
    FreeParking,
    GoToJail,
}

impl Kind {
    /// What any square but the first can be.
    pub const CHOICES: &[Self] = <Self as strum::VariantArray>::VARIANTS.split_at(1).1;

    pub fn of(kind: &SquareKind) -> Self {
        match kind {
            SquareKind::Go { .. } => Self::Go,
            SquareKind::Street { .. } => Self::Street,
            SquareKind::Station { .. } => Self::Station,
            SquareKind::Utility { .. } => Self::Utility,
            SquareKind::Tax { .. } => Self::Tax,
            SquareKind::Card { .. } => Self::Card,
            SquareKind::Jail => Self::Jail,
            SquareKind::FreeParking => Self::FreeParking,
            SquareKind::GoToJail => Self::GoToJail,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Go => "Go",
            Self::Street => "Street",
            Self::Station => "Station",
            Self::Utility => "Utility",
            Self::Tax => "Tax",
            Self::Card => "Card",
            Self::Jail => "Jail",
            Self::FreeParking => "Free Parking",
            Self::GoToJail => "Go to Jail",
        }
    }

    /// What a square of this kind is called until somebody names it.
    pub(super) fn usual_name(self) -> String {
        match self {
            Self::Street | Self::Station | Self::Utility | Self::Tax => {
                format!("New {}", self.name())
            }
            Self::Go | Self::Card | Self::Jail | Self::FreeParking | Self::GoToJail => {
                self.name().to_owned()
            }
        }
    }
}

impl Bundle {
    /// Its figures are suggested, and a name that only told its old kind tells the new one.
    pub(crate) fn set_kind(&mut self, square: SquareId, kind: Kind) -> Edited {
        let old = self.draft.squares[square.index()].kind.clone();
        if Kind::of(&old) == kind {
            return Ok(());
        }
        let price = Money::ZERO;
        let new = match kind {
            _ if square == SquareId::GO => return Err("the first square is always Go".to_owned()),
            Kind::Go => return Err("only the first square is Go".to_owned()),
            Kind::Street => {
                SquareKind::Street { group: self.group_near(square), price, rents: [price; 6] }
            }
            Kind::Station => SquareKind::Station { price, rents: vec![price] },
            Kind::Utility => SquareKind::Utility { price, rents: vec![price] },
            Kind::Tax => SquareKind::Tax { amount: price },
            Kind::Card if self.draft.decks.is_empty() => {
                SquareKind::Card { deck: self.add_deck()? }
            }
            Kind::Card => SquareKind::Card { deck: DeckId::new(0) },
            Kind::Jail => SquareKind::Jail,
            Kind::FreeParking => SquareKind::FreeParking,
            Kind::GoToJail => SquareKind::GoToJail,
        };
        self.replace_kind(square, new);
        self.suggest(square);
        Ok(())
    }

    /// Sets its price, its tax or the salary.
    pub(crate) fn set_figure(&mut self, square: SquareId, sum: Money) {
        match &mut self.draft.squares[square.index()].kind {
            SquareKind::Go { .. } => self.set_salary(sum),
            SquareKind::Tax { amount: figure }
            | SquareKind::Street { price: figure, .. }
            | SquareKind::Station { price: figure, .. }
            | SquareKind::Utility { price: figure, .. } => *figure = sum,
            SquareKind::Card { .. } | SquareKind::Jail => {}
            SquareKind::FreeParking | SquareKind::GoToJail => {}
        }
    }

    /// A list that is too short grows, with its last rent for the levels between.
    pub(crate) fn set_rent(&mut self, square: SquareId, level: usize, sum: Money) {
        let kind = &mut self.draft.squares[square.index()].kind;
        if let SquareKind::Station { rents, .. } | SquareKind::Utility { rents, .. } = kind {
            rents.resize(rents.len().max(level + 1), rents.last().copied().unwrap_or(sum));
        }
        kind.rents_mut().get_mut(level).into_iter().for_each(|rent| *rent = sum);
    }

    /// Has a square do something else. A card square takes its deck's name.
    pub(crate) fn replace_kind(&mut self, square: SquareId, new: SquareKind) {
        let usual_name = |kind: &SquareKind| match kind {
            SquareKind::Card { deck } => self.draft.decks[deck.index()].name.clone(),
            other => Kind::of(other).usual_name(),
        };
        let old = &self.draft.squares[square.index()];
        if old.name == usual_name(&old.kind) || Kind::of(&new) == Kind::Card {
            self.rename_all(&[(square, usual_name(&new))]);
        }
        self.pinned.set(square, self.pinned.contains(square) && new.price().is_some());
        self.draft.squares[square.index()].kind = new;
        self.drop_empty_groups();
    }
}
