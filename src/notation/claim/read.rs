//! From text to a claim. `not` binds most tightly, then `and`, then `or`.

use std::ops::{Range, RangeInclusive};

use super::mistake::{Mistake, Word};
use super::{Claim, Formula, Mood};
use crate::game::{Token, View};
use crate::notation::Misspelling;
use crate::notation::scenario::Fact;
use crate::notation::words::Words;

const MAX_CHARACTERS: usize = 2_000;
/// The most brackets and `not`s around a fact.
const MAX_DEPTH: usize = 50;

const MOODS: [(&str, Mood); 3] =
    [("always", Mood::Always), ("never", Mood::Never), ("sometimes", Mood::Sometimes)];

/// The numbers that a comparison with a number allows.
type Comparison = fn(u64) -> RangeInclusive<u64>;

const COMPARISONS: [(&[&str], Comparison); 5] = [
    (&["<"], |bound| u64::from(bound == 0)..=bound.saturating_sub(1)),
    (&["<=", "≤"], |bound| 0..=bound),
    (&[">"], |bound| bound + 1..=u64::MAX),
    (&[">=", "≥"], |bound| bound..=u64::MAX),
    (&["=", "=="], |bound| bound..=bound),
];

impl Claim {
    /// Reads a claim about the players and the edition of this game.
    pub fn read(text: &str, view: View<'_>) -> Result<Self, Mistake> {
        let is_packing = |c: char| c.is_whitespace() || "\"'“”‘’`.?\u{feff}".contains(c);
        let text = text.trim_matches(is_packing).split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some((cut, _)) = text.char_indices().nth(MAX_CHARACTERS) {
            let cause = format!("a claim has at most {MAX_CHARACTERS} characters");
            return Err(Mistake::new(&text[..cut], cut..cut, cause, "ask a part at a time"));
        }
        let mut reader = Reader { text: &text, words: Word::split(&text), next: 0, view };
        let mood = reader.mood()?;
        let formula = reader.any(0)?;
        if reader.next < reader.words.len() {
            return Err(reader.expected("`and`, `or` or the end of the claim"));
        }
        let sought = if mood == Mood::Always { Formula::Not(formula.into()) } else { formula };
        Ok(Self { text, mood, sought })
    }
}

struct Reader<'a> {
    text: &'a str,
    words: Vec<Word>,
    next: usize,
    view: View<'a>,
}

impl Reader<'_> {
    fn take(&mut self, word: &str) -> bool {
        let is_next = self.words.get(self.next).is_some_and(|next| next.text == word);
        self.next += usize::from(is_next);
        is_next
    }

    fn expected(&self, what: &str) -> Mistake {
        Mistake::misspelled(self.text, what, self.words.get(self.next))
    }

    fn mood(&mut self) -> Result<Mood, Mistake> {
        if let Some((_, mood)) = MOODS.into_iter().find(|(word, _)| self.take(word)) {
            return Ok(mood);
        }
        let mistake = self.expected("`always`, `never` or `sometimes`");
        let is_all_that_is_missing = self.any(0).is_ok() && self.next == self.words.len();
        Err(match is_all_that_is_missing {
            true => mistake.meaning(&format!("sometimes {}", self.text)),
            false => mistake,
        })
    }

    fn any(&mut self, depth: usize) -> Result<Formula, Mistake> {
        self.joined("or", Formula::Any, |reader| {
            reader.joined("and", Formula::All, |reader| reader.one(depth))
        })
    }

    fn joined(
        &mut self,
        joint: &str,
        join: fn(Vec<Formula>) -> Formula,
        part: impl Fn(&mut Self) -> Result<Formula, Mistake>,
    ) -> Result<Formula, Mistake> {
        let mut parts = vec![part(self)?];
        while self.take(joint) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn one(&mut self, depth: usize) -> Result<Formula, Mistake> {
        if depth > MAX_DEPTH {
            let cause = format!("brackets and `not` go at most {MAX_DEPTH} deep");
            let place = self.words[self.next - 1].place.clone();
            return Err(Mistake::new(self.text, place, cause, "leave some out"));
        }
        if self.take("not") {
            return Ok(Formula::Not(self.one(depth + 1)?.into()));
        }
        if self.take("(") {
            let inner = self.any(depth + 1)?;
            return match self.take(")") {
                true => Ok(inner),
                false if self.next == self.words.len() => {
                    Err(self.expected("`)`").meaning(&format!("{})", self.text)))
                }
                false => Err(self.expected("`and`, `or` or `)`")),
            };
        }
        let ends_it = |word: &&Word| ["and", "or", "not", "(", ")"].contains(&word.text.as_str());
        let start = self.next;
        self.next += self.words[start..].iter().take_while(|word| !ends_it(word)).count();
        self.about_anybody(self.words[start..self.next].to_vec())
    }

    /// A fact, once for each seat if it says `someone` or `everyone`.
    fn about_anybody(&self, mut words: Vec<Word>) -> Result<Formula, Mistake> {
        let is_general = |word: &Word| word.text == "someone" || word.text == "everyone";
        let Some(place) = words.iter().take(2).position(is_general) else {
            return self.compared(words);
        };
        let is_everyone = words[place].text == "everyone";
        let tokens: Vec<_> = self.view.seats().iter().map(|seat| self.view.token(seat)).collect();
        let mut parts = Vec::new();
        for token in &tokens {
            words[place].text = token.word().to_owned();
            parts.push(self.compared(words.clone())?);
        }
        Ok(match (is_everyone, &parts[0]) {
            (true, Formula::Fact(Fact::Winners(_))) => Formula::Fact(Fact::Winners(tokens)),
            (true, _) => Formula::All(parts),
            (false, _) => Formula::Any(parts),
        })
    }

    /// A fact, whose number may follow a comparison.
    fn compared(&self, mut words: Vec<Word>) -> Result<Formula, Mistake> {
        let Some(place) = words.iter().position(Word::is_sign) else {
            let fact = self.fact(&words)?;
            return Ok(match fact.number() {
                Some(number) => Formula::Within(fact, number..=number),
                None => Formula::Fact(fact),
            });
        };
        let after = words.split_off(place + 1);
        let sign = words[place].clone();
        // The fact is read with a number that every fact allows.
        words[place].text = "1".to_owned();
        let fact = self.fact(&words)?;
        let known = COMPARISONS.iter().find(|(signs, _)| signs.contains(&sign.text.as_str()));
        let Some((_, allowed)) = known else {
            return Err(Mistake::misspelled(self.text, "`<`, `<=`, `>` or `>=`", Some(&sign)));
        };
        if fact.number().is_none() {
            let cause = "this fact has no number to compare";
            return Err(Mistake::new(self.text, sign.place, cause, "leave out the comparison"));
        }
        let bound = self.whole(&after, |words| {
            let bound = words.clone().money().map(|sum| sum.pounds());
            words.read("a whole number up to 1,000,000,000", |_| bound.ok())
        })?;
        Ok(Formula::Within(fact, allowed(bound)))
    }

    fn fact(&self, words: &[Word]) -> Result<Fact, Mistake> {
        let fact = self.whole(words, |words| words.fact())?;
        let place = span(words);
        let is_absent = |token: &&Token| self.view.seat_of(**token).is_none();
        if let Some(stranger) = fact.tokens().iter().find(is_absent) {
            let named = words.iter().find(|word| word.text.contains(stranger.word()));
            let seated =
                self.view.seats().iter().map(|seat| format!("`{}`", self.view.token(seat)));
            return Err(Mistake::new(
                self.text,
                named.map_or(place, |word| word.place.clone()),
                format!("the {stranger} is not at this table"),
                format!("the players are {}: name one, or seat more", crate::text::listed(seated)),
            ));
        }
        match fact.misfit(self.view.edition()) {
            Some(cause) => {
                let advice = "`tycoon data show` lists the squares and the cards";
                Err(Mistake::new(self.text, place, cause, advice))
            }
            None => Ok(fact),
        }
    }

    /// What `read` makes of the words just taken, all of which it must use.
    fn whole<T>(
        &self,
        words: &[Word],
        read: impl FnOnce(&mut Words<'_>) -> Result<T, Misspelling>,
    ) -> Result<T, Mistake> {
        let line = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
        let mut left = Words::new(&line);
        let outcome = read(&mut left);
        let used = words.len() - left.count();
        match outcome {
            Ok(value) if used == words.len() => Ok(value),
            Ok(_) => Err(Mistake::misspelled(self.text, "`and` or `or`", words.get(used))),
            Err(Misspelling { expected, found }) => {
                // A list is taken whole, so the last word used may not be the wrong one.
                let quoted = found.strip_prefix('`').map(|it| it.trim_end_matches(['`', '…']));
                let culprit = match quoted {
                    Some(quoted) => (words[..used].iter().rfind(|word| word.text == quoted))
                        .or(words.iter().find(|word| word.text.contains(quoted)))
                        .or(words[..used].last()),
                    None => self.words.get(self.next),
                };
                Err(Mistake::misspelled(self.text, &expected, culprit))
            }
        }
    }
}

fn span(words: &[Word]) -> Range<usize> {
    words.first().zip(words.last()).map_or(0..0, |(first, last)| first.place.start..last.place.end)
}
