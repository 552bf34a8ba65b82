//! Small versioned JSON files in the data folder.

use std::io::{self, Read};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Far more than any such file holds.
const MAX_BYTES: u64 = 1 << 20;

/// Reads a file of this version or an earlier one. A missing file is `None`; an error says in
/// words why the file cannot be used.
pub(super) fn read<T: DeserializeOwned>(path: &Path, version: u64) -> Result<Option<T>, String> {
    let mut text = String::new();
    match std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_string(&mut text))
    {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            return Ok(None);
        }
        read => read.map_err(|error| error.to_string())?,
    };
    let text = text.trim_start_matches('\u{feff}');
    let document: serde_json::Value =
        serde_json::from_str(text).map_err(|error| error.to_string())?;
    if document["version"].as_u64().ok_or("it has no version")? > version {
        return Err("it is from a newer version of the game".to_owned());
    }
    serde_json::from_str(text).map(Some).map_err(|error| error.to_string())
}

/// Replaces a file whole, or not at all.
pub(super) fn write(path: &Path, value: &impl Serialize) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    crate::atomic::write(path, &serde_json::to_vec_pretty(value)?)
}
