//! `Property Tycoon.exe`: opens the game on Windows with no console window beside it.
//!
//! `tycoon.exe` has to be a console program, or its commands could not print.
#![cfg_attr(windows, windows_subsystem = "windows")]

use std::env;
use std::process::{Command, ExitCode, Stdio};

fn main() -> ExitCode {
    let Err(trouble) = play() else { return ExitCode::SUCCESS };
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Property Tycoon")
        .set_description(trouble)
        .show();
    ExitCode::FAILURE
}

/// Runs the game until it is closed. The error is what it would have said in a console.
fn play() -> Result<(), String> {
    let launcher = env::current_exe().map_err(|error| error.to_string())?;
    let program = launcher.with_file_name(format!("tycoon{}", env::consts::EXE_SUFFIX));
    let mut command = Command::new(&program);
    command.args(env::args_os().skip(1)).stdin(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    let output = command.output().map_err(|error| {
        format!(
            "{} cannot be started: {error}.\nUnpack the whole archive first.",
            program.display()
        )
    })?;
    if output.status.success() {
        return Ok(());
    }
    Err(format!(
        "The game stopped ({}).\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    ))
}
