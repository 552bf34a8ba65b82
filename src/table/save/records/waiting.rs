//! What a position is waiting for, under the word that the rules have for it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Cause, absent};
use crate::edition::{CardId, DeckId, Money, SquareId, SquareSet};
use crate::game::machine::{Charge, Resume, Talks};
use crate::game::snapshot::Phase;
use crate::game::{Account, Bundle, Ending, Offer, PerSeat, Seat, SeatSet, Token, Verdict};

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged, try_from = "Value")]
pub(super) enum Waiting {
    /// Stored just as a snapshot has it.
    Plain {
        waiting: Phase,
    },
    ByToken(ByToken),
}

/// serde would say only that neither form fits, and not what is wrong.
impl TryFrom<Value> for Waiting {
    type Error = serde_json::Error;

    fn try_from(record: Value) -> Result<Self, Self::Error> {
        let plain = Phase::deserialize(&record["waiting"]).map(|waiting| Self::Plain { waiting });
        plain.or_else(|_| ByToken::deserialize(record).map(Self::ByToken))
    }
}

/// Those that a save spells in its own way, with players named by token.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "waiting", rename_all = "lowercase")]
pub(super) enum ByToken {
    Bid {
        tie_break: bool,
        bids: Vec<(Token, Money)>,
        to_ask: Vec<Token>,
    },
    Choice {
        card: CardRecord,
        thrown: u8,
        draws: u8,
    },
    Debt {
        debtor: Token,
        creditor: Creditor,
        amount: Money,
        reason: Reason,
        queue: Vec<Token>,
    },
    Trade {
        to: Token,
        give: (SquareSet, Money),
        take: (SquareSet, Money),
        /// For a counter, who made it and how many there have been (TRADE-5).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        counter: Option<(Token, u8)>,
    },
    Vote {
        to_ask: Vec<Token>,
        thrown: bool,
    },
    Over {
        winners: Vec<Token>,
        ending: End,
    },
}

/// A card's deck and its place in that deck's sheet order, both from 0.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct CardRecord(u8, u8);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Creditor {
    Bank,
    FreeParking,
    Player(Token),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Reason {
    Tax(SquareId),
    Rent(SquareId),
    Card(CardRecord),
    /// With the total of the throw that is still to be moved by.
    JailFee(u8),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum End {
    LastPlayer,
    Time,
    Rounds,
    Bankruptcy,
}

/// The tokens, in seat order.
pub(super) struct Seating(pub Vec<Token>);

impl Seating {
    pub fn token(&self, seat: Seat) -> Token {
        self.0[seat.index()]
    }

    pub fn seat(&self, token: Token) -> Result<Seat, Cause> {
        let found = Seat::ALL.into_iter().zip(&self.0).find(|&(_, &seated)| seated == token);
        found.map(|(seat, _)| seat).ok_or_else(|| absent(token))
    }

    fn tokens(&self, seats: SeatSet) -> Vec<Token> {
        seats.iter().map(|seat| self.token(seat)).collect()
    }

    fn seats(&self, tokens: Vec<Token>) -> Result<SeatSet, Cause> {
        tokens.into_iter().map(|token| self.seat(token)).collect()
    }
}

impl ByToken {
    fn trade(Offer { to, give, take }: Offer, counter: Option<(Token, u8)>) -> Self {
        let [give, take] = [give, take].map(|Bundle { squares, cash }| (squares, cash));
        Self::Trade { to, give, take, counter }
    }
}

impl Waiting {
    pub fn of(phase: Phase, seating: &Seating) -> Self {
        Self::ByToken(match phase {
            Phase::Bid { tie_break, bidders, to_ask, bids } => ByToken::Bid {
                tie_break,
                bids: bidders.iter().map(|seat| (seating.token(seat), bids[seat])).collect(),
                to_ask: seating.tokens(to_ask),
            },
            Phase::Choice { card, total, draws } => {
                ByToken::Choice { card: card.into(), thrown: total, draws }
            }
            Phase::Debt { debtor, creditor, amount, charge, queue } => ByToken::Debt {
                debtor: seating.token(debtor),
                creditor: match creditor {
                    Account::Bank => Creditor::Bank,
                    Account::FreeParking => Creditor::FreeParking,
                    Account::Player(seat) => Creditor::Player(seating.token(seat)),
                },
                amount,
                reason: match charge {
                    Charge::Tax(square) => Reason::Tax(square),
                    Charge::Rent(square) => Reason::Rent(square),
                    Charge::Card(card) => Reason::Card(card.into()),
                    Charge::JailFee(thrown) => Reason::JailFee(thrown),
                },
                queue: seating.tokens(queue),
            },
            Phase::Trade(offer) => ByToken::trade(offer, None),
            Phase::Counter(Talks { maker, terms, counters, .. }) => {
                ByToken::trade(terms, Some((seating.token(maker), counters)))
            }
            Phase::Vote { to_ask, resume } => {
                ByToken::Vote { to_ask: seating.tokens(to_ask), thrown: resume == Resume::Managing }
            }
            Phase::Over(Verdict { winners, ending }) => ByToken::Over {
                winners: seating.tokens(winners),
                ending: match ending {
                    Ending::LastPlayer => End::LastPlayer,
                    Ending::Time => End::Time,
                    Ending::Rounds => End::Rounds,
                    Ending::Bankruptcy => End::Bankruptcy,
                },
            },
            waiting => return Self::Plain { waiting },
        })
    }

    pub fn phase(self, seating: &Seating) -> Result<Phase, Cause> {
        let named = match self {
            Self::Plain { waiting } => return Ok(waiting),
            Self::ByToken(named) => named,
        };
        Ok(match named {
            ByToken::Bid { tie_break, bids: made, to_ask } => {
                let (mut bidders, mut bids) = (SeatSet::EMPTY, PerSeat::default());
                for (token, bid) in made {
                    let seat = seating.seat(token)?;
                    bidders.set(seat, true);
                    bids[seat] = bid;
                }
                Phase::Bid { tie_break, bidders, to_ask: seating.seats(to_ask)?, bids }
            }
            ByToken::Choice { card, thrown, draws } => {
                Phase::Choice { card: card.into(), total: thrown, draws }
            }
            ByToken::Debt { debtor, creditor, amount, reason, queue } => Phase::Debt {
                debtor: seating.seat(debtor)?,
                creditor: match creditor {
                    Creditor::Bank => Account::Bank,
                    Creditor::FreeParking => Account::FreeParking,
                    Creditor::Player(token) => Account::Player(seating.seat(token)?),
                },
                amount,
                charge: match reason {
                    Reason::Tax(square) => Charge::Tax(square),
                    Reason::Rent(square) => Charge::Rent(square),
                    Reason::Card(card) => Charge::Card(card.into()),
                    Reason::JailFee(thrown) => Charge::JailFee(thrown),
                },
                queue: seating.seats(queue)?,
            },
            ByToken::Trade { to, give, take, counter } => {
                let [give, take] = [give, take].map(|(squares, cash)| Bundle { squares, cash });
                let terms = Offer { to, give, take };
                let Some((maker, counters)) = counter else { return Ok(Phase::Trade(terms)) };
                let (maker, asked) = (seating.seat(maker)?, seating.seat(to)?);
                Phase::Counter(Talks { maker, asked, terms, counters })
            }
            ByToken::Vote { to_ask, thrown } => Phase::Vote {
                to_ask: seating.seats(to_ask)?,
                resume: if thrown { Resume::Managing } else { Resume::Rolling },
            },
            ByToken::Over { winners, ending } => Phase::Over(Verdict {
                winners: seating.seats(winners)?,
                ending: match ending {
                    End::LastPlayer => Ending::LastPlayer,
                    End::Time => Ending::Time,
                    End::Rounds => Ending::Rounds,
                    End::Bankruptcy => Ending::Bankruptcy,
                },
            }),
        })
    }
}

impl From<CardId> for CardRecord {
    fn from(card: CardId) -> Self {
        Self(card.deck().index() as u8, card.index() as u8)
    }
}

impl From<CardRecord> for CardId {
    fn from(CardRecord(deck, index): CardRecord) -> Self {
        Self::new(DeckId::new(deck), index)
    }
}
