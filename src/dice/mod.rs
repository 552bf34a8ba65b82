//! Fair dice and shuffles, from a named generator, so that a seed means the same game everywhere.

mod generator;
mod throw;

pub use generator::{Generator, Seed};
pub use throw::Throw;
