//! A turnstile: its diagram, its trace, its untested arrows, and a check of its handlers.

use statechart::Outcome::{self, Handled, Super, Transition};
use statechart::{Coverage, Format, Observer, Statechart, statechart};

#[derive(Clone, Debug)]
enum Input {
    Coin(u32),
    Push,
    Kick,
}

#[derive(Default)]
struct Gate {
    credit: u32,
    state: State,
}

statechart! {
    chart Turnstile "A turnstile";
    runs Gate { credit: &mut u32 }
    takes Input { coin: Input::Coin(pence), push: Input::Push, kick: Input::Kick }
    emits &'static str;
    start Locked;

    state Working {
        on kick -> Broken;
        waits Locked {
            on coin ["short of the fare": self.credit + pence < 50] / "add it";
            on coin ["makes the fare": self.credit + pence >= 50] -> Unlocked;
        }
        waits Unlocked {
            entry / "spend the credit" by spend;
            on push -> Locked;
        }
    }
    final Broken {}
}

impl<O: Observer<&'static str>> Machine<'_, O> {
    fn working(&mut self, input: &Input) -> Outcome<State> {
        if let Input::Kick = input { Transition(State::Broken) } else { Super }
    }

    fn locked(&mut self, input: &Input) -> Outcome<State> {
        let Input::Coin(pence) = input else { return Super };
        *self.credit += pence;
        // Make this `<= 50`, and the check in `main` objects.
        if *self.credit < 50 { Handled } else { Transition(State::Unlocked) }
    }

    fn spend(&mut self) {
        *self.credit = 0;
        self.emit("click");
    }

    fn unlocked(&mut self, input: &Input) -> Outcome<State> {
        if let Input::Push = input { Transition(State::Locked) } else { Super }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for &format in Format::ALL {
        println!("{}", Turnstile::chart().export(format)?);
    }
    let (mut gate, mut coverage) = (Gate::default(), Coverage::default());
    for input in [Input::Coin(20), Input::Push, Input::Coin(30), Input::Kick] {
        let steps = Turnstile::steps(&mut gate, input);
        steps.iter().for_each(|step| println!("{step}"));
        coverage.record(&steps)?;
    }
    println!("Never taken: {}", coverage.missing(Turnstile::chart()).join("; "));
    Ok(())
}
