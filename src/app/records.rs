//! The records screen, and counting a game that has ended.

use std::cell::RefCell;

use super::App;
use super::deed::figure;
use super::machine::sidebar::entry;
use super::models::{index, list, updated};
use super::ui::{Entry, Figure, RecordsAdapter};
use crate::bunco::Name;
use crate::records::{self, Career, Played, Records, Rivalry};
use crate::text::{counted, is_control, plain};

#[derive(Default)]
pub(super) struct RecordsScreen {
    /// As they were last read.
    records: RefCell<Records>,
    chosen: RefCell<String>,
}

/// Changes the records and gives whether it could, having said why not.
fn change(app: &App, change: impl FnOnce(&mut Records) -> Result<(), String>) -> bool {
    let changed = app.folder.as_deref().map(|folder| records::change(folder, change));
    match changed {
        Some(Ok(records)) => {
            app.records.records.replace(records);
            return true;
        }
        Some(Err(why)) => app.notify(why),
        None => {}
    }
    false
}

/// Counts a finished game, and says how its people now stand.
pub(super) fn count(app: &App, game: Option<Played>) -> Option<String> {
    let names: Vec<_> = game.as_ref()?.names().map(str::to_lowercase).collect();
    change(app, |records| {
        game.into_iter().for_each(|game| records.add(game));
        Ok(())
    })
    .then_some(())?;
    let careers = app.records.records.borrow().careers().into_iter();
    let standing = |it: Career| {
        format!("{} has won {} of {}", plain(it.name), it.tycoon.wins, it.tycoon.games)
    };
    let standings = careers.filter(|it| names.contains(&it.name.to_lowercase())).map(standing);
    Some(crate::text::listed(standings))
        .filter(|it| !it.is_empty())
        .map(|it| format!("In all their games, {it}."))
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<RecordsAdapter>();
    adapter.on_choose(app.handler1(|app, place| {
        let chosen = app.records.records.borrow().careers().into_iter().nth(index(place));
        app.records.chosen.replace(chosen.unwrap_or_default().name);
        show(app);
    }));
    adapter.on_rename(app.handler(|app| {
        let typed = app.ui::<RecordsAdapter>().get_new_name().replace(is_control, " ");
        let (old, new) = (
            app.records.chosen.borrow().clone(),
            typed.split_whitespace().collect::<Vec<_>>().join(" "),
        );
        if !(1..=Name::LIMIT).contains(&new.chars().count()) {
            app.notify(format_args!("A name has from 1 to {} letters.", Name::LIMIT));
        } else if change(app, |records| records.rename(&old, &new)) {
            app.records.chosen.replace(new);
            show(app);
        }
    }));
    adapter.on_forget(app.handler(|app| {
        let (adapter, name) = (app.ui::<RecordsAdapter>(), app.records.chosen.borrow().clone());
        if !adapter.get_forgetting() {
            app.disarm();
            return adapter.set_forgetting(true);
        }
        change(app, |records| {
            records.forget(&name);
            Ok(())
        });
        show(app);
        app.reclaim_focus();
    }));
}

/// Reads the records again, as another window may have added to them.
pub(super) fn refresh(app: &App) {
    let read = app.folder.as_deref().map_or(Ok(Records::default()), records::read);
    let nobody =
        "Nobody has finished a game yet. People are remembered by the names that they play under.";
    app.ui::<RecordsAdapter>()
        .set_nobody(plain(read.as_ref().err().map_or(nobody, String::as_str)).into());
    app.records.records.replace(read.unwrap_or_default());
    show(app);
}

fn figures(career: &Career, rivalries: Vec<Rivalry>) -> Vec<Figure> {
    let heading = |name: &str, wins, games| Figure {
        current: true,
        ..figure(name, format!("won {wins} of {games}"))
    };
    let mut rows = Vec::new();
    if career.tycoon.games > 0 {
        rows.push(heading("Property Tycoon", career.tycoon.wins, career.tycoon.games));
        rows.extend([
            figure("Best worth", career.best_worth),
            figure("Largest rent taken", career.largest_rent),
        ]);
    }
    if career.bunco.games > 0 {
        rows.push(heading("Bunco", career.bunco.wins, career.bunco.games));
        rows.extend([
            figure("Big Buncos", career.big_buncos),
            figure("Little Buncos", career.little_buncos),
        ]);
    }
    rows.extend(
        rivalries.first().map(|_| Figure { current: true, ..figure("Head to head", "wins each") }),
    );
    rows.extend(rivalries.into_iter().map(|Rivalry { other, own, their_wins }| {
        figure(
            format!("With {}, in {}", plain(other), counted(own.games, "game")),
            format!("{} to {their_wins}", own.wins),
        )
    }));
    rows
}

fn show(app: &App) {
    let (adapter, records) = (app.ui::<RecordsAdapter>(), app.records.records.borrow());
    let careers = records.careers();
    let chosen =
        careers.iter().find(|it| it.name == *app.records.chosen.borrow()).or(careers.first());
    let chosen = chosen.cloned().unwrap_or_default();
    let row = |(place, career): (usize, &Career)| {
        let form = format!(
            "{} in {}",
            counted(career.overall().wins, "win"),
            counted(career.overall().games, "game")
        );
        Entry { current: *career == chosen, ..entry(place, &plain(&career.name), &form) }
    };
    adapter.set_people(updated(adapter.get_people(), careers.iter().enumerate().map(row)));
    adapter.set_name(plain(&chosen.name).into());
    adapter.set_figures(list(figures(&chosen, records.rivalries(&chosen.name))));
    adapter.set_new_name("".into());
    adapter.set_forgetting(false);
    app.records.chosen.replace(chosen.name);
}
