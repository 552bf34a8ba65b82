//! A game at the window, and the way to it from a callback.

use std::collections::VecDeque;

use slint::Timer;

use super::advice::Adviser;
use super::choices::Commands;
use super::command::Interruption;
use super::cues::{Cue, script};
use super::following::Following;
use super::state::{Activity, Draft, DrawerState, Shown, Tempo, people};
use super::timekeeping::Timekeeper;
use crate::app::App;
use crate::app::background::Job;
use crate::app::saves::Keeper;
use crate::app::ui::{Drawer, Screen};
use crate::game::{Action, Control, Event, Refusal, Waiting};
use crate::table::{Beat, Narrator, Plan, Table, Thought};

/// A game at the window.
pub(in crate::app) struct Session {
    pub table: Table,
    /// How it was set up, for playing again.
    pub plan: Plan,
    pub keeper: Keeper,
    /// Nothing, unless the game is with friends at other machines.
    pub(super) following: Option<Following>,
    pub(super) names: Narrator,
    pub(super) shown: Shown,
    pub(super) cues: VecDeque<Cue>,
    /// Moments that came while a drawer hid the middle of the board.
    pub(super) deferred: Vec<Cue>,
    /// Whether the card for a throw shows what lies ahead.
    pub(super) looks_ahead: bool,
    pub(super) activity: Activity,
    /// Ends the cue that is playing.
    pub(super) cue_timer: Timer,
    pub(super) thinking: Option<Job<Thought>>,
    pub(super) interruptions: VecDeque<Interruption>,
    pub(super) tempo: Tempo,
    pub(super) timekeeper: Timekeeper,
    /// What the buttons of the decision and of the open drawer do.
    pub(super) commands: Commands,
    pub(super) last_asked: Option<Waiting>,
    pub(super) drawer: DrawerState,
    pub(super) trade: Draft,
    pub(super) adviser: Adviser,
}

impl Session {
    /// Queues what an action led to.
    pub(super) fn enqueue(&mut self, beats: Vec<Beat>) {
        self.keeper.note(&self.table);
        // An offer is kept, to be made or bettered, until the turn passes or it is accepted or countered.
        let ends_the_draft =
            |event| matches!(event, Event::TurnBegan(_) | Event::Traded(..) | Event::Countered(..));
        if beats.iter().flat_map(|beat| beat.step.events()).any(ends_the_draft) {
            self.trade = Draft::default();
        }
        self.cues.extend(script(beats, &self.names));
    }

    /// Takes an action for whoever the game is waiting for.
    pub(super) fn act(&mut self, action: Action) -> Result<(), Refusal> {
        if let Some(following) = &mut self.following {
            return following.act(action);
        }
        let seat = self.table.view().waiting().ok_or(Refusal::GameOver)?.seat;
        self.table.act(seat, action).map(|beats| self.enqueue(beats))
    }

    /// Whether computers may move, and the clock run.
    pub(super) fn is_running(&self, app: &App) -> bool {
        let on_show = app.screen() == Screen::Table && self.tempo.leaving_for.is_none();
        on_show
            && !self.tempo.paused
            && self.drawer.open != Drawer::Menu
            && self.table.view().verdict().is_none()
    }

    /// The person who is being asked something, if any is.
    pub(super) fn being_asked(&self) -> Option<Waiting> {
        let view = self.table.view();
        view.waiting().filter(|waiting| {
            self.activity == Activity::Asking && view.control(waiting.seat) == Control::Person
        })
    }

    pub(super) fn is_timing_a_person(&self) -> bool {
        matches!(self.activity, Activity::Asking | Activity::Holding)
            && people(self.table.view()) > 0
    }
}

impl App {
    /// Does something to the game at the window, if there is one.
    pub(in crate::app) fn with_session(&self, action: impl FnOnce(&mut Session, &Self)) {
        let leaving_for = self.session.borrow_mut().as_mut().and_then(|session| {
            let _sign = session.table.view().edition().currency().hold();
            action(session, self);
            session.tempo.leaving_for.take()
        });
        // Other screens read the session as they open, so it is let go of first.
        if let Some(screen) = leaving_for {
            self.go(screen);
        }
    }

    /// A callback or timer action on the game at the window.
    pub(super) fn session_handler(&self, action: fn(&mut Session, &Self)) -> impl Fn() + 'static {
        self.handler(move |app| app.with_session(action))
    }

    /// The same, with an argument.
    pub(super) fn session_handler1<A: 'static>(
        &self,
        action: fn(&mut Session, &Self, A),
    ) -> impl Fn(A) + 'static {
        self.handler1(move |app, argument| {
            app.with_session(|session, app| action(session, app, argument))
        })
    }
}
