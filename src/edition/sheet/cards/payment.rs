//! The wordings of cards that move money.

use super::gist::{Gist, Party, Slot, Snag};
use super::names::Names;
use crate::edition::sheet::quoted;
use crate::edition::sheet::text::{self, Word, has};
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
    // Without a pound sign, a number that counts something is no sum: "You win 2 tickets".
    let counts = |word: &Word, next: &Word| {
        let joins = next.is("to from on onto into for per each a or and fine in as");
        next.clause == word.clause && !next.after_stroke && !joins
    };
    let sum = |(at, word): (usize, &Word)| {
        let is_bare = !is_marked && !words.get(at + 1).is_some_and(|next| counts(word, next));
        word.number.filter(|_| word.is_money || is_bare).map(|sum| Ok((at, sum?)))
    };
    let (at, sums): (Vec<usize>, Vec<Money>) =
        match words.iter().enumerate().filter_map(sum).collect() {
            Err::<_, text::Fault>(it) => {
                return vec![Gist::impossible(format!("has a sum that {it}"), it.advice())];
            }
            Ok(found) => found,
        };
    if sums.len() > MAX_SUMS {
        return vec![Gist::impossible("has too many sums", "give the card one action")];
    } else if let Some(repairs) = repairs(words, &sums) {
        return vec![repairs];
    }
    let payment = |(&at, &sum): (&usize, &Money)| {
        let start = words.partition_point(|it| it.sentence < words[at].sentence);
        let sentence = &words[start..words.partition_point(|it| it.sentence <= words[at].sentence)];
        flow(sentence, at - start, Some(sum), names).or_else(|| flow(words, at, Some(sum), names))
    };
    let open = sums.is_empty().then(|| flow(words, words.len(), None, names));
    let gists = at.iter().zip(&sums).map(payment).chain(open).flatten();
    let Some(deck) = choice(words, names) else { return gists.collect() };
    let advice = "the one choice is as in \"Pay a £10 fine or take Opportunity Knocks\"";
    let with_choice = |gist| match gist {
        Gist::Pay(sum, None | Some(Party::Parking), _) => Gist::FineOrDraw(sum, deck.clone()),
        _ => Gist::impossible("offers a choice that the game does not have", advice),
    };
    gists.map(with_choice).collect()
}

/// The deck that may be drawn from instead of paying, if the text offers that.
fn choice(words: &[Word], names: &Names) -> Option<Slot<DeckId>> {
    // The client writes "If fine paid, ..." and leaves the deck to the description.
    if words.first().is_some_and(|it| it.is("if")) && has(words, FINE) && !has(words, DRAW) {
        return Some(Ok(None));
    }
    let or = words.iter().position(|word| word.is("or otherwise"))?;
    let named = names.decks.iter().filter(|deck| text::mentions(words, &deck.key));
    if let Some(deck) = named.max_by_key(|deck| deck.key.len()) {
        return Some(Ok(Some(deck.id)));
    }
    let is_draw =
        |&at: &usize| words[at].is(DRAW) && !words.get(at + 1).is_some_and(|it| it.is("you"));
    let verb = (or..words.len()).chain(0..or).find(is_draw)?;
    let rest =
        words[verb + 1..].iter().take_while(|it| it.clause == words[verb].clause && !it.is("or"));
    let name: Vec<_> =
        rest.filter(|it| !it.is("a an the card from deck top instead")).cloned().collect();
    let (name, decks) = (text::typed(&name), names.decks.iter().map(|deck| &*deck.name));
    let advice =
        text::suggest(&name, decks.clone(), &format!("the decks are {}", text::listed(decks)));
    let snag = Snag(format!("names {}, which is not a deck", quoted(&name)), advice);
    Some(if name.is_empty() { Ok(None) } else { Err(snag) })
}

/// A charge for each house and hotel, if that is what the text is.
fn repairs(words: &[Word], sums: &[Money]) -> Option<Gist> {
    let is_building = |word: &Word| word.is("house houses hotel hotels building buildings");
    let is_rated = (1..words.len()).filter(|&at| is_building(&words[at])).any(|at| {
        let follows_sum = at > 1 && words[at - 2].number.is_some() && words[at - 1].is("a an");
        words[at].after_stroke || words[at - 1].is("per each every") || follows_sum
    });
    let names_both = has(words, "house houses") && has(words, "hotel hotels");
    if !(is_rated || (names_both && sums.len() == 2)) {
        return (sums.is_empty() && has(words, "repairs")).then_some(Gist::Repairs(None));
    } else if has(words, "collect collects receive receives parking players everyone") {
        return Some(Gist::impossible("is no charge for repairs", "repairs are paid to the bank"));
    }
    let buildings = words.iter().filter(|word| is_building(word));
    let is_hotel: Vec<bool> = buildings.map(|word| word.is("hotel hotels")).collect();
    Some(Gist::Repairs(match (sums, &is_hotel[..]) {
        ([], _) => None,
        (&[house, hotel], [.., false, true]) | (&[hotel, house], [.., true, false]) => {
            Some((house, hotel))
        }
        (&[both], _) if names_both || has(words, "building buildings") => Some((both, both)),
        _ => {
            let found = "does not give one charge for a house and one for a hotel";
            return Some(Gist::impossible(found, "write Pay £40 per house and £115 per hotel"));
        }
    }))
}

/// Whoever is named by the word at `at`.
fn who(words: &[Word], at: usize, names: &Names) -> Option<Who> {
    let (word, lead) = (&words[at], words[..at].iter().rev().find(|it| !it.is("of the your")));
    let is_all = word.after_stroke || lead.is_some_and(|it| it.is("each every all other per"));
    let mut parking =
        names.those(SquareKind::FreeParking).map(|it| &*it.key).chain(["freeparking", "kitty"]);
    Some(Who::Other(match () {
        () if word.is("everyone everybody opponents others") => Party::Others,
        () if word.is("player players opponent") && is_all => Party::Others,
        () if word.is("you player") => return Some(Who::Player),
        () if word.is("bank banker") => Party::Bank,
        () => parking.find_map(|key| text::length_of(key, &words[at..])).map(|_| Party::Parking)?,
    }))
}

/// Who pays whom the sum at `at`, by the verb that is nearest before it, or else after it.
fn flow(words: &[Word], at: usize, sum: Option<Money>, names: &Names) -> Option<Gist> {
    use Who::*;
    let after =
        |from: usize| (from + 1..words.len()).filter_map(|at| Some((at, who(words, at, names)?)));
    let is_verb =
        |word: &Word| (word.is(GAIN) || word.is(PAY)) && !(word.is(DRAW) && sum.is_none());
    let verb = (0..at).rev().chain(at..words.len()).find(|&it| is_verb(&words[it]));
    // In "You get a £20 fine" or "a bill for £20" the noun decides, not the verb.
    let nouns = [words.get(at + 1), words[..at].iter().rev().find(|it| !it.is("of"))];
    let is_billed = has(&words[at.saturating_sub(2)..at], "bill invoice ticket")
        && has(words, "get gets receive receives");
    let (is_fine, is_owed) =
        (has(words, FINE), is_billed || nouns.iter().flatten().any(|it| it.is(FINE)));
    let Some(verb) = verb.filter(|&verb| !(is_owed && words[verb].is(GAIN))) else {
        let to = after(at).find_map(|(_, who)| if let Other(it) = who { Some(it) } else { None });
        let is_sent = sum.is_some() && has(words, "to on onto") && to.is_some();
        return (is_fine || is_billed || is_sent).then_some(Gist::Pay(sum, to, is_fine));
    };
    let mut lead = (0..verb).rev().take_while(|&index| words[index].clause == words[verb].clause);
    let lead =
        lead.find(|&it| !words[it].is("must will should has have to else is are was were been"));
    let subject = lead.and_then(|at| who(words, at, names));
    // "You are paid £50" is a gain, but "You are fined £50" is not.
    let is_passive = subject.is_some() && words[verb - 1].is("is are was were been be");
    let gains = words[verb].is(GAIN) || (is_passive && words[verb].is("paid given"));
    let is_agent = |&(at, _): &(usize, Who)| has(&words[at.saturating_sub(2).max(verb)..at], "by");
    let subject = subject.or_else(|| after(verb).find(is_agent).map(|it| it.1));
    // In "Pay £50 for the window you broke", the player is not the one who is paid.
    let is_object = |&(at, who): &(usize, Who)| {
        let before = words[verb..at].iter().rev().find(|it| !it.is("the"));
        let is_direct = before.is_some_and(|it| it.is("to from") || it.is(PAY) || it.is(GAIN));
        Some(who) != subject && (who != Player || is_direct)
    };
    let object = after(verb).find(is_object).map(|it| it.1);
    let picks =
        has(words, "left right next richest poorest choice another any") && has(words, "player");
    Some(match if gains { (object, subject) } else { (subject, object) } {
        _ if picks => Gist::Impossible(Snag::unknown()),
        _ if (subject, object) == (Some(Other(Party::Others)), None) => {
            let advice = "say who is on the other side, as in \"Each player pays you £10\"";
            Gist::impossible("does not say who pays whom", advice)
        }
        (Some(Other(_)), Some(Other(_))) => Gist::Impossible(Snag::unknown()),
        (Some(Other(from)), _) => Gist::Collect(sum, Some(from)),
        (_, Some(Other(to))) => Gist::Pay(sum, Some(to), is_fine),
        (None, to) if gains || to.is_some() => Gist::Collect(sum, None),
        (Some(Player) | None, _) => Gist::Pay(sum, None, is_fine),
    })
}
