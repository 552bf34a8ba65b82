#![doc = include_str!("../README.md")]

mod chart;
mod coverage;
pub mod diagram;
mod export;
mod graph;
mod machine;
mod step;
mod story;

pub use chart::{
    Behaviour, Chart, Part, State, StateIx, StateKind, Transition, TransitionIx, Trigger,
};
pub use coverage::Coverage;
pub use export::{Format, mermaid_text};
pub use machine::{Mismatch, Observer, Statechart, Trace};
/// Declares a chart. [The crate's front page](crate) has the grammar.
pub use statechart_macros::statechart;
#[doc(hidden)]
pub use statig;
pub use statig::Outcome;
pub use step::{Happening, Step};
pub use story::{Remark, RemarkKind};
