//! A program that is run as a bot is, and answers every line.

use std::io;
use std::time::Duration;

use super::Program;
use super::process::{Breakdown, Process};
use super::tether::Tether;

/// The longest answer, in bytes. A position on the largest board takes about 6,000.
const MAX_ANSWER: u64 = 1 << 18;

/// Dropping it ends the program, and any that it started.
#[derive(Debug)]
pub(crate) struct Dialogue {
    program: Program,
    patience: Duration,
    process: Option<Process>,
    tether: Tether,
}

impl Dialogue {
    /// Starts a program, which will have `patience` for each answer.
    pub fn start(command: &str, patience: Duration) -> io::Result<Self> {
        let (program, tether) = (Program::new(command)?, Tether::new());
        let process = Some(Process::spawn(&program, &tether, MAX_ANSWER)?);
        Ok(Self { program, patience, process, tether })
    }

    /// The answer to a line. A program that has been ended is first started again.
    pub fn ask(&mut self, line: String) -> Result<String, Breakdown> {
        let spawn = || Process::spawn(&self.program, &self.tether, MAX_ANSWER);
        let mut process =
            self.process.take().map_or_else(spawn, Ok).map_err(Breakdown::Unstartable)?;
        let answer = process.ask(line + "\n", self.patience)?;
        self.process = Some(process);
        Ok(answer)
    }

    /// Ends the program, as a breakdown does.
    pub fn end(&mut self) {
        self.process = None;
    }
}
