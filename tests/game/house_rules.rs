//! What no scenario can show of the house rules: the deal, and boards unlike the built-in ones.

use std::collections::HashSet;
use std::sync::Arc;

use property_tycoon::dice::{Generator, Seed};
use property_tycoon::edition::{Edition, Effect, Money};
use property_tycoon::game::{Game, Seat, Setup};
use property_tycoon::notation::Scenario;

fn dealt(edition: &str, players: usize, option: &str, seed: u64) -> Game {
    let mut setup = Setup::computers(players);
    setup.options.set(option.parse().unwrap());
    Game::new(Edition::built_in(edition).unwrap(), &setup, &mut Generator::new(Seed(seed))).unwrap()
}

/// Plays a script, whose lines are parted by semicolons, with each deck's top card changed.
fn with_card(effect: Effect, script: &str) {
    let mut draft = Edition::standard().draft().clone();
    draft.decks.iter_mut().for_each(|deck| deck.cards[0].effect = effect);
    let scenario: Scenario = script.replace(';', "\n").parse().unwrap();
    scenario.run(Arc::new(Edition::new(draft).unwrap())).unwrap();
}

#[test]
fn everyone_is_dealt_the_same_number_free_or_as_many_as_go_round() {
    for (edition, players, option, each) in [
        ("standard", 6, "deal 4", 4),
        ("standard", 2, "deal 1", 1),
        ("tiny-market", 2, "deal 3", 1),
        ("tiny-market", 3, "deal 3", 0),
    ] {
        let game = dealt(edition, players, option, 1);
        let view = game.view();
        assert_eq!((game.validate(), view.lapped()), (Ok(()), view.seats()));
        for seat in view.seats().iter() {
            assert_eq!(view.holdings(seat).len(), each, "{edition}, {option}");
            assert_eq!(view.cash(seat), view.edition().starting_cash());
        }
    }
}

#[test]
fn the_deal_is_the_seeds_and_any_property_may_come_up() {
    assert_eq!(dealt("standard", 2, "deal 4", 9), dealt("standard", 2, "deal 4", 9));
    let hand = |seed| dealt("standard", 2, "deal 4", seed).view().holdings(Seat::Second);
    let seen: HashSet<_> = (0..100).flat_map(hand).collect();
    assert_eq!(seen.len(), Edition::standard().properties().len());
}

#[test]
fn a_creditor_who_takes_a_deed_counts_as_lapped() {
    with_card(
        Effect::CollectEach(Money::new(100)),
        "players boot cat spoon; option estate creditor; given cat lapped; given cat cash 0; \
         given cat owns 2; boot roll 1 1; expect cat out; expect boot owns 2; expect boot lapped; \
         expect boot cash 1600",
    );
}

#[test]
fn a_card_still_gives_a_throw_after_the_double_that_frees_and_that_double_counts() {
    with_card(
        Effect::Again,
        "players boot cat; option jail doubles; given boot jailed 3; boot stay; boot roll 6 6; \
         boot end; boot roll 1 1; boot end; boot roll 1 1; expect boot jailed 3",
    );
}
