//! Who plays: two to ten people with different names (BUNCO-1).

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Why a game cannot be set up as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The number of players, as it was given, is not from 2 to 10.
    #[error("Bunco is for 2 to 10 players, not {}", as_given(.0))]
    PlayerCount(String),
    /// The number of sides, as it was given, is not from 6 to 26.
    #[error("the dice have 6 to 26 sides, not {}", as_given(.0))]
    Sides(String),
    /// A name has nothing in it that can be seen.
    #[error("the name of player {0} is empty")]
    EmptyName(Seat),
    /// A name is over the limit.
    #[error("the name of player {0} is longer than {limit} characters", limit = Name::LIMIT)]
    LongName(Seat),
    /// A name holds a character that would disturb the text around it.
    #[error("the name of player {0} has a control character in it")]
    ControlInName(Seat),
    /// The player in this seat has the name of an earlier one.
    #[error("the name `{1}` is repeated: player {0} needs a different one")]
    RepeatedName(Seat, Name),
}

fn as_given(text: &str) -> String {
    if text.is_empty() { "a blank".to_owned() } else { format!("`{text}`") }
}

/// A player's place at the table. It is displayed from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The seat that opens the game.
    pub const FIRST: Self = Self(0);

    /// Its place in the order of play, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) const fn next_of(self, seats: usize) -> Self {
        Self((self.0 + 1) % seats as u8)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

/// How many play: 2 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerCount(u8);

impl PlayerCount {
    /// Two.
    pub const FEWEST: Self = Self(2);
    /// Ten.
    pub const MOST: Self = Self(10);

    /// The number of players.
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// Their seats, in the order of play.
    pub fn seats(self) -> impl Iterator<Item = Seat> {
        (0..self.0).map(Seat)
    }
}

impl TryFrom<usize> for PlayerCount {
    type Error = SetupError;

    fn try_from(count: usize) -> Result<Self, SetupError> {
        let allowed = (Self::FEWEST.get()..=Self::MOST.get()).contains(&count);
        allowed
            .then_some(Self(count as u8))
            .ok_or_else(|| SetupError::PlayerCount(count.to_string()))
    }
}

impl FromStr for PlayerCount {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let text = text.trim();
        text.parse::<usize>().map_err(|_| SetupError::PlayerCount(text.to_owned()))?.try_into()
    }
}

/// A player's name: one line of visible text, in any script.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Name(String);

impl Name {
    /// The most characters in a name.
    pub const LIMIT: usize = 100;

    /// The name that was typed for a seat, with its spacing tidied, if it differs from the others.
    pub(crate) fn new(typed: &str, seat: Seat, others: &[Self]) -> Result<Self, SetupError> {
        let name = Self(typed.split_whitespace().collect::<Vec<_>>().join(" "));
        if name.0.chars().count() > Self::LIMIT {
            Err(SetupError::LongName(seat))
        } else if name.0.chars().any(|c| c.is_control() || crate::text::turns_text_round(c)) {
            Err(SetupError::ControlInName(seat))
        } else if name.0.replace(' ', "").width() == 0 {
            Err(SetupError::EmptyName(seat))
        } else if others.iter().any(|other| other.likeness() == name.likeness()) {
            Err(SetupError::RepeatedName(seat, name))
        } else {
            Ok(name)
        }
    }

    /// Names are the same if they differ only in case, in how their accents are encoded, or in
    /// characters that cannot be seen.
    fn likeness(&self) -> String {
        let is_seen = |&c: &char| c.width() != Some(0) || is_combining_mark(c);
        self.0.nfkc().filter(is_seen).collect::<String>().to_lowercase()
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The players' names, in the order of their seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Players(Vec<Name>);

impl Players {
    /// Seats these players in order.
    pub fn new(typed: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, SetupError> {
        let typed: Vec<_> = typed.into_iter().collect();
        let mut names = Vec::new();
        for (seat, typed) in PlayerCount::try_from(typed.len())?.seats().zip(typed) {
            names.push(Name::new(typed.as_ref(), seat, &names)?);
        }
        Ok(Self(names))
    }

    /// How many there are.
    pub fn count(&self) -> PlayerCount {
        PlayerCount(self.0.len() as u8)
    }

    /// The names, in the order of the seats.
    pub fn names(&self) -> &[Name] {
        &self.0
    }
}

impl std::ops::Index<Seat> for Players {
    type Output = Name;

    fn index(&self, seat: Seat) -> &Name {
        &self.0[seat.index()]
    }
}

impl TryFrom<Vec<String>> for Players {
    type Error = SetupError;

    fn try_from(names: Vec<String>) -> Result<Self, SetupError> {
        Self::new(names)
    }
}
