//! The Machine view: a [`Study`] on the screen, with its chart, its board and its timeline.

mod file;
mod inspector;
mod library;
pub(super) mod live;
mod proof;
mod sandbox;
pub(super) mod sidebar;

use std::borrow::Cow;
use std::time::Duration;

use slint::{Timer, TimerMode};
use statechart::{Chart, Part, Statechart};

use super::App;
use super::board::game_board;
use super::models::{index, int};
use super::picture::{Lit, Picture};
use super::ui::{MachineAdapter, Screen, Tab};
use crate::dice::Throw;
use crate::game::Tycoon;
use crate::study::{Moment, Recording, Study, Subject, Timeline};
pub(super) use file::open_scenario;

/// How long a step stays on show while steps are playing.
const STEP: Duration = Duration::from_millis(750);

pub(super) struct MachineView {
    /// The one on show is last. Back uncovers the one that it was opened from.
    studies: Vec<Study>,
    pub picture: Picture,
    /// The frame that is being played towards.
    goal: Option<usize>,
    metronome: Timer,
    /// The sandbox's dice.
    throw: Throw,
    /// The first and the last turn to export, from 0.
    turns: [usize; 2],
    live: live::Live,
}

impl Default for MachineView {
    fn default() -> Self {
        Self {
            studies: Vec::new(),
            picture: Picture::new(Cow::Borrowed(Tycoon::chart())),
            goal: None,
            metronome: Timer::default(),
            throw: Throw::new(2, 3).unwrap_or(Throw::ALL[0]),
            turns: [0, usize::MAX],
            live: live::Live::default(),
        }
    }
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<MachineAdapter>();
    adapter.on_seek(app.view_handler(|view, app, frame| view.seek(app, index(frame))));
    adapter.on_toggle_play(app.handler(|app| app.with_view(MachineView::toggle_play)));
    adapter.on_tab_changed(app.handler(|app| app.with_view(|view, app| view.refresh(app))));
    adapter.on_choose(app.view_handler(MachineView::choose));
    adapter.on_turn_page(app.handler1(library::turn_page));
    adapter.on_show_me(app.view_handler(MachineView::show_me));
    adapter.on_branch(app.handler(|app| {
        let branch = app.machine.borrow().study().and_then(Study::branch);
        branch.into_iter().for_each(|branch| app.with_view(|view, app| view.open(app, branch)));
    }));
    adapter.on_what_if(app.handler(|app| {
        let taken = |study: &Study| {
            Some(study.timeline()?.inputs().partition_point(|&it| it <= study.frame()))
        };
        let entry = app.machine.borrow().study().and_then(taken);
        entry.into_iter().for_each(|entry| super::coach::what_if(app, entry));
    }));
    adapter.on_open_history(app.handler(App::study_the_game));
    library::connect(app);
    live::connect(app);
    sandbox::connect(app);
}

/// A part of the chart has been clicked, or else the space between.
pub(super) fn select(app: &App, number: i32) {
    let part = app.machine.borrow().picture.part(number);
    if part.is_some() && app.screen() == Screen::Table {
        app.study_the_game();
    }
    app.with_view(|view, app| view.select(app, part));
}

pub(super) fn fold(app: &App, number: i32) {
    app.with_view(|view, app| {
        view.picture.toggle_fold(number);
        view.refresh(app);
    });
}

/// A screen has just been come to.
pub(super) fn enter(app: &App) {
    match app.screen() {
        Screen::Library => library::refresh(app),
        Screen::Table => live::catch_up(app),
        _ => {}
    }
}

impl App {
    /// Shows a study in the Machine view, in place of any other.
    pub(super) fn study(&self, study: Study) {
        self.machine.borrow_mut().studies.clear();
        self.go(Screen::Machine);
        self.with_view(|view, app| view.open(app, study));
    }

    /// The same, and plays it from its start.
    pub(super) fn play_study(&self, study: Study) {
        self.study(study);
        let play = self.handler(|app| app.with_view(|view, app| view.play_to(app, usize::MAX)));
        self.machine.borrow().metronome.start(TimerMode::SingleShot, STEP, play);
    }

    fn study_the_game(&self) {
        let timeline = self.session.borrow().as_ref().map(|it| Timeline::of_table(&it.table));
        if let Some(timeline) = timeline {
            self.study(Study::history(Recording::Tycoon(Box::new(timeline))));
        }
    }

    /// What Escape does in the Machine view. Gives whether there was anything to close there.
    pub(super) fn close_in_machine_view(&self) -> bool {
        let view = &mut *self.machine.borrow_mut();
        view.stop();
        if view.picture.selected.is_some() {
            view.select(self, None);
            return true;
        }
        view.studies.pop();
        view.studies.pop().map(|beneath| view.open(self, beneath)).is_some()
    }

    fn with_view(&self, action: impl FnOnce(&mut MachineView, &Self)) {
        action(&mut self.machine.borrow_mut(), self);
    }

    fn view_handler<A: 'static>(
        &self,
        action: fn(&mut MachineView, &Self, A),
    ) -> impl Fn(A) + 'static {
        self.handler1(move |app, argument| app.with_view(|view, app| action(view, app, argument)))
    }
}

fn lit(study: &Study, moment: &Moment) -> Lit {
    match &study.subject {
        Subject::Proof(proof) => proof::lit(proof, study),
        _ => moment.into(),
    }
}

impl MachineView {
    fn study(&self) -> Option<&Study> {
        self.studies.last()
    }

    fn show_chart(&mut self, chart: &'static Chart) {
        if !std::ptr::eq(chart, &*self.picture.chart) {
            self.picture = Picture::new(Cow::Borrowed(chart));
        }
    }

    /// Shows a study over the one that is there.
    fn open(&mut self, app: &App, study: Study) {
        self.stop();
        match &study.subject {
            Subject::Proof(proof) => self.picture = Picture::new(Cow::Owned(proof.chart.clone())),
            _ => self.show_chart(study.recording.chart()),
        }
        self.studies.push(study);
        self.turns = [0, usize::MAX];
        let adapter = app.ui::<MachineAdapter>();
        adapter.set_tab(Tab::Guide);
        adapter.set_board(Default::default());
        app.disarm();
        self.select(app, None);
    }

    fn select(&mut self, app: &App, part: Option<Part>) {
        // The inspector knows nothing of a student's chart.
        self.picture.selected = part.filter(|_| matches!(self.picture.chart, Cow::Borrowed(_)));
        self.take_focus(app);
        self.refresh(app);
    }

    /// Keys are heard only while something has the focus, and what had it may have gone.
    fn take_focus(&self, app: &App) {
        let adapter = app.ui::<MachineAdapter>();
        adapter.set_epoch(adapter.get_epoch().wrapping_add(1));
    }

    fn stop(&mut self) {
        self.goal = None;
        self.metronome.stop();
    }

    fn seek(&mut self, app: &App, frame: usize) {
        self.stop();
        self.go_to(app, frame);
    }

    fn go_to(&mut self, app: &App, frame: usize) {
        let Some(study) = self.studies.last_mut() else { return };
        let from = study.frame();
        study.seek(frame);
        if study.frame() == from + 1 {
            self.picture.animate(app, &lit(study, &study.moment()));
        }
        self.refresh(app);
    }

    /// Takes a step now, and goes on a step at a time as far as `goal`.
    fn play_to(&mut self, app: &App, goal: usize) {
        let Some(study) = self.study() else { return };
        let goal = goal.min(study.horizon());
        let next = goal.min(study.frame() + 1);
        self.stop();
        if next < goal {
            self.goal = Some(goal);
            let tick = app.handler(move |app| app.with_view(|view, app| view.play_to(app, goal)));
            self.metronome.start(TimerMode::SingleShot, STEP, tick);
        }
        self.go_to(app, next);
    }

    /// Plays what has just been added, or only its first step for a reader who is single-stepping.
    fn play_on(&mut self, app: &App) {
        let next = self.study().map_or(0, |study| study.frame() + 1);
        let single = app.ui::<MachineAdapter>().get_single_step();
        self.play_to(app, if single { next } else { usize::MAX });
    }

    fn toggle_play(&mut self, app: &App) {
        let Some(study) = self.studies.last_mut() else { return };
        if self.goal.is_some() {
            self.stop();
            return self.refresh(app);
        }
        if study.frame() == study.horizon() {
            study.seek(0);
        }
        self.play_to(app, usize::MAX);
    }

    fn refresh(&self, app: &App) {
        let Some(study) = self.study().filter(|_| app.screen() == Screen::Machine) else {
            return self.live.paint(app, &self.picture);
        };
        let _sign = study.game().map(|game| game.view().edition().currency().hold());
        let (adapter, moment, frame) = (app.ui::<MachineAdapter>(), study.moment(), study.frame());
        let covered = (adapter.get_tab() == Tab::Coverage).then(|| study.recording.coverage(frame));
        let lit = lit(study, &moment);
        self.picture.paint(app, &lit, covered.as_ref());
        self.picture.aim(app, &lit);
        let mut place = format!("Step {frame} of {}", study.horizon());
        if let Some((timeline, game)) = study.timeline().zip(study.game()) {
            adapter.set_board(game_board(
                adapter.get_board(),
                game.view(),
                &timeline.names,
                None,
                |_, _| (),
            ));
            place += &format!(", round {}", timeline.round(frame));
        }
        adapter.set_place(place.into());
        adapter.set_frame(int(frame));
        adapter.set_last_frame(int(study.horizon()));
        adapter.set_playing(self.goal.is_some());
        self.show_sidebar(app, study, &moment);
        self.show_inspector(app);
    }
}
