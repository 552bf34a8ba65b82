//! The lines that a bot is sent.

use serde::Serialize;

use crate::dice::Seed;
use crate::edition::{Description, Money, SquareId};
use crate::game::{Action, Haggling, Options, Prompt, Seat, SeatSet, Token, View, Waiting};
use crate::notation::position::Standing;

const PROTOCOL: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Message {
    Start {
        protocol: u32,
        you: Token,
        edition: Description,
        options: Options,
        /// Half of the agent's seed: small enough for any JSON reader to hold exactly.
        seed: u32,
    },
    Decide {
        waiting: &'static str,
        legal: Vec<String>,
        #[serde(flatten)]
        particulars: Option<Particulars>,
        turn: Token,
        #[serde(skip_serializing_if = "Option::is_none")]
        rounds_left: Option<u32>,
        #[serde(flatten)]
        standing: Standing,
    },
    End {
        winners: Vec<Token>,
    },
}

/// The fields that only one kind of question has.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Particulars {
    Offer {
        square: SquareId,
    },
    Bid {
        bid: Range,
        square: SquareId,
        tie: bool,
        /// Whose bid stands in an open auction. It is a pound under the least.
        #[serde(skip_serializing_if = "Option::is_none")]
        leader: Option<Token>,
    },
    Choice {
        fine: Money,
        deck: String,
    },
    Debt {
        owed: Money,
    },
    Trade {
        from: Token,
        offer: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        counters_left: Option<u8>,
    },
}

#[derive(Serialize)]
pub(super) struct Range {
    min: Money,
    max: Money,
}

impl Message {
    pub fn start(view: View<'_>, seat: Seat, seed: Seed) -> Self {
        Self::Start {
            protocol: PROTOCOL,
            you: view.token(seat),
            edition: view.edition().describe(),
            options: view.options(),
            seed: seed.0 as u32,
        }
    }

    pub fn decide(view: View<'_>, Waiting { prompt, .. }: Waiting, round: u32) -> Self {
        Self::Decide {
            waiting: prompt.word(),
            legal: view.legal_actions().iter().map(Action::to_string).collect(),
            particulars: Particulars::of(view, prompt),
            turn: view.token(view.turn()),
            // A round limit was told at the start.
            rounds_left: view.rounds_by_clock().and(view.rounds_left()),
            standing: Standing::of(view, round),
        }
    }

    pub fn end(view: View<'_>) -> Self {
        let winners = view.verdict().map_or(SeatSet::EMPTY, |verdict| verdict.winners);
        Self::End { winners: winners.iter().map(|seat| view.token(seat)).collect() }
    }

    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("every key is a string") + "\n"
    }
}

impl Particulars {
    fn of(view: View<'_>, prompt: Prompt) -> Option<Self> {
        Some(match prompt {
            Prompt::Offer(square) => Self::Offer { square },
            Prompt::Bid { square, min, max, tie_break } => {
                // No greater sum can be spelled.
                let bid = Range { min, max: max.min(Money::LIMIT.max(min)) };
                let leader = view.standing_bid().map(|(seat, _)| view.token(seat));
                Self::Bid { bid, square, tie: tie_break, leader }
            }
            Prompt::Choice { fine, deck } => {
                Self::Choice { fine, deck: view.edition().deck(deck).slug() }
            }
            Prompt::Debt { owed, .. } => Self::Debt { owed },
            Prompt::Trade(offer) => Self::Trade {
                from: view.token(view.offer_maker()?),
                offer: Action::Trade(offer).to_string(),
                counters_left: (view.options().haggling == Haggling::On)
                    .then(|| view.counters_left()),
            },
            Prompt::Roll | Prompt::Jail | Prompt::Manage | Prompt::Vote => return None,
        })
    }
}
