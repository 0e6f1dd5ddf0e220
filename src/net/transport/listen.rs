//! Opens the endpoint of a hub, at an address or through a relay, and works out how guests reach it.

use std::net::{Ipv4Addr, SocketAddr};

use iroh::{Endpoint, SecretKey};
use tokio::time::timeout;

use super::code::{RoomCode, Secret};
use super::keys::common_key;
use super::relay::{self, OWN_RELAY};
use super::{DEFAULT_PORT, Network, endpoint, random};
use crate::net::fault::Trouble;
use crate::net::limits::LONGEST_GREETING;
use crate::net::packet::Introduction;

#[derive(Default)]
pub struct Hosting {
    /// The player whose one room it is. None is a room server, which has many and stops at a signal.
    pub host: Option<Introduction>,
    /// None is the usual port on every interface, or any port if that is taken.
    pub address: Option<SocketAddr>,
    /// Whether it is joined by a code, through a relay.
    pub has_code: bool,
    pub key: Option<SecretKey>,
}

/// What to tell those who are to join.
#[derive(Clone, Debug)]
pub struct Invitation {
    pub address: String,
    pub code: Option<String>,
}

pub async fn listen(hosting: &Hosting, network: &Network) -> Result<(Endpoint, Invitation), Trouble> {
    if hosting.has_code {
        return listen_at_relay(hosting, network).await;
    }
    let key = hosting.key.clone().unwrap_or_else(common_key);
    let bind = |address: SocketAddr| endpoint::bind(network, Some(key.clone()), Some(address), Vec::new());
    let endpoint = match hosting.address {
        Some(address) => bind(address).await?,
        None => match bind((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into()).await {
            Ok(endpoint) => endpoint,
            Err(_) => bind((Ipv4Addr::UNSPECIFIED, 0).into()).await?,
        },
    };
    let address = address_of(&endpoint, hosting);
    Ok((endpoint, Invitation { address, code: None }))
}

/// The nearest relay is kept, and the code names it.
async fn listen_at_relay(hosting: &Hosting, network: &Network) -> Result<(Endpoint, Invitation), Trouble> {
    let mut relays = relay::relays(network);
    // The player's own relay if there is one, and otherwise the public ones.
    relays.retain(|(number, _)| (*number == OWN_RELAY) == network.relay.is_some());
    if relays.is_empty() {
        return Err(Trouble::NoRelay);
    }
    let secret = Secret::from_bits(random());
    let urls = relays.iter().map(|(_, url)| url.clone()).collect();
    let endpoint = endpoint::bind(network, Some(secret.key()), hosting.address, urls).await?;
    timeout(LONGEST_GREETING.into(), endpoint.online()).await.or(Err(Trouble::NoRelay))?;
    let own = endpoint.addr();
    let (home, others): (Vec<_>, Vec<_>) = relays.iter().partition(|(_, url)| own.relay_urls().any(|home| home == url));
    for (_, url) in others {
        endpoint.remove_relay(url).await;
    }
    let code = RoomCode { relay: home.first().ok_or(Trouble::NoRelay)?.0, secret };
    let address = address_of(&endpoint, hosting);
    Ok((endpoint, Invitation { address, code: Some(code.to_string()) }))
}

/// A player is shown an address that the neighbours can reach, and a server states the one that it was given.
fn address_of(endpoint: &Endpoint, hosting: &Hosting) -> String {
    let shown = if hosting.host.is_some() { local_network_address(endpoint) } else { None };
    let address = shown.or(endpoint.bound_sockets().first().copied()).unwrap_or(endpoint::LOOPBACK);
    let has_own_key = hosting.has_code || hosting.key.is_some();
    if has_own_key { format!("{address}#{}", endpoint.id()) } else { address.to_string() }
}

/// One in 192.168.0.0/16 is preferred, since others are more often those of a VPN or of containers.
fn local_network_address(endpoint: &Endpoint) -> Option<SocketAddr> {
    let is_home_network = |address: &SocketAddr| address.to_string().starts_with("192.168.");
    endpoint.addr().ip_addrs().copied().filter(SocketAddr::is_ipv4).min_by_key(|address| !is_home_network(address))
}
