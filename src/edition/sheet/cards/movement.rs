//! The wordings of cards that move the token.

use super::gist::{Gist, Goal, Snag, Way};
use super::names::{Named, Names, unabbreviated};
use crate::edition::SquareKind;
use crate::edition::sheet::board::Family;
use crate::edition::sheet::quoted;
use crate::edition::sheet::text::{self, Word, has};

/// Words after which a clause says what does not happen.
pub(super) const NOT: &str = "not dont never without cannot doesnt";

/// Verbs that are about the token, whatever follows them.
const SURE: &str = "advance advances move moves moved proceed proceeds forward forwards backwards";
/// Verbs that a card's story uses too, as in "You go to the cinema".
const LIKELY: &str = "go goes back return returns retreat travel travels trip ride walk stroll head \
                      fly drive sail jump run hop sent send visit";
const BACK: &str = "back backward backwards return returns retreat anticlockwise";
const FORWARD: &str = "advance advances forward forwards ahead proceed proceeds clockwise";
const STEPS: &str = "space spaces square squares step steps place places tile tiles";
/// Words that may follow a square's name without being part of a longer one.
const AFTER_NAME: &str = "and if for without then now at by on in to do dont collect collecting but \
                          or as via with square space immediately directly please when passing";
/// The same, of the words that no name is likely to contain.
const END_OF_NAME: &str = "and if without then collect do immediately directly";

/// More moves than this in one cell are not told apart.
const MAX_MOVES: usize = 4;

/// The moves in a text, and its words without the names and figures that they used.
pub(super) fn read(words: &[Word], names: &Names) -> (Vec<Gist>, Vec<Word>) {
    let (mut gists, mut rest): (Vec<Gist>, Vec<Word>) = (Vec::new(), Vec::new());
    let mut index = 0;
    while let Some(word) = words.get(index) {
        if gists.len() > MAX_MOVES {
            gists.push(Gist::impossible("has too many moves", "give the card one action"));
            break;
        }
        // What this clause has said since the last move.
        let lead = &rest[rest.partition_point(|it| it.clause < word.clause)..];
        if let Some((gist, length)) = at(lead, &words[index..], names).filter(|_| !has(lead, NOT)) {
            rest.truncate(rest.len() - lead.iter().rev().take_while(|it| it.is(SURE)).count());
            gists.push(gist);
            index += length;
        } else {
            rest.push(word.clone());
            index += 1;
        }
    }
    if gists.is_empty() && has(words, "jailed imprisoned") {
        gists.push(Gist::Move(None, Ok(Some(Goal::Jail))));
    } else if gists.is_empty() && (has(words, SURE) || text::mentions(words, "goback")) {
        gists.push(Gist::Move(way(words), Ok(None)));
    }
    (gists, rest)
}

fn way(words: &[Word]) -> Option<Way> {
    let back = has(words, BACK).then_some(Way::Back);
    back.or(has(words, FORWARD).then_some(Way::Forward))
}

/// The move whose goal begins at the first of `words`, and how many words that takes.
fn at(lead: &[Word], words: &[Word], names: &Names) -> Option<(Gist, usize)> {
    let word = &words[0];
    if word.number.is_none() && word.count().is_none() && !word.is("to onto on visit advance") {
        return None;
    }
    // A verb more than a few words back belongs to something else.
    let near = &lead[lead.len().saturating_sub(5)..];
    let clause = &words[..words.iter().take_while(|it| it.clause == word.clause).count()];
    let (is_sure, is_likely) = (has(near, SURE), has(near, LIKELY));
    let is_counted = word.count().is_some() || (word.number.is_some() && !word.is_money);
    let has_unit = clause.get(1).is_some_and(|next| next.is(STEPS));
    let after = &clause[1..clause.len().min(3)];
    let follows_way = near.last().is_some_and(|it| it.is(BACK) || it.is(FORWARD));
    let is_bare = (follows_way && clause.len() == 1) || (is_sure && way(after).is_some());
    if is_counted && ((has_unit && (is_sure || is_likely || way(after).is_some())) || is_bare) {
        let goal = word.count().map_or(steps(u64::MAX), steps).map(|it| Some(Goal::Steps(it)));
        return Some((Gist::Move(way(after).or(way(near)), goal), 1));
    }
    // In "the £50 goes to Free Parking" it is not the token that goes.
    let is_about_money = near.iter().any(|it| it.is_money || it.is("money fine fines"));
    let is_joined = near.iter().rev().take_while(|it| !it.is_money).any(|it| it.is("and or then"));
    let leads = (word.is("to onto") && (is_sure || is_likely))
        || (word.is("on")
            && has(near, "ride walk trip")
            && !has(&after[..after.len().min(1)], "to"))
        || (word.is("visit advance") && lead.is_empty() && !has(after, "to"));
    if !leads || (is_about_money && !is_joined) || words.len() == 1 {
        return None;
    }
    let (goal, length) = goal(&words[1..], names);
    // "Go to Narnia" is an order, but "You go to the cinema" may be just a story.
    let is_order = is_sure || lead.first().is_some_and(|first| first.is("go take return player"));
    let gist = Gist::Move(way(&[near, &words[..1]].concat()), goal.clone().map(Some));
    (goal.is_ok() || (is_order && word.is("to onto"))).then_some((gist, 1 + length))
}

pub(super) fn steps(count: u64) -> Result<u8, Snag> {
    u8::try_from(count)
        .map_err(|_| Snag::new("moves too far, or by an unfit number", "write 1 to 255 spaces"))
}

/// Where the words lead, and how many of them say so.
fn goal(words: &[Word], names: &Names) -> (Result<Goal, Snag>, usize) {
    let article = usize::from(words.len() > 1 && words[0].is("the"));
    let (name, full_name) = (&words[article..], unabbreviated(&words[article..]));
    let ends = |&length: &usize| {
        name.get(length).is_none_or(|it| it.clause != name[length - 1].clause || it.is(AFTER_NAME))
    };
    let length = |key: &str, words| text::length_of(key, words).filter(ends);
    let is_called = |it: &Named<_>| length(&it.key, name).or(length(&it.full_key, &full_name));
    let usual = |keys: &str| keys.split(' ').find_map(|key| length(key, name));
    let jail = names.those(SquareKind::Jail).next().map(|jail| jail.id);
    let to_jail =
        jail.filter(|_| has(words, "visit visiting visitor")).map_or(Goal::Jail, Goal::Square);
    let parkings: Vec<_> = names.those(SquareKind::FreeParking).collect();
    let label = usize::from(name.len() > 1 && name[0].is("square space position tile"));
    let kinds = name.iter().zip(1..=3).skip(1).filter(|_| name[0].is("nearest next closest"));
    let next =
        kinds.filter_map(|(word, length)| Some((Family::called(&word.text)?, length))).next();
    let (goal, length) = if let Some(length) = names.squares.iter().filter_map(is_called).max() {
        let squares = names.squares.iter().filter(|square| is_called(square) == Some(length));
        let squares: Vec<_> = squares.map(|square| square.id).collect();
        let name = quoted(&text::typed(&name[..length]));
        let found = format!("names {name}, as several squares are called");
        let advice = format!("give its position, as in Advance to square {}", squares[0]);
        let goal = if jail == Some(squares[0]) { to_jail } else { Goal::Square(squares[0]) };
        (if squares.len() == 1 { Ok(goal) } else { Err(Snag(found, advice)) }, length)
    } else if let Some(length) = usual("jail prison gaol justvisiting jailjustvisiting") {
        (Ok(to_jail), length)
    } else if let Some(length) = usual("go start") {
        (names.square_at(1).map(Goal::Square), length)
    } else if let (Some(length), [only]) = (usual("freeparking"), &parkings[..]) {
        (Ok(Goal::Square(only.id)), length)
    } else if let Some(position) = name[label].count().filter(|_| ends(&(label + 1))) {
        (names.square_at(position).map(Goal::Square), label + 1)
    } else if let Some((family, length)) = next {
        (names.check_family(family).map(|()| Goal::Next(family, None)), length)
    } else {
        let is_inside = |word: &&Word| word.clause == name[0].clause && !word.is(END_OF_NAME);
        let length = 1 + name[1..].iter().take_while(is_inside).count();
        let (name, known) =
            (text::typed(&name[..length]), names.squares.iter().map(|it| &*it.name));
        let advice = text::suggest(&name, known, "name one of its squares, or write \"square 12\"");
        (Err(Snag(format!("names {}, which is not on the board", quoted(&name)), advice)), length)
    };
    (goal, article + length)
}
