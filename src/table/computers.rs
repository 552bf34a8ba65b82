//! The computers at a table. They think on a copy of the game, so that they can do it on another thread.

use super::{Beat, Brain, Narrator, Table};
use crate::agent::{Agent, AgentKind, Bot, Referee, harmless};
use crate::game::{Action, Event, Game, Prompt, Seat, Waiting};

/// A computer's question, taken away with its agent to be thought about.
pub(crate) struct Thought {
    agent: Box<dyn Agent>,
    referee: Referee,
    game: Game,
    waiting: Waiting,
    chosen: Vec<Action>,
    reason: Option<String>,
    /// Why the harmless action had to be taken, each time that it was.
    faults: Vec<Option<String>>,
}

impl Thought {
    /// Who decided, and what they say of it.
    pub fn reason(&self) -> Option<(Seat, String)> {
        Some((self.waiting.seat, self.reason.clone()?))
    }

    /// Decides, for as long as that takes. All the building and mortgaging before the real answer
    /// is decided here too, so that the table can show it as one step.
    pub fn think(mut self) -> Self {
        while self.game.view().waiting() == Some(self.waiting) {
            let (view, waiting) = (self.game.view(), self.waiting);
            let asked =
                waiting.prompt != Prompt::Roll && self.referee.allow_one_more(view, waiting);
            let answer = asked.then(|| self.agent.decide(view, waiting));
            let legal = answer.filter(|&action| view.check(waiting.seat, action).is_ok());
            let action = legal.unwrap_or_else(|| harmless(view, waiting));
            if legal.is_none() && waiting.prompt != Prompt::Roll {
                self.faults.push(self.agent.trouble());
            }
            self.chosen.push(action);
            // The reason for a sealed bid is as secret as the bid, and ending a turn needs none.
            if legal.is_some()
                && action != Action::End
                && !matches!(waiting.prompt, Prompt::Bid { .. })
            {
                self.reason = self.agent.reason(view).or(self.reason);
            }
            let mut events = Vec::new();
            if !action.rearranges()
                || self.game.act(waiting.seat, action, &mut events).is_err()
                || events.len() > 1
            {
                break;
            }
            if self.agent.is_observant() {
                self.agent.observe(self.game.view(), &events);
            }
        }
        self
    }
}

impl Table {
    /// Puts a new agent in a computer's seat, or empties a person's.
    pub(super) fn seat_agent(&mut self, seat: Seat) {
        self.leashes[seat] = None;
        self.agents[seat] = match &self.sitters[seat.index()].brain {
            Brain::Person => None,
            Brain::Agent(kind) => Some(kind.create()),
            Brain::Bot(command) => Some(match Bot::start(command, Bot::PATIENCE) {
                Ok(bot) => {
                    self.leashes[seat] = Some(bot.leash());
                    Box::new(bot)
                }
                Err(cause) => {
                    let sitter = &mut self.sitters[seat.index()];
                    sitter.brain = Brain::Agent(AgentKind::Buyer);
                    self.notice = Some(format!(
                        "{}'s bot cannot start: {cause}. Buyer plays instead.",
                        sitter.name
                    ));
                    AgentKind::Buyer.create()
                }
            }),
        };
        if let Some(agent) = &mut self.agents[seat] {
            agent.begin(self.game.view(), seat, self.seed.part(seat.index() as u64));
        }
    }

    pub(super) fn tell_agents(&mut self, events: &[Event]) {
        crate::agent::tell(self.agents.0.iter_mut().flatten(), self.game.view(), events);
    }

    /// The question in hand, if it is a computer's. Nothing else may be done at the table until
    /// the thought is [concluded](Self::conclude).
    pub fn begin_thought(&mut self) -> Option<Thought> {
        let waiting = self.view().waiting()?;
        let agent = self.agents[waiting.seat].take()?;
        self.absent_memory = agent.memory();
        self.foresee_the_end();
        Some(Thought {
            agent,
            referee: self.referee,
            game: self.game.clone(),
            waiting,
            chosen: Vec::new(),
            reason: None,
            faults: Vec::new(),
        })
    }

    /// Takes the harmless action for an agent whose thought never came back, and seats a new one.
    pub fn replace_lost_agent(&mut self) -> Vec<Beat> {
        let Some(waiting) = self.view().waiting() else { return Vec::new() };
        self.seat_agent(waiting.seat);
        self.act(waiting.seat, harmless(self.view(), waiting)).unwrap_or_default()
    }

    /// Does what a computer has decided.
    pub fn conclude(
        &mut self,
        Thought { agent, referee, waiting, mut chosen, faults, .. }: Thought,
    ) -> Vec<Beat> {
        self.referee = referee;
        faults.into_iter().for_each(|cause| self.note_fault(waiting.seat, cause));
        let last = chosen.pop();
        // The agent has already seen its own rearranging, so it returns to its seat after that.
        let mut beats = self.rearrange(waiting.seat, &chosen);
        self.agents[waiting.seat] = Some(agent);
        beats.extend(
            last.and_then(|action| self.act(waiting.seat, action).ok()).unwrap_or_default(),
        );
        self.undoable.clear();
        beats
    }

    /// Counts a fault. The players hear of the first, the tenth, the hundredth and so on.
    fn note_fault(&mut self, seat: Seat, cause: Option<String>) {
        self.faults[seat] += 1;
        let (count, name) = (self.faults[seat], &self.sitters[seat.index()].name);
        if count == 10_u64.pow(count.ilog10()) {
            let cause = cause.as_deref().unwrap_or(Referee::USUAL_FAULT);
            self.notice = Some(format!(
                "The harmless choice was made for {name}, as {cause}. Faults so far: {count}."
            ));
        }
    }

    /// What the players have yet to be told about their computers.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    /// Takes a run of actions, and tells only what they come to.
    fn rearrange(&mut self, seat: Seat, actions: &[Action]) -> Vec<Beat> {
        let before = self.game.clone();
        let mut beats: Vec<_> =
            actions.iter().filter_map(|&action| self.act(seat, action).ok()).flatten().collect();
        if beats.len() > 1 {
            let summary = Narrator::of(&self.sitters).sum_up(seat, before.view(), self.view());
            self.history.condense(beats.len(), summary.clone());
            beats.iter_mut().for_each(|beat| beat.sentences.clear());
            if let Some(last) = beats.last_mut() {
                last.sentences.extend(summary);
            }
        }
        beats
    }
}
