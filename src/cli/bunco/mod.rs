//! `tycoon bunco`: plays a game of Bunco in the terminal.

pub(super) mod json;
mod questions;

use super::outcome::{Outcome, Status};
use super::terminal::{say, say_json};
use crate::bunco::{Players, Shown, Sides, Table, transcript};
use crate::dice::Seed;
use questions::Interview;

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Two to ten names, with commas between them. Without it, the game asks for everything
    #[arg(long, value_name = "NAMES")]
    players: Option<String>,
    /// The sides of each die, which is also the number of rounds: 6 to 26 [default: 6]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    sides: Option<String>,
    /// Fixes every throw, so that a game can be played again [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Show each throw
    #[arg(long)]
    show_rolls: bool,
    /// Show everyone's figures after each round
    #[arg(long)]
    show_rounds: bool,
    /// Print the game as one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let sides = arguments.sides.as_deref().map(str::parse::<Sides>).transpose()?;
    let shown = Shown { rolls: arguments.show_rolls, rounds: arguments.show_rounds };
    let (players, sides, shown) = match &arguments.players {
        Some(names) => (Players::new(names.split(','))?, sides.unwrap_or(Sides::SIX), shown),
        None if arguments.json => Interview::on(std::io::stderr()).set_up(sides, shown)?,
        None => Interview::on(std::io::stdout()).set_up(sides, shown)?,
    };
    let mut table = Table::new(players, sides, arguments.seed.unwrap_or_else(Seed::from_system));
    if arguments.json {
        while table.throw().is_some() {}
        say_json(&json::Document::of(&table))?;
    } else {
        say(transcript::play_out(&mut table, shown).join("\n"))?;
    }
    Ok(Status::Done)
}
