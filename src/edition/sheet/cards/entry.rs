//! One card, from its row: the description, an action or a program's code for one, and a sum.

use super::super::grid::Cell;
use super::super::problem::{Cause, Problems, quoted};
use super::super::text;
use super::columns::unsigned;
use super::effect::{self, Remark};
use super::gist::Gist;
use super::names::Names;
use super::table::Entry;
use super::wording;
use crate::edition::{Card, Effect, Money};

pub(super) fn card(entry: &Entry, names: &Names, problems: &mut Problems) -> Option<Card> {
    let description = entry.description.as_ref().or(entry.action.as_ref())?;
    let action = entry.action.as_ref().unwrap_or(description);
    [description, action].into_iter().for_each(Cell::mark);
    let text = text::unquoted(problems.check(description.sentence())?);
    let typed = problems.check(entry.action.as_ref().map(|it| it.sentence()).transpose())?;
    let typed = typed.unwrap_or_default();
    let figure = entry
        .figure
        .as_ref()
        .and_then(|(cell, is_signed)| Some((cell, text::amount(unsigned(cell)).ok()?, *is_signed)));

    let mut read = with_code(text, typed, names);
    if let (Err(_), Some((cell, sum, is_signed))) = (&read, figure) {
        let sign = if cell.text.starts_with('-') { "Pay" } else { "Collect" };
        let verb = if is_signed { sign } else { decoded(typed).unwrap_or(typed) };
        let attempts = [
            with_code(&format!("{text} {sum}"), typed, names),
            effect::read(text, &format!("{verb} {sum}"), names),
        ];
        let is_paid = |effect: &Effect| effect.sums() == [sum];
        if let Some((effect, _)) = attempts.into_iter().flatten().find(|it| is_paid(&it.0)) {
            let found = format!("{} does not say how much", quoted(text));
            let is_gain = matches!(effect, Effect::Collect(_) | Effect::CollectEach(_));
            let advice = format!("the player {} {sum}", if is_gain { "collects" } else { "pays" });
            problems.add(Cause::Assumed, &cell.place(), found, advice);
            read = Ok((effect, None));
        }
    }
    let problem = |remark: Remark| {
        let cell = if remark.is_about_action { action } else { description };
        cell.place().problem(remark.cause, remark.found, remark.advice)
    };
    let (mut effect, warning) = problems.check(read.map_err(problem))?;
    warning.into_iter().for_each(|warning| problems.push(problem(warning)));
    if let Some((cell, sum, _)) = figure {
        if bears_out(effect, sum) {
            cell.mark();
        } else if let Some(changed) = with_sum(effect, sum).filter(|_| !has_digit(typed)) {
            let found = format!("{} disagrees with its sum, {sum}", quoted(text));
            problems.add(Cause::Disagreement, &cell.place(), found, "the sum wins");
            effect = changed;
        }
    }
    Some(Card::new(if text.is_empty() { &action.text } else { text }, effect))
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether this is a program's word for what a card does.
pub(super) fn is_code(text: &str) -> bool {
    decoded(text).is_some()
}

/// What a program's code for an action, such as `PAY_BANK` or `addFunds`, seems to say.
fn decoded(action: &str) -> Option<&'static str> {
    if action.contains(' ') || has_digit(action) || wording::seems_card(action) {
        return None;
    }
    let has = |parts| text::take(&mut text::key(action), parts);
    let is_all = has("all each every players");
    Some(match () {
        () if has("parking") => "Pay to Free Parking",
        () if has("collect receive recieve credit addfunds gain earn") => {
            if is_all {
                "Collect from each player"
            } else {
                "Collect"
            }
        }
        () if has("pay debit removefunds") && is_all => "Pay each player",
        () if has("pay debit removefunds") && has("fine") => "Pay a fine",
        () if has("pay debit removefunds") => "Pay",
        () if has("move advance teleport") => "Player moves token",
        () => return None,
    })
}

/// A code means what its program made of it, so it adds to the description but never overrules it.
fn with_code(text: &str, action: &str, names: &Names) -> Result<(Effect, Option<Remark>), Remark> {
    let told = || effect::read(text, "", names);
    match decoded(action) {
        Some(words) => effect::read(text, words, names).or_else(|_| {
            let (effect, _) = told()?;
            let found = format!("{} does not fit the description", quoted(action));
            let advice = "the description was followed".to_owned();
            Ok((
                effect,
                Some(Remark { is_about_action: true, cause: Cause::Assumed, found, advice }),
            ))
        }),
        // Programs say "jail" of the way out too.
        None if text::key(action) == "jail" && matches!(told(), Ok((Effect::Keep, _))) => told(),
        None => effect::read(text, action, names),
    }
}

/// Whether the effect has this figure: as a sum, a distance, or a position from 0 or from 1.
fn bears_out(effect: Effect, figure: Money) -> bool {
    let number = figure.pounds() as usize;
    if let Effect::Advance(to) | Effect::BackTo(to) = effect {
        return number == to.index() || number == to.position();
    }
    effect.sums().contains(&figure)
        || matches!(effect, Effect::Forward(steps) | Effect::Back(steps) if number == usize::from(steps))
}

/// The same payment of another sum, if it is a payment.
fn with_sum(effect: Effect, figure: Money) -> Option<Effect> {
    let mut gist = wording::gist_of(effect);
    let (Gist::Collect { sum, .. } | Gist::Pay { sum, .. } | Gist::FineOrDraw { sum, .. }) =
        &mut gist
    else {
        return None;
    };
    *sum = Some(figure);
    gist.effect().ok()
}
