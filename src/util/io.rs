//! Reading within a size limit, and warning on standard error.

use std::fmt::Display;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Reads a file, or standard input for `-`. One of over `limit` bytes is refused.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>> {
    if path == Path::new("-") {
        return read_all(std::io::stdin(), limit).context("standard input");
    }
    let read = || read_all(File::open(path)?, limit);
    read().with_context(|| path.display().to_string())
}

/// Refuses a pipe or a device, since opening or reading one can wait for ever.
pub fn open_regular(path: &Path) -> Result<File> {
    ensure!(path.metadata()?.is_file(), "not a regular file");
    Ok(File::open(path)?)
}

/// Reads a regular file. One of over `limit` bytes is refused.
pub fn read_regular(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_all(open_regular(path)?, limit)
}

pub fn read_all(source: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    let (figure, unit) = if limit < 1 << 20 { (limit >> 10, "KB") } else { (limit >> 20, "MB") };
    ensure!(bytes.len() as u64 <= limit, "too large; the limit is {figure} {unit}");
    Ok(bytes)
}

/// Writes to standard error, which may be closed; `eprintln!` would panic then.
pub fn warn(message: impl Display) {
    writeln!(std::io::stderr(), "ochimono: {message}").ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_the_limit() {
        for (limit, words) in [(256 << 10, "256 KB"), (1 << 20, "1 MB")] {
            assert_eq!(read_all(std::io::repeat(0).take(limit), limit).unwrap().len() as u64, limit);
            assert!(read_all(std::io::repeat(0), limit).unwrap_err().to_string().ends_with(words));
        }
    }
}
