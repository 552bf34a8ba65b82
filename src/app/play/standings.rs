//! What is always in view: the board, the players' cards, the log and the breadcrumb.

use super::session::Session;
use crate::app::board::{game_board, livery};
use crate::app::models::{NONE, int, token_index, updated};
use crate::app::ui::{Cell, LogLine, Pip, Standing, TableAdapter};
use crate::app::{App, worth};
use crate::game::{Control, JailTerm, Parking, Seat, View};
use crate::game::{Game, Tycoon};
use crate::table::Sentence;
use crate::text::{counted, listed};
use statechart::Statechart;

/// The gap between two groups in the strip of holdings, in pips.
const GROUP_GAP: f32 = 0.6;

pub(super) fn log_line(view: View<'_>, sentence: &Sentence) -> LogLine {
    LogLine {
        token: sentence.about.map_or(NONE, |seat| token_index(view.token(seat))),
        text: sentence.text.as_str().into(),
    }
}

fn pips(view: View<'_>) -> Vec<Pip> {
    let edition = view.edition();
    let length = edition.properties().len() as f32
        + GROUP_GAP * edition.families().count().saturating_sub(1) as f32;
    let squares = edition
        .families()
        .enumerate()
        .flat_map(|(gaps, family)| family.iter().map(move |square| (gaps, square)));
    let pip = |(before, (gaps, square)): (usize, (usize, _))| Pip {
        colour: livery(edition.draft(), square).band,
        owner: view.owner(square).map_or(NONE, |owner| token_index(view.token(owner))),
        mortgaged: view.mortgaged().contains(square),
        place: (before as f32 + GROUP_GAP * gaps as f32) / length,
        share: 1.0 / length,
    };
    squares.enumerate().map(pip).collect()
}

/// The active state in a player's words.
fn phase(game: &Game) -> &'static str {
    let (chart, leaf) = (Tycoon::chart(), Tycoon::leaf(game));
    chart.lineage(leaf).find_map(|it| chart[it].caption.as_deref()).unwrap_or(&chart[leaf].name)
}

impl Session {
    fn standing(&self, seat: Seat) -> Standing {
        let (view, sitter) = (self.shown.game.view(), &self.table.sitters()[seat.index()]);
        let (out, worth) = (!view.in_game().contains(seat), view.worth(seat).total());
        let player = (view.control(seat) == Control::Computer)
            .then(|| format!("{} computer", sitter.brain.name()));
        let status = match view.turns_to_miss(seat) {
            _ if out => "out of the game".to_owned(),
            0 if view.misses_next_turn(seat) => "misses a turn".to_owned(),
            0 if !view.lapped().contains(seat) => {
                player.map_or("on the first lap".to_owned(), |player| format!("{player}, lap 1"))
            }
            0 => player.unwrap_or_else(|| match view.holdings(seat).len() {
                1 => "1 property".to_owned(),
                many => format!("{many} properties"),
            }),
            1 if view.options().jail == JailTerm::Doubles => "in jail, 1 try left".to_owned(),
            tries if view.options().jail == JailTerm::Doubles => {
                format!("in jail, {tries} tries left")
            }
            turns => format!("in jail, {} to go", counted(turns.into(), "turn")),
        };
        let deeds =
            view.holdings(seat).iter().map(|square| view.edition().square(square).name.clone());
        let label = format!(
            "{}, the {}: {status}. Cash {}, worth {worth}. {}",
            sitter.name,
            sitter.token,
            view.cash(seat),
            listed(deeds)
        );
        Standing {
            token: token_index(sitter.token),
            name: sitter.name.as_str().into(),
            status: status.into(),
            cash: view.cash(seat).to_string().into(),
            worth: worth.to_string().into(),
            jail_cards: int(view.jail_cards(seat).count()),
            active: view.turn() == seat && view.verdict().is_none() && !out,
            out,
            label: label.into(),
        }
    }

    pub(super) fn show_standings(&self, app: &App) {
        let (adapter, shown) = (app.ui::<TableAdapter>(), &self.shown);
        let view = shown.game.view();
        let mark = |square, cell: &mut Cell| {
            cell.lit |= shown.glowing.contains(square);
            cell.throw = shown.ahead.iter().find(|it| it.0 == square).map_or(0, |it| it.1.into());
        };
        adapter.set_board(game_board(
            adapter.get_board(),
            view,
            &self.names,
            shown.travelling,
            mark,
        ));
        adapter.set_standings(updated(
            adapter.get_standings(),
            view.seats().iter().map(|seat| self.standing(seat)),
        ));
        adapter.set_pips(updated(adapter.get_pips(), pips(view)));
        adapter.set_log(updated(
            adapter.get_log(),
            shown.log.iter().map(|sentence| log_line(view, sentence)),
        ));
        let past = &self.table.statistics().worth;
        adapter.set_worth(worth::chart(
            adapter.get_worth(),
            &past[..past.len().min(shown.round as usize)],
            view,
        ));
        let has_a_pile = view.options().parking == Parking::Pile;
        adapter
            .set_fines(if has_a_pile { view.parking().to_string() } else { String::new() }.into());
        let fee = view.edition().jail_fee();
        adapter.set_fines_heap(
            i32::from(view.parking() >= fee * 2) + i32::from(view.parking() >= fee * 6),
        );
        adapter.set_paused(self.tempo.paused);
        adapter.set_round(
            match view.options().rounds {
                Some(last) => format!("Round {} of {last}", shown.round),
                None => format!("Round {}", shown.round),
            }
            .into(),
        );
        let text = match view.verdict() {
            Some(_) => "The game is over".to_owned(),
            None => format!("{}'s turn › {}", self.names.name(view.turn()), phase(&shown.game)),
        };
        let token =
            if view.verdict().is_some() { NONE } else { token_index(view.token(view.turn())) };
        adapter.set_breadcrumb(LogLine { token, text: text.into() });
        self.show_clock(app);
    }

    pub(super) fn show_clock(&self, app: &App) {
        let (shown, timing) = (self.shown.game.view(), self.is_timing_a_person());
        let reading = self.timekeeper.reading(&self.table, shown, timing);
        app.ui::<TableAdapter>().set_clock(reading.into());
    }
}
