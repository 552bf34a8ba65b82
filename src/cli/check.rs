//! `tycoon check`: asks the model checker about a claim of the user's own.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::value_parser;
use serde_json::json;

use super::data::DataArgs;
use super::options::OptionArgs;
use super::outcome::{Outcome, Status};
use super::series::{Progress, stop_on_ctrl_c};
use super::terminal::{remark, say, say_json};
use crate::check::{Answer, Limits, Question, Start, Verdict};
use crate::edition::Edition;
use crate::game::{Control, Deal, Options};
use crate::notation::{Scenario, ScenarioError};
use crate::table::save::{self, Restored};

#[derive(Debug, clap::Args)]
#[command(mut_arg("rounds", |it| it.help("The round after which a game is decided by worth")))]
#[command(mut_arg("settings", |it| it.long_help(None)))]
pub(super) struct Arguments {
    /// Such as "never square 40 hotel" or "always someone cash >= 100 or cat out"
    ///
    /// `always`, `never` or `sometimes`, then the facts of scenarios, joined by `and`, `or`, `not`
    /// and brackets. A number may follow <, <=, > or >=. A player may be `someone` or `everyone`.
    #[arg(required = true, value_name = "CLAIM")]
    words: Vec<String>,
    /// A built-in edition: standard, pier, or a tiny one such as tiny-jail
    #[arg(long, value_name = "NAME", conflicts_with = "paths")]
    edition: Option<String>,
    #[command(flatten)]
    data: DataArgs,
    /// How many play: the boot, cat, spoon, goblet, hatstand and smartphone [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=6))]
    players: Option<u8>,
    /// Seat people, who may retire, and not computers
    #[arg(long, conflicts_with = "from")]
    people: bool,
    /// Let time run out at any moment, as in the abridged game
    #[arg(long)]
    clock: bool,
    #[command(flatten)]
    options: OptionArgs,
    /// Begin where this scenario or saved game ends
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How long to search [default: 30]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// The most memory to use
    #[arg(long, value_name = "MB", default_value_t = Limits::USUAL.megabytes)]
    #[arg(value_parser = value_parser!(u32).range(i64::from(Limits::RESERVED_MEGABYTES) + 1..=100_000))]
    memory: u32,
    /// Also write the game that settles the claim, if there is one, to this file
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds up to 1,000,000")
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let question = arguments.question()?;
    let time = arguments.seconds.unwrap_or(Limits::USUAL.time);
    let limits = Limits { time, megabytes: arguments.memory };
    let mut progress = Progress::new();
    let answer =
        question.answer(limits, stop_on_ctrl_c(), &mut |reach| progress.say(reach.to_string()));
    drop(progress);
    let scenario = answer.scenario.as_ref().map(Scenario::to_string);
    if arguments.json {
        say_json(&document(&question, &answer))?;
    } else {
        // As comments, so that all that is printed can be kept as a scenario.
        let mark = if scenario.is_some() { "# " } else { "" };
        scenario.iter().try_for_each(say)?;
        say(format_args!("{mark}{answer}\n{mark}Searched: {}.", answer.reach))?;
    }
    if let (Some(path), Some(text)) = (&arguments.scenario, scenario) {
        let written = std::fs::write(path, text);
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        remark(format_args!("The scenario is in {}", path.display()));
    }
    Ok(if answer.verdict == Verdict::Holds { Status::Done } else { Status::Failed })
}

fn document(question: &Question, answer: &Answer) -> serde_json::Value {
    json!({
        "verdict": answer.verdict,
        "states": answer.reach.states,
        "complete": answer.is_complete,
        "scenario": answer.scenario.as_ref().map(Scenario::to_string),
        "claim": question.claim.to_string(),
        "actions": answer.actions,
        "shortest": answer.is_shortest,
        "ending": answer.ending,
        "depth": answer.reach.depth,
        "cuts": answer.reach.cuts,
        "guided": answer.reach.guided,
        "seconds": answer.reach.time.as_secs_f64(),
    })
}

impl Arguments {
    fn question(&self) -> Result<Question, Box<dyn Error>> {
        let (edition, name) = self.edition()?;
        let ask = |mut start: Start| {
            start.has_clock |= self.clock;
            Question::new(&self.words.join(" "), start)
        };
        if let Some(path) = &self.from {
            let start = self.start_from(path, edition, name)?;
            let seated = start.view().seats().len();
            if self.players.is_some_and(|asked| usize::from(asked) != seated) {
                return Err(
                    format!("{} seats {seated}: leave out --players", path.display()).into()
                );
            }
            return Ok(ask(start)?);
        }
        let (players, options) =
            (self.players.unwrap_or(2), self.options.laid_over(Options::default())?);
        if options.deal != Deal::Zero {
            return Err("the deals are too many to search: write one in a scenario, and give that to --from".into());
        }
        let seating = |control| -> Result<Question, Box<dyn Error>> {
            let start = Start::opening(edition.clone(), players.into(), control, options)?;
            Ok(ask(start.with_edition_named(name.as_deref()))?)
        };
        let question = seating(Control::Computer)?;
        if self.people || question.claim.needs_people() {
            seating(Control::Person)
        } else {
            Ok(question)
        }
    }

    /// The edition that the flags ask for, and how a scenario can name it if one can.
    fn edition(&self) -> Result<(Arc<Edition>, Option<String>), Box<dyn Error>> {
        let Some(name) = &self.edition else {
            let name = match &self.data.paths()[..] {
                [path] => spelled(path),
                _ => None,
            };
            return Ok((self.data.load()?.edition, name));
        };
        let edition = Edition::built_in(name).ok_or_else(|| {
            let known = Edition::BUILT_IN.join(", ");
            format!("no edition is called `{name}`: try {known} or tiny-jail, or --data for a file")
        })?;
        Ok((edition, Some(name.clone())))
    }

    fn start_from(
        &self,
        path: &Path,
        edition: Arc<Edition>,
        name: Option<String>,
    ) -> Result<Start, Box<dyn Error>> {
        if save::is_save(path) {
            let Restored::Tycoon(table) = save::load(path)?.game else {
                return Err(format!(
                    "{} is a game of Bunco, or one across machines",
                    path.display()
                )
                .into());
            };
            let (options, is_as_named) =
                (table.view().options(), *table.view().edition() == edition);
            if self.options.laid_over(options)? != options {
                return Err("a saved game keeps its own options".into());
            }
            let start = Start::at(&table).ok_or_else(|| {
                format!(
                    "{}: its history does not lead from the start of a turn to its position",
                    path.display()
                )
            })?;
            return Ok(start.with_edition_named(name.as_deref().filter(|_| is_as_named)));
        }
        let folder = path.parent().unwrap_or(path);
        let placed = |error: ScenarioError| error.in_file(path);
        let mut script = Scenario::open(path).map_err(placed)?;
        script.setup.options = self.options.laid_over(script.setup.options)?;
        let (edition, name) = match (script.edition(folder).map_err(placed)?, &script.edition) {
            (Some(own), Some((_, it))) if Edition::built_in(it).is_some() => {
                (own, Some(it.clone()))
            }
            (Some(own), Some((_, it))) => (own, spelled(&folder.join(it))),
            _ => (edition, name),
        };
        Ok(Start::after(script, edition).map_err(placed)?.with_edition_named(name.as_deref()))
    }
}

/// A path as an `edition` line gives it: whole, so that the scenario can be kept in any folder. If
/// there is no such file, it is the name of a built-in edition.
fn spelled(path: &Path) -> Option<String> {
    let whole = if path.exists() { std::path::absolute(path).ok()? } else { path.to_owned() };
    whole.to_str().map(str::to_owned)
}
