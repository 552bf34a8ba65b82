//! The whole test: the scenarios, then the generated games, and then the search for the causes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::aspect::{FIELDS, LEGAL, say_of};
use super::bench::{Bench, Mismatch, Program, Slip};
use super::blame::Record;
use super::case::Case;
use super::cite::{Cite, Role};
use super::decks;
use super::findings::{Findings, Halt};
use super::generate::Games;
use super::sift::Sieve;
use crate::Rule;
use crate::dice::Seed;
use crate::edition::Edition;
use crate::notation::scenario::BUILT_IN;

/// What a program is held to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Profile {
    /// Only what the client said; a difference from one of our rulings is reported, and is no failure
    #[default]
    Brief,
    /// Every rule, with our rulings
    All,
}

/// What a crash and a stall cost, and how much a program may run up before the games stop.
const CRASH: usize = 1;
const STALL: usize = 8;
const ALLOWANCE: usize = 64;
/// Past this, moves that are like one at which it broke down are no longer sent.
const WARY: usize = 6;
/// The tries that a program has to give its first answer.
const FIRST_TRIES: usize = 2;
/// The most wrong answers that are kept, which a run of the usual length never comes to.
const KEPT: usize = 50_000;

/// A test to run.
pub(crate) struct Examination<'a> {
    pub profile: Profile,
    pub seed: Seed,
    /// How many games to generate.
    pub games: usize,
    /// The edition of most of them, and what a scenario calls it.
    pub edition: (Option<Arc<str>>, Arc<Edition>),
    /// No game begins after this long, and shrinking has half as long again.
    pub time: Duration,
    pub stop: &'a AtomicBool,
}

/// What has come of the games so far.
struct Sitting<'a> {
    bench: Bench<'a>,
    record: Record,
    mismatches: Vec<Mismatch>,
    /// The rules of each move at which it broke down.
    breakdowns: Vec<Vec<Cite>>,
    cost: usize,
    /// The right answers by each rule: those that took the action, and those that refused it.
    counts: BTreeMap<Rule, (usize, usize)>,
    unsupported: usize,
}

impl Examination<'_> {
    /// `progress` is told how many games have been played, and of how many.
    pub fn run(
        &self,
        program: &mut dyn Program,
        mut progress: impl FnMut(usize, usize),
    ) -> Findings {
        let began = Instant::now();
        let mut sitting = Sitting::new(program);
        let mut scenarios: Vec<_> = BUILT_IN
            .iter()
            .chain(&decks::SCENARIOS)
            .filter_map(|&it| Some((it, Case::of(it)?)))
            .collect();
        // The standard edition is the one that a program is likeliest to know.
        scenarios.sort_by_key(|(_, (_, scenario))| scenario.edition.is_some());
        let ways =
            scenarios.iter().map(|(_, (case, scenario))| (case.clone(), scenario.rules.clone()));
        let mut games = Games::new(self.seed, self.edition.clone(), ways.collect());
        let mut aims = Findings::rules().cycle();

        let (planned, mut played) = (scenarios.len() + self.games, 0);
        let (mut passed, mut halt) = (Vec::new(), None);
        while played < planned && halt.is_none() {
            games.unseen = sitting.bench.unseen();
            match scenarios.get(played) {
                Some((built_in, (case, _))) => {
                    passed.extend(sitting.play(case, self.stop).then_some(*built_in))
                }
                None => {
                    _ = sitting.play(&games.aimed_at(aims.next().unwrap_or(Rule::Move1)), self.stop)
                }
            }
            played += 1;
            progress(played, planned);
            let reasons = [
                (self.stop.load(Ordering::Relaxed), Halt::Interrupted),
                (!sitting.bench.has_answered && played >= FIRST_TRIES, Halt::NeverAnswered),
                (sitting.cost >= ALLOWANCE, Halt::BrokeDown),
                (played < planned && began.elapsed() > self.time, Halt::OutOfTime),
            ];
            halt = reasons.into_iter().find_map(|(is_so, reason)| is_so.then_some(reason));
        }

        let (agreed, unseen, answers) =
            (sitting.agreed(), sitting.bench.unseen(), sitting.bench.lines);
        let is_wanted =
            || !self.stop.load(Ordering::Relaxed) && began.elapsed() < self.time.mul_f64(1.5);
        let record = sitting.record.with(&sitting.mismatches, unseen);
        let sieve = Sieve { record, profile: self.profile, unseen, is_wanted: &is_wanted };
        let (differences, failures) =
            (sieve.sift(&mut sitting.bench, &sitting.mismatches).into_iter())
                .partition(|failure| failure.gap.is_some());
        Findings {
            profile: self.profile,
            seed: self.seed,
            failures,
            differences,
            agreed,
            passed,
            scenarios: scenarios.iter().filter(|(_, (case, _))| case.is_sound()).count(),
            games: played.saturating_sub(scenarios.len()),
            unsupported: sitting.unsupported,
            lines: answers,
            left_out: FIELDS.iter().filter(|it| unseen.contains(it.0)).map(|it| it.1).collect(),
            halt,
        }
    }
}

impl<'a> Sitting<'a> {
    fn new(program: &'a mut dyn Program) -> Self {
        let (record, mismatches, breakdowns, counts) = Default::default();
        Self {
            bench: Bench::new(program),
            record,
            mismatches,
            breakdowns,
            cost: 0,
            counts,
            unsupported: 0,
        }
    }

    /// Plays a case, and takes it up again after each thing that goes wrong, so that one fault does
    /// not hide the next. True if it was all played, and all went well.
    fn play(&mut self, case: &Case, stop: &AtomicBool) -> bool {
        let (mut rest, mut is_clean, mut is_unsupported) = (Some(case.clone()), true, false);
        while let Some(case) = rest.filter(|_| self.cost < ALLOWANCE) {
            let shunned = self.shunned();
            let has = |cites: &[Cite], key: &Cite| {
                cites.iter().any(|it| it == key || it.broadly() == *key)
            };
            let played = (self.bench).play(&case, |cites| {
                shunned.iter().any(|keys| keys.iter().all(|key| has(cites, key)))
            });
            // Being told to stop ends the program, which is no fault of its own.
            if stop.load(Ordering::Relaxed) {
                return false;
            }
            for (mut cites, was_taken) in played.agreed {
                cites.retain(|cite| case.bears_on(cite.rule));
                self.record.add_right(&cites);
                let applied = cites.iter().filter(|cite| cite.role == Role::Applied);
                for rule in BTreeSet::from_iter(applied.map(|cite| cite.rule)) {
                    let (taken, refused) = self.counts.entry(rule).or_default();
                    *(if was_taken { taken } else { refused }) += 1;
                }
            }
            is_clean &= played.stopped.is_none() && played.mismatches.is_empty();
            is_unsupported |= played.is_unsupported;
            for mismatch in played.mismatches {
                if mismatch.slip.is_breakdown() {
                    self.cost += if mismatch.slip == Slip::Stalled { STALL } else { CRASH };
                    self.breakdowns.push(mismatch.cites.clone());
                }
                self.mismatches.extend((self.mismatches.len() < KEPT).then_some(mismatch));
            }
            rest = played.stopped.and_then(|lines| case.resumed_after(lines.checked_sub(1)?));
        }
        self.unsupported += usize::from(is_unsupported);
        is_clean
    }

    /// For each breakdown, what was cited there and has never gone well. A move that cites all of
    /// that would most likely break it down again.
    fn shunned(&self) -> Vec<Vec<Cite>> {
        let untried = |cites: &[Cite], key: fn(Cite) -> Cite| {
            let keys = cites.iter().filter(|it| it.role == Role::Applied).copied().map(key);
            Some(Vec::from_iter(keys.filter(|&key| !self.record.was_ever_right(key))))
                .filter(|it| !it.is_empty())
        };
        let breakdowns =
            self.breakdowns.iter().filter(|_| self.cost > WARY && self.bench.has_answered);
        breakdowns
            .filter_map(|it| untried(it, Cite::broadly).or_else(|| untried(it, |cite| cite)))
            .collect()
    }

    /// The right answers that show each rule: a refusal if the rule is one that forbids, and
    /// otherwise a position that has the field which the rule decides.
    fn agreed(&self) -> BTreeMap<Rule, usize> {
        let showing = self.counts.iter().filter_map(|(&rule, &(taken, refused))| {
            let shows = say_of(rule).0;
            let count = if shows == LEGAL { refused } else { taken };
            (count > 0 && self.bench.seen.contains(shows)).then_some((rule, count))
        });
        showing.collect()
    }
}
