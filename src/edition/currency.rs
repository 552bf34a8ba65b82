//! The sign that an edition writes before its sums.

use std::cell::Cell;
use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;

use super::Money;
use crate::text::{grouped, is_control};

/// The most characters in a sign.
const LONGEST: usize = 3;

/// What stands before a sum, such as `£`, `€` or `kr`. It changes no rule, and the notation keeps `£`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Currency(ArrayString<{ 4 * LONGEST }>);

/// Why some text cannot be a currency's sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a currency sign is one to {LONGEST} letters or symbols, such as $, € or kr")]
#[non_exhaustive]
pub struct NotASign;

thread_local! {
    /// Sums are written in hundreds of places that know no edition, so the sign works as a locale does.
    static HELD: Cell<Currency> = Cell::default();
}

/// While this lives, the sums that this thread shows have its currency's sign.
#[cfg(feature = "cli")]
#[must_use]
pub(crate) struct Held {
    before: Currency,
}

#[cfg(feature = "cli")]
impl Drop for Held {
    fn drop(&mut self) {
        HELD.set(self.before);
    }
}

impl Currency {
    /// The one that [`Money`] is shown in: the pound, unless another is held.
    pub(crate) fn present() -> Self {
        HELD.get()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn hold(self) -> Held {
        Held { before: HELD.replace(self) }
    }

    /// A whole sum as people type it: `1500`, `£1,500`.
    #[cfg(feature = "gui")]
    pub(crate) fn read(self, text: &str) -> Option<Money> {
        let mut digits = text.replace(self.0.as_str(), "");
        digits.retain(|c| c != '£' && c != ',' && !c.is_whitespace());
        digits.parse().ok().map(Money::new).filter(|&sum| sum <= Money::LIMIT)
    }

    /// A sum as people write it: `€1,500`.
    pub fn write(self, sum: Money) -> String {
        format!("{self}{}", grouped(sum.pounds()))
    }

    /// Whether this is the pound, which stored editions leave unsaid.
    pub(crate) fn is_usual(&self) -> bool {
        *self == Self::default()
    }
}

/// The pound.
impl Default for Currency {
    fn default() -> Self {
        Self(ArrayString::from("£").unwrap_or_default())
    }
}

impl FromStr for Currency {
    type Err = NotASign;

    fn from_str(sign: &str) -> Result<Self, NotASign> {
        let sign = sign.trim();
        // Any of these would be taken for a part of the figure, or of a list of figures.
        let is_unfit = |c: char| {
            c.is_numeric()
                || c.is_whitespace()
                || is_control(c)
                || (c.is_ascii_punctuation() && c != '$')
        };
        if !(1..=LONGEST).contains(&sign.chars().count()) || sign.contains(is_unfit) {
            return Err(NotASign);
        }
        ArrayString::from(sign).map(Self).map_err(|_| NotASign)
    }
}

impl TryFrom<String> for Currency {
    type Error = NotASign;

    fn try_from(sign: String) -> Result<Self, NotASign> {
        sign.parse()
    }
}

impl From<Currency> for String {
    fn from(currency: Currency) -> Self {
        currency.to_string()
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
