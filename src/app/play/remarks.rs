//! What the computers say at the big moments.

use super::cues::Cue;
use crate::game::{Account, Control, Event, Payment, Purpose, Seat, View};

const TOOK_RENT: &[&str] = &[
    "Do come again.",
    "The sea view is extra.",
    "I hope the room was comfortable.",
    "That will mend the roof.",
];
const PAID_RENT: &[&str] = &[
    "For that I expected breakfast.",
    "I only stopped to tie my lace.",
    "Daylight robbery.",
    "I shall remember this.",
];
const FINES: &[&str] =
    &["Finders keepers.", "And they say parking is dear.", "Somebody had to tidy it up."];
const HOTEL: &[&str] =
    &["You are all invited. Bring money.", "We never close.", "Mind the wet paint."];
const OWN_GROUP: &[&str] =
    &["Send for the builders.", "I like a matching set.", "This street is going up in the world."];
const OTHERS_GROUP: &[&str] =
    &["I shall go round the other way.", "Who let that happen?", "There goes the neighbourhood."];
const JAILED: &[&str] = &[
    "There has been a mistake.",
    "At least the rent is free.",
    "I was only looking at the lifeboat.",
];
const RUINED: &[&str] =
    &["It was fun while it lasted.", "Can anybody lend me the bus fare?", "I blame the dice."];
const TRADED: &[&str] =
    &["A pleasure doing business.", "No refunds.", "One of us will regret this."];

/// A computer's word on an event that is being staged, if it has one.
pub(super) fn remark(event: Event, view: View<'_>) -> Option<Cue> {
    let seat_of = |account| if let Account::Player(seat) = account { Some(seat) } else { None };
    let onlooker = |seat: Seat| {
        view.in_game().without(seat).iter().find(|&it| view.control(it) == Control::Computer)
    };
    let speakers = match event {
        Event::Paid(Payment { from, to, purpose, .. }) => match purpose {
            Purpose::Rent(_) => vec![(seat_of(to), TOOK_RENT), (seat_of(from), PAID_RENT)],
            Purpose::Fines => vec![(seat_of(to), FINES)],
            Purpose::Build(..) => vec![(seat_of(from), HOTEL)],
            _ => Vec::new(),
        },
        Event::GroupCompleted(seat, _) => {
            vec![(Some(seat), OWN_GROUP), (onlooker(seat), OTHERS_GROUP)]
        }
        Event::Jailed(seat, _) => vec![(Some(seat), JAILED)],
        Event::WentBankrupt(seat) => vec![(Some(seat), RUINED)],
        Event::Traded(seat, offer) => vec![(view.seat_of(offer.to), TRADED), (Some(seat), TRADED)],
        _ => Vec::new(),
    };
    let mut speakers = speakers.into_iter().filter_map(|(seat, lines)| Some((seat?, lines)));
    let (seat, lines) = speakers.find(|&(seat, _)| view.control(seat) == Control::Computer)?;
    // The position picks the line, as the dice must not be touched.
    let mix: u64 = view
        .seats()
        .iter()
        .map(|it| view.cash(it).pounds() % 97 + view.location(it).index() as u64)
        .sum();
    Some(Cue::Remark(seat, lines[mix as usize % lines.len()]))
}
