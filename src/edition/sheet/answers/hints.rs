//! Best guesses at what a term means, for a person to accept or correct.

use unicode_normalization::UnicodeNormalization;

use super::Holds;
use crate::edition::sheet::{Line, Role, text};

/// A line each: a meaning, then sets of beginnings of words. A term needs a word from every set,
/// and the first line that fits wins.
const KINDS: &str = "\
go-to-jail: go ir ve vaya alle geh vai / jail carcel prison gefang prigion prisao
jail: jail carcel prison gefang prigion prisao
free-parking: park parc parq aparc estacionam
station: stat estac gare bahnhof stazion ferro rail
utility: util servi compa werk versorg societ
tax: tax impuest impot impost steuer tass";

const ACTIONS: &str = "\
keep: free out libr sal liber sorti frei esci usci / jail carcel prison gefang prigion prisao
jail: jail carcel prison gefang prigion prisao
repairs: repa ripar renov
collect-each: collect rece reci cobr erhalt incass / each all players cada todos jugador chaque tous
pay-each: pay pag zahl / each all players cada todos jugador chaque tous
fine: fine parking mult amende strafe
collect: collect rece reci credit add gain gan earn cobr encaiss erhalt incass
pay: pay pag debit remove zahl
next-station: stat estac gare bahnhof stazion rail
next-utility: util servi compa werk societ
back: back retro recul zuruck indietro atras
miss: miss skip pierd perd aussetz
forward: forward avanz avanc vor
advance: mov advance go ir alle geh vai teleport";

/// The meaning that a term's words hint at, in the languages that are most often met.
pub(super) fn of_words(term: &str, holds: Holds) -> Option<&'static str> {
    let plain: String = text::spaced(term).nfd().filter(char::is_ascii).collect();
    let words = text::words(&plain);
    // Two letters begin too many words, so they must be the whole of one.
    let begins =
        |word: &str, start: &str| word == start || (start.len() > 2 && word.starts_with(start));
    let has = |starts: &str| {
        starts.split(' ').any(|start| words.iter().any(|it| begins(&it.text, start)))
    };
    let table = if holds == Holds::Board { KINDS } else { ACTIONS };
    let mut hints = table.lines().filter_map(|line| line.split_once(": "));
    hints.find(|(_, sets)| sets.split(" / ").all(has)).map(|(id, _)| id)
}

/// The kind of the squares with these indices, by their figures and where they stand.
pub(super) fn of_squares(lines: &[Line<'_>], those: &[usize]) -> &'static str {
    let count = |role| those.iter().filter(|&&index| lines[index].filled(role).is_some()).count();
    let price = |index: &usize| lines[*index].filled(Role::Price).map(|cell| &cell.key);
    let is_one_price = those.iter().all(|it| price(it).is_some() && price(it) == price(&those[0]));
    match those {
        [0] => "go",
        _ if count(Role::Hotel) == those.len() => "street",
        _ if count(Role::Hotel) > 0 => "row",
        [_, _, _, ..] if is_one_price => "station",
        [_, _] if is_one_price => "utility",
        [only] if only * 4 == lines.len() => "jail",
        [only] if only * 2 == lines.len() => "free-parking",
        [only] if only * 4 == lines.len() * 3 => "go-to-jail",
        _ if count(Role::Rent) > 0 => "row",
        _ if count(Role::Price) + count(Role::Amount) > 0 => "tax",
        _ => "card",
    }
}
