//! Rivals who play as `buyer` does, and also try to get rich by trading.

use std::num::{NonZeroU32, NonZeroUsize};

use property_tycoon::agent::AgentKind::{Easy, Expert, Steady};
use property_tycoon::agent::{Agent, AgentKind, Buyer};
use property_tycoon::dice::Seed;
use property_tycoon::edition::{Money, SquareId, SquareSet};
use property_tycoon::game::{Action, Bundle, Offer, Prompt, Seat, Trading, View, Waiting};
use property_tycoon::sim::{Entrant, Score, Simulation};

/// The most that trading may add to a rival's share of the games.
const TOLERATED: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
enum Trick {
    /// Asks 2.5, 1.7 and then 1.2 times the price.
    SellDear,
    /// The same, for the deeds that the partner is collecting.
    SellWanted,
    /// Offers 0.6, 0.9 and then 1.2 times the price, for the deeds that it is collecting.
    BuyCheap,
    /// Offers its cheapest one, two and then three deeds for one that it is collecting.
    SwapJunk,
    /// Sells dear, and then offers a half, three quarters and nine tenths of what it got.
    BuyBack,
}

use Trick::*;
const TRICKS: [Trick; 5] = [SellDear, SellWanted, BuyCheap, SwapJunk, BuyBack];

/// Makes all three offers of each turn, and goes round the deeds from turn to turn.
struct Milker {
    trick: Trick,
    round: usize,
    offers: usize,
    /// The latest deed that it tried to sell, and what it asked.
    asked: Option<(SquareId, Money)>,
}

impl Milker {
    fn offer(&mut self, view: View<'_>, seat: Seat, attempt: usize) -> Option<Offer> {
        let (edition, round) = (view.edition(), self.round);
        let rivals = view.in_game().without(seat);
        let turns = round / rivals.len();
        let partner = rivals.iter().nth(round % rivals.len())?;
        let pick = |deeds: SquareSet| deeds.iter().nth(turns % deeds.len().max(1));
        let wanted = |by, from| {
            view.sellable(from).filter(|deed| edition.family(deed).overlaps(view.holdings(by)))
        };
        let deed = |square| Bundle::of(SquareSet::only(square));
        let cash = |sum: Money, hundredths: [u64; 3]| Bundle {
            squares: SquareSet::EMPTY,
            cash: Money::new(sum.pounds() * hundredths[attempt] / 100),
        };
        let sold = self.asked.filter(|&(square, _)| view.sellable(partner).contains(square));
        let (give, take) = match (self.trick, sold) {
            (BuyBack, Some((square, got))) if turns.is_multiple_of(2) => {
                (cash(got, [50, 75, 90]), deed(square))
            }
            (SellDear | SellWanted | BuyBack, _) => {
                let is_choosy = matches!(self.trick, SellWanted);
                let square =
                    pick(if is_choosy { wanted(partner, seat) } else { view.sellable(seat) })?;
                let price = cash(edition.price(square), [250, 170, 120]);
                self.asked = sold.or(Some((square, price.cash)));
                (deed(square), price)
            }
            (BuyCheap, _) => {
                let square = pick(wanted(seat, partner))?;
                (cash(edition.price(square), [60, 90, 120]), deed(square))
            }
            (SwapJunk, _) => {
                let square = pick(wanted(seat, partner))?;
                let mut junk = Vec::from_iter(view.sellable(seat) - edition.family(square));
                junk.sort_by_key(|&square| view.sale_value(square));
                (Bundle::of(junk.into_iter().take(attempt + 1).collect()), deed(square))
            }
        };
        Some(Offer { to: view.token(partner), give, take })
    }
}

impl Agent for Milker {
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
        let round = view.round().unwrap().get() as usize;
        if std::mem::replace(&mut self.round, round) != round {
            self.offers = 0;
        }
        while waiting.prompt == Prompt::Manage && self.offers < 3 {
            self.offers += 1;
            let offer = self.offer(view, waiting.seat, self.offers - 1).map(Action::Trade);
            if let Some(offer) = offer.filter(|&offer| view.check(waiting.seat, offer).is_ok()) {
                return offer;
            }
        }
        Buyer.decide(view, waiting)
    }

    fn begin(&mut self, _: View<'_>, _: Seat, _: Seed) {
        (self.round, self.asked) = (0, None);
    }
}

/// How a rival fares, with a trick or as plain `buyer`. The dice are the same either way.
fn score(trick: Option<Trick>, against: &[AgentKind], rounds: u32, games: u64) -> Score {
    let rival = trick.map_or(AgentKind::Buyer.into(), |trick| {
        Entrant::new("milker", move || Milker { trick, round: 0, offers: 0, asked: None })
    });
    let mut simulation = Simulation::new([rival]);
    simulation.entrants.extend(against.iter().map(|&kind| Entrant::from(kind)));
    (simulation.games, simulation.seed) = (games, Seed(2027));
    simulation.threads = Some(NonZeroUsize::MIN);
    simulation.options.trading = Trading::Cash;
    simulation.options.rounds = NonZeroU32::new(rounds);
    let report = simulation.run().unwrap();
    assert!(report.agents.iter().all(|agent| agent.faults == 0), "{:?}", report.agents);
    report.agents[0].score
}

/// The most that any of the tricks adds to a rival's share, at any of the round limits.
fn greatest_gain(tricks: &[Trick], against: &[AgentKind], limits: &[u32], games: u64) -> f64 {
    let mut greatest = f64::MIN;
    for &rounds in limits {
        let plain = score(None, against, rounds, games);
        let tried = tricks.iter().map(|&trick| score(Some(trick), against, rounds, games));
        print!("{against:?}, {rounds} rounds:");
        let names =
            std::iter::once("buyer".into()).chain(tricks.iter().map(|it| format!("{it:?}")));
        for (name, score) in names.zip(std::iter::once(plain).chain(tried)) {
            let [share, low, high] = [score.share, score.interval[0], score.interval[1]];
            print!("  {name} {:.1} ({:.1}–{:.1})", share * 100.0, low * 100.0, high * 100.0);
            greatest = greatest.max(share - plain.share);
        }
        println!();
    }
    greatest
}

#[test]
fn no_trick_milks_the_expert() {
    assert!(greatest_gain(&TRICKS, &[Expert], &[30], 100) < TOLERATED);
    assert!(greatest_gain(&[SellDear], &[Expert], &[20, 60], 150) < TOLERATED);
}

#[test]
fn nor_does_selling_dear_milk_the_lower_levels() {
    assert!(greatest_gain(&[SellDear], &[Steady], &[20], 200) < TOLERATED);
    assert!(greatest_gain(&[SellDear], &[Easy], &[60], 400) < TOLERATED);
}

#[test]
#[ignore = "the long run behind the figures in docs/agents.md"]
fn the_tricks_at_length() {
    assert!(greatest_gain(&TRICKS, &[Expert], &[20, 30, 60], 1000) < TOLERATED);
}
