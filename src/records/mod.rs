//! Who has played and how they did, across both games, as `records.json` keeps it.

mod file;
mod tally;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub(crate) use file::{change, read};
pub(crate) use tally::{Career, Rivalry};

use crate::bunco::{self, Category};
use crate::edition::Money;
use crate::game::Control;
use crate::table::Table;
use crate::table::chronicle::Chronicle;

/// What tells one game from another, however often it is saved and opened again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
struct GameId(String);

/// How one person did in one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Showing {
    name: String,
    won: bool,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "game", rename_all = "kebab-case")]
enum Figures {
    Tycoon { best_worth: Money, largest_rent: Money },
    Bunco { big_buncos: u16, little_buncos: u16 },
}

/// A finished game. It stays when its people are forgotten, so that it is not counted again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Played {
    id: GameId,
    people: Vec<Showing>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Records {
    /// The earliest first.
    games: Vec<Played>,
}

/// Names are one person's if they differ only in case.
fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl GameId {
    /// A given seed can begin more than one game, so all else that is fixed at the start counts too.
    fn new(seed: crate::dice::Seed, start: &[String]) -> Self {
        Self(format!("{:x}-{:08x}", seed.0, crc32fast::hash(start.join("\n").as_bytes())))
    }
}

impl Played {
    /// A game of Property Tycoon, if it is over and a person began or ended it.
    pub fn tycoon(table: &Table) -> Option<Self> {
        let (view, chronicle) = (table.view(), Chronicle::of(table));
        let (winners, opening) = (view.verdict()?.winners, &table.history().opening().players);
        let was_a_person = |seat: crate::game::Seat| {
            view.control(seat) == Control::Person
                || opening[seat.index()].control == Control::Person
        };
        let showing = |seat: crate::game::Seat| {
            let rents = chronicle.rents().filter(|rent| rent.owner == seat).map(|rent| rent.amount);
            let worths = table.statistics().worth.iter().map(|round| round[seat]);
            let (best_worth, largest_rent) =
                (worths.max().unwrap_or_default(), rents.max().unwrap_or_default());
            let name = table.sitters()[seat.index()].name.clone();
            Showing {
                name,
                won: winners.contains(seat),
                figures: Figures::Tycoon { best_worth, largest_rent },
            }
        };
        let people: Vec<_> = view.seats().filter(was_a_person).iter().map(showing).collect();
        let seats =
            table.sitters().iter().map(|sitter| format!("{} {}", sitter.token, sitter.name));
        let start: Vec<_> = seats.chain(view.options().chosen().map(|it| it.to_string())).collect();
        (!people.is_empty()).then(|| Self { id: GameId::new(table.seed(), &start), people })
    }

    /// A game of Bunco, if it is over. The win goes with the highest total.
    pub fn bunco(table: &bunco::Table) -> Option<Self> {
        let (game, names) = (table.game(), table.players().names());
        let showing = |(seat, has): (bunco::Seat, bunco::Figures)| Showing {
            name: names[seat.index()].as_str().to_owned(),
            won: game.leaders(Category::Total).contains(&seat),
            figures: Figures::Bunco {
                big_buncos: has.big_buncos,
                little_buncos: has.little_buncos,
            },
        };
        let people: Vec<_> = game.figures().map(showing).collect();
        let start: Vec<_> =
            people.iter().map(|it| it.name.clone()).chain([game.sides().to_string()]).collect();
        (game.phase() == bunco::Phase::Over)
            .then(|| Self { id: GameId::new(table.seed(), &start), people })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.people.iter().map(|person| person.name.as_str())
    }

    fn of(&self, name: &str) -> Option<&Showing> {
        self.people.iter().find(|person| is_same(&person.name, name))
    }
}

impl Records {
    /// Counts a game, unless it has been counted.
    pub fn add(&mut self, game: Played) {
        if self.games.iter().all(|known| known.id != game.id) {
            self.games.push(game);
        }
    }

    /// Taking another's name joins the two, unless they have played each other.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), String> {
        let met = self.games.iter().any(|game| game.of(old).is_some() && game.of(new).is_some());
        if met && !is_same(old, new) {
            return Err(format!("{old} and {new} have played each other, so they are two people"));
        }
        let people = self.games.iter_mut().flat_map(|game| &mut game.people);
        let theirs =
            people.filter(|person| is_same(&person.name, old) || is_same(&person.name, new));
        theirs.for_each(|person| person.name = new.to_owned());
        Ok(())
    }

    pub fn forget(&mut self, name: &str) {
        self.games.iter_mut().for_each(|game| game.people.retain(|it| !is_same(&it.name, name)));
    }
}
