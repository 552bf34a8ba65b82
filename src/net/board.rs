//! Either game, as the minutes drive it. It holds no rule: it only says when chance or a sealed
//! bid is needed, and hands the result to the one machine.

use super::key::Digest;
use super::terms::{Place, Rules, Terms};
use crate::bunco;
use crate::dice::{Generator, Seed};
use crate::edition::CardId;
use crate::game::machine::Input;
use crate::game::{Action, Auctions, Event, Game, Prompt, Refusal, Seat};
use crate::table::{Beat, Table};

/// Something that has happened in the game, with all its chance settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    /// The game begins, as one from this seed does.
    Dealt(Seed),
    /// With the cards that it is the first to draw, in order.
    Input(Input, Vec<CardId>),
    /// A bid is in, and another is wanted.
    Sealed(Seat),
    /// All the bids of a round.
    Opened(Vec<(Seat, Action)>),
    /// Bunco's next throw, which is the first from this seed.
    Threw(Seed),
}

impl Play {
    /// Has a table do the same.
    pub fn at(&self, table: &mut Table) -> Result<Vec<Beat>, Refusal> {
        match self {
            Self::Input(input, cards) => table.follow(*input, cards),
            Self::Sealed(seat) => table.seal_unseen(*seat),
            Self::Opened(bids) => table.open_bids(bids),
            Self::Dealt(_) | Self::Threw(_) => Ok(Vec::new()),
        }
    }

    pub fn bunco_dice(&self) -> Option<Seed> {
        if let Self::Threw(seed) = *self { Some(seed) } else { None }
    }

    /// How many of the game's actions it is.
    pub fn actions(&self) -> usize {
        match self {
            Self::Dealt(_) | Self::Sealed(_) => 0,
            Self::Input(..) | Self::Threw(_) => 1,
            Self::Opened(bids) => bids.len(),
        }
    }
}

/// A game played again at a table, which gives it words, statistics and a history.
pub(crate) enum GameCopy {
    Tycoon(Box<Table>),
    Bunco(bunco::Table),
}

impl GameCopy {
    /// Before the deal, it has the opening position and no property is owned.
    pub(super) fn of(terms: &Terms, plays: &[Play]) -> Self {
        let seed = if let [Play::Dealt(seed), ..] = *plays { Some(seed) } else { None };
        let followed = plays.iter();
        match Board::new(terms, seed) {
            Board::Tycoon(tycoon) => {
                let seed = seed.unwrap_or(Seed(0));
                let mut table =
                    Table::around(tycoon.game, &terms.plan(), seed, Generator::new(seed));
                followed.for_each(|play| drop(play.at(&mut table)));
                Self::Tycoon(Box::new(table))
            }
            Board::Bunco(game) => {
                let players = terms.players().expect("the terms have been checked");
                let mut table = bunco::Table::new(players, game.sides(), seed.unwrap_or(Seed(0)));
                followed.filter_map(Play::bunco_dice).for_each(|seed| drop(table.throw_from(seed)));
                Self::Bunco(table)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Board {
    Tycoon(Box<Tycoon>),
    Bunco(bunco::Game),
}

#[derive(Clone, Debug)]
pub(super) struct Tycoon {
    game: Game,
    /// While bids are sealed, the game as if each had been a pass. It knows who is next.
    sealing: Option<Game>,
    /// The cards that have been drawn. The rest lie above them, in an order that means nothing.
    seen: Vec<CardId>,
    round: u32,
}

impl Board {
    /// The opening, on terms that have been checked. With no seed, nothing is shuffled or dealt.
    pub fn new(terms: &Terms, seed: Option<Seed>) -> Self {
        match &terms.rules {
            Rules::Tycoon { edition, .. } => {
                let (edition, setup) = (edition.0.clone(), terms.plan().setup());
                let game = match seed {
                    Some(seed) => Game::new(edition, &setup, &mut Generator::new(seed)),
                    None => {
                        let opening = crate::game::Snapshot::opening(&edition, &setup);
                        Game::restore(edition, &opening)
                    }
                };
                let game = game.expect("the terms have been checked");
                Self::Tycoon(Box::new(Tycoon { game, sealing: None, seen: Vec::new(), round: 1 }))
            }
            Rules::Bunco(sides) => {
                let players = terms.players().expect("the terms have been checked");
                Self::Bunco(bunco::Game::new(players.count(), *sides))
            }
        }
    }

    /// Property Tycoon, as whoever is asked may see it.
    pub fn game(&self) -> Option<&Game> {
        match self {
            Self::Tycoon(tycoon) => Some(tycoon.sealing.as_ref().unwrap_or(&tycoon.game)),
            Self::Bunco(_) => None,
        }
    }

    pub fn asked(&self) -> Option<Place> {
        match self {
            Self::Tycoon(_) => Some(Place(self.game()?.view().waiting()?.seat.index())),
            Self::Bunco(game) => {
                (game.phase() != bunco::Phase::Over).then(|| Place(game.thrower().index()))
            }
        }
    }

    pub fn round(&self) -> u32 {
        match self {
            Self::Tycoon(tycoon) => tycoon.round,
            Self::Bunco(game) => game.target().get().into(),
        }
    }

    fn prompt(&self) -> Option<Prompt> {
        self.game().map_or(Some(Prompt::Roll), |game| Some(game.view().waiting()?.prompt))
    }

    pub fn wants_a_throw(&self) -> bool {
        self.prompt() == Some(Prompt::Roll)
    }

    pub fn wants_a_sealed_bid(&self) -> bool {
        matches!(self.prompt(), Some(Prompt::Bid { .. }))
            && self.game().is_some_and(|game| game.view().options().auctions == Auctions::Sealed)
    }

    pub fn digest(&self) -> Digest {
        match self {
            Self::Tycoon(tycoon) => Digest::of(&tycoon.game.snapshot()),
            Self::Bunco(game) => {
                let figures = game.figures().map(|(_, it)| (it.total, it.round_score));
                Digest::of(&(game.target(), game.thrower().index(), Vec::from_iter(figures)))
            }
        }
    }

    /// Throws the dice for whoever is asked.
    pub fn throw(&mut self, seed: Seed) -> Play {
        let mut dice = Generator::new(seed);
        match self {
            Self::Tycoon(tycoon) => {
                let roll = Input::Act(tycoon.game.view().turn(), Action::Roll(dice.throw()));
                tycoon.take_by_chance(roll, &mut dice)
            }
            Self::Bunco(game) => {
                let _ = game.next_round();
                game.throw(game.sides().throw(&mut dice)).expect("a throw was wanted");
                Play::Threw(seed)
            }
        }
    }
}

impl Tycoon {
    /// The cards, never yet drawn, that a legal input would draw from the decks as they lie.
    fn new_cards(&self, mut game: Game, input: Input) -> Vec<CardId> {
        let (mut events, mut cards) = (Vec::new(), Vec::new());
        game.apply(&input, &mut events).expect("the input has been checked");
        for event in events {
            if let Event::Drew(_, card) = event
                && !self.seen.contains(&card)
                && !cards.contains(&card)
            {
                cards.push(card);
            }
        }
        cards
    }

    /// Whether a legal input would draw a card that nobody may know before it is made.
    pub fn needs_chance(&self, input: Input) -> bool {
        !self.new_cards(self.game.clone(), input).is_empty()
    }

    /// Takes a legal input, with the unseen cards shuffled just before.
    pub fn take_by_chance(&mut self, input: Input, dice: &mut Generator) -> Play {
        let mut shuffled = self.game.clone();
        let decks = self.game.view().edition().decks();
        let mut unseen = Vec::from_iter(decks.flat_map(|(deck, _)| self.game.pile(deck)));
        unseen.retain(|card| !self.seen.contains(card));
        dice.shuffle(&mut unseen);
        shuffled.stack(&unseen);
        self.take(input, self.new_cards(shuffled, input))
    }

    /// Takes a legal input, with these cards on top of their decks.
    pub fn take(&mut self, input: Input, cards: Vec<CardId>) -> Play {
        let mut events = Vec::new();
        self.game.stack(&cards);
        self.game.apply(&input, &mut events).expect("the input has been checked");
        self.seen.extend(&cards);
        self.round += events.iter().filter(|&&event| event == Event::RoundBegan).count() as u32;
        Play::Input(input, cards)
    }

    /// Notes the bid of whoever is asked. There is no play if it is the last that is wanted.
    pub fn seal(&mut self) -> Option<Play> {
        let mut passed = self.sealing.as_ref().unwrap_or(&self.game).clone();
        let (seat, mut events) = (passed.view().waiting()?.seat, Vec::new());
        passed.act(seat, Action::Pass, &mut events).ok()?;
        (events.len() == 1).then(|| {
            self.sealing = Some(passed);
            Play::Sealed(seat)
        })
    }

    /// Takes a round of bids, in the order of their sealing. One that the rules refuse is a pass,
    /// and these are the seats that made one.
    pub fn open(&mut self, bids: impl Iterator<Item = Action>) -> (Play, Vec<Place>) {
        self.sealing = None;
        let (mut taken, mut refused) = (Vec::new(), Vec::new());
        for mut bid in bids {
            let Some(seat) = self.game.view().waiting().map(|it| it.seat) else { break };
            if self.game.view().check(seat, bid).is_err() {
                refused.push(Place(seat.index()));
                bid = Action::Pass;
            }
            self.take(Input::Act(seat, bid), Vec::new());
            taken.push((seat, bid));
        }
        (Play::Opened(taken), refused)
    }
}
