//! Where the games that a claim is about begin, and writing one of them down.

use std::sync::Arc;

use crate::edition::{Edition, Money};
use crate::game::machine::Input;
use crate::game::{Control, Event, Game, Options, Setup, Token, View};
use crate::notation::claim::{Claim, Mood};
use crate::notation::scenario::{Fact, Run, Statement, standing};
use crate::notation::{Scenario, ScenarioError, Spelled};
use crate::table::{Narrator, Table};
use crate::text::is_control;

/// The tokens in the order that they take their seats.
const SEATING: [Token; 6] =
    [Token::Boot, Token::Cat, Token::Spoon, Token::Goblet, Token::Hatstand, Token::Smartphone];

/// A position to search from.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    /// The script that leads to it.
    script: Scenario,
    pub(super) game: Game,
    pub(super) round: u32,
    /// Whether the decks may be in any order (SETUP-4), and not only as they stand.
    pub is_shuffled: bool,
    /// Whether time may run out at any moment (END-2).
    pub has_clock: bool,
}

/// A game from the start. It begins as the start does, but for the order of shuffled decks.
#[derive(Clone, Debug)]
pub(super) struct Way {
    pub first: Game,
    pub inputs: Vec<Input>,
}

impl Start {
    /// Before the first throw, with the boot, the cat, the spoon and so on, two to six of them.
    pub fn opening(
        edition: Arc<Edition>,
        players: usize,
        control: Control,
        options: Options,
    ) -> Result<Self, ScenarioError> {
        let mut setup = Setup::new(SEATING.into_iter().take(players).map(|it| (it, control)));
        setup.options = options;
        Ok(Self { is_shuffled: true, ..Self::after(Scenario::new(setup), edition)? })
    }

    /// Where a scenario ends, played on this edition.
    pub fn after(mut script: Scenario, edition: Arc<Edition>) -> Result<Self, ScenarioError> {
        let mut run = Run::new(script.clone(), edition.clone())?;
        while run.advance(&mut ())?.is_some() {}
        script.script.retain(|it| matches!(it.statement, Statement::Given(_) | Statement::Play(_)));
        script.rules.clear();
        let (game, round) = (run.game().clone(), run.round());
        script.edition = None;
        let start = Self { script, game, round, is_shuffled: false, has_clock: false };
        let is_its_name = |name: &&str| Edition::built_in(name).is_some_and(|it| it == edition);
        Ok(start.with_edition_named(Edition::BUILT_IN.iter().copied().find(is_its_name)))
    }

    /// Where a game at a table has got to. Nothing, if its history does not lead there.
    pub fn at(table: &Table) -> Option<Self> {
        let (edition, history) = (table.view().edition(), table.history());
        let opening = Game::restore(edition.clone(), history.opening()).ok()?;
        let first_round = history.entries().first().map_or(table.round(), |entry| entry.round);
        let mut script = Scenario::starting_from(&opening, first_round);
        history.entries().iter().for_each(|entry| script.push(Statement::Play(entry.input)));
        let start = Self::after(script, edition.clone()).ok()?;
        let has_clock = table.clock.left.is_some();
        (start.game == *table.game()).then_some(Self { has_clock, ..start })
    }

    /// The same, with this name or path on the `edition` line of its scenarios, if a line can hold it.
    pub fn with_edition_named(mut self, name: Option<&str>) -> Self {
        let name = name.filter(|name| !name.contains(|c| c == '#' || is_control(c)));
        self.script.edition = name.map(|name| (1, name.to_owned())).or(self.script.edition);
        self
    }

    pub fn view(&self) -> View<'_> {
        self.game.view()
    }

    /// The game as a scenario, which ends by expecting what it comes to on the claim's facts.
    pub(super) fn scenario(&self, way: &Way, claim: &Claim) -> Scenario {
        let (mut scenario, mut game, mut round) =
            (self.script.clone(), way.first.clone(), self.round);
        let verb = if claim.mood == Mood::Sometimes { "meets" } else { "breaks" };
        scenario.title = format!("A game that {verb} the claim: {claim}");
        for (id, deck) in self.view().edition().decks().filter(|_| self.is_shuffled) {
            let mut top: Vec<_> = game.pile(id).map(|card| card.index() as u8 + 1).collect();
            // What is in sheet order beneath the rest needs no saying.
            top.truncate(top.windows(2).rposition(|pair| pair[0] > pair[1]).map_or(0, |at| at + 1));
            if !top.is_empty() {
                scenario.push(Statement::Given(Fact::Deck(deck.slug(), top)));
            }
        }
        let narrator = Narrator::by_tokens(self.view());
        for &input in &way.inputs {
            let mut events = Vec::new();
            game.apply(&input, &mut events).expect("the search played it");
            round += events.iter().filter(|it| **it == Event::RoundBegan).count() as u32;
            let spelled = Spelled::of(input, self.view()).expect("it is no automatic step");
            scenario.push(Statement::Play(spelled));
            if let Some(line) = scenario.script.last_mut() {
                line.comment = narrator.paragraph(&events, game.view());
            }
        }
        let found = claim.sought.facts().into_iter().map(|(fact, _)| fact.as_found(&game, round));
        let mut told = Vec::new();
        for fact in found.chain([standing(game.view())]) {
            let can_be_spelled = fact.number().is_none_or(|it| it <= Money::LIMIT.pounds())
                && !matches!(&fact, Fact::Deck(_, top) if top.is_empty());
            if fact.can_be_expected() && can_be_spelled && !told.contains(&fact) {
                told.push(fact.clone());
                scenario.push(Statement::Expect(fact));
            }
        }
        scenario
    }
}
