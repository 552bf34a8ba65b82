//! What the player has chosen, as `settings.json` holds it from one run to the next.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::{IntoStaticStr, VariantArray};

use crate::game::Options;
use crate::table::Plan;

/// The format's version. `tests/samples/` has a frozen file of each.
pub(crate) const VERSION: u64 = 1;
/// Far more than the file ever holds.
const MAX_BYTES: usize = 1 << 20;

/// The folder in which the platform keeps this program's data, unless `TYCOON_HOME` names another.
pub(crate) fn data_folder() -> Option<PathBuf> {
    let usual = || {
        directories::ProjectDirs::from("", "", "Property Tycoon")
            .map(|folders| folders.data_dir().to_owned())
    };
    std::env::var_os("TYCOON_HOME").map(PathBuf::from).or_else(usual)
}

/// How fast the game is shown.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Pace {
    Relaxed,
    #[default]
    Normal,
    Fast,
    Instant,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum TextSize {
    #[default]
    Normal,
    Large,
    Largest,
}

/// A way in which the rules differ from Monopoly's, explained where it first matters.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tip {
    FirstLap,
    SealedBids,
    Jail,
    Funds,
}

/// Where an edition comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Origin {
    BuiltIn(String),
    /// Spreadsheets, or folders of them.
    Files(Vec<PathBuf>),
}

/// Rules that a family has named and kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RuleSet {
    pub name: String,
    pub options: Options,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub version: u64,
    pub pace: Pace,
    pub reduced_motion: bool,
    pub muted: bool,
    pub text_size: TextSize,
    /// Whether a turn is ended for a player who could only mortgage or sell.
    pub brisk_turns: bool,
    pub tips_dismissed: BTreeSet<Tip>,
    pub last_plan: Option<Plan>,
    /// The edition for new games, if one has been chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<Origin>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub editions_opened: Vec<Origin>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rule_sets: Vec<RuleSet>,
    /// Whether the computers keep their remarks to themselves.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub quiet_computers: bool,
    /// For play across machines: `public`, a relay's address, or nothing for no relay;
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relay: Option<String>,
    /// the names at this machine, as they were typed;
    #[serde(skip_serializing_if = "Option::is_none")]
    pub people_here: Option<String>,
    /// and the last host, as an invitation that lets in only those whom it knows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_host: Option<String>,
}

/// Why a file cannot be used as the settings.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SettingsError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not a file of settings")]
    NotSettings,
    #[error("it is from a newer version of the game")]
    Newer,
    #[error("it is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
}

impl Preferences {
    /// Reads a file of this version or an earlier one.
    pub fn read(path: &Path) -> Result<Self, SettingsError> {
        let bytes = crate::file::read(path, MAX_BYTES)?;
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        if is_garbled || !text.trim_start().starts_with('{') {
            return Err(SettingsError::NotSettings);
        }
        let fields: serde_json::Map<String, Value> = serde_json::from_str(&text)?;
        let version = fields.get("version").and_then(Value::as_u64);
        if version.ok_or(SettingsError::NotSettings)? > VERSION {
            return Err(SettingsError::Newer);
        }
        let read: Self = serde_json::from_str(&text)?;
        // Every setting may be left out, so any other program's JSON would pass for the defaults.
        let understood = serde_json::to_value(&read)?;
        let is_a_setting = |field: &String| field != "version" && understood.get(field).is_some();
        if fields.len() > 1 && !fields.keys().any(is_a_setting) {
            return Err(SettingsError::NotSettings);
        }
        Ok(read)
    }

    /// These, changed in whatever way `before` was changed to make `after`.
    #[cfg(feature = "gui")]
    pub fn with_changes(self, before: &Self, after: &Self) -> Self {
        fn one<T: Clone + PartialEq>(own: T, before: &T, after: &T) -> T {
            if after == before { own } else { after.clone() }
        }
        fn many<T: Clone + PartialEq, C>(own: C, before: &C, after: &C) -> C
        where
            C: FromIterator<T>,
            for<'a> &'a C: IntoIterator<Item = &'a T>,
        {
            let has = |all: &C, item: &T| all.into_iter().any(|it| it == item);
            let kept = (&own).into_iter().filter(|it| has(after, it) || !has(before, it));
            let added = after.into_iter().filter(|it| !has(before, it) && !has(&own, it));
            kept.chain(added).cloned().collect()
        }
        Self {
            version: VERSION,
            pace: one(self.pace, &before.pace, &after.pace),
            reduced_motion: one(self.reduced_motion, &before.reduced_motion, &after.reduced_motion),
            muted: one(self.muted, &before.muted, &after.muted),
            text_size: one(self.text_size, &before.text_size, &after.text_size),
            brisk_turns: one(self.brisk_turns, &before.brisk_turns, &after.brisk_turns),
            tips_dismissed: many::<Tip, _>(
                self.tips_dismissed,
                &before.tips_dismissed,
                &after.tips_dismissed,
            ),
            last_plan: one(self.last_plan, &before.last_plan, &after.last_plan),
            edition: one(self.edition, &before.edition, &after.edition),
            editions_opened: many::<Origin, _>(
                self.editions_opened,
                &before.editions_opened,
                &after.editions_opened,
            ),
            rule_sets: many::<RuleSet, _>(self.rule_sets, &before.rule_sets, &after.rule_sets),
            relay: one(self.relay, &before.relay, &after.relay),
            people_here: one(self.people_here, &before.people_here, &after.people_here),
            last_host: one(self.last_host, &before.last_host, &after.last_host),
            quiet_computers: one(
                self.quiet_computers,
                &before.quiet_computers,
                &after.quiet_computers,
            ),
        }
    }
}
