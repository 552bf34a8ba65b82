//! What is agreed before a game: which it is, by what rules, and who sits where.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::key::{Digest, MachineId};
use crate::agent::AgentKind;
use crate::bunco::{Players, Sides};
use crate::edition::EditionRecord;
use crate::edition::{Edition, Flaws};
use crate::game::{Game, Options, Snapshot, Token};
use crate::table::{Brain, Plan, Sitter};
use crate::text::{is_control, listed};

/// The longest name that a guest is given. The table has room for no more.
const MAX_NAME: usize = 14;

/// A seat at either game, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Place(pub usize);

/// Whose a seat is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Holder {
    /// It waits for a guest.
    Open,
    Machine(MachineId),
    /// Whichever machine is the host plays it.
    Computer(AgentKind),
}

impl Holder {
    /// No message or file says what program to run, so under another host a bot becomes `buyer`.
    pub const BOT: Self = Self::Computer(AgentKind::Buyer);

    pub fn machine(self) -> Option<MachineId> {
        if let Self::Machine(machine) = self { Some(machine) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Chair {
    pub name: String,
    /// Bunco's players have none.
    pub token: Option<Token>,
    pub holder: Holder,
}

/// An edition that travels as it does in a saved game, and meets the same checks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "EditionRecord", into = "EditionRecord")]
pub(crate) struct Carried(pub Arc<Edition>);

impl TryFrom<EditionRecord> for Carried {
    type Error = Flaws;

    fn try_from(record: EditionRecord) -> Result<Self, Flaws> {
        record.edition().map(Arc::new).map(Self)
    }
}

impl From<Carried> for EditionRecord {
    fn from(carried: Carried) -> Self {
        Self::of(&carried.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rules {
    Tycoon {
        edition: Carried,
        options: Options,
        time_limit: Option<Duration>,
        turn_limit: Option<Duration>,
    },
    Bunco(Sides),
}

impl Rules {
    pub fn tycoon(edition: Arc<Edition>, plan: &Plan) -> Self {
        let Plan { options, time_limit, turn_limit, .. } = *plan;
        Self::Tycoon { edition: Carried(edition), options, time_limit, turn_limit }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub rules: Rules,
    pub chairs: Vec<Chair>,
}

/// The terms of one game. Its digest begins the minutes, so every signature is for these terms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Charter {
    pub terms: Terms,
    /// The first host.
    pub host: MachineId,
    /// Tells this game from another on the same terms.
    pub serial: Digest,
}

/// A name as it was typed or sent, made fit to show.
pub(super) fn tidy_name(name: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ").replace(is_control, "");
    name.chars().take(MAX_NAME).collect::<String>().trim().to_owned()
}

impl Terms {
    /// The table's set-up. At Bunco it has only the names and who plays them.
    pub fn plan(&self) -> Plan {
        let sitter = |chair: &Chair| Sitter {
            name: chair.name.clone(),
            token: chair.token.unwrap_or_default(),
            brain: match chair.holder {
                Holder::Open | Holder::Machine(_) => Brain::Person,
                Holder::Computer(kind) => Brain::Agent(kind),
            },
        };
        let sitters = self.chairs.iter().map(sitter).collect();
        match self.rules {
            Rules::Tycoon { options, time_limit, turn_limit, .. } => {
                Plan { sitters, options, time_limit, turn_limit }
            }
            Rules::Bunco(_) => Plan { sitters, ..Plan::default() },
        }
    }

    pub fn players(&self) -> Result<Players, String> {
        Players::new(self.chairs.iter().map(|chair| &chair.name)).map_err(|it| it.to_string())
    }

    /// Whether a game could be played on them, once the open seats are taken.
    pub fn check(&self) -> Result<(), String> {
        if let Rules::Tycoon { edition: Carried(edition), .. } = &self.rules {
            crate::edition::sheet::check_text(edition)?;
            let opening = Snapshot::opening(edition, &self.plan().setup());
            Game::restore(edition.clone(), &opening).map_err(|breach| breach.to_string())?;
        }
        if self.chairs.iter().any(|chair| chair.name.contains(is_control)) {
            return Err("a name has a control character in it".to_owned());
        }
        self.players().map(drop)
    }

    pub fn open_seats(&self) -> usize {
        self.chairs.iter().filter(|chair| chair.holder == Holder::Open).count()
    }

    pub fn seats_of(&self, machine: MachineId) -> impl Iterator<Item = Place> {
        let places = (0..self.chairs.len()).map(Place);
        places.filter(move |place| self.chairs[place.0].holder == Holder::Machine(machine))
    }

    /// The people at a machine, unless it has no seat.
    pub fn names_at(&self, machine: MachineId) -> Option<String> {
        let names = self.seats_of(machine).map(|place| self.chairs[place.0].name.clone());
        Some(listed(names)).filter(|names| !names.is_empty())
    }

    /// Gives a machine an open seat for each name, while any are left. A computer gives its name up to
    /// a person, and a second person of one name gets a number.
    pub fn seat(&mut self, machine: MachineId, names: &[String]) {
        for name in names {
            let Some(open) = self.chairs.iter().position(|it| it.holder == Holder::Open) else {
                return;
            };
            self.chairs[open].holder = Holder::Machine(machine);
            let name = tidy_name(name);
            let is_a_namesake = |chair: &Chair| {
                !matches!(chair.holder, Holder::Machine(_))
                    && chair.name.to_lowercase() == name.to_lowercase()
            };
            if let Some(namesake) = self.chairs.iter().position(is_a_namesake) {
                self.reseat(Place(namesake), self.chairs[namesake].holder);
            }
            if !name.is_empty() && !self.rename(Place(open), name.clone()) {
                let start: String = name.chars().take(MAX_NAME - 3).collect();
                self.rename(Place(open), format!("{} {}", start.trim_end(), open + 1));
            }
        }
    }

    /// Opens a machine's seats again.
    pub(super) fn unseat(&mut self, machine: MachineId) {
        for place in Vec::from_iter(self.seats_of(machine)) {
            self.reseat(place, Holder::Open);
        }
    }

    /// Gives a seat to a computer, or opens it, under a name that says so.
    pub(super) fn reseat(&mut self, place: Place, holder: Holder) {
        self.chairs[place.0].holder = holder;
        let word = if holder == Holder::Open { "Guest" } else { "Computer" };
        self.rename(place, format!("{word} {}", place.0 + 1));
    }

    /// Takes from each open seat the name of whoever it was set up for.
    pub fn name_open_seats(&mut self) {
        for place in (0..self.chairs.len()).map(Place) {
            if self.chairs[place.0].holder == Holder::Open {
                self.reseat(place, Holder::Open);
            }
        }
    }

    /// Says whether the seat could take the name.
    fn rename(&mut self, place: Place, name: String) -> bool {
        let old = std::mem::replace(&mut self.chairs[place.0].name, name);
        self.players().inspect_err(|_| self.chairs[place.0].name = old).is_ok()
    }
}
