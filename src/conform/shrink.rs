//! Making a failing game as small as it will go: fewer turns, moves and players, and a barer board.

use super::bench::{Bench, Mismatch, Slip};
use super::case::{Case, Move, seat_of};
use crate::edition::{Edition, Money, SquareId, SquareSet};
use crate::game::{Action, Control, Row, Seat, Snapshot};
use crate::notation::Spelled;

/// The most lines that one failure is shrunk with.
const LINES: usize = 2_500;
/// The longest run of moves that is left out at once: a round of six.
const RUN: usize = 12;

/// Shrinks a mismatch while `is_alike` holds of it. None if it does not happen again.
pub(super) fn shrink(
    bench: &mut Bench<'_>,
    mismatch: &Mismatch,
    is_alike: impl Fn(&Mismatch) -> bool,
    is_wanted: impl Fn() -> bool,
) -> Option<Mismatch> {
    let end = bench.lines + LINES;
    // A breakdown costs a fresh start of the program, or the whole wait for an answer.
    let mut breakdowns = if mismatch.slip == Slip::Stalled { 1 } else { 12 };
    let mut smallest: Option<Mismatch> = None;
    let (mut place, mut has_shrunk) = (0, false);
    let mut candidates = smaller(&mismatch.case);
    while breakdowns > 0 && bench.lines < end && is_wanted() {
        let case = match candidates.get(place) {
            Some(case) if !case.is_sound() => None,
            Some(case) => Some(case),
            None if std::mem::take(&mut has_shrunk) => {
                place = 0;
                continue;
            }
            None if smallest.is_none() && place == candidates.len() => Some(&mismatch.case),
            None => break,
        };
        let found = case.map_or_else(Vec::new, |case| {
            let mut found = bench.play(case, |_| false).mismatches;
            breakdowns -= found.iter().filter(|it| it.slip.is_breakdown()).count();
            found.retain(|it| it.slip == mismatch.slip && it.aspects.intersects(mismatch.aspects));
            found
        });
        match found.into_iter().find(&is_alike) {
            // The same place now holds the next thing to try.
            Some(found) if place < candidates.len() => {
                (candidates, has_shrunk) = (smaller(&found.case), true);
                smallest = Some(found);
            }
            Some(found) => return Some(found),
            None => place += 1,
        }
    }
    smallest
}

/// Cases that are each a little smaller, the boldest first.
fn smaller(case: &Case) -> Vec<Case> {
    let mut cases: Vec<_> =
        case.tails().rev().filter(|tail| tail.0 > 0).map(|tail| tail.1).collect();
    let last = case.moves.len().saturating_sub(1);
    let with = |moves: Vec<Move>| Case { moves, ..case.clone() };
    if case.moves[..last].iter().any(|it| !it.is_legal) {
        let kept =
            case.moves.iter().enumerate().filter(|&(place, it)| it.is_legal || place == last);
        cases.push(with(kept.map(|(_, &it)| it).collect()));
    }
    for run in (1..=RUN.min(last)).rev() {
        cases.extend(
            (0..=last - run)
                .map(|from| with([&case.moves[..from], &case.moves[from + run..]].concat())),
        );
    }
    let view = case.opening.game.view();
    for token in view.seats().iter().map(|seat| view.token(seat)) {
        let concerns = |it: &Move| match it.input {
            Spelled::Act(_, Action::Trade(offer)) if offer.to == token => true,
            input => matches!(input, Spelled::Act(player, _) if player == token),
        };
        let opening = case.opening.edited(|snapshot| {
            let (seat, mover) = (seat_of(snapshot, token), view.token(view.turn()));
            let Some(seat) = seat.filter(|_| snapshot.players.len() > 2) else { return };
            strip(snapshot, snapshot.players[seat.index()].owns);
            give_cards_back(snapshot, seat.index());
            snapshot.players.remove(seat.index());
            snapshot.turn = seat_of(snapshot, mover)
                .unwrap_or(Seat::ALL[seat.index() % snapshot.players.len()]);
        });
        let opening = opening.filter(|it| it.game.view().seats() != view.seats());
        let moves = case.moves.iter().copied().filter(|it| !concerns(it)).collect();
        cases.extend(opening.map(|opening| Case { opening, ..with(moves) }));
    }
    let edited = edits(view.edition(), &case.opening.game.snapshot())
        .into_iter()
        .filter_map(|edit| case.opening.edited(edit));
    let changed =
        edited.filter(|it| (&it.game, it.round) != (&case.opening.game, case.opening.round));
    cases.extend(changed.map(|opening| Case { opening, ..case.clone() }));
    cases
}

type Edit = Box<dyn FnOnce(&mut Snapshot)>;

/// Ways of bringing a position nearer to the opening of a game.
fn edits(edition: &Edition, now: &Snapshot) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    let owned: SquareSet = now.players.iter().flat_map(|player| player.owns).collect();
    let sets = [owned].into_iter().chain(now.players.iter().map(|player| player.owns));
    let sets: Vec<_> =
        sets.chain(edition.families()).chain(owned.iter().map(SquareSet::only)).collect();
    for squares in sets.into_iter().filter(|&set| set.overlaps(owned)) {
        edits.push(Box::new(move |it| strip(it, squares)));
        edits.push(Box::new(move |it| it.buildings.retain(|built| !squares.contains(built.0))));
        edits.push(Box::new(move |it| it.mortgaged = it.mortgaged - squares));
    }
    for row in Row::ALL {
        edits.push(Box::new(|it| it.options.set(row.setting(0))));
    }
    edits.push(Box::new(|it| it.round = 1));
    edits.push(Box::new(|it| it.parking = Money::ZERO));
    let cash = edition.starting_cash();
    for seat in (0..now.players.len()).filter(|&seat| !now.players[seat].out) {
        edits.push(Box::new(move |it| give_cards_back(it, seat)));
        edits.push(Box::new(move |it| it.players[seat].cash = cash));
        edits.push(Box::new(move |it| it.players[seat].jailed = 0));
        edits.push(Box::new(move |it| it.players[seat].at = SquareId::GO));
        edits.push(Box::new(move |it| it.players[seat].lapped = false));
        edits.push(Box::new(move |it| it.players[seat].control = Control::Person));
    }
    for (deck, top) in (0..now.decks.len()).flat_map(|deck| (0..4).map(move |top| (deck, top))) {
        edits.push(Box::new(move |it| {
            it.decks[deck].get_mut(top..).unwrap_or_default().sort_unstable()
        }));
    }
    edits
}

/// Gives properties back to the bank.
fn strip(snapshot: &mut Snapshot, squares: SquareSet) {
    snapshot.players.iter_mut().for_each(|player| player.owns = player.owns - squares);
    snapshot.buildings.retain(|built| !squares.contains(built.0));
    snapshot.mortgaged = snapshot.mortgaged - squares;
}

fn give_cards_back(snapshot: &mut Snapshot, player: usize) {
    for card in std::mem::take(&mut snapshot.players[player].holds) {
        snapshot.decks[card.deck().index()].push(card.index() as u8);
    }
}
