//! The queues between a hub's thread and a client's. Each is bounded, and a packet that finds one full is lost.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};

use iroh::endpoint::Connection;

use crate::net::fault::Trouble;
use crate::net::hub::ConnectionId;
use crate::util::task::Waker;

pub const QUEUE_LENGTH: usize = 1024;

pub enum LinkEvent {
    /// The link is up, for the first time or again.
    Connected,
    Packet(Vec<u8>),
    Failed(Trouble),
}

/// Sends to a thread that sleeps, and wakes it.
pub struct WakingSender<T> {
    sender: SyncSender<T>,
    waker: Waker,
}

impl<T> WakingSender<T> {
    pub fn new(waker: Waker) -> (Self, Receiver<T>) {
        let (sender, receiver) = mpsc::sync_channel(QUEUE_LENGTH);
        (Self { sender, waker }, receiver)
    }

    pub fn put(&self, item: T) {
        let sent = self.sender.try_send(item);
        if sent.is_ok() {
            self.waker.wake();
        }
    }
}

/// The hub's end of its connection to a client.
pub enum Pipe {
    Remote(Connection),
    Local(WakingSender<LinkEvent>),
}

impl Pipe {
    pub fn send(&self, packet: Vec<u8>) {
        match self {
            Self::Remote(connection) => _ = connection.send_datagram(packet.into()),
            Self::Local(inbox) => inbox.put(LinkEvent::Packet(packet)),
        }
    }

    /// Closing drops the datagrams that wait, so the last packet goes as the reason for it.
    pub fn close(self, last: Option<Vec<u8>>) {
        match self {
            Self::Remote(connection) => connection.close(0u32.into(), &last.unwrap_or_default()),
            Self::Local(_) => {
                if let Some(packet) = last {
                    self.send(packet);
                }
            }
        }
    }
}

pub enum HubEvent {
    Connected(ConnectionId, Pipe),
    Packet(ConnectionId, Vec<u8>),
    Left(ConnectionId),
}

/// Sends events to a hub's thread, and numbers its connections.
#[derive(Clone)]
pub struct HubSender {
    pub events: tokio::sync::mpsc::Sender<HubEvent>,
    connections: Arc<AtomicU64>,
}

impl HubSender {
    pub fn new() -> (Self, tokio::sync::mpsc::Receiver<HubEvent>) {
        let (events, receiver) = tokio::sync::mpsc::channel(QUEUE_LENGTH);
        (Self { events, connections: Arc::default() }, receiver)
    }

    pub fn next_connection(&self) -> ConnectionId {
        ConnectionId(self.connections.fetch_add(1, Ordering::Relaxed))
    }
}
