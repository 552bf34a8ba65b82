//! Single decisions that show a level's ideas, and taking a seat in the middle of a game.

use std::collections::BTreeSet;

use property_tycoon::agent::AgentKind::{self, Buyer, Easy, Expert, Steady};
use property_tycoon::dice::Seed;
use property_tycoon::edition::{Edition, SquareId};
use property_tycoon::game::{Action, Game, Prompt, Trading};
use serde_json::json;

use crate::support::{Sitting, answer, position, seated};

const DUEL: &str = "players boot cat; given boot lapped; given cat lapped";

/// The game once an agent has made its arrangements, and how many actions they took.
fn arranged(kind: AgentKind, mut game: Game) -> (Game, usize) {
    let (waiting, mut agent) = (game.view().waiting().unwrap(), kind.create());
    for count in 0.. {
        match agent.decide(game.view(), waiting) {
            Action::End => return (game, count),
            action => game.act(waiting.seat, action, &mut ()).unwrap(),
        }
    }
    unreachable!()
}

#[test]
fn the_expert_sends_to_auction_what_its_rival_cannot_afford() {
    let offer = format!(
        "{DUEL}; given boot owns 17 19; given boot at 15; given cat cash 30; boot roll 2 3"
    );
    let (action, why) = answer(Expert, &position(&offer));
    assert_eq!(action, "decline");
    assert_eq!(
        why,
        "No rival has more than £30, so £31 wins Penny Lane at auction, though its price is £200."
    );
    assert_eq!(
        answer(Expert, &position(&format!("{offer}; boot decline; cat bid 30"))).0,
        "bid 31"
    );
    assert_eq!(answer(Steady, &position(&offer)).0, "buy");
}

#[test]
fn the_expert_moves_its_houses_in_front_of_its_rival_and_then_leaves_them() {
    for (rival_at, busy, quiet) in [(11, 19, 40), (33, 40, 19)] {
        let game = position(&format!(
            "{DUEL}; given boot owns 17 19 20 38 40; given boot cash 900; given cat at {rival_at}; boot roll 4 6"
        ));
        let (game, _) = arranged(Expert, game);
        let houses = |position| game.view().buildings(SquareId::at(position).unwrap()).count();
        assert!(houses(busy) >= 3 && houses(quiet) == 0, "{} and {}", houses(busy), houses(quiet));
        assert_eq!(arranged(Expert, game).1, 0);
    }
}

#[test]
fn jail_is_a_refuge_from_hotels_but_not_for_their_owner() {
    let hotels = "given square 32 hotel; given square 33 hotel; given square 35 hotel";
    let all: Vec<_> = Edition::standard().properties().iter().map(|s| s.to_string()).collect();
    let all = all.join(" ");
    for kind in [Steady, Expert] {
        for (owner, expected) in [("cat", "stay"), ("boot", "pay")] {
            let game = position(&format!(
                "{DUEL}; given {owner} owns {all}; {hotels}; given boot at 26; boot roll 2 3"
            ));
            assert_eq!(answer(kind, &game).0, expected, "{kind}, when the {owner} owns them");
        }
    }
}

#[test]
fn the_expert_learns_how_a_rival_bids() {
    let auction = format!(
        "{DUEL}; given boot owns 17 19; given cat at 15; given turn cat; cat roll 2 3; cat decline"
    );
    let bid_after_seeing = |rival_bid: u32| {
        let (game, mut expert) = (position(&auction), Expert.create());
        for _ in 0..6 {
            let (mut past, mut events) = (position(&format!("{auction}; boot pass")), Vec::new());
            past.act(past.view().turn(), format!("bid {rival_bid}").parse().unwrap(), &mut events)
                .unwrap();
            expert.observe(past.view(), &events);
        }
        match expert.decide(game.view(), game.view().waiting().unwrap()) {
            Action::Bid(bid) => bid.pounds(),
            other => panic!("{other}"),
        }
    };
    let (timid, bold) = (bid_after_seeing(100), bid_after_seeing(400));
    assert!(100 < timid && timid < 400 && 400 < bold, "£{timid} and £{bold}");
}

#[test]
fn a_game_goes_on_the_same_when_its_agents_are_seated_again_from_memory() {
    let kinds = [Easy, Steady, Expert, Buyer];
    for seed in 0..4 {
        let [mut unbroken, mut resumed] =
            [(); 2].map(|()| Sitting::standard(&kinds, Trading::Cash, 60, seed));
        while let Some(step) = unbroken.step() {
            assert_eq!(resumed.step(), Some(step));
            let mut agents = seated(&resumed.game, &kinds, Seed(99));
            for (new, old) in agents.iter_mut().zip(&resumed.agents) {
                new.recall(&serde_json::from_str(&old.memory().to_string()).unwrap());
            }
            resumed.agents = agents;
        }
    }
}

#[test]
fn memories_of_the_first_version_are_taken_up_and_nonsense_is_ignored() {
    let frozen: serde_json::Value = serde_json::from_str(include_str!("memories-1.json")).unwrap();
    for kind in [Easy, Steady, Expert] {
        let mut agent = kind.create();
        assert_ne!(agent.memory(), frozen[kind.name()]);
        agent.recall(&frozen[kind.name()]);
        for nonsense in [json!(null), json!("who?"), json!({"rivals": [-1]})] {
            agent.recall(&nonsense);
        }
        assert_eq!(agent.memory(), frozen[kind.name()]);
    }
}

#[test]
fn every_purchase_bid_and_trade_comes_with_a_sentence() {
    let mut explained = BTreeSet::new();
    for seed in 0..10 {
        let mut sitting = Sitting::standard(&[Easy, Steady, Expert], Trading::Cash, 60, seed);
        while let Some(waiting) = sitting.game.view().waiting() {
            let (seat, action) = sitting.step().unwrap();
            if matches!(waiting.prompt, Prompt::Offer(_) | Prompt::Bid { .. } | Prompt::Trade(_))
                || matches!(action, Action::Trade(_))
            {
                let why = sitting.agents[seat.index()].reason(sitting.game.view());
                assert!(why.is_some_and(|why| why.ends_with('.')), "{action}");
                explained.insert(waiting.prompt.word());
            }
        }
    }
    assert_eq!(explained, ["bid", "manage", "offer", "trade"].into());
}

#[test]
fn the_expert_lets_a_rival_spend_on_what_is_harmless_until_it_has_a_group() {
    let offer = |owned: &str| {
        format!(
            "{DUEL}; given boot owns {owned}; given cat owns 33; given boot at 30; boot roll 2 3"
        )
    };
    let (action, why) = answer(Expert, &position(&offer("32")));
    assert_eq!(action, "decline");
    assert!(why.contains("spends £320"), "{why}");
    let auction = format!("{}; boot decline; cat bid 320", offer("32"));
    assert_eq!(answer(Expert, &position(&auction)).0, "bid 319");
    let (_, why) = answer(Expert, &position(&offer("32 17 19 20")));
    assert!(!why.contains("little harm"), "{why}");
}
