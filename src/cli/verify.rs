//! `tycoon verify`: runs the scenarios, the trials and the models, and reports on them.

use std::path::PathBuf;

use super::data::DataArgs;
use super::outcome::{Outcome, Status};
use super::report::ReportFile;
use super::terminal::{remark, say, say_json};
use crate::text::listed;
use crate::verify::{Depth, Report, Survey};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Also write the results as one printable page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Add the large models, which take about half an hour of processor time and 2.3 GB
    #[arg(long)]
    deep: bool,
    #[command(flatten)]
    data: DataArgs,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let file = arguments.report.as_deref().map(ReportFile::claim).transpose()?;
    let paths = arguments.data.paths();
    let mut survey = None;
    if !paths.is_empty() {
        let name = listed(paths.iter().map(|path| path.display().to_string()));
        survey = Some(Survey::of(&arguments.data.load()?.edition, name, &|line| remark(line)));
    }
    let remarks: Vec<_> = survey.iter().flat_map(Survey::remarks).collect();
    let report = Report::run(if arguments.deep { Depth::Deep } else { Depth::Ordinary }, &remark);
    let report = survey.into_iter().fold(report, Report::with);
    let faults = report.faults();
    if arguments.json {
        say_json(&report.json())?;
    } else {
        remarks.iter().try_for_each(say)?;
        faults.iter().try_for_each(|fault| say(format_args!("FAIL  {fault}")))?;
        for (figure, what) in report.summary() {
            say(format_args!("{figure:>12} {what}"))?;
        }
        say(if faults.is_empty() { "Passed." } else { "FAILED." })?;
    }
    file.map_or(Ok(()), |file| file.write(&report.html()))?;
    Ok(if faults.is_empty() { Status::Done } else { Status::Failed })
}
