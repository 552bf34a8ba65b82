//! The top level, which looks one choice ahead to the chance of winning that it leaves.
//!
//! A [`Sketch`] is a game in outline, `features` describes one in figures that fit any edition, and
//! the [`Intuition`], learned by [self-play](crate::sim::training), turns those into chances. A
//! [`Study`] tries each choice on the sketch: `deeds` buys, bids and sells, `dealing` trades, and
//! `layout` places houses and mortgages for the rivals' next throws.

mod dealing;
mod deeds;
pub(crate) mod features;
mod intuition;
mod layout;
pub(crate) mod network;
mod sketch;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::judgement::weights::Style;
use super::judgement::{Choice, Dealings, Family, Outlook, Reason, Rivals, haggle, is_settled, pounds, whole_groups};
use super::{Agent, expert, harmless};
use crate::dice::Seed;
use crate::edition::Money;
use crate::game::{
    Action, Auctions, Event, Interest, JailTerm, PerSeat, Prompt, Resale, Seat, View, Waiting,
};
use features::Lens;
pub(crate) use intuition::Intuition;
use layout::Layout;
pub(crate) use sketch::{Manner, Sketch};

pub(crate) fn knob(index: usize, usual: f64) -> f64 {
    static ALL: std::sync::LazyLock<Vec<Option<f64>>> = std::sync::LazyLock::new(|| {
        (0..60).map(|i| std::env::var(format!("K{i}")).ok().map(|v| v.parse().unwrap())).collect()
    });
    ALL[index].unwrap_or(usual)
}

/// How much better than the expert's choice another must look, in an even game, to be taken. A
/// smaller difference is as likely to be the network's error.
const CAUTION: f64 = 1.0;
/// The turns that staying in jail gives up (JAIL-4).
const SENTENCE: u8 = 2;

/// Tries each choice on a sketch of the game, and takes the one that wins most often.
#[derive(Clone, Debug)]
pub(crate) struct Master {
    intuition: Arc<Intuition>,
    caution: f64,
    makes_offers: bool,
    memory: Memory,
    reason: Reason,
    /// The layout that it is working towards, and the game that it is for. It only saves time.
    aim: Option<(Sketch, Layout)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Memory {
    rivals: Rivals,
    dealings: Dealings,
}

/// One moment of a game, as one player weighs it.
struct Study<'a> {
    view: View<'a>,
    seat: Seat,
    intuition: &'a Intuition,
    rivals: &'a Rivals,
    caution: f64,
    lens: Lens,
    sketch: Sketch,
}

impl Master {
    pub fn new(intuition: Arc<Intuition>) -> Self {
        Self { intuition, caution: knob(0, CAUTION), makes_offers: true, memory: Memory::default(), reason: Reason::default(), aim: None }
    }

    /// One that makes no offers, which take it longest to find.
    #[cfg(feature = "cli")]
    pub fn reserved(intuition: Arc<Intuition>) -> Self {
        Self { makes_offers: false, ..Self::new(intuition) }
    }

    fn choose(&mut self, view: View<'_>, waiting: Waiting) -> Choice {
        let Memory { rivals, dealings } = &mut self.memory;
        let study = Study { caution: self.caution, ..Study::new(view, waiting.seat, &self.intuition, rivals) };
        match waiting.prompt {
            Prompt::Offer(square) => study.consider(square),
            Prompt::Bid { square, min, .. } if view.options().auctions == Auctions::Open => {
                expert::call(&study.outlook(), study.rivals, square, min)
            }
            Prompt::Bid { square, min, max, tie_break } => {
                study.bid(square, if tie_break { min } else { Money::ZERO }, max)
            }
            Prompt::Manage => {
                let search = |made: &_, partners: &_| study.propose(made, partners);
                let offer = self.makes_offers.then(|| dealings.offer(view, study.seat, search)).flatten();
                let choice = offer.unwrap_or_else(|| study.manage(&mut self.aim));
                if choice.0 == Action::End {
                    dealings.tick();
                    self.aim = None;
                }
                choice
            }
            Prompt::Debt { owed, .. } => Choice(
                study.raise(owed, study.sketch).unwrap_or_else(|| harmless(view, waiting)),
                Reason::Debt(owed),
            ),
            Prompt::Jail => study.jail(),
            Prompt::Choice { fine, deck } => study.outlook().fine_or_draw(fine, deck),
            Prompt::Trade(offer) => haggle(view, offer, |terms| study.judge(terms)),
            Prompt::Vote => Choice(Action::Accept, Reason::Vote),
            Prompt::Roll => Choice(harmless(view, waiting), Reason::Throw),
        }
    }
}

/// How the master answers any terms from the maker of the offer in hand.
#[cfg(any(feature = "gui", test))]
pub(super) fn judge(view: View<'_>, seat: Seat) -> impl Fn(crate::game::Offer) -> Choice {
    let (intuition, rivals) = (Intuition::trained(), Rivals::default());
    move |offer| Study::new(view, seat, &intuition, &rivals).judge(offer)
}

impl<'a> Study<'a> {
    fn new(view: View<'a>, seat: Seat, intuition: &'a Intuition, rivals: &'a Rivals) -> Self {
        let manner = |other| match other == seat {
            true => Manner::Masterly,
            false if rivals.passivity(Style::TUNED.at(view), other) > 0.5 => Manner::Blind,
            false => Manner::Sound,
        };
        let sketch = Sketch::new(view, PerSeat(Seat::ALL.map(manner)));
        Self { view, seat, intuition, rivals, caution: CAUTION, lens: Lens::new(view), sketch }
    }

    fn chances(&self, sketch: &Sketch) -> PerSeat<f64> {
        self.intuition.chances(&self.lens, sketch)
    }

    fn chance(&self, sketch: &Sketch) -> f64 {
        self.chances(sketch)[self.seat]
    }

    /// The change in a chance that is too small to believe.
    fn doubt(&self, chance: f64) -> f64 {
        self.caution * (4.0 * chance * (1.0 - chance) + 0.05)
    }

    fn others(&self) -> impl Iterator<Item = Seat> + use<> {
        self.view.in_game().without(self.seat).iter()
    }

    /// The expert's view, for what is only arithmetic.
    fn outlook(&self) -> Outlook<'a> {
        Outlook::new(self.view, self.seat, Style::TUNED.at(self.view))
    }

    fn manage(&self, aim: &mut Option<(Sketch, Layout)>) -> Choice {
        if let Some((_, layout)) = aim.as_ref().filter(|(sketch, _)| *sketch == self.sketch) {
            return self.follow(layout);
        }
        let (options, waiting) = (self.view.options(), Waiting { seat: self.seat, prompt: Prompt::Manage });
        if let Some(bait) = expert::lay_bait(self.view, waiting, Style::TUNED.at(self.view), self.rivals) {
            return bait;
        }
        // Where undoing costs money, a layout must last, and the expert's is made to.
        if options.resale != Resale::Full || options.interest != Interest::Off {
            return self.outlook().arrange();
        }
        // With no houses to pay for, a sale can wait, so it is thought of only on some squares.
        let groups = whole_groups(self.view, self.view.holdings(self.seat));
        let cost = |it: &&Family| it.built_with(f64::MAX).cost;
        let families = self.lens.atlas.families.iter().filter(|it| it.squares.overlaps(groups));
        let (hotels, spare) = (families.map(|it| cost(&it)).sum::<f64>(), self.liquid(self.view.holdings(self.seat) - groups));
        let deeds: f64 = self.lens.atlas.price(groups);
        let builds = !groups.is_empty() && hotels + deeds > spare;
        let takes_stock = builds || self.view.location(self.seat).index().is_multiple_of(5);
        match takes_stock.then(|| self.spare_deed()).flatten() {
            Some(deed) => Choice(self.part_with(deed), Reason::Spare(deed)),
            None if is_settled(self.view, self.seat) => Choice(Action::End, Reason::NothingToDo),
            None => match self.outlook().arrange() {
                usual @ Choice(Action::Sell(deed), _) if self.chance(&self.sketch) - self.chance(&self.sketch.without(self.seat, deed)) <= knob(30, 1e9) * self.doubt(self.chance(&self.sketch)) => usual,
                usual @ Choice(action, _) if knob(10, 1.0) > 0.0 && !matches!(action, Action::Sell(_)) => usual,
                _ => self.follow(&aim.insert((self.sketch, self.layout())).1),
            },
        }
    }

    fn jail(&self) -> Choice {
        let (view, seat, fee) = (self.view, self.seat, self.view.edition().jail_fee());
        if view.options().jail == JailTerm::Doubles || knob(11, 0.0) > 0.0 {
            return self.outlook().jail();
        }
        let has_card = view.jail_cards(seat).next().is_some();
        // A card that is used now might have saved a later fee.
        let free = self.sketch.spent(seat, pounds(fee) * if has_card { 0.5 } else { 1.0 });
        let (leaving, staying) = (self.chance(&free), self.chance(&self.sketch.jailed(seat, SENTENCE)));
        let ahead = |course, chance, otherwise| Reason::Ahead { course, chance, otherwise };
        if leaving <= staying || !(has_card || pounds(fee) <= self.liquid(view.holdings(seat))) {
            return Choice(Action::Stay, ahead("Staying", staying, leaving));
        }
        let action = if has_card { Some(Action::UseCard) } else { self.raise(fee, free) };
        Choice(action.unwrap_or(Action::Pay), ahead("Getting out", leaving, staying))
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
        (self.memory, self.reason, self.aim) = Default::default();
    }

    fn is_observant(&self) -> bool {
        true
    }

    fn observe(&mut self, view: View<'_>, events: &[Event]) {
        self.memory.rivals.observe(view, events);
    }

    fn memory(&self) -> serde_json::Value {
        serde_json::json!(self.memory)
    }

    fn recall(&mut self, memory: &serde_json::Value) {
        super::restore(&mut self.memory, memory);
    }
}
