//! A price and rents for a square, from those of its neighbours.

use super::{Bundle, Kind};
use crate::edition::{Draft, Edition, Money, SquareId};

/// How much dearer the board gets with each square, where there is a street on one side only.
const RISE: f64 = 1.03;

impl Bundle {
    /// A street's figures lie between those of the streets on either side. Any other square copies
    /// the nearest of its kind. With none of its kind, the standard board is asked.
    pub(crate) fn suggest(&mut self, square: SquareId) {
        let kind = Kind::of(&self.draft.squares[square.index()].kind);
        if kind == Kind::Go {
            return;
        }
        let standard = Edition::standard();
        let figures = between(&self.draft, kind, square, Some(square)).or_else(|| {
            let place = square.index() * standard.size() / self.draft.squares.len();
            between(standard.draft(), kind, SquareId::from_index(place), None)
        });
        let Some((&first, rest)) = figures.as_ref().and_then(|it| it.split_first()) else { return };
        self.set_figure(square, first);
        (0..).zip(rest).for_each(|(level, &rent)| self.set_rent(square, level, rent));
    }
}

/// The price or the tax, and then the rents, that would suit this place.
fn between(draft: &Draft, kind: Kind, at: SquareId, but: Option<SquareId>) -> Option<Vec<Money>> {
    let figures = |square: SquareId| {
        let kind = &draft.squares[square.index()].kind;
        kind.figure().into_iter().chain(kind.rents().iter().copied()).collect::<Vec<_>>()
    };
    let others = draft.those(|it| Kind::of(it) == kind).filter(|square| Some(square) != but);
    let steps = |from: SquareId, to: SquareId| to.index() as f64 - from.index() as f64;
    let nearest = others.iter().min_by_key(|other| other.index().abs_diff(at.index()))?;
    if kind != Kind::Street {
        return Some(figures(nearest));
    }
    let pounds = |sum: Money| sum.pounds() as f64;
    let sides = others.iter().filter(|&it| it < at).last().zip(others.iter().find(|&it| it >= at));
    Some(match sides {
        Some((before, after)) => {
            let share = steps(before, at) / steps(before, after);
            let mix = |(low, high)| match low == high {
                true => low,
                false => Money::round(pounds(low) * (1.0 - share) + pounds(high) * share),
            };
            figures(before).into_iter().zip(figures(after)).map(mix).collect()
        }
        None => {
            let rise = RISE.powf(steps(nearest, at));
            figures(nearest).into_iter().map(|sum| Money::round(pounds(sum) * rise)).collect()
        }
    })
}
