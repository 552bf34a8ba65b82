//! Actions and scenarios as text.
//!
//! There is one spelling of an action, for scenarios, saved games, bots and counter-examples
//! alike. [`Action`](crate::game::Action) writes it with `Display` and reads it with `FromStr`:
//!
//! ```
//! use property_tycoon::game::Action;
//!
//! let action: Action = "trade cat 2,£100 for 7".parse()?;
//! assert_eq!(action.to_string(), "trade cat 2,£100 for 7");
//! # Ok::<(), property_tycoon::notation::Misspelling>(())
//! ```

mod action;
#[cfg(feature = "cli")]
pub(crate) mod claim;
mod input;
pub(crate) mod position;
pub(crate) mod scenario;
mod setting;
mod words;

pub(crate) use input::Spelled;
pub use scenario::{Scenario, ScenarioError};
pub use words::Misspelling;
