//! The first words of a game's actions, which are the triggers of a diagram of it.

use std::ops::{BitAnd, BitOr, Sub};

use statechart::{StateIx, names};

use super::Playable;

/// An action's place in its game's vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Word(pub(super) usize);

/// A set of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Words(u32);

impl Words {
    pub fn contains(self, word: Word) -> bool {
        self.0 >> word.0 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Word> {
        (0..u32::BITS as usize).map(Word).filter(move |&word| self.contains(word))
    }
}

impl FromIterator<Word> for Words {
    fn from_iter<I: IntoIterator<Item = Word>>(words: I) -> Self {
        Self(words.into_iter().fold(0, |set, word| set | 1 << word.0))
    }
}

impl BitOr for Words {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Words {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Words {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A game's words, and which of them each state of its own chart has arrows for.
#[derive(Debug)]
pub(super) struct Vocabulary {
    spellings: Vec<String>,
    by_state: Vec<Words>,
}

impl Vocabulary {
    pub fn of<G: Playable>() -> Self {
        let (chart, mut vocabulary) =
            (G::chart(), Self { spellings: G::words(), by_state: vec![] });
        let heard_in = |state| {
            let arrows = chart.lineage(state).flat_map(|state| chart.leaving(state));
            let arrows = arrows.filter(|(_, arrow)| !super::spelling::is_house_rule(arrow));
            arrows.filter_map(|(id, _)| vocabulary.meant_by(chart.event(id)?)).collect()
        };
        vocabulary.by_state = chart.states().map(|(state, _)| heard_in(state)).collect();
        vocabulary
    }

    pub fn all(&self) -> Words {
        (0..self.spellings.len()).map(Word).collect()
    }

    pub fn spelling(&self, word: Word) -> &str {
        &self.spellings[word.0]
    }

    pub fn spellings(&self) -> Vec<&str> {
        self.spellings.iter().map(String::as_str).collect()
    }

    pub fn word(&self, spelling: &str) -> Option<Word> {
        self.spellings.iter().position(|it| it == spelling).map(Word)
    }

    pub fn named(&self, spellings: &[&str]) -> Words {
        spellings.iter().filter_map(|it| self.word(it)).collect()
    }

    /// The word that a trigger begins with, in any case and however it is parted: `useCard` or
    /// `Roll the dice`. To roll and to throw are one thing.
    pub fn meant_by(&self, trigger: &str) -> Option<Word> {
        let run_together = |words: &[String]| words.concat().replace("throw", "roll");
        let words = names::words(trigger);
        let starts: Vec<_> =
            (1..=words.len().min(2)).map(|it| run_together(&words[..it])).collect();
        let is_meant = |it: &String| starts.contains(&run_together(&names::words(it)));
        self.spellings.iter().position(is_meant).map(Word)
    }

    /// The words that a state of the game's own chart has arrows for, whatever their guards.
    pub fn heard_in(&self, state: StateIx) -> Words {
        self.by_state[state.0]
    }

    /// With commas between, and `last` before the last.
    pub fn listed(&self, words: Words, last: &str) -> String {
        let all = words.iter().map(|word| self.spelling(word).to_owned());
        crate::text::listed(all).replace(" and ", &format!(" {last} "))
    }
}
