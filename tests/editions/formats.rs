//! The formats and encodings that an edition can be saved in.

use std::fs;
use std::io::{Cursor, Read, Write};

use property_tycoon::edition::sheet::{Cause, Loaded, Problems, Source, load, read};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};

use crate::support::{BOARD, CARDS, assert_problems, loaded, ods, rows, workbook};

fn from_workbook(mut workbook: Workbook) -> Result<Loaded, Problems> {
    read(&[Source::new("edition.xlsx", workbook.save_to_buffer().unwrap())])
}

#[test]
fn text_files_load_in_every_dialect_and_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let expected = loaded(BOARD, CARDS);
    let dialects = [("", ","), ("", ";"), ("", "\t"), ("", ", "), ("sep=|\r\n", "|")];
    for ((start, separator), encode) in dialects.iter().flat_map(|it| encodings.map(|to| (it, to)))
    {
        for end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let files = [BOARD, CARDS].map(|sheet| {
                let cell = |it: &String| {
                    if it.contains(separator.trim_end_matches(' ')) {
                        format!("\"{it}\"")
                    } else {
                        it.clone()
                    }
                };
                let line = |row: &Vec<String>| {
                    row.iter().map(cell).collect::<Vec<_>>().join(separator) + end
                };
                Source::new(
                    "file",
                    encode(
                        &(start.to_string() + &rows(sheet).iter().map(line).collect::<String>()),
                    ),
                )
            });
            assert_eq!(read(&files).as_ref(), Ok(&expected), "{separator:?} {end:?}");
        }
    }
}

#[test]
fn another_code_page_is_read_with_a_warning_and_unmarked_utf_16_is_refused() {
    let text = "Вы получили наследство от дядюшки";
    let cards = format!("Deck,Description,Action\nPot Luck,{text},pay 5\nOpportunity Knocks,,jail");
    let open = |bytes: Vec<u8>| read(&[Source::new("cards.csv", bytes)]);
    let loaded = open(encoding_rs::WINDOWS_1251.encode(&cards).0.into()).unwrap();
    assert_eq!(loaded.edition.draft().decks[0].cards[0].text, text);
    assert_problems(&loaded.warnings, &[(Cause::Assumed, "", "read as windows-1251")]);
    let errors =
        open(cards.encode_utf16().flat_map(u16::to_le_bytes).collect()).unwrap_err().errors;
    assert_problems(&errors, &[(Cause::Unreadable, "", "save it again")]);
}

/// The samples are the small edition, on two sheets, as LibreOffice 7.4 saves it.
#[test]
fn workbooks_load_in_every_format() {
    for extension in ["xlsx", "xlsm", "xls", "ods"] {
        let path = format!("tests/editions/samples/small.{extension}");
        assert_eq!(load(&[path.into()]), Ok(loaded(BOARD, CARDS)), "{extension}");
    }
}

#[test]
fn empty_template_sheets_make_no_difference() {
    let heading = BOARD.lines().next().unwrap();
    let sheets = [
        ("New", heading),
        ("Blank", ""),
        ("A", CARDS),
        ("B", BOARD),
        ("More", "Description,Action"),
    ];
    assert_eq!(from_workbook(workbook(&sheets)), Ok(loaded(BOARD, CARDS)));
}

#[test]
fn a_formula_counts_as_its_result() {
    let mut book = workbook(&[("Board", BOARD), ("Cards", CARDS)]);
    let board = book.worksheet_from_index(0).unwrap();
    board.write(2, 4, Formula::new("=0.1*600").set_result("60.00000000000001")).unwrap();
    board.write(4, 1, Formula::new("=\"Ja\"&\"il\"").set_result("Jail")).unwrap();
    assert_eq!(from_workbook(book), Ok(loaded(BOARD, CARDS)));
}

#[test]
fn an_error_or_a_date_is_no_price() {
    let mut book = workbook(&[("Board", BOARD), ("Cards", CARDS)]);
    let board = book.worksheet_from_index(0).unwrap();
    board.write(2, 4, Formula::new("=1/0").set_result("#DIV/0!")).unwrap();
    let date = ExcelDateTime::from_ymd(2024, 1, 5).unwrap();
    board.write_with_format(5, 4, &date, &Format::new().set_num_format("d-mmm")).unwrap();
    let expected = [(Cause::Value, "E3", "sheet \"Board\""), (Cause::Value, "E6", "2024-01-05")];
    assert_problems(&from_workbook(book).unwrap_err().errors, &expected);
}

#[test]
fn what_is_no_spreadsheet_is_refused() {
    let whole = fs::read("tests/editions/samples/small.xlsx").unwrap();
    let old = fs::read("tests/editions/samples/small.xls").unwrap();
    let noise: Vec<u8> = (0..=255).collect();
    for bytes in [&b""[..], &whole[..900], &old[..900], &noise, &ods("<table:table-row><")] {
        let errors = read(&[Source::new("odd.xlsx", bytes)]).unwrap_err().errors;
        assert_problems(&errors, &[(Cause::Unreadable, "", "odd.xlsx")]);
    }
    let errors = read(&[Source::new("list.csv", "eggs,6\nmilk,2")]).unwrap_err().errors;
    assert_problems(&errors, &[(Cause::Layout, "", "neither a board nor cards")]);
    assert_problems(
        &load(&["nowhere".into()]).unwrap_err().errors,
        &[(Cause::Unreadable, "", "no such file")],
    );
}

#[test]
fn a_damaged_xls_record_is_refused_or_passed_over() {
    let whole = fs::read("tests/editions/samples/small.xls").unwrap();
    let mut container = cfb::CompoundFile::open(Cursor::new(whole)).unwrap();
    let mut stream = Vec::new();
    container.open_stream("Workbook").unwrap().read_to_end(&mut stream).unwrap();
    let mut at = 0;
    while stream[at..at + 2] != [0xBD, 0] {
        at += 4 + usize::from(u16::from_le_bytes([stream[at + 2], stream[at + 3]]));
    }
    let with = |changes: &[(usize, u8)]| {
        let mut damaged = stream.clone();
        changes.iter().for_each(|&(offset, byte)| damaged[at + offset] = byte);
        let mut copy = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        copy.create_stream("Workbook").unwrap().write_all(&damaged).unwrap();
        read(&[Source::new("old.xls", copy.into_inner().into_inner())]).unwrap_err().errors
    };
    // A row of numbers that ends before it begins.
    assert_problems(&with(&[(6, 200)]), &[(Cause::Unreadable, "", "a record in it is damaged")]);
    // A list of merged cells that is shorter than it says; only the numbers are then missed.
    assert!(with(&[(0, 0xE5), (4, 200)]).iter().all(|error| error.cause != Cause::Unreadable));
}

#[test]
fn a_folder_is_read_without_its_clutter() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let paths = [folder.path().to_owned(), folder.path().join("b.CSV")];
    write("b.CSV", BOARD);
    write("c.tsv", CARDS);
    for clutter in ["~$b.xlsx", ".~lock.b.ods#", "._b.csv", "README.md"] {
        write(clutter, "\0\0\0");
    }
    assert_eq!(load(&paths), Ok(loaded(BOARD, CARDS)));
}
