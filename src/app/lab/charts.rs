//! A run's figures, as the Lab's charts draw them.

use slint::Color;

use super::experiment::FIRST_POINT;
use super::{Results, percent};
use crate::app::board::livery;
use crate::app::models::{int, updated};
use crate::app::ui::{AxisMark, Column, Gauge, LabAdapter, NotableGame, Trend};
use crate::sim::{Score, Simulation, ratio};
use crate::text::{capitalised, grouped};

/// The most bars for games that ended.
const BARS: u32 = 14;
const SEAT: Color = Color::from_rgb_u8(0x6f, 0xc7, 0xc0);
/// How far apart the badges at the ends of the trends are kept, as a part of the chart's height.
const BADGE_ROOM: f32 = 0.065;

pub(super) fn show(adapter: &LabAdapter<'_>, results: &Results) {
    let report = &results.readings.report;
    let best = report.agents.iter().map(|agent| agent.score.share).fold(0.0, f64::max);
    let top = if best < 0.4 { 0.5 } else { 1.0 };
    let share_ticks = (0..=5)
        .map(|step| f64::from(step) / 5.0)
        .map(|at| AxisMark { at: at as f32, text: format!("{:.0}%", at * top * 100.0).into() });
    let planned = results.simulation.games;
    let game_ticks = std::iter::successors(Some(FIRST_POINT), |games| Some(games * 10))
        .take_while(|&games| games <= planned)
        .map(|games| AxisMark { at: across(games, planned) as f32, text: grouped(games).into() });
    let shares = (1..).zip(&report.agents).map(|(entrant, agent)| Gauge {
        entrant: int(entrant),
        ..gauge(capitalised(&agent.name), agent.score, top)
    });
    let widest = report.seats.iter().map(|seat| seat.interval[1]).fold(0.0, f64::max);
    let seats =
        (1..).zip(&report.seats).map(|(seat, &it)| gauge(format!("Seat {seat}"), it, widest));
    adapter.set_subject(subject(&results.simulation).into());
    adapter.set_trends(updated(adapter.get_trends(), trends(results, top)));
    adapter.set_share_ticks(updated(adapter.get_share_ticks(), share_ticks));
    adapter.set_game_ticks(updated(adapter.get_game_ticks(), game_ticks));
    adapter.set_shares(updated(adapter.get_shares(), shares));
    adapter.set_seats(updated(adapter.get_seats(), seats));
    adapter.set_groups(updated(adapter.get_groups(), groups(results)));
    adapter.set_lengths(updated(adapter.get_lengths(), lengths(results)));
    adapter.set_notable(updated(adapter.get_notable(), notable(results)));
}

fn subject(Simulation { entrants, options, seed, .. }: &Simulation) -> String {
    let names: Vec<_> = entrants.iter().map(|entrant| entrant.name()).collect();
    let options: String = options.chosen().map(|setting| format!("{setting}; ")).collect();
    capitalised(format!("{}; {options}seed {seed}.", names.join(", ")))
}

fn gauge(name: String, Score { share, interval: [low, high], .. }: Score, top: f64) -> Gauge {
    let place = |share: f64| (share / top).min(1.0) as f32;
    Gauge {
        name: name.into(),
        entrant: 0,
        colour: SEAT,
        value: place(share),
        low: place(low),
        high: place(high),
        figure: format!("{} ({:.1} to {:.1})", percent(share), low * 100.0, high * 100.0).into(),
    }
}

/// Where a number of games stands on the logarithmic axis, from 0 to 1.
fn across(games: u64, planned: u64) -> f64 {
    (ratio(games, FIRST_POINT).ln() / ratio(planned, FIRST_POINT).ln()).clamp(0.0, 1.0)
}

fn trends(Results { simulation, readings }: &Results, top: f64) -> Vec<Trend> {
    let (report, depth) = (&readings.report, |share: f64| 1.0 - (share / top).min(1.0));
    let trend = |(entrant, now): (usize, Score)| {
        let past = readings.log.points.iter().map(|(games, scores)| (*games, scores[entrant]));
        let points: Vec<_> = past.chain([(report.games, now)]).collect();
        let along = |share: fn(&Score) -> f64| {
            points.iter().map(move |(games, score)| {
                let (x, y) = (across(*games, simulation.games), depth(share(score)));
                format!("{:.0} {:.0}", 1000.0 * x, 1000.0 * y)
            })
        };
        let outline = along(|it| it.interval[1]).chain(along(|it| it.interval[0]).rev());
        Trend {
            line: format!("M {}", along(|it| it.share).collect::<Vec<_>>().join(" L ")).into(),
            band: format!("M {} Z", outline.collect::<Vec<_>>().join(" L ")).into(),
            end_x: across(report.games, simulation.games) as f32,
            end_y: depth(now.share) as f32,
        }
    };
    let mut trends: Vec<_> =
        report.agents.iter().map(|agent| agent.score).enumerate().map(trend).collect();
    let mut upward: Vec<_> = trends.iter_mut().map(|trend| &mut trend.end_y).collect();
    upward.sort_by(|a, b| b.total_cmp(a));
    upward.into_iter().fold(1.0, |free: f32, end| {
        *end = end.min(free);
        *end - BADGE_ROOM
    });
    trends
}

fn groups(Results { simulation, readings }: &Results) -> Vec<Gauge> {
    let groups = &readings.report.groups;
    let best = groups.iter().map(|group| group.rent_per_pound).fold(f64::MIN_POSITIVE, f64::max);
    let gauges = groups.iter().map(|group| Gauge {
        name: group.name.as_str().into(),
        colour: group
            .squares
            .first()
            .map_or(SEAT, |it| livery(simulation.edition.draft(), it).band),
        value: (group.rent_per_pound / best) as f32,
        figure: format!("×{:.2}", group.rent_per_pound).into(),
        ..Gauge::default()
    });
    gauges.collect()
}

fn lengths(Results { readings, .. }: &Results) -> Vec<Column> {
    let report = &readings.report;
    let ended = report.lengths.histogram(BARS).into_iter();
    let ended = ended.map(|(rounds, games)| (Some(*rounds.end()), games));
    let bars: Vec<_> = ended.chain([(None, report.limited)]).collect();
    let tallest = bars.iter().map(|&(_, games)| games).max().unwrap_or_default();
    let column = |(rounds, games): (Option<u32>, u64)| Column {
        span: rounds.map_or("limit".to_owned(), |rounds| format!("to {rounds}")).into(),
        figure: percent(ratio(games, report.games)).into(),
        height: ratio(games, tallest) as f32,
        limited: rounds.is_none(),
    };
    bars.into_iter().map(column).collect()
}

fn notable(Results { readings, .. }: &Results) -> Vec<NotableGame> {
    let log = &readings.log;
    let games = [
        ("The shortest", &log.shortest),
        ("The longest to end", &log.longest),
        ("One that did not end", &log.first_limited),
    ];
    let notable = games.into_iter().filter_map(|(name, game)| {
        game.as_ref().map(|game| NotableGame {
            name: name.into(),
            detail: format!("game {}, {} rounds", grouped(game.number), game.rounds).into(),
            number: game.number.to_string().into(),
        })
    });
    notable.collect()
}
