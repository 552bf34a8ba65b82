//! `tycoon tune`: finds the computer players' built-in numbers again.

use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};

use clap::value_parser;

use super::outcome::{Outcome, Status};
use super::report::ReportFile;
use super::terminal::{remark, say};
use crate::agent::judgement::forecast::Model;
use crate::agent::judgement::weights::{Tunable, Weights};
use crate::dice::Seed;
use crate::sim::training;
use crate::sim::tuning::{Climb, Evidence, Field};

/// The games that the chances are fitted to, and the fresh ones that they are checked against.
const EVIDENCE_GAMES: [u64; 2] = [3000, 10_000];

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Which numbers to find
    #[arg(value_enum)]
    what: Subject,
    /// How many steps to climb [default: 300, or 150 for the master]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    steps: Option<u32>,
    /// The seed that fixes the search and its games
    #[arg(long, default_value = "7000")]
    seed: Seed,
    /// Where to write the master's weights
    #[arg(long, value_name = "FILE", required_if_eq("what", "master"))]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Subject {
    /// The expert's weights with one rival left
    Duel,
    /// The expert's weights with two or more
    Crowd,
    /// The numbers behind each player's chance of winning, and a check of their calibration
    Chances,
    /// The master's network, which goes in src/agent/master/weights.bin
    Master,
}

pub(super) fn run(&Arguments { what, steps, seed, ref output }: &Arguments) -> Outcome {
    let steps = steps.unwrap_or(if let Subject::Master = what { training::STEPS } else { 300 });
    let progress = |step: u32| {
        if step.is_multiple_of(steps.div_ceil(10)) {
            remark(format_args!("step {step} of {steps}"));
        }
    };
    let field = match (what, output) {
        (Subject::Master, Some(path)) => return train(path, steps, seed, progress),
        (Subject::Master, None) | (_, Some(_)) => return Err("--output goes with `master`".into()),
        (Subject::Duel, None) => Field::duels(),
        (Subject::Crowd, None) => Field::crowds(),
        (Subject::Chances, None) => {
            return fit_chances(Climb { steps, seed, nudge: 0.03, stride: 0.08 }, progress);
        }
    };
    let climb = Climb { steps, seed, nudge: 0.5, stride: 0.025 };
    print(climb.run(Weights::UNTUNED, |weights, dice| field.score(weights, dice), progress)?)?;
    Ok(Status::Done)
}

fn train(path: &Path, steps: u32, seed: Seed, progress: impl FnMut(u32)) -> Outcome {
    let file = ReportFile::claim(path)?;
    file.fill(training::train(steps, seed, progress).to_bytes())?;
    Ok(Status::Done)
}

fn fit_chances(climb: Climb, progress: impl FnMut(u32)) -> Outcome {
    let evidence = Evidence::gather(EVIDENCE_GAMES[0], climb.seed.part(0));
    let score = |model, _| Ok::<_, Infallible>(-evidence.error(&model));
    let model = climb.run(Model::UNFITTED, score, progress)?;
    print(model)?;
    say("\nforecast     won  forecasts, in fresh games")?;
    let fresh = Evidence::gather(EVIDENCE_GAMES[1], climb.seed.part(1));
    for band in fresh.bands(&model).iter().filter(|band| band.count > 0) {
        let [expected, won] = [band.expected, band.wins].map(|n| 100.0 * n / f64::from(band.count));
        say(format_args!("{expected:7.1}% {won:6.1}%  {:9}", band.count))?;
    }
    Ok(Status::Done)
}

/// As the fields of a struct, ready to paste.
fn print(mut numbers: impl Tunable) -> io::Result<()> {
    numbers.dials().iter().try_for_each(|(name, value)| say(format_args!("{name}: {value:?},")))
}
