//! Every kind of question, put to one bot.

use std::io;
use std::time::Duration;

use serde::Serialize;

use super::Fault;
use crate::agent::{Agent, Bot, Buyer, Conduct, Program, Referee};
use crate::dice::{Generator, Seed};
use crate::edition::Edition;
use crate::game::{Game, Prompt, Seat};
use crate::notation::Scenario;

/// Each opens a scenario, at whose end the boot has to answer.
const TABLE: &str = "players boot cat spoon; computers boot cat spoon; option lap free";
/// What each is about, and the rest of its scenario.
const QUESTIONS: [(&str, &str); 18] = [
    ("an offer", "boot roll 2 4"),
    ("an offer beyond its cash", "given boot cash 20; given boot owns 40; boot roll 2 4"),
    ("a sealed bid", "given turn spoon; spoon roll 2 4; spoon decline"),
    ("a bid with £1 in hand", "given boot cash 1; given turn spoon; spoon roll 2 4; spoon decline"),
    (
        "a bid after a tie",
        "given turn spoon; spoon roll 2 4; spoon decline; boot bid 300; cat bid 300; spoon pass",
    ),
    (
        "an open bid",
        "option auctions open; given turn cat; cat roll 2 4; cat decline; spoon bid 60",
    ),
    ("a fine or a card", "given deck pot-luck 10; given boot at 15; boot roll 1 2"),
    ("a debt", "given boot cash 10; given boot owns 2 40; boot roll 1 3"),
    (
        "a debt that takes houses and deeds",
        "given boot cash 0; given boot owns 2 4; given square 2 houses 1; given square 4 houses 1; \
         boot roll 1 3",
    ),
    (
        "a debt in another's turn",
        "given boot cash 0; given boot owns 2; given deck pot-luck 15; given turn spoon; \
         given spoon at 15; spoon roll 1 2",
    ),
    ("jail", "given boot at 28; boot roll 1 2"),
    ("jail, with no cash", "given boot cash 0; given boot at 28; boot roll 1 2"),
    ("jail, with a card", "given boot holds pot-luck 16; given boot at 28; boot roll 1 2"),
    (
        "jail, under `jail doubles`",
        "option jail doubles; given boot jailed 3; given turn spoon; spoon roll 4 6; spoon end",
    ),
    ("free to build, with nothing", "given boot cash 0; boot roll 4 6"),
    (
        "free to build, with a group and a mortgage",
        "option trading cash; given boot owns 2 4 6; given square 6 mortgaged; given cat owns 7; \
         boot roll 4 6",
    ),
    (
        "a trade",
        "option trading property; given boot owns 2; given cat owns 7; given turn cat; \
         cat roll 4 6; cat trade boot 7 for 2",
    ),
    (
        "a trade with cash, which it may counter",
        "option trading cash; option haggling on; given boot owns 2; given turn cat; \
         cat roll 4 6; cat trade boot £90 for 2",
    ),
];
/// The rounds of the whole game that follows them.
const ROUNDS: u32 = 60;

/// How a bot did at one thing.
#[derive(Serialize)]
pub(crate) struct Trial {
    pub about: &'static str,
    /// Whether it was put at all. A bot that keeps stalling is given up on.
    pub asked: bool,
    /// Its first fault, if it made any.
    pub fault: Option<Fault>,
}

/// Puts each question to a bot, and then has it play a whole game, on the standard edition.
pub(crate) fn audition(program: Program, patience: Duration) -> io::Result<Vec<Trial>> {
    let mut bot = Bot::run(program, patience)?;
    let mut trial = |about, script: &str, is_whole| {
        let scenario = format!("{TABLE}; {script}").replace(';', "\n").parse::<Scenario>();
        let game = scenario.and_then(|it| it.run(Edition::standard())).expect("it is legal");
        let asked = !bot.has_given_up();
        Trial { about, asked, fault: asked.then(|| play(&mut bot, game, is_whole)).flatten() }
    };
    let mut trials = Vec::from(QUESTIONS.map(|(about, script)| trial(about, script, false)));
    trials.push(trial("a whole game", &format!("option rounds {ROUNDS}"), true));
    Ok(trials)
}

/// Plays the boot's seat against `buyer`s: to the end, or only until the question has passed.
fn play(bot: &mut Bot, mut game: Game, is_whole: bool) -> Option<Fault> {
    let (mut dice, mut referee) = (Generator::new(Seed(1)), Referee::default());
    let question = game.view().waiting();
    bot.begin(game.view(), Seat::First, Seed(1));
    while let Some(waiting) = game.view().waiting().filter(|&it| is_whole || Some(it) == question) {
        let is_its = waiting.seat == Seat::First && waiting.prompt != Prompt::Roll;
        let agent: &mut dyn Agent = if is_its { bot } else { &mut Buyer };
        let (_, conduct) = referee.play(&mut game, waiting, agent, &mut dice, &mut ());
        if conduct == Conduct::Fault {
            return Fault::latest(bot, waiting).or_else(|| Some(Fault::endless_turn(bot, waiting)));
        }
    }
    if is_whole {
        bot.finish(game.view());
    }
    None
}
