//! From a game to a scenario, and from a scenario to text.

use std::fmt;

use super::expect::standing;
use super::fact::spaced;
use super::{Fact, Line, Scenario, Statement};
use crate::edition::{Money, SquareId};
use crate::game::{Control, Game, Seat, Setup, View};

impl Scenario {
    /// An empty script for this table.
    pub(crate) fn new(setup: Setup) -> Self {
        Self { title: String::new(), rules: Vec::new(), edition: None, setup, script: Vec::new() }
    }

    /// A scenario whose `given` lines set up this game, which must be at the start of a turn.
    /// They state only what differs from the opening position.
    pub(crate) fn starting_from(game: &Game, round: u32) -> Self {
        let (view, snapshot) = (game.view(), game.snapshot());
        let edition = view.edition();
        let mut setup =
            Setup::new(snapshot.players.iter().map(|player| (player.token, player.control)));
        setup.options = view.options();
        let mut facts = Vec::new();
        for player in &snapshot.players {
            let token = player.token;
            if player.out {
                facts.push(Fact::Out(token));
                continue;
            }
            facts.extend(
                (player.cash != edition.starting_cash()).then_some(Fact::Cash(token, player.cash)),
            );
            facts.extend((player.at != SquareId::GO).then_some(Fact::At(token, player.at)));
            let lap_differs = player.lapped != setup.options.begins_lapped();
            facts.extend(lap_differs.then_some(Fact::Lapped(token, player.lapped)));
            facts.extend((!player.owns.is_empty()).then_some(Fact::Owns(token, player.owns)));
            facts.extend((player.jailed > 0).then_some(Fact::Jailed(token, player.jailed)));
            facts.extend(player.misses.then_some(Fact::Misses(token, true)));
            facts.extend(player.holds.iter().map(|card| {
                Fact::Holds(token, edition.deck(card.deck()).slug(), card.index() as u8 + 1)
            }));
        }
        facts.extend(
            snapshot
                .buildings
                .iter()
                .map(|&(street, buildings)| Fact::Buildings(street, buildings)),
        );
        facts.extend(snapshot.mortgaged.iter().map(|square| Fact::Mortgaged(square, true)));
        for ((_, deck), pile) in
            edition.decks().zip(&snapshot.decks).filter(|(_, pile)| !pile.is_sorted())
        {
            facts.push(Fact::Deck(deck.slug(), pile.iter().map(|index| index + 1).collect()));
        }
        facts.extend((!view.parking().is_zero()).then_some(Fact::Parking(view.parking())));
        facts.extend((round > 1).then_some(Fact::Round(round)));
        facts.extend((view.turn() != Seat::First).then_some(Fact::Turn(view.token(view.turn()))));
        let mut scenario = Self::new(setup);
        facts.into_iter().for_each(|fact| scenario.push(Statement::Given(fact)));
        if view.time_is_up() {
            scenario.push(Statement::Play(super::Spelled::TimeUp));
        }
        scenario
    }

    /// Adds a line to the script.
    pub(crate) fn push(&mut self, statement: Statement) {
        self.script.push(Line { number: self.script.len() + 1, statement, comment: String::new() });
    }

    /// Adds lines that expect each player's cash and place, and who the game is waiting for.
    pub(crate) fn expect_standing(&mut self, view: View<'_>) {
        for seat in view.in_game().iter() {
            if view.cash(seat) <= Money::LIMIT {
                self.push(Statement::Expect(Fact::Cash(view.token(seat), view.cash(seat))));
            }
            self.push(Statement::Expect(Fact::At(view.token(seat), view.location(seat))));
        }
        self.push(Statement::Expect(standing(view)));
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given(fact) => write!(f, "given {fact}"),
            Self::Play(input) => input.fmt(f),
            Self::Refuse(input, None) => write!(f, "refuse {input}"),
            Self::Refuse(input, Some(rule)) => write!(f, "refuse {input} by {rule}"),
            Self::Expect(fact) => write!(f, "expect {fact}"),
        }
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup { players, options } = &self.setup;
        let computers = players.iter().filter(|(_, control)| *control == Control::Computer);
        let headings = [
            ("title", self.title.replace(['\n', '\r', '#'], " ")),
            ("rules", spaced(&self.rules)),
            ("edition", self.edition.as_ref().map(|(_, name)| name.clone()).unwrap_or_default()),
            ("players", spaced(players.iter().map(|(token, _)| token))),
            ("computers", spaced(computers.map(|(token, _)| token))),
        ];
        for (word, text) in headings.iter().filter(|(_, text)| !text.is_empty()) {
            writeln!(f, "{word} {text}")?;
        }
        options.chosen().try_for_each(|setting| writeln!(f, "option {setting}"))?;
        self.script.iter().try_for_each(|line| match line.comment.as_str() {
            "" => writeln!(f, "{}", line.statement),
            comment => writeln!(f, "{:<31} # {comment}", line.statement.to_string()),
        })
    }
}
