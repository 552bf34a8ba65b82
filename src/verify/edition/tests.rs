use super::*;
use crate::edition::{Card, Deck, DeckId, Draft, Effect, Money, SquareKind};
use crate::game::Refusal;
use crate::game::machine::State;
use crate::verify::watch::Misprinted;

fn varied(name: &str, edit: impl FnOnce(&mut Draft)) -> Arc<Edition> {
    let mut draft = Edition::built_in(name).unwrap().draft().clone();
    edit(&mut draft);
    Edition::new(draft).unwrap().into()
}

fn ruled_out(edition: &Edition) -> Vec<String> {
    never::all(edition, &Reach::of(edition)).into_iter().map(|never| never.what).collect()
}

#[test]
fn every_rent_and_card_of_the_built_in_editions_is_exercised() {
    for name in [
        "standard",
        "pier",
        "tiny-oddities",
        "tiny-fares",
        "tiny-turns",
        "tiny-money",
        "tiny-moves",
    ] {
        let bench = Bench { edition: &Edition::built_in(name).unwrap(), subject: &Real };
        let (rents, cards) = (bench.rents(), bench.cards());
        assert_eq!((&rents.failure, &cards.failure), (&None, &None), "{name}");
        assert_eq!(
            cards.steps.len(),
            bench.edition.decks().map(|it| it.1.cards.len()).sum::<usize>()
        );
        if name == "standard" {
            let last = "bare £50; whole group £100; 1 house £200; 2 houses £600; 3 houses £1,400; \
                4 houses £1,700; hotel £2,000; mortgaged £0; owner in jail £0.";
            assert_eq!((rents.steps.len(), rents.steps[29].result.as_str()), (30, last));
        }
    }
}

#[test]
fn a_wrong_rent_and_a_card_that_leads_astray_are_caught() {
    let wrong = Misprinted(varied("standard", |draft| {
        if let SquareKind::Street { rents, .. } = &mut draft.squares[39].kind {
            rents[3] += Money::new(1);
        }
        let mut cards = draft.decks[1].cards.iter_mut();
        cards.find(|card| card.effect == Effect::Back(3)).unwrap().effect = Effect::Back(2);
    }));
    let bench = Bench { edition: &Edition::standard(), subject: &wrong };
    let [rents, cards] = [bench.rents(), bench.cards()].map(|trial| trial.failure.unwrap());
    assert!(rents.starts_with("Turing Heights (40)") && rents.contains("£1,400"), "{rents}");
    assert!(cards.starts_with("opportunity-knocks") && cards.contains("not obeyed"), "{cards}");
}

#[test]
fn a_sampled_position_shows_an_action_that_play_never_tries() {
    struct Lenient;
    impl Subject for Lenient {
        fn apply(
            &self,
            game: &mut Game,
            input: Input,
            events: &mut Vec<Event>,
        ) -> Result<(), Refusal> {
            let is_let_by =
                matches!((game.state(), input), (State::InDebt(_), Input::Act(_, Action::End)));
            if is_let_by { Ok(()) } else { game.apply(&input, events) }
        }
    }
    let bench = Bench { edition: &Edition::built_in("tiny-streets").unwrap(), subject: &Lenient };
    let mut trial = Evidence::default();
    let games = bench.random_games(&mut trial);
    assert_eq!(trial.failure, None);
    bench.sample(&games, &mut trial);
    let fault = trial.failure.unwrap();
    assert!(fault.starts_with("InDebt") && fault.ends_with("refuse boot end\n"), "{fault}");
}

#[test]
fn the_standard_board_rules_out_little() {
    assert_eq!(
        ruled_out(&Edition::standard()),
        [
            "Staying on Go to Jail (31)",
            "Paying each player (CARD-4)",
            "A rent set by a card (CARD-9)",
            "Giving up a turn outside jail (CARD-10)",
            "One more throw without a double (CARD-10)",
        ]
    );
}

#[test]
fn a_wall_of_jailers_shuts_off_the_board_unless_a_card_leads_past_it() {
    let wall = |draft: &mut Draft| {
        draft.squares[22..34].iter_mut().for_each(|it| it.kind = SquareKind::GoToJail);
        // The yellow group may not be left without a street.
        draft.squares[36].kind = Edition::standard().draft().squares[26].kind.clone();
    };
    let open = ruled_out(&varied("standard", wall));
    assert!(open.iter().all(|what| !what.starts_with("Buying")), "{open:?}");
    let shut = ruled_out(&varied("standard", |draft| {
        wall(draft);
        draft.decks.iter_mut().for_each(|deck| deck.cards.clear());
    }));
    for what in ["Landing on Turing Heights (40)", "Buying, an auction", "Drawing from Pot Luck"] {
        assert!(shut.iter().any(|it| it.starts_with(what)), "{what}: {shut:?}");
    }
}

#[test]
fn a_deck_without_a_square_is_drawn_only_if_a_card_offers_it() {
    let with = |effect| {
        varied("tiny-turns", |draft| {
            draft.decks.push(Deck::new("spare", vec![Card::new("Rest", Effect::Keep)]));
            draft.decks[0].cards[0].effect = effect;
        })
    };
    let [apart, offered] =
        [Effect::Nothing, Effect::FineOrDraw(Money::ZERO, DeckId::new(2))].map(with);
    assert!(ruled_out(&apart).contains(&"Drawing from spare".to_owned()));
    assert!(
        ruled_out(&offered)
            .iter()
            .all(|what| !what.contains("spare") && !what.contains("jail card"))
    );
    let cards = Bench { edition: &offered, subject: &Real }.cards();
    assert!(cards.failure.is_none() && cards.steps[3].result.contains("drew “Rest”"), "{cards:?}");
}
