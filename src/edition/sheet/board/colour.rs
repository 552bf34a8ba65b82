//! The colours of groups.

use super::super::text;
use crate::edition::Colour;

/// The colours that have names. In this order they are also given to groups that ask for none.
const NAMED: [(&str, u32); 20] = [
    ("brown marrón marron braun", 0x8D5A3B),
    ("blue lightblue skyblue paleblue azul celeste bleu blau", 0x7CC4E8),
    ("purple violet morado lila", 0xA556B5),
    ("orange naranja", 0xF08C2E),
    ("red rojo rouge rot", 0xD9423A),
    ("yellow amarillo jaune gelb", 0xF2CB3D),
    ("green verde vert grün", 0x3A9B5C),
    ("deepblue darkblue navy navyblue royalblue azuloscuro bleufoncé dunkelblau", 0x27489B),
    ("pink rosa rose", 0xF29BC0),
    ("teal", 0x1F8A8A),
    ("lime lightgreen limegreen", 0xA8D05A),
    ("maroon darkred burgundy", 0x7D2239),
    ("grey gray", 0x8A9099),
    ("turquoise cyan aqua", 0x4FD6C4),
    ("magenta", 0xD6338F),
    ("olive", 0x77772B),
    ("black", 0x2B2B33),
    ("gold", 0xC99A2E),
    ("silver", 0xC3C8CF),
    ("white", 0xF7F5EF),
];

fn from_hex(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour(red, green, blue)
}

/// The named colours, each by its first name.
pub(crate) fn palette() -> impl DoubleEndedIterator<Item = (&'static str, Colour)> {
    NAMED.iter().map(|&(names, hex)| (names.split(' ').next().unwrap_or(names), from_hex(hex)))
}

pub(super) fn named(name: &str) -> Option<Colour> {
    let key = text::key(name);
    let entry = NAMED.iter().find(|(names, _)| text::is_among(&key, names));
    entry.map(|&(_, hex)| from_hex(hex))
}

/// A colour's name, `#RRGGBB` or `#RGB`.
pub(crate) fn parse(text: &str) -> Option<Colour> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let full = match digits.len() {
        _ if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => return named(text),
        3 if text.starts_with('#') => digits.chars().flat_map(|digit| [digit; 2]).collect(),
        6 => digits.to_owned(),
        _ => return None,
    };
    u32::from_str_radix(&full, 16).ok().map(from_hex)
}

/// The first colour that is not near any that is taken, or else the one farthest from them.
pub(crate) fn unlike(taken: &[Colour]) -> Colour {
    let gap = |a: Colour, b: &Colour| {
        [(a.0, b.0), (a.1, b.1), (a.2, b.2)].map(|(a, b)| u32::from(a.abs_diff(b))).iter().sum()
    };
    let room = |colour: &Colour| taken.iter().map(|other| gap(*colour, other)).fold(60, u32::min);
    palette().rev().map(|(_, colour)| colour).max_by_key(room).unwrap_or(Colour(0, 0, 0))
}
