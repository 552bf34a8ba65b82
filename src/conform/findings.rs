//! What came of testing a program.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::bench::{Mismatch, Slip};
use super::examine::Profile;
use crate::Rule;
use crate::dice::Seed;
use crate::edition::Edition;
use crate::notation::Scenario;
use crate::notation::scenario::BuiltIn;
use crate::text::{counted, grouped, listed};
use crate::verify::report::page::Mark;

/// The most fields that a failure names.
const FIELDS_NAMED: usize = 6;
/// The most rules that a sentence names.
const RULES_NAMED: usize = 12;

pub(crate) struct Findings {
    pub profile: Profile,
    pub seed: Seed,
    pub failures: Vec<Failure>,
    /// Those that the profile lets pass.
    pub differences: Vec<Failure>,
    /// How many right answers show each rule.
    pub agreed: BTreeMap<Rule, usize>,
    /// The scenarios that it played from end to end as we do.
    pub passed: Vec<BuiltIn>,
    /// How many scenarios the protocol can carry from end to end.
    pub scenarios: usize,
    /// How many games were generated.
    pub games: usize,
    /// In how many of both it answered `unsupported`.
    pub unsupported: usize,
    /// How many lines it was sent in them.
    pub lines: usize,
    /// The fields that it never gave.
    pub left_out: Vec<&'static str>,
    pub halt: Option<Halt>,
}

/// Why not all of the games were played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Halt {
    #[error("the test was interrupted")]
    Interrupted,
    #[error("the program never gave an answer")]
    NeverAnswered,
    #[error("the program broke down too often")]
    BrokeDown,
    #[error("the time ran out (`--seconds` gives more)")]
    OutOfTime,
}

/// One way in which the program differs from our machine.
pub(crate) struct Failure {
    /// The likeliest first. None, for a breakdown that no game brings on.
    pub rules: Vec<Rule>,
    /// It passes on our machine, and its last action is the one that went wrong.
    pub scenario: Scenario,
    pub edition: Arc<Edition>,
    pub moves: usize,
    pub expected: String,
    pub got: String,
    /// The question that the client leaves open, if that excuses it.
    pub gap: Option<&'static str>,
}

impl Failure {
    pub(super) fn of(mismatch: &Mismatch, rules: Vec<Rule>, gap: Option<&'static str>) -> Self {
        let Mismatch { case, discrepancies, .. } = mismatch;
        let named = &discrepancies[..discrepancies.len().min(FIELDS_NAMED)];
        let more = if named.len() < discrepancies.len() { ", …" } else { "" };
        let last = case.moves.last().map_or("start".to_owned(), |it| it.input.to_string());
        let (expected, got) = match mismatch.slip {
            Slip::Position => {
                let (ours, theirs): (Vec<_>, Vec<_>) =
                    named.iter().map(|it| (&*it.expected, &*it.got)).unzip();
                (ours.join(", ") + more, theirs.join(", ") + more)
            }
            Slip::Taken => (format!("`{last}` is refused"), "it was taken".to_owned()),
            Slip::Refused => (format!("`{last}` is taken"), "it was refused".to_owned()),
            Slip::Broke | Slip::Stalled => {
                (format!("an answer to `{last}`"), mismatch.trouble.clone().unwrap_or_default())
            }
        };
        let mut scenario = case.scenario(named.iter().map(|it| it.fact.clone()));
        scenario.rules.clone_from(&rules);
        let edition = case.opening.game.view().edition().clone();
        Self { rules, scenario, edition, moves: case.moves.len(), expected, got, gap }
    }

    fn json(&self) -> Value {
        let mut json = json!({
            "rules": Vec::from_iter(self.rules.iter().map(|rule| rule.id())),
            "scenario": self.scenario.to_string(),
            "expected": self.expected,
            "got": self.got,
        });
        if let Some(gap) = self.gap {
            json["open"] = gap.into();
        }
        json
    }
}

impl Findings {
    /// The rules of Property Tycoon.
    pub fn rules() -> impl Iterator<Item = Rule> + Clone {
        Rule::ALL.iter().copied().take_while(|&rule| rule != Rule::Bunco1)
    }

    pub fn mark(&self, rule: Rule) -> Mark {
        if self.failures.iter().any(|failure| failure.rules.first() == Some(&rule)) {
            Mark::Fail
        } else if self.failures.iter().any(|failure| failure.rules.contains(&rule)) {
            Mark::Suspect
        } else if self.differences.iter().any(|it| it.rules.first() == Some(&rule)) {
            Mark::Differs
        } else if self.agreed.contains_key(&rule) {
            Mark::Pass
        } else {
            Mark::NotShown
        }
    }

    /// The rules that have this mark.
    pub fn marked(&self, mark: Mark) -> impl Iterator<Item = Rule> {
        Self::rules().filter(move |&rule| self.mark(rule) == mark)
    }

    /// Showing nothing is no pass.
    pub fn has_passed(&self) -> bool {
        self.failures.is_empty() && !self.agreed.is_empty() && self.halt != Some(Halt::Interrupted)
    }

    pub fn verdict(&self) -> String {
        let likeliest = self.failures.iter().filter_map(|failure| failure.rules.first().copied());
        let blamed = std::collections::BTreeSet::from_iter(likeliest);
        match (self.halt, self.failures.first()) {
            (Some(halt @ (Halt::Interrupted | Halt::NeverAnswered)), _) => {
                format!("Not passed: {halt}")
            }
            (_, Some(first)) if blamed.is_empty() => format!("Failed: {}", first.got),
            (_, Some(_)) if blamed.len() > RULES_NAMED => {
                format!("Failed, on {} rules", blamed.len())
            }
            (_, Some(_)) => {
                format!("Failed, most likely on {}", listed(blamed.iter().map(Rule::to_string)))
            }
            (_, None) if self.agreed.is_empty() => "Not passed: no rule could be shown".to_owned(),
            (_, None) => {
                format!(
                    "Passed: no fault found, and {} of {} rules shown",
                    self.agreed.len(),
                    Self::rules().count()
                )
            }
        }
    }

    /// The headline figures, each with what it counts.
    pub fn summary(&self) -> [(String, &'static str); 6] {
        let count = |mark| self.marked(mark).count();
        [
            (format!("{} of {}", count(Mark::Pass), Self::rules().count()), "rules pass"),
            ((count(Mark::Fail) + count(Mark::Suspect)).to_string(), "are blamed for a failure"),
            (count(Mark::Differs).to_string(), "differ from our rulings, as they may"),
            (
                format!("{} of {}", self.passed.len(), self.scenarios),
                "scenarios are played in full, as we play them",
            ),
            (grouped(self.games), "generated games are played"),
            (grouped(self.lines), "answers are checked"),
        ]
    }

    /// What kept this run from showing more.
    pub fn shortfalls(&self) -> Vec<String> {
        let unshown = match self.marked(Mark::NotShown).count() {
            count if count > RULES_NAMED => counted(count, "rule"),
            _ => listed(self.marked(Mark::NotShown).map(|rule| rule.to_string())),
        };
        let left_out = listed(self.left_out.iter().map(|name| format!("`{name}`")));
        let unsupported = counted(self.unsupported, "game");
        let all = [
            self.halt.map(|halt| format!("Not every game was played: {halt}.")),
            (self.unsupported > 0)
                .then(|| format!("The program answered `unsupported` in {unsupported}.")),
            (!left_out.is_empty())
                .then(|| format!("Never given, and so not compared: {left_out}.")),
            (!unshown.is_empty() && !self.agreed.is_empty())
                .then(|| format!("Not shown: {unshown}.")),
        ];
        all.into_iter().flatten().collect()
    }

    pub fn json(&self) -> Value {
        let rules = Self::rules().map(|rule| {
            let answers = self.agreed.get(&rule).copied().unwrap_or_default();
            let verdict = match self.mark(rule) {
                Mark::Fail | Mark::Suspect => "fail",
                // What the client said of it is kept.
                Mark::Differs if answers > 0 && !matches!(rule.source(), "ruling" | "house") => "pass",
                Mark::Pass => "pass",
                Mark::Differs | Mark::InPart | Mark::NotShown => "not shown",
            };
            json!({ "id": rule.id(), "verdict": verdict, "differs": self.mark(rule) == Mark::Differs, "answers": answers })
        });
        json!({
            "passed": self.has_passed(),
            "verdict": self.verdict(),
            "profile": self.profile,
            "seed": self.seed,
            "rules": rules.collect::<Value>(),
            "failures": self.failures.iter().map(Failure::json).collect::<Value>(),
            "differences": self.differences.iter().map(Failure::json).collect::<Value>(),
            "games": self.games,
            "unsupported": self.unsupported,
            "left_out": self.left_out,
            "stopped": self.halt.map(|halt| halt.to_string()),
        })
    }
}
