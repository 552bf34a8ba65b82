//! Seeded games through a network that loses, repeats and reorders, and machines that die.
//! `GAMES=1000` asks for more.

use rayon::prelude::*;

use super::world::{Who, World, at_random, tycoon};
use crate::bunco::Sides;
use crate::dice::{Generator, Seed};
use crate::edition::Edition;
use crate::net::GameCopy;
use crate::net::message::Message;
use crate::net::minutes::{Mark, Minutes, Note};
use crate::net::protocol::{Input, Stage};
use crate::net::terms::Rules;

/// Each kind of fault, and how often it happened.
#[derive(Clone, Copy, Debug, Default)]
struct Faults {
    lost: usize,
    repeated: usize,
    overtaken: usize,
    cut: usize,
    restarted: usize,
    new_hosts: usize,
    stand_ins: usize,
}

fn set_up(lot: &mut Generator, seed: Seed) -> World {
    let rules = match lot.below(10) {
        0 => Rules::Bunco(Sides::SIX),
        1 => tycoon(
            "standard",
            &["rounds 4", "deal 3", "auctions open", "trading cash", "haggling on"],
        ),
        2 => tycoon("tiny-jail", &["rounds 5", "jail doubles"]),
        3 => tycoon("tiny-money", &["rounds 5"]),
        _ => tycoon("standard", &["rounds 4", "lap free", "trading property"]),
    };
    let machines = 2 + lot.below(3) as usize;
    let seat = |_| Some(lot.below(machines as u64 + 1) as Who).filter(|&who| who < machines);
    let seats = [Some(1)].into_iter().chain((0..1 + seed.0 % 3).map(seat));
    World::playing(rules, &Vec::from_iter(seats), machines, seed)
}

/// The furthest minutes of those whom a new host has to wait for. None of that may be lost.
fn accepted(world: &World, heir: Who, saved: &Minutes) -> Mark {
    let survivors = Vec::from_iter(world.guests().filter(|&who| who != heir));
    let all = || survivors.iter().filter_map(|&who| world.nodes[who].minutes()).chain([saved]);
    let is_awaited = |who| all().all(|it| it.is_here(world.id(who)) && it.host() != world.id(who));
    let awaited = survivors.iter().filter(|&&who| is_awaited(who));
    let marks = awaited.filter_map(|&who| world.nodes[who].minutes()).map(Minutes::mark);
    marks.chain([saved.mark()]).max_by_key(|mark| mark.length).unwrap()
}

fn disturb(world: &mut World, lot: &mut Generator, faults: &mut Faults, kept: &mut Vec<Mark>) {
    let guest = *lot.pick(&Vec::from_iter(world.guests())).unwrap();
    // A new host takes over from one that had taken over fully.
    let follows = |it: &Minutes| {
        it.host() == world.id(world.host) && world.minutes(world.host).reach(it.mark())
    };
    let is_calm = world.nodes.iter().all(|node| node.minutes().is_some_and(follows));
    if world.nodes[world.host].stage() != Stage::Ordering || world.minutes(world.host).is_over() {
        return;
    }
    match lot.below(8) {
        0..=2 => {
            faults.cut += 1;
            world.cut(guest);
            world.link(guest);
        }
        3 | 4 => {
            faults.stand_ins += 1;
            world.cut(guest);
            world.give(world.host, Input::StandIn(world.id(guest)));
            world.link(guest);
        }
        5 => {
            faults.restarted += 1;
            world.join(guest, None);
        }
        _ if is_calm && !world.minutes(world.host).is_barred(world.id(guest)) => {
            faults.new_hosts += 1;
            // Its save may be a little behind what it had seen, though not behind its own entries.
            let (own, id) = (world.minutes(guest), world.id(guest));
            let behind = own.lines().iter().rev().take(lot.below(3) as usize);
            let behind = behind.take_while(|it| it.entry.by != id && !it.entry.deed.is_a_ruling());
            let saved = own.up_to(own.lines().len() - behind.count());
            kept.push(accepted(world, guest, &saved));
            world.change_host(guest, saved);
            world.guests().for_each(|who| world.rejoin(who));
        }
        _ => {}
    }
}

fn play(seed: Seed) -> (Faults, World) {
    let (mut lot, mut faults, mut kept) = (Generator::new(seed), Faults::default(), Vec::new());
    let (mut world, mut idle) = (set_up(&mut lot, seed), 0);
    while world.nodes.iter().any(|node| node.stage() != Stage::Ended) {
        if world.answer(|minutes| Some(at_random(minutes))) {
            idle = 0;
        }
        if lot.below(150) == 0 {
            disturb(&mut world, &mut lot, &mut faults, &mut kept);
        }
        let Some(&ends) = lot.pick(&world.busy()) else {
            idle += 1;
            assert!(
                idle < 30,
                "seed {seed} is stuck: {:?}",
                Vec::from_iter(world.nodes.iter().map(|it| (it.stage(), it.ending())))
            );
            world.tick();
            continue;
        };
        let queue = world.queues.get_mut(&ends).unwrap();
        let fault = lot.below(30);
        let place = if fault < 2 { lot.below(queue.len() as u64) as usize } else { 0 };
        faults.overtaken += usize::from(place > 0);
        let message = queue.remove(place).unwrap();
        match fault {
            2 => {
                faults.lost += 1;
                continue;
            }
            3 => {
                faults.repeated += 1;
                queue.push_back(message.clone());
            }
            _ => {}
        }
        world.hear(ends, Message::decoded(&message.encoded()).unwrap());
    }
    assert_eq!(world.farewells, [], "seed {seed}: an honest machine was sent away");
    let last = world.minutes(world.host);
    assert!(last.is_over() && world.is_alike(), "seed {seed}: the machines end unalike");
    assert!(kept.iter().all(|&mark| last.reach(mark)), "seed {seed}: an accepted action is lost");
    assert!(!last.notes().iter().any(|it| matches!(it, Note::Lied(_) | Note::FalseBid(_))));
    (faults, world)
}

/// The game that was played across machines is one that the machine plays from a script.
fn assert_replays(minutes: &Minutes) {
    let GameCopy::Tycoon(table) = minutes.copy() else { return };
    let (played, edition): (_, std::sync::Arc<Edition>) =
        (minutes.game().unwrap(), table.view().edition().clone());
    assert_eq!(table.game(), played);
    let script =
        table.scenario().unwrap().to_string().parse::<crate::notation::Scenario>().unwrap();
    let [replayed, played] = [&script.run(edition).unwrap(), played].map(|game| game.snapshot());
    assert_eq!((replayed.players, replayed.waiting), (played.players, played.waiting));
}

#[test]
fn on_a_faulty_network_all_machines_end_alike_and_nothing_accepted_is_lost() {
    let games = std::env::var("GAMES").map_or(40, |games| games.parse().unwrap());
    let one = |seed| {
        let (faults, world) = play(Seed(seed));
        assert_replays(world.minutes(world.host));
        (faults, world.minutes(world.host).lines().len())
    };
    let (all, entries): (Vec<Faults>, Vec<usize>) = (0..games).into_par_iter().map(one).unzip();
    let counts = |it: &Faults| {
        [it.lost, it.repeated, it.overtaken, it.cut, it.restarted, it.new_hosts, it.stand_ins]
    };
    let totals: [usize; 7] =
        std::array::from_fn(|kind| all.iter().map(|it| counts(it)[kind]).sum());
    println!(
        "{games} games, {} entries; lost, repeated, overtaken, cut, restarted, new hosts, stand-ins: {totals:?}",
        entries.iter().sum::<usize>()
    );
    assert!(totals.iter().all(|&count| count > 0), "{totals:?}");
}
