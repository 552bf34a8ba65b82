//! The card that puts a question to a person.

use slint::Model;

use super::advice::Adviser;
use super::choices::why_not;
use super::coaching::coach;
use super::command::Command;
use super::session::Session;
use super::state::Activity;
use super::throwing::doubles_warning;
use crate::app::App;
use crate::app::deed::figure;
use crate::app::models::{NONE, list, token_index};
use crate::app::ui::{
    Choice, Decision, Drawer, Figure, Picture, Screen, Shell, Stakes, TableAdapter,
};
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::{Account, Action, Auctions, Bundle, Prompt, Seat, Trading, View, Waiting};
use crate::table::Narrator;

pub(super) fn card(
    picture: Picture,
    title: impl Into<String>,
    body: impl Into<String>,
    main: Choice,
    others: Vec<Choice>,
) -> Decision {
    Decision {
        token: NONE,
        picture,
        title: title.into().into(),
        body: body.into().into(),
        main,
        others: list(others),
        ..Decision::default()
    }
}

/// What a slip of a key would cost at a question.
fn stakes(view: View<'_>, Waiting { seat, prompt }: Waiting) -> Stakes {
    // Short of cash, the first answer gives up something that raising funds would get.
    let could_raise = |sum| view.cash(seat) < sum && sum <= view.worth(seat).total();
    match prompt {
        Prompt::Roll => Stakes::Routine,
        Prompt::Manage if view.buildable(seat).is_empty() => Stakes::Routine,
        Prompt::Offer(square) if could_raise(view.edition().price(square)) => Stakes::Costly,
        Prompt::Jail
            if could_raise(view.edition().jail_fee()) && view.jail_cards(seat).next().is_none() =>
        {
            Stakes::Costly
        }
        Prompt::Debt { .. } | Prompt::Trade(_) | Prompt::Vote => Stakes::Costly,
        Prompt::Manage
        | Prompt::Offer(_)
        | Prompt::Bid { .. }
        | Prompt::Choice { .. }
        | Prompt::Jail => Stakes::Weighty,
    }
}

impl Session {
    fn present(&mut self, app: &App, decision: Decision) -> Activity {
        app.ui::<TableAdapter>().set_decision(list([decision]));
        app.ui::<Shell>().set_tip("".into());
        // In an open drawer the clicks come in runs, and none of them answers a new question.
        if self.drawer.open == Drawer::None {
            app.disarm();
        }
        Activity::Asking
    }

    fn present_to(&mut self, app: &App, seat: Seat, decision: Decision) {
        let token = token_index(self.table.view().token(seat));
        self.present(app, Decision { token, who: self.names.name(seat).into(), ..decision });
    }

    pub(super) fn ask(&mut self, app: &App, waiting: Waiting) {
        let game = self.table.game().clone();
        let (view, seat) = (game.view(), waiting.seat);
        // What was typed for one question is no start for another, least of all for another person's.
        if self.last_asked.replace(waiting) != Some(waiting) {
            app.ui::<TableAdapter>().set_bid("".into());
        }
        let decision = match waiting.prompt {
            Prompt::Roll => self.throw(view, seat),
            Prompt::Offer(square) => self.offer(view, seat, square),
            Prompt::Bid { square, min, max, .. } if view.options().auctions == Auctions::Open => {
                self.open_bid(view, square, min..=max)
            }
            Prompt::Bid { square, min, max, tie_break } => {
                self.bid(view, square, (min, max), tie_break)
            }
            Prompt::Choice { fine, deck } => {
                let pay = self.commands.action(view, format!("Pay {fine}"), Action::Pay);
                let draw = self.commands.action(view, "Take a card", Action::Draw);
                let body = format!("The card would be from {}.", view.edition().deck(deck).name);
                card(Picture::Coins, "Pay the fine, or take a card?", body, pay, vec![draw])
            }
            Prompt::Debt { owed, creditor } => self.debt(view, seat, owed, creditor),
            Prompt::Jail => self.jail(view, seat),
            Prompt::Manage => self.manage(view, seat),
            Prompt::Trade(offer) => self.answer_to_trade(view, offer),
            Prompt::Vote => {
                let agree = self.commands.action(view, "Agree", Action::Accept);
                let refuse = self.commands.action(view, "Refuse", Action::Reject);
                let title = format!("May {} retire?", self.names.name(view.turn()));
                card(
                    Picture::Deckchair,
                    title,
                    "All they have would go back to the bank.",
                    agree,
                    vec![refuse],
                )
            }
        };
        let has_a_choice = !matches!(waiting.prompt, Prompt::Roll | Prompt::Vote);
        let hint = has_a_choice.then(|| self.commands.choice("Hint", Command::Hint));
        let others = list(decision.others.iter().chain(hint));
        self.present_to(app, seat, Decision { others, stakes: stakes(view, waiting), ..decision });
        coach(app, view, waiting);
    }

    /// The way to a player's own property, if they have any or could get some back.
    pub(super) fn property_choice(
        &mut self,
        view: View<'_>,
        seat: Seat,
        text: &str,
    ) -> Option<Choice> {
        let worthwhile = !view.holdings(seat).is_empty() || self.table.can_undo();
        worthwhile.then(|| self.commands.choice(text, Command::Open(Drawer::Estate)))
    }

    fn debt(&mut self, view: View<'_>, seat: Seat, owed: Money, creditor: Account) -> Decision {
        let steps = Adviser::way_out_of_debt(self.table.game());
        let named = |verb: &str, pick: fn(Action) -> Option<SquareId>| {
            let squares: SquareSet = steps.iter().copied().filter_map(pick).collect();
            (!squares.is_empty()).then(|| {
                format!("{verb} {}", Narrator::bundle(view.edition(), Bundle::of(squares)))
            })
        };
        let parts = [
            named("mortgage", |action| {
                if let Action::Mortgage(square) = action { Some(square) } else { None }
            }),
            named("sell buildings on", |action| {
                if let Action::Demolish(square) = action { Some(square) } else { None }
            }),
            named(
                "sell",
                |action| if let Action::Sell(square) = action { Some(square) } else { None },
            ),
        ];
        let suggestion =
            format!("Suggested: {}.", parts.into_iter().flatten().collect::<Vec<_>>().join("; "));
        let settle = self.commands.choice("Do that, and pay", Command::Settle);
        let others = self.property_choice(view, seat, "Let me choose").into_iter().collect();
        let figures = [
            figure(format!("Owed to {}", self.names.account(creditor)), owed),
            figure("In hand", view.cash(seat)),
            Figure {
                current: true,
                ..figure("Still to raise", owed.saturating_sub(view.cash(seat)))
            },
        ];
        Decision {
            figures: list(figures),
            ..card(Picture::Coins, "Time to raise funds", suggestion, settle, others)
        }
    }

    fn manage(&mut self, view: View<'_>, seat: Seat) -> Decision {
        let main = match view.throw_is_due() {
            false => self.commands.action(view, "End turn", Action::End),
            true => self.commands.choice("Throw again", Command::ThrowAgain),
        };
        let can_build = !view.buildable(seat).is_empty();
        let mut others: Vec<_> = self
            .property_choice(view, seat, if can_build { "Build" } else { "Properties" })
            .into_iter()
            .collect();
        if view.options().trading != Trading::Off {
            let why_not = if Self::can_trade(view, seat) {
                String::new()
            } else {
                Self::why_no_trade(view, seat)
            };
            others.push(Choice {
                why_not: why_not.into(),
                ..self.commands.choice("Trade", Command::Open(Drawer::Trade))
            });
        }
        let body = [if can_build { "There is room to build." } else { "" }, doubles_warning(view)]
            .join(" ");
        card(Picture::None, "", body.trim(), main, others)
    }

    /// Whether a player who is free to build has anything to do but end.
    pub(super) fn has_something_to_manage(&self, app: &App, seat: Seat) -> bool {
        let view = self.table.view();
        let could_invest =
            !view.buildable(seat).is_empty() || view.holdings(seat).overlaps(view.mortgaged());
        let could_raise = !view.holdings(seat).is_empty() && !app.preferences.borrow().brisk_turns;
        could_invest
            || could_raise
            || Self::can_trade(view, seat)
            || self.table.can_undo()
            || self.drawer.open == Drawer::Estate
    }

    pub(super) fn confirm_retiring(&mut self, app: &App) {
        let game = self.table.game().clone();
        let stay = self.commands.choice("Keep playing", Command::Reconsider);
        let retire = self.commands.action(game.view(), "Yes, retire", Action::Retire);
        let body = "Everything goes back to the bank, and there is no way back in. The other people must agree.";
        self.present_to(
            app,
            game.view().turn(),
            card(Picture::Deckchair, "Retire from the game?", body, stay, vec![retire]),
        );
    }

    pub(super) fn retire_choice(&mut self) -> Choice {
        let why_not = match self.activity {
            Activity::Asking => why_not(self.table.view(), Action::Retire),
            _ => "A person may retire in their own turn (END-4)".to_owned(),
        };
        Choice {
            why_not: why_not.into(),
            ..self.commands.choice("Retire", Command::ConfirmRetiring)
        }
    }

    pub(super) fn offer_to_finish(&mut self, app: &App) -> Activity {
        let finish = self.commands.choice("Finish at once", Command::FinishAtOnce);
        let watch = self.commands.choice("Keep watching", Command::KeepWatching);
        self.present(
            app,
            card(Picture::Deckchair, "Only computers are left", "", finish, vec![watch]),
        )
    }

    pub(super) fn point_to_the_result(&mut self, app: &App) -> Activity {
        let result = self.commands.choice("See the result", Command::Go(Screen::Result));
        self.present(app, card(Picture::Trophy, "The game is over", "", result, Vec::new()))
    }
}
