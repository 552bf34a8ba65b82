//! Which rules a wrong answer is down to.
//!
//! The suspects are the rules that our machine cited for it. One is the more suspect, the more it
//! has a say in what differs, and the more often the program goes wrong where it is cited.

use std::collections::HashMap;

use super::aspect::*;
use super::bench::{Mismatch, Slip};
use super::cite::{Cite, Role, once_each};
use super::oracle::Oracle;
use crate::Rule;
use crate::game::{Buildings, Resale};

/// The most rules that are blamed for one failure.
pub(super) const MOST: usize = 4;
/// A rule that is less suspect than this share of the prime suspect is let off. It takes less
/// still, if the case against the prime suspect is weak.
const DOUBT: f64 = 0.12;

/// How the program has done where something was cited.
#[derive(Clone, Copy, Default)]
struct Score {
    right: f64,
    wrong: f64,
}

impl Score {
    /// The least share of wrong answers that is likely (Wilson's bound), so that much evidence
    /// counts for more than a little.
    fn least_wrong(self) -> f64 {
        let (wrong, count) = (self.wrong, self.right + self.wrong);
        let spread = (wrong * self.right / count.max(1.0) + 1.0).sqrt();
        let bound = (wrong + 2.0 - 2.0 * spread) / (count + 4.0);
        // The bound is all but nothing for a few wrong answers, and would not tell rules apart.
        bound.max(0.4 * wrong / (count + 2.0))
    }
}

/// The program's record.
#[derive(Clone, Default)]
pub(super) struct Record {
    scores: HashMap<Key, Score>,
    unseen: Aspects,
}

/// What a score is kept for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Cite(Cite),
    Rule(Rule),
}

/// A cite in its particulars, broadly, and as its rule wherever that comes up.
fn keys(cite: Cite) -> [Key; 3] {
    [Key::Cite(cite), Key::Cite(cite.broadly()), Key::Rule(cite.rule)]
}

impl Record {
    pub fn add_right(&mut self, cites: &[Cite]) {
        cites
            .iter()
            .copied()
            .flat_map(keys)
            .for_each(|key| self.scores.entry(key).or_default().right += 1.0);
    }

    pub fn was_ever_right(&self, key: Cite) -> bool {
        self.scores.get(&Key::Cite(key)).is_some_and(|score| score.right > 0.0)
    }

    /// The record with the wrong answers in it. Each counts in full against its prime suspect, and
    /// less against the rules that were merely there too.
    pub fn with(&self, mismatches: &[Mismatch], unseen: Aspects) -> Self {
        let counted = |shares: &dyn Fn(&Mismatch) -> Vec<(Cite, f64)>| {
            let mut record = Self { unseen, ..self.clone() };
            for (cite, share) in mismatches.iter().flat_map(shares) {
                for key in keys(cite) {
                    let score = record.scores.entry(key).or_default();
                    (score.wrong, score.right) = (score.wrong + share, score.right + 1.0 - share);
                }
            }
            record
        };
        let plainly = counted(&|it| {
            let has_a_say = |cite| f64::from(bearing(cite, it, unseen) > 0.1);
            it.cites.iter().map(|&cite| (cite, has_a_say(cite))).collect()
        });
        counted(&|it| {
            let suspects = plainly.suspects(it);
            let most = suspects.first().map_or(1.0, |first| first.1).max(f64::MIN_POSITIVE);
            suspects
                .into_iter()
                .map(|(cite, suspicion)| (cite, (suspicion / most).sqrt()))
                .collect()
        })
    }

    /// The cites of a wrong answer, the most suspect first.
    pub fn suspects(&self, mismatch: &Mismatch) -> Vec<(Cite, f64)> {
        let suspicion = |cite: Cite| {
            let [exactly, broadly, anywhere] =
                keys(cite).map(|key| self.scores.get(&key).map_or(0.0, |it| it.least_wrong()));
            // Of two rules that go wrong together, one that is sound elsewhere is the less suspect.
            let record = exactly.max(broadly) * (0.6 + 0.4 * anywhere);
            (cite, (record + 0.001) * bearing(cite, mismatch, self.unseen))
        };
        let mut suspects: Vec<_> = mismatch.cites.iter().copied().map(suspicion).collect();
        suspects.sort_by(|one, other| other.1.total_cmp(&one.1));
        suspects
    }

    /// The rules to blame, the likeliest first.
    pub fn blame(&self, mismatch: &Mismatch) -> Vec<Rule> {
        let suspects = self.suspects(mismatch);
        let least = suspects.first().map_or(0.0, |first| first.1 * DOUBT.min(first.1));
        let mut rules: Vec<_> =
            suspects.iter().filter(|it| it.1 >= least).map(|it| it.0.rule).collect();
        // A rule that was only nearby does not let off the one that decided the matter.
        if suspects.first().is_some_and(|first| first.0.role != Role::Applied) {
            let decided =
                |cite: Cite| cite.role == Role::Applied && cite.say.intersects(mismatch.aspects);
            rules.extend(suspects.iter().find(|it| decided(it.0)).map(|it| it.0.rule));
        }
        // A field that no rule should have touched is blamed on its own rule.
        let spoken = mismatch.cites.iter().filter(|it| it.say != Aspects::all());
        let said: Aspects = spoken.map(|it| it.say).collect();
        if mismatch.slip == Slip::Position && !said.intersects(mismatch.aspects) {
            let own = FIELDS.iter().find(|field| mismatch.aspects.contains(field.0));
            rules.splice(..0, in_worth(mismatch).into_iter().chain(own.map(|field| field.2)));
        }
        distinct(rules)
    }

    /// As [`blame`](Self::blame), once the case has been shrunk, so that every move in it matters.
    pub fn blame_shrunk(&self, mismatch: &Mismatch) -> Vec<Rule> {
        let (mut oracle, mut rules) = (Oracle::new(mismatch.case.opening.clone()), Vec::new());
        for it in mismatch.case.moves.split_last().map_or(&[][..], |(_, earlier)| earlier) {
            let cites = oracle.play(it.input, Aspects::empty());
            // A refusal that matters has changed something.
            let own = cites.iter().filter(|cite| !it.is_legal && cite.role == Role::Applied);
            rules.extend(own.map(|cite| cite.rule));
        }
        rules.truncate(2);
        // What was done out of sight cannot be let off.
        let unwatched = self.suspects(mismatch).into_iter().filter(|&(cite, suspicion)| {
            let hidden =
                if cite.role == Role::Earlier { self.unseen } else { self.unseen & (AT | LAPPED) };
            cite.say.intersects(hidden) && suspicion > 0.0
        });
        distinct(rules.into_iter().chain(self.blame(mismatch)).chain(unwatched.map(|it| it.0.rule)))
    }
}

/// The first few of the rules, each once.
pub(super) fn distinct(rules: impl IntoIterator<Item = Rule>) -> Vec<Rule> {
    once_each(rules).into_iter().take(MOST).collect()
}

/// How much of a say a cite has in what went wrong, from 0 to 1.
fn bearing(cite: Cite, mismatch: &Mismatch, unseen: Aspects) -> f64 {
    let weight = match cite.role {
        Role::Applied => 1.0,
        Role::Nearby => 0.8,
        Role::Earlier => return if mismatch.rules_out(cite) { 0.0 } else { 0.6 },
    };
    // If both sides find a bill ruinous, its size hardly comes into it.
    let is_ruin =
        mismatch.cites.iter().any(|it| it.rule == Rule::Debt3 && it.role == Role::Applied);
    let is_agreed =
        mismatch.slip == Slip::Position && !mismatch.aspects.intersects(AT | OUT | QUESTION | WHO);
    let weight =
        if is_ruin && is_agreed && cite.rule < Rule::Build1 { weight * 0.2 } else { weight };
    // All else follows from where a token lands.
    let cause = if mismatch.slip == Slip::Position && mismatch.aspects.contains(AT) {
        AT
    } else {
        mismatch.aspects
    };
    // A bankrupt's token is off the board, so there is no telling where it landed.
    let unseen = if is_ruin && !is_agreed { unseen | AT } else { unseen };
    let may_be_hidden = mismatch.slip == Slip::Position && cite.say.intersects(unseen - WINNERS);
    match (cite.say.intersects(cause), cite.say.intersects(mismatch.aspects) || may_be_hidden) {
        (true, _) => weight,
        (false, true) => weight * 0.4,
        (false, false) => weight * 0.03,
    }
}

/// For a wrong worth, the rules that value what the player has.
fn in_worth(mismatch: &Mismatch) -> Vec<Rule> {
    let seat = mismatch.discrepancies.iter().find(|it| it.aspects == WORTH).and_then(|it| it.seat);
    let (Some(seat), Some(stand)) = (seat, mismatch.case.stands().pop()) else { return Vec::new() };
    let (view, owned) = (stand.game.view(), stand.game.view().holdings(seat));
    let is_built = owned.iter().any(|it| view.buildings(it) != Buildings::NONE);
    let valued = [
        (is_built && view.options().resale == Resale::Half, Rule::House6),
        (view.jail_cards(seat).next().is_some(), Rule::Card7),
        (is_built, Rule::Funds2),
        (!owned.is_empty(), Rule::Funds3),
        (true, Rule::End3),
        (true, Rule::Setup7),
    ];
    let is_alone = mismatch.cites.is_empty();
    valued.into_iter().filter(|it| is_alone && it.0).map(|it| it.1).collect()
}
