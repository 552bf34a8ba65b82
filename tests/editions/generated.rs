//! Editions made at random, with names chosen to mislead a reader.

use std::sync::Arc;

use property_tycoon::edition::{
    Card, Colour, Deck, DeckId, Draft, Edition, Effect, Group, GroupId, Money, SpecialRent, Square,
    SquareId, SquareKind,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

/// No two of these match as names, so each can be a group's or a deck's.
const NAMES: &str = "=SUM(A1)|+44 Road|@home|Go|Jail|Go to jail|Station|Utilities|Take card|Notes|\
    Pay £50|42|0|None|Name|Position|Group|Description|Action|House|Red, Blue|Red|Blue|St. Ann's|\
    The Lanes|\"Quoted\"|Crème brûlée|北京路|Невский|🎡|Next station|<b>&amp;|Starting cash|Token|\
    Free Parking|Cards|_x000A_|Get out of jail free|2 stations, rent £5";

fn names() -> Vec<&'static str> {
    NAMES.split('|').collect()
}

fn name() -> impl Strategy<Value = String> {
    prop_oneof![select(names()).prop_map(String::from), "[!-~£é]{1,8}( [!-~]{1,8}){0,3}"]
}

fn sum() -> impl Strategy<Value = Money> {
    prop_oneof![8 => 0..3_000_u64, 1 => Just(0), 1 => Just(Money::LIMIT.pounds())]
        .prop_map(Money::new)
}

fn kind(groups: u8, decks: u8) -> impl Strategy<Value = SquareKind> {
    let rents = || vec((1..5_000_u64).prop_map(Money::new), 1..6);
    prop_oneof![
        4 => (0..groups, sum(), [(); 6].map(|()| sum())).prop_map(|(group, price, rents)| {
            SquareKind::Street { group: GroupId::new(group), price, rents }
        }),
        1 => (sum(), rents()).prop_map(|(price, rents)| SquareKind::Station { price, rents }),
        1 => (sum(), rents()).prop_map(|(price, rents)| SquareKind::Utility { price, rents }),
        1 => sum().prop_map(|amount| SquareKind::Tax { amount }),
        1 => (0..decks).prop_map(|deck| SquareKind::Card { deck: DeckId::new(deck) }),
        1 => select(vec![SquareKind::FreeParking, SquareKind::GoToJail]),
    ]
}

fn effect(size: usize, decks: u8) -> impl Strategy<Value = Effect> {
    (sum(), sum(), 1..=size, 0..decks, any::<u8>(), any::<Index>()).prop_map(
        |(sum, hotel, position, deck, steps, choice)| {
            let square = SquareId::at(position).unwrap();
            *choice.get(&[
                Effect::Collect(sum),
                Effect::Pay(sum),
                Effect::Fine(sum),
                Effect::FineOrDraw(sum, DeckId::new(deck)),
                Effect::CollectEach(sum),
                Effect::PayEach(sum),
                Effect::Advance(square),
                Effect::BackTo(square),
                Effect::Forward(steps),
                Effect::Back(steps),
                Effect::NextStation,
                Effect::NextUtility,
                Effect::Repairs { house: sum, hotel },
                Effect::Jail,
                Effect::Keep,
                Effect::NextStationAt(SpecialRent::Double),
                Effect::NextStationAt(SpecialRent::Dice(steps)),
                Effect::NextUtilityAt(SpecialRent::Double),
                Effect::NextUtilityAt(SpecialRent::Dice(steps)),
                Effect::Miss,
                Effect::Again,
                Effect::Nothing,
            ])
        },
    )
}

fn draft(
    size: usize,
    groups: Vec<&'static str>,
    decks: Vec<&'static str>,
) -> impl Strategy<Value = Draft> {
    let (group_count, deck_count) = (groups.len() as u8, decks.len() as u8);
    let group = |name| {
        (any::<[u8; 3]>(), sum(), sum()).prop_map(move |([red, green, blue], house, hotel)| {
            Group::new(name, Colour(red, green, blue), house, hotel)
        })
    };
    let deck = |title| {
        let card = (name(), effect(size, deck_count)).prop_map(|(text, it)| Card::new(text, it));
        vec(card, 0..8).prop_map(move |cards| Deck::new(title, cards))
    };
    let square =
        (name(), kind(group_count, deck_count)).prop_map(|(name, it)| Square::new(name, it));
    let (groups, decks): (Vec<_>, Vec<_>) =
        (groups.into_iter().map(group).collect(), decks.into_iter().map(deck).collect());
    (vec(square, size), 1..size, groups, decks, [(); 3].map(|()| sum())).prop_map(
        |(squares, jail, groups, decks, [salary, cash, fee])| {
            let mut draft = Draft::default();
            (draft.squares, draft.groups, draft.decks) = (squares, groups, decks);
            (draft.starting_cash, draft.jail_fee) = (cash, fee);
            draft.squares[0].kind = SquareKind::Go { salary };
            draft.squares[jail].kind = SquareKind::Jail;
            draft
        },
    )
}

/// Editions in which every group has a street and every deck a square, as on a sheet.
pub fn editions() -> impl Strategy<Value = Arc<Edition>> {
    let some = |most| subsequence(names(), 1..=most).prop_shuffle();
    let drafts = (2..=16_usize, some(6), some(4))
        .prop_flat_map(|(side, groups, decks)| draft(4 * side, groups, decks));
    drafts.prop_filter_map("unplayable", |draft| {
        let edition = Edition::new(draft).ok()?;
        let is_drawn = |deck| edition.squares().any(|(_, it)| it.kind == SquareKind::Card { deck });
        let all_drawn = edition.decks().all(|(deck, _)| is_drawn(deck));
        all_drawn.then(|| Arc::new(edition))
    })
}
