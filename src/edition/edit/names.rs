//! Renaming squares, and changing the currency, with the cards following.

use super::wording::{Change, reworded};
use super::{Bundle, Edited, Need};
use crate::edition::remark::{MAX_NAME, Site};
use crate::edition::{Currency, Effect, Money, SquareId, SquareKind, sheet};

/// What was typed, as a spreadsheet would hold it, unless it cannot stand.
pub(crate) fn typed_text(typed: &str, what: &str, most: usize) -> Edited<String> {
    let text = sheet::clean(typed);
    match Site::Board.check_text(&text, what, most) {
        Some(remark) => Err(format!("{}; {}", remark.found, remark.advice)),
        None => Ok(text),
    }
}

/// The names in a pasted list: one a line, or all on one line, without any bullets or numbers.
pub(crate) fn listed_names(list: &str) -> Vec<String> {
    let is_one_line = list.trim().lines().count() == 1;
    let separator = ['\t', ';', ','].into_iter().find(|&it| is_one_line && list.contains(it));
    let name = |item: &str| {
        let item = sheet::clean(item);
        let rest = item.trim_start_matches(|c: char| c.is_ascii_digit());
        let marks: &[_] =
            if rest.len() < item.len() { &[". ", ") "] } else { &["- ", "* ", "•"] };
        let bare = marks.iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(&item);
        bare.trim_end_matches([',', ';']).trim().to_owned()
    };
    let items = list.split(|c| c == '\n' || c == '\r' || Some(c) == separator);
    items.map(name).filter(|name| !name.is_empty()).collect()
}

/// The square that a card leads to by name, if it does.
pub(super) fn target(mut effect: Effect) -> Option<SquareId> {
    match effect.need() {
        Some(Need::Square(square)) => Some(*square),
        Some(Need::Deck(_) | Need::Station | Need::Utility) | None => None,
    }
}

impl Bundle {
    pub(crate) fn rename(&mut self, square: SquareId, name: &str) -> Edited {
        self.rename_all(&[(square, typed_text(name, "the name", MAX_NAME)?)]);
        Ok(())
    }

    /// Gives the streets these names in order, as far as both go.
    pub(crate) fn rename_streets(&mut self, names: &[String]) -> Edited {
        let checked = |(number, (street, name)): (usize, (SquareId, &String))| {
            Ok((street, typed_text(name, &format!("name {number}"), MAX_NAME)?))
        };
        let pairs = (1..).zip(self.draft.streets().iter().zip(names));
        self.rename_all(&pairs.map(checked).collect::<Edited<Vec<_>>>()?);
        Ok(())
    }

    pub(super) fn rename_all(&mut self, names: &[(SquareId, String)]) {
        let squares = &mut self.draft.squares;
        for card in self.draft.decks.iter_mut().flat_map(|deck| &mut deck.cards) {
            let own = target(card.effect);
            // Another card's "Go" or "Jail" is likelier to be a plain word, and a namesake's name
            // is meant for the square that the card leads to.
            let is_meant = |square: SquareId| {
                let it = &squares[square.index()];
                let is_namesake = own.is_some_and(|own| squares[own.index()].name == it.name);
                own == Some(square)
                    || (it.kind.price().is_some() && it.name.contains(' ') && !is_namesake)
            };
            let meant = names.iter().filter(|(square, _)| is_meant(*square));
            let changes: Vec<Change> =
                meant.map(|(id, new)| (squares[id.index()].name.clone(), new.clone())).collect();
            card.text = reworded(&card.text, &changes);
        }
        for (square, name) in names {
            squares[square.index()].name.clone_from(name);
        }
    }

    /// Cards that remind the player of the salary say the new one.
    pub(crate) fn set_salary(&mut self, sum: Money) {
        let SquareKind::Go { salary } = &mut self.draft.squares[0].kind else { return };
        let write = |sum| self.draft.currency.write(sum);
        let change = [(write(std::mem::replace(salary, sum)), write(sum))];
        for card in self.draft.decks.iter_mut().flat_map(|deck| &mut deck.cards) {
            if card.effect.sums().is_empty() {
                card.text = reworded(&card.text, &change);
            }
        }
    }

    pub(crate) fn set_currency(&mut self, currency: Currency) {
        let old = std::mem::replace(&mut self.draft.currency, currency).to_string();
        for card in self.draft.decks.iter_mut().flat_map(|deck| &mut deck.cards) {
            let mut parts = card.text.split(&old);
            let first = parts.next().unwrap_or_default().to_owned();
            card.text = parts.fold(first, |text, part| match part.starts_with(char::is_numeric) {
                true => format!("{text}{currency}{part}"),
                false => format!("{text}{old}{part}"),
            });
        }
    }
}
