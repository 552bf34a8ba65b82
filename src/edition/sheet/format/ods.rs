//! OpenDocument spreadsheets.
//!
//! A row or a cell can say that it is repeated a million times, and calamine makes every copy as
//! it opens the file. So the XML is read here, and only filled cells are ever repeated.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::super::grid::{Content, Sheet, SheetBuilder};
use super::super::limits::Budget;
use super::super::problem::{Address, Place, Problem};
use super::damaged;

/// The sheets in a `content.xml`.
pub(super) fn sheets(file: &Place, xml: &str, budget: &mut Budget) -> Result<Vec<Sheet>, Problem> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut sheets, mut sheet) = (Vec::new(), None);
    let (mut rows, mut column) = (0..0_u32, 0_u32);
    loop {
        match reader.read_event().map_err(|error| damaged(file, error))? {
            Event::Start(tag) => match (tag.local_name().as_ref(), &mut sheet) {
                ("table", None) => {
                    let name = attribute(&tag, "name").unwrap_or_default();
                    sheet = Some(SheetBuilder::new(file, Some(&name), budget)?);
                    rows = 0..0;
                }
                ("table-row", _) => {
                    rows = rows.end..rows.end.saturating_add(repeats(&tag, "number-rows-repeated"));
                    column = 0;
                }
                ("table-cell" | "covered-table-cell", Some(sheet)) => {
                    let shown = shown_text(&mut reader).map_err(|error| damaged(file, error))?;
                    let first = column;
                    column = column.saturating_add(repeats(&tag, "number-columns-repeated"));
                    let Some(content) = content(&tag, &shown) else { continue };
                    for row in rows.clone() {
                        // Once the count of columns has run out, the cell still lies beyond the limit.
                        for column in first.min(u32::MAX - 1)..column {
                            budget.stored_cells.spend(1, file)?;
                            sheet.put(Address { row, column }, content, budget)?;
                        }
                    }
                }
                _ => {}
            },
            Event::End(tag) if tag.local_name().as_ref() == "table" => {
                sheets.extend(sheet.take().map(SheetBuilder::finish));
            }
            Event::Eof if sheet.is_some() => return Err(damaged(file, "it is cut short")),
            Event::Eof => return Ok(sheets),
            _ => {}
        }
    }
}

fn attributes<'a>(tag: &'a BytesStart<'_>, name: &'a str) -> impl Iterator<Item = String> {
    let mut all = tag.attributes();
    all.with_checks(false);
    let named = all.map_while(Result::ok).filter(move |it| it.key.local_name().as_ref() == name);
    named.filter_map(|it| Some(quick_xml::escape::unescape(&it.value).ok()?.into_owned()))
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    attributes(tag, name).next()
}

fn repeats(tag: &BytesStart<'_>, name: &str) -> u32 {
    attribute(tag, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX).max(1))
}

fn content<'a>(cell: &BytesStart<'_>, shown: &'a str) -> Option<Content<'a>> {
    let has_type = |wanted| attributes(cell, "value-type").any(|kind| kind == wanted);
    let is_blank = shown.trim().is_empty();
    match attribute(cell, "value").and_then(|value| value.parse().ok()) {
        _ if has_type("error") => Some(Content::Broken(if is_blank { "=…" } else { shown })),
        Some(number) => Some(Content::Number(number)),
        None if !is_blank => Some(Content::Text(shown)),
        None if has_type("string") => None,
        None => attribute(cell, "formula").map(|_| Content::Broken("=…")),
    }
}

/// Reads to the end of a cell, for its paragraphs but not for the comments or drawings on it.
fn shown_text(reader: &mut Reader<&[u8]>) -> quick_xml::Result<String> {
    let (mut text, mut depth) = (String::new(), 0);
    loop {
        match reader.read_event()? {
            Event::Start(tag) if depth == 0 && tag.local_name().as_ref() != "p" => {
                reader.read_to_end(tag.name())?;
            }
            Event::Start(tag) => {
                depth += 1;
                if matches!(tag.local_name().as_ref(), "p" | "s" | "tab" | "line-break") {
                    text.push(' ');
                }
            }
            Event::Text(part) => text += &part.xml10_content(),
            Event::CData(part) => text += &part.xml10_content(),
            Event::GeneralRef(entity) => {
                text += &quick_xml::escape::unescape(&format!("&{};", entity.xml10_content()))?;
            }
            Event::End(_) if depth > 0 => depth -= 1,
            Event::End(_) | Event::Eof => return Ok(text.trim().to_owned()),
            _ => {}
        }
    }
}
