//! The agents that answer for seats at this machine.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::agent::{Agent, AgentKind, Referee, harmless, tell};
use crate::dice::Seed;
use crate::game::machine::Input;
use crate::game::{Action, Game, Prompt};
use crate::net::board::{Board, Play};
use crate::net::minutes::{Mark, Minutes, Question};
use crate::net::protocol::{Intent, Node};
use crate::net::terms::{Holder, Place};
use crate::table::Clock;

/// The computer that plays for somebody who is away.
const STAND_IN: AgentKind = AgentKind::Steady;

/// The agents that have been chosen. Any other computer is the built-in one that the terms name.
#[derive(Default)]
pub(crate) struct Cast {
    /// For this machine's own seats. With none, people play those.
    pub own: Vec<Box<dyn Agent>>,
    pub computers: BTreeMap<Place, Box<dyn Agent>>,
}

#[derive(Default)]
pub(super) struct Computers {
    cast: Cast,
    seated: BTreeMap<Place, Box<dyn Agent>>,
    referee: Referee,
    /// The game as far as they have been told it: after so many plays, at that place in the minutes.
    told: Option<(Game, usize, Mark)>,
}

/// A question for an agent, taken away so that it is thought about with nothing locked.
pub(super) struct Asked {
    question: Question,
    place: Place,
    /// Nothing at Bunco, where there is only a throw to ask for.
    game: Option<Game>,
}

impl Computers {
    pub fn new(cast: Cast) -> Self {
        Self { cast, ..Self::default() }
    }

    /// Tells the agents what has happened since they last heard.
    pub fn follow(&mut self, minutes: &Minutes) {
        let [Play::Dealt(seed), ..] = *minutes.plays() else { return };
        let is_told = self.told.as_ref().is_some_and(|told| minutes.reach(told.2));
        if !is_told {
            let opening = Board::new(&minutes.charter().terms, Some(seed));
            self.told = opening.game().map(|game| (game.clone(), 0, minutes.mark()));
        }
        let Some((game, count, mark)) = &mut self.told else { return };
        for play in &minutes.plays()[*count..] {
            let inputs = match play {
                Play::Input(input, cards) => {
                    game.stack(cards);
                    vec![*input]
                }
                Play::Opened(bids) => {
                    bids.iter().map(|&(seat, bid)| Input::Act(seat, bid)).collect()
                }
                Play::Dealt(_) | Play::Sealed(_) | Play::Threw(_) => Vec::new(),
            };
            for input in inputs {
                if let Input::Act(_, Action::Roll(_)) = input {
                    self.referee.note_throw(game.view());
                }
                let mut events = Vec::new();
                if game.apply(&input, &mut events).is_ok() && is_told {
                    tell(self.seated.values_mut(), game.view(), &events);
                }
            }
        }
        (*count, *mark) = (minutes.plays().len(), minutes.mark());
    }

    /// The question in hand, if an agent here is to answer it.
    pub fn asked(&mut self, node: &Node) -> Option<Asked> {
        let (question, minutes) = (node.question()?, node.minutes()?);
        let (place, terms) = (minutes.asked()?.0, &minutes.charter().terms);
        if let Entry::Vacant(seat) = self.seated.entry(place) {
            let mut agent = match terms.chairs[place.0].holder {
                Holder::Machine(machine) if machine == node.me() => self.cast.own.pop()?,
                Holder::Computer(kind) => {
                    self.cast.computers.remove(&place).unwrap_or(kind.create())
                }
                Holder::Machine(_) | Holder::Open => STAND_IN.create(),
            };
            if let Some(view) = minutes.game().map(Game::view) {
                agent.begin(view, view.waiting()?.seat, Seed::from_system());
            }
            seat.insert(agent);
        }
        let mut game = minutes.game().cloned();
        let clock =
            Clock { left: minutes.time_left(), ..Clock::new(terms.plan().time_limit, None) };
        let rounds = clock.rounds_left(minutes.round() as usize - 1, terms.chairs.len());
        game.iter_mut().for_each(|game| game.expect_rounds(rounds));
        Some(Asked { question, place, game })
    }

    /// The agent's answer, or else the harmless one and why that had to be taken.
    pub fn answer(&mut self, Asked { question, place, game }: Asked) -> (Intent, Option<String>) {
        let view = game.as_ref().map(Game::view);
        let decision = view.and_then(|view| view.waiting()).filter(|it| it.prompt != Prompt::Roll);
        let (Some(view), Some(waiting), Some(agent)) =
            (view, decision, self.seated.get_mut(&place))
        else {
            return (Intent::throw(question), None);
        };
        let answer =
            self.referee.allow_one_more(view, waiting).then(|| agent.decide(view, waiting));
        let legal = answer.filter(|&action| view.check(waiting.seat, action).is_ok());
        let fault = legal.is_none().then(|| {
            let cause = agent.trouble().unwrap_or(Referee::USUAL_FAULT.to_owned());
            format!(
                "The harmless choice was made for the {}, as {cause}.",
                view.token(waiting.seat)
            )
        });
        // A guest's seat is a person's, so retiring is legal there. But computers play on (END-5).
        let action = legal.filter(|&action| action != Action::Retire);
        (Intent { question, action: action.unwrap_or_else(|| harmless(view, waiting)) }, fault)
    }
}
