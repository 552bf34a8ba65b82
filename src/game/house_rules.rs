//! The options of a game, a row each.
//!
//! A row makes a field of [`Options`] and the field's type. Scenarios, flags, saves, the bot
//! protocol, the screens and help read the rows, so an option needs only its row and its handler.
//!
//! A value is written as its word in the notation, then its title on a screen. The first is the
//! default. A few numbers are best listed as `words`, so that the field can hold no other.

use super::setting::options_table;

options_table! {
    /// What players may offer one another.
    trading: Trading {
        word: "trading",
        title: "Trading",
        rule: Trade1,
        help: "Swapping deeds completes colour groups, so houses go up and the game comes to an end.",
        words: [
            /// Nothing.
            Off "off" "Off",
            /// Property for property (TRADE-2).
            Property "property" "Property",
            /// Property, with cash from one side (TRADE-3).
            Cash "cash" "Property and cash",
        ]
    }

    /// Who takes part in an auction.
    bidders: Bidders {
        word: "bidders",
        title: "Bidders",
        rule: Auction5,
        help: "Leaving out the decliner and the jailed stops a player turning a street down to win it for £1.",
        words: [
            /// Every lapped player (AUCTION-1).
            All "all" "Everybody",
            /// Neither the decliner nor jailed players (AUCTION-5).
            Others "others" "Only the others",
        ]
    }

    /// The last round, if there is to be one (END-6).
    rounds: LastRound {
        word: "rounds",
        title: "Rounds",
        rule: End6,
        help: "After the last round, the greatest worth wins.",
        numbers: ["none" "No limit", 1..=1_000_000_000, offering 10 25 50 100]
    }
}
