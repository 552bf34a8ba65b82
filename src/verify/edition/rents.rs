//! Every rent and tax of an edition, charged once and held to the printed sum.

use super::{Bench, called};
use crate::Rule;
use crate::dice::Throw;
use crate::edition::{Money, SquareId, SquareKind, SquareSet};
use crate::game::{Action, Buildings, Event, Purpose};
use crate::text::counted;
use crate::verify::evidence::Evidence;

/// One way in which the second seat may hold a square that the first lands on.
#[derive(Clone)]
struct Case {
    words: String,
    rule: Rule,
    owns: SquareSet,
    level: Buildings,
    throw: Throw,
    due: Money,
}

impl Bench<'_> {
    pub(super) fn rents(self) -> Evidence {
        let title = "Every rent and tax of this edition is charged as it is printed";
        let mut trial =
            Evidence { rules: Vec::new(), ..Evidence::trial("edition-rents", title, Rule::Rent1) };
        for (square, _) in self.edition.squares() {
            let (cases, mut passed) = (self.cases(square), true);
            let mut result = |case: &Case| {
                let charged = self.charge(square, case);
                passed &= charged == Ok(case.due);
                let charged = charged.map_or_else(|fault| fault, |sum| sum.to_string());
                let wrong =
                    (charged != case.due.to_string()).then(|| format!(", and not {}", case.due));
                format!("{} {charged}{}", case.words, wrong.unwrap_or_default())
            };
            let results: Vec<_> = cases.iter().map(&mut result).collect();
            if !results.is_empty() {
                trial.record(called(self.edition, square), results.join("; ") + ".", passed);
            }
            trial.rules.extend(cases.iter().map(|case| case.rule));
        }
        trial.rules.sort_unstable();
        trial.rules.dedup();
        trial
    }

    fn cases(self, square: SquareId) -> Vec<Case> {
        let (family, only) = (self.edition.family(square), SquareSet::only(square));
        let [low, high] = [Throw::ALL[1], Throw::ALL[34]];
        let case = |words: &str, rule, owns, due| Case {
            words: words.to_owned(),
            rule,
            owns,
            level: Buildings::NONE,
            throw: low,
            due,
        };
        // With so many of its family, and the rent that is listed for that many.
        let by_number = |rents: &[Money]| -> Vec<_> {
            let owned = |others| only | (family - only).iter().take(others).collect();
            (0..family.len())
                .map(|it| (it + 1, owned(it), rents[it.min(rents.len() - 1)]))
                .collect()
        };
        let mut cases = Vec::new();
        match &self.edition.square(square).kind {
            SquareKind::Tax { amount } => {
                cases.push(case("Tax", Rule::Land1, SquareSet::EMPTY, *amount))
            }
            SquareKind::Street { rents, .. } => {
                cases.extend((family != only).then(|| case("bare", Rule::Rent1, only, rents[0])));
                cases.push(case("whole group", Rule::Rent2, family, rents[0] + rents[0]));
                for (level, &due) in (1..).map_while(Buildings::new).zip(&rents[1..]) {
                    let houses = counted(level.houses().into(), "house");
                    let words = if level == Buildings::HOTEL { "hotel" } else { &houses };
                    cases.push(Case { level, ..case(words, Rule::Rent3, family, due) });
                }
            }
            SquareKind::Station { rents, .. } => {
                for (count, owns, due) in by_number(rents) {
                    cases.push(case(&format!("{count} owned"), Rule::Rent4, owns, due));
                }
            }
            SquareKind::Utility { rents, .. } => {
                for (count, owns, each) in by_number(rents) {
                    cases.extend([low, high].map(|throw| {
                        let words = format!("{count} owned, on a throw of {}", throw.total());
                        Case {
                            throw,
                            ..case(&words, Rule::Rent5, owns, each * throw.total().into())
                        }
                    }));
                }
            }
            SquareKind::Go { .. } | SquareKind::Card { .. } | SquareKind::Jail => {}
            SquareKind::FreeParking | SquareKind::GoToJail => {}
        }
        if !family.is_empty() {
            cases.push(case("mortgaged", Rule::Rent6, only, Money::ZERO));
            cases.push(case("owner in jail", Rule::Rent7, only, Money::ZERO));
        }
        cases
    }

    /// What the visitor pays.
    fn charge(self, square: SquareId, case: &Case) -> Result<Money, String> {
        let mut position = self.approaching(square, case.throw);
        position.players[0].cash += case.due;
        position.players[1].owns = case.owns;
        position.buildings.extend(case.owns.iter().map(|street| (street, case.level)));
        position.mortgaged.set(square, case.rule == Rule::Rent6);
        if case.rule == Rule::Rent7 {
            (position.players[1].jailed, position.players[1].at) = (2, self.edition.jail());
        }
        let (_, events) = self.play(&position, &[Action::Roll(case.throw)])?;
        let paid = |event| match event {
            Event::Paid(it) if matches!(it.purpose, Purpose::Rent(_) | Purpose::Tax(_)) => {
                it.amount
            }
            _ => Money::ZERO,
        };
        Ok(events.into_iter().map(paid).sum())
    }
}
