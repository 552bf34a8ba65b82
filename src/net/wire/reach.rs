//! How far this machine's traffic goes.

use std::net::SocketAddr;
use std::time::Duration;

use iroh::endpoint::{QuicTransportConfig, VarInt, presets};
use iroh::{Endpoint, EndpointAddr, RelayMode, RelayUrl};

use crate::net::key::Identity;

pub(super) const ALPN: &[u8] = b"property-tycoon";
/// A connection is taken for lost after this much silence. A live one is never so quiet.
const SILENCE: Duration = Duration::from_secs(6);
const KEEP_ALIVE: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// This address, and nothing else.
    Only(SocketAddr),
    /// Each of this machine's networks, and no relay.
    Direct,
    /// Those, and a relay for when they do not serve. With no address, it is iroh's public ones.
    Relayed(Option<RelayUrl>),
    /// A relay alone, so that the other machines do not learn this one's address.
    RelayOnly(Option<RelayUrl>),
}

impl Reach {
    /// The relay that a person has named: `public`, or an address.
    pub fn relay(text: &str) -> Result<Option<RelayUrl>, String> {
        if text.trim().eq_ignore_ascii_case("public") {
            return Ok(None);
        }
        let url = text.trim().parse::<RelayUrl>().ok();
        let url = url.filter(|url| matches!(url.scheme(), "http" | "https"));
        url.map(Some).ok_or_else(|| "a relay's address begins https:// or http://".to_owned())
    }

    pub fn has_a_relay(&self) -> bool {
        matches!(self, Self::Relayed(_) | Self::RelayOnly(_))
    }

    /// Whether hosts are announced and looked for on the local network.
    pub fn goes_nearby(&self) -> bool {
        matches!(self, Self::Direct | Self::Relayed(_))
    }

    /// The ways to a host that this machine may use.
    pub(super) fn ways_to(&self, host: &EndpointAddr) -> EndpointAddr {
        let is_allowed = |way: &&iroh::TransportAddr| match self {
            Self::Only(_) | Self::Direct => way.is_ip(),
            Self::Relayed(_) => true,
            Self::RelayOnly(_) => way.is_relay(),
        };
        EndpointAddr::from_parts(host.id, host.addrs.iter().filter(is_allowed).cloned())
    }

    pub(super) async fn bind(
        &self,
        identity: &Identity,
        listens: bool,
    ) -> Result<Endpoint, String> {
        let transport = QuicTransportConfig::builder()
            .max_idle_timeout(SILENCE.try_into().ok())
            .keep_alive_interval(KEEP_ALIVE)
            .max_concurrent_bidi_streams(VarInt::from_u32(1))
            .max_concurrent_uni_streams(VarInt::from_u32(0))
            .datagram_receive_buffer_size(None);
        // The minimal preset has no relay and no look-up service, and so contacts nobody.
        let builder = Endpoint::builder(presets::Minimal)
            .secret_key(identity.0.clone())
            .transport_config(transport.build())
            .alpns(Vec::from_iter(listens.then(|| ALPN.to_vec())));
        let mode = |url: &Option<RelayUrl>| {
            url.clone().map_or(RelayMode::Default, |url| RelayMode::custom([url]))
        };
        let builder = match self {
            Self::Only(address) => builder
                .clear_ip_transports()
                .bind_addr(*address)
                .map_err(|error| format!("cannot listen on {address}: {error}"))?,
            Self::Direct => builder,
            Self::Relayed(url) => builder.relay_mode(mode(url)),
            Self::RelayOnly(url) => builder.clear_ip_transports().relay_mode(mode(url)),
        };
        builder.bind().await.map_err(|error| format!("cannot use the network: {error:#}"))
    }
}
