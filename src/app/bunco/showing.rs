//! A game of Bunco, put on the screen.

use super::set_stage;
use super::sitting::{Moment, Sitting};
use crate::app::App;
use crate::app::models::{int, list, texts, updated};
use crate::app::ui::{
    BuncoAdapter, BuncoCheer, BuncoDie, BuncoFigure, BuncoPlayer, BuncoPrize, BuncoStage,
    BuncoThrow,
};
use crate::bunco::{Category, Phase, Roll, Score, Seat, Table, WINNING_SCORE};
use crate::text::{capitalised, counted};

/// How far back the list of throws goes.
const LISTED_THROWS: usize = 40;
/// How many lines of names fit on a step of the podium.
const NAMES_ON_A_STEP: usize = 4;

pub(super) fn show(app: &App, sitting: &Sitting) {
    let (adapter, table) = (app.ui::<BuncoAdapter>(), sitting.table());
    let game = table.game();
    adapter.set_sides(game.sides().get().into());
    adapter.set_target(game.target().get().into());
    adapter.set_winning_score(WINNING_SCORE.into());
    adapter.set_show_throws(sitting.shown.rolls);
    adapter.set_show_figures(sitting.shown.rounds);
    adapter.set_figures_due(sitting.figures_are_due());
    adapter.set_self_playing(sitting.is_self_playing());

    let this_round = || table.rolls().iter().rev().take_while(|roll| roll.target == game.target());
    let latest = this_round().next().copied();
    let lit = show_next(&adapter, sitting, latest);
    show_dice(&adapter, sitting, latest);
    let players = game.figures().map(|(seat, _)| player(table, seat, seat == lit));
    adapter.set_players(updated(adapter.get_players(), players));
    let throws = this_round().take(LISTED_THROWS).map(|&roll| throw(table, roll));
    adapter.set_throws(updated(adapter.get_throws(), throws));

    if sitting.moment() == Moment::Podium {
        adapter.set_prizes(list(Category::ALL.iter().map(|&category| prize(table, category))));
        let (sides, throws) = (game.sides(), counted(table.rolls().len(), "throw"));
        adapter
            .set_summary(format!("{sides} rounds and {throws}, from seed {}", table.seed()).into());
        set_stage(app, BuncoStage::Podium);
    } else {
        set_stage(app, BuncoStage::Playing);
    }
}

/// Fills in the main button and the line above it, and gives the seat that the line is about.
fn show_next(adapter: &BuncoAdapter<'_>, sitting: &Sitting, latest: Option<Roll>) -> Seat {
    let (game, last_thrower) = (sitting.table().game(), latest.map(|roll| roll.seat));
    let (thrower, winner) = (game.thrower(), last_thrower.unwrap_or(Seat::FIRST));
    let (seat, news, next) = match game.phase() {
        Phase::Throwing if last_thrower == Some(thrower) => (thrower, "throws again", "Throw"),
        Phase::Throwing => (thrower, "to throw", "Throw"),
        Phase::BetweenRounds => (winner, "wins the round!", "Next round"),
        Phase::Over => (winner, "wins the round!", "See the winners"),
    };
    adapter.set_headline_seat(int(seat.index()));
    adapter.set_headline(news.into());
    let next = if sitting.waits_for_a_friend() { "Waiting…" } else { next };
    adapter.set_next(if sitting.is_self_playing() { "Stop" } else { next }.into());
    seat
}

fn show_dice(adapter: &BuncoAdapter<'_>, sitting: &Sitting, latest: Option<Roll>) {
    let (table, moment) = (sitting.table(), sitting.moment());
    let target = table.game().target();
    let faces = latest.map_or([target; 3], |roll| roll.throw.faces());
    let die = |face: crate::bunco::Face| BuncoDie {
        face: face.get().into(),
        on_target: latest.is_some() && face == target,
    };
    adapter.set_dice(updated(adapter.get_dice(), faces.map(die)));
    adapter.set_tumbling(moment == Moment::Tumbling);

    let name = |seat: Seat| table.players()[seat].to_string();
    let (thrower, verdict) = match (moment, latest) {
        (Moment::Tumbling, _) => (name(table.game().thrower()), "…".to_owned()),
        (_, Some(roll)) => (format!("Thrown by {}", name(roll.seat)), capitalised(roll.score)),
        (_, None) => ("Click the dice, or press Space".to_owned(), "Ready to throw".to_owned()),
    };
    adapter.set_thrower(thrower.into());
    adapter.set_verdict(verdict.into());

    let Moment::Cheering(roll) = moment else { return adapter.set_cheer(BuncoCheer::None) };
    let is_big = roll.score == Score::BigBunco;
    adapter.set_cheer(if is_big { BuncoCheer::Big } else { BuncoCheer::Little });
    adapter
        .set_cheer_line(format!("{} points for {}", roll.score.points(), name(roll.seat)).into());
}

fn player(table: &Table, seat: Seat, lit: bool) -> BuncoPlayer {
    let (game, figures) = (table.game(), table.game().figures_of(seat));
    let figure = |category| BuncoFigure {
        value: figures.of(category).into(),
        leads: game.leaders(category).contains(&seat),
    };
    BuncoPlayer {
        name: table.players()[seat].as_str().into(),
        round_score: figures.round_score.into(),
        rounds_won: figures.rounds_won.into(),
        lit,
        figures: list([
            figure(Category::Total),
            BuncoFigure { value: figures.round_score.into(), leads: false },
            figure(Category::RoundsWon),
            figure(Category::BigBuncos),
            figure(Category::LittleBuncos),
        ]),
    }
}

fn throw(table: &Table, roll: Roll) -> BuncoThrow {
    let scored = roll.score != Score::Miss;
    let making = if scored { format!(", making {}", roll.round_score) } else { String::new() };
    BuncoThrow {
        seat: int(roll.seat.index()),
        name: table.players()[roll.seat].as_str().into(),
        dice: roll.throw.faces().map(|face| face.to_string()).join("  ·  ").into(),
        score: (capitalised(roll.score) + &making).into(),
        scored,
    }
}

fn prize(table: &Table, category: Category) -> BuncoPrize {
    let winners = table.game().leaders(category);
    let mut names: Vec<_> = winners.iter().map(|&seat| table.players()[seat].to_string()).collect();
    if names.len() > NAMES_ON_A_STEP {
        let rest = names.split_off(NAMES_ON_A_STEP - 1);
        names.push(format!("and {} more", rest.len()));
    } else if names.is_empty() {
        names.push("Nobody".to_owned());
    }
    BuncoPrize {
        title: category.to_string().into(),
        figure: table.game().best(category).into(),
        seats: list(winners.iter().map(|seat| int(seat.index()))),
        names: texts(names),
    }
}
