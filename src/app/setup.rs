//! The set-up screen.

use std::time::Duration;

use super::editions::token_name;
use super::models::{index, token_index, updated};
use super::options::{self, OptionRow};
use super::ui::{Screen, SeatChange, SeatData, SetupAdapter};
use super::{App, forecast, rule_sets};
use crate::agent::AgentKind;
use crate::dice::{Generator, Seed};
use crate::edition::sheet::Loaded;
use crate::game::{Row, Token};
use crate::table::{Brain, Plan, Sitter};
use crate::text::capitalised;

/// The longest name that the table has room for.
const MAX_NAME: usize = 14;
/// A name for whoever takes each token.
const NAMES: [&str; 6] = ["Ada", "Rex", "Max", "Flo", "Kit", "Ivy"];

const fn minutes(count: u64) -> Option<Duration> {
    Some(Duration::from_secs(60 * count))
}

fn computer(token: Token) -> Sitter {
    Sitter { name: NAMES[token as usize].to_owned(), token, brain: Brain::Agent(AgentKind::ALL[0]) }
}

/// One person against three easy computers, by the rules that get going soonest.
pub(super) fn quick_plan() -> Plan {
    let person = Sitter { brain: Brain::Person, ..computer(Token::Cat) };
    let sitters =
        vec![person, computer(Token::Boot), computer(Token::Goblet), computer(Token::Spoon)];
    Plan { sitters, options: rule_sets::quick(), time_limit: minutes(45), ..Plan::default() }
}

/// The first three are about time, and the screen keeps the rest behind a button.
fn rows(now: &Plan) -> Vec<OptionRow<Plan>> {
    type Choice = OptionRow<Plan>;
    let lengths = [
        ("Full game", None),
        ("15 min", minutes(15)),
        ("30 min", minutes(30)),
        ("45 min", minutes(45)),
        ("60 min", minutes(60)),
        ("90 min", minutes(90)),
    ];
    let turns = [
        ("No limit", None),
        ("30 s", Some(Duration::from_secs(30))),
        ("1 min", minutes(1)),
        ("2 min", minutes(2)),
    ];
    let mut rows = vec![
        Choice::new("Length", &lengths, now.time_limit, |plan, limit| plan.time_limit = limit).because(match now.time_limit {
            Some(_) => "The abridged game: when time is up the round is finished, and the greatest worth wins.",
            None => "There is no clock: bankruptcy or the last round ends the game.",
        }),
        Choice::new("Time a turn", &turns, now.turn_limit, |plan, limit| plan.turn_limit = limit)
            .because("Against stalling: a player who runs over has the harmless choices made for them."),
    ];
    let set = |plan: &mut Plan, setting| plan.options.set(setting);
    let (length, rules): (Vec<_>, Vec<_>) = Row::ALL.iter().partition(|row| row.word == "rounds");
    rows.extend(length.into_iter().chain(rules).map(|row| Choice::of(row, now.options, set)));
    rows
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<SetupAdapter>();
    adapter.on_rename(app.handler2(|app, seat, name: slint::SharedString| {
        edit(app, |plan| {
            if let Some(sitter) = plan.sitters.get_mut(index(seat)) {
                sitter.name = name.into();
            }
        });
    }));
    adapter.on_name_bot(app.handler2(|app, seat, command: slint::SharedString| {
        edit(app, |plan| {
            let sitter = plan.sitters.get_mut(index(seat));
            sitter
                .into_iter()
                .for_each(|sitter| sitter.brain = Brain::Bot(command.as_str().into()));
        });
    }));
    adapter.on_change_seat(
        app.handler2(|app, seat, change| edit(app, |plan| change_seat(plan, index(seat), change))),
    );
    adapter.on_add_seat(app.handler(|app| {
        edit(app, |plan| {
            let free = Token::ALL
                .into_iter()
                .find(|&token| plan.sitters.iter().all(|sitter| sitter.token != token));
            plan.sitters.extend(free.map(computer));
        });
    }));
    adapter.on_shuffle_seats(app.handler(|app| {
        edit(app, |plan| Generator::new(Seed::from_system()).shuffle(&mut plan.sitters))
    }));
    adapter.on_deal_tokens(app.handler(|app| {
        let mut tokens = Token::ALL;
        Generator::new(Seed::from_system()).shuffle(&mut tokens);
        edit(app, |plan| {
            plan.sitters.iter_mut().zip(tokens).for_each(|(sitter, token)| sitter.token = token)
        });
    }));
    adapter.on_pick(app.handler2(|app, row, value| {
        edit(app, |plan| options::pick(&rows(plan), plan, row, value))
    }));
    adapter.on_start(app.handler(|app| {
        let plan = tidied(&app.plan.borrow(), &app.edition.borrow());
        app.prefer(|preferences| preferences.remember(&plan));
        app.start_game(&plan);
    }));
}

/// The game as it is set up, unless it cannot start.
pub(super) fn ready_plan(app: &App) -> Result<Plan, String> {
    let (plan, edition) = (app.plan.borrow(), app.edition.borrow());
    why_not_start(&plan, &edition).map_or_else(|| Ok(tidied(&plan, &edition)), Err)
}

fn edit(app: &App, change: impl FnOnce(&mut Plan)) {
    change(&mut app.plan.borrow_mut());
    refresh(app);
}

/// The item after this one, going round.
fn after<T: Copy + PartialEq>(all: &[T], item: T) -> T {
    all[all.iter().position(|&other| other == item).map_or(0, |place| (place + 1) % all.len())]
}

fn change_seat(plan: &mut Plan, seat: usize, change: SeatChange) {
    let Some(Sitter { token, brain, .. }) = plan.sitters.get(seat).cloned() else { return };
    match (change, brain) {
        (SeatChange::NextToken, _) => {
            // Whoever had the next token takes this one in exchange.
            let next = after(&Token::ALL, token);
            plan.sitters
                .iter_mut()
                .filter(|other| other.token == next)
                .for_each(|other| other.token = token);
            plan.sitters[seat].token = next;
        }
        (SeatChange::Person, _) => plan.sitters[seat].brain = Brain::Person,
        (SeatChange::Computer, Brain::Agent(_) | Brain::Bot(_)) => {}
        (SeatChange::NextLevel, Brain::Agent(kind)) if AgentKind::ALL.last() == Some(&kind) => {
            plan.sitters[seat].brain = Brain::Bot(String::new())
        }
        (SeatChange::NextLevel, Brain::Agent(kind)) => {
            plan.sitters[seat].brain = Brain::Agent(after(AgentKind::ALL, kind))
        }
        (SeatChange::Computer | SeatChange::NextLevel, _) => {
            plan.sitters[seat].brain = computer(token).brain
        }
        (SeatChange::Remove, _) => drop(plan.sitters.remove(seat)),
    }
}

/// The plan with its names as they will be used: a blank one is the token's.
fn tidied(plan: &Plan, edition: &Loaded) -> Plan {
    let mut plan = plan.clone();
    for sitter in &mut plan.sitters {
        let name = sitter.name.split_whitespace().collect::<Vec<_>>().join(" ");
        let name = name.replace(crate::text::is_control, "").trim().to_owned();
        let token: String = token_name(edition, sitter.token).chars().take(MAX_NAME).collect();
        sitter.name = if name.is_empty() { token.trim_end().to_owned() } else { name };
    }
    plan
}

fn why_not_start(plan: &Plan, edition: &Loaded) -> Option<String> {
    let names: Vec<_> =
        tidied(plan, edition).sitters.into_iter().map(|sitter| sitter.name).collect();
    names.iter().enumerate().find_map(|(seat, name)| {
        if name.chars().count() > MAX_NAME {
            return Some(format!(
                "The name in seat {} is longer than {MAX_NAME} letters",
                seat + 1
            ));
        }
        if plan.sitters[seat].brain.command().is_some_and(|command| command.trim().is_empty()) {
            return Some(format!("The bot in seat {} needs a command", seat + 1));
        }
        let repeated =
            names[..seat].iter().any(|earlier| earlier.to_lowercase() == name.to_lowercase());
        repeated.then(|| format!("Two players are called {name}"))
    })
}

pub(super) fn refresh(app: &App) {
    let (plan, adapter) = (app.plan.borrow(), app.ui::<SetupAdapter>());
    let edition = app.edition.borrow();
    let seats = plan.sitters.iter().map(|sitter| SeatData {
        name: sitter.name.as_str().into(),
        token: token_index(sitter.token),
        token_name: token_name(&edition, sitter.token).into(),
        computer: sitter.brain != Brain::Person,
        bot: sitter.brain.command().is_some(),
        command: sitter.brain.command().unwrap_or_default().into(),
        level: capitalised(sitter.brain.name()).into(),
    });
    adapter.set_seats(updated(adapter.get_seats(), seats));
    adapter.set_options(options::shown(&rows(&plan), adapter.get_options()));
    adapter.set_why_not_start(why_not_start(&plan, &edition).unwrap_or_default().into());
    rule_sets::refresh(app);
    if app.screen() == Screen::Setup {
        forecast::refresh(app);
    }
}
