//! Positions drawn at random, in which the rarer rules are never far off.

use std::sync::Arc;

use super::case::Stand;
use crate::Rule;
use crate::dice::Generator;
use crate::edition::{CardId, Edition, Effect, Money, SquareId, SquareSet};
use crate::game::{
    Buildings, Control, JailTerm, Options, Parking, Row, Seat, Setup, Snapshot, Token, Trading,
};

/// True that many times in a hundred.
pub(super) fn chance(dice: &mut Generator, percent: u64) -> bool {
    dice.below(100) < percent
}

/// One of some items, of which there is at least one.
pub(super) fn one_of<T: Copy>(dice: &mut Generator, items: &[T]) -> T {
    items[dice.below(items.len() as u64) as usize]
}

/// A position at the start of a turn, for a game that is aimed at a rule.
pub(super) fn deal(edition: &Arc<Edition>, aim: Rule, dice: &mut Generator) -> Stand {
    loop {
        let mut snapshot = table(edition, aim, dice);
        let density = one_of(dice, &[10, 40, 70, 100]);
        for family in edition.families() {
            if chance(dice, density) {
                share_out(family, edition, &mut snapshot, dice);
            }
        }
        shuffle(edition, &mut snapshot, dice);
        // A draw that breaks a rule, as by leaving one player, is drawn again.
        if let Some(stand) = Stand::opening(edition.clone(), snapshot) {
            return if chance(dice, 10) { levelled(&stand, dice).unwrap_or(stand) } else { stand };
        }
    }
}

/// House rules are drawn only for a game that is aimed at one, so that the rest test any program.
fn options(aim: Rule, dice: &mut Generator) -> Options {
    let is_aimed_at = |row: &Row| row.is_house_rule() && row.rule == aim;
    let has_house_rules = Row::ALL.iter().any(is_aimed_at);
    let mut options = Options::default();
    if aim == Rule::Trade5 {
        options.trading = Trading::Cash;
    }
    for row in Row::ALL.iter().filter(|row| has_house_rules || !row.is_house_rule()) {
        if chance(dice, 15) || is_aimed_at(row) {
            let codes: Vec<_> = row.values[1..].iter().map(|value| value.code).collect();
            options.set(row.setting(one_of(dice, &codes)));
        }
    }
    options
}

fn table(edition: &Edition, aim: Rule, dice: &mut Generator) -> Snapshot {
    let mut tokens = Token::ALL;
    dice.shuffle(&mut tokens);
    let count = one_of(dice, &[2, 2, 2, 3, 3, 3, 4, 4, 5, 6]);
    let control = |dice: &mut _| if chance(dice, 20) { Control::Computer } else { Control::Person };
    let mut setup = Setup::new(tokens[..count].iter().map(|&token| (token, control(dice))));
    setup.options = options(aim, dice);
    let (jailed, terms): (_, &[u8]) = match setup.options.jail {
        JailTerm::Wait => (20, &[0, 1, 2]),
        JailTerm::Doubles => (60, &[1, 1, 2, 3]),
    };
    let mut snapshot = Snapshot::opening(edition, &setup);
    let dearest = edition.properties().iter().map(|it| edition.price(it).pounds()).max();
    let dearest = dearest.unwrap_or_default().clamp(2, Money::LIMIT.pounds() / 8);
    snapshot.turn = one_of(dice, &Seat::ALL[..count]);
    for (seat, player) in Seat::ALL.into_iter().zip(&mut snapshot.players) {
        let is_waiting = seat != snapshot.turn;
        if is_waiting && chance(dice, 6) {
            (player.out, player.cash) = (true, Money::ZERO);
            continue;
        }
        let most = one_of(
            dice,
            &[0, dearest / 8, dearest, dearest, 5 * dearest, 5 * dearest, 5 * dearest],
        );
        player.cash = Money::new(dice.below(most + 1));
        player.at = SquareId::from_index(dice.below(edition.size() as u64) as usize);
        player.lapped |= chance(dice, 82);
        if is_waiting && chance(dice, jailed) {
            (player.at, player.jailed) = (edition.jail(), one_of(dice, terms));
        }
    }
    if setup.options.parking == Parking::Pile {
        snapshot.parking = Money::new(dice.below(dearest) * dice.below(2));
    }
    let back = dice.below(2) as u32;
    snapshot.round = setup.options.rounds.map_or(1 + 4 * back, |last| last.get() - back);
    snapshot
}

/// Gives a colour group, the stations or the utilities to one player, or to several.
fn share_out(family: SquareSet, edition: &Edition, snapshot: &mut Snapshot, dice: &mut Generator) {
    let lapped: Vec<_> =
        (0..snapshot.players.len()).filter(|&it| snapshot.players[it].lapped).collect();
    let Some(&first) = dice.pick(&lapped) else { return };
    let is_whole = chance(dice, 55);
    let is_built = is_whole && edition.streets().contains_all(family) && chance(dice, 55);
    let level = dice.below(5) as u8;
    let higher = one_of(dice, &[0, 50, 50, 100]);
    for square in family {
        if !is_whole && chance(dice, 25) {
            continue;
        }
        let owner = if is_whole || chance(dice, 50) { first } else { one_of(dice, &lapped) };
        snapshot.players[owner].owns.set(square, true);
        if is_built {
            let buildings = Buildings::new(level + u8::from(chance(dice, higher)));
            snapshot.buildings.push((square, buildings.unwrap_or_default()));
        } else {
            snapshot.mortgaged.set(square, chance(dice, 18));
        }
    }
}

/// Shuffles the decks, and hands out some of the jail cards.
fn shuffle(edition: &Edition, snapshot: &mut Snapshot, dice: &mut Generator) {
    let holder = dice.below(snapshot.players.len() as u64) as usize;
    let holder = &mut snapshot.players[one_of(dice, &[holder, snapshot.turn.index()])];
    for ((deck, _), pile) in edition.decks().zip(&mut snapshot.decks) {
        dice.shuffle(pile);
        pile.retain(|&index| {
            let card = CardId::new(deck, index);
            let is_held = edition.card(card).effect == Effect::Keep && chance(dice, 30);
            holder.holds.extend(is_held.then_some(card));
            !is_held
        });
    }
}

/// The position with everybody worth the same, or a pound more (END-3).
fn levelled(stand: &Stand, dice: &mut Generator) -> Option<Stand> {
    let view = stand.game.view();
    let most = view.in_game().iter().map(|seat| view.worth(seat).total()).max()?;
    stand.edited(|snapshot| {
        for seat in view.in_game().iter().filter(|_| most < Money::LIMIT) {
            snapshot.players[seat.index()].cash +=
                most - view.worth(seat).total() + Money::new(dice.below(2));
        }
    })
}
