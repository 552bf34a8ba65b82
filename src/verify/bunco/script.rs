//! Games of Bunco with the dice written out, and what must come of them.

use super::{big_bunco, dice};
use crate::Rule;
use crate::bunco::Bunco;
use crate::bunco::machine::Input;
use crate::bunco::{Category, Event, Game, Phase, Players, Seat, SetupError, Sides};
use crate::verify::evidence::Evidence;
use statechart::Statechart;

/// A player, by the order of the seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Who {
    Ann,
    Bo,
    Cy,
}

const EVERYONE: [Who; 3] = [Who::Ann, Who::Bo, Who::Cy];

/// Ann, Bo and Cy at a table with six-sided dice.
pub(super) struct Script {
    pub name: &'static str,
    pub title: &'static str,
    pub rules: &'static [Rule],
    pub lines: &'static [Line],
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Line {
    /// Another table is set up with these names and sides, which is lawful or is not.
    SetUp(&'static str, u8, bool),
    /// It must be this player's throw.
    Throws(Who, [u8; 3]),
    /// This player throws so many Big Buncos in a row.
    BigBuncos(Who, u8),
    NextRound,
    /// The throw must be refused, and change nothing.
    Refused([u8; 3]),
    ToThrow(Who),
    Target(u8),
    Waiting(Phase),
    RoundScore(Who, u16),
    Figure(Who, Category, u16),
    Winners(Category, &'static [Who]),
}

impl Script {
    pub fn evidence(&self) -> Evidence {
        let (title, rules) = (self.title.to_owned(), self.rules.to_vec());
        let evidence = Evidence { name: self.name, title, rules, ..Evidence::default() };
        let mut run = Run { game: super::new_game(EVERYONE.len(), Sides::SIX), evidence };
        self.lines.iter().for_each(|&line| run.take(line));
        run.evidence
    }
}

struct Run {
    game: Game,
    evidence: Evidence,
}

impl Run {
    fn take(&mut self, line: Line) {
        let game = self.game.clone();
        let figures = |who: Who| {
            game.figures().nth(who as usize).unwrap_or((Seat::FIRST, Default::default())).1
        };
        match line {
            Line::SetUp(names, sides, is_lawful) => {
                let table = Players::new(names.split(',')).and(Sides::try_from(sides));
                let refused = |error: &SetupError| format!("Refused: {error}.");
                let result = table.as_ref().map_or_else(refused, |_| "They sit down.".to_owned());
                let tried = format!("set up {names} with {sides} sides");
                self.evidence.record(tried, result, table.is_ok() == is_lawful);
            }
            Line::Throws(who, numbers) => self.play(Some(who), Input::Throw(dice(numbers)), true),
            Line::BigBuncos(who, count) => (0..count)
                .for_each(|_| self.play(Some(who), Input::Throw(big_bunco(game.target())), true)),
            Line::NextRound => self.play(None, Input::NextRound, true),
            Line::Refused(numbers) => self.play(None, Input::Throw(dice(numbers)), false),
            Line::ToThrow(who) => self.expect("to throw", who, player(game.thrower())),
            Line::Target(target) => self.expect("target", target, game.target().get()),
            Line::Waiting(phase) => self.expect("phase", phase, game.phase()),
            Line::RoundScore(who, score) => {
                self.expect(&format!("{who:?}'s round score"), score, figures(who).round_score);
            }
            Line::Figure(who, category, figure) => {
                self.expect(&format!("{who:?}'s {category:?}"), figure, figures(who).of(category));
            }
            Line::Winners(category, winners) => {
                let found: Vec<_> = game.leaders(category).into_iter().map(player).collect();
                self.expect(&category.to_string().to_lowercase(), winners, &found);
            }
        }
    }

    fn expect<T: PartialEq + std::fmt::Debug>(&mut self, what: &str, expected: T, found: T) {
        let is_so = expected == found;
        let result = if is_so { "It is so.".to_owned() } else { format!("It is {found:?}.") };
        self.evidence.record(format!("expect {what}: {expected:?}"), result, is_so);
    }

    fn play(&mut self, by: Option<Who>, input: Input, is_legal: bool) {
        let tried = match (by, input) {
            (Some(who), Input::Throw(throw)) => format!("{who:?} throws {throw}"),
            (None, Input::Throw(throw)) => format!("refuse {throw}"),
            _ => "next round".to_owned(),
        };
        let (before, thrower) = (self.game.clone(), player(self.game.thrower()));
        let steps = Bunco::steps(&mut self.game, input);
        let events: Vec<_> = steps.iter().flat_map(|step| step.events()).collect();
        let (result, passed) =
            match self.evidence.coverage.record(&steps).map(|()| steps[0].refusal) {
                _ if by.is_some_and(|who| who != thrower) => {
                    (format!("But {thrower:?} has the dice."), false)
                }
                Ok(None) => (told(&events), is_legal),
                Ok(Some(refusal)) => (
                    format!("Refused: {refusal} ({}).", refusal.rule()),
                    !is_legal && self.game == before,
                ),
                Err(mismatch) => (mismatch.to_string(), false),
            };
        self.evidence.record(tried, result, passed);
    }
}

fn player(seat: Seat) -> Who {
    EVERYONE[seat.index()]
}

fn told(events: &[Event]) -> String {
    let sentences = events.iter().filter_map(|event| match *event {
        Event::RoundBegan(target) => Some(format!("Round {target} begins.")),
        Event::TurnBegan(seat) => Some(format!("{:?} takes the dice.", player(seat))),
        Event::Threw(roll) => Some(format!("The score is {} ({}).", roll.round_score, roll.score)),
        Event::TurnEnded(_) => None,
        Event::RoundWon(seat) => Some(format!("{:?} wins the round.", player(seat))),
        Event::GameOver => Some("The game is over.".to_owned()),
    });
    sentences.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::Line::*;
    use super::Who::*;
    use super::*;

    #[test]
    fn every_kind_of_line_can_fail() {
        let wrong: [&[Line]; 11] = [
            &[SetUp("Ann", 6, true)],
            &[Throws(Bo, [1, 2, 3])],
            &[BigBuncos(Ann, 6)],
            &[NextRound],
            &[Refused([1, 2, 3])],
            &[ToThrow(Cy)],
            &[Target(2)],
            &[Waiting(Phase::Over)],
            &[RoundScore(Ann, 1)],
            &[Figure(Ann, Category::Total, 1)],
            &[Winners(Category::Total, &[Ann])],
        ];
        for lines in wrong {
            let script = Script { name: "wrong", title: "", rules: &[], lines };
            assert!(script.evidence().failure.is_some(), "{lines:?}");
        }
    }
}
