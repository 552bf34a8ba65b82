//! One game, as the terminal tells it under each of the four display settings.

use crate::Rule;
use crate::bunco::{Players, Shown, Sides, Table, transcript};
use crate::dice::Seed;
use crate::verify::evidence::Evidence;

/// What `tycoon bunco --players Ann,Bo --seed 1` prints, with these further flags.
const SNAPSHOTS: [(&str, &str); 4] = [
    ("", include_str!("../../bunco/transcripts/neither.txt")),
    ("--show-rolls", include_str!("../../bunco/transcripts/rolls.txt")),
    ("--show-rounds", include_str!("../../bunco/transcripts/rounds.txt")),
    ("--show-rolls --show-rounds", include_str!("../../bunco/transcripts/both.txt")),
];

pub(super) fn evidence() -> Evidence {
    let mut evidence = Evidence {
        name: "bunco-display",
        title: "The two display options are separate, and the game ends with figures and winners"
            .to_owned(),
        rules: vec![Rule::Bunco10, Rule::Bunco11],
        ..Evidence::default()
    };
    for (flags, snapshot) in SNAPSHOTS {
        let shown = Shown { rolls: flags.contains("rolls"), rounds: flags.contains("rounds") };
        let players = Players::new(["Ann", "Bo"]).expect("two names make a table");
        let mut table = Table::new(players, Sides::SIX, Seed(1));
        let lines = transcript::play_out(&mut table, shown);

        let with = |words| lines.iter().filter(|line| line.contains(words)).count();
        let (throws, tables) = (with(" round score "), with("Rounds won"));
        let is_as_chosen = throws == if shown.rolls { table.rolls().len() } else { 0 }
            && tables == if shown.rounds { 6 + 1 } else { 1 };
        let is_snapshot = lines.iter().eq(snapshot.lines());
        let result = format!(
            "Throws shown: {throws} of {}. Tables of figures: {tables}. The {} lines {} the snapshot.",
            table.rolls().len(),
            lines.len(),
            if is_snapshot { "match" } else { "differ from" },
        );
        let command = format!("tycoon bunco --players Ann,Bo --seed 1 {flags}");
        evidence.record(command.trim_end(), result, is_as_chosen && is_snapshot);
    }
    evidence
}
