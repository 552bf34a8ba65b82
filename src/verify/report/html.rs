//! The report for people: one page that needs nothing else, and prints.

use super::requirements::{REQUIREMENTS, comes_from, sources};
use super::{GameReport, Report};
use crate::Rule;
use crate::text::{escaped, grouped};
use crate::verify::evidence::Evidence;
use crate::verify::model::{Checked, Depth, Finding, Kind};

const PAGE: &str = include_str!("page.html");

impl Report {
    pub fn html(&self) -> String {
        let parts = [
            ("version", env!("CARGO_PKG_VERSION").to_owned()),
            ("command", if self.depth == Depth::Deep { "verify --deep" } else { "verify" }.into()),
            ("verdict", self.verdict()),
            ("requirements", self.requirements()),
            ("sources", self.sources()),
            ("rules", self.rules().map(|(rule, game)| rule_row(rule, game)).collect()),
            ("transitions", self.games.iter().map(transitions).collect()),
            ("models", self.games.iter().map(models).collect()),
            ("scenarios", self.games.iter().flat_map(|game| &game.evidence).map(story).collect()),
        ];
        // No text can hold one of these comments, as its `<` is escaped.
        let fill = |page: String, (name, part): (_, String)| {
            page.replace(&format!("<!--{name}-->"), &part)
        };
        parts.into_iter().fold(PAGE.to_owned(), fill)
    }

    fn verdict(&self) -> String {
        let faults = self.faults();
        let headline = match faults.len() {
            0 => "<p class=\"verdict pass\">✓ Every check passed</p>".to_owned(),
            count => format!("<p class=\"verdict fail\">✗ Failed checks: {count}</p>"),
        };
        let figures =
            self.summary().map(|(figure, what)| format!("<li><b>{figure}</b> {what}</li>"));
        let faults: String = faults.iter().map(|fault| tag("pre", escaped(fault))).collect();
        format!("{headline}<ul class=\"figures\">{}</ul>{faults}", figures.concat())
    }

    /// Links to these rules, and whether all are kept.
    fn answer(&self, is_wanted: impl Fn(Rule) -> bool) -> [String; 2] {
        let rules: Vec<_> = self.rules().filter(|&(rule, _)| is_wanted(rule)).collect();
        let kept = rules.iter().all(|&(rule, game)| game.keeps(rule));
        [links(rules.iter().map(|&(rule, _)| rule)), mark((!rules.is_empty()).then_some(kept))]
    }

    fn requirements(&self) -> String {
        let rows = REQUIREMENTS.iter().map(|wanted| {
            let [rules, result] = self.answer(|rule| wanted.rules.contains(&rule));
            let answer = format!("{rules} {}", escaped(wanted.elsewhere));
            row([tag("b", wanted.id), escaped(wanted.wish), answer, result])
        });
        rows.collect()
    }

    fn sources(&self) -> String {
        let rows = sources().map(|(source, name)| {
            let [rules, result] = self.answer(|rule| comes_from(rule, &source));
            row([escaped(&name), rules, result])
        });
        rows.collect()
    }
}

fn rule_row(rule: Rule, game: &GameReport) -> String {
    let shown_by = game.evidence_for(rule).map(|evidence| {
        format!("<li><a href=\"#{}\">{}</a></li>", evidence.name, escaped(&evidence.title))
    });
    row([
        format!("<b id=\"{rule}\">{rule}</b>"),
        format!("{}<ul>{}</ul>", marked_up(rule.text()), shown_by.collect::<String>()),
        escaped(rule.source()),
        mark(Some(game.keeps(rule))),
    ])
}

fn transitions(game: &GameReport) -> String {
    let rows = game.chart.transitions().map(|(id, transition)| {
        let scenarios = game.evidence.iter().filter(|one| one.coverage.contains(id)).count();
        let models = game.models.iter().filter(|model| model.coverage.contains(id)).count();
        row([
            escaped(&game.chart.describe(id)),
            links(transition.rules.iter().copied()),
            scenarios.to_string(),
            models.to_string(),
            mark(Some(models > 0)),
        ])
    });
    let heads = ["From → to: trigger [guard] / effect", "Rules", "Scenarios", "Models", "Result"];
    tag("h3", escaped(game.chart.title)) + &table("counts", &heads, rows)
}

fn models(game: &GameReport) -> String {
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
        property(Finding { holds, ..*finding })
    });
    let each = game.models.iter().map(|model| {
        let bounds: String = model.bounds.iter().map(|bound| tag("li", escaped(bound))).collect();
        let own = model.findings.iter().filter(|own| !is_shared(own) || own.holds == Some(false));
        let own: String = own.copied().map(property).collect();
        let example = model.counter_example.iter().map(|example| tag("pre", escaped(example)));
        let (name, concern, example) = (model.name, escaped(model.concern), example.collect::<String>());
        row([
            format!("<b>{name}</b>. {concern}<ul class=\"bounds\">{bounds}</ul><ul class=\"properties\">{own}</ul>{example}"),
            grouped(model.states),
            grouped(model.transitions),
            grouped(model.cuts),
            model.findings.len().to_string(),
            mark(Some(model.passed())),
        ])
    });
    let heads =
        ["Model, bounds and own properties", "States", "Moves", "Cut", "Properties", "Result"];
    format!(
        "<h3>{}</h3><p>In every model:</p><ul class=\"properties\">{}</ul>{}",
        escaped(game.chart.title),
        shared.collect::<String>(),
        table("counts", &heads, each)
    )
}

fn property(finding: Finding) -> String {
    let kind = match finding.kind {
        Kind::Always => "Always",
        Kind::Progress => "Progress",
        Kind::Sometimes => "Sometimes",
    };
    format!("<li>{} <i>{kind}:</i> {}</li>", mark(finding.holds), escaped(finding.words))
}

fn story(evidence: &Evidence) -> String {
    let steps = evidence.steps.iter().map(|step| {
        let comment =
            if step.comment.is_empty() { String::new() } else { tag("i", escaped(&step.comment)) };
        row([tag("code", escaped(&step.statement)), format!("{} {comment}", escaped(&step.result))])
    });
    format!(
        "<article id=\"{name}\"><h3>{} {}</h3><p>{} <code>{name}</code>, for {}</p><table class=\"steps\">{}</table>{}</article>\n",
        mark(Some(evidence.failure.is_none())),
        escaped(&evidence.title),
        if evidence.is_trial { "Trial" } else { "Scenario" },
        links(evidence.rules.iter().copied()),
        steps.collect::<String>(),
        evidence.failure.iter().map(|why| tag("pre", escaped(why))).collect::<String>(),
        name = evidence.name,
    )
}

fn mark(passed: Option<bool>) -> String {
    match passed {
        Some(true) => "<span class=\"pass\">✓ pass</span>",
        Some(false) => "<span class=\"fail\">✗ FAIL</span>",
        None => "<span class=\"open\">not shown</span>",
    }
    .to_owned()
}

fn links(rules: impl Iterator<Item = Rule>) -> String {
    let links = rules.map(|rule| format!("<a class=\"rule\" href=\"#{rule}\">{rule}</a>"));
    links.collect::<Vec<_>>().join(" ")
}

fn table(class: &str, heads: &[&str], rows: impl Iterator<Item = String>) -> String {
    let (heads, rows): (String, String) =
        (heads.iter().map(|head| tag("th", head)).collect(), rows.collect());
    format!("<table class=\"{class}\"><thead><tr>{heads}</tr></thead>\n{rows}</table>")
}

fn row<const N: usize>(cells: [String; N]) -> String {
    tag("tr", cells.map(|cell| tag("td", cell)).concat()) + "\n"
}

fn tag(name: &str, inside: impl AsRef<str>) -> String {
    format!("<{name}>{}</{name}>", inside.as_ref())
}

/// The little Markdown that the rule book's cells use.
fn marked_up(markdown: &str) -> String {
    let between = |html: String, (marker, name): (&str, &str)| {
        let pieces = html.split(marker).enumerate();
        pieces
            .map(|(at, piece)| if at % 2 == 1 { tag(name, piece) } else { piece.into() })
            .collect()
    };
    [("`", "code"), ("**", "b"), ("*", "i")].into_iter().fold(escaped(markdown), between)
}
