//! Work in progress, with a file for each diagram in the data folder. No text is ever written over:
//! what is replaced is set aside, and can be put back.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::table::atomic;

/// The format's version. `tests/samples/` has a frozen file of each.
const VERSION: u64 = 1;
const FOLDER: &str = "workbench";
const MOST_BYTES: usize = 64 << 20;
/// The most texts that one diagram has set aside.
const MOST_ASIDE: usize = 20;

/// Which diagram a draft is of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    name: String,
    path: Option<PathBuf>,
}

impl Key {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), path: None }
    }

    pub fn of(path: &Path) -> Self {
        let sum = crc32fast::hash(path.as_os_str().as_encoded_bytes());
        Self { name: format!("file-{sum:08x}"), path: Some(path.to_owned()) }
    }

    fn file_in(&self, folder: &Path) -> PathBuf {
        folder.join(FOLDER).join(format!("{}.json", self.name))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Draft {
    pub text: String,
    /// What its file held when that was last read or written, or the text that it began as.
    pub saved: String,
    /// How many have been asked for.
    pub hints: usize,
    pub passed: bool,
    /// The latest last.
    pub aside: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    /// That of the person's own file or exercise.
    path: Option<String>,
    #[serde(flatten)]
    draft: Draft,
}

impl Draft {
    pub fn new(text: String) -> Self {
        Self { saved: text.clone(), text, ..Self::default() }
    }

    pub fn is_changed(&self) -> bool {
        self.text != self.saved
    }

    fn set_aside(&mut self, text: String) {
        self.aside.retain(|other| *other != text);
        self.aside.extend((text != self.text).then_some(text));
        self.aside.drain(..self.aside.len().saturating_sub(MOST_ASIDE));
    }

    /// Takes another text, which needs no saving.
    pub fn replace(&mut self, text: String) {
        let was_changed = self.is_changed();
        let old = std::mem::replace(&mut self.text, text.clone());
        self.saved = text;
        if was_changed {
            self.set_aside(old);
        }
    }

    pub fn revert(&mut self) {
        self.replace(self.saved.clone());
    }

    /// Takes the latest text that was set aside. Doing it again goes through them all.
    pub fn put_back(&mut self) {
        if let Some(text) = self.aside.pop() {
            self.aside.insert(0, std::mem::replace(&mut self.text, text));
        }
    }
}

fn read(file: &Path) -> Result<Option<Stored>, String> {
    let bytes = match crate::file::read(file, MOST_BYTES) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        bytes => bytes.map_err(|error| error.to_string())?,
    };
    match serde_json::from_slice::<Stored>(&bytes).map_err(|error| error.to_string())? {
        stored if stored.version > VERSION => Err("it is from a later version".to_owned()),
        stored => Ok(Some(stored)),
    }
}

#[derive(Debug, Default)]
pub(super) struct Drafts {
    /// Each as this window last read or wrote it.
    stored: BTreeMap<Key, Draft>,
    /// Those that could not be written.
    stranded: BTreeMap<Key, Draft>,
}

impl Drafts {
    /// The draft if there is one, and what was wrong with its file if anything was.
    pub fn get(&mut self, folder: Option<&Path>, key: &Key) -> (Option<Draft>, Option<String>) {
        let Some(file) =
            folder.map(|it| key.file_in(it)).filter(|_| !self.stranded.contains_key(key))
        else {
            return (self.stranded.get(key).cloned(), None);
        };
        match read(&file) {
            Ok(stored) => {
                let draft = stored.map(|it| it.draft);
                self.stored.extend(draft.clone().map(|draft| (key.clone(), draft)));
                (draft, None)
            }
            Err(why) => {
                let file = file.display();
                (
                    None,
                    Some(format!(
                        "Your earlier work in {file} cannot be read: {why}. It is kept beside the new."
                    )),
                )
            }
        }
    }

    /// Stores a draft, and says why not the first time that it cannot.
    pub fn put(&mut self, folder: Option<&Path>, key: Key, draft: &mut Draft) -> Option<String> {
        if self.stored.get(&key) == Some(draft) && !self.stranded.contains_key(&key) {
            return None;
        }
        let folder = folder.ok_or("there is no data folder".to_owned());
        match folder.and_then(|folder| self.write(&key.file_in(folder), &key, draft)) {
            Ok(()) => {
                self.stranded.remove(&key);
                self.stored.insert(key, draft.clone());
                None
            }
            Err(why) => {
                let was_told =
                    self.stranded.insert(key, draft.clone()).is_some_and(|it| it.is_changed());
                (draft.is_changed() && !was_told).then_some(why)
            }
        }
    }

    fn write(&self, file: &Path, key: &Key, draft: &mut Draft) -> Result<(), String> {
        let failed =
            |error: std::io::Error| format!("{} cannot be written: {error}", file.display());
        match read(file) {
            // Another window has been at it.
            Ok(Some(Stored { draft: theirs, .. })) if Some(&theirs) != self.stored.get(key) => {
                draft.passed |= theirs.passed;
                theirs.aside.into_iter().chain([theirs.text]).for_each(|it| draft.set_aside(it));
            }
            Ok(_) => {}
            Err(_) => {
                let names = (1..).map(|number| file.with_extension(format!("unread-{number}")));
                let free = names.into_iter().find(|it| !it.exists()).unwrap_or_default();
                std::fs::rename(file, free).map_err(failed)?;
            }
        }
        let path = key.path.as_ref().map(|path| path.to_string_lossy().into_owned());
        let stored = Stored { version: VERSION, path, draft: draft.clone() };
        let json = serde_json::to_vec_pretty(&stored).map_err(|error| error.to_string())?;
        file.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(failed)?;
        atomic::write(file, &json).map_err(failed)
    }

    /// See [`super::rescue`].
    pub fn rescue(&self, folders: &[PathBuf]) -> Vec<Result<PathBuf, String>> {
        let rescue = |draft: &Draft| {
            let write_in = |folder| {
                let mut name = tempfile::Builder::new();
                let mut file = name.prefix("Diagram ").suffix(".mmd").tempfile_in(folder).ok()?;
                file.write_all(draft.text.as_bytes()).ok()?;
                file.into_temp_path().keep().ok()
            };
            folders.iter().find_map(write_in).ok_or_else(|| draft.text.clone())
        };
        self.stranded.values().filter(|draft| draft.is_changed()).map(rescue).collect()
    }
}

/// The files and folders that have been worked on, the latest first, and whether each has changes
/// that are not saved in it.
pub(super) fn recent(folder: Option<&Path>, most: usize) -> Vec<(PathBuf, bool)> {
    let files =
        folder.and_then(|it| it.join(FOLDER).read_dir().ok()).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        files.map(|it| (it.metadata().and_then(|it| it.modified()).ok(), it.path())).collect();
    files.sort_by(|a, b| b.cmp(a));
    let stored = files.iter().filter_map(|(_, file)| read(file).ok()?);
    stored.filter_map(|it| Some((it.path?.into(), it.draft.is_changed()))).take(most).collect()
}
