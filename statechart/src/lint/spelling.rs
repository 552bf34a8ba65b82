//! States and events that look like slips for others.

use std::collections::HashMap;

use super::{Kind, Lint};
use crate::{Part, StateIx, names};

/// The most names, and the most events, that are held against all the others.
const MOST_SUSPECTS: usize = 300;

impl Lint<'_> {
    /// A slip makes a new state, which has only the one arrow that it was written in.
    pub(super) fn check_names(&mut self) {
        let chart = self.chart;
        let mut arrows = vec![0_usize; chart.states().len()];
        let starts =
            chart.states().flat_map(|(_, it)| &it.start.targets).chain(&chart.start(None).targets);
        let ends = chart
            .transitions()
            .flat_map(|(_, it)| it.targets.iter().chain(&it.joins).chain([&it.source]));
        starts.chain(ends).for_each(|state| arrows[state.0] += 1);
        let words: Vec<_> = chart.states().map(|(_, state)| names::words(&state.name)).collect();
        let is_lonely = |id: StateIx| {
            arrows[id.0] <= 1 && !chart[id].kind.holds_others() && chart[id].label.is_none()
        };
        for (id, state) in chart.states().filter(|&(id, _)| is_lonely(id)).take(MOST_SUSPECTS) {
            let is_meant = |&(other, _): &(StateIx, _)| {
                !chart.is_within(id, other)
                    && ((arrows[other.0], id) > (arrows[id.0], other) || !is_lonely(other))
            };
            let mut others = chart.states().filter(is_meant);
            if let Some((_, meant)) =
                others.find(|(other, _)| names::look_alike(&words[id.0], &words[other.0]))
            {
                let message = format!(
                    "{} looks like a misspelling of {}. If they are one state, spell them alike.",
                    state.name, meant.name
                );
                self.report(Part::State(id), Kind::Misspelling, message);
            }
        }
    }

    pub(super) fn check_events(&mut self) {
        let chart = self.chart;
        let mut uses = HashMap::<_, Vec<_>>::new();
        for (id, _) in chart.transitions() {
            chart.event(id).into_iter().for_each(|event| uses.entry(event).or_default().push(id));
        }
        let events = chart.events().into_iter().map(|it| (it, names::words(it)));
        let (lone, common): (Vec<_>, Vec<_>) = events.partition(|(it, _)| uses[it].len() == 1);
        for (event, words) in lone.iter().take(MOST_SUSPECTS) {
            let is_alike = |(other, theirs): &&(&str, Vec<String>)| {
                names::look_alike(words, theirs) && !crate::label::takes(other, event)
            };
            if let Some((meant, _)) = common.iter().find(is_alike) {
                let message = format!(
                    "“{event}” looks like a misspelling of “{meant}”. If they are one event, spell them alike."
                );
                self.report(Part::Transition(uses[event][0]), Kind::Misspelling, message);
            }
        }
    }
}
