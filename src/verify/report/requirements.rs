//! What the client asked for, and the rules that answer it.

use crate::Rule::{self, *};

/// Something that the client's brief asks for outside its numbered rules.
pub(super) struct Requirement {
    pub id: &'static str,
    pub wish: &'static str,
    pub rules: &'static [Rule],
    /// Where to look for what the rules do not answer.
    pub elsewhere: &'static str,
}

const fn wanted(
    id: &'static str,
    wish: &'static str,
    rules: &'static [Rule],
    elsewhere: &'static str,
) -> Requirement {
    Requirement { id, wish, rules, elsewhere }
}

#[rustfmt::skip] // A requirement to a paragraph.
pub(super) const REQUIREMENTS: &[Requirement] = &[
    wanted("C-1", "Two versions: played out until one is left, or stopped by the clock.",
        &[End1, End2, End3, End4, End6], ""),
    wanted("C-2", "It runs on desktop computers.",
        &[], "Not a rule of play, so not shown here."),
    wanted("C-3", "It is enjoyable, colourful and easy to pick up.",
        &[], "Not a rule of play: open the game."),
    wanted("C-4", "Computers can take any seats, and do everything but retire.",
        &[Setup1, End5], "People and computers act through the same machine."),
    wanted("C-5", "Computers can play each other quickly, for study and for testing.",
        &[], "Not a rule of play: run “tycoon simulate”."),
    wanted("C-6", "Customers can change the board and the cards in Excel.",
        &[], "Not a rule of play: run “tycoon data show”."),
    wanted("C-7", "What each player and the bank have is open to all.",
        &[Setup7], ""),
    wanted("C-8", "The game can be tested, and shown to follow the rules.",
        &[], "This report."),
    wanted("C-9", "The bank always pays and gives no credit, and the dice are honest.",
        &[Setup3, Setup4, Setup6, Move1], ""),
    wanted("C-10", "Changed requirements are easy to take in.",
        &[], "Not a rule of play: run “tycoon chart” for the design."),
    wanted("C-11", "Requirements, design and test documents come with the code.",
        &[], "Not a rule of play: see the docs folder."),
    wanted("B-1", "Bunco asks who is playing, and how many sides the dice have.",
        &[Bunco1], ""),
    wanted("B-2", "Bunco can show each throw, and the figures between rounds.",
        &[Bunco11], ""),
    wanted("B-3", "Bunco closes with all the figures, and who won each category.",
        &[Bunco9, Bunco10], ""),
];

/// What each of the client's numbered rules is about.
pub(super) const CLIENTS_RULES: [&str; 27] = [
    "The players and their tokens",
    "Starting cash and the bank",
    "The two decks",
    "Throwing and moving",
    "Doubles",
    "The kinds of square",
    "Drawing a card",
    "The first lap and the salary",
    "Buying from the bank",
    "Auctions",
    "Rent",
    "Rent of a whole colour group",
    "Rent with buildings",
    "Debt and bankruptcy",
    "No loans",
    "When to build",
    "Where to build",
    "The price of buildings",
    "Selling to the bank",
    "Building evenly",
    "One hotel at most",
    "Mortgages",
    "Selling a mortgaged property",
    "Free Parking",
    "Paying to leave jail",
    "Staying in jail",
    "Get-out-of-jail cards",
];

/// Whether a rule comes from this one of the client's, cited alone or in a range such as `25–27`.
pub(super) fn comes_from(rule: Rule, number: u8) -> bool {
    rule.source().split(", ").any(|cited| {
        let (first, last) = cited.split_once('–').unwrap_or((cited, cited));
        (first.parse().ok()..=last.parse().ok()).contains(&Some(number))
    })
}

/// Whether a rule comes from any of the client's numbered ones.
pub(super) fn is_numbered(rule: Rule) -> bool {
    (1..).zip(CLIENTS_RULES).any(|(number, _)| comes_from(rule, number))
}
