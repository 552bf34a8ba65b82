//! Words on a diagram: their size, and finding room for a label beside its arrow.

use super::{Line, Part, Point, Rect};
use crate::chart::Coverage;

/// The width of each printable ASCII character of Lato Regular, in hundredths of the font size.
#[rustfmt::skip]
const ADVANCES: [u8; 95] = [
    26, 27, 38, 58, 58, 81, 72, 21, 27, 27, 43, 58, 23, 38, 24, 46,
    58, 58, 58, 58, 58, 58, 58, 58, 58, 58, 25, 27, 58, 58, 58, 45,
    84, 68, 65, 67, 77, 58, 57, 74, 77, 28, 43, 67, 52, 93, 77, 81,
    61, 81, 63, 55, 60, 74, 68, 104, 65, 63, 61, 31, 46, 31, 58, 46,
    40, 50, 56, 48, 56, 53, 36, 52, 56, 24, 24, 51, 24, 83, 56, 57,
    57, 56, 37, 44, 36, 56, 52, 79, 50, 52, 46, 31, 26, 31, 58,
];

/// The clear space around a label.
const CLEARANCE: i32 = 2;
/// The distance between the places that are tried along an arrow.
const STRIDE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// A state's name, in bold.
    Name,
    Label,
}

impl Style {
    pub const fn font_size(self) -> i32 {
        match self {
            Self::Name => 16,
            Self::Label => 12,
        }
    }

    pub const fn line_height(self) -> i32 {
        self.font_size() + 3
    }

    pub fn width(self, words: &str) -> i32 {
        let advance = |c: char| ADVANCES.get((c as usize).wrapping_sub(32)).copied().unwrap_or(100);
        let hundredths: i32 = words.chars().map(|c| i32::from(advance(c))).sum();
        let boldness = if self == Self::Name { 104 } else { 100 };
        hundredths * self.font_size() * boldness / 10_000 + 1
    }
}

/// One line of words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Text {
    /// What it is about.
    pub part: Part,
    /// The transitions that it labels: all the branches, for a trigger before a diamond.
    pub transitions: Coverage,
    pub words: String,
    pub style: Style,
    pub rect: Rect,
}

impl Text {
    /// Lines of words, one under another.
    pub(super) fn block(part: Part, style: Style, corner: Point, lines: &[String]) -> Vec<Self> {
        let height = style.line_height();
        let transitions = match part {
            Part::Transition(transition) => [transition].into_iter().collect(),
            Part::State(_) => Coverage::default(),
        };
        let text = |(row, words): (i32, &String)| {
            let rect = Rect::new(corner.x, corner.y + row * height, style.width(words), height);
            Self { part, transitions, words: words.clone(), style, rect }
        };
        (0..).zip(lines).map(text).collect()
    }
}

/// Joins the parts of a label into lines no wider than `width`. A part is never broken.
pub(super) fn wrap(parts: &[String], width: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for part in parts {
        match lines.last_mut() {
            Some(line) if Style::Label.width(&format!("{line} {part}")) <= width => {
                *line = format!("{line} {part}");
            }
            _ => lines.push(part.clone()),
        }
    }
    lines
}

/// The first place along a line where its label touches no obstacle. A stretch that it shares
/// with one of the `other` lines will not do, or a reader could not tell whose the label is.
pub(super) fn place_label(
    part: Part,
    parts: &[String],
    line: &Line,
    others: &[Rect],
    obstacles: &[Rect],
) -> Option<Vec<Text>> {
    let is_free = |rect: Rect, is_beside: bool| {
        // Beside one line and right on top of another, it would be read as the other's.
        let halo = if is_beside { 4 * CLEARANCE } else { 0 };
        let aloof = Rect { y: rect.y - halo, height: rect.height + 2 * halo, ..rect };
        let rect = rect.grown(CLEARANCE);
        !others.iter().any(|other| other.overlaps(aloof))
            && !obstacles
                .iter()
                .chain(others)
                .copied()
                .chain(line.bounds())
                .any(|it| rect.overlaps(it))
    };
    // Below a line comes last: there, a label may seem to belong to the next line down.
    let tries = [false, true].into_iter().flat_map(|may_go_below| {
        line.legs().flat_map(move |leg| [i32::MAX, 0].map(|width| (may_go_below, leg, width)))
    });
    tries.into_iter().find_map(|(may_go_below, (from, to), width)| {
        let lines = wrap(parts, width);
        let width = lines.iter().map(|line| Style::Label.width(line)).max()?;
        let height = lines.len() as i32 * Style::Label.line_height();
        let span = if from.y == to.y { width } else { height };
        (3 * CLEARANCE..=from.distance(to) - span).step_by(STRIDE).find_map(|along| {
            let ends = [along, along + span].map(|along| from.towards(to, along));
            let is_shared = |end| others.iter().any(|other| other.grown(1).contains(end));
            let Rect { x, y, .. } = Rect::between(ends[0], ends[1]);
            let corners = match (from.y == to.y, may_go_below) {
                _ if ends.into_iter().any(is_shared) => return None,
                (true, false) => vec![(x, y - height - CLEARANCE)],
                (true, true) => vec![(x, y + CLEARANCE)],
                (false, _) => vec![(x + 3 * CLEARANCE, y), (x - width - 3 * CLEARANCE, y)],
            };
            let corner = corners
                .into_iter()
                .find(|&(x, y)| is_free(Rect::new(x, y, width, height), from.x == to.x));
            Some(Text::block(part, Style::Label, corner?.into(), &lines))
        })
    })
}
