//! Random games under watch, at tables of every size and with every option.

use rayon::prelude::*;

use super::{Bench, told};
use crate::agent::{Agent, Random};
use crate::dice::Generator;
use crate::edition::Money;
use crate::game::machine::Input;
use crate::game::{
    Action, Buildings, Control, Game, Prompt, Setting, Setup, Snapshot, View, Waiting,
};
use crate::text::grouped;
use crate::verify::evidence::Evidence;
use crate::verify::trials::SEED;
use crate::verify::watch::{Universe, Watched};

const GAMES: u64 = 120;
const MAX_ACTIONS: usize = 500;

/// A game that kept every invariant.
pub(super) struct Played {
    pub start: Game,
    pub inputs: Vec<Input>,
}

impl Bench<'_> {
    /// Gives the sound games.
    pub(super) fn random_games(self, trial: &mut Evidence) -> Vec<Played> {
        let games: Vec<_> = (0..GAMES).into_par_iter().map(|it| self.random_game(it)).collect();
        let tried = format!("{GAMES} random games of two to six players");
        let fault = games.iter().find_map(|game| game.as_ref().err()).cloned();
        let sound: Vec<_> = games.into_iter().flatten().collect();
        let actions = grouped(sound.iter().map(|game| game.inputs.len()).sum::<usize>());
        match fault {
            Some(fault) => trial.record(tried, fault, false),
            None => {
                trial.record(tried, format!("All {actions} actions keep every invariant."), true)
            }
        }
        sound
    }

    fn random_game(self, number: u64) -> Result<Played, String> {
        let mut lot = Generator::new(SEED.part(number));
        let start = self.deal(number, &mut lot);
        let (mut agent, universe) =
            (Random::new(SEED.part(GAMES + number)), Universe::new(start.view()));
        let (mut watched, mut inputs) = (Watched::new(start.clone()), Vec::new());
        while let Some(waiting) =
            watched.game.view().waiting().filter(|_| inputs.len() < MAX_ACTIONS)
        {
            let input = Input::Act(
                waiting.seat,
                choose(watched.game.view(), waiting, &mut agent, &mut lot),
            );
            inputs.push(input);
            let checked =
                watched.play(self.subject, input).and_then(|_| watched.examine(&universe));
            checked.map_err(|violation| told(&start, &inputs, &violation))?;
        }
        Ok(Played { start, inputs })
    }

    /// A third of the games begin at the beginning. Random players seldom complete a group, so in
    /// the rest much of the board is dealt out and built on, and cash is short.
    fn deal(self, number: u64, lot: &mut Generator) -> Game {
        let seats = 2 + number as usize % 5;
        let mut setup = Setup::computers(seats);
        if number.is_multiple_of(4) {
            setup.players.iter_mut().for_each(|(_, control)| *control = Control::Person);
        }
        // Half of the games have house rules. The last value that an option is given holds.
        let is_drawn = |it: &Setting| number % 8 < 4 || !it.row.is_house_rule();
        let mut settings = Vec::from_iter(Setting::all().filter(is_drawn));
        lot.shuffle(&mut settings);
        settings.into_iter().for_each(|it| setup.options.set(it));
        let mut position = Snapshot::opening(self.edition, &setup);
        position.decks.iter_mut().for_each(|deck| lot.shuffle(deck));
        if !number.is_multiple_of(3) {
            for player in &mut position.players {
                (player.lapped, player.cash) =
                    (true, Money::new(lot.below(player.cash.pounds() + 1)));
            }
            for family in self.edition.families() {
                let Some(owner) =
                    position.players.get_mut(lot.below(seats as u64 * 3 / 2) as usize)
                else {
                    continue;
                };
                owner.owns = owner.owns | family;
                let level = Buildings::new(lot.below(8) as u8).unwrap_or_default();
                position
                    .buildings
                    .extend((family & self.edition.streets()).iter().map(|it| (it, level)));
            }
        }
        Game::restore(self.edition.clone(), &position).expect("the deal keeps the rules")
    }
}

/// Any legal action, with a lean to those that move the game on and to bids that tie.
fn choose(view: View<'_>, waiting: Waiting, agent: &mut Random, lot: &mut Generator) -> Action {
    let lean = match waiting.prompt {
        Prompt::Manage => Action::End,
        Prompt::Bid { min, .. } => Action::Bid(min),
        Prompt::Offer(_) => Action::Decline,
        Prompt::Vote => Action::Reject,
        _ => return agent.decide(view, waiting),
    };
    if lot.below(2) == 0 { lean } else { agent.decide(view, waiting) }
}
