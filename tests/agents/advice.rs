//! Hints, chances of winning and the review.

use property_tycoon::agent::AgentKind::{Buyer, Easy, Expert, Steady};
use property_tycoon::agent::{Chances, chances, hint, turning_points};
use property_tycoon::game::{Action, Prompt, Seat, Trading};

use crate::support::{Sitting, answer, position};

const DUEL: &str = "players boot cat; given boot lapped; given cat lapped";

/// Plays to the end, and gives the chances at the start of each round and after the last.
fn series(sitting: &mut Sitting) -> Vec<Chances> {
    let (mut series, mut round) = (Vec::new(), None);
    while sitting.game.view().waiting().is_some() {
        if sitting.game.view().round() > round {
            round = sitting.game.view().round();
            series.push(chances(sitting.game.view()));
        }
        sitting.step();
    }
    series.push(chances(sitting.game.view()));
    series
}

#[test]
fn a_hint_names_the_square_and_what_it_does() {
    for (owner, expected) in [
        ("boot", "Penny Lane completes the Orange group, so it is worth up to £"),
        (
            "cat",
            "Penny Lane keeps the cat from completing the Orange group, so it is worth up to £",
        ),
    ] {
        let game =
            position(&format!("{DUEL}; given {owner} owns 17 19; given boot at 15; boot roll 2 3"));
        let hint = hint(game.view()).unwrap();
        assert_eq!(hint.action, Action::Buy);
        assert!(hint.why.starts_with(expected), "{}", hint.why);
    }
}

#[test]
fn a_person_who_only_follows_hints_finishes_the_game_and_asks_once_a_turn() {
    let mut turns_with_an_offer = 0;
    for seed in 0..6 {
        let mut sitting = Sitting::standard(&[Buyer; 3], Trading::Cash, 50, seed);
        let (mut this_turn, mut offers) = (0, 0);
        while let Some(waiting) = sitting.game.view().waiting() {
            if waiting.prompt == Prompt::Roll && sitting.game.view().doubles() == 0 {
                turns_with_an_offer += offers;
                (this_turn, offers) = (0, 0);
            }
            if waiting.seat == Seat::First && waiting.prompt != Prompt::Roll {
                let action = hint(sitting.game.view()).unwrap().action;
                sitting.game.act(Seat::First, action, &mut ()).unwrap();
                this_turn += 1;
                offers += u32::from(matches!(action, Action::Trade(_)));
                assert!(this_turn < 200 && offers <= 1);
            } else {
                sitting.step();
            }
        }
        assert_eq!(hint(sitting.game.view()), None);
    }
    assert!(turns_with_an_offer > 0);
}

#[test]
fn chances_are_calibrated_on_games_of_agents_that_they_were_not_fitted_to() {
    assert_calibrated(100, 15);
    assert_calibrated(25, 4);
}

/// Takes a forecast every so many rounds, from games with this limit.
fn assert_calibrated(rounds: u32, every: usize) {
    // For each fifth of the range: the forecasts, their sum, and the wins that followed.
    let mut bands = [(0.0, 0.0, 0.0); 5];
    for seed in 0..600 {
        let kinds = &[Expert; 4][..2 + seed as usize % 3];
        let mut sitting = Sitting::standard(kinds, Trading::Off, rounds, seed);
        let series = series(&mut sitting);
        for forecast in series[..series.len() - 1].iter().skip(10).step_by(every) {
            for seat in sitting.game.view().seats().iter() {
                let band = &mut bands[((forecast.of(seat) * 5.0) as usize).min(4)];
                let won = series[series.len() - 1].of(seat);
                *band = (band.0 + 1.0, band.1 + forecast.of(seat), band.2 + won);
            }
        }
    }
    let means = bands.map(|(count, expected, wins)| (expected / count, wins / count));
    println!("{rounds} rounds, forecast and won: {means:.3?}");
    for (count, expected, wins) in bands {
        assert!(count > 200.0 && (expected - wins).abs() < 0.07 * count, "{bands:?}");
    }
}

#[test]
fn a_game_begins_even_and_ends_certain_and_its_review_is_short() {
    for seed in 0..10 {
        let mut sitting = Sitting::standard(&[Steady; 4], Trading::Property, 100, seed);
        let series = series(&mut sitting);
        let view = sitting.game.view();
        assert!(view.seats().iter().all(|seat| (series[0].of(seat) - 0.25).abs() < 0.08));
        let winners = view.verdict().unwrap().winners.iter();
        assert_eq!(winners.map(|seat| series[series.len() - 1].of(seat)).sum::<f64>(), 1.0);
        let points = turning_points(view, &series);
        assert!((1..=5).contains(&points.len()) && points.is_sorted_by_key(|point| point.round));
    }
}

#[test]
fn a_turning_point_says_what_happened() {
    let owning = |squares| position(&format!("{DUEL}; given boot owns {squares}"));
    let series = ["17 19", "17 19", "17 19 20"].map(|squares| chances(owning(squares).view()));
    let game = owning("17");
    let [point] = &turning_points(game.view(), &series)[..] else { panic!("there is just one") };
    assert_eq!((point.round, point.seat), (2, Seat::First));
    assert_eq!(point.what, "The boot completed the Orange group.");
    assert_eq!(turning_points(game.view(), &[]), []);
}

#[test]
fn nobody_bids_over_the_price_when_no_rival_will_throw_again() {
    let game = position(&format!(
        "{DUEL}; option rounds 30; given round 30; given turn cat; given cat owns 17 19; \
         given cat at 15; cat roll 2 3; cat decline; boot pass"
    ));
    let hinted = hint(game.view()).unwrap().action.to_string();
    let answers = [Easy, Steady, Expert].map(|kind| answer(kind, &game).0);
    for said in answers.into_iter().chain([hinted]) {
        let bid = said.strip_prefix("bid ").map_or(0, |bid| bid.parse().unwrap());
        assert!(bid <= 200, "{said}");
    }
}

#[test]
fn a_lead_in_worth_is_the_win_once_nobody_will_throw_again() {
    let game = position(&format!(
        "{DUEL}; option rounds 30; given round 30; given turn cat; given cat owns 17 19 20; \
         given cat cash 900; cat roll 4 6"
    ));
    assert!(chances(game.view()).of(Seat::First) > 0.95);
}
