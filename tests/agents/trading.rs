//! Offers made and judged.

use std::collections::HashSet;

use property_tycoon::agent::AgentKind::{Buyer, Easy, Expert, Steady};
use property_tycoon::agent::chances;
use property_tycoon::game::{Action, Control, Seat, Trading};

use crate::support::{Sitting, answer, position};

/// The boot lacks one orange, which the cat has, and the cat one red, which the boot has.
const TABLE: &str = "players boot cat spoon goblet; option trading cash; \
    given boot lapped; given cat lapped; given spoon lapped; given goblet lapped; \
    given boot owns 2 13 17 19 25; given cat owns 20 22 24; \
    given spoon owns 4 7 12 27 32 38 6; given goblet owns 9 14 28 33 40 16";

fn offered(facts: &str, terms: &str) -> property_tycoon::game::Game {
    position(&format!("{TABLE}; {facts}; boot roll 4 6; boot trade cat {terms}"))
}

#[test]
fn a_group_for_a_group_is_accepted_but_never_a_group_for_junk() {
    for kind in [Easy, Steady, Expert] {
        assert_eq!(answer(kind, &offered("", "25 for 20")).0, "accept", "{kind}");
        for junk in ["2 for 20", "2,13 for 20", "£250 for 20"] {
            assert_eq!(answer(kind, &offered("", junk)).0, "reject", "{kind}: {junk}");
        }
    }
}

#[test]
fn the_same_swap_is_refused_to_a_leader_who_alone_can_build() {
    for kind in [Steady, Expert] {
        let game = offered("given boot cash 2500; given cat cash 0", "25 for 20");
        assert_eq!(answer(kind, &game).0, "reject", "{kind}");
    }
}

#[test]
fn every_offer_would_raise_the_chances_of_both_sides() {
    let mut offers = 0;
    for seed in 0..12 {
        let trading = [Trading::Property, Trading::Cash][seed as usize % 2];
        let mut sitting = Sitting::standard(&[Steady, Expert, Steady, Expert], trading, 60, seed);
        while let Some((maker, action)) = sitting.step() {
            let Action::Trade(offer) = action else { continue };
            let (mut game, before) = (sitting.game.clone(), chances(sitting.game.view()));
            let partner = game.view().seat_of(offer.to).unwrap();
            game.act(partner, Action::Accept, &mut ()).unwrap();
            let after = chances(game.view());
            assert!(
                [maker, partner].iter().all(|&seat| after.of(seat) > before.of(seat)),
                "{action}"
            );
            offers += 1;
        }
    }
    assert!(offers >= 12, "only {offers} offers");
}

#[test]
fn a_person_who_says_no_never_hears_the_same_offer_and_is_asked_less_and_less() {
    for kind in [Easy, Steady, Expert] {
        let mut offers = 0;
        for seed in 0..10 {
            let mut sitting = Sitting::standard(&[kind, Buyer, Buyer], Trading::Cash, 200, seed);
            sitting.game.hand_over(Seat::Second, Control::Person, &mut ()).unwrap();
            let (mut heard, mut throws) = (HashSet::new(), 0);
            while let Some((seat, action)) = sitting.step() {
                match action {
                    Action::Roll(_) if seat == Seat::First => throws += 1,
                    Action::Trade(offer) if offer.to == sitting.game.view().token(Seat::Second) => {
                        assert!(heard.is_empty() || throws >= 8 << heard.len(), "{kind} pesters");
                        assert!(
                            heard.insert((offer.give.squares, offer.take.squares)),
                            "{kind} repeats"
                        );
                        (throws, offers) = (0, offers + 1);
                    }
                    _ => {}
                }
            }
        }
        assert!(offers > 0, "{kind} made no offer");
    }
}

#[test]
fn the_dearer_a_street_the_more_rounds_it_needs() {
    let duel = "players boot cat; option trading cash; option rounds 200; given boot lapped; \
        given cat lapped; given boot owns 20; given cat owns 17 19";
    for kind in [Easy, Steady, Expert] {
        for (round, price, expected) in
            [(1, 380, "accept"), (200, 380, "reject"), (200, 205, "reject"), (150, 210, "accept")]
        {
            let offer = format!("boot roll 4 6; boot trade cat 20 for £{price}");
            let game = position(&format!("{duel}; given round {round}; {offer}"));
            assert_eq!(answer(kind, &game).0, expected, "{kind}: £{price} in round {round}");
        }
    }
}
