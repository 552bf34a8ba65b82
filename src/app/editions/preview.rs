//! What the screen shows of an edition: its board, its figures, its cards and its problems.

use super::origin::{Origin, last_part};
use super::shelf::{Entry, Shelf};
use super::token_name;
use crate::app::deed::{bare_deed, figure};
use crate::app::models::{NONE, index, int, list, updated};
use crate::app::ui::{
    EditionCard, EditionData, EditionProblem, EditionTab, EditionToken, EditionsAdapter, Figure,
};
use crate::app::{App, board, looks, studio};
use crate::edition::sheet::{Loaded, Place, Problem};
use crate::edition::{Edition, SquareId};
use crate::game::Token;
use crate::text::{capitalised, counted};

/// `40 squares and 32 cards`.
pub(super) fn size(edition: &Edition) -> String {
    let cards = edition.decks().map(|(_, deck)| deck.cards.len()).sum();
    format!("{} and {}", counted(edition.size(), "square"), counted(cards, "card"))
}

/// A place by its file's name alone, since the screen shows the folder.
pub(super) fn place(place: &Place) -> String {
    Place { file: last_part(&place.file).into(), ..place.clone() }.to_string()
}

/// Shows the edition from the start: its problems if it has any, and otherwise its figures.
pub(super) fn start_over(app: &App) {
    let (shelf, adapter) = (app.editions.shelf.borrow(), app.ui::<EditionsAdapter>());
    let is_broken = shelf.get(&shelf.shown).is_some_and(|entry| entry.problems.is_some());
    adapter.set_tab(if is_broken { EditionTab::Problems } else { EditionTab::Overview });
    adapter.set_square(NONE);
    adapter.set_deck(0);
    refresh(app);
}

pub(super) fn refresh(app: &App) {
    let (shelf, adapter) = (app.editions.shelf.borrow(), app.ui::<EditionsAdapter>());
    let rows = shelf.entries.iter().map(|entry| row(app, &shelf, entry));
    adapter.set_editions(updated(adapter.get_editions(), rows));
    let Some(entry) = shelf.get(&shelf.shown) else { return };
    let is_in_use = entry.origin == shelf.in_use;
    adapter.set_shown(row(app, &shelf, entry));
    adapter.set_status(status(entry).into());
    let problems = entry.errors().iter().chain(entry.warnings()).map(problem);
    adapter.set_problems(updated(adapter.get_problems(), problems));
    let why_not_use = match (&entry.problems, &entry.good) {
        _ if is_in_use => "New games are on this edition already",
        (Some(_), _) => "Mend its problems first",
        (None, None) => "It is still being read",
        (None, Some(_)) => "",
    };
    adapter.set_why_not_use(why_not_use.into());
    let why_not_copy =
        if entry.good.is_some() { "" } else { "Only an edition that loads can be changed" };
    adapter.set_why_not_copy(why_not_copy.into());
    adapter.set_can_forget(!is_in_use && matches!(entry.origin, Origin::Files(_)));
    adapter.set_has_draft(studio::has_draft(app, &entry.origin));
    adapter.set_has_columns(entry.origin.has_spreadsheets());
    contents(app, entry.good.as_ref());
}

fn row(app: &App, shelf: &Shelf, entry: &Entry) -> EditionData {
    let state = match &entry.good {
        _ if entry.problems.is_some() => counted(entry.error_count(), "problem"),
        Some(good) => counted(good.edition.size(), "square"),
        None if entry.origin.paths().is_empty() => "Built in".to_owned(),
        None => "Your own".to_owned(),
    };
    let in_use = if entry.origin == shelf.in_use { ", in use" } else { "" };
    let draft = if studio::has_draft(app, &entry.origin) { ", with a draft" } else { "" };
    EditionData {
        name: entry.origin.name().into(),
        detail: format!("{state}{in_use}{draft}").into(),
        whereabouts: entry.origin.whereabouts().into(),
        shown: entry.origin == shelf.shown,
        broken: entry.problems.is_some(),
    }
}

fn status(entry: &Entry) -> String {
    let errors = counted(entry.error_count(), "problem");
    let listed = match entry.errors().len() {
        listed if listed < entry.error_count() => format!(" The first {listed} are listed."),
        _ => String::new(),
    };
    match (&entry.problems, &entry.good) {
        (Some(_), Some(_)) => {
            format!("{errors} to mend. The board is the last one that loaded.{listed}")
        }
        (Some(_), None) => {
            format!("{errors} to mend. Save the file, and it is read again.{listed}")
        }
        (None, None) => "Reading…".to_owned(),
        (None, Some(_)) if !entry.origin.has_spreadsheets() => {
            "To change it, use the studio, or make a copy for Excel.".to_owned()
        }
        (None, Some(_)) => "Edit its spreadsheets and save: this preview follows.".to_owned(),
    }
}

fn problem(problem: &Problem) -> EditionProblem {
    EditionProblem {
        place: place(&problem.place).into(),
        found: capitalised(&problem.found).into(),
        advice: capitalised(&problem.advice).into(),
        warning: problem.cause.is_warning(),
    }
}

fn figures(edition: &Edition) -> Vec<Figure> {
    let groups = counted(edition.draft().groups.len(), "group");
    vec![
        figure("Board", size(edition)),
        figure("Streets", format_args!("{} in {groups}", edition.streets().len())),
        figure("Stations", edition.stations().len()),
        figure("Utilities", edition.utilities().len()),
        figure("Starting cash", edition.starting_cash()),
        figure("Salary", edition.salary()),
        figure("Jail fee", edition.jail_fee()),
    ]
}

/// The parts that only an edition that has loaded can show.
fn contents(app: &App, good: Option<&Loaded>) {
    let adapter = app.ui::<EditionsAdapter>();
    let Some(good) = good else {
        adapter.set_board(Default::default());
        adapter.set_centre(Default::default());
        adapter.set_decks(Default::default());
        adapter.set_cards(Default::default());
        adapter.set_figures(Default::default());
        return adapter.set_tokens(Default::default());
    };
    let edition = &*good.edition;
    let (_sign, drawn) = (edition.currency().hold(), looks::drawn(app, &good.pictures));
    adapter.set_centre(drawn.centre);
    adapter.set_figures(list(figures(edition)));
    let tokens = Token::ALL.into_iter().zip(drawn.tokens);
    adapter.set_tokens(list(
        tokens
            .map(|(token, picture)| EditionToken { name: token_name(good, token).into(), picture }),
    ));

    let decks = &edition.draft().decks;
    let names: Vec<_> = decks.iter().map(|deck| deck.name.as_str().into()).collect();
    adapter.set_decks(updated(adapter.get_decks(), names));
    let deck = index(adapter.get_deck()).min(decks.len().saturating_sub(1));
    adapter.set_deck(int(deck));
    let cards = decks.get(deck).into_iter().flat_map(|deck| &deck.cards).map(|card| EditionCard {
        text: card.text.as_str().into(),
        effect: card.effect.words(edition.draft()).into(),
    });
    adapter.set_cards(updated(adapter.get_cards(), cards));

    let mut cells = board::bare_cells(edition.draft());
    let chosen = SquareId::at(index(adapter.get_square()).saturating_add(1));
    match chosen.filter(|&square| edition.has(square)) {
        Some(square) => {
            cells[square.index()].lit = true;
            adapter.set_deed(bare_deed(edition, square));
        }
        None => adapter.set_square(NONE),
    }
    adapter.set_board(board::board(adapter.get_board(), cells, Vec::new()));
}
