//! The coach's screen: the game at the table, looked back on. It only ever holds a copy.

mod review;
mod what_if;

use std::cell::RefCell;

use super::board::game_board;
use super::form::{self, Form};
use super::inquiry::Inquiry;
use super::machine::sidebar::purses;
use super::models::{index, int, texts, updated};
use super::ui::{CoachAdapter, CoachPage, Screen};
use super::{App, friends};
use crate::agent::coach::{Prospect, Record, Review};
use crate::game::{Control, Game, PerSeat, Seat};
use crate::table::save::Kind;
use crate::table::{Narrator, Table};

/// How many of the log's lines are shown before a moment.
const STORY: usize = 5;

#[derive(Default)]
pub(super) struct Coach(RefCell<Option<Lookback>>);

struct Lookback {
    record: Record,
    names: Narrator,
    /// What the log says of each entry of the history.
    log: Vec<Vec<String>>,
    /// The entries at which somebody had a choice, and then the present.
    moments: Vec<usize>,
    is_over: bool,
    page: CoachPage,
    /// The entry on show, and the game before it.
    entry: usize,
    game: Game,
    prospects: Option<Inquiry<Vec<Prospect>>>,
    /// Whose play is being reviewed.
    seat: Seat,
    reviews: PerSeat<Option<Inquiry<Review>>>,
}

impl App {
    fn looking_back<T>(&self, work: impl FnOnce(&mut Lookback) -> T) -> Option<T> {
        self.coach.0.borrow_mut().as_mut().map(work)
    }
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<CoachAdapter>();
    adapter.on_turn_to(app.handler1(|app, page| {
        app.looking_back(|it| it.page = page);
        form::turn(app);
        refresh(app);
    }));
    adapter.on_seek(app.handler1(|app, moment| {
        let entry = app.looking_back(|it| it.moments.get(index(moment)).copied());
        entry.flatten().into_iter().for_each(|entry| what_if(app, entry));
    }));
}

/// To be called as any screen opens.
pub(super) fn enter(app: &App, screen: Screen) {
    let session = app.session.borrow();
    let table = session.as_ref().map(|it| &it.table).filter(|_| screen == Screen::Coach);
    app.coach.0.replace(table.and_then(Lookback::of));
    if screen == Screen::Coach {
        app.ui::<CoachAdapter>().set_board(Default::default());
        form::turn(app);
        refresh(app);
    }
}

/// Shows the choices at the latest moment that is not after this entry of the history.
pub(super) fn what_if(app: &App, entry: usize) {
    if app.screen() != Screen::Coach {
        app.go(Screen::Coach);
    }
    app.looking_back(|it| {
        it.page = CoachPage::WhatIf;
        it.seek(it.moments[it.moment_of(entry)]);
    });
    form::turn(app);
    refresh(app);
}

fn refresh(app: &App) {
    let mut form = Form::default();
    let shown = app.looking_back(|it| {
        let _sign = it.game.view().edition().currency().hold();
        match it.page {
            _ if friends::playing(app) == Some(Kind::Tycoon) && !it.is_over => {
                form.say("The coach waits until a game with friends is over.");
            }
            CoachPage::Review => it.review(app, &mut form),
            CoachPage::WhatIf => it.choices(app, &mut form),
        }
        it.show_moment(app);
    });
    if shown.is_none() {
        form.say("This game's history cannot be played again.");
    }
    form.show(app, refresh);
}

/// Looks at how the other threads are getting on.
fn check(app: &App) {
    let has_news = app.looking_back(|it| {
        it.show_progress(app);
        let reviews = it.reviews.0.iter_mut().flatten().map(Inquiry::has_just_ended);
        reviews.chain(it.prospects.iter_mut().map(Inquiry::has_just_ended)).any(|ended| ended)
    });
    if has_news == Some(true) {
        refresh(app);
    }
}

impl Lookback {
    fn of(table: &Table) -> Option<Self> {
        let (record, view) = (table.record()?, table.view());
        let said = |entry: &crate::table::Entry| {
            entry.sentences.iter().map(|it| it.text.clone()).collect()
        };
        let is_a_persons = |seat: &Seat| record.opening.view().control(*seat) == Control::Person;
        let is_over = view.verdict().is_some();
        Some(Self {
            names: Narrator::of(table.sitters()),
            log: table.history().entries().iter().map(said).collect(),
            moments: record.turning_points().chain([record.moves.len()]).collect(),
            is_over,
            page: if is_over { CoachPage::Review } else { CoachPage::WhatIf },
            entry: record.moves.len(),
            game: table.game().clone(),
            prospects: None,
            seat: view.seats().iter().find(is_a_persons).unwrap_or(view.turn()),
            reviews: PerSeat::default(),
            record,
        })
    }

    fn moment_of(&self, entry: usize) -> usize {
        self.moments.partition_point(|&moment| moment <= entry).saturating_sub(1)
    }

    fn seek(&mut self, entry: usize) {
        if entry != self.entry
            && let Some(game) = self.record.game_before(entry)
        {
            (self.entry, self.game, self.prospects) = (entry, game, None);
        }
    }

    fn round(&self) -> u32 {
        let moves = &self.record.moves;
        moves.get(self.entry).or(moves.last()).map_or(1, |it| it.round)
    }

    fn show_progress(&self, app: &App) {
        let review = self.reviews[self.seat].as_ref().filter(|_| self.page == CoachPage::Review);
        app.ui::<CoachAdapter>().set_progress(review.and_then(Inquiry::progress).unwrap_or(-1.0));
    }

    fn show_moment(&self, app: &App) {
        let (adapter, view) = (app.ui::<CoachAdapter>(), self.game.view());
        let (moment, last) = (self.moment_of(self.entry), self.moments.len() - 1);
        adapter.set_page(self.page);
        adapter.set_board(game_board(adapter.get_board(), view, &self.names, None, |_, _| ()));
        adapter.set_purses(updated(adapter.get_purses(), purses(view, &self.names)));
        adapter.set_moment(int(moment));
        adapter.set_last_moment(int(last));
        adapter.set_place(format!("Round {}: {} of {}", self.round(), moment + 1, last + 1).into());
        let mut story: Vec<_> = self.log[..self.entry].iter().flatten().rev().take(STORY).collect();
        story.reverse();
        adapter.set_story(texts(story));
        self.show_progress(app);
    }
}
