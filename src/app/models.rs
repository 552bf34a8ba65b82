//! Handing lists and numbers to Slint.

use slint::{Color, Model, ModelRc, SharedString, VecModel};

use crate::edition::Colour;
use crate::game::Token;

/// What stands for "none" where Slint wants a token or a place in a list.
pub(super) const NONE: i32 = -1;

/// A new list. Whatever shows it is made afresh.
pub(super) fn list<T: Clone + 'static>(rows: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(VecModel::from_iter(rows))
}

/// A new list of texts.
pub(super) fn texts(rows: impl IntoIterator<Item = impl AsRef<str>>) -> ModelRc<SharedString> {
    list(rows.into_iter().map(|row| row.as_ref().into()))
}

/// The same list, with only the rows that differ changed, so that what shows them keeps its
/// focus and can animate. A list of another length is a new one.
pub(super) fn updated<T: Clone + PartialEq + 'static>(
    model: ModelRc<T>,
    rows: impl IntoIterator<Item = T>,
) -> ModelRc<T> {
    let rows: Vec<_> = rows.into_iter().collect();
    if model.row_count() != rows.len() {
        return list(rows);
    }
    for (index, row) in rows.into_iter().enumerate() {
        if model.row_data(index).as_ref() != Some(&row) {
            model.set_row_data(index, row);
        }
    }
    model
}

/// A count or an index, as Slint's `int`.
pub(super) fn int(number: usize) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

/// An index that comes back from Slint. A negative one is past the end of any list.
pub(super) fn index(number: i32) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

/// A token's place in `Art.tokens` and `Theme.token-colours`.
pub(super) fn token_index(token: Token) -> i32 {
    token as i32
}

pub(super) fn colour(Colour(red, green, blue): Colour) -> Color {
    Color::from_rgb_u8(red, green, blue)
}
