//! A client's connection, which dials again by itself when the hub has been silent.

use std::net::SocketAddr;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use iroh::endpoint::{Connection, ConnectionError};
use iroh::{Endpoint, EndpointAddr, TransportAddr};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

use super::endpoint::{self, ALPN, LEAVING, LOOPBACK, cannot_connect, check_reach};
use super::keys::common_key;
use super::pipe::{HubEvent, HubSender, LinkEvent, Pipe, QUEUE_LENGTH, WakingSender};
use super::relay::relays;
use super::{Destination, Network};
use crate::net::fault::Trouble;
use crate::net::hub::ConnectionId;
use crate::net::limits::{AWAY_AFTER, LONGEST_GREETING};
use crate::util::task::Waker;

/// QUIC waits ever longer between tries, so a new attempt finds a link that has come back sooner than an old one.
const LONGEST_REDIAL: Duration = Duration::from_millis(1500);
const SEND_QUEUE_LENGTH: usize = 256;

/// Where a link sends its packets.
enum Outlet {
    Remote(mpsc::Sender<Vec<u8>>),
    Local(HubSender, ConnectionId),
}

/// Dropping it leaves the room.
pub struct Link {
    outlet: Outlet,
    events: Receiver<LinkEvent>,
}

impl Link {
    pub fn dial(destination: Destination, network: &Network) -> Self {
        #[cfg(test)]
        if let Some(hub_sender) = &network.test_hub {
            return Self::local(hub_sender.clone(), network.waker.clone());
        }
        let (inbox, events) = WakingSender::new(network.waker.clone());
        let (outlet, packets) = mpsc::channel(SEND_QUEUE_LENGTH);
        let own_network = network.clone();
        network.spawn(async move {
            let result = visit(destination, own_network, packets, &inbox).await;
            if let Err(trouble) = result {
                inbox.put(LinkEvent::Failed(trouble));
            }
        });
        Self { outlet: Outlet::Remote(outlet), events }
    }

    /// A link to a hub in this program.
    pub(super) fn local(hub_sender: HubSender, waker: Waker) -> Self {
        let (inbox, events) = WakingSender::new(waker);
        let connection = hub_sender.next_connection();
        hub_sender.events.try_send(HubEvent::Connected(connection, Pipe::Local(inbox))).ok();
        Self { outlet: Outlet::Local(hub_sender, connection), events }
    }

    pub fn send(&self, packet: Vec<u8>) {
        match &self.outlet {
            Outlet::Remote(packets) => _ = packets.try_send(packet),
            Outlet::Local(hub_sender, connection) => {
                _ = hub_sender.events.try_send(HubEvent::Packet(*connection, packet))
            }
        }
    }

    /// At most one queue's worth, so that a flood cannot keep the caller here.
    pub fn arrivals(&self) -> impl Iterator<Item = LinkEvent> {
        self.events.try_iter().take(QUEUE_LENGTH)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Outlet::Local(hub_sender, connection) = &self.outlet {
            hub_sender.events.try_send(HubEvent::Left(*connection)).ok();
        }
    }
}

/// It ends once `packets` is closed, or the hub has sent its last.
async fn visit(
    destination: Destination,
    network: Network,
    mut packets: mpsc::Receiver<Vec<u8>>,
    inbox: &WakingSender<LinkEvent>,
) -> Result<(), Trouble> {
    let connecting = timeout(LONGEST_GREETING.into(), connect(destination, &network));
    let (endpoint, hub, connection) = tokio::select! {
        connected = connecting => connected.or(Err(Trouble::NoAnswer))??,
        // A client sends nothing before it is connected, so this means that the link was dropped.
        _ = packets.recv() => return Ok(()),
    };
    inbox.put(LinkEvent::Connected);
    let connection = carry(connection, &endpoint, hub, packets, inbox).await;
    connection.close(LEAVING.into(), &[]);
    endpoint.close().await;
    Ok(())
}

async fn connect(destination: Destination, network: &Network) -> Result<(Endpoint, EndpointAddr, Connection), Trouble> {
    let hub = locate(destination, network).await?;
    let is_on_this_machine = hub.ip_addrs().map(SocketAddr::ip).eq([LOOPBACK.ip()]);
    let urls = hub.relay_urls().cloned().collect();
    let endpoint = endpoint::bind(network, None, is_on_this_machine.then_some(LOOPBACK), urls).await?;
    let connection = endpoint.connect(hub.clone(), ALPN).await.or(Err(Trouble::NoAnswer))?;
    Ok((endpoint, hub, connection))
}

async fn locate(destination: Destination, network: &Network) -> Result<EndpointAddr, Trouble> {
    let (addresses, key) = match destination {
        Destination::Code(code) => {
            let named = relays(network).into_iter().find(|(number, _)| *number == code.relay);
            let (_, relay) = named.ok_or(Trouble::NoRelay)?;
            return Ok(EndpointAddr::new(code.secret.key().public()).with_relay_url(relay));
        }
        Destination::Addresses(addresses, key) => (addresses, key),
        Destination::Named(..) if network.is_confined => {
            return Err(cannot_connect("OCHIMONO_NETWORK allows only 127.0.0.1, and looks up no names"));
        }
        Destination::Named(host, port, key) => {
            (tokio::net::lookup_host((host, port)).await.map_err(cannot_connect)?.collect(), key)
        }
    };
    addresses.iter().try_for_each(|&address| check_reach(network, address))?;
    let key = key.unwrap_or_else(|| common_key().public());
    Ok(EndpointAddr::from_parts(key, addresses.into_iter().map(TransportAddr::Ip)))
}

/// Carries packets both ways, and dials again after a silence. Returns the connection that was last in use.
async fn carry(
    mut connection: Connection,
    endpoint: &Endpoint,
    hub: EndpointAddr,
    mut packets: mpsc::Receiver<Vec<u8>>,
    inbox: &WakingSender<LinkEvent>,
) -> Connection {
    let longest_silence = Duration::from(AWAY_AFTER);
    let mut redial_at = Instant::now() + longest_silence;
    let mut is_open = true;
    let mut dialling = JoinSet::new();
    loop {
        tokio::select! {
            packet = packets.recv() => match packet {
                Some(packet) => _ = connection.send_datagram(packet.into()),
                None => return connection,
            },
            datagram = connection.read_datagram(), if is_open => match datagram {
                Ok(packet) => {
                    redial_at = Instant::now() + longest_silence;
                    inbox.put(LinkEvent::Packet(packet.into()));
                }
                Err(ConnectionError::ApplicationClosed(close)) if !close.reason.is_empty() => {
                    inbox.put(LinkEvent::Packet(close.reason.into()));
                    return connection;
                }
                Err(_) => is_open = false,
            },
            () = sleep_until(redial_at), if dialling.is_empty() => {
                redial_at = Instant::now() + LONGEST_REDIAL;
                let (endpoint, hub) = (endpoint.clone(), hub.clone());
                dialling.spawn(async move { timeout(LONGEST_REDIAL, endpoint.connect(hub, ALPN)).await.ok()?.ok() });
            }
            Some(attempt) = dialling.join_next() => {
                let Ok(Some(fresh)) = attempt else { continue };
                connection = fresh;
                is_open = true;
                redial_at = Instant::now() + longest_silence;
                inbox.put(LinkEvent::Connected);
            }
        }
    }
}
