//! The keys of rooms that are joined by their address.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use data_encoding::HEXLOWER;
use iroh::SecretKey;

use crate::util::io::read_regular;
use crate::util::text;

/// The key of a room that has none of its own. It encrypts, but proves nothing about who answers.
pub fn common_key() -> SecretKey {
    SecretKey::from_bytes(b"ochimono: a key everybody knows.")
}

/// A server's own key, in hexadecimal. A new file can be read only by its owner.
pub fn read_or_make_key(path: &Path) -> Result<SecretKey> {
    if !path.exists() {
        let key = SecretKey::generate();
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        writeln!(options.write(true).create_new(true).open(path)?, "{}", HEXLOWER.encode(&key.to_bytes()))?;
        return Ok(key);
    }
    let text = text::decode(&read_regular(path, 1 << 10)?)?;
    text.trim().parse().context("not a key; expected 64 hexadecimal digits")
}
