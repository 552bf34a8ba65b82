//! The checker leans on `Game::validate`, so here it is shown positions that are just wrong.

use property_tycoon::game::{Breach, Game, Snapshot};
use serde_json::Value;

use crate::play;

const TABLE: &str = "players boot cat spoon goblet; given boot lapped; given cat lapped; \
    given spoon lapped; given goblet out; given boot owns 2 4 7; given cat owns 16";

/// Restores the game after a script, with edits such as `/players/0/cash=5` made to its snapshot.
fn restored(script: &str, edits: &str) -> Result<Game, Breach> {
    let game = play(&format!("{TABLE}; {script}"));
    let mut stored = serde_json::to_value(game.snapshot()).unwrap();
    for (pointer, value) in edits.split_whitespace().map(|edit| edit.split_once('=').unwrap()) {
        *stored.pointer_mut(pointer).expect(pointer) =
            serde_json::from_str::<Value>(value).unwrap();
    }
    let snapshot: Snapshot = serde_json::from_value(stored).unwrap();
    Game::restore(game.view().edition().clone(), &snapshot)
}

/// Each line is some edits, `=>`, and the breach that they make, or `fine`.
fn judge(script: &str, cases: &str) {
    assert_eq!(restored(script, ""), Ok(play(&format!("{TABLE}; {script}"))));
    for (edits, expected) in cases.lines().filter_map(|case| case.split_once("=>")) {
        let found =
            restored(script, edits).map_or_else(|why| format!("{why:?}"), |_| "fine".into());
        assert_eq!(found, expected.trim(), "after `{script}`, with {}", edits.trim());
    }
}

#[test]
fn players_and_property() {
    judge(
        "",
        r#"/players/1/token="boot"                     => SharedToken(Boot)
        /players/1/at=41                               => OffBoard(Cat)
        /players/1/lapped=false                        => OwnsUnlapped(Cat)
        /players/3/cash=1                              => LeaverHasAssets(Goblet)
        /players/3/owns=[6]                            => LeaverHasAssets(Goblet)
        /players/3/jailed=1 /players/3/at=11           => LeaverHasAssets(Goblet)
        /players/3/holds=[{"deck":0,"index":15}]       => LeaverHasAssets(Goblet)
        /players/1/jailed=1                            => ImpossibleSentence(Cat)
        /players/1/jailed=3 /players/1/at=11           => ImpossibleSentence(Cat)
        /players/1/jailed=2 /players/1/at=11           => fine
        /players/1/owns=[5]                            => NotAProperty(#5)
        /players/1/owns=[7]                            => TwoOwners(#7)
        /mortgaged=[6]                                 => MortgagedToNobody(#6)
        /buildings=[[7,1]]                             => BuiltOnBrokenGroup(#7)
        /buildings=[[38,1]]                            => BuiltOnBrokenGroup(#38)
        /buildings=[[13,1]] /players/1/owns=[13,29]    => BuiltOnBrokenGroup(#13)
        /buildings=[[2,1]] /mortgaged=[4]              => BuiltOnBrokenGroup(#2)
        /buildings=[[2,2]]                             => UnevenBuildings(#2)
        /buildings=[[2,2],[4,1]]                       => fine"#,
    );
}

#[test]
fn cards() {
    judge(
        "given cat holds pot-luck 16",
        r#"/decks/0/3=2                                => CardsAstray
        /decks/0/3=16                                  => CardsAstray
        /decks/1=[0,1,2]                               => CardsAstray
        /decks=[]                                      => CardsAstray
        /players/1/holds=[]                            => CardsAstray
        /players/0/holds=[{"deck":0,"index":15}]       => CardsAstray
        /players/0/holds=[{"deck":2,"index":0}]        => CardsAstray
        /players/1/holds/0/index=3 /decks/0/3=15       => CardsAstray
        /decks/0/3=2 /decks/0/2=3                      => fine"#,
    );
}

#[test]
fn turns_and_rounds() {
    judge(
        "option rounds 3",
        r#"/round=0                                    => ImpossibleRound
        /round=4                                       => ImpossibleRound
        /round=3                                       => fine
        /turn="fourth"                                 => ImpossibleTurn(Goblet)
        /turn="fifth"                                  => ImpossiblePhase
        /players/0/jailed=1 /players/0/at=11           => ImpossibleTurn(Boot)
        /doubles=2 /offers=3                           => fine
        /doubles=3                                     => ImpossiblePhase
        /doubles=3 /waiting="jail" /players/0/at=11    => fine
        /doubles=4 /waiting="jail" /players/0/at=11    => ImpossiblePhase
        /waiting="jail"                                => ImpossiblePhase
        /offers=4                                      => ImpossiblePhase
        /time_is_up=true                               => ImpossiblePhase
        /time_is_up=true /round_begun=true             => fine"#,
    );
}

#[test]
fn offers_and_auctions() {
    judge(
        "boot roll 2 3",
        r#"/players/0/at=16                            => ImpossiblePhase
        /players/0/at=5                                => ImpossiblePhase
        /players/0/lapped=false /players/0/owns=[]     => ImpossiblePhase"#,
    );
    judge(
        "boot roll 2 3; boot decline; cat bid 100",
        r#"/players/0/at=16                            => ImpossiblePhase
        /players/1/cash=100                            => fine
        /players/1/cash=99                             => ImpossiblePhase
        /players/2/cash=0                              => ImpossiblePhase
        /players/2/lapped=false                        => ImpossiblePhase
        /waiting/bid/bids/3=1                          => ImpossiblePhase
        /waiting/bid/to_ask=["fourth"]                 => ImpossiblePhase
        /waiting/bid/to_ask=[]                         => ImpossiblePhase"#,
    );
}

#[test]
fn choices_and_debts() {
    judge(
        "given deck pot-luck 10; boot roll 1 1",
        r#"/waiting/choice/total=1                     => ImpossiblePhase
        /waiting/choice/total=13                       => ImpossiblePhase
        /waiting/choice/draws=8                        => fine
        /waiting/choice/draws=9                        => ImpossiblePhase
        /waiting/choice/card/index=0                   => ImpossiblePhase
        /waiting/choice/card/index=16                  => ImpossiblePhase"#,
    );
    judge(
        "given boot cash 0; boot roll 1 3",
        r#"/waiting/debt/amount=221                    => ImpossiblePhase
        /players/0/cash=200                            => ImpossiblePhase
        /players/0/at=6                                => ImpossiblePhase
        /waiting/debt/queue=["second"]                 => ImpossiblePhase
        /waiting/debt/creditor={"player":"first"}      => ImpossiblePhase
        /waiting/debt/creditor={"player":"fourth"}     => ImpossiblePhase"#,
    );
    judge(
        "given cat cash 0; given deck pot-luck 15; boot roll 1 1",
        r#"/waiting/debt/queue=["second"]              => ImpossiblePhase
        /waiting/debt/queue=["fourth"]                 => ImpossiblePhase
        /waiting/debt/charge/card/index=16             => ImpossiblePhase"#,
    );
}

#[test]
fn trades_votes_and_verdicts() {
    judge(
        "option trading property; boot roll 4 6; boot trade cat 7 for 16",
        r#"/waiting/trade/to="boot"                    => ImpossiblePhase
        /waiting/trade/to="hatstand"                   => ImpossiblePhase
        /waiting/trade/take/squares=[6]                => ImpossiblePhase
        /options/trading="off"                         => ImpossiblePhase"#,
    );
    judge(
        "boot retire",
        r#"/players/0/control="computer"               => ImpossiblePhase
        /players/1/control="computer"                  => ImpossiblePhase
        /waiting/vote/to_ask=["first"]                 => ImpossiblePhase"#,
    );
    judge(
        "time-up",
        r#"/waiting/over/winners=["second"]            => ImpossiblePhase
        /waiting/over/ending="last-player"             => ImpossiblePhase"#,
    );
}
