//! Running everything, and what came of it.

mod edition;
mod html;
mod json;
pub(crate) mod page;
mod picture;
mod requirements;
mod story;
#[cfg(test)]
mod tests;

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::edition::Survey;
use super::evidence::Evidence;
use super::games::{GAMES, Verified};
use super::model::{Checkable, Checked, Depth};
use crate::Rule;
use crate::text::grouped;
use statechart::{Chart, Coverage};
pub(crate) use story::story;

/// The rules that no script can show in full, for which a trial will do in place of a scenario.
const SHOWN_BY_TRIAL: [Rule; 3] = [Rule::Setup1, Rule::Setup4, Rule::Setup7];

/// Takes a line of progress.
type Progress<'a> = &'a (dyn Fn(String) + Sync);

/// The results of one run of `tycoon verify`.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    games: Vec<GameReport>,
    /// The user's own edition. Its trials are among Property Tycoon's evidence too.
    survey: Option<Survey>,
}

#[derive(Clone, Debug)]
struct GameReport {
    chart: &'static Chart,
    rules: Vec<Rule>,
    evidence: Vec<Evidence>,
    models: Vec<Checked>,
}

impl GameReport {
    fn run(
        game: &Verified,
        wanted: &dyn Fn(&dyn Checkable) -> bool,
        progress: Progress<'_>,
    ) -> Self {
        let (chart, evidence) = ((game.chart)(), (game.evidence)());
        let passed = evidence.iter().filter(|evidence| evidence.failure.is_none()).count();
        let (title, total) = (chart.title(), evidence.len());
        progress(format!("{title}: {passed} of {total} scenarios and trials pass"));

        let mut models = (game.models)();
        models.retain(|&model| wanted(model));
        // The larger models are listed last, and begun first so that the cores finish together.
        let mut checked: Vec<_> = (models.iter().enumerate().rev().par_bridge())
            .map(|(place, &model)| (place, check(model, progress)))
            .collect();
        checked.sort_by_key(|&(place, _)| place);
        Self {
            chart,
            rules: Rule::ALL.iter().copied().filter(|&rule| (game.has_rule)(rule)).collect(),
            evidence,
            models: checked.into_iter().map(|(_, checked)| checked).collect(),
        }
    }

    fn evidence_for(&self, rule: Rule) -> impl Iterator<Item = &Evidence> {
        self.evidence.iter().filter(move |evidence| evidence.rules.contains(&rule))
    }

    fn scenarios_for(&self, rule: Rule) -> usize {
        self.evidence_for(rule).filter(|evidence| !evidence.is_trial).count()
    }

    fn has_evidence_for(&self, rule: Rule) -> bool {
        self.evidence_for(rule).any(|evidence| !evidence.is_trial || SHOWN_BY_TRIAL.contains(&rule))
    }

    fn keeps(&self, rule: Rule) -> bool {
        self.has_evidence_for(rule) && self.evidence_for(rule).all(|one| one.failure.is_none())
    }

    /// The transitions that the models took.
    fn coverage(&self) -> Coverage {
        self.models.iter().flat_map(|model| model.coverage.iter()).collect()
    }

    fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for evidence in &self.evidence {
            faults.extend(evidence.failure.iter().map(|why| format!("{}: {why}", evidence.name)));
            let strays = evidence.rules.iter().filter(|rule| !self.rules.contains(rule));
            faults
                .extend(strays.map(|rule| format!("{}: {rule} is another game's", evidence.name)));
        }
        let unshown = self.rules.iter().filter(|&&rule| !self.has_evidence_for(rule));
        faults.extend(unshown.map(|rule| format!("{rule} has no scenario")));
        for model in self.models.iter().filter(|model| !model.passed()) {
            let broken = model.findings.iter().filter(|finding| finding.holds == Some(false));
            let broken: Vec<_> = broken.map(|finding| finding.words).collect();
            let way_there = model.counter_example.as_deref().unwrap_or_default();
            let fault = format!("model {} refutes: {}\n{way_there}", model.name, broken.join("; "));
            faults.push(fault.trim_end().to_owned());
        }
        let untaken = self.coverage().missing(self.chart);
        faults.extend(untaken.iter().map(|arrow| format!("no model takes `{arrow}`")));
        faults
    }
}

fn check(model: &dyn Checkable, progress: Progress<'_>) -> Checked {
    let tell = |states, news: &str| {
        progress(format!("  {:<22} {:>11} states  {news}", model.name(), grouped(states)));
    };
    let checked = model.check(&|states| tell(states, "so far"));
    tell(checked.states, if checked.passed() { "ok" } else { "FAILED" });
    checked
}

impl Report {
    /// Runs every game's evidence, and its models down to this depth.
    pub fn run(depth: Depth, progress: Progress<'_>) -> Self {
        let wanted = |model: &dyn Checkable| model.depth() <= depth;
        let games = GAMES.iter().map(|game| GameReport::run(game, &wanted, progress));
        Self { games: games.collect(), survey: None }
    }

    /// The same, with what was found out about a user's edition.
    pub fn with(mut self, survey: Survey) -> Self {
        self.games[0].evidence.splice(..0, survey.trials.iter().cloned());
        Self { survey: Some(survey), ..self }
    }

    /// Everything that is wrong, each in a line but for its counter-example.
    pub fn faults(&self) -> Vec<String> {
        self.games.iter().flat_map(GameReport::faults).collect()
    }

    fn models(&self) -> impl Iterator<Item = &Checked> {
        self.games.iter().flat_map(|game| &game.models)
    }

    /// Each rule, with the report of its game.
    fn rules(&self) -> impl Iterator<Item = (Rule, &GameReport)> {
        self.games.iter().flat_map(|game| game.rules.iter().map(move |&rule| (rule, game)))
    }

    /// How many of the charts' transitions the models took, and how many there are.
    fn transitions(&self) -> (usize, usize) {
        let covered = self.games.iter().map(|game| game.coverage().iter().len()).sum();
        (covered, self.games.iter().map(|game| game.chart.transitions().len()).sum())
    }

    /// The headline figures, each with what it counts.
    pub fn summary(&self) -> [(String, &'static str); 5] {
        let of = |some: usize, all: usize| format!("{some} of {all}");
        let evidence = || self.games.iter().flat_map(|game| &game.evidence);
        let sound = evidence().filter(|evidence| evidence.failure.is_none()).count();
        let kept = self.rules().filter(|&(rule, game)| game.keeps(rule)).count();
        let proved = self.models().filter(|model| model.passed()).count();
        let (covered, total) = self.transitions();
        [
            (of(kept, self.rules().count()), "rules are shown to be kept"),
            (of(sound, evidence().count()), "scenarios and trials pass"),
            (of(covered, total), "transitions of the statecharts are taken"),
            (of(proved, self.models().count()), "models are explored to the end with no fault"),
            (grouped(self.models().map(|model| model.states).sum::<usize>()), "states are checked"),
        ]
    }
}
