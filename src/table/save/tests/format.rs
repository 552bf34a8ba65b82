//! What a save holds, and that its spelling never changes.

use std::collections::BTreeSet;

use super::super::records::Position;
use super::*;
use crate::edition::{Card, DeckId, Effect, Money, SquareId};
use crate::game::{Action, Game, Prompt, Seat, Snapshot};

/// A way to each thing that a game can wait for, and to each form that its record takes.
fn phases() -> Vec<Table> {
    let edition = Edition::standard();
    let card = |test: fn(&Effect) -> bool| {
        let number = edition.deck(DeckId::new(0)).cards.iter().position(|card| test(&card.effect));
        format!("given deck pot-luck {}", number.unwrap() + 1)
    };
    let choice = card(|effect| matches!(effect, Effect::FineOrDraw(..)));
    let birthday = card(|effect| matches!(effect, Effect::CollectEach(_)));
    let keep = card(|effect| *effect == Effect::Keep).replace("deck", "boot holds");
    let poor = "given boot cash 0;given boot owns 40";
    let auction = "boot roll 1 2;boot decline;cat bid 30";
    let scripts = [
        &keep,
        "boot roll 1 2",
        auction,
        &format!("{auction};spoon bid 30;boot pass"),
        &format!("{choice};boot roll 1 1"),
        &format!("{poor};{choice};boot roll 1 1;boot pay"),
        &format!("{poor};boot roll 1 3"),
        &format!("{poor};given cat owns 4;boot roll 1 2"),
        &format!("given cat cash 0;given cat owns 4;{birthday};boot roll 1 1"),
        "given boot at 28;boot roll 1 2",
        "given boot owns 2 4 6;given square 6 mortgaged;boot roll 4 6;boot build 2",
        "given boot owns 2;given cat owns 7;boot roll 4 6;boot trade cat 2,£100 for 7",
        "boot retire;cat accept",
        "boot roll 4 6;boot retire",
        "given spoon out;boot retire;cat accept",
        "boot roll 4 6;time-up;boot end;cat roll 4 6;cat end;spoon roll 4 6;spoon end",
    ];
    let lapped = |script: &str| {
        let tokens = ["boot", "cat", "spoon"].into_iter();
        let playing = tokens.filter(|token| !script.contains(&format!("{token} out")));
        playing.map(|token| format!("given {token} lapped;")).collect::<String>() + script
    };
    scripts.map(|script| people(&lapped(script))).into()
}

/// The same for what only a house rule waits for.
fn house_phases() -> Vec<Table> {
    let open = "option auctions open;boot roll 1 2;boot decline";
    let prisoner = "option jail doubles;given boot cash 0;given boot owns 40;given boot jailed 1";
    let haggle = "option haggling on;given cat owns 7;boot roll 4 6;boot trade cat £1 for 7;\
                  cat trade boot 7 for £900";
    let scripts = [
        open,
        &format!("{open};cat bid 30;spoon pass"),
        prisoner,
        &format!("{prisoner};boot stay"),
        &format!("{prisoner};boot stay;boot retire"),
        &format!("{prisoner};boot stay;boot roll 1 2"),
        haggle,
        &format!("{haggle};boot trade cat £2 for 7"),
        "option ending first;given boot cash 0;boot roll 1 3",
    ];
    scripts.map(|script| people(&format!("option lap free;{script}"))).into()
}

#[test]
fn a_turn_to_miss_and_a_throw_to_come_are_kept() {
    let script = "players boot cat spoon;boot roll 2 2;boot end;boot roll 3 4".replace(';', "\n");
    let edition = Edition::built_in("tiny-turns").unwrap();
    let game = script.parse::<Scenario>().unwrap().run(edition).unwrap();
    let table = Table::around(game, &plan(&Brain::Person), Seed(1), Generator::new(Seed(1)));
    let again = reopened(&saved(&table));
    assert_same(&table, &again);
    let view = again.view();
    assert!(view.misses_next_turn(Seat::First) && view.throw_is_due());
    assert_eq!((view.doubles(), view.doubles_in_turn()), (0, 1));
}

#[test]
fn a_game_resumes_in_every_phase_and_goes_on_the_same_way() {
    let mut words = BTreeSet::new();
    for mut table in phases().into_iter().chain(house_phases()) {
        let word = table.view().waiting().map_or("over", |waiting| waiting.prompt.word());
        words.insert(word);
        let bytes = saved(&table);
        assert!(
            String::from_utf8_lossy(&bytes).contains(&format!("position {{\"waiting\":\"{word}\""))
        );
        let mut again = reopened(&bytes);
        for _ in 0..20 {
            assert_same(&table, &again);
            play_one(&mut table);
            play_one(&mut again);
        }
    }
    let all = ["roll", "offer", "bid", "choice", "debt", "jail", "manage", "trade", "vote", "over"];
    assert_eq!(words, all.into());
}

#[test]
fn every_phase_is_spelled_as_in_format_1() {
    let spell = |table: &Table| serde_json::to_string(&Position::of(&table.game().snapshot()));
    let spelled: Vec<_> = phases().iter().map(|table| spell(table).unwrap()).collect();
    let frozen = include_str!("../../../../tests/saves/version-1-positions.jsonl");
    assert_eq!(spelled.len(), frozen.lines().count());
    spelled.iter().zip(frozen.lines()).for_each(|(spelled, frozen)| assert_eq!(spelled, frozen));
}

#[test]
fn every_phase_is_restored_from_a_snapshot_of_version_1_and_a_later_version_is_refused() {
    let frozen = include_str!("../../../../tests/saves/snapshots-1.jsonl");
    assert_eq!(phases().len(), frozen.lines().count());
    for (table, line) in phases().iter().zip(frozen.lines()) {
        let snapshot = serde_json::from_str(line).unwrap();
        assert_eq!(&Game::restore(Edition::standard(), &snapshot).unwrap(), table.game());
        let later =
            serde_json::from_str::<Snapshot>(&line.replace(r#""version":1"#, r#""version":2"#));
        assert!(later.unwrap_err().to_string().contains("cannot read version 2"));
    }
}

#[test]
fn the_frozen_sample_opens_as_it_was_saved() {
    let mut table = reopened(SAMPLE.as_bytes());
    assert_eq!(String::from_utf8(saved(&table)).unwrap(), SAMPLE.replace('\r', ""));
    assert_eq!(table.summary().to_string(), "Ada, Zoë \"Z\" and Ivy · Round 11, 31 min left");
    let prompt = table.view().waiting().unwrap().prompt;
    assert!(matches!(prompt, Prompt::Bid { square, .. } if Some(square) == SquareId::at(10)));
    assert_eq!(table.dice.throw().faces(), [4, 6]);
}

#[test]
fn reopening_after_every_decision_changes_nothing_that_any_computer_does() {
    for (seed, &kind) in (0..).zip(AgentKind::ALL) {
        let (mut straight, mut broken) = (computers(kind, seed, 60), computers(kind, seed, 60));
        for _ in 0..60 {
            play_one(&mut straight);
            // Saved while the agent is away thinking, as when a window is closed then.
            broken.begin_thought();
            broken = reopened(&saved(&broken));
            play_one(&mut broken);
        }
        assert_same(&straight, &broken);
    }
}

#[test]
fn a_save_holds_its_own_edition_whatever_the_sums() {
    let mut draft = Edition::standard().draft().clone();
    draft.starting_cash = Money::LIMIT;
    draft.squares[1].name = "Line\nend 00000000\r\n~redo 0 0".into();
    draft.decks[0].cards = vec![Card::new("Jackpot", Effect::Collect(Money::LIMIT))];
    let edition = std::sync::Arc::new(Edition::new(draft).unwrap());
    for &kind in AgentKind::ALL {
        let mut table = Table::new(edition.clone(), &plan(&Brain::Agent(kind)), Seed(2)).unwrap();
        (0..200).for_each(|_| play_one(&mut table));
        assert_same(&table, &reopened(&saved(&table)));
    }
}

#[test]
fn a_bot_is_never_started_from_a_save() {
    let mut table = computers(AgentKind::Buyer, 1, 5);
    table.sitters[2].brain = Brain::Bot("python3 my_bot.py".into());
    let text = String::from_utf8(saved(&table)).unwrap();
    assert!(!text.contains("my_bot"));
    let forged = resealed(text.replace("\"bot\"", "\"exec:python3 my_bot.py\"").as_bytes());
    for (bytes, reason) in [(text.as_bytes(), "an outside program"), (&forged, "a computer that")] {
        let (again, notices) = (reopened(bytes), restore::game(bytes).unwrap().notices);
        assert_eq!(again.sitters()[2].brain, Brain::Agent(AgentKind::Buyer));
        assert!(
            matches!(&notices[..], [one] if one.starts_with(&format!("Ivy was played by {reason}")))
        );
    }
}

#[test]
fn updates_add_up_to_the_whole_and_are_no_larger_late_in_a_game() {
    let mut table = people("given boot lapped;given boot owns 2 4;boot roll 4 6");
    let (mut text, mut revision) = (Text::default(), None);
    let mut rewritten = |table: &Table, compare: bool| {
        let unchanged = text.apply(table.update(revision.replace(table.revision())));
        let bytes = text.within_limit().unwrap();
        assert!(!compare || bytes == saved(table));
        bytes.len() - unchanged
    };
    for action in ["build 2", "build 4"] {
        act(&mut table, action);
        rewritten(&table, true);
    }
    table.undo();
    rewritten(&table, true);
    table.undo();
    act(&mut table, "mortgage 4");
    rewritten(&table, true);
    table.history.condense(1, None);
    rewritten(&table, true);
    // People who take only the harmless action buy nothing, and so play for ever.
    while table.round() < 5000 {
        play_one(&mut table);
        assert!(rewritten(&table, table.round() < 5) < 2500);
    }
    rewritten(&table, true);
    assert_same(&table, &reopened(&saved(&table)));
}

#[test]
fn a_bid_and_an_offer_larger_than_anyone_may_type_are_read_back() {
    let rich = "given boot lapped;given cat lapped;given cat owns 7;given boot cash 1000000000";
    let mut table = people(&format!("{rich};given boot at 40;boot roll 1 3;boot decline;cat pass"));
    let sum = Money::LIMIT + Money::new(1);
    table.act(Seat::First, Action::Bid(sum)).unwrap();
    assert_same(&table, &reopened(&saved(&table)));

    let mut table = people(&format!("{rich};given boot at 40;boot roll 5 6"));
    let Ok(Action::Trade(mut offer)) = "trade cat £1 for 7".parse() else {
        panic!("it is a trade")
    };
    offer.give.cash = sum;
    table.act(Seat::First, Action::Trade(offer)).unwrap();
    assert_same(&table, &reopened(&saved(&table)));
}

#[test]
fn every_position_of_whole_games_reopens() {
    for seed in 0..4 {
        let mut plan = plan(&Brain::Agent(AgentKind::Random));
        plan.options.rounds = std::num::NonZeroU32::new(15);
        let mut table = Table::new(Edition::standard(), &plan, Seed(seed)).unwrap();
        while table.view().verdict().is_none() {
            play_one(&mut table);
            assert_same(&table, &reopened(&saved(&table)));
        }
    }
}

#[test]
fn a_save_keeps_the_sign_and_the_pictures_that_its_edition_had() {
    let town = crate::edition::sheet::load(&["tests/samples/town-1.edition".into()]).unwrap();
    let mut table = Table::new(town.edition.clone(), &plan(&Brain::Person), Seed(1)).unwrap();
    table.pictures = town.pictures.clone();
    let again = reopened(&saved(&table));
    assert_eq!((again.view().edition(), &again.pictures), (&town.edition, &town.pictures));
    assert_eq!(again.pictures.len(), 2);
}

#[cfg(feature = "gui")]
#[test]
fn a_branch_from_an_auction_keeps_its_round_and_its_sealed_bids_and_is_saved_whole() {
    let mut table = people("given boot lapped;given cat lapped;boot roll 1 2;boot decline");
    act(&mut table, "bid 77");
    let then = table.game().clone();
    act(&mut table, "pass");
    let mut branch = table.branch(&then, 9, &["bid 76".parse().unwrap()], Seed(2));
    assert_eq!((branch.round(), branch.view().cash(crate::game::Seat::Second).pounds()), (9, 1423));
    while branch.round() < 11 {
        let waiting = branch.view().waiting().unwrap();
        branch.act(waiting.seat, crate::agent::harmless(branch.view(), waiting)).unwrap();
    }
    assert_eq!(saved(&reopened(&saved(&branch))), saved(&branch));
}
