//! What a simulation found.

use serde::Serialize;

use super::record::PARTS_OF_A_WIN;
use crate::dice::Seed;
use crate::edition::{Money, SquareSet};

/// The figures of a simulation. It serialises as `tycoon simulate --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The games played. They are always the first so many, even if the run was stopped.
    pub games: u64,
    /// Those still going at the round limit, and so decided by worth.
    pub limited: u64,
    /// The rounds of all games.
    pub rounds: u64,
    /// The turns of all games, leaving out those missed in jail.
    pub turns: u64,
    /// The throws of all games.
    pub throws: u64,
    /// How long it took by the clock.
    pub seconds: f64,
    /// The seed that the games came from.
    pub seed: Seed,
    /// Whether it was stopped before the last game.
    pub interrupted: bool,
    /// How each entrant did, in the order given.
    pub agents: Vec<AgentReport>,
    /// How each seat did, whoever sat in it.
    pub seats: Vec<Score>,
    /// How long the games were.
    pub lengths: Lengths,
    /// For each square from Go, the throws whose token came to rest there.
    pub landings: Vec<u64>,
    /// For each square from Go, the rent collected on it.
    pub rents: Vec<Money>,
    /// For each square from Go, its price and that of the most buildings that it had, summed
    /// over the games in which it was bought.
    pub invested: Vec<Money>,
    /// Each colour group in board order, then the stations, then the utilities.
    pub groups: Vec<GroupReport>,
}

/// How one entrant did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AgentReport {
    /// Its name.
    pub name: String,
    /// Its wins.
    #[serde(flatten)]
    pub score: Score,
    /// The times that the harmless action was taken for it.
    pub faults: u64,
    /// Where and why that first happened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_fault: Option<String>,
}

/// Wins out of a number of games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The games won. A shared win is split.
    pub wins: f64,
    /// The wins as a fraction of the games.
    pub share: f64,
    /// The share's 95% Wilson interval.
    pub interval: [f64; 2],
}

/// The lengths of games, in rounds. Lengths over 999 are rounded down to three figures.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Lengths {
    /// The mean of all games, a limited one counting as the limit.
    pub mean: f64,
    /// The median of the games that ended with one player left, if any did.
    pub median_ended: Option<u32>,
    /// Each length at which games ended with one player left, and how many did, shortest first.
    pub ended: Vec<(u32, u64)>,
}

/// What a colour group, the stations or the utilities gave for the money.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GroupReport {
    /// Its name.
    pub name: String,
    /// Its properties.
    pub squares: SquareSet,
    /// The sum of [`Report::invested`] over them.
    pub invested: Money,
    /// The sum of [`Report::rents`] over them.
    pub rent: Money,
    /// The rent for each pound invested.
    #[serde(rename = "return")]
    pub rent_per_pound: f64,
    /// The games in which one player came to own all of a colour group.
    pub completed: u64,
    /// How the first to do so fared in those games.
    pub completer: Score,
}

impl Score {
    /// The normal distribution's 97.5th percentile.
    const Z: f64 = 1.959_963_984_540_054;

    pub(crate) fn of_parts(parts: u64, games: u64) -> Self {
        Self::new(parts as f64 / PARTS_OF_A_WIN as f64, games)
    }

    /// That many wins in that many games.
    pub(crate) fn new(wins: f64, games: u64) -> Self {
        if games == 0 {
            return Self { wins, share: 0.0, interval: [0.0, 1.0] };
        }
        let (n, zz) = (games as f64, Self::Z * Self::Z);
        let share = wins / n;
        let centre = (wins + zz / 2.0) / (n + zz);
        let reach = Self::Z * (wins * (1.0 - share) + zz / 4.0).sqrt() / (n + zz);
        // Rounding must not leave a share of 0 or 1 outside its own interval.
        let interval = [(centre - reach).clamp(0.0, share), (centre + reach).clamp(share, 1.0)];
        Self { wins, share, interval }
    }
}

impl Lengths {
    /// The games that ended, in at most `bars` equal spans of rounds that reach the longest.
    #[cfg(feature = "cli")]
    pub(crate) fn histogram(&self, bars: u32) -> Vec<(std::ops::RangeInclusive<u32>, u64)> {
        let Some(&(longest, _)) = self.ended.last() else { return Vec::new() };
        let round_widths = (0..10).flat_map(|zeros| [1, 2, 5].map(|unit| unit * 10_u64.pow(zeros)));
        let width = (round_widths.map_while(|width| u32::try_from(width).ok()))
            .find(|&width| longest.div_ceil(width) <= bars)
            .unwrap_or(longest);
        let bar = |index: u32| {
            let span = index * width + 1..=(index + 1).saturating_mul(width);
            let within = self.ended.iter().filter(|(rounds, _)| span.contains(rounds));
            let games = within.map(|(_, games)| games).sum();
            (span, games)
        };
        (0..longest.div_ceil(width)).map(bar).collect()
    }
}

/// One total over another, or 0 if that is.
pub(crate) fn ratio(part: u64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}
