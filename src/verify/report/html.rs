//! The report for people: one page that needs nothing else, and prints.

use maud::{Markup, html};

use super::requirements::{REQUIREMENTS, comes_from, sources};
use super::{GameReport, Report};
use crate::Rule;
use crate::text::grouped;
use crate::verify::evidence::Evidence;
use crate::verify::model::{Checked, Depth, Finding};

const PAGE: &str = include_str!("page.html");

impl Report {
    pub fn html(&self) -> String {
        let evidence = self.games.iter().flat_map(|game| &game.evidence);
        let parts = [
            ("version", html! { (env!("CARGO_PKG_VERSION")) }),
            ("command", html! { "verify" @if self.depth == Depth::Deep { " --deep" } }),
            ("verdict", self.verdict()),
            ("requirements", self.requirements()),
            ("sources", self.sources()),
            ("rules", html! { @for (rule, game) in self.rules() { (rule_row(rule, game)) } }),
            ("transitions", html! { @for game in &self.games { (transitions(game)) } }),
            ("models", html! { @for game in &self.games { (models(game)) } }),
            ("scenarios", html! { @for one in evidence { (story(one)) } }),
        ];
        // No part can hold one of these comments, as its `<` is escaped.
        let fill = |page: String, (name, part): (_, Markup)| {
            page.replace(&format!("<!--{name}-->"), &part.into_string())
        };
        parts.into_iter().fold(PAGE.to_owned(), fill)
    }

    fn verdict(&self) -> Markup {
        let faults = self.faults();
        html! {
            @if faults.is_empty() { p.verdict.pass { "✓ Every check passed" } }
            @else { p.verdict.fail { "✗ Failed checks: " (faults.len()) } }
            ul.figures { @for (figure, what) in self.summary() { li { b { (figure) } " " (what) } } }
            @for fault in faults { pre { (fault) } }
        }
    }

    /// Links to these rules, and whether all are kept.
    fn answer(&self, is_wanted: impl Fn(Rule) -> bool) -> [Markup; 2] {
        let rules: Vec<_> = self.rules().filter(|&(rule, _)| is_wanted(rule)).collect();
        let kept = rules.iter().all(|&(rule, game)| game.keeps(rule));
        [links(rules.iter().map(|(rule, _)| rule)), mark((!rules.is_empty()).then_some(kept))]
    }

    fn requirements(&self) -> Markup {
        html! { @for wanted in REQUIREMENTS {
            @let [rules, result] = self.answer(|rule| wanted.rules.contains(&rule));
            tr {
                td { b { (wanted.id) } }
                td { (wanted.wish) }
                td { (rules) " " (wanted.elsewhere) }
                td { (result) }
            } "\n"
        } }
    }

    fn sources(&self) -> Markup {
        html! { @for (source, name) in sources() {
            @let [rules, result] = self.answer(|rule| comes_from(rule, &source));
            tr { td { (name) } td { (rules) } td { (result) } } "\n"
        } }
    }
}

fn rule_row(rule: Rule, game: &GameReport) -> Markup {
    html! { tr {
        td { b id=(rule) { (rule) } }
        td {
            (rule.text())
            ul { @for one in game.evidence_for(rule) { li { a href={ "#" (one.name) } { (one.title) } } } }
        }
        td { (rule.source()) }
        td { (mark(Some(game.keeps(rule)))) }
    } "\n" }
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
                td { (links(transition.cites.iter())) }
                td { (scenarios) }
                td { (models) }
                td { (mark(Some(models > 0))) }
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
            td { (mark(Some(model.passed()))) }
        } "\n" } }
    }
}

fn properties(findings: impl Iterator<Item = Finding>) -> Markup {
    html! { ul.properties { @for finding in findings {
        li { (mark(finding.holds)) " " i { (finding.kind) ":" } " " (finding.words) }
    } } }
}

fn story(evidence: &Evidence) -> Markup {
    html! { article id=(evidence.name) {
        h3 { (mark(Some(evidence.failure.is_none()))) " " (evidence.title) }
        p {
            @if evidence.is_trial { "Trial " } @else { "Scenario " }
            code { (evidence.name) } ", for " (links(evidence.rules.iter()))
        }
        table.steps { @for step in &evidence.steps { tr {
            td { code { (step.statement) } }
            td { (step.result) " " @if !step.comment.is_empty() { i { (step.comment) } } }
        } "\n" } }
        @if let Some(why) = &evidence.failure { pre { (why) } }
    } "\n" }
}

fn mark(passed: Option<bool>) -> Markup {
    match passed {
        Some(true) => html! { span.pass { "✓ pass" } },
        Some(false) => html! { span.fail { "✗ FAIL" } },
        None => html! { span.open { "not shown" } },
    }
}

fn links(rules: impl Iterator<Item = impl std::fmt::Display>) -> Markup {
    html! { @for (place, rule) in rules.enumerate() {
        @if place > 0 { " " }
        a.rule href={ "#" (rule) } { (rule) }
    } }
}

fn headings(heads: &[&str]) -> Markup {
    html! { thead { tr { @for head in heads { th { (head) } } } } "\n" }
}
