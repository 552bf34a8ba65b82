//! How long an edition takes to load, and how many turns its games last:
//! `cargo bench --bench editions [-- PATH…]`. With no path, it measures those in `data/`.

use std::error::Error;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use property_tycoon::agent::{Agent, Buyer};
use property_tycoon::dice::{Generator, Seed};
use property_tycoon::edition::{Edition, sheet};
use property_tycoon::game::{Action, Game, Prompt, Setup};

const LOADS: usize = 200;
const GAMES: usize = 2_000;
const ROUNDS: u32 = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let given = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let mut paths: Vec<PathBuf> = given.map(PathBuf::from).collect();
    if paths.is_empty() {
        paths = vec!["data".into(), "data/pier".into()];
    }
    for path in paths.chunks(1) {
        let mut times = Vec::new();
        for _ in 0..LOADS {
            let start = Instant::now();
            sheet::load(path)?;
            times.push(start.elapsed());
        }
        let first = times[0];
        times.sort();
        let (name, median) = (path[0].display(), times[LOADS / 2]);
        println!("{name}: loads in {median:.1?} (median of {LOADS}; the first took {first:.1?})");
        let edition = sheet::load(path)?.edition;
        for players in 2..=4 {
            let mut lengths: Vec<_> =
                (0..GAMES).map(|game| turns(&edition, players, game)).collect();
            lengths.sort_unstable();
            let (half, most) = (lengths[GAMES / 2], lengths[GAMES * 9 / 10]);
            println!(
                "  {players} buyers: half of {GAMES} games end within {half} turns, 90% within {most}"
            );
        }
    }
    Ok(())
}

fn turns(edition: &Arc<Edition>, players: usize, number: usize) -> u32 {
    let mut setup = Setup::computers(players);
    setup.options.rounds = NonZeroU32::new(ROUNDS);
    let mut dice = Generator::new(Seed(1).part(number as u64));
    let mut game = Game::new(edition.clone(), &setup, &mut dice).expect("two to four can play");
    let mut turns = 0;
    while let Some(waiting) = game.view().waiting() {
        let action = if waiting.prompt == Prompt::Roll {
            turns += u32::from(game.view().doubles() == 0);
            Action::Roll(dice.throw())
        } else {
            Buyer.decide(game.view(), waiting)
        };
        game.act(waiting.seat, action, &mut ()).expect("a buyer plays legally");
    }
    turns
}
