//! A mistake in a declaration is a compile error at its line.

use std::fs;
use std::path::Path;
use std::process::Command;

const SOUND: &str = include_str!("../../examples/turnstile.rs");

/// What is written, what is written in its place, and some of the error.
const MISTAKES: [(&str, &str, &str); 15] = [
    ("-> Broken", "-> Borken", "there is no state `Borken`"),
    ("-> Broken", "-> Working", "it holds other states"),
    ("-> Broken", "=> Broken", "expected `;`"),
    ("on kick", "on shove", "lists no such trigger"),
    ("start Locked", "start Shut", "there is no state `Shut`"),
    ("final Broken {}", "final Broken {} waits Locked {}", "declared twice"),
    ("final Broken {}", "final Broken { on push -> Locked; }", "no arrow leaves a final state"),
    ("final Broken {}", "final Broken {} auto Stuck {}", "it needs a `done`"),
    ("final Broken {}", "final Broken {} waits Idle { on push; }", "no method named `idle`"),
    ("on push -> Locked;", "on push -> Locked; on push -> Broken;", "each need a guard"),
    ("on push -> Locked;", "on push choice { -> Locked; }", "needs a guard and a target"),
    ("by spend", "by squander", "no method named `squander`"),
    ("self.credit + pence < 50", "self.debit + pence < 50", "no field `debit`"),
    ("self.credit + pence < 50", "pence", "mismatched types"),
    (", kick: Input::Kick }", ", kick: Input::Coin(0) }", "`Input::Kick` not covered"),
];

#[test]
fn each_mistake_is_reported_first_and_where_it_was_made() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mistakes");
    let library = Path::new(env!("CARGO_MANIFEST_DIR"));
    fs::create_dir_all(folder.join("src")).unwrap();
    let manifest = format!(
        "[package]\nname = 'mistaken'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false\n\
         [dependencies]\nstatechart = {{ path = '{}' }}\n",
        library.display()
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(library.join("../Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    let first_error = |source: &str| {
        fs::write(folder.join("src/main.rs"), source).unwrap();
        let mut check = Command::new(env!("CARGO"));
        check.args([
            "check",
            "--offline",
            "--quiet",
            "--message-format=short",
            "--target-dir=target",
        ]);
        let said = String::from_utf8(check.current_dir(&folder).output().unwrap().stderr).unwrap();
        said.lines().find(|line| line.contains("error")).map(str::to_owned)
    };
    assert_eq!(first_error(SOUND), None);
    for (right, wrong, complaint) in MISTAKES {
        let line = 1 + SOUND.lines().position(|line| line.contains(right)).unwrap();
        let error = first_error(&SOUND.replacen(right, wrong, 1)).unwrap();
        assert!(error.contains(&format!("main.rs:{line}:")), "{wrong}: {error}");
        assert!(error.contains(complaint), "{wrong}: {error}");
    }
}
