//! Arrows that no guard could make right.
//!
//! The search gives a guarded arrow the benefit of the doubt. Here each is held against the game's
//! own chart with all its guards left open, which allows more than any real game does. So an arrow
//! that never fits even that is surely wrong.

use std::collections::{BTreeSet, HashMap, HashSet};

use statechart::{Arrival, Explorer, Rest, Stall, StateIx};

use super::Playable;
use super::search::{Clash, Search, Stance, Visit};
use super::words::{Word, Words};

/// A step of the diagram's that the game has nothing like.
struct Suspect {
    visit: usize,
    place: Rest,
    word: Word,
    arrival: Arrival,
}

impl<G: Playable> Search<'_, G> {
    /// After a search that found nothing: the nearest arrow that is never right.
    pub fn doubt(&mut self) -> Result<Option<Clash>, Stall> {
        let mut own = Explorer::new(G::chart());
        let rests = own.reachable()?.into_iter();
        let rests: HashMap<_, _> = rests.map(|rest| (own.leaves(rest)[0], rest)).collect();
        let played = self.visits.iter().fold(Words::default(), |all, it| all | it.position.legal);
        let (mut met, mut sound, mut suspects) = (HashSet::new(), BTreeSet::new(), Vec::new());
        for visit in 0..self.visits.len() {
            let Visit { position, places, .. } = self.visits[visit].clone();
            let is_new = |place: &Rest| met.insert((*place, position.leaf, position.legal));
            for place in places.into_iter().filter(is_new) {
                for word in (self.stance(place)?.may & played).iter() {
                    let event = self.vocabulary.spelling(word);
                    let onward = own.answer(rests[&position.leaf], event)?;
                    for arrival in &self.explorer.answer(place, event)?.arrivals {
                        let stance = self.stance(arrival.rest)?;
                        let mut leaves = onward.arrivals.iter().map(|it| own.leaves(it.rest)[0]);
                        match leaves.any(|leaf| self.could_be(&stance, leaf)) {
                            true => sound.extend(arrival.via.iter().copied()),
                            false => suspects.push(Suspect {
                                visit,
                                place,
                                word,
                                arrival: arrival.clone(),
                            }),
                        }
                    }
                }
            }
        }
        for suspect in suspects {
            let unsound = suspect.arrival.via.difference(&sound).copied();
            let Some(arrow) = unsound.min_by_key(|&it| self.chart[it].guard.is_none()) else {
                continue;
            };
            if let Some(clash) = self.expose(&suspect)? {
                return Ok(Some(Clash { never_right: Some(arrow), ..clash }));
            }
        }
        Ok(None)
    }

    /// Whether a place in the diagram could stand for a state of the game's.
    fn could_be(&self, stance: &Stance, leaf: StateIx) -> bool {
        let heard = self.vocabulary.heard_in(leaf);
        let goes_on = self.way_on(leaf).map_or(stance.may.is_empty(), |word| {
            let is_optional = !self.scope.contains(word) && !(stance.may & heard).is_empty();
            stance.may.contains(word) || is_optional
        });
        goes_on && stance.stranger.is_none() && (stance.must - heard).is_empty()
    }

    /// A real game in which the suspect step goes wrong, at once or at the next event.
    fn expose(&mut self, suspect: &Suspect) -> Result<Option<Clash>, Stall> {
        let &Suspect { visit, place, word, .. } = suspect;
        let before = Visit { places: vec![place], ..self.visits[visit].clone() };
        if !self.vocabulary.heard_in(before.position.leaf).contains(word) {
            let event = self.vocabulary.spelling(word).to_owned();
            return Ok(Some(Clash { visit, place, event, never_right: None }));
        }
        let place = suspect.arrival.rest;
        for (input, position) in self.outcomes(&before.position, word) {
            if let Some(event) = self.misfits(place, &position)?.into_iter().next() {
                let (opening, from) = (before.opening, Some((self.visits.len(), word, input)));
                self.visits
                    .extend([before, Visit { position, places: vec![place], opening, from }]);
                let visit = self.visits.len() - 1;
                return Ok(Some(Clash { visit, place, event, never_right: None }));
            }
        }
        Ok(None)
    }
}
