//! Every square × every throw × every kind of ownership, against sums worked out here from the
//! rule book and the client's figures, with no help from the edition or the machine.

use property_tycoon::dice::Throw;
use property_tycoon::game::{Action, Seat};

use crate::arbitrary::spaced;
use crate::play;

/// Each street's position, and its rent when bare, with one to four houses, and with a hotel.
#[rustfmt::skip]
const GROUPS: [&[(usize, [i64; 6])]; 8] = [
    &[(2, [2, 10, 30, 90, 160, 250]), (4, [4, 20, 60, 180, 320, 450])],
    &[(7, [6, 30, 90, 270, 400, 550]), (9, [6, 30, 90, 270, 400, 550]), (10, [8, 40, 100, 300, 450, 600])],
    &[(12, [10, 50, 150, 450, 625, 750]), (14, [10, 50, 150, 450, 625, 750]), (15, [12, 60, 180, 500, 700, 900])],
    &[(17, [14, 70, 200, 550, 750, 950]), (19, [14, 70, 200, 550, 750, 950]), (20, [16, 80, 220, 600, 800, 1000])],
    &[(22, [18, 90, 250, 700, 875, 1050]), (24, [18, 90, 250, 700, 875, 1050]), (25, [20, 100, 300, 750, 925, 1100])],
    &[(27, [22, 110, 330, 800, 975, 1150]), (28, [22, 110, 330, 800, 975, 1150]), (30, [22, 120, 360, 850, 1025, 1200])],
    &[(32, [26, 130, 390, 900, 1100, 1275]), (33, [26, 130, 390, 900, 1100, 1275]), (35, [28, 150, 450, 1000, 1200, 1400])],
    &[(38, [35, 175, 500, 1100, 1300, 1500]), (40, [50, 200, 600, 1400, 1700, 2000])],
];
const STATIONS: [usize; 4] = [6, 16, 26, 36];
const UTILITIES: [usize; 2] = [13, 29];
const CASH: i64 = 5000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Owner {
    #[default]
    Rival,
    JailedRival,
    Visitor,
}

/// How every family of properties is held. Bit `n` of a mask stands for each family's `n`th.
#[derive(Clone, Copy, Debug, Default)]
struct Ownership {
    owner: Owner,
    owned: u8,
    mortgaged: u8,
    /// The buildings on each street, with one more on those that are `ahead`.
    level: usize,
    ahead: u8,
}

fn families() -> impl Iterator<Item = Vec<usize>> {
    let groups = GROUPS.iter().map(|group| group.iter().map(|&(at, _)| at).collect());
    groups.chain([STATIONS.to_vec(), UTILITIES.to_vec()])
}

fn masked(family: &[usize], mask: u8) -> Vec<usize> {
    (0..family.len()).filter(|place| mask >> place & 1 == 1).map(|place| family[place]).collect()
}

impl Ownership {
    fn all() -> Vec<Self> {
        let whole = Self { owned: 0b1111, ..Self::default() };
        let mut all = Vec::new();
        for owned in 0..16 {
            let mortgages = (0..16).filter(|mortgaged| mortgaged & !owned == 0);
            all.extend(mortgages.map(|mortgaged| Self { owned, mortgaged, ..whole }));
        }
        for level in 0..5 {
            all.extend((1..8).map(|ahead| Self { level, ahead, ..whole }));
        }
        for owner in [Owner::JailedRival, Owner::Visitor] {
            all.extend([Self { owner, ..whole }, Self { owner, level: 5, ..whole }]);
        }
        all
    }

    fn buildings(self, place: usize) -> usize {
        self.level + usize::from(self.ahead >> place & 1)
    }

    fn script(self) -> String {
        let owner = if self.owner == Owner::Visitor { "boot" } else { "cat" };
        let those = |mask| families().flat_map(move |family| masked(&family, mask));
        let mut script = format!("players boot cat; given boot cash {CASH}; given cat cash {CASH}");
        script += "; given boot lapped; given cat lapped; given parking 7";
        if self.owned > 0 {
            script += &format!("; given {owner} owns {}", spaced(those(self.owned)));
        }
        if self.owner == Owner::JailedRival {
            script += "; given cat jailed 2";
        }
        script.extend(those(self.mortgaged).map(|at| format!("; given square {at} mortgaged")));
        for (place, (at, _)) in GROUPS.iter().flat_map(|group| group.iter().enumerate()) {
            script += &match self.buildings(place) {
                5 => format!("; given square {at} hotel"),
                houses => format!("; given square {at} houses {houses}"),
            };
        }
        script
    }

    fn rent(self, square: usize, pips: i64) -> i64 {
        let Some(family) = families().find(|family| family.contains(&square)) else { return 0 };
        let owned = masked(&family, self.owned);
        let is_mortgaged = masked(&family, self.mortgaged).contains(&square);
        if self.owner != Owner::Rival || !owned.contains(&square) || is_mortgaged {
            return 0;
        }
        let mut streets = GROUPS.iter().flat_map(|group| group.iter().enumerate());
        match streets.find(|(_, (at, _))| *at == square) {
            Some((place, (_, rents))) if self.buildings(place) > 0 => rents[self.buildings(place)],
            Some((_, (_, rents))) if owned == family => 2 * rents[0],
            Some((_, (_, rents))) => rents[0],
            None if STATIONS.contains(&square) => [25, 50, 100, 200][owned.len() - 1],
            None => [4, 10][owned.len() - 1] * pips,
        }
    }
}

/// What a square that is no property gives or takes, with each deck's first card on top.
fn windfall(square: usize) -> i64 {
    match square {
        5 => -200,
        39 => -100,
        21 => 7,
        3 | 18 | 34 => 100,
        8 | 23 | 37 => 50,
        _ => 0,
    }
}

#[test]
fn every_landing_costs_what_the_rule_book_says() {
    let ownerships = Ownership::all();
    assert_eq!(ownerships.len(), 120);
    for ownership in ownerships {
        let script = ownership.script();
        for start in 1..=40 {
            let opening = play(&format!("{script}; given boot at {start}"));
            for throw in Throw::ALL {
                let pips = usize::from(throw.faces()[0] + throw.faces()[1]);
                let (square, laps) = ((start + pips - 1) % 40 + 1, (start + pips - 1) / 40);
                let rent = ownership.rent(square, pips as i64);
                let visitor = CASH + 200 * laps as i64 + windfall(square) - rent;

                let mut game = opening.clone();
                game.act(Seat::First, Action::Roll(throw), &mut ()).unwrap();
                let cash = |seat| game.view().cash(seat).pounds() as i64;
                assert_eq!(
                    (
                        game.view().location(Seat::First).position(),
                        cash(Seat::First),
                        cash(Seat::Second)
                    ),
                    (if square == 31 { 11 } else { square }, visitor, CASH + rent),
                    "{ownership:?}, throwing {throw} from {start}"
                );
            }
        }
    }
}
