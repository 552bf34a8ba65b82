//! Cards in the wordings that people use. The cases are in wordings.txt.

use property_tycoon::edition::sheet::{Source, read};

use crate::support::BOARD;

/// What becomes of one card, in the form that wordings.txt uses.
fn outcome(description: &str, action: &str) -> String {
    let cards = format!(
        "Deck\tDescription\tAction\nLuck\t{description}\t{action}\nTwist of Fate\t-\tkeep\n"
    );
    match read(&[Source::new("board.csv", BOARD), Source::new("cards.tsv", cards)]) {
        Ok(loaded) => {
            let effect = loaded.edition.draft().decks[0].cards[0].effect.notation(&loaded.edition);
            if loaded.warnings.is_empty() { effect } else { format!("{effect} | warned") }
        }
        Err(problems) => format!("refused {problems}"),
    }
}

#[test]
fn each_wording_has_its_effect() {
    let mut wrong = Vec::new();
    let cases = include_str!("wordings.txt").lines();
    for case in cases.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let parts: Vec<_> = case.splitn(3, '|').map(str::trim).collect();
        let found = outcome(parts[0], parts[1]);
        let is_right = match parts[2].strip_prefix("refused ") {
            Some(reason) => found.starts_with("refused") && found.contains(reason),
            None => found == parts[2],
        };
        if !is_right {
            wrong.push(format!("{case}\n    but: {found}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
