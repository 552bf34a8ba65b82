//! The board in the studio: what it shows, and what a click or a drag on it does.

use super::{Desk, pages, refresh};
use crate::app::models::index;
use crate::app::ui::{StudioAdapter, StudioTab};
use crate::app::{App, board, form};
use crate::edition::remark::{Remark, Site};
use crate::edition::{Effect, SquareId, SquareSet};

const DRAGGING: &str = "dragging";

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<StudioAdapter>();
    adapter.on_choose(app.handler1(|app, place| {
        app.at_desk(|desk| {
            // Letting go of a square where it began is no click.
            if !desk.is_dragging && index(place) < desk.draft().squares.len() {
                choose(app, desk, SquareId::from_index(index(place)));
            }
        });
        refresh(app);
    }));
    adapter.on_step(app.handler1(|app, by: i32| {
        app.at_desk(|desk| step(app, desk, by as isize));
        refresh(app);
        form::focus(app, pages::square::NAME);
    }));
    let drag = app.handler1(|app, (from, to)| drag(app, index(from), to));
    adapter.on_drag(move |from, column, row| drag((from, (index(column), index(row)))));
    adapter.on_drop(app.handler(|app| {
        app.at_desk(|desk| {
            if std::mem::take(&mut desk.is_dragging) {
                desk.history.end_stroke();
            }
        });
    }));
}

/// A click serves the page that is open, if that has any use for a square.
fn choose(app: &App, desk: &mut Desk, square: SquareId) {
    form::forget_typing(app);
    let card = desk.card.map(|id| (id, desk.draft().card(id).effect));
    let is_property = desk.draft().squares[square.index()].kind.price().is_some();
    match (desk.tab, card, desk.draft().group_at(square)) {
        (_, Some((id, effect @ (Effect::Advance(_) | Effect::BackTo(_)))), _) => {
            desk.history.apply(|now| now.set_effect(id, pages::effect::aimed(effect, square)));
        }
        (StudioTab::Groups, _, Some(group)) => {
            (desk.square, desk.group) = (square, group);
            desk.history.end_stroke();
        }
        (StudioTab::Balance, ..) if is_property => {
            desk.history.apply(|now| now.pinned.set(square, !now.pinned.contains(square)));
        }
        _ => {
            select(app, desk, square);
            form::focus(app, pages::square::NAME);
        }
    }
}

pub(super) fn select(app: &App, desk: &mut Desk, square: SquareId) {
    desk.turn_to(app, StudioTab::Square);
    desk.news.clear();
    desk.square = square;
}

pub(super) fn step(app: &App, desk: &mut Desk, by: isize) {
    let size = desk.draft().squares.len() as isize;
    let place = (desk.square.index() as isize + by).rem_euclid(size);
    select(app, desk, SquareId::from_index(place as usize));
}

/// The board is laid out afresh as the pointer moves, so what is seen is what will be dropped.
fn drag(app: &App, from: usize, over: (usize, usize)) {
    let has_moved = app.at_desk(|desk| {
        let mut all = desk.draft().those(|_| true).iter();
        let from = all.clone().nth(from).filter(|&it| it != SquareId::GO)?;
        let to = all.find(|&it| desk.draft().grid(it) == over && it != SquareId::GO)?;
        let at = if desk.is_dragging { desk.square } else { from };
        if to == at {
            return None;
        }
        if !std::mem::replace(&mut desk.is_dragging, true) {
            select(app, desk, from);
        }
        desk.square = to;
        desk.history.change(Some(DRAGGING), |now| now.move_square(from, to)).ok()
    });
    if has_moved.flatten().is_some() {
        refresh(app);
    }
}

pub(super) fn show(app: &App, desk: &Desk, remarks: &[Remark]) {
    let proposal = desk.balancing.proposal().filter(|_| desk.tab == StudioTab::Balance);
    let draft = proposal.map_or(desk.draft(), |it| it.edition.draft());
    let lit = match (desk.tab, desk.card.map(|card| draft.card(card).effect)) {
        (_, Some(Effect::Advance(square) | Effect::BackTo(square))) => SquareSet::only(square),
        (StudioTab::Square, _) => SquareSet::only(desk.square),
        (StudioTab::Groups, _) => draft.streets_in(desk.group),
        _ => proposal.map(|it| it.changed).unwrap_or_default(),
    };
    let faulty: SquareSet = remarks.iter().filter_map(|remark| square_of(remark.site)).collect();
    let mut cells = board::bare_cells(draft);
    for (square, cell) in draft.those(|_| true).iter().zip(&mut cells) {
        cell.lit = lit.contains(square);
        cell.faulty = faulty.contains(square);
        cell.pinned = desk.history.now().pinned.contains(square);
    }
    let adapter = app.ui::<StudioAdapter>();
    adapter.set_board(board::board(adapter.get_board(), cells, Vec::new()));
}

pub(super) fn square_of(site: Site) -> Option<SquareId> {
    match site {
        Site::Square(it) | Site::Name(it) | Site::Price(it) | Site::Rent(it, _) => Some(it),
        Site::Board | Site::Group(_) | Site::Deck(_) | Site::Card(_) => None,
    }
}
