//! The figures of a report.

use std::num::{NonZeroU32, NonZeroUsize};

use property_tycoon::agent::{Agent, AgentKind, Buyer};
use property_tycoon::edition::{Edition, Money, SquareId};
use property_tycoon::game::{
    Account, Action, Event, Prompt, Purpose, Token, Trading, View, Waiting,
};
use property_tycoon::notation::Scenario;
use property_tycoon::sim::{Entrant, Report, Simulation, SimulationError};

fn mixed(games: u64) -> Simulation {
    let mut simulation = Simulation::new([AgentKind::Buyer, AgentKind::Random, AgentKind::Buyer]);
    simulation.options.rounds = NonZeroU32::new(80);
    simulation.options.trading = Trading::Cash;
    simulation.games = games;
    simulation
}

fn timeless(simulation: &Simulation) -> Report {
    let mut report = simulation.run().unwrap();
    report.seconds = 0.0;
    report
}

#[test]
fn threads_change_no_figure() {
    let mut simulation = mixed(200);
    let reports = [1, 2, 7].map(|threads| {
        simulation.threads = NonZeroUsize::new(threads);
        timeless(&simulation)
    });
    assert!(reports.iter().all(|report| *report == reports[0]));
    simulation.seed.0 += 1;
    assert_ne!(timeless(&simulation).landings, reports[0].landings);
}

/// A check also replays each action by single steps, so this holds the machine's quick path to
/// its plain one.
#[test]
fn checking_every_step_changes_no_figure() {
    for mut simulation in [mixed(20), Simulation::new([AgentKind::Buyer; 4])] {
        simulation.games = 20;
        let unchecked = timeless(&simulation);
        simulation.check = true;
        assert_eq!(timeless(&simulation), unchecked);
    }
}

#[test]
fn four_buyers_play_the_whole_rules_and_the_same_on_every_platform() {
    let mut simulation = Simulation::new([AgentKind::Buyer; 4]);
    simulation.games = 2000;
    let report = simulation.run().unwrap();
    // Three standard errors each side of 66% and 1,412 turns.
    assert!((1256..=1384).contains(&report.limited), "{}", report.limited);
    assert!((1356..=1468).contains(&(report.turns / report.games)), "{}", report.turns);
    assert_eq!(
        [report.limited, report.rounds, report.turns, report.throws],
        [1302, 720_946, 2_797_378, 3_318_637]
    );
    let ended: u64 = report.lengths.ended.iter().map(|&(_, games)| games).sum();
    assert_eq!(ended + report.limited, report.games);
}

#[test]
fn shared_wins_are_split_and_intervals_are_wilsons() {
    // One round leaves most players level, and shared dice give each the same luck.
    let mut simulation = Simulation::new([AgentKind::Buyer; 4]);
    simulation.options.rounds = NonZeroU32::new(1);
    (simulation.games, simulation.shared_dice) = (100, true);
    let report = simulation.run().unwrap();
    for agent in &report.agents {
        let [low, high] = agent.score.interval;
        assert_eq!((agent.score.wins, agent.score.share), (25.0, 0.25));
        assert!((low - 0.175_452).abs() < 1e-6 && (high - 0.343_045).abs() < 1e-6, "{low} {high}");
    }
    assert!((report.seats.iter().map(|seat| seat.wins).sum::<f64>() - 100.0).abs() < 1e-9);
}

#[test]
fn a_game_pulled_out_as_a_scenario_is_the_game_that_was_counted() {
    let (simulation, mut throws) = (mixed(6), 0);
    let mut wins = [0.0; 3];
    for number in 1..=6 {
        let text = simulation.scenario(number).unwrap().to_string();
        let scenario: Scenario = text.parse().unwrap();
        let winners = scenario.run(Edition::standard()).unwrap().view().verdict().unwrap().winners;
        for seat in winners.iter() {
            wins[(seat.index() + 7 - number as usize) % 3] += 1.0 / winners.len() as f64;
        }
        throws += text.lines().filter(|line| line.split(' ').nth(1) == Some("roll")).count() as u64;
    }
    let report = simulation.run().unwrap();
    assert_eq!(report.throws, throws);
    assert_eq!(report.agents.iter().map(|agent| agent.score.wins).collect::<Vec<_>>(), wins);
}

#[test]
fn returns_are_what_an_onlooker_counts() {
    static COUNTED: std::sync::Mutex<[Money; 2]> = std::sync::Mutex::new([Money::ZERO; 2]);
    struct Onlooker;
    impl Agent for Onlooker {
        fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
            Buyer.decide(view, waiting)
        }
        fn is_observant(&self) -> bool {
            true
        }
        fn observe(&mut self, _: View<'_>, events: &[Event]) {
            let [rent, invested] = &mut *COUNTED.lock().unwrap();
            for event in events {
                let Event::Paid(payment) = event else { continue };
                match payment.purpose {
                    Purpose::Rent(_) => *rent += payment.amount,
                    Purpose::Purchase(_) | Purpose::Build(..) => *invested += payment.amount,
                    _ => {}
                }
            }
        }
    }
    // The rich neither sell nor go bankrupt, so the payments are the whole story.
    let mut draft = Edition::standard().draft().clone();
    draft.starting_cash = Money::LIMIT;
    let mut simulation = Simulation::new([Entrant::new("", || Onlooker), AgentKind::Buyer.into()]);
    (simulation.edition, simulation.games) = (Edition::new(draft).unwrap().into(), 10);
    let groups = simulation.run().unwrap().groups;
    let rent: Money = groups.iter().map(|group| group.rent).sum();
    let invested: Money = groups.iter().map(|group| group.invested).sum();
    assert_eq!([rent, invested], *COUNTED.lock().unwrap());
    assert!(!rent.is_zero() && groups.iter().any(|group| group.completed > 0));
}

/// Each game is played again, and every pound that one player hands another is put down to the
/// property that the mover stands on.
#[test]
fn each_squares_rent_is_what_was_handed_over_on_it_ruinous_rents_included() {
    let mut simulation = Simulation::new([AgentKind::Buyer; 3]);
    let mut draft = Edition::standard().draft().clone();
    draft.starting_cash = Money::new(400);
    (simulation.edition, simulation.games) = (Edition::new(draft).unwrap().into(), 40);
    simulation.options.rounds = NonZeroU32::new(150);
    let (mut rents, mut ruinous) = (vec![Money::ZERO; 40], 0);
    for number in 1..=simulation.games {
        let text = simulation.scenario(number).unwrap().to_string();
        let is_action =
            |line: &&str| Token::ALL.iter().any(|it| line.starts_with(&format!("{it} ")));
        let opening = text.lines().take_while(|line| !is_action(line)).collect::<Vec<_>>();
        let opening: Scenario = opening.join("\n").parse().unwrap();
        let mut game = opening.run(simulation.edition.clone()).unwrap();
        let mut here = [SquareId::GO; 3];
        for (_, action) in text.lines().filter(is_action).filter_map(|line| line.split_once(' ')) {
            let (seat, mut events) = (game.view().waiting().unwrap().seat, Vec::new());
            let mover = game.view().turn();
            game.act(seat, action.parse().unwrap(), &mut events).unwrap();
            for event in events {
                let at = here[mover.index()];
                if let Event::Moved { seat, to, .. } = event {
                    here[seat.index()] = to;
                } else if let Event::Paid(payment) = event
                    && let (Account::Player(_), Account::Player(_)) = (payment.from, payment.to)
                    && simulation.edition.properties().contains(at)
                {
                    rents[at.index()] += payment.amount;
                    ruinous += u32::from(payment.purpose == Purpose::Bankruptcy);
                }
            }
        }
    }
    let report = simulation.run().unwrap();
    assert!(ruinous > 5, "{ruinous}");
    assert_eq!(report.rents, rents);
    let by_groups: Money = report.groups.iter().map(|group| group.rent).sum();
    assert_eq!(by_groups, rents.into_iter().sum());
}

#[test]
fn an_agent_that_never_ends_its_turn_has_it_ended() {
    struct Fidget;
    impl Agent for Fidget {
        fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
            let seat = waiting.seat;
            let fidget = (view.redeemable(seat).first().map(Action::Redeem))
                .or(view.mortgageable(seat).first().map(Action::Mortgage))
                .filter(|_| waiting.prompt == Prompt::Manage);
            fidget.unwrap_or_else(|| Buyer.decide(view, waiting))
        }
    }
    let mut simulation = Simulation::new([AgentKind::Buyer.into(), Entrant::new("", || Fidget)]);
    (simulation.games, simulation.options.rounds) = (2, NonZeroU32::new(30));
    let agents = simulation.run().unwrap().agents;
    assert_eq!((agents[0].faults, &agents[0].first_fault), (0, &None));
    assert!(agents[1].faults > 10 && agents[1].first_fault.is_some());
}

#[test]
fn a_table_that_cannot_play_or_might_not_end_is_refused() {
    for seats in [0, 1, 7] {
        let refused = Simulation::new(vec![AgentKind::Buyer; seats]).run();
        assert!(matches!(refused, Err(SimulationError::Setup(_))));
    }
    let mut endless = mixed(1);
    endless.options.rounds = None;
    assert!(matches!(endless.run(), Err(SimulationError::NoRoundLimit)));
}
