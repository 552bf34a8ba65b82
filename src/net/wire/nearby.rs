//! Games on the same network, found by multicast DNS.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use iroh::Endpoint;
use iroh_mdns_address_lookup::{DiscoveryEvent, MdnsAddressLookup};
use n0_future::StreamExt;

use super::{Invitation, Wire};
use crate::net::key::{Identity, MachineId};
use crate::net::message::tidy_line;

const SERVICE: &str = "propertytycoon";
/// The most games that are listed, and the most letters in the words for one.
const MAX_LISTED: usize = 20;
const MAX_WORDS: usize = 60;

/// A game nearby.
#[derive(Clone, Debug)]
pub(crate) struct Neighbour {
    pub words: String,
    pub invitation: Invitation,
}

/// Lists a host's game. A network with no multicast still has invitations, so that is no failure.
pub(super) fn announce(endpoint: &Endpoint, words: Option<String>) {
    let Some(words) = words else { return };
    let mdns = MdnsAddressLookup::builder().service_name(SERVICE).build(endpoint.id());
    if let (Ok(mdns), Ok(services)) = (mdns, endpoint.address_lookup()) {
        let words: String = words.chars().take(MAX_WORDS).collect();
        endpoint.set_user_data_for_address_lookup(words.parse().ok());
        services.add(mdns);
    }
}

type Found = Result<BTreeMap<MachineId, Neighbour>, String>;

/// Looks for games, until it is dropped.
pub(crate) struct Lookout {
    found: Arc<Mutex<Found>>,
    _wire: Wire,
}

impl Lookout {
    /// `wake` is called, on another thread, whenever the list changes.
    pub fn start(identity: &Identity, wake: impl Fn() + Send + 'static) -> Result<Self, String> {
        let (me, found) = (identity.machine(), Arc::new(Mutex::new(Ok(BTreeMap::new()))));
        let shared = found.clone();
        let change = move |change: &dyn Fn(&mut Found)| {
            change(&mut shared.lock().unwrap_or_else(PoisonError::into_inner));
            wake();
        };
        let wire = Wire::spawn(move |mut stopped| async move {
            let builder = MdnsAddressLookup::builder().service_name(SERVICE).advertise(false);
            let Ok(mdns) = builder.build(me.0) else {
                return change(&|found| *found = Err("this network has no multicast".to_owned()));
            };
            let mut events = mdns.subscribe().await;
            while let Some(event) =
                tokio::select! { it = events.next() => it, _ = &mut stopped => None }
            {
                change(&|found| found.iter_mut().for_each(|games| note(games, &event)));
            }
        })?;
        Ok(Self { found, _wire: wire })
    }

    pub fn neighbours(&self) -> Result<Vec<Neighbour>, String> {
        let found = self.found.lock().unwrap_or_else(PoisonError::into_inner).clone();
        found.map(|games| games.into_values().collect())
    }
}

fn note(games: &mut BTreeMap<MachineId, Neighbour>, event: &DiscoveryEvent) {
    match event {
        DiscoveryEvent::Discovered { endpoint_info: info, .. } if games.len() < MAX_LISTED => {
            let words = tidy_line(info.user_data().map_or("A game", AsRef::as_ref));
            let words = words.chars().take(MAX_WORDS).collect();
            let invitation = Invitation { address: info.to_endpoint_addr(), pass: None };
            games.insert(invitation.host(), Neighbour { words, invitation });
        }
        DiscoveryEvent::Expired { endpoint_id } => drop(games.remove(&MachineId(*endpoint_id))),
        _ => {}
    }
}
