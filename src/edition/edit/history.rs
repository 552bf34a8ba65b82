//! Undo and redo.

use super::{Bundle, Edited};

/// How many changes can be undone.
const DEPTH: usize = 500;

/// An edition being changed, with all that it has been.
#[derive(Debug)]
pub(crate) struct History {
    past: Vec<Bundle>,
    now: Bundle,
    future: Vec<Bundle>,
    /// What the latest change was a part of, while that goes on.
    stroke: Option<String>,
}

impl History {
    pub fn new(now: Bundle) -> Self {
        Self { past: Vec::new(), now, future: Vec::new(), stroke: None }
    }

    pub fn now(&self) -> &Bundle {
        &self.now
    }

    /// Makes a change whole, or not at all.
    ///
    /// A `stroke` is one piece of typing or dragging. Each of its changes takes the place of the
    /// one before, so it is undone at once, and no card ever has to follow a half-typed name.
    pub fn change<T>(
        &mut self,
        stroke: Option<&str>,
        edit: impl FnOnce(&mut Bundle) -> Edited<T>,
    ) -> Edited<T> {
        if self.stroke.take().is_some_and(|last| Some(last.as_str()) == stroke)
            && let Some(start) = self.past.pop()
        {
            self.now = start;
        }
        let mut next = self.now.clone();
        let result = edit(&mut next)?;
        if next != self.now {
            self.past.push(std::mem::replace(&mut self.now, next));
            self.past.drain(..self.past.len().saturating_sub(DEPTH));
            self.future.clear();
            self.stroke = stroke.map(str::to_owned);
        }
        Ok(result)
    }

    /// Makes a change that cannot be refused.
    pub fn apply(&mut self, edit: impl FnOnce(&mut Bundle)) {
        let edit = |now: &mut Bundle| {
            edit(now);
            Ok(())
        };
        let _ = self.change(None, edit);
    }

    /// What the next change of this stroke would be made to.
    pub fn before(&self, stroke: &str) -> &Bundle {
        self.past.last().filter(|_| self.stroke.as_deref() == Some(stroke)).unwrap_or(&self.now)
    }

    pub fn end_stroke(&mut self) {
        self.stroke = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_stroke();
        self.future.extend(self.past.pop().map(|it| std::mem::replace(&mut self.now, it)));
    }

    pub fn redo(&mut self) {
        self.end_stroke();
        self.past.extend(self.future.pop().map(|it| std::mem::replace(&mut self.now, it)));
    }
}
