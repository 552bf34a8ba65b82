//! The code that Slint generates from this folder. It is most of the program by size, and in a
//! crate of its own it is built again only when a screen changes.

slint::include_modules!();

/// The seafront behind most screens, as SVG.
pub const BACKDROP: &str = include_str!("art/backdrop.svg");
