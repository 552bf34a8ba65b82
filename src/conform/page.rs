//! What `conform` puts on the printable page.

use maud::{Markup, html};

use super::examine::Profile;
use super::findings::{Failure, Findings};
use crate::Rule;
use crate::notation::Scenario;
use crate::notation::scenario::{BuiltIn, Run};
use crate::text::grouped;
use crate::verify::evidence::Told;
use crate::verify::report::page::{Entry, Illustration, Mark, Page, Section, command_line, links};
use crate::verify::report::story;

const METHOD: &str = "The program and our own machine were given the same positions and the same \
    actions, legal and illegal, and every answer was compared. A rule passes if the program gave \
    right answers that rest on it, and no failure is blamed on it. Beside each step of a scenario \
    is what our machine does. Players go by their tokens, and squares by their positions, Go being 1.";

const FAILURES: &str = "Each is the smallest game that was found to show it, and goes wrong at its \
    last action. The rules are in order of suspicion: the first is the likeliest to be broken, and \
    the others may be sound. Beside each step, and in the pictures, is what our machine \
    does.";

const DIFFERENCES: &str = "The client leaves these questions open, and the program does not answer \
    them as we do. That is no failure.";

const LIMITS: [&str; 5] = [
    "This is a test, and not a proof: a fault that none of these games comes upon is missed.",
    "The dice and the decks are given to the program, so whether it throws and shuffles fairly is \
     not tested (MOVE-1, SETUP-4). Nor is how it sets up a new game or what it shows on a screen \
     (SETUP-2, SETUP-7, HOUSE-1, HOUSE-11), or whether bids stay secret.",
    "The order of a deck is seen only as its cards are drawn, and comes round only on small boards.",
    "It is not asked how the cards of CARD-10 combine with doubles, with jail or with each other.",
    "The program is seen only through its answers. If an adapter plays the rules itself, it is the \
     adapter that has been tested.",
];

impl Findings {
    /// The report, for a run whose generated games were on this edition.
    pub fn html(&self, edition: String) -> String {
        let profile = match self.profile {
            Profile::Brief => {
                "The profile is “brief”: the program is held only to what the client said."
            }
            Profile::All => "The profile is “all”: the program is held to our rulings too.",
        };
        let findings = [
            ("Failures", FAILURES, FAILURE, &self.failures),
            ("Other readings of the brief", DIFFERENCES, DIFFERENCE, &self.differences),
        ];
        let findings = findings.into_iter().filter(|part| !part.3.is_empty()).map(|(title, about, kind, all)| {
            let body = html! { p { (about) } @for (number, one) in (1..).zip(all) { (told(kind, number, one)) } };
            Section::new(title, body)
        });
        let passed: Vec<_> =
            self.passed.iter().filter_map(|&it| Some((it, it.scenario().ok()?))).collect();
        let page = Page {
            title: "conformance report",
            passed: self.has_passed(),
            verdict: self.verdict(),
            edition,
            seed: self.seed,
            command: command_line(),
            figures: self.summary().into(),
            findings: findings.collect(),
            method: html! { p { (profile) " " (METHOD) } },
            rules: Self::rules().map(|rule| self.entry(rule, &passed)).collect(),
            stories: passed
                .iter()
                .filter_map(|(it, scenario)| illustration(*it, scenario))
                .collect(),
            shows_every_story: false,
            limits: self.shortfalls().into_iter().chain(LIMITS.map(str::to_owned)).collect(),
            sections: Vec::new(),
        };
        page.html()
    }

    fn entry(&self, rule: Rule, passed: &[(BuiltIn, Scenario)]) -> Entry {
        let mentions = |kind: &str, all: &[Failure], most: usize| {
            html! { @for (number, one) in (1..).zip(all) {
                @if let Some(place) = one.rules.iter().take(most).position(|&it| it == rule) { li {
                    a href={ "#" (kind.to_lowercase()) "-" (number) } { (kind) " " (number) }
                    @if place > 0 { ", though " (links([one.rules[0]])) " is likelier" }
                    ": expected " (one.expected) "; got " (one.got)
                } }
            } }
        };
        let evidence = html! { ul {
            (mentions(FAILURE, &self.failures, usize::MAX))
            (mentions(DIFFERENCE, &self.differences, 1))
            @if let Some(&count) = self.agreed.get(&rule) { li { "Right answers that rest on it: " (grouped(count)) } }
            @for (_, scenario) in passed.iter().filter(|(_, it)| it.rules.contains(&rule)) {
                li { "Played as we play it: " (scenario.title) }
            }
        } };
        Entry { rule, mark: self.mark(rule), evidence }
    }
}

const FAILURE: &str = "Failure";
const DIFFERENCE: &str = "Difference";

fn told(kind: &str, number: usize, failure: &Failure) -> Markup {
    let mark = if failure.gap.is_some() { Mark::Differs } else { Mark::Fail };
    let heading = html! {
        h4 { (mark) " " (kind) " " (number) @if !failure.rules.is_empty() { ": " (links(&failure.rules)) } }
        @if let Some(rule) = failure.rules.first() { p { (rule) ": " (rule.text()) } }
        dl {
            @if let Some(gap) = failure.gap { dt { "Left open" } dd { (gap) } }
            dt { "Expected" } dd { code { (failure.expected) } }
            dt { "Got" } dd { code { (failure.got) } }
        }
    };
    let run = Run::new(failure.scenario.clone(), failure.edition.clone());
    let steps = run.map(|run| Told::of(&failure.scenario, run)).unwrap_or_default();
    story(&format!("{}-{number}", kind.to_lowercase()), heading, &steps)
}

fn illustration(built_in: BuiltIn, scenario: &Scenario) -> Option<Illustration> {
    let heading = html! {
        h4 { (Mark::Pass) " " (scenario.title) }
        p { "Scenario " code { (built_in.name) } ", for " (links(&scenario.rules)) }
    };
    let story = story(built_in.name, heading, &Told::of(scenario, built_in.start().ok()?));
    Some(Illustration { rules: scenario.rules.clone(), story, is_drawn: true })
}
