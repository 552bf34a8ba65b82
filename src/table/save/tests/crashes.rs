//! Writes that are cut short.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::journal::Step;
use super::*;

/// Goes from one text to another a byte at a time, and reads the file at each.
fn interrupt_everywhere(old: &[u8], new: &[u8]) {
    let unchanged = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let [before, after] = [old, new].map(|bytes| text::verified(bytes).unwrap());
    let (mut file, mut committed) = (old.to_vec(), false);
    for step in journal::steps(old.len(), unchanged, new) {
        match step {
            Step::Write { offset, bytes } => {
                for (index, byte) in (offset..).zip(bytes) {
                    assert_eq!(
                        &text::verified(&file).unwrap(),
                        if committed { &after } else { &before }
                    );
                    file.resize(file.len().max(index + 1), 0);
                    file[index] = byte;
                }
            }
            Step::Sync => committed = true,
            Step::Cut { length } => file.truncate(length),
        }
    }
    assert_eq!(file, new);
}

#[test]
fn a_write_that_stops_at_any_byte_leaves_the_old_game_or_the_new() {
    let [short, long] = [2, 3].map(|decisions| saved(&computers(AgentKind::Buyer, 1, decisions)));
    interrupt_everywhere(&short, &long);
    interrupt_everywhere(&long, &short);
}

#[test]
fn a_journal_that_a_power_cut_left_with_holes_is_ignored() {
    let [old, new] = [2, 3].map(|decisions| saved(&computers(AgentKind::Buyer, 1, decisions)));
    let [Step::Write { bytes: journal, .. }, ..] = journal::steps(old.len(), 100, &new) else {
        panic!("the journal is written first");
    };
    for hole in [0..512, 512..1024] {
        let mut journal = journal.clone();
        journal[hole].fill(0);
        assert_eq!(saved(&reopened(&[&old[..], &journal].concat())), old);
    }
}

const VICTIM_FOLDER: &str = "TYCOON_TEST_VICTIM_FOLDER";

/// A game that never ends, as nobody buys anything.
fn endless_game() -> Table {
    people("")
}

/// The process that is killed: it resumes the game, plays on, and reports each action once taken.
fn play_until_killed(folder: &Folder) {
    let (mut table, mut autosave) = resumed(folder, &folder.unfinished()[0].path);
    // The bound only stops a process whose parent has gone.
    for _ in 0..10_000 {
        play_one(&mut table);
        eprintln!("{}", table.history().entries().len());
        autosave.save(&table);
        autosave.receipt().wait();
    }
}

#[test]
fn killed_200_times_at_random_moments_it_resumes_at_most_one_action_behind() {
    if let Some(path) = std::env::var_os(VICTIM_FOLDER) {
        return play_until_killed(&Folder::new(path));
    }
    let directory = tempfile::tempdir().unwrap();
    let folder = Folder::new(directory.path());
    let (mut unbroken, mut chance) = (endless_game(), Generator::new(Seed(1)));
    folder.begin().save(&unbroken);
    for _ in 0..200 {
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args(["--nocapture", "killed_200_times"])
            .env(VICTIM_FOLDER, directory.path())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(victim.stderr.take().unwrap()).lines();
        let mut reports = lines.map(|line| line.unwrap().parse::<usize>().unwrap());
        let seen = reports.nth(chance.below(4) as usize).unwrap();
        std::thread::sleep(Duration::from_micros(chance.below(3000)));
        victim.kill().unwrap();
        victim.wait().unwrap();
        let taken = reports.fold(seen, usize::max);

        let [game] = &folder.unfinished()[..] else { panic!("there should be one game") };
        let resumed = read(&game.path).unwrap().table();
        let kept = resumed.history().entries().len();
        assert!((taken - 1..=taken).contains(&kept), "{kept} of {taken} actions were kept");
        while unbroken.history().entries().len() < kept {
            play_one(&mut unbroken);
        }
        assert_same(&resumed, &unbroken);
    }
}
