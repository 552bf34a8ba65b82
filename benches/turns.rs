//! The simulator's speed beside the floor: `cargo bench --no-default-features --bench turns`.
//!
//! Add `-- threads` to see how it scales, which needs an otherwise idle machine.

use std::hint::black_box;
use std::num::NonZeroUsize;

use cpu_time::ProcessTime;
use property_tycoon::agent::AgentKind;
use property_tycoon::sim::{Report, Simulation};

/// The floor and the simulator take turns, so that both meet the same noise.
const SAMPLES: usize = 9;
const FLOOR_TURNS: u64 = 50_000_000;
const GAMES: u64 = 10_000;

/// The wyrand generator.
struct Wyrand(u64);

impl Wyrand {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let wide = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        (wide >> 64) as u64 ^ wide as u64
    }
}

/// The least that any simulator must do: dice with doubles, a move and a rent, for four players
/// on forty squares. The tables are powers of two in size, so a mask replaces each bounds check.
#[inline(never)]
fn floor(turns: u64, mut random: Wyrand) -> [i64; 8] {
    const BANK: u8 = 4;
    let (mut owners, mut rents) = ([BANK; 64], [0_i64; 64]);
    for square in 0..40 {
        if random.next() % 10 < 7 {
            (owners[square], rents[square]) = ((random.next() % 4) as u8, 2 + square as i64);
        }
    }
    let totals: [usize; 36] = std::array::from_fn(|throw| throw / 6 + throw % 6 + 2);
    let doubles: [bool; 36] = std::array::from_fn(|throw| throw / 6 == throw % 6);
    let (mut places, mut cash) = ([0; 4], [0; 8]);
    for turn in 0..turns {
        let player = (turn % 4) as usize;
        for _ in 0..3 {
            let throw = ((u128::from(random.next()) * 36) >> 64) as usize;
            let reached = places[player] + totals[throw];
            let laps = usize::from(reached >= 40);
            let square = (reached - 40 * laps) % 64;
            places[player] = square;
            cash[player] += 200 * laps as i64 - rents[square];
            cash[usize::from(owners[square]) % 8] += rents[square];
            if !doubles[throw] {
                break;
            }
        }
    }
    cash
}

/// Four `buyer`s for 500 rounds on the standard board, just as `tycoon simulate` plays them.
fn simulate(games: u64, threads: usize) -> Report {
    let mut simulation = Simulation::new([AgentKind::Buyer; 4]);
    simulation.games = games;
    simulation.threads = NonZeroUsize::new(threads);
    simulation.run().expect("four buyers can play")
}

/// Millions of turns a CPU second, for work that says how many turns it played.
fn speed(work: impl FnOnce() -> u64) -> f64 {
    let start = ProcessTime::now();
    work() as f64 / start.elapsed().as_secs_f64() / 1e6
}

fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut sorted: Vec<_> = samples.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

fn against_the_floor() {
    let samples = [(); SAMPLES].map(|()| {
        let floor = speed(|| {
            black_box(floor(black_box(FLOOR_TURNS), Wyrand(black_box(2))));
            FLOOR_TURNS
        });
        (floor, speed(|| simulate(GAMES, 1).turns))
    });
    println!("floor      {:6.1} million turns a CPU second", median(samples.map(|pair| pair.0)));
    println!("simulator  {:6.1} million turns a CPU second", median(samples.map(|pair| pair.1)));
    println!("share      {:6.1}%", median(samples.map(|(floor, ours)| 100.0 * ours / floor)));
    let Report { games, turns, limited, .. } = simulate(GAMES, 1);
    let (length, limited) = (turns as f64 / games as f64, 100.0 * limited as f64 / games as f64);
    println!("{length:.0} turns a game; {limited:.1}% reached the limit");
}

fn scaling() {
    let seconds = |games, threads| simulate(games, threads).seconds;
    let samples = [(); 5].map(|()| {
        let one = seconds(4 * GAMES, 1);
        (one / seconds(4 * GAMES, 2), one / seconds(GAMES, 1))
    });
    println!("two threads are {:.2} times as fast as one", median(samples.map(|pair| pair.0)));
    println!("four times the games take {:.2} times as long", median(samples.map(|pair| pair.1)));
}

fn main() {
    if std::env::args().any(|argument| argument == "threads") {
        scaling();
    } else {
        against_the_floor();
    }
}
