//! The master. `docs/agents.md` has the figures from longer runs.

use std::num::NonZeroU32;

use property_tycoon::agent::AgentKind::{self, Expert, Master, Steady};
use property_tycoon::dice::Seed;
use property_tycoon::game::{Action, Prompt, Seat, Trading};
use property_tycoon::sim::{Entrant, Score, Simulation};

use crate::shark::Shark;
use crate::support::{Sitting, answer, position};

fn score(first: AgentKind, rivals: Vec<Entrant>, trading: Trading, games: u64) -> Score {
    let mut simulation = Simulation::new([first.into()].into_iter().chain(rivals));
    (simulation.games, simulation.seed) = (games, Seed(2));
    (simulation.options.trading, simulation.options.rounds) = (trading, NonZeroU32::new(150));
    let report = simulation.run().unwrap();
    assert_eq!(report.agents[0].faults, 0);
    report.agents[0].score
}

/// The auctions that the first seat wins for under nine tenths of the price, though its rival has
/// the price in cash; and those in which it passes, though it has that itself.
fn bargains_and_feints(kinds: [AgentKind; 2], seed: u64) -> [u32; 2] {
    let (mut sitting, mut counts) = (Sitting::standard(&kinds, Trading::Off, 60, seed), [0; 2]);
    let mut bargain = None;
    while let (before, Some((seat, action))) = (sitting.game.clone(), sitting.step()) {
        let (view, after) = (before.view(), sitting.game.view());
        let Some(Prompt::Bid { square, tie_break: false, .. }) = view.waiting().map(|it| it.prompt)
        else {
            continue;
        };
        let price = view.edition().price(square);
        match (seat, action) {
            (Seat::First, Action::Bid(bid)) => {
                bargain = Some(bid * 10 < price * 9 && view.cash(Seat::Second) >= price)
            }
            (Seat::First, _) => counts[1] += u32::from(view.cash(seat) >= price),
            _ => {}
        }
        if after.bidders().is_none() {
            counts[0] +=
                u32::from(bargain.take() == Some(true) && after.owner(square) == Some(Seat::First));
        }
    }
    counts
}

#[test]
fn it_teaches_the_expert_to_bid_low_and_then_outbids_it() {
    let bargains =
        |first| (0..10).map(|seed| bargains_and_feints([first, Expert], seed)[0]).sum::<u32>();
    let [master, expert] = [Master, Expert].map(bargains);
    assert!(master > 20 + 3 * expert, "{master} against {expert}");
}

#[test]
fn it_soon_gives_up_feinting_against_a_rival_whom_it_cannot_read() {
    let feints =
        |rival| (0..10).map(|seed| bargains_and_feints([Master, rival], seed)[1]).sum::<u32>();
    let [steady, expert] = [Steady, Expert].map(feints);
    assert!(steady <= 15 && steady < expert, "{steady} against {expert}");
}

#[test]
fn it_knows_no_sealed_bid() {
    let [one, other] = ["pass", "bid 900"].map(|bid| {
        let script =
            format!("players boot cat; option lap free; boot roll 2 4; boot decline; cat {bid}");
        answer(Master, &position(&script))
    });
    assert_eq!(one, other);
}

#[test]
fn it_out_trades_three_experts() {
    let score = score(Master, vec![Expert.into(); 3], Trading::Cash, 16);
    assert!(score.interval[0] > 0.25, "{score:?}");
}

#[test]
#[ignore = "the long run behind figures in docs/agents.md"]
fn against_the_shark_at_length() {
    let shark = || vec![Entrant::new("shark", Shark::default)];
    let [master, expert] = [Master, Expert].map(|kind| score(kind, shark(), Trading::Off, 1000));
    println!("master {master:?}\nexpert {expert:?}");
    assert!(master.interval[1] > expert.share);
}
