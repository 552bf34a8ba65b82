//! A game of Bunco as the window paces it: what is on show, and how long until the next thing.
//!
//! It has no clock. Whoever holds it calls [`Sitting::tick`] once [`Sitting::wait`] has passed.

use std::collections::VecDeque;
use std::time::Duration;

use crate::bunco::{Event, Phase, Roll, Score, Shown, Table};
use crate::dice::Seed;
use crate::net::Question;
use crate::table::save::BuncoSave;

/// How far the game is to play by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stretch {
    Turn,
    Round,
    Game,
}

/// What the dice and the banner are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
    Still,
    Tumbling,
    /// This throw was a Bunco.
    Cheering(Roll),
    Podium,
}

/// A stretch that is playing itself. It gathers speed, so that a turn can be followed throw by
/// throw, and a round of two thousand throws still ends in seconds.
#[derive(Clone, Copy, Debug)]
struct Run {
    stretch: Stretch,
    /// How many times it has put new dice on show.
    beats: u32,
}

impl Run {
    const FASTEST: Duration = Duration::from_millis(40);

    fn has_time_to_tumble(self) -> bool {
        self.beats < 4
    }

    fn pause(self) -> Duration {
        (Duration::from_millis(2_600) / (self.beats + 4)).max(Self::FASTEST)
    }

    fn throws_per_beat(self) -> usize {
        (self.beats as usize / 12).clamp(1, 24)
    }
}

/// In a game with friends, the dice come from the link, and a throw has to be asked for.
#[derive(Debug, Default)]
struct Feed {
    /// The throws that have been made, and not yet shown.
    unshown: VecDeque<Seed>,
    /// The question, while it is this machine's throw.
    question: Option<Question>,
    is_pressed: bool,
}

#[derive(Debug)]
pub(super) struct Sitting {
    table: Table,
    pub shown: Shown,
    moment: Moment,
    run: Option<Run>,
    feed: Option<Feed>,
}

impl Sitting {
    pub fn new(table: Table, shown: Shown) -> Self {
        Self { table, shown, moment: Moment::Still, run: None, feed: None }
    }

    pub fn with_friends(table: Table, shown: Shown) -> Self {
        Self { feed: Some(Feed::default()), ..Self::new(table, shown) }
    }

    /// Takes the link's news, and says whether there was any.
    pub fn receive(&mut self, throws: Vec<Seed>, question: Option<Question>) -> bool {
        let Some(feed) = &mut self.feed else { return false };
        feed.unshown.extend(&throws);
        std::mem::replace(&mut feed.question, question) != question || !throws.is_empty()
    }

    /// The question for which a throw is to be asked now, if one is.
    pub fn take_request(&mut self) -> Option<Question> {
        let is_ready = self.has_no_dice() && self.phase() == Phase::Throwing;
        let feed = self.feed.as_mut()?;
        let is_running = self.run.is_some() && self.moment == Moment::Still;
        let is_wanted = std::mem::take(&mut feed.is_pressed) || is_running;
        feed.question.take_if(|_| is_ready && is_wanted)
    }

    pub fn waits_for_a_friend(&self) -> bool {
        let is_ours = |feed: &Feed| feed.question.is_some() && feed.unshown.is_empty();
        self.phase() == Phase::Throwing && self.feed.as_ref().is_some_and(|feed| !is_ours(feed))
    }

    fn has_no_dice(&self) -> bool {
        self.feed.as_ref().is_some_and(|feed| feed.unshown.is_empty())
    }

    /// How many throws are waiting to be shown.
    fn backlog(&self) -> usize {
        self.feed.as_ref().map_or(0, |feed| feed.unshown.len())
    }

    fn throw(&mut self) -> Option<Vec<Event>> {
        match &mut self.feed {
            Some(feed) => self.table.throw_from(feed.unshown.pop_front()?),
            None => self.table.throw(),
        }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn save(&self) -> BuncoSave {
        BuncoSave { table: self.table.clone(), shown: self.shown }
    }

    pub fn moment(&self) -> Moment {
        self.moment
    }

    pub fn is_self_playing(&self) -> bool {
        self.run.is_some()
    }

    /// Whether everyone's figures are on show. A Bunco that wins the round is cheered first.
    pub fn figures_are_due(&self) -> bool {
        self.shown.rounds && self.phase() != Phase::Throwing && self.moment == Moment::Still
    }

    fn phase(&self) -> Phase {
        self.table.game().phase()
    }

    /// The main button. No animation makes the player wait: dice in the air land at once.
    pub fn go_on(&mut self) {
        if self.is_self_playing() {
            return self.stop();
        }
        match (self.moment, self.phase()) {
            (Moment::Tumbling, _) => self.land(1),
            (_, Phase::Throwing) if self.has_no_dice() => {
                self.feed.iter_mut().for_each(|feed| feed.is_pressed = true);
            }
            (_, Phase::Throwing) => self.moment = Moment::Tumbling,
            (_, Phase::BetweenRounds) => self.begin_round(),
            (_, Phase::Over) => self.moment = Moment::Podium,
        }
    }

    pub fn play(&mut self, stretch: Stretch) {
        self.begin_round();
        if self.phase() == Phase::Over {
            self.moment = Moment::Podium;
        } else {
            self.run = Some(Run { stretch, beats: 0 });
            self.tick();
        }
    }

    pub fn stop(&mut self) {
        self.run = None;
        if self.moment == Moment::Tumbling {
            self.moment = Moment::Still;
        }
    }

    /// Goes straight to the end of the stretch that is playing itself.
    pub fn skip(&mut self) {
        while self.is_self_playing() && self.wait().is_some() {
            self.tick();
        }
    }

    /// How long until the next tick, if one is wanted.
    pub fn wait(&self) -> Option<Duration> {
        let milliseconds = match (self.moment, self.run) {
            (Moment::Still, _) if self.has_no_dice() && self.phase() == Phase::Throwing => {
                return None;
            }
            (Moment::Still, None) if self.backlog() > 0 && self.phase() != Phase::Throwing => 2_500,
            (Moment::Still, None) if self.backlog() > 0 => 400 / self.backlog() as u64,
            (Moment::Podium, _) | (Moment::Still, None) => return None,
            (Moment::Tumbling, _) => 300,
            (Moment::Cheering(roll), _) if roll.score == Score::BigBunco => 2_000,
            (Moment::Cheering(_), None) => 1_600,
            (Moment::Cheering(_), Some(_)) => 800,
            (Moment::Still, Some(_)) if self.figures_are_due() => 3_000,
            (Moment::Still, Some(_)) if self.phase() != Phase::Throwing => 1_200,
            (Moment::Still, Some(run)) => return Some(run.pause()),
        };
        Some(Duration::from_millis(milliseconds))
    }

    pub fn tick(&mut self) {
        match (self.moment, self.run) {
            (Moment::Still, _) if self.has_no_dice() && self.phase() == Phase::Throwing => {}
            (Moment::Still, None) if self.backlog() > 3 && self.phase() == Phase::Throwing => {
                self.land(1)
            }
            (Moment::Still, None) if self.backlog() > 0 => self.go_on(),
            (Moment::Podium, _) | (Moment::Still, None) => {}
            (Moment::Cheering(_), _) => self.moment = Moment::Still,
            (Moment::Tumbling, _) => self.land(1),
            (Moment::Still, Some(run)) => match self.phase() {
                Phase::Over => (self.moment, self.run) = (Moment::Podium, None),
                Phase::BetweenRounds => self.begin_round(),
                Phase::Throwing if !self.shown.rolls => self.land(usize::MAX),
                Phase::Throwing if run.has_time_to_tumble() => self.moment = Moment::Tumbling,
                Phase::Throwing => self.land(run.throws_per_beat()),
            },
        }
    }

    fn begin_round(&mut self) {
        self.table.next_round();
        self.moment = Moment::Still;
    }

    /// Makes up to this many throws, and stops early at anything that is worth a look.
    fn land(&mut self, most: usize) {
        self.moment = Moment::Still;
        let is_watched = self.shown.rolls || self.run.is_none();
        let stretch = self.run.as_mut().map(|run| {
            run.beats += 1;
            run.stretch
        });
        for _ in 0..most {
            let mut is_worth_a_look = false;
            let Some(events) = self.throw() else { break };
            for event in events {
                match (event, stretch) {
                    (Event::Threw(roll), _) if is_watched && roll.score.is_bunco() => {
                        self.moment = Moment::Cheering(roll);
                    }
                    (Event::TurnEnded(_), Some(Stretch::Turn))
                    | (Event::RoundWon(_), Some(Stretch::Round)) => self.run = None,
                    (Event::RoundWon(_), _) => {}
                    _ => continue,
                }
                is_worth_a_look = true;
            }
            if is_worth_a_look {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bunco::{Players, Sides};
    use crate::dice::Seed;

    const ALL: Shown = Shown { rolls: true, rounds: true };

    fn sitting(players: usize, sides: Sides, shown: Shown) -> Sitting {
        let players = Players::new((0..players).map(|seat| seat.to_string())).unwrap();
        Sitting::new(Table::new(players, sides, Seed(1)), shown)
    }

    /// Ticks until nothing more is due, and says how long a player would have watched.
    fn watch(sitting: &mut Sitting, mut look: impl FnMut(&Sitting)) -> Duration {
        let mut watched = Duration::ZERO;
        while let Some(wait) = sitting.wait() {
            look(sitting);
            watched += wait;
            sitting.tick();
        }
        watched
    }

    #[test]
    fn a_second_press_lands_the_dice_and_throws_no_more() {
        let mut sitting = sitting(2, Sides::SIX, ALL);
        sitting.go_on();
        assert_eq!((sitting.moment(), sitting.table().rolls().len()), (Moment::Tumbling, 0));
        sitting.go_on();
        assert_eq!((sitting.wait(), sitting.table().rolls().len()), (None, 1));
    }

    #[test]
    fn each_stretch_ends_in_the_same_place_however_it_is_watched() {
        for (stretch, throws) in [(Stretch::Turn, 2), (Stretch::Round, 72), (Stretch::Game, 374)] {
            for (rolls, skips) in [(true, false), (false, false), (true, true)] {
                let mut sitting = sitting(2, Sides::SIX, Shown { rolls, rounds: true });
                sitting.play(stretch);
                if skips {
                    sitting.skip();
                }
                watch(&mut sitting, |_| {});
                assert_eq!(sitting.table().rolls().len(), throws, "{stretch:?}");
                assert_eq!(sitting.moment() == Moment::Podium, stretch == Stretch::Game);
            }
        }
    }

    #[test]
    fn a_watched_game_cheers_every_bunco_and_shows_the_figures_of_every_round() {
        for (shown, rounds_shown) in [(ALL, 6), (Shown { rounds: false, ..ALL }, 0)] {
            let (mut sitting, mut cheered, mut figures) =
                (sitting(10, Sides::SIX, shown), vec![], 0);
            sitting.play(Stretch::Game);
            watch(&mut sitting, |sitting| {
                figures += u8::from(sitting.figures_are_due());
                if let Moment::Cheering(roll) = sitting.moment() {
                    cheered.push(roll);
                }
            });
            let buncos = sitting.table().rolls().iter().filter(|roll| roll.score.is_bunco());
            assert!(cheered.len() > 10 && cheered.iter().eq(buncos));
            assert_eq!(figures, rounds_shown);
        }
    }

    #[test]
    fn the_longest_kind_of_round_plays_itself_in_under_half_a_minute() {
        let mut sitting = sitting(10, Sides::MOST, ALL);
        sitting.play(Stretch::Round);
        let watched = watch(&mut sitting, |_| {});
        assert!(sitting.table().rolls().len() > 500);
        assert!(watched < Duration::from_secs(30), "{watched:?}");
    }

    #[test]
    fn the_main_button_stops_a_game_that_is_playing_itself() {
        let mut sitting = sitting(2, Sides::SIX, ALL);
        sitting.play(Stretch::Game);
        sitting.tick();
        sitting.go_on();
        watch(&mut sitting, |_| {});
        assert_eq!(sitting.table().rolls().len(), 1);
    }
}
