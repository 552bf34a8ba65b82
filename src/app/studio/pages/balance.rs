//! Asking for balance, and what is proposed.

use std::num::NonZeroU32;

use super::super::balancing;
use super::{Page, change, press};
use crate::app::form::{self, words};
use crate::app::{App, rule_sets};
use crate::balance::Proposal;
use crate::edition::GroupId;
use crate::game::Options;
use crate::settings::RuleSet;
use crate::text::{counted, grouped};

/// In rounds; none is any.
const LENGTHS: [u32; 5] = [0, 25, 40, 60, 100];

impl Page<'_> {
    pub(super) fn balance(&mut self, app: &App) {
        let cancel = |text| {
            press(text, |_, desk| {
                desk.balancing.cancel();
                Ok(())
            })
        };
        if let Some(proposal) = self.desk.balancing.proposal() {
            self.proposal(proposal, cancel("Leave it as it was"));
        } else if self.desk.balancing.is_running() {
            self.form.say("The computers are trying other prices and rents.");
            self.form.row("", [cancel("Cancel"), words("").share(2.0)]);
        } else {
            self.wish(app);
        }
    }

    fn wish(&mut self, app: &App) {
        let (now, desk) = (self.desk.history.now(), self.desk);
        let aim = "Looks for round prices and rents that even out the groups, and end half of the \
                   games in so many rounds.";
        let start = press("Balance it", balancing::start).main().unless(self.why_not_yet());
        self.form.row("", [words(aim).share(3.0), start]);
        let length = |rounds| {
            let (wanted, text) = (NonZeroU32::new(rounds), u32::to_string(&rounds));
            let choose = press(if wanted.is_some() { &text } else { "Any" }, move |_, desk| {
                desk.balancing.length = wanted;
                Ok(())
            });
            choose.of("Rounds").checked(wanted == desk.balancing.length)
        };
        self.form.row("Rounds", LENGTHS.map(length));
        let table = |players: usize| {
            let choose = press(&players.to_string(), move |_, desk| {
                desk.trial.players = players;
                Ok(())
            });
            choose.of("Players").checked(players == desk.trial.players)
        };
        self.form.row("Players", (2..=6).map(table));
        let rules = |RuleSet { name, options }| {
            let options = Options { rounds: None, ..options };
            let choose = press(&name, move |_, desk| {
                desk.trial.rules = Some(options);
                Ok(())
            });
            choose.of("Rules").checked(options == desk.trial.rules.unwrap_or_default())
        };
        self.form.grid("Rules", 3, rule_sets::all(app).into_iter().map(rules));
        let pin = |(id, group): (GroupId, &crate::edition::Group)| {
            let streets = now.draft.streets_in(id);
            let is_pinned = now.pinned.contains_all(streets);
            let toggle = change(&group.name, move |now| {
                now.pinned = if is_pinned { now.pinned - streets } else { now.pinned | streets };
            });
            toggle.of(&format!("Pin group {}", id.index() + 1)).checked(is_pinned)
        };
        self.form.grid("Leave alone", 4, (0..).map(GroupId::new).zip(&now.draft.groups).map(pin));
        self.form.row(" ", [words("Or click squares on the board to pin them.")]);
    }

    fn proposal(&mut self, proposal: &Proposal, reject: form::Control) {
        let (edition, count) = (proposal.edition.clone(), proposal.changed.len());
        let accept = press("Accept", move |app, desk| {
            desk.history.apply(|now| now.draft = edition.draft().clone());
            desk.news = format!("{} changed. Undo takes that back.", counted(count, "square"));
            form::turn(app);
            Ok(())
        });
        let accept = accept.main().unless((count == 0).then_some("There is nothing to change"));
        let verdict = format!("It would change {}.", counted(count, "square"));
        self.form.row("", [words(verdict).main().share(1.4), accept, reject.share(1.3)]);
        for shortfall in &proposal.shortfalls {
            self.form.remark(shortfall.trim_end_matches('.').to_owned(), true);
        }
        let games = format!("{} new games", grouped(proposal.after.games));
        self.table(&games, proposal.before.beside(&proposal.after));
        self.form.say("A return is rent over what was invested. In brackets are 95% intervals.");
        if count > 0 {
            self.table("Square", self.desk.balancing.changes());
        }
    }

    fn table(&mut self, subject: &str, rows: Vec<[String; 3]>) {
        let row = |[name, before, after]: [String; 3]| {
            [words(name).share(0.72), words(before), words(after)]
        };
        self.form
            .row("", row([subject, "Before", "After"].map(str::to_owned)).map(form::Control::main));
        rows.into_iter().for_each(|cells| self.form.row("", row(cells)));
    }
}
