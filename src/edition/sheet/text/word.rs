//! Splitting a sentence into words and numbers.

use unicode_normalization::UnicodeNormalization;

use super::number::{self, Fault};
use crate::edition::Money;
use crate::edition::remark::MAX_SENTENCE;

/// U+FFFD is what a pound sign becomes in a file that was once opened in the wrong encoding.
const CURRENCY: [char; 7] = ['£', '$', '€', '¥', '₹', '¤', '\u{fffd}'];
const CURRENCY_NAMES: &str = "pound pounds gbp quid dollars euros eur";
const COUNTS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen \
                      fourteen fifteen sixteen seventeen eighteen nineteen twenty";

/// A word or a number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in super::super) struct Word {
    /// In lower case, without apostrophes.
    pub text: String,
    pub typed: String,
    /// Its value, if it is in digits.
    pub number: Option<Result<Money, Fault>>,
    /// Whether a currency's sign or name goes with it.
    pub is_money: bool,
    /// Whether a stroke comes before it, as in "£40/house".
    pub after_stroke: bool,
    /// Words of one sentence have the same figure here.
    pub sentence: usize,
    /// The same for the parts of a sentence between commas, dashes and brackets.
    pub clause: usize,
}

impl Word {
    /// Whether it is one of these words, which are separated by spaces.
    pub fn is(&self, choices: &str) -> bool {
        super::is_among(&self.text, choices)
    }

    /// Its value as a number of things, in digits or spelled out.
    pub fn count(&self) -> Option<u64> {
        match self.number {
            Some(Ok(number)) if !self.is_money => Some(number.pounds()),
            _ => (1..).zip(COUNTS.split(' ')).find(|it| it.1 == self.text).map(|it| it.0),
        }
    }
}

/// Whether any of the words is one of the choices.
pub(in super::super) fn has(words: &[Word], choices: &str) -> bool {
    words.iter().any(|word| word.is(choices))
}

fn is_letter(c: char) -> bool {
    let is_mark =
        matches!(c, '\u{a0}'..='\u{bf}' | '×' | '−' | '\u{2000}'..='\u{206f}' | '、' | '。');
    c.is_ascii_alphabetic() || !(c.is_ascii() || is_mark || CURRENCY.contains(&c))
}

/// The words of a text. One that is far over the limit of a sentence would take long, and has none.
pub(in super::super) fn words(text: &str) -> Vec<Word> {
    let text = if text.len() > 4 * MAX_SENTENCE { "" } else { text };
    let chars: Vec<char> = text.nfkc().filter(|c| !"'’‘`ʼ".contains(*c)).collect();
    let mut words: Vec<Word> = Vec::new();
    let (mut sentence, mut clause, mut start) = (0, 0, 0);
    while let Some(&c) = chars.get(start) {
        let (before, rest) = chars.split_at(start);
        let mut length = 1;
        let word = |typed: String| {
            let after_stroke = last_mark(before) == Some('/');
            let text = typed.to_lowercase();
            Word { text, typed, number: None, is_money: false, after_stroke, sentence, clause }
        };
        match c {
            '0'..='9' => {
                let is_money = last_mark(before).is_some_and(|mark| CURRENCY.contains(&mark));
                // In "50£ 3 times" the sign belongs to the 50.
                let is_money = is_money && !is_suffixed(before);
                length = digits_in(rest, is_money);
                let mut digits = word(rest[..length].iter().collect());
                let value = number::from_digits(&digits.text);
                digits.number = Some(if is_negated(before) { Err(Fault::Negative) } else { value });
                digits.is_money = is_money || is_followed_by_sign(&rest[length..]);
                words.push(digits);
            }
            c if is_letter(c) => {
                length = rest.iter().take_while(|&&c| is_letter(c)).count();
                let letters = word(rest[..length].iter().collect());
                let touches = before.last().is_some_and(char::is_ascii_digit);
                if !words.last_mut().is_some_and(|last| absorb(last, &letters, touches)) {
                    words.push(letters);
                }
            }
            '&' => words.push(word("and".into())),
            '%' => words.push(word("percent".into())),
            '×' => words.push(word("x".into())),
            '*' if before.last().is_some_and(char::is_ascii_digit) => words.push(word("x".into())),
            '.' | '!' | '?' | ';' | '。' => (sentence, clause) = (sentence + 1, clause + 1),
            ',' | ':' | '(' | ')' | '–' | '—' | '、' => clause += 1,
            '-' if before.last() == Some(&' ') && rest.get(1) == Some(&' ') => clause += 1,
            _ => {}
        }
        start += length;
    }
    words
}

/// The last character, looking past one space.
fn last_mark(before: &[char]) -> Option<char> {
    before.strip_suffix(&[' ']).unwrap_or(before).last().copied()
}

fn is_suffixed(before: &[char]) -> bool {
    matches!(before, [.., '0'..='9', _, ' '])
}

fn is_followed_by_sign(after: &[char]) -> bool {
    match after.strip_prefix(&[' ']).unwrap_or(after) {
        [sign, rest @ ..] => {
            CURRENCY.contains(sign) && !rest.first().is_some_and(char::is_ascii_digit)
        }
        [] => false,
    }
}

/// Whether a minus sign comes before a number. The hyphen of "Collect-200" is none.
fn is_negated(before: &[char]) -> bool {
    let before = match before {
        [head @ .., sign] | [head @ .., sign, ' '] if CURRENCY.contains(sign) => head,
        _ => before,
    };
    match before {
        [head @ .., '-' | '−' | '–'] => !head.last().is_some_and(|c| c.is_alphanumeric()),
        _ => false,
    }
}

/// The length of the number at the start. Only in a sum can a space separate thousands.
fn digits_in(chars: &[char], is_money: bool) -> usize {
    let run = |from: usize| chars.iter().skip(from).take_while(|c| c.is_ascii_digit()).count();
    let (mut end, mut plain_end) = (run(0), None);
    loop {
        match (chars.get(end), run(end + 1)) {
            (Some(',' | '.'), digits @ 1..) => end += 1 + digits,
            (Some(' '), 3) => {
                plain_end.get_or_insert(end);
                end += 4;
            }
            _ if is_money || is_followed_by_sign(&chars[end..]) => return end,
            _ => return plain_end.unwrap_or(end),
        }
    }
}

/// Makes `next` part of the number before it, if it belongs there: "2nd", "5k", "50 pounds".
fn absorb(last: &mut Word, next: &Word, touches: bool) -> bool {
    let Some(value) = last.number.filter(|_| last.clause == next.clause) else { return false };
    let times = |factor| Some(value.and_then(|sum| number::within_limit(sum * factor)));
    match next.text.as_str() {
        "st" | "nd" | "rd" | "th" if touches => last.number = None,
        "p" if touches => last.number = Some(Err(Fault::Fraction)),
        "k" if touches => last.number = times(1_000),
        "m" if touches => last.number = times(1_000_000),
        "hundred" => last.number = times(100),
        "thousand" | "grand" => last.number = times(1_000),
        "million" => last.number = times(1_000_000),
        "billion" | "bn" => last.number = times(1_000_000_000),
        _ if next.is(CURRENCY_NAMES) => last.is_money = true,
        _ => return false,
    }
    last.text += &next.text;
    last.typed += if touches { "" } else { " " };
    last.typed += &next.typed;
    true
}
