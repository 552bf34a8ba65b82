//! `tycoon data balance`.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::value_parser;
use serde_json::json;

use super::DataArgs;
use crate::agent::AgentKind;
use crate::balance::{self, Proposal, Wish};
use crate::cli::columns::Columns;
use crate::cli::options::OptionArgs;
use crate::cli::outcome::{Outcome, Status};
use crate::cli::series::{Progress, stop_on_ctrl_c};
use crate::cli::terminal;
use crate::dice::Seed;
use crate::edition::bundle::{Bundle, is_bundle};
use crate::edition::sheet::Loaded;
use crate::edition::{Edition, SquareId, SquareSet};
use crate::sim::Simulation;

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    data: DataArgs,
    /// The round by which half of the games should be over [default: whatever comes of it]
    #[arg(long, value_name = "ROUNDS")]
    length: Option<NonZeroU32>,
    /// Positions whose figures stay as they are, besides any that were pinned in the studio
    #[arg(long, value_name = "2,4", value_delimiter = ',')]
    pin: Vec<usize>,
    /// Where to write the result: a new folder for workbooks, or a new FILE.edition
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Who plays [default: easy,steady,expert,buyer]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = agent)]
    agents: Vec<AgentKind>,
    #[command(flatten)]
    options: OptionArgs,
    /// The games that measure the edition before, and again after
    #[arg(long, value_name = "N", default_value_t = balance::GAMES)]
    #[arg(value_parser = value_parser!(u64).range(100..=1_000_000))]
    games: u64,
    /// The seed that fixes all dice and decks
    #[arg(long, default_value = "1")]
    seed: Seed,
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

fn agent(name: &str) -> Result<AgentKind, String> {
    let names: Vec<_> = AgentKind::ALL.iter().map(|kind| kind.name()).collect();
    AgentKind::named(name.trim()).ok_or_else(|| format!("the agents are {}", names.join(", ")))
}

impl Arguments {
    fn wish(&self, loaded: &Loaded) -> Result<Wish, String> {
        let property = |&position: &usize| {
            let square =
                SquareId::at(position).filter(|&it| loaded.edition.properties().contains(it));
            square.ok_or_else(|| format!("--pin {position}: that square is not a property"))
        };
        let pinned = self.pin.iter().map(property).collect::<Result<SquareSet, _>>()?;
        let agents =
            if self.agents.is_empty() { balance::usual_table(4) } else { self.agents.clone() };
        let trial = Simulation {
            edition: loaded.edition.clone(),
            options: self.options.options()?,
            games: self.games,
            seed: self.seed,
            threads: self.threads.and_then(|threads| NonZeroUsize::new(threads.into())),
            ..Simulation::new(agents)
        };
        match self.length.zip(trial.options.rounds) {
            Some((length, limit)) if length >= limit => {
                Err(format!("--length {length} must be under the round limit, which is {limit}"))
            }
            _ => Ok(Wish { trial, length: self.length, pinned: pinned | loaded.pinned }),
        }
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let loaded = arguments.data.load()?;
    let wish = arguments.wish(&loaded)?;
    if let Some(file) = arguments.out.as_ref().filter(|it| it.is_file()) {
        return Err(super::in_the_way(file).into());
    }
    let mut progress = Progress::new();
    let proposal =
        wish.grant(stop_on_ctrl_c(), |share| progress.say(format!("{:.0}%", share * 100.0)))?;
    drop(progress);
    if arguments.json {
        let Proposal { edition, changed, before, after, shortfalls } = &proposal;
        terminal::say_json(&json!({
            "before": before, "after": after, "shortfalls": shortfalls, "changed": changed,
            "edition": edition.describe(),
        }))?;
    } else {
        lines(&loaded.edition, &proposal).iter().try_for_each(terminal::say)?;
    }
    let balanced = Loaded { edition: proposal.edition, ..loaded };
    match &arguments.out {
        Some(file) if is_bundle(file) => super::write_new(file, &Bundle::of(&balanced).to_bytes())?,
        Some(folder) => drop(crate::edition::sheet::export(&balanced, folder)?),
        None => terminal::remark("Nothing was written; --out PATH keeps the result."),
    }
    Ok(if proposal.shortfalls.is_empty() { Status::Done } else { Status::Failed })
}

fn lines(original: &Edition, proposal: &Proposal) -> Vec<String> {
    let table = |subject: &str, rows: Vec<[String; 3]>| {
        let mut table = Columns::new([subject, "before", "after"]);
        rows.into_iter().for_each(|row| table.row(row));
        table.to_string()
    };
    let games = format!("in {} games, with 95% intervals", proposal.after.games);
    let mut lines = vec![table(&games, proposal.before.beside(&proposal.after))];
    match proposal.changed.iter().map(|it| proposal.change(original, it)).collect::<Vec<_>>() {
        changes if changes.is_empty() => lines.push("No square was changed.".to_owned()),
        changes => lines.push(table("square", changes)),
    }
    lines.extend(proposal.shortfalls.iter().cloned());
    lines
}
