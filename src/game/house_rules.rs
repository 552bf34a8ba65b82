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

    /// Whether an offer may be answered with another.
    haggling: Haggling {
        word: "haggling",
        title: "Counter offers",
        rule: Trade5,
        help: "In a game with trading, an offer may be answered with another, up to three times.",
        words: [
            /// It is accepted or rejected (TRADE-1).
            Off "off" "Off",
            /// It may be countered (TRADE-5).
            On "on" "On",
        ]
    }

    /// Whether players must pass Go before they buy.
    lap: Lap {
        word: "lap",
        title: "First lap",
        rule: House1,
        help: "With no lap to make first, players buy from their first throw.",
        words: [
            /// They must (BUY-2).
            Needed "needed" "Needed",
            /// Everyone begins lapped (HOUSE-1).
            Free "free" "Not needed",
        ]
    }

    /// How many properties each player begins with.
    deal: Deal {
        word: "deal",
        title: "Deeds dealt",
        rule: House11,
        help: "Each player begins with free properties and no lap to make, so rent is due at once.",
        words: [
            /// None (SETUP-2).
            Zero "0" "None",
            /// One (HOUSE-11).
            One "1" "1",
            /// Two.
            Two "2" "2",
            /// Three.
            Three "3" "3",
            /// Four.
            Four "4" "4",
        ]
    }

    /// What landing on Go pays.
    go: GoSalary {
        word: "go",
        title: "Landing on Go",
        rule: House3,
        help: "A token that stops right on Go can be paid its salary twice.",
        words: [
            /// One salary (MOVE-4).
            Single "single" "One salary",
            /// Two (HOUSE-3).
            Double "double" "Double salary",
        ]
    }

    /// Where fines and the jail fee go.
    parking: Parking {
        word: "parking",
        title: "Free Parking",
        rule: House2,
        help: "Sending fines to the bank leaves no windfall on Free Parking.",
        words: [
            /// On Free Parking (LAND-2).
            Pile "pile" "Pile of fines",
            /// To the bank (HOUSE-2).
            Empty "empty" "Pays nothing",
        ]
    }

    /// What becomes of a declined property.
    auctions: Auctions {
        word: "auctions",
        title: "Auction style",
        rule: House5,
        help: "A declined property can go to secret bids, to bids called out in turn, or back to the bank.",
        words: [
            /// Each bids once, in secret (AUCTION-2).
            Sealed "sealed" "Sealed bids",
            /// Bids go round until one stands (HOUSE-5).
            Open "open" "Open bids",
            /// It stays with the bank (HOUSE-5).
            Off "off" "No auctions",
        ]
    }

    /// How a player gets out of jail.
    jail: JailTerm {
        word: "jail",
        title: "Leaving jail",
        rule: House8,
        help: "A prisoner can have three tries at a double, in place of missing two turns.",
        words: [
            /// At once, or after missing two turns (JAIL-1).
            Wait "wait" "Pay or wait",
            /// On a later turn, with three tries at a double (HOUSE-8).
            Doubles "doubles" "Throw a double",
        ]
    }

    /// Whether a jailed owner collects rent.
    jail_rent: JailRent {
        word: "jail-rent",
        title: "Rent in jail",
        rule: House4,
        help: "An owner who collects rent in jail loses little by staying there.",
        words: [
            /// They do not (RENT-7).
            Off "off" "Not collected",
            /// They do (HOUSE-4).
            On "on" "Collected",
        ]
    }

    /// What the bank pays for a building.
    resale: Resale {
        word: "resale",
        title: "Selling buildings",
        rule: House6,
        help: "When buildings sell back for half their cost, building too soon is a risk.",
        words: [
            /// What it cost (FUNDS-2).
            Full "full" "Full price",
            /// Half of that, rounded down (HOUSE-6).
            Half "half" "Half price",
        ]
    }

    /// Whether lifting a mortgage costs more than it paid.
    interest: Interest {
        word: "interest",
        title: "Mortgage interest",
        rule: House7,
        help: "With interest, lifting a mortgage costs a tenth more than it paid.",
        words: [
            /// It does not (FUNDS-6).
            Off "off" "None",
            /// A tenth more, rounded up (HOUSE-7).
            On "on" "A tenth",
        ]
    }

    /// Who gets the properties of a player who is bankrupt to another.
    estate: Heir {
        word: "estate",
        title: "Bankrupt's deeds",
        rule: House9,
        help: "A creditor who takes a bankrupt's properties grows stronger, which hastens the end.",
        words: [
            /// The bank (DEBT-3).
            Bank "bank" "To the bank",
            /// The creditor (HOUSE-9).
            Creditor "creditor" "To the creditor",
        ]
    }

    /// Which bankruptcy ends the game.
    ending: Finish {
        word: "ending",
        title: "Game ends",
        rule: House10,
        help: "Ending at the first bankruptcy, with the greatest worth winning, leaves nobody sitting out.",
        words: [
            /// The one that leaves one player (END-1).
            Last "last" "Last one standing",
            /// The first (HOUSE-10).
            First "first" "First bankruptcy",
        ]
    }
}
