//! Where the diagram on the workbench comes from.

use std::path::{Path, PathBuf};

use statechart::{Chart, Exercise, Format, Statechart};

use super::drafts::Key;
use crate::marking::{COURSE, Model, is_exercise, read_exercise, read_text};
use crate::net::Network;

/// The editor lays out all of its text at each key, so it takes less than the commands do.
const MOST_BYTES: usize = 200_000;

/// The ends of the names of files that are diagrams, even when they cannot be read as one.
pub(super) const EXTENSIONS: [&str; 7] =
    ["mmd", "mermaid", "md", "puml", "plantuml", "pu", "scxml"];

const FIRST_DIAGRAM: &str = "\
stateDiagram-v2
  [*] --> Off
  Off --> On: press [has power] / click
  On --> Off: press
";

#[derive(Clone, Debug, Default)]
pub(in crate::app) enum Source {
    /// It belongs to no file.
    #[default]
    Scratch,
    /// A copy of the chart of play across machines.
    Network,
    File(PathBuf),
    /// With its place in the [`COURSE`].
    Course(usize, Exercise),
    /// An exercise from a folder.
    Folder(PathBuf, Exercise),
}

/// A file's text, as the editor can show it.
pub(super) fn editable(path: &Path) -> Result<String, String> {
    match read_text(path)? {
        text if text.len() > MOST_BYTES => Err(format!(
            "it is over the workbench's limit of {} KB, though `tycoon chart` takes it",
            MOST_BYTES / 1000
        )),
        text => Ok(with_plain_ends(&text)),
    }
}

fn with_plain_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

impl Source {
    pub(super) fn of_course(number: usize) -> Option<Self> {
        Some(Self::Course(number, COURSE.get(number)?.exercise()))
    }

    /// A file, or an exercise's folder or task.
    pub(super) fn at(path: &Path) -> Result<Self, String> {
        let in_file = |why| format!("{}: {why}", path.display());
        let path = std::path::absolute(path).map_err(|error| in_file(error.to_string()))?;
        let is_task = path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case("task"));
        let folder = path.parent().filter(|_| is_task && path.is_file()).unwrap_or(&path);
        if folder.is_dir() {
            let exercise = read_exercise(folder)?;
            Model::of(&exercise).map_err(in_file)?;
            return Ok(Self::Folder(folder.to_owned(), exercise));
        }
        editable(&path).map(|_| Self::File(path)).map_err(in_file)
    }

    /// The same, unless the file is to be read as something else.
    pub fn if_diagram(path: &Path) -> Result<Option<Self>, String> {
        let is_named_so = path
            .extension()
            .is_some_and(|end| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)));
        let reads_so = || read_text(path).is_ok_and(|text| text.parse::<Chart>().is_ok());
        (is_named_so || is_exercise(path) || reads_so()).then(|| Self::at(path)).transpose()
    }

    pub(super) fn key(&self) -> Key {
        match self {
            Self::Scratch => Key::named("scratch"),
            Self::Network => Key::named("network"),
            Self::Course(number, _) => Key::named(COURSE[*number].name()),
            Self::File(path) | Self::Folder(path, _) => Key::of(path),
        }
    }

    pub(super) fn exercise(&self) -> Option<&Exercise> {
        match self {
            Self::Course(_, exercise) | Self::Folder(_, exercise) => Some(exercise),
            Self::Scratch | Self::Network | Self::File(_) => None,
        }
    }

    pub(super) fn number(&self) -> Option<usize> {
        if let Self::Course(number, _) = self { Some(*number) } else { None }
    }

    pub(super) fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// The text before anything is done to it. A file's comes when it is first watched.
    pub(super) fn starter(&self) -> String {
        match (self, self.exercise()) {
            (_, Some(exercise)) => with_plain_ends(&exercise.starter),
            (Self::Scratch, _) => FIRST_DIAGRAM.to_owned(),
            (Self::Network, _) => Network::chart().export(Format::Mermaid).unwrap_or_default(),
            _ => String::new(),
        }
    }

    pub(super) fn title(&self) -> String {
        let name =
            self.file().and_then(Path::file_name).map(|it| it.to_string_lossy().into_owned());
        let title = self.exercise().map(|it| it.title.clone()).or(name);
        let own = if let Self::Network = self { Network::chart().title() } else { "Workbench" };
        crate::text::plain(title.unwrap_or(own.to_owned()))
    }
}
