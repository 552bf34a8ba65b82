//! The expert's judgement, offered to people.

mod chances;
mod hint;
#[cfg(any(feature = "gui", test))]
mod rebuff;
mod review;

pub use chances::{Chances, chances};
pub use hint::{Hint, hint};
#[cfg(feature = "gui")]
pub(crate) use rebuff::{Rebuff, rebuff};
pub use review::{TurningPoint, turning_points};
