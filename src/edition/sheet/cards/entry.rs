//! One card, from its row: the description, an action or a code for one, and its figures.

use super::effect::{self, Side};
use super::names::Names;
use super::table::sides;
use crate::edition::sheet::answers::{self, ASK, Meaning};
use crate::edition::sheet::text::{self, Fault};
use crate::edition::sheet::{Cause, Cell, Line, Problem, Role};
use crate::edition::{Card, Effect, Money, SquareId};

/// The card, and perhaps a warning.
pub(super) fn card(line: Line<'_>, names: &Names) -> Result<(Card, Option<Problem>), Problem> {
    let cells = sides(line);
    cells.iter().for_each(|cell| cell.mark());
    let (description, action) = (cells[0], cells[cells.len() - 1]);
    let text = text::unquoted(description.value()?);
    let acted = match line.meaning(action) {
        Some(meaning) if meaning.is_open() => String::new(),
        Some(meaning) => worded(meaning, line, names)?,
        // Programs say "jail" of the way out too.
        None if action.is("jail") && effect::means(text, Effect::Keep, names) => String::new(),
        None => line.cell(Role::Action).map_or(Ok(""), Cell::sentence)?.to_owned(),
    };
    let (told, acted) = (Side::new(text, description, names), Side::new(&acted, action, names));
    let (effect, warning) = effect::read(&told, &acted)?;
    let has_own_sum = line.cell(Role::Action).is_some_and(|cell| text::has_digit(&cell.text));
    if line.meaning(action).is_none() && !has_own_sum && !effect.sums().is_empty() {
        check(effect, line)?;
    }
    Ok((Card::new(if text.is_empty() { &action.text } else { text }, effect), warning))
}

/// Refuses a payment that was read from the description, if the rest of its row says otherwise.
fn check(effect: Effect, line: Line<'_>) -> Result<(), Problem> {
    let is_paid = |sum: &i64| effect.sums().iter().any(|it| it.pounds() == sum.unsigned_abs());
    let mut sums = line.cells(Role::Amount).filter(|it| !it.is_filler()).inspect(|it| it.mark());
    let other_sum = sums.find(|cell| figures(cell).is_ok_and(|all| !all.iter().all(is_paid)));
    // A program's code, which names another party than the bank.
    let is_action = |cell: &Cell| line.heading.role(cell.at.column) == Some(Role::Action);
    let mut codes = line.row.cells.iter().filter(|cell| !cell.is_used() || is_action(cell));
    let is_party =
        |code: &str| text::has(&text::words(&text::spaced(code)), "parking each players");
    let party = codes.find(|cell| !cell.text.contains(' ') && is_party(&cell.text));
    let party = party.filter(|_| matches!(effect, Effect::Pay(_) | Effect::Collect(_)));
    let Some(cell) = other_sum.or(party) else { return Ok(()) };
    Err(cell.problem(Cause::Card, "disagrees with the description", format!("mend one, {ASK}")))
}

/// The whole numbers in a cell, with their signs.
fn figures(cell: &Cell) -> Result<Vec<i64>, Problem> {
    let signed = |sum: Result<Money, Fault>, sign: i64| {
        sum.map(|it| sign * it.pounds() as i64).map_err(|fault| cell.faulty("the figure in", fault))
    };
    let figure = |word: &text::Word| match word.number? {
        Err(Fault::Negative) => Some(signed(text::amount(&word.text), -1)),
        sum => Some(signed(sum, 1)),
    };
    match cell.sentence().map(|_| cell.amount())? {
        whole @ (Ok(_) | Err(Fault::Date)) => Ok(vec![signed(whole, 1)?]),
        Err(_) => cell.words().iter().filter_map(figure).collect(),
    }
}

/// The action that a code means, in the reader's own words. Its blanks are filled from the code
/// itself, the rest of the row or else the description; what is still open, the reader refuses.
fn worded(meaning: &Meaning, line: Line<'_>, names: &Names) -> Result<String, Problem> {
    let code = line.cell(Role::Action).filter(|code| !text::has_digit(&answers::term(code)));
    let (description, blanks) =
        (line.cell(Role::Description), meaning.wording.matches('#').count());
    let mut all = code.map_or(Ok(Vec::new()), figures)?;
    for cell in line.cells(Role::Amount).chain(line.cells(Role::Destination)) {
        if all.len() < blanks && cell.key != "0" {
            let own = figures(cell)?;
            own.iter().for_each(|_| cell.mark());
            all.extend(own);
        }
    }
    if let Some(told) = description.filter(|_| all.is_empty()).and_then(|it| figures(it).ok()) {
        all = if told.len() == blanks { told } else { all };
    }
    let mut wording = meaning.signed(all.first().is_some_and(|&it| it < 0)).to_owned();
    for figure in &all {
        wording = wording.replacen('#', &figure.unsigned_abs().to_string(), 1);
    }
    let Some((start, _)) = wording.split_once('@') else { return Ok(wording.replace('#', "…")) };
    let cell = line.filled(Role::Destination).or(line.filled(Role::Amount).filter(|_| blanks == 0));
    let cell = line.cells(Role::Destination).find(|it| it.key == "0").or(cell);
    let in_code = code.and_then(|it| it.text.split_once(':')).filter(|_| blanks == 0);
    let own = in_code.map(|it| it.1.trim().to_owned()).or(all.get(blanks).map(i64::to_string));
    let goal = own.or_else(|| cell.inspect(|it| it.mark()).map(|cell| cell.text.clone()));
    let goal = match goal.as_deref().map(text::amount) {
        Some(Ok(position)) => Some(format!("square {}", position.pounds() + 1 - names.first)),
        Some(Err(_)) => goal,
        None => description.and_then(|cell| mentioned(cell, names)).filter(|_| blanks == 0),
    };
    Ok(start.replace('#', "…") + &goal.unwrap_or_default())
}

/// The one square that a description names. Go is named in passing, beside another.
fn mentioned(description: &Cell, names: &Names) -> Option<String> {
    let words = description.words();
    let mut found: Vec<_> =
        names.squares.iter().filter(|it| text::mentions(&words, &it.key)).collect();
    let last = found.pop()?;
    found.iter().all(|other| other.id == SquareId::GO).then(|| last.name.clone())
}

/// Whether a card's description says by itself what it does.
#[cfg(any(feature = "gui", test))]
pub(in crate::edition::sheet) fn is_described(line: Line<'_>) -> bool {
    line.cell(Role::Description).is_some_and(|cell| super::seems_card(&cell.text))
}

/// A card's action, or else its description, unless that is plain English that is understood.
#[cfg(any(feature = "gui", test))]
pub(in crate::edition::sheet) fn unknown_term(line: Line<'_>) -> Option<&Cell> {
    let is_title = line.row.cells.len() == 1 && line.heading.columns.len() > 1;
    let cell = sides(line).pop().filter(|_| !is_title)?;
    let is_phrase = cell.text.contains(' ') && cell.text.contains(char::is_lowercase);
    let is_plain = is_phrase && (super::seems_card(&cell.text) || is_described(line));
    let is_amended = line.cell(Role::Action).is_none() && line.filled(Role::Amount).is_some();
    Some(cell).filter(|_| !is_plain || is_amended || line.meaning(cell).is_some())
}
