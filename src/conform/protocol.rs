//! The lines that a program is sent, and those that it answers with.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::edition::{Description, Money, SquareId};
use crate::game::{Buildings, Control, Game, Token};
use crate::notation::Spelled;
use crate::notation::position::Standing;

pub(super) const PROTOCOL: u32 = 1;

/// A line to a program. The edition is written from a [`Description`] and read as any JSON.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Request<E = Description> {
    Start(Box<Start<E>>),
    Act { player: Token, action: String },
    TimeUp,
}

/// A game at the start of a turn, with its secrets.
#[derive(Serialize, Deserialize)]
pub(super) struct Start<E> {
    pub protocol: u32,
    pub edition: E,
    pub options: Map<String, Value>,
    pub turn: Token,
    pub round: u32,
    pub parking: Money,
    pub decks: BTreeMap<String, Vec<u8>>,
    pub players: Vec<Starter>,
    pub squares: Vec<Deed>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Starter {
    pub token: Token,
    pub computer: bool,
    pub cash: Money,
    pub at: SquareId,
    pub lapped: bool,
    pub jailed: u8,
    pub held: Vec<Held>,
    pub out: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Held {
    pub deck: String,
    pub card: u8,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Deed {
    pub position: SquareId,
    pub owner: Option<Token>,
    pub buildings: Buildings,
    pub mortgaged: bool,
}

impl Request {
    pub fn start(game: &Game, round: u32) -> Self {
        let (view, snapshot) = (game.view(), game.snapshot());
        let edition = view.edition();
        let options = view.options().chosen().filter_map(|setting| {
            let spelled = setting.to_string();
            let (word, value) = spelled.split_once(' ')?;
            let number = value.parse::<u32>().ok().filter(|_| setting.row.range.is_some());
            Some((word.to_owned(), number.map_or_else(|| value.into(), Value::from)))
        });
        let decks = (edition.decks().zip(&snapshot.decks))
            .map(|((_, deck), pile)| (deck.slug(), pile.iter().map(|index| index + 1).collect()));
        let players = snapshot.players.iter().map(|player| Starter {
            token: player.token,
            computer: player.control == Control::Computer,
            cash: player.cash,
            at: player.at,
            lapped: player.lapped,
            jailed: player.jailed,
            held: Vec::from_iter(player.holds.iter().map(|card| Held {
                deck: edition.deck(card.deck()).slug(),
                card: card.index() as u8 + 1,
            })),
            out: player.out,
        });
        let squares = Standing::of(view, round).squares.into_iter().map(|it| Deed {
            position: it.position,
            owner: it.owner,
            buildings: it.buildings,
            mortgaged: it.mortgaged,
        });
        Self::Start(Box::new(Start {
            protocol: PROTOCOL,
            edition: edition.describe(),
            options: options.collect(),
            turn: view.token(view.turn()),
            round,
            parking: view.parking(),
            decks: decks.collect(),
            players: players.collect(),
            squares: squares.collect(),
        }))
    }

    /// The protocol has no word for handing a seat over.
    pub fn of(input: Spelled) -> Option<Self> {
        match input {
            Spelled::Act(player, action) => Some(Self::Act { player, action: action.to_string() }),
            Spelled::TimeUp => Some(Self::TimeUp),
            Spelled::HandOver(..) => None,
        }
    }

    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}

/// A program's answer. Whatever is left out is `None`.
#[derive(Debug, Deserialize)]
#[serde(expecting = "a JSON object")]
pub(super) struct Reply {
    pub refused: Option<bool>,
    pub unsupported: Option<bool>,
    pub round: Option<Figure>,
    pub parking: Option<Figure>,
    pub players: Option<Vec<Player>>,
    pub squares: Option<Vec<Property>>,
    pub waiting: Option<Question>,
    pub winners: Option<Vec<Token>>,
}

#[derive(Debug, Deserialize)]
#[serde(expecting = "a player, as a JSON object")]
pub(super) struct Player {
    pub token: Option<Token>,
    pub cash: Option<Figure>,
    pub worth: Option<Figure>,
    pub at: Option<Figure>,
    pub lapped: Option<bool>,
    pub jailed: Option<Figure>,
    pub holds: Option<Figure>,
    pub out: Option<bool>,
}

#[derive(Debug, Deserialize)]
#[serde(expecting = "a square, as a JSON object")]
pub(super) struct Property {
    pub position: Option<SquareId>,
    /// Here `null` is the bank, and not the same as leaving it out.
    #[serde(default, deserialize_with = "given")]
    pub owner: Option<Option<Token>>,
    pub buildings: Option<Figure>,
    pub mortgaged: Option<bool>,
}

#[derive(Debug, Deserialize)]
#[serde(expecting = "an object with `player` and `for`")]
pub(super) struct Question {
    pub player: Option<Token>,
    #[serde(rename = "for")]
    pub word: Option<String>,
}

/// Any number, since a faulty program's cash may be negative or a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub(super) struct Figure(pub f64);

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn given<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Option<Token>>, D::Error> {
    Option::deserialize(from).map(Some)
}

impl Reply {
    /// Reads a line, or says why it is no answer.
    pub fn read(line: &str) -> Result<Self, String> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let complaint = |cause: &dyn fmt::Display| {
            let start: String = line.chars().take(60).collect();
            let rest = if start.len() < line.len() { "…" } else { "" };
            format!("it answered `{start}{rest}`: {cause}")
        };
        if !line.starts_with('{') {
            return Err(complaint(&"that is no JSON object (remarks belong on standard error)"));
        }
        serde_json::from_str(line).map_err(|error| complaint(&error))
    }
}
