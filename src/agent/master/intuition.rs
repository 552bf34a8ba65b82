//! The master's sense of who is winning.

use std::sync::{Arc, LazyLock};

use super::features::Lens;
use super::network::{Network, SIZE};
use super::sketch::Sketch;
use crate::game::PerSeat;

/// From `tycoon tune master`: the duel's weights and then the crowd's, as little-endian `f32`.
const TRAINED: &[u8; 2 * SIZE * size_of::<f32>()] = include_bytes!("weights.bin");

/// A network for two players, and one for more.
#[derive(Clone, Debug, PartialEq)]
pub struct Intuition(pub [Network; 2]);

impl Intuition {
    /// The one that comes with the game.
    pub fn trained() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Intuition>> = LazyLock::new(|| {
            let mut intuition = Intuition([Network::zero(), Network::zero()]);
            let weights = intuition.0.iter_mut().flat_map(|network| network.0.iter_mut());
            for (weight, &bytes) in weights.zip(TRAINED.as_chunks().0) {
                *weight = f32::from_le_bytes(bytes);
            }
            Arc::new(intuition)
        });
        Arc::clone(&SHIPPED)
    }

    /// As the game stores it.
    #[cfg(feature = "cli")]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|network| network.0.iter()).flat_map(|w| w.to_le_bytes()).collect()
    }

    /// Which of the networks judges a game of this many.
    pub fn place(players: usize) -> usize {
        usize::from(players > 2)
    }

    /// Each player's chance of winning, if all play as the master does from here.
    #[cfg(feature = "cli")]
    pub fn among_masters(&self, view: crate::game::View<'_>) -> PerSeat<f64> {
        self.chances(&Lens::new(view), &Sketch::new(view, PerSeat([super::Manner::Masterly; 6])))
    }

    /// Each player's chance of winning.
    pub fn chances(&self, lens: &Lens, sketch: &Sketch) -> PerSeat<f64> {
        let (mut chances, players) = (PerSeat::default(), sketch.players);
        if sketch.rounds_left < 1.0 || players.len() < 2 {
            let worth = |seat| sketch.figures[seat].worth;
            let richest = players.filter(|seat| players.iter().all(|s| worth(s) <= worth(seat)));
            richest.iter().for_each(|seat| chances[seat] = 1.0 / richest.len() as f64); // END-3
        } else {
            let shares = self.0[Self::place(players.len())].chances(&lens.features(sketch));
            players.iter().zip(shares).for_each(|(seat, share)| chances[seat] = share.into());
        }
        chances
    }
}
