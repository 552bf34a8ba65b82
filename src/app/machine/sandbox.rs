//! The sandbox's controls, and exporting turns.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use slint::SharedString;

use super::MachineView;
use super::sidebar::{Sheet, entry, heading};
use crate::app::App;
use crate::app::models::{index, updated};
use crate::app::ui::{Entry, MachineAdapter, Probe};
use crate::dice::Throw;
use crate::edition::{CardId, Edition};
use crate::game::{Action, Game};
use crate::notation::Spelled;
use crate::study::{Cause, Timeline, Trial, trials};
use crate::text::capitalised;

/// The most lines of an export that are listed. All of them are copied and saved.
const PREVIEW_LINES: usize = 60;

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<MachineAdapter>();
    adapter.on_pick_die(app.handler2(|app, which: i32, face: i32| {
        app.with_view(|view, app| {
            let ([first, second], face) = (view.throw.faces(), face as u8);
            let picked =
                if which == 0 { Throw::new(face, second) } else { Throw::new(first, face) };
            view.throw = picked.unwrap_or(view.throw);
            view.refresh(app);
        });
    }));
    let me = app.me.clone();
    adapter.on_fire(move |text: SharedString| {
        let Some(app) = me.upgrade() else { return false };
        let fired = app.machine.borrow_mut().fire(&app, &text);
        fired.inspect_err(|why| app.notify(format_args!("{}.", capitalised(why)))).is_ok()
    });
    adapter.on_mark_turn(app.view_handler(|view, app, end| {
        let Some((study, timeline)) = view.study().and_then(|it| Some((it, it.timeline()?))) else {
            return;
        };
        let turn = timeline.turn_at(study.frame());
        let [first, last] = view.turns;
        view.turns = if end == 0 { [turn, last.max(turn)] } else { [first.min(turn), turn] };
        view.refresh(app);
    }));
    adapter.on_save_export(app.handler(|app| {
        let text = app.ui::<MachineAdapter>().get_exported();
        let folder = app.folder.as_ref().ok_or(io::ErrorKind::NotFound.into());
        match folder.and_then(|folder| save(&folder.join("scenarios"), &text)) {
            Ok(path) => app.notify(format_args!("Saved as {}", path.display())),
            Err(error) => app.notify(format_args!("It cannot be saved: {error}. Copy it instead.")),
        }
    }));
}

/// Writes a scenario under the first name that is free.
fn save(folder: &Path, text: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut paths = (1..).map(|number: u32| folder.join(format!("turns-{number}.scenario")));
    let path = paths.find(|path| !path.exists()).unwrap_or_default();
    fs::File::create_new(&path)?.write_all(text.as_bytes())?;
    Ok(path)
}

/// Every card, in sheet order.
fn cards(edition: &Edition) -> impl Iterator<Item = CardId> {
    let decks = edition.decks();
    decks.flat_map(|(id, deck)| (0..deck.cards.len()).map(move |card| CardId::new(id, card as u8)))
}

impl MachineView {
    /// Fires an input in the notation. With no token, it is the action of whoever is waited for.
    fn fire(&mut self, app: &App, text: &str) -> Result<(), String> {
        let Some(study) = self.studies.last_mut() else { return Ok(()) };
        // While steps are still playing, it is meant for where they end.
        study.seek(self.goal.unwrap_or(study.frame()));
        let Some(game) = study.game() else { return Ok(()) };
        let view = game.view();
        let asked = view.token(view.waiting().map_or(view.turn(), |waiting| waiting.seat));
        let spelled = match text.parse::<Action>() {
            Ok(action) => Spelled::Act(asked, action),
            Err(_) => {
                text.parse().map_err(|why| format!("“{}” is no action: {why}", text.trim()))?
            }
        };
        let input = spelled.input(view).map_err(|token| format!("the {token} is not playing"))?;
        self.experiment(app, Cause::Input(input));
        Ok(())
    }

    pub(super) fn experiment(&mut self, app: &App, cause: Cause) {
        self.studies.last_mut().into_iter().for_each(|study| study.experiment(cause));
        self.play_on(app);
    }

    pub(super) fn show_probes(&self, app: &App, game: &Game) {
        let (adapter, view) = (app.ui::<MachineAdapter>(), game.view());
        let seat = view.waiting().map_or(view.turn(), |waiting| waiting.seat);
        let probe = |Trial { input, is_legal }| {
            let spelled = Spelled::of(input, view)?;
            let text = match spelled {
                Spelled::Act(_, Action::Trade(_)) => "trade".to_owned(),
                Spelled::Act(_, action) => action.to_string(),
                Spelled::TimeUp => spelled.to_string(),
                Spelled::HandOver(..) => "hand-over".to_owned(),
            };
            Some(Probe { text: text.into(), spelled: spelled.to_string().into(), legal: is_legal })
        };
        let probes = trials(game, seat, self.throw).into_iter().filter_map(probe);
        adapter.set_probes(updated(adapter.get_probes(), probes));
        adapter.set_dice(updated(adapter.get_dice(), self.throw.faces().map(i32::from)));
    }

    pub(super) fn card_sheet(game: &Game) -> Sheet {
        let (view, mut entries) = (game.view(), Vec::new());
        let edition = view.edition();
        for (place, card) in cards(edition).enumerate() {
            entries
                .extend((card.index() == 0).then(|| heading(&edition.deck(card.deck()).name, "")));
            let is_held =
                view.seats().iter().any(|seat| view.jail_cards(seat).any(|it| it == card));
            let current = game.top_card(card.deck()) == Some(card);
            let detail = if current {
                "On top"
            } else if is_held {
                "In a player's hand"
            } else {
                ""
            };
            entries.push(Entry { current, ..entry(place, &edition.card(card).text, detail) });
        }
        Sheet { verdict: "Choose a card to put it on top".to_owned(), entries, ..Sheet::default() }
    }

    pub(super) fn stack(&mut self, app: &App, place: i32) {
        let Some(study) = self.studies.last_mut() else { return };
        study.seek(self.goal.unwrap_or(study.frame()));
        let card = study.game().and_then(|game| cards(game.view().edition()).nth(index(place)));
        card.into_iter().for_each(|card| self.experiment(app, Cause::Trick(card)));
    }

    pub(super) fn export_sheet(&self, app: &App, timeline: &Timeline) -> Sheet {
        let finished = timeline.turn_boundaries().len().saturating_sub(1);
        let [first, last] = self.turns.map(|turn| turn.min(finished.saturating_sub(1)));
        let exported = timeline.export(first..=last).map(|scenario| scenario.to_string());
        app.ui::<MachineAdapter>().set_exported(exported.as_deref().unwrap_or_default().into());
        let (verdict, prose) = match exported {
            Ok(text) => {
                let mut lines: Vec<_> = text.lines().take(PREVIEW_LINES).collect();
                lines.extend(text.lines().nth(PREVIEW_LINES).map(|_| "…"));
                (
                    format!("Turns {} to {} of {finished}: it passes", first + 1, last + 1),
                    lines.join("\n"),
                )
            }
            Err(why) => ("Nothing to export".to_owned(), format!("{}.", capitalised(why))),
        };
        Sheet { verdict, prose: vec![prose], ..Sheet::default() }
    }
}
