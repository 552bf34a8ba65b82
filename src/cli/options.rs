//! The flags that choose a game's options.

use std::num::NonZeroU32;

use crate::game::{Bidders, Options, Row, Setting, Trading};
use crate::sim::Simulation;

#[derive(Debug, clap::Args)]
pub(super) struct OptionArgs {
    /// The round after which a game is decided by worth [default: 500]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroU32>,
    /// What players may offer one another [default: off]
    #[arg(long, value_enum)]
    trading: Option<Trading>,
    /// Who takes part in an auction [default: all]
    #[arg(long, value_enum)]
    bidders: Option<Bidders>,
    #[arg(long = "option", value_name = "\"OPTION VALUE\"", help = HELP, long_help = long_help())]
    settings: Vec<Setting>,
}

const HELP: &str = "An option as a scenario spells it, such as \"trading cash\"; may be repeated";

fn long_help() -> String {
    let entry = |row: &Row| format!("\n\n{}\n  {} ({})", usage(row), row.help, row.rule);
    let entries: String = Row::ALL.iter().map(entry).collect();
    format!("{HELP}. The first value is the default, but these games need a round limit.{entries}")
}

/// `trading off|property|cash`, `rounds none|N`.
fn usage(row: &Row) -> String {
    let words = match row.range {
        Some(_) => vec![row.values[0].word, "N"],
        None => row.values.iter().map(|value| value.word).collect(),
    };
    format!("{} {}", row.word, words.join("|"))
}

impl OptionArgs {
    /// The options of a simulation, unless one has been given two values.
    pub fn options(&self) -> Result<Options, String> {
        self.laid_over(Options { rounds: Some(Simulation::ROUNDS), ..Options::default() })
    }

    /// These options, but for those that the flags set.
    pub fn laid_over(&self, mut options: Options) -> Result<Options, String> {
        self.settings.iter().for_each(|&setting| options.set(setting));
        options.rounds = self.rounds.or(options.rounds);
        options.trading = self.trading.unwrap_or(options.trading);
        options.bidders = self.bidders.unwrap_or(options.bidders);
        for &asked in &self.settings {
            let held = asked.row.setting_in(options);
            if held != asked {
                return Err(format!("the flags ask for both `{asked}` and `{held}`"));
            }
        }
        Ok(options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_docs_have_the_table_of_options() {
        let line = |row: &Row| {
            format!("| `{}` | {} | {} |", usage(row).replace('|', "\\|"), row.rule, row.help)
        };
        let page = include_str!("../../docs/scenarios.md").lines();
        let rows = page.skip_while(|line| !line.starts_with("| option |")).skip(2);
        let written: Vec<_> = rows.take_while(|line| !line.is_empty()).collect();
        assert_eq!(written, Row::ALL.iter().map(line).collect::<Vec<_>>());
    }
}
