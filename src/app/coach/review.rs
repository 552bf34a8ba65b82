//! One player's luck, skill and costliest decisions.

use super::{Lookback, check};
use crate::agent::coach::{Mistake, Review, review};
use crate::app::App;
use crate::app::form::{Control, Form, button, words};
use crate::app::inquiry::Inquiry;
use crate::game::Seat;
use crate::text::counted;

fn press(text: &str, work: impl Fn(&mut Lookback) + 'static) -> Control {
    button(text, move |app| {
        app.looking_back(&work);
        Ok(())
    })
}

impl Lookback {
    pub(super) fn review(&mut self, app: &App, form: &mut Form) {
        let (seats, seat) = (self.game.view().seats(), self.seat);
        let choice = |other: Seat| {
            let choose = press(self.names.name(other), move |it| it.seat = other);
            choose.of(&format!("Player {}", other.index() + 1)).checked(other == seat)
        };
        form.row("", seats.iter().map(choice));
        if self.reviews[seat].is_none() {
            let record = self.record.clone();
            let work = move |stop: &_, tell: &dyn Fn(f32)| {
                review(&record, seat, stop, |it| tell(it as f32))
            };
            self.reviews[seat] = Some(Inquiry::start(app, check, work));
        }
        match &self.reviews[seat] {
            Some(Inquiry::Answered(review)) => self.findings(review, form),
            Some(Inquiry::Lost) => form.say("The review stopped unexpectedly."),
            _ => form.say("The coach is playing on from each decision, many times over…"),
        }
    }

    fn findings(&self, review: &Review, form: &mut Form) {
        let (start, end) = (review.start * 100.0, review.end * 100.0);
        let (name, made) = (self.names.name(self.seat), counted(review.decisions, "decision"));
        let story =
            format!("In {made}, {name}'s chance of winning went from {start:.0}% to {end:.0}%.");
        form.row("", [words(story).main()]);
        let [luck, skill, margin, rest] =
            [review.luck, review.skill.mean, review.skill.margin, review.rest()]
                .map(|it| (it * 100.0).round() + 0.0);
        form.say(format!(
            "Luck gave {luck:+} points. Skill gave {skill:+} (± {margin}), against what the master \
             would have done. The other {rest:+} are the rivals' play, and what the coach cannot explain."
        ));
        if review.mistakes.is_empty() {
            form.row("", [words("No one decision was clearly a mistake.").main()]);
        }
        for (number, mistake) in (1..).zip(&review.mistakes) {
            let &Mistake { index, round, ref made, ref better, lost, ref why, .. } = mistake;
            let (lost, margin) = (lost.mean * 100.0, lost.margin * 100.0);
            let title =
                words(format!("Round {round}: {lost:.0} points lost (± {margin:.0})")).main();
            let show = press("Show it", move |it| it.seek(index)).checked(index == self.entry);
            let weigh = button("What if?", move |app| {
                super::what_if(app, index);
                Ok(())
            });
            let subject = format!("Mistake {number}");
            form.row("", [title.share(3.0), show.of(&subject), weigh.of(&subject)]);
            let lesson = format!("Played: {}.\nBetter: {}.\n{why}", made.words, better.words);
            form.say(self.names.by_name(self.game.view(), &lesson));
        }
    }
}
