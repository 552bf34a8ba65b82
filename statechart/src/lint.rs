//! Mistakes that a chart can be seen to have, whatever it is a chart of.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use crate::guard::{Test, is_else};
use crate::{Chart, LineNumber, Part, StateIx, StateKind, TransitionIx, names};

/// A kind of mistake. `Display` gives its name, such as `dead-end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Nothing says which state comes first.
    NoInitial,
    /// A name looks like a slip for another.
    Misspelling,
    /// No arrow leads to a state.
    Unreachable,
    /// No arrow leaves a state that is not final.
    DeadEnd,
    /// Two arrows want the same event at the same time.
    Conflict,
    /// A choice does not choose.
    BadChoice,
    /// Eventless arrows go round for ever.
    Loop,
    /// The text has something that is more than decoration, and is not honoured.
    Unsupported,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoInitial => "no-initial",
            Self::Misspelling => "misspelling",
            Self::Unreachable => "unreachable",
            Self::DeadEnd => "dead-end",
            Self::Conflict => "conflict",
            Self::BadChoice => "bad-choice",
            Self::Loop => "loop",
            Self::Unsupported => "unsupported",
        })
    }
}

/// A mistake in a chart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Where it is written.
    pub line: LineNumber,
    /// What sort it is.
    pub kind: Kind,
    /// What it is about, if that is in the diagram.
    pub part: Option<Part>,
    /// What is wrong, and how to mend it.
    pub message: String,
}

impl Finding {
    pub(crate) fn new(line: LineNumber, kind: Kind, message: impl Into<String>) -> Self {
        Self { line, kind, part: None, message: message.into() }
    }
}

impl Chart {
    /// What the text had that is more than decoration, and that this chart does without.
    pub fn unhonoured(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.kind == Kind::Unsupported)
    }

    /// Every mistake, in the order of the lines.
    pub fn lint(&self) -> Vec<Finding> {
        let mut lint = Lint {
            chart: self,
            tests: self.tests(),
            reached: BTreeSet::new(),
            findings: self.findings.clone(),
        };
        lint.reach();
        for (state, _) in self.states() {
            lint.check_ways(state);
            lint.check_conflicts(state);
            lint.check_choice(state);
        }
        lint.check_regions();
        lint.check_loops();
        lint.check_names();
        lint.check_events();
        lint.findings.sort_by_key(|finding| (finding.line, finding.kind));
        lint.findings.dedup_by(|a, b| (a.line, &a.message) == (b.line, &b.message));
        lint.findings
    }

    /// The state that a part is, or leaves.
    pub fn state_of(&self, part: Part) -> StateIx {
        match part {
            Part::State(state) => state,
            Part::Transition(transition) => self[transition].source,
        }
    }

    /// Where a part is written.
    pub fn line_of(&self, part: Part) -> LineNumber {
        match part {
            Part::State(state) => self[state].line,
            Part::Transition(transition) => self[transition].line,
        }
    }
}

struct Lint<'a> {
    chart: &'a Chart,
    tests: Vec<Test>,
    reached: BTreeSet<StateIx>,
    findings: Vec<Finding>,
}

impl Lint<'_> {
    fn report(&mut self, part: Part, kind: Kind, message: String) {
        let line = self.chart.line_of(part);
        self.findings.push(Finding { line, kind, part: Some(part), message });
    }

    fn is_certain(&self, id: TransitionIx) -> bool {
        self.tests[id.0].is_certain()
    }

    /// Follows every arrow from the start, whatever its guard, and checks that each state that is
    /// entered as a whole says where it begins.
    fn reach(&mut self) {
        let chart = self.chart;
        let (mut arrows, mut defaulted) = (vec![chart.defaults(None)], BTreeSet::new());
        if chart.start(None).targets.is_empty() {
            let first = &chart[arrows[0][0]];
            let message = format!(
                "Nothing says where the chart starts. Add “[*] --> {}”, or name another state.",
                first.name
            );
            self.findings.push(Finding::new(first.line, Kind::NoInitial, message));
        }
        while let Some(targets) = arrows.pop() {
            let way: BTreeSet<_> = targets.iter().flat_map(|&it| chart.lineage(it)).collect();
            for &state in &way {
                if self.reached.insert(state) {
                    arrows.extend(chart.leaving(state).map(|(_, it)| it.targets.clone()));
                }
            }
            let parallels = way.iter().filter(|&&it| chart[it].kind == StateKind::Parallel);
            let regions =
                parallels.flat_map(|&it| chart.substates(Some(it))).filter(|it| !way.contains(it));
            for state in targets.iter().copied().chain(regions).filter(|&it| defaulted.insert(it)) {
                let (kind, start) = (chart[state].kind, &chart[state].start.targets);
                arrows.push(match start.is_empty() {
                    true if kind.is_history() => Vec::from_iter(chart[state].parent),
                    true if kind == StateKind::Super => chart.defaults(Some(state)),
                    _ => start.clone(),
                });
                arrows.push(vec![state]);
            }
        }
        for state in defaulted {
            if chart[state].kind == StateKind::Super && chart[state].start.targets.is_empty() {
                let (name, first) = (&chart[state].name, chart.names(&chart.defaults(Some(state))));
                let message = format!(
                    "{name} is entered, but nothing says where it starts. Add “[*] --> {first}” inside it, or name another state."
                );
                self.report(Part::State(state), Kind::NoInitial, message);
            }
        }
    }

    fn check_ways(&mut self, id: StateIx) {
        let (state, name) = (&self.chart[id], &self.chart[id].name);
        let is_bare_marker = state.kind == StateKind::Final && state.heading().is_empty();
        if !self.reached.contains(&id) {
            if !is_bare_marker && state.parent.is_none_or(|parent| self.reached.contains(&parent)) {
                let message = format!(
                    "{name} can never be reached. Draw an arrow to it from a state that can, or delete it."
                );
                self.report(Part::State(id), Kind::Unreachable, message);
            }
        } else if state.kind == StateKind::Waiting && !self.has_a_way_out(id) {
            let message = format!(
                "Nothing leaves {name}. Draw an arrow from it, or make it a final state with “{name} --> [*]”."
            );
            self.report(Part::State(id), Kind::DeadEnd, message);
        }
    }

    /// Whether a leaf has an arrow of its own, inherits one, or is left when another region is.
    fn has_a_way_out(&self, leaf: StateIx) -> bool {
        let chart = self.chart;
        let own = |state| {
            chart.leaving(state).any(|(_, it)| {
                state == leaf
                    || (it.target().is_some() && it.trigger != crate::Trigger::Completion)
                    || !chart.can_finish(state)
            })
        };
        let mut regions = chart.lineage(leaf).filter(|&it| chart.is_region(it));
        let is_left_for_it = |region: StateIx| {
            let parallel = chart[region].parent.unwrap_or(region);
            chart.transitions().any(|(_, it)| {
                chart.is_within(it.source, parallel)
                    && !chart.is_within(it.source, region)
                    && it.targets.iter().any(|&target| !chart.is_within(target, parallel))
            })
        };
        chart.is_region(leaf) || chart.lineage(leaf).any(own) || regions.any(is_left_for_it)
    }

    fn check_conflicts(&mut self, state: StateIx) {
        let chart = self.chart;
        let ways = chart.in_turn(state);
        if chart[state].kind == StateKind::Choice {
            return;
        }
        let at_once = ways.iter().copied().find(|&it| {
            self.is_certain(it) && chart.awaited(it).is_none() && chart[it].target().is_some()
        });
        let inner = chart
            .transitions()
            .filter(|(_, it)| at_once.is_some() && chart.is_within(it.source, state));
        let starved = inner.map(|(id, _)| id).find(|&it| chart.event(it).is_some());
        if let Some((first, starved)) = at_once.zip(starved) {
            let message = format!(
                "“{}” has no trigger, so it is taken at once and “{}” never can be. Give it a trigger or a guard.",
                chart.describe(first),
                chart.describe(starved)
            );
            self.report(Part::Transition(first), Kind::Conflict, message);
        }
        for (place, &later) in ways.iter().enumerate() {
            let hides = |&&it: &&TransitionIx| {
                (self.is_certain(it) || self.tests[it.0] == self.tests[later.0])
                    && (chart[it].line != chart[later].line
                        || chart[it].targets != chart[later].targets)
                    && chart.covers(it, later)
            };
            if let Some(&first) = ways[..place].iter().find(hides) {
                let message = format!(
                    "“{}” conflicts with “{}” on line {}, which always wins. Give them different guards, or delete one.",
                    chart.describe(later),
                    chart.describe(first),
                    chart[first].line
                );
                self.report(Part::Transition(later), Kind::Conflict, message);
            }
        }
    }

    fn check_choice(&mut self, state: StateIx) {
        let (chart, name) = (self.chart, &self.chart[state].name);
        if chart[state].kind != StateKind::Choice {
            return;
        }
        let ways = chart.in_turn(state);
        let is_open = |it: &&TransitionIx| self.is_certain(**it);
        let is_repeated = |(place, it): (usize, &TransitionIx)| {
            ways[..place].iter().any(|other| self.tests[other.0] == self.tests[it.0])
        };
        let unguarded_first =
            ways.split_last().and_then(|(_, earlier)| earlier.iter().find(is_open));
        let message = match unguarded_first {
            _ if ways.len() < 2 => format!(
                "The choice {name} has nothing to choose between. Give it two ways out or more, each with a [guard]."
            ),
            Some(&open) if !is_else(chart[open].guard.as_deref()) => format!(
                "“{}” has no guard, so the choice always takes it. Give it a [guard], or write [else].",
                chart.describe(open)
            ),
            _ if ways.iter().enumerate().any(is_repeated) => format!(
                "Two ways out of the choice {name} have the same guard. Change one of them."
            ),
            _ => return,
        };
        self.report(Part::State(state), Kind::BadChoice, message);
    }

    /// Two regions cannot both be left, for different places, on one event.
    fn check_regions(&mut self) {
        let chart = self.chart;
        let mut first_out = HashMap::new();
        for (id, transition) in chart.transitions() {
            let Some((event, target)) = chart.event(id).zip(transition.target()) else { continue };
            let left = chart.lineage(transition.source).filter(|&it| chart.is_region(it));
            let left = left.filter_map(|region| Some((chart[region].parent?, region)));
            for (parallel, region) in left.filter(|&(it, _)| !chart.is_within(target, it)) {
                if !self.is_certain(id) {
                    continue;
                }
                let (first, theirs) = *first_out.entry((parallel, event)).or_insert((id, region));
                if theirs != region && chart[first].targets != transition.targets {
                    let message = format!(
                        "“{}” conflicts with “{}” on line {}: both leave {}, and only one can. Draw one arrow from {3} itself.",
                        chart.describe(id),
                        chart.describe(first),
                        chart[first].line,
                        chart[parallel].name
                    );
                    self.report(Part::Transition(id), Kind::Conflict, message);
                }
            }
        }
    }

    /// The arrow that a leaf is sure to take at once, and the leaf that it is sure to lead to.
    fn next_at_once(&self, leaf: StateIx) -> Option<(TransitionIx, StateIx)> {
        let chart = self.chart;
        let mut ways = chart.lineage(leaf).flat_map(|state| chart.in_turn(state));
        let first =
            ways.find(|&it| chart.awaited(it).is_none()).filter(|&it| self.is_certain(it))?;
        let target = chart[first].target().unwrap_or(leaf);
        let inward = std::iter::successors(Some(target), |&it| {
            chart.defaults(Some(it)).first().copied().filter(|_| chart[it].kind.holds_others())
        });
        Some((first, inward.last().filter(|&it| !chart[it].kind.is_history())?))
    }

    fn check_loops(&mut self) {
        let mut walked = HashMap::new();
        let leaves = self.reached.iter().copied().filter(|&it| !self.chart[it].kind.holds_others());
        for start in leaves.collect::<Vec<_>>() {
            let (mut here, mut way) = (start, Vec::new());
            while let Some((arrow, next)) =
                self.next_at_once(here).filter(|_| !walked.contains_key(&here))
            {
                walked.insert(here, start);
                way.push(here);
                if walked.get(&next) == Some(&start) {
                    let round: Vec<_> =
                        way.iter().copied().skip_while(|&it| it != next).take(8).collect();
                    let message = format!(
                        "The chart goes round {} for ever, without waiting. Give one of those arrows a trigger.",
                        self.chart.names(&round)
                    );
                    self.report(Part::Transition(arrow), Kind::Loop, message);
                }
                here = next;
            }
        }
    }

    /// A slip makes a new state, which has only the one arrow that it was written in.
    fn check_names(&mut self) {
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
        for (id, state) in chart.states().filter(|&(id, _)| is_lonely(id)) {
            let is_meant = |&(other, _): &(StateIx, _)| {
                (arrows[other.0], id) > (arrows[id.0], other) || !is_lonely(other)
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

    fn check_events(&mut self) {
        let chart = self.chart;
        let mut uses = HashMap::<_, Vec<_>>::new();
        for (id, _) in chart.transitions() {
            chart.event(id).into_iter().for_each(|event| uses.entry(event).or_default().push(id));
        }
        let events: Vec<_> = chart.events().into_iter().map(|it| (it, names::words(it))).collect();
        for (event, words) in events.iter().filter(|(event, _)| uses[event].len() == 1) {
            let mut common = events.iter().filter(|(other, _)| uses[other].len() > 1);
            let is_alike = |(other, theirs): &&(&str, Vec<String>)| {
                names::look_alike(words, theirs) && !crate::label::takes(other, event)
            };
            if let Some((meant, _)) = common.find(is_alike) {
                let message = format!(
                    "“{event}” looks like a misspelling of “{meant}”. If they are one event, spell them alike."
                );
                self.report(Part::Transition(uses[event][0]), Kind::Misspelling, message);
            }
        }
    }
}
