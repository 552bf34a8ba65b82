//! One frame of any machine, in its chart's terms.

use crate::Rule;
use crate::chart::{Chart, Coverage, StateIx, TransitionIx};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub leaf: StateIx,
    /// The transition that led here.
    pub taken: Option<TransitionIx>,
    /// Those that some input could take next.
    pub possible: Coverage,
    /// The leaf's own data, in words.
    pub storage: Option<String>,
    /// The latest input, and each step that it has led to so far.
    pub trace: Vec<Remark>,
}

/// A line of a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub kind: RemarkKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RemarkKind {
    /// What began a step.
    Input,
    /// The states that it was put to.
    Bubbling,
    /// States exited and entered.
    Passage,
    /// Something that happened in the game.
    Event,
    Refusal,
}

/// One thing that a machine did.
pub(super) enum Move {
    Asked(StateIx),
    Exited(StateIx),
    Entered(StateIx),
    Event(String),
}

/// What an automatic step's input is called.
pub(super) const COMPLETION: &str = "automatic";

/// One step, in words. `outcome` is the transition taken, or the reason that none was.
pub(super) fn trace(
    chart: &Chart,
    input: &str,
    moves: impl IntoIterator<Item = Move>,
    outcome: Result<TransitionIx, (String, Rule)>,
) -> Vec<Remark> {
    let guard = outcome.as_ref().ok().and_then(|&taken| chart[taken].guard);
    let text = guard.map_or(input.to_owned(), |guard| format!("{input} [{guard}]"));
    let mut remarks = vec![Remark { kind: RemarkKind::Input, text }];
    let mut asked = Vec::new();
    for next in moves {
        let (verb, state, action) = match next {
            Move::Asked(state) => {
                asked.push(chart[state].name.as_str());
                continue;
            }
            Move::Event(text) => {
                remarks.push(Remark { kind: RemarkKind::Event, text });
                continue;
            }
            Move::Exited(state) => ("exit", state, chart[state].exit),
            Move::Entered(state) => ("enter", state, chart[state].entry),
        };
        let action = action.map(|action| format!(" / {}", action.words)).unwrap_or_default();
        let text = format!("{verb} {}{action}", chart[state].name);
        match remarks.last_mut() {
            Some(last) if last.kind == RemarkKind::Passage => last.text += &format!(", {text}"),
            _ => remarks.push(Remark { kind: RemarkKind::Passage, text }),
        }
    }
    let verb = if outcome.is_ok() { "handles" } else { "refuses" };
    let text = match asked.as_slice() {
        [] => "turned away before any state is asked".to_owned(),
        [only] => format!("{only} {verb} it"),
        path => format!("bubbles up {}, which {verb} it", path.join(" → ")),
    };
    remarks.insert(1, Remark { kind: RemarkKind::Bubbling, text });
    match outcome {
        Ok(taken) if chart[taken].target.is_none() => remarks[1].text += ", with no exit or entry",
        Ok(_) => {}
        Err((reason, rule)) => remarks.push(Remark {
            kind: RemarkKind::Refusal,
            text: format!("Refused: {reason} ({rule})"),
        }),
    }
    remarks
}
