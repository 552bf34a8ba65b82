//! JSON, as sheets: each list is one, with a row for each item and the keys as its headings.

use serde_json::{Map, Value};

use super::{Budget, Content, SheetBuilder, unreadable};
use crate::edition::remark::MAX_NAME;
use crate::edition::sheet::{Address, Place, Problem, Sheet, text};

/// A row's cells, each under its heading.
type Record = Vec<(String, String)>;

/// The sheets, if the text is JSON. Several documents in a row, as in JSON Lines, are a list.
pub(super) fn sheets(
    file: &Place,
    text: &str,
    budget: &Budget,
) -> Result<Option<Vec<Sheet>>, Problem> {
    let is_meant = file.has_extension("json") && text.contains(['{', '[']);
    let values = serde_json::Deserializer::from_str(text).into_iter();
    let root = match values.collect::<Result<Vec<Value>, _>>() {
        Err(error) if is_meant => {
            return Err(unreadable(file, format!("it is not JSON: {error}"), "mend it"));
        }
        Ok(mut values) if values.len() == 1 && values.iter().all(has_parts) => values.remove(0),
        Ok(values) if values.first().is_some_and(has_parts) => Value::Array(values),
        _ => return Ok(None),
    };
    let mut walk = Walk { file, budget, sheets: Vec::new(), settings: Vec::new() };
    walk.visit(None, &root)?;
    if !walk.settings.is_empty() {
        let settings = std::mem::take(&mut walk.settings);
        walk.add(Some("settings"), Vec::new(), settings)?;
    }
    Ok(Some(walk.sheets))
}

fn has_parts(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

struct Walk<'a> {
    file: &'a Place,
    budget: &'a Budget,
    sheets: Vec<Sheet>,
    /// The values that are in no list, each after its name. They are read as notes.
    settings: Vec<Vec<String>>,
}

impl Walk<'_> {
    fn visit(&mut self, name: Option<&str>, value: &Value) -> Result<(), Problem> {
        match value {
            Value::Array(items) if items.iter().any(holds_a_table) => {
                items.iter().try_for_each(|item| self.visit(name, item))
            }
            // An empty list may be a deck with no cards.
            Value::Array(items) if items.is_empty() => {
                self.add(name, vec!["text".into(), "effect".into()], Vec::new())
            }
            Value::Array(items) if items.iter().any(Value::is_object) => {
                self.add_records(name, items.iter().map(|item| (None, item)))
            }
            Value::Array(items) if !items.iter().all(Value::is_number) => {
                let cells = |it: &Value| it.as_array().map(|all| all.iter().map(shown).collect());
                let rows = items.iter().map(|item| cells(item).unwrap_or(vec![shown(item)]));
                self.add(name, Vec::new(), rows.collect())
            }
            Value::Object(items) if items.len() > 1 && items.values().all(is_record) => {
                self.add_records(name, items.iter().map(|(key, item)| (Some(key), item)))
            }
            Value::Object(fields) => {
                // As in {"name": "Chance", "cards": [...]}.
                let title = fields.get("cards").and(fields.get("name")).and_then(Value::as_str);
                fields.iter().try_for_each(|(key, field)| match key.as_str() {
                    "cards" => self.visit(title.or(name).or(Some(key)), field),
                    "name" if title.is_some() => Ok(()),
                    // What `data show` warned of is no part of the edition.
                    "warnings" if fields.contains_key("squares") => Ok(()),
                    _ => self.visit(Some(key), field),
                })
            }
            _ => {
                self.settings.push(vec![heading(name.unwrap_or_default()), shown(value)]);
                Ok(())
            }
        }
    }

    /// Adds some objects. One that is under a key has that for its position, its name or its group.
    fn add_records<'a>(
        &mut self,
        name: Option<&str>,
        items: impl Iterator<Item = (Option<&'a String>, &'a Value)>,
    ) -> Result<(), Problem> {
        let title = text::words(&heading(name.unwrap_or_default()));
        let is_groups = text::has(&title, "groups sets colours colors");
        let (mut headings, mut rows) = (Vec::<String>::new(), Vec::new());
        for (key, item) in items {
            let label =
                if key.is_some_and(|it| it.parse::<u8>().is_ok()) { "order" } else { "label" };
            let label = if is_groups { "group" } else { label };
            let mut record = Record::from_iter(key.map(|key| (label.to_owned(), key.clone())));
            match item {
                Value::Object(fields) => flatten("", fields, &mut record),
                other => record.push(("text".to_owned(), shown(other))),
            }
            let mut row = Vec::new();
            for (heading, text) in record.into_iter().filter(|_| !item.is_null()) {
                let column = headings.iter().take_while(|known| **known != heading).count();
                self.budget.stored_cells.spend(1 + column, self.file)?;
                headings.extend((column == headings.len()).then_some(heading));
                row.resize(row.len().max(column + 1), String::new());
                row[column] = text;
            }
            rows.push(row);
        }
        self.add(name, headings, rows)
    }

    fn add(
        &mut self,
        name: Option<&str>,
        top: Vec<String>,
        rows: Vec<Vec<String>>,
    ) -> Result<(), Problem> {
        let mut sheet = SheetBuilder::new(self.file, name, self.budget)?;
        for (row, cells) in (0..).zip([top].into_iter().chain(rows)) {
            for (column, text) in (0..).zip(&cells) {
                sheet.put(Address { row, column }, Content::Text(text))?;
            }
        }
        sheet.finish().map(|sheet| self.sheets.push(sheet))
    }
}

fn is_record(value: &Value) -> bool {
    value.is_object() && !holds_a_table(value)
}

/// Whether it is an object that stands around lists, and so is not a square or a card.
fn holds_a_table(value: &Value) -> bool {
    const LISTS: &str = "cards squares tiles spaces board properties decks";
    value.as_object().into_iter().flatten().any(|(key, field)| {
        let is_long = field.as_array().is_some_and(|it| it.len() > 7 && it[0].is_object());
        is_long || (has_parts(field) && text::is_among(&key.to_lowercase(), LISTS))
    })
}

/// An inner key keeps the outer one if it needs it: `"rent": {"hotel": 250}` is "rent hotel".
fn flatten(outer: &str, fields: &Map<String, Value>, record: &mut Record) {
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
