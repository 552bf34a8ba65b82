//! What a computer says to an offer that it will not take.

use crate::agent::judgement::{Choice, Dealings, counter};
use crate::agent::{AgentKind, easy, master};
use crate::game::{Action, Offer, Prompt, View};

/// A refusal of an offer, explained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rebuff {
    /// Why, in one plain line.
    pub why: String,
    /// What it would take instead, as its own offer to the other's maker. The terms are allowed,
    /// with haggling or without, and it accepts them if they are put to it.
    pub instead: Option<Offer>,
}

/// What a computer of this kind says to the offer that awaits an answer. None, if there is no such
/// offer or it accepts; and for `random`, which has no reasons.
pub(crate) fn rebuff(view: View<'_>, kind: AgentKind) -> Option<Rebuff> {
    let waiting = view.waiting()?;
    let Prompt::Trade(offer) = waiting.prompt else { return None };
    let explain = |judge: &dyn Fn(Offer) -> Choice| {
        let Choice(answer, reason) = judge(offer);
        (answer == Action::Reject)
            .then(|| Rebuff { why: reason.in_brief(view), instead: counter(view, offer, judge) })
    };
    match kind {
        AgentKind::Easy => explain(&|terms| easy::judge(view, waiting.seat, terms)),
        AgentKind::Steady | AgentKind::Expert => explain(&Dealings::judge(view, waiting.seat)),
        AgentKind::Master => explain(&master::judge(view, waiting.seat)),
        AgentKind::Buyer => Some(Rebuff { why: "Nothing is for sale.".to_owned(), instead: None }),
        AgentKind::Random => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edition::Edition;
    use crate::game::Game;
    use crate::notation::Scenario;

    const TRADERS: [AgentKind; 3] = [AgentKind::Easy, AgentKind::Steady, AgentKind::Expert];

    /// The boot lacks one orange, which the cat has, and the cat one red, which the boot has.
    fn offered(options: &str, terms: &str) -> Game {
        let script = format!(
            "players boot cat spoon; option lap free; {options}; given boot owns 2 13 17 19 25; \
             given cat owns 20 22 24; given spoon owns 4 7 12 27; boot roll 4 6; boot trade cat {terms}"
        );
        script.replace(';', "\n").parse::<Scenario>().unwrap().run(Edition::standard()).unwrap()
    }

    fn answer(kind: AgentKind, game: &Game) -> Action {
        kind.create().decide(game.view(), game.view().waiting().unwrap())
    }

    #[test]
    fn what_a_computer_would_take_is_its_counter_and_is_taken() {
        let cases = [("property", "2 for 20"), ("cash", "2 for 20"), ("cash", "£50 for 24")];
        for (kind, (trading, terms)) in TRADERS.into_iter().flat_map(|it| cases.map(|c| (it, c))) {
            let options = format!("option trading {trading}");
            let game = offered(&options, terms);
            let Rebuff { why, instead } = rebuff(game.view(), kind).unwrap();
            assert!(why.ends_with('.') && why.len() < 80 && !why.contains('%'), "{why}");
            assert_eq!(answer(kind, &game), Action::Reject);

            let instead =
                instead.unwrap_or_else(|| panic!("{kind} would take nothing for {terms}"));
            let haggling = offered(&format!("{options}; option haggling on"), terms);
            assert_eq!(answer(kind, &haggling), Action::Trade(instead));

            let back = Action::Trade(Offer { give: instead.take, take: instead.give, ..instead });
            let again = offered(&options, back.to_string().trim_start_matches("trade boot "));
            assert_eq!((answer(kind, &again), rebuff(again.view(), kind)), (Action::Accept, None));
        }
    }

    #[test]
    fn buyer_takes_nothing() {
        let game = offered("option trading cash; option haggling on", "£1500 for 20");
        assert_eq!(rebuff(game.view(), AgentKind::Buyer).unwrap().instead, None);
        assert_eq!(answer(AgentKind::Buyer, &game), Action::Reject);
    }
}
