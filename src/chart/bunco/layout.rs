//! The diagram. `tycoon chart --game bunco --format svg` shows it.

use super::Trigger::{Continue, NextRound, Throw};
use crate::bunco::Game;
use crate::bunco::step::StateId::*;
use crate::chart::Spec;

#[rustfmt::skip] // A table.
pub(super) fn declare(spec: &mut Spec<Game>) {
    spec.place(Playing,       [  0,   0, 660, 446]);
    spec.place(Round,         [ 44,  42, 600, 330]);
    spec.place(Turn,          [176, 104, 452, 250]);
    spec.place(Rolling,       [222, 182, 108,  60]);
    spec.place(Scoring,       [462, 182, 148,  54]);
    spec.place(PassingDice,   [ 56, 305, 108,  40]);
    spec.place(BetweenRounds, [176, 392, 136,  44]);
    spec.place(Over,          [520, 492,  32,  32]);

    spec.route(Rolling, Throw, Scoring, &[(330, 208), (462, 208)]);
    spec.choice(Scoring, Continue, &[(536, 236), (536, 280)]);
    spec.route(Scoring, Continue, Rolling, &[(536, 280), (276, 280), (276, 242)]);
    spec.route(Scoring, Continue, PassingDice, &[(536, 280), (536, 325), (164, 325)]);
    spec.route(PassingDice, Continue, Rolling, &[(110, 305), (110, 230), (222, 230)]);
    spec.choice(Round, Continue, &[(536, 372), (536, 414)]);
    spec.route(Round, Continue, BetweenRounds, &[(536, 414), (312, 414)]);
    spec.route(Round, Continue, Over, &[(536, 414), (536, 492)]);
    spec.route(BetweenRounds, NextRound, Rolling, &[(176, 414), (20, 414), (20, 214), (222, 214)]);
}
