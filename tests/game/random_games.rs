//! Many games of `random` agents, under every option.

use std::num::NonZeroU32;

use property_tycoon::agent::{Agent, Random};
use property_tycoon::dice::{Generator, Seed};
use property_tycoon::edition::Edition;
use property_tycoon::game::{Audit, Ending, Game, Setting, Setup};

const GAMES: u64 = 10_000;
const ROUNDS: u32 = 200;
/// Far more than any game of that many rounds takes, so that one that is stuck fails and does not hang.
const MAX_ACTIONS: u32 = 1_000_000;

fn play(number: u64) -> Ending {
    let mut setup = Setup::computers(2 + number as usize % 5);
    let mut settings: Vec<_> = Setting::all().collect();
    // The last value that an option is given is the one that holds.
    Generator::new(Seed(number).part(2)).shuffle(&mut settings);
    settings.into_iter().for_each(|setting| setup.options.set(setting));
    setup.options.rounds = NonZeroU32::new(ROUNDS);
    let mut game =
        Game::new(Edition::standard(), &setup, &mut Generator::new(Seed(number))).unwrap();
    // Choosing among the 36 listed rolls is a fair throw, so the agent serves as the dice too.
    let mut agent = Random::new(Seed(number).part(1));
    let mut books = Audit::open(game.view());
    for count in 0..MAX_ACTIONS {
        let Some(waiting) = game.view().waiting() else {
            assert_eq!(game.validate(), Ok(()), "game {number}");
            return game.view().verdict().expect("a game that waits for nobody is over").ending;
        };
        let action = agent.decide(game.view(), waiting);
        assert_eq!(game.act(waiting.seat, action, &mut books), Ok(()), "game {number}: {action}");
        assert_eq!(books.check(game.view()), Ok(()), "game {number}: {action}");
        if count % 101 == 0 {
            let restored = Game::restore(Edition::standard(), &game.snapshot());
            assert_eq!(restored.as_ref(), Ok(&game), "game {number}");
        }
    }
    panic!("game {number} is stuck");
}

#[test]
fn ten_thousand_games_end_with_every_pound_accounted_for() {
    let endings: Vec<_> = (0..GAMES).map(play).collect();
    assert!(endings.contains(&Ending::LastPlayer) && endings.contains(&Ending::Rounds));
}
