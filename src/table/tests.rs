//! A table, played without a window.

use std::num::NonZeroU32;

use super::*;
use crate::dice::Throw;
use crate::edition::Money;
use crate::game::{Event, Purpose, Token};
use crate::notation::Scenario;

fn plan(brain: Brain) -> Plan {
    let sitter = |name: &str, token| Sitter { name: name.to_owned(), token, brain: brain.clone() };
    Plan { sitters: vec![sitter("Ada", Token::Boot), sitter("Max", Token::Cat)], ..Plan::default() }
}

/// Ada is free to build, with the two brown streets and £150.
fn with_the_browns(brain: Brain) -> Table {
    let script = "players boot cat\ngiven boot lapped\ngiven boot cash 150\ngiven boot owns 2 4\nboot roll 4 6";
    let game = script.parse::<Scenario>().unwrap().run(Edition::standard()).unwrap();
    Table::around(game, &plan(brain), Seed(1), Generator::new(Seed(1)))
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
fn an_agents_sentence_calls_each_token_at_the_table_by_its_name() {
    let game = "players boot cat".parse::<Scenario>().unwrap().run(Edition::standard()).unwrap();
    let names = Narrator::new(["the cat".to_owned(), "Zoë".to_owned()]);
    let sentence = "The cat's bid (the boot) beat the spoon, the cattle, a lathe cat and the cat";
    let named = "Zoë's bid (the cat) beat the spoon, the cattle, a lathe cat and Zoë";
    assert_eq!(names.by_name(game.view(), sentence), named);
}
