//! A bot's program, and the pipes to it.
//!
//! Any read or write on a pipe can block for ever, so a courier thread does them all, and the
//! game waits for the courier only so long.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use process_wrap::std::CommandWrap;

use super::Program;
use super::tether::{self, LEAVE, Running, Tether};
use crate::text::plain;

/// How much of a program's standard error is passed on, in bytes.
const MAX_REMARKS: u64 = 1 << 20;
/// How many of its last lines are kept, and how many characters of each.
const TAIL: (usize, usize) = (12, 300);
/// The extra time for a program's first answer, in which to load.
const WARM_UP: Duration = Duration::from_secs(3);
/// The time for the last of a program's standard error to be passed on.
const LAST_WORDS: Duration = Duration::from_millis(100);

/// Why a program can no longer be talked to.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Breakdown {
    #[error("it could not be started again ({0})")]
    Unstartable(io::Error),
    #[error("it crashed or closed its pipes")]
    Gone,
    #[error("it gave no answer in {} s (does it flush its output?)", .0.as_secs_f64())]
    Stalled(Duration),
    #[error("it wrote more than one short line (remarks belong on standard error)")]
    Flooded,
}

#[derive(Debug)]
pub(super) struct Letter {
    line: String,
    wants_answer: bool,
}

#[derive(Debug)]
pub(super) struct Process {
    tether: Tether,
    /// Never contended: the lock only makes a bot `Sync`.
    answers: Mutex<Receiver<Result<String, Breakdown>>>,
    /// The last lines of its standard error.
    tail: Arc<Mutex<VecDeque<String>>>,
    has_answered: bool,
    is_broken: bool,
}

impl Process {
    /// Starts a program whose answers are at most `longest` bytes.
    pub fn spawn(
        Program { words, folder }: &Program,
        tether: &Tether,
        longest: u64,
    ) -> io::Result<Self> {
        let no_program = || io::Error::new(io::ErrorKind::InvalidInput, "no program is named");
        let (program, arguments) = words.split_first().ok_or_else(no_program)?;
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments);
            folder.iter().for_each(|folder| _ = command.current_dir(folder));
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        // So that whatever the program starts is ended with it.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let ((letters, post), (replies, answers)) = (channel(), channel());
        let tail = Arc::default();
        let kept = Arc::clone(&tail);
        tether.hold(move || {
            let mut running =
                Running { child: command.spawn()?, letters: Some(letters), remarks: None };
            let child = &mut running.child;
            let (Some(input), Some(output), Some(errors)) =
                (child.stdin().take(), child.stdout().take(), child.stderr().take())
            else {
                return Err(io::ErrorKind::BrokenPipe.into());
            };
            thread::Builder::new()
                .spawn(move || courier(input, output, longest, &post, &replies))?;
            running.remarks = Some(thread::Builder::new().spawn(move || relay(errors, &kept))?);
            Ok(running)
        })?;
        let (tether, answers) = (tether.clone(), answers.into());
        Ok(Self { tether, answers, tail, has_answered: false, is_broken: false })
    }

    pub fn has_answered(&self) -> bool {
        self.has_answered
    }

    /// Ends it, and gives the last that it wrote to standard error.
    pub fn last_words(self) -> String {
        let tail = Arc::clone(&self.tail);
        drop(self);
        tail.lock().map(|lines| lines.iter().map(String::as_str).collect()).unwrap_or_default()
    }

    /// Sends a line that needs no answer. A failure shows at the next question.
    pub fn tell(&self, line: String) {
        self.tether.post(Letter { line, wants_answer: false });
    }

    pub fn ask(&mut self, line: String, patience: Duration) -> Result<String, Breakdown> {
        self.tether.post(Letter { line, wants_answer: true });
        let allowed = if self.has_answered { patience } else { patience.saturating_add(WARM_UP) };
        let answers = self.answers.get_mut().map_err(|_| Breakdown::Gone)?;
        let answer = answers.recv_timeout(allowed).unwrap_or_else(|error| match error {
            RecvTimeoutError::Timeout => Err(Breakdown::Stalled(allowed)),
            RecvTimeoutError::Disconnected => Err(Breakdown::Gone),
        });
        self.has_answered |= answer.is_ok();
        self.is_broken |= answer.is_err();
        answer
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let grace = if self.is_broken { LAST_WORDS } else { LEAVE };
        tether::end(std::slice::from_ref(&self.tether), grace);
    }
}

fn courier(
    mut input: ChildStdin,
    output: ChildStdout,
    longest: u64,
    post: &Receiver<Letter>,
    replies: &Sender<Result<String, Breakdown>>,
) {
    let mut output = BufReader::new(output);
    for Letter { line, wants_answer } in post {
        if input.write_all(line.as_bytes()).is_err()
            || (wants_answer && replies.send(read_answer(&mut output, longest)).is_err())
        {
            return;
        }
    }
}

fn read_answer(output: &mut BufReader<ChildStdout>, longest: u64) -> Result<String, Breakdown> {
    let mut line = Vec::new();
    output.take(longest).read_until(b'\n', &mut line).map_err(|_| Breakdown::Gone)?;
    match line.last() {
        Some(b'\n') if output.buffer().is_empty() => Ok(String::from_utf8_lossy(&line).into()),
        Some(b'\n') => Err(Breakdown::Flooded),
        _ if line.len() as u64 == longest => Err(Breakdown::Flooded),
        _ => Err(Breakdown::Gone),
    }
}

/// Passes on the start of a program's standard error, and drains the rest.
fn relay(mut errors: ChildStderr, tail: &Mutex<VecDeque<String>>) {
    for line in BufReader::new((&mut errors).take(MAX_REMARKS)).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line).trim_end().replace('\t', "    ");
        if let Ok(mut tail) = tail.lock() {
            tail.push_back(line.chars().take(TAIL.1).chain(['\n']).collect());
            if tail.len() > TAIL.0 {
                tail.pop_front();
            }
        }
        pass_on(line + "\n");
    }
    let _ = io::copy(&mut errors, &mut io::sink());
}

/// Writes a bot's text to standard error, without anything that a terminal would obey.
pub(super) fn pass_on(text: String) {
    let _ = io::stderr().write_all(plain(text).as_bytes());
}
