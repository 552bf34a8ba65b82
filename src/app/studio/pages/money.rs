//! The sums that belong to no property, and the currency.

use super::{Page, change, sum, typed};
use crate::app::form::words;
use crate::edition::{Currency, NotASign};

const COMMON_SIGNS: [&str; 6] = ["£", "$", "€", "¥", "kr", "zł"];

impl Page<'_> {
    pub(super) fn money(&mut self) {
        let draft = self.desk.draft();
        let salary = draft.squares[0].kind.figure().unwrap_or_default();
        let cash =
            sum("Starting cash", draft.starting_cash, |now, sum| now.draft.starting_cash = sum);
        let fee = sum("Jail fee", draft.jail_fee, |now, sum| now.draft.jail_fee = sum);
        let sign = typed("Currency sign", &draft.currency.to_string(), |now, text| {
            now.set_currency(text.parse().map_err(|error: NotASign| error.to_string())?);
            Ok(())
        });
        for (title, control, meaning) in [
            ("Starting cash", cash, "What each player begins with."),
            (
                "Salary",
                sum("Salary", salary, |now, sum| now.set_salary(sum)),
                "Paid at Go. Less makes games shorter.",
            ),
            ("Jail fee", fee, "What it costs to leave jail at once."),
            ("Currency sign", sign, "It stands before each sum, on the cards too."),
        ] {
            self.form.row(title, [control, words(format!("  {meaning}")).share(3.0)]);
        }
        let choice = |sign: Currency| {
            change(&sign.to_string(), move |now| now.set_currency(sign))
                .of("Currency")
                .checked(sign == draft.currency)
        };
        self.form.row(" ", COMMON_SIGNS.iter().flat_map(|sign| sign.parse()).map(choice));
    }
}
