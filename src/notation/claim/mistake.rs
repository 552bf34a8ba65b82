//! The words of a claim with their places, and what to say when one is wrong.

use std::fmt;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::game::Token;
use crate::notation::Misspelling;
use crate::text::plain;

/// How alike two words must be for one to be taken as a slip for the other.
const LIKENESS: f64 = 0.5;

/// Words that people try, each with the one that the language has.
const SYNONYMS: [(&str, &[&str]); 13] = [
    ("sometimes", &["eventually", "ever", "possibly", "can", "exists"]),
    ("someone", &["anyone", "anybody", "somebody", "any", "player"]),
    ("everyone", &["everybody", "all", "both"]),
    ("and", &["&", "&&", "but", "while"]),
    ("or", &["|", "||"]),
    ("not", &["!", "no"]),
    ("out", &["bankrupt", "broke", "retired"]),
    ("cash", &["money", "has"]),
    ("at", &["on", "position"]),
    ("jailed", &["jail", "prison"]),
    ("winner", &["wins", "won"]),
    (">=", &["=>"]),
    ("<=", &["=<"]),
];

/// A word, a bracket or a comparison.
#[derive(Clone, Debug)]
pub(super) struct Word {
    /// In lower case.
    pub text: String,
    /// Its bytes in the claim.
    pub place: Range<usize>,
}

fn is_sign(c: char) -> bool {
    "<>=≤≥".contains(c)
}

impl Word {
    /// Brackets and comparisons need no space around them.
    pub fn split(text: &str) -> Vec<Self> {
        let is_bracket = |c| c == '(' || c == ')';
        let (mut places, mut last) = (Vec::<Range<usize>>::new(), ' ');
        for (index, c) in text.char_indices() {
            let goes_on =
                last != ' ' && !is_bracket(last) && !is_bracket(c) && is_sign(last) == is_sign(c);
            match places.last_mut() {
                _ if c == ' ' => {}
                Some(place) if goes_on => place.end += c.len_utf8(),
                _ => places.push(index..index + c.len_utf8()),
            }
            last = c;
        }
        let word = |place: Range<usize>| Self { text: text[place.clone()].to_lowercase(), place };
        places.into_iter().map(word).collect()
    }

    pub fn is_sign(&self) -> bool {
        self.text.starts_with(is_sign)
    }
}

/// Why some text is no claim. Every part is safe to show. `Display` writes four lines, of which
/// the third points at the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// The text before the wrong part, that part, and the rest. The part is empty if it is missing.
    pub parts: Box<[String; 3]>,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub suggestion: String,
    /// The whole claim as it may have been meant, if the suggestion is of one.
    pub correction: Option<String>,
}

impl Mistake {
    pub(super) fn new(
        text: &str,
        place: Range<usize>,
        cause: impl fmt::Display,
        suggestion: impl fmt::Display,
    ) -> Self {
        let parts = [&text[..place.start], &text[place.clone()], &text[place.end..]].map(plain);
        let (cause, suggestion) = (plain(cause), plain(suggestion));
        Self { parts: parts.into(), cause, suggestion, correction: None }
    }

    /// This word, or the end, stands where something else was expected. Words in backquotes there
    /// are the ones that would have done.
    pub(super) fn misspelled(text: &str, expected: &str, found: Option<&Word>) -> Self {
        let place = found.map_or(text.len()..text.len(), |word| word.place.clone());
        let cause = Misspelling::new(expected, found.map(|word| &text[word.place.clone()]));
        let cause = cause.to_string().replace("of the line", "of the claim");
        let example = "a claim looks like `never square 40 hotel and someone cash < 100`";
        let mistake = Self::new(text, place.clone(), cause, example);
        match found.and_then(|word| likeliest(&word.text, expected)) {
            Some(word) => {
                mistake.meaning(&[&text[..place.start], word, &text[place.end..]].concat())
            }
            None => mistake,
        }
    }

    pub(super) fn meaning(self, claim: &str) -> Self {
        let claim = plain(claim);
        Self { suggestion: format!("did you mean `{claim}`?"), correction: Some(claim), ..self }
    }

    /// Where the wrong part begins, in characters from 1.
    pub fn column(&self) -> usize {
        self.parts[0].chars().count() + 1
    }
}

/// Of the words that would have done, the one most like this.
fn likeliest<'a>(word: &str, expected: &'a str) -> Option<&'a str> {
    let mut allowed: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
    if expected.starts_with("a token") {
        allowed.extend(Token::ALL.map(Token::word));
        allowed.push("not");
    }
    if allowed.contains(&Token::Boot.word()) {
        allowed.extend(["someone", "everyone"]);
    }
    // A list of squares or players runs on over a misspelled joint.
    allowed.extend(["and", "or"]);
    let means = |known: &&str| SYNONYMS.iter().any(|it| it.0 == *known && it.1.contains(&word));
    let synonym = allowed.iter().copied().find(means);
    let likeness =
        |known: &str| strsim::normalized_damerau_levenshtein(word, &known.to_lowercase());
    let nearest = allowed.into_iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    synonym.or(nearest.filter(|known| (LIKENESS..1.0).contains(&likeness(known))))
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, wrong, after] = &*self.parts;
        let pointer = " ".repeat(before.width()) + &"^".repeat(wrong.width().max(1));
        writeln!(f, "column {}: {}", self.column(), self.cause)?;
        write!(f, "  {before}{wrong}{after}\n  {pointer}\n  {}", self.suggestion)
    }
}

impl std::error::Error for Mistake {}
