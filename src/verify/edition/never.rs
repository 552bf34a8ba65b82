//! What can never happen on a board, with any players and options, and why.

use serde::Serialize;

use super::called;
use super::reach::{Reach, cards_of};
use crate::edition::{Edition, Effect, SquareKind, SquareSet};
use crate::text::{counted, listed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(in crate::verify) struct Never {
    pub what: String,
    pub why: String,
}

fn never(what: impl Into<String>, why: impl Into<String>) -> Never {
    Never { what: what.into(), why: why.into() }
}

/// What only a card brings about, with the card that does.
type ByCard = (&'static str, fn(Effect) -> bool);

const BY_CARDS: [ByCard; 8] = [
    ("A choice between a fine and a card (CARD-6)", |it| matches!(it, Effect::FineOrDraw(..))),
    ("Holding or using a jail card (CARD-7, JAIL-3)", |it| it == Effect::Keep),
    ("A debt or a bankruptcy out of turn (CARD-4)", |it| matches!(it, Effect::CollectEach(_))),
    ("Paying each player (CARD-4)", |it| matches!(it, Effect::PayEach(_))),
    ("Paying for repairs (CARD-5)", |it| matches!(it, Effect::Repairs { .. })),
    ("A rent set by a card (CARD-9)", |it| {
        matches!(it, Effect::NextStationAt(_) | Effect::NextUtilityAt(_))
    }),
    ("Giving up a turn outside jail (CARD-10)", |it| it == Effect::Miss),
    ("One more throw without a double (CARD-10)", |it| it == Effect::Again),
];

pub(super) fn all(edition: &Edition, reach: &Reach) -> Vec<Never> {
    [on_squares(edition, reach), with_property(edition, reach), with_cards(edition, reach)].concat()
}

fn names(edition: &Edition, squares: SquareSet) -> String {
    listed(squares.iter().map(|square| called(edition, square)))
}

fn on_squares(edition: &Edition, reach: &Reach) -> Vec<Never> {
    let mut found = Vec::new();
    let board: SquareSet = edition.squares().map(|(square, _)| square).collect();
    for square in board - reach.landed_on {
        found.push(never(
            format!("Landing on {}", called(edition, square)),
            "no throw or card leads there",
        ));
    }
    for square in reach.landed_on - reach.stayed_on {
        found.push(never(
            format!("Staying on {}", called(edition, square)),
            "it always sends the token on",
        ));
    }
    let lacks = |test: fn(&SquareKind) -> bool| {
        !reach.landed_on.iter().any(|it| test(&edition.square(it).kind))
    };
    let needs = [
        (lacks(|it| matches!(it, SquareKind::Tax { .. })), "Paying a tax (LAND-1)"),
        (lacks(|it| *it == SquareKind::FreeParking), "Collecting the fines (LAND-2)"),
        (lacks(|it| *it == SquareKind::GoToJail), "Being sent to jail by a square (LAND-3)"),
    ];
    found.extend(
        needs
            .into_iter()
            .filter(|it| it.0)
            .map(|it| never(it.1, "no such square can be landed on")),
    );
    if !has_bills(edition, reach) {
        found
            .push(never("A debt or a bankruptcy (DEBT-2, DEBT-3)", "nothing ever charges anybody"));
    }
    found
}

fn with_property(edition: &Edition, reach: &Reach) -> Vec<Never> {
    if reach.ownable.is_empty() {
        let why = if reach.can_lap {
            "no property can be landed on"
        } else {
            "no token can get round to Go"
        };
        return vec![never("Buying, an auction, rent, a mortgage, building or a trade", why)];
    }
    let mut found = Vec::new();
    for family in edition.families() {
        let (owned, lost) = (family & reach.ownable, family - reach.ownable);
        let listed = family.iter().map(|square| edition.rents(square).len()).max().unwrap_or(0);
        if family.overlaps(edition.streets()) && !lost.is_empty() {
            let why = format!("nobody can buy {}", names(edition, lost));
            found.push(never(format!("Building on {}", names(edition, family)), why));
        } else if !family.overlaps(edition.streets()) && listed > owned.len() {
            let kind = if family == edition.stations() { "stations" } else { "utilities" };
            let what = format!("The rent for owning {} or more of the {kind}", owned.len() + 1);
            found.push(never(what, format!("only {} can be bought", owned.len())));
        }
    }
    let kinds = [
        (edition.streets(), "Building (BUILD-1)"),
        (edition.stations(), "A station's rent (RENT-4)"),
        (edition.utilities(), "A utility's rent (RENT-5)"),
    ];
    found.extend(
        kinds
            .into_iter()
            .filter(|it| it.0.is_empty())
            .map(|it| never(it.1, "the board has no such property")),
    );
    found
}

fn with_cards(edition: &Edition, reach: &Reach) -> Vec<Never> {
    let mut found = Vec::new();
    for (id, deck) in edition.decks() {
        let why = match cards_of(edition, id).next() {
            None => "it is empty".to_owned(),
            Some(card) if reach.drawn.contains(&card) => continue,
            Some(_) => {
                format!("no square or card leads to its {}", counted(deck.cards.len(), "card"))
            }
        };
        found.push(never(format!("Drawing from {}", deck.name), why));
    }
    let is_missing =
        |(_, does_it): &ByCard| !reach.drawn.iter().any(|&it| does_it(edition.card(it).effect));
    let missing = BY_CARDS.into_iter().filter(is_missing);
    found.extend(missing.map(|(what, _)| never(what, "no card that can be drawn does that")));
    found
}

/// Whether anybody might ever be billed for more than nothing.
pub(super) fn has_bills(edition: &Edition, reach: &Reach) -> bool {
    use Effect::*;
    let taxes = |square| matches!(edition.square(square).kind, SquareKind::Tax { amount } if !amount.is_zero());
    let rents = reach.ownable.iter().flat_map(|square| edition.rents(square));
    let charges = |card: &_| match edition.card(*card).effect {
        Pay(sum) | Fine(sum) | FineOrDraw(sum, _) | CollectEach(sum) | PayEach(sum) => {
            !sum.is_zero()
        }
        Repairs { .. } | NextStationAt(_) | NextUtilityAt(_) => !reach.ownable.is_empty(),
        Collect(_) | Advance(_) | BackTo(_) | Forward(_) | Back(_) | NextStation | NextUtility => {
            false
        }
        Jail | Keep | Miss | Again | Nothing => false,
    };
    reach.landed_on.iter().any(taxes)
        || rents.into_iter().any(|rent| !rent.is_zero())
        || reach.drawn.iter().any(charges)
}
