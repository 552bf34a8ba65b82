//! Events, in plain sentences.

use serde::{Deserialize, Serialize};

use super::Sitter;
use crate::edition::{Edition, SquareId, SquareSet};
use crate::game::{
    Account, Buildings, Bundle, Control, Event, JailTerm, Motion, Offence, Offer, Payment, Purpose,
    Seat, SeatSet, View,
};
use crate::text::listed;

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sentence {
    /// Who it is chiefly about.
    pub about: Option<Seat>,
    pub text: String,
}

/// Puts events into words, calling each seat by its name.
#[derive(Clone, Debug)]
pub(crate) struct Narrator {
    names: Vec<String>,
}

impl Narrator {
    /// The names, in seat order.
    pub fn new(names: impl IntoIterator<Item = String>) -> Self {
        Self { names: names.into_iter().collect() }
    }

    pub fn of(sitters: &[Sitter]) -> Self {
        Self::new(sitters.iter().map(|sitter| sitter.name.clone()))
    }

    pub fn name(&self, seat: Seat) -> &str {
        self.names.get(seat.index()).map_or("", String::as_str)
    }

    /// `Ada`, `Ada and Max`, or `Ada, Max and Ivy`.
    pub fn names(&self, seats: SeatSet) -> String {
        listed(seats.iter().map(|seat| self.name(seat).to_owned()))
    }

    pub fn account(&self, account: Account) -> &str {
        match account {
            Account::Bank => "the bank",
            Account::FreeParking => "Free Parking",
            Account::Player(seat) => self.name(seat),
        }
    }

    /// An agent's sentence, which knows the players only as `the cat` and `the boot`, with their names.
    pub fn by_name(&self, view: View<'_>, text: &str) -> String {
        let is_gap = |c: char| !c.is_alphanumeric();
        let (mut named, mut words) = (String::new(), text.split_inclusive(is_gap).peekable());
        while let Some(word) = words.next() {
            let next = words.peek().copied().unwrap_or_default();
            let noun = next.trim_end_matches(is_gap);
            match view.seats().iter().find(|&seat| view.token(seat).word() == noun) {
                Some(seat) if matches!(word, "the " | "The ") => {
                    named.extend([self.name(seat), &next[noun.len()..]]);
                    words.next();
                }
                _ => named.push_str(word),
            }
        }
        named
    }

    /// One side of a trade.
    pub fn bundle(edition: &Edition, bundle: Bundle) -> String {
        let squares = bundle.squares.iter().map(|square| edition.square(square).name.clone());
        listed(squares.chain((!bundle.cash.is_zero()).then(|| bundle.cash.to_string())))
    }

    /// Some properties: by name, unless they are many.
    fn deeds(edition: &Edition, squares: SquareSet) -> String {
        match squares.len() {
            1 | 2 => Self::bundle(edition, Bundle::of(squares)),
            many => format!("{many} properties"),
        }
    }

    fn says(&self, seat: Seat, predicate: impl std::fmt::Display) -> Option<Sentence> {
        Some(Sentence { about: Some(seat), text: format!("{} {predicate}", self.name(seat)) })
    }

    /// The sentence for an event, if it is worth one. `view` is the game just after it.
    pub fn tell(&self, event: Event, view: View<'_>) -> Option<Sentence> {
        let edition = view.edition();
        let place = |square: SquareId| &edition.square(square).name;
        let aside = |text| Some(Sentence { about: None, text });
        match event {
            Event::Threw(seat, throw) if throw.is_double() => {
                self.says(seat, format!("threw a double {}", throw.faces()[0]))
            }
            Event::Threw(seat, throw) => self.says(seat, format!("threw {}", throw.total())),
            Event::Moved { seat, to, motion: Motion::Back(_), .. } => {
                self.says(seat, format!("went back to {}", place(to)))
            }
            Event::Moved { seat, to, .. } if to == edition.jail() => {
                self.says(seat, "is just visiting the jail")
            }
            Event::Moved { seat, to, .. } => self.says(seat, format!("reached {}", place(to))),
            Event::Lapped(seat) => self.says(seat, "has done a lap, and may now buy"),
            Event::Paid(payment) => self.tell_payment(payment, edition),
            Event::TooEarlyToBuy(seat, _) => {
                self.says(seat, format!("cannot buy before passing {}", place(SquareId::GO)))
            }
            Event::RentWaived(seat, square) if view.mortgaged().contains(square) => {
                self.says(seat, "paid no rent: it is mortgaged")
            }
            Event::RentWaived(seat, _) => self.says(seat, "paid no rent: the owner is in jail"),
            Event::Drew(seat, card) => {
                self.says(seat, format!("drew “{}”", edition.card(card).text))
            }
            Event::Declined(seat, square) => {
                self.says(seat, format!("turned down {}", place(square)))
            }
            Event::BidShown(seat, _, Some(bid)) | Event::BidCalled(seat, _, Some(bid)) => {
                self.says(seat, format!("bid {bid}"))
            }
            Event::BidShown(seat, _, None) => self.says(seat, "made no bid"),
            Event::BidCalled(seat, _, None) => self.says(seat, "dropped out"),
            Event::PricedOut(seat) => self.says(seat, "has too little cash to beat that"),
            Event::Tied(seats, amount) => {
                aside(format!("{} tied at {amount}, and bid again", self.names(seats)))
            }
            Event::Unsold(square) => aside(format!("{} stays with the bank", place(square))),
            Event::GroupCompleted(seat, street) => {
                self.says(seat, format!("has the whole {} group", edition.group_of(street)?.name))
            }
            Event::FellIntoDebt(seat, owed) => {
                self.says(seat, format!("must raise funds to pay {owed}"))
            }
            Event::Inherited { heir, from, deeds } => self.says(
                heir,
                format!("took over {} from {}", Self::deeds(edition, deeds), self.name(from)),
            ),
            Event::WentBankrupt(seat) => self.says(seat, "is bankrupt"),
            Event::Jailed(seat, Offence::ThirdDouble) => {
                self.says(seat, "went to jail for a third double")
            }
            Event::Jailed(seat, _) => self.says(seat, "went to jail"),
            Event::Stayed(seat) if view.options().jail == JailTerm::Doubles => {
                self.says(seat, "will try for a double")
            }
            Event::Stayed(seat) => self.says(seat, "stays in jail for two turns"),
            Event::TrySucceeded(seat) => self.says(seat, "is out of jail, with no further throw"),
            Event::TryFailed(seat) => self.says(
                seat,
                match view.turns_to_miss(seat) {
                    // With all three, they have since been jailed again.
                    0 | 3 => "is out of tries, and must pay to leave jail".to_owned(),
                    1 => "stays in jail, with one try left".to_owned(),
                    tries => format!("stays in jail, with {tries} tries left"),
                },
            ),
            Event::UsedCard(seat, _) => self.says(seat, "used a card to leave jail"),
            Event::MissedTurn(seat) if view.turns_to_miss(seat) == 0 => {
                self.says(seat, "sat out a last turn, and is free")
            }
            Event::MissedTurn(seat) => self.says(seat, "sat out a turn in jail"),
            Event::SkippedTurn(seat) => self.says(seat, "missed a turn, as the card said"),
            Event::Offered(seat, Offer { to, give, take }) => {
                let (give, take) = (Self::bundle(edition, give), Self::bundle(edition, take));
                self.says(
                    seat,
                    format!("offered {} {give} for {take}", self.name(view.seat_of(to)?)),
                )
            }
            Event::Countered(seat, Offer { give, take, .. }) => {
                let (give, take) = (Self::bundle(edition, give), Self::bundle(edition, take));
                self.says(seat, format!("came back with {give} for {take}"))
            }
            Event::Accepted(seat) => self.says(seat, "agreed"),
            Event::Rejected(seat) => self.says(seat, "said no"),
            Event::AskedToRetire(seat) => self.says(seat, "asked to retire"),
            Event::Retired(seat) => self.says(seat, "retired"),
            Event::HandedOver(seat, Control::Computer) => {
                self.says(seat, "is now played by a computer")
            }
            Event::HandedOver(seat, Control::Person) => {
                self.says(seat, "is now played by a person")
            }
            Event::TimeRanOut => aside("Time is up: this is the last round".to_owned()),
            Event::Ended(verdict) if verdict.winners.len() > 1 => {
                aside(format!("{} share the win", self.names(verdict.winners)))
            }
            Event::Ended(verdict) => self.says(verdict.winners.iter().next()?, "wins"),
            Event::RoundBegan
            | Event::TurnBegan(_)
            | Event::AuctionOpened(_)
            | Event::BidSealed(_)
            | Event::Released(_)
            | Event::Traded(..) => None,
        }
    }

    fn tell_payment(
        &self,
        Payment { from, to, amount, purpose }: Payment,
        edition: &Edition,
    ) -> Option<Sentence> {
        let place = |square: SquareId| &edition.square(square).name;
        let ((Account::Player(seat), _) | (_, Account::Player(seat))) = (from, to) else {
            return None;
        };
        let payee = self.account(to);
        let predicate = match purpose {
            Purpose::Purchase(square) => format!("bought {} for {amount}", place(square)),
            Purpose::WinningBid(square) => format!("won {} at auction for {amount}", place(square)),
            Purpose::Build(street, Buildings::HOTEL) => {
                format!("built a hotel on {} for {amount}", place(street))
            }
            Purpose::Build(street, _) => format!("built a house on {} for {amount}", place(street)),
            Purpose::Demolish(street, left) if left.count() == 4 => {
                format!("sold the hotel on {} for {amount}", place(street))
            }
            Purpose::Demolish(street, _) => {
                format!("sold a house on {} for {amount}", place(street))
            }
            Purpose::Mortgage(square) => format!("mortgaged {} for {amount}", place(square)),
            Purpose::Redeem(square) => {
                format!("lifted the mortgage on {} for {amount}", place(square))
            }
            Purpose::Sale(square) => format!("sold {} to the bank for {amount}", place(square)),
            _ if amount.is_zero() => return None,
            Purpose::Salary => format!("collected a salary of {amount}"),
            Purpose::Tax(square) => format!("paid {amount} for {}", place(square)),
            Purpose::Rent(_) => format!("paid {payee} {amount} in rent"),
            Purpose::Fines => format!("scooped {amount} in fines"),
            Purpose::JailFee => format!("paid {amount} to leave jail"),
            Purpose::Liquidation => format!("sold everything for {amount}"),
            Purpose::Clearance => format!("sold every building for {amount}"),
            Purpose::Card(_) if from == Account::Bank => format!("collected {amount}"),
            Purpose::Card(_) | Purpose::Bankruptcy | Purpose::Retirement => {
                format!("paid {amount} to {payee}")
            }
            Purpose::Trade => return None,
        };
        self.says(seat, predicate)
    }

    /// One sentence for all that a player did to their own property between two positions.
    pub(super) fn sum_up(&self, seat: Seat, before: View<'_>, after: View<'_>) -> Option<Sentence> {
        let kept = after.holdings(seat);
        let changes = [
            ("sold", before.holdings(seat) - kept),
            ("mortgaged", (after.mortgaged() - before.mortgaged()) & kept),
            ("redeemed", (before.mortgaged() - after.mortgaged()) & kept),
            (
                "sold buildings on",
                kept.filter(|street| after.buildings(street) < before.buildings(street)),
            ),
            ("built on", kept.filter(|street| after.buildings(street) > before.buildings(street))),
        ];
        let done = changes.into_iter().filter(|(_, squares)| !squares.is_empty());
        let done: Vec<_> = done
            .map(|(verb, squares)| format!("{verb} {}", Self::deeds(after.edition(), squares)))
            .collect();
        if done.is_empty() { None } else { self.says(seat, done.join("; ")) }
    }
}
