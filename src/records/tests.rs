use std::fs;

use super::*;
use crate::bunco::{Players, Sides};
use crate::dice::Seed;

fn sample() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("tests/samples/records-1.json", folder.path().join("records.json")).unwrap();
    folder
}

fn bunco_game(seed: u64) -> Played {
    let mut table = bunco::Table::new(Players::new(["Ann", "Bo"]).unwrap(), Sides::SIX, Seed(seed));
    assert_eq!(Played::bunco(&table), None);
    while table.throw().is_some() {}
    Played::bunco(&table).unwrap()
}

fn add(folder: &std::path::Path, game: Played) -> Result<Records, String> {
    change(folder, |records| {
        records.add(game);
        Ok(())
    })
}

#[test]
fn the_first_version_adds_up_across_both_games() {
    let records = read(sample().path()).unwrap();
    let ada = records.careers().remove(0);
    assert_eq!((ada.overall().games, ada.overall().wins, ada.little_buncos), (2, 1, 7));
    assert_eq!([ada.best_worth, ada.largest_rent], [4200, 950].map(Money::new));
    let max = records.rivalries("ADA").remove(0);
    assert_eq!((max.other.as_str(), max.own.games, max.own.wins, max.their_wins), ("Max", 2, 1, 1));
}

#[test]
fn a_person_is_renamed_joined_with_another_or_forgotten() {
    let mut records = read(sample().path()).unwrap();
    assert!(records.rename("Ada", "max").unwrap_err().contains("two people"));
    records.rename("Addie", "Ada").unwrap();
    let ada = records.careers().remove(0);
    assert_eq!((ada.name.as_str(), ada.tycoon.wins, ada.best_worth), ("Ada", 2, Money::new(5000)));
    records.add(bunco_game(1));
    records.forget("ann");
    records.add(bunco_game(1));
    assert!(records.careers().iter().all(|career| career.name != "Ann"));
    assert_eq!(records.rivalries("Bo"), []);
}

#[test]
fn many_windows_at_once_count_each_game_once_and_lose_none() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|windows| {
        for first in [0, 4, 8, 0] {
            let folder = folder.path();
            windows.spawn(move || {
                (first..first + 6).for_each(|seed| drop(add(folder, bunco_game(seed)).unwrap()))
            });
        }
    });
    assert_eq!(read(folder.path()).unwrap().careers()[0].bunco.games, 14);
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_left_alone() {
    for (text, said) in
        [("{\"version\": 1, \"games\": [{", "line 1"), ("{\"version\": 2, \"games\": 7}", "newer")]
    {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("records.json"), text).unwrap();
        assert!(add(folder.path(), bunco_game(1)).unwrap_err().contains(said));
        assert_eq!(fs::read_to_string(folder.path().join("records.json")).unwrap(), text);
    }
}
