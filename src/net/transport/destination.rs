//! Where a room is, as a player gives it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use iroh::PublicKey;

use super::code::{CodeError, RoomCode};
use crate::util::text::half_width;

pub const DEFAULT_PORT: u16 = 4617;

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Code(RoomCode),
    /// Any of the addresses may answer. Without a key, the common one is expected.
    Addresses(Vec<SocketAddr>, Option<PublicKey>),
    /// A host's name, which is yet to be looked up, and its port.
    Named(String, u16, Option<PublicKey>),
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum DestinationError {
    #[error(transparent)]
    Code(#[from] CodeError),
    #[error("expected an address such as 192.168.1.20:4617 or example.org:4617")]
    Address,
    #[error("what follows # is not a server's key")]
    Key,
}

impl Destination {
    /// In characters: the longest name of a host, a port and a key.
    pub const LONGEST: usize = 330;
}

impl DestinationError {
    pub fn is_mistyped_code(self) -> bool {
        self == Self::Code(CodeError::Mistyped)
    }
}

impl FromStr for Destination {
    type Err = DestinationError;

    /// What has no dot and no colon is a code.
    fn from_str(text: &str) -> Result<Self, DestinationError> {
        let text: String = text.trim().chars().take(Self::LONGEST + 1).map(half_width).collect();
        let (place, key) = match text.split_once('#') {
            Some((place, key)) => (place, Some(key.parse().or(Err(DestinationError::Key))?)),
            None if text.contains(['.', ':']) || text.eq_ignore_ascii_case("localhost") => (&text[..], None),
            None => return Ok(Self::Code(text.parse()?)),
        };
        let (host, port) = host_and_port(place)?;
        let ip = match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            // What a server prints when it listens on every address.
            Ok(ip) if ip.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
            Ok(ip) => ip,
            Err(_) if host.eq_ignore_ascii_case("localhost") => Ipv4Addr::LOCALHOST.into(),
            Err(_) if is_host_name(host) => return Ok(Self::Named(host.into(), port, key)),
            Err(_) => return Err(DestinationError::Address),
        };
        Ok(Self::Addresses(vec![SocketAddr::new(ip, port)], key))
    }
}

fn host_and_port(place: &str) -> Result<(&str, u16), DestinationError> {
    // The colons of a bare IPv6 address set off no port.
    let is_bare_address = place.parse::<IpAddr>().is_ok();
    match place.rsplit_once(':') {
        Some((host, port)) if !is_bare_address => {
            Ok((host, port.parse().ok().filter(|&port| port > 0).ok_or(DestinationError::Address)?))
        }
        _ => Ok((place, DEFAULT_PORT)),
    }
}

fn is_host_name(host: &str) -> bool {
    const LONGEST_DNS_NAME: usize = 253;
    host.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '.' | '-'))
        && host.contains(|letter: char| letter.is_ascii_alphabetic())
        && host.len() <= LONGEST_DNS_NAME
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_leave_out_its_port() {
        let spellings = [
            ("10.0.0.2:9", "10.0.0.2:9"),
            (" 10.0.0.2 ", "10.0.0.2:4617"),
            ("１０．０．０．２：９", "10.0.0.2:9"),
            ("[::1]:9", "[::1]:9"),
            ("::1", "[::1]:4617"),
            ("LocalHost", "127.0.0.1:4617"),
        ];
        for (text, address) in spellings {
            assert_eq!(text.parse(), Ok(Destination::Addresses(vec![address.parse().unwrap()], None)));
        }
        assert_eq!("rooms.example:9".parse(), Ok(Destination::Named("rooms.example".into(), 9, None)));
    }

    #[test]
    fn what_is_neither_an_address_nor_a_code_is_refused() {
        for text in ["10.0.0.2:0", "10.0.0.2:99999", "10.0.0.256", ":9", "a b.c", "http://a.b", &"a.".repeat(500)] {
            assert_eq!(text.parse::<Destination>(), Err(DestinationError::Address), "{text}");
        }
        assert_eq!("10.0.0.2#abc".parse::<Destination>(), Err(DestinationError::Key));
        assert_eq!("".parse::<Destination>(), Err(CodeError::Shape.into()));
    }
}
