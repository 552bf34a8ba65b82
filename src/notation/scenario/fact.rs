//! What a scenario can set up or expect, and its spelling.

use std::fmt;

use statechart::{StateIx, StateKind, Statechart};

use super::super::words::{Misspelling, Words};
use crate::edition::{MAX_CARDS, Money, SquareId, SquareSet};
use crate::game::{Buildings, Prompt, Token, Tycoon};

/// One thing about a position. Decks go by their slugs, and cards by their numbers from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    Cash(Token, Money),
    At(Token, SquareId),
    Lapped(Token, bool),
    Owns(Token, SquareSet),
    /// Turns still to miss, or tries left. None is `free`.
    Jailed(Token, u8),
    /// Whether a card has taken away the next turn.
    Misses(Token, bool),
    Out(Token),
    Holds(Token, String, u8),
    HoldsCount(Token, usize),
    Worth(Token, Money),
    Parking(Money),
    Buildings(SquareId, Buildings),
    Mortgaged(SquareId, bool),
    Deck(String, Vec<u8>),
    Round(u32),
    Turn(Token),
    Waiting(Token, &'static str),
    Winners(Vec<Token>),
    /// A state or superstate of the chart is active.
    State(StateIx),
}

impl Fact {
    pub(super) fn can_be_given(&self) -> bool {
        !matches!(
            self,
            Self::HoldsCount(..)
                | Self::Worth(..)
                | Self::Waiting(..)
                | Self::Winners(_)
                | Self::State(_)
        )
    }

    pub(crate) fn can_be_expected(&self) -> bool {
        !matches!(self, Self::Turn(_) | Self::Holds(..))
    }

    pub(crate) fn tokens(&self) -> &[Token] {
        match self {
            Self::Cash(token, _)
            | Self::At(token, _)
            | Self::Lapped(token, _)
            | Self::Owns(token, _)
            | Self::Jailed(token, _)
            | Self::Misses(token, _)
            | Self::Out(token)
            | Self::Holds(token, ..)
            | Self::HoldsCount(token, _)
            | Self::Worth(token, _)
            | Self::Turn(token)
            | Self::Waiting(token, _) => std::slice::from_ref(token),
            Self::Winners(tokens) => tokens,
            _ => &[],
        }
    }

    pub(super) fn squares(&self) -> SquareSet {
        match *self {
            Self::At(_, square) | Self::Buildings(square, _) | Self::Mortgaged(square, _) => {
                SquareSet::only(square)
            }
            Self::Owns(_, squares) => squares,
            _ => SquareSet::EMPTY,
        }
    }

    /// The number that it ends with, if a claim may compare that. A hotel is five (BUILD-3).
    #[cfg(feature = "cli")]
    pub(crate) fn number(&self) -> Option<u64> {
        Some(match *self {
            Self::Cash(_, sum) | Self::Worth(_, sum) | Self::Parking(sum) => sum.pounds(),
            Self::At(_, square) => square.position() as u64,
            Self::Jailed(_, turns) => turns.into(),
            Self::Misses(_, misses) => misses.into(),
            Self::HoldsCount(_, count) => count as u64,
            Self::Buildings(_, buildings) => buildings.count().into(),
            Self::Round(round) => round.into(),
            Self::Lapped(..) | Self::Owns(..) | Self::Out(_) | Self::Holds(..) => return None,
            Self::Mortgaged(..) | Self::Deck(..) | Self::Turn(_) | Self::Waiting(..) => {
                return None;
            }
            Self::Winners(_) | Self::State(_) => return None,
        })
    }

    /// The deck and the cards that it names.
    pub(super) fn cards(&self) -> Option<(&str, &[u8])> {
        match self {
            Self::Deck(deck, numbers) => Some((deck, numbers)),
            Self::Holds(_, deck, number) => Some((deck, std::slice::from_ref(number))),
            _ => None,
        }
    }
}

impl Words<'_> {
    pub(in crate::notation) fn fact(&mut self) -> Result<Fact, Misspelling> {
        if let Some(token) = self.take_if(Words::token) {
            return self.fact_about(token);
        }
        let subject = self.next();
        Ok(match subject.unwrap_or_default().to_lowercase().as_str() {
            "parking" => Fact::Parking(self.money()?),
            "square" => self.fact_about_a_square()?,
            "deck" => Fact::Deck(self.deck()?, self.list(|words| words.card())?),
            "round" => Fact::Round(self.number(1..=1_000_000_000)?),
            "turn" => Fact::Turn(self.token()?),
            "waiting" => {
                Fact::Waiting(self.token()?, self.one_of(&Prompt::WORDS.map(|word| (word, word)))?)
            }
            "winner" | "winners" => Fact::Winners(self.list(|words| words.token())?),
            "state" => Fact::State(self.state()?),
            _ => {
                let expected = "a token, `parking`, `square`, `deck`, `round`, `turn`, `waiting`, `state` or `winner`";
                return Err(Misspelling::new(expected, subject));
            }
        })
    }

    fn fact_about(&mut self, token: Token) -> Result<Fact, Misspelling> {
        let aspect = self.next();
        Ok(match aspect.unwrap_or_default().to_lowercase().as_str() {
            "cash" => Fact::Cash(token, self.money()?),
            "worth" => Fact::Worth(token, self.money()?),
            "at" => Fact::At(token, self.square()?),
            "lapped" => Fact::Lapped(token, true),
            "unlapped" => Fact::Lapped(token, false),
            "owns" if self.take_word("nothing") => Fact::Owns(token, SquareSet::EMPTY),
            "owns" => Fact::Owns(token, self.list(|words| words.square())?.into()),
            "jailed" => Fact::Jailed(token, self.number(0..=3)?),
            "free" => Fact::Jailed(token, 0),
            "misses" => Fact::Misses(token, self.number(0..=1_u8)? == 1),
            "out" => Fact::Out(token),
            // A deck's name may be a number, so the two forms are told apart by their length.
            "holds" if self.clone().count() < 2 => Fact::HoldsCount(token, self.number(0..=256)?),
            "holds" => Fact::Holds(token, self.deck()?, self.card()?),
            _ => {
                let expected = "`cash`, `worth`, `at`, `lapped`, `unlapped`, `owns`, `jailed`, `free`, `misses`, `out` or `holds`";
                return Err(Misspelling::new(expected, aspect));
            }
        })
    }

    fn fact_about_a_square(&mut self) -> Result<Fact, Misspelling> {
        let square = self.square()?;
        let aspect = self.next();
        Ok(match aspect.unwrap_or_default().to_lowercase().as_str() {
            "houses" => {
                Fact::Buildings(square, Buildings::new(self.number(0..=4)?).unwrap_or_default())
            }
            "hotel" => Fact::Buildings(square, Buildings::HOTEL),
            "mortgaged" => Fact::Mortgaged(square, true),
            "unmortgaged" => Fact::Mortgaged(square, false),
            _ => {
                return Err(Misspelling::new(
                    "`houses`, `hotel`, `mortgaged` or `unmortgaged`",
                    aspect,
                ));
            }
        })
    }

    /// Facts are about a game at rest, so an automatic state is not one to name.
    fn state(&mut self) -> Result<StateIx, Misspelling> {
        let lasting = Tycoon::chart().states().filter(|(_, it)| it.kind != StateKind::Automatic);
        self.one_of(&lasting.map(|(id, state)| (state.name.as_str(), id)).collect::<Vec<_>>())
    }

    fn deck(&mut self) -> Result<String, Misspelling> {
        self.read("a deck, such as `pot-luck`", |word| Some(word.to_owned()))
    }

    fn card(&mut self) -> Result<u8, Misspelling> {
        self.number(1..=MAX_CARDS as u8)
    }
}

/// The items, with spaces between.
pub(super) fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cash(token, cash) => write!(f, "{token} cash {}", cash.pounds()),
            Self::At(token, square) => write!(f, "{token} at {square}"),
            Self::Lapped(token, true) => write!(f, "{token} lapped"),
            Self::Lapped(token, false) => write!(f, "{token} unlapped"),
            Self::Owns(token, SquareSet::EMPTY) => write!(f, "{token} owns nothing"),
            Self::Owns(token, squares) => write!(f, "{token} owns {}", spaced(*squares)),
            Self::Jailed(token, 0) => write!(f, "{token} free"),
            Self::Jailed(token, turns) => write!(f, "{token} jailed {turns}"),
            Self::Misses(token, misses) => write!(f, "{token} misses {}", u8::from(*misses)),
            Self::Out(token) => write!(f, "{token} out"),
            Self::Holds(token, deck, number) => write!(f, "{token} holds {deck} {number}"),
            Self::HoldsCount(token, count) => write!(f, "{token} holds {count}"),
            Self::Worth(token, worth) => write!(f, "{token} worth {}", worth.pounds()),
            Self::Parking(pile) => write!(f, "parking {}", pile.pounds()),
            Self::Buildings(square, Buildings::HOTEL) => write!(f, "square {square} hotel"),
            Self::Buildings(square, houses) => {
                write!(f, "square {square} houses {}", houses.count())
            }
            Self::Mortgaged(square, true) => write!(f, "square {square} mortgaged"),
            Self::Mortgaged(square, false) => write!(f, "square {square} unmortgaged"),
            Self::Deck(deck, numbers) => write!(f, "deck {deck} {}", spaced(numbers)),
            Self::Round(round) => write!(f, "round {round}"),
            Self::Turn(token) => write!(f, "turn {token}"),
            Self::Waiting(token, word) => write!(f, "waiting {token} {word}"),
            Self::Winners(tokens) => write!(f, "winner {}", spaced(tokens)),
            Self::State(state) => write!(f, "state {}", Tycoon::chart()[*state].name),
        }
    }
}
