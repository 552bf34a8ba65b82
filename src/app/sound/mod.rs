//! The game's sounds. On Linux they need the feature `sound`, as building them needs ALSA's headers.

#[cfg(any(feature = "sound", windows, target_os = "macos"))]
mod device;
#[cfg(any(test, feature = "sound", windows, target_os = "macos"))]
mod synthesis;

use super::App;

/// Something that can be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
pub(super) struct Speaker {
    /// Started by the first sound, so that it never delays the first frame.
    #[cfg(any(feature = "sound", windows, target_os = "macos"))]
    device: std::cell::OnceCell<device::Device>,
}

impl Speaker {
    #[cfg(any(feature = "sound", windows, target_os = "macos"))]
    fn play(&self, sound: Sound) {
        // The tests play whole games, and nobody wants to hear them.
        if !cfg!(test) {
            self.device.get_or_init(device::Device::start).play(sound);
        }
    }

    #[cfg(not(any(feature = "sound", windows, target_os = "macos")))]
    fn play(&self, _: Sound) {}
}

impl App {
    /// Plays a sound, unless the player has muted them.
    pub(super) fn sound(&self, sound: Sound) {
        if !self.preferences.borrow().muted {
            self.speaker.play(sound);
        }
    }
}
