//! One piece of slow work at a time, such as a file or a dialog, and what to do when it ends.

use std::cell::RefCell;
use std::time::Duration;

use super::App;
use super::background::{Job, Progress};

/// What the window is to do when the work has ended.
type Sequel = Box<dyn FnOnce(&App) + Send>;

#[derive(Default)]
pub(super) struct Errand(RefCell<Option<Job<Sequel>>>);

impl App {
    /// Does some work on another thread and then hands over its result, unless that errand is busy.
    pub(super) fn send<T: Send + 'static>(
        &self,
        errand: fn(&Self) -> &Errand,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&Self, T) + Send + 'static,
    ) {
        let work = move || -> Sequel {
            let result = work();
            Box::new(move |app| then(app, result))
        };
        let check = self.handler(move |app| {
            let Errand(job) = errand(app);
            let progress = job.borrow().as_ref().map(|job| job.progress(Duration::ZERO));
            if !matches!(progress, Some(Progress::Working)) {
                job.take();
            }
            if let Some(Progress::Done(sequel)) = progress {
                sequel(app);
            }
        });
        errand(self).0.borrow_mut().get_or_insert_with(|| Job::start(work, check));
    }
}
