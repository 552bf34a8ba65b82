//! JSON, as sheets: each list is one, with a row for each item and the keys as its headings.

use serde_json::{Map, Value};

use super::{Budget, Content, SheetBuilder};
use crate::edition::remark::MAX_NAME;
use crate::edition::sheet::{Address, Cause, Place, Problem, Sheet, text};

type Object = Map<String, Value>;

/// A row's cells, each under its heading.
type Record = Vec<(String, String)>;

/// The document, if the text is one. Several in a row, as in JSON Lines, are a list.
pub(super) fn parse(file: &Place, text: &str) -> Result<Option<Value>, Problem> {
    let is_meant = file.has_extension("json") && text.contains(['{', '[']);
    if !is_meant && !text.trim_start().starts_with(['{', '[']) {
        return Ok(None);
    }
    match serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Value>, _>>() {
        Ok(mut values) if values.len() == 1 => Ok(values.pop()),
        Ok(values) => Ok(Some(Value::Array(values))),
        Err(error) if is_meant => Err(file.problem(
            Cause::Unreadable,
            format!("it is not JSON: {error}"),
            "mend it there",
        )),
        Err(_) => Ok(None),
    }
}

pub(super) fn sheets(file: &Place, root: &Value, budget: &Budget) -> Result<Vec<Sheet>, Problem> {
    let mut walk = Walk { file, budget, sheets: Vec::new(), settings: Vec::new() };
    walk.visit(None, root)?;
    if !walk.settings.is_empty() {
        let rows =
            std::mem::take(&mut walk.settings).into_iter().map(|(name, value)| vec![name, value]);
        walk.add(Some("settings"), Vec::new(), rows)?;
    }
    Ok(walk.sheets)
}

struct Walk<'a> {
    file: &'a Place,
    budget: &'a Budget,
    sheets: Vec<Sheet>,
    /// The values that are in no list. They are read as notes.
    settings: Record,
}

impl Walk<'_> {
    fn visit(&mut self, name: Option<&str>, value: &Value) -> Result<(), Problem> {
        match value {
            Value::Array(items) if items.iter().any(holds_a_table) => {
                items.iter().try_for_each(|item| self.visit(name, item))
            }
            // An empty list may be a deck with no cards.
            Value::Array(items) if items.is_empty() => {
                self.add(name, vec!["text".into(), "effect".into()], std::iter::empty())
            }
            Value::Array(items) if is_table(value) => {
                self.add_records(name, items.iter().filter_map(Value::as_object).map(record))
            }
            Value::Array(items) if !items.iter().all(Value::is_number) => {
                let row = |item: &Value| match item {
                    Value::Array(cells) => cells.iter().map(shown).collect(),
                    _ => vec![shown(item)],
                };
                self.add(name, Vec::new(), items.iter().map(row))
            }
            Value::Object(items) if is_table(value) => {
                let items = items.iter().filter_map(|(key, item)| Some((key, item.as_object()?)));
                self.add_records(name, items.map(|(key, item)| keyed_record(name, key, item)))
            }
            Value::Object(fields) => {
                // As in {"name": "Chance", "cards": [...]}.
                let title = fields
                    .get("name")
                    .and_then(Value::as_str)
                    .filter(|_| fields.contains_key("cards"));
                fields.iter().try_for_each(|(key, field)| match (key.as_str(), title) {
                    ("cards", Some(_)) => self.visit(title, field),
                    ("cards", None) if name.is_some() => self.visit(name, field),
                    ("name", Some(_)) => Ok(()),
                    // What `data show` warned of is no part of the edition.
                    ("warnings", _) if fields.contains_key("squares") => Ok(()),
                    _ => self.visit(Some(key), field),
                })
            }
            _ => {
                self.settings.push((heading(name.unwrap_or_default()), shown(value)));
                Ok(())
            }
        }
    }

    fn add_records(
        &mut self,
        name: Option<&str>,
        records: impl Iterator<Item = Record>,
    ) -> Result<(), Problem> {
        let (mut headings, mut rows) = (Vec::<String>::new(), Vec::new());
        for record in records {
            let mut row = Vec::new();
            for (heading, text) in record {
                let column = headings.iter().position(|known| *known == heading);
                let column = column.unwrap_or(headings.len());
                self.budget.stored_cells.spend(1 + column, self.file)?;
                headings.extend((column == headings.len()).then_some(heading));
                row.resize(row.len().max(column + 1), String::new());
                row[column] = text;
            }
            rows.push(row);
        }
        self.add(name, headings, rows.into_iter())
    }

    fn add(
        &mut self,
        name: Option<&str>,
        headings: Vec<String>,
        rows: impl Iterator<Item = Vec<String>>,
    ) -> Result<(), Problem> {
        let mut sheet = SheetBuilder::new(self.file, name, self.budget)?;
        for (row, cells) in (0..).zip(std::iter::once(headings).chain(rows)) {
            for (column, text) in (0..).zip(&cells) {
                sheet.put(Address { row, column }, Content::Text(text))?;
            }
        }
        self.sheets.push(sheet.finish()?);
        Ok(())
    }
}

/// Whether it is a list of objects, or has several objects under their names or numbers.
fn is_table(value: &Value) -> bool {
    let is_record = |item: &Value| item.is_object() && !holds_a_table(item);
    match value {
        Value::Array(items) => {
            items.iter().any(Value::is_object)
                && items.iter().all(|it| it.is_object() || it.is_null())
        }
        Value::Object(items) => items.len() > 1 && items.values().all(is_record),
        _ => false,
    }
}

/// Whether it is an object that stands around lists, and so is not a square or a card.
fn holds_a_table(value: &Value) -> bool {
    const LISTS: &str = "cards squares tiles spaces board properties decks";
    let is_list = |(key, field): (&String, &Value)| {
        (field.is_array() || field.is_object())
            && LISTS.split(' ').any(|it| key.eq_ignore_ascii_case(it))
    };
    let is_long =
        |field: &Value| field.as_array().is_some_and(|it| it.len() > 7 && it[0].is_object());
    value
        .as_object()
        .is_some_and(|fields| fields.iter().any(is_list) || fields.values().any(is_long))
}

fn record(fields: &Object) -> Record {
    let mut record = Record::new();
    flatten("", fields, &mut record);
    record
}

/// The record of an object that is under a key, which is its position, its name or its group.
fn keyed_record(list: Option<&str>, key: &str, fields: &Object) -> Record {
    let mut record = record(fields);
    let is_groups =
        text::has(&text::words(&heading(list.unwrap_or_default())), "groups sets colours colors");
    let heading = match () {
        () if is_groups => "group",
        () if key.parse::<u8>().is_ok() => "order",
        () => "label",
    };
    record.insert(0, (heading.to_owned(), key.to_owned()));
    record
}

/// An inner key keeps the outer one if it needs it: `"rent": {"hotel": 250}` is "rent hotel".
fn flatten(outer: &str, fields: &Object, record: &mut Record) {
    let is_needed = text::take(&mut text::key(outer), "rent cost price house hotel");
    let (inner, plain): (Vec<_>, Vec<_>) = fields.iter().partition(|(_, field)| field.is_object());
    for (key, field) in plain.into_iter().chain(inner) {
        let mut key = heading(key);
        if is_needed || record.iter().take(MAX_NAME).any(|(taken, _)| *taken == key) {
            key = heading(&format!("{outer} {key}"));
        }
        match field {
            Value::Object(fields) => flatten(&key, fields, record),
            _ => record.push((key, shown(field))),
        }
    }
}

fn heading(key: &str) -> String {
    text::spaced(&key.chars().take(MAX_NAME).collect::<String>())
}

/// A value as a cell would hold it.
fn shown(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => String::new(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(shown).collect::<Vec<_>>().join(" / "))
        }
        // Its figures could mean anything, so they must not pass for a list of sums.
        Value::Object(_) => "{…}".to_owned(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}
