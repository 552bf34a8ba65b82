//! A program's position, held against ours.

use std::fmt::Display;

use super::aspect::*;
use super::protocol::{Figure, Player, Property, Reply};
use crate::edition::{Money, SquareId};
use crate::game::{Prompt, Seat, Token, View};
use crate::notation::scenario::Fact;
use crate::text::plain;

/// One field that is not as it should be.
#[derive(Clone, Debug)]
pub(super) struct Discrepancy {
    pub aspects: Aspects,
    /// Whose field it is, if it is a player's.
    pub seat: Option<Seat>,
    pub expected: String,
    pub got: String,
    /// What a scenario expects, to catch it.
    pub fact: Fact,
}

/// What an answer has in it, and what is wrong with that.
#[derive(Debug, Default)]
pub(super) struct Comparison {
    pub seen: Aspects,
    pub discrepancies: Vec<Discrepancy>,
}

fn sum(money: Money) -> Figure {
    Figure(money.pounds() as f64)
}

fn count(number: usize) -> Figure {
    Figure(number as f64)
}

/// An owner, which may be the bank.
#[derive(PartialEq)]
struct Owner(Option<Token>);

impl Display for Owner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0.map_or("none", Token::word))
    }
}

/// Whose a field is.
#[derive(Clone, Copy)]
enum Subject {
    Table,
    Player(Seat, Token),
    Square(SquareId),
}

impl Comparison {
    pub fn of(view: View<'_>, round: u32, reply: &Reply) -> Self {
        let mut it = Self::default();
        // A list is in our order, unless its entries name themselves.
        for (place, player) in reply.players.iter().flatten().enumerate() {
            let by_place = || view.seats().iter().nth(place);
            if let Some(seat) = player.token.map_or_else(by_place, |token| view.seat_of(token)) {
                it.player(view, seat, player);
            }
        }
        let (listed, properties) =
            (reply.squares.as_deref().unwrap_or_default(), view.edition().properties());
        for (place, property) in listed.iter().enumerate() {
            let by_place = || match listed.len() == view.edition().size() {
                true => SquareId::at(place + 1),
                false => properties.iter().nth(place),
            };
            if let Some(square) =
                property.position.or_else(by_place).filter(|&it| properties.contains(it))
            {
                it.property(view, square, property);
            }
        }
        let parking = view.parking();
        it.field(PARKING, Subject::Table, sum(parking), reply.parking, || Fact::Parking(parking));
        // Nothing says which round a game that is over is in.
        if view.verdict().is_none() {
            it.field(ROUND, Subject::Table, Figure(round.into()), reply.round, || {
                Fact::Round(round)
            });
        }
        it.what_comes_next(view, reply);
        it
    }

    fn field<T: PartialEq + Display>(
        &mut self,
        aspect: Aspects,
        subject: Subject,
        ours: T,
        theirs: Option<T>,
        fact: impl FnOnce() -> Fact,
    ) {
        let Some(theirs) = theirs else { return };
        self.seen |= aspect;
        if ours != theirs {
            let name = FIELDS.iter().find(|field| field.0 == aspect).map_or("", |field| field.1);
            let (seat, name) = match subject {
                Subject::Table => (None, name.to_owned()),
                Subject::Player(seat, token) => (Some(seat), format!("{token} {name}")),
                Subject::Square(square) => (None, format!("square {square} {name}")),
            };
            let (expected, got) = (format!("{name} {ours}"), format!("{name} {theirs}"));
            self.discrepancies.push(Discrepancy {
                aspects: aspect,
                seat,
                expected,
                got,
                fact: fact(),
            });
        }
    }

    fn player(&mut self, view: View<'_>, seat: Seat, theirs: &Player) {
        let (token, is_out) = (view.token(seat), !view.in_game().contains(seat));
        let (who, at) = (Subject::Player(seat, token), view.location(seat));
        let (cash, worth) = (view.cash(seat), view.worth(seat).total());
        let (lapped, jailed) = (view.lapped().contains(seat), view.turns_to_miss(seat));
        let holds = view.jail_cards(seat).count();
        let place = || if is_out { Fact::Out(token) } else { Fact::At(token, at) };
        self.field(OUT, who, is_out, theirs.out, place);
        self.field(CASH, who, sum(cash), theirs.cash, || Fact::Cash(token, cash));
        self.field(WORTH, who, sum(worth), theirs.worth, || Fact::Worth(token, worth));
        self.field(HOLDS, who, count(holds), theirs.holds, || Fact::HoldsCount(token, holds));
        // A token that has left the board is nowhere, however a program puts that.
        if !is_out {
            self.field(AT, who, count(at.position()), theirs.at, place);
            self.field(LAPPED, who, lapped, theirs.lapped, || Fact::Lapped(token, lapped));
            self.field(JAILED, who, count(jailed.into()), theirs.jailed, || {
                Fact::Jailed(token, jailed)
            });
        }
    }

    fn property(&mut self, view: View<'_>, square: SquareId, theirs: &Property) {
        let (here, owner) = (Subject::Square(square), view.owner(square));
        let (buildings, mortgaged) = (view.buildings(square), view.mortgaged().contains(square));
        let holdings = || {
            let seat = owner.or_else(|| view.seat_of(theirs.owner??)).unwrap_or(view.turn());
            Fact::Owns(view.token(seat), view.holdings(seat))
        };
        let ours = Owner(owner.map(|seat| view.token(seat)));
        self.field(OWNER, here, ours, theirs.owner.map(Owner), holdings);
        let built = count(buildings.count().into());
        self.field(BUILDINGS, here, built, theirs.buildings, || Fact::Buildings(square, buildings));
        self.field(MORTGAGED, here, mortgaged, theirs.mortgaged, || {
            Fact::Mortgaged(square, mortgaged)
        });
    }

    fn what_comes_next(&mut self, view: View<'_>, reply: &Reply) {
        let player = reply.waiting.as_ref().and_then(|question| question.player);
        let word = reply.waiting.as_ref().and_then(|question| question.word.as_deref());
        let winners = reply.winners.as_deref().unwrap_or_default();
        self.seen.set(WHO, player.is_some());
        self.seen.set(QUESTION, word.is_some());
        self.seen.set(WINNERS, !winners.is_empty());

        let mut aspects = Aspects::empty();
        let fact = if let Some(ours) = view.waiting() {
            aspects.set(
                QUESTION,
                word.is_some_and(|it| it != ours.prompt.word()) || !winners.is_empty(),
            );
            // Of another question, it is no news that it is put to another player.
            let is_another = player.is_some_and(|token| token != view.token(ours.seat));
            aspects.set(WHO, is_another && aspects.is_empty());
            let asked = player.and_then(|token| view.seat_of(token)).unwrap_or(view.turn());
            let is_early = matches!(word, Some("offer" | "bid"))
                && (player.is_some() || word == Some("offer"))
                && !view.lapped().contains(asked);
            aspects.set(TOO_EARLY, is_early && !aspects.is_empty());
            // A debt on one side alone is the sign of another bill.
            let in_debt = matches!(ours.prompt, Prompt::Debt { .. });
            aspects.set(CASH, aspects.contains(QUESTION) && (in_debt || word == Some("debt")));
            Fact::Waiting(view.token(ours.seat), ours.prompt.word())
        } else {
            let seats = view.verdict().into_iter().flat_map(|verdict| verdict.winners.iter());
            let ours: Vec<_> = seats.map(|seat| view.token(seat)).collect();
            let same = ours.len() == winners.len() && ours.iter().all(|it| winners.contains(it));
            aspects.set(WINNERS, !winners.is_empty() && !same);
            let goes_on = reply.waiting.is_some() || reply.winners.is_some();
            aspects.set(QUESTION, winners.is_empty() && goes_on);
            Fact::Winners(ours)
        };
        if !aspects.is_empty() {
            let got = match (winners, &reply.waiting) {
                ([], None) => "no winner".to_owned(),
                ([], _) => {
                    format!("waiting {} {}", player.map_or("?", Token::word), word.unwrap_or("?"))
                }
                _ => Fact::Winners(winners.to_vec()).to_string(),
            };
            let (expected, got) =
                (fact.to_string(), plain(got.chars().take(80).collect::<String>()));
            self.discrepancies.push(Discrepancy { aspects, seat: None, expected, got, fact });
        }
    }
}
