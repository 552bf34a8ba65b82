//! Drafts made at random, with names chosen to mislead a reader.

use std::mem::take;

use crate::edition::sheet::clean;
use crate::edition::{
    Card, Colour, Deck, DeckId, Draft, Effect, Group, GroupId, Money, SpecialRent, Square,
    SquareId, SquareKind,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

const NAMES: &str = "=SUM(A1)|+44 Road|@home|Go|Jail|Go to jail|Station|Utilities|Take card|Notes|\
    Pay £50|42|0|None|Name|Position|Group|Description|Action|House|Red, Blue|Red|Blue|St. Ann's|\
    The Lanes|\"Quoted\"|Crème brûlée|北京路|Невский|🎡|Next station|<b>&amp;|Starting cash|Token|\
    Free Parking|Cards|_x000A_|Get out of jail free|2 stations, rent £5|Chance|Pot Luck|\
    Community Chest|OK|12|-1|N/A|Set|Colour|Hotel|Price|Deck|Currency|Currency: kr|kr5|Help|Tax|#REF!|\
    4-Oct|'a \"b\" c'|nail 5\"|Property Tycoon edition, format 9|_x005F_|Луна или Марс|Board|Note this";

fn names() -> Vec<&'static str> {
    NAMES.split('|').collect()
}

fn name() -> impl Strategy<Value = String> {
    let typed = prop_oneof!["[!-~£é]{1,8}( [!-~]{1,8}){0,3}", "\\PC{1,12}", "[a-c\"' ]{99}"];
    let typed = typed.prop_map(|text| clean(&text)).prop_filter("blank", |it| !it.is_empty());
    prop_oneof![select(names()).prop_map(String::from), typed]
}

fn sum() -> impl Strategy<Value = Money> {
    prop_oneof![8 => 0..3_000_u64, 1 => Just(0), 1 => Just(Money::LIMIT.pounds())]
        .prop_map(Money::new)
}

fn kind(groups: u8, decks: u8) -> impl Strategy<Value = SquareKind> {
    let rents = || vec(sum(), 1..7);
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

fn draft(size: usize, groups: Vec<String>, decks: Vec<String>) -> impl Strategy<Value = Draft> {
    let (group_count, deck_count) = (groups.len() as u8, decks.len() as u8);
    let group = |name: String| {
        (any::<[u8; 3]>(), sum(), sum()).prop_map(move |([red, green, blue], house, hotel)| {
            Group::new(&name, Colour(red, green, blue), house, hotel)
        })
    };
    let deck = |title: String| {
        let text = prop_oneof![30 => name(), 1 => "\"[a-z]{998}\""];
        let card = (text, effect(size, deck_count)).prop_map(|(text, it)| Card::new(text, it));
        vec(card, 0..8).prop_map(move |cards| Deck::new(&title, cards))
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

/// Drafts that are mostly sound. Any number of groups and decks may be left, even none.
pub fn drafts() -> impl Strategy<Value = Draft> {
    let signs = prop_oneof![
        select(vec!["£", "€", "kr", "R$", "x", "Pay", "to", "円", "−"]).prop_map(String::from),
        "\\PC{1,3}"
    ];
    let drafts = (2..=16_usize, vec(name(), 1..6), vec(name(), 1..=4))
        .prop_flat_map(|(side, groups, decks)| draft(4 * side, groups, decks));
    (drafts, signs, any::<bool>()).prop_map(|(mut draft, sign, are_named_alike)| {
        draft.currency = sign.parse().unwrap_or_default();
        let (groups, decks) = (take(&mut draft.groups), take(&mut draft.decks));
        let used_groups = Vec::from_iter((0..groups.len()).filter(|&index| {
            draft.has(|it| matches!(it, SquareKind::Street { group, .. } if group.index() == index))
        }));
        let is_drawn = |&index: &usize| {
            draft.has(|it| *it == SquareKind::Card { deck: DeckId::new(index as u8) })
        };
        let used_decks = Vec::from_iter((0..decks.len()).filter(is_drawn));
        let among = |used: &[usize], index| used.partition_point(|&it| it < index) as u8;
        for Square { name, kind } in &mut draft.squares {
            if let SquareKind::Street { group, .. } = kind {
                *group = GroupId::new(among(&used_groups, group.index()));
            } else if let SquareKind::Card { deck } = kind {
                if are_named_alike {
                    *name = clean(&decks[deck.index()].name.to_lowercase());
                }
                *deck = DeckId::new(among(&used_decks, deck.index()));
            }
        }
        draft.groups = used_groups.iter().map(|&index| groups[index].clone()).collect();
        draft.decks = used_decks.iter().map(|&index| decks[index].clone()).collect();
        let board = draft.clone();
        draft
            .decks
            .iter_mut()
            .for_each(|deck| deck.cards.retain(|card| board.can_obey(card.effect)));
        draft
    })
}
