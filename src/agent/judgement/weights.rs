//! The numbers behind a style of play. None is a sum or a square, so they suit any edition.

use crate::game::View;

/// A set of positive numbers that `tycoon tune` can search.
#[cfg(feature = "cli")]
pub trait Tunable: Copy + Send + Sync {
    /// Each number, with its name.
    fn dials(&mut self) -> Vec<(&'static str, &mut f64)>;
}

/// Declares a struct of numbers that is [`Tunable`].
macro_rules! tunable {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name { $($(#[$doc])* pub $field: f64,)* }

        #[cfg(feature = "cli")]
        impl $crate::agent::judgement::weights::Tunable for $name {
            fn dials(&mut self) -> Vec<(&'static str, &mut f64)> {
                vec![$((stringify!($field), &mut self.$field)),*]
            }
        }
    };
}
pub(super) use tunable;

tunable! {
    /// What a player cares about, and how much.
    Weights {
        /// The rounds of bare rent that a property is valued at.
        rent_rounds,
        /// The rounds of built-up rent that a whole colour group is valued at.
        group_rounds,
        /// The further rounds of bare rent, if nobody is going to complete a group.
        calm_rent_rounds,
        /// The further rounds of a group's rent, if nobody is going to complete another.
        calm_group_rounds,
        /// How soon more rent stops mattering, as a game can be won only once.
        satiety,
        /// Its chance of getting each unsold property, against an even share.
        own_share,
        /// A rival's chance of the same.
        rival_share,
        /// How much a rival's prospects count against its own.
        spite,
        /// The part of a player's worth that could go into houses.
        building_fund,
        /// The cost of having a pound tied up in a deed.
        tie_up,
        /// The most that it pays over the price, as a part of its worth.
        daring,
        /// How much of a passive rival's spending comes out of their later purchases.
        drain,
        /// The odds that a stranger is passive: that they will not raise funds to buy.
        credulity,
        /// How far houses follow the rivals' next throws, as odds against the long run.
        aim,
        /// The rounds in which money from selling a deed must earn back what the deed promised.
        patience,
        /// The value of holding cash so that no rival gets a bargain at auction.
        guard,
        /// The value of holding cash for what a rival cannot afford.
        pounce,
        /// The cash that it always tries to keep, in average property prices.
        cushion,
        /// How much the chance of landing on unsold property counts towards moving on.
        wanderlust,
    }
}

impl Weights {
    /// Rules of thumb: `steady` plays by them, and tuning starts from them.
    pub const STEADY: Self = Self {
        rent_rounds: 30.0,
        group_rounds: 8.0,
        calm_rent_rounds: 0.0,
        calm_group_rounds: 0.0,
        satiety: 0.0,
        own_share: 1.0,
        rival_share: 1.0,
        spite: 1.0,
        building_fund: 0.5,
        tie_up: 0.1,
        daring: 0.15,
        drain: 0.0,
        credulity: 0.0,
        aim: 0.0,
        patience: 0.0,
        guard: 0.0,
        pounce: 0.0,
        cushion: 0.75,
        wanderlust: 1.0,
    };

    /// Where tuning starts: the rules of thumb, with the expert's own ideas switched on.
    #[cfg(feature = "cli")]
    pub const UNTUNED: Self = Self {
        rent_rounds: 15.0,
        group_rounds: 50.0,
        calm_rent_rounds: 500.0,
        calm_group_rounds: 100.0,
        satiety: 0.25,
        daring: 0.3,
        drain: 0.5,
        credulity: 0.3,
        aim: 12.0,
        patience: 15.0,
        guard: 0.3,
        pounce: 0.5,
        cushion: 0.0,
        ..Self::STEADY
    };
}

/// The expert's weights. A duel is another game than a crowded table, so each has its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub duel: Weights,
    pub crowd: Weights,
}

impl Style {
    /// From `tycoon tune duel` and `tycoon tune crowd`.
    pub const TUNED: Self = Self {
        duel: Weights {
            rent_rounds: 24.773,
            group_rounds: 60.581,
            calm_rent_rounds: 808.197,
            calm_group_rounds: 86.338,
            satiety: 0.322,
            own_share: 1.024,
            rival_share: 1.324,
            spite: 1.111,
            building_fund: 0.619,
            tie_up: 0.092,
            daring: 0.194,
            drain: 0.192,
            credulity: 0.179,
            aim: 13.633,
            patience: 16.576,
            guard: 0.29,
            pounce: 0.435,
            cushion: 0.0,
            wanderlust: 1.039,
        },
        crowd: Weights {
            rent_rounds: 28.798,
            group_rounds: 78.231,
            calm_rent_rounds: 415.838,
            calm_group_rounds: 116.074,
            satiety: 0.25,
            own_share: 0.72,
            rival_share: 1.314,
            spite: 1.781,
            building_fund: 0.548,
            tie_up: 0.057,
            daring: 0.192,
            drain: 0.26,
            credulity: 0.173,
            aim: 14.981,
            patience: 13.094,
            guard: 0.262,
            pounce: 0.421,
            cushion: 0.0,
            wanderlust: 0.796,
        },
    };

    pub fn at(&self, view: View<'_>) -> &Weights {
        if view.in_game().len() > 2 { &self.crowd } else { &self.duel }
    }
}
