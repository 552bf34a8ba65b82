//! The levels under house rules.

use std::num::NonZeroU32;

use property_tycoon::agent::AgentKind::{self, Easy, Expert, Steady};
use property_tycoon::dice::Seed;
use property_tycoon::edition::Edition;
use property_tycoon::game::{Action, Prompt, Setup};

use crate::support::{Sitting, answer, position};

fn sitting(kind: AgentKind, options: &[&str], seed: u64) -> Sitting {
    let mut setup = Setup::computers(4);
    options.iter().for_each(|option| setup.options.set(option.parse().unwrap()));
    setup.options.rounds = NonZeroU32::new(60);
    Sitting::new(Edition::standard(), &setup, &[kind; 4], Seed(seed))
}

#[test]
fn an_open_auction_is_brisk_and_gives_nothing_away() {
    for kind in [Easy, Steady, Expert] {
        let script = "players boot cat spoon; option lap free; option auctions open; \
                      boot roll 2 3; boot decline";
        let mut sitting = sitting(kind, &[], 1);
        sitting.game = position(script);
        let mut bids = Vec::new();
        while sitting.game.view().bidders().is_some() {
            if let Some((_, Action::Bid(bid))) = sitting.step() {
                bids.push(bid.pounds());
            }
        }
        let least = if kind == Easy { 100 } else { 200 };
        assert!(bids.len() <= 20 && bids.last() >= Some(&least), "{kind}: {bids:?}");
    }
}

#[test]
fn an_open_bid_goes_no_higher_than_shuts_out_the_richest_rival() {
    let game = position(
        "players boot cat; option lap free; option auctions open; given boot cash 35; \
         boot roll 2 3; boot decline",
    );
    assert_eq!(answer(Expert, &game).0, "bid 35");
}

#[test]
fn a_prisoner_leaves_while_there_is_much_to_gain_and_otherwise_tries() {
    let hotels = "given square 17 hotel; given square 19 hotel; \
                  given square 20 hotel";
    let hotels = format!(
        "{hotels}; given cat owns 2 4 7 9 10 12 14 15 17 19 20 22 24 25 27 28 30 32 33 35 38 40"
    );
    let landlord = hotels.replace("cat", "boot");
    for (facts, expected) in [
        (format!("given boot jailed 3; {landlord}"), "pay"),
        (format!("given boot jailed 3; {landlord}; given boot holds pot-luck 16"), "use-card"),
        (format!("given boot jailed 1; {landlord}"), "stay"),
        (format!("given boot jailed 3; {hotels}"), "stay"),
    ] {
        let game =
            position(&format!("players boot cat; option lap free; option jail doubles; {facts}"));
        for kind in [Steady, Expert] {
            assert_eq!(answer(kind, &game).0, expected, "{kind}: {facts}");
        }
    }
}

#[test]
fn at_half_price_a_building_is_sold_only_for_a_payment() {
    let mut built = 0;
    for (seed, kind) in (0..8).zip([Steady, Expert].into_iter().cycle()) {
        let mut sitting =
            sitting(kind, &["deal 4", "trading cash", "resale half", "interest on"], seed);
        while let Some(waiting) = sitting.game.view().waiting() {
            let (_, action) = sitting.step().unwrap();
            built += u32::from(matches!(action, Action::Build(_)));
            let is_by_choice = waiting.prompt == Prompt::Manage;
            assert!(
                !(is_by_choice && matches!(action, Action::Demolish(_))),
                "{kind}, seed {seed}"
            );
        }
    }
    assert!(built > 50, "only {built} buildings");
}
