#![doc = include_str!("../README.md")]

mod chart;
mod compare;
mod coverage;
pub mod diagram;
mod exercise;
mod export;
mod feedback;
mod graph;
mod guard;
mod label;
pub mod lint;
mod machine;
pub mod names;
mod read;
mod run;
mod step;
mod story;

pub use chart::{
    Behaviour, Chart, LineNumber, Part, State, StateIx, StateKind, Transition, TransitionIx,
    Trigger,
};
pub use compare::{Difference, Fault, Stop};
pub use coverage::Coverage;
pub use exercise::{Exercise, Standard};
pub use export::{Format, mermaid_text};
pub use feedback::{Feedback, Grade};
pub use lint::Finding;
pub use machine::{Mismatch, Observer, Statechart, Trace};
pub use read::{ReadError, limits};
pub use run::{Answer, Arrival, Explorer, Rest, Run, Stall};
/// Declares a chart. [The crate's front page](crate) has the grammar.
pub use statechart_macros::statechart;
#[doc(hidden)]
pub use statig;
pub use statig::Outcome;
pub use step::{Happening, Step};
pub use story::{Remark, RemarkKind};
