//! The forms in the middle of the studio's board, and the controls that they are made of.

mod balance;
mod cards;
pub(super) mod effect;
mod groups;
mod money;
pub(super) mod names;
mod pictures;
mod problems;
mod save;
pub(super) mod square;

use super::Desk;
use crate::app::App;
use crate::app::form::{Control, Form, Taken, button, field, words};
use crate::app::ui::StudioTab;
use crate::edition::Money;
use crate::edition::bundle::Bundle;
use crate::edition::remark::{Gravity, Remark, Site};

pub(super) const MEND_FIRST: &str = "Mend its problems first";

pub(super) fn form(app: &App, desk: &Desk, remarks: &[Remark]) -> Form {
    let mut page = Page { form: Form::default(), desk, remarks };
    match (desk.tab, desk.card) {
        (StudioTab::Square, _) => page.square(),
        (StudioTab::Names, _) => page.names(app),
        (StudioTab::Groups, _) => page.groups(),
        (StudioTab::Cards, None) => page.decks(),
        (StudioTab::Cards, Some(card)) => page.card(card),
        (StudioTab::Money, _) => page.money(),
        (StudioTab::Pictures, _) => page.pictures(app),
        (StudioTab::Balance, _) => page.balance(app),
        (StudioTab::Save, _) => page.save(),
        (StudioTab::Problems, _) => page.problems(),
    }
    if !desk.news.is_empty() {
        page.form.row("", [words(&desk.news).main()]);
    }
    page.form
}

/// A form being made.
struct Page<'a> {
    form: Form,
    desk: &'a Desk,
    remarks: &'a [Remark],
}

impl Page<'_> {
    /// Puts what is wrong at these sites under the last row.
    fn remarks_on(&mut self, is_here: impl Fn(Site) -> bool) {
        for Remark { gravity, found, advice, .. } in
            self.remarks.iter().filter(|it| is_here(it.site))
        {
            self.form.remark(format!("{found}; {advice}"), *gravity == Gravity::Fault);
        }
    }

    fn why_not_yet(&self) -> Option<&'static str> {
        self.remarks.iter().any(|remark| remark.gravity == Gravity::Fault).then_some(MEND_FIRST)
    }
}

/// A button that works on the desk.
fn press(text: &str, work: impl Fn(&App, &mut Desk) -> Taken + 'static) -> Control {
    button(text, move |app| {
        let work = |desk: &mut Desk| {
            desk.history.end_stroke();
            desk.news.clear();
            work(app, desk)
        };
        app.at_desk(work).unwrap_or(Ok(()))
    })
}

/// A button that changes the edition, in a way that cannot be refused.
fn change(text: &str, edit: impl Fn(&mut Bundle) + 'static) -> Control {
    press(text, move |_, desk| {
        desk.history.apply(&edit);
        Ok(())
    })
}

/// A field that changes the edition as it is typed in.
fn typed(label: &str, text: &str, edit: impl Fn(&mut Bundle, &str) -> Taken + 'static) -> Control {
    let stroke = label.to_owned();
    field(label, text, move |app, text| {
        let change = |desk: &mut Desk| desk.history.change(Some(&stroke), |now| edit(now, text));
        app.at_desk(change).unwrap_or(Ok(()))
    })
}

/// The same, for a sum.
fn sum(label: &str, value: Money, set: impl Fn(&mut Bundle, Money) + 'static) -> Control {
    typed(label, &value.pounds().to_string(), move |now, text| {
        let currency = now.draft.currency;
        let why_not = || format!("a sum is a whole number, up to {}", currency.write(Money::LIMIT));
        set(now, currency.read(text).ok_or_else(why_not)?);
        Ok(())
    })
}
