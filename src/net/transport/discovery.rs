//! Rooms on the same network, by multicast DNS.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::mpsc::Receiver;

use mdns_sd::{ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::pipe::WakingSender;
use super::{Destination, Network, random};
use crate::net::packet::VERSION;
use crate::replay::Name;

const SERVICE: &str = "_ochimono._udp.local.";
const MOST_LISTED: usize = 32;
const MOST_ADDRESSES: usize = 8;

/// Announces a room until it is dropped.
pub struct Advert {
    daemon: ServiceDaemon,
    full_name: String,
}

impl Advert {
    /// None if the system does not allow it. The room can still be joined by its address.
    pub fn start(host: &Name, port: u16) -> Option<Self> {
        let instance = format!("ochimono-{:016x}", random());
        let properties = [("host", host.to_string()), ("version", VERSION.to_string())];
        let service = ServiceInfo::new(SERVICE, &instance, &format!("{instance}.local."), "", port, &properties[..]);
        let service = service.ok()?.enable_addr_auto();
        let advert = Self { daemon: ServiceDaemon::new().ok()?, full_name: service.get_fullname().into() };
        advert.daemon.register(service).ok()?;
        Some(advert)
    }
}

impl Drop for Advert {
    fn drop(&mut self) {
        self.daemon.unregister(&self.full_name).ok();
        self.daemon.shutdown().ok();
    }
}

#[derive(Clone, PartialEq)]
pub struct FoundRoom {
    pub host: Name,
    pub destination: Destination,
    pub version: Option<u32>,
}

impl FoundRoom {
    fn of(service: &ResolvedService) -> Option<Self> {
        let mut addresses: Vec<SocketAddr> =
            service.get_addresses_v4().into_iter().map(|ip| SocketAddr::from((ip, service.port))).collect();
        if addresses.is_empty() {
            return None;
        }
        addresses.sort_unstable();
        addresses.truncate(MOST_ADDRESSES);
        Some(Self {
            host: Name::from_text(service.get_property_val_str("host")?, "?"),
            version: service.get_property_val_str("version")?.parse().ok(),
            destination: Destination::Addresses(addresses, None),
        })
    }
}

/// Looks for rooms until it is dropped.
pub struct RoomFinder {
    daemon: ServiceDaemon,
    /// By each room's full name. None is a room that has closed.
    changes: Receiver<(String, Option<FoundRoom>)>,
    rooms: BTreeMap<String, FoundRoom>,
}

impl RoomFinder {
    /// None if the program is confined, or the system does not allow it.
    pub fn start(network: &Network) -> Option<Self> {
        if network.is_confined {
            return None;
        }
        let (inbox, changes) = WakingSender::new(network.waker.clone());
        let finder = Self { daemon: ServiceDaemon::new().ok()?, changes, rooms: BTreeMap::new() };
        let events = finder.daemon.browse(SERVICE).ok()?;
        std::thread::spawn(move || {
            for event in events {
                match event {
                    ServiceEvent::ServiceResolved(service) => {
                        inbox.put((service.fullname.clone(), FoundRoom::of(&service)))
                    }
                    ServiceEvent::ServiceRemoved(_, name) => inbox.put((name, None)),
                    _ => {}
                }
            }
        });
        Some(finder)
    }

    pub fn update(&mut self) {
        for (name, room) in self.changes.try_iter() {
            self.rooms.remove(&name);
            if let Some(room) = room
                && self.rooms.len() < MOST_LISTED
            {
                self.rooms.insert(name, room);
            }
        }
    }

    pub fn rooms(&self) -> impl Iterator<Item = &FoundRoom> {
        self.rooms.values()
    }
}

impl Drop for RoomFinder {
    fn drop(&mut self) {
        self.daemon.shutdown().ok();
    }
}
