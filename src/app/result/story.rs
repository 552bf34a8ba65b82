//! A finished game in a few lines, and the awards for it.

use crate::app::models::token_index;
use crate::app::ui::Award;
use crate::edition::Money;
use crate::game::{Account, Buildings, Event, Payment, PerSeat, Purpose, Seat};
use crate::table::chronicle::Chronicle;
use crate::table::{Narrator, Table};
use crate::text::counted;

/// The first whole group, the first hotel, the largest rent and each departure, in their order.
pub(super) fn story(table: &Table, chronicle: &Chronicle, names: &Narrator) -> Vec<String> {
    let edition = table.view().edition();
    let first = |tell: &dyn Fn(Event) -> Option<String>| {
        chronicle.events().find_map(|(round, event)| Some((round, tell(event)?)))
    };
    let group = first(&|event| {
        let Event::GroupCompleted(seat, street) = event else { return None };
        Some(format!(
            "{} had the first whole group, {}.",
            names.name(seat),
            edition.group_of(street)?.name
        ))
    });
    let hotel = first(&|event| match event {
        Event::Paid(Payment {
            from, purpose: Purpose::Build(street, Buildings::HOTEL), ..
        }) => Some(format!(
            "{} opened the first hotel, on {}.",
            names.account(from),
            edition.square(street).name
        )),
        _ => None,
    });
    let rent = chronicle.rents().max_by_key(|rent| rent.amount).map(|rent| {
        let (visitor, owner) = (names.name(rent.visitor), names.name(rent.owner));
        let square = &edition.square(rent.square).name;
        (
            rent.round,
            format!(
                "{visitor} paid {owner} {} at {square}, the largest rent of the game.",
                rent.amount
            ),
        )
    });
    let departures = chronicle.events().filter_map(|(round, event)| match event {
        Event::WentBankrupt(seat) => Some((round, format!("{} went bankrupt.", names.name(seat)))),
        Event::Retired(seat) => Some((round, format!("{} retired.", names.name(seat)))),
        _ => None,
    });
    let mut lines: Vec<_> =
        [group, hotel, rent, lead(table, names)].into_iter().flatten().chain(departures).collect();
    lines.sort_by_key(|&(round, _)| round);
    lines.into_iter().map(|(round, line)| format!("Round {round}: {line}")).collect()
}

/// When a sole winner went ahead for good.
fn lead(table: &Table, names: &Narrator) -> Option<(u32, String)> {
    let (view, worths) = (table.view(), &table.statistics().worth);
    let winner = view.verdict().map(|it| it.winners).filter(|it| it.len() == 1)?.iter().next()?;
    let is_ahead = |round: &&PerSeat<Money>| {
        view.seats().without(winner).iter().all(|it| round[it] < round[winner])
    };
    let rounds_ahead = worths.iter().rev().take_while(is_ahead).count() as u32;
    let round = (table.round() + 1).saturating_sub(rounds_ahead).max(1);
    Some((round, format!("{} took the lead, and kept it.", names.name(winner))))
}

/// What a player paid for, if the event is their paying.
fn spending(event: Event, seat: Seat) -> Option<Purpose> {
    let Event::Paid(Payment { from, purpose, .. }) = event else { return None };
    (from == Account::Player(seat)).then_some(purpose)
}

/// An award for each thing in which one player stood out.
pub(super) fn awards(table: &Table, chronicle: &Chronicle, names: &Narrator) -> Vec<Award> {
    let (view, statistics) = (table.view(), table.statistics());
    let award = |title: &str, score: &dyn Fn(Seat) -> u64, detail: &dyn Fn(u64) -> String| {
        let best = view.seats().iter().map(score).max().filter(|&best| best > 0)?;
        let leaders = view.seats().filter(|seat| score(seat) == best);
        let seat = leaders.iter().next().filter(|_| leaders.len() == 1)?;
        let detail = format!("{}: {}", names.name(seat), detail(best)).into();
        Some(Award { token: token_index(view.token(seat)), title: title.into(), detail })
    };
    let count = |is_theirs: fn(Event, Seat) -> bool| {
        move |seat| chronicle.events().filter(|&(_, event)| is_theirs(event, seat)).count() as u64
    };
    let built = count(|event, seat| matches!(spending(event, seat), Some(Purpose::Build(..))));
    let bid = count(|event, seat| matches!(spending(event, seat), Some(Purpose::WinningBid(_))));
    let times = |noun: &'static str, verb: &'static str| {
        move |count: u64| format!("{} {verb}", counted(count as usize, noun))
    };
    [
        award("The landlord", &|seat| statistics.rent_earned[seat].pounds(), &|sum| {
            format!("{} taken in rent", Money::new(sum))
        }),
        award("The best guest", &|seat| statistics.rent_paid[seat].pounds(), &|sum| {
            format!("{} paid in rent", Money::new(sum))
        }),
        award("The builder", &built, &times("building", "put up")),
        award(
            "The dealer",
            &count(|event, seat| matches!(event, Event::Traded(it, _) if it == seat)),
            &times("deal", "struck"),
        ),
        award("The bargain hunter", &bid, &times("auction", "won")),
        award(
            "The jailbird",
            &count(|event, seat| matches!(event, Event::Jailed(it, _) if it == seat)),
            &times("trip", "to jail"),
        ),
    ]
    .into_iter()
    .flatten()
    .collect()
}
