//! The decks as a worksheet, one below the other.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::page::{Page, Value};
use crate::edition::Edition;
use crate::edition::sheet::cards::{Names, means};
use crate::edition::sheet::text::unquoted;

pub(super) fn sheet(edition: &Edition) -> Result<Worksheet, XlsxError> {
    let (draft, mut page) = (edition.draft(), Page::new("Cards", &[78, 48])?);
    let names = Names::new(draft, 1);
    for deck in &draft.decks {
        page.title(&deck.name)?;
        page.heading(0, &["Description", "Action"])?;
        for card in &deck.cards {
            // The reader takes off one pair of marks, so a text with its own needs another.
            let mut texts = ["", "\"", "'"].map(|it| format!("{it}{}{it}", card.text)).into_iter();
            let description = texts.find(|text| unquoted(text) == card.text).unwrap_or_default();
            // An odd name, or one that two squares share, needs the notation to be exact.
            let action = Some(card.effect.words(draft)).filter(|it| means(it, card.effect, &names));
            let action = action.unwrap_or_else(|| card.effect.notation(edition));
            page.line(0, &[Value::Text(description), Value::Text(action)])?;
        }
        page.row += 1;
    }
    if draft.decks.is_empty() {
        page.heading(0, &["Description", "Action"])?;
    }
    Ok(page.sheet)
}
