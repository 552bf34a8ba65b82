//! Files past the limits are refused, without being expanded first.

use std::io::{Cursor, Write};

use property_tycoon::edition::sheet::{Cause, Source, read};

use crate::support::{BOARD, CARDS, assert_problems, edited, errors, loaded, ods, workbook};

#[track_caller]
fn assert_refused(bytes: Vec<u8>, cell: &str, words: &str) {
    let errors = read(&[Source::new("big", bytes)]).unwrap_err().errors;
    assert_problems(&errors, &[(Cause::Limit, cell, words)]);
}

#[test]
fn a_large_file_is_refused() {
    assert_refused(vec![b' '; (16 << 20) + 1], "", "16 MB in file size");
    assert_refused(vec![b' '; (2 << 20) + 1], "", "2 MB of text");
    assert_refused(ods(&" ".repeat(32 << 20)), "", "32 MB when unpacked");
}

#[test]
fn a_far_cell_is_refused() {
    let mut book = workbook(&[("Board", BOARD)]);
    book.worksheet_from_index(0).unwrap().write(1_048_575, 16_383, "x").unwrap();
    assert_refused(book.save_to_buffer().unwrap(), "XFD1048576", "10000 rows and 1000 columns");
    assert_refused(format!("{}x", "\n".repeat(10_000)).into(), "A10001", "10000 rows");
    assert_refused(format!("{}x", ",".repeat(1_000)).into(), "ALM1", "1000 columns");
}

#[test]
fn repeated_cells_of_an_ods_are_counted() {
    let block = |rows: u32, columns: u32| {
        ods(&format!(
            "<table:table-row table:number-rows-repeated='{rows}'><table:table-cell \
             table:number-columns-repeated='{columns}' office:value='1'/></table:table-row>"
        ))
    };
    assert_refused(block(1_048_576, 16_384), "ALM1", "1000 columns");
    assert_refused(block(9_000, 900), "", "100000 filled cells");
}

/// An xls workbook with one shared text of this length, in each of these cells.
fn xls(length: u16, cells: impl Iterator<Item = (u16, u16)>) -> Vec<u8> {
    let record = |kind: u16, data: &[u8]| {
        [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat()
    };
    let begin = |kind: u8| record(0x809, &[0, 6, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let text =
        [&[1, 0, 0, 0, 1, 0, 0, 0], &length.to_le_bytes()[..], &[0], &vec![b'x'; length.into()]];
    let globals = |sheet_at: usize| {
        let sheet =
            record(0x85, &[&(sheet_at as u32).to_le_bytes()[..], &[0, 0, 1, 0, b'S']].concat());
        [begin(5), sheet, record(0xFC, &text.concat()), record(0x0A, &[])].concat()
    };
    let mut stream = [globals(globals(0).len()), begin(0x10)].concat();
    for (row, column) in cells {
        stream.extend(record(
            0xFD,
            &[&row.to_le_bytes()[..], &column.to_le_bytes(), &[0; 6]].concat(),
        ));
    }
    stream.extend(record(0x0A, &[]));
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    file.into_inner().into_inner()
}

#[test]
fn an_xls_is_measured_before_it_is_expanded() {
    assert_refused(xls(1, [(0, 0), (65_535, 255)].into_iter()), "", "span 16777216 cells");
    assert_refused(xls(8_000, std::iter::repeat_n((0, 0), 5_000)), "", "32 MB when unpacked");
}

#[test]
fn too_many_sheets_are_refused() {
    let names: Vec<_> = (0..65).map(|number| format!("S{number}")).collect();
    let sheets: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    assert_refused(workbook(&sheets).save_to_buffer().unwrap(), "", "64 sheets");
}

#[test]
fn a_deck_holds_64_cards_and_a_board_4_decks() {
    let with = |count: usize| format!("{CARDS}{}", "Again,keep\n".repeat(count - 1));
    assert_eq!(loaded(BOARD, &with(64)).edition.draft().decks[1].cards.len(), 64);
    assert_problems(&errors(BOARD, &with(65)), &[(Cause::Limit, "A72", "65 cards")]);
    let board = ["Collect fines", "Go to jail", "Pay £75"]
        .iter()
        .fold(BOARD.into(), |board: String, old| edited(&board, old, "Take card"));
    assert!(
        errors(&board, CARDS)
            .iter()
            .any(|it| it.cause == Cause::Limit && it.found.contains("5 decks"))
    );
}

#[test]
fn names_and_card_texts_have_a_greatest_length() {
    let board = |length| edited(BOARD, "Road Tax", &"é".repeat(length));
    let cards = |length| edited(CARDS, "You find a purse", &"é".repeat(length));
    assert_eq!(loaded(&board(100), &cards(1_000)).warnings, []);
    let expected =
        [(Cause::Limit, "B12", "101 characters"), (Cause::Limit, "A3", "1001 characters")];
    assert_problems(&errors(&board(101), &cards(1_001)), &expected);
}
