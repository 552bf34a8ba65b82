//! Games on boards of every size, and with the most awkward names and sums that an edition can have.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use i_slint_backend_testing::ElementHandle;
use slint::platform::WindowEvent;
use slint::{ComponentHandle, SharedString};

use super::harness::Player;
use crate::app::ui::Shell;
use crate::edition::{
    Card, Colour, Deck, DeckId, Draft, Edition, Effect, Group, GroupId, Money, Square, SquareKind,
};

const LONG: &str = "The Right Honourable Lord High Admiral's Memorial Promenade and Ornamental Pleasure Gardens East";
const AWKWARD: [&str; 8] = [
    LONG,
    "Llanfairpwllgwyngyllgogerychwyrndrobwll",
    "Λεωφόρος Βασιλίσσης Σοφίας",
    "東京都千代田区丸の内一丁目",
    "شارع الملك فيصل",
    "Невский проспект",
    "A",
    "Friedrichstraße",
];

/// A board of any size with four decks. Its names are the standard ones, or else awkward, with huge sums.
pub(super) fn edition(size: usize, is_awkward: bool) -> Arc<Edition> {
    let standard = Edition::standard();
    let sum = |pounds: usize| Money::new(pounds as u64 * if is_awkward { 987_654 } else { 1 });
    let usual = standard.streets().iter().map(|street| standard.square(street).name.clone());
    let names: Vec<_> = if is_awkward { AWKWARD.map(String::from).into() } else { usual.collect() };
    let decks =
        ["Pot Luck", "Opportunity Knocks", "Tides", if is_awkward { LONG } else { "Gossip" }];
    let mut draft = Draft { starting_cash: sum(1000), ..Draft::default() };
    let card = Card::new("A seagull drops something of value.", Effect::Collect(sum(20)));
    draft.decks = decks.map(|name| Deck::new(name, vec![card.clone()])).into();
    let (mut streets, mut draws) = (0, 0);
    for index in 0..size {
        let (name, kind) = match (index % (size / 4), index / (size / 4), index % 11) {
            (0, 0, _) => ("Go", SquareKind::Go { salary: sum(200) }),
            (0, 1, _) => ("Jail/Just visiting", SquareKind::Jail),
            (0, 2, _) => ("Free Parking", SquareKind::FreeParking),
            (0, _, _) => ("Go to Jail", SquareKind::GoToJail),
            (.., 3 | 9) => {
                draws += 1;
                (decks[draws % 4], SquareKind::Card { deck: DeckId::new(draws as u8 % 4) })
            }
            (.., 5) => {
                ("Brighton Station", SquareKind::Station { price: sum(200), rents: vec![sum(25)] })
            }
            (_, 1, 8) => ("Income Tax", SquareKind::Tax { amount: sum(100) }),
            (_, 2, 8) => {
                ("Tesla Power Co", SquareKind::Utility { price: sum(150), rents: vec![sum(4)] })
            }
            _ => {
                let (group, rents) =
                    (GroupId::new(streets as u8 / 2), [8, 40, 100, 300, 450, 600].map(sum));
                streets += 1;
                (
                    &*names[(streets - 1) % names.len()],
                    SquareKind::Street { group, price: sum(50 + 10 * index), rents },
                )
            }
        };
        draft.squares.push(Square::new(name, kind));
    }
    let colours =
        standard.draft().groups.iter().map(|group| group.colour).chain([Colour(255, 255, 255)]);
    let group = |(colour, number)| Group::new(format!("Group {number}"), colour, sum(50), sum(50));
    draft.groups = colours.cycle().zip(0..streets.div_ceil(2)).map(group).collect();
    Arc::new(Edition::new(draft).unwrap())
}

/// Six players, with houses, a hotel and a mortgage on every side, and a crowd on one square.
fn game_on(edition: &Arc<Edition>) -> Player {
    let tokens = ["boot", "smartphone", "goblet", "hatstand", "cat", "spoon"];
    let mut script = format!("players {}\n", tokens.join(" "));
    script.extend(tokens.map(|token| format!("given {token} lapped\n")));
    let owned = || edition.families().enumerate().filter(|(number, _)| number % 4 != 3);
    for (seat, token) in tokens.iter().enumerate() {
        let squares =
            owned().filter(|(number, _)| number % 6 == seat).flat_map(|(_, family)| family.iter());
        let squares: String = squares.map(|square| format!(" {square}")).collect();
        script.extend((!squares.is_empty()).then(|| format!("given {token} owns{squares}\n")));
    }
    for (number, family) in owned() {
        let state = match (number % 5, edition.streets().contains_all(family)) {
            (0, true) => "houses 4",
            (1, true) => "hotel",
            (2, _) => "mortgaged",
            _ => continue,
        };
        script.extend(family.iter().map(|square| format!("given square {square} {state}\n")));
    }
    let side = edition.size() / 4;
    for (token, square) in
        tokens.iter().zip([2, side + 2, side + 2, 2 * side + 2, 2 * side + 2, 2 * side + 2])
    {
        script += &format!("given {token} at {square}\n");
    }
    let player = Player::new();
    player.app.edition.replace(edition.clone().into());
    player.sit_after(&script, &["Ada", "Max", "Ivy", "Rex", "Flo", "Kit"]);
    player
}

fn squares(player: &Player) -> Vec<ElementHandle> {
    // A query finds an element once for each of its ancestors.
    let mut seen = HashSet::new();
    let mut is_square = |label: SharedString| label.starts_with("Square ") && seen.insert(label);
    let mut squares = player.controls();
    squares.retain(|control| control.accessible_label().is_some_and(&mut is_square));
    squares
}

/// The tip that shows while the pointer rests on a control.
fn tip_over(player: &Player, control: &ElementHandle) -> String {
    let mut position = control.absolute_position();
    position.x += control.size().width / 2.0;
    position.y += control.size().height / 2.0;
    player.app.window.window().dispatch_event(WindowEvent::PointerMoved { position });
    player.wait(Duration::from_millis(20));
    player.app.ui::<Shell>().get_tip().into()
}

#[test]
fn every_size_of_board_fits_the_window_with_no_square_over_another() {
    for size in [8, 12, 24, 40, 52, 64] {
        let player = game_on(&edition(size, false));
        player.shot(&format!("board-{size}"));
        let squares = squares(&player);
        assert_eq!(squares.len(), size);
        let boxes = squares.iter().map(|square| (square.absolute_position(), square.size()));
        let boxes: Vec<_> =
            boxes.map(|(at, size)| [at.x, at.y, at.x + size.width, at.y + size.height]).collect();
        for (index, &[left, top, right, bottom]) in boxes.iter().enumerate() {
            let (width, height) = (right - left, bottom - top);
            assert!(left >= 0.0 && top >= 0.0 && right <= 1280.0 && bottom <= 720.0);
            assert!(width.min(height) >= 32.0, "square {index} of {size} is tiny");
            assert!(
                width.max(height) / width.min(height) < 3.0,
                "square {index} of {size} is a strip"
            );
            let overlaps = |other: &[f32; 4]| {
                other[0] < right && left < other[2] && other[1] < bottom && top < other[3]
            };
            assert!(!boxes[..index].iter().any(overlaps), "square {index} of {size}");
        }
    }
}

#[test]
fn a_name_that_is_cut_short_is_given_whole_under_the_pointer() {
    for size in [12, 40, 64] {
        let player = game_on(&edition(size, true));
        let squares = squares(&player);
        let tips = [0, 2, 1].map(|square| tip_over(&player, &squares[square]));
        assert_eq!(tips, ["", AWKWARD[1], LONG], "on {size} squares");
        player.shot(&format!("board-{size}-awkward"));
        player.click("Square 2:");
        player.shot(&format!("deed-{size}-awkward"));
    }
}

#[test]
fn the_names_of_the_standard_board_need_no_tip() {
    let player = Player::after("players boot cat");
    let tips: Vec<_> = squares(&player).iter().map(|square| tip_over(&player, square)).collect();
    assert_eq!(tips, [""; 40]);
}
