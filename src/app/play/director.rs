//! What happens next: the next cue, a computer's move, a question for a person, or the result.

use std::time::{Duration, Instant};

use slint::TimerMode;

use super::cues::{Cue, script};
use super::{Interruption, Session};
use crate::agent::harmless;
use crate::app::background::{Job, Progress};
use crate::app::sound::Sound;
use crate::app::ui::{Drawer, Screen, TableAdapter};
use crate::app::{App, result};
use crate::game::{Action, Control, Prompt, Refusal, View, Waiting};
use crate::table::save::Receipt;
use crate::table::{Beat, Table};

/// How long the window may play on at once before it draws a frame.
const FRAME_BUDGET: Duration = Duration::from_millis(8);
/// The same, while a game is being finished at once: there is nothing to watch, only Pause to hear.
const HURRIED_FRAME_BUDGET: Duration = Duration::from_millis(100);
/// A computer that answers within this is not worth a trip round the event loop.
const QUICK_ANSWER: Duration = Duration::from_millis(2);
/// A game that is finished at once gets this many more rounds to find a last player.
const ROUNDS_TO_FINISH: u32 = 200;

/// What the screen is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    /// Nothing: it is paused, or a computer is thinking.
    Idle,
    /// A cue is playing, until its timer ends it.
    Playing,
    /// A person's card stays until they dismiss it.
    Holding,
    /// A decision card is waiting for an answer.
    Asking,
}

/// What hurries the game along, or holds it back.
#[derive(Debug, Default)]
pub(super) struct Tempo {
    pub paused: bool,
    /// While paused, whether one computer's move has been asked for.
    pub one_step: bool,
    /// Whether cues are being skipped, until a person is next wanted.
    pub skipping: bool,
    /// The round at which a game that is being finished at once is counted up.
    pub finish_by: Option<u32>,
    /// Whether people have been playing, and have not yet been offered a quick finish.
    pub had_people: bool,
    pub result_shown: bool,
    /// A screen to go to, as soon as the session has been let go of.
    pub leaving_for: Option<Screen>,
}

pub(super) fn people(view: View<'_>) -> usize {
    view.in_game().filter(|seat| view.control(seat) == Control::Person).len()
}

impl Tempo {
    pub fn for_table(table: &Table) -> Self {
        Self { had_people: people(table.view()) > 0, ..Self::default() }
    }
}

impl Session {
    /// Queues what an action led to.
    pub(super) fn enqueue(&mut self, beats: Vec<Beat>) {
        self.keeper.note(&self.table);
        self.cues.extend(script(beats, &self.names));
    }

    /// Takes an action for whoever the game is waiting for.
    pub(super) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let seat = self.table.view().waiting().ok_or(Refusal::GameOver)?.seat;
        self.table.act(seat, action).map(|beats| self.enqueue(beats))
    }

    /// Ends whatever is in the middle of the board, and plays on until there is something to wait for.
    pub(super) fn proceed(&mut self, app: &App) {
        self.cue_timer.stop();
        self.clear_stage(app);
        // A key is heard only while something has the focus, and the card that had it has gone.
        if matches!(self.activity, Activity::Asking | Activity::Holding)
            && self.drawer.open == Drawer::None
        {
            app.reclaim_focus();
        }
        let started = Instant::now();
        let budget = self.tempo.finish_by.map_or(FRAME_BUDGET, |_| HURRIED_FRAME_BUDGET);
        self.activity = loop {
            if let Some(activity) = self.advance(app) {
                break activity;
            }
            if self.cues.is_empty() && started.elapsed() > budget {
                break self.wait(app, Duration::from_millis(1));
            }
        };
        self.show_standings(app);
        self.refresh_drawer(app);
        self.table.take_notice().inspect(|notice| app.notify(notice));
        self.keeper.keep(app, &self.table);
        self.keep_time(app);
    }

    /// Does the next thing, and gives the activity if that is to wait.
    fn advance(&mut self, app: &App) -> Option<Activity> {
        if let Some(cue) = self.cues.pop_front() {
            return self.play(app, cue);
        }
        if let Some(job) = &self.thinking {
            let patience = self.tempo.finish_by.map_or(QUICK_ANSWER, |_| HURRIED_FRAME_BUDGET);
            let beats = match job.progress(patience) {
                Progress::Working => return Some(Activity::Idle),
                Progress::Done(thought) => {
                    self.cues.extend(thought.reason().map(|(seat, why)| Cue::Aside(seat, why)));
                    self.table.conclude(thought)
                }
                Progress::Lost => self.table.replace_lost_agent(),
            };
            self.enqueue(beats);
            self.thinking = None;
            return None;
        }
        if self.interrupt(app) {
            return None;
        }
        let view = self.table.view();
        let Some(waiting) = view.waiting() else { return Some(self.conclude(app)) };
        if view.control(waiting.seat) == Control::Person {
            return self.turn_to(app, waiting);
        }
        if people(view) == 0 {
            self.tempo.skipping = false;
            if self.tempo.had_people {
                return Some(self.offer_to_finish(app));
            }
        }
        let stepping = std::mem::take(&mut self.tempo.one_step);
        if !self.is_running(app) && !stepping {
            return Some(Activity::Idle);
        }
        // People's games never outrun their saves. Computers alone would play the same again.
        let saved = self.keeper.receipt().filter(|_| people(self.table.view()) > 0);
        let thought = self.table.begin_thought()?;
        let think = move || {
            let thought = thought.think();
            saved.inspect(Receipt::wait);
            thought
        };
        self.thinking = Some(Job::start(think, app.session_handler(Self::wake)));
        None
    }

    fn play(&mut self, app: &App, cue: Cue) -> Option<Activity> {
        let unseen =
            self.tempo.skipping || self.tempo.finish_by.is_some() || app.screen() != Screen::Table;
        let length =
            if unseen || matches!(cue, Cue::Step(_)) && !crate::app::machine::live::is_on(app) {
                Duration::ZERO
            } else {
                cue.length().mul_f32(app.preferences.borrow().pace.stretch())
            };
        let held = matches!(&cue, Cue::Spotlight(spotlight, _) if spotlight.held)
            && !self.timekeeper.turn_is_overdue(&self.table);
        let cue = match cue {
            Cue::Spotlight(spotlight, sound) => {
                Cue::Spotlight(crate::app::ui::Spotlight { held, ..spotlight }, sound)
            }
            cue => cue,
        };
        self.stage(app, cue, length);
        if held {
            self.tempo.skipping = false;
            return Some(Activity::Holding);
        }
        (!length.is_zero()).then(|| self.wait(app, length))
    }

    fn wait(&mut self, app: &App, length: Duration) -> Activity {
        self.cue_timer.start(TimerMode::SingleShot, length, app.session_handler(Self::proceed));
        Activity::Playing
    }

    /// Makes the next change that has been waiting for a quiet moment, if there is one.
    fn interrupt(&mut self, app: &App) -> bool {
        let view = self.table.view();
        let overdue = self.table.clock.has_run_out()
            || self.tempo.finish_by.is_some_and(|last| self.table.round() >= last);
        let due = (overdue && !view.time_is_up() && view.verdict().is_none())
            .then_some(Interruption::CallTime);
        let made = match self.interruptions.pop_front().or(due) {
            Some(Interruption::CallTime) => self.table.call_time(),
            Some(Interruption::HandOver(seat, agent)) => {
                // Whoever hands over the last seat has chosen to watch, so is offered no quick finish.
                let beats = self.table.hand_over(seat, agent);
                (self.tempo.had_people, self.tempo.finish_by) =
                    (people(self.table.view()) > 0, None);
                beats
            }
            None => return false,
        };
        match made {
            Ok(beats) => self.enqueue(beats),
            Err(refusal) => app.notify(super::choices::explained(refusal)),
        }
        true
    }

    /// Puts the question to a person, unless it would be an empty click or they are out of time.
    fn turn_to(&mut self, app: &App, waiting: Waiting) -> Option<Activity> {
        self.timekeeper.watch(&self.table, waiting.seat);
        let nothing_to_manage =
            waiting.prompt == Prompt::Manage && !self.has_something_to_manage(app, waiting.seat);
        if (nothing_to_manage || self.timekeeper.turn_is_overdue(&self.table))
            && self.act(harmless(self.table.view(), waiting)).is_ok()
        {
            self.cues.push_front(Cue::Breath);
            return None;
        }
        self.tempo.skipping = false;
        self.ask(app, waiting);
        Some(Activity::Asking)
    }

    fn conclude(&mut self, app: &App) -> Activity {
        if let Some(verdict) = self.table.view().verdict().filter(|_| !self.tempo.result_shown) {
            self.tempo.result_shown = true;
            result::show(app, &self.table, verdict);
            self.begin_review(app);
            app.sound(Sound::Win);
            self.tempo.leaving_for = Some(Screen::Result);
        }
        self.point_to_the_result(app)
    }

    /// Whether computers may move, and the clock run.
    pub(super) fn is_running(&self, app: &App) -> bool {
        let on_show = app.screen() == Screen::Table && self.tempo.leaving_for.is_none();
        on_show
            && !self.tempo.paused
            && self.drawer.open != Drawer::Menu
            && self.table.view().verdict().is_none()
    }

    /// Goes on, if nothing but a pause or a computer was holding the game up.
    pub(super) fn wake(&mut self, app: &App) {
        if self.activity == Activity::Idle {
            self.proceed(app);
        }
        self.keep_time(app);
    }

    /// The table is on the screen again.
    pub fn come_back(&mut self, app: &App) {
        app.reclaim_focus();
        match self.activity {
            Activity::Idle | Activity::Asking => self.proceed(app),
            Activity::Playing | Activity::Holding => self.keep_time(app),
        }
    }

    /// Any click or key jumps to the next moment at which a person is wanted.
    pub(super) fn skip(&mut self, app: &App) {
        if self.activity == Activity::Playing
            && app.screen() == Screen::Table
            && self.drawer.open == Drawer::None
        {
            self.tempo.skipping = true;
            app.ui::<TableAdapter>().set_hop(0);
            self.proceed(app);
        }
    }

    pub(super) fn dismiss(&mut self, app: &App) {
        if self.activity == Activity::Holding {
            self.proceed(app);
        }
    }

    pub(super) fn toggle_pause(&mut self, app: &App) {
        self.tempo.paused = !self.tempo.paused;
        self.show_standings(app);
        self.wake(app);
    }

    pub(super) fn step(&mut self, app: &App) {
        self.tempo.one_step = true;
        self.wake(app);
    }

    pub(super) fn finish_at_once(&mut self) {
        self.tempo.finish_by = Some(self.table.round().saturating_add(ROUNDS_TO_FINISH));
        (self.tempo.paused, self.tempo.had_people) = (false, false);
    }
}
