//! Adding, removing and moving squares, with the cards following.

use super::names::target;
use super::wording::reworded;
use super::{Bundle, Edited, Kind, Need};
use crate::edition::{MAX_SQUARES, Square, SquareId, SquareKind};

/// With fewer squares there would be no ring to click on.
pub(super) const FEWEST: usize = 5;
/// How far from its corner a square can be and still be put back there.
const NEAR: usize = 3;

impl Bundle {
    /// Adds a street like its neighbours, and gives its place.
    pub(crate) fn add_square(&mut self, after: SquareId) -> Edited<SquareId> {
        let square = self.insert(after, 1)?;
        self.set_kind(square, Kind::Street)?;
        Ok(self.mend_corners(square))
    }

    /// Adds that many blank squares, and gives the place of the first.
    pub(super) fn insert(&mut self, after: SquareId, count: usize) -> Edited<SquareId> {
        let (size, at) = (self.draft.squares.len(), after.index() + 1);
        if size + count > MAX_SQUARES {
            return Err(format!("a board has at most {MAX_SQUARES} squares"));
        }
        let blank = Square::new(Kind::FreeParking.usual_name(), SquareKind::FreeParking);
        self.draft.squares.resize(size + count, blank);
        self.arrange(&(0..at).chain(size..size + count).chain(at..size).collect::<Vec<_>>());
        Ok(SquareId::from_index(at))
    }

    /// Cards that led to it lead to the square after it. Gives how many there were.
    pub(crate) fn remove_square(&mut self, square: SquareId) -> Edited<usize> {
        let size = self.draft.squares.len();
        if square == SquareId::GO || size <= FEWEST {
            return Err("the board cannot do without it".to_owned());
        }
        let cards = self.draft.decks.iter().flat_map(|deck| &deck.cards);
        let redirected = cards.filter(|card| target(card.effect) == Some(square)).count();
        self.arrange(&(0..size).filter(|&it| it != square.index()).collect::<Vec<_>>());
        self.drop_empty_groups();
        self.mend_corners(square);
        Ok(redirected)
    }

    /// Moves a square, and those between make way. Corners stay where they are, unless one is
    /// moved or moved onto: then the two change places.
    pub(crate) fn move_square(&mut self, from: SquareId, to: SquareId) -> Edited {
        if from == SquareId::GO || to == SquareId::GO {
            return Err("Go is always the first square".to_owned());
        }
        let (side, from, to) = (self.draft.side(), from.index(), to.index());
        let is_corner = |index: usize| index.is_multiple_of(side);
        let mut order: Vec<_> = (0..self.draft.squares.len()).collect();
        let mut way: Vec<_> = (from.min(to)..=from.max(to)).collect();
        way.retain(|&it| it == from || it == to || ![it, from, to].into_iter().any(is_corner));
        if to < from {
            way.reverse();
        }
        way.windows(2).for_each(|pair| order.swap(pair[0], pair[1]));
        self.arrange(&order);
        Ok(())
    }

    /// Once the ring closes again, puts back what adding or removing pushed out of its corner.
    /// Gives where `watched` is then.
    pub(super) fn mend_corners(&mut self, watched: SquareId) -> SquareId {
        let (size, side) = (self.draft.squares.len(), self.draft.side());
        if !size.is_multiple_of(4) {
            return watched;
        }
        let mut order: Vec<_> = (0..size).collect();
        let mut corners = Vec::new();
        for (kind, corner) in
            [(Kind::Jail, side), (Kind::FreeParking, 2 * side), (Kind::GoToJail, 3 * side)]
        {
            let all = self.draft.those(|it| Kind::of(it) == kind);
            let nearest = all.iter().map(SquareId::index).min_by_key(|it| it.abs_diff(corner));
            corners.extend(nearest.filter(|it| it.abs_diff(corner) <= NEAR).map(|it| (it, corner)));
        }
        order.retain(|index| corners.iter().all(|(square, _)| square != index));
        corners.into_iter().for_each(|(square, corner)| order.insert(corner, square));
        self.arrange(&order);
        order.iter().position(|&it| it == watched.index()).map_or(watched, SquareId::from_index)
    }

    /// Lays the squares out afresh, from their old indices. One that is left out is gone.
    fn arrange(&mut self, order: &[usize]) {
        let old = std::mem::take(&mut self.draft.squares);
        self.draft.squares = order.iter().map(|&index| old[index].clone()).collect();
        let place = |index| order.iter().position(|&it| it == index).map(SquareId::from_index);
        self.pinned = self.pinned.iter().filter_map(|square| place(square.index())).collect();
        for card in self.draft.decks.iter_mut().flat_map(|deck| &mut deck.cards) {
            let Some(Need::Square(square)) = card.effect.need() else { continue };
            let new = (square.index()..old.len()).find_map(place).unwrap_or(SquareId::GO);
            let names = [&old[square.index()], &self.draft.squares[new.index()]];
            let changes = [
                names.map(|square| square.name.clone()).into(),
                (format!("square {square}"), format!("square {new}")),
            ];
            card.text = reworded(&card.text, &changes);
            *square = new;
        }
    }
}
