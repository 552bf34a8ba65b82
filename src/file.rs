//! The one way to a user's file. It never waits for a pipe or a device, and never reads without end.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// All of an ordinary file. One of over `limit` bytes is [`ErrorKind::FileTooLarge`].
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let too_large = || {
        let cause = format!("it is over the limit of {} MB", limit >> 20);
        io::Error::new(ErrorKind::FileTooLarge, cause)
    };
    let (file, mut bytes) = (open(path)?, Vec::new());
    if file.metadata()?.len() > limit as u64 {
        return Err(too_large());
    }
    // A file can hold more than it says, or be growing.
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
}

/// The first `length` bytes of an ordinary file, or all of a shorter one.
pub(crate) fn read_start(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Opens an ordinary file for reading.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    let ordinary = |found: Metadata| {
        found.is_file().then_some(()).ok_or_else(|| io::Error::other("it is not an ordinary file"))
    };
    // Even opening a device may do something, so the path is looked at first.
    ordinary(fs::metadata(path)?)?;
    let mut options = File::options();
    // By now the path may lead to a pipe.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    let file = options.read(true).open(path)?;
    ordinary(file.metadata()?)?;
    Ok(file)
}

/// Whether a name is of what systems and editors leave in a folder.
#[cfg(feature = "cli")]
pub(crate) fn is_litter(name: &std::ffi::OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}
