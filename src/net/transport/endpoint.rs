//! Makes iroh's endpoints. Its defaults reach public name servers and relays, so none of them is used.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use iroh::dns::DnsResolver;
use iroh::endpoint::{NetReportConfig, QuicTransportConfig, presets};
use iroh::{Endpoint, RelayMode, RelayUrl, SecretKey};

use super::Network;
use crate::net::fault::Trouble;

/// The same in every version, so that a mismatch can be explained.
pub const ALPN: &[u8] = b"ochimono";
/// The code with which a client closes its connection when it leaves, as opposed to moving to another.
pub const LEAVING: u32 = 1;
pub const LOOPBACK: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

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
    let default_address = network.is_confined.then_some(LOOPBACK);
    if let Some(mut address) = address.or(default_address) {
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
