//! The records of a save, which are the format.
//!
//! They repeat the shapes of the game's own types on purpose: when one of those is changed, the
//! conversion here stops compiling, and the files stay as they were. Only values with a fixed
//! public spelling (sums, squares, card effects, tokens, options, the generator) are stored as themselves.

mod history;
mod position;
mod summary;
mod table;
mod waiting;

pub(super) use history::{Play, Worth, worth_by_seat};
pub(super) use position::Position;
pub(crate) use summary::Summary;
pub(super) use table::{TableRecord, milliseconds};

/// Why a record cannot be so.
pub(crate) type Cause = Box<dyn std::error::Error>;

pub(super) fn ensure(condition: bool, otherwise: &'static str) -> Result<(), Cause> {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}

fn absent(token: crate::game::Token) -> Cause {
    format!("the {token} is not in this game").into()
}
