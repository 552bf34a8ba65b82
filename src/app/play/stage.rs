//! Putting one cue on the screen.

use std::time::Duration;

use slint::ModelRc;

use super::cues::Cue;
use super::session::Session;
use super::state::LOG_LINES;
use crate::app::App;
use crate::app::models::{int, list, token_index};
use crate::app::sound::Sound;
use crate::app::ui::{Aside, Flight, Shell, TableAdapter};
use crate::game::{Account, Payment};

/// Sends money across the screen.
pub(super) fn fly(app: &App, payment: Payment, length: Duration) {
    let end = |account| match account {
        Account::Player(seat) => int(seat.index()),
        Account::Bank => -1,
        Account::FreeParking => -2,
    };
    let flight = Flight {
        from: end(payment.from),
        to: end(payment.to),
        amount: payment.amount.to_string().into(),
        length: length.as_millis() as i64,
    };
    app.ui::<TableAdapter>().set_flights(list([flight]));
}

impl Session {
    /// Takes away whatever the last cue or question left in the middle of the board.
    pub(super) fn clear_stage(&mut self, app: &App) {
        let adapter = app.ui::<TableAdapter>();
        adapter.set_tumbling(false);
        adapter.set_decision(ModelRc::default());
        adapter.set_spotlight(ModelRc::default());
        adapter.set_flights(ModelRc::default());
        adapter.set_coaching("".into());
        adapter.set_remark("".into());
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
                    fly(app, payment, length.mul_f32(0.85));
                }
                Some(Sound::Coins)
            }
            Cue::Spotlight(spotlight, sound) => {
                if spotlight.held {
                    app.ui::<Shell>().set_tip("".into());
                    app.disarm();
                }
                if seen || spotlight.held {
                    adapter.set_spotlight(list([spotlight]));
                }
                Some(sound)
            }
            Cue::Aside(seat, why) => {
                let view = self.shown.game.view();
                let (token, why) = (token_index(view.token(seat)), self.names.by_name(view, &why));
                adapter.set_aside(Aside {
                    token,
                    who: self.names.name(seat).into(),
                    text: why.into(),
                });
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
