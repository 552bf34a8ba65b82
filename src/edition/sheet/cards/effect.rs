//! Settling a card's effect between its action and its description.

use super::gist::{Gist, Snag};
use super::names::Names;
use super::wording;
use crate::edition::Effect;
use crate::edition::sheet::text::{self, has};
use crate::edition::sheet::{Cause, Cell, Problem, quoted};

/// What one of a card's two cells says.
pub(super) struct Side<'a> {
    text: &'a str,
    cell: &'a Cell,
    gists: Vec<Gist>,
    /// Something that it also says, which the game will not do.
    aside: Option<Snag>,
}

impl<'a> Side<'a> {
    pub fn new(text: &'a str, cell: &'a Cell, names: &Names) -> Self {
        let (gists, aside) = wording::read(text, names);
        Self { text, cell, gists, aside }
    }

    fn problem(&self, cause: Cause, Snag(found, advice): Snag) -> Problem {
        self.cell.place().problem(cause, format!("{} {found}", quoted(self.text)), advice)
    }

    fn effect(&self, gist: &Gist) -> Result<Effect, Problem> {
        gist.effect().map_err(|snag| self.problem(Cause::Card, snag))
    }

    /// The one thing among `gists`, which come from this cell.
    fn only(&self, gists: &[Gist]) -> Result<Option<Gist>, Problem> {
        let Some((first, rest)) = gists.split_first() else { return Ok(None) };
        // "You win £50. Collect £50 from the bank" says one thing twice.
        let agreed = rest.iter().try_fold(first.clone(), |agreed, gist| {
            let fits = |it| allows(&agreed, it) && allows(gist, it);
            agreed.filled_from(gist).filter(|merged| merged.effect().is_ok_and(fits))
        });
        agreed.map(Some).ok_or_else(|| {
            let snag = gists.iter().filter(|it| !it.is_open()).find_map(|it| it.effect().err());
            let several = Snag::new("does more than one thing", "give the card one action");
            self.problem(Cause::Card, snag.unwrap_or(several))
        })
    }

    fn aside(&self) -> Option<Problem> {
        self.aside.clone().map(|snag| self.problem(Cause::Ignored, snag))
    }
}

type Outcome = Result<(Effect, Option<Problem>), Problem>;

/// The effect that the action gives, with what it leaves open taken from the description; and a
/// warning, if the two disagree or something had to be assumed.
pub(super) fn read(description: &Side<'_>, action: &Side<'_>) -> Outcome {
    let Some(acted) = action.only(&action.gists)? else {
        return from_description(description, action);
    };
    let filled: Vec<_> = description.gists.iter().filter_map(|it| acted.filled_from(it)).collect();
    let effect = match description.only(&filled) {
        Ok(Some(it)) if acted.is_open() => {
            if it.is_open() { action } else { description }.effect(&it)?
        }
        Err(problem) if acted.is_open() => return Err(problem),
        filled => filled
            .ok()
            .flatten()
            .and_then(|it| it.effect().ok())
            .map_or_else(|| action.effect(&acted), Ok)?,
    };
    let definite = description.gists.iter().filter(|gist| !gist.is_open());
    let fits: Vec<bool> = definite.map(|gist| allows(gist, effect)).collect();
    // If the description had a say, none of it may be passed over in silence.
    let disagrees = fits.contains(&false) && (acted.is_open() || !fits.contains(&true));
    let snag =
        Snag::new(format!("disagrees with its action, {}", quoted(action.text)), "the action wins");
    let disagreement = disagrees.then(|| description.problem(Cause::Disagreement, snag));
    Ok((effect, disagreement.or(action.aside()).or(description.aside())))
}

/// The effect of a card whose action says nothing that is understood.
fn from_description(description: &Side<'_>, action: &Side<'_>) -> Outcome {
    let words = text::words(action.text);
    let pointers = "ascard seecard aspercard asoncard asonthecard na";
    let refers = words.is_empty()
        || has(&words, "says said description text above written stated same none")
        || text::is_among(&text::key(action.text), pointers);
    let has_figure = words.iter().any(|word| word.number.is_some());
    let told = description.only(&description.gists)?;
    let Some(told) = told.filter(|told| refers || !(has_figure || told.is_open())) else {
        return Err(if refers { description } else { action }.problem(Cause::Card, Snag::unknown()));
    };
    let doubt = Snag::new("is not understood", "the description was followed");
    let warning = (!refers).then(|| action.problem(Cause::Assumed, doubt));
    Ok((description.effect(&told)?, warning.or(description.aside())))
}

/// Whether all that a cell says is true of the effect.
fn allows(gist: &Gist, effect: Effect) -> bool {
    let mut plain = gist.clone();
    if let Gist::Pay(.., is_fine) = &mut plain {
        *is_fine = false;
    }
    plain.filled_from(&Gist::of(effect)).is_some_and(|filled| filled.effect() == Ok(effect))
}

/// Whether some words, by themselves, are read as exactly this effect.
pub(in crate::edition::sheet) fn means(words: &str, effect: Effect, names: &Names) -> bool {
    matches!(wording::read(words, names), (gists, None) if gists.len() == 1 && gists[0].effect() == Ok(effect))
}
