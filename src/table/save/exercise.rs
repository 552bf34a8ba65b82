//! What must hold of the reader on any bytes at all, for the fuzzer and the tests alike.

use super::{SavedGame, restore, text};
use crate::agent::harmless;
use crate::table::Table;

/// Reads the bytes as they are, and again with a true checksum, so that changes reach the records.
///
/// # Panics
/// If a game that is accepted cannot be played on, or does not survive being saved again.
pub fn read_save(bytes: &[u8]) {
    for file in [bytes, &resealed(bytes)] {
        if let Ok((mut table, _)) = restore::table(file) {
            for _ in 0..8 {
                play_one(&mut table);
            }
            table.game().validate().expect("play keeps a position valid");
            let saved = saved(&table);
            let (again, _) = restore::table(&saved).expect("what is saved can be opened");
            assert_eq!(again.game(), table.game());
            assert_eq!(again.history().entries(), table.history().entries());
            assert_eq!(again.statistics(), table.statistics());
        }
    }
}

/// The bytes with their last line replaced by an end line that fits.
pub(super) fn resealed(bytes: &[u8]) -> Vec<u8> {
    let last = bytes.trim_ascii_end().iter().rposition(|&byte| byte == b'\n');
    let body = &bytes[..last.map_or(0, |index| index + 1)];
    [body, text::end_line(crc32fast::hash(body)).as_bytes()].concat()
}

pub(super) fn saved(table: &Table) -> Vec<u8> {
    SavedGame::of(table).into_text().within_limit().expect("the game is small").to_vec()
}

/// Takes a computer's decision, or a person's harmless action, unless the game is over.
pub(super) fn play_one(table: &mut Table) {
    if let Some(thought) = table.begin_thought() {
        table.conclude(thought.think());
    } else if let Some(waiting) = table.view().waiting() {
        let action = harmless(table.view(), waiting);
        table.act(waiting.seat, action).expect("the harmless action is legal");
    }
}
