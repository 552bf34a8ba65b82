//! `tycoon FILE.scenario`.

use std::path::Path;
use std::sync::Arc;

use crate::edition::Edition;
use crate::notation::Scenario;
use crate::study::Study;
use crate::table::save;

/// The scenario in a file, ready to step through; nothing, if the file is to be read as a save.
/// One that only fails an expectation opens, to show where.
pub(in crate::app) fn open_scenario(
    file: &Path,
    edition: &Arc<Edition>,
) -> Result<Option<Study>, String> {
    if save::is_save(file) {
        return Ok(None);
    }
    let is_named_so = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("scenario"));
    let scenario = match Scenario::open(file) {
        Ok(scenario) => scenario,
        Err(error) if is_named_so => return Err(error.in_file(file)),
        Err(_) => return Ok(None),
    };
    let named = scenario.edition(file.parent().unwrap_or(file));
    let study =
        named.and_then(|named| Study::scenario(&scenario, named.unwrap_or(edition.clone())));
    study.map(Some).map_err(|error| error.in_file(file))
}
