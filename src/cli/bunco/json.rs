//! A game so far, as `--json` prints it.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::bunco::{Category, Face, Figures, Name, Sides, Table, Throw};
use crate::dice::Seed;

#[derive(Serialize)]
pub(in crate::cli) struct Document<'a> {
    sides: Sides,
    seed: Seed,
    rolls: Vec<Roll<'a>>,
    players: Vec<Player<'a>>,
    winners: BTreeMap<Category, Vec<&'a Name>>,
}

#[derive(Serialize)]
struct Roll<'a> {
    round: Face,
    player: &'a Name,
    dice: Throw,
}

#[derive(Serialize)]
struct Player<'a> {
    name: &'a Name,
    #[serde(flatten)]
    figures: Figures,
}

impl<'a> Document<'a> {
    pub fn of(table: &'a Table) -> Self {
        let (game, name) = (table.game(), |seat| &table.players()[seat]);
        let rolls = table.rolls().iter();
        let winners = |category| game.leaders(category).into_iter().map(name).collect();
        Self {
            sides: game.sides(),
            seed: table.seed(),
            rolls: rolls
                .map(|roll| Roll { round: roll.target, player: name(roll.seat), dice: roll.throw })
                .collect(),
            players: game
                .figures()
                .map(|(seat, figures)| Player { name: name(seat), figures })
                .collect(),
            winners: Category::ALL.iter().map(|&category| (category, winners(category))).collect(),
        }
    }
}
