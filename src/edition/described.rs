//! The way back from a [`Description`](super::Description) to its edition, with no guessing.

use std::error::Error;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::description::{self, Kind};
use super::effect::Blanks;
use super::{
    Card, Colour, Currency, Deck, DeckId, Draft, Edition, Effect, Group, GroupId, Money, Square,
    SquareId, SquareKind,
};

/// A description has no colours.
const GREY: Colour = Colour(0x80, 0x80, 0x80);

#[derive(Deserialize)]
struct Described {
    squares: Vec<description::Square>,
    /// In sheet order.
    decks: Map<String, Value>,
    starting_cash: Option<Money>,
    jail_fee: Option<Money>,
    #[serde(default)]
    currency: Currency,
}

impl Edition {
    /// The edition whose description is this JSON.
    pub(crate) fn described(json: &Value) -> Result<Self, Box<dyn Error>> {
        let Described { squares, decks, starting_cash, jail_fee, currency } =
            Described::deserialize(json)?;
        let deck_named = |slug: &str| {
            let place = decks.keys().position(|it| it == slug)?;
            u8::try_from(place).ok().map(DeckId::new)
        };
        let mut draft = Draft { currency, ..Draft::default() };
        draft.starting_cash = starting_cash.unwrap_or(draft.starting_cash);
        draft.jail_fee = jail_fee.unwrap_or(draft.jail_fee);
        for description::Square { name, kind, .. } in squares {
            let kind = match kind {
                Kind::Go { amount } => SquareKind::Go { salary: amount },
                Kind::Street { group, price, rents, house, hotel } => {
                    let place = draft.groups.iter().take_while(|it| it.name != group).count();
                    if place == draft.groups.len() {
                        draft.groups.push(Group::new(group, GREY, house, hotel));
                    }
                    SquareKind::Street { group: GroupId::new(place.try_into()?), price, rents }
                }
                Kind::Station { price, rents } => SquareKind::Station { price, rents },
                Kind::Utility { price, rents } => SquareKind::Utility { price, rents },
                Kind::Tax { amount } => SquareKind::Tax { amount },
                Kind::Card { deck } => SquareKind::Card {
                    deck: deck_named(&deck).ok_or_else(|| format!("there is no deck `{deck}`"))?,
                },
                Kind::Jail => SquareKind::Jail,
                Kind::FreeParking => SquareKind::FreeParking,
                Kind::GoToJail => SquareKind::GoToJail,
            };
            draft.squares.push(Square::new(name, kind));
        }
        for (slug, cards) in &decks {
            let card = |description::Card { text, effect }| match read(&effect, &deck_named) {
                Some(read) => Ok(Card::new(text, read)),
                None => Err(format!("`{effect}` is no card's effect")),
            };
            let cards = Vec::deserialize(cards)?.into_iter().map(card);
            draft.decks.push(Deck::new(slug, cards.collect::<Result<_, _>>()?));
        }
        Ok(Self::new(draft)?)
    }
}

/// An effect, from its notation.
fn read(notation: &str, deck_named: &dyn Fn(&str) -> Option<DeckId>) -> Option<Effect> {
    let deck = notation.split_once(" or draw ").map(|(_, slug)| slug);
    let spaced = notation.replace('-', " ").replace(" x", " x ");
    let words: Vec<_> = spaced.split_whitespace().collect();
    let sums: Vec<_> = words.iter().filter_map(|word| word.parse().ok().map(Money::new)).collect();
    let number = || sums.first().map(|sum| sum.pounds()).ok_or(());
    let blanks = Blanks {
        sums: &sums,
        square: &|| number()?.try_into().ok().and_then(SquareId::at).ok_or(()),
        steps: &|| number()?.try_into().map_err(drop),
        deck: &|_| deck_named(deck?),
    };
    // Only numbers stand as `N`, so there is a sum for each.
    let shape = words.iter().map(|&word| match word {
        "N" => "",
        _ if word.parse::<u64>().is_ok() => "N",
        _ => word,
    });
    Effect::from_notation(&Vec::from_iter(shape), blanks)?.ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_square_and_card_comes_back_as_it_was_described() {
        let tiny = [
            "plain",
            "stations",
            "utilities",
            "fares",
            "turns",
            "money",
            "moves",
            "debts",
            "oddities",
        ];
        let names = tiny.map(|name| format!("tiny-{name}"));
        for name in names.iter().map(String::as_str).chain(Edition::BUILT_IN.iter().copied()) {
            let description = Edition::built_in(name).unwrap().describe();
            let back = Edition::described(&serde_json::to_value(&description).unwrap()).unwrap();
            assert_eq!(back.describe(), description, "{name}");
        }
    }

    #[test]
    fn what_is_no_effect_is_not_read_as_one() {
        for notation in ["", "pay N", "pay", "advance 99", "back 999", "fine 1 or draw nowhere"] {
            assert_eq!(read(notation, &|_| None), None, "{notation}");
        }
    }
}
