//! Sets of rules, the big moments, haggling and the records, as a family meets them.

use std::time::Duration;

use slint::Model;
use slint::platform::Key;

use super::harness::Player;
use crate::app::preferences::Pace;
use crate::app::ui::{Screen, SetupAdapter, Spotlight, TableAdapter};
use crate::edition::Money;
use crate::game::{GoSalary, Seat};
use crate::table::{Brain, Table};

const TWO: &str = "players boot cat\noption lap free\n";

/// A table at the normal speed, at which a computer plays the cat.
fn watching(lines: &str) -> Player {
    let player = Player::after(&format!("{TWO}computers cat\n{}", lines.replace(';', "\n")));
    player.app.preferences.borrow_mut().pace = Pace::Normal;
    player
}

impl Player {
    /// Waits for the moment with this title.
    fn moment(&self, title: &str) -> Spotlight {
        let shown =
            || self.app.ui::<TableAdapter>().get_spotlight().iter().find(|it| it.title == title);
        self.wait_until(title, || shown().is_some());
        shown().expect("it lasts long enough to be read")
    }

    fn rows(&self) -> Vec<String> {
        let figures = self.decision().unwrap().figures;
        figures.iter().map(|row| format!("{} {}", row.name, row.value).trim().to_owned()).collect()
    }

    /// The total that the table's next throw will have.
    fn next_total(&self) -> usize {
        crate::dice::Generator::new(crate::dice::Seed(1)).throw().total().into()
    }
}

#[test]
fn a_family_names_its_own_rules_and_finds_them_again() {
    let folder = tempfile::tempdir().unwrap();
    let player = Player::with_folder(Some(folder.path()));
    player.click("Set up a game");
    let forecast = || {
        player.wait_until("a forecast", || {
            player.app.ui::<SetupAdapter>().get_forecast().starts_with("Likely")
        });
        player.app.ui::<SetupAdapter>().get_forecast()
    };
    player.click("Length: Full game");
    assert!(forecast().starts_with("Likely length: "), "{}", forecast());
    player.keep_both("setup-quick");
    player.click("Rules: Watson's rules");
    assert!(forecast().starts_with("Likely to last over 200 rounds"), "{}", forecast());
    player.click("Single rules");
    assert!(player.why_not("Keep this set").unwrap().contains("Watson's rules already"));
    player.app.plan.borrow_mut().options.go = GoSalary::Double;
    player.app.ui::<SetupAdapter>().set_set_name(" The  Smiths ".into());
    player.app.ui::<SetupAdapter>().invoke_keep_set();
    player.settle();
    player.keep_both("setup-own");

    let next_week = Player::with_folder(Some(folder.path()));
    next_week.click("Set up a game");
    next_week.click("Rules: The Smiths");
    assert_eq!(
        Vec::from_iter(next_week.app.plan.borrow().options.chosen().map(|it| it.to_string())),
        ["go double"]
    );
}

#[test]
fn quick_start_deals_the_person_deeds() {
    let player = Player::new();
    player.click("Quick start");
    assert_eq!(player.game().view().holdings(Seat::First).len(), 3);
    player.keep_both("table-quick");
}

#[test]
fn a_rent_is_staged_in_proportion() {
    let from = 40 - Player::new().next_total();
    let rent = |buildings: &str| {
        let owned = format!("given cat owns 38 40; given boot cash 3000; given boot at {from}");
        let player =
            watching(&format!("{owned}; given square 38 {buildings}; given square 40 {buildings}"));
        player.click("Throw the dice");
        let moment = player.moment("Ada pays Max");
        player.keep_both(&format!("moment-rent-{}", moment.grand));
        assert!(player.sees("Max says"));
        (moment.sum, moment.grand)
    };
    assert_eq!(
        [rent("houses 1"), rent("hotel")],
        [("£200".into(), false), ("£2,000".into(), true)]
    );
}

#[test]
fn each_big_moment_takes_the_middle_of_the_board() {
    let total = Player::new().next_total();
    let before = |square: usize| format!("given boot at {}", square - total);
    let ruin = format!("given cat owns 38 40; given boot cash 1; {}", before(40));
    let group = format!("given boot owns 38; {}", before(40));
    let cases: [(String, &[&str], &[&str]); 4] = [
        (format!("given parking 320; {}", before(21)), &[], &["Ada takes the fines"]),
        (before(31), &[], &["Ada goes to jail!"]),
        (ruin, &[], &["Ada is bankrupt", "Max wins!"]),
        (group, &["Buy for"], &["Ada has the whole Deep blue group"]),
    ];
    for (lines, answers, titles) in cases {
        let player = watching(&lines);
        player.click("Throw the dice");
        for answer in answers {
            player.wait_until("a question", || player.decision().is_some());
            player.click_hastily(answer);
        }
        for title in titles {
            player.moment(title);
            player.shot(&format!("moment-{}", title.split(' ').nth(1).unwrap()));
        }
    }
}

#[test]
fn a_hotel_is_cheered_once_the_building_is_done() {
    let player = watching(
        "given boot owns 2 4; given square 2 houses 4; given square 4 houses 4; boot roll 4 6",
    );
    for label in ["Build", "Hotel: Crapper Street", "Hotel: Gangsters Paradise"] {
        player.click(label);
    }
    player.press_hastily(Key::Escape);
    assert!(player.moment("Ada opens a hotel").grand);
    player.shot("moment-hotel");
    player.wait_until("the question", || player.decision().is_some());
}

#[test]
fn a_throw_is_looked_ahead_of_and_a_turn_begins_with_the_news() {
    let to_six = 46 - Player::new().next_total();
    let player = Player::after(&format!(
        "players boot cat\noption lap free\ngiven turn cat\ngiven cat at {}\ngiven boot at 27\ngiven boot owns 6\n\
         given cat owns 29 32 33 35 38 40\ngiven square 38 houses 1\ngiven square 29 mortgaged",
        (to_six - 1) % 40 + 1
    ));
    player.click("Throw the dice");
    player.click("End turn");
    assert_eq!(player.rows(), ["Since your last turn", "Rent at Brighton Station +£25"]);
    player.press("l");
    let rows = player.rows();
    assert_eq!(
        rows[3..6],
        [
            "2 · 3% · Edison Water free",
            "3 · 6% · Crusher Creek buy, £280",
            "4 · 8% · Go to Jail jail"
        ]
    );
    assert_eq!(
        (&rows[8][..], &rows[12][..]),
        ("7 · 17% · Pot Luck a card", "11 · 6% · Hawking Way −£175")
    );
    player.keep_both("table-ahead");
}

#[test]
fn a_computers_turn_is_brisk_unless_it_touches_a_person() {
    let from = 46 - Player::new().next_total();
    let length = |owner: &str| {
        let player = watching(&format!(
            "given cat at {}; given boot owns 26; given {owner} owns 6; boot roll 4 6",
            (from - 1) % 40 + 1
        ));
        player.click_hastily("End turn");
        let mut ticks = 0;
        while player.app.ui::<TableAdapter>().get_board().pawns.row_data(1).unwrap().column != 5 {
            std::thread::sleep(Duration::from_micros(200));
            player.wait(Duration::from_millis(10));
            ticks += 1;
        }
        ticks
    };
    assert!(length("cat") < length("boot"));
}

#[test]
fn an_open_auction_is_bid_in_with_single_keys() {
    let player = Player::after(&format!("{TWO}option auctions open\nboot roll 2 3\nboot decline"));
    player.press("3");
    assert!(player.sees("has bid £50."));
    player.keep_both("table-open-auction");
    ["1", "2", "p"].iter().for_each(|&key| player.press(key));
    let game = player.game();
    let cash: Vec<_> = game.view().seats().iter().map(|seat| game.view().cash(seat)).collect();
    assert!(cash.contains(&Money::new(1500 - 61)), "{cash:?}");
}

#[test]
fn an_offer_is_answered_by_changing_it() {
    let player = Player::after(&format!(
        "{TWO}option trading cash\noption haggling on\ngiven boot owns 2 6\ngiven cat owns 4\nboot roll 4 6\nboot trade cat 2 for 4"
    ));
    player.click("Change it");
    player.click("Trade Brighton Station");
    player.keep_both("table-counter");
    player.click("Make the offer");
    assert!(player.sees("Max's offer"));
    player.click("Accept");
    assert_eq!(player.game().view().holdings(Seat::Second).len(), 2);
}

#[test]
fn a_computer_says_why_it_refuses_and_what_it_would_take() {
    let player = Player::after(&format!(
        "{TWO}option trading cash\ngiven boot owns 2\ngiven cat owns 6\nboot roll 4 6"
    ));
    let (mut game, mut plan) =
        (player.game(), player.app.session.borrow().as_ref().unwrap().plan.clone());
    game.hand_over(Seat::Second, crate::game::Control::Computer, &mut ()).unwrap();
    plan.sitters[1].brain = Brain::Agent(crate::agent::AgentKind::Steady);
    let seed = crate::dice::Seed(1);
    player
        .app
        .sit_at(Table::around(game, &plan, seed, crate::dice::Generator::new(seed)), plan.clone());
    player.settle();
    ["Trade", "Trade Crapper Street", "Trade Brighton Station", "Make the offer"]
        .iter()
        .for_each(|it| player.click(it));
    player.wait_until("an answer", || player.decision().is_some());
    assert!(player.sees("I would give Brighton Station for"));
    player.keep_both("table-rebuff");
    ["Trade", "Make the offer"].iter().for_each(|it| player.click(it));
    player.wait_until("a deal", || {
        player.game().view().owner(crate::edition::SquareId::at(6).unwrap()) == Some(Seat::First)
    });
}

#[test]
fn a_finished_game_is_told_and_counted_once_and_its_people_can_be_renamed_and_forgotten() {
    let folder = tempfile::tempdir().unwrap();
    let player = Player::with_folder(Some(folder.path()));
    for label in
        ["Set up a game", "Seat 2: Person", "Length: Full game", "Rounds: 10", "Start the game"]
    {
        player.click(label);
    }
    player.play_until_over();
    assert!(
        player.sees("the largest rent of the game")
            && player.sees("The landlord")
            && player.sees(" of 1.")
    );
    player.keep_both("result");
    let table = |player: &Player| {
        crate::records::Played::tycoon(&player.app.session.borrow().as_ref().unwrap().table)
    };
    crate::app::records::count(&player.app, table(&player));

    player.click("Records");
    assert_eq!(player.app.screen(), Screen::Records);
    assert!(player.sees("in 1 game") && !player.sees("in 2 games") && player.sees("Head to head"));
    player.keep_both("records");
    player.click("Kit");
    player.click("New name");
    player.type_text("Kitty");
    player.press(Key::Return);
    assert!(player.find("Kitty").is_some());
    ["Forget", "Yes, for good"].iter().for_each(|it| player.click(it));
    assert!(player.find("Kit").is_none() && player.find("Ada").is_some());
}
