//! Outside programs as agents. `docs/bots.md` describes the protocol.

mod command;
#[cfg(feature = "cli")]
mod dialogue;
mod message;
mod process;
mod tether;

use std::io;
use std::time::Duration;

use super::Agent;
use crate::dice::{Seed, Throw};
use crate::game::{Action, Event, Seat, View, Waiting};
use crate::text::plain;
pub(crate) use command::Program;
#[cfg(feature = "cli")]
pub(crate) use command::split_list;
#[cfg(feature = "cli")]
pub(crate) use dialogue::Dialogue;
use message::Message;
pub(crate) use process::Breakdown;
use process::Process;
pub(crate) use tether::Leash;
use tether::Tether;
#[cfg(feature = "cli")]
pub(crate) use tether::end_bots;

/// After this many breakdowns in a game, a bot sits out the rest of it. After this many strikes
/// with no game free of them in between, it is not started again.
const CHANCES: u8 = 3;

/// The longest answer, in bytes. A trade of a whole board takes about 200.
const MAX_ANSWER: u64 = 4096;

/// The answer of a bot that has none. Agents never roll, so the referee refuses it and steps in.
const NO_ANSWER: Action = Action::Roll(Throw::ALL[0]);

/// A program that plays through its standard input and output.
///
/// Whatever it does, [`decide`](Agent::decide) returns in bounded time. If it has no legal answer,
/// the action is one that the game refuses, and [`trouble`](Agent::trouble) says why. Dropping a
/// bot ends its program, and any that it started.
#[derive(Debug)]
pub struct Bot {
    program: Program,
    patience: Duration,
    process: Option<Process>,
    tether: Tether,
    /// The game's `start` line, kept for a program that has to be started again.
    greeting: String,
    /// The round, in a game that has no limit and so does not count them.
    uncounted_round: Option<u32>,
    /// The latest `decide` line.
    question: String,
    trouble: Option<String>,
    /// The end of its standard error, if it broke down at that question.
    last_words: Option<String>,
    breakdowns_in_game: u8,
    /// The costly breakdowns: stalls, and failures before any answer.
    strikes: u8,
    struck_in_game: bool,
}

impl Bot {
    /// The usual time allowed for an answer.
    pub const PATIENCE: Duration = Duration::from_secs(2);

    /// Starts a program, which will have `patience` for each answer. The command's words are split
    /// as a POSIX shell would, but no shell runs, and on Windows a backslash is plain text.
    pub fn start(command: &str, patience: Duration) -> io::Result<Self> {
        Self::run(Program::new(command)?, patience)
    }

    pub(crate) fn run(program: Program, patience: Duration) -> io::Result<Self> {
        let tether = Tether::new();
        Ok(Self {
            process: Some(Process::spawn(&program, &tether, MAX_ANSWER)?),
            tether,
            program,
            patience,
            greeting: String::new(),
            uncounted_round: None,
            question: String::new(),
            trouble: None,
            last_words: None,
            breakdowns_in_game: 0,
            strikes: 0,
            struck_in_game: false,
        })
    }

    /// A way to end it from wherever it is.
    pub(crate) fn leash(&self) -> Leash {
        Leash(self.tether.clone())
    }

    /// Whether it is not being asked, for the rest of the game or for good.
    pub(crate) fn sits_out(&self) -> bool {
        self.breakdowns_in_game >= CHANCES || self.has_given_up()
    }

    /// Whether its program will never be started again.
    pub(crate) fn has_given_up(&self) -> bool {
        self.strikes >= CHANCES || self.tether.is_closed()
    }

    /// The latest question that it was sent.
    #[cfg(feature = "cli")]
    pub(crate) fn question(&self) -> &str {
        self.question.trim_end()
    }

    /// The end of its standard error, if it broke down at that question.
    #[cfg(feature = "cli")]
    pub(crate) fn last_words(&self) -> Option<&str> {
        self.last_words.as_deref()
    }

    fn running(&mut self) -> Result<&mut Process, Breakdown> {
        let process = match self.process.take() {
            Some(process) => process,
            None => {
                let process = Process::spawn(&self.program, &self.tether, MAX_ANSWER)
                    .map_err(Breakdown::Unstartable)?;
                process.tell(self.greeting.clone());
                process
            }
        };
        Ok(self.process.insert(process))
    }

    fn consult(&mut self, view: View<'_>, waiting: Waiting) -> Result<Action, String> {
        let round = view.round().map(u32::from).or(self.uncounted_round).unwrap_or(1);
        let (question, patience) = (Message::decide(view, waiting, round).line(), self.patience);
        (self.question, self.last_words) = (question.clone(), None);
        let answer = self.running().and_then(|process| process.ask(question, patience));
        let answer = answer.map_err(|breakdown| self.break_down(&breakdown))?;
        let answer = answer.trim_start_matches('\u{feff}').trim();
        let blame = |cause: &dyn std::error::Error| {
            let quoted: String = answer.chars().take(60).collect();
            format!("it answered `{}` to `{}`: {cause}", plain(quoted), waiting.prompt.word())
        };
        let action = answer.parse::<Action>().map_err(|misspelling| blame(&misspelling))?;
        view.check(waiting.seat, action).map_err(|refusal| blame(&refusal))?;
        Ok(action)
    }

    fn break_down(&mut self, breakdown: &Breakdown) -> String {
        let has_answered = self.process.as_ref().is_some_and(Process::has_answered);
        self.last_words = Some(self.process.take().map(Process::last_words).unwrap_or_default());
        self.breakdowns_in_game += 1;
        if !has_answered || matches!(breakdown, Breakdown::Stalled(_)) {
            self.strikes += 1;
            self.struck_in_game = true;
        }
        if self.strikes == CHANCES {
            let name = &self.program;
            process::pass_on(format!("warning: `{name}` is not started again: {breakdown}\n"));
        }
        breakdown.to_string()
    }
}

impl Agent for Bot {
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
        if self.sits_out() {
            return NO_ANSWER;
        }
        let answer = self.consult(view, waiting);
        self.trouble = answer.as_ref().err().cloned();
        answer.unwrap_or(NO_ANSWER)
    }

    fn begin(&mut self, view: View<'_>, seat: Seat, seed: Seed) {
        if self.strikes < CHANCES && !std::mem::take(&mut self.struck_in_game) {
            self.strikes = 0;
        }
        self.breakdowns_in_game = 0;
        self.uncounted_round = view.round().is_none().then_some(1);
        self.greeting = Message::start(view, seat, seed).line();
        if let Some(process) = &self.process {
            process.tell(self.greeting.clone());
        }
    }

    fn is_observant(&self) -> bool {
        self.uncounted_round.is_some()
    }

    fn observe(&mut self, _: View<'_>, events: &[Event]) {
        if let Some(round) = &mut self.uncounted_round {
            *round += events.iter().filter(|&&event| event == Event::RoundBegan).count() as u32;
        }
    }

    fn finish(&mut self, view: View<'_>) {
        if let Some(process) = &self.process {
            process.tell(Message::end(view).line());
        }
    }

    fn trouble(&self) -> Option<String> {
        self.trouble.clone()
    }
}
