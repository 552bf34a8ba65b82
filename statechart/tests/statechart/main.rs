//! The library, as somebody with a machine of their own uses it.

mod layout;
mod legible;
mod machine;
mod mistakes;
