//! Words on a diagram, and the room that they take.

use super::{Point, Rect};
use crate::{Chart, Part, StateIx, TransitionIx};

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

/// The height of the compartment that holds a state's name.
const NAME_BAND: i32 = 27;
/// From a box's edge to its words.
const PADDING: i32 = 9;
/// The room after a superstate's name.
const BUTTON: i32 = 30;
/// The width past which a label inside a box goes on to another line.
const COMPARTMENT_WIDTH: i32 = 260;

/// How words are set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// A state's name, in bold.
    Name,
    /// Anything else.
    Label,
}

impl Style {
    /// The size of its font.
    pub const fn font_size(self) -> i32 {
        match self {
            Self::Name => 17,
            Self::Label => 14,
        }
    }

    pub(super) const fn line_height(self) -> i32 {
        self.font_size() + 2
    }

    pub(super) fn width(self, words: &str) -> i32 {
        let advance = |c: char| ADVANCES.get((c as usize).wrapping_sub(32)).copied().unwrap_or(100);
        let hundredths: i32 = words.chars().map(|c| i32::from(advance(c))).sum();
        let boldness = if self == Self::Name { 104 } else { 100 };
        hundredths * self.font_size() / 100 * boldness / 100 + 1
    }
}

/// One line of words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text {
    /// What it is about.
    pub part: Part,
    /// The transitions that it labels: all the ways out, for a trigger before a diamond.
    pub transitions: Vec<TransitionIx>,
    /// What it says.
    pub words: String,
    /// How it is set.
    pub style: Style,
    /// Where it is.
    pub rect: Rect,
}

impl Text {
    pub(super) fn new(part: Part, style: Style, Point { x, y }: Point, words: String) -> Self {
        let transitions = match part {
            Part::Transition(transition) => vec![transition],
            Part::State(_) => Vec::new(),
        };
        let rect = Rect::new(x, y, style.width(&words), style.line_height());
        Self { part, transitions, words, style, rect }
    }

    pub(super) fn labelling(self, transitions: &[TransitionIx]) -> Self {
        Self { transitions: transitions.to_vec(), ..self }
    }
}

/// The lines of one label.
pub(super) struct Block(Vec<String>);

impl Block {
    /// An arrow's label. A part that is too wide by itself is broken after its commas.
    pub fn label(parts: &[String], width: i32) -> Self {
        let pieces = parts.iter().flat_map(|part| {
            let is_wide = Style::Label.width(part) > width;
            part.split_inclusive(move |c| is_wide && ",;".contains(c)).map(str::trim)
        });
        Self::wrapped(pieces, width)
    }

    fn wrapped<'a>(pieces: impl Iterator<Item = &'a str>, width: i32) -> Self {
        let mut lines: Vec<String> = Vec::new();
        // Only prose is so long that it must be broken at its spaces.
        let is_prose = |piece: &str| Style::Label.width(piece) > COMPARTMENT_WIDTH;
        let broken =
            |piece: &'a str| piece.splitn(if is_prose(piece) { usize::MAX } else { 1 }, ' ');
        for piece in pieces.flat_map(broken) {
            match lines.last_mut() {
                Some(line) if Style::Label.width(&format!("{line} {piece}")) <= width => {
                    *line = format!("{line} {piece}");
                }
                _ => lines.push(piece.to_owned()),
            }
        }
        Self(lines)
    }

    pub fn width(&self) -> i32 {
        self.0.iter().map(|line| Style::Label.width(line)).max().unwrap_or(0)
    }

    pub fn height(&self) -> i32 {
        self.0.len() as i32 * Style::Label.line_height()
    }

    pub fn at(self, corner: Point, part: Part) -> impl Iterator<Item = Text> {
        let rows = (corner.y..).step_by(Style::Label.line_height() as usize).zip(self.0);
        rows.map(move |(y, words)| Text::new(part, Style::Label, Point { y, ..corner }, words))
    }
}

/// A state's name, and under it its actions and internal transitions.
pub(super) struct Heading {
    /// From the corner. The name is first. A bare region has none.
    texts: Vec<Text>,
    pub width: i32,
    pub height: i32,
}

impl Heading {
    pub fn of(chart: &Chart, id: StateIx) -> Self {
        let mut at = Point { x: PADDING, y: (NAME_BAND - Style::Name.line_height()) / 2 };
        let mut texts =
            vec![Text::new(Part::State(id), Style::Name, at, chart[id].heading().to_owned())];
        at.y = NAME_BAND + 3;
        for (part, pieces) in chart.compartment(id) {
            let block = Block::wrapped(pieces.iter().map(String::as_str), COMPARTMENT_WIDTH);
            let (first, height) = (texts.len(), block.height());
            texts.extend(block.at(at, part));
            texts.iter_mut().skip(first + 1).for_each(|continued| continued.rect.x += PADDING);
            at.y += height;
        }
        if chart[id].heading().is_empty() && chart[id].kind.holds_others() && texts.len() == 1 {
            return Self { texts: Vec::new(), width: 0, height: PADDING };
        }
        let button = if chart[id].kind.holds_others() { BUTTON } else { 0 };
        let widest = texts.iter().map(|text| text.rect.right()).max().unwrap_or(0);
        let width = widest.max(texts[0].rect.right() + button) + PADDING;
        if button == 0 {
            texts[0].rect.x = (width - texts[0].rect.width) / 2;
        }
        Self { height: if texts.len() > 1 { at.y + 4 } else { NAME_BAND }, texts, width }
    }

    /// How far down the line under the name is, if anything comes under it.
    pub fn divider(&self) -> Option<i32> {
        (self.texts.len() > 1).then_some(NAME_BAND)
    }

    pub fn at(mut self, corner: Point) -> Vec<Text> {
        for Text { rect, .. } in &mut self.texts {
            (rect.x, rect.y) = (rect.x + corner.x, rect.y + corner.y);
        }
        self.texts
    }
}
