//! The games that the master learns from.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::fortune::luck;
use crate::agent::master::features::{Features, Lens};
use crate::agent::master::network::Shares;
use crate::agent::master::{Intuition, Manner, Master, Sketch};
use crate::agent::{Agent, AgentKind, Lineup};
use crate::dice::{Generator, Seed};
use crate::edition::Edition;
use crate::game::{
    Action, Event, Game, Options, PerSeat, Prompt, Seat, SeatSet, Setup, Trading, View, Waiting,
};

/// The house rules that some games are played under, each in about a quarter of those.
const HOUSE_RULES: [&str; 12] = [
    "bidders others",
    "lap free",
    "deal 2",
    "go double",
    "parking empty",
    "auctions open",
    "jail doubles",
    "jail-rent on",
    "resale half",
    "interest on",
    "estate creditor",
    "ending first",
];
/// The games in a hundred that are duels, which are much the quickest to play.
const DUELS: u64 = 85;
/// One throw in so many is remembered. Neighbours would teach the same thing.
const STRIDE: u64 = 4;

/// A game as the learner remembers it.
pub struct Episode {
    /// Some of its moments, in order.
    pub moments: Vec<Moment>,
    pub winners: SeatSet,
}

/// A game just before a throw.
pub struct Moment {
    pub players: SeatSet,
    pub seen: Features,
    /// What the dice gave each player's chance, from here to the next moment that is remembered.
    pub luck: PerSeat<f32>,
}

impl Episode {
    pub fn result(&self) -> PerSeat<f32> {
        let part = 1.0 / self.winners.len() as f32;
        PerSeat(Seat::ALL.map(|seat| if self.winners.contains(seat) { part } else { 0.0 }))
    }
}

/// Spreads the players' shares over all the seats.
pub fn by_seat(players: SeatSet, shares: Shares) -> PerSeat<f32> {
    let mut all = PerSeat::default();
    players.iter().zip(shares).for_each(|(seat, share)| all[seat] = share);
    all
}

/// Plays a game at a table drawn from the seed. With no `intuition`, experts take the masters' seats.
pub fn practise(edition: &Arc<Edition>, intuition: Option<&Arc<Intuition>>, seed: Seed) -> Episode {
    let mut dice = Generator::new(seed);
    let seats =
        if dice.below(100) < DUELS { 2 } else { [3, 4, 4, 4, 4, 5, 6][dice.below(7) as usize] };
    let setup = Setup { options: options(seats, &mut dice), ..Setup::computers(seats) };
    let rival = match dice.below(100) {
        0..10 => AgentKind::Buyer,
        10..18 => AgentKind::Steady,
        18..80 => AgentKind::Expert,
        _ => AgentKind::Master,
    };
    let (first, mut manners) = (dice.below(seats as u64) as usize, PerSeat::default());
    let mut game = Game::new(Arc::clone(edition), &setup, &mut dice).expect("two to six can play");
    let mut lineup = Lineup::new(game.view(), seed, |seat| {
        let kind = if seat.index() == first { AgentKind::Master } else { rival };
        let (agent, manner): (Box<dyn Agent>, _) = match (kind, intuition) {
            (AgentKind::Master, Some(intuition)) => {
                let master = Master::new(Arc::clone(intuition));
                (Box::new(Explorer { master, whim: Generator::new(seed) }), Manner::Masterly)
            }
            (AgentKind::Master, None) => (AgentKind::Expert.create(), Manner::Masterly),
            (AgentKind::Buyer, _) => (kind.create(), Manner::Blind),
            (AgentKind::Easy | AgentKind::Steady | AgentKind::Expert | AgentKind::Random, _) => {
                (kind.create(), Manner::Sound)
            }
        };
        manners[seat] = manner;
        agent
    });
    let mut moments = Vec::<Moment>::new();
    while let Some(waiting) = game.view().waiting() {
        let view = game.view();
        if waiting.prompt == Prompt::Roll && (moments.is_empty() || dice.below(STRIDE) == 0) {
            let seen = Lens::new(view).features(&Sketch::new(view, manners));
            moments.push(Moment { players: view.in_game(), seen, luck: PerSeat::default() });
        }
        let before =
            intuition.filter(|_| waiting.prompt == Prompt::Roll).map(|it| (it, game.clone()));
        let action = lineup.play(&mut game, &mut dice).map(|played| played.action);
        if let (Some((intuition, before)), Some(Action::Roll(throw)), Some(moment)) =
            (before, action, moments.last_mut())
        {
            let luck = luck(intuition, manners, &before, throw.total());
            moment.luck.0.iter_mut().zip(luck.0).for_each(|(sum, more)| *sum += more as f32);
        }
    }
    Episode { moments, winners: game.view().verdict().map_or(SeatSet::EMPTY, |end| end.winners) }
}

fn options(seats: usize, dice: &mut Generator) -> Options {
    let rounds = NonZeroU32::new([20, 40, 80, 150, 150, 150, 150, 300][dice.below(8) as usize]);
    let trading = match (seats, dice.below(20)) {
        (2, 0) | (3.., 0..10) => Trading::Cash,
        (3.., 10..12) => Trading::Property,
        _ => Trading::Off,
    };
    let mut options = Options { rounds, trading, ..Options::default() };
    if dice.below(6) == 0 {
        for rule in HOUSE_RULES.into_iter().filter(|_| dice.below(4) == 0) {
            options.set(rule.parse().expect("it is an option"));
        }
    }
    options
}

/// A master that now and then sells a deed or stays in jail on a whim, to see what comes of it.
struct Explorer {
    master: Master,
    whim: Generator,
}

impl Agent for Explorer {
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
        match self.master.decide(view, waiting) {
            Action::End if self.whim.below(150) == 0 => {
                let deeds = Vec::from_iter(view.sellable(waiting.seat));
                self.whim.pick(&deeds).map_or(Action::End, |&deed| Action::Sell(deed))
            }
            Action::Pay if waiting.prompt == Prompt::Jail && self.whim.below(10) == 0 => {
                Action::Stay
            }
            action => action,
        }
    }

    fn begin(&mut self, view: View<'_>, seat: Seat, seed: Seed) {
        self.whim = Generator::new(seed);
        self.master.begin(view, seat, seed);
    }

    fn is_observant(&self) -> bool {
        true
    }

    fn observe(&mut self, view: View<'_>, events: &[Event]) {
        self.master.observe(view, events);
    }
}
