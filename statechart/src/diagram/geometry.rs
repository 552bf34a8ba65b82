//! Points, rectangles and lines that run along the axes.

use std::fmt;

use super::DIAMOND;

/// A point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// From the left.
    pub x: i32,
    /// From the top.
    pub y: i32,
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
    fn towards(self, other: Self, distance: i32) -> Self {
        Self {
            x: self.x + (other.x - self.x).signum() * distance,
            y: self.y + (other.y - self.y).signum() * distance,
        }
    }
}

/// A rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// Its left.
    pub x: i32,
    /// Its top.
    pub y: i32,
    /// Its width.
    pub width: i32,
    /// Its height.
    pub height: i32,
}

impl Rect {
    /// From its left, top, width and height.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The rectangle with these opposite corners. That of a line has no width, or no height.
    pub fn between(a: Point, b: Point) -> Self {
        Self::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs(), (a.y - b.y).abs())
    }

    /// The square that reaches this far from its centre.
    pub fn around(centre: Point, radius: i32) -> Self {
        Self::between(centre, centre).grown(radius)
    }

    /// Its right.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// Its bottom.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Its centre.
    pub fn centre(self) -> Point {
        Point { x: self.x + self.width / 2, y: self.y + self.height / 2 }
    }

    /// The same, with a margin on every side.
    pub fn grown(self, margin: i32) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    /// Whether they share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    /// Whether the point is inside, or on an edge.
    pub fn contains(self, point: Point) -> bool {
        self.clamp(point) == point
    }

    /// The nearest point that is inside, or on an edge.
    pub fn clamp(self, point: Point) -> Point {
        Point { x: point.x.clamp(self.x, self.right()), y: point.y.clamp(self.y, self.bottom()) }
    }
}

/// A rounded corner of a line.
#[derive(Clone, Copy, Debug)]
pub struct Bend {
    /// Where the line begins to turn.
    pub start: Point,
    /// Where it would have turned sharply.
    pub corner: Point,
    /// Where it has turned.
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
pub struct Line(pub Vec<Point>);

impl Line {
    /// How far a rounded corner reaches.
    const BEND: i32 = 9;
    /// The length of an arrowhead.
    const HEAD: i32 = 9;

    /// The line through these points, less those at which it does not turn.
    pub(super) fn through(points: impl Iterator<Item = Point>) -> Self {
        let mut corners: Vec<Point> = Vec::new();
        for next in points {
            if let [.., before, last] = corners[..]
                && ([before.x, last.x] == [next.x; 2] || [before.y, last.y] == [next.y; 2])
            {
                corners.pop();
            }
            corners.push(next);
        }
        Self(corners)
    }

    /// The two ends of each straight stretch.
    pub fn legs(&self) -> impl DoubleEndedIterator<Item = (Point, Point)> + Clone {
        self.0.windows(2).map(|ends| (ends[0], ends[1]))
    }

    /// Each straight stretch, as a rectangle with no width or no height.
    pub fn bounds(&self) -> impl Iterator<Item = Rect> + Clone {
        self.legs().map(|(from, to)| Rect::between(from, to))
    }

    /// Its corners.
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
