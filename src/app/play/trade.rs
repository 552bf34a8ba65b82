//! Composing a trade offer by picking deeds.

use slint::Model;

use super::choices::{explained, why_not};
use super::holdings::{holding, in_groups};
use super::session::Session;
use super::state::Frame;
use crate::app::App;
use crate::app::models::{int, texts, token_index, updated};
use crate::app::ui::{Choice, Holding, TableAdapter, TradeSide};
use crate::dice::{Generator, Seed};
use crate::edition::Currency;
use crate::edition::Money;
use crate::game::{Action, Bundle, Event, Offer, Prompt, Refusal, Seat, Trading, View};
use crate::table::Narrator;

/// What the bank would pay for one side of a trade.
pub(super) fn value(view: View<'_>, bundle: Bundle) -> Money {
    bundle.squares.iter().map(|square| view.sale_value(square)).sum::<Money>() + bundle.cash
}

/// The groups that accepting the offer in hand would complete.
pub(super) fn consequences(view: View<'_>, names: &Narrator) -> Vec<String> {
    let mut events = Vec::new();
    if let Some(waiting) =
        view.waiting().filter(|waiting| matches!(waiting.prompt, Prompt::Trade(_)))
    {
        let _ = view.imagine(&mut Generator::new(Seed(0))).act(
            waiting.seat,
            Action::Accept,
            &mut events,
        );
    }
    let completed = |event| match event {
        Event::GroupCompleted(seat, street) => Some(format!(
            "{} would have the whole {} group.",
            names.name(seat),
            view.edition().group_of(street)?.name
        )),
        _ => None,
    };
    events.into_iter().filter_map(completed).collect()
}

/// Who would make an offer now.
pub(super) fn composer(view: View<'_>) -> Seat {
    view.waiting().map_or(view.turn(), |waiting| waiting.seat)
}

/// Those with whom a player could agree some trade. A counter goes only to the offer's maker.
pub(super) fn partners(view: View<'_>, seat: Seat) -> Vec<Seat> {
    let has_deeds = |seat| !view.sellable(seat).is_empty();
    let possible = |partner| match view.options().trading {
        Trading::Cash => has_deeds(seat) || has_deeds(partner),
        _ => has_deeds(seat) && has_deeds(partner),
    };
    view.offer_maker()
        .map_or_else(|| view.trade_partners().filter(possible).into(), |maker| vec![maker])
}

impl Session {
    pub(super) fn can_trade(view: View<'_>, seat: Seat) -> bool {
        !partners(view, seat).is_empty()
    }

    /// The machine's reason for refusing an empty offer to a neighbour says what is lacking.
    pub(super) fn why_no_trade(view: View<'_>, seat: Seat) -> String {
        let neighbour = view
            .trade_partners()
            .next_after(seat)
            .or(view.in_game().next_after(seat))
            .unwrap_or(seat);
        why_not(
            view,
            Action::Trade(Offer {
                to: view.token(neighbour),
                give: Bundle::default(),
                take: Bundle::default(),
            }),
        )
    }

    pub(super) fn trade_drawer(&mut self, app: &App) -> Frame {
        let (game, adapter) = (self.table.game().clone(), app.ui::<TableAdapter>());
        let (view, maker) = (game.view(), composer(game.view()));
        let partners = partners(view, maker);
        let picked = partners.iter().position(|&seat| Some(seat) == self.trade.partner);
        let picked = picked.unwrap_or_default();
        let Some(&partner) = partners.get(picked) else {
            return Frame::titled("There is nobody to trade with");
        };
        let cash = self.trade.cash.each_ref().map(|typed| {
            if typed.is_empty() { Some(Money::ZERO) } else { Currency::present().read(typed) }
        });
        let bundle = |seat, cash: Option<Money>| Bundle {
            squares: self.trade.picked & view.holdings(seat),
            cash: cash.unwrap_or_default(),
        };
        let offer = Offer {
            to: view.token(partner),
            give: bundle(maker, cash[0]),
            take: bundle(partner, cash[1]),
        };

        let old = adapter.get_trade();
        let side = |place: usize, seat, bundle: Bundle| {
            let row = |square| {
                let mortgage = if view.mortgaged().contains(square) { ", mortgaged" } else { "" };
                let why_not = if view.sellable(seat).contains(square) {
                    String::new()
                } else {
                    explained(Refusal::GroupBuiltOn)
                };
                let status = format!("{}{mortgage}", view.sale_value(square));
                Holding {
                    picked: bundle.squares.contains(square),
                    why_not: why_not.into(),
                    ..holding(view, square, status)
                }
            };
            TradeSide {
                token: token_index(view.token(seat)),
                title: format!("{} gives", self.names.name(seat)).into(),
                holdings: updated(
                    old.row_data(place).unwrap_or_default().holdings,
                    in_groups(view, view.holdings(seat)).map(row),
                ),
                cash: self.trade.cash[place].as_str().into(),
                value: format!("Worth {}", value(view, bundle)).into(),
            }
        };
        let sides = [side(0, maker, offer.give), side(1, partner, offer.take)];
        adapter.set_trade(updated(old, sides));
        let names = texts(partners.iter().map(|&seat| self.names.name(seat)));
        adapter.set_partners(updated(adapter.get_partners(), names.iter()));
        adapter.set_partner(int(picked));
        adapter.set_trade_takes_cash(view.options().trading == Trading::Cash);

        let mut proposed = game.clone();
        let _ = proposed.act(maker, Action::Trade(offer), &mut ());
        let send = self.commands.action(view, "Make the offer", Action::Trade(offer));
        let send = if cash.contains(&None) {
            Choice { why_not: "Cash is typed as a whole number".into(), ..send }
        } else {
            send
        };
        let note = if send.why_not.is_empty() {
            consequences(proposed.view(), &self.names).join(" ")
        } else {
            send.why_not.to_string()
        };
        let title = if view.offer_maker().is_some() { "Change the offer" } else { "Offer a trade" };
        Frame { title: title.to_owned(), note, choices: vec![send] }
    }
}
