//! Testing another implementation of the rules, with our machine as the oracle.
//! `docs/conform.md` has the protocol.
//!
//! - `protocol` is the lines, and `serve` our own machine at the other end of them.
//! - `case` is a game to play: a scenario, one of `decks`, or one that `generate` makes from `deal` and `tries`.
//! - `oracle` gives the rules that each answer rests on, as `cite`s. `scene` reads them off the
//!   chart's arrows, `silent` and `house` add those that no arrow tells, `refused` those of a
//!   refusal, and `ruling` the gaps in the client's brief.
//! - `bench` plays a case on both, and `compare`s the answers by `aspect`.
//! - `examine` plays them all; `sift` has the wrong answers shrunk (`shrink`) and `blame`d.
//! - `findings` is the result, and `page` its report.

mod aspect;
mod bench;
mod blame;
mod case;
mod cite;
mod compare;
mod deal;
mod decks;
mod examine;
mod findings;
mod generate;
mod house;
mod oracle;
mod page;
mod protocol;
mod refused;
mod ruling;
mod scene;
mod serve;
mod shrink;
mod sift;
mod silent;
#[cfg(test)]
mod tests;
mod tries;

pub(crate) use examine::{Examination, Profile};
pub(crate) use findings::{Failure, Findings};
pub(crate) use serve::Server;
