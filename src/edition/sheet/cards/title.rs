//! The names of decks, as titles, files and programs spell them.

use super::super::text::{self, Word};

/// The words of a title that do not tell one deck from another.
const COMMON: &str =
    "property tycoon monopoly board cards card data decks deck piles pile sheet table list the";

/// The decks that boards of this kind usually have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Usual {
    PotLuck,
    OpportunityKnocks,
    CommunityChest,
    Chance,
}

impl Usual {
    pub(in super::super) fn called(title: &str) -> Option<Self> {
        let mut key = text::key(title);
        key.retain(|c| !c.is_ascii_digit());
        text::take(&mut key, COMMON);
        Some(match key.as_str() {
            "potluck" | "potlucks" => Self::PotLuck,
            "opportunityknocks" | "opportunityknock" | "opportunity" | "oppknocks" | "oppknock" => {
                Self::OpportunityKnocks
            }
            "communitychest" | "communitychests" | "community" | "chest" | "comchest" => {
                Self::CommunityChest
            }
            "chance" | "chances" => Self::Chance,
            _ => return None,
        })
    }

    /// The same, or by its initials, as a column of decks may have it.
    pub(super) fn abbreviated(title: &str) -> Option<Self> {
        match text::key(title).as_str() {
            "pl" => Some(Self::PotLuck),
            "ok" => Some(Self::OpportunityKnocks),
            "cc" => Some(Self::CommunityChest),
            _ => Self::called(title),
        }
    }

    pub(in super::super) fn name(self) -> &'static str {
        match self {
            Self::PotLuck => "Pot Luck",
            Self::OpportunityKnocks => "Opportunity Knocks",
            Self::CommunityChest => "Community Chest",
            Self::Chance => "Chance",
        }
    }

    /// The standard deck that plays its part.
    pub(super) fn counterpart(self) -> Self {
        match self {
            Self::PotLuck | Self::CommunityChest => Self::PotLuck,
            Self::OpportunityKnocks | Self::Chance => Self::OpportunityKnocks,
        }
    }
}

/// Whether two names are of usual decks that play the same part.
pub(super) fn are_counterparts(one: &str, other: &str) -> bool {
    let part = |name| Usual::called(name).map(Usual::counterpart);
    part(one).is_some() && part(one) == part(other)
}

/// Whether a title, such as "PotLuckCardData", names a deck and no more. Both are keys.
pub(super) fn is_title_of(title: &str, deck: &str) -> bool {
    let is_common = |part: &str| {
        let mut rest = part.to_owned();
        text::take(&mut rest, COMMON);
        rest.bytes().all(|byte| byte.is_ascii_digit())
    };
    !deck.is_empty()
        && title
            .split_once(deck)
            .is_some_and(|(before, after)| is_common(before) && is_common(after))
}

/// The words of a title without those that any title might have at its ends.
pub(super) fn own_words(title: &[Word]) -> &[Word] {
    let is_own = |word: &Word| {
        // A file's name may run the words together.
        let mut rest = word.text.clone();
        let is_plain = !text::take(&mut rest, COMMON);
        word.number.is_none() && (rest.len() > 1 || is_plain)
    };
    let start = title.iter().position(is_own).unwrap_or(0);
    &title[start..title.iter().rposition(is_own).map_or(0, |last| last + 1)]
}
