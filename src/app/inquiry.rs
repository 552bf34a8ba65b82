//! A question that another thread is answering. Dropping it stops the work.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::app::App;
use crate::app::background::{Job, Progress, StopOnDrop};

pub(super) enum Inquiry<T> {
    Open { job: Job<Option<T>>, done: Arc<Mutex<f32>>, _stop: StopOnDrop },
    Answered(T),
    Lost,
}

impl<T: Send + 'static> Inquiry<T> {
    /// `work` is given the flag that stops it, and a way to tell the share that is done.
    pub fn start(
        app: &App,
        check: fn(&App),
        work: impl FnOnce(&AtomicBool, &dyn Fn(f32)) -> Option<T> + Send + 'static,
    ) -> Self {
        let (stop, done) = (StopOnDrop::default(), Arc::<Mutex<f32>>::default());
        let (flag, outbox) = (stop.flag(), done.clone());
        let tell = move |share| outbox.lock().map_or((), |mut done| *done = share);
        let job = Job::start(move || work(&flag, &tell), app.handler(check));
        Self::Open { job, done, _stop: stop }
    }

    /// The share that is done, while the work goes on.
    pub fn progress(&self) -> Option<f32> {
        let Self::Open { done, .. } = self else { return None };
        Some(done.lock().map_or(0.0, |share| *share))
    }

    /// Takes the answer in, if it has come. To be called by `check`.
    pub fn has_just_ended(&mut self) -> bool {
        let Self::Open { job, .. } = self else { return false };
        *self = match job.progress(Duration::ZERO) {
            Progress::Working => return false,
            Progress::Done(Some(answer)) => Self::Answered(answer),
            Progress::Done(None) | Progress::Lost => Self::Lost,
        };
        true
    }
}
