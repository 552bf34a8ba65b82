//! The help sheet of each workbook.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::page::Page;
use super::{FORMAT, FORMAT_LABEL};

type Topics = [(&'static str, &'static str)];

const CHECKING: (&str, &str) = (
    "Checking",
    "Save, then open this folder on the game's Editions screen, or run: tycoon data show --data FOLDER. \
     Each problem is listed with its cell.",
);

pub(super) const BOARD: &Topics = &[
    (
        "Squares",
        "One row each, clockwise from Go at position 1. A board has 8 to 64 of them, in fours, and one jail.",
    ),
    (
        "Street",
        "Needs a group, a price and six rents. A group can have any name and any number of streets.",
    ),
    (
        "Station, Utility",
        "Needs a price. The rents are in the notes below the board: add a line there for each further one.",
    ),
    ("Card", "Draws from the deck that has the square's name. There can be four decks."),
    ("Go, Tax", "The sum is in the action: Collect £200, or Pay £100."),
    (
        "Groups",
        "The table below the notes has a line for each. A hotel's cost is paid on top of four houses.",
    ),
    (
        "Colours",
        "A name such as teal, or a code such as #1F8A8A. The text counts, not the shading. Leave it blank to have one picked.",
    ),
    ("Renaming", "When you rename a square or a deck, change the cards that name it too."),
    (
        "Tokens",
        "Rename them on the Tokens sheet. For a picture, save cat.png, boot.svg and so on in a folder called tokens, beside this file.",
    ),
];

pub(super) const CARDS: &Topics = &[
    (
        "Decks",
        "Each has its name above it, which is the name of the squares that draw from it. A deck can have 64 cards.",
    ),
    ("Description", "What the player reads. Write whatever you like."),
    (
        "Action",
        "What happens: one of the things below. If it is blank, it is read from the description.",
    ),
];

pub(super) fn sheet(topics: &[&Topics]) -> Result<Worksheet, XlsxError> {
    let mut page = Page::new("Help", &[18, 110])?;
    page.title(&format!("{FORMAT_LABEL} {FORMAT}"))?;
    page.skip();
    for &(topic, help) in topics.iter().copied().flatten().chain([&CHECKING]) {
        page.line(0, &[topic.into(), help.into()])?;
    }
    Ok(page.sheet)
}
