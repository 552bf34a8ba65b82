//! Named sets of rules: ours, and a family's own.

use super::models::{index, updated};
use super::ui::{RuleSetData, SetupAdapter};
use super::{App, setup};
use crate::game::Options;
use crate::settings::RuleSet;
use crate::text::{is_control, listed};

const MOST_KEPT: usize = 12;
const LONGEST_NAME: usize = 20;

/// A set that comes with the game.
struct BuiltIn {
    name: &'static str,
    about: &'static str,
    /// As after `option` in a scenario.
    settings: &'static [&'static str],
}

const QUICK: BuiltIn = BuiltIn {
    name: "Quick",
    about: "Everybody is dealt three properties, and the first bankruptcy ends the game.",
    settings: &[
        "deal 3",
        "ending first",
        "trading cash",
        "haggling on",
        "auctions open",
        "parking empty",
        "jail-rent on",
        "resale half",
    ],
};

const BUILT_IN: [BuiltIn; 4] = [
    BuiltIn {
        name: "Watson's rules",
        about: "The game as it was written: no buying on the first lap, sealed bids and no trading.",
        settings: &[],
    },
    BuiltIn {
        name: "Family evening",
        about: "Buy from the first throw, swap deeds and haggle, and get double for landing on Go.",
        settings: &["lap free", "trading property", "haggling on", "bidders others", "go double"],
    },
    BuiltIn {
        name: "Classic",
        about: "The rules that most people know: open auctions, doubles out of jail and a harder bank.",
        settings: &[
            "lap free",
            "trading cash",
            "haggling on",
            "auctions open",
            "parking empty",
            "jail-rent on",
            "jail doubles",
            "resale half",
            "interest on",
            "estate creditor",
        ],
    },
    QUICK,
];

impl BuiltIn {
    fn options(&self) -> Options {
        let mut options = Options::default();
        self.settings.iter().flat_map(|it| it.parse()).for_each(|setting| options.set(setting));
        options
    }
}

pub(super) fn quick() -> Options {
    QUICK.options()
}

/// Ours, and then the family's. A set leaves the number of rounds as it is.
pub(super) fn all(app: &App) -> Vec<RuleSet> {
    let rounds = app.plan.borrow().options.rounds;
    let ours =
        BUILT_IN.iter().map(|it| RuleSet { name: it.name.to_owned(), options: it.options() });
    let sets = ours.chain(app.preferences.borrow().rule_sets.clone());
    sets.map(|set| RuleSet { options: Options { rounds, ..set.options }, ..set }).collect()
}

fn typed_name(app: &App) -> String {
    let typed = app.ui::<SetupAdapter>().get_set_name().replace(is_control, " ");
    typed.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The place of the set that the chosen rules are, if they are one. The family's own come first.
fn current(app: &App) -> Option<usize> {
    let options = app.plan.borrow().options;
    all(app).iter().rposition(|set| set.options == options)
}

fn why_not_keep(app: &App) -> Option<String> {
    let (name, sets) = (typed_name(app), all(app));
    let is_taken = sets.iter().any(|set| set.name.to_lowercase() == name.to_lowercase());
    Some(match current(app) {
        Some(same) => format!("These are {} already", sets[same].name),
        None if name.is_empty() => "Type a name first".to_owned(),
        None if name.chars().count() > LONGEST_NAME => {
            format!("A name has up to {LONGEST_NAME} letters")
        }
        None if is_taken => format!("There is a set called {name} already"),
        None if sets.len() >= BUILT_IN.len() + MOST_KEPT => {
            format!("{MOST_KEPT} sets are the most that are kept")
        }
        None => return None,
    })
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<SetupAdapter>();
    adapter.on_pick_set(app.handler1(|app, place| {
        if let Some(set) = all(app).get(index(place)) {
            app.plan.borrow_mut().options = set.options;
        }
        setup::refresh(app);
    }));
    adapter.on_set_name_edited(app.handler(refresh));
    adapter.on_keep_set(app.handler(|app| {
        if why_not_keep(app).is_none() {
            let options = Options { rounds: None, ..app.plan.borrow().options };
            let set = RuleSet { name: typed_name(app), options };
            app.prefer(|preferences| preferences.rule_sets.push(set));
            app.ui::<SetupAdapter>().set_set_name("".into());
            refresh(app);
        }
    }));
    adapter.on_forget_set(app.handler(|app| {
        // The rules stay chosen and the name stays typed, so one press keeps it again.
        if let Some(own) = current(app).and_then(|place| place.checked_sub(BUILT_IN.len())) {
            let name = app.preferences.borrow().rule_sets[own].name.clone();
            app.prefer(|preferences| drop(preferences.rule_sets.remove(own)));
            app.ui::<SetupAdapter>().set_set_name(name.into());
            refresh(app);
        }
    }));
}

pub(super) fn refresh(app: &App) {
    let (adapter, current) = (app.ui::<SetupAdapter>(), current(app));
    let button = |(place, set): (usize, RuleSet)| RuleSetData {
        name: crate::text::plain(set.name).into(),
        chosen: current == Some(place),
    };
    adapter.set_sets(updated(adapter.get_sets(), all(app).into_iter().enumerate().map(button)));
    let rules = Options { rounds: None, ..app.plan.borrow().options }
        .chosen()
        .map(|it| it.row.title.to_lowercase());
    let about = match current.and_then(|place| BUILT_IN.get(place)) {
        Some(set) => set.about.to_owned(),
        None => format!("Your own rules, which differ from Watson's in: {}.", listed(rules)),
    };
    adapter.set_about_set(about.into());
    adapter.set_is_own_set(current.is_some_and(|place| place >= BUILT_IN.len()));
    adapter.set_why_not_keep(why_not_keep(app).unwrap_or_default().into());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_of_every_set_is_an_option() {
        for set in BUILT_IN {
            assert_eq!(set.options().chosen().count(), set.settings.len(), "{}", set.name);
        }
    }
}
