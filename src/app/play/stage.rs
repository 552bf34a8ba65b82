//! Putting one cue on the screen.

use std::time::Duration;

use slint::ModelRc;

use super::cues::Cue;
use super::moments::heft;
use super::session::Session;
use super::state::LOG_LINES;
use crate::app::App;
use crate::app::models::{int, list, token_index};
use crate::app::sound::Sound;
use crate::app::ui::{Aside, Flight, Shell, TableAdapter};
use crate::game::{Account, Payment, Seat, View};

/// Sends money across the screen.
pub(super) fn fly(app: &App, view: View<'_>, payment: Payment, length: Duration) {
    let end = |account| match account {
        Account::Player(seat) => int(seat.index()),
        Account::Bank => -1,
        Account::FreeParking => -2,
    };
    let flight = Flight {
        from: end(payment.from),
        to: end(payment.to),
        amount: payment.amount.to_string().into(),
        heft: int(heft(view, payment.amount)),
        length: length.as_millis() as i64,
    };
    app.ui::<TableAdapter>().set_flights(list([flight]));
}

impl Session {
    /// Takes away whatever the last cue or question left in the middle of the board.
    pub(super) fn clear_stage(&mut self, app: &App) {
        let adapter = app.ui::<TableAdapter>();
        (self.shown.glowing, self.shown.ahead) = Default::default();
        adapter.set_tumbling(false);
        adapter.set_decision(ModelRc::default());
        adapter.set_spotlight(ModelRc::default());
        adapter.set_flights(ModelRc::default());
        adapter.set_coaching("".into());
        adapter.set_remark("".into());
    }

    fn voice(&self, app: &App, seat: Seat, verb: &str, words: &str) {
        app.ui::<TableAdapter>().set_aside(Aside {
            token: token_index(self.shown.game.view().token(seat)),
            who: format!("{} {verb}", self.names.name(seat)).into(),
            text: words.into(),
        });
    }

    /// Plays a cue that is to last `length`. With no time at all, only what it leaves behind is done.
    pub(super) fn stage(&mut self, app: &App, cue: Cue, length: Duration) {
        let adapter = app.ui::<TableAdapter>();
        let seen = !length.is_zero();
        let moves = seen && !app.preferences.borrow().reduced_motion;
        let sound = match cue {
            Cue::Step(input) => {
                crate::app::machine::live::step(app, &self.shown.game, input);
                None
            }
            Cue::Tumble => {
                adapter.set_tumbling(moves);
                Some(Sound::Dice)
            }
            Cue::Dice(throw) => {
                adapter.set_dice(list(throw.faces().map(i32::from)));
                None
            }
            Cue::Hop(seat, square, _) => {
                adapter.set_hop(if moves { length.as_millis() as i64 } else { 0 });
                self.shown.travelling = moves.then_some((seat, square));
                Some(Sound::Hop)
            }
            Cue::Money(payment) => {
                if moves {
                    // It rests a moment where it lands.
                    fly(app, self.shown.game.view(), payment, length.mul_f32(0.85));
                }
                Some(Sound::Coins)
            }
            Cue::Spotlight(spotlight, sound, squares) => {
                if spotlight.held {
                    app.ui::<Shell>().set_tip("".into());
                    app.disarm();
                }
                if seen || spotlight.held {
                    self.shown.glowing = squares;
                    adapter.set_spotlight(list([spotlight]));
                }
                Some(sound)
            }
            Cue::Aside(seat, why) => {
                self.voice(app, seat, "thinks", &self.names.by_name(self.shown.game.view(), &why));
                None
            }
            Cue::Remark(seat, words) => {
                if !app.preferences.borrow().quiet_computers {
                    self.voice(app, seat, "says", &format!("“{words}”"));
                }
                None
            }
            Cue::Brisk(is_brisk) => {
                self.tempo.brisk = is_brisk;
                None
            }
            Cue::Breath => None,
            Cue::NewRound => {
                self.shown.round += 1;
                None
            }
            Cue::Reveal(game, sentences) => {
                (self.shown.game, self.shown.travelling) = (*game, None);
                sentences.into_iter().for_each(|sentence| self.shown.log.push_front(sentence));
                self.shown.log.truncate(LOG_LINES);
                None
            }
        };
        sound.filter(|_| seen).inspect(|&sound| app.sound(sound));
    }
}
