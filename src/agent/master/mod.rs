//! The top level. It plays as the expert does, but for where it can see further.
//!
//! A [`Sketch`] is a game in outline, `features` describes one in figures that fit any edition, and
//! the [`Intuition`], learned by self-play in `sim/training`, turns those into chances. A
//! [`Study`] tries trades on the sketch (`dealing`). `reading` foresees sealed bids.
//!
//! Buying, selling, building and jail are left to the expert's arithmetic: one deed is worth less than
//! the network's error, and `docs/agents.md` has what came of trusting it there.

mod dealing;
pub(crate) mod features;
mod intuition;
pub(crate) mod network;
mod reading;
mod sketch;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::judgement::weights::Style;
use super::judgement::{Choice, Dealings, Outlook, Reason, Rivals, haggle};
use super::{Agent, expert, steady};
use crate::dice::Seed;
use crate::game::{Action, Auctions, Event, PerSeat, Prompt, Seat, View, Waiting};
use features::Lens;
pub(crate) use intuition::Intuition;
use reading::Reading;
pub(crate) use sketch::{Manner, Sketch};

/// Trades by the chance of winning that a deal leaves, and outbids those whom it can foresee.
#[derive(Clone, Debug)]
pub(crate) struct Master {
    intuition: Arc<Intuition>,
    /// Whether it makes offers and feints, which need a rival who answers and remembers.
    is_forward: bool,
    memory: Memory,
    reason: Reason,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Memory {
    rivals: Rivals,
    dealings: Dealings,
    reading: Reading,
}

/// One moment of a game, as one player weighs it.
struct Study<'a> {
    view: View<'a>,
    seat: Seat,
    intuition: &'a Intuition,
    lens: Lens,
    sketch: Sketch,
}

impl Master {
    pub fn new(intuition: Arc<Intuition>) -> Self {
        Self { intuition, is_forward: true, memory: Memory::default(), reason: Reason::default() }
    }

    /// One that makes no offers and no feints, for playing on from a position.
    #[cfg(feature = "cli")]
    pub fn reserved(intuition: Arc<Intuition>) -> Self {
        Self { is_forward: false, ..Self::new(intuition) }
    }

    fn choose(&mut self, view: View<'_>, waiting: Waiting) -> Choice {
        let (Memory { rivals, dealings, reading }, seat) = (&mut self.memory, waiting.seat);
        let weights = Style::TUNED.at(view);
        let outlook = || Outlook::new(view, seat, weights);
        let study = || Study::new(&outlook(), &self.intuition, rivals);
        let own = match waiting.prompt {
            Prompt::Offer(square) if self.is_forward => {
                reading.consider(&outlook(), rivals, square)
            }
            Prompt::Bid { square, max, tie_break: false, .. }
                if self.is_forward && view.options().auctions == Auctions::Sealed =>
            {
                reading.bid(&outlook(), rivals, square, max)
            }
            // Between two players, what one gains in chances the other loses.
            Prompt::Manage if self.is_forward && view.in_game().len() > 2 => {
                dealings.offer(view, seat, |made, partners| study().propose(made, partners))
            }
            Prompt::Trade(offer) => Some(haggle(view, offer, study().judge())),
            _ => None,
        };
        own.or_else(|| expert::about_deeds(view, waiting, weights, rivals))
            .unwrap_or_else(|| steady::without_offers(view, waiting, weights, dealings))
    }
}

/// How the master answers any terms from the maker of the offer in hand.
#[cfg(any(feature = "gui", test))]
pub(super) fn judge(view: View<'_>, seat: Seat) -> impl Fn(crate::game::Offer) -> Choice {
    let (intuition, outlook) =
        (Intuition::trained(), Outlook::new(view, seat, Style::TUNED.at(view)));
    move |offer| Study::new(&outlook, &intuition, &Rivals::default()).judge()(offer)
}

impl<'a> Study<'a> {
    fn new(outlook: &Outlook<'a>, intuition: &'a Intuition, rivals: &Rivals) -> Self {
        let (view, seat) = (outlook.view, outlook.seat);
        let manner = |other| match other == seat {
            true => Manner::Masterly,
            false if rivals.passivity(outlook, other) > 0.5 => Manner::Blind,
            false => Manner::Sound,
        };
        let sketch = Sketch::new(view, PerSeat(Seat::ALL.map(manner)));
        Self { view, seat, intuition, lens: Lens::new(view), sketch }
    }

    fn chances(&self, sketch: &Sketch) -> PerSeat<f64> {
        self.intuition.chances(&self.lens, sketch)
    }
}

impl Agent for Master {
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
        let Choice(action, reason) = self.choose(view, waiting);
        self.reason = reason;
        action
    }

    fn reason(&self, view: View<'_>) -> Option<String> {
        self.reason.remark(view)
    }

    fn begin(&mut self, _: View<'_>, _: Seat, _: Seed) {
        (self.memory, self.reason) = Default::default();
    }

    fn is_observant(&self) -> bool {
        true
    }

    fn observe(&mut self, view: View<'_>, events: &[Event]) {
        self.memory.rivals.observe(view, events);
        self.memory.reading.observe(view, events, &self.memory.rivals);
    }

    fn memory(&self) -> serde_json::Value {
        serde_json::json!(self.memory)
    }

    fn recall(&mut self, memory: &serde_json::Value) {
        super::restore(&mut self.memory, memory);
    }
}
