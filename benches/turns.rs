//! Turns a second of four `buyer`s on the standard board: `cargo bench --bench turns`.

use std::num::NonZeroU32;
use std::time::Instant;

use property_tycoon::agent::{Agent, Buyer};
use property_tycoon::dice::{Generator, Seed};
use property_tycoon::edition::Edition;
use property_tycoon::game::{Action, Ending, Game, Prompt, Setup};

const GAMES: u64 = 20_000;

fn main() {
    let mut setup = Setup::computers(4);
    setup.options.rounds = NonZeroU32::new(500);
    let edition = Edition::standard();
    let (mut turns, mut limited) = (0_u64, 0_u64);
    let start = Instant::now();
    for number in 0..GAMES {
        let mut dice = Generator::new(Seed(1).part(number));
        let mut game = Game::new(edition.clone(), &setup, &mut dice).expect("four can play");
        while let Some(waiting) = game.view().waiting() {
            let action = if waiting.prompt == Prompt::Roll {
                turns += u64::from(game.view().doubles() == 0);
                Action::Roll(dice.throw())
            } else {
                Buyer.decide(game.view(), waiting)
            };
            game.act(waiting.seat, action, &mut ()).expect("a buyer plays legally");
        }
        limited += u64::from(game.view().verdict().is_some_and(|end| end.ending == Ending::Rounds));
    }
    println!(
        "{:.1} million turns a second; {:.0} turns a game; {:.1}% reached the limit",
        turns as f64 / start.elapsed().as_secs_f64() / 1e6,
        turns as f64 / GAMES as f64,
        limited as f64 * 100.0 / GAMES as f64,
    );
}
