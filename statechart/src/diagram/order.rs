//! Which of two nodes goes above the other.

use std::collections::{HashMap, VecDeque};

use crate::graph::{Graph, Node};
use crate::{Chart, StateIx};

/// If edges pass more nodes than this on average, the order of the text is no guide.
const LONG_EDGE: usize = 12;

/// Each node's place from the top. It is the order of the text, which is how its author thinks of
/// it, unless arrows would then run far down the page: those are hard to follow and slow to route.
pub(super) fn places(chart: &Chart, graph: &Graph) -> HashMap<Node, usize> {
    let written: HashMap<_, usize> = graph.nodes.iter().copied().zip(0..).collect();
    let span: usize =
        graph.edges.iter().map(|it| written[&it.from].abs_diff(written[&it.to])).sum();
    if chart.is_declared || span <= LONG_EDGE * graph.edges.len() {
        return written;
    }
    let (ranks, mut nodes) = (nearest_first(chart), graph.nodes.clone());
    nodes.sort_by_cached_key(|&node| {
        let mut way: Vec<_> = chart.lineage(chart.owner(node)).map(|it| ranks[&it]).collect();
        way.reverse();
        way.extend(
            matches!(node, Node::End(_) | Node::Choice(_) | Node::Bar(_)).then_some(usize::MAX),
        );
        way
    });
    nodes.into_iter().zip(0..).collect()
}

/// The states, numbered as a search from the start comes to them.
fn nearest_first(chart: &Chart) -> HashMap<StateIx, usize> {
    let (mut ranks, mut queue) = (HashMap::new(), VecDeque::from(chart.defaults(None)));
    let mut unreached = chart.states().map(|(id, _)| id);
    while let Some(next) = queue.pop_front().or_else(|| unreached.next()) {
        for state in chart.lineage(next) {
            if !ranks.contains_key(&state) {
                ranks.insert(state, ranks.len());
                queue.extend(chart.defaults(Some(state)));
                queue.extend(chart.leaving(state).flat_map(|(_, it)| &it.targets));
            }
        }
    }
    ranks
}
