//! `tycoon join`.

use std::time::{Duration, Instant};

use super::{Shared, agent, identity};
use crate::cli::outcome::Outcome;
use crate::net::{Cast, Invitation, Part, Stage};
use crate::table::save::{self, Restored};

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The invitation's text
    invite: String,
    /// What plays the seat: an agent's name, or exec:COMMAND
    #[arg(long, value_name = "NAME", required_unless_present = "watch")]
    agent: Option<String>,
    /// What the seat is called [default: what the host calls it]
    #[arg(long)]
    name: Option<String>,
    /// Take no seat, and only follow the game
    #[arg(long, conflicts_with_all = ["agent", "name"])]
    watch: bool,
    /// Give up when the host has not answered for so long
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    patience: u64,
    #[command(flatten)]
    shared: Shared,
}

pub(in crate::cli) fn run(arguments: &Arguments) -> Outcome {
    let invitation: Invitation = arguments.invite.parse()?;
    let own = arguments.agent.as_deref().map(agent).transpose()?;
    let names = Vec::from_iter(own.as_ref().map(|_| arguments.name.clone().unwrap_or_default()));
    let cast = Cast { own: Vec::from_iter(own), ..Cast::default() };
    // An earlier save may hold entries that a new host lacks, and holds any host to its word.
    let saved = arguments.shared.save.as_deref().and_then(|file| save::load(file).ok());
    let minutes = match saved.map(|opened| opened.game) {
        Some(Restored::Shared(minutes)) => Some(*minutes),
        Some(Restored::Tycoon(_) | Restored::Bunco(_)) | None => None,
    };
    let hint = match invitation.has_a_relay() && arguments.shared.relay.is_none() {
        true => "; the invitation names a relay, which only --relay would use",
        false => "",
    };
    let part = Part::Join { invitation, names, watches: arguments.watch, minutes };
    let mut last_heard = Instant::now();
    arguments.shared.play((identity()?, part, cast), Duration::ZERO, |_, status| {
        let node = &status.node;
        if !matches!(node.stage(), Stage::Dialling | Stage::Knocking) {
            last_heard = Instant::now();
        }
        let seats = node.room().map_or(0, |room| room.charter.terms.seats_of(node.me()).count());
        if seats > usize::from(!arguments.watch) {
            return Err("this machine has seats in that game that no agent is given for".into());
        }
        let has_waited = last_heard.elapsed().as_secs() >= arguments.patience.max(1);
        Ok(has_waited.then(|| format!("the host does not answer{hint}")))
    })
}
