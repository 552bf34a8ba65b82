//! Machines joined by queues. It holds every step to the chart, and every message to its secrets.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::Arc;

use statechart::{Coverage, Statechart};

use crate::agent::{AgentKind, harmless};
use crate::dice::Seed;
use crate::edition::Edition;
use crate::game::{Action, Prompt, Token};
use crate::net::key::{Digest, Identity, MachineId, Secret};
use crate::net::message::{Farewell, Message};
use crate::net::minutes::{Deed, Entry, Minutes};
use crate::net::protocol::{Input, Intent, Network, Node, Output, Stage, Visit};
use crate::net::terms::{Chair, Charter, Holder, Rules, Terms};
use crate::table::Plan;

/// A machine's place in the world. The first is the first host.
pub type Who = usize;

#[derive(Clone)]
pub struct World {
    pub keys: Arc<[Identity]>,
    pub nodes: Vec<Node>,
    pub host: Who,
    /// What is on its way from one machine to another, for each connection that is up.
    pub queues: BTreeMap<(Who, Who), VecDeque<Message>>,
    pub farewells: Vec<(Who, Farewell)>,
    pub coverage: Coverage,
    /// The commitments whose secrets have not been on the network.
    locks: HashSet<Digest>,
    opened: HashSet<Digest>,
}

pub fn tycoon(edition: &str, settings: &[&str]) -> Rules {
    let mut plan = Plan::default();
    settings.iter().for_each(|setting| plan.options.set(setting.parse().unwrap()));
    Rules::tycoon(Edition::built_in(edition).unwrap(), &plan)
}

/// Declines every property and bids the least for it, and otherwise does no harm.
pub fn bidder(minutes: &Minutes) -> Action {
    let view = minutes.game().unwrap().view();
    match view.waiting().unwrap() {
        crate::game::Waiting { prompt: Prompt::Bid { min, .. }, .. } => Action::Bid(min),
        waiting => harmless(view, waiting),
    }
}

/// Any legal action, which the minutes alone settle. Nobody retires before the fourth round.
pub fn at_random(minutes: &Minutes) -> Action {
    let view = minutes.game().map(|game| game.view());
    match view.and_then(|view| Some((view, view.waiting()?))) {
        Some((view, waiting)) if waiting.prompt != Prompt::Roll => {
            let mut agent = AgentKind::Random.create();
            agent.begin(view, waiting.seat, Seed(minutes.mark().digest.number()));
            let is_early = |&action: &Action| action == Action::Retire && minutes.round() < 4;
            Some(agent.decide(view, waiting))
                .filter(|it| !is_early(it))
                .unwrap_or(harmless(view, waiting))
        }
        _ => Intent::throw(minutes.question()).action,
    }
}

impl World {
    /// A host who has opened the door. Each seat is a machine's or, with `None`, a computer's.
    pub fn inviting(rules: Rules, seats: &[Option<Who>], machines: usize, seed: Seed) -> Self {
        let key = |who: usize| {
            std::array::from_fn(|byte| seed.part(who as u64).0.to_le_bytes()[byte % 8])
        };
        let keys: Arc<[Identity]> =
            (0..machines).map(|who| Identity::from_bytes(key(who))).collect();
        let chair = |(place, seat): (usize, &Option<Who>)| Chair {
            name: format!("Seat {}", place + 1),
            token: matches!(rules, Rules::Tycoon { .. }).then(|| Token::ALL[place]),
            holder: seat.map_or(Holder::BOT, |who| Holder::Machine(keys[who].machine())),
        };
        let terms = Terms { chairs: seats.iter().enumerate().map(chair).collect(), rules };
        let charter = Charter { terms, host: keys[0].machine(), serial: Digest::of(&seed) };
        let nodes = keys.iter().cloned().map(Node::new).collect();
        let (queues, farewells, coverage, locks, opened) = Default::default();
        let mut world = Self { keys, nodes, host: 0, queues, farewells, coverage, locks, opened };
        world.give(0, Input::Host(Box::new(charter)));
        world
    }

    /// The same, once everybody has joined and the game has been dealt.
    pub fn playing(rules: Rules, seats: &[Option<Who>], machines: usize, seed: Seed) -> Self {
        let mut world = Self::inviting(rules, seats, machines, seed);
        (1..machines).for_each(|guest| world.join(guest, None));
        world.settle();
        world.give(0, Input::Start);
        world.settle();
        world
    }

    pub fn id(&self, who: Who) -> MachineId {
        self.keys[who].machine()
    }

    pub fn minutes(&self, who: Who) -> &Minutes {
        self.nodes[who].minutes().unwrap()
    }

    pub fn guests(&self) -> impl Iterator<Item = Who> + use<> {
        let host = self.host;
        (0..self.nodes.len()).filter(move |&who| who != host)
    }

    pub fn give(&mut self, who: Who, input: Input) {
        let steps = Network::steps(&mut self.nodes[who], input);
        self.coverage.record(&steps).unwrap();
        for output in steps.iter().flat_map(|step| step.events()) {
            let (Output::Send(to, _) | Output::HangUp(to)) = output;
            let to = (0..self.keys.len()).find(|&it| self.id(it) == to).unwrap();
            match output {
                Output::Send(_, Message::Bye(why)) => self.farewells.push((to, why)),
                Output::Send(_, message) => {
                    self.watch_for_secrets(who, &message).unwrap();
                    self.queues
                        .get_mut(&(who, to))
                        .into_iter()
                        .for_each(|it| it.push_back(message.clone()));
                }
                Output::HangUp(_) => self.queues.retain(|ends, _| ends.0 != to && ends.1 != to),
            }
        }
    }

    /// Fails if a message is the first to hold a secret, anywhere in its bytes, while its sender
    /// could still be asked for a choice that the secret bears on.
    pub fn watch_for_secrets(&mut self, sender: Who, message: &Message) -> Result<(), String> {
        let entries = match message {
            Message::Propose(entry) => vec![entry],
            Message::Lines { lines, .. } => lines.iter().map(|line| &line.entry).collect(),
            _ => Vec::new(),
        };
        let minutes = self.nodes[sender].minutes();
        for Entry { deed, .. } in entries {
            match *deed {
                Deed::Pledge(lock) | Deed::Reveal { next: lock, .. } | Deed::Seal { lock, .. } => {
                    self.locks.extend(Some(lock).filter(|it| !self.opened.contains(it)));
                }
                Deed::Act(ref act) if matches!(act.1, Action::Bid(_)) => {
                    let options = minutes.and_then(Minutes::game).unwrap().view().options();
                    assert_eq!(options.auctions, crate::game::Auctions::Open, "a bid is unsealed");
                }
                _ => {}
            }
        }
        let text = String::from_utf8(message.encoded()).unwrap();
        for word in text.split('"').filter(|word| word.len() == 64) {
            let Ok(secret) = serde_json::from_value::<Secret>(word.into()) else { continue };
            if self.locks.remove(&secret.lock()) {
                self.opened.insert(secret.lock());
                let minutes = minutes.ok_or("a secret is told before the game")?;
                let has_entered = |line: &crate::net::Line| matches!(line.entry.deed, Deed::Reveal { share: it, .. } | Deed::Open(_, it) if it == secret);
                let is_entered = minutes.lines().iter().rev().any(has_entered);
                // A host tells its own secret only by entering it; a guest, when nobody is asked.
                if !is_entered && (sender == self.host || minutes.asked().is_some()) {
                    return Err(format!("machine {sender} tells a secret early, in {text}"));
                }
            }
        }
        Ok(())
    }

    /// Starts a machine afresh as a guest, with what it has saved.
    pub fn join(&mut self, guest: Who, minutes: Option<Minutes>) {
        let charter = &self.nodes[self.host].room().unwrap().charter;
        let pass = Some(self.keys[self.host].pass_for(charter));
        self.visit(
            guest,
            Visit { host: self.id(self.host), pass, names: vec![], watches: true, minutes },
        );
    }

    pub fn visit(&mut self, guest: Who, visit: Visit) {
        self.cut(guest);
        self.nodes[guest] = Node::new(self.keys[guest].clone());
        self.give(guest, Input::Join(Box::new(visit)));
        self.link(guest);
    }

    pub fn link(&mut self, guest: Who) {
        self.queues
            .extend([(guest, self.host), (self.host, guest)].map(|it| (it, VecDeque::new())));
        self.give(self.host, Input::Linked(self.id(guest)));
        self.give(guest, Input::Linked(self.id(self.host)));
    }

    /// Breaks a guest's connection, and all that is on it is lost.
    pub fn cut(&mut self, guest: Who) {
        if self.queues.remove(&(guest, self.host)).is_some() {
            self.queues.remove(&(self.host, guest));
            self.give(self.host, Input::Lost(self.id(guest)));
            self.give(guest, Input::Lost(self.id(self.host)));
        }
    }

    /// The host dies, and a guest takes the game up from these minutes. The others have yet to join.
    pub fn change_host(&mut self, heir: Who, minutes: Minutes) {
        self.queues.clear();
        self.host = heir;
        self.nodes[heir] = Node::new(self.keys[heir].clone());
        self.give(heir, Input::Resume(Box::new(minutes)));
    }

    pub fn rejoin(&mut self, guest: Who) {
        self.join(guest, self.nodes[guest].minutes().cloned());
    }

    /// The connections that have something on them.
    pub fn busy(&self) -> Vec<(Who, Who)> {
        self.queues.iter().filter(|(_, queue)| !queue.is_empty()).map(|(&ends, _)| ends).collect()
    }

    pub fn hear(&mut self, (from, to): (Who, Who), message: Message) {
        self.give(to, Input::Heard(self.id(from), Ok(message)));
    }

    pub fn deliver(&mut self, ends: (Who, Who)) {
        let message = self.queues.get_mut(&ends).unwrap().pop_front().unwrap();
        self.hear(ends, message);
    }

    /// Delivers everything, in order.
    pub fn settle(&mut self) {
        while let Some(&ends) = self.busy().first() {
            self.deliver(ends);
        }
    }

    pub fn tick(&mut self) {
        (0..self.nodes.len()).for_each(|who| self.give(who, Input::Tick));
    }

    /// Has a machine answer, if one that is connected is asked.
    pub fn answer(&mut self, choose: impl Fn(&Minutes) -> Option<Action>) -> bool {
        let is_up = |&who: &Who| who == self.host || self.queues.contains_key(&(who, self.host));
        let intent = |who: Who| {
            let question = self.nodes[who].question()?;
            Some((who, Intent { question, action: choose(self.minutes(who))? }))
        };
        let answer = (0..self.nodes.len()).filter(is_up).find_map(intent);
        answer.map(|(who, intent)| self.give(who, Input::Intend(intent))).is_some()
    }

    /// Plays on a sound network, until something holds.
    pub fn play_until(&mut self, choose: fn(&Minutes) -> Action, holds: impl Fn(&Minutes) -> bool) {
        while !holds(self.minutes(self.host)) {
            assert!(self.answer(|minutes| Some(choose(minutes))), "nobody is asked");
            self.settle();
        }
    }

    /// Whether all have the host's minutes, and none has stopped.
    pub fn is_alike(&self) -> bool {
        let mark = |node: &Node| node.minutes().map(Minutes::mark);
        let is_sound =
            |it: &Node| matches!(it.stage(), Stage::Ordering | Stage::Following | Stage::Ended);
        let same = |it: &Node| mark(it) == mark(&self.nodes[self.host]) && it.ending().is_none();
        self.nodes.iter().all(|node| is_sound(node) && same(node))
    }

    /// All that a machine has been told about the others.
    pub fn told(&self, who: Who) -> Vec<String> {
        let minutes = self.minutes(who);
        minutes.notes().iter().map(|&note| minutes.tell(note)).collect()
    }
}
