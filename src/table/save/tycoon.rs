//! How a game of Property Tycoon is saved. Opening one replays nothing.

use std::sync::Arc;
use std::time::Duration;

use super::records::{
    Cause, Play, Position, TableRecord, Worth, ensure, milliseconds, worth_by_seat,
};
use super::restore::Reader;
use super::update::Records;
use super::{Saveable, Summary, Update};
use crate::edition::picture::Pictures;
use crate::edition::{Edition, EditionRecord};
use crate::game::Game;
use crate::table::{History, Revision, Table};

impl Saveable for Table {
    type Revision = Revision;

    fn revision(&self) -> Revision {
        self.history.revision()
    }

    fn time_left(&self) -> Duration {
        self.clock.left.unwrap_or_default()
    }

    fn summary(&self) -> Summary {
        Summary {
            players: self.sitters.iter().map(|it| (Some(it.token), it.name.clone())).collect(),
            round: self.round,
            minutes_left: self.clock.left.map(|left| milliseconds(left).div_ceil(60_000)),
            sides: None,
            over: self.view().verdict().is_some(),
            shared: false,
        }
    }

    fn update(&self, since: Option<Revision>) -> Update {
        let (view, history) = (self.view(), &self.history);
        let (entries, worth) = (history.entries(), &self.statistics.worth);
        let kept = since.map_or(0, |revision| history.unchanged_since(revision));
        // The worth at the start of a round is written before the first entry of that round.
        let rows_in = |count: usize| match entries[..count] {
            [] => 0,
            ref some => worth.len().min((some[count - 1].round - some[0].round) as usize + 1),
        };
        let rows = |from: usize, to: usize| {
            let rows = worth[from..to].iter().map(|row| &row.0[..view.seats().len()]);
            rows.fold(Records::default(), |records, row| records.and("worth", row))
        };
        let entry = |index| {
            rows(rows_in(index), rows_in(index + 1)).and("play", Play::of(&entries[index], view))
        };
        let start = || {
            let mut start = Records::default().and("edition", EditionRecord::of(view.edition()));
            for picture in &self.pictures {
                start = start.and("picture", picture);
            }
            start.and("opening", Position::of(history.opening()))
        };
        Update {
            start: since.is_none().then(start),
            kept,
            entries: (kept..entries.len()).map(entry).collect(),
            present: rows(rows_in(entries.len()), worth.len())
                .and("position", Position::of(&self.game.snapshot()))
                .and("table", TableRecord::of(self)),
            summary: self.summary(),
        }
    }

    fn restore(reader: &mut Reader<'_>) -> Result<Self, Cause> {
        let edition = Arc::new(reader.record::<EditionRecord>("edition")?.edition()?);
        let mut pictures = Pictures::new();
        while reader.is_at("picture") {
            let (subject, picture) = reader.record("picture")?;
            ensure(pictures.insert(subject, picture).is_none(), "the picture is there twice")?;
        }
        let opening = game(reader, "opening", &edition)?;
        let (mut history, mut worth) = (History::new(opening.snapshot()), Vec::new());
        let mut round = 1;
        loop {
            if reader.is_at("worth") {
                worth.push(worth_by_seat(&reader.record::<Worth>("worth")?, opening.view())?);
            } else if reader.is_at("play") {
                let entry = reader.record::<Play>("play")?.entry(opening.view())?;
                ensure(entry.round >= round, "the rounds of the history are out of order")?;
                round = entry.round;
                history.push(entry);
            } else {
                break;
            }
        }
        let game = game(reader, "position", &edition)?;
        let [first, last] = [&opening, &game].map(|game| {
            let view = game.view();
            (view.options(), view.seats().iter().map(|seat| view.token(seat)).collect::<Vec<_>>())
        });
        ensure(first == last, "the players or the options are not those of the opening")?;
        ensure(!worth.is_empty(), "the players' opening worth is missing")?;
        let (table, notices) =
            reader.record::<TableRecord>("table")?.table(game, history, worth)?;
        ensure(table.round() >= round, "the history runs past the present round")?;
        reader.notices = notices;
        Ok(Self { pictures, ..table })
    }
}

fn game(reader: &mut Reader<'_>, word: &str, edition: &Arc<Edition>) -> Result<Game, Cause> {
    let snapshot = reader.record::<Position>(word)?.snapshot()?;
    Ok(Game::restore(Arc::clone(edition), &snapshot)?)
}
