//! Every limit on what comes from the network. `docs/online.md` lists them.

use crate::game::Micros;

/// In bytes. It fits in one datagram on any path.
pub const LARGEST_PACKET: usize = 1100;
/// In bytes. The largest message holds a rule file.
pub const LARGEST_MESSAGE: usize = 34 << 10;

pub const MOST_CONNECTIONS: usize = 1024;
pub const MOST_ROOMS: usize = 256;
/// Players and spectators together.
pub const MOST_MEMBERS: usize = 32;
pub const MOST_ROUNDS_TO_WIN: u32 = 99;
/// In one match's log, of all seats together.
pub const MOST_ENTRIES: usize = 500_000;
pub const LONGEST_MATCH: Micros = Micros::from_ms(2 * 60 * 60 * 1000);

#[derive(Clone, Copy)]
pub struct Rate {
    pub per_second: i64,
    /// How many may come at once.
    pub burst: i64,
}

pub const PACKETS: Rate = Rate { per_second: 200, burst: 2000 };
/// A client's requests, other than its seat's entries.
pub const REQUESTS: Rate = Rate { per_second: 20, burst: 100 };
/// A seat's entries, measured by the times that they carry.
pub const ENTRIES: Rate = Rate { per_second: 300, burst: 600 };

/// The matches that a hub may begin. A guest keeps a file of each.
pub const MATCHES: Rate = Rate { per_second: 1, burst: 10 };

/// How far a seat's clock may run ahead of the hub's.
pub const FURTHEST_AHEAD: Micros = Micros::from_ms(250);
/// Time spent further behind than this counts against [`LATENESS_ALLOWED`].
pub const FURTHEST_BEHIND: Micros = Micros::from_ms(1000);
/// For each seat in each round.
pub const LATENESS_ALLOWED: Micros = Micros::from_ms(15_000);

/// How long either end waits for the other's first packet.
pub const LONGEST_GREETING: Micros = Micros::from_ms(8000);
/// Each end sends at least once a second, so after this the link is down.
pub const AWAY_AFTER: Micros = Micros::from_ms(2500);
/// After this both ends give up.
pub const LONGEST_SILENCE: Micros = Micros::from_ms(30_000);
