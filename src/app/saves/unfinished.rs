//! Continue, and the list of unfinished games.

use std::time::Duration;

use crate::app::App;
use crate::app::models::{index, int, list, token_index};
use crate::app::ui::{SavedGameData, SavesAdapter, Screen};
use crate::bunco::PlayerCount;
use crate::table::save::{Fault, Kind, Listed, Summary};
use crate::text::{capitalised, counted};

fn listed(app: &App) -> Vec<Listed> {
    app.saves_folder().map(|folder| folder.unfinished()).unwrap_or_default()
}

/// The latest game of these kinds at this window, unless it has ended.
fn in_hand(app: &App, kinds: &[Kind]) -> Option<Summary> {
    let games = kinds.iter().filter_map(|&kind| app.in_hand(kind)).filter(|game| !game.over);
    games.max_by_key(|game| game.kind() == app.saves.in_front.get())
}

/// The latest on the disk that can be opened.
fn on_disk(app: &App, kinds: &[Kind]) -> Option<Listed> {
    let is_wanted =
        |game: &Listed| game.summary.as_ref().is_ok_and(|it| kinds.contains(&it.kind()));
    listed(app).into_iter().find(|game| is_wanted(game) && !game.in_use)
}

/// The game that Continue leads to.
pub(in crate::app) fn latest(app: &App, kinds: &[Kind]) -> Option<Summary> {
    in_hand(app, kinds).or_else(|| on_disk(app, kinds)?.summary.ok())
}

pub(in crate::app) fn continue_latest(app: &App, kinds: &[Kind]) {
    if let Some(game) = in_hand(app, kinds) {
        return app.return_to(game.kind());
    }
    match on_disk(app, kinds) {
        Some(game) => app.open_save(&game.path),
        // Another window has taken it since the button was drawn, and the list says so.
        None => app.go(Screen::Saves),
    }
}

pub(in crate::app) fn refresh(app: &App) {
    let (games, adapter) = (listed(app), app.ui::<SavesAdapter>());
    adapter.set_games(list(games.iter().map(|game| row(app, game))));
    adapter.set_path("".into());
    adapter.set_remark("".into());
    app.saves.listed.replace(games);
}

fn row(app: &App, game: &Listed) -> SavedGameData {
    let summary = match &game.summary {
        Ok(summary) => summary,
        Err(fault) => {
            let name = game.path.file_name().unwrap_or_default().display();
            return SavedGameData {
                title: "A game that cannot be opened".into(),
                detail: format!("{name}: {fault}").into(),
                why_not_continue: capitalised(fault).into(),
                ..SavedGameData::default()
            };
        }
    };
    let elsewhere = capitalised(Fault::InUse);
    let (state, why_not_continue, why_not_put_away) = match game.in_use {
        true if app.playing_in(&game.path).is_some() => {
            ("on the table now".into(), "", "It is on the table now")
        }
        true => ("in another window".into(), &*elsewhere, &*elsewhere),
        false => (ago(game.saved.elapsed().unwrap_or_default()), "", ""),
    };
    let tokens = summary.players.iter().take(PlayerCount::MOST.get()).map(|&(token, _)| token);
    SavedGameData {
        dolphins: int(tokens.clone().filter(Option::is_none).count()),
        tokens: list(tokens.flatten().map(token_index)),
        title: summary.names().into(),
        detail: format!("{} · {state}", summary.progress()).into(),
        why_not_continue: why_not_continue.into(),
        why_not_put_away: why_not_put_away.into(),
    }
}

/// `just now`, `5 minutes ago`, `1 day ago`.
fn ago(time: Duration) -> String {
    let units = [("day", 86_400), ("hour", 3600), ("minute", 60)];
    match units.into_iter().find(|&(_, seconds)| time.as_secs() >= seconds) {
        Some((unit, seconds)) => {
            format!("{} ago", counted((time.as_secs() / seconds) as usize, unit))
        }
        None => "just now".to_owned(),
    }
}

fn at(app: &App, place: i32) -> Option<Listed> {
    app.saves.listed.borrow().get(index(place)).cloned()
}

pub(super) fn resume(app: &App, place: i32) {
    at(app, place).inspect(|game| app.open_save(&game.path));
}

pub(super) fn put_away(app: &App, place: i32) {
    let Some((folder, game)) = app.saves_folder().zip(at(app, place)) else { return };
    let moved = folder.put_away(&game.path);
    refresh(app);
    // The next game has moved up under the pointer, and the button that had the focus has gone.
    app.disarm();
    app.reclaim_focus();
    if let Err(error) = moved {
        app.remark(error);
    }
}
