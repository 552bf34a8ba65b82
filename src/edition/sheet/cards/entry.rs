//! One card, from its row: the description, an action or a code for one, and its figures.

use super::effect::{self, Side};
use super::names::Names;
use super::table::sides;
use crate::edition::sheet::answers::{ASK, Meaning};
use crate::edition::sheet::{Cause, Cell, Line, Problem, Problems, Role, text};
use crate::edition::{Card, Effect, SquareId};

pub(super) fn card(line: Line<'_>, names: &Names, problems: &mut Problems) -> Option<Card> {
    let cells = sides(line);
    cells.iter().for_each(|cell| cell.mark());
    let (description, action) = (*cells.first()?, *cells.last()?);
    let text = text::unquoted(problems.check(description.value())?);
    let typed = problems.check(line.cell(Role::Action).map_or(Ok(""), Cell::sentence))?;
    let mut read = |told: &str, acted: &str| {
        let (told, acted) = (Side::new(told, description, names), Side::new(acted, action, names));
        effect::read(&told, &acted).map(|(effect, warning)| (problems.extend(warning), effect).1)
    };
    let effect = match (line.meaning(action), line.filled(Role::Amount)) {
        (Some(meaning), _) if meaning.id != "text" => read(text, &worded(meaning, line, names)),
        (Some(_), _) => read(text, ""),
        // Programs say "jail" of the way out too.
        _ if action.is("jail") && effect::means(text, Effect::Keep, names) => Ok(Effect::Keep),
        (None, Some(sum))
            if sum.amount().is_ok() && !text::has_digit(typed) && !text::has_digit(text) =>
        {
            let (longer, is_acted) = (|it| format!("{it}, £{}", sum.key), !typed.is_empty());
            let with_sum =
                |_| if is_acted { read(text, &longer(typed)) } else { read(&longer(text), "") };
            effect::read(&Side::new(text, description, names), &Side::new(typed, action, names))
                .map(|it| it.0)
                .or_else(with_sum)
        }
        (None, _) => read(text, typed),
    };
    let effect = problems.check(effect.and_then(|effect| check(effect, line)))?;
    Some(Card::new(if text.is_empty() { &action.text } else { text }, effect))
}

/// Refuses an effect that the rest of its row belies, unless a person has said what the row means.
fn check(effect: Effect, line: Line<'_>) -> Result<Effect, Problem> {
    let is_answered = sides(line).last().is_some_and(|cell| line.meaning(cell).is_some());
    let has_own_sum = line.cell(Role::Action).is_some_and(|action| text::has_digit(&action.text));
    let is_plain = matches!(effect, Effect::Pay(_) | Effect::Collect(_));
    let belies = |cell: &&Cell| match line.heading.role(cell.at.column) {
        _ if is_answered || has_own_sum || cell.is_filler() || effect.sums().is_empty() => false,
        Some(Role::Amount) => figures(cell)
            .iter()
            .any(|it| effect.sums().iter().all(|sum| sum.pounds() != it.unsigned_abs())),
        // A program's code, which names another party than the bank.
        _ => {
            is_plain
                && !cell.text.contains(' ')
                && text::has(&text::words(&text::spaced(&cell.text)), "parking each players")
        }
    };
    line.cells(Role::Amount).filter(|_| !effect.sums().is_empty()).for_each(Cell::mark);
    line.row.cells.iter().find(belies).map_or(Ok(effect), |cell| {
        Err(cell.problem(
            Cause::Card,
            "disagrees with the description",
            format!("write an action, {ASK}"),
        ))
    })
}

/// The whole numbers in a cell, with their signs.
fn figures(cell: &Cell) -> Vec<i64> {
    let figure = |word: &text::Word| match word.number? {
        Err(text::Fault::Negative) => text::amount(&word.text).ok().map(|it| -(it.pounds() as i64)),
        sum => sum.ok().map(|sum| sum.pounds() as i64),
    };
    cell.words().iter().filter_map(figure).collect()
}

/// The action that a code means, in the reader's own words. Its blanks are filled from the code
/// itself, the rest of the row or else the description; what is still open, the reader refuses.
fn worded(meaning: &Meaning, line: Line<'_>, names: &Names) -> String {
    let (code, description) = (line.cell(Role::Action), line.cell(Role::Description));
    let others = || line.cells(Role::Amount).chain(line.cells(Role::Destination));
    let given = code
        .filter(|it| text::has_digit(&term_of(it)))
        .into_iter()
        .chain(others().filter(|it| !it.is_filler() || it.text == "-1"));
    let mut all: Vec<i64> = given.flat_map(figures).collect();
    let blanks = meaning.wording.matches('#').count();
    if all.is_empty() {
        all.extend(description.map(figures).filter(|it| it.len() == blanks).unwrap_or_default());
    }
    let mut wording = match (meaning.id, all.first()) {
        ("collect", Some(..0)) => "Pay £# to the bank",
        ("collect-each", Some(..0)) => "Pay each player £#",
        ("forward", Some(..0)) => "Go back # spaces",
        _ => meaning.wording,
    }
    .to_owned();
    for figure in &all {
        wording = wording.replacen('#', &figure.unsigned_abs().to_string(), 1);
    }
    let in_code = code.and_then(|it| it.text.split_once(':')).map(|it| it.1.trim().to_owned());
    let named = line
        .cell(Role::Destination)
        .filter(|it| it.key == "0" || !it.is_filler())
        .map(|it| it.text.clone());
    let numbered = all.get(blanks).map(i64::to_string);
    let goal = named.or(in_code.filter(|_| blanks == 0)).or(numbered);
    let goal = match goal.as_deref().map(|it| (it, it.parse::<u64>())) {
        Some((_, Ok(position))) => format!("square {}", position.saturating_add(1) - names.first),
        Some((name, Err(_))) => name.to_owned(),
        None => description.and_then(|it| mentioned(it, blanks > 0, names)).unwrap_or_default(),
    };
    others().filter(|_| meaning.wording.contains(['#', '@'])).for_each(Cell::mark);
    wording.replace('@', &goal)
}

/// A code's figures, which a code that is only a number does not have.
fn term_of(code: &Cell) -> String {
    code.text.replace(&crate::edition::sheet::answers::term(code), "")
}

/// The one deck or square that a description names. Go is named in passing, beside another.
fn mentioned(description: &Cell, is_deck: bool, names: &Names) -> Option<String> {
    let words = description.words();
    let decks = names.decks.iter().filter(|_| is_deck).map(|it| (&it.key, &it.name, false));
    let squares = names
        .squares
        .iter()
        .filter(|_| !is_deck)
        .map(|it| (&it.key, &it.name, it.id == SquareId::GO));
    let found: Vec<_> = decks.chain(squares).filter(|it| text::mentions(&words, it.0)).collect();
    let ([(_, name, _)] | [(.., true), (_, name, _)]) = found[..] else { return None };
    Some(name.clone())
}

/// Whether a card's description says by itself what it does.
#[cfg(any(feature = "gui", test))]
pub(in crate::edition::sheet) fn is_described(line: Line<'_>) -> bool {
    line.cell(Role::Description).is_some_and(|cell| super::seems_card(&cell.text))
}

/// A card's action, or else its description, unless that is plain English that is understood.
#[cfg(any(feature = "gui", test))]
pub(in crate::edition::sheet) fn unknown_term(line: Line<'_>) -> Option<&Cell> {
    let cell = sides(line)
        .pop()
        .filter(|_| line.row.cells.len() > 1 || line.heading.columns.len() == 1)?;
    let is_understood =
        super::seems_card(&cell.text) || (is_described(line) && cell.text.contains(' '));
    let is_code = !cell.text.contains(char::is_lowercase);
    let is_amended = line.cell(Role::Action).is_none() && line.filled(Role::Amount).is_some();
    Some(cell).filter(|_| !is_understood || is_code || is_amended || line.meaning(cell).is_some())
}
