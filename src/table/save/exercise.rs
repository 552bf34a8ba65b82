//! What must hold of the reader on any bytes at all, for the fuzzer and the tests alike.

use super::{Opened, Restored, Saveable, SavedGame, restore, text};
use crate::agent::harmless;
use crate::table::Table;

/// Reads the bytes as they are, and again with a true checksum, so that changes reach the records.
///
/// # Panics
/// If a game that is accepted cannot be played on, or does not survive being saved again.
pub fn read_save(bytes: &[u8]) {
    for file in [bytes, &resealed(bytes)] {
        match restore::game(file).map(|opened| opened.game) {
            Ok(Restored::Tycoon(mut table)) => {
                (0..8).for_each(|_| play_one(&mut table));
                table.game().validate().expect("play keeps a position valid");
                let again = reopened(&saved(&*table));
                assert_eq!(again.game(), table.game());
                assert_eq!(again.history().entries(), table.history().entries());
                assert_eq!(again.statistics(), table.statistics());
            }
            Ok(Restored::Bunco(mut save)) => {
                save.table.throw();
                let again = restore::game(&saved(&save)).expect("what is saved can be opened");
                assert!(matches!(again.game, Restored::Bunco(again) if again == save));
            }
            #[cfg(feature = "protocol")]
            Ok(Restored::Shared(minutes)) => {
                let again = restore::game(&saved(&*minutes)).expect("what is saved can be opened");
                assert!(matches!(again.game, Restored::Shared(it) if it.mark() == minutes.mark()));
                minutes.copy();
            }
            Err(_) => {}
        }
    }
}

pub(super) fn reopened(bytes: &[u8]) -> Table {
    restore::game(bytes).expect("what is saved can be opened").table()
}

impl Opened {
    /// The game, which the caller knows to be of Property Tycoon.
    pub(crate) fn table(self) -> Table {
        let Restored::Tycoon(table) = self.game else { panic!("it is another kind of game") };
        *table
    }
}

/// The bytes with their last line replaced by an end line that fits.
pub(crate) fn resealed(bytes: &[u8]) -> Vec<u8> {
    let last = bytes.trim_ascii_end().iter().rposition(|&byte| byte == b'\n');
    let body = &bytes[..last.map_or(0, |index| index + 1)];
    [body, text::end_line(crc32fast::hash(body)).as_bytes()].concat()
}

pub(super) fn saved(game: &impl Saveable) -> Vec<u8> {
    SavedGame::of(game).into_text().within_limit().expect("the game is small").to_vec()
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
