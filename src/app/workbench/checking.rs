//! Having the diagram marked, and being shown why it is wrong.

use statechart::Chart;

use super::{Desk, keep, panes};
use crate::app::App;
use crate::app::ui::{Pane, WorkbenchAdapter};
use crate::marking::{Game, Model, Verdict};
use crate::study::Study;
use crate::text::capitalised;

#[derive(Debug, Default)]
pub(super) struct Check {
    /// What a diagram that is no exercise was last held to.
    game: Option<Game>,
    pub is_busy: bool,
    /// On the text as it is now, or why it could not be marked.
    pub outcome: Option<Result<Verdict, String>>,
    /// How many events of the difference are shown as having come.
    pub step: usize,
}

impl Check {
    pub fn forget(&mut self) {
        self.outcome = None;
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.outcome.as_ref()?.as_ref().ok()
    }
}

fn mark(text: &str, model: Result<Model, String>) -> Result<Verdict, String> {
    let chart = text.parse::<Chart>().map_err(capitalised)?;
    model?.mark(&chart).map_err(capitalised)
}

/// Marks it as its exercise asks; or else against this game, or the one of the last time.
pub(super) fn check(app: &App, game: Option<Game>) {
    let (text, model) = app.with_desk(|desk| {
        let game = *desk.check.game.insert(game.or(desk.check.game).unwrap_or(Game::Tycoon));
        desk.check.is_busy = true;
        let model = desk.source.exercise().map_or_else(|| Model::game(game, &[]), Model::of);
        (desk.text().to_owned(), model)
    });
    app.ui::<WorkbenchAdapter>().set_pane(Pane::Task);
    app.send(
        |app| &app.workbench.checking,
        move || (mark(&text, model), text),
        |app, (outcome, text)| {
            app.with_desk(|desk| desk.take_outcome(&text, outcome));
            keep(app);
            panes::show_and_aim(app);
        },
    );
    panes::show(app);
}

impl Desk {
    fn take_outcome(&mut self, text: &str, outcome: Result<Verdict, String>) {
        self.check.is_busy = false;
        if self.text() == text {
            let difference = outcome.as_ref().map(|verdict| verdict.difference.as_ref());
            self.check.step = difference.ok().flatten().map_or(0, |it| it.events.len());
            self.draft.passed |= matches!(difference, Ok(None)) && !self.shows_answer;
            self.check.outcome = Some(outcome);
            self.picture.iter_mut().for_each(|picture| picture.selected = None);
        }
    }
}

/// Lights the diagram as it is after so many events of the difference.
pub(super) fn look_at(app: &App, step: usize) {
    app.with_desk(|desk| {
        desk.check.step = step;
        desk.picture.iter_mut().for_each(|picture| picture.selected = None);
    });
    panes::show_and_aim(app);
}

pub(super) fn show_game(app: &App) {
    let study =
        app.with_desk(|desk| Study::proof(&desk.text().parse().ok()?, desk.check.verdict()?));
    study.into_iter().for_each(|study| app.play_study(study));
}
