//! Whether an entry may be made.

use super::{
    Bid, Deed, Entry, MAX_BETWEEN_THROWS, MAX_ENTRIES, Minutes, Move, Objection, Phase, Presence,
};
use crate::agent::harmless;
use crate::game::Action;
use crate::net::key::MachineId;

fn in_turn(condition: bool) -> Result<(), Objection> {
    if condition { Ok(()) } else { Err(Objection::OutOfTurn) }
}

fn in_time(condition: bool) -> Result<(), Objection> {
    if condition { Ok(()) } else { Err(Objection::Late) }
}

impl Minutes {
    pub(super) fn admit(&self, entry: &Entry) -> Result<(), Objection> {
        let Entry { by, seen, ref deed, signature } = *entry;
        let occasion = self.mark_at(seen).ok_or(Objection::OutOfTurn)?.digest;
        in_time(seen >= if deed.is_a_ruling() { self.lines.len() } else { self.since })?;
        self.allows(by, deed)?;
        if by.signed(&(occasion, deed), signature) { Ok(()) } else { Err(Objection::Forged) }
    }

    /// Whether a machine may do something now.
    pub fn allows(&self, by: MachineId, deed: &Deed) -> Result<(), Objection> {
        if self.lines.len() >= MAX_ENTRIES {
            return Err(Objection::TooLong);
        }
        in_turn(!self.is_over())?;
        in_turn(self.is_here(by) || matches!(deed, Deed::Host { .. }))?;
        let is_asked = self.asked().is_some_and(|(_, machine)| machine == by);
        let rules_a_pause = by == self.host && matches!(self.phase, Phase::Asking);
        match *deed {
            Deed::Pledge(_) => in_time(self.pledge_of(by).is_none()),
            Deed::Reveal { share, .. } => {
                let Phase::Drawing(draw) = &self.phase else { return Err(Objection::OutOfTurn) };
                in_time(draw.shares.iter().all(|&(machine, _)| machine != by))?;
                in_turn(self.awaited().contains(&by) && self.all_have_pledged())?;
                let is_true = self.pledge_of(by).is_some_and(|it| it.lock == share.lock());
                // A lie goes into the minutes, as the proof of it, but only once.
                in_time(is_true || !self.liars.contains(&by))
            }
            Deed::Throw => in_turn(is_asked && self.board.wants_a_throw()),
            Deed::Seal { .. } => in_turn(is_asked && self.board.wants_a_sealed_bid()),
            Deed::Act(Move(token, action)) => {
                in_turn(is_asked && !self.board.wants_a_sealed_bid())?;
                in_turn(!matches!(action, Action::Roll(_)))?;
                let view = self.board.game().ok_or(Objection::OutOfTurn)?.view();
                let waiting = view.waiting().filter(|it| view.token(it.seat) == token);
                let waiting = waiting.ok_or(Objection::OutOfTurn)?;
                view.check(waiting.seat, action).map_err(Objection::Illegal)?;
                let is_endless = self.actions_since_a_throw >= MAX_BETWEEN_THROWS;
                in_turn(!is_endless || action == harmless(view, waiting))
            }
            Deed::Open(place, secret) => {
                in_turn(matches!(self.phase, Phase::Opening))?;
                match self.bids.iter().find(|bid| bid.0 == place).ok_or(Objection::OutOfTurn)?.1 {
                    Bid::Known(_) => Err(Objection::Late),
                    Bid::Sealed { by: maker, commitment, .. } => {
                        in_turn(maker == by)?;
                        in_time(commitment.lock == secret.lock() || !self.liars.contains(&by))
                    }
                }
            }
            Deed::TimeUp => {
                let can_be = self.board.game().is_some_and(|game| !game.view().time_is_up());
                in_turn(rules_a_pause && self.bids.is_empty() && can_be)
            }
            Deed::Hurry => in_turn(rules_a_pause && self.turn_limit().is_some()),
            Deed::Away(machine) => {
                in_turn(by == self.host && machine != by && self.is_here(machine))
            }
            // Never during a draw: a fresh commitment, made with shares in view, could choose it.
            Deed::Back(machine) => {
                in_turn(rules_a_pause && self.presence(machine) == Some(Presence::Away))
            }
            Deed::Host { ref without } => {
                if self.is_barred(by) {
                    return Err(Objection::Barred);
                }
                in_turn(without.is_sorted_by(|one, other| one < other))?;
                in_turn(without.iter().all(|&machine| machine != by && self.is_here(machine)))
            }
        }
    }
}
