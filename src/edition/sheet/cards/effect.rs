//! Settling a card's effect between its action and its description.

use super::super::problem::{Cause, quoted};
use super::super::text::{self, has};
use super::gist::{Gist, Snag};
use super::names::Names;
use super::wording::{self, Reading};
use crate::edition::Effect;

/// An error or a warning about one of a card's two cells.
#[derive(Clone, Debug)]
pub(super) struct Remark {
    pub(super) is_about_action: bool,
    pub(super) cause: Cause,
    pub(super) found: String,
    pub(super) advice: String,
}

/// One of a card's two cells.
struct Side<'a> {
    text: &'a str,
    is_action: bool,
    reading: Reading,
}

impl<'a> Side<'a> {
    fn new(text: &'a str, is_action: bool, names: &Names) -> Self {
        let words = text::words(text);
        let mut reading = match wording::notation(&words, names) {
            Some(gist) => Reading { gists: vec![gist], aside: None },
            None => wording::prose(&words, names),
        };
        // What is only hinted at, beside something definite, is part of the story.
        if reading.gists.iter().any(|gist| !gist.is_open()) {
            reading.gists.retain(|gist| !gist.is_open());
        }
        Self { text, is_action, reading }
    }

    fn remark(&self, cause: Cause, snag: Snag) -> Remark {
        let found = format!("{} {}", quoted(self.text), snag.found);
        Remark { is_about_action: self.is_action, cause, found, advice: snag.advice }
    }

    /// The one thing among `gists`, which come from this cell.
    fn only(&self, gists: &[Gist]) -> Result<Option<Gist>, Remark> {
        let Some(first) = gists.first() else { return Ok(None) };
        let mut agreed = first.clone();
        for gist in &gists[1..] {
            // "You win £50. Collect £50 from the bank" says one thing twice.
            let merged = agreed.filled_from(gist);
            let fits =
                |it: &Gist| it.effect().is_ok_and(|it| allows(&agreed, it) && allows(gist, it));
            agreed = merged.filter(fits).ok_or_else(|| {
                let snag = gists.iter().filter(|it| !it.is_open()).find_map(|it| it.effect().err());
                let several = Snag::new("does more than one thing", "give the card one action");
                self.remark(Cause::Card, snag.unwrap_or(several))
            })?;
        }
        Ok(Some(agreed))
    }

    fn aside(&self) -> Option<Remark> {
        self.reading.aside.clone().map(|snag| self.remark(Cause::Ignored, snag))
    }
}

/// The effect that the action gives, with what it leaves open taken from the description; and a
/// warning, if the two disagree or something had to be assumed.
pub(super) fn read(
    description: &str,
    action: &str,
    names: &Names,
) -> Result<(Effect, Option<Remark>), Remark> {
    let (description, action) =
        (Side::new(description, false, names), Side::new(action, true, names));
    let told = &description.reading.gists;
    let Some(acted) = action.only(&action.reading.gists)? else {
        return from_description(&description, &action);
    };
    let filled: Vec<Gist> = told.iter().filter_map(|gist| acted.filled_from(gist)).collect();
    let effect = match description.only(&filled) {
        Ok(Some(filled)) if acted.is_open() => {
            let side = if filled.is_open() { &action } else { &description };
            filled.effect().map_err(|snag| side.remark(Cause::Card, snag))?
        }
        Err(remark) if acted.is_open() => return Err(remark),
        filled => {
            let filled = filled.ok().flatten().and_then(|filled| filled.effect().ok());
            let effect = filled.map_or_else(|| acted.effect(), Ok);
            effect.map_err(|snag| action.remark(Cause::Card, snag))?
        }
    };
    let definite = || told.iter().filter(|gist| !gist.is_open());
    let disagrees = match acted.is_open() {
        // The description had a say, so none of it may be passed over in silence.
        true => definite().any(|gist| !allows(gist, effect)),
        false => definite().count() > 0 && !definite().any(|gist| allows(gist, effect)),
    };
    let disagreement = disagrees.then(|| {
        let found = format!("disagrees with its action, {}", quoted(action.text));
        description.remark(Cause::Disagreement, Snag::new(found, "the action wins"))
    });
    Ok((effect, disagreement.or(action.aside()).or(description.aside())))
}

/// The effect of a card whose action says nothing that is understood.
fn from_description(
    description: &Side<'_>,
    action: &Side<'_>,
) -> Result<(Effect, Option<Remark>), Remark> {
    let words = text::words(action.text);
    let refers = words.is_empty()
        || has(&words, "says said description text above written stated same none");
    let refers = refers
        || ["ascard", "seecard", "aspercard", "asoncard", "asonthecard", "na"]
            .contains(&text::key(action.text).as_str());
    let has_figure = words.iter().any(|word| word.number.is_some());
    let told = description.only(&description.reading.gists)?;
    let Some(told) = told.filter(|told| refers || !(has_figure || told.is_open())) else {
        let side = if refers { description } else { action };
        return Err(side.remark(Cause::Card, Snag::unknown_effect()));
    };
    let effect = told.effect().map_err(|snag| description.remark(Cause::Card, snag))?;
    let doubt = Snag::new("is not understood", "the description was followed");
    let warning = (!refers).then(|| action.remark(Cause::Assumed, doubt));
    Ok((effect, warning.or(description.aside())))
}

/// Whether all that a cell says is true of the effect.
fn allows(gist: &Gist, effect: Effect) -> bool {
    let mut plain = gist.clone();
    if let Gist::Pay { is_fine, .. } = &mut plain {
        *is_fine = false;
    }
    plain.filled_from(&wording::gist_of(effect)).is_some_and(|filled| filled.effect() == Ok(effect))
}
