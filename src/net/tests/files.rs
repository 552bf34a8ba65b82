//! The minutes in a file, which is audited by being opened.

use std::path::Path;

use super::world::{World, at_random, tycoon};
use crate::dice::Seed;
use crate::net::Minutes;
use crate::table::save::exercise::resealed;
use crate::table::save::{self, Autosave, Restored};

const FROZEN: &str = "tests/saves/minutes-1.tycoon";

fn open(path: &Path) -> Result<Minutes, String> {
    match save::load(path).map_err(|error| error.to_string())?.game {
        Restored::Shared(minutes) => Ok(*minutes),
        Restored::Tycoon(_) | Restored::Bunco(_) => Err("it is of one machine's game".to_owned()),
    }
}

#[test]
fn a_save_keeps_up_with_the_game_even_when_its_end_is_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.tycoon");
    let rules = tycoon("standard", &["rounds 2", "lap free"]);
    let mut world = World::playing(rules, &[Some(1), Some(0), None], 2, Seed(3));
    let mut autosave = Autosave::in_file(path.clone());
    let mut keep = |minutes: &Minutes| {
        autosave.save(minutes);
        autosave.receipt().wait();
        assert_eq!(open(&path).unwrap().lines(), minutes.lines());
    };
    world.play_until(at_random, |minutes| minutes.plays().len() > 5);
    keep(world.minutes(1));
    keep(&world.minutes(1).up_to(7));
    world.play_until(at_random, Minutes::is_over);
    keep(world.minutes(1));
}

#[test]
fn the_frozen_sample_opens_and_no_forgery_of_it_does() {
    let minutes = open(Path::new(FROZEN)).unwrap();
    assert!(minutes.is_over() && !minutes.notes().is_empty());
    let (text, folder) = (std::fs::read_to_string(FROZEN).unwrap(), tempfile::tempdir().unwrap());
    let share = text.split("\"share\":\"").nth(3).unwrap().split('"').next().unwrap();
    let entry = text.lines().nth(20).unwrap();
    for (true_part, false_part) in [
        ("\"starting_cash\":1500", "\"starting_cash\":1501".to_owned()),
        (" buy\"", " decline\"".to_owned()),
        (share, share.chars().rev().collect()),
        (&format!("{entry}\n"), String::new()),
    ] {
        let (path, forged) =
            (folder.path().join("forged"), text.replacen(true_part, &false_part, 1));
        assert_ne!(forged, text);
        std::fs::write(&path, resealed(forged.as_bytes())).unwrap();
        assert!(open(&path).unwrap_err().contains("makes no sense"), "{true_part}");
    }
}
