//! Evidence that Bunco's machine follows its rules.

mod model;
mod odds;
mod properties;
mod scenarios;
mod script;
mod throws;
mod transcripts;

use super::games::Verified;
use crate::Rule;
use crate::bunco::Bunco;
use crate::bunco::{Face, Game, PlayerCount, Sides, Throw};
use statechart::Statechart;

pub(super) const BUNCO: Verified = Verified {
    chart: Bunco::chart,
    has_rule: |rule| (Rule::Bunco1..=Rule::Bunco11).contains(&rule),
    evidence: || {
        let others = [transcripts::evidence(), throws::evidence(), odds::evidence()];
        scenarios::ALL.iter().map(script::Script::evidence).chain(others).collect()
    },
    models: || model::MODELS.iter().map(|model| model as _).collect(),
};

fn new_game(players: usize, sides: Sides) -> Game {
    Game::new(PlayerCount::try_from(players).expect("the table is of a lawful size"), sides)
}

fn dice(numbers: [u8; 3]) -> Throw {
    Throw::new(numbers).expect("each number is on a die")
}

fn big_bunco(target: Face) -> Throw {
    dice([target.get(); 3])
}
