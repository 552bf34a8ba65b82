//! Property Tycoon: a property-trading board game, run by one hierarchical statechart.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod dice;
pub mod edition;
