//! What is counted for each player, and the four ways to win.

use serde::Serialize;

use super::Score;

/// The round score that wins a round (BUNCO-7).
pub const WINNING_SCORE: u16 = 21;

/// One player's five figures (BUNCO-9).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The points of all rounds, won or not.
    pub total: u16,
    /// The points of the latest round.
    pub round_score: u16,
    /// Rounds won.
    pub rounds_won: u16,
    /// Big Buncos thrown.
    pub big_buncos: u16,
    /// Little Buncos thrown.
    pub little_buncos: u16,
}

impl Figures {
    pub(super) fn add(&mut self, score: Score) {
        self.total += score.points();
        self.round_score += score.points();
        self.big_buncos += u16::from(score == Score::BigBunco);
        self.little_buncos += u16::from(score == Score::LittleBunco);
    }

    /// The figure that decides a category.
    pub const fn of(self, category: Category) -> u16 {
        match category {
            Category::Total => self.total,
            Category::RoundsWon => self.rounds_won,
            Category::BigBuncos => self.big_buncos,
            Category::LittleBuncos => self.little_buncos,
        }
    }
}

/// A way to win the game (BUNCO-10).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Category {
    /// The highest total.
    #[strum(to_string = "Highest total")]
    Total,
    /// The most rounds won.
    #[strum(to_string = "Most rounds won")]
    RoundsWon,
    /// The most Big Buncos.
    #[strum(to_string = "Most Big Buncos")]
    BigBuncos,
    /// The most Little Buncos.
    #[strum(to_string = "Most Little Buncos")]
    LittleBuncos,
}

impl Category {
    /// Every category, in the rule book's order.
    pub const ALL: &[Self] = &[Self::Total, Self::RoundsWon, Self::BigBuncos, Self::LittleBuncos];
}
