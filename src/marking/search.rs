//! Real games, the shortest first, each with the places in a diagram that fit it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use statechart::{Chart, Explorer, Rest, Stall, StateIx, TransitionIx};

use super::Playable;
use super::words::{Vocabulary, Word, Words};

/// What playing one input counts for, against the limit on comparing.
const COST_OF_A_MOVE: usize = 60;

/// What a diagram does with each action, in one of its configurations.
#[derive(Clone, Debug, Default)]
pub(super) struct Stance {
    /// Those that it takes if its guards fall well.
    pub may: Words,
    /// Those that it takes however they fall.
    pub must: Words,
    /// An event that it waits for, and that is no action of the game's.
    pub stranger: Option<String>,
    /// Whether it is only passing through, and rests there because every guard may be false.
    is_passing: bool,
}

/// A real game at rest.
#[derive(Clone)]
pub(super) struct Position<G: Playable> {
    pub game: G::Host,
    pub leaf: StateIx,
    /// Of the actions in scope.
    pub legal: Words,
}

/// A position, how it was come to, and where the diagram may then be.
#[derive(Clone)]
pub(super) struct Visit<G: Playable> {
    pub position: Position<G>,
    pub places: Vec<Rest>,
    /// Its place in `G::OPENINGS`.
    pub opening: usize,
    /// The visit before it, and what was played there.
    pub from: Option<(usize, Word, G::Input)>,
}

/// An event on which the game and the diagram part.
pub(super) struct Clash {
    pub visit: usize,
    pub place: Rest,
    pub event: String,
    /// The arrow that is wrong whatever its guard says, if that is the fault.
    pub never_right: Option<TransitionIx>,
}

pub(super) struct Search<'a, G: Playable> {
    pub chart: &'a Chart,
    pub vocabulary: &'a Vocabulary,
    /// The actions that games are played with.
    pub scope: Words,
    pub explorer: Explorer<'a>,
    pub visits: Vec<Visit<G>>,
    stances: HashMap<Rest, Stance>,
    seen: HashSet<(usize, StateIx, Words, u64, Vec<Rest>)>,
}

impl<'a, G: Playable> Search<'a, G> {
    pub fn new(chart: &'a Chart, vocabulary: &'a Vocabulary, scope: Words) -> Self {
        let (visits, stances, seen) = Default::default();
        Self { chart, vocabulary, scope, explorer: Explorer::new(chart), visits, stances, seen }
    }

    /// Plays until no place in the diagram fits some game, or until nothing new happens.
    pub fn play(&mut self) -> Result<Option<Clash>, Stall> {
        for (opening, it) in G::OPENINGS.iter().enumerate() {
            let is_wanted = !(self.scope & self.vocabulary.named(&[it.needs])).is_empty();
            let Some(position) = G::open(it.script).and_then(|game| self.position(game)) else {
                continue;
            };
            if is_wanted {
                let places = self.starts(opening > 0, position.leaf)?;
                if let Some(clash) = self.arrive(Visit { position, places, opening, from: None })? {
                    return Ok(Some(clash));
                }
            }
        }
        let mut next = 0;
        while let Some(Visit { position, places, opening, .. }) = self.visits.get(next).cloned() {
            for word in position.legal.iter() {
                let mut after = BTreeSet::new();
                for &place in &places {
                    let answer = self.explorer.answer(place, self.vocabulary.spelling(word))?;
                    after.extend(answer.arrivals.iter().map(|it| it.rest));
                }
                for (input, position) in self.outcomes(&position, word) {
                    let (places, from) = (Vec::from_iter(after.clone()), Some((next, word, input)));
                    if let Some(clash) = self.arrive(Visit { position, places, opening, from })? {
                        return Ok(Some(clash));
                    }
                }
            }
            next += 1;
        }
        Ok(None)
    }

    /// Where the diagram may be at an opening. In mid-game that is any place which is like its
    /// start, as it may have one for the first lap and another for the rest.
    fn starts(&mut self, is_mid_game: bool, leaf: StateIx) -> Result<Vec<Rest>, Stall> {
        let mut places: Vec<_> = self.explorer.start()?.iter().map(|it| it.rest).collect();
        if is_mid_game {
            let mut usual = self.vocabulary.heard_in(leaf);
            for &place in &places {
                usual = usual | self.stance(place)?.may;
            }
            for place in self.explorer.reachable()? {
                if !places.contains(&place) && (self.stance(place)?.may - usual).is_empty() {
                    places.push(place);
                }
            }
        }
        Ok(places)
    }

    /// Keeps a visit with the places that fit it, if it is new. With none, the nearest is at fault.
    fn arrive(&mut self, mut visit: Visit<G>) -> Result<Option<Clash>, Stall> {
        self.explorer.spend(COST_OF_A_MOVE + visit.places.len())?;
        let (mut misfits, mut passing) = (Vec::new(), Vec::new());
        for &place in &visit.places {
            let list = if self.stance(place)?.is_passing { &mut passing } else { &mut misfits };
            list.push((self.misfits(place, &visit.position)?, place));
        }
        let misfits = if misfits.is_empty() { passing } else { misfits };
        let Some((events, place)) = misfits.iter().min_by_key(|(events, _)| events.len()) else {
            return Ok(None);
        };
        if let Some(event) = events.first().cloned() {
            self.visits.push(visit);
            let (visit, place) = (self.visits.len() - 1, *place);
            return Ok(Some(Clash { visit, place, event, never_right: None }));
        }
        visit.places = misfits.iter().filter(|it| it.0.is_empty()).map(|it| it.1).collect();
        let Position { game, leaf, legal } = &visit.position;
        let outline = BuildHasherDefault::<DefaultHasher>::new().hash_one(G::outline(game));
        if self.seen.insert((visit.opening, *leaf, *legal, outline, visit.places.clone())) {
            self.visits.push(visit);
        }
        Ok(None)
    }

    /// The events on which a place and a position part, the most telling first. An arrow needs no
    /// guard for what the game only sometimes refuses there, such as `buy` without the price.
    pub fn misfits(&mut self, place: Rest, position: &Position<G>) -> Result<Vec<String>, Stall> {
        let Stance { may, must, stranger, .. } = self.stance(place)?;
        let (lacks, allows) =
            (position.legal - may, must - self.vocabulary.heard_in(position.leaf));
        let words = lacks.iter().chain(allows.iter());
        Ok(stranger
            .into_iter()
            .chain(words.map(|it| self.vocabulary.spelling(it).into()))
            .collect())
    }

    pub fn stance(&mut self, place: Rest) -> Result<Stance, Stall> {
        if let Some(known) = self.stances.get(&place) {
            return Ok(known.clone());
        }
        let mut stance = Stance::default();
        for word in self.scope.iter() {
            let answer = self.explorer.answer(place, self.vocabulary.spelling(word))?;
            stance.may = stance.may | answer.arrivals.iter().map(|_| word).collect();
            stance.must = stance.must | answer.is_certain.then_some(word).into_iter().collect();
        }
        for event in self.explorer.offered(place) {
            let is_known =
                event == "*" || self.vocabulary.word(&event).is_some() || self.chart.raises(&event);
            if !is_known && !self.explorer.answer(place, &event)?.arrivals.is_empty() {
                stance.stranger.get_or_insert(event);
            }
        }
        let leaves = self.explorer.leaves(place);
        let mut arrows = leaves.iter().flat_map(|&leaf| self.chart.leaving(leaf));
        stance.is_passing = arrows.any(|(id, _)| self.chart.event(id).is_none())
            && (stance.may - self.vocabulary.named(G::OPTIONAL)).is_empty()
            && stance.stranger.is_none();
        self.stances.insert(place, stance.clone());
        Ok(stance)
    }

    /// The action that always leads on from a state of the game's chart. The end has none.
    pub fn way_on(&self, leaf: StateIx) -> Option<Word> {
        let mut words = G::WAYS_ON.iter().filter_map(|it| self.vocabulary.word(it));
        words.find(|&word| self.vocabulary.heard_in(leaf).contains(word))
    }

    /// Nothing, if the game cannot go on from there with the actions in scope.
    fn position(&self, game: G::Host) -> Option<Position<G>> {
        let (leaf, inputs) = (G::leaf(&game), G::one_of_each(&game));
        let is_legal = |word: &Word| matches!(G::enabled(&game, &inputs[word.0]), Ok(Some(_)));
        let legal = (self.scope & self.vocabulary.heard_in(leaf)).iter().filter(is_legal).collect();
        let is_in_scope = self.way_on(leaf).is_none_or(|word| self.scope.contains(word));
        is_in_scope.then_some(Position { game, leaf, legal })
    }

    /// Where a legal action may lead.
    pub fn outcomes(&self, from: &Position<G>, word: Word) -> Vec<(G::Input, Position<G>)> {
        let play = |input| {
            let mut game = from.game.clone();
            G::run(&mut game, input, ()).ok()?;
            Some((input, self.position(game)?))
        };
        let inputs = G::variants(&from.game, G::one_of_each(&from.game)[word.0]);
        inputs.into_iter().filter_map(play).collect()
    }
}
