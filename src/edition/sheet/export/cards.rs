//! The decks as a worksheet, one below the other.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::super::cards::{Names, means};
use super::super::text;
use super::page::{Page, Value};
use crate::edition::{Edition, Effect};
use crate::text::counted;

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
            let action =
                Some(card.effect.words(edition)).filter(|it| means(it, card.effect, &names));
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

impl Effect {
    /// The effect in plain English, as `Pay each player £50`.
    pub(crate) fn words(self, edition: &Edition) -> String {
        let spaces = |count| counted(usize::from(count), "space");
        match self {
            Effect::Collect(sum) => format!("Collect {sum} from the bank"),
            Effect::Pay(sum) => format!("Pay {sum} to the bank"),
            Effect::Fine(sum) => format!("Put {sum} on Free Parking"),
            Effect::FineOrDraw(sum, deck) => {
                format!("Pay a {sum} fine or take {}", edition.deck(deck).name)
            }
            Effect::CollectEach(sum) => format!("Collect {sum} from each player"),
            Effect::PayEach(sum) => format!("Pay each player {sum}"),
            Effect::Advance(square) => format!("Advance to {}", edition.square(square).name),
            Effect::BackTo(square) => format!("Go back to {}", edition.square(square).name),
            Effect::Forward(count) => format!("Go forward {}", spaces(count)),
            Effect::Back(count) => format!("Go back {}", spaces(count)),
            Effect::NextStation => "Advance to the nearest station".to_owned(),
            Effect::NextUtility => "Advance to the nearest utility".to_owned(),
            Effect::Repairs { house, hotel } => {
                format!("Pay {house} per house and {hotel} per hotel")
            }
            Effect::Jail => "Go to jail".to_owned(),
            Effect::Keep => "Get out of jail free".to_owned(),
        }
    }
}
