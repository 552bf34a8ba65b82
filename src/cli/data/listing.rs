//! An edition as text for a person to check.

use crate::edition::sheet::Loaded;
use crate::edition::{Colour, Edition, Money, SquareKind};

pub(super) fn lines(Loaded { edition, tokens, .. }: &Loaded) -> Vec<String> {
    let (size, cash, fee) = (edition.size(), edition.starting_cash(), edition.jail_fee());
    let _sign = edition.currency().hold();
    let mut lines = vec![format!("Board: {size} squares, {cash} to start, {fee} to leave jail")];
    lines.extend(numbered(edition.squares().map(|(_, it)| (&*it.name, square(&it.kind, edition)))));
    lines.push("\nGroups".to_owned());
    lines.extend(numbered(edition.draft().groups.iter().map(|group| {
        let (Colour(red, green, blue), house, hotel) = (group.colour, group.house, group.hotel);
        (&*group.name, format!("#{red:02X}{green:02X}{blue:02X}, house {house}, hotel {hotel}"))
    })));
    for (_, deck) in edition.decks() {
        lines.push(format!("\nDeck: {}", deck.name));
        let effects: Vec<_> = deck.cards.iter().map(|card| card.effect.notation(edition)).collect();
        let texts = deck.cards.iter().map(|card| card.text.clone());
        lines.extend(numbered(effects.iter().map(String::as_str).zip(texts)));
    }
    let changed = tokens.iter().filter(|look| look.name.is_some() || look.picture.is_some());
    let looks = numbered(changed.map(|look| {
        let picture = look.picture.iter().map(|picture| picture.display().to_string());
        (look.id, look.name.iter().cloned().chain(picture).collect::<Vec<_>>().join(", "))
    }));
    if !looks.is_empty() {
        lines.push("\nTokens".to_owned());
        lines.extend(looks);
    }
    lines
}

/// Numbered lines in two columns.
fn numbered<'a>(rows: impl Iterator<Item = (&'a str, String)>) -> Vec<String> {
    let rows: Vec<_> = rows.collect();
    let width = rows.iter().map(|(left, _)| left.chars().count()).max().unwrap_or(0);
    (1..)
        .zip(rows)
        .map(|(number, (left, right))| format!("{number:4}  {left:width$}  {right}"))
        .collect()
}

fn square(kind: &SquareKind, edition: &Edition) -> String {
    let figures = |rents: &[Money]| {
        rents.iter().map(|rent| rent.pounds().to_string()).collect::<Vec<_>>().join(" ")
    };
    match kind {
        SquareKind::Go { salary } => format!("Go, pays {salary}"),
        SquareKind::Street { group, price, rents } => {
            let group = &edition.draft().groups[group.index()].name;
            format!("{group} street, {price}, rents {}", figures(rents))
        }
        SquareKind::Station { price, rents } => {
            format!("station, {price}, rents {}", figures(rents))
        }
        SquareKind::Utility { price, rents } => {
            format!("utility, {price}, rents {} times the throw", figures(rents))
        }
        SquareKind::Tax { amount } => format!("tax of {amount}"),
        SquareKind::Card { deck } => format!("draws from {}", edition.deck(*deck).name),
        SquareKind::Jail => "the jail".to_owned(),
        SquareKind::FreeParking => "pays out the fines".to_owned(),
        SquareKind::GoToJail => "sends to jail".to_owned(),
    }
}
