//! Reading a line word by word.

use std::ops::RangeInclusive;

use crate::edition::{MAX_SQUARES, Money, SquareId};
use crate::game::Token;
use crate::text::plain;

/// The most of a wrong word that an error repeats.
const QUOTED_CHARACTERS: usize = 40;

/// Text that is not in the notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, but found {found}")]
pub struct Misspelling {
    pub(super) expected: String,
    pub(super) found: String,
}

impl Misspelling {
    pub(super) fn new(expected: impl Into<String>, found: Option<&str>) -> Self {
        let quote = |word: &str| match word.char_indices().nth(QUOTED_CHARACTERS) {
            Some((cut, _)) => format!("`{}…`", &word[..cut]),
            None => format!("`{word}`"),
        };
        Self {
            expected: expected.into(),
            found: plain(found.map_or("the end of the line".to_owned(), quote)),
        }
    }
}

/// What is left of a line. Case and spacing make no difference.
#[derive(Clone, Debug)]
pub(super) struct Words<'a> {
    left: &'a str,
    /// The largest sum that the line may name.
    pub most: Money,
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { left: line.trim(), most: Money::LIMIT }
    }

    /// The same words, with another limit on sums.
    pub fn up_to(self, most: Money) -> Self {
        Self { most, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.left.is_empty()
    }

    /// All the rest, as it was written.
    pub fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.left)
    }

    /// All the rest: what comes before this word, and what comes after it if it is there.
    pub fn split_at_word(&mut self, word: &str) -> (Self, Option<Self>) {
        let (all, mut ahead) = (self.clone(), self.clone());
        self.rest();
        while !ahead.is_empty() {
            let before = Self { left: all.left[..all.left.len() - ahead.left.len()].trim(), ..all };
            if ahead.next().is_some_and(|next| next.eq_ignore_ascii_case(word)) {
                return (before, Some(ahead));
            }
        }
        (all, None)
    }

    /// The next word, as whatever `read` makes of it in lower case.
    pub fn read<T>(
        &mut self,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Misspelling> {
        let word = self.next();
        word.and_then(|word| read(&word.to_lowercase()))
            .ok_or_else(|| Misspelling::new(expected, word))
    }

    /// The value that goes with the next word.
    pub fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T, Misspelling> {
        let word = self.next();
        let chosen = choices
            .iter()
            .find(|(name, _)| word.is_some_and(|word| word.eq_ignore_ascii_case(name)));
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| format!("`{name}`")).collect();
            Misspelling::new(names.join(" or "), word)
        })
    }

    /// Takes the next word if it is this one.
    pub fn take_word(&mut self, word: &str) -> bool {
        self.take_if(|words| words.one_of(&[(word, ())])).is_some()
    }

    /// Takes what `read` reads, or nothing if it fails.
    pub fn take_if<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Misspelling>,
    ) -> Option<T> {
        let mut ahead = self.clone();
        let value = read(&mut ahead).ok()?;
        *self = ahead;
        Some(value)
    }

    /// One or more of something, to the end of the line, with or without commas between.
    pub fn list<T>(
        &mut self,
        read: impl Fn(&mut Words<'_>) -> Result<T, Misspelling>,
    ) -> Result<Vec<T>, Misspelling> {
        let spaced = self.rest().replace(',', " ");
        let mut words = Words::new(&spaced);
        let mut items = vec![read(&mut words)?];
        while !words.is_empty() {
            items.push(read(&mut words)?);
        }
        Ok(items)
    }

    pub fn token(&mut self) -> Result<Token, Misspelling> {
        self.one_of(&Token::ALL.map(|token| (token.word(), token)))
    }

    pub fn square(&mut self) -> Result<SquareId, Misspelling> {
        let expected = format!("a square's position from 1 to {MAX_SQUARES}");
        self.read(&expected, |word| SquareId::at(word.parse().ok()?))
    }

    /// A sum, with or without its pound sign and thousands commas.
    pub fn money(&mut self) -> Result<Money, Misspelling> {
        let most = self.most;
        self.read(&format!("whole pounds up to {most}"), |word| {
            let mut groups = word.strip_prefix('£').unwrap_or(word).split(',');
            let mut digits = groups.next()?.to_owned();
            for group in groups {
                digits.push_str((group.len() == 3).then_some(group)?);
            }
            Some(Money::new(digits.parse().ok()?)).filter(|&sum| sum <= most)
        })
    }

    pub fn number<T>(&mut self, range: RangeInclusive<T>) -> Result<T, Misspelling>
    where
        T: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        let expected = format!("a number from {} to {}", range.start(), range.end());
        self.read(&expected, |word| word.parse().ok().filter(|number| range.contains(number)))
    }

    /// Gives back what was read, if nothing follows it.
    pub fn finish<T>(&mut self, value: T) -> Result<T, Misspelling> {
        self.next()
            .map_or(Ok(value), |extra| Err(Misspelling::new("the end of the line", Some(extra))))
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let (word, rest) = self.left.split_once(char::is_whitespace).unwrap_or((self.left, ""));
        self.left = rest.trim_start();
        Some(word).filter(|word| !word.is_empty())
    }
}
