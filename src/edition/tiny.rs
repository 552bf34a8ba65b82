//! Boards of eight squares and sums of a pound or two, small enough for the model checker to
//! visit every position. Each has one concern. They are built in so that its counter-examples run.

use super::SquareKind::{FreeParking, GoToJail, Jail};
use super::{
    Card, Colour, Deck, DeckId, Draft, Edition, Effect, Group, GroupId, Money, SpecialRent, Square,
    SquareId, SquareKind,
};

const ONE: Money = Money::new(1);
const TWO: Money = Money::new(2);
const TAX: SquareKind = SquareKind::Tax { amount: ONE };
/// Where nothing is ever fined, Free Parking is a square on which nothing happens.
const REST: SquareKind = FreeParking;
/// More than any model lets a player hold, for boards whose concern is not the fee.
const PROHIBITIVE_FEE: Money = Money::new(99);

/// The tiny edition with this name, such as `tiny-jail`.
pub(super) fn named(name: &str) -> Option<Edition> {
    let draft = match name.strip_prefix("tiny-")? {
        "plain" => board([go(0), REST, Jail, REST, TAX, REST, REST, REST], &[]),
        "streets" => board([go(1), street(1), Jail, street(2), TAX, REST, TAX, REST], &[]),
        "market" => board([go(0), street(2), Jail, street(2), REST, REST, REST, REST], &[]),
        // No two rents are alike, the doubled one included, so a wrong one cannot pass.
        "rents" => {
            let (price, rents) = (Money::new(3), [1, 3, 4, 5, 7, 9].map(Money::new));
            let street = SquareKind::Street { group: GroupId::new(0), price, rents };
            let mut draft = board([go(0), street, Jail, REST, REST, REST, REST, REST], &[]);
            draft.groups[0].hotel = TWO;
            draft
        }
        "auction" => board([go(0), REST, Jail, REST, REST, station(), REST, TAX], &[]),
        "stations" => board(
            [go(0), station(), Jail, card(0), REST, station(), REST, REST],
            &[("trains", &[Effect::NextStation])],
        ),
        "utilities" => board(
            [go(0), utility(), Jail, card(0), REST, utility(), REST, REST],
            &[("mains", &[Effect::NextUtility])],
        ),
        "fares" => board(
            [go(0), station(), Jail, card(0), REST, utility(), card(1), REST],
            &[
                (
                    "meters",
                    &[
                        Effect::NextUtilityAt(SpecialRent::Dice(1)),
                        Effect::NextUtilityAt(SpecialRent::Double),
                    ],
                ),
                ("fares", &[Effect::NextStationAt(SpecialRent::Double)]),
            ],
        ),
        "turns" => Draft {
            jail_fee: ONE,
            ..board(
                [go(0), station(), Jail, card(0), card(1), REST, REST, REST],
                &[("spurs", &[Effect::Again]), ("naps", &[Effect::Miss, Effect::Nothing])],
            )
        },
        "jail" => Draft {
            jail_fee: ONE,
            ..board(
                [go(0), card(0), Jail, station(), FreeParking, TAX, GoToJail, TAX],
                &[("law", &[Effect::Keep, Effect::Jail])],
            )
        },
        "money" => board(
            [go(0), card(0), Jail, card(1), FreeParking, TAX, card(0), TAX],
            &[
                ("luck", &[Effect::Collect(ONE), Effect::FineOrDraw(ONE, DeckId::new(1))]),
                ("dues", &[Effect::Pay(ONE), Effect::Fine(ONE)]),
            ],
        ),
        "moves" => board(
            [go(1), card(0), Jail, card(0), TAX, REST, TAX, GoToJail],
            &[("travel", &[advance(1), back_to(7), Effect::Forward(2), Effect::Back(3)])],
        ),
        "debts" => board(
            [go(0), street(2), Jail, card(0), REST, REST, REST, REST],
            &[("bills", &[Effect::CollectEach(ONE), Effect::PayEach(ONE)])],
        ),
        "repairs" => board(
            [go(0), street(2), Jail, card(0), REST, REST, REST, REST],
            &[("works", &[Effect::Repairs { house: ONE, hotel: Money::new(9) }])],
        ),
        // What the standard edition cannot show: an odd price, endless cards, an empty deck.
        "oddities" => Draft {
            starting_cash: Money::new(10),
            ..board(
                [go(1), street(5), Jail, card(0), card(1), card(2), card(3), REST],
                &[
                    ("loop", &[Effect::Forward(8)]),
                    ("empty", &[]),
                    ("echo", &[advance(6), back_to(6), Effect::Collect(ONE)]),
                    ("gifts", &[Effect::PayEach(Money::new(3))]),
                ],
            )
        },
        "loops" => board(
            [go(0), REST, Jail, card(0), card(1), REST, card(2), REST],
            &[("loop", &[Effect::Forward(8)]), ("empty", &[]), ("law", &[Effect::Keep])],
        ),
        _ => return None,
    };
    Some(Edition::new(draft).expect("the tiny editions are sound"))
}

fn board(kinds: [SquareKind; 8], decks: &[(&str, &[Effect])]) -> Draft {
    let square = |(position, kind)| {
        let name = match kind {
            SquareKind::Go { .. } => "Go".to_owned(),
            SquareKind::Street { .. } => format!("Street {position}"),
            SquareKind::Station { .. } => format!("Station {position}"),
            SquareKind::Utility { .. } => format!("Utility {position}"),
            SquareKind::Tax { .. } => "Tax".to_owned(),
            SquareKind::Card { deck } => decks[deck.index()].0.to_owned(),
            Jail => "Jail".to_owned(),
            FreeParking => "Free Parking".to_owned(),
            GoToJail => "Go to Jail".to_owned(),
        };
        Square::new(name, kind)
    };
    let has_streets = kinds.iter().any(|kind| matches!(kind, SquareKind::Street { .. }));
    let group = has_streets.then(|| Group::new("Brown", Colour(0x8b, 0x5a, 0x2b), ONE, ONE));
    let mut draft = Draft {
        squares: (1_u8..).zip(kinds).map(square).collect(),
        groups: group.into_iter().collect(),
        decks: decks.iter().map(|&(name, _)| Deck::new(name, Vec::new())).collect(),
        starting_cash: ONE,
        jail_fee: PROHIBITIVE_FEE,
        ..Draft::default()
    };
    for (deck, (_, effects)) in decks.iter().enumerate() {
        let cards = effects.iter().map(|&effect| Card::new(effect.words(&draft), effect));
        draft.decks[deck].cards = cards.collect();
    }
    draft
}

fn go(salary: u64) -> SquareKind {
    SquareKind::Go { salary: Money::new(salary) }
}

fn street(price: u64) -> SquareKind {
    let rents = [1, 1, 2, 2, 3, 4].map(Money::new);
    SquareKind::Street { group: GroupId::new(0), price: Money::new(price), rents }
}

fn station() -> SquareKind {
    SquareKind::Station { price: TWO, rents: vec![ONE, TWO] }
}

/// Even £1 a pip is ruinous here, so one utility alone charges nothing.
fn utility() -> SquareKind {
    SquareKind::Utility { price: TWO, rents: vec![Money::ZERO, ONE] }
}

fn card(deck: u8) -> SquareKind {
    SquareKind::Card { deck: DeckId::new(deck) }
}

fn advance(position: usize) -> Effect {
    Effect::Advance(SquareId::from_index(position - 1))
}

fn back_to(position: usize) -> Effect {
    Effect::BackTo(SquareId::from_index(position - 1))
}
