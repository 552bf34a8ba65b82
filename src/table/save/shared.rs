//! How a game across machines is saved: as its minutes. Opening them checks every signature,
//! commitment and action again, so a file that opens has been audited.

use std::time::Duration;

use super::records::{Cause, milliseconds};
use super::restore::Reader;
use super::update::Records;
use super::{Saveable, Summary, Update};
use crate::net::{Charter, Line, Mark, Minutes, Rules};

impl Saveable for Minutes {
    type Revision = Mark;

    fn revision(&self) -> Mark {
        self.mark()
    }

    fn summary(&self) -> Summary {
        let terms = &self.charter().terms;
        Summary {
            players: terms.chairs.iter().map(|it| (it.token, it.name.clone())).collect(),
            round: self.round(),
            minutes_left: Minutes::time_left(self).map(|left| milliseconds(left).div_ceil(60_000)),
            sides: if let Rules::Bunco(sides) = terms.rules { Some(sides) } else { None },
            over: self.is_over(),
            shared: true,
        }
    }

    fn update(&self, since: Option<Mark>) -> Update {
        let kept = since.filter(|&mark| self.reach(mark)).map_or(0, |mark| mark.length);
        Update {
            start: since.is_none().then(|| Records::default().and("charter", self.charter())),
            kept,
            entries: self.lines()[kept..]
                .iter()
                .map(|it| Records::default().and("entry", it))
                .collect(),
            present: Records::default().and("seconds", self.played.as_secs()),
            summary: self.summary(),
        }
    }

    fn restore(reader: &mut Reader<'_>) -> Result<Self, Cause> {
        let mut minutes = Self::new(reader.record::<Charter>("charter")?)?;
        while reader.is_at("entry") {
            minutes.follow(&reader.record::<Line>("entry")?)?;
        }
        minutes.played = Duration::from_secs(reader.record("seconds")?);
        Ok(minutes)
    }
}
