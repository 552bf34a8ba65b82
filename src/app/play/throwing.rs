//! The cards with which a turn begins: a throw, or a choice in jail.

use super::choices::keyed;
use super::command::{Command, THROW};
use super::decision::card;
use super::outlook;
use super::session::Session;
use crate::app::deed::figure;
use crate::app::models::list;
use crate::app::ui::{Decision, Figure, Picture};
use crate::game::{Action, JailRent, JailTerm, Seat, View};
use crate::table::chronicle::Chronicle;

pub(super) fn doubles_warning(view: View<'_>) -> &'static str {
    match view.doubles_in_turn() {
        _ if view.turns_to_miss(view.turn()) > 0 => "Only a double gets you out.",
        _ if !view.throw_is_due() => "",
        2.. => "Another double would mean jail!",
        _ if view.doubles() > 0 => "A double earns another throw.",
        _ => "The card earns another throw.",
    }
}

impl Session {
    pub(super) fn throw(&mut self, view: View<'_>, seat: Seat) -> Decision {
        let text = if view.throw_is_due() { "Throw again" } else { "Throw the dice" };
        let throw = self.commands.action(view, text, THROW);
        let text = if self.looks_ahead { "Hide what lies ahead" } else { "Look ahead" };
        let look = keyed('L', self.commands.choice(text, Command::LookAhead));
        let ahead = if self.looks_ahead { outlook::ahead(view, seat) } else { Vec::new() };
        self.shown.ahead = ahead.iter().map(|it| (it.square, it.total)).collect();
        let heading = ahead
            .first()
            .map(|_| Figure { current: true, ..figure("Throw · chance · square", "") });
        let figures = self
            .news(view, seat)
            .into_iter()
            .chain(heading)
            .chain(ahead.iter().map(|it| it.figure(view)));
        Decision {
            figures: list(figures),
            ..card(Picture::None, "", doubles_warning(view), throw, vec![look])
        }
    }

    /// What has happened to a player since their last turn. After their first throw, nothing has.
    fn news(&self, view: View<'_>, seat: Seat) -> Vec<Figure> {
        let since = Chronicle::of(&self.table).since_last_turn(seat);
        outlook::news(&since, view, seat, &self.names)
    }

    pub(super) fn jail(&mut self, view: View<'_>, seat: Seat) -> Decision {
        let (options, fee) = (view.options(), view.edition().jail_fee());
        let rent = if options.jail_rent == JailRent::Off {
            " and the rent that they would bring"
        } else {
            ""
        };
        let (stay, body) = match (options.jail, view.turns_to_miss(seat)) {
            (JailTerm::Wait, _) => (
                "Stay two turns",
                format!("Leave now, or miss two turns{rent}. Either way, this turn is over."),
            ),
            (_, 1) => (
                "Try for a double",
                format!("This is the last try. If it fails, you pay {fee} and move."),
            ),
            (_, tries) => (
                "Try for a double",
                format!("Leave now and take your turn, or use one of {tries} tries."),
            ),
        };
        let mut choices = vec![
            self.commands.action(view, "Use a card", Action::UseCard),
            self.commands.action(view, format!("Pay {fee}"), Action::Pay),
            self.commands.action(view, stay, Action::Stay),
        ];
        let main = choices.remove(
            choices.iter().position(|choice| choice.why_not.is_empty()).unwrap_or_default(),
        );
        choices.extend(self.property_choice(view, seat, "Raise funds"));
        Decision {
            figures: list(self.news(view, seat)),
            ..card(Picture::Jail, "In jail", body, main, choices)
        }
    }
}
