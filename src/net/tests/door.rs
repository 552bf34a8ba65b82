//! Who gets in, and what costs a connection.

use proptest::prelude::*;
use statechart::Statechart;

use super::world::{Who, World, at_random, tycoon};
use crate::dice::Seed;
use crate::edition::Edition;
use crate::net::exercise::{PAIRS, hear_messages};
use crate::net::key::{Digest, Purpose, Secret};
use crate::net::message::{Farewell, Message};
use crate::net::protocol::{Ending, Input, Network, Stage, Visit};
use crate::net::terms::{Carried, Holder, Place, Rules};

/// A host with two open seats, and three other machines.
fn lobby() -> World {
    let rules = tycoon("standard", &["rounds 2"]);
    let mut world = World::inviting(rules, &[Some(0), None, None], 4, Seed(1));
    [1, 2].into_iter().for_each(|place| world.give(0, Input::Reseat(Place(place), Holder::Open)));
    world
}

fn pass(world: &World) -> Option<Secret> {
    Some(world.keys[0].pass_for(&world.nodes[0].room().unwrap().charter))
}

fn call(world: &mut World, who: Who, pass: Option<Secret>, names: &[&str]) {
    let names = names.iter().map(|&name| name.to_owned()).collect();
    world.visit(who, Visit { host: world.id(0), pass, names, watches: false, minutes: None });
    world.settle();
}

fn names(world: &World, who: Who) -> Vec<String> {
    let chairs = world.nodes[who].room().unwrap().charter.terms.chairs.iter();
    chairs.map(|chair| chair.name.clone()).collect()
}

#[test]
fn only_the_invited_and_the_admitted_take_seats_and_every_arrow_of_the_chart_is_taken() {
    let mut world = lobby();
    let (invited, wrong) =
        (pass(&world), world.keys[1].secret(Purpose::Invitation, Digest::of(&0)));
    call(&mut world, 1, Some(wrong), &["Eve"]);
    call(&mut world, 2, None, &["Max"]);
    world.tick();
    world.settle();
    assert_eq!(world.farewells, [(1, Farewell::Uninvited)]);
    assert!(world.nodes[2].stage() == Stage::Knocking && world.nodes[2].room().is_none());
    world.give(0, Input::Start);
    assert_eq!(world.nodes[0].stage(), Stage::Inviting);

    world.give(0, Input::Admit(world.id(2)));
    call(&mut world, 3, invited, &["Ivy"]);
    assert_eq!(names(&world, 2), ["Seat 1", "Max", "Ivy"]);
    call(&mut world, 1, invited, &["Eve"]);
    assert_eq!(world.farewells[1], (1, Farewell::NoSeat));

    // Whoever is removed is asked about, invitation or none.
    world.give(0, Input::Remove(world.id(3)));
    call(&mut world, 3, invited, &["Ivy"]);
    assert_eq!((world.nodes[3].stage(), &names(&world, 2)[2][..]), (Stage::Knocking, "Guest 3"));
    world.give(0, Input::Remove(world.id(3)));
    world.hear((0, 3), Message::Bye(Farewell::Removed));
    assert_eq!(world.nodes[3].ending(), Some(&Ending::SentAway(Farewell::Removed)));

    call(&mut world, 1, invited, &["Eve"]);
    world.give(0, Input::Start);
    world.settle();
    (0..2).for_each(|who| world.give(who, Input::Say(format!("I am {who}"))));
    world.settle();
    let heard = world.nodes[2].chat_after(0).0.map(|it| format!("{}: {}", it.who, it.text));
    assert_eq!(Vec::from_iter(heard), ["Seat 1: I am 0", "Eve: I am 1"]);

    // A guest who is stood in for is let in again unasked.
    world.give(0, Input::StandIn(world.id(2)));
    world.rejoin(2);
    world.settle();
    assert!(world.minutes(1).is_here(world.id(2)) && world.told(1).len() == 2);

    world.cut(2);
    world.change_host(1, world.minutes(1).clone());
    world.give(1, Input::Start);
    world.give(0, Input::Leave);
    world.change_host(1, world.minutes(1).clone());
    world.rejoin(2);
    world.settle();
    world.play_until(at_random, |minutes| minutes.plays().len() > 1);
    world.give(1, Input::CallTime);
    world.settle();
    world.play_until(at_random, |minutes| minutes.is_over());
    assert_eq!(world.coverage.missing(Network::chart()), [""; 0]);
    assert_eq!(Network::chart().lint(), []);
}

#[test]
fn a_crowd_at_the_door_does_not_keep_an_invited_guest_out() {
    let mut world = World::inviting(tycoon("standard", &[]), &[Some(0), None], 12, Seed(1));
    world.give(0, Input::Reseat(Place(1), Holder::Open));
    (1..=9).for_each(|who| call(&mut world, who, None, &["Eve"]));
    let invited = pass(&world);
    call(&mut world, 10, invited, &["Ada"]);
    assert_eq!(
        (&world.farewells[..], &names(&world, 10)[1][..]),
        (&[(9, Farewell::Full)][..], "Ada")
    );
}

#[test]
fn names_and_chat_stay_text() {
    let mut world = lobby();
    let invited = pass(&world);
    call(&mut world, 1, invited, &["\u{1b}[2J\u{202e}A very long name indeed", "seat 1"]);
    assert_eq!(names(&world, 1), ["Seat 1", "[2JA very long", "seat 1 3"]);
    world.hear((1, 0), Message::Say(format!("\u{1b}[2Jone\ntwo{}", "!".repeat(1000))));
    let said = &world.nodes[0].chat_after(0).0.next().unwrap().text;
    assert!(said.starts_with(" [2Jone two!") && said.len() == 300);
}

#[test]
fn a_flood_a_silence_and_rubbish_each_cost_the_connection_and_not_the_game() {
    let mut world = World::playing(tycoon("standard", &[]), &[Some(0), None], 4, Seed(1));
    (0..30).for_each(|_| world.hear((1, 0), Message::Say("Hello".to_owned())));
    world.give(0, Input::Heard(world.id(2), Message::decoded(b"{")));
    assert_eq!(world.farewells, [(1, Farewell::TooFast), (2, Farewell::Unsound)]);
    world.give(0, Input::Linked(world.id(3)));
    assert_eq!(world.nodes[0].callers().count(), 1);
    (0..11).for_each(|_| world.give(0, Input::Tick));
    assert_eq!(world.nodes[0].callers().count(), 0);
    assert!(world.answer(|minutes| Some(at_random(minutes))));
}

#[test]
fn an_edition_that_no_file_could_hold_is_refused() {
    let mut world = lobby();
    let invited = pass(&world);
    call(&mut world, 1, invited, &["Ada"]);
    let mut room = world.nodes[0].room().unwrap().clone();
    room.edit.0 += 1;
    let sound = String::from_utf8(Message::Room(room.clone().into()).encoded()).unwrap();
    let jailless = Message::decoded(sound.replace("\"jail\"]", "\"go-to-jail\"]").as_bytes());
    assert!(jailless.unwrap_err().contains("jail"));

    let (mut draft, Rules::Tycoon { edition, .. }) =
        (Edition::standard().draft().clone(), &mut room.charter.terms.rules)
    else {
        unreachable!()
    };
    draft.squares[1].name = "\u{1b}[2J".to_owned();
    *edition = Carried(Edition::new(draft).unwrap().into());
    world.hear((0, 1), Message::Room(room.into()));
    assert!(world.nodes[1].ending().unwrap().to_string().contains("control character"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_message_with_any_number_changed_never_panics(which: usize, place: usize, number: u64, shift in 0..64) {
        let text = String::from_utf8(PAIRS.1[which % PAIRS.1.len()].encoded()).unwrap();
        let starts = Vec::from_iter(text.match_indices(':').map(|it| it.0 + 1));
        let (before, after) = text.split_at(starts[place % starts.len()]);
        let after = after.trim_start_matches(|c: char| c.is_ascii_digit());
        hear_messages(format!("{before}{}{after}", number >> shift).as_bytes());
    }
}

/// `CORPUS=fuzz/corpus/message` writes a start for the fuzzer.
#[test]
fn all_that_is_truly_said_is_read_back_as_it_was() {
    for (number, message) in PAIRS.1.iter().enumerate() {
        hear_messages(&message.encoded());
        if let Some(folder) = std::env::var_os("CORPUS").map(std::path::PathBuf::from) {
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join(number.to_string()), message.encoded()).unwrap();
        }
    }
    assert!(PAIRS.1.len() > 8);
}
