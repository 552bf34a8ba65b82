//! What `tycoon show` prints for a person to read.

use std::fmt::Display;

use serde::Serialize;
use serde_json::Value;

use crate::bunco::{Category, Phase, transcript};
use crate::cli::columns::Columns;
use crate::edition::SquareId;
use crate::game::{Buildings, JailTerm};
use crate::notation::position::{Player, Position, Property, Question};
use crate::settings::Preferences;
use crate::table::Table;
use crate::table::save::{BuncoSave, Saveable};
use crate::text::{capitalised, counted, listed};

pub(super) fn tycoon(table: &Table) -> String {
    let Position { standing, waiting, winners } = Position::of(table.view(), table.round());
    let square = |id: SquareId| &table.view().edition().square(id).name;
    let mut players = Columns::new(["Player", "Token", "Played by", "Cash", "Worth", "At", ""]);
    for (player, sitter) in standing.players.iter().zip(table.sitters()) {
        let Player { token, cash, worth, at, .. } = player;
        let (name, brain, notes) =
            (&sitter.name, sitter.brain.name(), player_notes(player, table.view().options().jail));
        let cells: [&dyn Display; _] = [name, token, &brain, cash, worth, square(*at), &notes];
        players.row(cells);
    }
    let mut properties = Columns::new(["Property", "Position", "Owner", ""]);
    for property @ Property { position, owner, .. } in &standing.squares {
        if let Some(owner) = owner {
            let notes = property_notes(property);
            let cells: [&dyn Display; _] = [square(*position), position, owner, &notes];
            properties.row(cells);
        }
    }
    let next = match waiting {
        Some(Question { player, word }) => format!("Waiting for the {player}: {word}"),
        None => format!("Won by {}", listed(winners.iter().map(|token| format!("the {token}")))),
    };
    let unsold = standing.squares.iter().filter(|property| property.owner.is_none()).count();
    let properties =
        if unsold < standing.squares.len() { format!("{properties}\n") } else { String::new() };
    format!(
        "Property Tycoon, after {}\n{}\n{next}\nOptions: {}\n\n{players}\n{properties}\
         The bank has {unsold} of the properties, and Free Parking has {}.",
        counted(table.history().entries().len(), "action"),
        table.summary().progress(),
        words(&fields(table.view().options())),
        standing.parking,
    )
}

fn player_notes(&Player { lapped, jailed, holds, out, .. }: &Player, term: JailTerm) -> String {
    let notes = [
        out.then(|| "out".to_owned()),
        (!lapped && !out).then(|| "first lap".to_owned()),
        (jailed > 0).then(|| match term {
            JailTerm::Wait => format!("{} to miss", counted(jailed.into(), "turn")),
            JailTerm::Doubles => format!("{} left in jail", counted(jailed.into(), "throw")),
        }),
        (holds > 0).then(|| counted(holds, "jail card")),
    ];
    Vec::from_iter(notes.into_iter().flatten()).join(", ")
}

fn property_notes(property: &Property) -> String {
    match property.buildings {
        _ if property.mortgaged => "mortgaged".to_owned(),
        Buildings::NONE => String::new(),
        Buildings::HOTEL => "hotel".to_owned(),
        houses => counted(houses.count().into(), "house"),
    }
}

pub(super) fn bunco(table: &crate::bunco::Table) -> String {
    let (game, throws) = (table.game(), counted(table.rolls().len(), "throw"));
    let (next, leaders) = match game.phase() {
        Phase::Throwing => (format!("{} is to throw", table.players()[game.thrower()]), "Leaders"),
        Phase::BetweenRounds => ("The round is won".to_owned(), "Leaders"),
        Phase::Over => ("The game is over".to_owned(), "Winners"),
    };
    format!(
        "{}, after {throws} (seed {})\n{next}\n\n{}\n\n{leaders}\n{}",
        BuncoSave { table: table.clone(), shown: Default::default() }.summary().progress(),
        table.seed(),
        transcript::figures(table).join("\n"),
        Vec::from_iter(Category::ALL.iter().map(|&it| transcript::winners_line(table, it)))
            .join("\n"),
    )
}

/// A line for each setting. It is made from the stored form, so a new setting needs nothing here.
pub(super) fn settings(settings: &Preferences) -> String {
    let mut lines = vec!["Settings".to_owned()];
    for (name, value) in fields(settings).as_object().into_iter().flatten() {
        let name = capitalised(name.replace('_', " "));
        match value.as_object().filter(|parts| parts.len() > 1) {
            Some(parts) => {
                lines.push(format!("  {name}:"));
                lines.extend(parts.iter().map(|(part, value)| {
                    format!("    {}: {}", part.replace('_', " "), words(value))
                }));
            }
            None => lines.push(format!("  {name}: {}", words(value))),
        }
    }
    lines.join("\n")
}

fn fields(of: impl Serialize) -> Value {
    serde_json::to_value(of).expect("what was read from JSON can be written as JSON")
}

/// JSON without its punctuation.
fn words(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.replace('\n', " "),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => Vec::from_iter(items.iter().map(words)).join("; "),
        Value::Object(fields) => match fields.get("secs") {
            Some(seconds) => format!("{seconds} s"),
            None => {
                let field = |(name, value): (&String, _)| format!("{name} {}", words(value));
                Vec::from_iter(fields.iter().map(field)).join(", ")
            }
        },
    }
}
