//! A script for each of Bunco's rules of play.

use super::script::Line::*;
use super::script::Script;
use super::script::Who::{Ann, Bo, Cy};
use crate::Rule::*;
use crate::bunco::{Category as Of, Phase};

#[rustfmt::skip] // A line for each throw, and what is expected of it.
pub(super) const ALL: &[Script] = &[
    Script {
        name: "bunco-table",
        title: "Two to ten named players share dice of 6 to 26 sides",
        rules: &[Bunco1],
        lines: &[
            SetUp("Ann,Bo", 6, true), SetUp("A,B,C,D,E,F,G,H,I,J", 26, true),
            SetUp("Ann", 6, false), SetUp("A,B,C,D,E,F,G,H,I,J,K", 6, false),
            SetUp("Ann,Bo", 5, false), SetUp("Ann,Bo", 27, false),
            SetUp("Ann,", 6, false), SetUp("Ann,Ann", 6, false),
            Refused([1, 1, 7]),
        ],
    },
    Script {
        name: "bunco-on-target",
        title: "Each die on target scores a point and earns another throw; a miss passes the dice",
        rules: &[Bunco3, Bunco6],
        lines: &[
            Throws(Ann, [4, 1, 5]), RoundScore(Ann, 1),
            Throws(Ann, [1, 6, 1]), RoundScore(Ann, 3),
            Throws(Ann, [2, 2, 5]), RoundScore(Ann, 3),
            Throws(Bo, [2, 3, 4]), RoundScore(Bo, 0),
            Throws(Cy, [6, 5, 6]), ToThrow(Ann),
        ],
    },
    Script {
        name: "bunco-big",
        title: "A Big Bunco scores five, not three, and earns another throw",
        rules: &[Bunco4],
        lines: &[
            Throws(Ann, [1, 1, 1]), RoundScore(Ann, 5), ToThrow(Ann),
            Figure(Ann, Of::BigBuncos, 1), Figure(Ann, Of::LittleBuncos, 0),
        ],
    },
    Script {
        name: "bunco-little",
        title: "A Little Bunco scores three and ends the turn",
        rules: &[Bunco5],
        lines: &[
            Throws(Ann, [4, 4, 4]), RoundScore(Ann, 3), ToThrow(Bo),
            Figure(Ann, Of::LittleBuncos, 1), Figure(Ann, Of::BigBuncos, 0),
        ],
    },
    Script {
        name: "bunco-past-21",
        title: "The throw that passes 21 ends the round in mid-turn, and all its points count",
        rules: &[Bunco7, Bunco8],
        lines: &[
            ToThrow(Ann), BigBuncos(Ann, 4), RoundScore(Ann, 20), Waiting(Phase::Throwing),
            Throws(Ann, [1, 1, 1]), RoundScore(Ann, 25), Figure(Ann, Of::Total, 25),
            Refused([1, 2, 3]),
            NextRound, ToThrow(Bo),
        ],
    },
    Script {
        name: "bunco-exactly-21",
        title: "A Little Bunco can win with exactly 21, and the next seat still opens the next round",
        rules: &[Bunco5, Bunco7, Bunco8],
        lines: &[
            Throws(Ann, [2, 3, 4]), Throws(Bo, [2, 3, 4]),
            BigBuncos(Cy, 3), Throws(Cy, [1, 1, 2]), Throws(Cy, [1, 3, 2]),
            Throws(Cy, [6, 6, 6]), RoundScore(Cy, 21), Figure(Cy, Of::RoundsWon, 1),
            NextRound, ToThrow(Ann),
        ],
    },
    Script {
        name: "bunco-figures",
        title: "A new round has a new target and clears the round scores, but no other figure",
        rules: &[Bunco2, Bunco9],
        lines: &[
            Target(1), Throws(Ann, [1, 1, 1]), Throws(Ann, [2, 2, 2]), BigBuncos(Bo, 5),
            NextRound, Target(2), RoundScore(Ann, 0), RoundScore(Bo, 0),
            Figure(Ann, Of::Total, 8), Figure(Ann, Of::RoundsWon, 0),
            Figure(Ann, Of::BigBuncos, 1), Figure(Ann, Of::LittleBuncos, 1),
            Figure(Bo, Of::Total, 25), Figure(Bo, Of::RoundsWon, 1),
            Throws(Cy, [1, 1, 2]), RoundScore(Cy, 1),
        ],
    },
    Script {
        name: "bunco-whole-game",
        title: "Six sides make six rounds; equals share a category, and an empty one has no winner",
        rules: &[Bunco2, Bunco10],
        lines: &[
            BigBuncos(Ann, 5), NextRound,
            BigBuncos(Bo, 5), NextRound,
            BigBuncos(Cy, 5), NextRound,
            BigBuncos(Ann, 5), NextRound,
            BigBuncos(Bo, 4), Throws(Bo, [5, 1, 2]), NextRound,
            Target(6), Throws(Cy, [6, 1, 2]), BigBuncos(Cy, 4),
            Waiting(Phase::Over), Refused([6, 6, 6]),
            Winners(Of::Total, &[Ann]), Winners(Of::RoundsWon, &[Ann, Bo, Cy]),
            Winners(Of::BigBuncos, &[Ann]), Winners(Of::LittleBuncos, &[]),
        ],
    },
];
