//! The protocol, model-checked: every order of delivery, with a change of host and with messages
//! lost, repeated or overtaken at every point. The nodes are the real ones, signatures and all.
//! `FAULTS=2` allows more faults in one run.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::world::{World, bidder, tycoon};
use crate::dice::Seed;
use crate::net::board::Play;
use crate::net::message::Message;
use crate::net::minutes::{Mark, Minutes};
use crate::net::protocol::{Input, Stage};

/// After so many seconds with nothing on the network, the game is taken to be stuck.
const PATIENCE: u8 = 6;

#[derive(Clone)]
struct State {
    world: World,
    /// What is left to spend on faults. A change of host is one.
    faults: u8,
    /// The furthest minutes that any guest had when the host died.
    accepted: Option<Mark>,
    seconds: u8,
}

#[derive(Debug, Default)]
struct Tally {
    states: usize,
    ends: usize,
    new_hosts: usize,
    /// Ends at which the new host had to get entries from the other guest.
    recovered: usize,
}

impl State {
    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.world.nodes.iter().for_each(|node| node.fingerprint(&mut hasher));
        (self.faults, self.accepted, self.seconds, self.world.host).hash(&mut hasher);
        for (ends, queue) in &self.world.queues {
            (ends, queue.len()).hash(&mut hasher);
            for message in queue {
                match message {
                    Message::Room(room) => room.edit.hash(&mut hasher),
                    Message::Lines { after, lines, total, .. } => {
                        (after, lines, total).hash(&mut hasher)
                    }
                    other => other.encoded().hash(&mut hasher),
                }
            }
        }
        hasher.finish()
    }

    /// What must always hold.
    fn check(&self) -> Result<(), String> {
        let world = &self.world;
        if let Some(ending) = world.nodes.iter().find_map(|node| node.ending()) {
            return Err(format!("a machine stops: {ending}"));
        }
        if let Some((who, why)) = world.farewells.first() {
            return Err(format!("machine {who} is sent away: {why}"));
        }
        let host = &world.nodes[world.host];
        let Some(order) = host.minutes().filter(|_| host.stage() != Stage::Gathering) else {
            return Ok(());
        };
        if self.accepted.is_some_and(|mark| !order.reach(mark)) {
            return Err("an accepted action is lost".to_owned());
        }
        let mut guests =
            world.guests().filter(|&who| who != 0).filter_map(|it| world.nodes[it].minutes());
        guests
            .all(|it| order.reach(it.mark()))
            .then_some(())
            .ok_or("two machines differ".to_owned())
    }

    fn after(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut next = self.clone();
        change(&mut next);
        next
    }

    fn faulty(&self, change: impl FnOnce(&mut World)) -> Self {
        self.after(|next| {
            next.faults -= 1;
            change(&mut next.world);
        })
    }

    fn next(&self, tally: &mut Tally) -> Vec<Self> {
        let (world, mut next) = (&self.world, Vec::new());
        for ends in world.busy() {
            next.push(self.after(|it| it.world.deliver(ends)));
            if self.faults > 0 {
                let queue = &world.queues[&ends];
                let take = |it: &mut World, place| it.queues.get_mut(&ends).unwrap().remove(place);
                next.push(self.faulty(|it| drop(take(it, 0))));
                next.push(self.faulty(|it| it.hear(ends, queue[0].clone())));
                next.extend((1..queue.len()).map(|place| {
                    self.faulty(|it| take(it, place).into_iter().for_each(|one| it.hear(ends, one)))
                }));
            }
        }
        let all_know_the_game =
            world.nodes.iter().all(|it| it.minutes().is_some_and(|it| !it.is_over()));
        if self.faults > 0 && world.host == 0 && all_know_the_game {
            let furthest =
                [1, 2].map(|who| world.minutes(who).mark()).into_iter().max_by_key(|it| it.length);
            for heir in [1, 2] {
                tally.new_hosts += 1;
                tally.recovered += usize::from(furthest != Some(world.minutes(heir).mark()));
                let changed = self.faulty(|it| {
                    it.change_host(heir, it.minutes(heir).clone());
                    it.rejoin(3 - heir);
                });
                next.push(Self { accepted: furthest, ..changed });
            }
        }
        next
    }
}

/// Explores all that can follow until the game has had a play that `is_enough`.
fn explore(world: World, is_enough: fn(&Play) -> bool, faults: u8) -> Result<Tally, String> {
    let known = world.nodes[0].minutes().map_or(0, |minutes| minutes.plays().len());
    let is_done = |minutes: &Minutes| minutes.plays().iter().skip(known).any(is_enough);
    let mut stack = vec![State { world, faults, accepted: None, seconds: 0 }];
    let (mut seen, mut tally) = (HashSet::new(), Tally::default());
    while let Some(mut state) = stack.pop() {
        while state.world.answer(|minutes| (!is_done(minutes)).then(|| bidder(minutes))) {}
        if !seen.insert(state.fingerprint()) {
            continue;
        }
        tally.states += 1;
        state.check()?;
        stack.extend(state.next(&mut tally));
        if !state.world.busy().is_empty() {
            continue;
        }
        let world = &state.world;
        let marks = HashSet::<_>::from_iter(
            [world.host, 1, 2].map(|it| world.nodes[it].minutes().map(Minutes::mark)),
        );
        if marks.len() == 1 && is_done(world.minutes(world.host)) {
            tally.ends += 1;
        } else if state.seconds == PATIENCE {
            return Err("the game is stuck".to_owned());
        } else {
            stack.push(state.after(|it| {
                it.seconds += 1;
                it.world.tick();
            }));
        }
    }
    Ok(tally)
}

fn rules() -> crate::net::Rules {
    tycoon("standard", &["lap free", "rounds 50"])
}

fn dealt() -> World {
    World::playing(rules(), &[Some(1), Some(2)], 3, Seed(1))
}

fn assert_sound(name: &str, world: World, is_enough: fn(&Play) -> bool) {
    let faults = std::env::var("FAULTS").map_or(1, |faults| faults.parse().unwrap());
    let tally = explore(world, is_enough, faults).unwrap();
    println!("{name}, with {faults} faults: {tally:?}");
    assert!(tally.ends > 0 && tally.new_hosts > 0 && tally.recovered > 0, "{tally:?}");
}

#[test]
fn the_deal_survives_any_fault_at_any_point() {
    let mut world = World::inviting(rules(), &[Some(1), Some(2)], 3, Seed(1));
    [1, 2].into_iter().for_each(|guest| world.join(guest, None));
    world.settle();
    world.give(0, Input::Start);
    assert_sound("the deal", world, |play| matches!(play, Play::Dealt(_)));
}

#[test]
fn a_throw_survives_any_fault_at_any_point() {
    assert_sound("a throw", dealt(), |play| matches!(play, Play::Input(..)));
}

#[test]
fn an_auction_survives_any_fault_at_any_point() {
    let mut world = dealt();
    world.play_until(bidder, |minutes| minutes.game().unwrap().view().bidders().is_some());
    assert_sound("an auction", world, |play| matches!(play, Play::Opened(_)));
}

#[test]
fn the_checker_sees_a_host_who_does_not_wait_and_a_guest_who_never_answers() {
    let mut world = dealt();
    let earlier = world.minutes(1).clone();
    world.play_until(bidder, |minutes| minutes.plays().len() > 1);
    let accepted = Some(world.minutes(2).mark());
    world.change_host(1, earlier);
    world.give(1, Input::Start);
    let hasty = State { world, faults: 0, accepted, seconds: 0 };
    assert_eq!(hasty.check().unwrap_err(), "an accepted action is lost");

    let mut world = dealt();
    world.cut(2);
    let stuck = explore(world, |play| matches!(play, Play::Input(..)), 0);
    assert_eq!(stuck.unwrap_err(), "the game is stuck");
}
