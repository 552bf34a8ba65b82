//! Keeps a game moving whatever its computers do.

use super::{Agent, harmless};
use crate::dice::Generator;
use crate::game::{Action, Game, Prompt, Sink, View, Waiting};

/// Whose choice an action was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conduct {
    /// The agent's own, or a throw of the dice.
    Sound,
    /// The referee's, as the agent's was refused or its turn had gone on too long.
    Fault,
}

/// Puts a game's questions to agents, and counts the actions of the turn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Referee {
    actions: u16,
}

impl Referee {
    /// Selling back is lossless, so a computer could rearrange its property for ever. After this
    /// many actions in one turn, the turn is ended for it.
    pub const MAX_ACTIONS: u16 = 500;
    /// The cause of a fault that the agent does not explain.
    pub const USUAL_FAULT: &str = "its answer was illegal, or its turn went on too long";

    /// Takes one action for the seat that the game is waiting for, and gives it.
    #[inline(always)]
    pub fn play<A: Agent + ?Sized>(
        &mut self,
        game: &mut Game,
        waiting: Waiting,
        agent: &mut A,
        dice: &mut Generator,
        sink: &mut impl Sink,
    ) -> (Action, Conduct) {
        self.play_with::<false, A>(game, waiting, agent, dice, sink)
    }

    /// The same, with the machine's busiest steps copied into the caller if `INLINE`.
    #[inline(always)]
    pub fn play_with<const INLINE: bool, A: Agent + ?Sized>(
        &mut self,
        game: &mut Game,
        waiting: Waiting,
        agent: &mut A,
        dice: &mut Generator,
        sink: &mut impl Sink,
    ) -> (Action, Conduct) {
        let action = if let Prompt::Roll = waiting.prompt {
            self.note_throw(game.view());
            Action::Roll(dice.throw())
        } else if self.allow_one_more(game.view(), waiting) {
            agent.decide(game.view(), waiting)
        } else {
            return (Self::step_in(game, sink), Conduct::Fault);
        };
        let taken = match INLINE {
            true => game.act_inline(waiting.seat, action, sink),
            false => game.act(waiting.seat, action, sink),
        };
        match taken {
            Ok(()) => (action, Conduct::Sound),
            Err(_) => (Self::step_in(game, sink), Conduct::Fault),
        }
    }

    /// To be told before each throw: the first of a turn starts the count again.
    #[inline(always)]
    pub fn note_throw(&mut self, view: View<'_>) {
        if !view.throw_is_due() {
            self.actions = 0;
        }
    }

    /// Counts a decision, and says whether it is still the agent's to make. One made in another
    /// player's turn always is, as the rules bound those.
    #[inline(always)]
    pub fn allow_one_more(&mut self, view: View<'_>, waiting: Waiting) -> bool {
        if waiting.seat != view.turn() {
            return true;
        }
        self.actions = self.actions.saturating_add(1);
        // A prisoner's turn begins before any throw, so the count is still that of the turn before.
        self.actions <= Self::MAX_ACTIONS || view.turns_to_miss(waiting.seat) > 0
    }

    #[cold]
    fn step_in(game: &mut Game, sink: &mut impl Sink) -> Action {
        let waiting = game.view().waiting().expect("a refusal changes nothing");
        let action = harmless(game.view(), waiting);
        game.act(waiting.seat, action, sink).expect("the harmless action is always legal");
        action
    }
}
