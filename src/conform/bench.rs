//! Playing one case on a program and on our machine, side by side.

use super::aspect::*;
use super::case::{Case, Move};
use super::cite::{Cite, Role};
use super::compare::{Comparison, Discrepancy};
use super::oracle::Oracle;
use super::protocol::{Reply, Request};
use crate::agent::{Breakdown, Dialogue};
use crate::game::Action;
use crate::notation::Spelled;
use crate::text::plain;

/// Whatever answers a line with a line.
pub(crate) trait Program {
    fn ask(&mut self, line: String) -> Result<String, Breakdown>;

    /// Has the next line answered by a fresh start of the program.
    fn end(&mut self) {}
}

impl Program for Dialogue {
    fn ask(&mut self, line: String) -> Result<String, Breakdown> {
        Self::ask(self, line)
    }

    fn end(&mut self) {
        Self::end(self);
    }
}

/// The ways for an answer to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Slip {
    Position,
    Taken,
    Refused,
    /// It crashed, or wrote what is no answer.
    Broke,
    Stalled,
}

impl Slip {
    pub fn is_breakdown(self) -> bool {
        self >= Self::Broke
    }
}

/// A wrong answer.
#[derive(Clone, Debug)]
pub(super) struct Mismatch {
    /// The game, as far as the move that was answered.
    pub case: Case,
    pub slip: Slip,
    pub aspects: Aspects,
    pub cites: Vec<Cite>,
    pub discrepancies: Vec<Discrepancy>,
    /// How the program broke down, if it did.
    pub trouble: Option<String>,
}

/// How a case went.
#[derive(Default)]
pub(super) struct Played {
    /// For each right answer, its rules and whether the action was taken.
    pub agreed: Vec<(Vec<Cite>, bool)>,
    /// All but the last are in figures that no later answer depends on.
    pub mismatches: Vec<Mismatch>,
    /// How many of the lines, `start` first, were got through, if not all.
    pub stopped: Option<usize>,
    pub is_unsupported: bool,
}

/// A program under test.
pub(super) struct Bench<'a> {
    program: &'a mut dyn Program,
    /// The fields that it has ever given.
    pub seen: Aspects,
    /// How many lines it has been sent.
    pub lines: usize,
    pub has_answered: bool,
}

impl<'a> Bench<'a> {
    pub fn new(program: &'a mut dyn Program) -> Self {
        Self { program, seen: LEGAL, lines: 0, has_answered: false }
    }

    /// The fields that it leaves out.
    pub fn unseen(&self) -> Aspects {
        FIELDS.iter().map(|field| field.0).collect::<Aspects>() - self.seen
    }

    fn ask(&mut self, request: &Request) -> Result<Reply, (Slip, String)> {
        self.lines += 1;
        let line = self.program.ask(request.line()).map_err(|breakdown| match breakdown {
            Breakdown::Stalled(_) => (Slip::Stalled, breakdown.to_string()),
            _ => (Slip::Broke, breakdown.to_string()),
        })?;
        let reply = Reply::read(&line).inspect_err(|_| self.program.end());
        self.has_answered |= reply.is_ok();
        reply.map_err(|cause| (Slip::Broke, plain(cause)))
    }

    /// Plays a case until it goes wrong, or comes to a move whose rules are to be shunned.
    pub fn play(&mut self, case: &Case, shuns: impl Fn(&[Cite]) -> bool) -> Played {
        let (mut played, mut oracle) = (Played::default(), Oracle::new(case.opening.clone()));
        let mut ignored = Aspects::empty();
        for (place, it) in
            [None].into_iter().chain(case.moves.iter().copied().map(Some)).enumerate()
        {
            played.stopped = Some(place);
            let (request, cites) = match it {
                None => (
                    Some(Request::start(&case.opening.game, case.opening.round)),
                    oracle.opening_cites(),
                ),
                Some(Move { input, .. }) if !oracle.stand.is_fair_to_ask(input) => return played,
                Some(Move { input, .. }) => (Request::of(input), oracle.play(input, self.unseen())),
            };
            let Some(request) = request.filter(|_| !shuns(&cites)) else { return played };
            let (is_legal, mut discrepancies, mut trouble) =
                (it.is_none_or(|it| it.is_legal), Vec::new(), None);
            let (slip, aspects) = match self.ask(&request) {
                Ok(Reply { unsupported: Some(true), .. }) => {
                    return Played { is_unsupported: true, ..played };
                }
                Err(_) if it.is_some_and(is_outside_the_protocol) => return played,
                Err((slip, cause)) => {
                    trouble = Some(cause);
                    (slip, Aspects::all() - TOO_EARLY)
                }
                Ok(Reply { refused: Some(true), .. }) => {
                    (Slip::Refused, if is_legal { LEGAL } else { Aspects::empty() })
                }
                Ok(_) if !is_legal => (Slip::Taken, LEGAL),
                Ok(reply) => {
                    let comparison =
                        Comparison::of(oracle.stand.game.view(), oracle.stand.round, &reply);
                    self.seen |= comparison.seen;
                    discrepancies = comparison.discrepancies;
                    discrepancies.retain(|it| !ignored.contains(it.aspects));
                    (Slip::Position, self.differing(&mut discrepancies, place))
                }
            };
            if aspects.is_empty() {
                played.agreed.push((cites, is_legal));
                continue;
            }
            let so_far = Case { moves: case.moves[..place].to_vec(), ..case.clone() };
            // Worth and the round only follow from the rest, so the game can go on without them.
            let is_passing = (WORTH | ROUND).contains(aspects);
            if is_passing {
                ignored |= aspects;
                played.agreed.push((cites.clone(), is_legal));
            }
            let cites = if is_passing { Vec::new() } else { cites };
            played.mismatches.push(Mismatch {
                case: so_far,
                slip,
                aspects,
                cites,
                discrepancies,
                trouble,
            });
            if !is_passing {
                return played;
            }
        }
        Played { stopped: None, ..played }
    }

    /// What differs, leaving out the worth and the round if anything else does.
    fn differing(&self, discrepancies: &mut Vec<Discrepancy>, place: usize) -> Aspects {
        let all = |them: &[Discrepancy]| them.iter().map(|it| it.aspects).collect::<Aspects>();
        // Worth stands in for those of its parts that are left out.
        let parts = self.unseen() & (CASH | OWNER | BUILDINGS | MORTGAGED);
        if place > 0 && !parts.is_empty() && all(discrepancies).contains(WORTH) {
            return all(discrepancies) | parts;
        }
        if !(WORTH | ROUND).contains(all(discrepancies)) {
            discrepancies.retain(|it| !(WORTH | ROUND).contains(it.aspects));
        }
        // A bankruptcy on one side alone is the sign of another bill.
        if all(discrepancies).contains(OUT) {
            all(discrepancies) | CASH
        } else {
            all(discrepancies)
        }
    }
}

/// Some scenarios try an offer that the protocol does not spell, so a program need not survive it.
fn is_outside_the_protocol(Move { input, is_legal }: Move) -> bool {
    !is_legal
        && matches!(input, Spelled::Act(_, Action::Trade(it)) if it.give.is_empty() || it.take.is_empty())
}

impl Mismatch {
    /// Whether an earlier step can be cleared: it bore only on what the game waits for, and the
    /// program has taken the action that we do.
    pub fn rules_out(&self, cite: Cite) -> bool {
        self.slip == Slip::Position && cite.role == Role::Earlier && WAITING.contains(cite.say)
    }

    /// A house rule that the game is played with: one that its answer rests on, if any does.
    fn house_rule(&self) -> Option<crate::Rule> {
        let rules = self.case.house_rules().into_iter();
        rules.min_by_key(|&rule| self.cites.iter().all(|cite| cite.rule != rule))
    }

    /// The ruling that may account for it, if another reading of the brief would.
    pub fn excuse(&self, unseen: Aspects) -> Option<Cite> {
        if self.slip.is_breakdown() || self.aspects.contains(TOO_EARLY) {
            return None;
        } else if let Some(rule) = self.house_rule() {
            return Some(super::ruling::ruling(
                rule,
                self.aspects,
                "whether house rules are played, and how",
            ));
        } else if self.aspects == ROUND {
            return Some(super::ruling::ruling(
                crate::Rule::Setup5,
                ROUND,
                "how rounds are counted",
            ));
        }
        let hidden = if self.slip == Slip::Position { unseen } else { Aspects::empty() };
        let mut rulings =
            self.cites.iter().copied().filter(|&it| it.gap.is_some() && !self.rules_out(it));
        (rulings
            .clone()
            .find(|cite| cite.role != Role::Earlier && cite.say.intersects(self.aspects)))
        .or_else(|| rulings.find(|cite| cite.role == Role::Earlier || cite.say.intersects(hidden)))
    }
}
