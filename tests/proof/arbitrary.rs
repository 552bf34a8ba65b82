//! Games made from arbitrary bytes, for proptest here and for the fuzzer in `fuzz/`. Smaller bytes
//! give plainer games, so that a failure shrinks to something short.

use std::sync::Arc;

use property_tycoon::dice::{Generator, Seed, Throw};
use property_tycoon::edition::{Edition, Money, SquareId, SquareSet};
use property_tycoon::game::{Action, Bundle, Control, Offer, Prompt, Seat, Token, View};
use property_tycoon::notation::Scenario;
use property_tycoon::verify::{Playthrough, Violation};

/// The players, the options, and how much of the game has already been played.
pub type Table = [u8; 6];

/// One attempt to do something, which may or may not be legal.
pub type Move = [u8; 4];

fn one_of<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

/// A game at the start of a turn, with some of the property dealt out and built on.
pub fn open(
    edition: Arc<Edition>,
    [count, people, options, cash, dealt, seed]: Table,
) -> Playthrough {
    let tokens = &Token::ALL[..2 + usize::from(count % 5)];
    let mut chance = Generator::new(Seed(seed.into()));
    let mut script = vec![
        format!("players {}", spaced(tokens)),
        format!("option trading {}", one_of(&["off", "property", "cash"], options)),
        format!("option bidders {}", one_of(&["all", "others"], options / 3)),
    ];
    script.extend((options >= 192).then(|| format!("option rounds {}", options % 16 + 1)));
    let mut holdings = vec![SquareSet::EMPTY; tokens.len()];
    for family in edition.families() {
        if chance.below(256) >= dealt.into() {
            continue;
        }
        let mut anybody = || chance.below(tokens.len() as u64) as usize;
        if anybody() == 0 {
            family.iter().for_each(|square| holdings[anybody()].set(square, true));
            continue;
        }
        let (owner, level) = (anybody(), chance.below(6));
        holdings[owner] = holdings[owner] | family;
        script.extend((family & edition.streets()).iter().map(|street| match level {
            5 => format!("given square {street} hotel"),
            _ => format!("given square {street} houses {level}"),
        }));
    }
    for (place, (token, owned)) in tokens.iter().zip(holdings).enumerate() {
        script.extend((people >> place & 1 == 0).then(|| format!("computers {token}")));
        script.push(format!("given {token} cash {}", one_of(&[1500, 400, 60, 5], cash)));
        if !owned.is_empty() {
            script.extend([
                format!("given {token} lapped"),
                format!("given {token} owns {}", spaced(owned)),
            ]);
        }
    }
    for (_, deck) in edition.decks().filter(|(_, deck)| !deck.cards.is_empty()) {
        let mut order: Vec<_> = (1..=deck.cards.len()).collect();
        chance.shuffle(&mut order);
        script.push(format!("given deck {} {}", deck.slug(), spaced(order)));
    }
    let scenario: Scenario = script.join("\n").parse().expect("the script is well spelled");
    Playthrough::new(scenario.run(edition).expect("the deal keeps the rules"))
}

pub fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// Tries a move, and says whether it was legal.
pub fn attempt(game: &mut Playthrough, [kind, a, b, c]: Move) -> Result<bool, Violation> {
    let view = game.view();
    let anybody = one_of(&Seat::ALL, c);
    let Some(waiting) = view.waiting() else { return game.act(anybody, any_action(view, a, b)) };
    let (seat, legal) = (waiting.seat, view.legal_actions());
    let action = match (kind, waiting.prompt) {
        (255, _) if a < 64 => return game.time_up(),
        (250.., _) => {
            return game.hand_over(anybody, one_of(&[Control::Person, Control::Computer], a));
        }
        (235.., _) => return game.act(anybody, any_action(view, a, b)),
        (190.., _) => any_action(view, a, b),
        (140.., Prompt::Manage) => trade(view, seat, [a, b, c]),
        (60.., Prompt::Bid { min, max, .. }) => Action::Bid(near(&[min, min, max], a)),
        // The first that is listed moves the game on, and play would crawl without a lean to it.
        (..80, prompt) if prompt != Prompt::Roll => legal[0],
        _ => one_of(&legal, a),
    };
    game.act(seat, action)
}

/// One of the sums, or a pound either side of it.
fn near(sums: &[Money], byte: u8) -> Money {
    let (sum, pound) = (one_of(sums, byte), Money::new(1));
    one_of(&[sum, sum, sum, sum + pound, sum.saturating_sub(pound)], byte / 8).min(Money::LIMIT)
}

fn any_action(view: View<'_>, verb: u8, figure: u8) -> Action {
    use Action::*;
    let square = SquareId::at(usize::from(figure) % (view.edition().size() + 1) + 1);
    let square = square.unwrap_or(SquareId::GO);
    let offer = trade(view, view.turn(), [figure, verb, figure / 3]);
    let (roll, bid) = (Roll(one_of(&Throw::ALL, figure)), Bid(Money::new(figure.into())));
    let bare = [Buy, Decline, Pass, Pay, Draw, UseCard, Stay, End, Retire, Accept, Reject];
    let placed = [Build, Demolish, Mortgage, Redeem, Sell].map(|verb| verb(square));
    one_of(&[&bare[..], &placed, &placed, &[roll, bid, offer]].concat(), verb)
}

fn trade(view: View<'_>, maker: Seat, [mine, yours, terms]: [u8; 3]) -> Action {
    let seats: Vec<Seat> = view.seats().into();
    let partner = one_of(&seats, terms);
    let bundle = |seat, choice: u8, pays: bool| {
        let owned: Vec<SquareId> = view.holdings(seat).into();
        let picks = (0..one_of(&[1, 1, 2, 0], choice / 64)).filter(|_| !owned.is_empty());
        let squares = picks.map(|pick| one_of(&owned, choice % 64 + pick)).collect();
        let cash = if pays { near(&[view.cash(seat), Money::new(1)], choice) } else { Money::ZERO };
        Bundle { squares, cash }
    };
    let give = bundle(maker, mine, terms / 32 % 3 == 2);
    Action::Trade(Offer {
        to: view.token(partner),
        give,
        take: bundle(partner, yours, terms >= 160),
    })
}
