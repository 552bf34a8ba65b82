//! The board as a worksheet. Its notes go below it, so that it is whole even when saved as CSV.

use rust_xlsxwriter::{DataValidation, Worksheet, XlsxError};

use super::page::Page;
use super::page::Value::{self, Blank, Number, Sum, Swatch, Text};
use crate::edition::sheet::answers::KINDS;
use crate::edition::sheet::board::Family;
use crate::edition::sheet::{Role, TokenLook};
use crate::edition::{Colour, Draft, Money, Square, SquareKind, SquareSet};

pub(super) fn sheet(draft: &Draft, pinned: SquareSet) -> Result<Worksheet, XlsxError> {
    let mut page = Page::new("Board", &[10, 34, 15, 15, 15, 9, 12, 11, 11, 11, 11, 9, 22])?;
    page.currency = draft.currency;
    let has_decks = draft.squares.iter().any(|square| own_deck(draft, square).is_some());
    let roles = [Role::Position, Role::Name, Role::Kind, Role::Group, Role::Action, Role::Price];
    let roles = [&roles[..], &Role::RENTS, has_decks.then_some(Role::Deck).as_slice()].concat();
    page.heading(0, &roles)?;
    page.sheet.set_freeze_panes(1, 2)?;
    for (position, square) in (1..).zip(&draft.squares) {
        let mut values = vec![Number(position), square.name.as_str().into()];
        values.extend(details(draft, square));
        values.resize(roles.len() - usize::from(has_decks), Blank);
        values.extend(has_decks.then(|| own_deck(draft, square).map_or(Blank, Value::from)));
        page.line(0, &values)?;
    }
    let kinds: Vec<_> = KINDS[..KINDS.len() - 1].iter().map(|kind| kind.wording).collect();
    let kinds = DataValidation::new().allow_list_strings(&kinds)?;
    page.sheet.add_data_validation(1, 2, page.row - 1, 2, &kinds)?;
    page.row += 1;
    notes(draft, &mut page)?;
    if !pinned.is_empty() {
        let positions: Vec<_> = pinned.iter().map(|square| square.to_string()).collect();
        page.line(1, &["Pinned squares".into(), Text(positions.join(", "))])?;
    }
    page.row += 1;
    page.heading(1, &[Role::Group, Role::Colour, Role::HouseCost, Role::HotelCost])?;
    for group in &draft.groups {
        let Colour(red, green, blue) = group.colour;
        let colour = Swatch(format!("#{red:02X}{green:02X}{blue:02X}"), group.colour);
        page.line(1, &[group.name.as_str().into(), colour, Sum(group.house), Sum(group.hotel)])?;
    }
    Ok(page.sheet)
}

/// The deck that a square draws from, if the square is not named after it.
fn own_deck<'a>(draft: &'a Draft, square: &Square) -> Option<&'a str> {
    let SquareKind::Card { deck } = square.kind else { return None };
    Some(draft.decks[deck.index()].name.as_str()).filter(|&name| name != square.name)
}

/// A square's cells from Kind onwards.
fn details(draft: &Draft, square: &Square) -> Vec<Value> {
    let acts = |kind: &str, action: &str| vec![kind.into(), Blank, action.into()];
    let rented = |kind: &str, family, price, rents: &[Money]| {
        let figures: Vec<_> = rents.iter().map(|rent| rent.pounds().to_string()).collect();
        let rents = match rents {
            _ if noted_rents(draft, family) == Some(rents) => "See notes".to_owned(),
            // Otherwise a last zero would pass for an unused column, and one rent for the first.
            [.., Money::ZERO] => format!("exactly {}", figures.join(" / ")),
            [only] => format!("[{}]", only.pounds()),
            _ => figures.join(" / "),
        };
        vec![kind.into(), Blank, Blank, Sum(price), Text(rents)]
    };
    match square.kind {
        SquareKind::Go { salary } => {
            acts("Go", &format!("Collect {}", draft.currency.write(salary)))
        }
        SquareKind::Street { group, price, rents } => {
            let group = &draft.groups[group.index()];
            let start =
                ["Street".into(), Swatch(group.name.clone(), group.colour), Blank, Sum(price)];
            start.into_iter().chain(rents.map(Sum)).collect()
        }
        SquareKind::Station { price, ref rents } => {
            rented("Station", Family::Station, price, rents)
        }
        SquareKind::Utility { price, ref rents } => {
            rented("Utility", Family::Utility, price, rents)
        }
        SquareKind::Tax { amount } => acts("Tax", &format!("Pay {}", draft.currency.write(amount))),
        SquareKind::Card { .. } => acts("Card", "Take card"),
        SquareKind::Jail => acts("Jail", "Just visiting"),
        SquareKind::FreeParking => acts("Free parking", "Collect fines"),
        SquareKind::GoToJail => acts("Go to jail", "Go to jail"),
    }
}

/// The rents that go in the notes. Should a family's squares differ, the rest list their own.
fn noted_rents(draft: &Draft, family: Family) -> Option<&[Money]> {
    draft.squares.iter().find_map(|square| family.rents(&square.kind))
}

fn notes(draft: &Draft, page: &mut Page) -> Result<(), XlsxError> {
    page.heading(1, &["Notes", ""])?;
    page.line(1, &["Starting cash".into(), Sum(draft.starting_cash)])?;
    page.line(1, &["Jail fee".into(), Sum(draft.jail_fee)])?;
    page.line(1, &["Currency".into(), Text(draft.currency.to_string())])?;
    for family in Family::BOTH {
        for (count, &rent) in (1..).zip(noted_rents(draft, family).unwrap_or_default()) {
            let (label, value) = match family {
                Family::Station => ("Rent", Sum(rent)),
                Family::Utility => ("Dice multiplier", Number(rent.pounds())),
            };
            page.line(1, &[Text(format!("{label} with {count} {}", family.noun(count))), value])?;
        }
    }
    Ok(())
}

pub(super) fn tokens(looks: &[TokenLook]) -> Result<Worksheet, XlsxError> {
    let mut page = Page::new("Tokens", &[16, 30])?;
    page.heading(0, &["Token", "New name"])?;
    for look in looks {
        page.line(0, &[look.id.into(), look.name.as_deref().map_or(Blank, Value::from)])?;
    }
    Ok(page.sheet)
}
