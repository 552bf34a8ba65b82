//! What the player has chosen, kept from one run to the next in `settings.json`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::editions::Origin;
use super::{App, stored};
use crate::table::{Brain, Plan};

const FILE: &str = "settings.json";
/// The format's version. `tests/samples/` has a frozen file of each.
const VERSION: u64 = 1;

/// How fast the game is shown.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub(super) enum Pace {
    Relaxed,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl Pace {
    pub fn next(self) -> Self {
        Self::VARIANTS[(self as usize + 1) % Self::VARIANTS.len()]
    }

    /// What every duration is multiplied by.
    pub fn stretch(self) -> f32 {
        match self {
            Self::Relaxed => 1.6,
            Self::Normal => 1.0,
            Self::Fast => 0.4,
            Self::Instant => 0.0,
        }
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub(super) enum TextSize {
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
pub(super) enum Tip {
    FirstLap,
    SealedBids,
    Jail,
    Funds,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    version: u64,
    pub pace: Pace,
    pub reduced_motion: bool,
    pub muted: bool,
    pub text_size: TextSize,
    /// Whether a turn is ended for a player who could only mortgage or sell.
    pub brisk_turns: bool,
    pub tips_dismissed: BTreeSet<Tip>,
    last_plan: Option<Plan>,
    /// The edition for new games, if one has been chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<Origin>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub editions_opened: Vec<Origin>,
    /// Where they are kept: nowhere, if the file there could not be read and so must be left alone.
    #[serde(skip)]
    path: Option<PathBuf>,
}

impl Preferences {
    /// The stored preferences; or the defaults, with what to tell the player.
    pub fn load(folder: Option<&Path>) -> (Self, Option<String>) {
        let Some(path) = folder.map(|folder| folder.join(FILE)) else {
            return (Self::default(), None);
        };
        match stored::read::<Self>(&path, VERSION) {
            Ok(read) => {
                (Self { version: VERSION, path: Some(path), ..read.unwrap_or_default() }, None)
            }
            Err(cause) => {
                let trouble = format!(
                    "The settings in {} cannot be used, and are left as they are: {cause}.",
                    path.display()
                );
                (Self::default(), Some(trouble))
            }
        }
    }

    /// The last set-up, if it is one that can be played.
    pub fn last_plan(&self) -> Option<Plan> {
        let has_bot = |plan: &Plan| plan.sitters.iter().any(|it| it.brain.command().is_some());
        self.last_plan
            .clone()
            .filter(|plan| (2..=6).contains(&plan.sitters.len()) && !has_bot(plan))
    }

    pub fn remember(&mut self, plan: &Plan) {
        // An outside program starts only when the user names it, so it is never remembered.
        if plan.sitters.iter().all(|sitter| matches!(sitter.brain, Brain::Person | Brain::Agent(_)))
        {
            self.last_plan = Some(plan.clone());
        }
    }
}

impl App {
    /// Changes the preferences, shows the change and stores it.
    pub(super) fn prefer(&self, change: impl FnOnce(&mut Preferences)) {
        let mut preferences = self.preferences.borrow_mut();
        change(&mut preferences);
        if let Some(path) = preferences.path.clone()
            && let Err(error) = stored::write(&path, &*preferences)
        {
            // Saying so once is enough.
            preferences.path = None;
            self.notify(format_args!(
                "The settings cannot be kept in {}: {error}.",
                path.display()
            ));
        }
        drop(preferences);
        super::settings::refresh(self);
    }
}
