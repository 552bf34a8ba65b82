//! Machines that try to choose, foresee or take back what is not theirs to.

use std::time::Duration;

use super::world::{Who, World, bidder, tycoon};
use crate::dice::Seed;
use crate::edition::Money;
use crate::game::machine::Input as GameInput;
use crate::game::{Action, Prompt, Seat, Token};
use crate::net::board::Play;
use crate::net::key::{Digest, Identity, Purpose};
use crate::net::message::{Farewell, Message};
use crate::net::minutes::{Deed, Minutes, Move, Objection};
use crate::net::protocol::{Ending, Input, Intent, Stage};
use crate::net::terms::Rules;

/// The host has the third seat, and the first guest is to throw.
fn dealt(seed: u64) -> World {
    let rules = tycoon("standard", &["lap free", "rounds 50"]);
    World::playing(rules, &[Some(1), Some(2), Some(0)], 3, Seed(seed))
}

/// The throw has been asked for, and both guests' shares are on their way to the host.
fn drawing(seed: u64) -> World {
    let mut world = dealt(seed);
    world.answer(|minutes| Some(bidder(minutes)));
    [(1, 0), (0, 1), (0, 2)].into_iter().for_each(|ends| world.deliver(ends));
    world
}

fn last_play(world: &World) -> Play {
    world.minutes(world.host).plays().last().unwrap().clone()
}

fn propose(world: &mut World, who: Who, deed: Deed) {
    let entry = world.minutes(who).signed(&world.keys[who], deed);
    world.hear((who, world.host), Message::Propose(entry));
    world.settle();
}

fn at_an_auction() -> World {
    let mut world = dealt(1);
    let a_guest_bids_first = |minutes: &Minutes| {
        let view = minutes.game().unwrap().view();
        view.bidders().is_some() && view.turn() == Seat::First
    };
    world.play_until(bidder, a_guest_bids_first);
    world
}

fn asked(world: &World) -> Who {
    let (_, machine) = world.minutes(0).asked().unwrap();
    (0..3).find(|&who| world.id(who) == machine).unwrap()
}

#[test]
fn a_guest_acts_for_no_seat_but_its_own_and_names_no_dice() {
    let roll = Deed::Act(Move(Token::Boot, "roll 6 6".parse().unwrap()));
    let away = Deed::Away(dealt(1).id(2));
    let usurp = Deed::Host { without: Vec::new() };
    for (who, deed) in [(2, Deed::Throw), (1, roll), (1, away), (1, usurp), (1, Deed::TimeUp)] {
        let mut world = dealt(1);
        let before = world.minutes(0).mark();
        propose(&mut world, who, deed);
        assert_eq!(world.farewells, [(who, Farewell::Unsound)]);
        assert_eq!((world.minutes(0).mark(), world.nodes[0].stage()), (before, Stage::Ordering));
    }
}

#[test]
fn a_host_cannot_act_for_a_guest_or_reveal_before_one() {
    let world = dealt(1);
    let mut minutes = world.minutes(1).clone();
    let own = minutes.signed(&world.keys[0], Deed::Throw);
    assert_eq!(minutes.enter(own.clone()), Err(Objection::OutOfTurn));
    let forged = crate::net::minutes::Entry { by: world.id(1), ..own };
    assert_eq!(minutes.enter(forged), Err(Objection::Forged));
    assert_eq!(drawing(1).minutes(0).owed_by(&world.keys[0]), None);
}

#[test]
fn a_false_share_is_named_to_everybody_and_the_throw_is_the_same_when_the_true_one_comes() {
    let (mut honest, mut world) = (drawing(1), drawing(1));
    honest.settle();
    let share = world.keys[1].secret(Purpose::Bid, Digest::of(&0));
    propose(&mut world, 1, Deed::Reveal { share, next: share.lock() });
    assert_eq!(world.farewells, [(1, Farewell::Unsound)]);
    assert_eq!(world.told(2), ["Seat 1 revealed a number that does not fit their commitment."]);
    assert_eq!(world.nodes[2].awaited(), [world.id(1)]);
    world.join(1, None);
    world.settle();
    assert_eq!(last_play(&world), last_play(&honest));
}

#[test]
fn leaving_and_returning_gives_the_same_throw_to_a_guest_and_to_a_host() {
    for seed in 0..6 {
        let (mut honest, mut guest_left, mut host_left) =
            (drawing(seed), drawing(seed), drawing(seed));
        honest.settle();
        guest_left.join(1, None);
        guest_left.settle();
        host_left.change_host(0, host_left.minutes(0).clone());
        [1, 2].into_iter().for_each(|guest| host_left.rejoin(guest));
        host_left.settle();
        assert!(matches!(last_play(&honest), Play::Input(GameInput::Act(_, Action::Roll(_)), _)));
        assert_eq!(
            [last_play(&guest_left), last_play(&host_left)],
            [last_play(&honest), last_play(&honest)]
        );
    }
}

#[test]
fn a_withheld_share_is_named_and_its_machine_comes_back_to_its_seat() {
    let mut world = drawing(1);
    world.cut(1);
    world.settle();
    world.give(0, Input::Remove(world.id(1)));
    world.settle();
    world.link(1);
    world.settle();
    let told = [
        "withheld a share of a draw, so it is made afresh",
        "left, and a computer stands in",
        "came back",
    ];
    assert_eq!(world.told(2), told.map(|what| format!("Seat 1 {what}.")));
    assert!(world.is_alike() && world.minutes(0).is_here(world.id(1)));
}

#[test]
fn a_host_who_leaves_a_draw_to_be_made_afresh_does_not_get_its_seat_back() {
    let mut world = drawing(1);
    world.change_host(2, world.minutes(2).clone());
    world.rejoin(1);
    world.settle();
    world.rejoin(0);
    world.settle();
    assert!(
        world.told(1).contains(&"Seat 3 could have seen that draw, and so may only watch.".into())
    );
    assert!(world.is_alike() && !world.minutes(2).is_here(world.id(0)));
}

#[test]
fn a_host_gets_no_new_throw_by_handing_the_game_to_a_second_key() {
    let world = drawing(1);
    let (mut minutes, second) = (world.minutes(0).clone(), Identity::from_bytes([7; 32]));
    let take_over = || Deed::Host { without: Vec::new() };
    minutes.enter(minutes.signed(&second, take_over())).unwrap();
    assert_eq!(minutes.enter(minutes.signed(&world.keys[0], take_over())), Err(Objection::Barred));

    // Nor by handing it to a guest, whose share is in already.
    let (mut honest, mut world) = (drawing(1), drawing(1));
    honest.settle();
    [(1, 0), (0, 1)].into_iter().for_each(|ends| world.deliver(ends));
    world.change_host(1, world.minutes(1).clone());
    world.rejoin(0);
    world.settle();
    world.rejoin(2);
    world.settle();
    assert_eq!(last_play(&world), last_play(&honest));
}

#[test]
fn a_new_host_does_not_take_up_a_game_that_a_guest_has_played_alone() {
    let mut world = dealt(1);
    let mut alone = world.clone();
    alone.change_host(1, alone.minutes(1).clone());
    alone.give(1, Input::Start);
    alone.play_until(bidder, |minutes| minutes.plays().len() > 5);
    world.change_host(2, world.minutes(2).clone());
    world.join(1, Some(alone.minutes(1).clone()));
    world.settle();
    assert_eq!(world.minutes(2).plays().len(), 1);
    assert!(matches!(world.nodes[1].ending(), Some(Ending::Rewritten(_))));
}

#[test]
fn a_host_who_was_left_out_comes_back_though_the_first_lines_to_it_are_lost() {
    let mut world = World::playing(tycoon("standard", &[]), &[Some(0), Some(1)], 2, Seed(1));
    world.answer(|minutes| Some(bidder(minutes)));
    world.change_host(1, world.minutes(1).clone());
    world.rejoin(0);
    [(0, 1), (1, 0), (0, 1)].into_iter().for_each(|ends| world.deliver(ends));
    world.queues.get_mut(&(1, 0)).unwrap().pop_front();
    world.settle();
    world.tick();
    world.settle();
    assert!(world.is_alike() && world.minutes(1).is_here(world.id(0)));
    assert!(world.nodes[0].tell_dropped().unwrap().contains("the last 1 of its entries"));
}

#[test]
fn a_guest_cannot_mortgage_and_redeem_for_ever() {
    let mut world = World::playing(tycoon("standard", &["deal 1"]), &[Some(1), None], 2, Seed(1));
    let deed = world.minutes(0).game().unwrap().view().holdings(Seat::First).first().unwrap();
    let is_managing =
        |it: &Minutes| it.game().unwrap().view().waiting().unwrap().prompt == Prompt::Manage;
    world.play_until(bidder, is_managing);
    let (mut minutes, guest) = (world.minutes(0).clone(), &world.keys[1]);
    let mut taken = 0;
    for action in [Action::Mortgage(deed), Action::Redeem(deed)].into_iter().cycle().take(2000) {
        let Some(deed) = minutes.deed_for(guest, action) else { break };
        minutes.enter(minutes.signed(guest, deed)).unwrap();
        taken += 1;
    }
    assert!((990..=1000).contains(&taken) && minutes.deed_for(guest, Action::End).is_some());
}

#[test]
fn throws_are_even_and_the_order_of_the_unseen_cards_tells_nothing() {
    let (mut totals, mut cards) = ([0_u32; 13], std::collections::HashSet::new());
    for seed in 0..360 {
        let rules = tycoon("standard", &[]);
        let mut world = World::playing(rules, &[Some(0), None], 1, Seed(seed));
        let opening = world.minutes(0).game().unwrap().clone();
        world.answer(|minutes| Some(bidder(minutes)));
        let Play::Input(GameInput::Act(_, Action::Roll(throw)), drawn) = last_play(&world) else {
            panic!("no throw was made");
        };
        totals[usize::from(throw.total())] += 1;
        // The order in which every machine holds the unseen cards does not say which comes.
        cards.extend(drawn.iter().map(|&card| (card, opening.top_card(card.deck()) == Some(card))));
    }
    let expected = |total: usize| 10.0 * (6 - total.abs_diff(7)) as f64;
    let deviation = |total| (f64::from(totals[total]) - expected(total)).powi(2) / expected(total);
    // One fair run in a thousand is over this.
    assert!((2..=12).map(deviation).sum::<f64>() < 29.6, "{totals:?}");
    assert!(cards.iter().filter(|(_, was_on_top)| !was_on_top).count() > 12, "{cards:?}");
}

#[test]
fn no_bid_can_be_opened_until_all_are_sealed_and_a_withheld_one_is_a_pass() {
    let mut world = at_an_auction();
    let first = asked(&world);
    let (occasion, place) = (world.minutes(0).mark().digest, world.minutes(0).asked().unwrap().0);
    world.answer(|_| Some(Action::Bid(Money::new(777))));
    world.settle();
    let secret = world.keys[first].secret(Purpose::Bid, occasion);
    assert_eq!(
        world.minutes(0).allows(world.id(first), &Deed::Open(place, secret)),
        Err(Objection::OutOfTurn)
    );
    let early = Message::Propose(
        world.minutes(first).signed(&world.keys[first], Deed::Open(place, secret)),
    );
    assert!(world.clone().watch_for_secrets(first, &early).is_err());

    world.cut(first);
    while world.answer(|minutes| Some(bidder(minutes))) {
        world.settle();
    }
    assert_eq!(world.nodes[0].awaited(), [world.id(first)]);
    world.give(0, Input::Remove(world.id(first)));
    let Play::Opened(bids) = last_play(&world) else { panic!("the bids are not opened") };
    assert_eq!(bids[0].1, Action::Pass);
    assert!(world.told(0)[0].ends_with("withheld a sealed bid, which counts as a pass."));
}

#[test]
fn a_sealed_bid_of_more_than_its_maker_has_is_named_and_is_a_pass() {
    let mut world = at_an_auction();
    let first = asked(&world);
    let secret = world.keys[first].secret(Purpose::Bid, world.minutes(0).mark().digest);
    propose(&mut world, first, Deed::Seal { lock: secret.lock(), masked: secret.mask(u64::MAX) });
    world.play_until(bidder, |minutes| matches!(minutes.plays().last(), Some(Play::Opened(_))));
    assert!(world.told(0)[0].ends_with("sealed an illegal bid, which counts as a pass."));
}

#[test]
fn a_different_digest_stops_a_guest() {
    let mut world = dealt(1);
    world.answer(|minutes| Some(bidder(minutes)));
    world.deliver((1, 0));
    let Some(Message::Lines { lines, .. }) = world.queues.get_mut(&(0, 2)).unwrap().front_mut()
    else {
        panic!("nothing was sent");
    };
    lines[0].digest = Digest::of(&0);
    world.deliver((0, 2));
    assert!(matches!(world.nodes[2].ending(), Some(Ending::Differs(_, Objection::Differs))));
    assert_eq!(world.nodes[2].stage(), Stage::Ended);
    world.settle();
    assert!(world.nodes[1].chat_after(0).0.any(|line| line.text.contains("differs")));
}

#[test]
fn an_old_save_takes_back_nothing_that_a_guest_has_seen() {
    let mut world = dealt(1);
    let old = world.minutes(0).clone();
    world.play_until(bidder, |minutes| minutes.plays().len() > 12);
    let latest = world.minutes(0).mark();
    let mut recovered = world.clone();
    recovered.change_host(0, old.clone());
    [1, 2].into_iter().for_each(|guest| recovered.rejoin(guest));
    recovered.settle();
    assert!(recovered.is_alike() && recovered.minutes(0).reach(latest));

    // A host who goes on from it regardless, and keeps the guests in the game, is refused.
    let mut rewound: Minutes = old;
    rewound.enter(rewound.signed(&world.keys[0], Deed::Host { without: Vec::new() })).unwrap();
    world.change_host(0, rewound);
    world.rejoin(1);
    world.settle();
    assert!(matches!(world.nodes[1].ending(), Some(Ending::Rewritten(_))));
    assert_eq!(world.minutes(1).mark(), latest);
}

#[test]
fn the_host_hurries_a_guest_who_stalls_and_calls_time_by_the_clock() {
    let Rules::Tycoon { edition, options, .. } = tycoon("standard", &[]) else { unreachable!() };
    let [time_limit, turn_limit] = [120, 30].map(|it| Some(Duration::from_secs(it)));
    let rules = Rules::Tycoon { edition, options, time_limit, turn_limit };
    let mut world = World::playing(rules, &[Some(1), Some(0)], 2, Seed(1));
    let mut wait = |seconds| {
        for _ in 0..seconds {
            world.tick();
            world.settle();
        }
        (world.told(1), world.minutes(1).game().unwrap().view().time_is_up())
    };
    assert_eq!(wait(90), (vec![], false));
    assert_eq!(wait(1).0[0], "Seat 1 ran out of time.");
    assert!(wait(30).1);

    // An answer that was meant for a question that has passed is given to no other.
    let stale = Intent::throw(Default::default());
    let before = world.minutes(0).mark();
    (0..2).for_each(|who| world.give(who, Input::Intend(stale)));
    world.settle();
    assert_eq!(world.minutes(0).mark(), before);
}
