//! The library as another crate uses it. Nothing here needs a Cargo feature.

use std::error::Error;
use std::fmt::Debug;
use std::sync::Arc;

use property_tycoon::agent::{Agent, AgentKind, Buyer, harmless};
use property_tycoon::dice::{Generator, Seed};
use property_tycoon::edition::{Colour, Draft, Edition, Group, GroupId, Money, Square, SquareKind};
use property_tycoon::game::{Action, Game, Prompt, Setup, Snapshot, View, Waiting};
use property_tycoon::sim::{Entrant, Simulation};
use property_tycoon::{Rule, UnknownRule, agent, bunco, chart, dice, edition, game, notation, sim};

fn village() -> Arc<Edition> {
    let street = |name, group| {
        let rents = [10, 50, 100, 200, 400, 800].map(Money::new);
        let (group, price) = (GroupId::new(group), Money::new(100));
        Square::new(name, SquareKind::Street { group, price, rents })
    };
    let group = |name| Group::new(name, Colour(30, 140, 140), Money::new(50), Money::new(50));
    let mut draft = Draft::default();
    draft.groups = vec![group("Lanes"), group("Greens")];
    draft.squares = vec![
        Square::new("Go", SquareKind::Go { salary: Money::new(20) }),
        street("Mill Lane", 0),
        Square::new("Lock-up", SquareKind::Jail),
        street("Church Lane", 0),
        Square::new("Pond", SquareKind::FreeParking),
        street("Upper Green", 1),
        Square::new("Tithe", SquareKind::Tax { amount: Money::new(30) }),
        street("Lower Green", 1),
    ];
    Arc::new(Edition::new(draft).unwrap())
}

/// Never buys anything.
struct Miser;

impl Agent for Miser {
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
        harmless(view, waiting)
    }
}

#[test]
fn an_agent_of_ones_own_enters_a_tournament_on_an_edition_built_in_code() {
    let miser = Entrant::new("miser", || Miser);
    let mut simulation =
        Simulation::new([miser, AgentKind::Buyer.into(), AgentKind::Steady.into()]);
    (simulation.edition, simulation.games) = (village(), 20);
    let standings = simulation.round_robin(2).unwrap();
    let last = &standings.ranking[2].agent;
    assert_eq!((standings.games, last.name.as_str(), last.faults), (60, "miser", 0));
}

#[test]
fn a_game_is_cloned_saved_and_held_to_an_invariant_of_ones_own() {
    let (edition, mut dice) = (village(), Generator::new(Seed(1)));
    let mut game = Game::new(edition.clone(), &Setup::computers(2), &mut dice).unwrap();
    let opening = game.clone();
    for _ in 0..200 {
        let Some(waiting) = game.view().waiting() else { break };
        let action = match waiting.prompt {
            Prompt::Roll => Action::Roll(dice.throw()),
            _ => Buyer.decide(game.view(), waiting),
        };
        game.act(waiting.seat, action, &mut ()).unwrap();
        let view = game.view();
        assert!(view.seats().iter().all(|seat| view.worth(seat).total() >= view.cash(seat)));

        let saved = serde_json::to_string(&game.snapshot()).unwrap();
        let snapshot: Snapshot = serde_json::from_str(&saved).unwrap();
        assert_eq!(Game::restore(edition.clone(), &snapshot).unwrap(), game);
    }
    assert_ne!(game, opening);
}

/// Compiles only while each type has these traits.
macro_rules! require {
    ($($bound:path),+ => $types:tt) => {{
        fn has<T: $($bound +)+ 'static>() {}
        require!(@each $types);
    }};
    (@each [$($type:ty),+ $(,)?]) => { $(has::<$type>();)+ };
}

const _: fn() = || {
    require!(Debug, Send, Sync => [
        Rule, Game, Snapshot, View<'static>, Setup, Action, Waiting, game::Event, game::Audit,
        Edition, Draft, edition::Description, edition::Odds, edition::sheet::Loaded,
        Generator, dice::Throw, notation::Scenario, chart::Chart, AgentKind, agent::Chances,
        agent::Hint, Simulation, Entrant, sim::Report, sim::Standings, bunco::Game, bunco::Table,
    ]);
    require!(Error, Send, Sync => [
        UnknownRule, game::Refusal, game::Breach, edition::Flaws, edition::Flaw,
        edition::sheet::Problems, notation::Misspelling, notation::ScenarioError,
        sim::SimulationError, sim::EntrantError, bunco::Refusal, bunco::SetupError,
    ]);
};
