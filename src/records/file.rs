//! The records in the data folder, which any number of windows share.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Records;
use crate::table::atomic;

/// The format's version. `tests/samples/` has a frozen file of each.
const VERSION: u64 = 1;
const FILE: &str = "records.json";
/// Room for some 50,000 games.
const MOST_BYTES: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
struct Stored<R> {
    version: u64,
    #[serde(flatten)]
    records: R,
}

fn trouble(folder: &Path) -> impl Fn(io::Error) -> String {
    move |cause| {
        format!("The records in {} are left as they are: {cause}.", folder.join(FILE).display())
    }
}

fn load(folder: &Path) -> io::Result<Records> {
    let bytes = match crate::file::read(&folder.join(FILE), MOST_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Records::default()),
        bytes => bytes?,
    };
    let text = crate::text::decoded(&bytes).0;
    if serde_json::from_str::<Stored<serde::de::IgnoredAny>>(&text)?.version > VERSION {
        return Err(io::Error::other("they are from a newer version of the game"));
    }
    Ok(serde_json::from_str::<Stored<Records>>(&text)?.records)
}

/// The records, which are empty until a game has been finished.
pub(crate) fn read(folder: &Path) -> Result<Records, String> {
    load(folder).map_err(trouble(folder))
}

/// Changes the records as they now are on the disk, and gives them. A file that cannot be read is
/// never written over.
pub(crate) fn change(
    folder: &Path,
    change: impl FnOnce(&mut Records) -> Result<(), String>,
) -> Result<Records, String> {
    let lock =
        std::fs::create_dir_all(folder).and_then(|()| File::create(folder.join("records.lock")));
    let lock = lock.map_err(trouble(folder))?;
    // Another window waits its turn. On a file system with no locks the file is still whole.
    let _ = lock.lock();
    let before = read(folder)?;
    let mut records = before.clone();
    change(&mut records)?;
    if records != before {
        let json = serde_json::to_vec_pretty(&Stored { version: VERSION, records: &records });
        let written =
            json.map_err(io::Error::from).and_then(|it| atomic::write(&folder.join(FILE), &it));
        written.map_err(trouble(folder))?;
    }
    Ok(records)
}
