//! A chart as UML draws it: nodes, pseudostates among them, and labelled edges. Every picture and
//! every export of a picture is made from this.

use crate::chart::Start;
use crate::export::identifier;
use crate::{Chart, StateIx, StateKind, Transition, TransitionIx};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    State(StateIx),
    /// The dot that points at this state, or into it.
    Start(StateIx),
    /// The bull's-eye after this final state. UML lets no bull's-eye have an action, so the state
    /// is a box like any other.
    End(StateIx),
    /// A diamond, known by its first way out.
    Choice(TransitionIx),
    /// The bar at which a transition's sources join and its targets fork.
    Bar(TransitionIx),
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub from: Node,
    pub to: Node,
    /// In parts, between which a line may be broken.
    pub label: Vec<String>,
    /// One; several on the way to a diamond; none from a dot or to a bull's-eye.
    pub transitions: Vec<TransitionIx>,
}

#[derive(Debug, Default)]
pub(crate) struct Graph {
    /// In the order of the declaration, with each pseudostate beside its state.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

/// What is to be hidden, and the bars that are not.
struct Nesting<'a> {
    folded: &'a [StateIx],
    bars: &'a [Node],
}

impl Chart {
    /// The state that a node is, or stands beside.
    pub(crate) fn owner(&self, node: Node) -> StateIx {
        match node {
            Node::State(state) | Node::Start(state) | Node::End(state) => state,
            Node::Choice(first) => self[first].source,
            Node::Bar(transition) => {
                // It stands just outside the regions that it gathers, or else beside its source.
                let Transition { source, joins, .. } = &self[transition];
                let holds_all =
                    |&outer: &StateIx| joins.iter().all(|&it| self.is_within(it, outer));
                self.lineage(*source).find(holds_all).unwrap_or(*source)
            }
        }
    }

    /// Whether a state is a final one that is drawn as a bull's-eye and nothing more.
    pub(crate) fn is_marker(&self, state: StateIx) -> bool {
        self[state].kind == StateKind::Final
            && self[state].heading().is_empty()
            && self.compartment(state).is_empty()
    }

    /// What is written on a state.
    pub(crate) fn shown_name(&self, state: StateIx) -> &str {
        match self[state].kind {
            StateKind::ShallowHistory => "H",
            StateKind::DeepHistory => "H*",
            _ => self[state].heading(),
        }
    }

    /// An identifier for a node.
    pub(crate) fn node_name(&self, node: Node) -> String {
        let name = identifier(&self[self.owner(node)].name);
        match node {
            Node::State(_) => name,
            Node::Start(_) => format!("{name}__start"),
            Node::End(_) => format!("{name}__end"),
            Node::Choice(first) => format!("{name}__choice{}", first.0),
            Node::Bar(transition) => format!("{name}__bar{}", transition.0),
        }
    }

    /// The graph, with the insides of the `folded` superstates hidden.
    pub(crate) fn graph(&self, folded: &[StateIx]) -> Graph {
        let mut graph = Graph::default();
        let shown =
            |state| self.lineage(state).filter(|it| folded.contains(it)).last().unwrap_or(state);
        let has_bar = |it: &Transition| it.targets.len() > 1 || !it.joins.is_empty();
        let bars = self.transitions().filter(|(_, it)| has_bar(it)).map(|(id, _)| Node::Bar(id));
        let bars: Vec<_> = bars.filter(|&bar| shown(self.owner(bar)) == self.owner(bar)).collect();
        self.add_region(None, &Nesting { folded, bars: &bars }, &mut graph);
        graph.edges.iter_mut().for_each(|edge| {
            if let Node::State(target) = &mut edge.to {
                *target = shown(*target);
            }
        });
        for (id, transition) in self.transitions() {
            let Some(target) = transition.target() else { continue };
            let (source, to) = (shown(transition.source), Node::State(shown(target)));
            if bars.contains(&Node::Bar(id)) {
                // The label goes on the stretch that is single.
                let (bar, is_join) = (Node::Bar(id), !transition.joins.is_empty());
                let label = |is_here| if is_here { self.label_parts(id) } else { Vec::new() };
                let sources = [&transition.source].into_iter().chain(&transition.joins);
                let ins = sources.map(|&it| (Node::State(shown(it)), bar, label(!is_join)));
                let outs = transition
                    .targets
                    .iter()
                    .map(|&it| (bar, Node::State(shown(it)), label(is_join)));
                graph.edges.extend(ins.chain(outs).map(|(from, to, label)| Edge {
                    from,
                    to,
                    label,
                    transitions: vec![id],
                }));
                continue;
            }
            let (mut from, mut label) = (Node::State(source), self.label_parts(id));
            if let Some(first) = transition.choice.filter(|_| source == transition.source) {
                let trigger = label.drain(..transition.trigger.words().iter().len()).collect();
                if id == first {
                    let ways = self.leaving(source).filter(|(_, it)| it.choice == Some(first));
                    let (to, transitions) = (Node::Choice(first), ways.map(|(id, _)| id).collect());
                    graph.edges.push(Edge { from, to, label: trigger, transitions });
                }
                from = Node::Choice(first);
            }
            if from != to || !folded.contains(&source) {
                graph.edges.push(Edge { from, to, label, transitions: vec![id] });
            }
        }
        graph
    }

    fn add_region(&self, parent: Option<StateIx>, nesting: &Nesting<'_>, graph: &mut Graph) {
        let bare = |from, to| Edge { from, to, label: Vec::new(), transitions: Vec::new() };
        let starting = |from, start: &Start| {
            let label = Vec::from_iter(start.effect.as_ref().map(|effect| format!("/ {effect}")));
            let edge = |&target| Edge { label: label.clone(), ..bare(from, Node::State(target)) };
            start.targets.iter().map(edge).collect::<Vec<_>>()
        };
        let start = self.start(parent);
        for (id, state) in self.children(parent) {
            if start.targets.first().is_some_and(|&first| self.is_within(first, id)) {
                graph.nodes.push(Node::Start(id));
                graph.edges.extend(starting(Node::Start(id), start));
            }
            graph.nodes.push(Node::State(id));
            if state.kind.is_history() {
                graph.edges.extend(starting(Node::State(id), &state.start));
            } else if !nesting.folded.contains(&id) {
                self.add_region(Some(id), nesting, graph);
            }
            graph.nodes.extend(nesting.bars.iter().filter(|&&bar| self.owner(bar) == id));
            let choices = self.leaving(id).filter(|&(id, it)| it.choice == Some(id));
            graph.nodes.extend(choices.map(|(first, _)| Node::Choice(first)));
            if state.kind == StateKind::Final && !self.is_marker(id) {
                graph.nodes.push(Node::End(id));
                graph.edges.push(bare(Node::State(id), Node::End(id)));
            }
        }
    }
}

impl Graph {
    /// The nodes directly inside a state, or with `None` the outermost.
    pub fn region(&self, chart: &Chart, parent: Option<StateIx>) -> impl Iterator<Item = Node> {
        self.nodes.iter().copied().filter(move |&node| chart[chart.owner(node)].parent == parent)
    }
}
