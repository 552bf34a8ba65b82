//! Whether the turn can be ended from every state.
//!
//! stateright's `eventually` ignores cycles, and here there are many: a player may mortgage and
//! redeem for ever. What matters is that a way out always exists, which is a question about the
//! graph, so it is asked of the graph.

use ahash::AHashSet;

/// A state, by a 64-bit hash of it.
pub(super) type Fingerprint = u64;

pub(super) const TURN_CAN_END: &str = "from every state the turn can be ended";

/// The states that have no way out of the turn in one move, each with where its moves lead.
/// Every state that is not listed has one.
#[derive(Debug, Default)]
pub(super) struct TurnGraph(Vec<(Fingerprint, Box<[Fingerprint]>)>);

impl TurnGraph {
    pub fn add(&mut self, state: Fingerprint, successors: impl Iterator<Item = Fingerprint>) {
        self.0.push((state, successors.collect()));
    }

    /// The first state added from which no path leads out.
    pub fn first_trap(self) -> Option<Fingerprint> {
        let mut doubtful = self.0;
        let mut enclosed: AHashSet<_> = doubtful.iter().map(|&(state, _)| state).collect();
        // Later states are nearer the end of the turn, so going backwards frees more in each pass.
        doubtful.reverse();
        loop {
            let before = doubtful.len();
            doubtful.retain(|(state, successors)| {
                let escapes = successors.iter().any(|next| !enclosed.contains(next));
                !(escapes && enclosed.remove(state))
            });
            if doubtful.len() == before {
                return doubtful.last().map(|&(state, _)| state);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_trap(edges: &[(Fingerprint, &[Fingerprint])]) -> Option<Fingerprint> {
        let mut graph = TurnGraph::default();
        edges.iter().for_each(|(state, next)| graph.add(*state, next.iter().copied()));
        graph.first_trap()
    }

    #[test]
    fn a_cycle_is_a_trap_only_if_nothing_leads_out_of_it() {
        assert_eq!(first_trap(&[(1, &[2, 9]), (2, &[3]), (3, &[1])]), None);
        assert_eq!(first_trap(&[(1, &[2, 9]), (2, &[3]), (3, &[2])]), Some(2));
        assert_eq!(first_trap(&[(1, &[2]), (2, &[])]), Some(1));
    }
}
