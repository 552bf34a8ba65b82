//! Points, rectangles and lines that run along the axes. The unit is a pixel at full size.

use std::fmt;

use super::DIAMOND;

/// A point, with `y` growing downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl From<(i32, i32)> for Point {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

/// As SVG path data has it.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

impl Point {
    /// SVG path data for a choice diamond about it.
    pub fn diamond(self) -> String {
        let (top, d) = (Self { y: self.y - DIAMOND, ..self }, DIAMOND);
        format!("M {top} l {d} {d} l -{d} {d} l -{d} -{d} z")
    }

    /// The length of a line along one axis to the other point.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The point that far along such a line.
    pub fn towards(self, other: Self, distance: i32) -> Self {
        Self {
            x: self.x + (other.x - self.x).signum() * distance,
            y: self.y + (other.y - self.y).signum() * distance,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The rectangle with these opposite corners. That of a line has no width, or no height.
    pub fn between(a: Point, b: Point) -> Self {
        Self::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs(), (a.y - b.y).abs())
    }

    pub fn around(centre: Point, radius: i32) -> Self {
        Self::between(centre, centre).grown(radius)
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        Point { x: self.x + self.width / 2, y: self.y + self.height / 2 }
    }

    pub fn grown(self, margin: i32) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    pub fn union(self, other: Self) -> Self {
        Self::between(
            Point { x: self.x.min(other.x), y: self.y.min(other.y) },
            Point { x: self.right().max(other.right()), y: self.bottom().max(other.bottom()) },
        )
    }

    /// Whether they share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// Whether the point is inside, or on an edge.
    pub fn contains(self, point: Point) -> bool {
        self.encloses(Self::between(point, point))
    }

    /// The nearest point that is inside, or on an edge.
    pub fn clamp(self, point: Point) -> Point {
        Point { x: point.x.clamp(self.x, self.right()), y: point.y.clamp(self.y, self.bottom()) }
    }

    pub fn edges(self) -> [Self; 4] {
        [
            Self { height: 0, ..self },
            Self { y: self.bottom(), height: 0, ..self },
            Self { width: 0, ..self },
            Self { x: self.right(), width: 0, ..self },
        ]
    }
}

/// A rounded corner of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bend {
    pub start: Point,
    pub corner: Point,
    pub end: Point,
}

impl Bend {
    /// SVG path data from its start to its end. Slint reads the same.
    pub fn curve(self) -> String {
        format!("Q {} {}", self.corner, self.end)
    }
}

/// A line through some points, each level with the one before or straight above or below it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line(pub Vec<Point>);

impl Line {
    /// How far a rounded corner reaches.
    const BEND: i32 = 9;
    /// The length of an arrowhead.
    const HEAD: i32 = 9;

    pub fn legs(&self) -> impl DoubleEndedIterator<Item = (Point, Point)> {
        self.0.windows(2).map(|ends| (ends[0], ends[1]))
    }

    pub fn bounds(&self) -> impl Iterator<Item = Rect> {
        self.legs().map(|(from, to)| Rect::between(from, to))
    }

    /// What is left of a line that starts in the rectangle, from where it comes out.
    pub fn leaving(&self, rect: Rect) -> Self {
        let outside = self.0.iter().position(|&point| !rect.contains(point)).unwrap_or(0);
        let rest = &self.0[outside..];
        Self(rest.first().map(|&next| rect.clamp(next)).into_iter().chain(rest.to_vec()).collect())
    }

    pub fn reversed(&self) -> Self {
        Self(self.0.iter().rev().copied().collect())
    }

    pub fn bends(&self) -> impl Iterator<Item = Bend> {
        self.0.windows(3).map(|points| {
            let (from, corner, to) = (points[0], points[1], points[2]);
            let reach = Self::BEND.min(corner.distance(from) / 2).min(corner.distance(to) / 2);
            Bend { start: corner.towards(from, reach), corner, end: corner.towards(to, reach) }
        })
    }

    /// SVG path data for the line, with rounded corners.
    pub fn path(&self) -> String {
        let Some((first, last)) = self.0.first().zip(self.0.last()) else { return String::new() };
        let bends = self.bends().map(|bend| format!(" L {} {}", bend.start, bend.curve()));
        format!("M {first}{} L {last}", bends.collect::<String>())
    }

    /// SVG path data for UML's open arrowhead at its end.
    pub fn head(&self) -> String {
        let Some((from, tip)) = self.legs().next_back() else { return String::new() };
        let Point { x, y } = tip.towards(from, Self::HEAD);
        let (dx, dy) = if from.y == tip.y { (0, Self::HEAD / 2) } else { (Self::HEAD / 2, 0) };
        format!("M {} {} L {} {} L {} {}", x - dx, y - dy, tip.x, tip.y, x + dx, y + dy)
    }
}
