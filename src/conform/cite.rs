//! A rule, as something that an outcome rests on.

use std::hash::{DefaultHasher, Hash, Hasher};

use statechart::TransitionIx;

use super::aspect::{Aspects, say_of};
use crate::Rule;

/// How a rule bears on an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// It decides it.
    Applied,
    /// It does not, but a program might think so.
    Nearby,
    /// It decided something earlier in the game, which may only now show.
    Earlier,
}

/// A rule, in one kind of situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cite {
    pub rule: Rule,
    pub role: Role,
    /// None for a refusal or an opening.
    pub arrow: Option<TransitionIx>,
    /// A digest of the particulars, such as which card was drawn.
    pub case: u64,
    /// What it has a say in here.
    pub say: Aspects,
    /// The question that the client leaves open here, if any.
    pub gap: Option<&'static str>,
}

impl Cite {
    pub fn of(rule: Rule) -> Self {
        let gap = (rule.source() == "ruling").then_some("the client says nothing of this");
        Self { rule, role: Role::Applied, arrow: None, case: 0, say: say_of(rule).1, gap }
    }

    pub fn case(self, particulars: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        particulars.hash(&mut hasher);
        Self { case: hasher.finish(), ..self }
    }

    pub fn nearby(self) -> Self {
        Self { role: Role::Nearby, gap: None, ..self }
    }

    /// With a say in just these aspects.
    pub fn over(self, say: Aspects) -> Self {
        Self { say, ..self }
    }

    /// With a say in no more than these aspects, if it has a say in any.
    pub fn within(self, aspects: Aspects) -> Option<Self> {
        self.say.intersects(aspects).then(|| self.over(self.say & aspects))
    }

    /// The same rule on the same arrow, whatever the particulars.
    pub fn broadly(self) -> Self {
        Self { case: 0, say: Aspects::empty(), gap: None, ..self }
    }
}

/// The items in their order, with none repeated.
pub(super) fn once_each<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
