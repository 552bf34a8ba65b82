//! What has been done, in the notation and in the log's words, and what everybody was worth.

use serde::{Deserialize, Serialize};

use super::{Cause, absent, ensure};
use crate::edition::Money;
use crate::game::{PerSeat, Token, View};
use crate::notation::Spelled;
use crate::table::{Entry, Sentence};

/// Each player's worth, in seat order.
pub(crate) type Worth = Vec<Money>;

pub(crate) fn worth_by_seat(row: &Worth, view: View<'_>) -> Result<PerSeat<Money>, Cause> {
    ensure(row.len() == view.seats().len(), "there should be one sum for each player")?;
    let mut worth = PerSeat::default();
    worth.0[..row.len()].copy_from_slice(row);
    Ok(worth)
}

/// One entry of the history.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Play {
    round: u32,
    input: String,
    /// Each sentence, after whom it is about.
    log: Vec<(Option<Token>, String)>,
}

impl Play {
    pub fn of(Entry { round, input, sentences }: &Entry, view: View<'_>) -> Self {
        let line = |Sentence { about, text }: &Sentence| {
            (about.map(|seat| view.token(seat)), text.clone())
        };
        Self { round: *round, input: input.to_string(), log: sentences.iter().map(line).collect() }
    }

    pub fn entry(self, view: View<'_>) -> Result<Entry, Cause> {
        let input: Spelled = self.input.parse()?;
        input.input(view).map_err(absent)?;
        let seat = |token| view.seat_of(token).ok_or_else(|| absent(token));
        let sentence = |(about, text): (Option<Token>, String)| {
            Ok(Sentence { about: about.map(seat).transpose()?, text })
        };
        let sentences = self.log.into_iter().map(sentence).collect::<Result<_, Cause>>()?;
        Ok(Entry { round: self.round, input, sentences })
    }
}
