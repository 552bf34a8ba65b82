//! The board's Markov chain, against a published table and on an awkward board.

use property_tycoon::edition::{Card, Edition, Effect, Money, Odds, SquareId};

fn at(position: usize) -> SquareId {
    SquareId::at(position).unwrap()
}

/// The standard board, with these effects first in its two decks of sixteen.
fn with_cards(decks: [&[Effect]; 2]) -> Edition {
    let mut draft = Edition::standard().draft().clone();
    for (deck, effects) in draft.decks.iter_mut().zip(decks) {
        let effects = effects.iter().copied().chain(std::iter::repeat(Effect::Pay(Money::new(1))));
        deck.cards = effects.take(16).map(|effect| Card::new("", effect)).collect();
    }
    Edition::new(draft).unwrap()
}

#[test]
fn the_classic_cards_give_truman_collins_figures() {
    use Effect::{Advance, Back, Jail, NextStation, NextUtility};
    let mut chance = vec![Jail, NextStation, NextStation, NextUtility, Back(3)];
    chance.extend([1, 12, 25, 40, 6].map(|position| Advance(at(position))));
    let odds = Odds::new(&with_cards([&[Advance(at(1)), Jail], &chance]));
    for (position, percent) in [(1, 3.0961), (11, 6.2194), (25, 3.1858), (8, 0.8650), (31, 0.0)] {
        let found = odds.per_throw(at(position)) * 100.0;
        assert!((found - percent).abs() < 0.005, "square {position}: {found}");
    }
}

#[test]
fn cards_that_lead_back_to_their_own_square_still_let_a_throw_end() {
    let edition = with_cards([&[Effect::Forward(40); 16], &[Effect::Back(0); 16]]);
    let (looping, still) = (Odds::new(&edition), Odds::new(&with_cards([&[], &[]])));
    for (square, _) in edition.squares() {
        assert!((looping.per_throw(square) - still.per_throw(square)).abs() < 1e-9, "{square}");
    }
    let total: f64 = edition.squares().map(|(square, _)| looping.per_throw(square)).sum();
    assert!((total - 1.0).abs() < 1e-9);
}
