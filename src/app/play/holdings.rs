//! The drawers about property: a deed, the public register, and a player's own estate.

use super::command::Command;
use super::session::Session;
use super::state::Frame;
use crate::app::App;
use crate::app::board::{Livery, condition, livery, rent_words};
use crate::app::deed::deed;
use crate::app::models::{NONE, int, token_index, updated};
use crate::app::ui::{Choice, Holding, TableAdapter};
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::{Action, Buildings, Prompt, Seat, View, Waiting};
use crate::text::capitalised;

/// The properties of a set, group by group.
pub(super) fn in_groups(view: View<'_>, squares: SquareSet) -> impl Iterator<Item = SquareId> {
    view.edition().families().flat_map(move |family| family & squares)
}

pub(super) fn holding(view: View<'_>, square: SquareId, status: String) -> Holding {
    let Livery { band, pattern, .. } = livery(view.edition().draft(), square);
    Holding {
        square: int(square.index()),
        name: view.edition().square(square).name.as_str().into(),
        status: status.into(),
        band,
        pattern,
        owner: view.owner(square).map_or(NONE, |owner| token_index(view.token(owner))),
        ..Holding::default()
    }
}

impl Session {
    /// A button for something that an owner can do, with the rent that the machine says would follow.
    fn property_action(
        &mut self,
        seat: Seat,
        square: SquareId,
        verb: &str,
        sum: Money,
        action: Action,
    ) -> Choice {
        let (game, mut after) = (self.table.game().clone(), self.table.game().clone());
        let allowed = after.step(crate::game::machine::Input::Act(seat, action)).refusal.is_none();
        let detail = match after.view().rent(square) {
            _ if !allowed => "not now".to_owned(),
            Some(rent) => format!("rent {}", rent_words(rent)),
            None if after.view().owner(square).is_none() => "to the bank".to_owned(),
            None => "no rent".to_owned(),
        };
        let sign = if matches!(action, Action::Build(_) | Action::Redeem(_)) { "−" } else { "+" };
        let label = format!("{verb}: {}", game.view().edition().square(square).name).into();
        Choice {
            detail: detail.into(),
            label,
            ..self.commands.action(game.view(), format!("{verb} {sign}{sum}"), action)
        }
    }

    fn own_holding(&mut self, seat: Seat, square: SquareId) -> Holding {
        let game = self.table.game().clone();
        let (view, edition) = (game.view(), game.view().edition());
        let (level, loan) = (view.buildings(square), edition.mortgage_value(square));
        let up = if view.mortgaged().contains(square) {
            self.property_action(
                seat,
                square,
                "Redeem",
                view.redemption_cost(square),
                Action::Redeem(square),
            )
        } else if edition.streets().contains(square) {
            let next = level.more().unwrap_or(level);
            let verb = if next == Buildings::HOTEL { "Hotel" } else { "House" };
            self.property_action(
                seat,
                square,
                verb,
                view.building_price(square, next),
                Action::Build(square),
            )
        } else {
            Choice::default()
        };
        let down = match level {
            Buildings::NONE => {
                self.property_action(seat, square, "Mortgage", loan, Action::Mortgage(square))
            }
            Buildings::HOTEL => self.property_action(
                seat,
                square,
                "Sell hotel",
                view.resale_value(square, level),
                Action::Demolish(square),
            ),
            _ => self.property_action(
                seat,
                square,
                "Sell house",
                view.resale_value(square, level),
                Action::Demolish(square),
            ),
        };
        let sell = self.property_action(
            seat,
            square,
            "Sell",
            view.sale_value(square),
            Action::Sell(square),
        );
        Holding { up, down, sell, ..holding(view, square, capitalised(condition(view, square))) }
    }

    fn undo_choice(&mut self) -> Choice {
        let why_not = if self.table.can_undo() {
            ""
        } else if self.following.is_some() {
            "The others have seen each move, so none can be undone"
        } else {
            "Only building, mortgaging and selling since the last decision can be undone"
        };
        Choice { why_not: why_not.into(), ..self.commands.choice("Undo", Command::Undo) }
    }

    pub(super) fn deed_drawer(&mut self, app: &App) -> Frame {
        let (adapter, square) = (app.ui::<TableAdapter>(), self.drawer.deed.0);
        adapter.set_deed(deed(self.shown.game.view(), &self.names, square));
        let owner = self
            .being_asked()
            .map(|waiting| waiting.seat)
            .filter(|&seat| self.table.view().owner(square) == Some(seat));
        adapter.set_holdings(updated(
            adapter.get_holdings(),
            owner.map(|seat| self.own_holding(seat, square)),
        ));
        let choices = self.table.can_undo().then(|| self.undo_choice()).into_iter().collect();
        let is_property = self.table.view().edition().properties().contains(square);
        Frame { choices, ..Frame::titled(if is_property { "Title deed" } else { "On the board" }) }
    }

    pub(super) fn estate_drawer(&mut self, app: &App) -> Frame {
        let game = self.table.game().clone();
        let (view, edition, adapter) =
            (game.view(), game.view().edition(), app.ui::<TableAdapter>());
        let Waiting { seat, prompt } =
            view.waiting().unwrap_or(Waiting { seat: view.turn(), prompt: Prompt::Manage });
        let (owned, cash) = (view.holdings(seat), view.cash(seat));
        let rows = in_groups(view, owned).map(|square| {
            let family = edition.family(square);
            let name = match edition.group_of(square) {
                Some(group) => &group.name,
                None if edition.stations().contains(square) => "Stations",
                None => "Utilities",
            };
            let first = (family & owned).first() == Some(square);
            let heading = if first {
                format!("{name}: {} of {}", (family & owned).len(), family.len())
            } else {
                String::new()
            };
            Holding { heading: heading.into(), ..self.own_holding(seat, square) }
        });
        let rows: Vec<_> = rows.collect();
        if slint::Model::row_count(&adapter.get_holdings()) > rows.len() {
            app.reclaim_focus();
        }
        adapter.set_holdings(updated(adapter.get_holdings(), rows));
        let needed = match prompt {
            Prompt::Debt { owed, .. } => owed,
            Prompt::Offer(square) => edition.price(square),
            Prompt::Jail => edition.jail_fee(),
            _ => Money::ZERO,
        };
        let note = if needed > cash {
            format!("{cash} in hand, {} still to raise", needed - cash)
        } else {
            format!("{cash} in hand")
        };
        Frame {
            title: format!("{}'s properties", self.names.name(seat)),
            note,
            choices: vec![self.undo_choice()],
        }
    }

    pub(super) fn register_drawer(&mut self, app: &App) -> Frame {
        let (view, adapter) = (self.shown.game.view(), app.ui::<TableAdapter>());
        let row = |square| match view.owner(square) {
            Some(owner) => holding(
                view,
                square,
                format!("{}\n{}", self.names.name(owner), condition(view, square)),
            ),
            None => holding(view, square, format!("For sale at {}", view.edition().price(square))),
        };
        adapter.set_holdings(updated(
            adapter.get_holdings(),
            in_groups(view, view.edition().properties()).map(row),
        ));
        Frame::titled("Who owns what")
    }
}
