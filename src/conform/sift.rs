//! From thousands of wrong answers to a few failures, one for each cause.

use std::collections::BTreeMap;

use super::aspect::Aspects;
use super::bench::{Bench, Mismatch, Slip};
use super::blame::{Record, distinct};
use super::cite::Cite;
use super::examine::Profile;
use super::findings::Failure;
use super::shrink::shrink;
use crate::Rule;

/// How many wrong answers are shrunk for each rule and kind of slip, and in all.
const FOR_EACH: usize = 3;
const IN_ALL: usize = 90;
/// A longer failure is listed only if no shorter one blames any of its rules.
const SHORT: usize = 12;

pub(super) struct Sieve<'a> {
    pub record: Record,
    pub profile: Profile,
    /// Whether there is still time to shrink.
    pub is_wanted: &'a dyn Fn() -> bool,
}

/// What tells one cause from another: whether a ruling excuses it, its prime suspect and its slip.
type Cause = (bool, Option<Rule>, Slip);

impl Sieve<'_> {
    pub fn sift(&self, bench: &mut Bench<'_>, mismatches: &[Mismatch]) -> Vec<Failure> {
        let unseen = bench.unseen();
        let mut causes = BTreeMap::<Cause, Vec<&Mismatch>>::new();
        for mismatch in mismatches {
            let cause = (
                self.excuse(mismatch, unseen).is_some(),
                self.record.blame(mismatch).first().copied(),
                mismatch.slip,
            );
            causes.entry(cause).or_default().push(mismatch);
        }
        // Each cause has its best example shrunk before any has its second.
        let mut picked = Vec::new();
        for ((is_excused, _, slip), mut examples) in causes {
            let count = examples.len();
            examples.sort_by_cached_key(|it| {
                (it.case.is_on_a_small_board(), it.cites.len(), it.case.moves.len())
            });
            let mut kinds = Vec::new();
            examples.retain(|it| {
                !kinds.contains(&it.aspects) && {
                    kinds.push(it.aspects);
                    true
                }
            });
            let most = if slip.is_breakdown() || is_excused { 1 } else { FOR_EACH };
            picked.extend(
                (0..most)
                    .zip(examples)
                    .map(|(rank, it)| (rank, is_excused, usize::MAX - count, it)),
            );
        }
        picked.sort_by_key(|&(rank, is_excused, rarity, _)| (rank, is_excused, rarity));

        let mut found = Vec::new();
        for (_, _, _, mismatch) in picked.into_iter().take(IN_ALL) {
            found.push(self.failure(bench, mismatch, unseen));
        }
        let mut failures: Vec<(Slip, Failure)> = Vec::new();
        // The sort is stable, so the commoner causes stay first.
        found.sort_by_key(|(_, it)| (it.gap.is_some(), it.rules.is_empty(), it.moves > SHORT));
        for (slip, failure) in found {
            if !failures.iter().any(|earlier| repeats((slip, &failure), earlier)) {
                failures.push((slip, failure));
            }
        }
        failures.into_iter().map(|(_, failure)| failure).collect()
    }

    fn excuse(&self, mismatch: &Mismatch, unseen: Aspects) -> Option<Cite> {
        mismatch.excuse(unseen).filter(|_| self.profile == Profile::Brief)
    }

    fn failure(
        &self,
        bench: &mut Bench<'_>,
        mismatch: &Mismatch,
        unseen: Aspects,
    ) -> (Slip, Failure) {
        let (suspects, was_excused) =
            (self.record.blame(mismatch), self.excuse(mismatch, unseen).is_some());
        // A smaller game must not slide into another fault, nor into a ruling.
        let is_alike = |it: &Mismatch| {
            (was_excused || self.excuse(it, unseen).is_none())
                && (self.record.blame(it).first().is_none_or(|rule| suspects.contains(rule))
                    || it.cites.is_empty())
        };
        let is_alive = bench.has_answered;
        let shrunk = shrink(bench, mismatch, is_alike, || is_alive && (self.is_wanted)());
        let excuse = self.excuse(shrunk.as_ref().unwrap_or(mismatch), unseen);
        let rules = match &shrunk {
            Some(shrunk) => self.record.blame_shrunk(shrunk),
            // No rule is to blame for a breakdown that the game does not bring on.
            None if mismatch.slip.is_breakdown() && (!is_alive || (self.is_wanted)()) => Vec::new(),
            None => suspects,
        };
        let rules = distinct(excuse.map(|cite| cite.rule).into_iter().chain(rules));
        let shrunk = shrunk.as_ref().unwrap_or(mismatch);
        (shrunk.slip, Failure::of(shrunk, rules, excuse.and_then(|cite| cite.gap)))
    }
}

/// Whether a failure tells nothing that an earlier one does not.
fn repeats((slip, failure): (Slip, &Failure), (earlier_slip, earlier): &(Slip, Failure)) -> bool {
    let blames =
        |it: &Failure, rule: Option<&Rule>| rule.is_some_and(|rule| it.rules.contains(rule));
    let is_covered = blames(earlier, failure.rules.first());
    if failure.rules.is_empty() {
        return slip == *earlier_slip;
    } else if failure.moves > SHORT && earlier.moves <= SHORT {
        return failure.rules.iter().any(|rule| earlier.rules.contains(rule));
    } else if failure.gap.is_some() && earlier.gap.is_none() {
        // A fault shows in the corners that are ours too.
        return blames(failure, earlier.rules.first());
    }
    let is_the_same = failure.rules.first() == earlier.rules.first();
    let adds_nothing = failure.rules.iter().all(|rule| earlier.rules.contains(rule));
    slip == *earlier_slip
        && (is_the_same || (is_covered && adds_nothing && blames(failure, earlier.rules.first())))
}
