//! A student's diagram, put into the game's own words.

use std::collections::HashMap;

use statechart::{Chart, Transition, Trigger, names};

use super::words::{Vocabulary, Words};

/// Whether an arrow is taken only under a house rule, by the words that its guard begins with.
pub(super) fn is_house_rule(arrow: &Transition) -> bool {
    let change = if let Trigger::Change(words) = &arrow.trigger { Some(words) } else { None };
    arrow.guard.iter().chain(change).any(|words| words.starts_with("house rule"))
}

/// The same chart with those arrows never taken, as the game that it is held to has no house rule.
pub(super) fn without_house_rules(chart: &Chart) -> Chart {
    chart.with_transitions(|_, arrow| {
        if is_house_rule(arrow) {
            arrow.guard = Some("false".to_owned());
        }
    })
}

/// The same chart with each trigger spelled as the game spells it. Where two arrows from one state
/// then want the same event with no guard to choose by, either may be taken.
pub(super) fn respelled(chart: &Chart, vocabulary: &Vocabulary) -> Chart {
    let outside = chart.events().into_iter().filter(|event| !chart.raises(event));
    let meant: HashMap<_, _> =
        outside.filter_map(|event| Some((event, vocabulary.meant_by(event)?))).collect();
    let chart = chart.with_transitions(|id, arrow| {
        if let Some(&word) = chart.event(id).and_then(|event| meant.get(event)) {
            arrow.trigger = Trigger::Event(vocabulary.spelling(word).to_owned());
        }
    });
    chart.with_transitions(|id, arrow| {
        let mut later = chart.leaving(arrow.source).filter(|&(other, _)| other > id);
        let has_a_rival = later.any(|(_, other)| other.trigger == arrow.trigger);
        if arrow.guard.is_none() && has_a_rival {
            arrow.guard = Some(format!("arrow {}", id.0));
        }
    })
}

/// The actions that a chart has arrows for, and trading if a state is named after it.
pub(super) fn mentioned(chart: &Chart, vocabulary: &Vocabulary) -> Words {
    let mut words = chart.states().flat_map(|(_, state)| names::words(&state.name));
    let trade = words.any(|word| word == "trade" || word == "trading").then_some("trade");
    chart.events().into_iter().chain(trade).filter_map(|event| vocabulary.word(event)).collect()
}
