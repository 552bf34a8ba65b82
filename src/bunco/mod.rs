//! Bunco: a game of three dice and pure luck, run by a statechart small enough to read at a
//! sitting. Start at `chart.rs`.
//!
//! A [`Game`] is pure: it is told what the dice show. A [`Table`] adds names and seeded dice.
//!
//! ```
//! use property_tycoon::bunco::{Category, Players, Sides, Table};
//! use property_tycoon::dice::Seed;
//!
//! let mut table = Table::new(Players::new(["Ann", "Bo"])?, Sides::SIX, Seed(1));
//! while table.throw().is_some() {}
//!
//! let rounds_won = table.game().figures().map(|(_, figures)| figures.rounds_won);
//! assert_eq!(rounds_won.sum::<u16>(), 6);
//! assert!(!table.game().leaders(Category::Total).is_empty());
//! # Ok::<(), property_tycoon::bunco::SetupError>(())
//! ```

pub(crate) mod chart;
#[cfg(test)]
mod conformance;
mod dice;
mod event;
mod figures;
mod game;
pub(crate) mod machine;
mod players;
mod table;
#[cfg(feature = "cli")]
pub(crate) mod transcript;

pub(crate) use chart::Bunco;
pub use dice::{Face, Score, Sides, Throw};
pub use event::{Event, Refusal, Roll};
pub use figures::{Category, Figures, WINNING_SCORE};
pub use game::{Game, Phase};
pub use players::{Name, PlayerCount, Players, Seat, SetupError};
pub(crate) use table::Shown;
pub use table::Table;
