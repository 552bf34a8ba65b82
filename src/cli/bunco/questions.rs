//! Setting a game up by question and answer.

use std::error::Error;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use crate::bunco::{Name, PlayerCount, Players, Shown, Sides};
use crate::text::plain;

/// No person goes past these limits, but an endless pipe would.
const LONGEST_LINE: usize = 65_536;
const MOST_TRIES: usize = 1_000;

/// Why the questions cannot go on.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error("the input ended before the game was set up, so none was played")]
    EndOfInput,
    #[error("an answer is longer than {LONGEST_LINE} bytes")]
    LongLine,
    #[error("there were {MOST_TRIES} bad answers in a row")]
    TooManyTries,
    #[error("cannot read the answer: {0}")]
    Unreadable(#[from] io::Error),
}

/// Writes questions to a stream, and reads their answers from standard input.
pub(super) struct Interview<W>(W);

impl<W: Write> Interview<W> {
    pub fn on(stream: W) -> Self {
        Self(stream)
    }

    /// Asks for everything. What a flag has said already is the answer to an empty line.
    pub fn set_up(
        mut self,
        sides: Option<Sides>,
        shown: Shown,
    ) -> Result<(Players, Sides, Shown), Box<dyn Error>> {
        let count = self.ask("How many players (2 to 10)?", None, str::parse::<PlayerCount>)?;
        let mut names = Vec::new();
        for seat in count.seats() {
            let question = format!("What is the name of player {seat}?");
            names.push(self.ask(&question, None, |typed| Name::new(typed, seat, &names))?);
        }
        let sides = sides.map(|sides| sides.to_string());
        let sides =
            self.ask("How many sides has each die (6 to 26)?", sides.as_deref(), str::parse)?;
        let mut whether =
            |question, flag: bool| self.ask(question, flag.then_some("yes"), yes_or_no);
        let rolls = whether("Show each throw (yes or no)?", shown.rolls)?;
        let rounds = whether("Show the figures after each round (yes or no)?", shown.rounds)?;
        self.write("\n");
        Ok((Players::new(names.iter().map(Name::as_str))?, sides, Shown { rolls, rounds }))
    }

    /// Asks until `read` accepts the answer.
    fn ask<T, E: ToString>(
        &mut self,
        question: &str,
        default: Option<&str>,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, Stop> {
        let hint = default.map(|default| format!("[{default}] ")).unwrap_or_default();
        for _ in 0..MOST_TRIES {
            self.write(&format!("{question} {hint}"));
            let line = self.line()?;
            // Notepad puts a byte-order mark before the first answer of a file.
            let answer =
                str::from_utf8(&line).map(|text| text.trim_start_matches('\u{feff}').trim());
            let complaint =
                match answer.map(|text| default.filter(|_| text.is_empty()).unwrap_or(text)) {
                    Ok(answer) => match read(answer) {
                        Ok(value) => return Ok(value),
                        Err(error) => error.to_string(),
                    },
                    Err(_) => "that is not UTF-8 text".to_owned(),
                };
            self.write(&format!("Sorry, {complaint}.\n"));
        }
        Err(Stop::TooManyTries)
    }

    fn line(&mut self) -> Result<Vec<u8>, Stop> {
        let mut line = Vec::new();
        io::stdin().lock().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)?;
        // A terminal echoes the end of an answer's line; nothing else does.
        if line.is_empty() || !io::stdin().is_terminal() {
            self.write("\n");
        }
        match line.len() {
            0 => Err(Stop::EndOfInput),
            1..=LONGEST_LINE => Ok(line),
            _ => Err(Stop::LongLine),
        }
    }

    fn write(&mut self, text: &str) {
        // The answers may still come when nobody reads the questions.
        let _ = self.0.write_all(plain(text).as_bytes()).and_then(|()| self.0.flush());
    }
}

fn yes_or_no(answer: &str) -> Result<bool, &'static str> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("the answer is yes or no"),
    }
}
