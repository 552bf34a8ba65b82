//! A chosen state or arrow: its rules, its scenarios and its source.

use slint::Model;
use statechart::{Chart, Part, StateKind, Statechart};

use super::MachineView;
use super::sidebar::{entry, heading};
use crate::app::App;
use crate::app::models::{NONE, index, int, list, texts};
use crate::app::ui::{Inspection, Listing, MachineAdapter};
use crate::game::Tycoon;
use crate::study::{CATALOGUE, Exhibit, source};

/// The most scenarios that are listed for one part.
const SCENARIOS: usize = 8;

fn about(chart: &Chart, part: Part) -> String {
    match part {
        Part::State(id) => {
            let storage = (!chart[id].storage.is_empty())
                .then(|| format!(" It stores {}.", chart[id].storage.join(" and ")));
            format!("{}{}", chart[id].about, storage.unwrap_or_default())
        }
        Part::Transition(id) => {
            let (transition, source) = (&chart[id], &chart[chart[id].source]);
            let when = match transition.trigger.words() {
                Some(trigger) => format!("Taken on “{trigger}”"),
                None => "Taken by itself".to_owned(),
            };
            let place = if source.kind == StateKind::Super { "any state inside " } else { "" };
            let guard = transition.guard.as_ref().map_or("", |_| ", if its guard holds");
            let internal = transition.target().map_or(" It exits and enters nothing.", |_| "");
            let order = match chart.has_effect_before_exit(id) {
                true => {
                    " Its effect comes before the exit actions; in plain UML it would follow them."
                }
                false => "",
            };
            format!("{when} in {place}{}{guard}.{internal}{order}", source.name)
        }
    }
}

impl MachineView {
    pub(super) fn show_inspector(&self, app: &App) {
        let adapter = app.ui::<MachineAdapter>();
        let wanted = self
            .picture
            .selected
            .map(|part| (self.picture.number(Some(part)), self.fold_word(part)));
        let shown = adapter.get_inspection().row_data(0);
        // The same one is left alone, so that it stays scrolled to where it was.
        if shown.as_ref().map(|it| (it.part, it.fold.as_str())) != wanted {
            adapter.set_inspection(list(self.picture.selected.map(|part| self.inspect(part))));
        }
    }

    fn fold_word(&self, part: Part) -> &'static str {
        match part {
            Part::State(id) if self.picture.is_folded(id) => "Unfold",
            Part::State(id) if self.picture.chart[id].kind == StateKind::Super => "Fold",
            _ => "",
        }
    }

    fn inspect(&self, part: Part) -> Inspection {
        let chart = &*self.picture.chart;
        // Scenarios are written for Property Tycoon alone.
        let reaching =
            if std::ptr::eq(chart, Tycoon::chart()) { Exhibit::reaching(part) } else { Vec::new() };
        let rules =
            source::rules(chart, part).into_iter().map(|rule| heading(rule.id(), rule.text()));
        let count = format!("{} of {} get here", reaching.len(), CATALOGUE.len());
        let scenarios =
            reaching.iter().take(SCENARIOS).map(|&place| entry(place, &CATALOGUE[place].title, ""));
        let entries =
            rules.chain(reaching.first().map(|_| heading("Scenarios", &count))).chain(scenarios);
        let excerpts = source::excerpts(chart, part).flatten();
        Inspection {
            title: match part {
                Part::State(id) => chart[id].name.as_str().into(),
                Part::Transition(id) => chart.describe(id).into(),
            },
            about: about(chart, part).into(),
            entries: list(entries),
            listings: list(excerpts.map(|excerpt| Listing {
                place: format!("{}:{}", excerpt.path, excerpt.line).into(),
                lines: texts(excerpt.code.lines()),
            })),
            fold: self.fold_word(part).into(),
            example: reaching.first().map_or(NONE, |&place| int(place)),
            part: self.picture.number(Some(part)),
        }
    }

    /// Plays a scenario as far as the chosen state or arrow.
    pub(super) fn show_me(&mut self, app: &App, place: i32) {
        let Some((exhibit, part)) = CATALOGUE.get(index(place)).zip(self.picture.selected) else {
            return;
        };
        if let Some((study, goal)) = exhibit.open().zip(exhibit.reaches(part)) {
            self.open(app, study);
            self.play_to(app, goal);
        }
    }
}
