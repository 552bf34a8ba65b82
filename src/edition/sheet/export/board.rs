//! The board as a worksheet. Its notes go below it, so that it is whole even when saved as CSV.

use rust_xlsxwriter::{DataValidation, Worksheet, XlsxError};

use super::super::TokenLook;
use super::super::board::Family;
use super::page::{Page, Value};
use crate::edition::{Colour, Edition, Money, Square, SquareKind};

const HEADINGS: [&str; 13] = [
    "Position", "Name", "Kind", "Group", "Action", "Price", "Rent", "1 house", "2 houses",
    "3 houses", "4 houses", "Hotel", "Deck",
];
const KINDS: [&str; 9] =
    ["Street", "Station", "Utility", "Card", "Tax", "Go", "Jail", "Free parking", "Go to jail"];

pub(super) fn sheet(edition: &Edition) -> Result<Worksheet, XlsxError> {
    let mut page = Page::new("Board", &[10, 34, 15, 15, 15, 9, 12, 11, 11, 11, 11, 9, 22])?;
    let has_deck_column = edition.squares().any(|(_, square)| own_deck(edition, square).is_some());
    let width = HEADINGS.len() - usize::from(!has_deck_column);
    page.heading(0, &HEADINGS[..width])?;
    page.sheet.set_freeze_panes(1, 2)?;
    for (id, square) in edition.squares() {
        let mut values = vec![Value::Number(id.position() as u64), square.name.as_str().into()];
        values.extend(details(edition, square));
        values.resize(HEADINGS.len() - 1, Value::Blank);
        values.push(own_deck(edition, square).map_or(Value::Blank, Value::from));
        page.line(0, &values[..width])?;
    }
    let kinds = DataValidation::new().allow_list_strings(&KINDS)?;
    page.sheet.add_data_validation(1, 2, page.row - 1, 2, &kinds)?;
    page.skip();
    notes(edition, &mut page)?;
    page.skip();
    page.heading(1, &["Group", "Colour", "House cost", "Hotel cost"])?;
    for group in &edition.draft().groups {
        let Colour(red, green, blue) = group.colour;
        let colour = Value::Swatch(format!("#{red:02X}{green:02X}{blue:02X}"), group.colour);
        page.line(
            1,
            &[group.name.as_str().into(), colour, Value::Sum(group.house), Value::Sum(group.hotel)],
        )?;
    }
    Ok(page.sheet)
}

/// The deck that a square draws from, if the square is not named after it.
fn own_deck<'a>(edition: &'a Edition, square: &Square) -> Option<&'a str> {
    let SquareKind::Card { deck } = square.kind else { return None };
    Some(edition.deck(deck).name.as_str()).filter(|&name| name != square.name)
}

/// A square's cells from Kind onwards.
fn details(edition: &Edition, square: &Square) -> Vec<Value> {
    let acts = |kind: &str, action: &str| vec![kind.into(), Value::Blank, action.into()];
    let sold = |kind: &str, group, price| vec![kind.into(), group, Value::Blank, Value::Sum(price)];
    let rented = |kind, family, price, rents: &[Money]| {
        let figures: Vec<_> = rents.iter().map(|rent| rent.pounds().to_string()).collect();
        let is_noted = noted_rents(edition, family) == Some(rents);
        let rents = match &figures[..] {
            _ if is_noted => "See notes".into(),
            // By itself it would be taken for the first of several.
            [only] => Value::Text(format!("[{only}]")),
            _ => Value::Text(figures.join(" / ")),
        };
        [sold(kind, Value::Blank, price), vec![rents]].concat()
    };
    match &square.kind {
        SquareKind::Go { salary } => acts("Go", &format!("Collect {salary}")),
        SquareKind::Street { group, price, rents } => {
            let group = &edition.draft().groups[group.index()];
            let group = Value::Swatch(group.name.clone(), group.colour);
            [sold("Street", group, *price), rents.map(Value::Sum).to_vec()].concat()
        }
        SquareKind::Station { price, rents } => rented("Station", Family::Station, *price, rents),
        SquareKind::Utility { price, rents } => rented("Utility", Family::Utility, *price, rents),
        SquareKind::Tax { amount } => acts("Tax", &format!("Pay {amount}")),
        SquareKind::Card { .. } => acts("Card", "Take card"),
        SquareKind::Jail => acts("Jail", "Just visiting"),
        SquareKind::FreeParking => acts("Free parking", "Collect fines"),
        SquareKind::GoToJail => acts("Go to jail", "Go to jail"),
    }
}

/// The rents that go in the notes. Should a family's squares differ, the rest list their own.
fn noted_rents(edition: &Edition, family: Family) -> Option<&[Money]> {
    let lists = edition.squares().filter_map(|(_, square)| match (&square.kind, family) {
        (SquareKind::Station { rents, .. }, Family::Station)
        | (SquareKind::Utility { rents, .. }, Family::Utility) => Some(rents.as_slice()),
        _ => None,
    });
    // A square's own list cannot end in a zero, which would be taken for an unused column.
    lists.min_by_key(|rents| rents.last().copied().unwrap_or_default().min(Money::new(1)))
}

fn notes(edition: &Edition, page: &mut Page) -> Result<(), XlsxError> {
    page.heading(1, &["Notes", ""])?;
    page.line(1, &["Starting cash".into(), Value::Sum(edition.starting_cash())])?;
    page.line(1, &["Jail fee".into(), Value::Sum(edition.jail_fee())])?;
    for family in Family::BOTH {
        for (count, &rent) in (1..).zip(noted_rents(edition, family).unwrap_or_default()) {
            let (label, value) = match family {
                Family::Station => ("Rent", Value::Sum(rent)),
                Family::Utility => ("Dice multiplier", Value::Number(rent.pounds())),
            };
            page.line(
                1,
                &[Value::Text(format!("{label} with {count} {}", family.noun(count))), value],
            )?;
        }
    }
    Ok(())
}

pub(super) fn tokens(looks: &[TokenLook]) -> Result<Worksheet, XlsxError> {
    let mut page = Page::new("Tokens", &[16, 30])?;
    page.heading(0, &["Token", "New name"])?;
    for look in looks {
        page.line(0, &[look.id.into(), look.name.as_deref().map_or(Value::Blank, Value::from)])?;
    }
    Ok(page.sheet)
}
