use super::*;
use crate::edition::Edition;
use crate::notation::Scenario;

const POSITION: &str = "players boot cat; given boot lapped; given boot owns 2 4 6; \
    given square 2 hotel; given square 4 houses 4; given square 6 mortgaged; given cat cash 20; \
    given cat jailed 2; given cat holds pot-luck 16; given parking 50";

fn game() -> Game {
    let scenario: Scenario = POSITION.replace(';', "\n").parse().unwrap();
    scenario.run(Edition::standard()).unwrap()
}

fn read(text: &str) -> Result<Claim, Mistake> {
    Claim::read(text, game().view())
}

#[track_caller]
fn assert_all(are_so: bool, formulas: &[&str]) {
    for formula in formulas {
        let claim = read(&format!("sometimes {formula}")).unwrap();
        assert_eq!(claim.sought.is_so(&game(), 7), are_so, "{formula}");
    }
}

#[test]
fn a_number_may_follow_a_comparison() {
    assert_all(
        true,
        &["cat cash 20", "cat cash<=20", "cat cash >= £20", "cat cash < 21", "cat cash > 19"],
    );
    assert_all(
        false,
        &["cat cash 21", "cat cash < 20", "cat cash > 20", "parking < 0", "round ≥ 8"],
    );
    assert_all(
        true,
        &["boot worth > 1,500", "cat at > 10", "cat jailed < 9", "cat holds = 1", "round 7"],
    );
    assert_all(true, &["square 2 houses > 4", "square 4 houses <= 4"]);
    assert_all(false, &["square 2 houses 4", "square 2 houses 0", "square 4 hotel"]);
}

#[test]
fn not_binds_before_and_and_that_before_or() {
    assert_all(true, &["boot lapped or cat out and cat lapped", "not cat out and boot lapped"]);
    assert_all(false, &["(boot lapped or cat out) and cat lapped", "not(cat out or boot lapped)"]);
    assert_all(true, &["boot owns 6, 4 2 and square 6 mortgaged", "not not state Turn"]);
}

#[test]
fn each_fact_has_its_own_someone() {
    assert_all(
        true,
        &["someone jailed 2 and someone free", "everyone cash > 0", "waiting someone roll"],
    );
    assert_all(false, &["everyone lapped", "someone out", "winner someone", "winner everyone"]);
}

#[test]
fn the_facts_that_a_scenario_can_only_give_can_be_claimed() {
    assert_all(true, &["turn boot", "cat holds pot-luck 16", "deck pot-luck 1 2"]);
    assert_all(
        false,
        &["turn cat", "boot holds pot-luck 16", "cat holds pot-luck 15", "state Auction"],
    );
}

#[test]
fn a_claim_may_be_typed_carelessly() {
    let clean = read("never square 40 hotel").unwrap();
    for text in
        ["  Never\tSQUARE  40\nhotel. ", "“never square 40 hotel”", "never ((square 40 hotel))"]
    {
        assert_eq!(read(text).unwrap().sought, clean.sought, "{text}");
    }
    assert!(Claim::EXAMPLES.iter().all(|example| read(example).is_ok()));
}

#[test]
fn a_slip_is_pointed_at_and_put_right() {
    for (text, column, meant) in [
        ("nevr cat out", 1, "never cat out"),
        ("cat out", 1, "sometimes cat out"),
        ("never sqare 40 hotel", 7, "never square 40 hotel"),
        ("never square 40 hotle", 17, "never square 40 hotel"),
        ("never bot cahs < 5", 7, "never boot cahs < 5"),
        ("never boot cahs < 5", 12, "never boot cash < 5"),
        ("never cat bankrupt", 11, "never cat out"),
        ("never anyone out", 7, "never someone out"),
        ("never waiting evryone debt", 15, "never waiting everyone debt"),
        ("never waiting cat dept", 19, "never waiting cat debt"),
        ("never boot owns 2 adn cat out", 19, "never boot owns 2 and cat out"),
        ("never boot cash > 5 && cat out", 21, "never boot cash > 5 and cat out"),
        ("never boot cash => 5", 17, "never boot cash >= 5"),
        ("never state auctoin", 13, "never state Auction"),
        ("never (cat out or boot out", 27, "never (cat out or boot out)"),
    ] {
        let mistake = read(text).unwrap_err();
        assert_eq!(
            (mistake.column(), mistake.correction.as_deref()),
            (column, Some(meant)),
            "{text}"
        );
    }
}

#[test]
fn other_mistakes_have_their_place_and_cause() {
    for (text, column, cause) in [
        ("", 1, "expected `always`, `never` or `sometimes`, but found the end of the claim"),
        ("never cat out and", 18, "expected a token"),
        ("never cat out)", 14, "expected `and`, `or` or the end of the claim"),
        ("never boot cash and cat out", 17, "expected whole pounds"),
        ("never boot cash < -1", 19, "expected a whole number"),
        ("never spoon out", 7, "the spoon is not at this table"),
        ("never square 41 hotel", 7, "there is no square 41 on a board of 40"),
        ("never deck luck 1", 7, "there is no deck `luck`"),
        ("never boot owns > 2", 17, "no number to compare"),
        ("never state Bankrupt", 13, "expected `Playing` or"),
        (&format!("never {}", "(".repeat(999)), 57, "at most 50 deep"),
        (&"é ".repeat(9_999), 2_001, "at most 2000 characters"),
    ] {
        let mistake = read(text).unwrap_err();
        assert!(mistake.cause.contains(cause) && mistake.column() == column, "{mistake}");
    }
    let shown = read("never 猫\u{1b} out").unwrap_err().to_string();
    assert!(shown.contains("\n  never 猫\\u{1b} out\n        ^^^^^^^^\n"), "{shown}");
}

#[test]
fn no_jumble_of_words_panics_or_loses_the_text() {
    let words =
        "never not and or ( ) < >= ≤ someone winner boot cash owns holds deck square 2 2,x İ , £";
    let words: Vec<_> = words.split(' ').collect();
    let (game, mut lot) = (game(), crate::dice::Generator::new(crate::dice::Seed(1)));
    for _ in 0..5_000 {
        let jumble: Vec<_> = (0..lot.below(7)).filter_map(|_| lot.pick(&words).copied()).collect();
        let text = format!("always {}", jumble.join(" "));
        if let Err(mistake) = Claim::read(&text, game.view()) {
            assert_eq!(mistake.parts.concat(), text.trim());
        }
    }
}
