//! A recording of Bunco's machine: the first lesson's script, or a game from the window.

use super::Moment;
use super::moment::{COMPLETION, Move, trace};
use crate::bunco::machine::Input;
use crate::bunco::step::{Happening, Trace};
use crate::bunco::{Event, Game, Phase, Players, Seat, Sides, Table, Throw};
use crate::chart::bunco::SPEC;
use crate::chart::{Coverage, TransitionIx};

/// The game is kept at the start of each round, and the steps since then are played again.
#[derive(Clone, Debug)]
pub(crate) struct Reel {
    players: Players,
    steps: Vec<(Input, Option<TransitionIx>)>,
    /// The frame at which each round begins, and the game there.
    rounds: Vec<(usize, Game)>,
    latest: Game,
}

impl Reel {
    fn new(players: Players, sides: Sides) -> Self {
        let latest = Game::new(players.count(), sides);
        Self { players, steps: Vec::new(), rounds: vec![(0, latest.clone())], latest }
    }

    /// Ann and Bo, with six-sided dice, play lines that say `throw 1 2 3` or `next-round`.
    pub(super) fn of_script(script: &str) -> Option<Self> {
        let mut reel = Self::new(Players::new(["Ann", "Bo"]).ok()?, Sides::SIX);
        for line in script.lines() {
            reel.play(match line.strip_prefix("throw ") {
                Some(faces) => {
                    let faces: Vec<u8> = faces.split(' ').flat_map(str::parse::<u8>).collect();
                    Input::Throw(Throw::new(faces.try_into().ok()?)?)
                }
                None => (line == "next-round").then_some(Input::NextRound)?,
            });
        }
        Some(reel)
    }

    /// All that has happened at a table.
    pub fn of_table(table: &Table) -> Self {
        let mut reel = Self::new(table.players().clone(), table.game().sides());
        for roll in table.rolls() {
            if reel.latest.phase() == Phase::BetweenRounds {
                reel.play(Input::NextRound);
            }
            reel.play(Input::Throw(roll.throw));
        }
        if reel.latest.phase() != table.game().phase() {
            reel.play(Input::NextRound);
        }
        reel
    }

    /// Adds a step, and the automatic ones that follow it.
    fn play(&mut self, input: Input) {
        self.push(input);
        while !self.latest.is_at_rest() {
            self.push(Input::Continue);
        }
    }

    fn push(&mut self, input: Input) {
        self.steps.push((input, SPEC.enabled(&self.latest, &input).ok().flatten()));
        if self.latest.step(input).events().any(|event| matches!(event, Event::RoundBegan(_))) {
            self.rounds.push((self.steps.len(), self.latest.clone()));
        }
    }

    pub fn name(&self, seat: Seat) -> &str {
        self.players.names()[seat.index()].as_str()
    }

    /// The frame at which each round begins.
    pub fn round_starts(&self) -> impl Iterator<Item = usize> {
        self.rounds.iter().map(|&(frame, _)| frame)
    }

    pub fn game(&self, frame: usize) -> Game {
        let round = self.rounds.partition_point(|&(start, _)| start <= frame) - 1;
        let (start, mut game) = self.rounds[round].clone();
        for &(input, _) in &self.steps[start..frame] {
            game.step(input);
        }
        game
    }

    pub(super) fn last_frame(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn moment(&self, frame: usize) -> Moment {
        let steps = &self.steps[..frame];
        let first = steps.iter().rposition(|&(input, _)| input != Input::Continue).unwrap_or(0);
        let (mut game, mut remarks) = (self.game(first), Vec::new());
        for &(input, taken) in &steps[first..] {
            let step = game.step(input);
            let moves = step.happenings.iter().map(|happening| match *happening {
                Happening::Trace(Trace::Asked(state)) => Move::Asked(SPEC.index(state)),
                Happening::Trace(Trace::Exited(state)) => Move::Exited(SPEC.index(state)),
                Happening::Trace(Trace::Entered(state)) => Move::Entered(SPEC.index(state)),
                Happening::Event(event) => Move::Event(self.tell(event)),
            });
            let refusal = step.refusal.map(|refusal| Err((refusal.to_string(), refusal.rule())));
            if let Some(outcome) = refusal.or(taken.map(Ok)) {
                remarks.extend(trace(SPEC.chart(), &words(input), moves, outcome));
            }
        }
        let throws = game.sides().throws().take(1).map(Input::Throw);
        let inputs = throws.chain([Input::NextRound, Input::Continue]);
        Moment {
            leaf: SPEC.index(game.leaf()),
            taken: steps.last().and_then(|&(_, taken)| taken),
            possible: inputs.filter_map(|it| SPEC.enabled(&game, &it).ok().flatten()).collect(),
            storage: game.throw_being_scored().map(|throw| format!("throw: {throw}")),
            trace: remarks,
        }
    }

    pub(super) fn coverage(&self, frame: usize) -> Coverage {
        self.steps[..frame].iter().filter_map(|&(_, taken)| taken).collect()
    }

    fn tell(&self, event: Event) -> String {
        match event {
            Event::RoundBegan(target) => format!("The target is {target}"),
            Event::TurnBegan(seat) => format!("{} takes the dice", self.name(seat)),
            Event::Threw(roll) => {
                let (name, points) = (self.name(roll.seat), roll.score.points());
                format!("{name} scores {points}, and has {}", roll.round_score)
            }
            Event::TurnEnded(seat) => format!("{} gives up the dice", self.name(seat)),
            Event::RoundWon(seat) => format!("{} wins the round", self.name(seat)),
            Event::GameOver => "The game is over".to_owned(),
        }
    }
}

fn words(input: Input) -> String {
    match input {
        Input::Throw(throw) => {
            let [first, second, third] = throw.faces();
            format!("throw {first} {second} {third}")
        }
        Input::NextRound => "next-round".to_owned(),
        Input::Continue => COMPLETION.to_owned(),
    }
}
