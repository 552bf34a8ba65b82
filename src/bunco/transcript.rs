//! A game told as plain text, for the terminal.

use unicode_width::UnicodeWidthStr;

use super::{Category, Event, Name, Roll, Shown, Table};
use crate::text::listed;

/// Plays a new table to the end, and gives the lines that tell of it (BUNCO-10, BUNCO-11).
pub(crate) fn play_out(table: &mut Table, shown: Shown) -> Vec<String> {
    let (players, sides) = (table.players().count().get(), table.game().sides());
    let mut lines = vec![
        format!("Bunco for {players} players, with {sides}-sided dice (seed {})", table.seed()),
        String::new(),
    ];
    let mut is_new_round = true;
    while let Some(events) = table.throw() {
        let round = table.game().target();
        if std::mem::take(&mut is_new_round) && shown.rolls {
            lines.push(format!("Round {round} of {sides}: the target is {round}"));
        }
        for event in events {
            match event {
                Event::Threw(roll) if shown.rolls => lines.push(roll_line(table, roll)),
                Event::RoundWon(seat) => {
                    is_new_round = true;
                    let winner = fenced(table.players()[seat].as_str());
                    lines.push(format!("Round {round} goes to {winner}."));
                    if shown.rounds {
                        lines.extend(figures(table));
                    }
                    if shown.rounds || shown.rolls || round.get() == sides.get() {
                        lines.push(String::new());
                    }
                }
                _ => {}
            }
        }
    }
    lines.push("Final figures".to_owned());
    lines.extend(figures(table));
    lines.extend([String::new(), "Winners".to_owned()]);
    lines.extend(Category::ALL.iter().map(|&category| winners_line(table, category)));
    lines
}

fn roll_line(table: &Table, roll: Roll) -> String {
    let name = name_cell(table, table.players()[roll.seat].as_str());
    let [a, b, c] = roll.throw.faces();
    format!(
        "  {name}  {a:>2} {b:>2} {c:>2}   {:<22}  round score {:>2}",
        roll.score, roll.round_score
    )
}

/// Everyone's figures, under their headings.
pub(crate) fn figures(table: &Table) -> Vec<String> {
    let heading = name_cell(table, NAME_HEADING);
    let heading = format!("  {heading}  Total  Round score  Rounds won  Big Buncos  Little Buncos");
    let rows = table.game().figures().map(|(seat, figures)| {
        format!(
            "  {}  {:>5}  {:>11}  {:>10}  {:>10}  {:>13}",
            name_cell(table, table.players()[seat].as_str()),
            figures.total,
            figures.round_score,
            figures.rounds_won,
            figures.big_buncos,
            figures.little_buncos,
        )
    });
    std::iter::once(heading).chain(rows).collect()
}

/// Who leads a category, and with what.
pub(crate) fn winners_line(table: &Table, category: Category) -> String {
    let leaders = table.game().leaders(category);
    let names: Vec<_> =
        leaders.iter().map(|&seat| fenced(table.players()[seat].as_str())).collect();
    let best = table.game().best(category);
    match names.as_slice() {
        [] => format!("  {category:<18}  nobody"),
        [name] => format!("  {category:<18}  {name} ({best})"),
        _ => format!("  {category:<18}  {} ({best} each)", listed(names)),
    }
}

const NAME_HEADING: &str = "Player";

/// The text, padded to the widest name. A terminal gives some characters two columns and some
/// none, so counting them would not do.
fn name_cell(table: &Table, text: &str) -> String {
    let names = table.players().names().iter().map(Name::as_str);
    let widest = names.map(str::width).fold(NAME_HEADING.len(), usize::max);
    fenced(text) + &" ".repeat(widest - text.width())
}

/// A name written from right to left would draw the numbers after it into its own direction,
/// so it is followed by the invisible left-to-right mark.
fn fenced(name: &str) -> String {
    use unicode_bidi::BidiClass::{AL, R};
    // A pasted name may have marks of its own direction, which the terminal would spell out.
    let name = name.replace(crate::text::is_control, "");
    let runs_leftward = name.chars().any(|c| matches!(unicode_bidi::bidi_class(c), R | AL));
    if runs_leftward { format!("{name}\u{200e}") } else { name }
}
