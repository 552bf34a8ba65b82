//! Computers on an edition with the cards that the standard one lacks.

use std::sync::Arc;

use property_tycoon::agent::AgentKind;
use property_tycoon::edition::{Card, DeckId, Edition, Effect, Money, SpecialRent};
use property_tycoon::game::Action;
use property_tycoon::notation::Scenario;

/// What the expert does when it may pay £40 or draw this card. Its rival has the next station and
/// the next utility.
fn choice(effect: Effect) -> Action {
    let mut draft = Edition::standard().draft().clone();
    let fine = Effect::FineOrDraw(Money::new(40), DeckId::new(1));
    for (deck, effect) in draft.decks.iter_mut().zip([fine, effect]) {
        deck.cards = vec![Card::new("A card", effect)];
    }
    let script = "players boot cat\ngiven cat lapped\ngiven cat owns 6 13\nboot roll 1 1";
    let game =
        script.parse::<Scenario>().unwrap().run(Arc::new(Edition::new(draft).unwrap())).unwrap();
    AgentKind::named("expert").unwrap().create().decide(game.view(), game.view().waiting().unwrap())
}

#[test]
fn the_expert_weighs_special_rents_and_turns() {
    for (cheap, dear) in [
        (Effect::NextStation, Effect::NextStationAt(SpecialRent::Double)),
        (Effect::NextUtility, Effect::NextUtilityAt(SpecialRent::Dice(10))),
        (Effect::Again, Effect::Pay(Money::new(41))),
        (Effect::Nothing, Effect::Pay(Money::new(41))),
    ] {
        assert_eq!((choice(cheap), choice(dear)), (Action::Draw, Action::Pay), "{cheap:?}");
    }
}
