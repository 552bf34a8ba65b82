//! A real game that shows where a student's diagram is wrong.

use statechart::{Chart, Difference};

use super::{Recording, Reel, Study, Subject};
use crate::edition::Edition;
use crate::marking::{Game, Verdict};

#[derive(Clone, Debug)]
pub(crate) struct Proof {
    /// The student's.
    pub chart: Chart,
    pub difference: Difference,
    pub reasons: Vec<String>,
    /// Each input as the script has it, and the frame that follows it.
    pub moves: Vec<(String, usize)>,
}

impl Study {
    /// The game of a verdict on this chart, if it has one.
    pub fn proof(chart: &Chart, verdict: &Verdict) -> Option<Self> {
        let (game, script) = verdict.proof.as_ref()?;
        let recording = match game {
            Game::Tycoon => {
                Self::scenario(&script.parse().ok()?, Edition::standard()).ok()?.recording
            }
            Game::Bunco => Recording::Bunco(Box::new(Reel::of_script(script)?)),
        };
        let frames = match &recording {
            Recording::Tycoon(timeline) => timeline.inputs(),
            Recording::Bunco(reel) => reel.inputs(),
        };
        let lines = script.lines().skip(script.lines().count() - frames.len()).map(str::to_owned);
        let proof = Proof {
            chart: chart.clone(),
            difference: verdict.difference.clone()?,
            reasons: verdict.reasons.clone(),
            moves: lines.zip(frames).collect(),
        };
        Some(Self::new(Subject::Proof(Box::new(proof)), recording))
    }
}

impl Proof {
    /// How many inputs have come by a frame.
    pub fn played(&self, frame: usize) -> usize {
        self.moves.iter().filter(|&&(_, first)| first <= frame).count()
    }
}
