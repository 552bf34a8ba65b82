//! The exercises of `exercises/`, built into the program.

use statechart::Exercise;

#[derive(Clone, Copy, Debug)]
pub(crate) struct BuiltIn {
    folder: &'static str,
    /// The task, the starter and the answer.
    texts: [&'static str; 3],
}

impl BuiltIn {
    /// That of its folder, less the number, so that progress outlasts a change of order.
    pub fn name(self) -> &'static str {
        self.folder.split_once('-').map_or(self.folder, |(_, name)| name)
    }

    pub fn exercise(self) -> Exercise {
        let [task, starter, answer] = self.texts;
        Exercise::new(task, starter, answer)
    }
}

macro_rules! course {
    ($($folder:literal)*) => {
        &[$(BuiltIn {
            folder: $folder,
            texts: [
                include_str!(concat!("../../exercises/", $folder, "/task.md")),
                include_str!(concat!("../../exercises/", $folder, "/starter.mmd")),
                include_str!(concat!("../../exercises/", $folder, "/answer.mmd")),
            ],
        }),*]
    };
}

/// The easiest first.
pub(crate) const COURSE: &[BuiltIn] = course! {
    "01-turnstile"
    "02-door"
    "03-cash-machine"
    "04-music-player"
    "05-bunco"
    "06-cooker"
    "07-washing-machine"
    "08-jail"
    "09-auction"
    "10-order"
    "11-debts"
    "12-whole-turn"
};
