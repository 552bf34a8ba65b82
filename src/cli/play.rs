//! `tycoon` with no command: the window.

use super::data::DataArgs;
use super::outcome::Outcome;
use crate::dice::Seed;

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A saved game, a scenario, an edition's file, a diagram or an exercise's folder to open
    file: Option<std::path::PathBuf>,
    #[command(flatten)]
    data: DataArgs,
    /// Fix the dice and the decks; without it they come from the system
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// In play across machines, use this address and nothing else, such as 127.0.0.1:0
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<std::net::SocketAddr>,
}

#[cfg(feature = "gui")]
pub(super) fn run(arguments: &Arguments) -> Outcome {
    use crate::app;

    let file = arguments.file.as_deref();
    let bundle = file.filter(|file| crate::edition::bundle::is_bundle(file));
    let (edition, data) = arguments.data.and(bundle).load_for_window()?;
    let (folder, listen) = (crate::settings::data_folder(), arguments.listen);
    let launch = app::Launch { edition, data, seed: arguments.seed, folder, listen };
    app::run(launch, file.filter(|_| bundle.is_none()))?;
    Ok(super::outcome::Status::Done)
}

#[cfg(not(feature = "gui"))]
pub(super) fn run(_: &Arguments) -> Outcome {
    Err("this build has no window; `tycoon --help` lists the commands that need none".into())
}
