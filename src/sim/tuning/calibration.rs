//! Holding the chances of winning up against how games really came out.

use std::num::NonZeroU32;

use crate::agent::judgement::forecast::{Forecast, Model};
use crate::agent::{AgentKind, Referee};
use crate::dice::{Generator, Seed};
use crate::edition::Edition;
use crate::game::{Game, Prompt, Seat, SeatSet, Setup, Trading};

/// One moment is kept from within each of these numbers of rounds, if the game lasts that long.
/// Choosing by the game's own length would give the end away.
const WITHIN: [u64; 3] = [30, 100, 500];

/// Moments from games between `steady` players, each with who went on to win.
pub(crate) struct Evidence(Vec<(Forecast, SeatSet, SeatSet)>);

/// The forecasts that fell in one tenth of the range.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Band {
    pub count: u32,
    /// The sum of the forecasts, which should be near `wins`.
    pub expected: f64,
    pub wins: f64,
}

impl Evidence {
    /// Plays games of two to six, long and short, and a quarter of them with trading.
    pub fn gather(games: u64, seed: Seed) -> Self {
        Self((0..games).flat_map(|number| moments(number, seed.part(number))).collect())
    }

    /// The mean squared error of a model's forecasts (Brier's score).
    pub fn error(&self, model: &Model) -> f64 {
        let squares = self.results(model).map(|(chance, won)| (chance - won) * (chance - won));
        squares.sum::<f64>() / self.0.len() as f64
    }

    /// How the forecasts of each size came out.
    pub fn bands(&self, model: &Model) -> [Band; 10] {
        let mut bands = [Band::default(); 10];
        for (chance, won) in self.results(model) {
            let band = &mut bands[((chance * 10.0) as usize).min(9)];
            band.count += 1;
            band.expected += chance;
            band.wins += won;
        }
        bands
    }

    /// Each forecast for each player, and their share of the win.
    fn results(&self, model: &Model) -> impl Iterator<Item = (f64, f64)> {
        self.0.iter().flat_map(|(forecast, players, winners)| {
            let chances = forecast.chances(model);
            let won = |seat| f64::from(winners.contains(seat)) / winners.len() as f64;
            players.iter().map(move |seat| (chances[seat], won(seat)))
        })
    }
}

fn moments(number: u64, seed: Seed) -> Vec<(Forecast, SeatSet, SeatSet)> {
    let mut setup = Setup::computers(2 + number as usize % 5);
    setup.options.rounds = NonZeroU32::new([500, 500, 60][number as usize % 3]);
    setup.options.trading = if number.is_multiple_of(4) { Trading::Property } else { Trading::Off };
    let mut dice = Generator::new(seed);
    let mut game = Game::new(Edition::standard(), &setup, &mut dice).expect("two to six can play");
    let mut agents = Seat::ALL.map(|_| AgentKind::Steady.create());
    let (mut referee, mut seen, mut round) = (Referee::default(), Vec::new(), None);
    while let Some(waiting) = game.view().waiting() {
        if waiting.prompt == Prompt::Roll && game.view().round() > round {
            round = game.view().round();
            seen.push((Forecast::new(game.view()), game.view().in_game()));
        }
        referee.play(&mut game, waiting, &mut *agents[waiting.seat.index()], &mut dice, &mut ());
    }
    let winners = game.view().verdict().map_or(SeatSet::EMPTY, |verdict| verdict.winners);
    let kept = WITHIN.iter().filter_map(|&rounds| seen.get(dice.below(rounds) as usize).cloned());
    kept.map(|(forecast, players)| (forecast, players, winners)).collect()
}
