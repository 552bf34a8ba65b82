//! The report for programs.

use serde_json::{Value, json};

use super::Report;

impl Report {
    pub fn json(&self) -> Value {
        let rules = self.rules().map(|(rule, game)| {
            let scenarios = game.scenarios_for(rule);
            json!({
                "id": rule.id(),
                "scenarios": scenarios,
                "trials": game.evidence_for(rule).count() - scenarios,
                "passed": game.keeps(rule),
            })
        });
        let models = self.models().map(|model| {
            json!({
                "name": model.name,
                "states": model.states,
                "complete": model.complete,
                "properties": model.findings.len(),
                "transitions": model.transitions,
                "cuts": model.cuts,
                "bounds": model.bounds,
                "passed": model.passed(),
                "counter_example": model.counter_example,
            })
        });
        let (faults, (covered, total)) = (self.faults(), self.transitions());
        json!({
            "passed": faults.is_empty(),
            "rules": rules.collect::<Value>(),
            "transitions": { "total": total, "covered": covered },
            "models": models.collect::<Value>(),
            "faults": faults,
            "edition": self.survey.as_ref().map(|survey| survey.json()),
        })
    }
}
