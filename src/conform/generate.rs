//! Short games, each aimed at a rule, with illegal actions among their moves.
//!
//! Each move is the best of a few tried on our machine: one that applies the rule aimed at, or
//! else the one that brings up the situation which has come up least.

use std::collections::HashMap;
use std::sync::Arc;

use super::aspect::Aspects;
use super::case::{Case, Move, Stand};
use super::cite::{Cite, Role};
use super::deal::{chance, deal, one_of};
use super::oracle::Oracle;
use super::tries::{any_try, legal_try};
use crate::Rule;
use crate::dice::{Generator, Seed};
use crate::edition::{Edition, Money};
use crate::game::{Account, Event, Payment};
use crate::notation::Spelled;

/// The moves of a game.
const LENGTH: usize = 12;
/// How many moves are tried for each that is made.
const TRIES: usize = 6;
/// How many games are made for each that is kept, at most, until one applies the rule.
const DEALS: usize = 4;
/// The small boards on which a deck comes round within a few moves, and cards that only custom
/// editions have are drawn.
const SMALL: [&str; 8] = [
    "tiny-jail",
    "tiny-jail",
    "tiny-jail",
    "tiny-money",
    "tiny-moves",
    "tiny-debts",
    "tiny-fares",
    "tiny-turns",
];

/// An edition, and what a scenario calls it.
pub(super) type Named = (Option<Arc<str>>, Arc<Edition>);

pub(super) struct Games {
    dice: Generator,
    edition: Named,
    small: Vec<Named>,
    /// The scenarios, as ways into the rules that they show.
    ways: Vec<(Case, Vec<Rule>)>,
    counts: HashMap<Cite, u32>,
    /// The fields that the program leaves out, so that games go on to where those show.
    pub unseen: Aspects,
}

/// A game being made.
struct Draft {
    case: Case,
    oracle: Oracle,
    cites: Vec<Cite>,
    unseen: Aspects,
}

impl Draft {
    /// The opening of `case`, and these inputs as far as they are fair to ask.
    fn new(case: &Case, opening: Stand, inputs: &[Move], unseen: Aspects) -> Self {
        let oracle = Oracle::new(opening.clone());
        let case = Case { edition: case.edition.clone(), opening, moves: Vec::new() };
        let mut draft = Self { case, oracle, cites: Vec::new(), unseen };
        for it in inputs {
            if draft.oracle.stand.is_fair_to_ask(it.input) {
                draft.push(it.input);
            }
        }
        draft
    }

    fn push(&mut self, input: Spelled) {
        let is_legal = self.oracle.stand.clone().play(input).is_some();
        self.case.moves.push(Move { input, is_legal });
        self.cites.extend(self.oracle.play(input, self.unseen));
    }
}

fn applies(cites: &[Cite], rule: Rule) -> bool {
    cites.iter().any(|cite| cite.rule == rule && cite.role == Role::Applied)
}

impl Games {
    pub fn new(seed: Seed, edition: Named, ways: Vec<(Case, Vec<Rule>)>) -> Self {
        let small =
            SMALL.iter().filter_map(|&name| Some((Some(name.into()), Edition::built_in(name)?)));
        Self {
            dice: Generator::new(seed),
            edition,
            small: small.collect(),
            ways,
            counts: HashMap::new(),
            unseen: Aspects::empty(),
        }
    }

    pub fn aimed_at(&mut self, rule: Rule) -> Case {
        let mut draft = self.attempt(rule);
        for _ in 1..DEALS {
            if !applies(&draft.cites, rule) {
                draft = self.attempt(rule);
            }
        }
        if chance(&mut self.dice, 40) {
            draft = self.on_the_edge(&draft.case).unwrap_or(draft);
            self.play_on(&mut draft, rule, LENGTH);
        }
        draft.cites.iter().for_each(|&cite| *self.counts.entry(cite).or_default() += 1);
        draft.case
    }

    /// A game from a fresh deal, or one that turns off from a scenario about the rule.
    fn attempt(&mut self, rule: Rule) -> Draft {
        let dice = &mut self.dice;
        let ways: Vec<_> = self
            .ways
            .iter()
            .filter(|(case, rules)| rules.contains(&rule) && case.bears_on(rule))
            .collect();
        let mut draft = match dice.pick(&ways).filter(|_| chance(dice, 15)) {
            Some((case, _)) => {
                let moves = &case.moves[..dice.below(case.moves.len() as u64 + 1) as usize];
                let legal: Vec<_> = moves.iter().copied().filter(|it| it.is_legal).collect();
                Draft::new(case, case.opening.clone(), &legal, self.unseen)
            }
            None => {
                let small = dice.pick(&self.small).filter(|_| chance(dice, 12));
                let (name, edition) = small.unwrap_or(&self.edition);
                let case = Case {
                    edition: name.clone(),
                    opening: deal(edition, rule, dice),
                    moves: Vec::new(),
                };
                Draft::new(&case, case.opening.clone(), &[], self.unseen)
            }
        };
        let length = LENGTH.max(draft.case.moves.len() + LENGTH / 2);
        self.play_on(&mut draft, rule, length);
        draft
    }

    fn play_on(&mut self, draft: &mut Draft, rule: Rule, length: usize) {
        while draft.case.moves.len() < length {
            let is_over = draft.oracle.stand.game.view().verdict().is_some();
            let is_legal = !is_over && chance(&mut self.dice, 75);
            let aim = Some(rule).filter(|&rule| !applies(&draft.cites, rule));
            let tries = (0..TRIES).filter_map(|_| self.rated_try(draft, is_legal, aim));
            match tries.max_by(|one, other| one.0.total_cmp(&other.0)) {
                Some((_, input)) => draft.push(input),
                None if is_legal => return,
                None => {}
            }
            if is_over {
                return;
            }
        }
    }

    /// An input, if it is as legal as is wanted, and how much it would add.
    fn rated_try(
        &mut self,
        draft: &Draft,
        is_legal: bool,
        aim: Option<Rule>,
    ) -> Option<(f64, Spelled)> {
        let (stand, dice) = (&draft.oracle.stand, &mut self.dice);
        let input =
            if is_legal { legal_try(&stand.game, dice)? } else { any_try(stand.game.view(), dice) };
        if !stand.is_fair_to_ask(input) || stand.clone().play(input).is_some() != is_legal {
            return None;
        }
        let cites = draft.oracle.clone().play(input, draft.unseen);
        let count = |cite| {
            let in_this_game = draft.cites.iter().filter(|&it| it == cite).count() as u32;
            self.counts.get(cite).unwrap_or(&0) + 8 * in_this_game
        };
        let rarity = 1.0 / f64::from(1 + cites.iter().map(count).min()?);
        let luck = (1 + dice.below(8)) as f64;
        Some((
            rarity * luck + if aim.is_some_and(|it| applies(&cites, it)) { 8.0 } else { 0.0 },
            input,
        ))
    }

    /// The game as far as one of its payments, with the payer's cash or worth just enough for it,
    /// or a pound short.
    fn on_the_edge(&mut self, case: &Case) -> Option<Draft> {
        let (mut stand, mut payments) = (case.opening.clone(), Vec::new());
        for (place, it) in case.moves.iter().enumerate() {
            for event in stand.play(it.input).unwrap_or_default() {
                let view = stand.game.view();
                match event {
                    Event::Paid(Payment { from: Account::Player(seat), .. }) => {
                        let (cash, worth) = (view.cash(seat), view.worth(seat).total());
                        payments.extend([(place, seat, cash), (place, seat, worth)]);
                    }
                    Event::FellIntoDebt(seat, owed) => {
                        payments.push((place, seat, view.worth(seat).total().saturating_sub(owed)));
                    }
                    _ => {}
                }
            }
        }
        let opening = case.opening.game.view();
        payments.retain(|&(_, seat, spare)| spare <= opening.cash(seat) && !spare.is_zero());
        let &(place, seat, spare) = self.dice.pick(&payments)?;
        let cut = spare + Money::new(one_of(&mut self.dice, &[0, 0, 1]));
        let poorer = case.opening.edited(|snapshot| {
            snapshot.players[seat.index()].cash = opening.cash(seat).saturating_sub(cut);
        });
        Some(Draft::new(case, poorer?, &case.moves[..=place], self.unseen))
    }
}
