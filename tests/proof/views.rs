//! What a game shows of itself, beyond what a scenario can expect.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use property_tycoon::dice::{Generator, Seed};
use property_tycoon::edition::{Edition, Money, SquareId, SquareSet};
use property_tycoon::game::{
    Audit, Breach, Buildings, Bundle, Control, Event, Game, Prompt, Refusal, Rent, Seat, SeatSet,
    Setup,
};

use crate::play;

const BIDDING: &str = "players boot cat spoon; given boot lapped; given cat lapped; \
    given spoon lapped; boot roll 2 3; boot decline";

fn at(position: usize) -> SquareId {
    SquareId::at(position).unwrap()
}

fn act(game: &mut Game, text: &str) -> Vec<Event> {
    let (seat, mut events) = (game.view().waiting().unwrap().seat, Vec::new());
    game.act(seat, text.parse().unwrap(), &mut events).unwrap();
    events
}

#[test]
fn prices_and_rents_are_shown() {
    let game = play(
        "players boot cat; given cat lapped; given cat owns 2 4 6 13; given square 2 hotel; \
         given square 4 houses 4; given square 6 mortgaged",
    );
    let (view, pounds) = (game.view(), Money::new);
    let rents = [2, 13, 6, 7].map(|position| view.rent(at(position)));
    assert_eq!(rents, [Some(Rent::Fixed(pounds(250))), Some(Rent::PerPip(pounds(4))), None, None]);
    assert_eq!([6, 13].map(|position| view.sale_value(at(position))), [pounds(100), pounds(150)]);
    assert_eq!([2, 4].map(|position| view.buildings(at(position)).houses()), [0, 4]);

    let mut draft = Edition::standard().draft().clone();
    draft.groups[0].hotel = pounds(75);
    let edition = Arc::new(Edition::new(draft).unwrap());
    let game = Game::new(edition, &Setup::computers(2), &mut Generator::new(Seed(1))).unwrap();
    let levels = [Buildings::new(4).unwrap(), Buildings::HOTEL];
    assert_eq!(levels.map(|level| game.view().building_price(at(2), level)), [50, 75].map(pounds));
}

#[test]
fn an_auction_shows_who_has_bid_and_what_may_be_bid() {
    let terms = |game: &Game| match game.view().waiting().unwrap().prompt {
        Prompt::Bid { min, max, tie_break, .. } => (min.pounds(), max.pounds(), tie_break),
        other => panic!("{other:?}"),
    };
    let mut game = play(&format!("{BIDDING}; cat bid 70"));
    let all = game.view().seats();
    assert_eq!(game.view().bidders(), Some((all, all.without(Seat::Second))));
    assert_eq!(terms(&game), (1, 1500, false));
    act(&mut game, "bid 70");
    act(&mut game, "pass");
    assert_eq!(terms(&game), (70, 1500, true));
    assert_eq!(play("players boot cat").view().bidders(), None);
}

#[test]
fn an_imagined_game_has_fresh_secrets_and_nothing_else_changed() {
    let sealed = |script: &str, seed| {
        let mut game = play(script).view().imagine(&mut Generator::new(Seed(seed)));
        assert_eq!(game.validate(), Ok(()));
        let shown = act(&mut game, "pass").into_iter().filter_map(|event| match event {
            Event::BidShown(seat, _, bid) => Some((seat, bid.unwrap_or_default().pounds())),
            _ => None,
        });
        shown.collect::<Vec<_>>()
    };
    let range = |script: &str, seat| {
        let bids = (0..40).flat_map(|seed| sealed(script, seed)).filter(|bid| bid.0 == seat);
        let bids: Vec<_> = bids.map(|(_, bid)| bid).collect();
        (*bids.iter().min().unwrap(), *bids.iter().max().unwrap())
    };
    let poor = BIDDING.replace("; boot roll", "; given cat cash 2; boot roll");
    let first_bids = format!("{poor}; cat bid 1; spoon pass");
    assert_eq!(
        (range(&first_bids, Seat::Second), range(&first_bids, Seat::First)),
        ((0, 2), (0, 0))
    );
    let tie = format!("{BIDDING}; cat bid 198; spoon pass; boot bid 198; cat bid 900");
    assert_eq!(range(&tie, Seat::Second), (198, 200));

    let imagined = |script: &str| play(script).view().imagine(&mut Generator::new(Seed(1)));
    assert_eq!(imagined("players boot cat"), imagined("players boot cat; given deck pot-luck 9"));
    assert_ne!(imagined("players boot cat"), play("players boot cat"));

    let all_but_secrets = |game: Game| {
        let mut stored = serde_json::to_value(game.snapshot()).unwrap();
        stored["decks"].take();
        stored["waiting"]["bid"]["bids"].take();
        stored
    };
    let busy = tie.replace("; boot roll", "; given cat owns 2; given parking 5; boot roll");
    assert_eq!(all_but_secrets(imagined(&busy)), all_but_secrets(play(&busy)));
}

#[test]
fn games_are_equal_only_if_state_position_and_edition_are() {
    let hasher = RandomState::new();
    let opening = play("players boot cat");
    let richer = play("players boot cat; given parking 1");
    let (offered, declined) = (play(BIDDING), play(&format!("{BIDDING}; cat pass")));
    assert!(opening == opening.clone() && opening != richer && offered != declined);
    assert_ne!(hasher.hash_one(&opening), hasher.hash_one(&richer));
    assert_ne!(hasher.hash_one(&offered), hasher.hash_one(&declined));

    let mut draft = Edition::standard().draft().clone();
    draft.jail_fee = Money::new(51);
    let elsewhere = Game::restore(Arc::new(Edition::new(draft).unwrap()), &opening.snapshot());
    assert_ne!(elsewhere.unwrap(), opening);
}

#[test]
fn debug_output_shows_a_game_but_keeps_a_views_secrets() {
    let game = play(&format!("{BIDDING}; cat bid 777"));
    assert!(format!("{game:?}").contains("777"));
    let view = format!("{:?}", game.view());
    assert!(view.contains("Third") && !view.contains("777"), "{view}");
    assert_eq!(format!("{:?}", SeatSet::only(Seat::Second)), "{Second}");
}

#[test]
fn the_books_notice_a_payment_that_they_were_not_shown() {
    let mut game = play("players boot cat");
    let (unseen, mut both) = (Audit::open(game.view()), (Audit::open(game.view()), Vec::new()));
    game.act(Seat::First, "roll 1 3".parse().unwrap(), &mut &mut both).unwrap();
    assert_eq!((both.0.check(game.view()), both.1.len()), (Ok(()), 3));
    assert_eq!(unseen.check(game.view()), Err(Breach::MoneyUnaccounted));
}

#[test]
fn the_clock_the_round_and_trading_partners_are_shown() {
    let mut game = play(
        "players boot cat spoon; option rounds 9; option trading cash; given round 4; \
         given boot lapped; given spoon lapped; boot roll 5 5",
    );
    assert_eq!((game.view().round().map(u32::from), game.view().doubles()), (Some(4), 1));
    assert_eq!(game.view().trade_partners(), SeatSet::only(Seat::Third));
    assert!(!game.view().time_is_up());
    let mut events = Vec::new();
    (0..2).for_each(|_| game.time_up(&mut events).unwrap());
    assert!(game.view().time_is_up());
    assert_eq!(events, [Event::TimeRanOut]);
    assert_eq!(play("players boot cat").view().round(), None);
}

#[test]
fn a_turn_and_a_round_are_announced_as_they_begin() {
    let mut game = play("players boot cat; given turn cat; cat roll 4 6");
    assert_eq!(act(&mut game, "end"), [Event::RoundBegan, Event::TurnBegan(Seat::First)]);
}

#[test]
fn a_seat_is_handed_over() {
    let mut game = play("players boot cat");
    game.hand_over(Seat::Second, Control::Computer, &mut ()).unwrap();
    assert_eq!(game.view().control(Seat::Second), Control::Computer);
}

#[test]
fn an_auction_is_announced_as_it_opens() {
    let mut game = play(BIDDING.strip_suffix("; boot decline").unwrap());
    let announced = [Event::Declined(Seat::First, at(6)), Event::AuctionOpened(at(6))];
    assert_eq!(act(&mut game, "decline"), announced);
}

#[test]
fn a_trade_completes_a_group_but_not_in_passing() {
    let completed = |terms: &str| {
        let mut game = play(&format!(
            "players boot cat; option trading property; given boot lapped; given cat lapped; \
             given boot owns 2; given cat owns 4 6; boot roll 4 6; boot trade cat {terms}"
        ));
        let mut events = act(&mut game, "accept");
        assert_eq!(game.view().owner(at(2)), Some(Seat::Second));
        events.retain(|event| matches!(event, Event::GroupCompleted(..)));
        events
    };
    assert_eq!(completed("2 for 6"), [Event::GroupCompleted(Seat::Second, at(2))]);
    assert_eq!(completed("2 for 4"), []);
}

#[test]
fn small_values_keep_what_they_are_given() {
    let deed = SquareSet::only(at(2));
    assert_eq!((Bundle::of(deed).squares, Bundle::of(deed).cash), (deed, Money::ZERO));
    assert_eq!(serde_json::to_string(&Buildings::HOTEL).unwrap(), "5");
    assert_eq!(SeatSet::from_iter([Seat::Third; 2]), SeatSet::only(Seat::Third));
}

#[test]
fn a_prisoner_is_released_by_the_second_missed_turn() {
    let mut game = play("players boot cat; given cat jailed 2; boot roll 4 6");
    let releases = |events: Vec<Event>| events.contains(&Event::Released(Seat::Second));
    assert!(!releases(act(&mut game, "end")));
    act(&mut game, "roll 4 6");
    assert!(releases(act(&mut game, "end")));
}

#[test]
fn nobody_throws_or_ends_for_another() {
    let mut game = play("players boot cat");
    for action in ["roll 4 6", "end"] {
        let before = game.clone();
        let refused = game.act(Seat::Second, action.parse().unwrap(), &mut ());
        assert_eq!(refused, Err(Refusal::NotYourDecision));
        assert_eq!(game, before);
        act(&mut game, action);
    }
}
