//! A room server with no socket and no thread, on a test's own clock.

use tokio::sync::mpsc::Receiver;

use super::Network;
use super::pipe::{HubEvent, HubSender};
use super::switchboard::Switchboard;
use crate::game::Micros;
use crate::net::hub::Hub;
use crate::util::task::Waker;

pub struct TestServer {
    /// Every link that is dialled with it leads here.
    pub network: Network,
    board: Switchboard,
    arrivals: Receiver<HubEvent>,
}

impl TestServer {
    pub fn new() -> Self {
        let (hub_sender, arrivals) = HubSender::new();
        let mut network = Network::new(Waker::default());
        network.test_hub = Some(hub_sender);
        Self { network, board: Switchboard::new(Hub::new(None, 1, 1_800_000_000)), arrivals }
    }

    pub fn advance(&mut self, now: Micros) {
        while let Ok(event) = self.arrivals.try_recv() {
            self.board.handle(event, now);
        }
        self.board.advance(now);
    }

    pub fn close(&mut self, now: Micros) {
        self.board.hub.close(now);
    }
}
