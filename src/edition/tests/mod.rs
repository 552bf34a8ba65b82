//! Tests of the reader that need what only this crate can see. The rest are in `tests/editions`.

mod drafts;
mod interview;
mod round_trip;
