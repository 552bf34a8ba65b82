//! What an entry does, once it has been admitted.

use super::{
    Bid, Chance, Commitment, Deed, Draw, Entry, Member, Minutes, Move, Note, Phase, Presence,
};
use crate::agent::harmless;
use crate::dice::{Generator, Seed};
use crate::edition::Money;
use crate::game::Action;
use crate::game::machine::Input;
use crate::net::board::Board;
use crate::net::key::{Digest, MachineId, Secret};
use crate::net::terms::Place;

impl Minutes {
    pub(super) fn apply(&mut self, &Entry { by, seen, ref deed, .. }: &Entry) {
        let occasion = self.mark_at(seen).expect("the entry has been admitted").digest;
        match *deed {
            Deed::Pledge(lock) => {
                self.member_mut(by).pledge = Some(Commitment { lock, occasion });
            }
            Deed::Reveal { share, next } => {
                self.reveal(by, share, Commitment { lock: next, occasion });
            }
            Deed::Open(place, secret) => self.open(by, place, secret),
            Deed::Throw => self.answer(Action::Roll(crate::dice::Throw::ALL[0])),
            Deed::Act(Move(_, action)) => self.answer(action),
            Deed::Seal { lock, masked } => {
                self.seal(Bid::Sealed { by, commitment: Commitment { lock, occasion }, masked });
            }
            Deed::Hurry => self.hurry(),
            Deed::TimeUp => {
                self.move_on();
                self.take(Input::TimeUp);
            }
            Deed::Away(machine) => self.go_on_without(&[machine], &self.in_the_know()),
            Deed::Back(machine) => {
                self.move_on();
                // Its last share may have been seen in entries that were not kept.
                *self.member_mut(machine) =
                    Member { machine, presence: Presence::Here, pledge: None };
                self.notes.push(Note::Back(machine));
            }
            Deed::Host { ref without } => self.change_host(by, without),
        }
    }

    /// Whatever was signed before this entry is now too late.
    fn move_on(&mut self) {
        self.since = self.lines.len() + 1;
        self.liars.clear();
    }

    fn member_mut(&mut self, machine: MachineId) -> &mut Member {
        let known = self.members.iter().position(|member| member.machine == machine);
        let place = known.unwrap_or_else(|| {
            self.members.push(Member { machine, presence: Presence::Here, pledge: None });
            self.members.len() - 1
        });
        &mut self.members[place]
    }

    fn answer(&mut self, action: Action) {
        self.move_on();
        self.question = self.question.next();
        match (action, self.board.game().and_then(|game| game.view().waiting())) {
            (Action::Roll(_), _) | (_, None) => {
                self.actions_since_a_throw = 0;
                self.begin_draw(Chance::Throw);
            }
            (_, Some(waiting)) => {
                self.actions_since_a_throw += 1;
                self.take(Input::Act(waiting.seat, action));
            }
        }
    }

    fn take(&mut self, input: Input) {
        let Board::Tycoon(tycoon) = &mut self.board else { return };
        match tycoon.needs_chance(input) {
            true => self.begin_draw(Chance::Card(input)),
            false => self.plays.push(tycoon.take(input, Vec::new())),
        }
    }

    fn hurry(&mut self) {
        let Some(view) = self.board.game().map(|game| game.view()) else { return };
        let Some(waiting) = view.waiting() else { return };
        let action = harmless(view, waiting);
        self.notes.push(Note::Hurried(Place(waiting.seat.index())));
        if self.board.wants_a_sealed_bid() {
            self.seal(Bid::Known(action))
        } else {
            self.answer(action)
        }
    }

    fn begin_draw(&mut self, chance: Chance) {
        self.phase = Phase::Drawing(Draw { chance, shares: Vec::new(), hosts: vec![self.host] });
    }

    fn name_a_liar(&mut self, machine: MachineId) {
        self.liars.push(machine);
        self.notes.push(Note::Lied(machine));
    }

    fn reveal(&mut self, by: MachineId, share: Secret, next: Commitment) {
        if self.pledge_of(by).is_none_or(|pledge| pledge.lock != share.lock()) {
            return self.name_a_liar(by);
        }
        self.member_mut(by).pledge = Some(next);
        let givers = self.here().count();
        let Phase::Drawing(draw) = &mut self.phase else { return };
        draw.shares.push((by, share));
        if draw.shares.len() < givers {
            return;
        }
        // The order in which the shares came is the host's to choose, so it must not matter.
        draw.shares.sort_by_key(|&(machine, _)| machine);
        let (seed, chance) = (Seed(Digest::of(&draw.shares).number()), draw.chance);
        let play = match (chance, &mut self.board) {
            (Chance::Deal, board) => {
                *board = Board::new(&self.charter.terms, Some(seed));
                super::Play::Dealt(seed)
            }
            (Chance::Card(input), Board::Tycoon(tycoon)) => {
                tycoon.take_by_chance(input, &mut Generator::new(seed))
            }
            (Chance::Throw | Chance::Card(_), board) => board.throw(seed),
        };
        self.plays.push(play);
        self.phase = Phase::Asking;
        self.move_on();
    }

    fn seal(&mut self, bid: Bid) {
        self.move_on();
        self.question = self.question.next();
        self.bids.extend(self.board.asked().map(|place| (place, bid)));
        let Board::Tycoon(tycoon) = &mut self.board else { return };
        match tycoon.seal() {
            Some(play) => self.plays.push(play),
            None => self.phase = Phase::Opening,
        }
        self.award_if_all_are_open();
    }

    fn open(&mut self, by: MachineId, place: Place, secret: Secret) {
        let Some((_, bid)) = self.bids.iter_mut().find(|bid| bid.0 == place) else { return };
        let Bid::Sealed { commitment, masked, .. } = *bid else { return };
        if commitment.lock != secret.lock() {
            return self.name_a_liar(by);
        }
        *bid = Bid::Known(match secret.mask(masked) {
            0 => Action::Pass,
            pounds => Action::Bid(Money::new(pounds)),
        });
        self.award_if_all_are_open();
    }

    fn award_if_all_are_open(&mut self) {
        let known = |&(_, bid): &(Place, Bid)| match bid {
            Bid::Known(action) => Some(action),
            Bid::Sealed { .. } => None,
        };
        if let (Phase::Opening, Board::Tycoon(tycoon)) = (&self.phase, &mut self.board)
            && let Some(bids) = self.bids.iter().map(known).collect::<Option<Vec<_>>>()
        {
            let (play, refused) = tycoon.open(bids.into_iter());
            self.plays.push(play);
            self.notes.extend(refused.into_iter().map(Note::FalseBid));
            self.bids.clear();
            self.phase = Phase::Asking;
            self.move_on();
        }
    }

    /// The machines that may know the result of the draw in hand.
    fn in_the_know(&self) -> Vec<MachineId> {
        match &self.phase {
            Phase::Drawing(draw) if self.all_have_pledged() => draw.hosts.clone(),
            Phase::Drawing(_) | Phase::Asking | Phase::Opening => Vec::new(),
        }
    }

    fn change_host(&mut self, host: MachineId, without: &[MachineId]) {
        let (is_new, knowing, mut without) =
            (!self.is_here(host), self.in_the_know(), without.to_vec());
        self.notes.push(Note::Hosts(host));
        self.host = host;
        if is_new {
            // Its share makes this another draw, and a host must not get one by using a second key.
            without.extend(Vec::from_iter(knowing.iter().filter(|it| !without.contains(it))));
            *self.member_mut(host) =
                Member { machine: host, presence: Presence::Here, pledge: None };
        }
        self.go_on_without(&without, &knowing);
        if let Phase::Drawing(draw) = &mut self.phase
            && !draw.hosts.contains(&host)
        {
            draw.hosts.push(host);
        }
    }

    fn go_on_without(&mut self, machines: &[MachineId], knowing: &[MachineId]) {
        self.move_on();
        for &machine in machines {
            let mut presence = Presence::Away;
            if let Phase::Drawing(draw) = &self.phase
                && draw.shares.iter().all(|&(giver, _)| giver != machine)
            {
                self.notes.push(Note::WithheldShare(machine));
            }
            if knowing.contains(&machine) {
                presence = Presence::Barred;
                self.notes.push(Note::Barred(machine));
            }
            for (_, bid) in &mut self.bids {
                if matches!(*bid, Bid::Sealed { by, .. } if by == machine) {
                    *bid = Bid::Known(Action::Pass);
                    self.notes.push(Note::WithheldBid(machine));
                }
            }
            self.member_mut(machine).presence = presence;
            self.notes.push(Note::Away(machine));
        }
        // With the old shares, a host could choose between two results that it knows.
        if let (Phase::Drawing(draw), [_, ..]) = (&mut self.phase, machines) {
            draw.shares.clear();
            draw.hosts = vec![self.host];
        }
        self.award_if_all_are_open();
    }
}
