//! Reading what one cell of a card says, in plain English or in the effect notation.

use super::super::board::Family;
use super::super::limits::MAX_SENTENCE;
use super::super::text::{self, Word, has};
use super::gist::{Gist, Goal, Party, Snag, Way};
use super::names::Names;
use super::{movement, payment};
use crate::edition::effect::Blanks;
use crate::edition::{Effect, Money, SpecialRent, SquareId, SquareKind};

/// A wording of each effect, by topic, for the help sheet of an exported workbook.
pub(in super::super) const EXAMPLES: &[(&str, &str)] = &[
    ("Money in", "Collect £50 from the bank / Collect £10 from each player"),
    (
        "Money out",
        "Pay £50 to the bank / Put £20 on Free Parking / Pay each player £10 / Pay £40 per house and £115 per hotel",
    ),
    ("A choice", "Pay a £10 fine or take Opportunity Knocks"),
    (
        "To a square",
        "Advance to Go / Go back to square 2 / Advance to the nearest station / Advance to the nearest utility",
    ),
    (
        "A special rent",
        "Advance to the nearest station and pay twice the rent / Advance to the nearest utility and pay 10 times the throw",
    ),
    ("Turns", "Miss a turn / Throw again / Nothing happens"),
    ("By steps", "Go forward 3 spaces / Go back 3 spaces"),
    ("Jail", "Go to jail / Get out of jail free"),
];

/// What a cell says.
#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    pub(super) gists: Vec<Gist>,
    /// Something that it also says, which the game will not do.
    pub(super) aside: Option<Snag>,
}

/// Whether a text says anything that a card might, on whatever board.
pub(in super::super) fn seems_card(cell: &str) -> bool {
    if cell.len() > 4 * MAX_SENTENCE {
        return false;
    }
    let (words, names) = (text::words(cell), Names::default());
    let reading = || prose(&words, &names).gists.iter().any(|gist| !gist.is_open());
    notation(&words, &names).is_some() || reading()
}

/// The effect, if the words are exactly in the notation.
pub(super) fn notation(words: &[Word], names: &Names) -> Option<Gist> {
    let plain = |word: &Word| word.number.and_then(Result::ok).filter(|_| !word.is_money);
    let mut shape: Vec<&str> =
        words.iter().map(|it| plain(it).map_or(it.text.as_str(), |_| "N")).collect();
    let sums: Vec<Money> = words.iter().filter_map(plain).collect();
    let mut lack = None;
    if let ["next", noun, ..] = &mut shape[..] {
        let family = Family::called(noun)?;
        (*noun, lack) = (family.noun(1), movement::next(family, names).err());
    }
    let blanks = Blanks {
        sums: &sums,
        square: &|| names.square_at(sums[0].pounds()),
        steps: &|| movement::steps(sums[0].pounds()),
        deck: &|from| {
            let key = text::key_of(&words[from..]);
            names.decks.iter().find(|deck| deck.key == key).map(|deck| deck.id)
        },
    };
    let effect = Effect::from_notation(&shape, blanks)?;
    Some(lack.map_or(effect, Err).map_or_else(Gist::Impossible, gist_of))
}

/// All that there is to say of an effect.
pub(super) fn gist_of(effect: Effect) -> Gist {
    let pay = |sum, to| Gist::Pay { sum: Some(sum), to: Some(to), is_fine: false };
    let go = |way, goal| Gist::Move { way: Some(way), goal: Ok(Some(goal)) };
    match effect {
        Effect::Collect(sum) => Gist::Collect { sum: Some(sum), from: Some(Party::Bank) },
        Effect::CollectEach(sum) => Gist::Collect { sum: Some(sum), from: Some(Party::Others) },
        Effect::Pay(sum) => pay(sum, Party::Bank),
        Effect::Fine(sum) => pay(sum, Party::Parking),
        Effect::PayEach(sum) => pay(sum, Party::Others),
        Effect::FineOrDraw(sum, deck) => Gist::FineOrDraw { sum: Some(sum), deck: Ok(Some(deck)) },
        Effect::Repairs { house, hotel } => Gist::Repairs(Some((house, hotel))),
        Effect::Advance(square) => go(Way::Forward, Goal::Square(square)),
        Effect::BackTo(square) => go(Way::Back, Goal::Square(square)),
        Effect::Forward(steps) => go(Way::Forward, Goal::Steps(steps)),
        Effect::Back(steps) => go(Way::Back, Goal::Steps(steps)),
        Effect::NextStation => go(Way::Forward, Goal::NextStation(None)),
        Effect::NextUtility => go(Way::Forward, Goal::NextUtility(None)),
        Effect::NextStationAt(rent) => go(Way::Forward, Goal::NextStation(Some(rent))),
        Effect::NextUtilityAt(rent) => go(Way::Forward, Goal::NextUtility(Some(rent))),
        Effect::Jail => Gist::Move { way: None, goal: Ok(Some(Goal::Jail)) },
        Effect::Keep | Effect::Miss | Effect::Again | Effect::Nothing => Gist::Whole(effect),
    }
}

/// What plain English says. Whatever is not recognised is taken for the card's story.
pub(super) fn prose(words: &[Word], names: &Names) -> Reading {
    let (mut gists, rest) = movement::read(words, names);
    // "Do not pass Go, do not collect £200" only says what does not happen.
    let clauses = rest.chunk_by(|a, b| a.clause == b.clause);
    let said = clauses.flat_map(|clause| clause.iter().take_while(|it| !it.is(movement::NOT)));
    let said: Vec<Word> = said.cloned().collect();
    let mut payments = payment::read(&said, names);
    let mut aside = None;
    let effects: Vec<Effect> = gists.iter().filter_map(|gist| gist.effect().ok()).collect();
    let passes_go = has(words, "pass passes passing passed cross crossing");
    let reaches_go = effects.contains(&Effect::Advance(SquareId::GO));
    if gists.is_empty() && text::mentions(words, "ifyoupassgo") {
        gists.push(Gist::Move { way: None, goal: Ok(None) });
    }
    if !gists.is_empty() && (passes_go || reaches_go) {
        // "If you pass Go, collect £200" is a reminder of the salary, not a second effect.
        payments.retain(|payment| {
            let Gist::Collect { sum, from: None | Some(Party::Bank) } = payment else {
                return true;
            };
            if let (Some(sum), Some(salary)) = (*sum, names.salary())
                && sum != salary
                && !passes_go
            {
                aside = Some(Snag::new(
                    format!("promises {sum}"),
                    format!("Go pays its salary of {salary}"),
                ));
            }
            false
        });
    }
    let next = gists.iter_mut().find_map(|gist| match gist {
        Gist::Move {
            goal: Ok(Some(Goal::NextStation(rent) | Goal::NextUtility(rent))), ..
        } => Some(rent),
        _ => None,
    });
    if let Some(rent) = next {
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
    if is_kept(&said, names) {
        gists.push(Gist::Whole(Effect::Keep));
    }
    let mut distinct: Vec<Gist> = Vec::new();
    for gist in gists {
        if !distinct.contains(&gist) {
            distinct.push(gist);
        }
    }
    Reading { gists: distinct, aside }
}

fn is_kept(words: &[Word], names: &Names) -> bool {
    let jails = names.those(|kind| *kind == SquareKind::Jail).map(|jail| jail.key.as_str());
    let mut jails = jails.chain(["jail", "prison", "gaol"]);
    let gets_out = jails.any(|jail| {
        ["outof", "outofthe", "leave"]
            .iter()
            .any(|way| text::mentions(words, &format!("{way}{jail}")))
    });
    let is_held = has(words, "keep keeps kept hold holds held") && has(words, "card until needed");
    // Whatever the place is called, only one kind of card gets anybody out of it free.
    let is_a_pass = matches!(words, [get, out, of, .., free]
        if get.is("get") && out.is("out") && of.is("of") && free.is("free"));
    gets_out
        || is_a_pass
        || is_held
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
    let effect = match () {
        () if pair("miss misses skip skips lose loses", "turn turns") || says("missago") => {
            Effect::Miss
        }
        () if pair("roll rolls throw throws", "again")
            || pair("another extra", "turn turns throw throws roll rolls")
            || says("goagain anothergo") =>
        {
            Effect::Again
        }
        () if says("nothinghappens donothing doesnothing noeffect") => Effect::Nothing,
        () => {
            let pays = "pay pays collect collects lose loses receive receives";
            let is_beyond = pair("roll rolls throw throws", "dice")
                || pair(pays, "percent half double twice times");
            return is_beyond.then(|| Gist::Impossible(Snag::unknown_effect()));
        }
    };
    Some(if is_one { Gist::Whole(effect) } else { Gist::Impossible(Snag::unknown_effect()) })
}
