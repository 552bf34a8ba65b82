//! Forks and joins. A fork becomes an arrow with several targets, and a join one with several sources.

use std::collections::{BTreeMap, HashMap};

use super::ReadError;
use super::draft::Draft;
use super::sketch::Role;
use crate::label::both;
use crate::lint::Kind;
use crate::{StateIx, StateKind, Transition, Trigger};

pub(super) fn settle(draft: &mut Draft, roles: &BTreeMap<StateIx, Role>) -> Result<(), ReadError> {
    let bars: Vec<_> =
        roles.iter().filter(|(_, role)| **role != Role::Start).map(|(&bar, _)| bar).collect();
    // Any number would do but for the time, as each is followed through all the arrows.
    bars.iter().enumerate().try_for_each(|(count, &bar)| {
        ReadError::limit(draft[bar].line, count + 1, 200, "forks and joins")
    })?;
    for &bar in &bars {
        if let Some(inner) = draft.ids().find(|&it| draft[it].parent == Some(bar)) {
            return Err(ReadError::new(draft[inner].line, "a fork or a join cannot hold states"));
        }
        let targets: Vec<_> = ways_out(draft, bar).flat_map(|way| way.targets.clone()).collect();
        if targets.len() > 1 && !draft.are_apart(&targets) {
            make_regions(draft, roles, bar, &targets)?;
        }
    }
    // A join may lead to a fork, and must find it already spread.
    let (joins, forks): (Vec<_>, Vec<_>) = bars.into_iter().partition(|&bar| {
        ways_in(draft, bar).len() > 1
            && (roles[&bar] == Role::Join || ways_out(draft, bar).count() == 1)
    });
    forks.into_iter().try_for_each(|fork| spread(draft, fork))?;
    joins.into_iter().try_for_each(|join| gather(draft, join))
}

fn ways_out(draft: &Draft, bar: StateIx) -> impl Iterator<Item = &Transition> {
    draft.transitions.iter().filter(move |way| way.source == bar)
}

/// The places of the arrows that lead to a bar.
fn ways_in(draft: &Draft, bar: StateIx) -> Vec<usize> {
    (0..draft.transitions.len())
        .filter(|&it| draft.transitions[it].targets.contains(&bar))
        .collect()
}

/// Takes a bar's ways out from the draft, as one arrow with all their targets.
fn take_way_out(draft: &mut Draft, bar: StateIx) -> Result<Transition, ReadError> {
    let ways: Vec<_> = draft.transitions.extract_if(.., |way| way.source == bar).collect();
    let merged = ways.into_iter().reduce(|mut all, way| {
        if way.trigger != all.trigger || way.guard != all.guard {
            draft.note(way.line, Kind::Unsupported, "All the ways out of a fork are taken together, so this one's trigger or guard is not honoured. Put it on the arrow into the fork.");
        }
        all.effect = both(all.effect, way.effect, "; ");
        all.targets.extend(way.targets);
        all
    });
    let cause = format!("{} needs a way out, to a state other than itself", draft[bar].name);
    merged
        .filter(|way| !way.targets.is_empty() && !way.targets.contains(&bar))
        .ok_or(ReadError::new(draft[bar].line, cause))
}

fn spread(draft: &mut Draft, fork: StateIx) -> Result<(), ReadError> {
    let out = take_way_out(draft, fork)?;
    if out.trigger != Trigger::Completion || out.guard.is_some() {
        draft.note(out.line, Kind::Unsupported, "A fork does not wait, so this trigger or guard is not honoured. Put it on the arrow into the fork.");
    }
    pass_through(draft, fork, &out)
}

/// Makes each arrow into a bar go on to where its way out leads.
fn pass_through(draft: &mut Draft, bar: StateIx, out: &Transition) -> Result<(), ReadError> {
    let places = ways_in(draft, bar);
    if places.is_empty() {
        let message =
            format!("{} can never be reached. Draw an arrow to it, or delete it.", draft[bar].name);
        draft.note(draft[bar].line, Kind::Unreachable, message);
    }
    for place in places {
        let way = &mut draft.transitions[place];
        way.targets.retain(|&target| target != bar);
        way.targets.extend(&out.targets);
        way.effect = both(way.effect.take(), out.effect.clone(), "; ");
        ReadError::limit(way.line, way.targets.len(), 200, "targets of one arrow")?;
        way.effect.iter().try_for_each(|it| ReadError::too_long(way.line, it))?;
    }
    Ok(())
}

fn gather(draft: &mut Draft, join: StateIx) -> Result<(), ReadError> {
    let out = take_way_out(draft, join)?;
    let mut places = ways_in(draft, join);
    // A branch with nothing in it has arrived already.
    for place in
        places.extract_if(.., |&mut it| draft.transitions[it].targets.len() > 1).collect::<Vec<_>>()
    {
        draft.transitions[place].targets.retain(|&target| target != join);
    }
    // Two ways in from one region are two ways for that region to arrive.
    let mut regions = BTreeMap::<_, Vec<_>>::new();
    for place in places {
        let is_region = |&it: &StateIx| {
            draft[it].parent.is_some_and(|it| draft[it].kind == StateKind::Parallel)
        };
        regions
            .entry(draft.lineage(draft.transitions[place].source).find(is_region))
            .or_default()
            .push(place);
    }
    let all: Option<Vec<_>> = regions.keys().copied().collect();
    if !all.is_some_and(|all| !all.is_empty() && draft.are_apart(&all)) {
        let message = format!(
            "The arrows into {} are not from different regions, so it waits for none of them. Part their states with a fork or with “--”.",
            draft[join].name
        );
        draft.note(draft[join].line, Kind::Unsupported, message);
        return pass_through(draft, join, &out);
    }
    let (mut waiting, mut spent) = (Vec::new(), Vec::new());
    for (region, places) in regions {
        let way = draft.transitions[places[0]].clone();

        let can_end = draft
            .ids()
            .any(|it| draft[it].parent == Some(way.source) && draft[it].kind == StateKind::Final);
        if places.len() == 1 && way.is_bare() && !can_end {
            waiting.push(way.source);
            spent.push(places[0]);
        } else if region == Some(way.source) {
            return Err(ReadError::new(
                way.line,
                "a whole region cannot wait at a join. Draw this arrow from a state inside it",
            ));
        } else {
            // Those that arrive on an event need somewhere to wait for the others.
            let ready = draft.add("ready", region, way.line)?;
            draft[ready].label = Some("ready".to_owned());
            places.into_iter().for_each(|place| draft.transitions[place].targets = vec![ready]);
            waiting.push(ready);
        }
    }
    let joined = Transition { source: waiting[0], joins: waiting[1..].to_vec(), ..out };
    spent.sort_unstable();
    let own = spent.iter().position(|&place| draft.transitions[place].source == joined.source);
    match own.map(|at| spent.remove(at)) {
        Some(place) => draft.transitions[place] = joined,
        None => draft.transitions.push(joined),
    }
    spent.into_iter().rev().for_each(|place| drop(draft.transitions.remove(place)));
    Ok(())
}

/// People draw a fork to plain states, with no regions. A branch's region is then the states that
/// can be reached only by way of that branch.
fn make_regions(
    draft: &mut Draft,
    roles: &BTreeMap<StateIx, Role>,
    fork: StateIx,
    targets: &[StateIx],
) -> Result<(), ReadError> {
    let (line, name) = (draft[fork].line, draft[fork].name.clone());
    let home = draft
        .lineage(targets[0])
        .skip(1)
        .find(|&outer| targets.iter().all(|&it| draft.is_inside(it, outer)));
    let sibling = |state| draft.lineage(state).find(|&it| draft[it].parent == home);
    // A branch, or with `None` more than one or somewhere outside them all.
    let mut pending: Vec<_> = targets
        .iter()
        .enumerate()
        .filter_map(|(branch, &it)| Some((sibling(it)?, Some(branch))))
        .collect();
    let mut next = HashMap::<_, Vec<_>>::new();
    for way in draft.transitions.iter().filter(|way| way.source != fork) {
        let ends = way.targets.iter().filter_map(|&target| sibling(target));
        match sibling(way.source).filter(|it| roles.get(it) != Some(&Role::Start)) {
            Some(source) => next.entry(source).or_default().extend(ends),
            None => pending.extend(ends.map(|end| (end, None))),
        }
    }
    pending.extend(sibling(fork).map(|fork| (fork, None)));
    let mut branches = BTreeMap::new();
    while let Some((state, branch)) = pending.pop() {
        let before = branches.get(&state).copied();
        let after = before.map_or(branch, |known: Option<usize>| known.filter(|_| known == branch));
        if branches.insert(state, after) != Some(after) {
            pending.extend(next.get(&state).into_iter().flatten().map(|&it| (it, after)));
        }
    }
    let mut heads = Vec::new();
    for (branch, &target) in
        targets.iter().enumerate().filter(|(_, it)| roles.get(it) != Some(&Role::Join))
    {
        let head = sibling(target).filter(|it| branches.get(it) == Some(&Some(branch)));
        let cause = format!(
            "the branches of {name} are not separate, as {} can be reached without its own. Put each in a region, with “--” between them",
            draft[target].name
        );
        heads.push((branch, head.ok_or(ReadError::new(line, cause))?));
    }
    let whole = draft.add("branches", home, line)?;
    (draft[whole].kind, draft[whole].label) = (StateKind::Parallel, Some(name));
    for (branch, head) in heads {
        let region = draft.add("region", Some(whole), line)?;
        draft[region].label = Some(String::new());
        draft[region].start.targets.extend(Some(head).filter(|it| !roles.contains_key(it)));
        let members = branches.iter().filter(|(_, it)| **it == Some(branch));
        members.for_each(|(&member, _)| draft[member].parent = Some(region));
    }
    Ok(())
}
