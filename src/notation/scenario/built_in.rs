//! The scenarios of `tests/scenarios/`, built into the program so that it can show them anywhere.

use std::path::Path;

use super::{Run, Scenario, ScenarioError};
use crate::edition::Edition;

/// A scenario that comes with the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BuiltIn {
    /// Its file's name, without the extension.
    pub name: &'static str,
    pub text: &'static str,
}

impl BuiltIn {
    pub fn scenario(self) -> Result<Scenario, ScenarioError> {
        self.text.parse()
    }

    /// The scenario at its opening position, on the edition that it names.
    pub fn start(self) -> Result<Run, ScenarioError> {
        let scenario = self.scenario()?;
        let edition = scenario.edition(Path::new(""))?.unwrap_or_else(Edition::standard);
        Run::new(scenario, edition)
    }
}

macro_rules! built_in {
    ($($name:literal)*) => {
        &[$(BuiltIn {
            name: $name,
            text: include_str!(concat!("../../../tests/scenarios/", $name, ".scenario")),
        }),*]
    };
}

/// Every one, in the order of their names.
pub(crate) const BUILT_IN: &[BuiltIn] = built_in! {
    "a-missed-turn-begins-the-round"
    "auction-against-the-penniless"
    "auction-needs-two"
    "auction-order"
    "auction-without-bids"
    "bankrupt-on-the-last-bill"
    "bankrupt-out-of-turn"
    "bankrupt-to-a-player"
    "bankrupt-to-free-parking"
    "bidders-others"
    "bidders-others-needs-two"
    "birthday"
    "building-comes-last"
    "building-needs-the-group"
    "buildings-count-at-the-end"
    "buildings-lock-the-group"
    "buying"
    "card-doubles-the-rent"
    "card-gives-a-throw"
    "card-keeps-the-count-of-doubles"
    "card-move-lands"
    "card-moves-to-an-offer"
    "card-names-its-own-square"
    "card-sets-the-rent-by-the-dice"
    "card-takes-a-turn-away"
    "card-takes-a-turn-in-jail"
    "cards-go-to-the-bottom"
    "cash-covers-the-bill"
    "computers-never-retire"
    "double-throws-again"
    "draw-instead-of-the-fine"
    "eight-cards-at-most"
    "empty-deck"
    "even-building"
    "everybody-in-jail"
    "fine-or-draw"
    "first-lap"
    "free-parking"
    "haggling"
    "haggling-is-off"
    "haggling-keeps-to-the-terms"
    "haggling-uses-no-offers"
    "handing-over"
    "hotel-is-the-limit"
    "house-deal"
    "house-double-go"
    "house-double-go-backward"
    "house-empty-parking"
    "house-empty-parking-bankrupt"
    "house-estate"
    "house-estate-for-cash-alone"
    "house-estate-to-the-bank"
    "house-first-bankruptcy"
    "house-first-bankruptcy-and-the-estate"
    "house-half-resale"
    "house-half-resale-rounds-down"
    "house-half-resale-ruins"
    "house-interest"
    "house-jail-again"
    "house-jail-and-cards"
    "house-jail-and-other-rules"
    "house-jail-and-retiring"
    "house-jail-and-the-clock"
    "house-jail-double"
    "house-jail-fee-is-a-bill"
    "house-jail-pay-or-card"
    "house-jail-three-tries"
    "house-no-auctions"
    "house-no-first-lap"
    "house-open-auction"
    "house-open-auction-last-to-be-asked"
    "house-open-auction-of-the-others"
    "house-open-auction-short-of-cash"
    "house-rent-in-jail"
    "houses-before-bankruptcy"
    "jail-and-just-visiting"
    "jail-card-is-kept"
    "jail-card-is-optional"
    "jail-ends-the-turn"
    "jailed-owner-collects-nothing"
    "last-player-wins"
    "lifting-a-mortgage"
    "mortgaged-charges-nothing"
    "mortgaging"
    "mortgaging-an-odd-price"
    "no-auction-before-the-lap"
    "no-credit"
    "pay-each"
    "paying-out-of-jail"
    "price-of-a-hotel"
    "property-for-property"
    "rent"
    "rent-with-buildings"
    "repairs"
    "retirement-refused"
    "retiring"
    "round-limit"
    "salary"
    "salary-by-card"
    "seat-order"
    "second-tie"
    "selling-buildings"
    "selling-property"
    "six-at-the-table"
    "station-rent"
    "staying-in-jail"
    "tax"
    "the-bank-never-runs-dry"
    "the-dice-move-the-token"
    "third-double"
    "third-double-moves-nothing"
    "three-offers-a-turn"
    "tie-that-stands"
    "tied-auction"
    "time-up-between-rounds"
    "time-up-finishes-the-round"
    "trading-a-mortgage"
    "trading-is-off"
    "trading-with-cash"
    "two-doubles-are-safe"
    "using-a-jail-card"
    "utility-rent"
    "utility-rent-after-a-double"
    "when-funds-are-raised"
    "where-card-money-goes"
    "whole-group-doubles"
    "worth-covers-the-bill"
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_is_the_folder() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios");
        let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<_> = files
            .filter_map(|file| Some(file.to_str()?.strip_suffix(".scenario")?.to_owned()))
            .collect();
        names.sort();
        assert_eq!(names, BUILT_IN.iter().map(|built_in| built_in.name).collect::<Vec<_>>());
    }

    #[test]
    fn every_one_passes() {
        let play = |built_in: &BuiltIn| {
            let mut run = built_in.start()?;
            while run.advance(&mut ())?.is_some() {}
            Ok::<_, ScenarioError>(())
        };
        let failures = BUILT_IN.iter().filter_map(|one| Some((one.name, play(one).err()?)));
        assert_eq!(failures.collect::<Vec<_>>(), []);
    }
}
