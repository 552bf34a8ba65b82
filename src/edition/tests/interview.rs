//! Tables that are read with a person's help.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::edition::sheet::{Cause, Column, Holds, Interview, Loaded, Role, Table, Term, load};
use crate::edition::{Edition, SquareKind};

const BOARD: &str = include_str!("../../../tests/editions/samples/spanish/tablero.csv");
const CARDS: &str = include_str!("../../../tests/editions/samples/spanish/cartas.csv");
const ANSWERS: &str = "tycoon-answers.json";
const EFFECTS: &str = "collect 100, pay 50, advance 20, advance 8, back 3, jail, \
                       collect 20, collect-each 10, fine 15, advance 1, pay 40, keep";

fn folder(files: &[(&str, &str)]) -> (TempDir, [PathBuf; 1]) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let paths = [folder.path().to_owned()];
    (folder, paths)
}

fn spanish() -> (TempDir, [PathBuf; 1]) {
    folder(&[("cartas.csv", CARDS), ("tablero.csv", BOARD)])
}

#[track_caller]
fn outcome(interview: &Interview) -> Loaded {
    interview.outcome().unwrap_or_else(|problems| panic!("{problems}\n{:#?}", interview.tables()))
}

fn effects(edition: &Edition) -> String {
    let cards = edition.decks().flat_map(|(_, deck)| &deck.cards);
    cards.map(|card| card.effect.notation(edition)).collect::<Vec<_>>().join(", ")
}

fn roles(table: &Table) -> Vec<Role> {
    table.columns.iter().map(|column: &Column| column.role).collect()
}

fn answer(interview: &mut Interview, table: usize, text: &str, choice: &str) {
    let terms: Vec<Term> = interview.terms(table);
    let term = terms.iter().position(|it| it.text == text).unwrap_or_else(|| panic!("{terms:#?}"));
    let choice = terms[term].choices.iter().position(|it| it == choice).unwrap();
    interview.set_meaning(table, term, choice);
    assert_eq!(interview.terms(table)[term].meaning, Some(choice));
}

fn edit(file: &Path, change: impl Fn(&str) -> String) {
    fs::write(file, change(&fs::read_to_string(file).unwrap())).unwrap();
}

#[test]
fn spanish_files_are_refused_until_the_best_guesses_are_kept() {
    let (_folder, paths) = spanish();
    let errors = load(&paths).unwrap_err().errors;
    assert!(errors.len() == 2 && errors.iter().all(|it| it.advice.contains("Editions screen")));

    let interview = std::thread::spawn({
        let paths = paths.clone();
        move || Interview::open(&paths).unwrap()
    });
    let interview = interview.join().unwrap();
    let [cards, board] = &interview.tables()[..] else { panic!() };
    assert_eq!(
        (&*cards.title, cards.holds, board.holds),
        ("cartas.csv", Holds::Cards, Holds::Board)
    );
    assert_eq!(
        roles(cards),
        [Role::Deck, Role::Description, Role::Action, Role::Amount, Role::Destination]
    );
    assert_eq!((&*board.columns[1].heading, &*board.columns[1].samples[0]), ("Nombre", "Salida"));
    let guessed = outcome(&interview);
    assert_eq!(effects(&guessed.edition), EFFECTS);
    let json = serde_json::to_value(guessed.edition.describe()).unwrap();
    let kinds = json["squares"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap());
    assert_eq!(
        kinds.collect::<Vec<_>>().join(" "),
        "go street card street tax jail street station card street free-parking street utility \
         street station go-to-jail street card tax street"
    );
    assert_eq!(json["squares"][4]["amount"], 150);
    assert_eq!(json["squares"][1]["rents"], serde_json::json!([2, 10, 30, 90, 160, 250]));
    assert!(
        guessed.warnings.iter().all(|it| it.cause == Cause::Assumed),
        "{:#?}",
        guessed.warnings
    );
    assert!(guessed.warnings.iter().any(|it| it.found.contains("prices of houses")));

    assert_eq!(interview.keep().unwrap(), paths[0].join(ANSWERS));
    assert_eq!(load(&paths).as_ref(), Ok(&guessed));
    assert_eq!(load(&["cartas.csv", "tablero.csv"].map(|it| paths[0].join(it))), Ok(guessed));
    assert_eq!(Interview::open(&paths).unwrap().tables(), interview.tables());
}

#[test]
fn a_person_corrects_the_guesses() {
    let (_folder, paths) = spanish();
    let mut interview = Interview::open(&paths).unwrap();
    answer(&mut interview, 0, "MULTA", "Pay each player …");
    answer(&mut interview, 1, "servicio", "Station");
    interview.set_role(0, 4, Role::NotUsed);
    assert!(interview.outcome().unwrap_err().errors[0].found.contains("where to"));
    interview.set_role(0, 4, Role::Destination);
    interview.keep().unwrap();
    for edition in
        [load(&paths).unwrap().edition, outcome(&Interview::open(&paths).unwrap()).edition]
    {
        assert_eq!(effects(&edition), EFFECTS.replace("fine", "pay-each"));
        assert!(matches!(edition.draft().squares[12].kind, SquareKind::Station { .. }));
    }
    interview.set_holds(0, Holds::ALL[2]);
    assert_eq!(Role::choices(Holds::Other), [Role::NotUsed]);
    let warnings = outcome(&interview).warnings;
    assert!(
        warnings
            .iter()
            .any(|it| it.cause == Cause::Ignored && it.place.file.ends_with("cartas.csv"))
    );
}

#[test]
fn codes_may_carry_their_figures_and_count_from_0_as_their_board_does() {
    let from_0 = |(index, line): (usize, &str)| match index {
        0 => format!("{line}\n"),
        _ => format!("{};{}\n", index - 1, line.split_once(';').unwrap().1),
    };
    let board: String = BOARD.lines().enumerate().map(from_0).collect();
    let cards = "Mazo;Texto;Efecto\nSuerte;Te toca la lotería;COBRAR 50\nSuerte;Pierdes la cartera;COBRAR -20\n\
        Suerte;Te vas de compras;MOV:12\nSuerte;Vuelves a casa;MOV:0\ncomunidad;Sales de paseo;MOV:Gran Vía\n\
        comunidad;Arreglas el tejado;REPARAR 25 100\ncomunidad;Avanza hasta la Plaza Mayor sin pasar por la Salida;IR\n\
        comunidad;Paga 30 € de matrícula;PAGAR\n";
    let (_folder, paths) = folder(&[("a.csv", &board), ("b.csv", cards)]);
    let interview = Interview::open(&paths).unwrap();
    let terms: Vec<_> = interview.terms(1).into_iter().map(|term| term.text).collect();
    assert_eq!(terms, ["COBRAR", "MOV", "REPARAR", "IR", "PAGAR"]);
    assert_eq!(
        effects(&outcome(&interview).edition),
        "collect 50, pay 20, advance 13, advance 1, advance 17, repairs 25 100, advance 20, pay 30"
    );
}

#[test]
fn kinds_in_any_language_are_guessed_from_their_rows() {
    let mut board = BOARD.replace("Hotel", "ホテル");
    let kinds = "salida calle comunidad impuesto cárcel estación suerte aparcamiento servicio";
    for (kind, word) in
        kinds.split(' ').chain(["ir a la cárcel"]).zip("あいうえおかきくけこ".chars())
    {
        board = board.replace(&format!(";{kind};"), &format!(";{word};"));
    }
    let (_folder, paths) = folder(&[("cartas.csv", CARDS), ("tablero.csv", &board)]);
    let mut interview = Interview::open(&paths).unwrap();
    // One square with a price could be anything, and two stations pass for the utilities.
    answer(&mut interview, 1, "け", "Utility");
    answer(&mut interview, 1, "か", "Station");
    assert_eq!(
        outcome(&interview).edition,
        outcome(&Interview::open(&spanish().1).unwrap()).edition
    );
}

#[test]
fn answers_outlast_changes_to_rows_and_follow_a_column_by_its_heading() {
    for has_headings in [true, false] {
        let cards = if has_headings { CARDS } else { CARDS.split_once('\n').unwrap().1 };
        let (_folder, paths) = folder(&[("cartas.csv", cards), ("tablero.csv", BOARD)]);
        let mut interview = Interview::open(&paths).unwrap();
        assert_eq!(interview.tables()[0].has_headings, has_headings);
        interview.set_has_headings(0, !has_headings);
        assert_eq!(interview.tables()[0].has_headings, !has_headings);
        interview.set_has_headings(0, has_headings);
        interview.keep().unwrap();
        let file = paths[0].join("cartas.csv");
        edit(&file, |it| {
            it.replace("paellas;COBRAR;100", "tortillas;MULTA;7")
                + "Caja de Comunidad;Otra;COBRAR;9;\n"
        });
        let expected = EFFECTS.replace("collect 100", "fine 7") + ", collect 9";
        assert_eq!(effects(&load(&paths).unwrap().edition), expected);

        edit(&file, |it| it.replace("Otra;COBRAR", "Otra;BAILAR"));
        let errors = load(&paths).unwrap_err().errors;
        assert!(errors[0].found.contains("BAILAR") && errors[0].advice.contains("Editions screen"));

        let changes: [fn(&mut Vec<&str>); 4] = [
            |it| it.swap(3, 4),
            |it| it.insert(1, "x"),
            |it| it.truncate(4),
            |it| it.insert(0, it[3]),
        ];
        for (change, is_followed) in changes.into_iter().zip([true, true, false, false]) {
            let line = |line| {
                let mut cells = Vec::from_iter(str::split(line, ';'));
                change(&mut cells);
                cells.join(";") + "\n"
            };
            fs::write(&file, cards.lines().map(line).collect::<String>()).unwrap();
            if has_headings && is_followed {
                assert_eq!(effects(&load(&paths).unwrap().edition), EFFECTS);
                continue;
            }
            let errors = load(&paths).unwrap_err().errors;
            assert!(errors[0].found.contains("the columns have changed"), "{errors:#?}");
            assert_eq!(Interview::open(&paths).unwrap().tables()[0].holds, Holds::Cards);
        }
    }
}

#[test]
fn keeping_leaves_other_answers_and_other_files_alone() {
    let (_folder, paths) = spanish();
    for file in ["tablero.csv", "cartas.csv"] {
        Interview::open(&[paths[0].join(file)]).unwrap().keep().unwrap();
    }
    assert_eq!(effects(&load(&paths).unwrap().edition), EFFECTS);
    let interview = Interview::open(&paths).unwrap();
    fs::write(paths[0].join(ANSWERS), "my homework").unwrap();
    assert!(interview.keep().is_err() && Interview::open(&paths).is_err());
    assert_eq!(fs::read_to_string(paths[0].join(ANSWERS)).unwrap(), "my homework");
    assert_eq!(fs::read_dir(&paths[0]).unwrap().count(), 3);
}

#[test]
fn what_loads_unasked_is_shown_as_it_is_read() {
    for path in [
        "data",
        "tests/editions/samples/cases/04-other-headings",
        "tests/editions/samples/small.json",
    ] {
        let paths = [path.into()];
        let mut interview = Interview::open(&paths).unwrap();
        let unasked = load(&paths).unwrap();
        assert_eq!(outcome(&interview), unasked);
        for (index, table) in interview.tables().iter().enumerate() {
            interview.set_has_headings(index, table.has_headings);
        }
        assert_eq!(outcome(&interview).edition, unasked.edition, "{path}");
    }
}

#[test]
fn with_no_column_of_kinds_the_terms_are_actions_groups_and_names() {
    let board = "Nº;Nombre;Color;Acción;Precio;A;B;C;D;E;F\n1;Salida;;Cobra 300\n\
        2;Calle Sol;Rojo;;60;2;10;30;90;160;250\n3;Cárcel\n4;Suerte;;Coge una carta\n\
        5;Atocha;Estaciones;;200\n6;Tasa;;Paga 75\n7;Calle Luna;Rojo;;80;4;20;60;180;320;450\n\
        8;Chamartín;Estaciones;;200\n";
    let (_folder, paths) = folder(&[("t.csv", board)]);
    let mut interview = Interview::open(&paths).unwrap();
    let terms: Vec<_> =
        interview.terms(0).into_iter().map(|it| format!("{} ({})", it.text, it.example)).collect();
    assert_eq!(
        terms.join(", "),
        "Cobra (Salida), Cárcel (Cárcel), Coge una carta (Suerte), Estaciones (Atocha), Paga (Tasa)"
    );
    answer(&mut interview, 0, "Paga", "Tax");
    let edition = outcome(&interview).edition;
    assert_eq!(
        (edition.salary().pounds(), edition.jail().position(), edition.stations().len()),
        (300, 3, 2)
    );
    assert!(
        matches!(edition.draft().squares[5].kind, SquareKind::Tax { amount } if amount.pounds() == 75)
    );
}

#[test]
fn columns_in_another_order_and_an_unnamed_column_of_decks_are_suggested() {
    let board = "Go,Go,,0\nElm Row,Street,Red,1,90,40,3,15,45,135,240,375\nChance,Card,,2\nJail,Jail,,3\n\
        Oak Row,Street,Red,4,120,40,5,25,75,225,400,600\nToll,Tax,,5,75\nChest,Card,,6\nPark,Parking,,7\n";
    let cards = "Description,Action,Which\nA gift,collect 5,Chance\nA bill,pay 7,Chest\n";
    let bare = "Chance,A gift for you,collect 5\nChest,A bill for you,pay 7\n";
    for cards in [cards, bare] {
        let (_folder, paths) = folder(&[("a.csv", board), ("b.csv", cards)]);
        assert!(load(&paths).unwrap_err().to_string().contains("Editions screen"));
        let interview = Interview::open(&paths).unwrap();
        let edition = outcome(&interview).edition;
        assert_eq!(effects(&edition), "collect 5, pay 7");
        assert_eq!(edition.draft().groups[0].house.pounds(), 40);
    }
}
