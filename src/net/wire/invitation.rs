//! Where a host is, as one word that can be pasted into any chat.

use std::fmt;
use std::str::FromStr;

use iroh::EndpointAddr;
use iroh_tickets::{ParseError, Ticket};
use serde::{Deserialize, Serialize};

use crate::net::key::{MachineId, Secret};

/// Far more letters than an invitation has.
const MAX_LENGTH: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Invitation {
    pub(in crate::net) address: EndpointAddr,
    /// A game that was found nearby has none, and its host is asked.
    pub(in crate::net) pass: Option<Secret>,
}

impl Invitation {
    pub fn host(&self) -> MachineId {
        MachineId(self.address.id)
    }

    /// One that lets in only a machine that the host knows.
    pub fn without_its_pass(&self) -> Self {
        Self { pass: None, ..self.clone() }
    }

    pub fn has_a_relay(&self) -> bool {
        self.address.relay_urls().next().is_some()
    }
}

/// Each version of the format is a variant.
#[derive(Serialize, Deserialize)]
enum Versioned {
    First { address: EndpointAddr, pass: Option<[u8; 32]> },
}

impl Ticket for Invitation {
    const KIND: &'static str = "tycoon";

    fn encode_bytes(&self) -> Vec<u8> {
        let (address, pass) = (self.address.clone(), self.pass.map(|pass| pass.0));
        postcard::to_stdvec(&Versioned::First { address, pass }).expect("it is plain data")
    }

    fn decode_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        let Versioned::First { address, pass } = postcard::from_bytes(bytes)?;
        Ok(Self { address, pass: pass.map(Secret) })
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.encode_string())
    }
}

impl FromStr for Invitation {
    type Err = &'static str;

    /// Takes it as chats and mail leave it: among other words, in quotes, wrapped or capitalised.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.len() > MAX_LENGTH {
            return Err("that is far too long to be an invitation");
        }
        let text = text.to_ascii_lowercase();
        let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let (words, mut error) =
            (Vec::from_iter(words), "that is no invitation: one begins `tycoon`");
        for first in (0..words.len()).filter(|&it| words[it].starts_with(Self::KIND)).take(20) {
            error = "the invitation is cut short or changed, or is from a newer version";
            let mut wholes = (first..words.len()).take(50).map(|last| words[first..=last].concat());
            if let Some(invitation) = wholes.find_map(|it| Self::decode_string(&it).ok()) {
                return Ok(invitation);
            }
        }
        Err(error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::key::{Digest, Identity, Purpose};

    #[test]
    fn an_invitation_is_read_however_it_was_pasted() {
        let host = Identity::from_bytes([1; 32]);
        let address = EndpointAddr::new(host.machine().0).with_ip_addr(([127, 0, 0, 1], 7).into());
        let pass = Some(host.secret(Purpose::Invitation, Digest::of(&0)));
        let invitation = Invitation { address, pass };
        let text = invitation.to_string();
        let (start, end) = text.split_at(72);
        for pasted in [
            format!("\u{feff}{text}\r\n"),
            format!("Play Property Tycoon with me: “{text}”. See you!"),
            format!("> {start}\n> {end}"),
            text.to_uppercase(),
        ] {
            assert_eq!(pasted.parse(), Ok(invitation.clone()), "{pasted}");
        }
        assert!(start.parse::<Invitation>().unwrap_err().contains("cut short"));
        assert!("hello".parse::<Invitation>().unwrap_err().contains("no invitation"));
    }
}
