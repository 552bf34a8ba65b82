//! Small editions as CSV, and ways to read them.

use std::io::{Cursor, Write};

use property_tycoon::edition::sheet::{self, Cause, Loaded, Problem, Source};
use property_tycoon::edition::{SquareId, SquareKind};
use rust_xlsxwriter::Workbook;

/// Twelve squares of every kind. Position N is on row N + 1.
pub const BOARD: &str = "\
Position,Name,Group,Action,Price,Rent,1 house,2 houses,3 houses,4 houses,Hotel
1,Go,,Collect £200,,,,,,,
2,The Old Mill,Red,,60,2,10,30,90,160,250
3,Luck,,Take card,,,,,,,
4,Jail,,,,,,,,,
5,St. Ann's Well,Red,,80,4,20,60,180,320,450
6,North Station,Station,,200,,,,,,
7,Free Parking,,Collect fines,,,,,,,
8,Gas Works,Utilities,,150,,,,,,
9,Twist of Fate,,Take card,,,,,,,
10,Go to Jail,,Go to jail,,,,,,,
11,Road Tax,,Pay £75,,,,,,,
12,10 High Street,Sea green,,1500,50,200,600,1400,1700,2000

Notes
\"If player owns 1 station, rent is £25\"
\"If one utility is owned, rent is 4 times the dice\"
Set,House,Hotel
Red,50,£50 + 4 houses
Sea green,200,£250 + 4 houses
";

pub const CARDS: &str = "\
Luck cards
Description,Action
You find a purse,Bank pays player £20
Go back to the Old Mill,Player moves token

Twist of Fate cards
Description,Action
\"Fined £15, for speeding\",Player puts £15 on free parking
";

fn sources(board: &str, cards: &str) -> [Source; 2] {
    [Source::new("board.csv", board), Source::new("cards.csv", cards)]
}

#[track_caller]
pub fn loaded(board: &str, cards: &str) -> Loaded {
    sheet::read(&sources(board, cards)).unwrap_or_else(|problems| panic!("{problems}"))
}

#[track_caller]
pub fn errors(board: &str, cards: &str) -> Vec<Problem> {
    sheet::read(&sources(board, cards)).map(|_| ()).expect_err("it should be refused").errors
}

/// The text with one thing replaced, which must be there.
#[track_caller]
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "there is no {old:?} to replace");
    text.replace(old, new)
}

/// Each problem's cause and cell; the cell is empty for a whole sheet.
pub fn brief(problems: &[Problem]) -> Vec<(Cause, String)> {
    let cell = |problem: &Problem| problem.place.cell.map_or(String::new(), |at| at.to_string());
    problems.iter().map(|problem| (problem.cause, cell(problem))).collect()
}

/// Asserts that these are the problems: each with its cause, its cell and some of its words.
#[track_caller]
pub fn assert_problems(problems: &[Problem], expected: &[(Cause, &str, &str)]) {
    let wanted: Vec<_> =
        expected.iter().map(|&(cause, cell, _)| (cause, cell.to_owned())).collect();
    assert_eq!(brief(problems), wanted, "{problems:#?}");
    for (problem, (.., words)) in problems.iter().zip(expected) {
        assert!(problem.to_string().contains(words), "{problem} should say {words:?}");
    }
}

pub fn kind(loaded: &Loaded, position: usize) -> &SquareKind {
    &loaded.edition.square(SquareId::at(position).unwrap()).kind
}

/// The cells of some CSV, blank rows included.
pub fn rows(text: &str) -> Vec<Vec<String>> {
    let cells = |line: &str| {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(line.as_bytes());
        let record = reader.records().next().transpose().unwrap().unwrap_or_default();
        record.iter().map(str::to_owned).collect()
    };
    text.lines().map(cells).collect()
}

/// The cells as CSV.
pub fn text(rows: &[Vec<String>]) -> String {
    let line = |row: &Vec<String>| row.iter().map(|cell| format!("\"{cell}\"")).collect::<Vec<_>>();
    rows.iter().map(|row| line(row).join(",") + "\n").collect()
}

/// A workbook with these sheets, each given by its name and its CSV.
pub fn workbook(sheets: &[(&str, &str)]) -> Workbook {
    let mut workbook = Workbook::new();
    for (name, text) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, cells) in (0..).zip(rows(text)) {
            for (column, cell) in (0..).zip(cells) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    workbook
}

/// An ods file whose one sheet has these rows, given as XML.
pub fn ods(rows: &str) -> Vec<u8> {
    ods_document(&format!("<table:table table:name='S'>{rows}</table:table>"))
}

/// An ods file with these styles and tables, given as XML.
pub fn ods_document(body: &str) -> Vec<u8> {
    let content = format!("<office:document-content>{body}</office:document-content>");
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(content.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}
