//! A hub on a thread of its own, with the endpoint that it listens on.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use iroh::Endpoint;
use iroh::endpoint::{ConnectionError, Incoming};
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::{Instant, sleep_until, timeout};

use super::discovery::Advert;
use super::endpoint::LEAVING;
use super::listen::{Hosting, Invitation, listen};
use super::pipe::{HubEvent, HubSender, Pipe, WakingSender};
use super::switchboard::Switchboard;
use super::{Link, Network, random};
use crate::game::Micros;
use crate::net::fault::Trouble;
use crate::net::hub::Hub;
use crate::net::limits::{LONGEST_GREETING, MOST_CONNECTIONS};
use crate::util::date::unix_time;
use crate::util::task::Waker;

pub enum ServerEvent {
    Listening(Invitation),
    Failed(Trouble),
    /// Only from a room server.
    Log(String),
}

/// Dropping it closes its rooms.
pub struct Server {
    hub_sender: HubSender,
    pub events: Receiver<ServerEvent>,
    _stop: oneshot::Sender<()>,
}

impl Server {
    pub fn start(hosting: Hosting, network: &Network) -> Self {
        let (hub_sender, arrivals) = HubSender::new();
        let (inbox, events) = WakingSender::new(network.waker.clone());
        let (stop, stopped) = oneshot::channel();
        let (own_network, own_sender) = (network.clone(), hub_sender.clone());
        network.spawn(async move {
            let result = serve(hosting, own_network, own_sender, arrivals, stopped, &inbox).await;
            if let Err(trouble) = result {
                inbox.put(ServerEvent::Failed(trouble));
            }
        });
        Self { hub_sender, events, _stop: stop }
    }

    /// A link for a client in this program.
    pub fn link(&self, waker: Waker) -> Link {
        Link::local(self.hub_sender.clone(), waker)
    }
}

async fn serve(
    hosting: Hosting,
    network: Network,
    hub_sender: HubSender,
    arrivals: mpsc::Receiver<HubEvent>,
    stopped: oneshot::Receiver<()>,
    inbox: &WakingSender<ServerEvent>,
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
    let advert = advertise(&hosting, &network, &endpoint);
    inbox.put(ServerEvent::Listening(invitation));
    tokio::spawn(accept(endpoint.clone(), hub_sender));
    let hub = Hub::new(hosting.host, random(), unix_time());
    run(Switchboard::new(hub), arrivals, stop, is_room_server.then_some(inbox)).await;
    drop(advert);
    endpoint.close().await;
    Ok(())
}

/// Only a player's room without a code is listed on the local network.
fn advertise(hosting: &Hosting, network: &Network, endpoint: &Endpoint) -> Option<Advert> {
    if hosting.has_code || network.is_confined {
        return None;
    }
    Advert::start(&hosting.host.as_ref()?.who.name, endpoint.bound_sockets().first()?.port())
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

async fn accept(endpoint: Endpoint, hub_sender: HubSender) {
    // A few more than the hub takes, so that those can be told why.
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS + 64));
    while let Some(incoming) = endpoint.accept().await {
        let Ok(place) = places.clone().try_acquire_owned() else { continue };
        let hub_sender = hub_sender.clone();
        tokio::spawn(async move {
            read_connection(incoming, hub_sender).await;
            drop(place);
        });
    }
}

async fn read_connection(incoming: Incoming, hub_sender: HubSender) -> Option<()> {
    let connection = timeout(LONGEST_GREETING.into(), incoming).await.ok()?.ok()?;
    let id = hub_sender.next_connection();
    hub_sender.events.send(HubEvent::Connected(id, Pipe::Remote(connection.clone()))).await.ok()?;
    loop {
        match connection.read_datagram().await {
            Ok(packet) => hub_sender.events.send(HubEvent::Packet(id, packet.into())).await.ok()?,
            Err(ConnectionError::ApplicationClosed(close)) if close.error_code == LEAVING.into() => {
                return hub_sender.events.send(HubEvent::Left(id)).await.ok();
            }
            Err(_) => return None,
        }
    }
}

async fn run(
    mut board: Switchboard,
    mut arrivals: mpsc::Receiver<HubEvent>,
    mut stop: impl Future<Output = ()> + Unpin,
    log: Option<&WakingSender<ServerEvent>>,
) {
    let started = Instant::now();
    let now = || Micros::from(started.elapsed());
    let mut is_stopping = false;
    while !board.hub.has_closed() {
        let due = board.hub.deadline();
        tokio::select! {
            Some(event) = arrivals.recv() => board.handle(event, now()),
            () = &mut stop, if !is_stopping => {
                is_stopping = true;
                // The host's own leaving is among these.
                while let Ok(event) = arrivals.try_recv() {
                    board.handle(event, now());
                }
                board.hub.close(now());
            }
            () = sleep_until(started + due.map_or(Duration::ZERO, Duration::from)), if due.is_some() => {}
        }
        let lines = board.advance(now());
        if let Some(log) = log {
            lines.into_iter().for_each(|line| log.put(ServerEvent::Log(line)));
        }
    }
}
