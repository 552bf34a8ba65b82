//! The library, as somebody with a machine of their own uses it.

mod layout;
mod legible;
mod lint;
mod machine;
mod mistakes;
mod reading;
mod refusals;
mod round_trip;
mod running;
mod texts;
