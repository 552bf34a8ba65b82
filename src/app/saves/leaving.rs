//! Every way out of a game: quitting, or putting another in its place. None loses play unasked.

use std::path::PathBuf;

use crate::app::App;
use crate::app::paths::documents;
use crate::app::ui::{SavesAdapter, Screen, Shell};
use crate::table::save::{EXTENSION, Kind};

/// A way out that is waiting until the games it would end are safe, or given up.
pub(super) struct Departure {
    games: Vec<Kind>,
    then: Box<dyn FnOnce(&App)>,
}

impl App {
    /// Does something that ends these games, after asking about each that is not saved.
    pub(in crate::app) fn leave(&self, games: &[Kind], then: impl FnOnce(&Self) + 'static) {
        let departure = Departure { games: games.to_vec(), then: Box::new(then) };
        self.saves.departure.replace(Some(departure));
        go_on(self);
    }

    /// Why play would be lost by ending a game now, if any would.
    fn loss(&self, kind: Kind) -> Option<String> {
        match kind {
            Kind::Tycoon => {
                self.session.borrow_mut().as_mut().and_then(|it| it.keeper.loss(&it.table))
            }
            Kind::Bunco => self.bunco.keeper.borrow_mut().as_mut()?.loss(&self.bunco.save()?),
        }
    }

    /// For a way out at which nobody can be asked. Each game that is not saved is written to the
    /// first other place that will take it, and these are the files, or else the reasons.
    pub(in crate::app) fn rescue(&self, folders: &[PathBuf]) -> Vec<Result<PathBuf, String>> {
        let rescue = |kind| {
            let loss = self.loss(kind)?;
            let write_in = |folder| {
                let (name, extension) = (format!("{} ", kind.title()), format!(".{EXTENSION}"));
                let file =
                    tempfile::Builder::new().prefix(&name).suffix(&extension).tempfile_in(folder);
                let file = file.ok()?.into_temp_path();
                self.copy_of(kind)?.0.write(&file).ok()?;
                file.keep().ok()
            };
            Some(folders.iter().find_map(write_in).ok_or(loss))
        };
        Kind::ALL.into_iter().filter_map(rescue).collect()
    }
}

/// Where a game that could not save itself may yet be written.
pub(in crate::app) fn refuges() -> [PathBuf; 2] {
    [documents(), std::env::temp_dir()]
}

/// Asks about the next game that is not saved, or leaves if there is none.
pub(super) fn go_on(app: &App) {
    let Some(departure) = app.saves.departure.take() else { return };
    let at_risk = departure.games.iter().find_map(|&kind| Some((kind, app.loss(kind)?)));
    let Some((kind, loss)) = at_risk else {
        if app.screen() == Screen::Unsaved {
            app.ui::<Shell>().invoke_back();
        }
        return (departure.then)(app);
    };
    let round = app.in_hand(kind).map_or(1, |game| game.round);
    app.ui::<SavesAdapter>().set_unsaved(
        format!(
            "{loss}\n\nThe game of {} is in round {round}. If you leave it, whatever was played since its last save is lost.",
            kind.title()
        )
        .into(),
    );
    app.saves.in_front.set(kind);
    app.saves.departure.replace(Some(departure));
    if app.screen() != Screen::Unsaved {
        app.notify("");
        app.go(Screen::Unsaved);
    }
}

/// The player gives up the game that they were asked about.
pub(super) fn abandon(app: &App) {
    if let Some(departure) = app.saves.departure.borrow_mut().as_mut() {
        departure.games.retain(|&kind| kind != app.saves.in_front.get());
    }
    app.disarm();
    go_on(app);
}

/// Going anywhere but to the question or to Save as is staying after all.
pub(in crate::app) fn enter(app: &App, screen: Screen) {
    if !matches!(screen, Screen::Unsaved | Screen::SaveAs) {
        app.saves.departure.take();
        app.ui::<SavesAdapter>().set_unsaved("".into());
    }
}
