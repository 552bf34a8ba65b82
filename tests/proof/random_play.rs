//! Arbitrary legal and illegal actions, with every invariant checked after every step.

use std::sync::Arc;

use property_tycoon::edition::{
    Card, Colour, Deck, DeckId, Draft, Edition, Effect, Group, GroupId, Money, Square, SquareId,
    SquareKind,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::arbitrary::{Move, Table, attempt, open};

/// A failure is reported as the scenario that leads to it, which proptest shrinks.
fn plays_soundly(edition: Arc<Edition>, table: Table, moves: &[Move]) -> Result<(), TestCaseError> {
    let mut game = open(edition.clone(), table);
    for &next in moves {
        if let Err(violation) = attempt(&mut game, next) {
            return Err(TestCaseError::fail(format!("{violation}\n{}", game.scenario())));
        }
    }
    let replayed = game.scenario().run(edition);
    prop_assert!(replayed.is_ok(), "{replayed:?}\n{}", game.scenario());
    Ok(())
}

fn sum() -> impl Strategy<Value = Money> + Clone {
    prop_oneof![4 => 0..6_u64, 8 => 0..400_u64, 1 => Just(Money::LIMIT.pounds())]
        .prop_map(Money::new)
}

fn deck() -> impl Strategy<Value = DeckId> {
    (0..4_u8).prop_map(DeckId::new)
}

fn square() -> impl Strategy<Value = SquareKind> {
    let street = (0..GROUPS, sum(), proptest::array::uniform6(sum()));
    prop_oneof![
        5 => street.prop_map(|(group, price, rents)| SquareKind::Street { group: GroupId::new(group), price, rents }),
        1 => (sum(), vec(sum(), 1..5)).prop_map(|(price, rents)| SquareKind::Station { price, rents }),
        1 => (sum(), vec(sum(), 1..3)).prop_map(|(price, rents)| SquareKind::Utility { price, rents }),
        1 => sum().prop_map(|amount| SquareKind::Tax { amount }),
        4 => deck().prop_map(|deck| SquareKind::Card { deck }),
        1 => prop_oneof![Just(SquareKind::FreeParking), Just(SquareKind::GoToJail)],
    ]
}

fn effect(size: usize) -> impl Strategy<Value = Effect> {
    use Effect::*;
    let place = (1..=size).prop_map(|position| SquareId::at(position).unwrap());
    (0..15_usize, sum(), sum(), place, deck(), any::<u8>()).prop_map(
        |(kind, sum, hotel, place, deck, steps)| {
            let money = [Collect, Pay, Fine, CollectEach, PayEach].map(|effect| effect(sum));
            let moves = [Advance(place), BackTo(place), Forward(steps), Back(steps), NextStation];
            let others =
                [NextUtility, FineOrDraw(sum, deck), Repairs { house: sum, hotel }, Jail, Keep];
            [money, moves, others].concat()[kind]
        },
    )
}

const GROUPS: u8 = 3;

prop_compose! {
    /// From 8 to 64 squares, with free and priceless things, empty decks and cards that loop.
    fn edition()(size in (2..=16_usize).prop_map(|side| side * 4))(
        others in vec(square(), size - 7),
        decks in vec(vec(effect(size), 0..7), 4),
        prices in vec((sum(), sum()), usize::from(GROUPS)),
        (salary, jail_fee, price) in (sum(), sum(), sum()),
        turned in 0..size - 1,
    ) -> Edition {
        // One of each that a card may lead to, or that a group needs.
        let streets = (0..GROUPS).map(|group| SquareKind::Street { group: GroupId::new(group), price, rents: [price; 6] });
        let (station, utility) = (SquareKind::Station { price, rents: vec![price] }, SquareKind::Utility { price, rents: vec![price] });
        let mut kinds: Vec<_> = streets.chain([station, utility, SquareKind::Jail]).chain(others).collect();
        kinds.rotate_left(turned);
        kinds.insert(0, SquareKind::Go { salary });

        let mut draft = Draft::default();
        draft.squares = kinds.into_iter().map(|kind| Square::new("Square", kind)).collect();
        draft.groups = prices.into_iter().map(|(house, hotel)| Group::new("Group", Colour(0, 0, 0), house, hotel)).collect();
        let cards = |effects: Vec<Effect>| effects.into_iter().map(|effect| Card::new("Card", effect)).collect();
        draft.decks = ["a", "b", "c", "d"].into_iter().zip(decks).map(|(name, effects)| Deck::new(name, cards(effects))).collect();
        draft.jail_fee = jail_fee;
        Edition::new(draft).unwrap()
    }
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    vec(any::<u32>().prop_map(u32::to_be_bytes), 0..400)
}

proptest! {
    // `PROPTEST_CASES` asks for more than the usual 256.
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2018),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_breaks_the_standard_edition(table: Table, moves in moves()) {
        plays_soundly(Edition::standard(), table, &moves)?;
    }

    #[test]
    fn nothing_breaks_a_generated_edition(edition in edition(), table: Table, moves in moves()) {
        plays_soundly(Arc::new(edition), table, &moves)?;
    }
}

/// Random play seldom calls time at just this moment.
#[test]
fn time_may_run_out_before_anybody_has_thrown() {
    let mut game = open(Edition::standard(), Table::default());
    assert_eq!((game.time_up(), game.time_up()), (Ok(true), Ok(false)));
}
