//! The rare things that the models must be seen to reach, and what single models promise.

use crate::edition::{Effect, Money};
use crate::game::machine::{Bill, Input, State};
use crate::game::{
    Account, Action, Buildings, Control, Ending, Event, Offence, Prompt, Purpose, Verdict, Waiting,
};
use crate::verify::watch::{Moment, Property};

pub(super) fn paid(moment: &Moment<'_>, test: impl Fn(Purpose) -> bool) -> bool {
    moment.payments().any(|payment| !payment.amount.is_zero() && test(payment.purpose))
}

pub(super) fn ended(moment: &Moment<'_>, test: impl Fn(Verdict) -> bool) -> bool {
    moment.after.view().verdict().is_some_and(test)
}

fn ruinous_bill(moment: &Moment<'_>, test: impl Fn(&Bill) -> bool) -> bool {
    matches!(moment.before.state(), State::Bankrupt(bill) if test(bill))
}

fn asks(moment: &Moment<'_>, test: impl Fn(Waiting) -> bool) -> bool {
    moment.after.view().waiting().is_some_and(test)
}

fn rent_waived(moment: &Moment<'_>, by_mortgage: bool) -> bool {
    let mortgaged = moment.before.view().mortgaged();
    moment.saw(|event| {
        matches!(event, Event::RentWaived(_, square) if mortgaged.contains(square) == by_mortgage)
    })
}

fn asks_a_prisoner_to_bid(moment: &Moment<'_>) -> bool {
    asks(moment, |Waiting { seat, prompt }| {
        matches!(prompt, Prompt::Bid { .. }) && moment.after.view().turns_to_miss(seat) > 0
    })
}

fn asks_the_decliner_to_bid(moment: &Moment<'_>) -> bool {
    asks(moment, |Waiting { seat, prompt }| {
        matches!(prompt, Prompt::Bid { .. }) && seat == moment.after.view().turn()
    })
}

pub(super) const HOTEL: Property = Property::new("a hotel is built", |moment| {
    paid(moment, |purpose| matches!(purpose, Purpose::Build(_, Buildings::HOTEL)))
});

pub(super) const GROUP_COMPLETED: Property = Property::new("a group is completed", |moment| {
    moment.saw(|event| matches!(event, Event::GroupCompleted(..)))
});

pub(super) const TOO_EARLY: Property = Property::new("a player is too early to buy", |moment| {
    moment.saw(|event| matches!(event, Event::TooEarlyToBuy(..)))
});

pub(super) const RENT: Property = Property::new("rent is paid", |moment| {
    paid(moment, |purpose| matches!(purpose, Purpose::Rent(_)))
});

pub(super) const MORTGAGE_WAIVES_RENT: Property =
    Property::new("a mortgage waives rent", |moment| rent_waived(moment, true));

pub(super) const JAIL_WAIVES_RENT: Property =
    Property::new("a jailed owner goes without rent", |moment| rent_waived(moment, false));

pub(super) const SECOND_TIE: Property = Property::new(
    "an auction ties twice",
    |moment| matches!(moment.before.state(), State::Awarding(lot) if lot.leaders().0.len() > 1),
);

pub(super) const THREE_WAY_TIE: Property = Property::new("three bidders tie", |moment| {
    moment.saw(|event| matches!(event, Event::Tied(tied, _) if tied.len() == 3))
});

pub(super) const PENNILESS_BIDDER: Property =
    Property::new("a player with no cash is not asked to bid", |moment| {
        let view = moment.after.view();
        view.bidders().is_some_and(|(bidders, _)| {
            (view.lapped() - bidders).iter().any(|seat| view.cash(seat) == Money::ZERO)
        })
    });

pub(super) const PRISONER_BIDS: Property =
    Property::new("a jailed player bids", asks_a_prisoner_to_bid);

pub(super) const DECLINER_BIDS: Property =
    Property::new("the decliner bids", asks_the_decliner_to_bid);

pub(super) const ONLY_OTHERS_BID: Property =
    Property::new("neither the decliner nor a jailed player is asked to bid", |moment| {
        !asks_a_prisoner_to_bid(moment) && !asks_the_decliner_to_bid(moment)
    });

pub(super) const AUCTION_WON: Property = Property::new("an auction is won", |moment| {
    paid(moment, |purpose| matches!(purpose, Purpose::WinningBid(_)))
});

pub(super) const DEBT_OUT_OF_TURN: Property =
    Property::new("a player raises funds out of turn", |moment| {
        asks(moment, |Waiting { seat, prompt }| {
            matches!(prompt, Prompt::Debt { .. }) && seat != moment.after.view().turn()
        })
    });

pub(super) const BANKRUPT_OUT_OF_TURN: Property =
    Property::new("a player goes bankrupt out of turn", |moment| {
        ruinous_bill(moment, |bill| bill.debtor != moment.before.view().turn())
    });

pub(super) const BANKRUPT_WITH_BILLS_TO_COME: Property =
    Property::new("a card bankrupts a player before all its bills are paid", |moment| {
        ruinous_bill(moment, |bill| !bill.queue.is_empty())
    });

pub(super) const BANKRUPT_TO_PARKING: Property = Property::new("a fine bankrupts", |moment| {
    ruinous_bill(moment, |bill| bill.creditor == Account::FreeParking)
});

pub(super) const BANKRUPT_WITH_BUILDINGS: Property =
    Property::new("a bankrupt leaves buildings behind", |moment| {
        ruinous_bill(moment, |bill| !moment.before.view().worth(bill.debtor).buildings.is_zero())
    });

pub(super) const BANKRUPT_WITH_A_CARD: Property =
    Property::new("a bankrupt gives back a jail card", |moment| {
        ruinous_bill(moment, |bill| moment.before.view().jail_cards(bill.debtor).next().is_some())
    });

pub(super) const REPAIRS: Property = Property::new("repairs are paid for", |moment| {
    let effect = |card| moment.before.view().edition().card(card).effect;
    paid(
        moment,
        |purpose| matches!(purpose, Purpose::Card(card) if matches!(effect(card), Effect::Repairs { .. })),
    )
});

pub(super) const FINES_TAKEN: Property = Property::new("the fines are collected", |moment| {
    paid(moment, |purpose| purpose == Purpose::Fines)
});

pub(super) const THIRD_DOUBLE: Property = Property::new("a third double jails", |moment| {
    moment.saw(|event| matches!(event, Event::Jailed(_, Offence::ThirdDouble)))
});

pub(super) const CARD_USED: Property = Property::new("a jail card is used", |moment| {
    moment.saw(|event| matches!(event, Event::UsedCard(..)))
});

pub(super) const ALL_IN_JAIL: Property = Property::new("everybody is in jail", |moment| {
    let view = moment.after.view();
    view.in_game().iter().all(|seat| view.turns_to_miss(seat) > 0)
});

pub(super) const CARD_AFTER_CARD: Property = Property::new(
    "a card leads to a card",
    |moment| matches!(moment.before.state(), State::Drawing(progress, _) if progress.draws > 0),
);

pub(super) const SPECIAL_RENT: Property = Property::new("a card sets a rent", |moment| {
    matches!(moment.before.state(), State::Landing(progress) if progress.rent.is_some())
        && matches!(moment.after.state(), State::Billing(_))
});

pub(super) const TURN_SKIPPED: Property = Property::new("a card takes a turn away", |moment| {
    moment.saw(|event| matches!(event, Event::SkippedTurn(_)))
});

pub(super) const CARDS_THROW: Property = Property::new("a card's throw is made", |moment| {
    let view = moment.before.view();
    view.throw_is_due() && view.doubles() == 0 && moment.saw(|it| matches!(it, Event::Threw(..)))
});

pub(super) const NINTH_CARD: Property = Property::new("a ninth card is not drawn", |moment| {
    matches!(moment.before.state(), State::Drawing(progress, _) if progress.draws == 8)
        && !moment.saw(|event| matches!(event, Event::Drew(..)))
});

pub(super) const EMPTY_DECK: Property = Property::new(
    "a deck is found empty",
    |moment| matches!(*moment.before.state(), State::Drawing(_, deck) if moment.before.top_card(deck).is_none()),
);

pub(super) const MORTGAGE_TRADED: Property =
    Property::new("a mortgaged property is traded", |moment| {
        let mortgaged = moment.after.view().mortgaged();
        moment.saw(|event| {
            matches!(event, Event::Traded(_, offer) if mortgaged.overlaps(offer.give.squares))
        })
    });

pub(super) const CASH_TRADED: Property = Property::new("cash changes hands in a trade", |moment| {
    paid(moment, |purpose| purpose == Purpose::Trade)
});

pub(super) const NO_CASH_TRADED: Property =
    Property::new("no cash changes hands in a trade", |moment| !(CASH_TRADED.holds)(moment));

pub(super) const RETIREMENT: Property = Property::new("a person retires", |moment| {
    moment.saw(|event| matches!(event, Event::Retired(_)))
});

pub(super) const RETIREMENT_REFUSED: Property = Property::new("a vote is lost", |moment| {
    matches!(moment.input, Input::Act(_, Action::Reject))
        && matches!(moment.before.state(), State::Voting(..))
});

pub(super) const ONLY_PEOPLE_RETIRE: Property =
    Property::new("no computer retires, or is asked to vote", |moment| {
        let is_computer = |seat| moment.after.view().control(seat) == Control::Computer;
        !moment.saw(|event| matches!(event, Event::Retired(seat) if is_computer(seat)))
            && !asks(moment, |waiting| waiting.prompt == Prompt::Vote && is_computer(waiting.seat))
    });

pub(super) const LAST_PLAYER: Property = Property::new("the last player wins", |moment| {
    ended(moment, |verdict| verdict.ending == Ending::LastPlayer)
});

pub(super) const TIME_ENDS_IT: Property = Property::new("time ends the game", |moment| {
    ended(moment, |verdict| verdict.ending == Ending::Time)
});

pub(super) const ROUNDS_END_IT: Property =
    Property::new("the round limit ends the game", |moment| {
        ended(moment, |verdict| verdict.ending == Ending::Rounds)
    });

pub(super) const SHARED_WIN: Property =
    Property::new("a win is shared", |moment| ended(moment, |verdict| verdict.winners.len() > 1));
