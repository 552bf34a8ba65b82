//! The records, added up for a person.

use std::collections::BTreeMap;

use super::{Figures, Records, is_same};
use crate::edition::Money;

/// Games played, and how many of them were won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Form {
    pub games: usize,
    pub wins: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Career {
    /// As it was last spelled.
    pub name: String,
    pub tycoon: Form,
    pub best_worth: Money,
    pub largest_rent: Money,
    pub bunco: Form,
    pub big_buncos: usize,
    pub little_buncos: usize,
}

/// The games of either kind that a person has played with another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rivalry {
    pub other: String,
    pub own: Form,
    pub their_wins: usize,
}

impl Form {
    fn count(&mut self, won: bool) {
        self.games += 1;
        self.wins += usize::from(won);
    }
}

impl Career {
    pub fn overall(&self) -> Form {
        Form {
            games: self.tycoon.games + self.bunco.games,
            wins: self.tycoon.wins + self.bunco.wins,
        }
    }
}

impl Records {
    /// Everybody, those with the most wins first.
    pub fn careers(&self) -> Vec<Career> {
        let mut careers = BTreeMap::<_, Career>::new();
        for person in self.games.iter().flat_map(|game| &game.people) {
            let career = careers.entry(person.name.to_lowercase()).or_default();
            career.name.clone_from(&person.name);
            match person.figures {
                Figures::Tycoon { best_worth, largest_rent } => {
                    career.tycoon.count(person.won);
                    career.best_worth = career.best_worth.max(best_worth);
                    career.largest_rent = career.largest_rent.max(largest_rent);
                }
                Figures::Bunco { big_buncos, little_buncos } => {
                    career.bunco.count(person.won);
                    career.big_buncos += usize::from(big_buncos);
                    career.little_buncos += usize::from(little_buncos);
                }
            }
        }
        let mut careers: Vec<_> = careers.into_values().collect();
        careers.sort_by_key(|career| std::cmp::Reverse(career.overall().wins));
        careers
    }

    /// Everybody that a person has played with, the most often met first.
    pub fn rivalries(&self, name: &str) -> Vec<Rivalry> {
        let mut rivalries = BTreeMap::<_, Rivalry>::new();
        for (game, own) in self.games.iter().filter_map(|game| Some((game, game.of(name)?))) {
            for other in game.people.iter().filter(|other| !is_same(&other.name, name)) {
                let rivalry = rivalries.entry(other.name.to_lowercase()).or_default();
                rivalry.other.clone_from(&other.name);
                rivalry.own.count(own.won);
                rivalry.their_wins += usize::from(other.won);
            }
        }
        let mut rivalries: Vec<_> = rivalries.into_values().collect();
        rivalries.sort_by_key(|rivalry| std::cmp::Reverse(rivalry.own.games));
        rivalries
    }
}
