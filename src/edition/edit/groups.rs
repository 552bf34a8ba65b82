//! Colour groups. One lasts as long as it has a street.

use super::{Bundle, Edited, Kind};
use crate::edition::{Draft, Group, GroupId, Money, SquareId, SquareKind, SquareSet, sheet};

/// A new group comes with a card square, so that the ring still closes.
const NEW_SQUARES: [Kind; 4] = [Kind::Street, Kind::Card, Kind::Street, Kind::Street];

impl Draft {
    pub(crate) fn group_at(&self, square: SquareId) -> Option<GroupId> {
        let SquareKind::Street { group, .. } = self.squares[square.index()].kind else {
            return None;
        };
        Some(group)
    }

    pub(crate) fn streets_in(&self, id: GroupId) -> SquareSet {
        self.those(|kind| matches!(kind, SquareKind::Street { group, .. } if *group == id))
    }
}

impl Bundle {
    /// Adds a group of three streets after this square, or after the rest of its group.
    pub(crate) fn add_group(&mut self, near: SquareId) -> Edited<GroupId> {
        let last = self.draft.group_at(near).and_then(|it| self.draft.streets_in(it).iter().last());
        let first = self.insert(last.unwrap_or(near), NEW_SQUARES.len())?;
        let mut group = None;
        for (square, kind) in (first.index()..).map(SquareId::from_index).zip(NEW_SQUARES) {
            self.set_kind(square, kind)?;
            if kind == Kind::Street {
                group = Some(self.set_group(square, group));
            }
        }
        self.mend_corners(first);
        group.ok_or_else(|| "a group needs a street".to_owned())
    }

    /// Puts a street in a group, or with none given in a new one, and says which that is now.
    pub(crate) fn set_group(&mut self, street: SquareId, group: Option<GroupId>) -> GroupId {
        let new = group.unwrap_or_else(|| self.new_group(self.draft.group_at(street)));
        if let SquareKind::Street { group, .. } = &mut self.draft.squares[street.index()].kind {
            *group = new;
        }
        self.drop_empty_groups();
        self.draft.group_at(street).unwrap_or(new)
    }

    /// The group of the nearest street, or a new one if there is none.
    pub(super) fn group_near(&mut self, square: SquareId) -> GroupId {
        let streets = self.draft.streets().iter();
        let nearest = streets.min_by_key(|street| street.index().abs_diff(square.index()));
        nearest
            .and_then(|street| self.draft.group_at(street))
            .unwrap_or_else(|| self.new_group(None))
    }

    /// Its buildings cost the same as those of `like`.
    fn new_group(&mut self, like: Option<GroupId>) -> GroupId {
        let (groups, usual) = (&mut self.draft.groups, Money::new(50));
        let (house, hotel) =
            like.map(|it| &groups[it.index()]).map_or((usual, usual), |it| (it.house, it.hotel));
        let colour = sheet::colour::unlike(&groups.iter().map(|it| it.colour).collect::<Vec<_>>());
        let name = unused_name("New group", |name| groups.iter().any(|it| it.name == name));
        groups.push(Group::new(name, colour, house, hotel));
        GroupId::new(groups.len() as u8 - 1)
    }

    pub(super) fn drop_empty_groups(&mut self) {
        for gone in (0..self.draft.groups.len() as u8).rev().map(GroupId::new) {
            if !self.draft.streets_in(gone).is_empty() {
                continue;
            }
            self.draft.groups.remove(gone.index());
            for square in &mut self.draft.squares {
                if let SquareKind::Street { group, .. } = &mut square.kind
                    && *group > gone
                {
                    *group = GroupId::new(group.index() as u8 - 1);
                }
            }
        }
    }
}

/// The name, with a number after it if it is taken.
pub(super) fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|it| format!("{name} {it}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
