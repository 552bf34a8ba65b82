//! What the report says of a user's own edition, beyond its trials.

use maud::html;
use serde_json::{Value, json};

use super::page::{Mark, Section, headings};
use crate::verify::edition::Survey;

const NEVER: &str = "These follow from the layout of the board and the cards, for any players and \
    any options. They are no faults, but may not be what the edition's maker meant. There may be \
    other things that cannot happen.";

const POSSIBLE: &str = "The model checker looked for a game of two players in which each of these \
    happens, choosing the dice and the decisions. “tycoon check”, with the claim and the same \
    --data, prints the game. One that is not shown may still be possible.";

impl Survey {
    pub(super) fn section(&self) -> Section {
        let body = html! {
            ul { @for trial in &self.trials {
                li { a href={ "#" (trial.name) } { (trial.title) } " " (Mark::from(trial.failure.is_none())) }
            } }
            h3 { "What can never happen" }
            p { (NEVER) }
            table {
                (headings(&["What", "Why"]))
                @for never in &self.never { tr { td { (never.what) } td { (never.why) } } "\n" }
            }
            h3 { "What can" }
            p { (POSSIBLE) }
            table {
                (headings(&["What", "Claim", "Answer"]))
                @for it in &self.possible {
                    tr { td { (it.what) } td { code { (it.claim) } } td { (it.answer) } } "\n"
                }
            }
        };
        Section::new("This edition", body)
    }

    pub(super) fn json(&self) -> Value {
        let trials = self.trials.iter().map(|trial| {
            let steps =
                trial.steps.iter().map(|it| json!({ "tried": it.statement, "result": it.result }));
            json!({
                "name": trial.name,
                "title": trial.title,
                "passed": trial.failure.is_none(),
                "steps": steps.collect::<Value>(),
            })
        });
        let possible = self.possible.iter().map(|it| {
            json!({
                "what": it.what,
                "claim": it.claim,
                "outcome": it.outcome(),
                "actions": it.answer.actions,
            })
        });
        json!({
            "name": self.name,
            "trials": trials.collect::<Value>(),
            "never": self.never,
            "possible": possible.collect::<Value>(),
        })
    }
}
