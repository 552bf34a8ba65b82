//! What an xlsx workbook says and calamine does not: which rows and columns are hidden, and whether
//! its formulas have been calculated.

use std::collections::BTreeMap;
use std::io::{BufReader, Cursor};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::{Axis, SheetBuilder, attribute};

/// A workbook's parts. calamine reports any damage to them, so it is passed over here.
pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The part that holds each sheet, by the sheet's name.
    parts: BTreeMap<String, String>,
    /// Whether a program wrote it that cannot calculate. It then stores 0 for each formula, and
    /// asks the next spreadsheet to work them out.
    pub(super) is_uncalculated: bool,
}

impl<'a> Package<'a> {
    pub(super) fn new(archive: ZipArchive<Cursor<&'a [u8]>>) -> Self {
        let mut package = Self { archive, parts: BTreeMap::new(), is_uncalculated: false };
        let (mut targets, mut parts, mut is_uncalculated) =
            (BTreeMap::new(), BTreeMap::new(), false);
        package.scan("xl/_rels/workbook.xml.rels", |_, tag| {
            targets.extend(attribute(tag, "Id").zip(attribute(tag, "Target")));
        });
        package.scan("xl/workbook.xml", |name, tag| {
            is_uncalculated |= name == "calcPr" && is_set(tag, "fullCalcOnLoad");
            let target = attribute(tag, "id").and_then(|id| targets.remove(&id));
            let part =
                target.map(|it| it.strip_prefix('/').map_or(format!("xl/{it}"), str::to_owned));
            parts.extend(attribute(tag, "name").zip(part));
        });
        Self { parts, is_uncalculated, ..package }
    }

    /// Tells a sheet which of its rows and columns are hidden.
    pub(super) fn hide(&mut self, name: &str, sheet: &mut SheetBuilder<'_>) {
        let (Some(part), mut row) = (self.parts.remove(name), 0_u32) else { return };
        self.scan(&part, |name, tag| {
            let number = |name| attribute(tag, name)?.parse::<u32>().ok();
            let (axis, first, last) = match name {
                "row" => {
                    row = number("r").unwrap_or(row.saturating_add(1));
                    (Axis::Rows, row, row)
                }
                "col" => (Axis::Columns, number("min").unwrap_or(0), number("max").unwrap_or(0)),
                _ => return,
            };
            if is_set(tag, "hidden") {
                sheet.hide(axis, first.saturating_sub(1)..last);
            }
        });
    }

    /// Shows each tag of a part, with its name.
    fn scan(&mut self, part: &str, mut visit: impl FnMut(&str, &BytesStart<'_>)) {
        let Ok(part) = self.archive.by_name(part) else { return };
        let (mut reader, mut buffer) = (Reader::from_reader(BufReader::new(part)), Vec::new());
        loop {
            match reader.read_event_into(&mut buffer) {
                Ok(Event::Start(tag) | Event::Empty(tag)) => visit(tag.local_name().as_ref(), &tag),
                Ok(Event::Eof) | Err(_) => return,
                Ok(_) => {}
            }
            buffer.clear();
        }
    }
}

fn is_set(tag: &BytesStart<'_>, name: &str) -> bool {
    attribute(tag, name).is_some_and(|value| value == "1" || value == "true")
}
