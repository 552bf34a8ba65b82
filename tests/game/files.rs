//! What the commands make of files that are not files, are too large, or hold control characters.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use property_tycoon::edition::sheet;
use property_tycoon::notation::Scenario;

/// The exit status and all that is printed. A command that hangs is killed, and has no status.
fn tycoon(folder: &Path, words: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tycoon"));
    command.current_dir(folder).args(words.split(' ')).stdin(Stdio::null());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    for _ in 0..6000 {
        if child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
    child.kill().unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[cfg(unix)]
#[test]
fn nothing_waits_for_a_pipe_or_reads_a_device() {
    let folder = tempfile::tempdir().unwrap();
    assert!(Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
    for path in ["pipe", "/dev/zero"] {
        fs::write(folder.path().join("names"), format!("edition {path}\nplayers boot cat"))
            .unwrap();
        let given = ["scenario", "chart --scenario", "show", "data show --data", "simulate --data"];
        let commands = given.map(|command| format!("{command} {path}"));
        for words in commands.iter().map(String::as_str).chain(["scenario names"]) {
            let (status, said) = tycoon(folder.path(), words);
            assert_eq!(status, Some(2), "{words}: {said}");
            assert!(said.contains(path) && said.contains("not an ordinary file"), "{said}");
        }
    }
}

#[test]
fn a_file_over_its_limit_is_refused_with_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large");
    fs::File::create(path).unwrap().set_len((16 << 20) + 1).unwrap();
    for (words, limit) in [("scenario", 16), ("data show --data", 16), ("show", 1)] {
        let (status, said) = tycoon(folder.path(), &format!("{words} large"));
        assert_eq!(status, Some(2), "{words}: {said}");
        assert!(said.contains("large") && said.contains(&format!("limit of {limit} MB")), "{said}");
    }
}

#[test]
fn a_picture_that_has_grown_since_it_was_loaded_is_not_exported() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("cat.svg");
    fs::write(&picture, "<svg/>").unwrap();
    fs::copy("data/board.xlsx", folder.path().join("board.xlsx")).unwrap();
    let loaded = sheet::load(&[folder.path().to_owned()]).unwrap();
    fs::File::options().write(true).open(&picture).unwrap().set_len((4 << 20) + 1).unwrap();
    let refusal = sheet::export(&loaded, &folder.path().join("copy")).unwrap_err().to_string();
    assert!(refusal.contains("cat.svg") && refusal.contains("limit of 4 MB"), "{refusal}");
}

#[test]
fn no_output_obeys_a_character_that_reorders_or_breaks_a_line() {
    let folder = tempfile::tempdir().unwrap();
    for c in ['\u{202e}', '\u{202b}', '\u{2067}', '\u{200f}', '\u{61c}', '\u{9b}'] {
        let titled = format!("title a{c}b\u{2028}c\nplayers boot cat\nboot roll 1 2 # d{c}e");
        fs::write(folder.path().join("titled"), &titled).unwrap();
        fs::write(folder.path().join("misspelt"), format!("players boot c{c}at")).unwrap();
        let commands = [
            "scenario titled".to_owned(),
            "scenario misspelt".to_owned(),
            "chart --scenario titled".to_owned(),
            format!("scenario no{c}file"),
            format!("simulate --agents buyer,no{c}body"),
            format!("simulate --games 1{c}2"),
            format!("show --no{c}flag"),
        ];
        let printed = commands.map(|words| tycoon(folder.path(), &words).1);
        let written = titled.parse::<Scenario>().unwrap().to_string();
        for text in printed.into_iter().chain([written]) {
            assert!(!text.contains([c, '\u{2028}']), "{text:?}");
            assert!(text.contains(&format!("{:x}", u32::from(c))), "{text:?}");
        }
    }
}

#[test]
fn a_pasted_name_is_printed_without_its_direction_marks() {
    let (status, said) = tycoon(Path::new("."), "bunco --players Ann,Bo\u{200f} --seed 1");
    assert_eq!(status, Some(0), "{said}");
    assert!(said.contains("Bo") && !said.contains('\u{200f}') && !said.contains("200f"), "{said}");
}
