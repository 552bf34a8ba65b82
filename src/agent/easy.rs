//! The first level: a beginner, who means well.

use serde::{Deserialize, Serialize};

use super::judgement::weights::Weights;
use super::judgement::{
    Choice, Dealings, Merit, Outlook, Reason, bid_towards, face, haggle, rounds_left, whole_groups,
};
use super::{Agent, harmless};
use crate::dice::{Generator, Seed};
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::{Action, Bundle, Offer, Prompt, Seat, View, Waiting};

/// With fewer rounds left than this, a group is worth less and less over its price.
const LONG_ENOUGH: u64 = 100;

/// Hoards cash, hunts for bargains at auction, never mortgages by choice, overlooks what its
/// rivals are collecting, and judges a trade by the prices on the deeds.
#[derive(Clone, Debug)]
pub(super) struct Easy {
    memory: Memory,
    reason: Reason,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Memory {
    whim: Generator,
    dealings: Dealings,
}

impl Easy {
    pub fn new(seed: Seed) -> Self {
        let memory = Memory { whim: Generator::new(seed), dealings: Dealings::default() };
        Self { memory, reason: Reason::default() }
    }

    fn choose(&mut self, view: View<'_>, waiting: Waiting) -> Choice {
        let seat = waiting.seat;
        let outlook = Outlook::new(view, seat, &Weights::STEADY);
        let cushion = outlook.typical_price() * 2;
        match waiting.prompt {
            Prompt::Offer(square) => self.consider(&outlook, square),
            Prompt::Bid { square, min, max, .. } => self.bid(&outlook, square, min, max),
            Prompt::Manage => {
                self.swap(view, seat).unwrap_or_else(|| self.build(view, seat, cushion))
            }
            Prompt::Jail if view.jail_cards(seat).next().is_some() => {
                Choice(Action::UseCard, Reason::Hunch("That is what the card is for."))
            }
            Prompt::Jail if view.cash(seat) >= view.edition().jail_fee() + cushion => {
                Choice(Action::Pay, Reason::Hunch("Sitting in jail is no fun."))
            }
            Prompt::Jail => Choice(Action::Stay, Reason::Cushion(cushion)),
            Prompt::Choice { .. } if self.memory.whim.below(2) == 0 => {
                Choice(Action::Draw, Reason::Hunch("The next card might be a lucky one."))
            }
            Prompt::Choice { .. } => {
                Choice(Action::Pay, Reason::Hunch("The next card might be worse."))
            }
            Prompt::Trade(offer) => haggle(view, offer, |terms| judge(view, seat, terms)),
            Prompt::Vote => Choice(Action::Accept, Reason::Vote),
            _ => Choice(harmless(view, waiting), Reason::NothingToDo),
        }
    }

    fn consider(&mut self, outlook: &Outlook<'_>, square: SquareId) -> Choice {
        let (price, merit) = (outlook.view.edition().price(square), outlook.merit(square));
        let is_collecting = matches!(merit, Merit::Completes | Merit::Extends);
        let cushion = if is_collecting { Money::ZERO } else { outlook.typical_price() };
        if outlook.view.cash(outlook.seat) < price + cushion {
            Choice(Action::Decline, Reason::Unaffordable(square))
        } else if !is_collecting && self.memory.whim.below(8) == 0 {
            Choice(Action::Decline, Reason::Hunch("Something better may turn up."))
        } else if is_collecting {
            Choice(Action::Buy, Reason::Worth { square, merit, limit: price })
        } else {
            Choice(Action::Buy, Reason::Hunch("There is cash to spare, and any rent is welcome."))
        }
    }

    fn bid(&mut self, outlook: &Outlook<'_>, square: SquareId, min: Money, max: Money) -> Choice {
        let merit = outlook.merit(square);
        let completes = matches!(merit, Merit::Completes);
        let tenths = if completes { 10 } else { 5 } + self.memory.whim.below(5);
        let price = outlook.view.edition().price(square);
        let limit = tempered(outlook.view, price, Money::new(price.pounds() * tenths / 10));
        let spare = if completes { max } else { Money::new(max.pounds() / 2) };
        match bid_towards(outlook.view, outlook.seat, square, limit.min(spare)) {
            bid if bid < min => Choice(Action::Pass, Reason::Unaffordable(square)),
            bid if completes => Choice(Action::Bid(bid), Reason::Worth { square, merit, limit }),
            bid => Choice(Action::Bid(bid), Reason::Hunch("It would be a bargain at that.")),
        }
    }

    /// Lifts every mortgage before it builds, and spreads its houses thin.
    fn build(&mut self, view: View<'_>, seat: Seat, cushion: Money) -> Choice {
        let spare = view.cash(seat).saturating_sub(cushion);
        let within_means = |square| view.redemption_cost(square) <= spare;
        if let Some(square) = view.redeemable(seat).filter(within_means).first() {
            return Choice(Action::Redeem(square), Reason::Redeem(square));
        }
        let affordable = view.buildable(seat).filter(|street| {
            let next = view.buildings(street).more();
            next.is_some_and(|level| view.building_price(street, level) <= spare)
        });
        if let Some(street) = affordable.iter().min_by_key(|&street| view.buildings(street)) {
            return Choice(
                Action::Build(street),
                Reason::Hunch("Every street should have its share."),
            );
        }
        self.memory.dealings.tick();
        Choice(Action::End, Reason::NothingToDo)
    }

    /// Sees only the plainest trade: one street each way, and a whole group for both.
    fn swap(&mut self, view: View<'_>, seat: Seat) -> Option<Choice> {
        self.memory.dealings.offer(view, seat, |dealings, partners| {
            let wanted_by = |taker, owner| {
                let deeds = view.sellable(owner).iter().map(SquareSet::only);
                deeds.filter(move |&deed| completes(view, taker, deed, SquareSet::EMPTY))
            };
            let mut offers = partners.iter().flat_map(|&partner| {
                wanted_by(seat, partner).flat_map(move |take| {
                    let gives = wanted_by(partner, seat);
                    gives.filter(move |&give| completes(view, seat, take, give)).map(move |give| {
                        Offer {
                            to: view.token(partner),
                            give: Bundle::of(give),
                            take: Bundle::of(take),
                        }
                    })
                })
            });
            let offer = offers.find(|offer| {
                let (got, given) = (face(view, offer.take), face(view, offer.give));
                dealings.is_new(offer) && tempered(view, got, got * 2) >= given.min(got * 2)
            })?;
            Some((offer, Reason::Hunch("That makes a whole colour group for each side.")))
        })
    }
}

/// Whether getting some deeds, and giving others, brings a player a whole group.
fn completes(view: View<'_>, seat: Seat, got: SquareSet, given: SquareSet) -> bool {
    whole_groups(view, (view.holdings(seat) | got) - given).overlaps(got)
}

/// The most to pay for what the bank values at `price`, if a long game would make it worth `most`.
fn tempered(view: View<'_>, price: Money, most: Money) -> Money {
    let rounds = (rounds_left(view) as u64).min(LONG_ENOUGH);
    most.min(price + Money::new(most.saturating_sub(price).pounds() * rounds / LONG_ENOUGH))
}

/// Even a beginner knows that a colour group is worth more than its deeds.
pub(super) fn judge(view: View<'_>, seat: Seat, Offer { give, take, .. }: Offer) -> Choice {
    let (got, given) = (face(view, give), face(view, take));
    let gains_group = completes(view, seat, give.squares, take.squares);
    let maker = view.offer_maker().unwrap_or(view.turn());
    let cedes_group = completes(view, maker, take.squares, give.squares);
    if cedes_group && !gains_group && got < given * 3 {
        Choice(Action::Reject, Reason::Hunch("A whole colour group should cost more than that."))
    } else if gains_group && tempered(view, got, got * 2) >= given {
        Choice(Action::Accept, Reason::Hunch("That completes a colour group."))
    } else {
        let action = if got > given { Action::Accept } else { Action::Reject };
        Choice(action, Reason::FaceValue { got, given })
    }
}

impl Agent for Easy {
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
        let Choice(action, reason) = self.choose(view, waiting);
        self.reason = reason;
        action
    }

    fn reason(&self, view: View<'_>) -> Option<String> {
        self.reason.remark(view)
    }

    fn begin(&mut self, _: View<'_>, _: Seat, seed: Seed) {
        *self = Self::new(seed);
    }

    fn memory(&self) -> serde_json::Value {
        serde_json::json!(self.memory)
    }

    fn recall(&mut self, memory: &serde_json::Value) {
        super::restore(&mut self.memory, memory);
    }
}
