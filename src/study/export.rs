//! A run of whole turns as a scenario.

use std::ops::RangeInclusive;

use statechart::{StateIx, Statechart};

use super::{Cause, Timeline};
use crate::game::chart::StateId;
use crate::game::{Seat, Tycoon};
use crate::notation::scenario::Statement;
use crate::notation::{Scenario, Spelled};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unexportable {
    #[error("no turn has been played to its end there")]
    NoSuchTurns,
    #[error("a deck was stacked in those turns, and a scenario stacks decks only before it begins")]
    Stacked,
    #[error("`given` lines cannot set up the position that those turns begin in")]
    Inexpressible,
}

impl Timeline {
    /// The frames at which a turn begins or the game ends. Turn `n` runs from the `n`th to the next.
    pub fn turn_boundaries(&self) -> Vec<usize> {
        let (chart, opening) = (Tycoon::chart(), self.game(0));
        let [passing, over] = [StateId::PassingDice, StateId::Over].map(StateIx::from);
        let firsts = [StateId::Rolling, StateId::Confined].map(StateIx::from);
        let is_fresh = firsts.contains(&Tycoon::leaf(&opening)) && !opening.view().throw_is_due();
        let later = (1..).zip(self.transitions()).filter_map(|(frame, taken)| {
            let (source, target) = (chart[taken?].source, chart[taken?].target()?);
            (target == over || (source == passing && firsts.contains(&target))).then_some(frame)
        });
        is_fresh.then_some(0).into_iter().chain(later).collect()
    }

    /// The turn that a frame is in, counted from 0.
    pub fn turn_at(&self, frame: usize) -> usize {
        self.turn_boundaries().partition_point(|&start| start <= frame).saturating_sub(1)
    }

    /// Those turns, counted from 0, as a scenario that has been seen to pass. Where `given` lines
    /// cannot say how the first begins, as in a last round, it starts up to two rounds earlier.
    pub fn export(&self, turns: RangeInclusive<usize>) -> Result<Scenario, Unexportable> {
        let boundaries = self.turn_boundaries();
        let end = boundaries.get(turns.end() + 1).filter(|_| !turns.is_empty());
        let end = *end.ok_or(Unexportable::NoSuchTurns)?;
        for &start in boundaries[..=*turns.start()].iter().rev().take(2 * Seat::ALL.len()) {
            let text = self.transcribe(start, end)?.to_string();
            let edition = self.latest().view().edition().clone();
            match text.parse::<Scenario>() {
                Ok(scenario) if scenario.run(edition).is_ok() => return Ok(scenario),
                _ => {}
            }
        }
        Err(Unexportable::Inexpressible)
    }

    fn transcribe(&self, mut start: usize, end: usize) -> Result<Scenario, Unexportable> {
        while matches!(self.entries[start].cause, Cause::Trick(_)) {
            start += 1;
        }
        let mut game = self.game(start);
        let edition = game.view().edition().clone();
        let mut scenario = Scenario::starting_from(&game, self.round(start));
        scenario.title = format!("Turns from round {}", self.round(start));
        scenario.edition = self.edition_name.clone().map(|name| (0, name));
        let mut events = Vec::new();
        for entry in &self.entries[start..end] {
            let Cause::Input(input) = entry.cause else { return Err(Unexportable::Stacked) };
            let step = game.step(input);
            events.extend(step.events());
            let statement = |spelled| match step.refusal {
                Some(refusal) => Statement::Refuse(spelled, Some(refusal.rule())),
                None => Statement::Play(spelled),
            };
            Spelled::of(input, game.view()).into_iter().for_each(|it| scenario.push(statement(it)));
        }
        scenario.expect_standing(game.view());
        if self.is_secret {
            scenario.hide_undrawn_cards(&edition, &events);
        }
        Ok(scenario)
    }
}
