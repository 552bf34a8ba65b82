//! The table in a game with friends. It takes no action itself: an answer is sent off, and comes
//! back with everybody else's.

use super::session::Session;
use super::state::Activity;
use crate::app::App;
use crate::game::{Action, Game, Refusal, SeatSet};
use crate::net::{Input, Intent, News, Orders, Place, Question};

pub(super) struct Following {
    pub orders: Orders,
    /// The seats that people play here.
    pub seats: SeatSet,
    pub is_host: bool,
    /// Whether the question in hand is for one of them, and is not yet answered.
    pub is_asked: bool,
    /// The next question that an answer would be for, and the game as the answers so far leave it.
    ahead: Option<(Question, Game)>,
}

impl Following {
    pub fn new(orders: Orders) -> Self {
        Self { orders, seats: SeatSet::default(), is_host: false, is_asked: false, ahead: None }
    }

    /// Whether the answers that have been sent leave the same player with the same question.
    pub fn is_still_at(&self, game: &Game) -> bool {
        self.ahead.as_ref().is_some_and(|ahead| ahead.1.view().waiting() == game.view().waiting())
    }

    /// Sends an answer, if the machine would take it after those already sent.
    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let (question, game) = self.ahead.as_mut().ok_or(Refusal::GameOver)?;
        let seat = game.view().waiting().ok_or(Refusal::GameOver)?.seat;
        // The dice of a roll are not these, but nothing is sent after one.
        game.act(seat, action, &mut ())?;
        self.orders.give(Input::Intend(Intent { question: *question, action }));
        (*question, self.is_asked) = (question.next(), false);
        Ok(())
    }
}

impl Session {
    pub fn follow(&mut self, app: &App, news: News) {
        for play in &news.plays {
            match play.at(&mut self.table) {
                Ok(beats) => self.enqueue(beats),
                Err(refusal) => app.notify(super::choices::explained(refusal)),
            }
        }
        self.table.clock.left = news.time_left;
        let Some(following) = &mut self.following else { return };
        let was_asked = std::mem::replace(&mut following.is_asked, news.question.is_some());
        following.ahead = news.question.map(|question| (question, self.table.game().clone()));
        following.is_host = news.is_host;
        following.seats =
            self.table.view().seats().filter(|it| news.places.contains(&Place(it.index())));
        let has_changed = !news.plays.is_empty() || was_asked != following.is_asked;
        match self.activity {
            Activity::Idle | Activity::Asking if has_changed => self.proceed(app),
            _ => self.show_clock(app),
        }
    }
}
