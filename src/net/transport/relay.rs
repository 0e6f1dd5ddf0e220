//! The relays through which a room with a code is reached.

use anyhow::{Result, ensure};
use iroh::defaults::prod;
use iroh::{RelayConfig, RelayUrl};

use super::Network;

/// The number of the relay in the settings. The public ones count from 1.
pub const OWN_RELAY: u8 = 0;
const PUBLIC_RELAYS: [fn() -> RelayConfig; 4] =
    [prod::default_na_east_relay, prod::default_na_west_relay, prod::default_eu_relay, prod::default_ap_relay];
const LONGEST_URL: usize = 300;

/// None for `auto` or nothing, which stand for the public relays.
pub fn parse_relay(text: &str) -> Result<Option<String>> {
    let text = text.trim();
    if text.is_empty() || text.eq_ignore_ascii_case("auto") {
        return Ok(None);
    }
    let is_url = text.parse::<RelayUrl>().is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
    ensure!(is_url && text.len() <= LONGEST_URL, "expected auto, or an address such as https://relay.example.org");
    Ok(Some(text.into()))
}

/// The relays that a room may use, each with the number that names it in a code.
pub fn relays(network: &Network) -> Vec<(u8, RelayUrl)> {
    let own = network.relay.as_ref().and_then(|text| text.parse::<RelayUrl>().ok()).map(|url| (OWN_RELAY, url));
    let all = own.into_iter().chain((1..).zip(PUBLIC_RELAYS.map(|relay| relay().url)));
    all.filter(|(_, url)| !network.is_confined || url.host_str() == Some("127.0.0.1")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::task::Waker;

    /// A code names its relay by number, so a change needs a new version of the protocol.
    #[test]
    fn the_public_relays_keep_their_numbers() {
        let hosts = PUBLIC_RELAYS.map(|relay| relay().url.host_str().unwrap().split('.').next().unwrap().to_owned());
        assert_eq!(hosts, ["use1-1", "usw1-1", "euc1-1", "aps1-1"]);
    }

    #[test]
    fn a_confined_program_has_no_relay_but_its_own_on_loopback() {
        let numbers = |relay: Option<&str>| {
            let network = Network::new(Waker::default()).with_relay(relay.map(String::from));
            Vec::from_iter(relays(&network).into_iter().map(|(number, _)| number))
        };
        assert_eq!(numbers(Some("http://127.0.0.1:3340")), [0]);
        for relay in
            [None, Some("https://relay.example"), Some("http://127.0.0.1.example"), Some("http://127.0.0.1@a.example")]
        {
            assert!(numbers(relay).is_empty());
        }
    }
}
