//! What is printed of a square, on the screen and on paper alike.

use super::{Draft, Edition, Money, SquareId, SquareKind};
use crate::text::counted;

impl Draft {
    /// The steps from one corner to the next. A board of the wrong size ends short of Go.
    pub(crate) fn side(&self) -> usize {
        self.squares.len().div_ceil(4).max(2)
    }

    /// A square's column and row. Go is at the bottom right, and play goes clockwise.
    pub(crate) fn grid(&self, square: SquareId) -> (usize, usize) {
        let side = self.side();
        let along = square.index() % side;
        match square.index() / side {
            0 => (side - along, side),
            1 => (0, side - along),
            2 => (along, 0),
            _ => (side, along),
        }
    }
}

impl SquareKind {
    /// The sum on the square itself: its price, its tax or the salary.
    pub(crate) fn figure(&self) -> Option<Money> {
        match *self {
            Self::Go { salary: sum } | Self::Tax { amount: sum } => Some(sum),
            ref kind => kind.price(),
        }
    }
}

impl Edition {
    /// The rents that a property can charge, lowest first, each with its occasion.
    pub(crate) fn rent_table(&self, square: SquareId) -> Vec<(String, String)> {
        let (rents, sum) = (self.rents(square), |sum| self.currency().write(sum));
        let by_number = (1..).zip(rents).take(self.family(square).len());
        if self.streets().contains(square) {
            let bare = [("Rent", rents[0]), ("With the whole group", rents[0] * 2)];
            let houses = (1..=4).map(|count| (counted(count, "house"), rents[count]));
            let all = bare.map(|(name, rent)| (name.to_owned(), rent)).into_iter().chain(houses);
            all.chain([("Hotel".into(), rents[5])]).map(|(name, rent)| (name, sum(rent))).collect()
        } else if self.stations().contains(square) {
            let name = |owned| format!("Rent with {}", counted(owned, "station"));
            by_number.map(|(owned, &rent)| (name(owned), sum(rent))).collect()
        } else {
            let name = |owned| match owned {
                1 => "Rent with 1 utility".to_owned(),
                _ => format!("Rent with {owned} utilities"),
            };
            by_number.map(|(owned, by)| (name(owned), format!("{}× dice", by.pounds()))).collect()
        }
    }

    /// A property's price, its mortgage, and what its buildings cost.
    pub(crate) fn terms(&self, square: SquareId) -> String {
        let _sign = self.currency().hold();
        let terms =
            format!("Price {}, mortgage {}.", self.price(square), self.mortgage_value(square));
        match self.group_of(square) {
            Some(it) if it.house == it.hotel => format!("{terms} Each building {}.", it.house),
            Some(it) => format!("{terms} A house {}, then a hotel {}.", it.house, it.hotel),
            None => terms,
        }
    }
}
