//! What is refused or warned of, and that each message names its cell.

use property_tycoon::edition::sheet::Cause::{self, *};

use crate::support::{BOARD, CARDS, assert_problems, edited, errors, kind, loaded};

#[test]
fn the_small_edition_has_nothing_wrong() {
    let small = loaded(BOARD, CARDS);
    assert_eq!(small.warnings, []);
    assert_eq!(kind(&small, 12).price().unwrap().pounds(), 1500);
}

#[test]
fn each_fault_of_a_board_is_refused_at_its_cell() {
    let faults: &[(&str, &str, Cause, &str, &str)] = &[
        ("5,St.", "2,St.", Position, "A6", "2 is repeated, from A3; position 5 is missing"),
        ("5,St.", ",St.", Position, "A6", "has no position; position 5 is missing"),
        ("1,Go,", "first,Go,", Position, "A2", "position 1 is missing"),
        ("5,St.", "5.5,St.", Position, "A6", "\"5.5\" is not a position"),
        ("11,Road Tax,,Pay £75,,,,,,,\n", "", Position, "A12", "position 11 is missing"),
        ("\n\nNotes", "\n13,Toll,,Pay £5\nNotes", Position, "", "13 squares; it needs a multiple"),
        ("4,Jail,,", "4,Toll,,Pay £5", Square, "B5", "no jail"),
        ("Road Tax,,Pay £75", "Prison,,", Square, "B12", "second jail, after square 4"),
        ("Road Tax,,Pay £75", "Lounge,,", Square, "D12", "nothing says what \"Lounge\" does"),
        ("Road Tax,,Pay £75", "Bonus,,Collect £75", Square, "D12", "does not say what"),
        ("1,Go,,Collect £200", "1,Toll,,Pay £200", Square, "B2", "is not Go"),
        ("Pay £75", "Pay 10% of your cash", Value, "D12", "not one fixed sum"),
        ("Pay £75", "Pay", Value, "D12", "has no amount"),
        ("Red,,60", "Red,,-60", Value, "E3", "the price \"-60\" is negative"),
        ("Red,,60", "Red,,sixty", Value, "E3", "not a number"),
        ("Red,,60", "Red,,59.99", Value, "E3", "not a whole number"),
        ("Red,,60", "Red,,#REF!", Value, "E3", "formula without a result"),
        ("Red,,60", "Red,,", Value, "E3", "has no price"),
        (",1500,", ",1.500,", Value, "E13", "thousands or a fraction"),
        (",1500,", ",1000000001,", Limit, "E13", "£1,000,000,000"),
        ("90,160", "90,", Value, "J3", "has no rent under \"4 houses\""),
        ("Red,,80", ",,80", Square, "C6", "has no group"),
        ("Red,,80", "Redd,,80", Square, "C6", "no house price; did you mean \"Red\"?"),
        ("Red,,80", "Red,Take card,80", Square, "D6", "does not fit"),
        ("5,St. Ann's Well", "5,", Square, "B6", "the name of square 5 is blank"),
        ("Action,Price", "Action,Weight", Layout, "", "no Price column"),
        ("Red,50,", "Red,-50,", Value, "B19", "house price \"-50\" is negative"),
        ("Sea green,200", "Red,70,70\nSea green,200", Value, "B20", "contradicts the £50 of B19"),
        ("owns 1 station", "owns 2 stations", Value, "A16", "the rent with 1 station"),
        ("Notes", "Starting cash is £5 or £6", Value, "A15", "unclear"),
        ("Notes", "Jail fee,10\nJail fee,20", Value, "B16", "contradicts"),
    ];
    for &(old, new, cause, cell, words) in faults {
        println!("{old:?} becomes {new:?}");
        assert_problems(&errors(&edited(BOARD, old, new), CARDS), &[(cause, cell, words)]);
    }
}

#[test]
fn each_fault_of_the_cards_is_refused_at_its_cell() {
    let faults: &[(&str, &str, Cause, &str, &str)] = &[
        ("the Old Mill", "the Old Mil", Card, "A4", "did you mean \"The Old Mill\"?"),
        ("Bank pays player £20", "Player does a dance", Card, "B3", "not something that a card"),
        ("Bank pays player £20", "Bank pays player", Card, "B3", "does not say how much"),
        ("Bank pays player £20", "advance 13", Card, "B3", "positions run from 1 to 12"),
        ("Bank pays player £20", "", Card, "A3", "does not say how much"),
        ("speeding\",", "speeding,", Unreadable, "A8", "not closed"),
        ("\nTwist", "\nDescription,Action\na,jail\nTwist", Deck, "A6", "no deck's name"),
    ];
    for &(old, new, cause, cell, words) in faults {
        println!("{old:?} becomes {new:?}");
        assert_problems(&errors(BOARD, &edited(CARDS, old, new)), &[(cause, cell, words)]);
    }
}

#[test]
fn a_misnamed_deck_is_reported_from_both_ends() {
    assert_problems(
        &errors(BOARD, &edited(CARDS, "Twist of Fate", "Twist of Faith")),
        &[
            (Deck, "B10", "which has no cards; did you mean \"Twist of Faith\"?"),
            (Deck, "A6", "no square draws from the deck \"Twist of Faith\"; did you mean"),
        ],
    );
}

#[test]
fn all_problems_are_listed_at_once() {
    let board = edited(&edited(BOARD, "Red,,60", "Red,,-60"), "11,Road", "12,Road");
    let errors = errors(&board, &edited(CARDS, "the Old Mill", "Narnia"));
    let places: Vec<_> = errors.iter().map(|error| error.place.to_string()).collect();
    assert_eq!(places, ["board.csv, cell E3", "board.csv, cell A13", "cards.csv, cell A4"]);
}

#[test]
fn each_assumption_and_oddity_is_a_warning() {
    let doubts: &[(&str, &str, Cause, &str, &str)] = &[
        ("30,90,160", "30,20,160", Odd, "I3", "falls from £30 to £20"),
        ("Red,,60", "Red,,0", Odd, "E3", "costs nothing"),
        ("£50 + 4 houses", "250", Odd, "C19", "five houses"),
        (",£50 + 4 houses", "", Assumed, "B19", "no hotel price"),
        ("4,Jail", "4,The Cellar", Assumed, "B5", "taken for the jail"),
        ("Collect £200", "", Assumed, "D2", "£200 was assumed"),
        (",Station,", ",Ferry,", Assumed, "C7", "taken for the stations"),
        ("owns 1 station, rent is £25", "is bored", Assumed, "F7", "25, 50, 100, 200"),
        ("Road Tax,,Pay £75,", "South Station,Station,,90", Assumed, "A16", "notes stop at 1"),
        ("Notes", "Salary,300", Disagreement, "B15", "Go's action wins"),
        ("Notes", "Taxes go to Free Parking", Ignored, "A15", "LAND-1"),
        ("Red,,60", "Red,Sing,60", Ignored, "D3", "not understood"),
    ];
    for &(old, new, cause, cell, words) in doubts {
        println!("{old:?} becomes {new:?}");
        assert_problems(&loaded(&edited(BOARD, old, new), CARDS).warnings, &[(cause, cell, words)]);
    }
    assert_problems(
        &loaded(&edited(BOARD, "Position,", "Seat,"), CARDS).warnings,
        &[(Assumed, "", "order of their rows"), (Ignored, "A1", "\"Seat\" is not used")],
    );
}
