//! The thread that owns the audio device.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::{Sound, synthesis};

/// An open device uses the CPU even in silence, so it is closed this long after the last sound.
const LINGER: Duration = Duration::from_secs(5);
/// A sound that has waited this long for the device no longer goes with what is on the screen.
const STALE: Duration = Duration::from_millis(400);
/// The same sound twice within this is heard once, so that fast play is no louder than slow.
const CROWDED: Duration = Duration::from_millis(70);

/// The way to the thread, which ends when this is dropped.
pub(super) struct Device(Sender<(Sound, Instant)>);

impl Device {
    pub fn start() -> Self {
        let (sender, requests) = channel();
        std::thread::spawn(move || serve(&requests));
        Self(sender)
    }

    pub fn play(&self, sound: Sound) {
        // With no device the thread has ended, and the game is silent.
        let _ = self.0.send((sound, Instant::now()));
    }
}

fn serve(requests: &Receiver<(Sound, Instant)>) {
    const RATE: NonZero<u32> = NonZero::new(synthesis::RATE).unwrap();
    let (mut buffers, mut last_asked) = (HashMap::new(), HashMap::new());
    while let Ok(first) = requests.recv() {
        let Some(sink) = open() else {
            // A device that has worked may be plugged in again. If none ever has, stop asking.
            if buffers.is_empty() { return } else { continue }
        };
        let rest = std::iter::from_fn(|| requests.recv_timeout(LINGER).ok());
        for (sound, asked) in [first].into_iter().chain(rest) {
            let buffer = buffers.entry(sound).or_insert_with(|| {
                SamplesBuffer::new(NonZero::<u16>::MIN, RATE, synthesis::samples(sound))
            });
            let crowded = last_asked.get(&sound).is_some_and(|&last| asked - last < CROWDED);
            if !crowded && asked.elapsed() < STALE {
                last_asked.insert(sound, asked);
                sink.mixer().add(buffer.clone());
            }
        }
    }
}

/// The default device and no other: a player who chose headphones does not want the loudspeakers.
fn open() -> Option<MixerDeviceSink> {
    let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(|_| {});
    let mut sink = builder.open_sink_or_fallback().ok()?;
    sink.log_on_drop(false);
    Some(sink)
}
