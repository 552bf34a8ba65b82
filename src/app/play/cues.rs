//! What an audience is shown for each step of the machine, and for how long.

use std::time::Duration;

use crate::app::deed::figure;
use crate::app::models::{NONE, int, list, token_index};
use crate::app::sound::Sound;
use crate::app::ui::{Figure, Picture, Spotlight};
use crate::dice::Throw;
use crate::edition::SquareId;
use crate::game::{Control, Event, Game, Motion, Offence, Payment, Seat, View};
use crate::table::{Beat, Narrator, Sentence};

/// A long journey takes no more than this: its hops are quicker instead.
const LONGEST_JOURNEY: Duration = Duration::from_millis(1700);
const HOP: Duration = Duration::from_millis(150);

/// One thing to show.
pub(super) enum Cue {
    /// The machine takes a step, which the statechart shows.
    Step(crate::game::machine::Input),
    Tumble,
    Dice(Throw),
    /// A token goes to the next square, taking this long.
    Hop(Seat, SquareId, Duration),
    Money(Payment),
    /// A card or a moment takes the middle of the board.
    Spotlight(Spotlight, Sound),
    /// A computer says why it is doing what comes next.
    Aside(Seat, String),
    /// Time to take in what is there.
    Breath,
    NewRound,
    /// The figures and the log catch up with the game.
    Reveal(Box<Game>, Vec<Sentence>),
}

impl Cue {
    /// How long it lasts at the normal speed.
    pub fn length(&self) -> Duration {
        Duration::from_millis(match self {
            Self::Hop(_, _, length) => return *length,
            Self::Step(_) => 450,
            Self::Tumble => 480,
            Self::Dice(_) | Self::Breath => 380,
            Self::Money(_) | Self::Aside(..) => 700,
            Self::Spotlight(spotlight, _) => {
                1500 + 14 * spotlight.body.len().min(150) as u64
                    + 350 * slint::Model::row_count(&spotlight.figures) as u64
            }
            Self::NewRound | Self::Reveal(..) => 0,
        })
    }
}

/// The cues for the steps of one action.
pub(super) fn script(beats: Vec<Beat>, names: &Narrator) -> Vec<Cue> {
    let mut cues = Vec::new();
    for Beat { step, sentences, game } in beats {
        let (view, events) = (game.view(), step.events().collect::<Vec<_>>());
        cues.push(Cue::Step(step.input));
        // A step without words is part of a computer's rearranging, which shows as one change.
        let mut afterwards = Vec::new();
        for &event in
            events.iter().filter(|event| !sentences.is_empty() || !matches!(event, Event::Paid(_)))
        {
            match event {
                Event::Threw(_, throw) => cues.extend([Cue::Tumble, Cue::Dice(throw)]),
                Event::Moved { seat, from, motion, .. } => {
                    cues.extend(journey(view, seat, from, motion))
                }
                Event::Paid(payment) if !payment.amount.is_zero() => cues.push(Cue::Money(payment)),
                Event::RoundBegan => cues.push(Cue::NewRound),
                Event::Drew(..) => cues.extend(spotlight(event, view, names)),
                Event::TurnBegan(seat) if view.control(seat) == Control::Computer => {
                    afterwards.push(Cue::Breath)
                }
                Event::MissedTurn(_)
                | Event::SkippedTurn(_)
                | Event::Declined(..)
                | Event::RentWaived(..)
                | Event::TooEarlyToBuy(..)
                | Event::Offered(..)
                | Event::Rejected(_) => afterwards.push(Cue::Breath),
                _ => afterwards.extend(spotlight(event, view, names)),
            }
        }
        afterwards.splice(0..0, opened_bids(&events, view, names));
        cues.push(Cue::Reveal(Box::new(game), sentences));
        cues.extend(afterwards);
    }
    cues
}

fn journey(view: View<'_>, seat: Seat, from: SquareId, motion: Motion) -> Vec<Cue> {
    let size = view.edition().size();
    let (steps, stride) = match motion {
        Motion::Forward(steps) => (steps, 1),
        Motion::Back(steps) => (steps, size - 1),
    };
    let length = HOP.min(LONGEST_JOURNEY / u32::from(steps.max(1)));
    let squares = (1..=usize::from(steps))
        .map(|step| SquareId::from_index((from.index() + step * stride) % size));
    squares.map(|square| Cue::Hop(seat, square, length)).collect()
}

fn moment(picture: Picture, token: i32, title: String, body: String) -> Spotlight {
    Spotlight {
        deck: NONE,
        token,
        title: title.into(),
        body: body.into(),
        picture,
        ..Spotlight::default()
    }
}

/// The card or the moment for an event, if it has one.
fn spotlight(event: Event, view: View<'_>, names: &Narrator) -> Option<Cue> {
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
            (
                about(
                    seat,
                    Picture::Rosette,
                    &predicate,
                    "Its rents double, and building can begin.",
                ),
                Sound::Fanfare,
            )
        }
        Event::WentBankrupt(seat) => (
            about(seat, Picture::Bankrupt, "is bankrupt", "Their properties are for sale again."),
            Sound::Ruin,
        ),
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
    Some(Cue::Spotlight(spotlight, sound))
}

/// All the bids of a round of bids, opened together.
fn opened_bids(events: &[Event], view: View<'_>, names: &Narrator) -> Option<Cue> {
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
    ))
}
