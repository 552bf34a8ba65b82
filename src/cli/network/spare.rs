//! What a `--save` file held before this game began to be written over it.

use std::path::Path;
use std::{fs, io};

use tempfile::TempPath;

use crate::cli::terminal::remark;
use crate::net::{Mark, Node};

/// A copy beside the file, which is deleted unless the game turns out to be another.
pub(super) struct Spare {
    copy: TempPath,
    /// Where its minutes end, if they are the ones that this machine begins from.
    end: Option<Mark>,
}

impl Spare {
    /// There is none of a file that is missing or empty.
    pub fn of(file: &Path, end: Option<Mark>) -> io::Result<Option<Self>> {
        if !file.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
            return Ok(None);
        }
        let (folder, name) = (std::path::absolute(file)?.with_file_name(""), file.file_name());
        let name = Path::new(name.unwrap_or_default()).with_added_extension("old-");
        let copy = tempfile::Builder::new().prefix(&name).tempfile_in(folder)?.into_temp_path();
        fs::copy(file, &copy)?;
        Ok(Some(Self { copy, end }))
    }

    /// Keeps or deletes the copy, once it is known which game is played.
    pub fn settle(spare: &mut Option<Self>, node: &Node) {
        let Some(minutes) = node.minutes().filter(|_| node.room().is_some()) else { return };
        let other = spare.take().filter(|spare| !spare.end.is_some_and(|end| minutes.reach(end)));
        if let Some(Ok(path)) = other.map(|spare| spare.copy.keep()) {
            remark(format_args!("warning: what --save held before is now in {}.", path.display()));
        }
    }
}
