//! Ending bots' programs, from any thread.
//!
//! The thread that has a bot may be waiting for its answer, and is not unwound when our own program
//! ends. So a bot's program is kept where others can reach it.

use std::io;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::ChildWrapper;

use super::process::Letter;

/// The time that a sound program has to leave by itself, once its input has ended.
pub(super) const LEAVE: Duration = Duration::from_secs(1);

/// Every bot's place; or nothing, once our own program is on its way out.
static PLACES: Mutex<Option<Vec<Weak<Mutex<Place>>>>> = Mutex::new(Some(Vec::new()));

/// A bot's program while it runs. Dropping it kills all that is left of it.
#[derive(Debug)]
pub(super) struct Running {
    pub child: Box<dyn ChildWrapper>,
    /// Dropped to end the program's input.
    pub letters: Option<Sender<Letter>>,
    pub remarks: Option<JoinHandle<()>>,
}

impl Drop for Running {
    fn drop(&mut self) {
        // Killing fails only if nothing is left to kill.
        let _ = self.child.start_kill();
        let _ = self.child.inner_mut().start_kill();
        let _ = self.child.wait();
    }
}

#[derive(Debug)]
struct Place {
    running: Option<Running>,
    /// Whether the bot has been ended for good.
    is_closed: bool,
}

/// A hold on whichever program a bot has running.
#[derive(Clone, Debug)]
pub(super) struct Tether(Arc<Mutex<Place>>);

impl Tether {
    pub fn new() -> Self {
        let mut places = locked(&PLACES);
        let place = Arc::new(Mutex::new(Place { running: None, is_closed: places.is_none() }));
        if let Some(places) = &mut *places {
            places.retain(|place| place.strong_count() > 0);
            places.push(Arc::downgrade(&place));
        }
        Self(place)
    }

    /// Starts a program and holds it, unless the bot has been ended for good.
    pub fn hold(&self, start: impl FnOnce() -> io::Result<Running>) -> io::Result<()> {
        let mut place = locked(&self.0);
        if !place.is_closed {
            place.running = Some(start()?);
        }
        Ok(())
    }

    pub fn is_closed(&self) -> bool {
        locked(&self.0).is_closed
    }

    /// A failure shows as an answer that does not come.
    pub fn post(&self, letter: Letter) {
        if let Some(letters) = locked(&self.0).running.as_ref().and_then(|it| it.letters.as_ref()) {
            let _ = letters.send(letter);
        }
    }

    /// A program's standard error ends when it does.
    fn has_left(&self) -> bool {
        let place = locked(&self.0);
        place.running.iter().flat_map(|it| &it.remarks).all(JoinHandle::is_finished)
    }
}

/// Ends the programs' input, gives them a time to leave, and kills what is left.
pub(super) fn end(tethers: &[Tether], grace: Duration) {
    for tether in tethers {
        locked(&tether.0).running.iter_mut().for_each(|running| running.letters = None);
    }
    let start = Instant::now();
    while !tethers.iter().all(Tether::has_left) && start.elapsed() < grace {
        thread::sleep(Duration::from_millis(1));
    }
    // Under the lock, so that a second caller does not return while the first is still killing.
    tethers.iter().for_each(|tether| locked(&tether.0).running = None);
}

fn close(tethers: &[Tether]) {
    tethers.iter().for_each(|tether| locked(&tether.0).is_closed = true);
    end(tethers, LEAVE);
}

/// Ends a bot for good when it is dropped, even one that is deciding on another thread.
#[derive(Debug)]
pub(crate) struct Leash(pub(super) Tether);

impl Drop for Leash {
    fn drop(&mut self) {
        close(std::slice::from_ref(&self.0));
    }
}

/// Ends every bot's program and all that they started, within about a second. None is ever started
/// again, so this is only for our own program's way out.
#[cfg(feature = "cli")]
pub(crate) fn end_bots() {
    // The lock is kept, for the same reason as in `end`.
    let mut places = locked(&PLACES);
    let live = places.take().into_iter().flatten().filter_map(|place| place.upgrade());
    close(&Vec::from_iter(live.map(Tether)));
}

/// A thread's panic is no reason to leave a program running.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
