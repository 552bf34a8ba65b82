//! What a card can do, and all that follows from that alone.
//!
//! A new effect is added here, and the compiler then asks for the rest: how the machine obeys it,
//! how a spreadsheet words it (`sheet/cards/gist.rs`), and what an agent makes of it.

use serde::{Deserialize, Serialize};

use super::{DeckId, Draft, Edition, Money, SquareId};
use crate::text::counted;

/// What a card does. Saved games hold it as it serialises, so no variant or field may be renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumCount))]
#[non_exhaustive]
pub enum Effect {
    /// The bank pays the player.
    Collect(Money),
    /// The player pays the bank.
    Pay(Money),
    /// The player pays onto Free Parking.
    Fine(Money),
    /// The player chooses between a fine and a card from this deck (CARD-6).
    FineOrDraw(Money, DeckId),
    /// Each other player pays the player (CARD-4).
    CollectEach(Money),
    /// The player pays each other player (CARD-4).
    PayEach(Money),
    /// The token goes forward to this square.
    Advance(SquareId),
    /// The token goes backward to this square.
    BackTo(SquareId),
    /// The token goes forward this many squares.
    Forward(u8),
    /// The token goes backward this many squares.
    Back(u8),
    /// The token goes forward to the next station.
    NextStation,
    /// The token goes forward to the next utility.
    NextUtility,
    /// The player pays the bank for their buildings (CARD-5).
    Repairs {
        /// The charge for each house.
        house: Money,
        /// The charge for each hotel.
        hotel: Money,
    },
    /// The player is sent to jail.
    Jail,
    /// The player keeps the card, to get out of jail with (CARD-7).
    Keep,
    /// The token goes forward to the next station, which charges this rent (CARD-9).
    NextStationAt(SpecialRent),
    /// The token goes forward to the next utility, which charges this rent (CARD-9).
    NextUtilityAt(SpecialRent),
    /// The player gives up their next turn (CARD-10).
    Miss,
    /// The player has one more throw in this turn (CARD-10).
    Again,
    /// Nothing happens (CARD-10).
    Nothing,
}

/// The rent that a card sets, in place of the usual one (CARD-9).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SpecialRent {
    /// Twice the usual one.
    Double,
    /// This many times the latest throw.
    Dice(u8),
}

impl SpecialRent {
    /// What is owed where the usual rent is `usual`, after a throw with this total.
    pub(crate) fn of(self, usual: Money, total: u8) -> Money {
        match self {
            Self::Double => usual * 2,
            Self::Dice(times) => Money::new(times.into()) * total.into(),
        }
    }

    fn notation(self) -> String {
        match self {
            Self::Double => "x2".to_owned(),
            Self::Dice(times) => format!("dice {times}"),
        }
    }

    /// As `twice the rent`.
    pub(crate) fn words(self) -> String {
        match self {
            Self::Double => "twice the rent".to_owned(),
            Self::Dice(times) => format!("{times} times the throw"),
        }
    }
}

/// What the numbers and names in a piece of notation would stand for, or why they cannot.
pub(super) struct Blanks<'a, E> {
    /// Every number, as a sum.
    pub sums: &'a [Money],
    /// The first number, as a position.
    pub square: &'a dyn Fn() -> Result<SquareId, E>,
    /// The first number, as a distance.
    pub steps: &'a dyn Fn() -> Result<u8, E>,
    /// The deck that is named from this word on.
    pub deck: &'a dyn Fn(usize) -> Option<DeckId>,
}

/// What the board must have, for a card to be obeyed.
pub(super) enum Need<'a> {
    Square(&'a mut SquareId),
    Deck(&'a mut DeckId),
    Station,
    Utility,
}

/// Where a card leaves the token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Destination {
    /// Where it is, with no new landing.
    Unmoved,
    Square(SquareId),
    Jail,
}

impl Effect {
    /// The effect in the notation, as `fine 10 or draw opportunity-knocks`.
    pub fn notation(self, edition: &Edition) -> String {
        match self {
            Self::Collect(sum) => format!("collect {}", sum.pounds()),
            Self::Pay(sum) => format!("pay {}", sum.pounds()),
            Self::Fine(sum) => format!("fine {}", sum.pounds()),
            Self::FineOrDraw(sum, deck) => {
                format!("fine {} or draw {}", sum.pounds(), edition.deck(deck).slug())
            }
            Self::CollectEach(sum) => format!("collect-each {}", sum.pounds()),
            Self::PayEach(sum) => format!("pay-each {}", sum.pounds()),
            Self::Advance(square) => format!("advance {square}"),
            Self::BackTo(square) => format!("back-to {square}"),
            Self::Forward(steps) => format!("forward {steps}"),
            Self::Back(steps) => format!("back {steps}"),
            Self::NextStation => "next station".to_owned(),
            Self::NextUtility => "next utility".to_owned(),
            Self::Repairs { house, hotel } => {
                format!("repairs {} {}", house.pounds(), hotel.pounds())
            }
            Self::Jail => "jail".to_owned(),
            Self::Keep => "keep".to_owned(),
            Self::NextStationAt(rent) => format!("next station {}", rent.notation()),
            Self::NextUtilityAt(rent) => format!("next utility {}", rent.notation()),
            Self::Miss => "miss".to_owned(),
            Self::Again => "again".to_owned(),
            Self::Nothing => "nothing".to_owned(),
        }
    }

    /// The effect whose notation has this shape: its words, with `N` for each number.
    pub(super) fn from_notation<E>(
        shape: &[&str],
        blanks: Blanks<'_, E>,
    ) -> Option<Result<Self, E>> {
        let Blanks { sums, square, steps, deck } = blanks;
        let special = |shape: &[&str]| match shape {
            ["x", "N"] if sums[0].pounds() == 2 => Some(SpecialRent::Double),
            ["dice", "N"] => sums[0].pounds().try_into().ok().map(SpecialRent::Dice),
            _ => None,
        };
        Some(match shape {
            ["collect", "N"] => Ok(Self::Collect(sums[0])),
            ["pay", "N"] => Ok(Self::Pay(sums[0])),
            ["fine", "N"] => Ok(Self::Fine(sums[0])),
            ["fine", "N", "or", "draw", _, ..] => Ok(Self::FineOrDraw(sums[0], deck(4)?)),
            ["collect", "each", "N"] => Ok(Self::CollectEach(sums[0])),
            ["pay", "each", "N"] => Ok(Self::PayEach(sums[0])),
            ["advance", "N"] => square().map(Self::Advance),
            ["back", "to", "N"] => square().map(Self::BackTo),
            ["forward", "N"] => steps().map(Self::Forward),
            ["back", "N"] => steps().map(Self::Back),
            ["next", "station"] => Ok(Self::NextStation),
            ["next", "utility"] => Ok(Self::NextUtility),
            ["repairs", "N", "N"] => Ok(Self::Repairs { house: sums[0], hotel: sums[1] }),
            ["jail"] => Ok(Self::Jail),
            ["keep"] => Ok(Self::Keep),
            ["next", "station", rent @ ..] => Ok(Self::NextStationAt(special(rent)?)),
            ["next", "utility", rent @ ..] => Ok(Self::NextUtilityAt(special(rent)?)),
            ["miss"] => Ok(Self::Miss),
            ["again"] => Ok(Self::Again),
            ["nothing"] => Ok(Self::Nothing),
            _ => return None,
        })
    }

    /// The effect in plain English, as `Pay each player £50`.
    pub(crate) fn words(self, draft: &Draft) -> String {
        let spaces = |count| counted(usize::from(count), "space");
        let name = |square: SquareId| &draft.squares[square.index()].name;
        let write = |sum| draft.currency.write(sum);
        match self {
            Self::Collect(sum) => format!("Collect {} from the bank", write(sum)),
            Self::Pay(sum) => format!("Pay {} to the bank", write(sum)),
            Self::Fine(sum) => format!("Put {} on Free Parking", write(sum)),
            Self::FineOrDraw(sum, deck) => {
                format!("Pay a {} fine or take {}", write(sum), draft.decks[deck.index()].name)
            }
            Self::CollectEach(sum) => format!("Collect {} from each player", write(sum)),
            Self::PayEach(sum) => format!("Pay each player {}", write(sum)),
            Self::Advance(square) => format!("Advance to {}", name(square)),
            Self::BackTo(square) => format!("Go back to {}", name(square)),
            Self::Forward(count) => format!("Go forward {}", spaces(count)),
            Self::Back(count) => format!("Go back {}", spaces(count)),
            Self::NextStation => "Advance to the nearest station".to_owned(),
            Self::NextUtility => "Advance to the nearest utility".to_owned(),
            Self::Repairs { house, hotel } => {
                format!("Pay {} per house and {} per hotel", write(house), write(hotel))
            }
            Self::Jail => "Go to jail".to_owned(),
            Self::Keep => "Get out of jail free".to_owned(),
            Self::NextStationAt(rent) => {
                format!("Advance to the nearest station and pay {}", rent.words())
            }
            Self::NextUtilityAt(rent) => {
                format!("Advance to the nearest utility and pay {}", rent.words())
            }
            Self::Miss => "Miss a turn".to_owned(),
            Self::Again => "Throw again".to_owned(),
            Self::Nothing => "Nothing happens".to_owned(),
        }
    }

    /// The sums that it names.
    pub(super) fn sums(self) -> Vec<Money> {
        use Effect::*;
        match self {
            Collect(sum) | Pay(sum) | Fine(sum) | FineOrDraw(sum, _) => vec![sum],
            CollectEach(sum) | PayEach(sum) => vec![sum],
            Repairs { house, hotel } => vec![house, hotel],
            Advance(_) | BackTo(_) | Forward(_) | Back(_) | NextStation | NextUtility => vec![],
            NextStationAt(_) | NextUtilityAt(_) | Jail | Keep | Miss | Again | Nothing => vec![],
        }
    }

    /// What it needs of the board. A square or a deck can be changed, to fit it to another.
    pub(super) fn need(&mut self) -> Option<Need<'_>> {
        use Effect::*;
        match self {
            Advance(square) | BackTo(square) => Some(Need::Square(square)),
            FineOrDraw(_, deck) => Some(Need::Deck(deck)),
            NextStation | NextStationAt(_) => Some(Need::Station),
            NextUtility | NextUtilityAt(_) => Some(Need::Utility),
            Collect(_) | Pay(_) | Fine(_) | CollectEach(_) | PayEach(_) | Repairs { .. } => None,
            Forward(_) | Back(_) | Jail | Keep | Miss | Again | Nothing => None,
        }
    }

    /// Where it sends a token that is on `here`, if any fine is paid.
    pub(super) fn destination(self, edition: &Edition, here: SquareId) -> Destination {
        use Effect::*;
        let ahead = |steps| Destination::Square(edition.ahead(here, steps).1);
        match self {
            Advance(square) | BackTo(square) => Destination::Square(square),
            Forward(steps) => ahead(steps),
            Back(steps) => Destination::Square(edition.behind(here, steps)),
            NextStation | NextStationAt(_) => {
                ahead(edition.distance_to_next(here, edition.stations()))
            }
            NextUtility | NextUtilityAt(_) => {
                ahead(edition.distance_to_next(here, edition.utilities()))
            }
            Jail => Destination::Jail,
            Collect(_) | Pay(_) | Fine(_) | FineOrDraw(..) | CollectEach(_) | PayEach(_) => {
                Destination::Unmoved
            }
            Repairs { .. } | Keep | Miss | Again | Nothing => Destination::Unmoved,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use strum::EnumCount;

    use super::super::sheet::{Source, read};
    use super::*;

    /// Every effect, in the notation and as saved games hold it.
    const SPELLINGS: [(&str, &str); Effect::COUNT] = [
        ("collect 1", r#"{"collect":1}"#),
        ("pay 2", r#"{"pay":2}"#),
        ("fine 3", r#"{"fine":3}"#),
        ("fine 4 or draw opportunity-knocks", r#"{"fine-or-draw":[4,1]}"#),
        ("collect-each 5", r#"{"collect-each":5}"#),
        ("pay-each 6", r#"{"pay-each":6}"#),
        ("advance 7", r#"{"advance":7}"#),
        ("back-to 9", r#"{"back-to":9}"#),
        ("forward 10", r#"{"forward":10}"#),
        ("back 11", r#"{"back":11}"#),
        ("next station", r#""next-station""#),
        ("next utility", r#""next-utility""#),
        ("repairs 12 13", r#"{"repairs":{"house":12,"hotel":13}}"#),
        ("jail", r#""jail""#),
        ("keep", r#""keep""#),
        ("next station x2", r#"{"next-station-at":"double"}"#),
        ("next utility dice 10", r#"{"next-utility-at":{"dice":10}}"#),
        ("miss", r#""miss""#),
        ("again", r#""again""#),
        ("nothing", r#""nothing""#),
    ];

    fn read_action(action: &str) -> Effect {
        let cards = format!(
            "Deck,Description,Action\nPot Luck,Surprise,{action}\nOpportunity Knocks,Oh,jail"
        );
        let loaded = read(&[Source::new("cards.csv", cards)]).expect(action);
        loaded.edition.deck(DeckId::new(0)).cards[0].effect
    }

    #[test]
    fn every_effect_is_read_back_from_its_notation_its_words_and_its_stored_form() {
        let (edition, mut kinds) = (Edition::standard(), HashSet::new());
        for (notation, stored) in SPELLINGS {
            let effect: Effect = serde_json::from_str(stored).unwrap();
            assert!(kinds.insert(std::mem::discriminant(&effect)), "{notation} is there twice");
            assert_eq!(serde_json::to_string(&effect).unwrap(), stored);
            assert_eq!(effect.notation(&edition), notation);
            assert_eq!(read_action(notation), effect);
            assert_eq!(read_action(&effect.words(edition.draft())), effect);
        }
    }
}
