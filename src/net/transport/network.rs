//! What the program may reach, and the threads that do so.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::util::task::Waker;

/// What links and servers are started with. It opens no socket by itself.
#[derive(Clone)]
pub struct Network {
    /// Only 127.0.0.1 may be reached: no discovery, no name look-up, and no relay but one that is there.
    pub(super) is_confined: bool,
    /// The player's own relay. None uses the public ones.
    pub(super) relay: Option<String>,
    /// Called when something has come.
    pub(super) waker: Waker,
    /// Each thread holds a copy until it ends.
    threads: Arc<()>,
    #[cfg(test)]
    pub(super) test_hub: Option<super::pipe::HubSender>,
}

impl Network {
    /// Any value of `OCHIMONO_NETWORK` confines it, so that a misspelt one reaches nothing either.
    pub fn new(waker: Waker) -> Self {
        let is_confined = cfg!(test) || std::env::var_os("OCHIMONO_NETWORK").is_some_and(|value| !value.is_empty());
        Self {
            is_confined,
            relay: None,
            waker,
            threads: Arc::default(),
            #[cfg(test)]
            test_hub: None,
        }
    }

    pub fn with_relay(&self, relay: Option<String>) -> Self {
        Self { relay, ..self.clone() }
    }

    pub fn with_waker(&self, waker: Waker) -> Self {
        Self { waker, ..self.clone() }
    }

    pub(super) fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        let running = self.threads.clone();
        std::thread::spawn(move || {
            // Without a runtime the work is dropped, and its owner sees its channel close.
            if let Ok(runtime) = tokio::runtime::Builder::new_current_thread().enable_all().build() {
                runtime.block_on(work);
                runtime.shutdown_background();
            }
            drop(running);
        });
    }

    /// Gives the threads time to tell their peers before the program ends. Drop every link and copy of this first.
    pub fn wait_for_farewells(self) {
        let until = Instant::now() + Duration::from_secs(2);
        while Arc::strong_count(&self.threads) > 1 && Instant::now() < until {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

/// From the system, since tokens and codes must not be guessed.
pub fn random() -> u64 {
    getrandom::u64().expect("the system has random numbers")
}
