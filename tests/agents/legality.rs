//! On any edition and with any options, every agent answers legally and ends its turn.

use std::num::NonZeroU32;
use std::sync::Arc;

use property_tycoon::agent::{AgentKind, chances, hint};
use property_tycoon::dice::Seed;
use property_tycoon::edition::{
    Card, Colour, Deck, DeckId, Draft, Edition, Effect, Group, GroupId, Money, Square, SquareId,
    SquareKind,
};
use property_tycoon::game::{Prompt, Setting, Setup};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::Sitting;

/// Mostly ordinary sums, with nothing and the limit among them.
fn sum(most: u64) -> impl Strategy<Value = Money> + Clone {
    prop_oneof![40 => 0..=most, 2 => Just(0), 1 => Just(Money::LIMIT.pounds())].prop_map(Money::new)
}

fn kind(groups: u8) -> impl Strategy<Value = SquareKind> {
    let street = (0..groups, sum(400), [(); 6].map(|()| sum(300)), any::<bool>());
    let by_number = || (sum(300), vec(sum(60), 1..5));
    prop_oneof![
        10 => street.prop_map(|(group, price, mut rents, rising)| {
            if rising {
                rents.sort();
            }
            SquareKind::Street { group: GroupId::new(group), price, rents }
        }),
        2 => by_number().prop_map(|(price, rents)| SquareKind::Station { price, rents }),
        1 => by_number().prop_map(|(price, rents)| SquareKind::Utility { price, rents }),
        1 => sum(200).prop_map(|amount| SquareKind::Tax { amount }),
        3 => (0..2_u8).prop_map(|deck| SquareKind::Card { deck: DeckId::new(deck) }),
        1 => select(vec![SquareKind::FreeParking, SquareKind::GoToJail]),
    ]
}

fn effect(size: usize) -> impl Strategy<Value = Effect> {
    (sum(150), 1..=size, any::<u8>(), 0..14_usize).prop_map(|(sum, position, steps, which)| {
        let (square, deck) = (SquareId::at(position).unwrap(), DeckId::new(steps % 2));
        use Effect::*;
        let money = [Collect, Pay, Fine, CollectEach, PayEach].map(|effect| effect(sum));
        let moves = [Advance(square), BackTo(square), Forward(steps), Back(steps), NextStation];
        let rest = [FineOrDraw(sum, deck), Repairs { house: sum, hotel: sum }, Jail, Keep];
        [&money[..], &moves, &rest].concat()[which]
    })
}

fn edition() -> impl Strategy<Value = Arc<Edition>> {
    let parts = (2..=16_usize, 1..=12_u8).prop_flat_map(|(side, groups)| {
        let decks = vec(vec(effect(side * 4), 0..10), 2);
        let building_prices = vec((sum(150), sum(150)), usize::from(groups));
        (vec(kind(groups), side * 4), decks, building_prices, [sum(300), sum(3000), sum(100)])
    });
    parts.prop_map(|(mut kinds, decks, prices, [salary, starting_cash, jail_fee])| {
        kinds[0] = SquareKind::Go { salary };
        kinds[2] = SquareKind::Jail;
        kinds[3] = SquareKind::Station { price: jail_fee, rents: vec![jail_fee] };
        let (mut draft, mut used) = (Draft::default(), Vec::new());
        // Groups are numbered as they are met, so that none is empty.
        for kind in &mut kinds {
            let SquareKind::Street { group, .. } = kind else { continue };
            if !used.contains(group) {
                let (house, hotel) = prices[group.index()];
                draft.groups.push(Group::new("Grey", Colour(9, 9, 9), house, hotel));
                used.push(*group);
            }
            *group = GroupId::new(used.iter().position(|old| old == group).unwrap() as u8);
        }
        draft.squares = kinds.into_iter().map(|kind| Square::new("Somewhere", kind)).collect();
        let deck = |(name, effects): (_, Vec<_>)| {
            Deck::new(name, effects.into_iter().map(|effect| Card::new("", effect)).collect())
        };
        draft.decks = ["One", "Two"].into_iter().zip(decks).map(deck).collect();
        (draft.starting_cash, draft.jail_fee) = (starting_cash, jail_fee);
        Arc::new(Edition::new(draft).unwrap())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_answer_and_every_hint_is_legal_and_every_turn_ends(
        edition in edition(),
        kinds in vec(select(AgentKind::ALL), 2..=6),
        settings in Just(Vec::from_iter(Setting::all())).prop_shuffle(),
        seed: u64,
    ) {
        let mut setup = Setup::computers(kinds.len());
        settings.into_iter().for_each(|setting| setup.options.set(setting));
        setup.options.rounds = NonZeroU32::new(40);
        let mut sitting = Sitting::new(edition, &setup, &kinds, Seed(seed));
        let (mut count, mut this_turn) = (0, 0);
        while let Some(waiting) = sitting.game.view().waiting() {
            let view = sitting.game.view();
            count += 1;
            if count % 17 == 0 {
                let hint = hint(view).unwrap();
                prop_assert_eq!(view.check(waiting.seat, hint.action), Ok(()), "{:?}", hint);
                let total: f64 = view.in_game().iter().map(|seat| chances(view).of(seat)).sum();
                prop_assert!((total - 1.0).abs() < 1e-9, "the chances add up to {}", total);
            }
            let begins_turn = waiting.prompt == Prompt::Roll && view.doubles() == 0;
            let counts = kinds[waiting.seat.index()] != AgentKind::Random;
            this_turn = if begins_turn { 0 } else { this_turn + u32::from(counts) };
            prop_assert!(this_turn < 500, "{} does not end its turn", kinds[view.turn().index()]);
            sitting.step();
        }
    }
}
