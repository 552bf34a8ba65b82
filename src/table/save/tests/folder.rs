//! Autosaves as files: listing, locking, trouble with the disk, and the end of a game.

use std::time::UNIX_EPOCH;

use tempfile::tempdir;

use super::super::folder::FINISHED_KEPT;
use super::*;

#[test]
fn saves_that_outrun_the_disk_all_arrive() {
    let (_directory, folder) = empty_folder();
    let (mut table, mut autosave) = (computers(AgentKind::Random, 5, 0), folder.begin());
    for _ in 0..300 {
        play_one(&mut table);
        autosave.save(&table);
    }
    drop(autosave);
    assert_eq!(fs::read(only_game(&folder).path).unwrap(), saved(&table));
}

#[test]
fn a_new_game_never_replaces_an_unfinished_one_and_the_latest_is_listed_first() {
    let (_directory, folder) = empty_folder();
    folder.begin().save(&people(""));
    let older = File::options().write(true).open(only_game(&folder).path).unwrap();
    older.set_modified(UNIX_EPOCH).unwrap();
    let mut table = people("");
    table.clock.left = None;
    folder.begin().save(&table);
    let lines: Vec<_> =
        folder.unfinished().into_iter().map(|game| game.summary.unwrap().to_string()).collect();
    let names = "Ada, Zoë \"Z\" and Ivy";
    assert_eq!(lines, [format!("{names} · Round 1"), format!("{names} · Round 1, 45 min left")]);
}

#[test]
fn two_windows_never_share_a_file() {
    let (_directory, folder) = empty_folder();
    let (table, mut first) = (people(""), folder.begin());
    save(&mut first, &table);
    let Listed { path, in_use, .. } = only_game(&folder);
    assert!(in_use);
    assert_eq!(folder.open(&path).err().unwrap().fault, Fault::InUse);
    assert_eq!(folder.put_away(&path).unwrap_err().fault, Fault::InUse);
    assert_eq!(SavedGame::of(&table).write(&path).unwrap_err().fault, Fault::InUse);
    drop(first);
    let (mut second, mut autosave) = resumed(&folder, &path);
    play_one(&mut second);
    save(&mut autosave, &second);
    assert_eq!(fs::read(only_game(&folder).path).unwrap(), saved(&second));
}

#[test]
fn a_file_made_by_save_as_is_left_alone_by_later_play() {
    let (directory, folder) = empty_folder();
    let (table, path) = (computers(AgentKind::Buyer, 1, 30), directory.path().join("mine.txt"));
    SavedGame::of(&table).write(&path).unwrap();
    let (mut opened, mut autosave) = resumed(&folder, &path);
    assert_same(&opened, &table);
    play_one(&mut opened);
    save(&mut autosave, &opened);
    assert_eq!(fs::read(&path).unwrap(), saved(&table));
    assert_eq!(fs::read(only_game(&folder).path).unwrap(), saved(&opened));
}

#[test]
fn a_damaged_save_is_listed_with_its_fault_and_left_untouched() {
    let (_directory, folder) = empty_folder();
    folder.begin().save(&people(""));
    let path = only_game(&folder).path;
    fs::write(&path, &SAMPLE.as_bytes()[..5000]).unwrap();
    assert_eq!(only_game(&folder).summary, Err(Fault::Truncated));
    let message = folder.open(&path).err().unwrap().to_string();
    assert_eq!(message, format!("Cannot open {}: the end of the file is missing.", path.display()));
    assert_eq!(fs::read(&path).unwrap(), &SAMPLE.as_bytes()[..5000]);
}

#[test]
fn a_folder_that_cannot_be_written_warns_and_saving_catches_up_later() {
    let (_directory, folder) = empty_folder();
    let (mut table, mut autosave) = (people(""), folder.begin());
    for _ in 0..2 {
        // A file in the folder's place stops even a user whom permissions do not.
        fs::write(folder.path(), "").unwrap();
        play_one(&mut table);
        assert!(save(&mut autosave, &table).is_some());
        fs::remove_file(folder.path()).unwrap();
        play_one(&mut table);
        assert_eq!(save(&mut autosave, &table), None);
        assert_eq!(fs::read(only_game(&folder).path).unwrap(), saved(&table));
        fs::remove_dir_all(folder.path()).unwrap();
    }
}

#[test]
fn a_file_that_is_spoiled_during_play_is_written_afresh() {
    let (_directory, folder) = empty_folder();
    let (mut table, mut autosave) = (people(""), folder.begin());
    save(&mut autosave, &table);
    let path = only_game(&folder).path;
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("1500", "9500")).unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(UNIX_EPOCH).unwrap();
    play_one(&mut table);
    save(&mut autosave, &table);
    assert_eq!(fs::read(path).unwrap(), saved(&table));
}

#[test]
fn a_full_disk_and_a_read_only_one_are_named() {
    let words = |kind| Fault::from(io::Error::from(kind)).to_string();
    assert_eq!(words(io::ErrorKind::StorageFull), "the disk is full");
    assert!(words(io::ErrorKind::ReadOnlyFilesystem).contains("read-only"));
}

#[test]
fn finished_games_leave_the_list_and_the_latest_are_kept() {
    let (_directory, folder) = empty_folder();
    let over = people("given spoon out;boot retire;cat accept");
    (0..FINISHED_KEPT + 2).for_each(|_| folder.begin().save(&over));
    folder.begin().save(&people(""));
    let path = only_game(&folder).path;
    folder.put_away(&path).unwrap();
    let finished = folder.path().join("finished");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_dir(&finished).unwrap().count(), FINISHED_KEPT);
    assert!(folder.open(&finished.join(path.file_name().unwrap())).is_ok());
}

#[test]
fn a_save_is_told_from_a_scenario_by_what_it_holds() {
    let directory = tempdir().unwrap();
    let [save, scenario] = ["a.scenario", "b.tycoon"].map(|name| directory.path().join(name));
    fs::write(&save, SAMPLE).unwrap();
    fs::write(&scenario, "edition standard\nplayers boot cat\n").unwrap();
    assert_eq!([&save, &scenario].map(|path| is_save(path)), [true, false]);
    assert!(!is_save(directory.path()));
}

#[test]
fn a_huge_file_is_refused_unread() {
    let (directory, folder) = empty_folder();
    let path = directory.path().join("huge");
    File::create(&path).unwrap().set_len(2 * text::MAX_BYTES as u64 + 1).unwrap();
    assert_eq!(folder.open(&path).err().unwrap().fault, Fault::TooLarge);
}
