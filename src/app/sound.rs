//! The game's sounds.

use super::App;

/// Something that can be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sound {
    Dice,
    Hop,
    Coins,
    Card,
    Jail,
    Fanfare,
    Ruin,
    Win,
}

/// Plays sounds, where the build and the machine can.
#[derive(Default)]
pub(super) struct Speaker {}

impl Speaker {
    fn play(&self, _sound: Sound) {}
}

impl App {
    /// Plays a sound, unless the player has muted them.
    pub(super) fn sound(&self, sound: Sound) {
        if !self.preferences.borrow().muted {
            self.speaker.play(sound);
        }
    }
}
