//! The parts of an answer, and the say that each rule has in them.

use crate::Rule::{self, *};

bitflags::bitflags! {
    /// Things that two implementations can disagree on.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub(super) struct Aspects: u32 {
        /// Whether an action is taken or refused.
        const LEGAL = 1;
        const AT = 1 << 1;
        const LAPPED = 1 << 2;
        const OUT = 1 << 3;
        const OWNER = 1 << 4;
        const BUILDINGS = 1 << 5;
        const MORTGAGED = 1 << 6;
        const HOLDS = 1 << 7;
        const JAILED = 1 << 8;
        const CASH = 1 << 9;
        const PARKING = 1 << 10;
        /// What the game waits for, if it goes on.
        const QUESTION = 1 << 11;
        /// Whom it waits for.
        const WHO = 1 << 12;
        const WINNERS = 1 << 13;
        const WORTH = 1 << 14;
        const ROUND = 1 << 15;
        /// The order of the cards, which shows only as they are drawn.
        const DECK = 1 << 16;
        /// A property is put to a player who has not lapped, which no reading of the brief allows.
        const TOO_EARLY = 1 << 17;
    }
}

pub(super) const LEGAL: Aspects = Aspects::LEGAL;
pub(super) const AT: Aspects = Aspects::AT;
pub(super) const LAPPED: Aspects = Aspects::LAPPED;
pub(super) const OUT: Aspects = Aspects::OUT;
pub(super) const OWNER: Aspects = Aspects::OWNER;
pub(super) const BUILDINGS: Aspects = Aspects::BUILDINGS;
pub(super) const MORTGAGED: Aspects = Aspects::MORTGAGED;
pub(super) const HOLDS: Aspects = Aspects::HOLDS;
pub(super) const JAILED: Aspects = Aspects::JAILED;
pub(super) const CASH: Aspects = Aspects::CASH;
pub(super) const PARKING: Aspects = Aspects::PARKING;
pub(super) const QUESTION: Aspects = Aspects::QUESTION;
pub(super) const WHO: Aspects = Aspects::WHO;
pub(super) const WAITING: Aspects = QUESTION.union(WHO);
pub(super) const WINNERS: Aspects = Aspects::WINNERS;
pub(super) const WORTH: Aspects = Aspects::WORTH;
pub(super) const ROUND: Aspects = Aspects::ROUND;
pub(super) const DECK: Aspects = Aspects::DECK;
pub(super) const TOO_EARLY: Aspects = Aspects::TOO_EARLY;

/// Each field of a position, and the rule to blame for it where no other has a say.
pub(super) const FIELDS: [(Aspects, &str, Rule); 15] = [
    (AT, "at", Move1),
    (LAPPED, "lapped", Move5),
    (OUT, "out", Debt3),
    (OWNER, "owner", Buy1),
    (BUILDINGS, "buildings", Build4),
    (MORTGAGED, "mortgaged", Funds4),
    (HOLDS, "holds", Card7),
    (JAILED, "jailed", Jail4),
    (CASH, "cash", Setup6),
    (PARKING, "parking", Land2),
    (QUESTION, "waiting.for", Setup5),
    (WHO, "waiting.player", Setup5),
    (WINNERS, "winners", End1),
    (WORTH, "worth", End3),
    (ROUND, "round", Setup5),
];

/// Rules, the aspect in which they show, and the others that they have a say in.
#[rustfmt::skip] // A row to a line.
const SAY: &[(&[Rule], Aspects, &[Aspects])] = &[
    (&[Setup1, Move1], AT, &[]),
    (&[Setup3], BUILDINGS, &[CASH]),
    (&[Setup5, Move2, Auction2, Auction5], WHO, &[QUESTION]),
    (&[Setup6], LEGAL, &[CASH, QUESTION]),
    (&[Move3], AT, &[QUESTION, WHO, JAILED]),
    (&[Move4, Rent2, Rent3, Rent4, Rent5, Rent6, Rent7], CASH, &[]),
    (&[Move5], LAPPED, &[]),
    (&[Land1, Rent1, Card2, Card5], CASH, &[PARKING]),
    (&[Land2], PARKING, &[CASH]),
    (&[Land3], AT, &[QUESTION, JAILED]),
    (&[Buy1, Auction3, Auction4, Trade1], OWNER, &[CASH, PARKING, QUESTION, WHO]),
    (&[Buy2, Auction1], QUESTION, &[WHO, OWNER]),
    (&[Card1], CASH, &[DECK, AT, HOLDS, PARKING, QUESTION]),
    (&[Card3, Card9], AT, &[CASH, QUESTION]),
    (&[Card4], CASH, &[PARKING, QUESTION, WHO]),
    (&[Card6, Card8], CASH, &[PARKING, QUESTION, AT]),
    (&[Card7], HOLDS, &[DECK]),
    (&[Card10, Jail4], WHO, &[QUESTION, JAILED]),
    (&[Build1, Build2, Funds1, Funds5, End5, Trade2], LEGAL, &[]),
    (&[Build3, Build5], LEGAL, &[BUILDINGS]),
    (&[Build4, Funds2], CASH, &[BUILDINGS, PARKING]),
    (&[Funds3], CASH, &[OWNER, MORTGAGED]),
    (&[Funds4, Funds6], CASH, &[MORTGAGED, PARKING]),
    (&[Debt1], CASH, &[QUESTION]),
    (&[Debt2], QUESTION, &[CASH, WHO, OUT]),
    (&[Debt3], OUT, &[CASH, PARKING, QUESTION, OWNER]),
    (&[Debt4], OWNER, &[BUILDINGS, MORTGAGED, HOLDS, OUT, DECK]),
    (&[Jail1], QUESTION, &[AT, WHO, JAILED]),
    (&[Jail2], CASH, &[PARKING, AT, JAILED]),
    (&[Jail3], HOLDS, &[DECK, AT, JAILED, CASH, PARKING]),
    (&[End1, End2, End6], WINNERS, &[QUESTION]),
    (&[End3], WINNERS, &[]),
    (&[End4], OUT, &[QUESTION, WHO, CASH, PARKING, OWNER]),
    (&[Trade3], CASH, &[OWNER]),
    (&[Trade4], MORTGAGED, &[CASH]),
    (&[Trade5], WHO, &[QUESTION]),
    (&[House2], PARKING, &[CASH]),
    (&[House3, House4, House7], CASH, &[]),
    (&[House5], WHO, &[QUESTION, OWNER, CASH]),
    (&[House6], CASH, &[QUESTION, OUT]),
    (&[House8], JAILED, &[QUESTION, WHO, AT, CASH, PARKING]),
    (&[House9], OWNER, &[CASH, BUILDINGS, MORTGAGED, LAPPED]),
    (&[House10], WINNERS, &[QUESTION]),
];

/// The aspect in which a rule shows, and all that it has a say in. One that is not in the table
/// may have a say in anything.
pub(super) fn say_of(rule: Rule) -> (Aspects, Aspects) {
    match SAY.iter().find(|(rules, ..)| rules.contains(&rule)) {
        Some(&(_, shows, others)) => (shows, others.iter().copied().collect::<Aspects>() | shows),
        None => (QUESTION, Aspects::all()),
    }
}
