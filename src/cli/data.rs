//! `tycoon data`, and the `--data` option of every command that uses an edition.

mod balance;
mod listing;

use std::env;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::outcome::{Outcome, Status};
use super::terminal;
use crate::edition::bundle::{self, Bundle};
use crate::edition::sheet::{self, Loaded, Problem, Problems};
use crate::edition::{Edition, print};
use crate::table::atomic;

/// Which edition to use.
#[derive(Debug, Args)]
pub(super) struct DataArgs {
    /// A spreadsheet, a folder of them, a FILE.edition or a built-in edition's name; may be repeated
    ///
    /// The board or the cards, if not given, are the standard edition's. With no --data, a `data`
    /// folder beside the program is read if there is one.
    #[arg(long = "data", value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl DataArgs {
    /// The same, with one more path.
    #[cfg(feature = "gui")]
    pub(super) fn and(&self, path: Option<&Path>) -> Self {
        Self { paths: self.paths.iter().cloned().chain(path.map(Path::to_owned)).collect() }
    }

    /// Loads the edition, and prints any warnings.
    pub(super) fn load(&self) -> Result<Loaded, Problems> {
        if let [path] = &self.paths[..]
            && !path.exists()
            && let Some(edition) = path.to_str().and_then(Edition::built_in)
        {
            return Ok(edition.into());
        }
        let loaded = sheet::load(&self.paths());
        warn(loaded.as_ref().map_or_else(|problems| &problems.warnings, |it| &it.warnings));
        loaded
    }

    /// The edition for the window, and where it comes from, so that its files can be followed.
    #[cfg(feature = "gui")]
    pub(super) fn load_for_window(&self) -> Result<(Loaded, crate::app::Data), Problems> {
        let (loaded, is_given) = (self.load(), !self.paths.is_empty());
        let data = crate::app::Data { paths: self.paths(), is_given, is_broken: loaded.is_err() };
        match loaded {
            // A double click has no terminal to complain to, so the window opens and says it.
            Err(_) if !is_given => Ok((Edition::standard().into(), data)),
            loaded => Ok((loaded?, data)),
        }
    }

    /// The paths that were given, or else the `data` folder beside the program, if it has spreadsheets.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        if !self.paths.is_empty() {
            return self.paths.clone();
        }
        let beside = env::current_exe().map(|program| data_beside(&program));
        beside.into_iter().filter(|folder| sheet::holds_spreadsheets(folder)).collect()
    }
}

/// To a Mac's user, the program is the whole `.app`.
fn data_beside(program: &Path) -> PathBuf {
    let bundle = program.ancestors().nth(3).filter(|it| it.extension() == Some("app".as_ref()));
    bundle.unwrap_or(program).with_file_name("data")
}

fn warn(warnings: &[Problem]) {
    warnings.iter().for_each(|warning| terminal::remark(format_args!("warning: {warning}")));
}

#[derive(Debug, Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Print the edition as it was understood, with any warnings
    Show {
        #[command(flatten)]
        data: DataArgs,
        /// Print one JSON document
        #[arg(long)]
        json: bool,
    },
    /// Write the edition as workbooks to edit
    Export {
        /// Where to write board.xlsx and cards.xlsx; existing files are never replaced
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        data: DataArgs,
    },
    /// Write the edition as one file, with its pictures
    Pack {
        /// A new file, whose name ends in .edition
        file: PathBuf,
        #[command(flatten)]
        data: DataArgs,
    },
    /// Write the board, the deeds and the cards as a web page to print
    Print {
        /// A new file, whose name ends in .html
        file: PathBuf,
        #[command(flatten)]
        data: DataArgs,
    },
    /// Search for round prices and rents that even out the groups and give a wanted length
    Balance(balance::Arguments),
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    match &arguments.command {
        Command::Show { data, json: true } => {
            let Loaded { edition, warnings, .. } = data.load()?;
            terminal::say_json(&edition.describe().with_warnings(&warnings))?;
        }
        Command::Show { data, json: false } => {
            listing::lines(&data.load()?).iter().try_for_each(terminal::say)?;
        }
        Command::Export { folder, data } => {
            for path in sheet::export(&data.load()?, folder)? {
                terminal::say(format_args!("wrote {}", path.display()))?;
            }
        }
        Command::Pack { file, .. } if !bundle::is_bundle(file) => {
            return Err(format!("{} should end in .{}", file.display(), bundle::EXTENSION).into());
        }
        Command::Pack { file, data } => write_new(file, &Bundle::of(&data.load()?).to_bytes())?,
        Command::Print { file, data } => {
            let title = file.file_stem().unwrap_or_default().to_string_lossy();
            write_new(file, print::page(&title, &data.load()?).as_bytes())?;
        }
        Command::Balance(arguments) => return balance::run(arguments),
    }
    Ok(Status::Done)
}

fn in_the_way(file: &Path) -> String {
    format!("{} already exists; choose another name, or delete it", file.display())
}

fn write_new(file: &Path, contents: &[u8]) -> Result<(), String> {
    if file.symlink_metadata().is_ok() {
        return Err(in_the_way(file));
    }
    atomic::write(file, contents)
        .map_err(|error| format!("cannot write {}: {error}", file.display()))?;
    terminal::remark(format_args!("wrote {}", file.display()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_data_folder_is_beside_the_program_or_its_bundle() {
        for program in ["Games/tycoon", "Games/Property Tycoon.app/Contents/MacOS/tycoon"] {
            assert_eq!(data_beside(Path::new(program)), Path::new("Games/data"));
        }
    }
}
