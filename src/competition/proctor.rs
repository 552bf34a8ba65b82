//! Watching a bot play: what it does wrong, and whether it can go on.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Competitor, Player};
use crate::agent::{Agent, Bot, Program, Referee, harmless};
use crate::dice::Seed;
use crate::game::{Action, Seat, View, Waiting};

/// What is known against a bot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dossier {
    /// Why its matches do not count, if they do not.
    pub withdrawn: Option<String>,
    /// One for each kind of question, and each way of failing at it.
    pub faults: Vec<Fault>,
}

/// The times that a bot failed in one way at one kind of question, with an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub waiting: String,
    pub kind: Failing,
    pub count: u64,
    pub cause: String,
    /// The line that it was sent.
    pub message: String,
    /// The last that it wrote to standard error, if it had to be ended.
    pub remarks: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Failing {
    Breakdown,
    IllegalAnswer,
    EndlessTurn,
}

impl Fault {
    /// What was wrong with a bot's latest answer, if anything was.
    pub(super) fn latest(bot: &Bot, waiting: Waiting) -> Option<Self> {
        let kind = bot.last_words().map_or(Failing::IllegalAnswer, |_| Failing::Breakdown);
        Some(Self::new(bot, waiting, kind, bot.trouble()?))
    }

    pub(super) fn endless_turn(bot: &Bot, waiting: Waiting) -> Self {
        let cause = format!("its turn had not ended after {} actions", Referee::MAX_ACTIONS);
        Self::new(bot, waiting, Failing::EndlessTurn, cause)
    }

    fn new(bot: &Bot, waiting: Waiting, kind: Failing, cause: String) -> Self {
        Self {
            waiting: waiting.prompt.word().to_owned(),
            kind,
            count: 1,
            cause,
            message: bot.question().to_owned(),
            remarks: bot.last_words().unwrap_or_default().to_owned(),
        }
    }
}

impl Dossier {
    pub(super) fn opening(competitor: &Competitor) -> Self {
        let Player::Submitted(Err(why)) = &competitor.player else { return Self::default() };
        Self { withdrawn: Some(why.clone()), faults: Vec::new() }
    }

    pub(super) fn is_clean(&self) -> bool {
        *self == Self::default()
    }

    /// Adds the faults of another.
    pub(super) fn add(&mut self, other: Self) {
        other.faults.into_iter().for_each(|fault| self.note(fault));
    }

    fn note(&mut self, fault: Fault) {
        let order = |old: &Fault| (old.kind, &old.waiting).cmp(&(fault.kind, &fault.waiting));
        match self.faults.binary_search_by(order) {
            Err(place) => self.faults.insert(place, fault),
            Ok(place) => {
                let old = &mut self.faults[place];
                let count = old.count.saturating_add(fault.count);
                // The shortest example is kept, and not the first, which would depend on threads.
                if (fault.message.len(), &fault.message) < (old.message.len(), &old.message) {
                    *old = fault;
                }
                old.count = count;
            }
        }
    }
}

/// A thread's panic is no reason to lose what the others have noted.
pub(super) fn open(dossier: &Mutex<Dossier>) -> MutexGuard<'_, Dossier> {
    dossier.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Plays as its bot does, and fills in a dossier that it shares with the other threads.
pub(super) struct Proctor {
    /// None, if it would not start.
    bot: Option<Bot>,
    dossier: Arc<Mutex<Dossier>>,
    /// Its time for one game. A bot with none is never withdrawn.
    allowance: Option<Duration>,
    spent: Duration,
    /// The round of its latest turn, and its actions in that.
    turn: (u32, u16),
}

impl Proctor {
    pub fn start(
        program: Option<&Program>,
        patience: Duration,
        allowance: Option<Duration>,
        dossier: &Arc<Mutex<Dossier>>,
    ) -> io::Result<Self> {
        let bot = match program.map(|program| (program, Bot::run(program.clone(), patience))) {
            Some((program, Err(cause))) if allowance.is_some() => {
                open(dossier).withdrawn =
                    Some(format!("`{program}` could not be started: {cause}"));
                None
            }
            started => started.map(|(_, bot)| bot).transpose()?,
        };
        Ok(Self {
            bot,
            dossier: Arc::clone(dossier),
            allowance,
            spent: Duration::ZERO,
            turn: (0, 0),
        })
    }
}

impl Agent for Proctor {
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
        let Some(bot) = self.bot.as_mut().filter(|_| open(&self.dossier).withdrawn.is_none())
        else {
            return harmless(view, waiting);
        };
        let (is_asked, start) = (!bot.sits_out(), Instant::now());
        let action = bot.decide(view, waiting);
        self.spent += start.elapsed();
        if !is_asked {
            return action;
        }
        let mut dossier = open(&self.dossier);
        Fault::latest(bot, waiting).into_iter().for_each(|fault| dossier.note(fault));
        if waiting.seat == view.turn() {
            let round = view.round().map_or(0, u32::from);
            self.turn =
                (round, if self.turn.0 == round { self.turn.1.saturating_add(1) } else { 1 });
            if self.turn.1 == Referee::MAX_ACTIONS {
                dossier.note(Fault::endless_turn(bot, waiting));
            }
        }
        let why = self.allowance.and_then(|allowance| match bot.trouble() {
            Some(cause) if bot.has_given_up() => Some(format!("three times over, {cause}")),
            _ => (self.spent > allowance).then(|| {
                format!("its answers in one game took over {} s", allowance.as_secs_f64())
            }),
        });
        dossier.withdrawn = dossier.withdrawn.take().or(why);
        action
    }

    fn begin(&mut self, view: View<'_>, seat: Seat, seed: Seed) {
        (self.spent, self.turn) = (Duration::ZERO, (0, 0));
        self.bot.take_if(|_| open(&self.dossier).withdrawn.is_some());
        self.bot.iter_mut().for_each(|bot| bot.begin(view, seat, seed));
    }

    fn finish(&mut self, view: View<'_>) {
        self.bot.iter_mut().for_each(|bot| bot.finish(view));
    }

    fn trouble(&self) -> Option<String> {
        self.bot.as_ref()?.trouble()
    }
}
