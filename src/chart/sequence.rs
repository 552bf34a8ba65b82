//! A scenario as a Mermaid sequence diagram.

use std::sync::Arc;

use statechart::{Statechart, mermaid_text as escape};

use crate::edition::Edition;
use crate::game::{Account, Event, Game, Payment, Tycoon};
use crate::notation::scenario::{Run, Statement};
use crate::notation::{Scenario, ScenarioError, Spelled};

/// Who sent what to the machine, the states that it went through, and the money that moved.
pub(crate) fn sequence_diagram(
    scenario: &Scenario,
    edition: Arc<Edition>,
) -> Result<String, ScenarioError> {
    let mut run = Run::new(scenario.clone(), edition)?;
    let mut out = vec!["sequenceDiagram".to_owned()];
    out.extend((!scenario.title.is_empty()).then(|| format!("title {}", escape(&scenario.title))));
    out.extend(scenario.setup.players.iter().map(|(token, _)| format!("actor {token}")));
    out.push("participant Machine".to_owned());
    for line in &scenario.script {
        let before = run.game().clone();
        if !matches!(line.statement, Statement::Given(_)) {
            run.advance(&mut ())?;
        }
        match line.statement {
            Statement::Play(input) | Statement::Refuse(input, _) => {
                exchange(before, input, &mut out)
            }
            _ => out.push(format!("Note over Machine: {}", escape(&line.statement.to_string()))),
        }
    }
    Ok(out.join("\n  "))
}

/// One input, and all that follows from it. Mermaid adds the other participants as they come up.
fn exchange(mut game: Game, spelled: Spelled, out: &mut Vec<String>) {
    let Ok(input) = spelled.input(game.view()) else { return };
    let (sender, message) = match spelled {
        Spelled::Act(token, action) => (token.word(), action.to_string()),
        _ => ("Table", spelled.to_string()),
    };
    out.push(format!("{sender}->>Machine: {}", escape(&message)));
    let (chart, steps) = (Tycoon::chart(), Tycoon::steps(&mut game, input));
    for step in steps {
        if let Some(refusal) = step.refusal {
            let reason = escape(&format!("refused: {refusal} ({})", refusal.rule()));
            return out.push(format!("Machine--x{sender}: {reason}"));
        }
        let name = |account| match account {
            Account::Player(seat) => game.view().token(seat).word(),
            Account::Bank => "Bank",
            Account::FreeParking => "FreeParking",
        };
        for event in step.events() {
            if let Event::Paid(Payment { from, to, amount, .. }) = event {
                out.push(format!("{}--){}: {amount}", name(from), name(to)));
            }
        }
        let target = step.taken.ok().flatten().and_then(|taken| chart[taken].target());
        if let Some(target) = target.filter(|&target| target != step.source) {
            out.push(format!(
                "Note over Machine: {} → {}",
                chart[step.source].name, chart[target].name
            ));
        }
    }
    if let Some(waiting) = game.view().waiting() {
        let token = game.view().token(waiting.seat);
        out.push(format!("Machine-->>{token}: {}?", waiting.prompt.word()));
    }
}
