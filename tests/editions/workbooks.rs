//! What a workbook has besides plain values: hidden and merged cells, dates and formulas.

use std::io::{Cursor, Read, Write};

use property_tycoon::edition::sheet::{Cause, Loaded, Problems, Source, read};
use rust_xlsxwriter::Formula;

use crate::support::{
    BOARD, CARDS, assert_problems, edited, errors, kind, loaded, ods_document, rows, workbook,
};

fn with_cards(name: &str, bytes: Vec<u8>) -> Result<Loaded, Problems> {
    read(&[Source::new(name, bytes), Source::new("cards.csv", CARDS)])
}

/// The small board as the rows of an ods sheet.
fn ods_rows() -> String {
    let cell =
        |text: &String| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let row = |cells: &Vec<String>| {
        format!("<table:table-row>{}</table:table-row>", cells.iter().map(cell).collect::<String>())
    };
    rows(BOARD).iter().map(row).collect()
}

fn ods_board(old: &str, new: &str) -> Result<Loaded, Problems> {
    let table = format!("<table:table table:name='S'>{}</table:table>", ods_rows());
    with_cards("b.ods", ods_document(&table.replacen(old, new, 1)))
}

/// The small xls with one more record on its last sheet, which has the cards.
fn xls_with(kind: u16, data: &[u8]) -> Loaded {
    let mut container =
        cfb::CompoundFile::open(Cursor::new(include_bytes!("samples/small.xls"))).unwrap();
    let mut stream = Vec::new();
    container.open_stream("Workbook").unwrap().read_to_end(&mut stream).unwrap();
    let end = stream.windows(4).rposition(|record| record == [0x0A, 0, 0, 0]).unwrap();
    stream
        .splice(end..end, [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat());
    let mut copy = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    copy.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    read(&[Source::new("old.xls", copy.into_inner().into_inner())]).unwrap()
}

#[test]
fn hidden_rows_and_columns_are_read_with_a_warning() {
    let mut book = workbook(&[("Board", BOARD)]);
    book.worksheet_from_index(0).unwrap().set_row_hidden(2).unwrap().set_column_hidden(10).unwrap();
    let mut row = [0; 16];
    (row[0], row[12]) = (2, 0x20);
    let hidden_row = "<table:table-row table:visibility='collapse'>";
    for (found, cell, words) in [
        (with_cards("b.xlsx", book.save_to_buffer().unwrap()).unwrap(), "K1", "13 cells"),
        (ods_board("<table:table-row>", hidden_row).unwrap(), "A1", "11 cells"),
        (xls_with(0x208, &row), "A3", "2 cells"),
    ] {
        assert_eq!(found.edition, loaded(BOARD, CARDS).edition);
        assert_problems(&found.warnings, &[(Cause::Odd, cell, words)]);
    }
}

#[test]
fn a_hidden_board_is_neither_read_nor_replaced() {
    let hidden = format!(
        "<style:style style:name='h'><style:table-properties table:display='false'/></style:style>\
         <table:table table:name='Old' table:style-name='h'>{}</table:table>",
        ods_rows()
    );
    let errors = with_cards("b.ods", ods_document(&hidden)).unwrap_err().errors;
    assert_problems(&errors, &[(Cause::Layout, "", "looks like a board, but the sheet is hidden")]);
}

#[test]
fn a_cell_that_is_merged_down_is_in_each_row() {
    let spanning = "<table:table-cell table:number-rows-spanned='2'><text:p>Road Tax";
    let merged = ods_board("<table:table-cell><text:p>Road Tax", spanning).unwrap();
    assert_eq!(merged.edition.draft().squares[11].name, "Road Tax");
    // One range: rows 3 to 4 of column B.
    let merged = xls_with(0xE5, &[1, 0, 2, 0, 3, 0, 1, 0, 1, 0]);
    let cards = &merged.edition.draft().decks[0].cards;
    assert_eq!(cards[1].effect, cards[0].effect);
}

#[test]
fn a_date_is_no_rent_and_no_note() {
    for date in ["4-Oct", "Oct-04", "04/10/2026", "2026-10-04"] {
        let board = edited(BOARD, "Utilities,,150,", &format!("Utilities,,150,{date}"));
        let board = edited(&board, "Notes", &format!("Starting cash,{date}"));
        assert_problems(
            &errors(&board, CARDS),
            &[(Cause::Value, "F9", "a date"), (Cause::Value, "B15", "a date")],
        );
    }
    let dated = "<table:table-cell office:date-value='2026-10-04'><text:p>4 okt.<";
    let errors = ods_board("<table:table-cell><text:p>2<", dated).unwrap_err().errors;
    assert!(errors[0].found.contains("2026-10-04"), "{errors:#?}");
    assert_eq!(
        loaded(&edited(BOARD, "Road Tax", "4 May"), CARDS).edition.draft().squares[10].name,
        "4 May"
    );
}

#[test]
fn a_formula_whose_result_really_is_0_loads() {
    let mut book = workbook(&[("Board", BOARD)]);
    book.worksheet_from_index(0).unwrap().write(2, 4, Formula::new("=60-60")).unwrap();
    let written = book.save_to_buffer().unwrap();
    assert_problems(
        &with_cards("b.xlsx", written.clone()).unwrap_err().errors,
        &[(Cause::Value, "E3", "=60-60")],
    );

    // A spreadsheet program that has calculated it no longer asks for that to be done.
    let mut parts = zip::ZipArchive::new(Cursor::new(written)).unwrap();
    let mut saved = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..parts.len() {
        let (mut part, mut xml) = (parts.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut xml).unwrap();
        saved
            .start_file(
                part.enclosed_name().unwrap().to_string_lossy().replace('\\', "/"),
                zip::write::SimpleFileOptions::default(),
            )
            .unwrap();
        saved.write_all(xml.replace(" fullCalcOnLoad=\"1\"", "").as_bytes()).unwrap();
    }
    let calculated = with_cards("b.xlsx", saved.finish().unwrap().into_inner()).unwrap();
    assert_eq!(kind(&calculated, 2).price().unwrap().pounds(), 0);
}
