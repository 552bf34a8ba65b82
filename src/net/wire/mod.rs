//! The sockets, on a thread of their own. iroh encrypts all that they carry, between keys.

mod connection;
mod invitation;
#[cfg(feature = "gui")]
mod nearby;
mod reach;
#[cfg(test)]
mod tests;

use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use connection::{End, carry};
pub(crate) use invitation::Invitation;
use iroh::{Endpoint, EndpointAddr, Watcher};
#[cfg(feature = "gui")]
pub(crate) use nearby::{Lookout, Neighbour};
use reach::ALPN;
pub(crate) use reach::Reach;
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::key::{Identity, MachineId};
use super::message::Message;
use super::protocol::Input;

/// The most connections that a host has open, made or half made.
const MAX_CONNECTIONS: usize = 64;
/// How long one try to reach the host lasts, and the pause before the next.
const ONE_TRY: Duration = Duration::from_secs(8);
const BETWEEN_TRIES: Duration = Duration::from_millis(500);
/// How long a host waits for its relay, before it gives an invitation that does without.
const RELAY_PATIENCE: Duration = Duration::from_secs(10);
/// How long the last messages have to get through.
const CLOSING: Duration = Duration::from_secs(2);

/// Tells one of a machine's connections from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Serial(usize);

/// The way into a connection. To drop it is to hang up.
pub(super) type Outlet = mpsc::Sender<Vec<u8>>;

/// What reaches the protocol's thread.
pub(super) enum Event {
    /// Where this host can be reached, at first and whenever that changes.
    Address(EndpointAddr),
    Failed(String),
    Linked(MachineId, Serial, Outlet),
    /// The permit holds the sender back until this has been dealt with.
    Heard(MachineId, Serial, Box<Result<Message, String>>, OwnedSemaphorePermit),
    Lost(MachineId, Serial),
    /// A machine speaks this version of the protocol, which is not ours.
    OtherVersion(u32),
    /// From the person at this machine.
    Order(Box<Input>),
}

pub(super) enum Duty {
    /// With the words by which the game is listed nearby, if it is to be.
    Listen(Option<String>),
    Dial(EndpointAddr),
}

/// Some work with sockets. Dropping it ends the work, and waits for that.
pub(super) struct Wire(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Wire {
    fn spawn<Work: Future<Output = ()>>(
        work: impl FnOnce(oneshot::Receiver<()>) -> Work + Send + 'static,
    ) -> Result<Self, String> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| format!("cannot use the network: {error}"))?;
        let (stop, stopped) = oneshot::channel();
        let thread = thread::spawn(move || {
            runtime.block_on(work(stopped));
            runtime.shutdown_background();
        });
        Ok(Self(Some((stop, thread))))
    }

    pub fn open(
        identity: Identity,
        reach: Reach,
        duty: Duty,
        events: Sender<Event>,
    ) -> Result<Self, String> {
        Self::spawn(move |stopped| async move {
            let endpoint = match reach.bind(&identity, matches!(duty, Duty::Listen(_))).await {
                Ok(endpoint) => endpoint,
                Err(cause) => return drop(events.send(Event::Failed(cause))),
            };
            let mut connections = JoinSet::new();
            let work = async {
                match duty {
                    Duty::Listen(listing) => {
                        announce(&endpoint, listing.filter(|_| reach.goes_nearby()));
                        let addresses = tell_addresses(&endpoint, &reach, &events);
                        tokio::join!(addresses, listen(&endpoint, &mut connections, &events));
                    }
                    Duty::Dial(host) => {
                        dial(&endpoint, reach.ways_to(&host), &mut connections, &events).await;
                    }
                }
            };
            tokio::select! {
                () = work => {}
                _ = stopped => {}
            }
            let _ = timeout(CLOSING, connections.join_all()).await;
            let _ = timeout(CLOSING, endpoint.close()).await;
        })
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

#[cfg(feature = "gui")]
use nearby::announce;

/// Only the window can admit a neighbour, so the commands alone announce nothing.
#[cfg(not(feature = "gui"))]
fn announce(_: &Endpoint, _: Option<String>) {}

async fn tell_addresses(endpoint: &Endpoint, reach: &Reach, events: &Sender<Event>) {
    if reach.has_a_relay() {
        let is_online = timeout(RELAY_PATIENCE, endpoint.online()).await.is_ok();
        if !is_online && matches!(reach, Reach::RelayOnly(_)) {
            return drop(events.send(Event::Failed("the relay does not answer".to_owned())));
        }
    }
    let mut watcher = endpoint.watch_addr();
    let mut address = watcher.get();
    loop {
        if !address.is_empty() {
            let _ = events.send(Event::Address(address));
        }
        let Ok(next) = watcher.updated().await else { return };
        address = next;
    }
}

async fn listen(endpoint: &Endpoint, connections: &mut JoinSet<()>, events: &Sender<Event>) {
    while let Some(incoming) = endpoint.accept().await {
        while connections.try_join_next().is_some() {}
        if connections.len() >= MAX_CONNECTIONS {
            incoming.refuse();
            continue;
        }
        let events = events.clone();
        connections.spawn(async move {
            let Ok(connection) = incoming.await else { return };
            carry(connection, End::Host, events).await;
        });
    }
}

/// Connects to the host, and again each time that the connection is lost.
async fn dial(
    endpoint: &Endpoint,
    host: EndpointAddr,
    connections: &mut JoinSet<()>,
    events: &Sender<Event>,
) {
    if host.is_empty() {
        let cause = "the invitation and this machine's choice of relay leave no way to the host";
        return drop(events.send(Event::Failed(cause.to_owned())));
    }
    loop {
        if let Ok(Ok(connection)) = timeout(ONE_TRY, endpoint.connect(host.clone(), ALPN)).await {
            connections.spawn(carry(connection, End::Guest, events.clone()));
            connections.join_next().await;
        }
        sleep(BETWEEN_TRIES).await;
    }
}
