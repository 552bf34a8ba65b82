//! Rows of choices, each bound to one field of what it edits.

use std::rc::Rc;

use slint::{Model, ModelRc};

use super::models::{NONE, index, int, list, texts};
use super::ui::OptionData;
use crate::game::{Options, Row, Setting};
use crate::text::capitalised;

/// One row: its values' names, which of them holds, and how to choose another.
pub(super) struct OptionRow<T> {
    name: &'static str,
    values: Vec<&'static str>,
    current: Option<usize>,
    reason: &'static str,
    choose: Rc<Chooser<T>>,
}

type Chooser<T> = dyn Fn(&mut T, usize);

impl<T> OptionRow<T> {
    pub fn new<V: Copy + PartialEq + 'static>(
        name: &'static str,
        values: &[(&'static str, V)],
        current: V,
        set: impl Fn(&mut T, V) + 'static,
    ) -> Self {
        let owned = values.to_vec();
        Self {
            name,
            values: values.iter().map(|&(name, _)| name).collect(),
            current: values.iter().position(|&(_, value)| value == current),
            reason: "",
            choose: Rc::new(move |subject, chosen| {
                if let Some(&(_, value)) = owned.get(chosen) {
                    set(subject, value);
                }
            }),
        }
    }

    /// Adds the line that says why somebody would want it.
    pub fn because(self, reason: &'static str) -> Self {
        Self { reason, ..self }
    }
}

impl<T: 'static> OptionRow<T> {
    /// A row of the game's table of options.
    pub fn of(row: &'static Row, now: Options, set: fn(&mut T, Setting)) -> Self {
        let values = row.values.iter().map(|value| (value.title, row.setting(value.code)));
        Self::new(row.title, &Vec::from_iter(values), row.setting_in(now), set).because(row.help)
    }
}

/// Applies a click on a value of a row.
pub(super) fn pick<T>(rows: &[OptionRow<T>], subject: &mut T, row: i32, value: i32) {
    if let Some(row) = rows.get(index(row)) {
        (row.choose)(subject, index(value));
    }
}

/// The rows for Slint. Those already shown keep their buttons, and so the focus.
pub(super) fn shown<T>(rows: &[OptionRow<T>], model: ModelRc<OptionData>) -> ModelRc<OptionData> {
    let data = |row: &OptionRow<T>, values| OptionData {
        name: row.name.into(),
        values,
        current: row.current.map_or(NONE, int),
        reason: row.reason.into(),
    };
    if model.row_count() != rows.len() {
        return list(rows.iter().map(|row| data(row, texts(row.values.iter().map(capitalised)))));
    }
    for (place, (row, old)) in rows.iter().zip(model.iter().collect::<Vec<_>>()).enumerate() {
        model.set_row_data(place, data(row, old.values));
    }
    model
}
