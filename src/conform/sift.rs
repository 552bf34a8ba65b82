//! From thousands of wrong answers to a few failures, one for each cause.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::aspect::Aspects;
use super::bench::{Bench, Mismatch, Slip};
use super::blame::{MOST, Record, distinct};
use super::cite::{Cite, once_each};
use super::examine::Profile;
use super::findings::Failure;
use super::shrink::shrink;
use crate::Rule;

/// How many wrong answers are shrunk for each cause, and in all.
const FOR_EACH: usize = 3;
const IN_ALL: usize = 90;
/// A longer failure is listed only if no shorter one blames any of its rules.
const SHORT: usize = 12;
/// A prime suspect that is less suspect than this may be only a bystander.
const WEAK: f64 = 0.25;

pub(super) struct Sieve<'a> {
    pub record: Record,
    pub profile: Profile,
    /// The fields that the program leaves out.
    pub unseen: Aspects,
    /// Whether there is still time to shrink.
    pub is_wanted: &'a dyn Fn() -> bool,
}

/// A failure, and what is known of the wrong answers that it stands for.
struct Found {
    failure: Failure,
    slip: Slip,
    count: usize,
    /// The rules that all of them cite, if the case against their prime suspect is weak.
    always_there: Vec<Rule>,
}

impl Sieve<'_> {
    pub fn sift(&self, bench: &mut Bench<'_>, mismatches: &[Mismatch]) -> Vec<Failure> {
        let causes = self.causes(mismatches);
        // Each cause has its best example shrunk before any has its second.
        let mut picked = Vec::new();
        for cause in &causes {
            let mut kinds = HashSet::new();
            let unlike = cause.iter().filter(|it| kinds.insert(it.aspects));
            let is_dear = cause[0].slip.is_breakdown() || self.excuse(cause[0]).is_some();
            picked.extend(
                (0..if is_dear { 1 } else { FOR_EACH })
                    .zip(unlike)
                    .map(|(rank, it)| (rank, it, cause)),
            );
        }
        picked.sort_by_key(|&(rank, ..)| rank);
        let found =
            picked.into_iter().take(IN_ALL).map(|(_, it, cause)| self.found(bench, it, cause));
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|Found { failure, .. }| {
            (failure.gap.is_some(), failure.rules.is_empty(), failure.moves > SHORT)
        });

        let mut kept: Vec<Found> = Vec::new();
        for mut one in found {
            if !kept.iter().any(|earlier| one.repeats(earlier)) {
                kept.iter().for_each(|earlier| one.share_the_blame(earlier));
                kept.push(one);
            }
        }
        kept.into_iter().map(|one| one.failure).collect()
    }

    /// The wrong answers by prime suspect and slip: the commonest first, and the plainest of each.
    fn causes<'a>(&self, mismatches: &'a [Mismatch]) -> Vec<Vec<&'a Mismatch>> {
        let mut causes = BTreeMap::<_, Vec<_>>::new();
        for it in mismatches {
            let prime = self.record.blame(it).first().copied();
            causes.entry((self.excuse(it).is_some(), prime, it.slip)).or_default().push(it);
        }
        let mut causes: Vec<_> = causes.into_values().collect();
        causes.sort_by_key(|cause| (self.excuse(cause[0]).is_some(), Reverse(cause.len())));
        for cause in &mut causes {
            cause.sort_by_key(|it| {
                (it.case.is_on_a_small_board(), it.cites.len(), it.case.moves.len())
            });
        }
        causes
    }

    fn excuse(&self, mismatch: &Mismatch) -> Option<Cite> {
        mismatch.excuse(self.unseen).filter(|_| self.profile == Profile::Brief)
    }

    fn found(&self, bench: &mut Bench<'_>, mismatch: &Mismatch, cause: &[&Mismatch]) -> Found {
        let (suspects, was_excused) =
            (self.record.blame(mismatch), self.excuse(mismatch).is_some());
        // A smaller game must not slide into another fault, nor into a ruling.
        let is_alike = |it: &Mismatch| {
            let is_suspected = |rule| it.cites.is_empty() || suspects.contains(rule);
            (was_excused || self.excuse(it).is_none())
                && self.record.blame(it).first().is_none_or(is_suspected)
        };
        let is_alive = bench.has_answered;
        let shrunk = shrink(bench, mismatch, is_alike, || is_alive && (self.is_wanted)());
        let rules = match &shrunk {
            Some(shrunk) => self.record.blame_shrunk(shrunk),
            // No rule is to blame for a breakdown that the game does not bring on.
            None if mismatch.slip.is_breakdown() && (!is_alive || (self.is_wanted)()) => Vec::new(),
            None => suspects,
        };
        let shrunk = shrunk.as_ref().unwrap_or(mismatch);
        let excuse = self.excuse(shrunk);
        let rules = distinct(excuse.map(|cite| cite.rule).into_iter().chain(rules));

        let is_weak = self.record.suspects(shrunk).first().is_some_and(|prime| prime.1 < WEAK);
        let mut always_there = once_each(shrunk.cites.iter().map(|cite| cite.rule));
        let is_cited = |rule, it: &Mismatch| it.cites.iter().any(|cite| cite.rule == rule);
        always_there.retain(|&rule| is_weak && cause.iter().all(|it| is_cited(rule, it)));
        let failure = Failure::of(shrunk, rules, excuse.and_then(|cite| cite.gap));
        Found { failure, slip: shrunk.slip, count: cause.len(), always_there }
    }
}

impl Found {
    fn prime(&self) -> Option<Rule> {
        self.failure.rules.first().copied()
    }

    fn blames(&self, rule: Option<Rule>) -> bool {
        rule.is_some_and(|rule| self.failure.rules.contains(&rule))
    }

    /// Whether the earlier failure's fault is at hand wherever this one shows.
    fn may_follow_from(&self, earlier: &Self) -> bool {
        self.slip.is_breakdown() == earlier.slip.is_breakdown()
            && earlier.prime().is_some_and(|rule| self.always_there.contains(&rule))
    }

    /// Whether it tells nothing that an earlier one does not.
    fn repeats(&self, earlier: &Self) -> bool {
        let (mine, its) = (&self.failure, &earlier.failure);
        let adds_nothing = mine.rules.iter().all(|rule| its.rules.contains(rule));
        if mine.rules.is_empty() {
            self.slip == earlier.slip
        } else if self.may_follow_from(earlier) && 3 * self.count <= earlier.count {
            true
        } else if mine.moves > SHORT && its.moves <= SHORT {
            mine.rules.iter().any(|rule| its.rules.contains(rule))
        } else if mine.gap.is_some() && its.gap.is_none() {
            // A fault shows in the corners that are ours too.
            self.blames(earlier.prime())
        } else if self.slip == earlier.slip {
            self.prime() == earlier.prime() || (adds_nothing && self.blames(earlier.prime()))
        } else {
            // Another slip on the same rule may be another fault, unless it is only a vaguer sign.
            self.prime() == earlier.prime() && !adds_nothing && !self.slip.is_breakdown()
        }
    }

    fn share_the_blame(&mut self, earlier: &Self) {
        if self.may_follow_from(earlier) && !self.blames(earlier.prime()) {
            let Failure { rules, scenario, .. } = &mut self.failure;
            rules.truncate(MOST - 1);
            rules.extend(earlier.prime());
            scenario.rules.clone_from(rules);
        }
    }
}
