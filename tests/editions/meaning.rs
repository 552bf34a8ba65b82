//! What the cells mean: an edited cell changes the game.

use property_tycoon::edition::sheet::{Cause, Loaded, Source, read};
use property_tycoon::edition::{Colour, Edition, Effect, Money, SquareId, SquareKind};

use crate::support::{BOARD, CARDS, assert_problems, edited, errors, kind, loaded};

fn rents(loaded: &Loaded, position: usize) -> Vec<u64> {
    match kind(loaded, position) {
        SquareKind::Station { rents, .. } | SquareKind::Utility { rents, .. } => {
            rents.iter().map(|rent| rent.pounds()).collect()
        }
        other => panic!("{other:?} has no list of rents"),
    }
}

/// The small edition, with other notes on its station and its utility.
fn with_notes(notes: &str) -> Loaded {
    let (squares, rest) = BOARD.split_once("Notes").unwrap();
    let groups = &rest[rest.find("Set,").unwrap()..];
    loaded(&format!("{squares}Notes\n{notes}\n{groups}"), CARDS)
}

#[test]
fn the_small_edition_is_read_cell_for_cell() {
    let json = serde_json::to_value(loaded(BOARD, CARDS).edition.describe()).unwrap();
    let expected: serde_json::Value =
        serde_json::from_str(include_str!("samples/small.json")).unwrap();
    assert_eq!(json.to_string(), expected.to_string());
}

#[test]
fn notes_set_the_starting_cash_and_the_jail_fee() {
    for notes in [
        "Each player starts with £2000. It costs £75 to get out of jail",
        "Starting cash,2000\nJail fee,£75",
        "We start with 2000 in cash\nIt costs 75 to leave jail",
        "Starting money: 2000\nThe jail fine is £75",
        "\"Players begin with £2,000\"\nPay £75 to leave jail",
    ] {
        let edition = with_notes(notes).edition;
        let figures = (edition.starting_cash().pounds(), edition.jail_fee().pounds());
        assert_eq!(figures, (2000, 75), "{notes}");
        let json = serde_json::to_value(edition.describe()).unwrap();
        assert_eq!(
            (json["starting_cash"].as_u64(), json["jail_fee"].as_u64()),
            (Some(2000), Some(75))
        );
    }
}

#[test]
fn notes_set_the_rents_of_stations_and_utilities() {
    for notes in [
        "1 station: £30\nTwo stations: £70\nOne utility: 5x the dice\nBoth utilities: 12 times the throw",
        "\"Station rents: £30, £70\"\n\"Utility rent is 5 or 12 times the 2 dice\"",
        "Station rents,30,70\nUtility multipliers,5,12",
        "\"Rent is £70 with 2 stations, and £30 with 1 station\"\n1 utility,5\n2 utilities,12",
        "Stations owned,Rent\n1,30\n2,70\nUtilities owned,Multiplier\n1,5\n2,12",
    ] {
        let edition = with_notes(notes);
        assert_eq!(
            (rents(&edition, 6), rents(&edition, 8)),
            (vec![30, 70], vec![5, 12]),
            "{notes}"
        );
        assert_eq!(edition.warnings, []);
    }
}

#[test]
fn a_station_may_list_its_own_rents() {
    for own in ["200,25,60,0,0,0,0", "200,25 / 60", "200,\"£25, £60\""] {
        assert_eq!(
            rents(&loaded(&edited(BOARD, "200,,,,,,\n7", &format!("{own}\n7")), CARDS), 6),
            [25, 60]
        );
    }
}

#[test]
fn stations_may_be_called_something_else() {
    let board = edited(
        &edited(BOARD, "North Station,Station", "Gatwick,Airports"),
        "1 station",
        "1 airport",
    );
    let renamed = loaded(&board, CARDS);
    assert!(matches!(kind(&renamed, 6), SquareKind::Station { .. }));
    assert_eq!((rents(&renamed, 6), renamed.warnings), (vec![25], vec![]));
}

#[test]
fn the_jail_may_be_called_something_else() {
    let board = edited(BOARD, "4,Jail,,", "4,The Brig,,Just visiting");
    let board = edited(&board, "Go to Jail,,Go to jail", "Mutiny,,Go to the Brig");
    let renamed = loaded(&board, &format!("{CARDS}Go to the brig\nGet out of the brig free"));
    assert_eq!((kind(&renamed, 4), kind(&renamed, 10)), (&SquareKind::Jail, &SquareKind::GoToJail));
    let cards = &renamed.edition.draft().decks[1].cards;
    assert_eq!((cards[1].effect, cards[2].effect), (Effect::Jail, Effect::Keep));
}

#[test]
fn each_row_may_carry_all_its_own_figures() {
    let board = "Name,Type,Set,Cost,Rent,1House,2House,3House,4House,1Hotel,HouseCost,HotelCost,TaxAmount\n\
                 Go\nMill,Property,Red,60,2,10,30,90,160,250,40,45\nJail\nToll,Tax,,,,,,,,,,,75\n\
                 Halt,Station,,200,25,50\nFree Parking\nGo to Jail,Jail\nPot Luck,Action\n";
    let own = read(&[Source::new("board.csv", board)]).unwrap();
    let group = &own.edition.draft().groups[0];
    assert_eq!(
        (group.house.pounds(), group.hotel.pounds(), rents(&own, 5)),
        (40, 45, vec![25, 50])
    );
    assert_eq!(kind(&own, 4), &SquareKind::Tax { amount: Money::new(75) });
    assert_eq!(kind(&own, 7), &SquareKind::GoToJail);
}

#[test]
fn a_group_has_its_own_colour_or_a_distinct_one() {
    let colours = |board: &str| -> Vec<Colour> {
        loaded(board, CARDS).edition.draft().groups.iter().map(|group| group.colour).collect()
    };
    let with_column = edited(
        BOARD,
        "House,Hotel\nRed,50,£50 + 4 houses",
        "House,Hotel,Colour\nRed,50,50,#0A0B0C",
    );
    assert_eq!(colours(&with_column)[0], Colour(10, 11, 12));
    let picked = colours(&edited(BOARD, "Red", "Brown"));
    assert_eq!(picked[0], Edition::standard().draft().groups[0].colour);
    assert_ne!(picked[0], picked[1]);
}

#[test]
fn a_board_has_any_multiple_of_four_squares_from_8_to_64() {
    for size in 2..=68_usize {
        let heading = BOARD.lines().next().unwrap();
        let taxes: String = (3..=size).map(|at| format!("{at},Toll,,Pay £5\n")).collect();
        let board = format!("{heading}\n1,Go,,Collect £9\n2,Jail\n{taxes}");
        let expected = (size % 4 == 0 && (8..=64).contains(&size)).then_some(size);
        assert_eq!(read(&[Source::new("b.csv", board)]).ok().map(|it| it.edition.size()), expected);
    }
}

#[test]
fn a_name_that_two_squares_share_needs_a_position() {
    let errors = errors(&edited(BOARD, "St. Ann's Well", "Old Mill"), CARDS);
    assert_problems(&errors, &[(Cause::Card, "A4", "Advance to square 2")]);
}

#[test]
fn a_board_alone_gets_the_standard_cards_that_fit_it() {
    let board = edited(BOARD, "The Old Mill", "Turing Heights");
    let alone = read(&[Source::new("board.csv", board)]).unwrap();
    let decks = &alone.edition.draft().decks;
    assert_eq!((decks[0].cards.len(), decks[1].cards.len()), (15, 13));
    assert_eq!(decks[1].cards[2].effect, Effect::Advance(SquareId::at(2).unwrap()));
    assert!(decks[0].cards[8].text.ends_with("a card from Twist of Fate"));
    assert_eq!(alone.warnings.iter().filter(|it| it.cause == Cause::Ignored).count(), 4);
}

#[test]
fn cards_alone_get_the_standard_board() {
    let cards = "Deck,Description,Action\nOpportunity Knocks,a,pay 7\nPot Luck,b,keep";
    let edition = read(&[Source::new("cards.csv", cards)]).unwrap().edition;
    let SquareKind::Card { deck } = edition.square(SquareId::at(8).unwrap()).kind else { panic!() };
    assert_eq!(
        (edition.size(), edition.deck(deck).cards[0].effect),
        (40, Effect::Pay(Money::new(7)))
    );
}
