//! An edition's own sign for its money.

use property_tycoon::edition::sheet::{Cause, Source, read};

use crate::support::{BOARD, CARDS, assert_problems, edited, errors, loaded};

#[test]
fn sums_and_cards_may_be_written_with_the_editions_sign() {
    for (note, sign) in [("Currency,€", "€"), ("Currency sign: kr", "kr"), ("currency,R$", "R$")]
    {
        let board = edited(&edited(BOARD, "Notes", note), "Red,,60", "Red,,£60").replace('£', sign);
        let own = loaded(&board, &edited(CARDS, "£20", "20 £").replace('£', sign));
        let mut expected = loaded(BOARD, CARDS).edition.draft().clone();
        expected.currency = sign.parse().unwrap();
        expected.decks[1].cards[0].text = format!("Fined {sign}15, for speeding");
        assert_eq!((own.edition.draft(), &own.warnings[..]), (&expected, &[][..]));

        let json = serde_json::to_value(own.edition.describe()).unwrap();
        assert_eq!(json["currency"], sign);
        let again = read(&[Source::new("shown.json", json.to_string())]).unwrap();
        assert_eq!(again.edition.describe(), own.edition.describe());

        let alone = read(&[Source::new("board.csv", board)]).unwrap().edition;
        let texts = || alone.draft().decks[0].cards.iter().map(|card| &card.text);
        assert!(texts().any(|it| it.contains(sign)) && !texts().any(|it| it.contains('£')));
    }
}

#[test]
fn a_sign_that_is_unfit_or_given_twice_is_named() {
    let warnings = loaded(&edited(BOARD, "Notes", "Currency,pounds sterling"), CARDS).warnings;
    assert_problems(&warnings, &[(Cause::Ignored, "B15", "one to 3 letters")]);
    let errors = errors(&edited(BOARD, "Notes", "Currency,€\nCurrency,$"), CARDS);
    assert_problems(&errors, &[(Cause::Value, "A16", "twice")]);
}
