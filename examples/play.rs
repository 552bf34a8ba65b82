//! Plays a short game between two computers: `cargo run --no-default-features --example play`.

use property_tycoon::agent::{Agent, Buyer};
use property_tycoon::dice::{Generator, Seed};
use property_tycoon::edition::Edition;
use property_tycoon::game::{Action, Event, Game, Prompt, Setup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut setup = Setup::computers(2);
    setup.options.rounds = Some(20.try_into()?);
    // The machine is pure: the shuffle and the dice come from outside it.
    let mut dice = Generator::new(Seed(1));
    let mut game = Game::new(Edition::standard(), &setup, &mut dice)?;

    // It says who must decide what, takes one action, and runs on to the next decision.
    while let Some(waiting) = game.view().waiting() {
        let action = match waiting.prompt {
            Prompt::Roll => Action::Roll(dice.throw()),
            _ => Buyer.decide(game.view(), waiting),
        };
        let mut events: Vec<Event> = Vec::new();
        game.act(waiting.seat, action, &mut events)?;
        println!("{} {action}", game.view().token(waiting.seat));
        events.iter().for_each(|event| println!("    {event:?}"));
    }

    let view = game.view();
    for seat in view.verdict().ok_or("the game is not over")?.winners.iter() {
        println!("The {} wins, worth {}.", view.token(seat), view.worth(seat).total());
    }
    Ok(())
}
