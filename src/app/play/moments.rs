//! The cards and the moments that take the middle of the board, each in proportion to what it means.

use super::cues::Cue;
use crate::app::deed::figure;
use crate::app::models::{NONE, int, list, token_index};
use crate::app::sound::Sound;
use crate::app::ui::{Figure, Picture, Spotlight};
use crate::edition::{Money, SquareSet};
use crate::game::{Account, Auctions, Buildings, Control, Event, Offence, Payment, Purpose, View};
use crate::table::Narrator;

/// How much a sum is on this board, from 0 for small change to 4 for a fortune.
pub(super) fn heft(view: View<'_>, sum: Money) -> usize {
    let start = view.edition().starting_cash().pounds();
    [30, 15, 6, 3].into_iter().filter(|&part| sum.pounds() >= (start / part).max(1)).count()
}

/// The moment for a payment: a large rent, the end of an open auction, the fines, or a group's first hotel.
fn paid(payment: Payment, view: View<'_>, names: &Narrator) -> Option<Cue> {
    let Payment { from, to, amount, purpose } = payment;
    let token = |account| match account {
        Account::Player(seat) => token_index(view.token(seat)),
        Account::Bank | Account::FreeParking => NONE,
    };
    let (payer, payee, edition) = (names.account(from), names.account(to), view.edition());
    let (heft, sum) = (heft(view, amount), amount.to_string().into());
    Some(match purpose {
        Purpose::Rent(square) if heft >= 2 => {
            let place = format!("Rent at {}.", edition.square(square).name);
            let card = moment(Picture::Coins, token(from), format!("{payer} pays {payee}"), place);
            let sound = if heft >= 4 { Sound::Ruin } else { Sound::Coins };
            Cue::Spotlight(
                Spotlight { other: token(to), sum, grand: heft >= 4, ..card },
                sound,
                SquareSet::only(square),
            )
        }
        Purpose::WinningBid(square) if view.options().auctions == Auctions::Open => {
            let card = moment(
                Picture::Gavel,
                token(from),
                format!("Sold to {payer}"),
                edition.square(square).name.clone(),
            );
            Cue::Spotlight(Spotlight { sum, ..card }, Sound::Card, SquareSet::only(square))
        }
        Purpose::Fines if heft >= 1 => {
            let card = moment(
                Picture::Coins,
                token(to),
                format!("{payee} takes the fines"),
                String::new(),
            );
            Cue::Spotlight(
                Spotlight { sum, grand: heft >= 3, ..card },
                Sound::Fanfare,
                SquareSet::EMPTY,
            )
        }
        Purpose::Build(street, Buildings::HOTEL) => {
            let hotels = edition.family(street).filter(|it| view.buildings(it) == Buildings::HOTEL);
            let rent = view
                .rent(street)
                .filter(|_| hotels.len() == 1)
                .map(crate::app::board::rent_words)?;
            let body = format!("A night on {} now costs {rent}.", edition.square(street).name);
            let card = moment(Picture::Hotel, token(from), format!("{payer} opens a hotel"), body);
            Cue::Spotlight(Spotlight { grand: true, ..card }, Sound::Fanfare, hotels)
        }
        _ => return None,
    })
}

fn moment(picture: Picture, token: i32, title: String, body: String) -> Spotlight {
    Spotlight {
        deck: NONE,
        other: NONE,
        token,
        title: title.into(),
        body: body.into(),
        picture,
        ..Spotlight::default()
    }
}

/// The card or the moment for an event, if it has one.
pub(super) fn spotlight(event: Event, view: View<'_>, names: &Narrator) -> Option<Cue> {
    let edition = view.edition();
    let about = |seat, picture, predicate: &str, body: &str| {
        moment(
            picture,
            token_index(view.token(seat)),
            format!("{} {predicate}", names.name(seat)),
            body.to_owned(),
        )
    };
    let (spotlight, sound) = match event {
        Event::Paid(payment) => return paid(payment, view, names),
        Event::Drew(seat, card) => {
            let face = about(seat, Picture::None, "", &edition.card(card).text);
            let (title, held) = (
                edition.deck(card.deck()).name.as_str().into(),
                view.control(seat) == Control::Person,
            );
            (Spotlight { deck: int(card.deck().index()), title, held, ..face }, Sound::Card)
        }
        Event::Jailed(seat, offence) => {
            let why =
                if offence == Offence::ThirdDouble { "Three doubles in one turn." } else { "" };
            (about(seat, Picture::Arrest, "goes to jail!", why), Sound::Jail)
        }
        Event::GroupCompleted(seat, street) => {
            let predicate = format!("has the whole {} group", edition.group_of(street)?.name);
            let card = about(
                seat,
                Picture::Rosette,
                &predicate,
                "Its rents double, and building can begin.",
            );
            return Some(Cue::Spotlight(
                Spotlight { grand: true, ..card },
                Sound::Fanfare,
                edition.family(street),
            ));
        }
        Event::WentBankrupt(seat) => {
            let left = crate::text::counted(view.in_game().len(), "player");
            let body = if view.verdict().is_some() {
                String::new()
            } else {
                format!("That leaves {left}.")
            };
            (about(seat, Picture::Bankrupt, "is bankrupt", &body), Sound::Ruin)
        }
        Event::Ended(verdict) => {
            let (winner, is_shared) = (verdict.winners.iter().next()?, verdict.winners.len() > 1);
            let title = format!(
                "{} {}",
                names.names(verdict.winners),
                if is_shared { "share the win!" } else { "wins!" }
            );
            let card =
                moment(Picture::Trophy, token_index(view.token(winner)), title, String::new());
            let card = Spotlight {
                sum: view.worth(winner).total().to_string().into(),
                grand: true,
                ..card
            };
            return Some(Cue::Spotlight(card, Sound::Fanfare, view.holdings(winner)));
        }
        Event::Retired(seat) => (
            about(seat, Picture::Deckchair, "retires", "Their properties are for sale again."),
            Sound::Card,
        ),
        Event::Traded(seat, offer) => {
            let (give, take) =
                (Narrator::bundle(edition, offer.give), Narrator::bundle(edition, offer.take));
            let partner = names.name(view.seat_of(offer.to)?);
            let terms = format!("{} gets {take}.\n{partner} gets {give}.", names.name(seat));
            (moment(Picture::Handshake, NONE, "It's a deal".to_owned(), terms), Sound::Coins)
        }
        Event::TimeRanOut if view.verdict().is_none() => {
            let body = "This round is finished, and then the greatest worth wins.".to_owned();
            (moment(Picture::Deckchair, NONE, "Last round!".to_owned(), body), Sound::Fanfare)
        }
        _ => return None,
    };
    Some(Cue::Spotlight(spotlight, sound, SquareSet::EMPTY))
}

/// All the bids of a round of bids, opened together.
pub(super) fn opened_bids(events: &[Event], view: View<'_>, names: &Narrator) -> Option<Cue> {
    let bids: Vec<_> = events
        .iter()
        .filter_map(|event| match *event {
            Event::BidShown(seat, square, bid) => Some((seat, square, bid)),
            _ => None,
        })
        .collect();
    let &(_, square, highest) = bids.iter().max_by_key(|(_, _, bid)| bid)?;
    let figures = bids.iter().map(|&(seat, _, bid)| Figure {
        token: token_index(view.token(seat)),
        current: bid.is_some() && bid == highest,
        ..figure(names.name(seat), bid.map_or("no bid".to_owned(), |bid| bid.to_string()))
    });
    let tied = events.iter().any(|event| matches!(event, Event::Tied(..)));
    let body = if tied { "A tie! Those who tied bid once more." } else { "" };
    let title = format!("The bids for {}", view.edition().square(square).name);
    Some(Cue::Spotlight(
        Spotlight {
            figures: list(figures),
            ..moment(Picture::Gavel, NONE, title, body.to_owned())
        },
        Sound::Card,
        SquareSet::only(square),
    ))
}
