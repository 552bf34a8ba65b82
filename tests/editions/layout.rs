//! Ways of laying out a sheet that make no difference to the edition.

use property_tycoon::edition::sheet::{Cause, Source, read};

use crate::support::{BOARD, CARDS, assert_problems, edited, loaded, rows, text};

#[track_caller]
fn assert_same(board: &str, cards: &str) {
    assert_eq!(loaded(board, cards), loaded(BOARD, CARDS), "\n{board}\n{cards}");
}

/// The edition is the same, and the only warnings are of something that was left out.
#[track_caller]
fn assert_left_out(board: &str, cards: &str) {
    let found = loaded(board, cards);
    assert_eq!(found.edition, loaded(BOARD, CARDS).edition, "\n{board}\n{cards}");
    assert!(!found.warnings.is_empty(), "\n{board}\n{cards}");
    assert!(found.warnings.iter().all(|it| it.cause == Cause::Ignored), "{:#?}", found.warnings);
}

/// The same change to every row of both sheets.
fn with_rows(change: impl Fn(usize, &mut Vec<String>)) -> [String; 2] {
    [BOARD, CARDS].map(|sheet| {
        let mut rows = rows(sheet);
        for (index, row) in rows.iter_mut().enumerate() {
            row.resize(11, String::new());
            change(index, row);
        }
        text(&rows)
    })
}

#[test]
fn columns_may_be_anywhere() {
    let changes: [fn(usize, &mut Vec<String>); 4] = [
        |_, row| row.reverse(),
        |_, row| row.rotate_left(4),
        |_, row| drop(row.splice(0..0, [String::new(), String::new()])),
        |_, row| row.insert(1, String::new()),
    ];
    for change in changes {
        let [board, cards] = with_rows(change);
        assert_same(&board, &cards);
    }
    let [board, cards] = with_rows(|index, row| {
        row.push(if index == 0 { "Checked by".into() } else { format!("pass {index}") })
    });
    assert_left_out(&board, &cards);
}

#[test]
fn headings_may_be_spelled_in_many_ways() {
    let own = BOARD.lines().next().unwrap();
    for heading in [
        "POSITION , name,GROUP,action,Price (£),RENT,1 House,2 Houses,3 Houses,4 Houses,HOTEL",
        "#,Square,Colour,Effect,Cost,Base rent,Rent with 1 house,Rent 2 houses,3House,Four houses,Rent with hotel",
        "pos,spaceName,set,action,cost,rent0,rent1,rent2,rent3,rent4,rent5",
        ",,,,If for sale,,Improved\n,,,,Cost,Rent,1 house,2 houses,3 houses,4 houses,1 hotel\n\
         Position,Space/property,Group,Action,£,£,£,£,£,£,£",
        "Position,Name,Group,Action,Price,Rent\n,,,,,Unimproved,1 house,2 houses,3 houses,4 houses,Hotel",
    ] {
        assert_same(&edited(BOARD, own, heading), CARDS);
    }
    assert_same(BOARD, &edited(CARDS, "Description,Action", " CARD TEXT ,Effect"));
}

#[test]
fn titles_and_blank_rows_are_passed_over_and_remarks_are_left_out() {
    assert_same(&format!("My edition\n\n{BOARD}"), &format!("My edition\n{CARDS}"));
    let title = "My edition\nName,Sam\nSaved,2024\n\n";
    assert_left_out(&format!("{title}{BOARD}"), &format!("{title}{CARDS}"));
    assert_same(&BOARD.replace('\n', "\n\n"), &CARDS.replace('\n', "\n\n"));
    for remark in
        ["second side", ",ask Sam about these", ",,,,,,,,,,,,too dear?", "13", ",Total,,,2070"]
    {
        assert_left_out(&edited(BOARD, "\n\nNotes", &format!("\n{remark}\nNotes")), CARDS);
        assert_left_out(&edited(BOARD, "\n5,", &format!("\n{remark}\n5,")), CARDS);
    }
    for remark in ["\nAsk Sam about these", "Note: fines go to Free Parking", ",,,too harsh?"] {
        assert_left_out(BOARD, &format!("{CARDS}{remark}\n"));
    }
    let remarks =
        "We added 2 stations in 2019\nThe bank starts with £50000\nMiss 2 turns in jail\n";
    assert_left_out(&format!("{BOARD}{remarks}"), CARDS);
}

#[test]
fn rows_may_be_in_any_order() {
    let mut rows = rows(BOARD);
    rows[1..13].reverse();
    assert_same(&text(&rows), CARDS);
}

#[test]
fn a_cards_row_is_never_taken_for_a_heading() {
    assert_left_out(BOARD, &edited(CARDS, "player £20", "player £20,Action,Card"));
}

#[test]
fn decks_may_be_named_in_many_places() {
    let [luck, fate] = [
        "You find a purse,Bank pays player £20\nGo back to the Old Mill,Player moves token",
        "\"Fined £15, for speeding\",Player puts £15 on free parking",
    ];
    let (first, second) = luck.split_once('\n').unwrap();
    for cards in [
        format!("Deck,Description,Action\nLuck,{first}\nTWIST OF FATE,{fate}\nluck,{second}"),
        format!("Description,Action\nLuck\n{luck}\nTwist of Fate deck\n{fate}"),
        format!(
            "Luck,,,Twist of Fate\nDescription,Action,,Description,Action\n{first},,{fate}\n{second}"
        ),
        edited(CARDS, "Luck cards", "Luck (revised in May)"),
    ] {
        assert_same(BOARD, &cards);
    }
    let file = |name, cards| Source::new(name, format!("Description,Action\n{cards}"));
    let files =
        [Source::new("a.csv", BOARD), file("luck.csv", luck), file("twist-of-fate.csv", fate)];
    assert_eq!(read(&files).unwrap(), loaded(BOARD, CARDS));

    let bare = loaded(BOARD, &format!("{luck}\n\n{fate}"));
    assert_eq!(bare.edition, loaded(BOARD, CARDS).edition);
    let assumed = [("", "no header row"), ("", "\"Luck\""), ("A4", "\"Twist of Fate\"")];
    assert_problems(&bare.warnings, &assumed.map(|(cell, words)| (Cause::Assumed, cell, words)));
}

#[test]
fn everything_may_share_a_sheet_or_have_its_own() {
    for whole in [format!("{BOARD}\n{CARDS}"), format!("{CARDS}\n{BOARD}")] {
        assert_eq!(read(&[Source::new("all.csv", whole)]).unwrap(), loaded(BOARD, CARDS));
    }
    let (squares, notes) = BOARD.split_once("Notes").unwrap();
    let files = [("c.csv", CARDS), ("n.csv", notes), ("s.csv", squares)];
    let files = files.map(|(name, text)| Source::new(name, text));
    assert_eq!(read(&files).unwrap(), loaded(BOARD, CARDS));
}

#[test]
fn the_table_of_groups_may_stand_beside_the_board() {
    let (squares, groups) = BOARD.split_once("Set,").unwrap();
    let groups = format!("Group,{groups}");
    let mut groups = groups.lines();
    let beside =
        squares.lines().map(|line| groups.next().map_or(line.into(), |it| format!("{line},,{it}")));
    assert_same(&beside.collect::<Vec<_>>().join("\n"), CARDS);
}

#[test]
fn a_board_or_a_deck_given_twice_is_refused() {
    let files = [("a.csv", BOARD), ("b.csv", BOARD), ("c.csv", CARDS), ("d.csv", CARDS)];
    let errors = read(&files.map(|(name, text)| Source::new(name, text))).unwrap_err().errors;
    let twice = [
        (Cause::Layout, "", "after a.csv"),
        (Cause::Deck, "A1", "c.csv"),
        (Cause::Deck, "A6", "c.csv"),
    ];
    assert_problems(&errors, &twice);
}
