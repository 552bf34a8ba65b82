//! A table, played without a window.

use std::num::NonZeroU32;

use super::*;
use crate::agent::{chances, hint};
use crate::dice::Throw;
use crate::edition::{Money, SquareId};
use crate::game::machine::{Charge, State};
use crate::game::{Account, Event, Purpose, Token};
use crate::notation::Scenario;

fn plan(brain: Brain) -> Plan {
    let sitter = |name: &str, token| Sitter { name: name.to_owned(), token, brain: brain.clone() };
    Plan { sitters: vec![sitter("Ada", Token::Boot), sitter("Max", Token::Cat)], ..Plan::default() }
}

/// Ada is free to build, with the two brown streets and £150.
fn with_the_browns(brain: Brain) -> Table {
    after(
        "given boot lapped; given boot cash 150; given boot owns 2 4; boot roll 4 6",
        &plan(brain),
    )
}

/// A table for the boot and the cat, after some statements that are parted by semicolons.
fn after(statements: &str, plan: &Plan) -> Table {
    let script = format!("players boot cat\n{}", statements.replace(';', "\n"));
    let game = script.parse::<Scenario>().unwrap().run(Edition::standard()).unwrap();
    Table::around(game, plan, Seed(1), Generator::new(Seed(1)))
}

fn act(table: &mut Table, action: &str) -> Result<Vec<Beat>, Refusal> {
    table.act(table.view().waiting().unwrap().seat, action.parse().unwrap())
}

fn log(table: &Table) -> Vec<&str> {
    table.history().sentences().map(|sentence| sentence.text.as_str()).collect()
}

#[test]
fn undo_takes_back_building_but_not_the_end_of_a_turn() {
    let mut table = with_the_browns(Brain::Person);
    let before = table.game().clone();
    act(&mut table, "build 2").unwrap();
    act(&mut table, "build 4").unwrap();
    table.undo();
    assert_eq!(log(&table), ["Ada built a house on Crapper Street for £50"]);
    table.undo();
    assert_eq!((table.game(), table.can_undo()), (&before, false));
    act(&mut table, "build 2").unwrap();
    act(&mut table, "end").unwrap();
    assert!(!table.can_undo());
}

#[test]
fn a_computers_building_is_one_line_in_the_log() {
    let mut table = with_the_browns(Brain::Agent(AgentKind::Buyer));
    let thought = table.begin_thought().unwrap().think();
    table.conclude(thought);
    assert_eq!(log(&table), ["Ada built on Crapper Street and Gangsters Paradise"]);
    assert_eq!(table.history().entries().len(), 4);
}

#[test]
fn a_player_cannot_choose_the_dice_or_burn_a_throw() {
    let first_throw = |wish: Throw, refused_first: bool| {
        let mut table = Table::new(Edition::standard(), &plan(Brain::Person), Seed(7)).unwrap();
        if refused_first {
            table.act(Seat::Second, Action::Roll(wish)).unwrap_err();
        }
        table.act(Seat::First, Action::Roll(wish)).unwrap();
        table.history().entries()[0].input
    };
    assert_eq!(first_throw(Throw::ALL[0], false), first_throw(Throw::ALL[35], true));
}

#[test]
fn the_history_replays_to_the_same_game_and_the_statistics_add_up() {
    let mut plan = plan(Brain::Agent(AgentKind::Steady));
    plan.options.rounds = NonZeroU32::new(60);
    let mut table = Table::new(Edition::standard(), &plan, Seed(3)).unwrap();
    while let Some(thought) = table.begin_thought() {
        table.conclude(thought.think());
    }
    let mut replay = Game::restore(Edition::standard(), table.history().opening()).unwrap();
    let (mut totals, mut events) = ([0; 11], Vec::new());
    for entry in table.history().entries() {
        replay.apply(&entry.input.input(replay.view()).unwrap(), &mut events).unwrap();
        if let Spelled::Act(_, Action::Roll(throw)) = entry.input {
            totals[usize::from(throw.total()) - 2] += 1;
        }
    }
    assert_eq!(&replay, table.game());
    let statistics = table.statistics();
    assert_eq!(statistics.totals, totals);
    assert_eq!(statistics.worth.len(), table.round() as usize + 1);
    for (visitor, owner) in [(Seat::First, Seat::Second), (Seat::Second, Seat::First)] {
        let rents = events.iter().filter_map(|event| {
            let Event::Paid(payment) = event else { return None };
            let is_rent = matches!(payment.purpose, Purpose::Rent(_));
            (is_rent && payment.from == visitor.into()).then_some(payment.amount)
        });
        let rent: Money = rents.sum();
        assert!(!rent.is_zero());
        assert_eq!((statistics.rent_paid[visitor], statistics.rent_earned[owner]), (rent, rent));
    }
}

#[test]
fn rent_is_what_the_owners_cash_rose_by_even_when_it_ruins_the_visitor() {
    let mut ruinous_rents = 0;
    for seed in 0..12 {
        let mut plan = plan(Brain::Agent(AgentKind::Buyer));
        plan.options.rounds = NonZeroU32::new(150);
        let mut table = Table::new(Edition::standard(), &plan, Seed(seed)).unwrap();
        let (mut books, mut before) = (Statistics::default(), table.game().clone());
        while let Some(thought) = table.begin_thought() {
            for Beat { game, .. } in table.conclude(thought.think()) {
                if let State::Billing(bill) | State::Bankrupt(bill) = before.state()
                    && let (Charge::Rent(square), Account::Player(owner)) =
                        (bill.charge, bill.creditor)
                    && game.view().cash(owner) > before.view().cash(owner)
                {
                    let rent = game.view().cash(owner) - before.view().cash(owner);
                    books.rent_paid[bill.debtor] += rent;
                    books.rent_earned[owner] += rent;
                    *books.rent_by_square.entry(square).or_default() += rent;
                    ruinous_rents += u32::from(rent < bill.amount);
                }
                before = game;
            }
        }
        let figures = |it: &Statistics| (it.rent_paid, it.rent_earned, it.best_property());
        assert_eq!(figures(table.statistics()), figures(&books));
    }
    assert!(ruinous_rents > 3, "{ruinous_rents}");
}

#[test]
fn a_ruin_counts_as_rent_only_for_what_a_landing_brought_in() {
    let ruined = |statements: &str, throw: &str| {
        let mut table = after(statements, &plan(Brain::Person));
        table.play(Input::Act(Seat::First, throw.parse().unwrap())).unwrap();
        assert!(table.view().verdict().is_some(), "{statements}");
        (table.statistics().rent_earned, table.statistics().best_property())
    };
    let (earned, best) =
        ruined("given cat lapped; given cat owns 6; given boot cash 7", "roll 2 3");
    assert_eq!(earned[Seat::Second], Money::new(7));
    assert_eq!(best, Some((SquareId::from_index(5), Money::new(7))));
    let nothing = (PerSeat::default(), None);
    assert_eq!(
        ruined("given cat lapped; given cat owns 6; given boot cash 0", "roll 2 3"),
        nothing
    );
    assert_eq!(ruined("given boot cash 7", "roll 1 3"), nothing);
    let birthday = "given boot at 15; given cat cash 7; given deck pot-luck 15";
    assert_eq!(ruined(birthday, "roll 1 2"), nothing);
}

#[test]
fn the_clock_becomes_rounds_at_the_pace_of_play() {
    let minute = Duration::from_secs(60);
    let plan = Plan { time_limit: Some(minute * 30), ..plan(Brain::Agent(AgentKind::Buyer)) };
    let mut table = Table::new(Edition::standard(), &plan, Seed(3)).unwrap();
    while table.round() <= 20 {
        let (round, thought) = (table.round(), table.begin_thought().unwrap());
        table.conclude(thought.think());
        table.pass_time(minute * (table.round() - round));
    }
    assert!(matches!(table.view().rounds_left(), Some(9..=11)));
    table.finish_by = Some(24);
    table.pass_time(Duration::ZERO);
    assert_eq!(table.view().rounds_left(), Some(2));
    table.pass_time(minute * 10);
    assert_eq!(table.view().rounds_left(), Some(0));
    assert_eq!(with_the_browns(Brain::Person).view().rounds_left(), None);
}

#[test]
fn computers_hints_and_chances_heed_the_clock() {
    let offer = "option trading cash; given boot lapped; given cat lapped; given boot owns 20; \
        given cat owns 17 19; given cat cash 2000; given boot cash 2000; boot roll 4 6; \
        boot trade cat 20 for £380";
    let hour = Duration::from_secs(3600);
    for kind in [AgentKind::Easy, AgentKind::Steady, AgentKind::Expert] {
        let plan = Plan { time_limit: Some(hour), ..plan(Brain::Agent(kind)) };
        for (passed, answer) in [(Duration::ZERO, Action::Accept), (hour, Action::Reject)] {
            let mut table = after(offer, &plan);
            table.pass_time(passed);
            assert_eq!(hint(table.view()).unwrap().action, answer);
            let ahead = chances(table.view()).of(Seat::Second);
            assert_eq!(ahead > 0.9, answer == Action::Reject, "{ahead}");
            let thought = table.begin_thought().unwrap().think();
            table.conclude(thought);
            assert_eq!(table.history().entries()[0].input, Spelled::Act(Token::Cat, answer));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_bot_that_is_deciding_ends_with_its_table_and_so_do_its_children() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // It opens the pipe once it has been asked, and it and its child hold that for as long as they live.
    let script = format!(
        r#"read start; read question; exec 3>"{}"; echo "$question" >&3; (sleep 30; echo left >&3) & wait"#,
        pipe.display()
    );
    let mut plan = Plan { time_limit: Some(Duration::from_secs(600)), ..plan(Brain::Person) };
    plan.sitters[0].brain = Brain::Bot(format!("sh -c '{script}'"));
    let mut table = after("boot roll 4 6", &plan);
    let thought = table.begin_thought().unwrap();
    // The thought is kept, as a window's thread would keep it, but is not yet back.
    let (leave, wait) = std::sync::mpsc::channel::<()>();
    let thinker = std::thread::spawn(move || (thought.think(), wait.recv()));
    let mut heard =
        std::io::BufRead::lines(std::io::BufReader::new(std::fs::File::open(pipe).unwrap()));
    assert!(heard.next().unwrap().unwrap().contains(r#""rounds_left":"#));
    drop(table);
    assert!(heard.next().is_none());
    drop(leave);
    let (thought, _) = thinker.join().unwrap();
    // Left alone, it would have been killed only for taking too long.
    let mut table =
        after("boot roll 4 6", &Plan { sitters: self::plan(Brain::Person).sitters, ..plan });
    table.conclude(thought);
    assert!(table.take_notice().unwrap().contains("closed its pipes"));
}

#[test]
fn an_agents_sentence_calls_each_token_at_the_table_by_its_name() {
    let game = "players boot cat".parse::<Scenario>().unwrap().run(Edition::standard()).unwrap();
    let names = Narrator::new(["the cat".to_owned(), "Zoë".to_owned()]);
    let sentence = "The cat's bid (the boot) beat the spoon, the cattle, a lathe cat and the cat";
    let named = "Zoë's bid (the cat) beat the spoon, the cattle, a lathe cat and Zoë";
    assert_eq!(names.by_name(game.view(), sentence), named);
}
