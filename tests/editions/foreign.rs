//! Boards and cards as other people's programs keep them.

use property_tycoon::edition::sheet::{Cause, Loaded, Source, read};
use serde_json::{Value, json};

use crate::answers::{answered, with_answers};
use crate::support::{BOARD, assert_problems, edited};

#[track_caller]
fn open(files: &[(&str, &str)]) -> Loaded {
    let sources: Vec<_> = files.iter().map(|&(name, text)| Source::new(name, text)).collect();
    read(&sources).unwrap_or_else(|problems| panic!("{problems}\n{files:#?}"))
}

fn squares(name: &str, text: &str) -> Value {
    serde_json::to_value(open(&[(name, text)]).edition.describe()).unwrap()["squares"].take()
}

/// What each board below is.
fn expected() -> Value {
    json!([
        {"position": 1, "name": "Go", "kind": "go", "amount": 200},
        {"position": 2, "name": "Elm Row", "kind": "street", "group": "Red", "price": 90,
         "rents": [3, 15, 45, 135, 240, 375], "house": 40, "hotel": 40},
        {"position": 3, "name": "Chance", "kind": "card", "deck": "chance"},
        {"position": 4, "name": "Jail", "kind": "jail"},
        {"position": 5, "name": "East Railroad", "kind": "station", "price": 200, "rents": [30, 60, 120, 240]},
        {"position": 6, "name": "Window Tax", "kind": "tax", "amount": 75},
        {"position": 7, "name": "Go To Jail", "kind": "go-to-jail"},
        {"position": 8, "name": "West Railroad", "kind": "station", "price": 200, "rents": [30, 60, 120, 240]},
    ])
}

const ZERO_FILLED: &str = "\
Go,Go,None,0,0,0,0,0,0,0,0,0
Elm Row,Street,Red,1,90,40,3,15,45,135,240,375
Chance,Chance,None,2,0,0,0,0,0,0,0,0
Jail,Jail,None,3,0,0,0,0,0,0,0,0
East Railroad,Railroad,None,4,200,0,30,0,0,0,0,0
Window Tax,Tax,None,5,75,0,75,0,0,0,0,0
Go To Jail,Jail,None,6,0,0,0,0,0,0,0,0
West Railroad,Railroad,None,7,200,0,30,0,0,0,0,0
";

#[test]
fn headings_are_told_from_their_parts() {
    let heading = "Name,Space,Color,Position,Price,PriceBuild,Rent,RentBuild1,RentBuild2,RentBuild3,RentBuild4,RentBuild5";
    assert_eq!(squares("b.csv", &format!("{heading}\n{ZERO_FILLED}")), expected());
}

#[test]
fn with_no_headings_only_the_clients_order_loads_unasked() {
    let bare = BOARD.split_once('\n').unwrap().1;
    let with_mortgages = edited(&edited(bare, "160,250", "160,250,30"), "320,450", "320,450,30");
    for board in [bare, &with_mortgages] {
        assert_eq!(squares("b.csv", board), squares("b.csv", BOARD));
    }
    for (old, new) in [(",,60,2,", ",,60,50,2,"), ("Red,,60", "Street,Red,60")] {
        let rows = bare.lines().enumerate().filter(|(at, _)| *at < 11 && *at != 4);
        let board: String = rows.map(|(_, row)| row.replace(old, new) + "\n").collect();
        let errors = read(&[Source::new("b.csv", board)]).unwrap_err().errors;
        assert_problems(&errors, &[(Cause::Layout, "", "Editions screen")]);
    }
}

#[test]
fn other_headings_and_other_orders_need_answers() {
    let roles = "name kind group position price house-cost rent one-house two-houses three-houses four-houses hotel";
    for heading in [
        "",
        "tile_name,tile_type,monopoly,id,purchase_cost,upgrade_cost,base_rent,rent_1h,rent_2h,rent_3h,rent_4h,rent_hotel\n",
        "Label,Class,Band,Square,Buy price,Cost to build,rent1,rent2,rent3,rent4,rent5,rent6\n",
    ] {
        let board =
            answered("b.csv", &format!("{heading}{ZERO_FILLED}"), "board", roles, json!({}));
        assert_eq!(serde_json::to_value(board.edition.describe()).unwrap()["squares"], expected());
    }
}

#[test]
fn rents_may_be_a_list_or_have_columns_for_each_kind() {
    let listed = "name;cost;colour;rent;house price\nGo;200\nElm Row;90;Red;3,15,45,135,240,375;40\n\
        Chance\nJail\nEast Railroad;200;;30\nWindow Tax;;;75\nGo To Jail\nWest Railroad;200;;30\n";
    let by_kind = "Name,Type,Set,Cost,Rent,House1,House2,House3,House4,Hotel,HouseCost,Tax,\
        StationRent1,StationRent2,StationRent3,StationRent4\nGo\nElm Row,Property,Red,90,3,15,45,135,240,375,40\n\
        Chance\nJail\nEast Railroad,Station,,200,,,,,,,,,30,60,120,240\nWindow Tax,Tax,,,,,,,,,,75\n\
        Go To Jail\nWest Railroad,Station,,200,,,,,,,,,30,60,120,240\n";
    for board in [listed, by_kind] {
        assert_eq!(squares("b.txt", board), expected(), "{board}");
    }
    let errors = read(&[Source::new("b.csv", edited(listed, "135,", ""))]).unwrap_err().errors;
    assert_problems(&errors, &[(Cause::Value, "D3", "has 5 rents")]);
}

#[test]
fn json_may_have_many_shapes() {
    let streets = [
        json!({"rent": [3, 15, 45, 135, 240, 375], "houseCost": 40}),
        json!({"rent": [3, 6, 15, 45, 135, 240, 375], "house": "40"}),
        json!({"rent": 3, "houseRents": [15, 45, 135, 240, 375], "build_cost": 40}),
        json!({"rents": {"base": 3, "house1": 15, "house2": 45, "house3": 135, "house4": 240, "hotel": 375}, "costs": {"house": 40}}),
        json!({"details": {"rentLevels": {"0": 3, "1": 15, "2": 45, "3": 135, "4": 240, "5": 375}, "housePrice": 40}}),
    ];
    for mut street in streets {
        (street["name"], street["group"], street["price"]) =
            ("Elm Row".into(), "Red".into(), 90.into());
        let station = |name| json!({"name": name, "type": "railroad", "price": 200, "rent": [30, 60, 120, 240]});
        let list = [
            json!({"name": "Go", "type": "corner"}),
            street,
            json!({"name": "Chance", "price": null}),
            json!({"name": "Jail"}),
            station("East Railroad"),
            json!({"name": "Window Tax", "amount": 75}),
            json!({"name": "Go To Jail", "action": "JAIL"}),
            station("West Railroad"),
        ];
        let keyed: Value =
            (0..).zip(list.clone()).map(|(at, it): (u8, _)| (at.to_string(), it)).collect();
        let lines: String = list.iter().map(|square| format!("{square}\n")).collect();
        for text in [
            json!(list).to_string(),
            json!({"board": {"tiles": list}}).to_string(),
            keyed.to_string(),
            lines,
        ] {
            assert_eq!(squares("b.json", &text), expected(), "{text}");
        }
    }
}

#[test]
fn a_fault_in_json_is_named_by_its_line_or_its_item() {
    let refusal = |text: &str| read(&[Source::new("b.json", text)]).unwrap_err().to_string();
    assert!(refusal("{\n\"squares\": [,]}").contains("line 2 column 13"));
    assert!(refusal("// The board\n[]").contains("not JSON"));
    assert!(refusal(&"[".repeat(1000)).contains("recursion limit"));
    let board = include_str!("samples/small.json").replace("1500", "\"dear\"");
    assert!(refusal(&board).starts_with("b.json, list \"squares\", item 12: the price \"dear\""));
}

/// Each deck's effects, for cards on the standard board.
fn effects(Loaded { edition, .. }: Loaded) -> Vec<String> {
    let cards = |(_, deck): (_, &property_tycoon::edition::Deck)| {
        let effects: Vec<_> =
            deck.cards.iter().map(|card| card.effect.notation(&edition)).collect();
        format!("{}: {}", deck.slug(), effects.join(", "))
    };
    edition.decks().map(cards).collect()
}

#[test]
fn cards_may_have_codes_sums_and_decks_in_columns_of_their_own() {
    let expected = ["pot-luck: collect 20, fine 30, pay 45", "opportunity-knocks: back 3, keep"];
    let rows = "A prize. Collect £20,COLLECT,20,PL\nPay a levy of £30,AddToFreeParking,30,PL\n\
                The dentist calls,PAY_BANK,45,PL\nGo back 3 spaces,MOVE,-3,OK\nGet out of jail free,jail,0,OK\n";
    let codes =
        json!({"AddToFreeParking": "fine", "PAY BANK": "pay", "MOVE": "forward", "jail": "text"});
    for heading in ["Description,ActionType,Param,Which\n", "Blurb,Code,Value,From\n", ""] {
        let (cards, roles) = (format!("{heading}{rows}"), "description action amount deck");
        let loaded = answered("cards.csv", &cards, "cards", roles, codes.clone());
        assert_eq!(effects(loaded), expected, "{heading}");
    }
    let piles = json!({"piles": [
        {"name": "Community Chest", "cards": [
            {"text": "A prize. Collect £20", "type": "pay", "amount": 20},
            {"text": "Pay a levy of £30", "type": "parking", "pile": "Chance"},
            {"text": "The dentist calls", "amount": -45},
        ]},
        {"name": "Chance", "cards": ["Go back 3 spaces", "Get out of jail free"]},
    ]});
    let errors = read(&[Source::new("game.json", piles.to_string())]).unwrap_err().errors;
    assert_problems(
        &errors,
        &[(Cause::Card, "B3", "Editions screen"), (Cause::Card, "A4", "Editions screen")],
    );
    let column = |(column, seen, role)| json!({"column": column, "seen": [seen], "role": role});
    let columns = [
        ("A", "text", "description"),
        ("B", "type", "action"),
        ("C", "amount", "amount"),
        ("D", "pile", "not-used"),
    ];
    let table = json!({
        "file": "game.json", "sheet": "Community Chest", "holds": "cards", "has_headings": true,
        "columns": columns.map(column), "meanings": {"pay": "text", "parking": "fine", "The dentist calls": "collect"},
    });
    assert_eq!(effects(with_answers("game.json", &piles.to_string(), table)), expected);
    let lists = [
        ("chance.txt", "Go back 3 spaces\nGet out of jail free"),
        ("potluckcards.txt", "Well, well. Collect £20\nFined £30\nPay £45"),
    ];
    assert_eq!(effects(open(&lists)), expected);
    let by_deck = "1,Pot Luck,Collect £20\n2,Pot Luck,Fined £30\n3,Pot Luck,Pay £45";
    let loaded = answered("PotLuck.csv", by_deck, "cards", "not-used deck description", json!({}));
    assert_eq!(effects(loaded)[0], expected[0]);
    let split = "text,gain,loss\nCollect £20,20\nFined £30,,30\nThe dentist calls. Pay up,,45";
    let meanings = json!({"The dentist calls Pay up": "pay"});
    let loaded = answered("PotLuck.csv", split, "cards", "description amount amount", meanings);
    assert_eq!(effects(loaded)[0], expected[0]);
}

#[test]
fn a_column_of_sums_wins_over_the_description_only_if_a_person_says_so() {
    let cards = "Description,Amount\nCollect £5,5\nPay £7,7\nFined £30,20";
    let errors = read(&[Source::new("PotLuck.csv", cards)]).unwrap_err().errors;
    assert_problems(&errors, &[(Cause::Card, "B4", "disagrees with the description")]);
    let loaded =
        answered("PotLuck.csv", cards, "cards", "description amount", json!({"Fined": "fine"}));
    assert_problems(&loaded.warnings[1..], &[(Cause::Disagreement, "A4", "the action wins")]);
    assert_eq!(effects(loaded)[0], "pot-luck: collect 5, pay 7, fine 20");
}

#[test]
fn numbered_squares_share_a_deck_and_a_usual_tax_has_its_usual_amount() {
    let board =
        edited(&edited(BOARD, "Luck,,Take card", "Chance 1,,"), "Twist of Fate", "Chance 2");
    let squares = squares("b.csv", &edited(&board, "Road Tax,,Pay £75", "Luxury Tax,,"));
    assert_eq!([&squares[2]["deck"], &squares[8]["deck"]], ["chance"; 2]);
    assert_eq!(squares[10]["amount"], 100);
}

#[test]
fn a_column_or_a_name_that_only_resembles_a_known_one_changes_nothing() {
    let owned =
        edited(&edited(BOARD, ",Hotel\n1", ",Hotel,Hotel owned\n1"), "160,250", "160,250,No");
    assert_eq!(squares("b.csv", &owned), squares("b.csv", BOARD));
    assert_eq!(squares("b.csv", &edited(BOARD, "Luck", "Chest"))[2]["deck"], "chest");
    let checked = "Description,Action,Type\nA gift,collect 5,OK\nA bill,pay 5,OK";
    assert_eq!(effects(open(&[("PotLuck.csv", checked)]))[0], "pot-luck: collect 5, pay 5");
    let bare = "Fine,Put £20 on Free Parking\nFine,Put £30 on Free Parking";
    assert_eq!(open(&[("PotLuck.csv", bare)]).edition.draft().decks[0].cards[0].text, "Fine");
}
