//! Playing on from a choice, many times.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::Course;
use super::course::take;
use crate::agent::judgement::{money, pounds};
use crate::agent::master::{Intuition, Master};
use crate::agent::{Agent, AgentKind, Referee};
use crate::dice::{Generator, Seed};
use crate::game::snapshot::Phase;
use crate::game::{Action, Auctions, Game, PerSeat, Prompt, Seat, View, Waiting};

/// The turns of a playout that is to be believed.
pub(super) const DEEP: usize = 16;

/// How hard to look at some choices.
#[derive(Clone, Copy)]
pub(super) struct Trials {
    /// The times that each is played on from.
    pub plays: usize,
    /// How far.
    pub turns: usize,
    pub seed: Seed,
}

impl Trials {
    /// For each course, the chooser's chance at the end of each playout. None, if it is stopped.
    pub fn run(
        self,
        view: View<'_>,
        courses: &[Course],
        stop: &AtomicBool,
    ) -> Option<Vec<Vec<f64>>> {
        let Some(Waiting { seat, .. }) = view.waiting() else { return Some(Vec::new()) };
        let mut results = vec![Vec::with_capacity(self.plays); courses.len()];
        for seed in (0..self.plays as u64).map(|play| self.seed.part(play)) {
            let mut chance = Generator::new(seed);
            let start = rebid(view.imagine(&mut chance), seat, &mut chance);
            for (course, results) in courses.iter().zip(&mut results) {
                if stop.load(Relaxed) {
                    return None;
                }
                let mut game = start.clone();
                for &action in course.actions.iter().filter(|it| !matches!(it, Action::Roll(_))) {
                    take(&mut game, action);
                }
                answer_bids(&mut game, seat, &mut chance.clone());
                play_on(&mut game, self.turns, seed);
                results.push(chance_of(game.view(), seat));
            }
        }
        Some(results)
    }
}

/// Has masters play so many turns, and stops before the next throw. Each seat has dice of its own,
/// so that two games keep the same luck even once a player has missed a turn in one of them.
pub(super) fn play_on(game: &mut Game, mut turns: usize, seed: Seed) {
    let mut dice = PerSeat(Seat::ALL.map(|seat| Generator::new(seed.part(seat.index() as u64))));
    let (mut master, mut referee) = (Master::reserved(Intuition::trained()), Referee::default());
    while let Some(waiting) = game.view().waiting() {
        if waiting.prompt == Prompt::Roll && (turns == 0 || !game.view().throw_is_due()) {
            let Some(fewer) = turns.checked_sub(1) else { return };
            turns = fewer;
        }
        referee.play(game, waiting, &mut master, &mut dice[waiting.seat], &mut ());
    }
}

/// A player's chance by the master's intuition, or their part of the win.
pub(super) fn chance_of(view: View<'_>, seat: Seat) -> f64 {
    match view.verdict().map(|verdict| verdict.winners) {
        Some(winners) => f64::from(winners.contains(seat)) / winners.len() as f64,
        None => Intuition::trained().among_masters(view)[seat],
    }
}

/// Has those who have sealed their bids think again, as the imagined ones are only random.
fn rebid(game: Game, seat: Seat, chance: &mut Generator) -> Game {
    let mut snapshot = game.snapshot();
    let (Phase::Bid { bidders, to_ask, bids, .. }, Auctions::Sealed) =
        (&mut snapshot.waiting, game.view().options().auctions)
    else {
        return game;
    };
    let floor = bids[seat];
    bidders.iter().for_each(|bidder| bids[bidder] = floor);
    *to_ask = *bidders;
    let Ok(mut reopened) = Game::restore(game.view().edition().clone(), &snapshot) else {
        return game;
    };
    reopened.expect_rounds(game.view().rounds_by_clock());
    answer_bids(&mut reopened, seat, chance);
    reopened
}

/// Seals the bids that come before a player's own. Each is some level's, give or take a fifth, so
/// that no bid looks good only because the rival's is known to the pound.
fn answer_bids(game: &mut Game, seat: Seat, chance: &mut Generator) {
    while game.view().options().auctions == Auctions::Sealed
        && let Some(waiting @ Waiting { prompt: Prompt::Bid { min, max, .. }, .. }) =
            game.view().waiting()
        && waiting.seat != seat
    {
        let levels = [AgentKind::Steady, AgentKind::Expert, AgentKind::Master];
        let mut bidder: Box<dyn Agent> = levels[chance.below(3) as usize].create();
        let stretch = 0.8 + chance.below(41) as f64 / 100.0;
        let action = match bidder.decide(game.view(), waiting) {
            Action::Bid(bid) if bid < max => {
                Action::Bid(money(pounds(bid) * stretch).min(max).max(min))
            }
            action => action,
        };
        take(game, action);
    }
}
