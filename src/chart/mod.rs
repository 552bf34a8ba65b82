//! Statecharts as data.
//!
//! A [`Chart`] lists a machine's states and transitions. It is a specification: tests and the
//! model checker hold the real machine against it at every step. Diagrams are drawn from the same
//! data, so none can drift from the code.

pub(crate) mod bunco;
mod coverage;
pub(crate) mod diagram;
mod export;
mod model;
mod source;
mod spec;
pub(crate) mod tycoon;

pub(crate) use coverage::Coverage;
pub use export::Format;
pub(crate) use export::sequence::sequence_diagram;
pub use model::Chart;
pub(crate) use model::{Behaviour, State, StateIx, StateKind, Transition, TransitionIx};
pub(crate) use source::{SourceFile, source_files};
pub(crate) use spec::{Charted, Mismatch, Seen, Spec};
