//! The file that `--report` or `--output` names.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::terminal::remark;

/// A path that a report can be written to.
pub(super) struct ReportFile<'a>(&'a Path);

impl<'a> ReportFile<'a> {
    /// A bad path is reported before the wait, and an earlier report is kept until after it.
    pub fn claim(path: &'a Path) -> Result<Self, String> {
        let report = Self(path);
        File::options()
            .append(true)
            .create(true)
            .open(path)
            .map_err(|it| report.unwritable(&it))?;
        Ok(report)
    }

    pub fn write(self, page: &str) -> Result<(), String> {
        self.fill(page)?;
        remark(format_args!("The report is in {}", self.0.display()));
        Ok(())
    }

    pub fn fill(&self, contents: impl AsRef<[u8]>) -> Result<(), String> {
        fs::write(self.0, contents).map_err(|error| self.unwritable(&error))
    }

    fn unwritable(&self, error: &io::Error) -> String {
        format!("cannot write {}: {error}", self.0.display())
    }
}
