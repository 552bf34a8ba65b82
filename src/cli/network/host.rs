//! `tycoon host`.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{Shared, agent, identity};
use crate::agent::{AgentKind, split_list};
use crate::bunco::Sides;
use crate::cli::data::DataArgs;
use crate::cli::options::OptionArgs;
use crate::cli::outcome::Outcome;
use crate::game::Token;
use crate::net::{
    Cast, Chair, Holder, Identity, Input, Invitation, Part, Place, Rules, Stage, Terms,
};
use crate::table::Plan;
use crate::table::save::{self, Restored};
use crate::text::capitalised;

/// The tokens, in the order that seats take them.
const TOKENS: [Token; 6] =
    [Token::Boot, Token::Cat, Token::Spoon, Token::Goblet, Token::Hatstand, Token::Smartphone];

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The seats in order: `guest`, an agent's name or exec:COMMAND, as in guest,guest,buyer
    #[arg(long, value_name = "LIST", required_unless_present = "resume")]
    seats: Option<String>,
    /// Host the rest of a game from anybody's save of it
    #[arg(long, value_name = "SAVE")]
    #[arg(conflicts_with_all = ["seats", "bunco", "OptionArgs", "DataArgs"])]
    resume: Option<PathBuf>,
    /// What plays this machine's own seat in that game
    #[arg(long, value_name = "NAME", conflicts_with = "seats")]
    agent: Option<String>,
    /// Write the invitation here
    #[arg(long, value_name = "FILE")]
    invite: PathBuf,
    /// The least time between actions
    #[arg(long, value_name = "MS", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=60_000))]
    pace: u64,
    /// Let a computer stand in for a machine that holds the table up for so long [default: wait]
    #[arg(long, value_name = "SECONDS")]
    stand_in: Option<u64>,
    /// Play Bunco, with dice of so many sides
    #[arg(long, value_name = "SIDES", conflicts_with_all = ["OptionArgs", "DataArgs", "scenario"])]
    bunco: Option<Sides>,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    shared: Shared,
}

pub(in crate::cli) fn run(arguments: &Arguments) -> Outcome {
    let identity = identity()?;
    let (part, cast) = match &arguments.resume {
        Some(file) => resumed(file, arguments.agent.as_deref(), &identity)?,
        None => new_game(arguments)?,
    };
    let is_filled = arguments.invite.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    if (is_filled && save::is_save(&arguments.invite))
        || arguments.shared.save.as_ref() == Some(&arguments.invite)
    {
        return Err(
            format!("--invite would replace the save {}", arguments.invite.display()).into()
        );
    }
    // Whatever waits for the file must not find the last game's invitation in it.
    let old = crate::file::read(&arguments.invite, 10_000).unwrap_or_default();
    if String::from_utf8_lossy(&old).parse::<Invitation>().is_ok() {
        std::fs::remove_file(&arguments.invite)?;
    }
    let (mut written, mut last_step) = (None, Instant::now());
    let pace = Duration::from_millis(arguments.pace);
    arguments.shared.play((identity, part, cast), pace, |link, status| {
        let node = &status.node;
        if let Some(invitation) =
            status.invitation.as_ref().filter(|&it| Some(it) != written.as_ref())
        {
            write_invitation(&arguments.invite, invitation)
                .map_err(|cause| format!("cannot write {}: {cause}", arguments.invite.display()))?;
            written = Some(invitation.clone());
        }
        let is_full = node.room().is_some_and(|room| room.charter.terms.open_seats() == 0);
        if node.stage() == Stage::Inviting && is_full && written.is_some() {
            link.order(Input::Start);
        }
        let held_up = status.still_since.max(last_step).elapsed();
        if arguments.stand_in.is_some_and(|seconds| held_up.as_secs() >= seconds.max(1)) {
            last_step = Instant::now();
            match node.stage() {
                Stage::Gathering => link.order(Input::Start),
                _ => node.awaited().into_iter().for_each(|it| link.order(Input::StandIn(it))),
            }
        }
        Ok(None)
    })
}

/// The file appears whole, for whatever is waiting for it, and only its owner may read it.
fn write_invitation(path: &Path, invitation: &Invitation) -> std::io::Result<()> {
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return std::fs::write(path, format!("{invitation}\n"));
    }
    let mut draft = tempfile::NamedTempFile::new_in(std::path::absolute(path)?.with_file_name(""))?;
    writeln!(draft, "{invitation}")?;
    draft.persist(path)?;
    Ok(())
}

fn new_game(arguments: &Arguments) -> Result<(Part, Cast), Box<dyn Error>> {
    let seats = split_list(arguments.seats.as_deref().unwrap_or_default()).map(str::trim);
    let seats = Vec::from_iter(seats.filter(|name| !name.is_empty()));
    let (rules, most) = match arguments.bunco {
        Some(sides) => (Rules::Bunco(sides), 10),
        None => {
            let plan = Plan { options: arguments.options.options()?, ..Plan::default() };
            (Rules::tycoon(arguments.data.load()?.edition, &plan), TOKENS.len())
        }
    };
    if !(2..=most).contains(&seats.len()) {
        return Err(format!("--seats needs 2 to {most} seats, not {}", seats.len()).into());
    }
    let (mut chairs, mut cast) = (Vec::new(), Cast::default());
    for (place, name) in seats.into_iter().enumerate() {
        let holder = if name.eq_ignore_ascii_case("guest") {
            Holder::Open
        } else {
            cast.computers.insert(Place(place), agent(name)?);
            AgentKind::named(name).map_or(Holder::BOT, Holder::Computer)
        };
        let token = TOKENS.get(place).copied().filter(|_| arguments.bunco.is_none());
        let name = token.map_or(format!("Player {}", place + 1), capitalised);
        chairs.push(Chair { name, token, holder });
    }
    Ok((Part::Host(Terms { rules, chairs }), cast))
}

fn resumed(
    file: &Path,
    own: Option<&str>,
    identity: &Identity,
) -> Result<(Part, Cast), Box<dyn Error>> {
    let Restored::Shared(minutes) = save::load(file)?.game else {
        return Err(format!("{} is not of a game across machines", file.display()).into());
    };
    let mut cast = Cast::default();
    for _ in minutes.charter().terms.seats_of(identity.machine()).filter(|_| !minutes.is_over()) {
        cast.own.push(agent(own.ok_or("this machine has a seat in that game: give --agent")?)?);
    }
    Ok((Part::Resume(*minutes), cast))
}
