//! The models. Each has one concern, as the states of two concerns multiply. `edition/tiny.rs`
//! has their boards, on which everybody begins with £1.

use super::cases::*;
use super::{Depth, Model, house};
use crate::edition::Money;

pub(super) const PLAIN: Model = Model {
    name: "",
    concern: "",
    depth: Depth::Ordinary,
    opening: "",
    cap: Money::new(2),
    has_clock: false,
    has_hand_overs: false,
    scrutinises_one_in: 1,
    always: &[],
    sometimes: &[],
};

const DEEP: Model = Model { depth: Depth::Deep, cap: Money::new(5), ..PLAIN };

const VAST: Model = Model { scrutinises_one_in: 32, ..DEEP };

const JAIL: Model = Model {
    name: "jail",
    concern: "The three ways into jail and the three ways out, with no round limit.",
    opening: "edition tiny-jail; players boot cat; computers boot cat",
    sometimes: &[THIRD_DOUBLE, CARD_USED, ALL_IN_JAIL, FINES_TAKEN, BANKRUPT_WITH_A_CARD],
    ..PLAIN
};

const MONEY_CARDS: Model = Model {
    name: "money-cards",
    concern: "Cards that pay, charge and fine, and the choice of a fine or a draw.",
    opening: "edition tiny-money; players boot cat; computers boot cat",
    sometimes: &[CARD_AFTER_CARD, FINES_TAKEN, BANKRUPT_TO_PARKING],
    ..PLAIN
};

pub(in crate::verify) const MODELS: &[Model] = &[
    Model {
        name: "first-lap",
        concern: "From the opening position: salaries, the first lap, buying and tax.",
        opening: "edition tiny-streets; players boot cat; computers boot cat; option rounds 2",
        sometimes: &[TOO_EARLY, GROUP_COMPLETED, RENT, MORTGAGE_WAIVES_RENT, ROUNDS_END_IT],
        ..PLAIN
    },
    Model {
        name: "building",
        concern: "Building up to hotels and selling down again, and the rents on the way.",
        opening: "edition tiny-market; players boot cat; computers boot cat; option rounds 1; \
            given boot lapped; given boot owns 2 4; given square 2 houses 4; \
            given square 4 houses 4; given boot cash 2; given cat cash 2",
        cap: Money::new(8),
        sometimes: &[HOTEL, RENT, JAIL_WAIVES_RENT, LAST_PLAYER],
        ..PLAIN
    },
    Model {
        name: "rents",
        concern: "A street's rent at every level of building, each of which is a different sum.",
        opening: "edition tiny-rents; players boot cat; computers boot cat; option rounds 1; \
            given boot lapped; given boot owns 2; given boot cash 6; given cat cash 8",
        cap: Money::new(16),
        sometimes: &[HOTEL, RENT, MORTGAGE_WAIVES_RENT, JAIL_WAIVES_RENT, LAST_PLAYER],
        ..PLAIN
    },
    Model {
        name: "stations",
        concern: "Rent by the number of stations owned, and the card to the next one.",
        opening: "edition tiny-stations; players boot cat; computers boot cat; option rounds 1; \
            given boot lapped; given boot owns 2 6; given boot cash 0",
        sometimes: &[RENT, MORTGAGE_WAIVES_RENT, JAIL_WAIVES_RENT],
        ..PLAIN
    },
    Model {
        name: "utilities",
        concern: "Rent by the throw, and the card to the next utility.",
        opening: "edition tiny-utilities; players boot cat; computers boot cat; option rounds 1; \
            given boot lapped; given boot owns 2 6; given boot cash 0; given cat cash 3",
        cap: Money::new(4),
        sometimes: &[RENT, LAST_PLAYER],
        ..PLAIN
    },
    Model {
        name: "special-rents",
        concern: "Cards to the next station or utility that set its rent.",
        opening: "edition tiny-fares; players boot cat; computers boot cat; option rounds 1; \
            given boot lapped; given boot owns 2 6; given boot cash 0; given cat cash 3",
        cap: Money::new(4),
        sometimes: &[SPECIAL_RENT, MORTGAGE_WAIVES_RENT, JAIL_WAIVES_RENT, LAST_PLAYER],
        ..PLAIN
    },
    Model {
        name: "turn-cards",
        concern: "Cards that take a turn away, give a throw or do nothing.",
        opening: "edition tiny-turns; players boot cat; computers boot cat; option rounds 2; \
            given boot lapped; given cat lapped; given boot cash 0; given cat cash 0",
        sometimes: &[TURN_SKIPPED, CARDS_THROW, THIRD_DOUBLE, ROUNDS_END_IT],
        ..PLAIN
    },
    JAIL,
    MONEY_CARDS,
    Model {
        name: "moving-cards",
        concern: "Cards that move the token forward and back, and on to another card.",
        opening: "edition tiny-moves; players boot cat; computers boot cat; option rounds 1",
        sometimes: &[CARD_AFTER_CARD],
        ..PLAIN
    },
    Model {
        name: "endless-cards",
        concern: "A card that leads back to itself, and decks with nothing in them.",
        opening: "edition tiny-loops; players boot cat; computers boot cat",
        sometimes: &[NINTH_CARD, EMPTY_DECK],
        ..PLAIN
    },
    Model {
        name: "repairs",
        concern: "Repairs to houses and a hotel, and selling buildings to pay for them.",
        opening: "edition tiny-repairs; players boot cat; computers boot cat; option rounds 1; \
            given boot lapped; given boot owns 2; given square 2 hotel; given boot cash 0",
        cap: Money::new(7),
        sometimes: &[REPAIRS, BANKRUPT_WITH_BUILDINGS],
        ..PLAIN
    },
    Model {
        name: "auction",
        concern: "Three bidders, with every bid and every second bid.",
        opening: "edition tiny-auction; players boot cat spoon; computers boot cat spoon; \
            option rounds 1; given boot lapped; given cat lapped; given spoon lapped; \
            given cat cash 8; given spoon cash 8",
        cap: Money::new(10),
        sometimes: &[THREE_WAY_TIE, SECOND_TIE, PENNILESS_BIDDER, PRISONER_BIDS, DECLINER_BIDS],
        ..PLAIN
    },
    Model {
        name: "auction-of-others",
        concern: "The option that leaves out the decliner and jailed players.",
        opening: "edition tiny-auction; players boot cat spoon; computers boot cat spoon; \
            option bidders others; option rounds 1; given boot lapped; given cat lapped; \
            given spoon lapped; given cat cash 2; given spoon cash 2",
        cap: Money::new(3),
        always: &[ONLY_OTHERS_BID],
        sometimes: &[AUCTION_WON, SECOND_TIE],
        ..PLAIN
    },
    Model {
        name: "debts",
        concern: "Three players, and cards that bill each of them in turn.",
        opening: "edition tiny-debts; players boot cat spoon; computers boot cat spoon; \
            option rounds 1; given boot lapped; given boot owns 2; given boot cash 0; \
            given cat cash 0",
        cap: Money::new(3),
        sometimes: &[DEBT_OUT_OF_TURN, BANKRUPT_OUT_OF_TURN, BANKRUPT_WITH_BILLS_TO_COME],
        ..PLAIN
    },
    Model {
        name: "trading-property",
        concern: "Every offer of property for property, three to a turn.",
        opening: "edition tiny-market; players boot cat; computers boot cat; \
            option trading property; option rounds 1; given boot lapped; given cat lapped; \
            given boot owns 2; given cat owns 4",
        cap: Money::new(3),
        always: &[NO_CASH_TRADED],
        sometimes: &[MORTGAGE_TRADED],
        ..PLAIN
    },
    Model {
        name: "trading-cash",
        concern: "Every offer of property and cash, three to a turn.",
        opening: "edition tiny-market; players boot cat; computers boot cat; \
            option trading cash; option rounds 1; given boot lapped; given cat lapped; \
            given boot owns 2; given cat owns 4",
        cap: Money::new(3),
        sometimes: &[CASH_TRADED, MORTGAGE_TRADED, GROUP_COMPLETED],
        ..PLAIN
    },
    Model {
        name: "retiring",
        concern: "Three seats that change between people and computers, and votes to retire.",
        opening: "edition tiny-plain; players boot cat spoon; option rounds 1; \
            given boot lapped; given cat lapped; given spoon lapped; given turn cat",
        has_hand_overs: true,
        always: &[ONLY_PEOPLE_RETIRE],
        sometimes: &[RETIREMENT, RETIREMENT_REFUSED, LAST_PLAYER],
        ..PLAIN
    },
    Model {
        name: "endings",
        concern: "Three players, a round limit, and a clock that may run out at any moment.",
        opening: "edition tiny-plain; players boot cat spoon; computers boot cat spoon; \
            option rounds 2; given boot lapped; given cat lapped; given spoon lapped; \
            given cat cash 0; given spoon cash 0",
        has_clock: true,
        sometimes: &[TIME_ENDS_IT, ROUNDS_END_IT, LAST_PLAYER, SHARED_WIN],
        ..PLAIN
    },
    house::OPEN_AUCTION,
    house::JAIL_DOUBLES,
    house::PRISONER_RETIRES,
    house::DOUBLE_GO,
    house::EMPTY_PARKING,
    house::DEAR_BANK,
    house::FIRST_BANKRUPTCY,
    house::HAGGLING,
    Model {
        name: "deep-stations",
        concern: "Buying, bidding for and mortgaging two stations, with no round limit.",
        opening: "edition tiny-stations; players boot cat; computers boot cat; \
            given boot cash 3; given cat cash 3",
        cap: Money::new(6),
        sometimes: &[RENT, SECOND_TIE, MORTGAGE_WAIVES_RENT, JAIL_WAIVES_RENT],
        ..DEEP
    },
    Model {
        name: "deep-money-cards",
        concern: "The cards that pay, charge and fine, with more cash.",
        depth: Depth::Deep,
        cap: Money::new(6),
        ..MONEY_CARDS
    },
    Model {
        name: "deep-repairs",
        concern: "Building, selling and paying for repairs, with no round limit.",
        opening: "edition tiny-repairs; players boot cat; computers boot cat; \
            given boot lapped; given cat lapped; given boot owns 2; given square 2 hotel; \
            given boot cash 0",
        cap: Money::new(7),
        sometimes: &[HOTEL, REPAIRS, BANKRUPT_WITH_BUILDINGS],
        ..DEEP
    },
    Model {
        name: "deep-streets",
        concern: "A whole game of streets from the opening position, with no round limit.",
        opening: "edition tiny-streets; players boot cat; computers boot cat",
        sometimes: &[TOO_EARLY, GROUP_COMPLETED, HOTEL, LAST_PLAYER],
        ..DEEP
    },
    Model {
        name: "deep-jail",
        concern: "The ways into jail and out of it, with more cash.",
        depth: Depth::Deep,
        cap: Money::new(7),
        ..JAIL
    },
    Model {
        name: "deep-auctions",
        concern: "Three players and a station that keeps coming back to auction.",
        opening: "edition tiny-auction; players boot cat spoon; computers boot cat spoon; \
            given boot lapped; given cat lapped; given spoon lapped; \
            given boot cash 3; given cat cash 3; given spoon cash 3",
        cap: Money::new(3),
        sometimes: &[THREE_WAY_TIE, SECOND_TIE, PENNILESS_BIDDER, PRISONER_BIDS, LAST_PLAYER],
        ..DEEP
    },
    Model {
        name: "deep-four-debtors",
        concern: "Four players, a street, and cards that bill each of them in turn.",
        opening: "edition tiny-debts; players boot cat spoon goblet; \
            computers boot cat spoon goblet; option rounds 2; given boot lapped; \
            given cat lapped; given spoon lapped; given goblet lapped; given turn spoon",
        cap: Money::new(3),
        sometimes: &[RENT, DEBT_OUT_OF_TURN, BANKRUPT_OUT_OF_TURN, BANKRUPT_WITH_BILLS_TO_COME],
        ..VAST
    },
    Model {
        name: "deep-four-bidders",
        concern: "Four players and a station, with every bid and every second bid up to £11.",
        opening: "edition tiny-auction; players boot cat spoon goblet; \
            computers boot cat spoon goblet; option rounds 1; given boot lapped; \
            given cat lapped; given spoon lapped; given goblet lapped; given boot cash 11; \
            given cat cash 11; given spoon cash 11; given goblet cash 11",
        cap: Money::new(11),
        sometimes: &[RENT, THREE_WAY_TIE, SECOND_TIE, PRISONER_BIDS],
        ..VAST
    },
];
