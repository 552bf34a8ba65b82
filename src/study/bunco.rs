//! A recording of Bunco's machine, for the first lesson.

use super::Moment;
use super::moment::{COMPLETION, Move, trace};
use crate::bunco::machine::Input;
use crate::bunco::step::{Happening, Trace};
use crate::bunco::{Event, Game, PlayerCount, Seat, Sides, Throw};
use crate::chart::Coverage;
use crate::chart::bunco::SPEC;

const NAMES: [&str; 2] = ["Ann", "Bo"];

/// Two players with six-sided dice. It is short, so every frame is kept.
#[derive(Clone, Debug)]
pub(crate) struct Reel {
    game: Game,
    moments: Vec<Moment>,
}

impl Reel {
    pub(super) fn new() -> Self {
        let mut reel =
            Self { game: Game::new(PlayerCount::FEWEST, Sides::SIX), moments: Vec::new() };
        reel.moments.push(reel.standing());
        reel
    }

    /// Plays `throw 1 2 3` or `next-round`, with the automatic steps after it.
    pub(super) fn play(&mut self, line: &str) -> Option<()> {
        let mut input = match line.strip_prefix("throw ") {
            Some(faces) => {
                let faces: Vec<u8> = faces.split(' ').flat_map(str::parse).collect();
                Input::Throw(Throw::new(faces.try_into().ok()?)?)
            }
            None => (line == "next-round").then_some(Input::NextRound)?,
        };
        let (mut words, mut remarks) = (line, Vec::new());
        loop {
            let (step, taken) = crate::chart::bunco::step(&mut self.game, input).ok()?;
            let moves = step.happenings.iter().map(|happening| match *happening {
                Happening::Trace(Trace::Asked(state)) => Move::Asked(SPEC.index(state)),
                Happening::Trace(Trace::Exited(state)) => Move::Exited(SPEC.index(state)),
                Happening::Trace(Trace::Entered(state)) => Move::Entered(SPEC.index(state)),
                Happening::Event(event) => Move::Event(tell(event)),
            });
            let refusal = step.refusal.map(|refusal| Err((refusal.to_string(), refusal.rule())));
            remarks.extend(trace(SPEC.chart(), words, moves, refusal.or(taken.map(Ok))?));
            self.moments.push(Moment { taken, trace: remarks.clone(), ..self.standing() });
            if self.game.is_at_rest() {
                return Some(());
            }
            (input, words) = (Input::Continue, COMPLETION);
        }
    }

    /// The game as it stands, with nothing of how it came to.
    fn standing(&self) -> Moment {
        let throws = self.game.sides().throws().take(1).map(Input::Throw);
        let inputs = throws.chain([Input::NextRound, Input::Continue]);
        Moment {
            leaf: SPEC.index(self.game.leaf()),
            taken: None,
            possible: inputs
                .filter_map(|it| SPEC.enabled(&self.game, &it).ok().flatten())
                .collect(),
            storage: self.game.throw_being_scored().map(|throw| format!("throw: {throw}")),
            trace: Vec::new(),
        }
    }

    pub(super) fn last_frame(&self) -> usize {
        self.moments.len() - 1
    }

    pub(super) fn moment(&self, frame: usize) -> Moment {
        self.moments[frame].clone()
    }

    pub(super) fn coverage(&self, frame: usize) -> Coverage {
        self.moments[..=frame].iter().filter_map(|moment| moment.taken).collect()
    }
}

fn tell(event: Event) -> String {
    let name = |seat: Seat| NAMES[seat.index()];
    match event {
        Event::RoundBegan(target) => format!("The target is {target}"),
        Event::TurnBegan(seat) => format!("{} takes the dice", name(seat)),
        Event::Threw(roll) => {
            format!(
                "{} scores {}, and has {}",
                name(roll.seat),
                roll.score.points(),
                roll.round_score
            )
        }
        Event::TurnEnded(seat) => format!("{} gives up the dice", name(seat)),
        Event::RoundWon(seat) => format!("{} wins the round", name(seat)),
        Event::GameOver => "The game is over".to_owned(),
    }
}
