//! The result screen.

mod story;

use super::models::{list, texts, token_index};
use super::play::Session;
use super::ui::{ResultAdapter, ResultRow, WorthData};
use super::{App, records, worth};
use crate::game::{Ending, Verdict};
use crate::records::Played;
use crate::table::chronicle::Chronicle;
use crate::table::{Narrator, Table};
use crate::text::counted;

pub(super) fn connect(app: &App) {
    app.ui::<ResultAdapter>().on_rematch(app.handler(|app| {
        if super::friends::playing(app) == Some(crate::table::save::Kind::Tycoon) {
            super::friends::leave(app);
            return app.go(super::ui::Screen::Friends);
        }
        let same_again = |Session { table, plan, .. }: &Session| {
            (table.view().edition().clone(), table.pictures.clone(), plan.clone())
        };
        let last = app.session.borrow().as_ref().map(same_again);
        if let Some((edition, pictures, mut plan)) = last {
            // Going first is worth something, so it goes round.
            plan.sitters.rotate_left(1);
            app.start_game_on(edition, pictures, &plan);
        }
    }));
}

/// Fills the screen from a finished game.
pub(super) fn show(app: &App, table: &Table, verdict: Verdict) {
    let (adapter, view, names, statistics) = (
        app.ui::<ResultAdapter>(),
        table.view(),
        Narrator::of(table.sitters()),
        table.statistics(),
    );
    let headline = match verdict.winners.len() {
        1 => format!("{} wins!", names.names(verdict.winners)),
        2 => format!("{} share the win", names.names(verdict.winners)),
        many => format!("{many} players share the win"),
    };
    let rounds = counted(table.round() as usize, "round");
    adapter.set_headline(headline.into());
    adapter.set_reason(
        match verdict.ending {
            Ending::LastPlayer => format!("The last player standing, after {rounds}"),
            Ending::Time => {
                format!("The greatest worth when time was called, in round {}", table.round())
            }
            Ending::Bankruptcy => {
                format!("The greatest worth at the first bankruptcy, in round {}", table.round())
            }
            Ending::Rounds => format!("The greatest worth after {rounds}"),
        }
        .into(),
    );
    adapter.set_winners(list(verdict.winners.iter().map(|seat| token_index(view.token(seat)))));

    // Of those who left, whoever lasted longer ranks higher.
    let lasted = |seat| statistics.worth.iter().rposition(|round| !round[seat].is_zero());
    let mut ranking: Vec<_> = view.seats().into();
    ranking.sort_by_key(|&seat| {
        std::cmp::Reverse((view.in_game().contains(seat), view.worth(seat).total(), lasted(seat)))
    });
    adapter.set_rows(list(ranking.into_iter().map(|seat| {
        let worth = view.worth(seat);
        let parts = match view.in_game().contains(seat) {
            true => [worth.cash, worth.property, worth.buildings, worth.total()]
                .map(|sum| sum.to_string()),
            false => ["", "", "", "out"].map(str::to_owned),
        };
        let rents =
            [statistics.rent_earned[seat], statistics.rent_paid[seat]].map(|sum| sum.to_string());
        let cells = texts([names.name(seat).to_owned()].into_iter().chain(parts).chain(rents));
        ResultRow {
            token: token_index(view.token(seat)),
            won: verdict.winners.contains(seat),
            cells,
        }
    })));
    let past = statistics.worth.split_last().map_or(&[][..], |(_, past)| past);
    adapter.set_worth(worth::chart(WorthData::default(), past, view));
    let chronicle = Chronicle::of(table);
    let standing = records::count(app, Played::tycoon(table));
    adapter.set_story(texts(story::story(table, &chronicle, &names).into_iter().chain(standing)));
    adapter.set_awards(list(story::awards(table, &chronicle, &names)));
    adapter.set_review(texts(highlights(table)));
}

/// What the figures have to say about a game so far.
pub(super) fn highlights(table: &Table) -> Vec<String> {
    let (statistics, edition) = (table.statistics(), table.view().edition());
    let best = statistics.best_property().map(|(square, rent)| {
        format!("The best property was {}, with {rent} in rent.", edition.square(square).name)
    });
    let throws: u32 = statistics.totals.iter().sum();
    let pips: u64 =
        (2..).zip(statistics.totals).map(|(total, count)| total * u64::from(count)).sum();
    let dice = (throws > 0).then(|| {
        format!(
            "{} averaged {:.2}; fair dice average 7.",
            counted(throws as usize, "throw"),
            pips as f64 / f64::from(throws)
        )
    });
    best.into_iter().chain(dice).collect()
}
