//! A square's deed: what it costs, what it charges, and how it stands.

use super::board::{Livery, livery};
use super::models::{NONE, list};
use super::ui::{Deed, Figure};
use crate::Rule;
use crate::edition::{Edition, SquareId, SquareKind};
use crate::game::{Buildings, Deal, GoSalary, JailTerm, Lap, Options, Parking, View};
use crate::table::Narrator;

pub(super) fn figure(name: impl Into<String>, value: impl ToString) -> Figure {
    Figure {
        token: NONE,
        name: name.into().into(),
        value: value.to_string().into(),
        current: false,
    }
}

/// The rents that a property can charge, lowest first.
fn rents(edition: &Edition, square: SquareId) -> Vec<Figure> {
    edition.rent_table(square).into_iter().map(|(occasion, rent)| figure(occasion, rent)).collect()
}

fn remark(edition: &Edition, square: SquareId, options: Options) -> String {
    let _sign = edition.currency().hold();
    match &edition.square(square).kind {
        SquareKind::Go { salary } => {
            let twice =
                if options.go == GoSalary::Double { " Stop on it for twice that." } else { "" };
            let is_free = options.lap == Lap::Free || options.deal != Deal::Zero;
            let lap = if is_free { "" } else { " Nobody may buy before their first lap." };
            format!("Reach or pass it to collect {salary}.{twice}{lap}")
        }
        SquareKind::Tax { amount } => format!("Land here and pay the bank {amount}."),
        SquareKind::Card { .. } => Rule::Card1.text().to_owned(),
        SquareKind::Jail => format!(
            "Landing here is only a visit. A player sent here pays {}, uses a card, or {}.",
            edition.jail_fee(),
            if options.jail == JailTerm::Doubles {
                "has three tries at a double"
            } else {
                "misses two turns"
            }
        ),
        SquareKind::FreeParking if options.parking == Parking::Empty => {
            Rule::House2.text().to_owned()
        }
        SquareKind::FreeParking => Rule::Land2.text().to_owned(),
        SquareKind::GoToJail => Rule::Land3.text().to_owned(),
        SquareKind::Street { .. } | SquareKind::Station { .. } | SquareKind::Utility { .. } => {
            edition.terms(square)
        }
    }
}

/// A square's deed while nobody owns it.
pub(super) fn bare_deed(edition: &Edition, square: SquareId) -> Deed {
    let Livery { band, pattern, picture, .. } = livery(edition.draft(), square);
    let is_property = edition.properties().contains(square);
    Deed {
        name: edition.square(square).name.as_str().into(),
        caption: if is_property { "FOR SALE".into() } else { format!("Square {square}").into() },
        band,
        pattern,
        picture,
        figures: list(rents(edition, square)),
        remark: remark(edition, square, Options::default()).into(),
    }
}

/// A square's deed in a game, with the rent that holds now picked out.
pub(super) fn deed(view: View<'_>, names: &Narrator, square: SquareId) -> Deed {
    let edition = view.edition();
    let remark = remark(edition, square, view.options()).into();
    let bare = Deed { remark, ..bare_deed(edition, square) };
    let mut figures = rents(edition, square);
    if let (Some(owner), Some(_)) = (view.owner(square), view.rent(square)) {
        let (family, buildings) = (edition.family(square), view.buildings(square));
        let owned = (view.holdings(owner) & family).len();
        let row = match edition.streets().contains(square) {
            true if buildings != Buildings::NONE => 1 + usize::from(buildings.count()),
            true => usize::from(owned == family.len()),
            false => owned.min(figures.len()) - 1,
        };
        figures[row].current = true;
    }
    let caption = match view.owner(square) {
        Some(owner) if view.mortgaged().contains(square) => {
            format!("{}'s, mortgaged: no rent", names.name(owner))
        }
        Some(owner) if view.rent(square).is_none() => {
            format!("{}'s, in jail: no rent", names.name(owner))
        }
        Some(owner) => format!("Owned by {}", names.name(owner)),
        None => return bare,
    };
    Deed { caption: caption.into(), figures: list(figures), ..bare }
}
