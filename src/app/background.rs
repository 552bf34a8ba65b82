//! Work that must not hold up the window.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use slint::{Timer, TimerMode};

use crate::edition::Currency;

/// How often the window looks for a result, while it is waiting for one.
const POLL: Duration = Duration::from_millis(4);

/// A job on a thread of its own. Dropping it abandons the result.
pub(super) struct Job<T> {
    result: Receiver<T>,
    poll: Timer,
}

/// How a job stands.
pub(super) enum Progress<T> {
    Working,
    Done(T),
    /// Its thread died.
    Lost,
}

impl<T: Send + 'static> Job<T> {
    /// Starts the work. `check` is called on the window's thread again and again until the job is
    /// dropped, and should ask for its [`progress`](Self::progress).
    pub fn start(work: impl FnOnce() -> T + Send + 'static, check: impl Fn() + 'static) -> Self {
        let (sender, result) = channel();
        let currency = Currency::present();
        std::thread::spawn(move || {
            let _sign = currency.hold();
            sender.send(work()).is_ok()
        });
        let poll = Timer::default();
        poll.start(TimerMode::Repeated, POLL, check);
        Self { result, poll }
    }

    /// Looks for the result, waiting at most `patience` for it.
    pub fn progress(&self, patience: Duration) -> Progress<T> {
        let progress = match self.result.recv_timeout(patience).or_else(|_| self.result.try_recv())
        {
            Ok(result) => Progress::Done(result),
            Err(TryRecvError::Empty) => return Progress::Working,
            Err(TryRecvError::Disconnected) => Progress::Lost,
        };
        self.poll.stop();
        progress
    }
}

/// A flag for another thread, which is set when this is dropped.
#[derive(Default)]
pub(super) struct StopOnDrop(Arc<AtomicBool>);

impl StopOnDrop {
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }
}

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// All the cores but one, which is left for the window.
pub(super) fn spare_cores() -> NonZeroUsize {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    NonZeroUsize::new(cores - 1).unwrap_or(NonZeroUsize::MIN)
}
