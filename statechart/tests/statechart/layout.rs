//! Any nested chart gets a legible diagram.

use proptest::prelude::*;
use proptest::sample::Index;

use statechart::{Behaviour, Chart, State, StateIx, StateKind, Transition, TransitionIx, Trigger};

use crate::legible::faults;
use crate::texts::{documents, read, seeded};

/// For each state: how many superstates close before it, and the words of its entry action.
fn states(plans: Vec<(usize, Option<String>)>) -> Vec<State> {
    let (mut states, mut open) = (Vec::<State>::new(), Vec::new());
    for (number, (closing, entry)) in plans.into_iter().enumerate() {
        open.truncate(open.len().saturating_sub(closing));
        let parent = open.last().copied();
        parent.into_iter().for_each(|StateIx(it)| states[it].kind = StateKind::Super);
        states.push(State::new(&format!("State{number}"), StateKind::Waiting, parent));
        states[number].entry = entry.map(|words| Behaviour::new(&words, ""));
        open.push(StateIx(number));
    }
    states
}

/// Each bundle of arrows has a source and a trigger. One with several targets is a choice.
type Bundle = (Index, Vec<(Index, String)>, Option<String>);

fn chart(states: Vec<State>, bundles: Vec<Bundle>) -> Chart {
    let leaves = (0..states.len()).filter(|&it| states[it].kind != StateKind::Super);
    let (leaves, mut transitions): (Vec<_>, _) = (leaves.map(StateIx).collect(), Vec::new());
    for (source, ways, trigger) in bundles {
        let trigger = trigger.map_or(Trigger::Completion, Trigger::Event);
        let plain = Transition::new(StateIx(source.index(states.len())), trigger);
        let choice = (ways.len() > 1).then_some(TransitionIx(transitions.len()));
        transitions.extend(
            ways.is_empty().then(|| plain.clone()).filter(|it| it.trigger.words().is_some()),
        );
        for (target, guard) in ways {
            let mut way = plain.clone();
            (way.targets, way.guard, way.choice) =
                (vec![*target.get(&leaves)], Some(guard), choice);
            transitions.push(way);
        }
    }
    Chart::new("Any", states, transitions, leaves[0])
}

fn charts() -> impl Strategy<Value = Chart> {
    use proptest::{collection::vec, option};
    let words = || "[a-zWé]{1,9}(,? [a-z]{1,9}){0,2}";
    let plans = vec((0..3_usize, option::of(words())), 1..10);
    let bundles =
        vec((any::<Index>(), vec((any::<Index>(), words()), 0..4), option::of(words())), 0..8);
    (plans, bundles).prop_map(|(plans, bundles)| chart(states(plans), bundles))
}

proptest! {
#![proptest_config(seeded(15))]

#[test]
fn a_read_chart_is_legible_with_its_regions_histories_and_forks(text in documents()) {
    prop_assert_eq!(faults(&read(&text), &[]), [""; 0]);
}

}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_chart_is_legible_open_or_folded(chart in charts(), fold: Index) {
        prop_assert_eq!(faults(&chart, &[]), [""; 0]);
        let fold = StateIx(fold.index(chart.states().len()));
        if chart[fold].kind == StateKind::Super {
            prop_assert_eq!(faults(&chart, &[fold]), [""; 0]);
        }
    }
}
