//! The choices at one moment, each with its chance; and a new game from there.

use super::{Lookback, check};
use crate::agent::coach::{Prospect, what_if};
use crate::app::App;
use crate::app::form::{Form, Taken, button, words};
use crate::app::inquiry::Inquiry;
use crate::game::Action;
use crate::table::save::Kind;

impl Lookback {
    pub(super) fn choices(&mut self, app: &App, form: &mut Form) {
        let Some(waiting) = self.game.view().waiting() else {
            return form.say(
                "The game is over. Go back to an earlier moment, to see what might have been.",
            );
        };
        let title = format!("Round {}: {} to choose", self.round(), self.names.name(waiting.seat));
        let from_here = button("Play on from here", |app| play_on(app, &[]));
        form.row(
            "",
            [words(title).main().share(2.0), from_here.hint("As a new game, with new dice")],
        );
        let game = self.game.clone();
        let start = || Inquiry::start(app, check, move |stop, _| what_if(&game, stop));
        let prospects = match self.prospects.get_or_insert_with(start) {
            Inquiry::Answered(prospects) => prospects,
            Inquiry::Lost => return form.say("The coach stopped unexpectedly."),
            Inquiry::Open { .. } => return form.say("The coach is playing on from each choice…"),
        };
        for (number, Prospect { course, chance, behind }) in (1..).zip(prospects.iter()) {
            let ([low, high], mean) = (chance.interval().map(|it| it * 100.0), chance.mean * 100.0);
            let standing = match behind.mean * 100.0 {
                _ if number == 1 => String::new(),
                _ if behind.mean <= behind.margin => "\nToo close to call".to_owned(),
                points => format!("\n{points:.1} ± {:.1} behind", behind.margin * 100.0),
            };
            let figures = words(format!("{mean:.1}% ({low:.1} to {high:.1}){standing}")).share(1.7);
            let actions = course.actions.clone();
            let told = self.names.by_name(self.game.view(), &course.words);
            let play = button("Play on", move |app| play_on(app, &actions)).of(&told);
            form.row("", [words(told).main().share(2.8), figures, play]);
        }
        form.say("Each is the chance of winning if all go on to play as the master does, with its 95% interval.");
        if let Some(said) = self.log.get(self.entry).filter(|it| !it.is_empty()) {
            form.say(format!("In the game: {}.", said.join(". ")));
        }
    }
}

fn play_on(app: &App, actions: &[Action]) -> Taken {
    let session = app.session.borrow();
    let branch = app.looking_back(|it| {
        Some(session.as_ref()?.table.branch(&it.game, it.round(), actions, app.take_seed()))
    });
    drop(session);
    if let Some(table) = branch.flatten() {
        let plan = table.plan();
        app.leave(&[Kind::Tycoon], |app| app.sit_at(table, plan));
    }
    Ok(())
}
