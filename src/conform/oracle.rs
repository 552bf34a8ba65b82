//! Our machine as the oracle: what should come of each input, and by which rules.

use std::mem::discriminant;

use super::aspect::*;
use super::case::Stand;
use super::cite::{Cite, Role, once_each};
use super::refused;
use super::scene::Scene;
use crate::Rule;
use crate::game::machine::Input;
use crate::game::{Event, Prompt};
use crate::notation::Spelled;

/// A game being followed.
#[derive(Clone)]
pub(super) struct Oracle {
    pub stand: Stand,
    /// Earlier rules, with those of their effects that have not come to light yet.
    lingering: Vec<Cite>,
}

impl Oracle {
    pub fn new(stand: Stand) -> Self {
        Self { stand, lingering: Vec::new() }
    }

    /// The rules that a `start` line rests on.
    pub fn opening_cites(&self) -> Vec<Cite> {
        let seats = Cite::of(Rule::Setup1).case(self.stand.game.view().seats().len());
        vec![seats.over(LEGAL), Cite::of(Rule::Setup2).nearby(), Cite::of(Rule::Setup7).nearby()]
    }

    /// Takes an input, and gives the rules that its outcome rests on. `unseen` is what the program
    /// leaves out of its answers, where a fault may lie hidden for a while.
    pub fn play(&mut self, spelled: Spelled, unseen: Aspects) -> Vec<Cite> {
        let mut game = self.stand.game.clone();
        let Ok(input) = spelled.input(game.view()) else { return Vec::new() };
        let (mut cites, mut next) = (Vec::new(), Some(input));
        while let Some(now) = next {
            let before = game.clone();
            let step = game.step(now);
            cites.extend(match step.refusal {
                Some(refusal) => refused::cites(before.view(), now, refusal),
                None => Scene::new(&before, &step).cites(),
            });
            next = (!game.is_at_rest()).then_some(Input::Continue);
        }
        let events = self.stand.play(spelled);
        let has_drawn = events.iter().flatten().any(|event| matches!(event, Event::Drew(..)));
        let echoes = self.lingering.iter().filter_map(|cite| match has_drawn {
            true => Some(*cite),
            false => cite.within(!DECK),
        });
        // What was hidden comes out at some actions and not at others.
        let verb = if let Spelled::Act(_, action) = spelled { action.verb() } else { "" };
        let payment_for = events.iter().flatten().rev().find_map(|event| match *event {
            Event::Paid(payment) => Some(discriminant(&payment.purpose)),
            _ => None,
        });
        let echoes: Vec<_> =
            echoes.map(|cite| cite.case((verb, events.is_some(), payment_for))).collect();
        if events.is_some() {
            self.linger(&cites, unseen);
        }
        cites.extend(echoes);
        once_each(cites)
    }

    fn linger(&mut self, cites: &[Cite], unseen: Aspects) {
        let mut hidden = (unseen - WORTH - ROUND - WINNERS) | DECK;
        // Nobody sees the size of a debt until it is paid.
        if self
            .stand
            .game
            .view()
            .waiting()
            .is_some_and(|it| matches!(it.prompt, Prompt::Debt { .. }))
        {
            hidden |= CASH;
        }
        // An action that is taken shows whose decision it was, and what about.
        let older = self.lingering.iter().filter_map(|cite| cite.within(hidden - WAITING));
        let newer = cites.iter().filter_map(|cite| cite.within(hidden));
        self.lingering =
            once_each(older.chain(newer.map(|cite| Cite { role: Role::Earlier, case: 0, ..cite })));
    }
}
