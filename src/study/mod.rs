//! A game under study: what the Machine view shows and does, with no window in it.
//!
//! A [`Study`] is a recording of a machine's steps and a place in it. It only ever holds copies,
//! so nothing done here can change a real game.

mod bunco;
mod catalogue;
mod export;
mod lesson;
mod playback;
mod proof;
mod sandbox;
pub(crate) mod source;
mod storage;
mod tape;
#[cfg(test)]
mod tests;
mod timeline;

pub(crate) use bunco::Reel;
pub(crate) use catalogue::{CATALOGUE, Exhibit};
pub(crate) use lesson::LESSONS;
pub(crate) use playback::{Mark, Script};
pub(crate) use proof::Proof;
pub(crate) use sandbox::{Trial, trials};
use statechart::{Chart, Coverage, Statechart};
pub(crate) use tape::{AUTOMATIC, Cause, Moment};
pub(crate) use timeline::Timeline;

use crate::bunco::Bunco;
use crate::game::{Game, Tycoon};

/// The steps of either game's machine.
#[derive(Clone, Debug)]
pub(crate) enum Recording {
    Tycoon(Box<Timeline>),
    Bunco(Box<Reel>),
}

impl Recording {
    pub fn chart(&self) -> &'static Chart {
        match self {
            Self::Tycoon(_) => Tycoon::chart(),
            Self::Bunco(_) => Bunco::chart(),
        }
    }

    pub fn last_frame(&self) -> usize {
        match self {
            Self::Tycoon(timeline) => timeline.last_frame(),
            Self::Bunco(reel) => reel.last_frame(),
        }
    }

    pub fn moment(&self, frame: usize) -> Moment {
        match self {
            Self::Tycoon(timeline) => timeline.moment(frame),
            Self::Bunco(reel) => reel.moment(frame),
        }
    }

    /// The transitions taken up to a frame.
    pub fn coverage(&self, frame: usize) -> Coverage {
        match self {
            Self::Tycoon(timeline) => timeline.coverage(frame),
            Self::Bunco(reel) => reel.coverage(frame),
        }
    }
}

/// Why a recording is on show.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    /// It is the history of the game at the table.
    History,
    Sandbox,
    Scenario(Script),
    Proof(Box<Proof>),
    Lesson {
        /// Its place in [`LESSONS`].
        number: usize,
        page: usize,
        /// The answer that was given to its question.
        answer: Option<usize>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub subject: Subject,
    pub recording: Recording,
    frame: usize,
}

impl Study {
    /// At the first frame.
    pub fn new(subject: Subject, recording: Recording) -> Self {
        Self { subject, recording, frame: 0 }
    }

    pub fn of(subject: Subject, timeline: Timeline) -> Self {
        Self::new(subject, Recording::Tycoon(Box::new(timeline)))
    }

    /// The history of a game, at its latest step.
    pub fn history(recording: Recording) -> Self {
        Self { subject: Subject::History, frame: recording.last_frame(), recording }
    }

    pub fn lesson(number: usize) -> Option<Self> {
        let recording = LESSONS.get(number)?.recording.clone();
        let mut study = Self::new(Subject::Lesson { number, page: 0, answer: None }, recording);
        study.seek(usize::MAX);
        Some(study)
    }

    pub fn frame(&self) -> usize {
        self.frame
    }

    /// The furthest frame that may be shown. A lesson does not give away what its page has not
    /// come to.
    pub fn horizon(&self) -> usize {
        match self.subject {
            Subject::Lesson { number, page, .. } => LESSONS[number].pages[page].frame,
            _ => self.recording.last_frame(),
        }
    }

    pub fn seek(&mut self, frame: usize) {
        self.frame = frame.min(self.horizon());
    }

    pub fn moment(&self) -> Moment {
        let mut moment = self.recording.moment(self.frame);
        // The arrows that could come next would answer a lesson's question.
        if let Subject::Lesson { number, page, answer: None } = self.subject
            && page == LESSONS[number].question.page
        {
            moment.possible = Coverage::default();
        }
        moment
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        match &self.recording {
            Recording::Tycoon(timeline) => Some(timeline),
            Recording::Bunco(_) => None,
        }
    }

    /// The game on the board, which Bunco does without.
    pub fn game(&self) -> Option<Game> {
        Some(self.timeline()?.game(self.frame))
    }

    /// A sandbox that begins at this frame.
    pub fn branch(&self) -> Option<Self> {
        Some(Self::of(Subject::Sandbox, self.timeline()?.branch(self.frame)))
    }

    /// In the sandbox, makes something happen at this frame in place of what did.
    pub fn experiment(&mut self, cause: Cause) {
        if let (Subject::Sandbox, Recording::Tycoon(timeline)) =
            (&self.subject, &mut self.recording)
        {
            timeline.rewind(self.frame);
            timeline.play(cause);
        }
    }

    /// In a lesson, turns to a page, unless an unanswered question stands before it.
    pub fn turn_to(&mut self, wanted: usize) {
        if let Subject::Lesson { number, page, answer } = &mut self.subject {
            let lesson = &LESSONS[*number];
            let last = answer.map_or(lesson.question.page, |_| lesson.pages.len() - 1);
            *page = wanted.min(last);
            self.seek(self.frame);
        }
    }

    /// In a lesson, answers the question and turns to what really happens.
    pub fn answer(&mut self, choice: usize) {
        if let Subject::Lesson { number, answer, .. } = &mut self.subject {
            *answer = Some(choice);
            let next = LESSONS[*number].question.page + 1;
            self.turn_to(next);
        }
    }
}
