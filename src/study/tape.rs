//! Every step of a game of either kind, any of which can be gone back to.

use std::fmt::Debug;

use statechart::{Coverage, Remark, RemarkKind, StateIx, Statechart, TransitionIx};

/// A whole game is kept at every this many frames, and those between are played again.
const KEYFRAME_GAP: usize = 128;

/// What stands in a trace for the input of an automatic step.
pub(crate) const AUTOMATIC: &str = "automatic";

/// What a game has to add to its chart, for its steps to be studied.
pub(crate) trait Studied: Statechart<Host: Clone + Debug, Input: Copy + Eq> {
    /// What its players are called.
    type Names: Clone + Debug;
    /// A change that the sandbox makes behind the machine's back.
    type Trick: Copy + Debug + Eq;

    /// Makes the change, and says what it was.
    fn play_trick(game: &mut Self::Host, trick: Self::Trick) -> String;
    /// An input as a script would have it. That of an automatic step has no spelling.
    fn spell(game: &Self::Host, input: Self::Input) -> Option<String>;
    fn tell(names: &Self::Names, game: &Self::Host, event: &Self::Event) -> Option<String>;
    fn explain(refusal: &Self::Refusal) -> String;
    fn begins_a_round(event: &Self::Event) -> bool;
    /// Whether an input is kept from the other players until one comes that is not.
    fn is_sealed(input: Self::Input) -> bool;
    /// Inputs that between them take every transition that a game at rest could take.
    fn samples(game: &Self::Host) -> Vec<Self::Input>;
    /// What the active leaf stores, if anything.
    fn storage(names: &Self::Names, game: &Self::Host, is_secret: bool) -> Option<String>;
}

/// One frame of any machine, in its chart's terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub leaf: StateIx,
    /// The transition that led here.
    pub taken: Option<TransitionIx>,
    /// Those that some input could take next.
    pub possible: Coverage,
    /// The leaf's own data, in words.
    pub storage: Option<String>,
    /// The latest input, and each step that it has led to so far.
    pub trace: Vec<Remark>,
}

/// What makes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause<G: Studied = crate::game::Tycoon> {
    Input(G::Input),
    Trick(G::Trick),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<G: Studied> {
    pub cause: Cause<G>,
    /// Nothing, for a refusal or a trick.
    taken: Option<TransitionIx>,
    is_automatic: bool,
    began_a_round: bool,
}

/// A machine's steps. A *frame* is the machine after that many of them.
#[derive(Clone, Debug)]
pub(crate) struct Tape<G: Studied> {
    pub names: G::Names,
    /// Whether it is of a game that is still being played, whose cards and bids are secret.
    pub is_secret: bool,
    /// How the scenario that it began as names its edition.
    pub(super) edition_name: Option<String>,
    first_round: u32,
    pub(super) entries: Vec<Entry<G>>,
    keyframes: Vec<G::Host>,
    latest: G::Host,
}

impl<G: Studied> Cause<G> {
    fn apply(self, game: &mut G::Host) -> Entry<G> {
        let is_automatic = G::completion(game).map(Self::Input) == Some(self);
        let mut entry = Entry { cause: self, taken: None, is_automatic, began_a_round: false };
        match self {
            Self::Input(input) => {
                let step = G::step(game, input);
                entry.began_a_round = step.events().any(|event| G::begins_a_round(&event));
                entry.taken = step.taken.ok().flatten();
            }
            Self::Trick(trick) => drop(G::play_trick(game, trick)),
        }
        entry
    }
}

impl<G: Studied> Tape<G> {
    pub fn new(game: G::Host, first_round: u32, names: G::Names) -> Self {
        let (entries, keyframes, latest) = (Vec::new(), vec![game.clone()], game);
        Self {
            names,
            is_secret: false,
            edition_name: None,
            first_round,
            entries,
            keyframes,
            latest,
        }
    }

    pub fn last_frame(&self) -> usize {
        self.entries.len()
    }

    pub fn latest(&self) -> &G::Host {
        &self.latest
    }

    /// Adds a step, and the automatic ones that follow it.
    pub fn play(&mut self, cause: Cause<G>) {
        self.push(cause);
        self.settle();
    }

    pub(super) fn settle(&mut self) {
        while let Some(input) = G::completion(&self.latest) {
            self.push(Cause::Input(input));
        }
    }

    /// Adds one step and no more.
    pub fn push(&mut self, cause: Cause<G>) {
        self.entries.push(cause.apply(&mut self.latest));
        if self.entries.len().is_multiple_of(KEYFRAME_GAP) {
            self.keyframes.push(self.latest.clone());
        }
    }

    /// Forgets all that comes after a frame.
    pub(super) fn rewind(&mut self, frame: usize) {
        self.latest = self.game(frame);
        self.entries.truncate(frame);
        self.keyframes.truncate(frame / KEYFRAME_GAP + 1);
    }

    pub fn game(&self, frame: usize) -> G::Host {
        let mut game = self.keyframes[frame / KEYFRAME_GAP].clone();
        for entry in &self.entries[frame - frame % KEYFRAME_GAP..frame] {
            entry.cause.apply(&mut game);
        }
        game
    }

    /// The frame at which each round begins.
    pub fn round_starts(&self) -> impl Iterator<Item = usize> {
        let later = (1..).zip(&self.entries).filter(|(_, entry)| entry.began_a_round);
        [0].into_iter().chain(later.map(|(frame, _)| frame))
    }

    /// The frame that follows each input from outside.
    pub fn inputs(&self) -> Vec<usize> {
        (1..)
            .zip(&self.entries)
            .filter(|(_, it)| !it.is_automatic)
            .map(|(frame, _)| frame)
            .collect()
    }

    pub fn round(&self, frame: usize) -> u32 {
        let begun = self.round_starts().skip(1).take_while(|&start| start <= frame);
        begun.fold(self.first_round, |round, _| round.saturating_add(1))
    }

    /// The transitions taken up to a frame.
    pub fn coverage(&self, frame: usize) -> Coverage {
        (0..frame).filter_map(|step| self.shown_transition(step)).collect()
    }

    /// The transition that a step took, unless that would tell a sealed bid from a pass.
    fn shown_transition(&self, step: usize) -> Option<TransitionIx> {
        let is_sealed =
            |entry: &Entry<G>| matches!(entry.cause, Cause::Input(it) if G::is_sealed(it));
        let is_hidden = self.is_secret && self.entries[step..].iter().all(is_sealed);
        self.entries[step].taken.filter(|_| !is_hidden)
    }

    /// The transition taken at each frame after the first.
    pub fn transitions(&self) -> impl Iterator<Item = Option<TransitionIx>> {
        self.entries.iter().map(|entry| entry.taken)
    }

    pub fn moment(&self, frame: usize) -> Moment {
        let first = self.entries[..frame].iter().rposition(|it| !it.is_automatic).unwrap_or(0);
        let mut game = self.game(first);
        let trace = (first..frame).flat_map(|step| self.retell(&mut game, step)).collect();
        // Nothing interrupts an automatic step.
        let next = G::completion(&game).map_or_else(|| G::samples(&game), |input| vec![input]);
        Moment {
            leaf: G::leaf(&game),
            taken: frame.checked_sub(1).and_then(|step| self.shown_transition(step)),
            possible: next.iter().filter_map(|it| G::enabled(&game, it).ok().flatten()).collect(),
            storage: G::storage(&self.names, &game, self.is_secret),
            trace,
        }
    }

    /// Takes a step again, in words.
    fn retell(&self, game: &mut G::Host, number: usize) -> Vec<Remark> {
        let step = match self.entries[number].cause {
            Cause::Input(input) => G::step(game, input),
            Cause::Trick(trick) => {
                return vec![Remark::new(RemarkKind::Input, G::play_trick(game, trick))];
            }
        };
        if self.shown_transition(number) != self.entries[number].taken {
            return vec![Remark::new(RemarkKind::Input, "a bid or a pass, still sealed")];
        }
        let input = G::spell(game, step.input).unwrap_or_else(|| AUTOMATIC.to_owned());
        step.tell(&input, |event| G::tell(&self.names, game, event), G::explain)
    }
}
