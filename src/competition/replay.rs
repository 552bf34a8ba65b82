//! Games for the page to show, a turn at a time. `replay.js` draws them.

use std::sync::atomic::AtomicBool;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Competition, Results};
use crate::edition::{Colour, Edition, Square, SquareId};
use crate::game::{Event, Seat, View};
use crate::notation::Scenario;
use crate::notation::scenario::Run;
use crate::table::Narrator;
use crate::text::{listed, plain};

/// The most actions of a game that is shown. A longer one is a bot going round in circles.
const LONGEST: usize = 30_000;
/// The most that is told of one turn, in characters.
const TOLD: usize = 600;

#[derive(Serialize)]
pub(super) struct Replay {
    pub title: String,
    /// In seat order.
    players: Vec<String>,
    /// The whole game, for the window to open.
    scenario: String,
    turns: Vec<Turn>,
}

/// The round, what happened, each seat's square and cash, and each property that changed.
#[derive(Serialize)]
struct Turn(u32, String, Vec<Option<(usize, String)>>, Vec<Deed>);

/// A square's index, its owner's seat, its buildings, and whether it is mortgaged.
#[derive(Clone, Copy, PartialEq, Serialize)]
struct Deed(usize, Option<usize>, u8, bool);

impl Competition {
    /// The first game of the matches between neighbours in the ranking, so that everybody is in
    /// one. They are played again, as keeping a game of every match would take too much room.
    pub(super) fn replays(&self, results: &Results, stop: &AtomicBool) -> Vec<Replay> {
        let order: Vec<_> = results.standings.ranking.iter().map(|it| it.entry).collect();
        let Some(last) = order.len().checked_sub(self.seats) else { return Vec::new() };
        let replay = |first: usize| {
            let mut entries = order[first.min(last)..][..self.seats].to_vec();
            entries.sort_unstable();
            let (table, _) = self.seated(&entries);
            let names = table.entrants.iter().map(|entrant| plain(entrant.name())).collect();
            Replay::of(table.scenario_unless(stop, 1).ok()?, names, self)
        };
        (0..order.len()).step_by(self.seats).filter_map(replay).collect()
    }
}

impl Replay {
    fn of(scenario: Scenario, names: Vec<String>, competition: &Competition) -> Option<Self> {
        let text = (scenario.script.len() <= LONGEST).then(|| plain(&scenario))?;
        let mut run = Run::new(scenario, competition.terms.edition.clone()).ok()?;
        let view = run.game().view();
        let seated = |(seat, name): (Seat, &String)| format!("{name} (the {})", view.token(seat));
        let players = view.seats().iter().zip(&names).map(seated).collect();
        let (narrator, mut deeds) = (Narrator::by_tokens(view), Vec::new());
        let mut turns = vec![Turn::new(1, "The game begins.", view, &mut deeds)];
        let (mut round, mut told) = (1, String::new());
        while run.upcoming().is_some() {
            let mut events = Vec::new();
            run.advance(&mut events).ok()?;
            let view = run.game().view();
            told += &(narrator.paragraph(&events, view) + " ");
            if events.iter().any(|it| matches!(it, Event::TurnBegan(_) | Event::Ended(_))) {
                turns.push(Turn::new(round, &std::mem::take(&mut told), view, &mut deeds));
                round = run.round();
            }
        }
        Some(Self { title: listed(names), players, scenario: text, turns })
    }
}

impl Turn {
    /// `deeds` is how the properties stood before, and is brought up to date.
    fn new(round: u32, told: &str, view: View<'_>, deeds: &mut Vec<Deed>) -> Self {
        let deed = |square: SquareId| {
            let (owner, buildings) = (view.owner(square).map(Seat::index), view.buildings(square));
            Deed(square.index(), owner, buildings.count(), view.mortgaged().contains(square))
        };
        let before =
            std::mem::replace(deeds, view.edition().properties().iter().map(deed).collect());
        let changes = deeds.iter().copied().filter(|deed| !before.contains(deed)).collect();
        let player = |seat| {
            let cash = view.edition().currency().write(view.cash(seat));
            view.in_game().contains(seat).then(|| (view.location(seat).index(), cash))
        };
        let told = told.split_whitespace().collect::<Vec<_>>().join(" ");
        let told = match told.char_indices().nth(TOLD) {
            Some((end, _)) => format!("{}…", &told[..end]),
            None => told,
        };
        Self(round, plain(told), view.seats().iter().map(player).collect(), changes)
    }
}

/// Each square's name, and its group's colour if it has one.
pub(super) fn board(edition: &Edition) -> Vec<Value> {
    let square = |(square, place): (SquareId, &Square)| {
        let colour = edition.group_of(square).map(|group| group.colour);
        let colour =
            colour.map(|Colour(red, green, blue)| format!("#{red:02x}{green:02x}{blue:02x}"));
        json!([plain(&place.name), colour])
    };
    edition.squares().map(square).collect()
}
