//! `tycoon coach`: a player's costliest decisions in a game, and their luck.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::columns::Columns;
use super::data::DataArgs;
use super::kept::Kept;
use super::outcome::{Outcome, Status};
use super::series::Progress;
use super::terminal::{say, say_json};
use crate::agent::coach::{Course, Estimate, Mistake, Prospect, Record, Review, review, what_if};
use crate::game::{Action, Control, Game, Token};
use crate::notation::position::Position;
use crate::text::{counted, listed};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A saved game or a scenario, finished or not. It is only read
    file: PathBuf,
    /// Whose play to review [default: the first person's]
    #[arg(long, value_name = "TOKEN")]
    player: Option<String>,
    /// Weigh the choices of whoever is to act after so many actions, or at the end
    #[arg(long, value_name = "ACTIONS", conflicts_with = "player")]
    what_if: Option<Option<usize>>,
    #[command(flatten)]
    data: DataArgs,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// Ctrl-C ends the program, so nothing sets it.
static STOP: AtomicBool = AtomicBool::new(false);

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let Kept { game, record, .. } = Kept::open(&arguments.file, &arguments.data)?;
    if let Some(actions) = arguments.what_if {
        let too_few = || format!("the game has only {}", counted(record.moves.len(), "action"));
        let game = actions.map_or(Some(game), |it| record.game_before(it)).ok_or_else(too_few)?;
        return weigh(&game, arguments.json);
    }
    let view = record.opening.view();
    let seats = view.seats().iter();
    let seat = match &arguments.player {
        Some(name) => {
            seats.clone().find(|&it| view.token(it).to_string().eq_ignore_ascii_case(name))
        }
        None => seats.clone().min_by_key(|&it| view.control(it) != Control::Person),
    };
    let seat = seat.ok_or_else(|| {
        let tokens = listed(seats.map(|seat| view.token(seat).to_string()));
        format!("--player names nobody at this table: the players are {tokens}")
    })?;
    let mut progress = Progress::new();
    let review =
        review(&record, seat, &STOP, |done| progress.say(format!("{:.0}% reviewed", done * 100.0)));
    drop(progress);
    let review = review.ok_or("the review was stopped")?;
    if arguments.json {
        say_json(&document(&record, view.token(seat), &review))?;
    } else {
        say(told(view.token(seat), &review))?;
    }
    Ok(Status::Done)
}

fn weigh(game: &Game, as_json: bool) -> Outcome {
    let waiting = game.view().waiting().ok_or("the game is over by then, so there is no choice")?;
    let (player, prospects) =
        (game.view().token(waiting.seat), what_if(game, &STOP).unwrap_or_default());
    if as_json {
        let choice = |Prospect { course, chance, behind }: &Prospect| json!({"course": spelled(course), "chance": chance.mean, "interval": chance.interval(), "behind": behind});
        say_json(
            &json!({"player": player, "choices": Vec::from_iter(prospects.iter().map(choice))}),
        )?;
        return Ok(Status::Done);
    }
    let mut table = Columns::new([
        &format!("The {player}'s choice"),
        "Wins",
        "95% interval",
        "Behind the best",
    ]);
    for Prospect { course, chance, behind } in prospects {
        let [low, high] = chance.interval().map(|end| end * 100.0);
        let wins = format!("{:.1}%", chance.mean * 100.0);
        table.row([course.words, wins, format!("{low:.1}–{high:.1}%"), points(behind)]);
    }
    say(table.to_string().trim_end())?;
    Ok(Status::Done)
}

fn points(Estimate { mean, margin }: Estimate) -> String {
    format!("{:.1} ± {:.1}", mean * 100.0, margin * 100.0)
}

fn told(player: Token, review: &Review) -> String {
    let mut text = format!(
        "The {player} made {}. Their chance of winning went from {:.0}% to {:.0}%:\n  \
         {:+4.0} points from the dice and the cards\n  \
         {:+4.0} from their own play, against the master's (± {:.0})\n  \
         {:+4.0} from their rivals' play, and what the coach cannot explain\n",
        counted(review.decisions, "decision"),
        review.start * 100.0,
        review.end * 100.0,
        review.luck * 100.0,
        review.skill.mean * 100.0,
        review.skill.margin * 100.0,
        review.rest() * 100.0,
    );
    for Mistake { index, round, made, better, chance, lost, why } in &review.mistakes {
        text += &format!(
            "\nRound {round}, after {}: {} points lost, from {:.0}%\n  Played: {}\n  Better: {}\n  {why}\n",
            counted(*index, "action"),
            points(*lost),
            chance * 100.0,
            made.words,
            better.words,
        );
    }
    if review.mistakes.is_empty() {
        text += "\nNo one decision was clearly a mistake.";
    }
    text.trim_end().to_owned()
}

fn spelled(Course { actions, words }: &Course) -> Value {
    let spell = |action: &Action| match action {
        Action::Roll(_) => "roll".to_owned(),
        action => action.to_string(),
    };
    json!({"actions": Vec::from_iter(actions.iter().map(spell)), "words": words})
}

fn document(record: &Record, player: Token, review: &Review) -> Value {
    let mistake = |Mistake { index, round, made, better, chance, lost, why }: &Mistake| {
        let position = record.game_before(*index).map(|game| Position::of(game.view(), *round));
        json!({
            "index": index, "round": round, "made": spelled(made), "better": spelled(better),
            "chance": chance, "lost": lost, "why": why, "position": position,
        })
    };
    json!({
        "player": player, "decisions": review.decisions, "start": review.start, "end": review.end,
        "luck": review.luck, "skill": review.skill, "rest": review.rest(),
        "mistakes": Vec::from_iter(review.mistakes.iter().map(mistake)),
    })
}
