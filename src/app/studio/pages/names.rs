//! Renaming the streets from a list.

use super::super::refresh;
use super::Page;
use crate::app::App;
use crate::app::models::int;
use crate::app::ui::StudioAdapter;
use crate::edition::edit::listed_names;
use crate::text::counted;

const LISTING: &str = "the list of names";
/// As much of a street's name as the margin has room for.
const MARGIN: usize = 22;

impl Page<'_> {
    pub(super) fn names(&mut self, app: &App) {
        let adapter = app.ui::<StudioAdapter>();
        let (list, before) = (adapter.get_list(), &self.desk.history.before(LISTING).draft);
        let (names, streets) = (listed_names(&list).len(), before.streets().len());
        let tally = match names.checked_sub(streets) {
            None if names == 0 => "Paste or type a list, one name a line.".to_owned(),
            None => format!("{names} of {streets} are renamed."),
            Some(0) => format!("All {streets} are renamed."),
            Some(spare) => {
                format!("All {streets} are renamed, with {} left over.", counted(spare, "name"))
            }
        };
        self.form.say(format!(
            "The streets take these names in order from Go, and the cards follow. {tally}"
        ));

        let mut old = before.streets().iter().map(|street| {
            before.squares[street.index()].name.chars().take(MARGIN).collect::<String>()
        });
        let lines: Vec<_> = list.split('\n').collect();
        let is_spacer =
            |&(index, line): &(usize, &&str)| line.trim().is_empty() && index + 1 < lines.len();
        let beside =
            |line| if is_spacer(&line) { String::new() } else { old.next().unwrap_or_default() };
        let mut margin: Vec<_> = lines.iter().enumerate().map(beside).collect();
        margin.extend(old);
        adapter.set_list_lines(int(margin.len()));
        adapter.set_renamed(margin.join("\n").into());
    }
}

pub(in crate::app::studio) fn take_list(app: &App) {
    let names = listed_names(&app.ui::<StudioAdapter>().get_list());
    app.at_desk(|desk| {
        let refusal = desk.history.change(Some(LISTING), |now| now.rename_streets(&names)).err();
        desk.news = refusal.map(|why| format!("Nothing is renamed, as {why}.")).unwrap_or_default();
    });
    refresh(app);
}
