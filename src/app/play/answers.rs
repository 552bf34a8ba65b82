//! Carrying out what a button stands for.

use std::time::Duration;

use slint::Model;

use super::advice::Adviser;
use super::choices;
use super::command::{Command, THROW};
use super::cues::Cue;
use super::session::Session;
use super::stage::fly;
use super::state::{Activity, Shown};
use crate::app::App;
use crate::app::sound::Sound;
use crate::app::ui::{Drawer, Shell, TableAdapter};
use crate::edition::Currency;
use crate::game::{Action, Refusal};

/// How long money is in the air while a person arranges their property.
const ASIDE: Duration = Duration::from_millis(450);

fn refuse(app: &App, reason: String) {
    app.ui::<TableAdapter>().set_remark(reason.into());
    app.ui::<Shell>().invoke_refuse_entry();
}

impl Session {
    pub(super) fn choose(&mut self, app: &App, place: i32) {
        let Some(command) = self.commands.get(place) else { return };
        match command {
            Command::Open(drawer) => self.open(app, drawer),
            Command::Go(screen) => {
                self.tempo.leaving_for = Some(screen);
                self.open(app, Drawer::None);
            }
            Command::Interrupt(interruption) => {
                self.interruptions.push_back(interruption);
                self.close_and_go_on(app);
            }
            Command::FinishAtOnce => {
                self.finish_at_once();
                self.close_and_go_on(app);
            }
            Command::KeepWatching => {
                self.tempo.had_people = false;
                self.close_and_go_on(app);
            }
            Command::ConfirmCounting => self.confirm_counting(app),
            // The rest answer a question, so they count only while one is being asked.
            _ if self.activity != Activity::Asking || !app.ui::<Shell>().get_armed() => {}
            Command::ConfirmRetiring => {
                self.open(app, Drawer::None);
                self.confirm_retiring(app);
            }
            Command::Hint => self.adviser.ask_for_a_hint(self.table.game()),
            Command::LookAhead => {
                self.looks_ahead = !self.looks_ahead;
                self.proceed(app);
            }
            Command::Counter => self.begin_counter(app),
            Command::Reconsider => self.proceed(app),
            Command::Undo => {
                self.table.undo();
                self.deferred.clear();
                self.shown = Shown::of(&self.table);
                self.proceed(app);
            }
            Command::Act(action) => self.answer(app, |session| session.act(action)),
            Command::ThrowAgain => self
                .answer(app, |session| session.act(Action::End).and_then(|()| session.act(THROW))),
            Command::Settle => {
                let steps = Adviser::way_out_of_debt(self.table.game());
                self.answer(app, |session| {
                    steps.into_iter().try_for_each(|action| session.act(action))
                });
            }
            Command::Bid => match Currency::present().read(&app.ui::<TableAdapter>().get_bid()) {
                Some(amount) => self.answer(app, |session| session.act(Action::Bid(amount))),
                None => refuse(app, "Type a bid as a whole number, or pass.".to_owned()),
            },
        }
    }

    /// Takes a key for the button of the question that has it, if one does.
    pub(super) fn press(&mut self, app: &App, key: &str) -> bool {
        let decisions = app.ui::<TableAdapter>().get_decision();
        let mut choices = decisions
            .iter()
            .flat_map(|it| [it.main].into_iter().chain(Vec::from_iter(it.others.iter())));
        let chosen = choices.find(|it| !it.key.is_empty() && it.key.eq_ignore_ascii_case(key));
        chosen.inspect(|choice| self.choose(app, choice.command)).is_some()
    }

    fn close_and_go_on(&mut self, app: &App) {
        self.open(app, Drawer::None);
        if self.activity == Activity::Asking {
            self.proceed(app);
        }
    }

    fn answer(&mut self, app: &App, action: impl FnOnce(&mut Self) -> Result<(), Refusal>) {
        if let Err(refusal) = action(self) {
            return refuse(app, choices::explained(refusal));
        }
        self.last_asked = None;
        let is_rearranging =
            self.following.as_ref().is_some_and(|it| it.is_still_at(self.table.game()));
        app.ui::<TableAdapter>().set_aside(Default::default());
        if self.following.is_some() && is_rearranging && self.drawer.open != Drawer::None {
            self.tempo.skipping = true;
            self.activity = Activity::Idle;
            return;
        }
        if !self.table.can_undo() {
            self.open(app, Drawer::None);
            return self.proceed(app);
        }
        // Building and mortgaging come in runs, so they show at once and never hold up the next click.
        let mut paid = None;
        while let Some(cue) = self.cues.pop_front() {
            match cue {
                Cue::Money(payment) => paid = Some(payment),
                Cue::Spotlight(..) | Cue::Remark(..) => self.deferred.push(cue),
                _ => self.stage(app, cue, Duration::ZERO),
            }
        }
        self.proceed(app);
        app.sound(Sound::Coins);
        // The timer is not free if a moment has begun to play.
        let paid = paid.filter(|_| self.activity == Activity::Asking);
        if let Some(payment) = paid.filter(|_| !app.preferences.borrow().reduced_motion) {
            fly(app, self.table.view(), payment, ASIDE);
            let land = app.handler(|app| app.ui::<TableAdapter>().set_flights(Default::default()));
            self.cue_timer.start(slint::TimerMode::SingleShot, ASIDE, land);
        }
    }
}
