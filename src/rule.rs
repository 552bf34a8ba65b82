//! The rules' stable ids. `docs/rules.md` is the only list of them, which `build.rs` reads.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

macro_rules! rules {
    ($($name:ident $value:literal $id:literal $text:literal $source:literal)*) => {
        /// A rule of Property Tycoon or of Bunco, as code, tests and refusals cite it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!($id, ": ", $text)] $name = $value,)*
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

            /// What the rule says.
            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                }
            }

            /// Where it comes from: the client's rule numbers, or `brief`, `sheet`, `Q&A`, `ruling`
            /// or `house`.
            pub fn source(self) -> &'static str {
                match self {
                    $(Self::$name => $source,)*
                }
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/rules.rs"));

/// The rule book's order, in which a later rule may stand among earlier ones.
impl Ord for Rule {
    fn cmp(&self, other: &Self) -> Ordering {
        let place = |rule| Self::ALL.iter().position(|it| it == rule);
        place(self).cmp(&place(other))
    }
}

impl PartialOrd for Rule {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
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
    use crate::markdown::{Block, sections};

    /// The first cell of every row of every table in a page.
    fn first_cells(page: &str) -> impl Iterator<Item = String> {
        let blocks = sections(page).into_iter().flat_map(|section| section.blocks);
        let rows = blocks.flat_map(|it| if let Block::Table(rows) = it { rows } else { vec![] });
        rows.map(|mut row| row.remove(0))
    }

    #[test]
    fn no_rule_is_lost_to_a_table_with_the_wrong_headings() {
        let ends_in_a_number = |cell: &String| cell.ends_with(|c: char| c.is_ascii_digit());
        let ids = first_cells(include_str!("../docs/rules.md")).filter(ends_in_a_number);
        assert_eq!(ids.map(|id| id.parse().unwrap()).collect::<Vec<Rule>>(), Rule::ALL);
        assert_eq!((Rule::Rent6.id(), Rule::Rent6.source()), ("RENT-6", "22"));
        assert_eq!(Rule::Rent6.text(), "No rent is due on a property while it is mortgaged.");
    }

    #[test]
    fn a_new_rule_takes_its_place_in_the_book_and_no_other_rules_number() {
        assert!(Rule::ALL.is_sorted() && Rule::Card10 < Rule::Build1);
        let numbers = [Rule::Build1, Rule::Bunco11, Rule::Card9].map(|rule| rule as u8);
        assert_eq!(numbers, [37, 76, 77]);
    }

    #[test]
    fn the_requirements_give_a_reason_for_every_ruling() {
        let cells: Vec<_> = first_cells(include_str!("../docs/requirements.md")).collect();
        let ids = cells.iter().flat_map(|ids| ids.split(", "));
        let explained: Vec<Rule> = ids.filter_map(|id| id.parse().ok()).collect();
        for rule in Rule::ALL.iter().filter(|rule| rule.source().contains("ruling")) {
            assert!(explained.contains(rule), "{}", rule.id());
        }
    }
}
