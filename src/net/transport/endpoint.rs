//! Makes iroh's endpoints. Its defaults reach public name servers and relays, so none of them is used.

use std::fs::File;
use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use data_encoding::HEXLOWER;
use iroh::defaults::prod;
use iroh::dns::DnsResolver;
use iroh::endpoint::{NetReportConfig, QuicTransportConfig, presets};
use iroh::{Endpoint, RelayMode, RelayUrl, SecretKey};

use super::Network;
use crate::net::fault::Trouble;
use crate::util::io::{open_regular, read_all};

/// The same in every version, so that a mismatch can be explained.
pub const ALPN: &[u8] = b"ochimono";
/// The code with which a client closes its connection when it leaves, as opposed to moving to another.
pub const LEAVING: u32 = 1;
pub const LOOPBACK: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

/// For a room that is known only by its address. It encrypts, but proves nothing about who answers.
pub fn common_key() -> SecretKey {
    SecretKey::from_bytes(b"ochimono: a key everybody knows.")
}

/// A server's own, in hexadecimal. A new file can be read only by its owner.
pub fn read_or_make_key(path: &Path) -> Result<SecretKey> {
    if !path.exists() {
        let key = SecretKey::generate();
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        writeln!(options.write(true).create_new(true).open(path)?, "{}", HEXLOWER.encode(&key.to_bytes()))?;
        return Ok(key);
    }
    let text = crate::util::text::decode(&read_all(open_regular(path)?, 1 << 10)?)?;
    text.trim().parse().context("not a key; expected 64 hexadecimal digits")
}

/// None for `auto` or nothing, which are the public ones.
pub fn parse_relay(text: &str) -> Result<Option<String>> {
    let text = text.trim();
    if text.is_empty() || text.eq_ignore_ascii_case("auto") {
        return Ok(None);
    }
    let is_url = text.parse::<RelayUrl>().is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
    ensure!(is_url && text.len() <= 300, "expected auto, or an address such as https://relay.example.org");
    Ok(Some(text.into()))
}

/// Those that a room may use, each with the number that names it in a code.
pub fn relays(network: &Network) -> Vec<(u8, RelayUrl)> {
    let own = network.relay.as_ref().and_then(|text| text.parse::<RelayUrl>().ok()).map(|url| (0, url));
    let public =
        [prod::default_na_east_relay, prod::default_na_west_relay, prod::default_eu_relay, prod::default_ap_relay];
    let all = own.into_iter().chain((1..).zip(public.map(|relay| relay().url)));
    all.filter(|(_, url)| !network.is_confined || url.host_str() == Some("127.0.0.1")).collect()
}

pub fn cannot_connect(cause: impl std::fmt::Display) -> Trouble {
    Trouble::CannotConnect(format!("{cause:#}"))
}

pub fn check_reach(network: &Network, address: SocketAddr) -> Result<(), Trouble> {
    if network.is_confined && address.ip() != LOOPBACK.ip() {
        return Err(cannot_connect(format!("OCHIMONO_NETWORK allows only 127.0.0.1, not {}", address.ip())));
    }
    Ok(())
}

/// Only datagrams, few of which are kept, since an old one is worth nothing.
///
/// Asking for fewer acknowledgements would save packets, but noq 1.6 can panic as it writes that request.
fn transport_config() -> QuicTransportConfig {
    QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(0u32.into())
        .max_concurrent_uni_streams(0u32.into())
        .datagram_receive_buffer_size(Some(64 << 10))
        .datagram_send_buffer_size(8 << 10)
        .mtu_discovery_config(None)
        .initial_rtt(Duration::from_millis(100))
        .build()
}

/// With no address it takes a free port on every interface that it may. Only one with a key accepts connections.
pub async fn bind(
    network: &Network,
    key: Option<SecretKey>,
    address: Option<SocketAddr>,
    relays: Vec<RelayUrl>,
) -> Result<Endpoint, Trouble> {
    let mut names = DnsResolver::builder().disable_fallback();
    if !relays.is_empty() && !network.is_confined {
        names = names.with_system_defaults();
    }
    let mut reports = NetReportConfig::default();
    reports.captive_portal_check = false;
    let mut builder = Endpoint::builder(presets::Minimal)
        .relay_mode(if relays.is_empty() { RelayMode::Disabled } else { RelayMode::custom(relays) })
        .dns_resolver(names.build())
        .net_report_config(reports)
        .transport_config(transport_config());
    if let Some(mut address) = address.or(network.is_confined.then_some(LOOPBACK)) {
        if network.is_confined && address.ip().is_unspecified() {
            address.set_ip(LOOPBACK.ip());
        }
        check_reach(network, address)?;
        builder = builder.clear_ip_transports().bind_addr(address).map_err(cannot_connect)?;
    }
    if let Some(key) = key {
        builder = builder.secret_key(key).alpns(vec![ALPN.into()]);
    }
    builder.bind().await.map_err(|cause| cannot_connect(anyhow::Error::new(cause).root_cause()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::task::Waker;

    #[test]
    fn a_confined_program_has_no_relay_but_its_own_on_loopback() {
        let numbers = |relay: Option<&str>| {
            let network = Network::new(Waker::default()).with_relay(relay.map(String::from));
            Vec::from_iter(relays(&network).into_iter().map(|(number, _)| number))
        };
        assert_eq!(numbers(Some("http://127.0.0.1:3340")), [0]);
        for relay in
            [None, Some("https://relay.example"), Some("http://127.0.0.1.example"), Some("http://127.0.0.1@a.example")]
        {
            assert!(numbers(relay).is_empty());
        }
    }
}
