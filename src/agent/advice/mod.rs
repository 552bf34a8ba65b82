//! The expert's judgement, offered to people.

mod chances;
mod hint;
mod review;

pub use chances::{Chances, chances};
pub use hint::{Hint, hint};
pub use review::{TurningPoint, turning_points};
