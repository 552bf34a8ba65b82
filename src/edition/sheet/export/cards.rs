//! The decks as a worksheet, one below the other.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::super::cards::{Names, means};
use super::super::text;
use super::page::{Page, Value};
use crate::edition::Edition;

pub(super) fn sheet(edition: &Edition) -> Result<Worksheet, XlsxError> {
    let names = Names::new(edition.draft());
    let mut page = Page::new("Cards", &[78, 48])?;
    for (_, deck) in edition.decks() {
        page.title(&deck.name)?;
        page.heading(0, &["Description", "Action"])?;
        for card in &deck.cards {
            let is_safe = text::unquoted(&card.text) == card.text;
            let description =
                if is_safe { card.text.clone() } else { format!("\"{}\"", card.text) };
            // An odd name, or one that two squares share, needs the notation to be exact.
            let action = Some(card.effect.words(edition.draft()))
                .filter(|it| means(it, card.effect, &names));
            let action = action.unwrap_or_else(|| card.effect.notation(edition));
            page.line(0, &[Value::Text(description), Value::Text(action)])?;
        }
        page.skip();
    }
    if edition.decks().next().is_none() {
        page.heading(0, &["Description", "Action"])?;
    }
    Ok(page.sheet)
}
