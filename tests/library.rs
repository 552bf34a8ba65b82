//! The library as another crate uses it. Nothing here needs a Cargo feature.

use std::error::Error;
use std::fmt::Debug;
use std::path::Path;
use std::sync::{Arc, Mutex};

use property_tycoon::agent::{Agent, AgentKind, Buyer, Lineup, harmless};
use property_tycoon::dice::{Generator, Seed};
use property_tycoon::edition::{Colour, Draft, Edition, Group, GroupId, Money, Square, SquareKind};
use property_tycoon::game::{Action, Event, Game, Prompt, Seat, Setup, Snapshot, View, Waiting};
use property_tycoon::notation::Scenario;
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

fn twenty_rounds(edition: Arc<Edition>, dice: &mut Generator) -> Game {
    let mut setup = Setup::computers(2);
    setup.options.rounds = 20.try_into().ok();
    Game::new(edition, &setup, dice).unwrap()
}

#[test]
fn a_game_on_spreadsheets_goes_on_from_any_save_as_if_it_had_not_stopped()
-> Result<(), Box<dyn Error>> {
    let edition = edition::sheet::load(&["data/pier".into()])?.edition;
    assert_ne!(edition, Edition::standard());
    let seat = |game: &Game| Lineup::new(game.view(), Seed(1), |_| AgentKind::Easy.create());
    let mut dice = Generator::new(Seed(1));
    let mut game = twenty_rounds(edition.clone(), &mut dice);
    let mut lineup = seat(&game);
    while let Some(waiting) = game.view().waiting() {
        let memory = lineup.agent(waiting.seat).ok_or("no agent")?.memory();
        let saved = serde_json::to_string(&(game.snapshot(), &dice, memory))?;
        let (snapshot, mut same_dice, memory) = serde_json::from_str(&saved)?;
        let mut restored = Game::restore(edition.clone(), &snapshot)?;
        let mut reseated = seat(&restored);
        reseated.agent(waiting.seat).ok_or("no agent")?.recall(&memory);
        assert_eq!(reseated.play(&mut restored, &mut same_dice), lineup.play(&mut game, &mut dice));
        assert_eq!(restored, game);
    }
    Ok(())
}

/// Answers everything with a retirement, which a computer may not do, and keeps what it is told.
struct Witness(Arc<Mutex<(Vec<Event>, u8)>>);

impl Agent for Witness {
    fn decide(&mut self, _: View<'_>, _: Waiting) -> Action {
        Action::Retire
    }

    fn is_observant(&self) -> bool {
        true
    }

    fn observe(&mut self, _: View<'_>, events: &[Event]) {
        self.0.lock().unwrap().0.extend(events);
    }

    fn finish(&mut self, _: View<'_>) {
        self.0.lock().unwrap().1 += 1;
    }
}

#[test]
fn a_lineup_tells_its_agents_everything_covers_their_faults_and_spells_a_scenario() {
    let (seen, mut dice) = (Arc::default(), Generator::new(Seed(1)));
    let mut game = twenty_rounds(village(), &mut dice);
    let mut lineup = Lineup::new(game.view(), Seed(1), |seat| match seat {
        Seat::First => Box::new(Witness(Arc::clone(&seen))),
        _ => Box::new(Buyer),
    });
    let all: Vec<_> = std::iter::from_fn(|| lineup.play(&mut game, &mut dice)).collect();
    for played in &all {
        let was_asked = !matches!(played.action, Action::Roll(_));
        assert_eq!(played.fault.is_some(), was_asked && played.token == game::Token::Boot);
    }
    let events = all.iter().flat_map(|played| played.events.clone()).collect();
    assert_eq!(*seen.lock().unwrap(), (events, 1));

    let lines: String = all.iter().map(|played| format!("{played}\n")).collect();
    let table = "players boot smartphone\ncomputers boot smartphone\noption rounds 20";
    let scenario: Scenario = format!("{table}\n{lines}").parse().unwrap();
    assert_eq!(scenario.run(village()).unwrap(), game);
}

#[test]
fn a_scenario_runs_on_the_edition_that_it_names() -> Result<(), Box<dyn Error>> {
    let edition = |script: &str| -> Result<_, notation::ScenarioError> {
        let game = script.parse::<Scenario>()?.run_in(Path::new("data"), village())?;
        Ok(game.view().edition().clone())
    };
    assert_eq!(edition("players boot cat")?, village());
    assert_eq!(Some(edition("edition ./pier\nplayers boot cat")?), Edition::built_in("pier"));
    Ok(())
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
        agent::Hint, agent::Played, Simulation, Entrant, sim::Report, sim::Standings, bunco::Game, bunco::Table,
    ]);
    require!(Error, Send, Sync => [
        UnknownRule, game::Refusal, game::Breach, edition::Flaws, edition::Flaw,
        edition::sheet::Problems, notation::Misspelling, notation::ScenarioError,
        sim::SimulationError, sim::EntrantError, bunco::Refusal, bunco::SetupError,
    ]);
};
