//! What a table's own word for a kind of square, or its code for an action, can be said to mean.

use super::Holds;
use crate::edition::sheet::{Cell, text};

/// One thing that a term can mean.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::edition::sheet) struct Meaning {
    /// As the file of answers spells it, so it may never change.
    pub id: &'static str,
    /// As the reader understands it. `#` stands for a figure, and `@` for a square or a deck.
    pub wording: &'static str,
}

const fn means(id: &'static str, wording: &'static str) -> Meaning {
    Meaning { id, wording }
}

/// The last leaves it to the reader, here and in [`ACTIONS`].
pub(in crate::edition::sheet) const KINDS: [Meaning; 10] = [
    means("street", "Street"),
    means("station", "Station"),
    means("utility", "Utility"),
    means("card", "Card"),
    means("tax", "Tax"),
    means("go", "Go"),
    means("jail", "Jail"),
    means("free-parking", "Free parking"),
    means("go-to-jail", "Go to jail"),
    means("row", "Whatever the rest of its row says"),
];

const ACTIONS: [Meaning; 21] = [
    means("collect", "Collect £# from the bank"),
    means("pay", "Pay £# to the bank"),
    means("fine", "Put £# on Free Parking"),
    means("fine-or-draw", "Pay a £# fine or take @"),
    means("collect-each", "Collect £# from each player"),
    means("pay-each", "Pay each player £#"),
    means("repairs", "Pay £# per house and £# per hotel"),
    means("advance", "Advance to @"),
    means("back-to", "Go back to @"),
    means("forward", "Go forward # spaces"),
    means("back", "Go back # spaces"),
    means("next-station", "Advance to the nearest station"),
    means("next-utility", "Advance to the nearest utility"),
    means("next-station-x2", "Advance to the nearest station and pay twice the rent"),
    means("next-utility-dice", "Advance to the nearest utility and pay # times the throw"),
    means("jail", "Go to jail"),
    means("keep", "Get out of jail free"),
    means("miss", "Miss a turn"),
    means("again", "Throw again"),
    means("nothing", "Nothing happens"),
    means("text", "Whatever its description says"),
];

impl Meaning {
    pub fn choices(holds: Holds) -> &'static [Self] {
        match holds {
            Holds::Board => &KINDS,
            Holds::Cards => &ACTIONS,
            Holds::Other => &[],
        }
    }

    pub fn called(id: &str, holds: Holds) -> Option<&'static Self> {
        Self::choices(holds).iter().find(|meaning| meaning.id == id)
    }

    /// Whether it leaves a card to its description.
    pub fn is_open(&self) -> bool {
        ACTIONS.last() == Some(self)
    }

    /// Its wording or, for a negative figure, that of its opposite.
    pub fn signed(&self, is_negative: bool) -> &'static str {
        let pairs = [("collect", "pay"), ("collect-each", "pay-each"), ("forward", "back")];
        let opposite = pairs.into_iter().find(|pair| is_negative && pair.0 == self.id);
        opposite.and_then(|pair| Self::called(pair.1, Holds::Cards)).unwrap_or(self).wording
    }
}

/// What cells that mean the same have in common: `COBRAR` for `COBRAR 50`, and `MOV` for `MOV:12`.
/// The digits of `A1` are part of the code, and so are those of a code that has nothing else.
pub(in crate::edition::sheet) fn term(cell: &Cell) -> String {
    let text = text::in_pounds(&cell.text, cell.currency);
    let code = text.split_once(':').map(|it| it.0).filter(|it| !it.contains(' ')).unwrap_or(&text);
    let is_one =
        code.as_bytes().windows(2).any(|it| it[0].is_ascii_alphabetic() && it[1].is_ascii_digit());
    let mut words = text::words(code);
    words.retain(|word| word.number.is_none());
    if words.is_empty() || is_one { code.to_owned() } else { text::typed(&words) }
}
