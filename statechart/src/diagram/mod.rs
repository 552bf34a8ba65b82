//! A chart drawn in UML's notation, as plain geometry for anything to paint.
//!
//! The Eclipse Layout Kernel's layered algorithm places everything, from the top down in the order
//! of the declaration. The unit is a pixel at full size, and words are measured in Lato.

mod elk;
mod geometry;
mod layout;
mod order;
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

/// The radius of a history.
const HISTORY: i32 = 15;
/// The most states and arrows, together, that are drawn.
pub const MOST_PARTS: usize = 2_000;

/// Why a chart has no diagram.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undrawable {
    /// It has more than [`MOST_PARTS`].
    #[error("it is past the limit for drawing, of {MOST_PARTS} states and arrows together")]
    TooLarge,
    /// The layout kernel gave up, for this reason.
    #[error("it could not be laid out: {0}")]
    Tangled(String),
}

/// How a state is outlined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// A box with round corners.
    Box,
    /// The same in dashes, for a state that is active beside others.
    Region,
    /// A choice.
    Diamond,
    /// A history.
    Circle,
    /// A final state that has no name.
    BullsEye,
}

/// A state as it is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// Whose it is.
    pub state: StateIx,
    /// How it is outlined.
    pub figure: Figure,
    /// Its bounds.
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
    /// The bars of forks and joins.
    pub bars: Vec<Rect>,
    /// The words.
    pub texts: Vec<Text>,
}

impl Chart {
    /// The diagram, with the insides of the `folded` superstates hidden. An arrow to or from a
    /// hidden state ends at the folded one. A chart always gives the same diagram.
    pub fn diagram(&self, folded: &[StateIx]) -> Result<Diagram, Undrawable> {
        layout::best(self, folded)
    }
}
