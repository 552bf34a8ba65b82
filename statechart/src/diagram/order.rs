//! Which of two nodes goes above the other.

use std::collections::{HashMap, VecDeque};

use crate::graph::{Edge, Graph, Node};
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

/// How many rows and borders the edges pass in all. The kernel's time grows faster still.
pub(super) fn passings(chart: &Chart, graph: &Graph, places: &HashMap<Node, usize>) -> usize {
    let ends = graph.edges.iter().map(|edge| (places[&edge.from], places[&edge.to]));
    let mut ends: Vec<_> =
        ends.filter(|(a, b)| a != b).map(|(a, b)| (a.min(b), a.max(b))).collect();
    ends.sort_unstable();
    let mut rows = vec![0; places.len()];
    ends.iter().for_each(|&(upper, lower)| rows[lower] = rows[lower].max(rows[upper] + 1));
    let borders = |edge: &Edge| {
        let [from, to] = [edge.from, edge.to].map(|node| chart.owner(node));
        let outward = |a, b| chart.lineage(a).take_while(|&it| !chart.is_within(b, it)).count();
        (outward(from, to) + outward(to, from)).saturating_sub(2)
    };
    let rows = ends.iter().map(|&(upper, lower)| rows[lower] - rows[upper] - 1);
    rows.chain(graph.edges.iter().map(borders)).sum()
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
