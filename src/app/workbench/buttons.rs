//! The tools of each pane, and why any cannot be used just now.

use super::Desk;
use crate::app::ui::{Pane, Tool, ToolButton};
use crate::marking::COURSE;

fn button(tool: Tool, text: &str) -> ToolButton {
    ToolButton { tool, text: text.into(), ..ToolButton::default() }
}

fn only_if(is_usable: bool, why_not: &str, button: ToolButton) -> ToolButton {
    if is_usable { button } else { ToolButton { why_not: why_not.into(), main: false, ..button } }
}

pub(super) fn of(desk: &Desk, pane: Pane) -> Vec<ToolButton> {
    let put_back = button(Tool::PutBack, "Put back");
    let put_back = only_if(!desk.draft.aside.is_empty(), "No text has been replaced", put_back);
    match pane {
        Pane::Task => task(desk),
        Pane::Run => {
            let tools = [button(Tool::StepBack, "Step back"), button(Tool::Restart, "Restart")];
            tools.map(|it| only_if(desk.trial.steps() > 0, "Nothing has happened yet", it)).into()
        }
        Pane::Findings => Vec::new(),
        Pane::File => {
            let is_read = desk.picture.is_some() && desk.mistake.is_none();
            let text = |tool, name| only_if(is_read, "The text cannot be read", button(tool, name));
            let picture = |tool, name| {
                only_if(desk.undrawable.is_none(), "There is no picture", text(tool, name))
            };
            let undo = match desk.source.file() {
                Some(_) => button(Tool::Reload, "Reload"),
                None => button(Tool::StartAgain, "Start again"),
            };
            let is_own = desk.source.file().is_some();
            vec![
                button(Tool::Open, "Open"),
                button(Tool::Browse, "Browse…"),
                only_if(is_own, "It has no file yet: use Save as", button(Tool::Save, "Save")),
                button(Tool::SaveAs, "Save as"),
                only_if(desk.draft.is_changed(), "Nothing has been changed", undo),
                put_back,
                picture(Tool::Svg, "As SVG"),
                picture(Tool::Png, "As PNG"),
                text(Tool::Mermaid, "As Mermaid"),
                text(Tool::PlantUml, "As PlantUML"),
                text(Tool::Scxml, "As SCXML"),
            ]
        }
    }
}

fn task(desk: &Desk) -> Vec<ToolButton> {
    let verdict = desk.check.verdict();
    let main = |button| ToolButton { main: true, ..button };
    let show = verdict
        .and_then(|it| it.proof.as_ref())
        .map(|_| main(button(Tool::ShowGame, "Show the game")));
    let Some(exercise) = desk.source.exercise() else {
        let checks =
            [button(Tool::CheckTycoon, "Is it Tycoon?"), button(Tool::CheckBunco, "Is it Bunco?")];
        return checks.into_iter().chain(show).collect();
    };
    let has_passed = verdict.is_some_and(|it| it.difference.is_none());
    let is_followed = desk.source.number().is_some_and(|number| number + 1 < COURSE.len());
    let next = (has_passed && is_followed).then(|| main(button(Tool::Next, "Next exercise")));
    let onward = show.or(next);
    let answer =
        button(Tool::Answer, if desk.shows_answer { "Back to mine" } else { "Model answer" });
    let tools = [
        only_if(
            desk.draft.hints < exercise.hints.len(),
            "There are no more",
            button(Tool::Hint, "Hint"),
        ),
        only_if(!exercise.answer.is_empty(), "This exercise has none", answer),
        ToolButton { main: onward.is_none(), ..button(Tool::Check, "Check (F5)") },
    ];
    tools.into_iter().chain(onward).collect()
}
