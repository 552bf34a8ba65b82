//! An edition as outside programs see it: the JSON of `tycoon data show` and of the bot protocol.

use serde::{Deserialize, Serialize, Serializer};

use super::{Currency, Draft, Edition, Money, SquareId, SquareKind};

/// An edition in the form that `tycoon data show --json` prints. It is only for serialising.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Description {
    squares: Vec<Square>,
    #[serde(serialize_with = "as_map")]
    decks: Vec<(String, Vec<Card>)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    starting_cash: Option<Money>,
    #[serde(skip_serializing_if = "Option::is_none")]
    jail_fee: Option<Money>,
    #[serde(skip_serializing_if = "Currency::is_usual")]
    currency: Currency,
    warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Square {
    position: SquareId,
    pub name: String,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum Kind {
    Go { amount: Money },
    Street { group: String, price: Money, rents: [Money; 6], house: Money, hotel: Money },
    Station { price: Money, rents: Vec<Money> },
    Utility { price: Money, rents: Vec<Money> },
    Tax { amount: Money },
    Card { deck: String },
    Jail,
    FreeParking,
    GoToJail,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Card {
    pub text: String,
    pub effect: String,
}

fn as_map<S: Serializer>(decks: &[(String, Vec<Card>)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(decks.iter().map(|(id, cards)| (id, cards)))
}

impl Description {
    /// The same, with the warnings that loading the edition gave.
    #[must_use]
    pub fn with_warnings(self, warnings: &[impl ToString]) -> Self {
        Self { warnings: warnings.iter().map(ToString::to_string).collect(), ..self }
    }
}

impl Edition {
    /// The edition as outside programs see it, with no warnings. The starting cash, the jail fee
    /// and the currency are there only if they are not the usual 1,500, 50 and £.
    pub fn describe(&self) -> Description {
        let kind = |kind: &SquareKind| match *kind {
            SquareKind::Go { salary } => Kind::Go { amount: salary },
            SquareKind::Street { group, price, rents } => {
                let group = &self.draft.groups[group.index()];
                let (house, hotel) = (group.house, group.hotel);
                Kind::Street { group: group.name.clone(), price, rents, house, hotel }
            }
            SquareKind::Card { deck } => Kind::Card { deck: self.deck(deck).slug() },
            SquareKind::Station { price, ref rents } => {
                Kind::Station { price, rents: rents.clone() }
            }
            SquareKind::Utility { price, ref rents } => {
                Kind::Utility { price, rents: rents.clone() }
            }
            SquareKind::Tax { amount } => Kind::Tax { amount },
            SquareKind::Jail => Kind::Jail,
            SquareKind::FreeParking => Kind::FreeParking,
            SquareKind::GoToJail => Kind::GoToJail,
        };
        let squares = self.squares().map(|(position, square)| Square {
            position,
            name: square.name.clone(),
            kind: kind(&square.kind),
        });
        let card = |card: &super::Card| Card {
            text: card.text.clone(),
            effect: card.effect.notation(self),
        };
        let decks =
            self.decks().map(|(_, deck)| (deck.slug(), deck.cards.iter().map(card).collect()));
        let usual = Draft::default();
        Description {
            squares: squares.collect(),
            decks: decks.collect(),
            starting_cash: Some(self.starting_cash()).filter(|&sum| sum != usual.starting_cash),
            jail_fee: Some(self.jail_fee()).filter(|&sum| sum != usual.jail_fee),
            currency: self.currency(),
            warnings: Vec::new(),
        }
    }
}
