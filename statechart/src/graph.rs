//! A chart as UML draws it: nodes, pseudostates among them, and labelled edges. Every picture and
//! every export of a picture is made from this.

use crate::{Chart, StateIx, StateKind, TransitionIx};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    State(StateIx),
    /// The dot that points at this state.
    Start(StateIx),
    /// The bull's-eye after this final state. UML lets no bull's-eye have an action, so the state
    /// is a box like any other.
    End(StateIx),
    /// A diamond, known by its first way out.
    Choice(TransitionIx),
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

impl Chart {
    /// The state that a node is, or stands beside.
    pub(crate) fn owner(&self, node: Node) -> StateIx {
        match node {
            Node::State(state) | Node::Start(state) | Node::End(state) => state,
            Node::Choice(first) => self[first].source,
        }
    }

    /// An identifier for a node. No state's has `__`, which Rust's style forbids.
    pub(crate) fn node_name(&self, node: Node) -> String {
        let name = &self[self.owner(node)].name;
        match node {
            Node::State(_) => name.clone(),
            Node::Start(_) => format!("{name}__start"),
            Node::End(_) => format!("{name}__end"),
            Node::Choice(first) => format!("{name}__choice{}", first.0),
        }
    }

    /// The graph, with the insides of the `folded` superstates hidden.
    pub(crate) fn graph(&self, folded: &[StateIx]) -> Graph {
        let mut graph = Graph::default();
        self.add_region(None, folded, &mut graph);
        let shown =
            |state| self.lineage(state).filter(|it| folded.contains(it)).last().unwrap_or(state);
        for (id, transition) in self.transitions() {
            let Some(target) = transition.target else { continue };
            let (source, to) = (shown(transition.source), Node::State(shown(target)));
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

    fn add_region(&self, parent: Option<StateIx>, folded: &[StateIx], graph: &mut Graph) {
        let bare = |from, to| Edge { from, to, label: Vec::new(), transitions: Vec::new() };
        for (id, state) in self.children(parent) {
            if self.is_within(self.initial(), id) {
                graph.nodes.push(Node::Start(id));
                graph.edges.push(bare(Node::Start(id), Node::State(id)));
            }
            graph.nodes.push(Node::State(id));
            if !folded.contains(&id) {
                self.add_region(Some(id), folded, graph);
            }
            let choices = self.leaving(id).filter(|&(id, it)| it.choice == Some(id));
            graph.nodes.extend(choices.map(|(first, _)| Node::Choice(first)));
            if state.kind == StateKind::Final {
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
