//! Choosing, opening, copying and editing editions.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use slint::platform::Key;
use slint::{Image, Model};
use tempfile::TempDir;

use super::boards;
use super::harness::Player;
use crate::app::preferences::TextSize;
use crate::app::ui::{Art, Screen, Shell};
use crate::app::{Data, Launch};
use crate::dice::Seed;
use crate::edition::{Edition, sheet};

const BOARD: &str = "\
Position,Name,Kind,Group,Action,Price,Rent,1 house,2 houses,3 houses,4 houses,Hotel,House cost,Hotel cost
1,Go,Go,,Collect £100,,,,,,,,,
2,Crater Row,Street,Red,,60,2,10,30,90,160,250,50,50
3,Jail,Jail,,,,,,,,,,,
4,Dust Lane,Street,Red,,60,4,20,60,180,320,450,50,50
5,Free Parking,Free parking,,,,,,,,,,,
6,Signals,Card,,,,,,,,,,,
7,Go to jail,Go to jail,,,,,,,,,,,
8,Air Tax,Tax,,Pay £75,,,,,,,,,
";
const CARDS: &str = "Deck,Description,Action
Signals,A meteorite is worth a fortune,Collect £20
Signals,Advance to Dust Lane,
";
pub(super) const RED_SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="5"><path d="M0 0h9v5H0z" fill="red"/></svg>"#;

/// A folder with an edition called Moon, and room for the settings.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::create_dir(desk.moon()).unwrap();
        desk.write("board.csv", BOARD);
        desk.write("cards.csv", CARDS);
        desk
    }

    fn moon(&self) -> PathBuf {
        self.0.path().join("Moon")
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::write(self.moon().join(file), content).unwrap();
    }

    fn start(&self) -> Player {
        Player::with_folder(Some(self.0.path()))
    }

    fn start_with_data(&self, path: &Path) -> Player {
        let paths = vec![path.to_owned()];
        Player::launched(Launch {
            listen: None,
            edition: sheet::load(&paths).unwrap(),
            data: Data { paths, is_given: true, is_broken: false },
            seed: Some(Seed(1)),
            folder: Some(self.0.path().to_owned()),
        })
    }

    /// A player who has Moon open.
    fn open(&self) -> Player {
        let player = self.start();
        player.click("Editions");
        open(&player, &self.moon());
        player
    }
}

fn enter_path(player: &Player, path: &Path) {
    player.control("Path").set_accessible_value(path.to_str().unwrap());
    player.press(Key::Return);
}

pub(super) fn open(player: &Player, path: &Path) {
    player.click("Open an edition");
    enter_path(player, path);
    player.wait_until("the reading", || !player.sees("Reading…"));
}

fn wait_to_see(player: &Player, words: &str) {
    for _ in 0..500 {
        if player.sees(words) {
            return player.settle();
        }
        std::thread::sleep(Duration::from_millis(20));
        player.wait(Duration::from_millis(250));
    }
    panic!("waited in vain for `{words}`");
}

fn notice(player: &Player) -> String {
    player.app.ui::<Shell>().get_notice().into()
}

fn size_of_a_new_game(player: &Player) -> usize {
    player.app.go(Screen::Title);
    player.settle();
    player.click("Quick start");
    player.game().view().edition().size()
}

#[test]
fn the_standard_edition_shows_its_board_cards_and_deeds() {
    let player = Player::new();
    player.click("Editions");
    assert!(player.sees("40 squares and") && player.sees("Square 40: Turing Heights"));
    assert!(player.why_not("Use for new games").is_some());
    player.shot("editions");
    player.click("Cards");
    player.click("Deck: Opportunity Knocks");
    assert!(player.sees(&Edition::standard().draft().decks[1].cards[0].text));
    player.shot("editions-cards");
    player.click("Square 40:");
    assert!(player.sees("Price £400"));
    player.shot("editions-deed");
    player.press(Key::Escape);
    player.click("Problems");
    assert!(player.sees("No problems"));
    player.press(Key::Escape);
    assert_eq!(player.app.screen(), Screen::Title);
}

#[test]
fn every_built_in_edition_can_be_chosen_from_the_set_up_screen_and_is_remembered() {
    let desk = Desk::new();
    for name in Edition::BUILT_IN.iter().rev() {
        let (player, title) = (desk.start(), crate::text::capitalised(name));
        let size = Edition::built_in(name).unwrap().size();
        for label in [
            "Set up a game",
            "Change the edition",
            &format!("Edition: {title}"),
            "Use for new games",
        ] {
            player.click(label);
        }
        player.shot(&format!("editions-{name}"));
        player.click("Back");
        assert!(player.sees(&format!("{title}, {size} squares")));
        player.shot("setup-edition");
        assert_eq!(size_of_a_new_game(&desk.start()), size);
    }
}

#[test]
fn an_edition_is_only_previewed_until_it_is_chosen() {
    let desk = Desk::new();
    let player = desk.open();
    assert!(player.sees("Square 2: Crater Row"));
    assert_eq!(size_of_a_new_game(&player), 40);

    let player = desk.start();
    player.click("Editions");
    player.click("Edition: Moon");
    wait_to_see(&player, "Crater Row");
    player.click("Use for new games");
    assert_eq!(size_of_a_new_game(&player), 8);
    assert_eq!(size_of_a_new_game(&desk.start()), 8);
}

#[test]
fn an_edition_can_be_taken_off_the_list_without_losing_its_files() {
    let desk = Desk::new();
    desk.open().click("Take it off the list");
    let player = desk.start();
    player.click("Editions");
    assert!(player.find("Edition: Moon").is_none() && desk.moon().join("board.csv").exists());
}

#[test]
fn the_preview_follows_each_save_and_keeps_the_last_good_board() {
    let desk = Desk::new();
    let player = desk.open();
    player.click("Use for new games");
    desk.write("board.csv", BOARD.replace("Crater Row", "Tranquillity Base"));
    wait_to_see(&player, "Square 2: Tranquillity Base");

    desk.write("board.csv", BOARD.replace(",60,4,", ",-60,4,"));
    desk.write("cards.csv", CARDS.replace("Dust Lane", "Dust Lame"));
    wait_to_see(&player, "2 problems to mend");
    for words in [
        "board.csv, cell F5",
        "cards.csv, cell B3",
        "Did you mean \"Dust Lane\"?",
        "Square 2: Tranquillity Base",
    ] {
        assert!(player.sees(words), "{words}");
    }
    player.shot("editions-problems");

    desk.write("half-saved.xlsx", b"PK\x03\x04\x14\x00");
    wait_to_see(&player, "half-saved.xlsx");
    assert!(player.sees("Square 2: Tranquillity Base"));

    fs::remove_file(desk.moon().join("half-saved.xlsx")).unwrap();
    desk.write("board.csv", BOARD.replace("Crater Row", "Mare Imbrium"));
    desk.write("cards.csv", CARDS);
    wait_to_see(&player, "Square 2: Mare Imbrium");
    assert!(!player.sees("to mend"));
    assert_eq!(player.app.edition.borrow().edition.draft().squares[1].name, "Mare Imbrium");
}

#[test]
fn the_set_up_screen_takes_in_edits_made_since_the_edition_was_chosen() {
    let desk = Desk::new();
    let player = desk.start_with_data(&desk.moon());
    desk.write("cards.csv", format!("{CARDS}Signals,Go to jail,\n"));
    player.click("Set up a game");
    wait_to_see(&player, "Moon, 8 squares and 3 cards");
}

#[test]
fn an_edition_that_has_never_loaded_can_be_neither_used_nor_copied() {
    let desk = Desk::new();
    desk.write("board.csv", BOARD.replace("3,Jail", "2,Jail"));
    let player = desk.open();
    assert!(player.sees("board.csv, cell A4") && player.find("Square 1:").is_none());
    assert_eq!(player.why_not("Use for new games").unwrap(), "Mend its problems first");
    assert!(player.why_not("Make a copy").is_some());
    player.shot("editions-broken");
}

#[test]
fn with_no_dialog_a_path_can_be_typed_and_a_wrong_one_is_explained() {
    let (desk, player) = (Desk::new(), Player::new());
    for label in ["Editions", "Open an edition", "Choose a folder"] {
        player.click(label);
    }
    wait_to_see(&player, "type the path instead");
    player.click("Path");
    enter_path(&player, &desk.moon().join("nothing.xlsx"));
    assert!(player.sees("There is no file or folder at"));
    player.shot("editions-open");
    player.press(Key::Escape);
    assert!(player.find("Path").is_none() && player.app.screen() == Screen::Editions);
    open(&player, &desk.moon().join("board.csv"));
    assert!(player.find("Edition: board.csv").is_some());
}

#[test]
fn a_copy_loads_as_the_same_edition_and_never_lands_among_other_spreadsheets() {
    let (desk, player) = (Desk::new(), Player::new());
    player.click("Editions");
    player.click("Make a copy for Excel");
    assert!(player.control("Path").accessible_value().unwrap().contains("Standard copy"));
    enter_path(&player, &desk.moon());
    wait_to_see(&player, "holds spreadsheets already");
    assert!(!desk.moon().join("board.xlsx").exists());

    let copy = desk.0.path().join("Mine");
    enter_path(&player, &copy);
    wait_to_see(&player, "this preview follows");
    assert!(
        notice(&player).contains("board.xlsx and cards.xlsx")
            && player.find("Edition: Mine").is_some()
    );
    assert_eq!(sheet::load(&[copy]).unwrap().edition, Edition::standard());
    player.shot("editions-copied");
}

#[test]
fn a_remembered_edition_that_has_gone_gives_one_notice_and_the_standard_one() {
    let desk = Desk::new();
    desk.open().click("Use for new games");
    fs::remove_dir_all(desk.moon()).unwrap();
    let player = desk.start();
    assert!(notice(&player).contains("Moon cannot be used, so new games are on Standard"));
    assert_eq!(size_of_a_new_game(&player), 40);
    assert_eq!(notice(&desk.start()), "");
}

#[test]
fn a_broken_folder_beside_the_program_gives_a_notice_and_is_listed_to_be_mended() {
    let desk = Desk::new();
    desk.write("cards.csv", CARDS.replace("Dust Lane", "Dust Lame"));
    let player = Player::launched(Launch {
        listen: None,
        edition: Edition::standard().into(),
        data: Data { paths: vec![desk.moon()], is_given: false, is_broken: true },
        seed: Some(Seed(1)),
        folder: None,
    });
    let notice = notice(&player);
    assert!(notice.contains("so new games are on Standard") && notice.contains("Lame"), "{notice}");
    player.click("Editions");
    assert!(player.find("Edition: Moon").is_some());
}

#[test]
fn the_choice_is_read_as_version_1_of_the_settings_stores_it() {
    let desk = Desk::new();
    let moon = serde_json::json!({ "files": [desk.moon()] });
    let settings = serde_json::json!({
        "version": 1, "edition": { "built-in": "atlantis" }, "editions_opened": [moon],
    });
    fs::write(desk.0.path().join("settings.json"), settings.to_string()).unwrap();
    let player = desk.start();
    assert!(notice(&player).contains("Atlantis cannot be used"));
    player.click("Editions");
    assert!(player.find("Edition: Moon").is_some() && player.find("Edition: Atlantis").is_none());
}

#[test]
fn the_data_option_wins_for_that_run_alone_and_its_warnings_get_a_notice() {
    let (desk, other) = (Desk::new(), Desk::new());
    desk.open().click("Use for new games");
    other.write(
        "board.csv",
        BOARD.replace("Crater Row", "Far Side").replace(",2,10,30,", ",2,30,10,"),
    );
    let player = desk.start_with_data(&other.moon());
    assert!(
        notice(&player).starts_with("Moon has 1 warning: see Editions. board.csv, cell"),
        "{}",
        notice(&player)
    );
    player.click("Dismiss");
    player.click("Editions");
    player.click("Problems (1)");
    assert!(player.sees("Warning: board.csv, cell") && player.sees("Square 2: Far Side"));
    assert_eq!(desk.start().app.edition.borrow().edition.draft().squares[1].name, "Crater Row");
}

/// The colour in the middle of a token.
fn middle(token: &Image) -> [u8; 3] {
    let pixels = token.to_rgba8().unwrap();
    let pixel =
        pixels.as_slice()[(pixels.height() / 2 * pixels.width() + pixels.width() / 2) as usize];
    [pixel.r, pixel.g, pixel.b]
}

#[test]
fn tokens_take_the_editions_names_and_pictures_and_a_spoilt_picture_falls_back() {
    let desk = Desk::new();
    desk.write("tokens.csv", "Token,Name\ncat,Lunar Roving Vehicle Number Three\nboot,Moon boot\n");
    desk.write("cat.svg", RED_SQUARE);
    let photo = image::RgbImage::from_pixel(400, 300, image::Rgb([0, 0, 255]));
    photo.save(desk.moon().join("boot.png")).unwrap();
    desk.write("spoon.png", b"\x89PNG\r\n\x1a\n and no more");
    desk.write("goblet.svg", "<svg><unclosed");
    let player = desk.open();
    let tokens =
        || player.app.ui::<Art>().get_tokens().iter().map(|it| middle(&it)).collect::<Vec<_>>();
    let usual = tokens();
    assert!(player.sees("Moon boot"));
    player.shot("editions-tokens");
    player.click("Problems (2)");
    assert!(player.sees("Warning: spoon.png") && player.sees("Warning: goblet.svg"));

    player.click("Use for new games");
    assert_eq!(tokens(), [[0, 0, 255], usual[1], usual[2], usual[3], [255, 0, 0], usual[5]]);
    player.click("Back");
    player.click("Set up a game");
    assert!(
        player.control("Seat 2 token").accessible_description().unwrap().starts_with("Moon boot.")
    );
    player.control("Seat 1 name").set_accessible_value("");
    player.click("Start the game");
    assert!(player.sees("Lunar Roving"));
    player.shot("own-tokens");

    player.app.go(Screen::Editions);
    player.settle();
    player.click("Edition: Standard");
    player.click("Use for new games");
    assert_eq!(tokens(), usual);
}

#[test]
fn the_largest_edition_can_be_read_at_the_largest_text() {
    let (desk, player) = (Desk::new(), Player::new());
    let folder =
        desk.0.path().join("A very long name for an edition of the game, second draft (final)");
    sheet::export(&boards::edition(64, true).into(), &folder).unwrap();
    player.app.prefer(|preferences| preferences.text_size = TextSize::Largest);
    player.click("Editions");
    open(&player, &folder);
    player.shot("editions-largest");
    player.click("Cards");
    player.click("Deck: The Right Honourable");
    assert!(player.sees("Collect £19,753,080 from the bank"));
    player.shot("editions-largest-cards");
}
