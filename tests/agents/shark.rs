//! A strong opponent that shares no code with the levels, and that they were never tuned against.
//!
//! It prices deeds by fixed multiples, sends to auction what its rivals cannot afford, and each
//! turn sells everything back and tries its building plans out on an imagined game.

use property_tycoon::agent::{Agent, harmless};
use property_tycoon::dice::{Generator, Seed, Throw};
use property_tycoon::edition::{Money, SquareId, SquareSet};
use property_tycoon::game::{Action, Game, Prompt, Seat, View, Waiting};

const POUND: Money = Money::new(1);
/// The cash that it keeps for auctions while it has nothing to build.
const WAR_CHEST: Money = Money::new(400);

#[derive(Default)]
pub struct Shark {
    /// The rest of its plan for this throw, last action first.
    queue: Vec<Action>,
}

impl Agent for Shark {
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
        let (me, edition) = (waiting.seat, view.edition());
        let rivals = view.lapped().without(me);
        let enough = rivals.iter().map(|rival| view.cash(rival)).max().unwrap_or_default() + POUND;
        match waiting.prompt {
            Prompt::Offer(square) => {
                let price = edition.price(square);
                let undercut = !rivals.is_empty() && enough < price;
                if view.cash(me) >= price.min(if undercut { enough } else { price }) {
                    return if undercut { Action::Decline } else { Action::Buy };
                }
                raise(view, me, keenness(view, me, square)).unwrap_or(Action::Decline)
            }
            Prompt::Bid { square, min, max, .. } => {
                let value = edition.price(square).pounds() * keenness(view, me, square) / 100;
                let bid = (Money::new(value) + POUND).min(enough).min(max);
                if bid >= min { Action::Bid(bid) } else { Action::Pass }
            }
            Prompt::Debt { .. } => raise(view, me, u64::MAX).expect("worth covers a debt"),
            Prompt::Choice { .. } => Action::Draw,
            Prompt::Jail => {
                let built =
                    |seat| view.holdings(seat).iter().any(|s| view.buildings(s).count() > 0);
                if rivals.iter().any(built) && !built(me) {
                    Action::Stay
                } else if view.jail_cards(me).next().is_some() {
                    Action::UseCard
                } else if view.cash(me) >= edition.jail_fee() {
                    Action::Pay
                } else {
                    raise(view, me, 0).unwrap_or(Action::Stay)
                }
            }
            Prompt::Manage => {
                if self.queue.is_empty() {
                    self.queue = plan(view, me);
                }
                self.queue.pop().expect("a plan has an end")
            }
            _ => harmless(view, waiting),
        }
    }

    fn begin(&mut self, _: View<'_>, _: Seat, _: Seed) {
        self.queue.clear();
    }
}

/// What a deed is worth to it, in hundredths of the price.
fn keenness(view: View<'_>, me: Seat, square: SquareId) -> u64 {
    let rest = view.edition().family(square) - SquareSet::only(square);
    let owners: Vec<_> = view.in_game().filter(|seat| view.holdings(seat).overlaps(rest)).into();
    match owners[..] {
        _ if !view.edition().streets().contains(square) => 105,
        [] => 125,
        [owner] => match (owner == me, view.holdings(owner).contains_all(rest)) {
            (true, true) => 300,
            (false, true) => 250,
            (true, false) => 160,
            (false, false) => 140,
        },
        _ => 100,
    }
}

/// Mortgages, else demolishes, else sells a deed that it is less keen on than this.
fn raise(view: View<'_>, me: Seat, below: u64) -> Option<Action> {
    let keen = |square: &SquareId| keenness(view, me, *square);
    (view.mortgageable(me).iter().min_by_key(keen).map(Action::Mortgage))
        .or_else(|| view.demolishable(me).first().map(Action::Demolish))
        .or_else(|| {
            view.sellable(me).iter().filter(|s| keen(s) < below).min_by_key(keen).map(Action::Sell)
        })
}

/// The rivals' throws that reach a square next, in 36ths, and one more for the long run.
fn traffic(view: View<'_>, me: Seat, square: SquareId) -> u64 {
    let reaching = |rival| {
        let distance = view.edition().distance(view.location(rival), square);
        Throw::ALL.iter().filter(|throw| throw.total() == distance).count() as u64
    };
    3 * view.in_game().without(me).iter().map(reaching).sum::<u64>() + 1
}

struct Trial {
    game: Game,
    me: Seat,
    actions: Vec<Action>,
}

impl Trial {
    fn repeat(&mut self, next: impl Fn(View<'_>) -> Option<Action>) {
        while let Some(action) = next(self.game.view()) {
            self.game.act(self.me, action, &mut ()).expect("the shark plans legally");
            self.actions.push(action);
        }
    }

    fn takings(&self) -> Money {
        let view = self.game.view();
        let rent = |square| Some(view.rent(square)?.after(7) * traffic(view, self.me, square));
        view.holdings(self.me).iter().filter_map(rent).sum()
    }
}

fn plan(view: View<'_>, me: Seat) -> Vec<Action> {
    let edition = view.edition();
    let whole = |family: &SquareSet| (view.holdings(me) & edition.streets()).contains_all(*family);
    let groups: Vec<_> = edition.families().filter(whole).collect();
    let fresh = || Trial { game: view.imagine(&mut Generator::new(Seed(0))), me, actions: vec![] };
    let starting_with = |first: usize| {
        let mut trial = fresh();
        trial.repeat(|view| view.demolishable(me).first().map(Action::Demolish));
        trial.repeat(|view| view.mortgageable(me).first().map(Action::Mortgage));
        trial.repeat(|view| {
            let junk = view.sellable(me).iter().find(|&square| keenness(view, me, square) <= 105);
            junk.filter(|_| view.cash(me) < Money::new(1200)).map(Action::Sell)
        });
        for &group in groups[first..].iter().chain(&groups[..first]) {
            trial.repeat(|view| (view.redeemable(me) & group).first().map(Action::Redeem));
            trial.repeat(|view| {
                let streets = (view.buildable(me) & group).iter();
                streets.max_by_key(|&street| traffic(view, me, street)).map(Action::Build)
            });
        }
        trial
    };
    let best = (0..groups.len()).map(starting_with).max_by_key(Trial::takings);
    let for_sale = edition.properties().iter().any(|square| view.owner(square).is_none());
    let chest = if for_sale { WAR_CHEST } else { Money::ZERO };
    let mut trial = best.unwrap_or_else(|| {
        let mut trial = fresh();
        trial.repeat(|view| {
            view.mortgageable(me).first().filter(|_| view.cash(me) < chest).map(Action::Mortgage)
        });
        trial
    });
    trial.repeat(|view| {
        let spare = |&square: &SquareId| view.cash(me) >= chest + edition.mortgage_value(square);
        view.redeemable(me).iter().find(spare).map(Action::Redeem)
    });
    trial.actions.into_iter().chain([Action::End]).rev().collect()
}
