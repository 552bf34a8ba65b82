//! The bots in a folder, and how to run each.

use std::fs;
use std::path::{Path, PathBuf};

use crate::agent::Program;
use crate::file;
use crate::text::decoded;

/// What runs a file, by its ending.
const RUNNERS: [(&str, &[&str]); 7] = [
    ("py", &[if cfg!(windows) { "python" } else { "python3" }]),
    ("js", &["node"]),
    ("rb", &["ruby"]),
    ("sh", &["sh"]),
    ("java", &["java"]),
    ("jar", &["java", "-jar"]),
    ("exe", &[]),
];
/// The file in which a bot's folder says how to start it.
const COMMAND: &str = "command.txt";
/// What the main file in a bot's folder may be called.
const MAIN: [&str; 2] = ["bot", "main"];

/// What one student handed in: a file or a folder.
pub(crate) struct Submission {
    pub name: String,
    /// How to run it, or why there is no way.
    pub program: Result<Program, String>,
}

/// Everything directly in a folder, by name, but for the command's own `outputs`.
pub(crate) fn submissions(folder: &Path, outputs: &[&Path]) -> Result<Vec<Submission>, String> {
    let outputs: Vec<_> = outputs.iter().flat_map(|path| path.canonicalize()).collect();
    let mut paths = listing(folder).map_err(|cause| format!("{}: {cause}", folder.display()))?;
    paths.retain(|path| !path.canonicalize().is_ok_and(|it| outputs.contains(&it)));
    if paths.is_empty() {
        return Err(format!("{}: it has no bots", folder.display()));
    }
    Ok(paths.iter().map(|path| Submission::at(path)).collect())
}

impl Submission {
    pub fn at(path: &Path) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let whole = fs::metadata(path).and_then(|_| std::path::absolute(path));
        let program = match whole {
            Ok(path) if path.is_dir() => of_folder(&path),
            Ok(path) => of_file(&path),
            Err(cause) => Err(format!("it cannot be read: {cause}")),
        };
        Self { name, program }
    }
}

fn listing(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| !path.file_name().is_some_and(file::is_litter));
    paths.sort();
    Ok(paths)
}

fn of_folder(folder: &Path) -> Result<Program, String> {
    let paths = listing(folder).map_err(|cause| format!("it cannot be read: {cause}"))?;
    if let Some(path) = paths.iter().find(|path| path.ends_with(COMMAND)) {
        let bytes = file::read_start(path, 4096).map_err(|cause| format!("{COMMAND}: {cause}"))?;
        let (text, _) = decoded(&bytes);
        let line = text.lines().find(|line| !line.trim().is_empty());
        let program = Program::new(line.ok_or(format!("{COMMAND} is empty"))?);
        return Ok(program.map_err(|cause| format!("{COMMAND}: {cause}"))?.within(folder));
    }
    let is_main = |path: &Path| {
        path.file_stem().is_some_and(|stem| MAIN.iter().any(|it| stem.eq_ignore_ascii_case(it)))
    };
    let mut programs: Vec<_> = paths.iter().flat_map(|it| Some((it, of_file(it).ok()?))).collect();
    if programs.iter().any(|(path, _)| is_main(path)) {
        programs.retain(|(path, _)| is_main(path));
    }
    match (programs.pop(), programs.is_empty()) {
        (Some((_, program)), true) => Ok(program),
        (Some(_), false) => {
            Err(format!("it has several programs: name one `bot`, or add a {COMMAND}"))
        }
        (None, _) => Err(format!("it has no program that is known, and no {COMMAND}")),
    }
}

fn of_file(path: &Path) -> Result<Program, String> {
    let is_for = |ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    let runner = match RUNNERS.iter().find(|(ending, _)| is_for(ending)) {
        Some((_, runner)) if path.is_file() => *runner,
        _ if is_executable(path) => &[],
        _ => {
            let endings = RUNNERS.map(|(ending, _)| format!(".{ending}")).join(", ");
            return Err(format!("it is not executable, and its name ends in none of {endings}"));
        }
    };
    let own = path.to_str().ok_or("its path is not Unicode")?;
    let words = runner.iter().copied().chain([own]).map(str::to_owned).collect();
    Ok(Program { words, folder: path.parent().map(Path::to_owned) })
}

/// A file from a memory stick is marked executable whatever it is, so one with an ending is not.
#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    let is_marked = |it: fs::Metadata| it.is_file() && it.permissions().mode() & 0o111 != 0;
    path.extension().is_none() && fs::metadata(path).is_ok_and(is_marked)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    false
}
