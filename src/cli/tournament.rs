//! `tycoon tournament`: a round robin on shared dice.

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use super::columns::Columns;
use super::outcome::{Outcome, Status};
use super::report::ReportFile;
use super::series::{
    MAX_GAMES, Progress, SeriesArgs, failure, patience, score_cells, stop_on_ctrl_c, warn_of_faults,
};
use super::terminal::{remark, say, say_json};
use crate::competition::{
    Competition, CompetitionError, Competitor, Journal, NO_SANDBOX, Results, submissions,
};
use crate::sim::{Standing, Standings};
use crate::text::counted;

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A folder of bots, each a file or a folder. They are not sandboxed
    #[arg(required_unless_present = "agents")]
    folder: Option<PathBuf>,
    /// The entrants, or more of them, with commas between: built-in agents by name, or a bot as
    /// exec:COMMAND
    #[arg(long, value_name = "LIST")]
    agents: Option<String>,
    /// How many games each table plays, rounded up to a multiple of its seats
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// How many play at a table
    #[arg(long, value_name = "N", default_value_t = 2)]
    seats: usize,
    /// Write the ranking, the faults and games to replay, as one page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Keep the finished matches here until the end, so that the same command goes on after a
    /// stop [default: beside the report]
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// The time that a bot from the folder has for all its answers in one game
    #[arg(long, value_name = "SECONDS", value_parser = patience, default_value = "10")]
    game_timeout: Duration,
    #[command(flatten)]
    series: SeriesArgs,
}

impl Arguments {
    fn journal(&self) -> Option<PathBuf> {
        let beside = || Some(self.report.as_ref()?.with_added_extension("journal"));
        self.journal.clone().or_else(beside)
    }

    fn competition(&self) -> Result<Competition, Box<dyn Error>> {
        let mut competitors = Vec::new();
        if let Some(folder) = &self.folder {
            let journal = self.journal();
            let outputs = Vec::from_iter(self.report.iter().chain(&journal).map(PathBuf::as_path));
            competitors.extend(submissions(folder, &outputs)?.into_iter().map(Competitor::from));
        }
        for entrant in self.series.entrants(self.agents.as_deref().unwrap_or_default())? {
            competitors.push(Competitor::invited(entrant)?);
        }
        let mut terms = self.series.simulation(Vec::new())?;
        terms.games = self.games;
        let (patience, allowance) = (self.series.patience(), self.game_timeout);
        Competition::new(competitors, terms, self.seats, patience, allowance).map_err(Into::into)
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let (competition, journal_path) = (arguments.competition()?, arguments.journal());
    if arguments.report.is_some() && arguments.report == journal_path {
        return Err("--report and --journal name the same file".into());
    }
    let report = arguments.report.as_deref().map(ReportFile::claim).transpose()?;
    let mut journal =
        journal_path.as_ref().map(|it| Journal::open(it, &competition)).transpose()?;
    if arguments.folder.is_some() {
        remark(NO_SANDBOX);
    }
    if let Some(kept) = journal.as_ref().map(Journal::matches).filter(|&kept| kept > 0) {
        remark(format_args!("going on from the journal, which has {}", counted(kept, "result")));
    }
    let (mut progress, stop) = (Progress::new(), stop_on_ctrl_c());
    let results = competition.run(journal.as_mut(), stop, |played, of| progress.show(played, of));
    drop(progress);
    let results = match results {
        Err(CompetitionError::Simulation(error)) => return failure(error),
        other => other?,
    };
    report.map(|report| report.write(&competition.page(&results, stop))).transpose()?;
    print(&results, arguments)?;
    match journal.zip(journal_path) {
        Some((_, path)) if stop.load(std::sync::atomic::Ordering::Relaxed) => {
            remark(format_args!("the same command will go on from {}", path.display()));
        }
        Some((journal, _)) => journal.discard()?,
        None => {}
    }
    Ok(Status::Done)
}

fn print(
    results @ Results { standings, troubles }: &Results,
    arguments: &Arguments,
) -> std::io::Result<()> {
    let Standings { games, seed, interrupted, ranking, matches } = standings;
    if *interrupted {
        remark(format_args!("stopped after {games} games: not all have met the same opponents"));
    }
    warn_of_faults(ranking.iter().map(|standing| &standing.agent));
    for trouble in troubles {
        if let Some(why) = &trouble.dossier.withdrawn {
            remark(format_args!("warning: {} is withdrawn: {why}", trouble.name));
        }
    }
    if arguments.series.json {
        return say_json(results);
    }
    say(format_args!("Matches: {}. Games: {games}, from seed {seed}.\n", matches.len()))?;
    say(table(ranking).to_string().trim_end())?;
    if arguments.seats == 2 && ranking.len() > 2 {
        say(format_args!("\n{}", head_to_head(standings).to_string().trim_end()))?;
    }
    Ok(())
}

fn label(rank: usize, standing: &Standing) -> String {
    format!("{rank}. {}", standing.agent.name)
}

fn table(ranking: &[Standing]) -> Columns {
    let mut table = Columns::new(["Agent", "Games", "Wins", "Share", "95% interval", "Faults"]);
    for (rank, standing @ Standing { games, agent, .. }) in (1..).zip(ranking) {
        let [share, interval] = score_cells(agent.score);
        let (wins, faults) = (format!("{:.1}", agent.score.wins), agent.faults.to_string());
        table.row([label(rank, standing), games.to_string(), wins, share, interval, faults]);
    }
    table
}

fn head_to_head(standings @ Standings { ranking, .. }: &Standings) -> Columns {
    let ranks = (1..=ranking.len()).map(|rank| format!("{rank}."));
    let mut table = Columns::new(["Share against".to_owned()].into_iter().chain(ranks));
    for (rank, own) in (1..).zip(ranking) {
        let cells = ranking.iter().map(|rival| {
            let score = standings.between(own.entry, rival.entry);
            score.map_or("–".to_owned(), |score| format!("{:.1}%", score.share * 100.0))
        });
        table.row([label(rank, own)].into_iter().chain(cells));
    }
    table
}
