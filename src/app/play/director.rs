//! What happens next: the next cue, a computer's move, a question for a person, or the result.

use std::time::{Duration, Instant};

use slint::TimerMode;

use super::command::Interruption;
use super::cues::Cue;
use super::session::Session;
use super::state::{Activity, people};
use crate::agent::harmless;
use crate::app::background::{Job, Progress};
use crate::app::sound::Sound;
use crate::app::ui::{Drawer, Screen};
use crate::app::{App, result};
use crate::game::{Control, Prompt, Waiting};
use crate::net::Input;
use crate::table::save::Receipt;

/// How long the window may play on at once before it draws a frame.
const FRAME_BUDGET: Duration = Duration::from_millis(8);
/// The same, while a game is being finished at once: there is nothing to watch, only Pause to hear.
const HURRIED_FRAME_BUDGET: Duration = Duration::from_millis(100);
/// A computer that answers within this is not worth a trip round the event loop.
const QUICK_ANSWER: Duration = Duration::from_millis(2);
/// The share of its usual length that a cue gets when it touches no person, and when it has words.
const BRISK: f32 = 0.35;
const BRISK_READING: f32 = 0.5;

impl Session {
    /// Ends whatever is in the middle of the board, and plays on until there is something to wait for.
    pub(super) fn proceed(&mut self, app: &App) {
        self.cue_timer.stop();
        self.clear_stage(app);
        if self.drawer.open == Drawer::None {
            self.deferred.drain(..).rev().for_each(|cue| self.cues.push_front(cue));
        }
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
                    let aside =
                        self.rebuff().or(thought.reason().map(|(seat, why)| Cue::Aside(seat, why)));
                    self.cues.extend(aside);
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
        if let Some(following) = &self.following {
            // Skipping lasts until the screen has caught up, as friends may be slow to move again.
            self.tempo.skipping = false;
            return if following.is_asked {
                self.turn_to(app, waiting)
            } else {
                Some(Activity::Idle)
            };
        }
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
        self.table.finish_by = self.tempo.finish_by;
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
                let is_a_moment = matches!(&cue, Cue::Spotlight(it, ..) if it.deck < 0);
                let haste = match cue {
                    _ if !self.tempo.brisk || is_a_moment => 1.0,
                    Cue::Spotlight(..) | Cue::Aside(..) => BRISK_READING,
                    _ => BRISK,
                };
                cue.length().mul_f32(haste * app.preferences.borrow().pace.stretch())
            };
        let held = matches!(&cue, Cue::Spotlight(spotlight, ..) if spotlight.held)
            && self
                .following
                .as_ref()
                .is_none_or(|it| it.seats.contains(self.shown.game.view().turn()))
            && !self.timekeeper.turn_is_overdue(&self.table);
        let cue = match cue {
            Cue::Spotlight(spotlight, sound, squares) => {
                Cue::Spotlight(crate::app::ui::Spotlight { held, ..spotlight }, sound, squares)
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
        if let Some(following) = &self.following {
            // To call time is all that the menu offers, and the host's link does it.
            self.interruptions.drain(..).for_each(|_| following.orders.give(Input::CallTime));
            return false;
        }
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
            self.adviser.begin_review(&self.table, &self.names);
            app.sound(Sound::Win);
            self.tempo.leaving_for = Some(Screen::Result);
        }
        self.point_to_the_result(app)
    }

    /// Goes on, if nothing but a pause or a computer was holding the game up.
    pub(super) fn wake(&mut self, app: &App) {
        if self.activity == Activity::Idle {
            self.proceed(app);
        }
        self.keep_time(app);
    }

    /// Starts or stops the clock, as things now stand.
    pub(super) fn keep_time(&self, app: &App) {
        self.timekeeper.keep_time(&self.table, self.is_running(app));
    }
}
