//! `tycoon conform`: tests another implementation of the rules, or serves ours.

use std::io::{BufRead, Read, stdin};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::value_parser;

use super::data::DataArgs;
use super::outcome::{Outcome, Status};
use super::report::ReportFile;
use super::series::{Progress, patience, stop_on_ctrl_c};
use super::terminal::{say, say_json};
use crate::agent::{Bot, Dialogue};
use crate::conform::{Examination, Failure, Findings, Profile, Server};
use crate::dice::Seed;
use crate::edition::Edition;
use crate::text::listed;

/// The longest line that is served, in bytes. The standard edition's `start` takes about 10,000.
const MAX_LINE: u64 = 4 << 20;

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// The program to test, such as "exec:java -jar game.jar"
    #[arg(required_unless_present = "serve")]
    command: Option<String>,
    /// What the program is held to
    #[arg(long, value_enum, default_value_t)]
    profile: Profile,
    /// The seed that fixes the generated games
    #[arg(long, default_value = "1")]
    seed: Seed,
    /// How many games to generate, after the scenarios
    #[arg(long, value_name = "N", default_value_t = 1500, value_parser = value_parser!(u32).range(..=10_000_000))]
    games: u32,
    /// Begin no game after this long
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    /// The time that the program has for each answer [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = patience)]
    bot_timeout: Option<Duration>,
    #[command(flatten)]
    data: DataArgs,
    /// Also write the results as one printable page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Test nothing, but answer the protocol with our own machine, on standard input and output
    #[arg(long, exclusive = true)]
    serve: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let Some(given) = &arguments.command else { return serve() };
    let edition = arguments.data.load()?.edition;
    let report = arguments.report.as_deref().map(ReportFile::claim).transpose()?;
    let stop = stop_on_ctrl_c();
    let command = given.trim().strip_prefix("exec:").unwrap_or(given);
    let mut program = Dialogue::start(command, arguments.bot_timeout.unwrap_or(Bot::PATIENCE))
        .map_err(|cause| format!("cannot start `{given}`: {cause}"))?;

    let name = name_of(&edition, &arguments.data);
    let examination = Examination {
        profile: arguments.profile,
        seed: arguments.seed,
        games: arguments.games as usize,
        edition: (name.as_deref().map(Arc::from), edition),
        time: Duration::from_secs(arguments.seconds.into()),
        stop,
    };
    let mut progress = Progress::new();
    let findings =
        examination.run(&mut program, |played, all| progress.show(played as u64, all as u64));
    drop((progress, program));

    if arguments.json {
        say_json(&findings.json())?;
    } else {
        tell(&findings)?;
    }
    if let Some(report) = report {
        let paths = || listed(arguments.data.paths().iter().map(|path| path.display().to_string()));
        report.write(&findings.html(name.unwrap_or_else(paths)))?;
    }
    Ok(if findings.has_passed() { Status::Done } else { Status::Failed })
}

/// What a scenario's `edition` line would call it, if one line can.
fn name_of(edition: &Arc<Edition>, data: &DataArgs) -> Option<String> {
    let built_in =
        Edition::BUILT_IN.iter().find(|name| Edition::built_in(name).as_ref() == Some(edition));
    built_in.map(ToString::to_string).or_else(|| {
        let [path] = &data.paths()[..] else { return None };
        let path = if path.exists() { std::path::absolute(path).ok()? } else { path.clone() };
        path.to_str().filter(|it| !it.contains(['#', '\n'])).map(str::to_owned)
    })
}

fn tell(findings: &Findings) -> std::io::Result<()> {
    for Failure { rules, scenario, expected, got, gap, .. } in
        findings.failures.iter().chain(&findings.differences)
    {
        let ids = rules.iter().map(|rule| format!(" {rule}")).collect::<String>();
        match gap {
            Some(gap) => say(format_args!("DIFFERS {ids}\n  open:     {gap}"))?,
            None => say(format_args!("FAIL {ids}"))?,
        }
        if let Some(rule) = rules.first() {
            say(format_args!("  {:<9} {}", format!("{rule}:"), rule.text()))?;
        }
        say(format_args!("  expected: {expected}\n  got:      {got}\n"))?;
        scenario.to_string().lines().try_for_each(|line| say(format_args!("    {line}")))?;
        say("")?;
    }
    for (figure, what) in findings.summary() {
        say(format_args!("{figure:>12} {what}"))?;
    }
    findings.shortfalls().iter().try_for_each(say)?;
    say(format_args!("{}.", findings.verdict()))
}

fn serve() -> Outcome {
    let (mut server, mut input) = (Server::default(), stdin().lock());
    for number in 1_u64.. {
        let (mut line, at) =
            (String::new(), |cause: &dyn std::fmt::Display| format!("line {number}: {cause}"));
        match (&mut input).take(MAX_LINE).read_line(&mut line).map_err(|cause| at(&cause))? as u64 {
            0 => break,
            MAX_LINE => return Err(at(&"it is over the limit of 4 MB").into()),
            _ if line.trim().is_empty() => {}
            _ => say(server
                .answer(line.trim_start_matches('\u{feff}'))
                .map_err(|cause| at(&cause))?)?,
        }
    }
    Ok(Status::Done)
}
