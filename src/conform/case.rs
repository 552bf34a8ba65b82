//! A game to put to a program: a position at the start of a turn, and what is then tried.

use std::sync::Arc;

use crate::Rule;
use crate::edition::{Draft, Edition, Effect};
use crate::game::snapshot::Phase;
use crate::game::{Action, Breach, Event, Game, Prompt, Seat, Snapshot, Token};
use crate::notation::scenario::{BuiltIn, Fact, Statement};
use crate::notation::{Scenario, Spelled};

/// An input, and whether the rules allow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub input: Spelled,
    pub is_legal: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Case {
    /// What a scenario calls its edition, if it has to.
    pub edition: Option<Arc<str>>,
    pub opening: Stand,
    pub moves: Vec<Move>,
}

/// A game, and its round, which it counts itself only under a round limit.
#[derive(Clone, Debug)]
pub(super) struct Stand {
    pub game: Game,
    pub round: u32,
    /// Whether the game has been seen to be in a round that has, or has not, begun (END-2).
    is_round_known: bool,
}

pub(super) fn seat_of(snapshot: &Snapshot, token: Token) -> Option<Seat> {
    Seat::ALL.get(snapshot.players.iter().position(|player| player.token == token)?).copied()
}

/// The game as `given` lines would set it up.
pub(super) fn opened(edition: Arc<Edition>, mut snapshot: Snapshot) -> Result<Game, Breach> {
    snapshot.begin_turn();
    Game::restore(edition, &snapshot)
}

impl Stand {
    /// The opening of a case, if the rules allow it and a `start` line can say all of it.
    pub fn opening(edition: Arc<Edition>, snapshot: Snapshot) -> Option<Self> {
        let is_fresh = snapshot.waiting == Phase::Roll
            && snapshot.players.get(snapshot.turn.index()).is_some_and(|mover| mover.jailed == 0)
            && (snapshot.doubles, snapshot.offers) == (0, 0)
            && snapshot.extra_throws.is_none()
            && !(snapshot.asked_to_retire || snapshot.time_is_up)
            && snapshot.players.iter().all(|player| !player.misses);
        let (round, is_round_known) = (snapshot.round, snapshot.turn == Seat::First);
        Some(Self {
            game: is_fresh.then(|| opened(edition, snapshot).ok())??,
            round,
            is_round_known,
        })
    }

    /// The opening of another case, made from this position with some changes.
    pub fn edited(&self, edit: impl FnOnce(&mut Snapshot)) -> Option<Self> {
        let mut snapshot = Snapshot { round: self.round, ..self.game.snapshot() };
        edit(&mut snapshot);
        Self::opening(self.game.view().edition().clone(), snapshot)
    }

    /// Takes an input, and gives its events if it is legal.
    pub fn play(&mut self, input: Spelled) -> Option<Vec<Event>> {
        let mut events = Vec::new();
        self.game.apply(&input.input(self.game.view()).ok()?, &mut events).ok()?;
        self.round += events.iter().filter(|&&event| event == Event::RoundBegan).count() as u32;
        self.is_round_known |= events.iter().any(|event| matches!(event, Event::Threw(..)));
        Some(events)
    }

    /// Whether a program could know the answer to an input from the protocol and the rules.
    pub fn is_fair_to_ask(&self, input: Spelled) -> bool {
        let view = self.game.view();
        match input {
            Spelled::HandOver(..) => false,
            Spelled::TimeUp => self.is_round_known && view.verdict().is_none(),
            Spelled::Act(token, _) if view.seat_of(token).is_none() => false,
            // The protocol promises no field for the fee.
            Spelled::Act(_, action) if self.charges_the_fee(action) => {
                view.edition().jail_fee() == Draft::default().jail_fee
                    && !self.mixes_turn_cards(input)
            }
            Spelled::Act(..) => !self.mixes_turn_cards(input),
        }
    }

    /// Whether an action pays the jail fee, or is a last try that may (HOUSE-8).
    fn charges_the_fee(&self, action: Action) -> bool {
        let view = self.game.view();
        match (action, view.waiting().map(|it| it.prompt)) {
            (Action::Pay, Some(Prompt::Jail)) => true,
            (Action::Roll(throw), _) => !throw.is_double() && view.turns_to_miss(view.turn()) == 1,
            _ => false,
        }
    }

    /// Whether a card's throw meets a double, or a card's lost turn meets another (CARD-10).
    fn mixes_turn_cards(&self, input: Spelled) -> bool {
        let (view, mut after) = (self.game.view(), self.clone());
        let events = after.play(input).unwrap_or_default();
        events.into_iter().any(|event| match event {
            Event::Drew(seat, card) => match view.edition().card(card).effect {
                Effect::Again => after.game.view().doubles_in_turn() > 0,
                effect => effect == Effect::Miss && view.misses_next_turn(seat),
            },
            Event::Jailed(seat, _) => view.misses_next_turn(seat),
            _ => false,
        })
    }
}

impl Case {
    /// A scenario's opening and inputs. The program is held to our machine, and so to all that the
    /// scenario expects.
    pub fn of(built_in: BuiltIn) -> Option<(Self, Scenario)> {
        let (scenario, run) = (built_in.scenario().ok()?, built_in.start().ok()?);
        let (mut snapshot, mut moves) = (run.game().snapshot(), Vec::new());
        for line in &scenario.script {
            match line.statement {
                Statement::Given(Fact::Round(round)) => snapshot.round = round,
                Statement::Play(input) => moves.push(Move { input, is_legal: true }),
                Statement::Refuse(input, _) => moves.push(Move { input, is_legal: false }),
                _ => {}
            }
        }
        let opening = Stand::opening(run.game().view().edition().clone(), snapshot)?;
        let name = scenario.edition.as_ref().map_or("standard", |(_, name)| name);
        Some((Self { edition: Some(name.into()), opening, moves }, scenario))
    }

    /// Whether each move is as legal as it says, and fair to ask.
    pub fn is_sound(&self) -> bool {
        let mut stand = self.opening.clone();
        (self.moves.iter()).all(|it| {
            stand.is_fair_to_ask(it.input) && stand.play(it.input).is_some() == it.is_legal
        })
    }

    /// The house rules that it is played with.
    pub fn house_rules(&self) -> Vec<Rule> {
        let chosen = self.opening.game.view().options().chosen();
        chosen.filter(|it| it.row.is_house_rule()).map(|it| it.row.rule).collect()
    }

    /// Whether it is evidence on a rule. With house rules, it is evidence only on those.
    pub fn bears_on(&self, rule: Rule) -> bool {
        let house_rules = self.house_rules();
        house_rules.is_empty() || house_rules.contains(&rule)
    }

    pub fn is_on_a_small_board(&self) -> bool {
        self.edition.as_deref().is_some_and(|name| name.starts_with("tiny-"))
    }

    /// The game before each move, and after the last.
    pub fn stands(&self) -> Vec<Stand> {
        let mut stands = vec![self.opening.clone()];
        for (place, it) in self.moves.iter().enumerate() {
            stands.push(stands[place].clone());
            stands[place + 1].play(it.input);
        }
        stands
    }

    /// What is left of it from the start of each turn, with how many moves that leaves out.
    pub fn tails(&self) -> impl DoubleEndedIterator<Item = (usize, Self)> {
        self.stands().into_iter().enumerate().filter_map(|(place, stand)| {
            let (opening, moves) = (stand.edited(|_| ())?, self.moves[place..].to_vec());
            Some((place, Self { edition: self.edition.clone(), opening, moves }))
        })
    }

    /// What can still be tried once the move at this place has gone wrong: the same turn without
    /// it if it changes nothing, and otherwise the turns that follow.
    pub fn resumed_after(&self, place: usize) -> Option<Self> {
        let rest = if self.moves[place].is_legal {
            self.tails().find(|&(from, _)| from > place)?.1
        } else {
            let (from, mut rest) = self.tails().rfind(|&(from, _)| from <= place)?;
            rest.moves.remove(place - from);
            (place + 1 < self.moves.len()).then_some(rest)?
        };
        (!rest.moves.is_empty()).then_some(rest)
    }

    /// The scenario that plays it, and then expects these facts.
    pub fn scenario(&self, expected: impl IntoIterator<Item = Fact>) -> Scenario {
        let mut scenario = Scenario::starting_from(&self.opening.game, self.opening.round);
        scenario.edition = self.edition.as_deref().map(|name| (0, name.to_owned()));
        for line in &mut scenario.script {
            // Under the cards that are lifted to the top, the rest are in sheet order anyway.
            if let Statement::Given(Fact::Deck(_, cards)) = &mut line.statement {
                cards.truncate(
                    cards.windows(2).rposition(|two| two[0] > two[1]).map_or(1, |it| it + 1),
                );
            }
        }
        for &Move { input, is_legal } in &self.moves {
            scenario.push(if is_legal {
                Statement::Play(input)
            } else {
                Statement::Refuse(input, None)
            });
        }
        for fact in expected.into_iter().map(Statement::Expect) {
            if scenario.script.iter().all(|line| line.statement != fact) {
                scenario.push(fact);
            }
        }
        scenario
    }
}
