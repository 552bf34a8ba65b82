//! A position as JSON, for bots and other programs. It has only what every player may know.

use serde::Serialize;

use crate::edition::{Money, SquareId};
use crate::game::{Buildings, Token, View};

/// Who has what.
#[derive(Serialize)]
pub(crate) struct Standing {
    pub round: u32,
    pub parking: Money,
    /// In seat order.
    pub players: Vec<Player>,
    pub squares: Vec<Property>,
}

#[derive(Serialize)]
pub(crate) struct Player {
    pub token: Token,
    pub cash: Money,
    pub worth: Money,
    pub at: SquareId,
    pub lapped: bool,
    /// The turns still to miss, or the tries left.
    pub jailed: u8,
    /// How many jail cards.
    pub holds: usize,
    pub out: bool,
}

#[derive(Serialize)]
pub(crate) struct Property {
    pub position: SquareId,
    pub owner: Option<Token>,
    pub buildings: Buildings,
    pub mortgaged: bool,
}

impl Standing {
    /// The round has to be given, as a game with no round limit does not count them.
    pub fn of(view: View<'_>, round: u32) -> Self {
        let player = |seat| Player {
            token: view.token(seat),
            cash: view.cash(seat),
            worth: view.worth(seat).total(),
            at: view.location(seat),
            lapped: view.lapped().contains(seat),
            jailed: view.turns_to_miss(seat),
            holds: view.jail_cards(seat).count(),
            out: !view.in_game().contains(seat),
        };
        let property = |position| Property {
            position,
            owner: view.owner(position).map(|owner| view.token(owner)),
            buildings: view.buildings(position),
            mortgaged: view.mortgaged().contains(position),
        };
        Self {
            round,
            parking: view.parking(),
            players: view.seats().iter().map(player).collect(),
            squares: view.edition().properties().iter().map(property).collect(),
        }
    }
}

/// Who has what, and what comes next.
#[cfg(feature = "cli")]
#[derive(Serialize)]
pub(crate) struct Position {
    #[serde(flatten)]
    pub standing: Standing,
    /// Until the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<Question>,
    /// Once it is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub winners: Vec<Token>,
}

#[cfg(feature = "cli")]
#[derive(Serialize)]
pub(crate) struct Question {
    pub player: Token,
    #[serde(rename = "for")]
    pub word: &'static str,
}

#[cfg(feature = "cli")]
impl Position {
    pub fn of(view: View<'_>, round: u32) -> Self {
        let winners = view.verdict().into_iter().flat_map(|verdict| verdict.winners.iter());
        Self {
            standing: Standing::of(view, round),
            waiting: view
                .waiting()
                .map(|it| Question { player: view.token(it.seat), word: it.prompt.word() }),
            winners: winners.map(|seat| view.token(seat)).collect(),
        }
    }
}
