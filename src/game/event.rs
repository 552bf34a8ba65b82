//! What the machine reports, and where the reports go.

use serde::{Deserialize, Serialize};

use super::{Account, Buildings, Control, Offer, Seat, SeatSet};
use crate::dice::Throw;
use crate::edition::{CardId, Money, SquareId, SquareSet};

/// Takes the events of a game as they happen. `()` drops them at no cost, and a `Vec` keeps them.
pub trait Sink {
    /// Takes the next event.
    fn emit(&mut self, event: Event);
}

impl Sink for () {
    #[inline(always)]
    fn emit(&mut self, _: Event) {}
}

impl Sink for Vec<Event> {
    fn emit(&mut self, event: Event) {
        self.push(event);
    }
}

impl<S: Sink + ?Sized> Sink for &mut S {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        (**self).emit(event);
    }
}

/// Both sinks take every event.
impl<A: Sink, B: Sink> Sink for (A, B) {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        self.0.emit(event);
        self.1.emit(event);
    }
}

/// Something that happened, in the sight of the whole table: no event gives away a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// A round after the first began.
    RoundBegan,
    /// The dice came to this player, after the game's first turn.
    TurnBegan(Seat),
    /// A player threw the dice.
    Threw(Seat, Throw),
    /// A token went round the board.
    Moved {
        /// Whose token.
        seat: Seat,
        /// Where it was.
        from: SquareId,
        /// Where it landed.
        to: SquareId,
        /// Which way, and how far.
        motion: Motion,
    },
    /// A player finished their first lap (MOVE-5).
    Lapped(Seat),
    /// Money moved. No money moves without this event.
    Paid(Payment),
    /// A player landed on the bank's property before lapping (BUY-2).
    TooEarlyToBuy(Seat, SquareId),
    /// A visitor paid no rent, because of a mortgage (RENT-6) or a jailed owner (RENT-7).
    RentWaived(Seat, SquareId),
    /// A player drew a card.
    Drew(Seat, CardId),
    /// A player turned down a property.
    Declined(Seat, SquareId),
    /// The auction of a property opened.
    AuctionOpened(SquareId),
    /// A player bid or passed, in secret.
    BidSealed(Seat),
    /// A player's bid for a property was opened. `None` is a pass.
    BidShown(Seat, SquareId, Option<Money>),
    /// These players tied at this amount, and bid again.
    Tied(SeatSet, Money),
    /// A declined property stayed with the bank, for want of bidders or of bids.
    Unsold(SquareId),
    /// A player came to own the whole colour group of this street.
    GroupCompleted(Seat, SquareId),
    /// A player has to raise funds for a bill of this size.
    FellIntoDebt(Seat, Money),
    /// A player went bankrupt and left.
    WentBankrupt(Seat),
    /// A player was sent to jail.
    Jailed(Seat, Offence),
    /// A player chose to stay in jail: for two turns, or to throw for a double (HOUSE-8).
    Stayed(Seat),
    /// A player gave back this card to leave jail.
    UsedCard(Seat, CardId),
    /// A jailed player gave up a turn.
    MissedTurn(Seat),
    /// A token moved from jail to Just Visiting.
    Released(Seat),
    /// A player offered a trade.
    Offered(Seat, Offer),
    /// A player accepted the trade or the retirement that was put to them.
    Accepted(Seat),
    /// A player rejected it.
    Rejected(Seat),
    /// The trade that this player offered was carried out.
    Traded(Seat, Offer),
    /// A person asked to retire.
    AskedToRetire(Seat),
    /// A person retired and left.
    Retired(Seat),
    /// A seat was handed to a computer, or back.
    HandedOver(Seat, Control),
    /// The agreed time ran out.
    TimeRanOut,
    /// The game ended.
    Ended(Verdict),
    /// A player gave up a turn only because a card had said so (CARD-10).
    SkippedTurn(Seat),
    /// A player bid for a property in an open auction. `None` is a pass (HOUSE-5).
    BidCalled(Seat, SquareId, Option<Money>),
    /// A player is out of an open auction, as their cash cannot beat the standing bid.
    PricedOut(Seat),
    /// A prisoner threw a double (HOUSE-8).
    TrySucceeded(Seat),
    /// A prisoner did not, and has a try fewer.
    TryFailed(Seat),
    /// A creditor took a bankrupt's properties, and now counts as lapped (HOUSE-9).
    Inherited {
        /// The creditor.
        heir: Seat,
        /// The bankrupt.
        from: Seat,
        /// The properties.
        deeds: SquareSet,
    },
    /// A player answered an offer with this one (TRADE-5).
    Countered(Seat, Offer),
}

/// How a token moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    /// Clockwise, by this many squares.
    Forward(u8),
    /// Anticlockwise, by this many squares.
    Back(u8),
}

/// One movement of money.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Payment {
    /// Who paid.
    pub from: Account,
    /// Who was paid.
    pub to: Account,
    /// How much.
    pub amount: Money,
    /// What for.
    pub purpose: Purpose,
}

/// What a payment was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Purpose {
    /// Reaching or crossing Go.
    Salary,
    /// This tax square.
    Tax(SquareId),
    /// Landing on this property.
    Rent(SquareId),
    /// Obeying this card.
    Card(CardId),
    /// The pile on Free Parking.
    Fines,
    /// This property, at its price.
    Purchase(SquareId),
    /// This property, at auction.
    WinningBid(SquareId),
    /// A building, which left the street with these.
    Build(SquareId, Buildings),
    /// A building sold back, which left the street with these.
    Demolish(SquareId, Buildings),
    /// Mortgaging this property.
    Mortgage(SquareId),
    /// Lifting its mortgage.
    Redeem(SquareId),
    /// Selling it back to the bank.
    Sale(SquareId),
    /// Leaving jail.
    JailFee,
    /// The cash side of a trade.
    Trade,
    /// Everything that a bankrupt owned.
    Liquidation,
    /// All of a bankrupt's cash, for their creditor.
    Bankruptcy,
    /// All of a retiring person's cash.
    Retirement,
    /// All the buildings of a bankrupt whose creditor takes the properties (HOUSE-9).
    Clearance,
}

/// Why a player was sent to jail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Offence {
    /// The third double of a turn (MOVE-3).
    ThirdDouble,
    /// The Go To Jail square (LAND-3).
    Square,
    /// A card.
    Card,
}

/// How a game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Who won. Equals share the win.
    pub winners: SeatSet,
    /// What ended the game.
    pub ending: Ending,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// One player remained (END-1).
    LastPlayer,
    /// The agreed time ran out (END-2).
    Time,
    /// The last round was played (END-6).
    Rounds,
    /// The first bankruptcy left several players, of whom the richest win (HOUSE-10).
    Bankruptcy,
}
