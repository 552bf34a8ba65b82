//! Saving and reopening, and what the tests of it share.

mod bunco;
mod crashes;
mod damage;
mod folder;
mod format;

use std::fs::{self, File};
use std::io;
use std::time::Duration;

use super::exercise::{play_one, reopened, resealed, saved};
use super::*;
use crate::agent::AgentKind;
use crate::dice::{Generator, Seed};
use crate::edition::Edition;
use crate::game::{Token, Trading};
use crate::notation::Scenario;
use crate::table::{Brain, Plan, Sitter, Table};

/// A save in format 1, in the middle of an auction. It must open for ever, so it is never remade.
const SAMPLE: &str = include_str!("../../../../tests/saves/version-1.tycoon");

fn plan(brain: &Brain) -> Plan {
    let seats = [("Ada", Token::Boot), ("Zoë \"Z\"", Token::Cat), ("Ivy", Token::Spoon)];
    let sitter =
        |(name, token): (&str, _)| Sitter { name: name.into(), token, brain: brain.clone() };
    let mut plan = Plan { sitters: seats.map(sitter).into(), ..Plan::default() };
    plan.options.trading = Trading::Cash;
    plan.time_limit = Some(Duration::from_secs(45 * 60));
    plan
}

/// Three computers of a kind, after that many decisions.
fn computers(kind: AgentKind, seed: u64, decisions: usize) -> Table {
    let plan = plan(&Brain::Agent(kind));
    let mut table = Table::new(Edition::standard(), &plan, Seed(seed)).unwrap();
    (0..decisions).for_each(|_| play_one(&mut table));
    table
}

/// Three people, where a scenario leaves them. Its statements are parted by semicolons.
fn people(script: &str) -> Table {
    let script = format!("players boot cat spoon;option trading cash;{script}").replace(';', "\n");
    let game = script.parse::<Scenario>().unwrap().run(Edition::standard()).unwrap();
    Table::around(game, &plan(&Brain::Person), Seed(1), Generator::new(Seed(1)))
}

fn act(table: &mut Table, action: &str) {
    table.act(table.view().waiting().unwrap().seat, action.parse().unwrap()).unwrap();
}

/// A save of Property Tycoon, and what goes on saving it.
fn resumed(folder: &Folder, path: &Path) -> (Table, Autosave<Table>) {
    let mut opened = folder.open(path).unwrap();
    let autosave = folder.resume(opened.claim.take());
    (opened.table(), autosave)
}

fn empty_folder() -> (tempfile::TempDir, Folder) {
    let directory = tempfile::tempdir().unwrap();
    let folder = Folder::new(directory.path().join("saves"));
    (directory, folder)
}

fn save<G: Saveable>(autosave: &mut Autosave<G>, game: &G) -> Option<Fault> {
    autosave.save(game);
    autosave.receipt().wait();
    assert!(autosave.receipt().is_settled());
    autosave.trouble().map(|error| error.fault)
}

fn only_game(folder: &Folder) -> Listed {
    let [game] = folder.unfinished().try_into().unwrap();
    game
}

fn fault(bytes: impl AsRef<[u8]>) -> Fault {
    restore::game(bytes.as_ref()).err().expect("the file should be refused")
}

#[track_caller]
fn assert_same(one: &Table, other: &Table) {
    assert_eq!(one.game(), other.game());
    assert_eq!(one.history().opening(), other.history().opening());
    assert_eq!(one.history().entries(), other.history().entries());
    assert_eq!(one.statistics(), other.statistics());
    assert_eq!(one.sitters(), other.sitters());
    assert_eq!((one.round, one.clock, one.seed), (other.round, other.clock, other.seed));
    assert_eq!(one.dice, other.dice);
}
