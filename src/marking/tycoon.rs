//! Property Tycoon, for diagrams to be marked against.

use std::hash::Hash;

use super::playable::{Opening, Playable};
use crate::Rule;
use crate::dice::Throw;
use crate::edition::{Edition, Money};
use crate::game::machine::Input;
use crate::game::{Action, Game, Refusal, Tycoon, one_of_each};
use crate::notation::{Scenario, Spelled};

/// From square 27 one throw reaches a street, Go To Jail, a tax and both decks. Pot Luck's tenth
/// card is a fine or a draw from the other deck.
macro_rules! opening {
    ($needs:literal, $players:literal, $($line:literal),*) => {
        Opening {
            needs: $needs,
            script: concat!(
                "players ", $players, "\ngiven boot lapped\ngiven cat lapped\ngiven boot at 27\n",
                "given deck pot-luck 10\n", $($line, "\n"),*
            ),
        }
    };
}

impl Playable for Tycoon {
    const GAME: super::Game = super::Game::Tycoon;
    const OPENINGS: &[Opening] = &[
        Opening { needs: "roll", script: "players boot cat\n" },
        opening!("roll", "boot cat", "given deck opportunity-knocks 1"),
        opening!("draw", "boot cat", "given deck opportunity-knocks 3"),
        opening!(
            "roll",
            "boot cat",
            "given deck opportunity-knocks 14",
            "given boot holds pot-luck 16",
            "given boot owns 2 4 6 16",
            "given square 2 houses 1",
            "given square 6 mortgaged"
        ),
        opening!("roll", "boot cat spoon", "given spoon lapped"),
        opening!(
            "sell",
            "boot cat",
            "given deck opportunity-knocks 6",
            "given boot cash 0",
            "given boot owns 2 4 6 16",
            "given square 2 houses 1"
        ),
        opening!("sell", "boot cat", "given deck opportunity-knocks 6", "given boot cash 0"),
        opening!("sell", "boot cat spoon", "given deck opportunity-knocks 6", "given boot cash 0"),
        opening!("trade", "boot cat", "given boot owns 6", "option trading cash"),
    ];
    const OPTIONAL: &[&str] = &["trade", "time-up", "hand-over"];
    const WAYS_ON: &[&str] = &["roll", "end", "decline", "pass", "draw", "stay", "reject", "sell"];

    fn words() -> Vec<String> {
        let first_words = |game: Game| {
            let word = |input| {
                let spelled = Self::spell(&game, input);
                let mut words = spelled.split(' ').skip(matches!(input, Input::Act(..)).into());
                words.next().map(str::to_owned)
            };
            Self::one_of_each(&game).into_iter().filter_map(word).collect()
        };
        Self::open(Self::OPENINGS[0].script).map(first_words).unwrap_or_default()
    }

    fn one_of_each(game: &Game) -> Vec<Input> {
        let view = game.view();
        one_of_each(view, view.waiting().map_or(view.turn(), |it| it.seat), Throw::ALL[1])
    }

    fn variants(_: &Game, input: Input) -> Vec<Input> {
        match input {
            Input::Act(seat, Action::Roll(_)) => {
                // One throw for each total, and each double.
                let pairs = (2..=6).map(|it| (1, it)).chain((2..=5).map(|it| (it, 6)));
                let throws = pairs.chain((1..=6).map(|it| (it, it)));
                let throws = throws.filter_map(|(first, second)| Throw::new(first, second));
                throws.map(|throw| Input::Act(seat, Action::Roll(throw))).collect()
            }
            Input::Act(seat, Action::Bid(least)) => {
                vec![input, Input::Act(seat, Action::Bid(least + Money::new(1)))]
            }
            _ => vec![input],
        }
    }

    fn open(script: &str) -> Option<Game> {
        script.parse::<Scenario>().ok()?.run(Edition::standard()).ok()
    }

    fn outline(game: &Game) -> impl Hash + use<> {
        let view = game.view();
        let asked = view.waiting().map(|it| it.seat).filter(|&seat| seat != view.turn());
        // The bids so far decide whether there will be a tie.
        let auction = view.bidders().map(|_| *game.state());
        let throws = (view.doubles(), view.throw_is_due());
        (asked, auction, throws, view.in_game(), view.time_is_up())
    }

    fn spell(game: &Game, input: Input) -> String {
        Spelled::of(input, game.view()).map(|it| it.to_string()).unwrap_or_default()
    }

    fn cite(refusal: Refusal) -> (Rule, String) {
        (refusal.rule(), refusal.to_string())
    }
}
