//! What `verify` puts on the page.

use maud::{Markup, html};

use super::page::{Entry, Illustration, Mark, Page, Section, command_line, headings, links};
use super::requirements::REQUIREMENTS;
use super::{GameReport, Report, story};
use crate::Rule;
use crate::text::{counted, grouped};
use crate::verify::evidence::Evidence;
use crate::verify::model::{Checked, Finding};
use crate::verify::trials::SEED;

const METHOD: &str = "Every result comes from this run, on the same state machine that plays the \
    game. A rule passes if it has evidence and all of that evidence passes. A scenario is a short \
    game with the dice written out, in which players go by their tokens and squares by their \
    positions, Go being 1. “given” sets up the position, “refuse” tries something that must not be \
    allowed, and “expect” states what must then be so. Beside each step is what the game did, and \
    in italics why it matters.";

const COVERAGE: &str = "The statechart is the design: it lists every way in which the game can go \
    from one state to another. Each step that the machine took in this run was matched with it, by \
    source, trigger, guard and target. The table counts the scenarios and the models that took \
    each transition; one passes if some model took it.";

const MODELS: [&str; 2] = [
    "A model is a tiny game, played on the real machine with every throw, every order of the cards \
     and every decision, until no new position turns up. A “state” is a position in which the game \
     waits for somebody or is over. A “move” is one input with the automatic steps that follow it, \
     each of which is checked; throws that leave the machine in the same state are all made, but \
     count as one move. Money could grow for ever, so a move that takes anybody over the model's \
     cap is checked and then “cut”: play does not go on from there.",
    "An “always” property holds at every step. A “progress” property says that the game cannot get \
     stuck. A “sometimes” property is a rare case that was reached, so the others do not hold \
     merely because it never came up. The largest models check some properties in only a sample of \
     their states, and their bounds say which.",
];

const LIMITS: &[&str] = &[
    "The models are exhaustive only within their bounds: eight squares, two or three players (four \
     with --deep), a few pounds, and often one or two rounds. A full board has far too many \
     positions. It is covered by the scenarios, by random play and by positions drawn from that, \
     which can find faults but cannot show that there are none.",
    "Each model has one concern. A fault that needs several at once, or five players, could be \
     missed.",
    "That a game ends is not proved, and is not true: without a clock or a round limit it may go on \
     for ever. What is proved is that each turn can be ended.",
    "States are told apart by 76 bits of hash. Two could collide and hide one, with a chance of \
     under one in ten million in a model of a hundred million states.",
    "The dice trials can fail to find a bias; they cannot show that there is none.",
    "The rules are our reading of the client's brief. The window, the spreadsheet reader and the \
     computer players have tests of their own, and are outside this report.",
];

impl Report {
    pub fn html(&self) -> String {
        self.page().html()
    }

    /// The page of a run on the standard edition. A caller may change any part, or add sections.
    pub fn page(&self) -> Page {
        let faults = self.faults();
        let listed = html! { @for fault in &faults { pre { (fault) } } };
        let coverage = html! { p { (COVERAGE) } @for game in &self.games { (transitions(game)) } };
        let checking = html! {
            @for paragraph in MODELS { p { (paragraph) } }
            @for game in &self.games { (models(game)) }
        };
        Page {
            title: "verification report",
            passed: faults.is_empty(),
            verdict: match faults.len() {
                0 => "Every check passed".to_owned(),
                count => format!("{} failed", counted(count, "check")),
            },
            edition: self.survey.as_ref().map_or("standard", |it| &it.name).to_owned(),
            seed: SEED,
            command: command_line(),
            figures: self.summary().into(),
            findings: ((!faults.is_empty()).then(|| Section::new("Failures", listed)).into_iter())
                .chain(self.survey.iter().map(|survey| survey.section()))
                .collect(),
            method: html! { p { (METHOD) } },
            rules: self.rules().map(|(rule, game)| entry(rule, game)).collect(),
            stories: self.games.iter().flat_map(|game| &game.evidence).map(illustration).collect(),
            shows_every_story: true,
            limits: LIMITS.iter().map(ToString::to_string).collect(),
            sections: vec![
                Section::new("What else the client asked for", self.requirements()),
                Section::new("Transition coverage", coverage),
                Section::new("Model checking", checking),
            ],
        }
    }

    fn requirements(&self) -> Markup {
        html! { table {
            (headings(&["Id", "Requirement", "Our rules", "Result"]))
            @for wanted in REQUIREMENTS { tr {
                @let rules: Vec<_> = self.rules().filter(|(it, _)| wanted.rules.contains(it)).collect();
                td { b { (wanted.id) } }
                td { (wanted.wish) }
                td { (links(rules.iter().map(|(rule, _)| rule))) " " (wanted.elsewhere) }
                td { (Mark::of_all(rules.iter().map(|&(rule, game)| game.keeps(rule).into()))) }
            } "\n" }
        } }
    }
}

fn entry(rule: Rule, game: &GameReport) -> Entry {
    let evidence = html! { ul { @for one in game.evidence_for(rule) {
        li { a href={ "#" (one.name) } { (one.title) } @if one.failure.is_some() { " " (Mark::Fail) } }
    } } };
    Entry { rule, mark: game.keeps(rule).into(), evidence }
}

fn illustration(evidence: &Evidence) -> Illustration {
    let heading = html! {
        h4 { (Mark::from(evidence.failure.is_none())) " " (evidence.title) }
        p {
            @if evidence.is_trial { "Trial " } @else { "Scenario " }
            code { (evidence.name) } ", for " (links(&evidence.rules))
        }
        @if let Some(why) = &evidence.failure { pre { (why) } }
    };
    let story = story(evidence.name, heading, &evidence.steps);
    Illustration { rules: evidence.rules.clone(), story, is_drawn: !evidence.is_trial }
}

fn transitions(game: &GameReport) -> Markup {
    let heads = ["From → to: trigger [guard] / effect", "Rules", "Scenarios", "Models", "Result"];
    html! {
        h3 { (game.chart.title()) }
        table.counts { (headings(&heads)) @for (id, transition) in game.chart.transitions() {
            @let scenarios = game.evidence.iter().filter(|one| one.coverage.contains(id)).count();
            @let models = game.models.iter().filter(|model| model.coverage.contains(id)).count();
            tr {
                td { (game.chart.describe(id)) }
                td { (links(&transition.cites)) }
                td { (scenarios) }
                td { (models) }
                td { (Mark::from(models > 0)) }
            } "\n"
        } }
    }
}

fn models(game: &GameReport) -> Markup {
    let is_shared = |finding: &Finding| {
        let has_it = |model: &Checked| model.findings.iter().any(|own| own.words == finding.words);
        game.models.iter().all(has_it)
    };
    let all = || game.models.iter().flat_map(|model| &model.findings);
    let first = game.models.first().map(|model| model.findings.as_slice()).unwrap_or_default();
    let shared = first.iter().filter(|finding| is_shared(finding)).map(|finding| {
        let verdicts = all().filter(|other| other.words == finding.words).map(|other| other.holds);
        let is_refuted = verdicts.clone().any(|holds| holds == Some(false));
        let holds = if is_refuted { Some(false) } else { verdicts.min().flatten() };
        Finding { holds, ..*finding }
    });
    let is_own = |finding: &Finding| !is_shared(finding) || finding.holds == Some(false);
    let heads =
        ["Model, bounds and own properties", "States", "Moves", "Cut", "Properties", "Result"];
    html! {
        h3 { (game.chart.title()) }
        p { "In every model:" }
        (properties(shared))
        table.counts { (headings(&heads)) @for model in &game.models { tr {
            td {
                b { (model.name) } ". " (model.concern)
                ul.bounds { @for bound in &model.bounds { li { (bound) } } }
                (properties(model.findings.iter().copied().filter(is_own)))
                @if let Some(example) = &model.counter_example { pre { (example) } }
            }
            @for count in [model.states, model.transitions, model.cuts] { td { (grouped(count)) } }
            td { (model.findings.len()) }
            td { (Mark::from(model.passed())) }
        } "\n" } }
    }
}

fn properties(findings: impl Iterator<Item = Finding>) -> Markup {
    html! { ul.properties { @for finding in findings {
        li { (finding.holds.map_or(Mark::NotShown, Mark::from)) " " i { (finding.kind) ":" } " " (finding.words) }
    } } }
}
