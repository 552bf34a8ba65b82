//! The wordings of cards that move money.

use super::super::text::{self, Word, has};
use super::gist::{Gist, Party, Snag};
use super::names::Names;
use crate::edition::{DeckId, Money, SquareKind};

/// Verbs whose subject ends up with the money.
const GAIN: &str = "collect collects receive receives received get gets gain gains win wins won \
                    inherit inherits inherited earn earns earned take takes find finds found claim \
                    claims awarded refunded";
/// Verbs whose subject parts with it.
const PAY: &str = "pay pays paid give gives given put puts place places placed lose loses lost owe \
                   owes spend spends donate donates forfeit forfeits fined charged assessed";
const FINE: &str = "fine fined penalty";
const DRAW: &str = "take takes draw draws pick picks";
const EACH: &str = "per each every a an";

/// More sums than this in one cell are not told apart.
const MAX_SUMS: usize = 6;

/// Someone whom a sentence names: the player, or else another party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Who {
    Player,
    Other(Party),
}

/// The payments in a text.
pub(super) fn read(words: &[Word], names: &Names) -> Vec<Gist> {
    let is_marked = words.iter().any(|word| word.is_money);
    let is_sum = |index: &usize| {
        let (word, next) = (&words[*index], words.get(index + 1));
        // Without a pound sign, a number that counts something is no sum: "You win 2 tickets".
        let counts = next.is_some_and(|next| {
            next.clause == word.clause
                && !next.after_stroke
                && !next.is("to from on onto into for per each a or and fine in as")
        });
        word.number.is_some() && (word.is_money || !(is_marked || counts))
    };
    let at: Vec<usize> = (0..words.len()).filter(is_sum).collect();
    if at.len() > MAX_SUMS {
        return vec![Gist::Impossible(Snag::new("has too many sums", "give the card one action"))];
    }
    let sums = match at.iter().filter_map(|&index| words[index].number).collect() {
        Ok::<Vec<Money>, _>(sums) => sums,
        Err(fault) => {
            return vec![Gist::Impossible(Snag::new(
                format!("has a sum that {fault}"),
                fault.advice(),
            ))];
        }
    };
    if let Some(repairs) = repairs(words, &sums) {
        return vec![repairs];
    }
    let sentence = |index: usize| {
        let start = words[..index].iter().rposition(|it| it.sentence != words[index].sentence);
        let start = start.map_or(0, |before| before + 1);
        let length =
            words[start..].iter().take_while(|it| it.sentence == words[index].sentence).count();
        (&words[start..start + length], index - start)
    };
    let mut gists: Vec<Gist> = Vec::new();
    for (&index, &sum) in at.iter().zip(&sums) {
        let (sentence, at) = sentence(index);
        gists.extend(
            flow(sentence, at, Some(sum), names).or_else(|| flow(words, index, Some(sum), names)),
        );
    }
    if sums.is_empty() {
        gists.extend(flow(words, words.len(), None, names));
    }
    let Some(deck) = choice(words, names) else { return gists };
    let with_choice = |gist| match gist {
        Gist::Pay { sum, to: None | Some(Party::Parking), .. } => {
            Gist::FineOrDraw { sum, deck: deck.clone() }
        }
        _ => Gist::Impossible(Snag::new(
            "offers a choice that the game does not have",
            "the one choice is as in \"Pay a £10 fine or take Opportunity Knocks\"",
        )),
    };
    gists.into_iter().map(with_choice).collect()
}

/// The deck that may be drawn from instead of paying, if the text offers that.
fn choice(words: &[Word], names: &Names) -> Option<Result<Option<DeckId>, Snag>> {
    // The client writes "If fine paid, ..." and leaves the deck to the description.
    if words.first().is_some_and(|it| it.is("if")) && has(words, FINE) && !has(words, DRAW) {
        return Some(Ok(None));
    }
    let or = words.iter().position(|word| word.is("or otherwise"))?;
    let named = names.decks.iter().filter(|deck| text::mentions(words, &deck.key));
    if let Some(deck) = named.max_by_key(|deck| deck.key.len()) {
        return Some(Ok(Some(deck.id)));
    }
    let is_draw = |index: &usize| {
        words[*index].is(DRAW) && !has(&words[*index..words.len().min(index + 2)], "you")
    };
    let verb = (or..words.len()).chain(0..or).find(is_draw)?;
    let rest =
        words[verb + 1..].iter().take_while(|it| it.clause == words[verb].clause && !it.is("or"));
    let name: Vec<Word> =
        rest.filter(|it| !it.is("a an the card from deck top instead")).cloned().collect();
    Some(if name.is_empty() { Ok(None) } else { Err(names.unknown_deck(&text::typed(&name))) })
}

/// A charge for each house and hotel, if that is what the text is.
fn repairs(words: &[Word], sums: &[Money]) -> Option<Gist> {
    let is_building = |word: &Word| word.is("house houses hotel hotels building buildings");
    let buildings = || words.iter().filter(|word| is_building(word));
    let is_rated = (1..words.len()).any(|index| {
        let (before, word) = (&words[index - 1], &words[index]);
        let follows_sum = index > 1 && words[index - 2].number.is_some();
        is_building(word)
            && (word.after_stroke
                || before.is("per each every")
                || (follows_sum && before.is(EACH)))
    });
    let names_both = has(words, "house houses") && has(words, "hotel hotels");
    if !(is_rated || (names_both && sums.len() == 2)) {
        return (sums.is_empty() && has(words, "repairs")).then_some(Gist::Repairs(None));
    }
    if has(words, "collect collects receive receives parking") || has(words, "players everyone") {
        return Some(Gist::Impossible(Snag::new(
            "is no charge for repairs",
            "repairs are paid to the bank",
        )));
    }
    let is_hotel: Vec<bool> = buildings().map(|word| word.is("hotel hotels")).collect();
    Some(match (sums, &is_hotel[..]) {
        ([], _) => Gist::Repairs(None),
        (&[house, hotel], [.., false, true]) | (&[hotel, house], [.., true, false]) => {
            Gist::Repairs(Some((house, hotel)))
        }
        (&[both], _) if names_both || has(words, "building buildings") => {
            Gist::Repairs(Some((both, both)))
        }
        _ => Gist::Impossible(Snag::new(
            "does not give one charge for a house and one for a hotel",
            "write it as \"Pay £40 per house and £115 per hotel\"",
        )),
    })
}

/// Whoever is named at each place in the words.
fn parties(words: &[Word], names: &Names) -> Vec<(usize, Who)> {
    let parking = names.those(|kind| *kind == SquareKind::FreeParking).map(|it| it.key.as_str());
    let parking: Vec<&str> = parking.chain(["freeparking", "kitty"]).collect();
    let who = |index: usize| {
        let word = &words[index];
        let lead = words[..index].iter().rev().find(|it| !it.is("of the your"));
        let is_all = lead.is_some_and(|it| it.is("each every all other per"));
        Some(match () {
            () if word.is("everyone everybody opponents others") => Who::Other(Party::Others),
            () if word.is("player players opponent") && (is_all || word.after_stroke) => {
                Who::Other(Party::Others)
            }
            () if word.is("you player") => Who::Player,
            () if word.is("bank banker") => Who::Other(Party::Bank),
            () if parking.iter().any(|key| text::length_of(key, &words[index..]).is_some()) => {
                Who::Other(Party::Parking)
            }
            () => return None,
        })
    };
    (0..words.len()).filter_map(|index| Some((index, who(index)?))).collect()
}

/// Who pays whom the sum at `at`, by the verb that is nearest before it, or else after it.
fn flow(words: &[Word], at: usize, sum: Option<Money>, names: &Names) -> Option<Gist> {
    let is_verb = |index: &usize| words[*index].is(GAIN) || words[*index].is(PAY);
    let is_drawing = |index: &usize| words[*index].is(DRAW) && sum.is_none();
    let is_fine = has(words, FINE);
    let mut verbs =
        (0..at).rev().chain(at..words.len()).filter(|it| is_verb(it) && !is_drawing(it));
    // In "You get a £20 fine" or "a bill for £20" the noun decides, not the verb.
    let is_called_fine = words.get(at + 1).is_some_and(|it| it.is(FINE))
        || words[..at].iter().rev().find(|it| !it.is("of")).is_some_and(|it| it.is(FINE));
    let parties = parties(words, names);
    let is_billed = has(&words[at.saturating_sub(2)..at], "bill invoice ticket")
        && has(words, "get gets receive receives");
    let Some(verb) =
        verbs.next().filter(|&verb| !((is_called_fine || is_billed) && words[verb].is(GAIN)))
    else {
        let to = parties.iter().find_map(|&(index, who)| match who {
            Who::Other(party) if index > at => Some(party),
            _ => None,
        });
        let is_paid =
            is_fine || is_billed || (sum.is_some() && has(words, "to on onto") && to.is_some());
        return is_paid.then_some(Gist::Pay { sum, to, is_fine });
    };
    let mut lead = (0..verb).rev().take_while(|&index| words[index].clause == words[verb].clause);
    let lead =
        lead.find(|&it| !words[it].is("must will should has have to else is are was were been"));
    let is_passive = verb > 0 && words[verb - 1].is("is are was were been be");
    let mut subject = parties.iter().find(|(index, _)| Some(*index) == lead).map(|it| it.1);
    let mut gains = words[verb].is(GAIN);
    // "You are paid £50" is a gain, but "You are fined £50" is not.
    gains |= is_passive && subject.is_some() && words[verb].is("paid given");
    let mut objects = parties.iter().filter(|(index, _)| *index > verb);
    let agent = objects
        .clone()
        .find(|(index, _)| has(&words[index.saturating_sub(2).max(verb)..*index], "by"));
    if subject.is_none() {
        subject = agent.map(|it| it.1);
    }
    // In "Pay £50 for the window you broke", the player is not the one who is paid.
    let is_object = |&&(index, who): &&(usize, Who)| {
        let before = words[verb..index].iter().rev().find(|it| !it.is("the"));
        let is_direct = before.is_some_and(|it| it.is("to from") || it.is(PAY) || it.is(GAIN));
        Some(who) != subject && (who != Who::Player || is_direct)
    };
    let object = objects.find(is_object).map(|it| it.1);
    let (from, to) = if gains { (object, subject) } else { (subject, object) };
    let names_one_player =
        has(words, "left right next richest poorest choice another any") && has(words, "player");
    Some(match (from, to) {
        _ if names_one_player => Gist::Impossible(Snag::unknown_effect()),
        (Some(Who::Other(Party::Others)), None) | (None, Some(Who::Other(Party::Others)))
            if subject.is_some() =>
        {
            let advice = "say who is on the other side, as in \"Each player pays you £10\"";
            Gist::Impossible(Snag::new("does not say who pays whom", advice))
        }
        (Some(Who::Other(_)), Some(Who::Other(_))) => Gist::Impossible(Snag::unknown_effect()),
        (Some(Who::Other(from)), _) => Gist::Collect { sum, from: Some(from) },
        (_, Some(Who::Other(to))) => Gist::Pay { sum, to: Some(to), is_fine },
        (None, Some(Who::Player)) => Gist::Collect { sum, from: None },
        (None, None) if gains => Gist::Collect { sum, from: None },
        _ => Gist::Pay { sum, to: None, is_fine },
    })
}
