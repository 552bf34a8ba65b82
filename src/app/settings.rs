//! The settings screen.

use strum::VariantArray;

use super::App;
use super::options::{self, OptionRow};
use super::preferences::{Preferences, TextSize, Tip};
use super::ui::{SettingsAdapter, TableAdapter, Theme};

fn named<V: Copy + VariantArray + Into<&'static str>>() -> Vec<(&'static str, V)> {
    V::VARIANTS.iter().map(|&value| (value.into(), value)).collect()
}

fn rows(now: &Preferences) -> Vec<OptionRow<Preferences>> {
    type Row = OptionRow<Preferences>;
    vec![
        Row::new("Speed", &named(), now.pace, |all, pace| all.pace = pace).because("At any speed, a click or a key skips ahead."),
        Row::new("Motion", &[("Full", false), ("Reduced", true)], now.reduced_motion, |all, reduced| all.reduced_motion = reduced)
            .because("Reduced keeps the pauses, but nothing hops, tumbles or flies."),
        Row::new("Sound", &[("On", false), ("Muted", true)], now.muted, |all, muted| all.muted = muted),
        Row::new("Text size", &named(), now.text_size, |all, size| all.text_size = size),
        Row::new("End my turn", &[("When I own nothing", false), ("Unless I can build", true)], now.brisk_turns, |all, brisk| all.brisk_turns = brisk)
            .because("The second saves clicks: it waits only if there is building, a mortgage to lift or a trade to be had."),
        Row::new("Remarks", &[("On", false), ("Off", true)], now.quiet_computers, |all, quiet| all.quiet_computers = quiet)
            .because("The computers have a word to say at the big moments."),
        Row::new("Tips", &[("Show", false), ("Hide", true)], now.tips_dismissed.len() == Tip::VARIANTS.len(), |all, hide| {
            all.tips_dismissed = Tip::VARIANTS.iter().copied().filter(|_| hide).collect();
        })
        .because("They explain what differs from Monopoly, as it comes up."),
    ]
}

pub(super) fn connect(app: &App) {
    app.ui::<SettingsAdapter>().on_pick(app.handler2(|app, row, value| {
        app.prefer(|all| options::pick(&rows(all), all, row, value));
    }));
    refresh(app);
}

/// Shows the preferences, and applies them to the whole window.
pub(super) fn refresh(app: &App) {
    let (preferences, adapter, theme) =
        (app.preferences.borrow(), app.ui::<SettingsAdapter>(), app.ui::<Theme>());
    adapter.set_options(options::shown(&rows(&preferences), adapter.get_options()));
    app.ui::<TableAdapter>().set_speed(<&str>::from(preferences.pace).into());
    theme.set_still(preferences.reduced_motion);
    theme.set_text_scale(match preferences.text_size {
        TextSize::Normal => 1.0,
        TextSize::Large => 1.13,
        TextSize::Largest => 1.26,
    });
}
