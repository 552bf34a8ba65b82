//! Any file gives an edition or says what is wrong with it: `cargo fuzz run -s none sheet`.
//!
//! A changed byte in a zip archive only breaks its checksum, so input that begins like the inside
//! of a workbook is first packed into one.
#![no_main]

use std::io::{Cursor, Write};

use libfuzzer_sys::fuzz_target;
use property_tycoon::edition::sheet::{Source, read};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const PACKAGE: &[u8] = br#"<Relationships><Relationship Id="a" Target="xl/workbook.xml"
    Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>
    </Relationships>"#;
const WORKBOOK: &[u8] = br#"<workbook><sheets><sheet name="S" r:id="a"/></sheets></workbook>"#;
const PARTS: &[u8] = br#"<Relationships><Relationship Id="a" Target="worksheets/sheet1.xml"
    Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/>
    </Relationships>"#;

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, content) in parts {
        archive.start_file(*name, options).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn file(data: &[u8]) -> Vec<u8> {
    match data {
        [b'<', b'o', ..] => zipped(&[("content.xml", data)]),
        [b'<', b'w', ..] => zipped(&[
            ("_rels/.rels", PACKAGE),
            ("xl/workbook.xml", WORKBOOK),
            ("xl/_rels/workbook.xml.rels", PARTS),
            ("xl/worksheets/sheet1.xml", data),
        ]),
        [0x09, 0x08, ..] => {
            let mut xls = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
            xls.create_stream("Workbook").unwrap().write_all(data).unwrap();
            xls.into_inner().into_inner()
        }
        _ => data.to_vec(),
    }
}

fuzz_target!(|data: &[u8]| {
    match read(&[Source::new("input", file(data))]) {
        Ok(loaded) => {
            assert!(loaded.warnings.iter().all(|warning| warning.cause.is_warning()));
            // This follows every reference from a square or a card to a group or a deck.
            loaded.edition.describe();
        }
        Err(problems) => {
            assert!(!problems.errors.is_empty());
            assert!(problems.errors.iter().all(|error| error.place.file.as_os_str() == "input"));
        }
    }
});
