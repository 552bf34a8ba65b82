//! `tycoon chart`, and the diagrams in the docs.

#![cfg(feature = "cli")]

mod command;
mod docs;
#[path = "../../statechart/tests/statechart/legible.rs"]
mod legible;
mod pictures;
mod workbench;

use std::process::{Command, Output};

fn run(arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tycoon"));
    command.arg("chart").args(arguments.split_whitespace()).output().unwrap()
}

/// What `tycoon chart` prints with these arguments.
fn chart(arguments: &str) -> String {
    let output = run(arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
