//! A refusal says why, and cites the rule that a player would look up.

use property_tycoon::game::Seat;

use crate::play;

const OWNER: &str = "players boot cat spoon; given boot lapped; given cat lapped; \
    given boot cash 40; given boot owns 2 4 6 7 12 14 15 38 40; given cat owns 16; \
    given square 2 hotel; given square 4 houses 4; given square 38 houses 1; \
    given square 14 mortgaged";

/// The reason that the boot is refused each action, after the script.
fn reasons(script: &str, actions: &str) -> String {
    let game = play(script);
    let reason = |text: &str| {
        let refusal = game.view().check(Seat::First, text.parse().unwrap()).unwrap_err();
        format!("{text:<26}{:<10} {refusal}\n", refusal.rule())
    };
    actions.split("; ").map(reason).collect()
}

#[test]
fn each_reason_and_its_rule() {
    let after = |more: &str| format!("{OWNER}; {more}");
    let moments = [
        (
            "before the throw",
            OWNER.to_owned(),
            "buy; decline; bid 1; pass; draw; pay; use-card; stay; end; build 4; redeem 14; \
             demolish 2; mortgage 6; sell 6; accept; reject; trade cat 6 for 16",
        ),
        (
            "free to build",
            after("boot roll 4 6"),
            "roll 1 2; build 16; build 6; build 7; build 12; build 2; build 38; build 4; \
             demolish 16; demolish 4; demolish 7; mortgage 16; mortgage 14; mortgage 40; sell 16; \
             redeem 16; redeem 6; redeem 14; trade cat 6 for 16",
        ),
        (
            "trading property",
            after("option trading property; boot roll 4 6"),
            "trade boot 6 for 7; trade spoon 6 for 16; trade cat 6,£1 for 16; trade cat 9 for 16",
        ),
        (
            "trading cash",
            after("option trading cash; boot roll 4 6"),
            "trade cat £1 for £2; trade cat £41 for 16",
        ),
        (
            "after three offers",
            after("option trading cash; boot roll 4 6")
                + &"; boot trade cat £1 for 16; cat reject".repeat(3),
            "trade cat £1 for 16",
        ),
        ("offered a street", after("boot roll 3 5"), "buy; retire"),
        ("while the cat bids", after("boot roll 3 5; boot decline"), "bid 1"),
        (
            "in a tie",
            after("boot roll 3 5; boot decline; cat bid 9; boot bid 9; cat pass"),
            "bid 8; bid 41",
        ),
        ("sent to jail", after("given boot at 28; boot roll 1 2"), "pay; use-card"),
        ("after a lost vote", after("boot retire; cat reject"), "retire"),
        ("as a computer", after("computers boot"), "retire"),
        ("after the end", after("time-up"), "roll 1 2"),
    ];
    let told =
        moments.map(|(when, script, actions)| format!("# {when}\n{}", reasons(&script, actions)));
    insta::assert_snapshot!(told.join("\n"));
}
