//! The names of decks, as titles, files and programs spell them.

use crate::edition::sheet::text::{self, Word};

/// The words of a title that do not tell one deck from another.
const COMMON: &str =
    "property tycoon monopoly board cards card data decks deck piles pile sheet table list the";

/// The decks that boards of this kind usually have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "title_case")]
pub(in crate::edition::sheet) enum Usual {
    PotLuck,
    OpportunityKnocks,
    CommunityChest,
    Chance,
}

/// Each with its initials, and its names.
const USUAL: [(Usual, &str, &str); 4] = [
    (Usual::PotLuck, "pl", "potluck potlucks"),
    (Usual::OpportunityKnocks, "ok", "opportunityknocks opportunityknock opportunity oppknocks"),
    (Usual::CommunityChest, "cc", "communitychest communitychests community chest comchest"),
    (Usual::Chance, "", "chance chances"),
];

impl Usual {
    pub fn called(title: &str) -> Option<Self> {
        let key = own_part(&text::key(title));
        USUAL.iter().find(|it| text::is_among(&key, it.2)).map(|it| it.0)
    }

    /// The same, or by its initials, as a column of decks may have it.
    pub fn abbreviated(title: &str) -> Option<Self> {
        let key = text::key(title);
        USUAL.iter().find(|it| text::is_among(&key, it.1)).map(|it| it.0).or(Self::called(title))
    }
}

/// A key without its numbers, and what any title might have.
fn own_part(key: &str) -> String {
    let mut rest = key.replace(|c: char| c.is_ascii_digit(), "");
    text::take(&mut rest, COMMON);
    rest
}

/// Whether two names are of usual decks that play the same part.
pub(super) fn are_counterparts(one: &str, other: &str) -> bool {
    let is_lucky =
        |name| Some(matches!(Usual::called(name)?, Usual::PotLuck | Usual::CommunityChest));
    is_lucky(one).is_some() && is_lucky(one) == is_lucky(other)
}

/// Whether a title may be meant for a deck of another name: its counterpart, or a part of it.
pub(super) fn stands_for(title: &str, deck: &str) -> bool {
    are_counterparts(title, deck) || text::mentions(&text::words(deck), &text::key(title))
}

/// Whether a title, such as "PotLuckCardData", names a deck and no more. Both are keys.
pub(super) fn is_title_of(title: &str, deck: &str) -> bool {
    let ends = title.split_once(deck).filter(|_| !deck.is_empty());
    ends.is_some_and(|(before, after)| own_part(before).is_empty() && own_part(after).is_empty())
}

/// The words of a title without those that any title might have at its ends.
pub(super) fn own_words(title: &[Word]) -> &[Word] {
    // A file's name may run the words together.
    let is_own = |word: &Word| {
        word.number.is_none() && (own_part(&word.text).len() > 1 || word.text.len() == 1)
    };
    let start = title.iter().position(is_own).unwrap_or(0);
    &title[start..title.iter().rposition(is_own).map_or(0, |last| last + 1)]
}
