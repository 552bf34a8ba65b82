//! Each sound, worked out from a few struck notes: wood, bells and a puff of air.

use std::f32::consts::TAU;

use super::Sound;
use crate::dice::{Generator, Seed};

/// Samples a second.
pub(super) const RATE: u32 = 44_100;

/// An instrument's partials: each one's multiple of the pitch, and its strength.
type Timbre = &'static [(f32, f32)];

const WOOD: Timbre = &[(1.0, 1.0), (2.6, 0.4), (4.3, 0.15)];
const MARIMBA: Timbre = &[(1.0, 1.0), (2.0, 0.15), (4.0, 0.2)];
const BELL: Timbre = &[(1.0, 1.0), (2.0, 0.3), (3.0, 0.1)];
const IRON: Timbre = &[(1.0, 1.0), (2.76, 0.7), (5.4, 0.45), (8.93, 0.25)];

/// The seconds that a note takes to start. Any less is heard as a click.
const ATTACK: f32 = 0.003;

/// The samples of a sound, in one channel.
pub(super) fn samples(sound: Sound) -> Vec<f32> {
    let track = Track::default();
    // Notes are MIDI numbers: 60 is middle C. What is heard most often is quietest.
    match sound {
        Sound::Dice => {
            let bounces = [(0.0, 76), (0.05, 81), (0.14, 74), (0.2, 79), (0.29, 77), (0.34, 82)];
            let bounce =
                |track: Track, (at, note)| track.strike(WOOD, at, note, 0.06, 1.0 - at * 1.8);
            bounces.into_iter().fold(track, bounce).at_level(0.16)
        }
        Sound::Hop => track.run(WOOD, &[69], 0.0, 0.07).at_level(0.07),
        Sound::Coins => track.run(BELL, &[88, 93, 96], 0.05, 0.25).at_level(0.1),
        Sound::Card => track.swish(0.16).at_level(0.08),
        Sound::Jail => track.run(IRON, &[50, 45], 0.16, 0.7).at_level(0.2),
        Sound::Fanfare => track.run(MARIMBA, &[72, 76, 79, 84], 0.09, 0.55).at_level(0.18),
        Sound::Ruin => track.run(MARIMBA, &[64, 63, 62, 57], 0.2, 0.7).at_level(0.18),
        Sound::Win => {
            let rise = track.run(MARIMBA, &[67, 72, 76, 79, 76, 79], 0.11, 0.4);
            let ring = |track: Track, note| track.strike(BELL, 0.72, note, 1.2, 0.5);
            [60, 76, 79, 84].into_iter().fold(rise, ring).at_level(0.22)
        }
    }
}

#[derive(Default)]
struct Track(Vec<f32>);

impl Track {
    /// Adds a wave, which is given the seconds since its start.
    fn mix(mut self, at: f32, length: f32, mut wave: impl FnMut(f32) -> f32) -> Self {
        let [start, count] = [at, length].map(|seconds| (seconds * RATE as f32) as usize);
        self.0.resize(self.0.len().max(start + count), 0.0);
        for (index, sample) in self.0[start..start + count].iter_mut().enumerate() {
            *sample += wave(index as f32 / RATE as f32);
        }
        self
    }

    /// One note, dying away to nothing. Its higher partials die sooner, as real ones do.
    fn strike(self, timbre: Timbre, at: f32, note: u8, length: f32, strength: f32) -> Self {
        let pitch = 440.0 * ((f32::from(note) - 69.0) / 12.0).exp2();
        self.mix(at, length, |time| {
            let left = 1.0 - time / length;
            let partial = |&(multiple, share): &(f32, f32)| {
                share * left.powf(3.0 + multiple) * (TAU * pitch * multiple * time).sin()
            };
            strength * (time / ATTACK).min(1.0) * timbre.iter().map(partial).sum::<f32>()
        })
    }

    /// Notes one after another, `gap` seconds apart.
    fn run(self, timbre: Timbre, notes: &[u8], gap: f32, length: f32) -> Self {
        notes.iter().enumerate().fold(self, |track, (place, &note)| {
            track.strike(timbre, gap * place as f32, note, length, 1.0)
        })
    }

    /// Noise that swells, brightens and fades, as a card slides off its deck.
    fn swish(self, length: f32) -> Self {
        let (mut chance, mut smoothed) = (Generator::new(Seed(0)), 0.0);
        self.mix(0.0, length, |time| {
            let (noise, part) = (chance.below(2001) as f32 / 1000.0 - 1.0, time / length);
            smoothed += (noise - smoothed) * (0.08 + 0.3 * part);
            smoothed * (part * TAU / 2.0).sin().powi(2)
        })
    }

    /// The samples, with the loudest at this fraction of full scale.
    fn at_level(self, level: f32) -> Vec<f32> {
        let peak = self.0.iter().fold(f32::EPSILON, |peak, sample| sample.abs().max(peak));
        self.0.into_iter().map(|sample| sample * level / peak).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_short_and_quiet_and_starts_and_ends_without_a_click() {
        use Sound::*;
        for sound in [Dice, Hop, Coins, Card, Jail, Fanfare, Ruin, Win] {
            let samples = samples(sound);
            assert!(samples.len() < 2 * RATE as usize, "{sound:?}");
            assert!(samples.iter().all(|sample| sample.abs() < 0.25), "{sound:?}");
            assert!(samples.iter().any(|sample| sample.abs() > 0.05), "{sound:?}");
            assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.001, "{sound:?}");
        }
    }
}
