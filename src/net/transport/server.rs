//! A hub on a thread of its own, with the endpoint that it listens on.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use iroh::endpoint::{ConnectionError, Incoming};
use iroh::{Endpoint, SecretKey};
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::{Instant, sleep_until, timeout};

use super::code::{RoomCode, Secret};
use super::discovery::Advert;
use super::endpoint::{self, LEAVING, common_key};
use super::pipe::{Door, HubEvent, Inbox, Pipe};
use super::switchboard::Switchboard;
use super::{DEFAULT_PORT, Link, Network, random};
use crate::game::Micros;
use crate::net::fault::Trouble;
use crate::net::hub::Hub;
use crate::net::limits::{LONGEST_GREETING, MOST_CONNECTIONS};
use crate::net::packet::Introduction;
use crate::util::task::Waker;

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

pub enum ServerEvent {
    Listening(Invitation),
    Failed(Trouble),
    /// Only from a room server.
    Log(String),
}

/// Dropping it closes its rooms.
pub struct Server {
    door: Door,
    pub events: Receiver<ServerEvent>,
    _stop: oneshot::Sender<()>,
}

impl Server {
    pub fn start(hosting: Hosting, network: &Network) -> Self {
        let (door, arrivals) = Door::new();
        let (inbox, events) = Inbox::new(network.waker.clone());
        let (stop, stopped) = oneshot::channel();
        let (own_network, own_door) = (network.clone(), door.clone());
        network.spawn(async move {
            let result = serve(hosting, own_network, own_door, arrivals, stopped, &inbox).await;
            result.unwrap_or_else(|trouble| inbox.put(ServerEvent::Failed(trouble)));
        });
        Self { door, events, _stop: stop }
    }

    /// For a client in this program.
    pub fn link(&self, waker: Waker) -> Link {
        Link::through(self.door.clone(), waker)
    }
}

async fn serve(
    hosting: Hosting,
    network: Network,
    door: Door,
    arrivals: mpsc::Receiver<HubEvent>,
    stopped: oneshot::Receiver<()>,
    inbox: &Inbox<ServerEvent>,
) -> Result<(), Trouble> {
    let is_room_server = hosting.host.is_none();
    let mut stop = Box::pin(async {
        tokio::select! {
            _ = stopped => {}
            Ok(()) = signalled(), if is_room_server => {}
        }
    });
    // The signals are asked for first, so that one which comes right after the address is caught.
    let (endpoint, invitation) = tokio::select! {
        biased;
        () = &mut stop => return Ok(()),
        listening = listen(&hosting, &network) => listening?,
    };
    let listed = hosting.host.as_ref().filter(|_| !hosting.has_code && !network.is_confined);
    let advert =
        listed.zip(endpoint.bound_sockets().first()).and_then(|(host, own)| Advert::start(&host.who.name, own.port()));
    inbox.put(ServerEvent::Listening(invitation));
    tokio::spawn(accept(endpoint.clone(), door));
    let hub = Hub::new(hosting.host, random(), jiff::Timestamp::now().as_second());
    run(Switchboard::new(hub), arrivals, stop, is_room_server.then_some(inbox)).await;
    drop(advert);
    endpoint.close().await;
    Ok(())
}

#[cfg(unix)]
async fn signalled() -> std::io::Result<()> {
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        interrupted = tokio::signal::ctrl_c() => interrupted,
    }
}

#[cfg(not(unix))]
async fn signalled() -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}

async fn listen(hosting: &Hosting, network: &Network) -> Result<(Endpoint, Invitation), Trouble> {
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
    let address = address_of(&endpoint, hosting.host.is_some(), hosting.key.is_some());
    Ok((endpoint, Invitation { address, code: None }))
}

/// The nearest relay is kept, and the code names it.
async fn listen_at_relay(hosting: &Hosting, network: &Network) -> Result<(Endpoint, Invitation), Trouble> {
    let mut relays = endpoint::relays(network);
    relays.retain(|(number, _)| (*number == 0) == network.relay.is_some());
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
    let address = address_of(&endpoint, hosting.host.is_some(), true);
    Ok((endpoint, Invitation { address, code: Some(code.to_string()) }))
}

/// A player is shown an address that the neighbours can reach, and a server states the one that it was given.
fn address_of(endpoint: &Endpoint, is_for_player: bool, has_own_key: bool) -> String {
    let reachable: Vec<SocketAddr> = endpoint.addr().ip_addrs().copied().filter(SocketAddr::is_ipv4).collect();
    let is_home_network = |address: &SocketAddr| address.to_string().starts_with("192.168.");
    let best = reachable.into_iter().min_by_key(|address| !is_home_network(address)).filter(|_| is_for_player);
    let address = best.or(endpoint.bound_sockets().first().copied()).unwrap_or(endpoint::LOOPBACK);
    if has_own_key { format!("{address}#{}", endpoint.id()) } else { address.to_string() }
}

async fn accept(endpoint: Endpoint, door: Door) {
    // A few more than the hub takes, so that those can be told why.
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS + 64));
    while let Some(incoming) = endpoint.accept().await {
        let Ok(place) = places.clone().try_acquire_owned() else { continue };
        let door = door.clone();
        tokio::spawn(async move {
            read(incoming, door).await;
            drop(place);
        });
    }
}

async fn read(incoming: Incoming, door: Door) -> Option<()> {
    let connection = timeout(LONGEST_GREETING.into(), incoming).await.ok()?.ok()?;
    let id = door.next_connection();
    door.events.send(HubEvent::Connected(id, Pipe::Remote(connection.clone()))).await.ok()?;
    loop {
        match connection.read_datagram().await {
            Ok(packet) => door.events.send(HubEvent::Packet(id, packet.into())).await.ok()?,
            Err(ConnectionError::ApplicationClosed(close)) if close.error_code == LEAVING.into() => {
                return door.events.send(HubEvent::Left(id)).await.ok();
            }
            Err(_) => return None,
        }
    }
}

async fn run(
    mut board: Switchboard,
    mut arrivals: mpsc::Receiver<HubEvent>,
    mut stop: impl Future<Output = ()> + Unpin,
    log: Option<&Inbox<ServerEvent>>,
) {
    let started = Instant::now();
    let now = || Micros::from(started.elapsed());
    let mut is_stopping = false;
    while !board.hub.has_closed() {
        let due = board.hub.deadline();
        tokio::select! {
            Some(event) = arrivals.recv() => board.take(event, now()),
            () = &mut stop, if !is_stopping => {
                is_stopping = true;
                // The host's own leaving is among these.
                while let Ok(event) = arrivals.try_recv() {
                    board.take(event, now());
                }
                board.hub.close(now());
            }
            () = sleep_until(started + due.map_or(Duration::ZERO, Duration::from)), if due.is_some() => {}
        }
        for line in board.advance(now()) {
            log.inspect(|log| log.put(ServerEvent::Log(line)));
        }
    }
}
