//! What a machine has to enter next.

use super::{Bid, Commitment, Deed, Entry, Minutes, Move, Phase};
use crate::game::Action;
use crate::net::key::{Identity, MachineId, Purpose};

impl Minutes {
    pub(super) fn pledge_of(&self, machine: MachineId) -> Option<Commitment> {
        self.member(machine)?.pledge
    }

    pub(super) fn all_have_pledged(&self) -> bool {
        self.here().all(|machine| self.pledge_of(machine).is_some())
    }

    /// The machines that the table is waiting for.
    pub fn awaited(&self) -> Vec<MachineId> {
        match &self.phase {
            Phase::Asking => Vec::from_iter(self.asked().map(|(_, machine)| machine)),
            Phase::Drawing(_) if !self.all_have_pledged() => {
                self.here().filter(|&machine| self.pledge_of(machine).is_none()).collect()
            }
            // The hosts reveal last, so a guest who withholds its share has learned nothing.
            Phase::Drawing(draw) => {
                let owes = |&it: &MachineId| draw.shares.iter().all(|&(giver, _)| giver != it);
                let rank = |machine| (machine == self.host, draw.hosts.contains(&machine));
                let first = self.here().filter(owes).map(rank).min();
                self.here().filter(owes).filter(|&machine| Some(rank(machine)) == first).collect()
            }
            Phase::Opening => {
                let is_sealed_by = |it, bid| matches!(bid, Bid::Sealed { by, .. } if by == it);
                let owes = |&it: &MachineId| self.bids.iter().any(|bid| is_sealed_by(it, bid.1));
                self.here().filter(owes).collect()
            }
        }
    }

    /// What a machine owes without anybody deciding: a commitment, a share or an opened bid.
    pub fn owed_by(&self, identity: &Identity) -> Option<Deed> {
        let me = identity.machine();
        if !self.is_here(me) || self.is_over() {
            return None;
        }
        let next = || identity.secret(Purpose::Draw, self.mark().digest).lock();
        let Some(pledge) = self.pledge_of(me) else { return Some(Deed::Pledge(next())) };
        match self.phase {
            Phase::Asking => None,
            Phase::Drawing(_) => self.awaited().contains(&me).then(|| Deed::Reveal {
                share: identity.secret(Purpose::Draw, pledge.occasion),
                next: next(),
            }),
            Phase::Opening => self.bids.iter().find_map(|&(place, bid)| match bid {
                Bid::Sealed { by, commitment, .. } if by == me => {
                    Some(Deed::Open(place, identity.secret(Purpose::Bid, commitment.occasion)))
                }
                Bid::Sealed { .. } | Bid::Known(_) => None,
            }),
        }
    }

    /// The deed by which a machine takes an action for the seat that is asked, if it may.
    pub fn deed_for(&self, identity: &Identity, action: Action) -> Option<Deed> {
        let deed = match (action, self.board.game()) {
            (Action::Roll(_), _) => Deed::Throw,
            (_, None) => return None,
            (_, Some(game)) => {
                let seat = game.view().waiting()?.seat;
                game.view().check(seat, action).ok()?;
                if self.board.wants_a_sealed_bid() {
                    let secret = identity.secret(Purpose::Bid, self.mark().digest);
                    let pounds = if let Action::Bid(sum) = action { sum.pounds() } else { 0 };
                    Deed::Seal { lock: secret.lock(), masked: secret.mask(pounds) }
                } else {
                    Deed::Act(Move(game.view().token(seat), action))
                }
            }
        };
        self.allows(identity.machine(), &deed).is_ok().then_some(deed)
    }

    /// A deed, signed as the next entry.
    pub fn signed(&self, identity: &Identity, deed: Deed) -> Entry {
        let (by, mark) = (identity.machine(), self.mark());
        Entry { by, seen: mark.length, signature: identity.sign(&(mark.digest, &deed)), deed }
    }

    /// Whether an entry that was signed earlier could still be made.
    pub fn is_pending(&self, entry: &Entry) -> bool {
        entry.seen >= self.since && self.allows(entry.by, &entry.deed).is_ok()
    }
}
