//! `tycoon check-bot`: puts every kind of question to a bot.

use std::path::Path;
use std::time::Duration;

use serde_json::json;

use super::outcome::{Outcome, Status};
use super::series::{patience, stop_on_ctrl_c};
use super::terminal::{say, say_json};
use crate::agent::{Bot, Program};
use crate::competition::Submission;
use crate::competition::audition::{Trial, audition};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// The file or folder that would be handed in, or exec:COMMAND. It is not sandboxed
    bot: String,
    /// The time that it has for each answer [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = patience)]
    bot_timeout: Option<Duration>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Arguments { bot, bot_timeout, json }: &Arguments) -> Outcome {
    let program = match bot.strip_prefix("exec:") {
        Some(command) => Program::new(command).map_err(|cause| cause.to_string()),
        None => Submission::at(Path::new(bot)).program,
    };
    let program = program.map_err(|cause| format!("{bot}: {cause}"))?;
    let (command, stop) = (program.to_string(), stop_on_ctrl_c());
    let trials = audition(program, bot_timeout.unwrap_or(Bot::PATIENCE))
        .map_err(|cause| format!("cannot start `{command}`: {cause}"))?;
    if stop.load(std::sync::atomic::Ordering::Relaxed) {
        return Err("stopped before the last question".into());
    }
    let passes = trials.iter().filter(|trial| trial.asked && trial.fault.is_none()).count();
    let passed = passes == trials.len();
    if *json {
        say_json(&json!({"passed": passed, "trials": trials}))?;
    } else {
        trials.iter().try_for_each(|trial| say(told(trial)))?;
        say(format_args!("\n{passes} of {} passed.", trials.len()))?;
    }
    Ok(if passed { Status::Done } else { Status::Failed })
}

fn told(Trial { about, asked, fault }: &Trial) -> String {
    match fault {
        Some(fault) => {
            format!("FAIL  {about}: {}\n      It had been sent: {}", fault.cause, fault.message)
        }
        None if *asked => format!("ok    {about}"),
        None => format!("–     {about}: not asked, as it keeps breaking down"),
    }
}
