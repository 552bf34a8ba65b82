//! A game's costliest decisions, and its luck.
//!
//! Every decision gets a quick look. The worst-looking of hundreds look bad partly by chance, so
//! those are judged again on fresh dice, and only that second figure is reported.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::playout::{DEEP, Trials, chance_of};
use super::record::Decision;
use super::{Course, Estimate, Record, lesson, luck};
use crate::dice::Seed;
use crate::game::{Action, Seat};
use crate::notation::Spelled;

/// The turns that the quick looks may play in all, and the same for the second looks.
const EFFORT: usize = if cfg!(test) { 16_000 } else { 160_000 };
/// The fewest and the most playouts of a quick look.
const QUICK_PLAYS: [usize; 2] = [4, 100];
/// The decisions that get a second look, and the most that are reported.
const SUSPECTS: usize = 12;
const MOST: usize = 5;
/// The least chance lost that is a mistake. Below it the master's own errors would be reported.
const LEAST_LOSS: f64 = 0.02;
/// The margins by which a loss must exceed nothing, so that all the suspects together raise a
/// false alarm in about one game of fifty.
const CERTAINTY: f64 = 1.5;

/// How a game went for one player. Their chance moved from `start` to `end` by `luck`, by `skill`,
/// and by [the rest](Self::rest).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    /// The questions that they answered.
    pub decisions: usize,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
    pub start: f64,
    /// Their part of the win, or their chance now.
    pub end: f64,
    /// What everybody's throws and cards gave them, over the average.
    pub luck: f64,
    /// What all their decisions gave them, over the master's. It is seldom above nothing.
    pub skill: Estimate,
}

/// A decision that was worse than another beyond doubt.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mistake {
    /// The place in the history of its first action, as [`Record::game_before`] takes it.
    pub index: usize,
    pub round: u32,
    pub made: Course,
    pub better: Course,
    /// The chance of winning that the better course would have left.
    pub chance: f64,
    pub lost: Estimate,
    /// Why, in one sentence.
    pub why: String,
}

impl Review {
    /// What the rivals' decisions gave them, with whatever the master has misjudged.
    pub fn rest(&self) -> f64 {
        self.end - self.start - self.luck - self.skill.mean
    }
}

/// Reviews a game, finished or not, for one seat. `progress` is told the part done, from 0 to 1.
pub(crate) fn review(
    record: &Record,
    seat: Seat,
    stop: &AtomicBool,
    mut progress: impl FnMut(f64),
) -> Option<Review> {
    let decisions = record.decisions(seat);
    let mut suspects = glance(&decisions, stop, |done| progress(0.4 * done))?;
    let count = suspects.iter().take(SUSPECTS).filter(|it| it.lead > LEAST_LOSS / 4.0).count();
    let others = suspects.split_off(count).into_iter().map(|it| it.skill);
    let (mut skill, mut mistakes) = (others.fold(Estimate::default(), Estimate::plus), Vec::new());
    let plays = EFFORT / SUSPECTS / DEEP / 2;
    for (done, Glance { decision, courses, made, best, .. }) in suspects.into_iter().enumerate() {
        let (view, places) = (decision.game.view(), BTreeSet::from([0, made, best]));
        let trials = Trials { plays, turns: DEEP, seed: Seed(2).part(decision.index as u64) };
        let tried = Vec::from_iter(places.iter().map(|&place| courses[place].clone()));
        let results = BTreeMap::from_iter(places.into_iter().zip(trials.run(view, &tried, stop)?));
        skill = skill.plus(Estimate::of_lead(&results[&made], &results[&0]));
        let lost = Estimate::of_lead(&results[&best], &results[&made]);
        let (better, made) = (courses[best].clone(), decision.made.clone());
        if lost.mean >= LEAST_LOSS.max(CERTAINTY * lost.margin) {
            let (index, chance) = (decision.index, Estimate::of(&results[&best]).mean);
            let (round, why) = (record.moves[index].round, lesson::why(view, &made, &better));
            mistakes.push(Mistake { index, round, made, better, chance, lost, why });
        }
        progress(0.4 + 0.4 * (done + 1) as f64 / SUSPECTS as f64);
    }
    mistakes.sort_by(|a, b| b.lost.mean.total_cmp(&a.lost.mean));
    mistakes.truncate(MOST);

    let (mut luck, mut end) = (0.0, 0.0);
    for (index, game) in record.games().enumerate() {
        if stop.load(Relaxed) {
            return None;
        }
        end = chance_of(game.view(), seat);
        if !game.view().in_game().contains(seat) {
            break;
        }
        if let Some(Spelled::Act(_, Action::Roll(throw))) =
            record.moves.get(index).map(|it| it.input)
        {
            luck += luck::of_throw(&game, throw, seat, Seed(3).part(index as u64));
            progress(0.8 + 0.2 * index as f64 / record.moves.len() as f64);
        }
    }
    progress(1.0);
    let start = chance_of(record.opening.view(), seat);
    Some(Review { decisions: decisions.len(), mistakes, start, end, luck, skill })
}

/// A quick look at one decision.
struct Glance<'a> {
    decision: &'a Decision,
    /// The master's is the first. Then the places of the one made, and of the one that looks best.
    courses: Vec<Course>,
    made: usize,
    best: usize,
    /// How far the best is ahead of the one made, and that ahead of the master's.
    lead: f64,
    skill: Estimate,
}

/// Those of the decisions that had another choice, the worst-looking first.
fn glance<'a>(
    decisions: &'a [Decision],
    stop: &AtomicBool,
    mut progress: impl FnMut(f64),
) -> Option<Vec<Glance<'a>>> {
    let mut questions = Vec::new();
    for decision in decisions.iter().take_while(|_| !stop.load(Relaxed)) {
        let (view, mut courses) = (decision.game.view(), Course::sensible(decision.game.view()));
        let same = courses.iter().position(|it| it.comes_to_the_same(&decision.made, view));
        let made = same.unwrap_or(courses.len());
        courses.extend(same.is_none().then(|| decision.made.clone()));
        // A round and a bit: time for everybody to land on what has just been built.
        let turns = view.in_game().len() + 1;
        questions.extend((courses.len() > 1).then_some((decision, courses, made, turns)));
    }
    let work: usize = questions.iter().map(|(_, courses, _, turns)| courses.len() * turns).sum();
    let plays = (EFFORT / work.max(1)).clamp(QUICK_PLAYS[0], QUICK_PLAYS[1]);
    let (mut glances, count) = (Vec::new(), questions.len());
    for (done, (decision, courses, made, turns)) in questions.into_iter().enumerate() {
        let trials = Trials { plays, turns, seed: Seed(1).part(decision.index as u64) };
        let results = trials.run(decision.game.view(), &courses, stop)?;
        let skill = Estimate::of_lead(&results[made], &results[0]);
        let leads = results.iter().map(|other| Estimate::of_lead(other, &results[made]).mean);
        let (best, lead) = leads.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
        glances.push(Glance { decision, courses, made, best, lead, skill });
        progress((done + 1) as f64 / count as f64);
    }
    glances.sort_by(|a, b| b.lead.total_cmp(&a.lead));
    Some(glances)
}
