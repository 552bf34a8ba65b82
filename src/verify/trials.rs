//! Evidence for what no scenario can show: who may sit down, chance, and what is in plain view.

use super::evidence::{Evidence, Told};
use super::statistics::ChiSquared;
use crate::Rule;
use crate::agent::{Agent, Random};
use crate::dice::{Generator, Seed, Throw};
use crate::edition::{Edition, Money, SquareSet};
use crate::game::{Breach, Control, Event, Game, Setup, Token};
use crate::notation::Scenario;

/// Fixed, so that every run gives the same report.
pub(super) const SEED: Seed = Seed(2018);
const THROWS: u32 = 360_000;
const SHUFFLES: u32 = 24_000;
const ACTIONS: usize = 5_000;

pub(super) fn all() -> [Evidence; 5] {
    [table_sizes(), fair_dice(), fair_shuffles(), open_books(), super::edition::real_board()]
}

impl Evidence {
    pub(super) fn trial(name: &'static str, title: &str, rule: Rule) -> Self {
        Self { name, title: title.to_owned(), rules: vec![rule], is_trial: true, ..Self::default() }
    }

    /// Adds a step to a trial, which fails with the first step that does.
    pub(super) fn record(&mut self, tried: impl ToString, result: impl ToString, passed: bool) {
        let (statement, result) = (tried.to_string(), result.to_string());
        if !passed {
            self.failure.get_or_insert(format!("{statement}: {result}"));
        }
        self.steps.push(Told { statement, result, ..Told::default() });
    }

    fn record_counts(&mut self, tried: String, counts: &[u32]) {
        let test = ChiSquared::of(counts);
        self.record(tried, test, test.is_plausible());
    }
}

fn new_game(setup: &Setup, generator: &mut Generator) -> Game {
    Game::new(Edition::standard(), setup, generator).expect("the table is of a lawful size")
}

fn table_sizes() -> Evidence {
    let title = "Two to six may sit down, each with a token of their own";
    let mut trial = Evidence::trial("table-sizes", title, Rule::Setup1);
    let mut seat = |tried: String, setup: Setup, breach: Option<Breach>| {
        let game = Game::new(Edition::standard(), &setup, &mut Generator::new(SEED));
        let result =
            game.as_ref().map_or_else(|why| format!("Refused: {why}."), |_| "Seated.".into());
        trial.record(tried, result, game.err() == breach);
    };
    for count in 0..=7 {
        let breach = (!(2..=6).contains(&count)).then_some(Breach::TableSize(count));
        seat(format!("a table of {count}"), Setup::computers(count), breach);
    }
    let cats = Setup::new([(Token::Cat, Control::Person); 2]);
    seat("two cats".to_owned(), cats, Some(Breach::SharedToken(Token::Cat)));
    trial
}

fn fair_dice() -> Evidence {
    let mut trial = Evidence::trial("fair-dice", "The dice are fair and independent", Rule::Move1);
    let mut generator = Generator::new(SEED);
    let index =
        |throw: Throw| throw.faces().iter().fold(0, |sum, face| sum * 6 + usize::from(face - 1));
    let throws: Vec<_> = (0..THROWS).map(|_| index(generator.throw())).collect();
    let (mut singles, mut pairs) = ([0; 36], [0; 36 * 36]);
    throws.iter().for_each(|&throw| singles[throw] += 1);
    throws.chunks_exact(2).for_each(|pair| pairs[pair[0] * 36 + pair[1]] += 1);
    trial.record_counts(format!("{THROWS} throws, by the 36 ways to fall"), &singles);
    trial.record_counts("the same throws, two at a time".to_owned(), &pairs);
    trial
}

fn fair_shuffles() -> Evidence {
    let title = "Each deck is fairly shuffled before the first throw, and never again";
    let mut trial = Evidence::trial("fair-shuffles", title, Rule::Setup4);
    let (edition, mut generator) = (Edition::standard(), Generator::new(SEED));
    let deals: Vec<_> = (0..SHUFFLES)
        .map(|_| new_game(&Setup::computers(2), &mut generator).snapshot().decks)
        .collect();
    for (id, deck) in edition.decks() {
        let size = deck.cards.len();
        let mut counts = vec![0; size * size];
        for deal in &deals {
            let pile = &deal[id.index()];
            counts[usize::from(pile[0]) * size + usize::from(pile[size - 1])] += 1;
        }
        // No card is both on top and at the bottom.
        let possible = (0..size * size).filter(|cell| cell / size != cell % size);
        let counts: Vec<_> = possible.map(|cell| counts[cell]).collect();
        let tried = format!("{SHUFFLES} new games, by the top and bottom cards of {}", deck.name);
        trial.record_counts(tried, &counts);
    }

    // A card that is drawn, used or given back goes underneath, so those left keep their order.
    let (mut draws, mut disturbed) = (0, 0);
    let opening = |generator: &mut Generator| new_game(&Setup::computers(4), generator);
    play_at_random(opening, |before, events, after| {
        let drawn = events.iter().filter_map(|event| match event {
            Event::Drew(_, card) => Some(card.deck().index()),
            _ => None,
        });
        let mut expected = before.snapshot().decks;
        for deck in drawn {
            expected[deck].remove(0);
            draws += 1;
        }
        let piles = after.snapshot().decks;
        disturbed +=
            piles.iter().zip(&expected).filter(|(now, left)| !now.starts_with(left)).count();
    });
    let result = format!("{draws} cards were drawn, and a deck was disturbed {disturbed} times");
    trial.record(format!("{ACTIONS} random actions"), result, draws > 0 && disturbed == 0);
    trial
}

fn open_books() -> Evidence {
    let title = "Everyone's cash, worth and holdings, and the bank's, can be seen at every moment";
    let mut trial = Evidence::trial("open-books", title, Rule::Setup7);
    let (mut owned, mut wrong) = (SquareSet::EMPTY, 0);
    // Random players seldom complete a group, so one begins with buildings.
    let script = "players boot cat spoon goblet\ncomputers boot cat spoon goblet\n\
        given boot lapped\ngiven boot owns 2 4\ngiven square 2 hotel\ngiven square 4 houses 4";
    let staged = script.parse::<Scenario>().and_then(|script| script.run(Edition::standard()));
    let staged = staged.expect("the position keeps the rules");
    play_at_random(
        |_| staged.clone(),
        |_, _, game| {
            let (view, secret) = (game.view(), game.snapshot());
            let edition = view.edition();
            let mut banks = edition.properties();
            for (seat, player) in view.seats().iter().zip(&secret.players) {
                let value = |square| {
                    let price = edition.price(square).pounds();
                    let advanced = if secret.mortgaged.contains(square) { price / 2 } else { 0 };
                    let levels = secret.buildings.iter().find(|(street, _)| *street == square);
                    let built = levels.zip(edition.group_of(square)).map(|((_, level), group)| {
                        group.house * level.count().min(4).into()
                            + group.hotel * (level.count() / 5).into()
                    });
                    Money::new(price - advanced) + built.unwrap_or_default()
                };
                let worth = player.cash + player.owns.iter().map(value).sum();
                let shown = (view.cash(seat), view.worth(seat).total(), view.holdings(seat));
                wrong += usize::from(shown != (player.cash, worth, player.owns));
                (banks, owned) = (banks - player.owns, owned | player.owns);
            }
            wrong +=
                usize::from(banks != edition.properties().filter(|at| view.owner(at).is_none()));
        },
    );
    let tried =
        format!("the public view, against the whole position, after {ACTIONS} random actions");
    let result = format!("{} properties were owned, and it was wrong {wrong} times", owned.len());
    trial.record(tried, result, owned.len() > 2 && wrong == 0);
    trial
}

/// Shows the game before and after each action of four random players, and the events between.
fn play_at_random(
    opening: impl Fn(&mut Generator) -> Game,
    mut show: impl FnMut(&Game, &[Event], &Game),
) {
    let (mut generator, mut agent) = (Generator::new(SEED), Random::new(SEED.part(1)));
    let mut game = opening(&mut generator);
    for _ in 0..ACTIONS {
        let Some(waiting) = game.view().waiting() else {
            game = opening(&mut generator);
            continue;
        };
        let (before, mut events) = (game.clone(), Vec::new());
        if game.act(waiting.seat, agent.decide(game.view(), waiting), &mut events).is_ok() {
            show(&before, &events, &game);
        }
    }
}
