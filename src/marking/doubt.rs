//! Arrows that no guard could make right.
//!
//! The search gives a guarded arrow the benefit of the doubt. Here each is held against the game's
//! own chart with all its guards but the house rules' left open, which allows more than any real
//! game does. So an arrow that never fits even that is surely wrong.

use std::collections::{BTreeSet, HashMap, HashSet};

use statechart::{Arrival, Explorer, Rest, Stall, StateIx, TransitionIx};

use super::Playable;
use super::search::{Clash, Position, Search, Stance, Visit};
use super::spelling::without_house_rules;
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
        let plain = without_house_rules(G::chart());
        let mut own = Explorer::new(&plain);
        let rests = own.reachable()?.into_iter();
        let rests: HashMap<_, _> = rests.map(|rest| (own.leaves(rest)[0], rest)).collect();
        let played = self.visits.iter().fold(Words::default(), |all, it| all | it.position.legal);
        let mut always = HashMap::new();
        for Position { leaf, legal, .. } in self.visits.iter().map(|it| &it.position) {
            always.entry(*leaf).and_modify(|it| *it = *it & *legal).or_insert(*legal);
        }
        let (mut met, mut sound, mut suspects) = (HashSet::new(), BTreeSet::new(), Vec::new());
        for visit in 0..self.visits.len() {
            let Visit { position, places, opening, .. } = self.visits[visit].clone();
            let is_new =
                |place: &Rest| met.insert((*place, opening, position.leaf, position.legal));
            for place in places.into_iter().filter(is_new) {
                for word in (self.stance(place)?.may & played).iter() {
                    let event = self.vocabulary.spelling(word);
                    let onward = own.answer(rests[&position.leaf], event)?;
                    for arrival in &self.explorer.answer(place, event)?.arrivals {
                        let stance = self.stance(arrival.rest)?;
                        let mut leaves = onward.arrivals.iter().map(|it| own.leaves(it.rest)[0]);
                        match leaves
                            .any(|leaf| self.could_be(&stance, leaf, always.get(&leaf).copied()))
                        {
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
        let mut best: Option<(usize, Clash)> = None;
        for suspect in suspects {
            let Some((arrow, event)) = self.culprit(&suspect, &sound, played)? else { continue };
            if best.as_ref().is_some_and(|(_, first)| first.never_right != Some(arrow)) {
                continue;
            }
            let bound = best.as_ref().map_or(usize::MAX, |&(misfits, _)| misfits);
            if let Some((misfits, clash)) = self.expose(&suspect, event, bound)? {
                best = Some((misfits, Clash { never_right: Some(arrow), ..clash }));
            }
        }
        Ok(best.map(|(_, clash)| clash))
    }

    /// An arrow that is part of no sound step: one of the suspect step's own; or else one that
    /// leaves where that step ends, with its event.
    fn culprit(
        &mut self,
        suspect: &Suspect,
        sound: &BTreeSet<TransitionIx>,
        played: Words,
    ) -> Result<Option<(TransitionIx, Option<String>)>, Stall> {
        let Arrival { rest, via, .. } = &suspect.arrival;
        if let Some(&arrow) =
            via.difference(sound).min_by_key(|&&it| self.chart[it].guard.is_none())
        {
            return Ok(Some((arrow, None)));
        }
        let Stance { must, stranger, .. } = self.stance(*rest)?;
        let words = (must & played).iter().map(|word| self.vocabulary.spelling(word).to_owned());
        for event in stranger.into_iter().chain(words) {
            if let Some(&arrow) =
                self.explorer.answer(*rest, &event)?.arrows.difference(sound).next()
            {
                return Ok(Some((arrow, Some(event))));
            }
        }
        Ok(None)
    }

    /// Whether a place in the diagram could stand for a state of the game's, given what was always
    /// legal there if any game got there.
    fn could_be(&self, stance: &Stance, leaf: StateIx, always: Option<Words>) -> bool {
        let heard = self.vocabulary.heard_in(leaf);
        let goes_on = match always {
            _ if heard.is_empty() => stance.may.is_empty(),
            Some(always) => (always - stance.may).is_empty(),
            None => !((stance.may & heard) - self.vocabulary.named(G::OPTIONAL)).is_empty(),
        };
        goes_on && stance.stranger.is_none() && (stance.must - heard).is_empty()
    }

    /// A real game in which the suspect step goes wrong, at once or at the next event, which may be
    /// named. The fewer ways it goes wrong in, the plainer it is, and it must beat `bound`.
    fn expose(
        &mut self,
        suspect: &Suspect,
        wanted: Option<String>,
        bound: usize,
    ) -> Result<Option<(usize, Clash)>, Stall> {
        let &Suspect { visit, place, word, .. } = suspect;
        let before = Visit { places: vec![place], ..self.visits[visit].clone() };
        if !self.vocabulary.heard_in(before.position.leaf).contains(word) {
            let event = self.vocabulary.spelling(word).to_owned();
            let clash = Clash { visit, place, event, never_right: None };
            return Ok((bound > 0 && wanted.is_none()).then_some((0, clash)));
        }
        let (place, mut found) = (suspect.arrival.rest, Vec::new());
        for (input, position) in self.outcomes(&before.position, word) {
            let misfits = self.misfits(place, &position)?;
            let event =
                misfits.iter().find(|&it| wanted.as_ref().is_none_or(|wanted| it == wanted));
            found.extend(event.map(|event| (misfits.len(), event.clone(), input, position)));
        }
        let plainest = found.into_iter().min_by_key(|it| it.0).filter(|it| it.0 < bound);
        Ok(plainest.map(|(misfits, event, input, position)| {
            let (opening, from) = (before.opening, Some((self.visits.len(), word, input)));
            self.visits.extend([before, Visit { position, places: vec![place], opening, from }]);
            (misfits, Clash { visit: self.visits.len() - 1, place, event, never_right: None })
        }))
    }
}
