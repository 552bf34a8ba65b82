//! Both games' diagrams are whole and legible, folded or not.

use property_tycoon::chart::Chart;
use property_tycoon::statechart::StateKind;

use super::legible::faults;

#[test]
fn nothing_lies_on_any_words_with_each_superstate_folded_or_with_none() {
    for chart in [Chart::tycoon(), Chart::bunco()] {
        assert_eq!(faults(chart, &[]), [""; 0]);
        for (id, state) in chart.states().filter(|(_, state)| state.kind == StateKind::Super) {
            assert_eq!(faults(chart, &[id]), [""; 0], "with {} folded", state.name);
        }
    }
}

#[test]
fn folding_closes_up_the_space() {
    let chart = Chart::tycoon();
    let folded = chart.diagram(&[chart.state_named("Turn").unwrap()]).unwrap();
    assert!(folded.height < chart.diagram(&[]).unwrap().height / 2);
}
