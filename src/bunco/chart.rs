//! Bunco's rules, as one statechart: a turn inside a round inside a game. `machine.rs` has the
//! handlers and the guards.

use statechart::statechart;

use super::machine::{Input, Position};
use super::{Event, Game, Phase, Refusal, Throw};
use crate::Rule;

statechart! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) chart Bunco "Bunco";
    runs Game { position: &mut Position }
    takes Input { throw: Input::Throw(dice), next_round: Input::NextRound, done: Input::Continue }
    emits Event;
    refuses Refusal;
    asks Phase;
    cites Rule;
    start Rolling;

    /// The game. It refuses whatever no inner state wanted.
    state Playing {
        refuses Refusal::NotNow;

        /// A race to 21 points, with one number as its target.
        state Round {
            entry / "clear the round scores" by open_round;
            when ["someone has 21": self.has_21()] choice {
                ["rounds to come": !self.is_last_round()] / "count the win" -> BetweenRounds @ Bunco7, Bunco8, Bunco9;
                ["last round": self.is_last_round()] / "count the win" -> Over @ Bunco2, Bunco7, Bunco10;
            }

            /// All of one player's throws.
            state Turn {
                entry / "take the dice" by take_dice;
                exit / "pass the dice on" by pass_dice;

                /// Waits for a throw.
                waits Rolling {
                    asks Some(Phase::Throwing);
                    on throw ["fits the dice": self.fits_the_dice(dice)] -> Scoring @ Bunco1;
                }
                /// Scores a throw, and sees if it earns another.
                auto Scoring(throw: Throw) {
                    entry / "add the points" by add_points;
                    done ["on target, under 21": self.is_on_target(throw) && !self.has_21()] -> Rolling
                        @ Bunco3, Bunco4;
                    done ["off target, under 21": !self.is_on_target(throw) && !self.has_21()] -> PassingDice
                        @ Bunco5, Bunco6;
                }
            }
            /// The moment between two turns.
            auto PassingDice {
                done -> Rolling @ Bunco5, Bunco6;
            }
        }
        /// Waits, with the round's scores on show.
        waits BetweenRounds {
            asks Some(Phase::BetweenRounds);
            on next_round / "next target" -> Rolling @ Bunco2, Bunco8;
        }
    }

    /// Every round has been played.
    final Over {
        entry / "announce the end" by close_game;
        refuses Refusal::GameOver;
    }
}
