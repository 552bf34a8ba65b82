//! How an edition plays, with 95% intervals.

use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::{findings, play};
use crate::sim::{Report, Score, Simulation, SimulationError, ratio};
use crate::text::percent;

/// The games are played in this many batches, whose spread gives the returns' intervals.
const BATCHES: u64 = 10;
/// Student's t for nine degrees of freedom, at 97.5%.
const T: f64 = 2.262;
/// The batches' seeds are numbered from here, and so are none of the search's.
const FRESH: u64 = 1 << 32;
/// How many times longer or shorter than is wanted still counts as reached.
const ABOUT: f64 = 1.2;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Measure {
    pub games: u64,
    /// The round by which half of the games were over. There is none if half reached the limit.
    pub length: Option<u32>,
    pub length_interval: [Option<u32>; 2],
    /// The games that ended before the round limit.
    pub ended: Score,
    /// The Lab's verdict on the colour groups.
    #[serde(rename = "even")]
    pub is_even: bool,
    pub groups: Vec<Return>,
}

/// A colour group's rent for each pound invested.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Return {
    pub name: String,
    #[serde(rename = "return")]
    pub value: f64,
    pub interval: [f64; 2],
}

impl Measure {
    pub(super) fn of(
        trial: &Simulation,
        stop: &AtomicBool,
        mut progress: impl FnMut(f32),
    ) -> Result<Self, SimulationError> {
        let mut batches = Vec::new();
        for batch in 1..=BATCHES {
            let (games, seed) = (trial.games.div_ceil(BATCHES), trial.seed.part(FRESH + batch));
            batches.push(play(&Simulation { games, seed, ..trial.clone() }, stop)?);
            progress(batch as f32 / BATCHES as f32);
        }
        let games = batches.iter().map(|it| it.games).sum();
        let mut ended: Vec<_> = batches.iter().flat_map(|it| it.lengths.ended.clone()).collect();
        ended.sort_unstable();
        // The number of games below the median is binomial.
        let (half, reach) = (games as f64 / 2.0, 0.98 * (games as f64).sqrt());
        let by_rank = |rank: f64| findings::length_at(&ended, rank.ceil() as u64);
        let colours = trial.edition.draft().groups.len();
        let groups: Vec<_> = (0..colours).filter_map(|index| Return::of(&batches, index)).collect();
        Ok(Self {
            games,
            length: by_rank(half),
            length_interval: [by_rank(half - reach), by_rank(half + reach + 1.0)],
            ended: Score::new(ended.iter().map(|&(_, games)| games as f64).sum(), games),
            is_even: findings::are_even(groups.iter().map(|group| group.value)),
            groups,
        })
    }

    pub(super) fn lasts_about(&self, rounds: u32) -> bool {
        let times = self.length.map(|length| f64::from(length) / f64::from(rounds));
        times.is_some_and(|times| (1.0 / ABOUT..=ABOUT).contains(&times))
    }

    /// Each figure's name, then how it stood here and how it stands in `after`.
    pub fn beside(&self, after: &Self) -> Vec<[String; 3]> {
        let row =
            |name: &str, words: &dyn Fn(&Self) -> String| [name.into(), words(self), words(after)];
        let mut rows = vec![
            row("Half are over by", &Self::length_words),
            row("Games that end", &|Self { ended: Score { share, interval, .. }, .. }| {
                format!(
                    "{} ({} to {})",
                    percent(*share),
                    percent(interval[0]),
                    percent(interval[1])
                )
            }),
            row("Groups are even", &|it| if it.is_even { "Yes" } else { "No" }.to_owned()),
        ];
        rows.extend(self.groups.iter().map(|Return { name, .. }| {
            row(
                &format!("{name} returns"),
                &|it| match it.groups.iter().find(|it| it.name == *name) {
                    Some(Return { value, interval: [low, high], .. }) => {
                        format!("{value:.2} ({low:.2} to {high:.2})")
                    }
                    None => "never bought".to_owned(),
                },
            )
        }));
        rows
    }

    fn length_words(&self) -> String {
        let bound = |round: Option<u32>| round.map_or("never".to_owned(), |it| it.to_string());
        let [low, high] = self.length_interval.map(bound);
        self.length
            .map_or("most never end".to_owned(), |it| format!("round {it} ({low} to {high})"))
    }
}

impl Return {
    /// That of the group at this place in the reports, unless nobody bought any of it.
    fn of(batches: &[Report], index: usize) -> Option<Self> {
        let groups = || batches.iter().map(|batch| &batch.groups[index]);
        let invested: u64 = groups().map(|group| group.invested.pounds()).sum();
        let value = ratio(groups().map(|group| group.rent.pounds()).sum(), invested);
        let squares: f64 = groups().map(|group| (group.rent_per_pound - value).powi(2)).sum();
        let reach = T * (squares / (BATCHES * (BATCHES - 1)) as f64).sqrt();
        let name = groups().next().filter(|_| invested > 0)?.name.clone();
        Some(Self { name, value, interval: [(value - reach).max(0.0), value + reach] })
    }
}
