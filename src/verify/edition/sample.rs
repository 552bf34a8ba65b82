//! Positions drawn by lot from random games, with every action tried in each.

use std::collections::HashMap;

use rayon::prelude::*;
use statechart::{StateIx, StateKind, Statechart};

use super::play::Played;
use super::{Bench, told};
use crate::check::moves;
use crate::dice::Generator;
use crate::edition::Money;
use crate::game::machine::Input;
use crate::game::{Action, Bundle, Control, Offer, Prompt, Seat, Tycoon, View};
use crate::text::{counted, grouped};
use crate::verify::evidence::Evidence;
use crate::verify::trials::SEED;
use crate::verify::watch::{Universe, Watched, expect_a_way_out, permits};

/// The positions of each waiting state.
const SAMPLES: usize = 100;
/// The most legal trade offers that are tried in one of them.
const OFFERS: usize = 200;

/// A game, and how many of its inputs have been played.
type Sample<'a> = (&'a Played, usize);

impl Bench<'_> {
    /// Gives the number of waiting states that came up in none of the games.
    pub(super) fn sample(self, games: &[Played], trial: &mut Evidence) -> usize {
        let mut met = HashMap::<StateIx, Vec<Sample<'_>>>::new();
        for played in games {
            let mut watched = Watched::new(played.start.clone());
            for (done, &input) in played.inputs.iter().enumerate() {
                met.entry(Tycoon::leaf(&watched.game)).or_default().push((played, done));
                watched.replay(self.subject, input);
            }
        }
        let mut unmet = 0;
        for (id, state) in Tycoon::chart().states().filter(|it| it.1.kind == StateKind::Waiting) {
            let mut samples = met.remove(&id).unwrap_or_default();
            Generator::new(SEED).shuffle(&mut samples);
            samples.truncate(SAMPLES);
            unmet += usize::from(samples.is_empty());
            let tried = format!("{}: {}", state.name, counted(samples.len(), "position"));
            let counts: Vec<_> = samples.par_iter().map(|&it| self.try_everything(it)).collect();
            match counts
                .into_iter()
                .try_fold([0; 2], |sum, it| it.map(|it| [0, 1].map(|at| sum[at] + it[at])))
            {
                Ok([0, 0]) => trial.record(tried, "It did not come up.", true),
                Ok(counts) => {
                    let [legal, illegal] = counts.map(grouped);
                    let result = format!(
                        "{legal} legal inputs keep every invariant; {illegal} others are refused."
                    );
                    trial.record(tried, result, true);
                }
                Err(fault) => trial.record(tried, fault, false),
            }
        }
        unmet
    }

    /// Gives how many inputs were legal, and how many were not.
    fn try_everything(
        self,
        (Played { start, inputs }, done): Sample<'_>,
    ) -> Result<[usize; 2], String> {
        let (mut watched, past) = (Watched::new(start.clone()), &inputs[..done]);
        past.iter().for_each(|&input| watched.replay(self.subject, input));
        let mut illegal = everything(watched.game.view());
        let legal: Vec<_> =
            illegal.extract_if(.., |input| permits(&watched.game, *input)).collect();
        (watched.expect_refusals(self.subject, illegal.iter().copied()))
            .and_then(|()| expect_a_way_out(self.subject, &watched.game))
            .map_err(|violation| told(start, past, &violation))?;
        for &input in &legal {
            let played = watched.clone().play(self.subject, input);
            played.map_err(|violation| told(start, &[past, &[input]].concat(), &violation))?;
        }
        Ok([legal.len(), illegal.len()])
    }
}

/// Each verb on each square from every seat, each legal bid and those just outside, trade offers
/// both sound and not, the clock, and each change of seat.
fn everything(view: View<'_>) -> Vec<Input> {
    let mut actions = Universe::new(view).actions().to_vec();
    let Some(waiting) = view.waiting() else { return Vec::new() };
    let (pound, cash) = (Money::new(1), view.cash(waiting.seat));
    let least = if let Prompt::Bid { min, .. } = waiting.prompt { min } else { pound };
    actions.extend([least - pound, least, cash + pound].map(Action::Bid));
    for partner in view.seats().iter() {
        let sides = |seat| {
            let deeds = [view.holdings(seat), view.edition().properties()].map(Bundle::of);
            let sums =
                [pound, view.cash(seat) + pound].map(|cash| Bundle { cash, ..Bundle::default() });
            deeds.into_iter().chain(sums)
        };
        let to = view.token(partner);
        let offers = |give| sides(partner).map(move |take| Action::Trade(Offer { to, give, take }));
        actions.extend(sides(waiting.seat).flat_map(offers));
    }
    let mut inputs = vec![Input::TimeUp];
    for seat in Seat::ALL.into_iter().take(view.seats().len() + 1) {
        inputs.extend(actions.iter().map(|&action| Input::Act(seat, action)));
        inputs.extend([Control::Person, Control::Computer].map(|to| Input::HandOver(seat, to)));
    }
    let mut deals = moves::every(view).actions;
    deals.retain(|action| matches!(action, Action::Bid(_) | Action::Trade(_)));
    if matches!(waiting.prompt, Prompt::Manage | Prompt::Trade(_)) {
        Generator::new(SEED).shuffle(&mut deals);
        deals.truncate(OFFERS);
    }
    inputs.extend(deals.into_iter().map(|action| Input::Act(waiting.seat, action)));
    inputs
}
