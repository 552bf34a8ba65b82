//! Reading what one cell of a card says, in plain English or in the effect notation.

use super::super::board::Family;
use super::super::limits::MAX_SENTENCE;
use super::super::problem::quoted;
use super::super::text::{self, Word, has};
use super::gist::{Gist, Party, Snag};
use super::{movement, payment};
use crate::edition::{DeckId, Draft, Effect, MAX_SQUARES, Money, SquareId, SquareKind};

/// Something on the board that a card can name.
#[derive(Clone, Debug)]
pub(super) struct Named<T> {
    pub(super) name: String,
    pub(super) key: String,
    pub(super) id: T,
}

/// All that cards can name.
#[derive(Clone, Debug, Default)]
pub(in super::super) struct Names {
    pub(super) squares: Vec<Named<SquareId>>,
    pub(super) decks: Vec<Named<DeckId>>,
    kinds: Vec<SquareKind>,
}

impl Names {
    pub(in super::super) fn new(draft: &Draft) -> Self {
        fn named<T>(name: &str, id: T) -> Named<T> {
            Named { name: name.to_owned(), key: text::key(name), id }
        }
        let squares = draft.squares.iter().take(MAX_SQUARES).enumerate();
        let decks = (0..=u8::MAX).zip(&draft.decks);
        Self {
            squares: squares
                .map(|(index, it)| named(&it.name, SquareId::from_index(index)))
                .collect(),
            decks: decks.map(|(index, it)| named(&it.name, DeckId::new(index))).collect(),
            kinds: draft.squares.iter().map(|square| square.kind.clone()).collect(),
        }
    }

    /// The squares of one kind.
    pub(super) fn those(
        &self,
        test: fn(&SquareKind) -> bool,
    ) -> impl Iterator<Item = &Named<SquareId>> {
        self.squares.iter().zip(&self.kinds).filter(move |(_, kind)| test(kind)).map(|it| it.0)
    }

    pub(super) fn salary(&self) -> Option<Money> {
        if let Some(&SquareKind::Go { salary }) = self.kinds.first() { Some(salary) } else { None }
    }

    pub(super) fn square_at(&self, position: u64) -> Result<SquareId, Snag> {
        let size = self.squares.len();
        SquareId::at(position as usize).filter(|square| square.index() < size).ok_or_else(|| {
            let found = format!("names square {position}, which is not on the board");
            Snag::new(found, format!("positions run from 1 to {size}"))
        })
    }

    pub(super) fn unknown_deck(&self, name: &str) -> Snag {
        let decks = || self.decks.iter().map(|deck| deck.name.as_str());
        let advice =
            text::suggest(name, decks(), &format!("the decks are {}", text::listed(decks())));
        Snag::new(format!("names {}, which is not a deck", quoted(name)), advice)
    }
}

/// What a cell says.
#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    pub(super) gists: Vec<Gist>,
    /// Something that it also says, which the game will not do.
    pub(super) aside: Option<Snag>,
}

/// Whether a text says anything that a card might, on whatever board.
pub(super) fn seems_card(cell: &str) -> bool {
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
    let shape: Vec<&str> =
        words.iter().map(|it| plain(it).map_or(it.text.as_str(), |_| "N")).collect();
    let sums: Vec<Money> = words.iter().filter_map(plain).collect();
    let square = || names.square_at(sums[0].pounds());
    let steps = || movement::steps(sums[0].pounds());
    let effect = match shape[..] {
        ["collect", "N"] => Ok(Effect::Collect(sums[0])),
        ["pay", "N"] => Ok(Effect::Pay(sums[0])),
        ["fine", "N"] => Ok(Effect::Fine(sums[0])),
        ["fine", "N", "or", "draw", _, ..] => {
            let deck = names.decks.iter().find(|deck| deck.key == text::key_of(&words[4..]))?;
            Ok(Effect::FineOrDraw(sums[0], deck.id))
        }
        ["collect", "each", "N"] => Ok(Effect::CollectEach(sums[0])),
        ["pay", "each", "N"] => Ok(Effect::PayEach(sums[0])),
        ["advance", "N"] => square().map(Effect::Advance),
        ["back", "to", "N"] => square().map(Effect::BackTo),
        ["forward", "N"] => steps().map(Effect::Forward),
        ["back", "N"] => steps().map(Effect::Back),
        ["next", family] => {
            let goal = movement::next(Family::called(family)?, names);
            return Some(Gist::Move { way: None, goal: goal.map(Some) });
        }
        ["repairs", "N", "N"] => Ok(Effect::Repairs { house: sums[0], hotel: sums[1] }),
        ["jail"] => Ok(Effect::Jail),
        ["keep"] => Ok(Effect::Keep),
        _ => return None,
    };
    Some(effect.map_or_else(Gist::Impossible, Gist::of))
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
    if effects.iter().any(|effect| matches!(effect, Effect::NextStation | Effect::NextUtility)) {
        if has(words, "double twice times x") {
            aside = Some(Snag::new("asks for a special rent", "the usual rent is charged"));
        }
        payments.retain(|payment| !payment.is_open());
    } else if is_beyond_the_rules(&said) {
        gists.push(Gist::Impossible(Snag::unknown_effect()));
    }
    gists.extend(payments);
    if is_kept(&said, names) {
        gists.push(Gist::Keep);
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

/// Whether the words ask for something that other games' cards do, and ours cannot.
fn is_beyond_the_rules(words: &[Word]) -> bool {
    words.chunk_by(|a, b| a.clause == b.clause).any(|clause| {
        let pair = |first, second| has(clause, first) && has(clause, second);
        pair("miss misses skip skips lose loses another extra", "turn turns")
            || pair("roll rolls throw throws", "again dice")
            || pair(
                "pay pays collect collects lose loses receive receives",
                "percent half double twice times",
            )
    })
}
