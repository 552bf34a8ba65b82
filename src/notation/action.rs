//! The spelling of an action.

use std::fmt;
use std::str::FromStr;

use super::words::{Misspelling, Words};
use crate::dice::Throw;
use crate::edition::Money;
use crate::game::{Action, Bundle, Offer};

/// The actions that are a single word.
const BARE: [(&str, Action); 11] = [
    ("buy", Action::Buy),
    ("decline", Action::Decline),
    ("pass", Action::Pass),
    ("pay", Action::Pay),
    ("draw", Action::Draw),
    ("use-card", Action::UseCard),
    ("stay", Action::Stay),
    ("end", Action::End),
    ("retire", Action::Retire),
    ("accept", Action::Accept),
    ("reject", Action::Reject),
];

impl Action {
    /// The word that its spelling begins with.
    pub(crate) fn verb(&self) -> &'static str {
        match self {
            Self::Roll(_) => "roll",
            Self::Bid(_) => "bid",
            Self::Build(_) => "build",
            Self::Demolish(_) => "demolish",
            Self::Mortgage(_) => "mortgage",
            Self::Redeem(_) => "redeem",
            Self::Sell(_) => "sell",
            Self::Trade(_) => "trade",
            bare => BARE.iter().find(|(_, action)| action == bare).map_or("", |(word, _)| word),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.verb())?;
        match self {
            Self::Roll(throw) => write!(f, " {throw}"),
            Self::Bid(amount) => write!(f, " {}", amount.pounds()),
            Self::Build(square)
            | Self::Demolish(square)
            | Self::Mortgage(square)
            | Self::Redeem(square)
            | Self::Sell(square) => write!(f, " {square}"),
            Self::Trade(offer) => {
                write!(f, " {} {} for {}", offer.to, items(offer.give), items(offer.take))
            }
            _ => Ok(()),
        }
    }
}

fn items(bundle: Bundle) -> String {
    if bundle.is_empty() {
        return "nothing".to_owned();
    }
    let squares = bundle.squares.iter().map(|square| square.to_string());
    let cash = (!bundle.cash.is_zero()).then(|| format!("£{}", bundle.cash.pounds()));
    squares.chain(cash).collect::<Vec<_>>().join(",")
}

impl FromStr for Action {
    type Err = Misspelling;

    fn from_str(text: &str) -> Result<Self, Misspelling> {
        let mut words = Words::new(text);
        let action = words.action()?;
        words.finish(action)
    }
}

impl Words<'_> {
    pub(super) fn action(&mut self) -> Result<Action, Misspelling> {
        if let Some(bare) = self.take_if(|words| words.one_of(&BARE)) {
            return Ok(bare);
        }
        let verb = self.next();
        Ok(match verb.unwrap_or_default().to_lowercase().as_str() {
            "roll" => {
                let first = self.number(1..=6)?;
                Action::Roll(
                    self.read("a number from 1 to 6", |word| {
                        Throw::new(first, word.parse().ok()?)
                    })?,
                )
            }
            "bid" => Action::Bid(self.money()?),
            "build" => Action::Build(self.square()?),
            "demolish" => Action::Demolish(self.square()?),
            "mortgage" => Action::Mortgage(self.square()?),
            "redeem" => Action::Redeem(self.square()?),
            "sell" => Action::Sell(self.square()?),
            "trade" => {
                let to = self.token()?;
                let give: Vec<_> =
                    self.by_ref().take_while(|word| !word.eq_ignore_ascii_case("for")).collect();
                if self.is_empty() {
                    return Err(Misspelling::new("items, `for` and items", None));
                }
                Action::Trade(Offer {
                    to,
                    give: bundle(&give.join(" "), self.most)?,
                    take: bundle(self.rest(), self.most)?,
                })
            }
            _ => {
                return Err(Misspelling::new(
                    "an action, such as `roll 3 4`, `buy` or `end`",
                    verb,
                ));
            }
        })
    }
}

/// One side of a trade: squares and at most one sum, with commas between.
fn bundle(text: &str, most: Money) -> Result<Bundle, Misspelling> {
    let mut bundle = Bundle::default();
    if text.eq_ignore_ascii_case("nothing") {
        return Ok(bundle);
    }
    let mut items = text.split(',').map(str::trim).peekable();
    while let Some(item) = items.next() {
        let repeated = if item.starts_with('£') {
            // No square has three digits, so those after a sum are its thousands.
            let mut sum = item.to_owned();
            while let Some(group) = items.next_if(|group| {
                group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit())
            }) {
                sum.extend([",", group]);
            }
            let mut words = Words::new(&sum).up_to(most);
            let cash = words.money()?;
            !std::mem::replace(&mut bundle.cash, words.finish(cash)?).is_zero()
        } else {
            let mut words = Words::new(item);
            let square = words.square()?;
            let repeated = bundle.squares.contains(words.finish(square)?);
            bundle.squares.set(square, true);
            repeated
        };
        if repeated {
            return Err(Misspelling::new("each square once, and one sum at most", Some(item)));
        }
    }
    Ok(bundle)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn respelled(text: &str) -> String {
        text.parse::<Action>().map_or_else(|error| error.to_string(), |action| action.to_string())
    }

    #[test]
    fn every_action_reads_back_as_it_is_written() {
        let spelled = [
            "roll 3 4",
            "bid 120",
            "build 2",
            "demolish 2",
            "mortgage 64",
            "redeem 2",
            "sell 2",
            "trade cat 2,4 for 7",
            "trade cat 2,£100 for 7",
            "trade boot nothing for £5",
        ];
        for text in spelled.into_iter().chain(BARE.map(|(word, _)| word)) {
            assert_eq!(respelled(text), text);
        }
    }

    #[test]
    fn case_spacing_and_thousands_make_no_difference() {
        assert_eq!(respelled("  BID\u{a0}£1,500 "), "bid 1500");
        assert_eq!(respelled("Trade Cat £1,000, 4 , 2 FOR 7"), "trade cat 2,4,£1000 for 7");
    }

    #[test]
    fn a_misspelling_says_what_would_do() {
        assert_eq!(respelled("roll 3 7"), "expected a number from 1 to 6, but found `7`");
        assert_eq!(respelled("buy 2"), "expected the end of the line, but found `2`");
        assert_eq!(
            respelled("bid 1000000001"),
            "expected whole pounds up to £1,000,000,000, but found `1000000001`"
        );
        assert_eq!(
            respelled("trade cat 2,2 for 7"),
            "expected each square once, and one sum at most, but found `2`"
        );
        assert_eq!(
            respelled("trade cat 2"),
            "expected items, `for` and items, but found the end of the line"
        );
    }
}
