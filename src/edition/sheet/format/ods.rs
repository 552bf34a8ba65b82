//! OpenDocument spreadsheets.
//!
//! A row or a cell can say that it is repeated a million times, and calamine makes every copy as
//! it opens the file. So the XML is read here, and only filled cells are ever repeated.

use std::collections::BTreeSet;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{Axis, Budget, Content, SheetBuilder, attribute, attributes, damaged};
use crate::edition::sheet::{Address, Place, Problem, Sheet};

/// The sheets in a `content.xml`.
pub(super) fn sheets(file: &Place, xml: &str, budget: &Budget) -> Result<Vec<Sheet>, Problem> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut sheets, mut sheet) = (Vec::new(), None);
    let (mut rows, mut column) = (0..0_u32, 0_u32);
    let (mut columns, mut style, mut hidden_styles) = (0..0_u32, None, BTreeSet::new());
    let is_hidden =
        |tag: &BytesStart<'_>| attribute(tag, "visibility").is_some_and(|it| it != "visible");
    loop {
        match reader.read_event().map_err(|error| damaged(file, error))? {
            Event::Start(tag) => match (tag.local_name().as_ref(), &mut sheet) {
                ("style", None) => style = attribute(&tag, "name"),
                ("table-properties", None)
                    if attribute(&tag, "display").as_deref() == Some("false") =>
                {
                    hidden_styles.extend(style.take())
                }
                ("table", None) => {
                    let name = attribute(&tag, "name").unwrap_or_default();
                    sheet.insert(SheetBuilder::new(file, Some(&name), budget)?).is_hidden =
                        attribute(&tag, "style-name").is_some_and(|it| hidden_styles.contains(&it));
                    (rows, columns) = (0..0, 0..0);
                }
                ("table-column", Some(sheet)) => {
                    let count = repeats(&tag, "number-columns-repeated");
                    columns = columns.end..columns.end.saturating_add(count);
                    if is_hidden(&tag) {
                        sheet.hide(Axis::Columns, columns.clone());
                    }
                }
                ("table-row", Some(sheet)) => {
                    rows = rows.end..rows.end.saturating_add(repeats(&tag, "number-rows-repeated"));
                    column = 0;
                    if is_hidden(&tag) {
                        sheet.hide(Axis::Rows, rows.clone());
                    }
                }
                ("table-cell" | "covered-table-cell", Some(sheet)) => {
                    let shown = shown_text(&mut reader).map_err(|error| damaged(file, error))?;
                    // A date is shown in any language and form, but stored in one.
                    let shown = attribute(&tag, "date-value").unwrap_or(shown);
                    let first = column;
                    column = column.saturating_add(repeats(&tag, "number-columns-repeated"));
                    let Some(content) = content(&tag, &shown) else { continue };
                    let last = rows.start.saturating_add(repeats(&tag, "number-rows-spanned") - 1);
                    sheet.merges.push((Address { row: rows.start, column: first }, last));
                    for row in rows.clone() {
                        // Once the count of columns has run out, the cell still lies beyond the limit.
                        for column in first.min(u32::MAX - 1)..column {
                            budget.stored_cells.spend(1, file)?;
                            sheet.put(Address { row, column }, content)?;
                        }
                    }
                }
                _ => {}
            },
            Event::End(tag) if tag.local_name().as_ref() == "table" => {
                sheets.extend(sheet.take().map(SheetBuilder::finish).transpose()?);
            }
            Event::Eof if sheet.is_some() => return Err(damaged(file, "it is cut short")),
            Event::Eof => return Ok(sheets),
            _ => {}
        }
    }
}

fn repeats(tag: &BytesStart<'_>, name: &str) -> u32 {
    attribute(tag, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX).max(1))
}

fn content<'a>(cell: &BytesStart<'_>, shown: &'a str) -> Option<Content<'a>> {
    let has_type = |wanted| attributes(cell, "value-type").any(|kind| kind == wanted);
    let is_blank = shown.trim().is_empty();
    match attribute(cell, "value").and_then(|value| value.parse().ok()) {
        _ if has_type("error") => Some(Content::Broken(if is_blank { "=…" } else { shown })),
        Some(0.0) if is_blank && attribute(cell, "formula").is_some() => {
            Some(Content::Broken("=…"))
        }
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
