//! Reading what one cell of a card says, in plain English or in the effect notation.

use super::gist::{Gist, Goal, Party, Snag};
use super::names::Names;
use super::{movement, payment};
use crate::edition::effect::Blanks;
use crate::edition::sheet::board::Family;
use crate::edition::sheet::text::{self, Word, has};
use crate::edition::{Effect, Money, SpecialRent, SquareId, SquareKind};

/// What a text says; and anything that it also says, which the game will not do.
pub(super) fn read(cell: &str, names: &Names) -> (Vec<Gist>, Option<Snag>) {
    if let Some(gist) = notation(&text::words(cell), names) {
        return (vec![gist], None);
    }
    let (mut gists, aside) = prose(&text::words(&text::in_pounds(cell, names.currency)), names);
    // Beside something definite, a hint or "do nothing" is part of the story.
    let weight = |gist: &Gist| (!gist.is_open(), *gist != Gist::Whole(Effect::Nothing));
    let (most, mut seen) = (gists.iter().map(weight).max(), Vec::new());
    for gist in gists.drain(..).filter(|gist| Some(weight(gist)) == most) {
        seen.extend((!seen.contains(&gist)).then_some(gist));
    }
    (seen, aside)
}

/// Whether a text says anything that a card might, on whatever board.
pub(in crate::edition::sheet) fn seems_card(cell: &str) -> bool {
    read(cell, &Names::default()).0.iter().any(|gist| !gist.is_open())
}

/// The effect, if the words are exactly in the notation.
fn notation(words: &[Word], names: &Names) -> Option<Gist> {
    let plain = |word: &Word| word.number.and_then(Result::ok).filter(|_| !word.is_money);
    let mut shape: Vec<&str> =
        words.iter().map(|it| plain(it).map_or(&*it.text, |_| "N")).collect();
    let (sums, mut fits): (Vec<Money>, _) = (words.iter().filter_map(plain).collect(), Ok(()));
    if let ["next", noun, ..] = &mut shape[..] {
        let family = Family::called(noun)?;
        (*noun, fits) = (family.noun(1), names.check_family(family));
    }
    let deck = |key: String| names.decks.iter().find(|deck| deck.key == key).map(|deck| deck.id);
    let blanks = Blanks {
        sums: &sums,
        square: &|| names.square_at(sums[0].pounds()),
        steps: &|| movement::steps(sums[0].pounds()),
        deck: &|from| deck(text::key_of(&words[from..])),
    };
    Some(fits.and(Effect::from_notation(&shape, blanks)?).map_or_else(Gist::Impossible, Gist::of))
}

/// What plain English says. Whatever is not recognised is taken for the card's story.
fn prose(words: &[Word], names: &Names) -> (Vec<Gist>, Option<Snag>) {
    let (mut gists, rest) = movement::read(words, names);
    // "Do not pass Go, do not collect £200" only says what does not happen.
    let clauses = rest.chunk_by(|a, b| a.clause == b.clause);
    let said = clauses.flat_map(|clause| clause.iter().take_while(|it| !it.is(movement::NOT)));
    let said: Vec<Word> = said.cloned().collect();
    let (mut payments, mut aside) = (payment::read(&said, names), None);
    let passes_go = has(words, "pass passes passing passed cross crossing");
    let reaches_go = gists.iter().any(|gist| gist.effect() == Ok(Effect::Advance(SquareId::GO)));
    if gists.is_empty() && text::mentions(words, "ifyoupassgo") {
        gists.push(Gist::Move(None, Ok(None)));
    }
    // "If you pass Go, collect £200" is a reminder of the salary, not a second effect.
    let recalls_salary = !gists.is_empty() && (passes_go || reaches_go);
    let is_salary =
        |it: &mut Gist| recalls_salary && matches!(it, Gist::Collect(_, None | Some(Party::Bank)));
    for reminder in payments.extract_if(.., is_salary) {
        if let (Gist::Collect(Some(sum), _), [SquareKind::Go { salary }, ..]) =
            (reminder, &names.kinds[..])
        {
            let [sum, salary] = [sum, *salary].map(|it| names.currency.write(it));
            let snag =
                Snag::new(format!("promises {sum}"), format!("Go pays its salary of {salary}"));
            aside = aside.or((sum != salary && !passes_go).then_some(snag));
        }
    }
    let next = gists.iter_mut().find(|it| matches!(it, Gist::Move(_, Ok(Some(Goal::Next(..))))));
    if let Some(Gist::Move(_, Ok(Some(Goal::Next(_, rent))))) = next {
        *rent = special_rent(&said);
        if rent.is_none() && has(&said, "double twice times x triple treble") {
            let advice =
                "the usual rent is charged, as a card can only double it or go by the throw";
            aside = Some(Snag::new("asks for a special rent", advice));
        } else if rent.is_some() && has(&said, "throw roll") && has(&said, "thrown rolled again") {
            aside = Some(Snag::new("asks for a new throw", "the latest one is used (CARD-9)"));
        }
        // The 2 of "pay rent x2" is no sum.
        let has_sum = rent.is_none() || said.iter().any(|word| word.is_money);
        payments.retain(|payment| has_sum && !payment.is_open());
    } else {
        gists.extend(said.chunk_by(|a, b| a.clause == b.clause).filter_map(other_effect));
    }
    gists.extend(payments);
    gists.extend(is_kept(&said, names).then_some(Gist::Whole(Effect::Keep)));
    (gists, aside)
}

fn is_kept(words: &[Word], names: &Names) -> bool {
    let jails = names.those(SquareKind::Jail).map(|it| &*it.key).chain(["jail", "prison", "gaol"]);
    let mut ways =
        jails.flat_map(|jail| ["outof", "outofthe", "leave"].map(|it| it.to_owned() + jail));
    // Whatever the place is called, only one kind of card gets anybody out of it free.
    let is_a_pass =
        text::length_of("getoutof", words) == Some(3) && words[words.len() - 1].is("free");
    is_a_pass
        || ways.any(|way| text::mentions(words, &way))
        || (has(words, "keep keeps kept hold holds held") && has(words, "card until needed"))
        || has(words, "retain retains retained")
        || text::mentions(words, "jailfree")
}

/// The rent that the words set for the next station or utility, if the game has it (CARD-9).
fn special_rent(words: &[Word]) -> Option<SpecialRent> {
    let times = words.windows(2).find_map(|pair| match pair {
        [count, times] if times.is("times x") && count.count().is_some() => count.count(),
        [times, count] if times.is("x") => count.count(),
        _ => None,
    });
    let times = times.or(has(words, "double doubled twice").then_some(2))?;
    match has(words, "dice die throw thrown roll rolled") {
        true => times.try_into().ok().map(SpecialRent::Dice),
        false => (times == 2).then_some(SpecialRent::Double),
    }
}

/// What a clause says of turns and throws (CARD-10), or of what only other games' cards do.
fn other_effect(clause: &[Word]) -> Option<Gist> {
    let pair = |first, second| has(clause, first) && has(clause, second);
    let says = |phrases: &str| phrases.split(' ').any(|phrase| text::mentions(clause, phrase));
    let is_one = !has(clause, "turns throws rolls twice everyone everybody players each")
        || says("playerthrows playerrolls");
    let misses = pair("miss misses skip skips lose loses", "turn turns") || says("missago");
    let is_extra = pair("another extra", "turn turns throw throws roll rolls");
    let is_again =
        is_extra || pair("roll rolls throw throws", "again") || says("goagain anothergo");
    let pays = "pay pays collect collects lose loses receive receives";
    let is_beyond =
        pair("roll rolls throw throws", "dice") || pair(pays, "percent half double twice times");
    let effect = match () {
        () if misses => Some(Effect::Miss),
        () if is_again => Some(Effect::Again),
        () if says("nothinghappens donothing doesnothing noeffect") => Some(Effect::Nothing),
        () if is_beyond => None,
        () => return None,
    };
    Some(effect.filter(|_| is_one).map_or_else(|| Gist::Impossible(Snag::unknown()), Gist::Whole))
}
