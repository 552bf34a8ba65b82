//! The help sheet of each workbook. Each line of its text is a topic, a colon and the help.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::page::Page;
use super::{FORMAT, FORMAT_LABEL};

const CHECKING: &str = "Checking: Save, then open this folder on the game's Editions screen, or run: \
tycoon data show --data FOLDER. Each problem is listed with its cell.";

pub(super) const BOARD: &str = "\
Squares: One row each, clockwise from Go at position 1. A board has 8 to 64 of them, in fours, and one jail.
Street: Needs a group, a price and six rents. A group can have any name and any number of streets.
Station, Utility: Needs a price. The rents are in the notes below the board: add a line there for each further one.
Card: Draws from the deck that has the square's name. There can be four decks.
Go, Tax: The sum is in the action: Collect £200, or Pay £100.
Groups: The table below the notes has a line for each. A hotel's cost is paid on top of four houses.
Colours: A name such as teal, or a code such as #1F8A8A. The text counts, not the shading. Leave it blank to have one picked.
Renaming: When you rename a square or a deck, change the cards that name it too.
Tokens: Rename them on the Tokens sheet. For a picture, save cat.png, boot.svg and so on in a folder called tokens, beside this file.";

pub(super) const CARDS: &str = "\
Decks: Each has its name above it, which is the name of the squares that draw from it. A deck can have 64 cards.
Description: What the player reads. Write whatever you like.
Action: What happens: one of the things below. If it is blank, it is read from the description.
Money in: Collect £50 from the bank / Collect £10 from each player
Money out: Pay £50 to the bank / Put £20 on Free Parking / Pay each player £10 / Pay £40 per house and £115 per hotel
A choice: Pay a £10 fine or take Opportunity Knocks
To a square: Advance to Go / Go back to square 2 / Advance to the nearest station / Advance to the nearest utility
A special rent: Advance to the nearest station and pay twice the rent / Advance to the nearest utility and pay 10 times the throw
Turns: Miss a turn / Throw again / Nothing happens
By steps: Go forward 3 spaces / Go back 3 spaces
Jail: Go to jail / Get out of jail free";

pub(super) fn sheet(topics: &str) -> Result<Worksheet, XlsxError> {
    let mut page = Page::new("Help", &[18, 110])?;
    page.title(&format!("{FORMAT_LABEL} {FORMAT}"))?;
    page.row += 1;
    for (topic, help) in topics.lines().chain([CHECKING]).filter_map(|line| line.split_once(": ")) {
        page.line(0, &[topic.into(), help.into()])?;
    }
    Ok(page.sheet)
}
