//! Keys, signatures and commitments. The sums are iroh's Ed25519 and BLAKE3.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::{fmt, fs};

use iroh_base::{PublicKey, SecretKey};
use serde::{Deserialize, Serialize};

/// The file, in the data folder, that holds a machine's key.
const KEY_FILE: &str = "machine.key";
/// What the key follows in that file. The number is the format's version.
const KEY_HEADING: &str = "property-tycoon key 1 ";

/// What a machine is known by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct MachineId(pub PublicKey);

/// A hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Digest(#[serde(with = "hex")] [u8; 32]);

/// A number that only one machine knows until it is revealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Secret(#[serde(with = "hex")] pub(super) [u8; 32]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Signature(#[serde(with = "hex")] [u8; 64]);

/// What a secret is for. Those for different purposes are unrelated.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) enum Purpose {
    Draw,
    Bid,
    Invitation,
}

/// This machine's key.
#[derive(Clone, Debug)]
pub(crate) struct Identity(pub(super) SecretKey);

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("all that is hashed or signed is plain JSON")
}

impl Digest {
    pub fn of(value: &impl Serialize) -> Self {
        Self(blake3::hash(&json(value)).into())
    }

    /// Its first eight bytes.
    pub fn number(self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|index| self.0[index]))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl Secret {
    /// The commitment to it, which gives nothing away and which no other secret fits.
    pub fn lock(self) -> Digest {
        Digest::of(&("lock", self))
    }

    /// Hides a number behind the secret, or brings back one that is hidden.
    pub fn mask(self, number: u64) -> u64 {
        number ^ Digest::of(&("mask", self)).number()
    }
}

impl MachineId {
    pub fn signed(self, value: &impl Serialize, signature: Signature) -> bool {
        self.0.verify(&json(value), &iroh_base::Signature::from_bytes(&signature.0)).is_ok()
    }
}

impl Identity {
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes.into())
    }

    /// The key in a data folder. One is made at the first use, for its owner alone to read.
    pub fn kept_in(folder: &Path) -> Result<Self, String> {
        let path = folder.join(KEY_FILE);
        let text = crate::file::read(&path, 1024).or_else(|error| match error.kind() {
            ErrorKind::NotFound => make_key(folder, &path).and_then(|()| fs::read(&path)),
            _ => Err(error),
        });
        let key = text.map_err(|error| error.to_string()).and_then(|text| {
            let text = crate::text::decoded(&text).0;
            let digits = text.trim().strip_prefix(KEY_HEADING).unwrap_or_default();
            hex::FromHex::from_hex(digits).map_err(|_| "it is damaged, or newer".to_owned())
        });
        key.map(Self::from_bytes)
            .map_err(|cause| format!("cannot use the key in {}: {cause}", path.display()))
    }

    pub fn machine(&self) -> MachineId {
        MachineId(self.0.public())
    }

    pub fn sign(&self, value: &impl Serialize) -> Signature {
        Signature(self.0.sign(&json(value)).to_bytes())
    }

    /// This machine's secret for an occasion. It is worked out and not stored, so a machine that
    /// has lost all but its key can still keep its commitments.
    pub fn secret(&self, purpose: Purpose, occasion: Digest) -> Secret {
        let key = blake3::derive_key("property-tycoon secrets 1", &self.0.to_bytes());
        Secret(blake3::keyed_hash(&key, &json(&(purpose, occasion))).into())
    }
}

fn make_key(folder: &Path, path: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // A temporary file is private from the moment that it is made.
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(draft, "{KEY_HEADING}{}", hex::encode(SecretKey::generate().to_bytes()))?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        // Another process may have made one meanwhile, and then that is the key.
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_made_once_is_private_and_is_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (home, path) = (folder.path().join("new"), folder.path().join("new").join(KEY_FILE));
        let machine = Identity::kept_in(&home).unwrap().machine();
        assert_eq!(Identity::kept_in(&home).unwrap().machine(), machine);
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0);
        }
        fs::write(&path, "rubbish").unwrap();
        assert!(Identity::kept_in(&home).unwrap_err().contains("damaged"));
        assert_eq!(fs::read(&path).unwrap(), b"rubbish");

        fs::write(&path, include_bytes!("../../tests/samples/machine-1.key")).unwrap();
        let frozen = Identity::kept_in(&home).unwrap();
        assert_eq!(frozen.machine(), Identity::from_bytes([1; 32]).machine());
    }
}
