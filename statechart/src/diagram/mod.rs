//! A chart drawn in UML's notation, as plain geometry for anything to paint.
//!
//! The Eclipse Layout Kernel's layered algorithm places everything, from the top down in the order
//! of the declaration. The unit is a pixel at full size, and words are measured in Lato.

mod elk;
mod geometry;
mod layout;
mod text;

pub use geometry::{Bend, Line, Point, Rect};
pub use text::{Style, Text};

use crate::{Chart, StateIx, TransitionIx};

/// From a diamond's centre to its corners.
pub const DIAMOND: i32 = 12;
/// The radius of an initial marker.
pub const DOT: i32 = 6;
/// The radius of a final marker.
pub const BULLS_EYE: i32 = 10;

/// A state's box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// Whose it is.
    pub state: StateIx,
    /// Its outline.
    pub rect: Rect,
    /// Where its name is. A superstate's has room for a small button on its right.
    pub name: Rect,
    /// The heights at which lines part its compartments.
    pub dividers: Vec<i32>,
    /// Whether the states inside it are hidden.
    pub folded: bool,
}

/// A line with an arrowhead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrow {
    /// One transition; several on the way to a diamond; none from or to a marker.
    pub transitions: Vec<TransitionIx>,
    /// Its course.
    pub line: Line,
}

/// Everything to be painted, in this order, with the top left corner at the origin.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagram {
    /// Its width.
    pub width: i32,
    /// Its height.
    pub height: i32,
    /// The states, outer ones first.
    pub shapes: Vec<Shape>,
    /// The arrows.
    pub arrows: Vec<Arrow>,
    /// The centres of the choices.
    pub diamonds: Vec<Point>,
    /// Those of the initial markers.
    pub dots: Vec<Point>,
    /// Those of the final markers.
    pub bulls_eyes: Vec<Point>,
    /// The words.
    pub texts: Vec<Text>,
}

impl Chart {
    /// The diagram, with the insides of the `folded` superstates hidden. An arrow to or from a
    /// hidden state ends at the folded one. A chart always gives the same diagram.
    pub fn diagram(&self, folded: &[StateIx]) -> Diagram {
        layout::best(self, folded)
    }
}
