//! A scenario as a Mermaid sequence diagram.

use std::sync::Arc;

use super::Writer;
use super::mermaid::escape;
use crate::edition::Edition;
use crate::game::machine::Input;
use crate::game::{Account, Event, Game, Payment};
use crate::notation::scenario::{Run, Statement};
use crate::notation::{Scenario, ScenarioError, Spelled};

/// Who sent what to the machine, the states that it went through, and the money that moved.
pub(crate) fn sequence_diagram(
    scenario: &Scenario,
    edition: Arc<Edition>,
) -> Result<String, ScenarioError> {
    let mut run = Run::new(scenario.clone(), edition)?;
    let mut body = Writer { depth: 1, ..Writer::default() };
    for line in &scenario.script {
        let before = run.game().clone();
        if !matches!(line.statement, Statement::Given(_)) {
            run.advance(&mut ())?;
        }
        match line.statement {
            Statement::Play(input) | Statement::Refuse(input) => exchange(before, input, &mut body),
            _ => body
                .line(format_args!("Note over Machine: {}", escape(&line.statement.to_string()))),
        }
    }
    let mut out = Writer::default();
    out.nest("sequenceDiagram", "", |out| {
        if !scenario.title.is_empty() {
            out.line(format_args!("title {}", escape(&scenario.title)));
        }
        scenario
            .setup
            .players
            .iter()
            .for_each(|(token, _)| out.line(format_args!("actor {token}")));
        out.line("participant Machine");
    });
    Ok(out.text + &body.text)
}

/// One input, and all that follows from it. Mermaid adds the other participants as they come up.
fn exchange(mut game: Game, spelled: Spelled, out: &mut Writer) {
    let Ok(mut input) = spelled.input(game.view()) else { return };
    let (sender, message) = match spelled {
        Spelled::Act(token, action) => (token.word(), action.to_string()),
        _ => ("Table", spelled.to_string()),
    };
    out.line(format_args!("{sender}->>Machine: {}", escape(&message)));
    loop {
        let step = game.step(input);
        if let Some(refusal) = step.refusal {
            let reason = escape(&format!("refused: {refusal} ({})", refusal.rule()));
            return out.line(format_args!("Machine--x{sender}: {reason}"));
        }
        let name = |account| match account {
            Account::Player(seat) => game.view().token(seat).word(),
            Account::Bank => "Bank",
            Account::FreeParking => "FreeParking",
        };
        for event in step.events() {
            if let Event::Paid(Payment { from, to, amount, .. }) = event {
                out.line(format_args!("{}--){}: {amount}", name(from), name(to)));
            }
        }
        if game.state().id() != step.source {
            out.line(format_args!(
                "Note over Machine: {:?} → {:?}",
                step.source,
                game.state().id()
            ));
        }
        if game.is_at_rest() {
            break;
        }
        input = Input::Continue;
    }
    if let Some(waiting) = game.view().waiting() {
        let token = game.view().token(waiting.seat);
        out.line(format_args!("Machine-->>{token}: {}?", waiting.prompt.word()));
    }
}
