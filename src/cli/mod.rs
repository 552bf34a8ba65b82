//! The `tycoon` program's commands. Each has a file with its arguments and a `run`.

mod bunco;
mod chart;
mod check;
mod check_bot;
mod coach;
mod columns;
mod conform;
mod data;
mod kept;
mod network;
mod options;
mod outcome;
mod play;
mod report;
mod scenario;
mod series;
mod show;
mod simulate;
mod terminal;
mod tournament;
mod tune;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use outcome::{Outcome, Status};

/// Property Tycoon: the property-trading board game. With no command, it opens the window.
#[derive(Debug, Parser)]
#[command(name = "tycoon", version, args_conflicts_with_subcommands = true)]
// clap names a group after each struct, and `play::Arguments` would clash with this one.
#[group(skip)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play the dice game Bunco in the terminal
    Bunco(bunco::Arguments),
    /// Show or export an edition: the board and the cards
    Data(data::Arguments),
    /// Run scenarios, with one line of result for each
    Scenario(scenario::Arguments),
    /// Play computer games at full speed, and report on them
    Simulate(simulate::Arguments),
    /// Review a game: a player's costliest decisions, and their luck
    Coach(coach::Arguments),
    /// Find the computer players' built-in numbers again, by self-play
    Tune(tune::Arguments),
    /// Show that the game follows its rules: scenarios, dice trials and model checking
    Verify(verify::Arguments),
    /// Ask the model checker whether something can ever happen
    Check(check::Arguments),
    /// Test another implementation of the rules against ours
    Conform(conform::Arguments),
    /// Rank agents and bots by a round robin on shared dice
    Tournament(tournament::Arguments),
    /// Put every kind of question to a bot, and say which it gets wrong
    CheckBot(check_bot::Arguments),
    /// Print a statechart, ours or yours; or run, lint or mark yours
    Chart(chart::Arguments),
    /// Print a saved game of either kind, or the settings
    Show(show::Arguments),
    /// Host a game for other machines, with no window
    Host(network::host::Arguments),
    /// Have an agent or a bot play a seat at another machine's game
    Join(network::join::Arguments),
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // clap would repeat a wrong argument with its control characters.
        Err(error) if error.use_stderr() => {
            terminal::remark(error.to_string().trim_end());
            return Status::BadInput.into();
        }
        Err(help) => help.exit(),
    };
    let outcome: Outcome = match arguments.command {
        Some(Command::Bunco(arguments)) => bunco::run(&arguments),
        Some(Command::Data(arguments)) => data::run(&arguments),
        Some(Command::Chart(arguments)) => chart::run(&arguments),
        Some(Command::Scenario(arguments)) => scenario::run(&arguments),
        Some(Command::Show(arguments)) => show::run(&arguments),
        Some(Command::Simulate(arguments)) => simulate::run(&arguments),
        Some(Command::Coach(arguments)) => coach::run(&arguments),
        Some(Command::Tune(arguments)) => tune::run(&arguments),
        Some(Command::Verify(arguments)) => verify::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Conform(arguments)) => conform::run(&arguments),
        Some(Command::Tournament(arguments)) => tournament::run(&arguments),
        Some(Command::CheckBot(arguments)) => check_bot::run(&arguments),
        Some(Command::Host(arguments)) => network::host::run(&arguments),
        Some(Command::Join(arguments)) => network::join::run(&arguments),
        None => play::run(&arguments.play),
    };
    crate::agent::end_bots();
    let status = outcome.unwrap_or_else(|error| {
        terminal::remark(format_args!("error: {error}"));
        Status::BadInput
    });
    status.into()
}
