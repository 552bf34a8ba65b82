//! Answering an offer: a person's card for it, and what a computer says to one that it refuses.

use super::command::Command;
use super::cues::Cue;
use super::decision::card;
use super::session::Session;
use super::state::Draft;
use crate::agent::{Rebuff, rebuff};
use crate::app::App;
use crate::app::deed::figure;
use crate::app::models::list;
use crate::app::ui::{Decision, Drawer, Figure, Picture};
use crate::game::{Action, Bundle, Control, Offer, Prompt, Seat, View};
use crate::table::{Brain, Narrator};

impl Draft {
    /// Another's offer, as the one who got it would make it back.
    fn mirroring(maker: Seat, Offer { give, take, .. }: Offer) -> Self {
        let typed = |side: Bundle| {
            if side.cash.is_zero() { String::new() } else { side.cash.pounds().to_string() }
        };
        Self {
            partner: Some(maker),
            picked: give.squares | take.squares,
            cash: [take, give].map(typed),
        }
    }
}

impl Session {
    pub(super) fn answer_to_trade(
        &mut self,
        view: View<'_>,
        Offer { give, take, .. }: Offer,
    ) -> Decision {
        let side = |heading: &str, bundle: Bundle| {
            let mortgage =
                |square| if view.mortgaged().contains(square) { " (mortgaged)" } else { "" };
            let deeds = bundle.squares.iter().map(|square| {
                figure(
                    format!("{}{}", view.edition().square(square).name, mortgage(square)),
                    view.sale_value(square),
                )
            });
            let cash = (!bundle.cash.is_zero()).then(|| figure("Cash", bundle.cash));
            let total =
                Figure { current: true, ..figure(heading, super::trade::value(view, bundle)) };
            std::iter::once(total).chain(deeds).chain(cash).collect::<Vec<_>>()
        };
        let figures = list(side("To get", give).into_iter().chain(side("To give", take)));
        let accept = self.commands.action(view, "Accept", Action::Accept);
        let reject = self.commands.action(view, "Reject", Action::Reject);
        let change =
            (view.counters_left() > 0).then(|| self.commands.choice("Change it", Command::Counter));
        let title =
            format!("{}'s offer", self.names.name(view.offer_maker().unwrap_or(view.turn())));
        let body = super::trade::consequences(view, &self.names).join(" ");
        Decision {
            figures,
            ..card(
                Picture::Handshake,
                title,
                body,
                accept,
                [reject].into_iter().chain(change).collect(),
            )
        }
    }

    /// Opens the offer in hand, to be changed and sent back.
    pub(super) fn begin_counter(&mut self, app: &App) {
        let view = self.table.view();
        if let (Some(maker), Some(Prompt::Trade(offer))) =
            (view.offer_maker(), view.waiting().map(|it| it.prompt))
        {
            self.trade = Draft::mirroring(maker, offer);
            self.open(app, Drawer::Trade);
        }
    }

    /// Why the computer that has a person's offer will not take it. Where it cannot counter, it
    /// says what it would take, and that is made ready as the person's next offer.
    pub(super) fn rebuff(&mut self) -> Option<Cue> {
        let view = self.table.view();
        let (seat, maker) = (view.waiting()?.seat, view.offer_maker()?);
        let Brain::Agent(kind) = self.table.sitters()[seat.index()].brain else { return None };
        let Rebuff { mut why, instead } =
            rebuff(view, kind).filter(|_| view.control(maker) == Control::Person)?;
        if let Some(offer) = instead.filter(|_| view.counters_left() == 0 && maker == view.turn()) {
            let [give, take] =
                [offer.give, offer.take].map(|side| Narrator::bundle(view.edition(), side));
            why += &format!(" I would give {give} for {take}.");
            self.trade = Draft::mirroring(seat, offer);
        }
        Some(Cue::Aside(seat, why))
    }
}
