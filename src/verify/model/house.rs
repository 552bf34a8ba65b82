//! The models of the house rules, and the rare things that they must be seen to reach.

use super::Model;
use super::cases::{
    AUCTION_WON, CARD_USED, CASH_TRADED, HOTEL, RETIREMENT, RETIREMENT_REFUSED, ended, paid,
};
use super::catalogue::PLAIN;
use crate::edition::{Money, SquareId};
use crate::game::machine::{Charge, State};
use crate::game::{Account, Ending, Event, Purpose};
use crate::verify::watch::Property;

pub(super) const OPEN_AUCTION: Model = Model {
    name: "open-auction",
    concern: "Three bidders who call out their bids, with no first lap to make.",
    opening: "edition tiny-auction; players boot cat spoon; computers boot cat spoon; \
        option lap free; option auctions open; option rounds 1; given turn spoon; \
        given boot cash 5; given cat cash 4; given spoon cash 3",
    cap: Money::new(6),
    sometimes: &[AUCTION_WON, PRICED_OUT],
    ..PLAIN
};

pub(super) const JAIL_DOUBLES: Model = Model {
    name: "jail-doubles",
    concern: "Tries at a double and the fee after the last, for an owner who still collects rent.",
    opening: "edition tiny-jail; players boot cat; computers boot cat; option jail doubles; \
        option jail-rent on; option rounds 2; given cat lapped; given cat owns 4; \
        given cat jailed 1; given cat holds law 1; given cat cash 0",
    sometimes: &[DOUBLE_FREES, FEE_IS_A_DEBT, CARD_USED, PRISONER_COLLECTS],
    ..PLAIN
};

pub(super) const PRISONER_RETIRES: Model = Model {
    name: "prisoner-retires",
    concern: "Asking to retire before a try, and a clock that may run out in a prisoner's turn.",
    opening: "edition tiny-plain; players boot cat; option jail doubles; option rounds 1; \
        given boot jailed 2",
    has_clock: true,
    sometimes: &[RETIREMENT, RETIREMENT_REFUSED],
    ..PLAIN
};

pub(super) const DOUBLE_GO: Model = Model {
    name: "double-go",
    concern: "Stopping on Go, by dice and by cards that move forward and back.",
    opening: "edition tiny-moves; players boot cat; computers boot cat; option go double; \
        option rounds 1; given turn cat",
    cap: Money::new(6),
    sometimes: &[SALARY_TWICE],
    ..PLAIN
};

pub(super) const EMPTY_PARKING: Model = Model {
    name: "empty-parking",
    concern: "Fines that go to the bank.",
    opening: "edition tiny-money; players boot cat; computers boot cat; option parking empty; \
        option rounds 1",
    always: &[NO_PILE],
    ..PLAIN
};

pub(super) const DEAR_BANK: Model = Model {
    name: "dear-bank",
    concern: "Buildings that sell back for half, and interest on a mortgage.",
    opening: "edition tiny-rents; players boot cat; computers boot cat; option resale half; \
        option interest on; option rounds 1; given turn cat; given cat lapped; given cat owns 2; \
        given cat cash 8",
    cap: Money::new(16),
    sometimes: &[HOTEL, MORTGAGE_LIFTED],
    ..PLAIN
};

pub(super) const FIRST_BANKRUPTCY: Model = Model {
    name: "first-bankruptcy",
    concern: "Dealt deeds that go to a creditor and end the game, with no auctions.",
    opening: "edition tiny-fares; players boot cat spoon; computers boot cat spoon; \
        option deal 1; option auctions off; option estate creditor; option ending first; \
        option rounds 1; given turn cat; given boot owns 6; given cat owns 2; given cat cash 0",
    cap: Money::new(4),
    sometimes: &[DEEDS_INHERITED, BANKRUPTCY_ENDS_IT],
    ..PLAIN
};

pub(super) const HAGGLING: Model = Model {
    name: "haggling",
    concern: "Every counter to every offer of property and cash, three to an offer.",
    opening: "edition tiny-market; players boot cat; computers boot cat; option lap free; \
        option trading cash; option haggling on; option rounds 1; given turn cat; \
        given boot owns 2; given cat owns 4; given cat cash 0",
    cap: Money::new(1),
    sometimes: &[CASH_TRADED, LAST_COUNTER_ACCEPTED],
    ..PLAIN
};

const PRICED_OUT: Property = Property::new("a bidder is out unasked", |moment| {
    moment.saw(|event| matches!(event, Event::PricedOut(_)))
});

const DOUBLE_FREES: Property = Property::new("a double frees a prisoner", |moment| {
    moment.saw(|event| matches!(event, Event::TrySucceeded(_)))
});

const FEE_IS_A_DEBT: Property = Property::new(
    "funds are raised for the fee after a last try",
    |moment| matches!(moment.after.state(), State::InDebt(bill) if matches!(bill.charge, Charge::JailFee(_))),
);

const PRISONER_COLLECTS: Property = Property::new("a jailed owner collects rent", |moment| {
    let is_jailed =
        |to| matches!(to, Account::Player(it) if moment.after.view().turns_to_miss(it) > 0);
    moment.payments().any(|it| matches!(it.purpose, Purpose::Rent(_)) && is_jailed(it.to))
});

const SALARY_TWICE: Property = Property::new("stopping on Go pays twice", |moment| {
    moment.saw(|event| matches!(event, Event::Moved { to: SquareId::GO, .. }))
        && moment.payments().filter(|payment| payment.purpose == Purpose::Salary).count() == 2
});

const NO_PILE: Property =
    Property::new("nothing lies on Free Parking", |moment| moment.after.view().parking().is_zero());

const MORTGAGE_LIFTED: Property = Property::new("a mortgage is lifted", |moment| {
    paid(moment, |purpose| matches!(purpose, Purpose::Redeem(_)))
});

const DEEDS_INHERITED: Property = Property::new("a creditor takes a bankrupt's deeds", |moment| {
    moment.saw(|event| matches!(event, Event::Inherited { .. }))
});

const BANKRUPTCY_ENDS_IT: Property =
    Property::new("the first bankruptcy ends the game", |moment| {
        ended(moment, |verdict| verdict.ending == Ending::Bankruptcy)
    });

const LAST_COUNTER_ACCEPTED: Property = Property::new("a third counter is accepted", |moment| {
    matches!(moment.before.state(), State::Trading(talks) if talks.counters == 3)
        && moment.saw(|event| matches!(event, Event::Traded(..)))
});
