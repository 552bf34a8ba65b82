//! Why an agent did something: the figures that decided it, put into words only when asked for.
//!
//! The sentences name no speaker, so one serves both as a computer's remark and as a hint.

use super::money;
use crate::edition::{DeckId, Money, SquareId};
use crate::game::{Action, Interest, JailTerm, Seat, View};

/// An action, and why.
#[derive(Clone, Copy, Debug)]
pub struct Choice(pub Action, pub Reason);

/// The chief thing that a property would do for its buyer.
#[derive(Clone, Copy, Debug)]
pub enum Merit {
    Completes,
    Blocks(Seat),
    Extends,
    Opens,
    /// This rent.
    Earns(Money),
}

/// Why a trade is turned down.
#[derive(Clone, Copy, Debug)]
pub enum Objection {
    GroupForJunk,
    NoGain,
    TooDear,
    HelpsLeader,
    Lopsided,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Reason {
    #[default]
    NothingToDo,
    Throw,
    Vote,
    Worth {
        square: SquareId,
        merit: Merit,
        limit: Money,
    },
    Bid {
        square: SquareId,
        merit: Merit,
        bid: Money,
        richest: Money,
    },
    Undercut {
        square: SquareId,
        bid: Money,
        richest: Money,
    },
    /// What the rival is expected to spend on it.
    Bait(SquareId, Money),
    Unaffordable(SquareId),
    BetterLeft(SquareId),
    Debt(Money),
    Build {
        street: SquareId,
        rent: Money,
        chance: Option<f64>,
    },
    Redeem(SquareId),
    BetterRents,
    ReadyToBid(Money),
    Cushion(Money),
    Jail {
        leaves: bool,
        gain: Money,
        loss: Money,
    },
    LastTry {
        has_card: bool,
    },
    Card {
        deck: DeckId,
        fine: Money,
        average: f64,
    },
    /// Each side's chance before and after, the speaker's first.
    Trade {
        changes: [(Seat, f64, f64); 2],
        objection: Option<Objection>,
    },
    /// With the most that any rival is expected to bid.
    Foreseen(SquareId, Money),
    Feint(SquareId),
    /// What each side of a trade would fetch from the bank.
    FaceValue {
        got: Money,
        given: Money,
    },
    /// A beginner's thought, with no figures behind it.
    Hunch(&'static str),
}

impl Reason {
    /// The sentence, unless the decision was too plain to remark on.
    pub fn remark(self, view: View<'_>) -> Option<String> {
        (!matches!(self, Self::NothingToDo | Self::Throw)).then(|| self.sentence(view))
    }

    /// The sentence, without the chances of winning that lie behind an answer to an offer.
    #[cfg(any(feature = "gui", test))]
    pub fn in_brief(self, view: View<'_>) -> String {
        let Self::Trade { objection, .. } = self else { return self.sentence(view) };
        format!("{}.", verdict(objection))
    }

    pub fn sentence(self, view: View<'_>) -> String {
        let edition = view.edition();
        let name = |square| &edition.square(square).name;
        match self {
            Self::NothingToDo => "The money is already where it earns the most.".into(),
            Self::Throw => "There is nothing to decide until the dice are thrown.".into(),
            Self::Vote => "A player who retires leaves one rival fewer to beat.".into(),
            Self::Worth { square, merit, limit } => {
                format!("{}, so it is worth up to {limit}.", merit.clause(view, square))
            }
            Self::Bid { square, merit, bid, richest } if bid > richest => {
                format!("{}, and no rival has the cash to match {bid}.", merit.clause(view, square))
            }
            Self::Bid { square, merit, bid, .. } => format!(
                "{}, and {bid} best balances its cost against being outbid.",
                merit.clause(view, square)
            ),
            Self::Undercut { square, bid, richest } if bid > richest => format!(
                "No rival has more than {richest}, so {bid} wins {} at auction, though its price is {}.",
                name(square),
                edition.price(square)
            ),
            Self::Undercut { square, bid, .. } => format!(
                "Bidding {bid} for {} at auction looks better than paying {}.",
                name(square),
                edition.price(square)
            ),
            Self::Bait(square, spent) => format!(
                "{} can do little harm, and a rival who spends {spent} on it has less for what matters.",
                name(square)
            ),
            Self::Unaffordable(square) => {
                format!("There is too little cash to spare for {}.", name(square))
            }
            Self::BetterLeft(square) => {
                format!("{} is worth less than it would take to get it.", name(square))
            }
            Self::Debt(owed) => format!("This gives up the least on the way to raising {owed}."),
            Self::Build { street, rent, chance: Some(chance) } => format!(
                "A rival has a {} chance of landing on {} next, and building takes its rent to {rent}.",
                percent(chance),
                name(street)
            ),
            Self::Build { street, rent, chance: None } => {
                format!("Building takes the rent of {} to {rent}.", name(street))
            }
            Self::Redeem(square) if view.options().interest == Interest::On => {
                format!(
                    "{} earns nothing while mortgaged, which is worse than the interest.",
                    name(square)
                )
            }
            Self::Redeem(square) => {
                format!("{} earns nothing while mortgaged, and there is no interest.", name(square))
            }
            Self::BetterRents => "The same money earns more rent on another property.".into(),
            Self::ReadyToBid(cash) => format!(
                "Nobody may raise funds in an auction, so it pays to have {cash} ready for one."
            ),
            Self::Cushion(cash) => format!("It is wise to keep {cash} in hand for bills."),
            Self::Jail { leaves, gain, loss } => format!(
                "{} out of jail should bring about {gain} and cost about {loss} in rent, so {}.",
                if view.options().jail == JailTerm::Doubles { "A turn" } else { "Two turns" },
                if leaves { "it pays to leave" } else { "leaving is not worth paying for" }
            ),
            Self::LastTry { has_card: true } => {
                "The card saves the fee that a last try would risk.".into()
            }
            Self::LastTry { has_card: false } => {
                "A last try moves the token either way, and a double saves the fee.".into()
            }
            Self::Card { deck, fine, average } => format!(
                "From here the average {} card {} about {}, against a fine of {fine}.",
                edition.deck(deck).name,
                if average < 0.0 { "costs" } else { "brings" },
                money(average.abs())
            ),
            Self::Trade { changes, objection } => trade(view, changes, objection),
            Self::Foreseen(square, top) if top.is_zero() => {
                format!("Nobody else is expected to bid for {}.", name(square))
            }
            Self::Foreseen(square, top) => {
                format!("The best rival bid for {} should be {top}.", name(square))
            }
            Self::Feint(square) => {
                format!(
                    "{} matters little, and letting it go may tempt a rival to bid low.",
                    name(square)
                )
            }
            Self::FaceValue { got, given } => {
                format!("The trade brings {got} and gives up {given}.")
            }
            Self::Hunch(thought) => thought.into(),
        }
    }
}

impl Merit {
    pub fn clause(self, view: View<'_>, square: SquareId) -> String {
        let name = &view.edition().square(square).name;
        let group = view.edition().group_of(square).map_or("", |group| &group.name);
        match self {
            Self::Completes => format!("{name} completes the {group} group"),
            Self::Blocks(rival) => {
                format!("{name} keeps the {} from completing the {group} group", view.token(rival))
            }
            Self::Extends => format!("{name} is a step nearer the whole {group} group"),
            Self::Opens => {
                format!("{name} is a start on the {group} group, which nobody has entered")
            }
            Self::Earns(rent) => {
                format!("{name} earns {rent} a visit and sells back at full price")
            }
        }
    }
}

fn verdict(objection: Option<Objection>) -> &'static str {
    match objection {
        None => "The trade is worth making",
        Some(Objection::GroupForJunk) => "That hands over a whole colour group for too little",
        Some(Objection::NoGain) => "There is too little to gain",
        Some(Objection::TooDear) => "That is too dear for what it is sure to earn in the time left",
        Some(Objection::HelpsLeader) => "That helps the leader too much",
        Some(Objection::Lopsided) => "That is too one-sided",
    }
}

fn trade(view: View<'_>, changes: [(Seat, f64, f64); 2], objection: Option<Objection>) -> String {
    let verdict = verdict(objection);
    let [(own, own_change), (other, other_change)] = changes.map(|(seat, before, after)| {
        (view.token(seat), format!("from {} to {}", percent(before), percent(after)))
    });
    format!(
        "{verdict}: it takes the {own}'s chance of winning {own_change}, and the {other}'s \
         {other_change}."
    )
}

fn percent(chance: f64) -> String {
    format!("{:.0}%", chance.abs() * 100.0)
}
