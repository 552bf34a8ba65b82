//! A game's history, apart from its table, and the decisions in it.

use super::Course;
use crate::game::{Action, Control, Game, Prompt, Seat};
use crate::notation::Spelled;

/// All that has been done in a game.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub opening: Game,
    /// One for each entry of the history.
    pub moves: Vec<Move>,
}

/// One entry of a history.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub round: u32,
    /// About how many rounds the clock had left, in a game against it.
    pub rounds_left: Option<u32>,
    pub input: Spelled,
}

/// One question, and all that a player did about it.
pub(super) struct Decision {
    /// The place in the history of its first action.
    pub index: usize,
    pub game: Game,
    pub made: Course,
}

impl Record {
    /// The game as it stood before an entry, or with the number of entries, as it stands now.
    pub fn game_before(&self, index: usize) -> Option<Game> {
        self.games().nth(index)
    }

    /// The entries that begin an answer to a question with more than one.
    #[cfg(feature = "gui")]
    pub fn turning_points(&self) -> impl Iterator<Item = usize> {
        let mut in_hand = None;
        self.games().zip(&self.moves).enumerate().filter_map(move |(index, (game, entry))| {
            let (view, Spelled::Act(_, action)) = (game.view(), entry.input) else { return None };
            let waiting = view.waiting()?;
            let is_first = in_hand != Some(waiting);
            in_hand = action.rearranges().then_some(waiting);
            let has_choices = match waiting.prompt {
                Prompt::Roll | Prompt::Vote => false,
                Prompt::Manage => !view.holdings(waiting.seat).is_empty(),
                _ => true,
            };
            (is_first && has_choices).then_some(index)
        })
    }

    /// The game before each move and after the last. It stops where a history from before a change
    /// to the rules no longer makes sense.
    pub(super) fn games(&self) -> impl Iterator<Item = Game> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.opening.clone()), move |game| {
            let (mut game, next) = (game.clone(), moves.next()?);
            game.expect_rounds(next.rounds_left);
            game.apply(&next.input.input(game.view()).ok()?, &mut ()).ok()?;
            Some(game)
        })
    }

    /// A seat's decisions: its person's, if it has had one. An offer that came to nothing is none,
    /// nor is a retirement.
    pub(super) fn decisions(&self, seat: Seat) -> Vec<Decision> {
        let is_a_persons = self.games().any(|game| game.view().control(seat) == Control::Person);
        let mut decisions = Vec::new();
        // The question in hand: its place, its game and the actions so far.
        let mut open: Option<(usize, Game, Vec<Action>)> = None;
        for (index, (game, entry)) in self.games().zip(&self.moves).enumerate() {
            let (view, Spelled::Act(_, action)) = (game.view(), entry.input) else { continue };
            let is_theirs = view.waiting().is_some_and(|it| it.seat == seat)
                && (!is_a_persons || view.control(seat) == Control::Person);
            let is_another =
                |(_, first, _): &mut (_, Game, _)| first.view().waiting() != view.waiting();
            // A debt is settled by no action of its own, and an offer by the other side's.
            if let Some((index, game, mut actions)) = open.take_if(is_another) {
                let is_offer = matches!(actions.last(), Some(Action::Trade(_)));
                let is_debt = game
                    .view()
                    .waiting()
                    .is_some_and(|it| matches!(it.prompt, Prompt::Debt { .. }));
                actions.extend(is_offer.then_some(action));
                if is_debt || (is_offer && action == Action::Accept) {
                    decisions.push(Decision::new(index, game, actions));
                }
            }
            if !is_theirs || matches!(action, Action::Roll(_) | Action::Retire) {
                open = None;
                continue;
            }
            open.get_or_insert_with(|| (index, game.clone(), Vec::new())).2.push(action);
            let is_settled = !action.rearranges() && !matches!(action, Action::Trade(_));
            if let Some((index, game, actions)) = open.take_if(|_| is_settled) {
                decisions.push(Decision::new(index, game, actions));
            }
        }
        decisions.retain(|it| it.game.view().waiting().is_some_and(|it| it.prompt != Prompt::Vote));
        decisions
    }
}

impl Decision {
    fn new(index: usize, game: Game, actions: Vec<Action>) -> Self {
        Self { index, made: Course::new(game.view(), actions), game }
    }
}
