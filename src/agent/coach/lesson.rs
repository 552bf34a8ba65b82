//! Why one course was better than another: the plainest difference between what they leave.

use super::Course;
use super::course::{names, take};
use crate::agent::judgement::weights::Style;
use crate::agent::judgement::{Atlas, MEAN_THROW, Outlook, money, pounds, whole_groups};
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::{Action, Game, JailRent, Prompt, Seat, View, Waiting};

/// One sentence, for a player who `made` one choice and should have made the `better`.
pub(super) fn why(view: View<'_>, made: &Course, better: &Course) -> String {
    let Some(Waiting { seat, prompt }) = view.waiting() else { return String::new() };
    let moment = Moment { view, seat };
    let answers = [made, better].map(Course::answer);
    let differ = answers[0] != answers[1];
    match (prompt, answers) {
        (Prompt::Trade(_), _) | (_, [Some(Action::Trade(_)), _]) => moment.trade(made, better),
        (Prompt::Offer(lot), [Some(Action::Buy), _]) if differ => moment.overbought(lot),
        (Prompt::Offer(lot), [_, Some(Action::Buy)]) if differ => {
            format!("{}, and declining it gave a rival the chance of it.", moment.merit(lot))
        }
        (Prompt::Offer(_), [Some(Action::Decline), _]) => {
            "Nobody may raise funds in an auction, so the cash for a bid must be ready before it."
                .into()
        }
        (Prompt::Bid { square, .. }, _) => moment.bid(square, answers.map(bid)),
        (Prompt::Jail, [_, better]) if differ => moment.jail(better == Some(Action::Stay)),
        (Prompt::Choice { deck, .. }, [_, better]) => format!(
            "From there the average {} card was {} than the fine.",
            view.edition().deck(deck).name,
            if better == Some(Action::Draw) { "better" } else { "worse" }
        ),
        _ => moment.funds(made.prepared(view).view(), better.prepared(view).view()),
    }
}

fn bid(answer: Option<Action>) -> Money {
    if let Some(Action::Bid(bid)) = answer { bid } else { Money::ZERO }
}

struct Moment<'a> {
    view: View<'a>,
    seat: Seat,
}

impl Moment<'_> {
    fn sum(&self, sum: Money) -> String {
        self.view.edition().currency().write(sum)
    }

    fn name(&self, square: SquareId) -> &str {
        &self.view.edition().square(square).name
    }

    fn group(&self, streets: SquareSet) -> Option<&str> {
        self.view.edition().group_of(streets.first()?).map(|group| group.name.as_str())
    }

    fn merit(&self, lot: SquareId) -> String {
        let outlook = Outlook::new(self.view, self.seat, Style::TUNED.at(self.view));
        outlook.merit(lot).clause(self.view, lot)
    }

    fn richest_rival(&self) -> Money {
        let rivals = self.view.lapped().without(self.seat).iter();
        rivals.map(|rival| self.view.cash(rival)).max().unwrap_or_default()
    }

    fn overbought(&self, lot: SquareId) -> String {
        let (name, price) = (self.name(lot), self.view.edition().price(lot));
        match self.richest_rival() {
            richest if richest < price => format!(
                "No rival had more than {}, so {name} could have been won at auction for less than its {}.",
                self.sum(richest),
                self.sum(price)
            ),
            _ => format!("The {} for {name} had better uses.", self.sum(price)),
        }
    }

    fn bid(&self, lot: SquareId, [made, better]: [Money; 2]) -> String {
        let (name, price, richest) =
            (self.name(lot), self.view.edition().price(lot), self.richest_rival());
        if better > made {
            format!("{}, which was worth a bid of {}.", self.merit(lot), self.sum(better))
        } else if better > richest {
            format!(
                "No rival had more than {}, so {} would have won {name}.",
                self.sum(richest),
                self.sum(better)
            )
        } else if made > price {
            format!(
                "The bank repays only {} for {name}, so the other {} of the bid would be gone for good.",
                self.sum(price),
                self.sum(made - price)
            )
        } else {
            format!("{name} was not worth {} just then.", self.sum(made))
        }
    }

    fn jail(&self, should_stay: bool) -> String {
        let (view, atlas) = (self.view, Atlas::of(self.view.edition()));
        let theirs = view.edition().properties() - view.holdings(self.seat);
        let due =
            |square| atlas.odds.in_turn_from(view.edition().jail(), square) * rent(view, square);
        let risk = self.sum(money(theirs.iter().map(due).sum()));
        match (should_stay, view.options().jail_rent) {
            (true, _) => format!(
                "Jail was the safest place: the next turn outside would cost about {risk} in rent."
            ),
            (false, JailRent::Off) => {
                "A prisoner collects no rent or salary, and lands on nothing to buy.".into()
            }
            (false, JailRent::On) => {
                "A prisoner collects no salary, and lands on nothing to buy.".into()
            }
        }
    }

    fn trade(&self, made: &Course, better: &Course) -> String {
        let [made, better] = [made, better].map(|course| {
            let mut game: Game = course.prepared(self.view);
            course
                .actions
                .iter()
                .skip_while(|it| it.rearranges())
                .for_each(|&it| _ = take(&mut game, it));
            game
        });
        let (made, better) = (made.view(), better.view());
        let only_in = |view: View<'_>, other: View<'_>, seat| {
            self.group(
                whole_groups(view, view.holdings(seat)) - whole_groups(other, other.holdings(seat)),
            )
        };
        let mut rivals = self.view.in_game().without(self.seat).iter();
        let [kept, missed] = [made, better].map(|view| view.worth(self.seat).total());
        if let Some((rival, group)) = rivals.find_map(|it| Some((it, only_in(made, better, it)?))) {
            format!(
                "The trade gave the {} the whole {group} group for too little.",
                made.token(rival)
            )
        } else if let Some(group) = only_in(better, made, self.seat) {
            format!("That gave up the whole {group} group, and houses need one.")
        } else if missed > kept {
            format!("At the bank's prices, that choice was {} the poorer.", self.sum(missed - kept))
        } else {
            "The deeds given up mattered more than what came in their place.".into()
        }
    }

    /// For two ways of raising money, or of spending it.
    fn funds(&self, made: View<'_>, better: View<'_>) -> String {
        let [kept, wanted] = [made, better].map(|view| view.holdings(self.seat));
        let (view, sold) = (self.view, wanted - kept);
        let blocks = |deed: &SquareId| {
            let family = view.edition().family(*deed) & view.edition().streets();
            let mut rivals = view.in_game().without(self.seat).iter();
            !family.is_empty() && rivals.any(|it| view.holdings(it).contains_all(family - sold))
        };
        let [took, missed] = [made, better].map(|view| self.takings(view));
        if let Some(group) = self.group(whole_groups(view, wanted) & sold) {
            format!("Selling broke up the {group} group, and houses need a whole one.")
        } else if let Some(deed) = sold.iter().find(blocks) {
            format!(
                "{} was keeping a rival from a whole group, and went back on sale.",
                self.name(deed)
            )
        } else if missed > took {
            format!(
                "The rivals' next turns would have brought about {} in rent, and not {}.",
                self.sum(missed),
                self.sum(took)
            )
        } else if !sold.is_empty() {
            format!("{} would have done more than the money.", names(view, sold))
        } else if better.cash(self.seat) > made.cash(self.seat) {
            "Nobody may raise funds in an auction, so a rival could win a property cheaply.".into()
        } else {
            "The same money would have earned more elsewhere in the rounds that followed.".into()
        }
    }

    /// The rent to expect from the rivals' next turns.
    fn takings(&self, view: View<'_>) -> Money {
        let (atlas, mut total) = (Atlas::of(view.edition()), 0.0);
        for rival in view.in_game().without(self.seat).iter() {
            let due = |deed| atlas.odds.in_turn_from(view.location(rival), deed) * rent(view, deed);
            total += view.holdings(self.seat).iter().map(due).sum::<f64>();
        }
        money(total)
    }
}

fn rent(view: View<'_>, square: SquareId) -> f64 {
    view.rent(square).map_or(0.0, |rent| pounds(rent.after(MEAN_THROW)))
}
