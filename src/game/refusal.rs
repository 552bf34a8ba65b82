//! Why an action is not allowed.

use super::position::Position;
use super::{Action, Auctions, JailTerm};
use crate::Rule;
use crate::edition::Money;

/// The reason that an action was refused. A refused action changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The game is waiting for somebody else.
    #[error("it is another player's decision")]
    NotYourDecision,
    /// The action belongs to another moment, which the rule names.
    #[error("{}", when(*.0))]
    NotNow(Rule),
    /// The player's cash does not cover a payment that the rule asks for.
    #[error("it takes {needed} in cash")]
    ShortOfCash {
        /// The payment.
        needed: Money,
        /// The rule that asks for it.
        rule: Rule,
    },
    /// A bid is below £1 or above the bidder's cash.
    #[error("a bid runs from {} to the bidder's cash", crate::edition::Money::new(1))]
    BidOutOfRange,
    /// A second bid is below the tied amount.
    #[error("the tie was at {0}, and a second bid cannot be less")]
    BidBelowTie(Money),
    /// The square is not the property of the player who would use it as the rule says.
    #[error("that is not this player's property")]
    NotOwned(Rule),
    /// Stations and utilities take no buildings.
    #[error("only streets take buildings")]
    NotAStreet,
    /// The builder lacks part of the colour group.
    #[error("building needs the whole colour group")]
    GroupIncomplete,
    /// Part of the colour group is mortgaged.
    #[error("a street of this group is mortgaged")]
    GroupMortgaged,
    /// The streets of the group would differ by two buildings.
    #[error("the streets of a group must stay within one building of each other")]
    Uneven,
    /// The street has its hotel.
    #[error("nothing comes after a hotel")]
    FullyBuilt,
    /// There is nothing to demolish.
    #[error("there is no building to sell")]
    NoBuildings,
    /// Buildings stand on the colour group.
    #[error("the group's buildings must be sold first")]
    GroupBuiltOn,
    /// The property is mortgaged already.
    #[error("it is mortgaged already")]
    AlreadyMortgaged,
    /// There is no mortgage to lift.
    #[error("it is not mortgaged")]
    NotMortgaged,
    /// The player holds no get-out-of-jail card.
    #[error("it takes a get-out-of-jail card")]
    NoJailCard,
    /// A computer asked to retire.
    #[error("a computer never retires")]
    ComputerRetiring,
    /// The person has asked to retire in this turn before.
    #[error("a player may ask to retire once a turn")]
    AlreadyAsked,
    /// Who is a person cannot change while the people are voting.
    #[error("the vote must finish first")]
    VoteInProgress,
    /// The game is played without trading.
    #[error("this game is played without trading")]
    TradingOff,
    /// The offer names its maker, or somebody who is not in the game.
    #[error("an offer goes to another player in the game")]
    NoSuchPartner,
    /// One of the traders has not lapped.
    #[error("both traders must have passed Go")]
    TraderNotLapped,
    /// The player has made three offers in this turn.
    #[error("three offers a turn is the most")]
    TooManyOffers,
    /// With `trading property`, a side has cash or no property.
    #[error("each side gives at least one property, and no cash")]
    NotPropertyForProperty,
    /// With `trading cash`, both sides have cash, or one has nothing.
    #[error("each side gives something, and only one gives cash")]
    LopsidedTrade,
    /// An open bid does not beat the standing one, or is above the bidder's cash.
    #[error("a bid now runs from {min} to the bidder's cash")]
    OpenBidOutOfRange {
        /// The least bid allowed.
        min: Money,
    },
    /// The offer has been countered three times.
    #[error("three counters to an offer is the most")]
    TooManyCounters,
    /// A counter names somebody other than the offer's maker.
    #[error("a counter goes to the player who made the offer")]
    CounterGoesAstray,
}

impl Refusal {
    /// The rule that the action would break.
    pub fn rule(self) -> Rule {
        match self {
            Self::NotNow(rule) | Self::NotOwned(rule) | Self::ShortOfCash { rule, .. } => rule,
            Self::GameOver => Rule::End1,
            Self::NotYourDecision => Rule::Setup5,
            Self::BidOutOfRange => Rule::Auction2,
            Self::BidBelowTie(_) => Rule::Auction4,
            Self::NotAStreet | Self::GroupIncomplete | Self::GroupMortgaged => Rule::Build2,
            Self::Uneven => Rule::Build3,
            Self::FullyBuilt => Rule::Build5,
            Self::NoBuildings => Rule::Funds2,
            Self::AlreadyMortgaged => Rule::Funds4,
            Self::GroupBuiltOn => Rule::Funds5,
            Self::NotMortgaged => Rule::Funds6,
            Self::NoJailCard => Rule::Jail3,
            Self::AlreadyAsked | Self::VoteInProgress => Rule::End4,
            Self::ComputerRetiring => Rule::End5,
            Self::TradingOff
            | Self::NoSuchPartner
            | Self::TraderNotLapped
            | Self::TooManyOffers => Rule::Trade1,
            Self::NotPropertyForProperty => Rule::Trade2,
            Self::LopsidedTrade => Rule::Trade3,
            Self::OpenBidOutOfRange { .. } => Rule::House5,
            Self::TooManyCounters | Self::CounterGoesAstray => Rule::Trade5,
        }
    }

    /// The refusal of an action that no active state handles.
    pub(super) fn untimely(action: &Action, position: &Position) -> Self {
        let options = position.options;
        Self::NotNow(match action {
            Action::Bid(_) | Action::Pass if options.auctions == Auctions::Off => Rule::House5,
            Action::Roll(_) if position.is_jailed(position.mover) => Rule::House8,
            Action::Pay | Action::UseCard | Action::Stay if options.jail == JailTerm::Doubles => {
                Rule::House8
            }
            Action::Roll(_) => Rule::Move2,
            Action::Buy | Action::Decline => Rule::Buy1,
            Action::Bid(_) | Action::Pass => Rule::Auction2,
            Action::Draw => Rule::Card6,
            Action::Pay | Action::UseCard | Action::Stay => Rule::Jail1,
            Action::End => Rule::Setup5,
            Action::Build(_) => Rule::Build1,
            Action::Redeem(_) => Rule::Funds6,
            Action::Demolish(_) | Action::Mortgage(_) | Action::Sell(_) => Rule::Funds1,
            Action::Retire => Rule::End4,
            Action::Trade(_) | Action::Accept | Action::Reject => Rule::Trade1,
        })
    }
}

/// When the actions of a rule are allowed.
fn when(rule: Rule) -> &'static str {
    match rule {
        Rule::Move2 => "it is not time to throw",
        Rule::Buy1 => "no property is on offer",
        Rule::Auction2 => "no auction is open",
        Rule::Card6 => "no card offers that choice",
        Rule::Jail1 => "that is for a player who has just been sent to jail",
        Rule::Build1 => "building comes after a throw has been played out",
        Rule::Funds6 => "a mortgage is lifted after a throw has been played out",
        Rule::Funds1 => "funds are raised for a purchase, for jail, for a debt, or after a throw",
        Rule::End4 => "a player may ask to retire before a throw, or once it has been played out",
        Rule::Trade1 => "offers are made after a throw has been played out, and answered at once",
        Rule::House5 => "this game is played without auctions",
        Rule::House8 => {
            "a prisoner pays, uses a card or stays as their turn begins, and then throws"
        }
        _ => "the question in hand must be answered first",
    }
}

/// Passes if the condition holds, and is otherwise this refusal.
#[inline]
pub(super) fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
