//! The rules' stable ids. Their wording lives once, in `docs/rules.md`.

use std::fmt;
use std::str::FromStr;

/// The rule book, which is also the game's help.
pub(crate) const RULE_BOOK: &str = include_str!("../docs/rules.md");

macro_rules! rules {
    ($($name:ident $id:literal)*) => {
        /// A rule of Property Tycoon or of Bunco, as code, tests and refusals cite it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $id] $name,)*
        }

        impl Rule {
            /// Every rule, in the rule book's order.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its id, such as `MOVE-3`.
            pub const fn id(self) -> &'static str {
                match self {
                    $(Self::$name => $id,)*
                }
            }
        }
    };
}

rules! {
    Setup1 "SETUP-1" Setup2 "SETUP-2" Setup3 "SETUP-3" Setup4 "SETUP-4"
    Setup5 "SETUP-5" Setup6 "SETUP-6" Setup7 "SETUP-7"
    Move1 "MOVE-1" Move2 "MOVE-2" Move3 "MOVE-3" Move4 "MOVE-4"
    Move5 "MOVE-5"
    Land1 "LAND-1" Land2 "LAND-2" Land3 "LAND-3"
    Buy1 "BUY-1" Buy2 "BUY-2"
    Auction1 "AUCTION-1" Auction2 "AUCTION-2" Auction3 "AUCTION-3" Auction4 "AUCTION-4"
    Auction5 "AUCTION-5"
    Rent1 "RENT-1" Rent2 "RENT-2" Rent3 "RENT-3" Rent4 "RENT-4"
    Rent5 "RENT-5" Rent6 "RENT-6" Rent7 "RENT-7"
    Card1 "CARD-1" Card2 "CARD-2" Card3 "CARD-3" Card4 "CARD-4"
    Card5 "CARD-5" Card6 "CARD-6" Card7 "CARD-7" Card8 "CARD-8"
    Build1 "BUILD-1" Build2 "BUILD-2" Build3 "BUILD-3" Build4 "BUILD-4"
    Build5 "BUILD-5"
    Funds1 "FUNDS-1" Funds2 "FUNDS-2" Funds3 "FUNDS-3" Funds4 "FUNDS-4"
    Funds5 "FUNDS-5" Funds6 "FUNDS-6"
    Debt1 "DEBT-1" Debt2 "DEBT-2" Debt3 "DEBT-3" Debt4 "DEBT-4"
    Jail1 "JAIL-1" Jail2 "JAIL-2" Jail3 "JAIL-3" Jail4 "JAIL-4"
    End1 "END-1" End2 "END-2" End3 "END-3" End4 "END-4"
    End5 "END-5" End6 "END-6"
    Trade1 "TRADE-1" Trade2 "TRADE-2" Trade3 "TRADE-3" Trade4 "TRADE-4"
    Bunco1 "BUNCO-1" Bunco2 "BUNCO-2" Bunco3 "BUNCO-3" Bunco4 "BUNCO-4"
    Bunco5 "BUNCO-5" Bunco6 "BUNCO-6" Bunco7 "BUNCO-7" Bunco8 "BUNCO-8"
    Bunco9 "BUNCO-9" Bunco10 "BUNCO-10" Bunco11 "BUNCO-11"
}

impl Rule {
    /// What the rule says.
    pub fn text(self) -> &'static str {
        self.cell(1)
    }

    /// Where it comes from: the client's rule numbers, or `brief`, `sheet`, `Q&A` or `ruling`.
    pub fn source(self) -> &'static str {
        self.cell(2)
    }

    fn cell(self, column: usize) -> &'static str {
        let mut rows = RULE_BOOK.lines().map(|line| line.split('|').skip(1).map(str::trim));
        let row = rows.find(|cells| cells.clone().next() == Some(self.id()));
        row.and_then(|mut cells| cells.nth(column)).unwrap_or_default()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

/// A word that is no rule's id.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no rule `{0}`")]
pub struct UnknownRule(String);

impl FromStr for Rule {
    type Err = UnknownRule;

    fn from_str(id: &str) -> Result<Self, UnknownRule> {
        let rule = Self::ALL.iter().find(|rule| rule.id().eq_ignore_ascii_case(id));
        rule.copied().ok_or_else(|| UnknownRule(id.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_book_words_every_rule_and_no_other() {
        let first_cells =
            RULE_BOOK.lines().filter_map(|line| line.split('|').nth(1)).map(str::trim);
        let looks_like_an_id = |cell: &&str| {
            cell.split_once('-').is_some_and(|(_, number)| number.parse::<u8>().is_ok())
        };
        let in_book: Vec<_> = first_cells.filter(looks_like_an_id).collect();
        assert_eq!(in_book, Rule::ALL.iter().map(|rule| rule.id()).collect::<Vec<_>>());
        assert!(Rule::ALL.iter().all(|rule| !rule.text().is_empty() && !rule.source().is_empty()));
    }

    #[test]
    fn the_requirements_give_a_reason_for_every_ruling() {
        let (_, rulings) =
            include_str!("../docs/requirements.md").split_once("## Rulings").unwrap();
        let ids =
            rulings.lines().filter_map(|row| row.split('|').nth(1)).flat_map(|ids| ids.split(','));
        let explained: Vec<Rule> = ids.filter_map(|id| id.trim().parse().ok()).collect();
        for rule in Rule::ALL.iter().filter(|rule| rule.source().contains("ruling")) {
            assert!(explained.contains(rule), "{}", rule.id());
        }
    }
}
