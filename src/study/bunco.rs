//! Bunco under study: a lesson's script, or a game from the window.

use std::convert::Infallible;

use super::tape::{Cause, Studied, Tape};
use crate::bunco::chart::State;
use crate::bunco::machine::Input;
use crate::bunco::{Bunco, Event, Game, Phase, Players, Refusal, Sides, Table, Throw};

pub(crate) type Reel = Tape<Bunco>;

impl Studied for Bunco {
    type Names = Players;
    type Trick = Infallible;

    fn play_trick(_: &mut Game, trick: Infallible) -> String {
        match trick {}
    }

    fn spell(_: &Game, input: Input) -> Option<String> {
        input.spelled()
    }

    fn tell(names: &Players, _: &Game, event: &Event) -> Option<String> {
        Some(match *event {
            Event::RoundBegan(target) => format!("The target is {target}"),
            Event::TurnBegan(seat) => format!("{} takes the dice", names[seat]),
            Event::Threw(roll) => {
                let (name, points) = (&names[roll.seat], roll.score.points());
                format!("{name} scores {points}, and has {}", roll.round_score)
            }
            Event::TurnEnded(seat) => format!("{} gives up the dice", names[seat]),
            Event::RoundWon(seat) => format!("{} wins the round", names[seat]),
            Event::GameOver => "The game is over".to_owned(),
        })
    }

    fn explain(refusal: &Refusal) -> String {
        format!("{refusal} ({})", refusal.rule())
    }

    fn begins_a_round(event: &Event) -> bool {
        matches!(event, Event::RoundBegan(_))
    }

    fn is_sealed(_: Input) -> bool {
        false
    }

    fn samples(game: &Game) -> Vec<Input> {
        game.sides().throws().take(1).map(Input::Throw).chain([Input::NextRound]).collect()
    }

    fn storage(_: &Players, game: &Game, _: bool) -> Option<String> {
        let State::Scoring(throw) = game.state else { return None };
        Some(format!("throw: {throw}"))
    }
}

impl Reel {
    fn opening(players: Players, sides: Sides) -> Self {
        Self::new(Game::new(players.count(), sides), 1, players)
    }

    /// Ann and Bo, with six-sided dice, play lines that say `throw 1 2 3` or `next-round`.
    /// One that is to be refused is tried all the same.
    pub fn of_script(script: &str) -> Option<Self> {
        let mut reel = Self::opening(Players::new(["Ann", "Bo"]).ok()?, Sides::SIX);
        for line in script.lines() {
            let refused = line.strip_prefix("refuse ").and_then(|it| it.split(" by ").next());
            let line = refused.unwrap_or(line);
            reel.play(Cause::Input(match line.strip_prefix("throw ") {
                Some(faces) => {
                    let faces: Vec<u8> = faces.split(' ').flat_map(str::parse::<u8>).collect();
                    Input::Throw(Throw::new(faces.try_into().ok()?)?)
                }
                None => (line == "next-round").then_some(Input::NextRound)?,
            }));
        }
        Some(reel)
    }

    /// All that has happened at a table.
    pub fn of_table(table: &Table) -> Self {
        let mut reel = Self::opening(table.players().clone(), table.game().sides());
        for roll in table.rolls() {
            if reel.latest().phase() == Phase::BetweenRounds {
                reel.play(Cause::Input(Input::NextRound));
            }
            reel.play(Cause::Input(Input::Throw(roll.throw)));
        }
        if reel.latest().phase() != table.game().phase() {
            reel.play(Cause::Input(Input::NextRound));
        }
        reel
    }
}
