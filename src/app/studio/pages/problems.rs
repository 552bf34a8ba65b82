//! All that is wrong or odd, each with the way to it.

use super::super::squares::{select, square_of};
use super::{Page, cards, press};
use crate::app::form::words;
use crate::app::ui::StudioTab;
use crate::edition::remark::{Gravity, Remark, Site};
use crate::text::capitalised;

impl Page<'_> {
    pub(super) fn problems(&mut self) {
        if self.remarks.is_empty() {
            self.form.say("No problems, and no warnings.");
        }
        for (number, &Remark { site, gravity, ref found, ref advice, .. }) in
            (1..).zip(self.remarks)
        {
            let show = press("Show", move |app, desk| {
                match site {
                    Site::Group(group) => {
                        desk.turn_to(app, StudioTab::Groups);
                        desk.group = group;
                    }
                    Site::Deck(deck) => {
                        desk.turn_to(app, StudioTab::Cards);
                        desk.deck = deck;
                    }
                    Site::Card(card) => {
                        desk.turn_to(app, StudioTab::Cards);
                        cards::open(app, desk, card);
                    }
                    Site::Board
                    | Site::Square(_)
                    | Site::Name(_)
                    | Site::Price(_)
                    | Site::Rent(..) => {
                        select(app, desk, square_of(site).unwrap_or(desk.square));
                    }
                }
                Ok(())
            });
            let title = if gravity == Gravity::Fault { "Problem" } else { "Warning" };
            let sentence = words(format!("{}; {advice}.", capitalised(found))).share(5.0);
            self.form.row(title, [sentence, show.of(&format!("{title} {number}"))]);
        }
    }
}
