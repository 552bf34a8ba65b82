//! The ways of answering one question.

use crate::agent::judgement::{money, pounds};
use crate::agent::master::{Intuition, Master};
use crate::agent::{Agent, AgentKind, harmless};
use crate::dice::{Generator, Seed};
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::{Action, Bundle, Game, Offer, Prompt, Seat, View, Waiting};
use crate::text::{capitalised, counted, listed};

/// The bids that are tried, as multiples of the price.
const BIDS: [f64; 5] = [0.5, 1.0, 1.4, 2.0, 3.0];
/// More steps than any board needs to raise or to spend all that a player has.
const MAX_STEPS: usize = 500;

/// A whole answer to one question: any building, mortgaging and selling, and then what settles it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Course {
    /// Each is for whoever the game is then waiting for. That is the chooser, unless it is the
    /// acceptance of their offer. The numbers of a roll are for the table to replace.
    pub actions: Vec<Action>,
    /// What they come to, such as "Mortgage Rey Lane, then buy Penny Lane".
    pub words: String,
}

impl Course {
    /// The master's own course first, then the plain answers and what other levels would do.
    pub(super) fn sensible(view: View<'_>) -> Vec<Self> {
        let Some(waiting) = view.waiting() else { return Vec::new() };
        let mut all = vec![walk(view, &mut Master::reserved(Intuition::trained()))];
        let plain = plain_answers(view, waiting).into_iter();
        all.extend(plain.filter_map(|answer| afforded(view, waiting.seat, answer)));
        if matches!(waiting.prompt, Prompt::Manage | Prompt::Debt { .. }) {
            all.extend(
                [AgentKind::Expert, AgentKind::Buyer].map(|it| walk(view, &mut *it.create())),
            );
        }
        let mut courses: Vec<Self> = Vec::new();
        for course in all.into_iter().map(|actions| Self::new(view, actions)) {
            if !courses.iter().any(|other| other.comes_to_the_same(&course, view)) {
                courses.push(course);
            }
        }
        courses
    }

    pub(super) fn new(view: View<'_>, actions: Vec<Action>) -> Self {
        let mut course = Self { actions, words: String::new() };
        course.words = course.describe(view);
        course
    }

    /// The action that settles the question. A debt has none, as it is paid once cash covers it.
    pub(super) fn answer(&self) -> Option<Action> {
        self.actions.iter().copied().find(|&action| !action.rearranges())
    }

    /// The game once the building, mortgaging and selling are done.
    pub(super) fn prepared(&self, view: View<'_>) -> Game {
        let mut game = copy(view);
        self.actions
            .iter()
            .take_while(|it| it.rearranges())
            .for_each(|&it| _ = take(&mut game, it));
        game
    }

    /// Funds raised on the way to the same answer make no other choice, unless they are for a bid.
    pub(super) fn comes_to_the_same(&self, other: &Self, view: View<'_>) -> bool {
        let [own, theirs] = [self, other].map(|course| course.prepared(view));
        let deeds = |game: &Game| Seat::ALL.map(|seat| game.view().holdings(seat));
        let is_payment = matches!(self.answer(), Some(Action::Buy | Action::Pay));
        self.answer() == other.answer()
            && if is_payment { deeds(&own) == deeds(&theirs) } else { own == theirs }
    }

    fn describe(&self, before: View<'_>) -> String {
        let Some(Waiting { seat, prompt }) = before.waiting() else { return String::new() };
        let prepared = self.prepared(before);
        let (after, edition) = (prepared.view(), before.edition());
        let kept = after.holdings(seat);
        let mut steps = Vec::new();
        let mut add = |verb: &str, deeds: SquareSet| {
            steps.extend((!deeds.is_empty()).then(|| format!("{verb} {}", names(before, deeds))));
        };
        add("sell", before.holdings(seat) - kept);
        add("mortgage", (kept & after.mortgaged()) - before.mortgaged());
        add("redeem", (kept & before.mortgaged()) - after.mortgaged());
        for streets in edition.families().filter(|&it| it.overlaps(before.holdings(seat))) {
            let Some(group) = streets.first().and_then(|it| edition.group_of(it)) else { continue };
            let levels =
                |view: View<'_>| Vec::from_iter(streets.iter().map(|s| view.buildings(s).count()));
            let (was, is) = (levels(before), levels(after));
            let [had, has] =
                [&was, &is].map(|all| all.iter().map(|&n| usize::from(n)).sum::<usize>());
            let (change, name) = (counted(has.abs_diff(had), "building"), &group.name);
            steps.extend(match has.cmp(&had) {
                std::cmp::Ordering::Greater => Some(format!("put {change} on {name}")),
                std::cmp::Ordering::Less => Some(format!("take {change} off {name}")),
                std::cmp::Ordering::Equal => {
                    (was != is).then(|| format!("move buildings within {name}"))
                }
            });
        }
        let answer = answer_in_words(before, prompt, self.answer());
        capitalised(match self.answer() {
            _ if steps.is_empty() => answer,
            Some(Action::End) => steps.join("; "),
            _ => format!("{}; then {answer}", steps.join("; ")),
        })
    }
}

fn answer_in_words(view: View<'_>, prompt: Prompt, answer: Option<Action>) -> String {
    let sum = |sum| view.edition().currency().write(sum);
    let lot = names(view, SquareSet::only(view.location(view.turn())));
    let side = |Bundle { squares, cash }| {
        let deeds = squares.iter().map(|deed| view.edition().square(deed).name.clone());
        listed(deeds.chain((!cash.is_zero()).then(|| sum(cash))))
    };
    match (answer, prompt) {
        (None, Prompt::Debt { owed, .. }) => format!("pay {}", sum(owed)),
        (Some(Action::Roll(_)), _) => "throw the dice".into(),
        (Some(Action::Buy), _) => format!("buy {lot}"),
        (Some(Action::Decline), _) => format!("decline {lot}"),
        (Some(Action::Bid(bid)), _) => format!("bid {} for {lot}", sum(bid)),
        (Some(Action::Pass), _) => format!("pass on {lot}"),
        (Some(Action::Pay), Prompt::Jail) => "pay to leave jail".into(),
        (Some(Action::Pay), _) => "pay the fine".into(),
        (Some(Action::Draw), _) => "draw a card".into(),
        (Some(Action::UseCard), _) => "use a card to leave jail".into(),
        (Some(Action::Stay), _) => "stay in jail".into(),
        (Some(Action::Trade(Offer { to, give, take })), _) => {
            format!("give the {to} {} for {}", side(give), side(take))
        }
        (Some(verb @ (Action::Accept | Action::Reject)), Prompt::Trade(offer)) => {
            format!("{verb} {} for {}", side(offer.give), side(offer.take))
        }
        (Some(Action::End) | None, _) => "leave things as they are".into(),
        (Some(other), _) => other.to_string(),
    }
}

/// Some properties by name, or by number if they are many.
pub(super) fn names(view: View<'_>, deeds: SquareSet) -> String {
    let name = |deed: SquareId| view.edition().square(deed).name.clone();
    if deeds.len() > 3 { counted(deeds.len(), "deed") } else { listed(deeds.iter().map(name)) }
}

fn plain_answers(view: View<'_>, Waiting { seat, prompt }: Waiting) -> Vec<Action> {
    match prompt {
        Prompt::Roll | Prompt::Debt { .. } => Vec::new(),
        Prompt::Offer(_) => vec![Action::Buy, Action::Decline],
        Prompt::Bid { square, min, max, .. } => {
            let rivals = view.bidders().into_iter().flat_map(|(all, _)| all.without(seat).iter());
            let enough =
                rivals.map(|rival| view.cash(rival)).max().unwrap_or_default() + Money::new(1);
            let price = pounds(view.edition().price(square));
            let bids = BIDS.map(|multiple| money(multiple * price).min(enough).min(max).max(min));
            bids.into_iter().map(Action::Bid).chain([Action::Pass]).collect()
        }
        Prompt::Choice { .. } => vec![Action::Pay, Action::Draw],
        Prompt::Jail => vec![Action::Pay, Action::UseCard, Action::Stay],
        Prompt::Manage => vec![Action::End],
        Prompt::Trade(_) | Prompt::Vote => vec![Action::Accept, Action::Reject],
    }
}

/// An answer, after whatever mortgages and buildings must go to pay for it. None, if it cannot be given.
fn afforded(view: View<'_>, seat: Seat, answer: Action) -> Option<Vec<Action>> {
    let (mut game, mut actions) = (copy(view), Vec::new());
    while game.view().check(seat, answer).is_err() {
        let mortgage = game.view().mortgageable(seat).first().map(Action::Mortgage);
        let step =
            mortgage.or_else(|| game.view().demolishable(seat).first().map(Action::Demolish))?;
        game.act(seat, step, &mut ()).ok()?;
        actions.push(step);
    }
    actions.push(answer);
    Some(actions)
}

/// What an agent does until the question is settled. Its own offers are left out.
fn walk(view: View<'_>, agent: &mut dyn Agent) -> Vec<Action> {
    let (mut game, mut actions) = (copy(view), Vec::new());
    while let Some(waiting) = game.view().waiting().filter(|&it| Some(it) == view.waiting()) {
        let wanted = (waiting.prompt != Prompt::Roll && actions.len() < MAX_STEPS)
            .then(|| agent.decide(game.view(), waiting));
        let action = match wanted {
            // Having asked once, it goes on to its houses.
            Some(Action::Trade(_)) if waiting.prompt == Prompt::Manage => {
                agent.decide(game.view(), waiting)
            }
            Some(Action::Trade(_)) | None => harmless(game.view(), waiting),
            Some(action) => action,
        };
        let taken = take(&mut game, action);
        actions.extend(taken);
        if !taken.is_some_and(Action::rearranges) {
            break;
        }
    }
    actions
}

/// Takes an action for whoever is to act, or else the harmless one, and gives the one taken.
pub(super) fn take(game: &mut Game, action: Action) -> Option<Action> {
    let waiting = game.view().waiting()?;
    if game.act(waiting.seat, action, &mut ()).is_ok() {
        return Some(action);
    }
    let action = harmless(game.view(), waiting);
    game.act(waiting.seat, action, &mut ()).ok().map(|()| action)
}

fn copy(view: View<'_>) -> Game {
    view.imagine(&mut Generator::new(Seed(0)))
}
