//! A challenge: a kind of game and a seed, as a short code or from the date.

use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, anyhow, bail, ensure};
use data_encoding::{Encoding, Specification};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::game::rules::file;
use crate::game::{GameKind, GarbageTerms, Mode, Random, Setup, Speed, rules};
use crate::util::date::day_number;
use crate::util::text::CODE_ALPHABET;

const PREFIX: &str = "OCHI-";
const CHECK_BYTES: usize = 2;
/// The letters between two hyphens.
const GROUP: usize = 6;
/// Room for a rule file of the largest size.
const LONGEST_CODE: usize = 64 << 10;

/// It takes the letters that look like digits for those.
static ALPHABET: LazyLock<Encoding> = LazyLock::new(|| {
    let mut specification = Specification::new();
    specification.symbols.push_str(CODE_ALPHABET);
    specification.translate.from.push_str("ILO");
    specification.translate.to.push_str("110");
    specification.ignore.push('-');
    specification.encoding().expect("the alphabet has 32 letters")
});

/// The rule set, its version, the mode, the level and the speed, for each day of the week from Monday. The versions are
/// fixed so that a date means one game in every release.
const DAILY: [(&str, u32, Mode, u32, Speed); 7] = [
    ("modern", 2, Mode::Sprint, 1, Speed::Steady),
    ("modern", 2, Mode::Dig, 1, Speed::Steady),
    ("nes-match", 1, Mode::Ultra, 9, Speed::Rising),
    ("league", 1, Mode::Backfire, 1, Speed::Rising),
    ("arcade", 1, Mode::Sprint, 0, Speed::Rising),
    ("modern", 2, Mode::Survival, 1, Speed::Rising),
    ("modern", 2, Mode::Ultra, 1, Speed::Rising),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    pub kind: GameKind,
    pub seed: u64,
}

/// What a code holds before its checksum. A later release can add to its end.
#[derive(Serialize, Deserialize)]
struct Packed {
    /// An index in `rules::every_version`.
    base: usize,
    mode: Mode,
    goal: u32,
    level: u32,
    speed: Speed,
    garbage: Option<GarbageTerms>,
    seed: u64,
    /// Lines of a rule file that turn the base into a player's own rule set.
    changes: String,
}

fn checksum(bytes: &[u8]) -> [u8; CHECK_BYTES] {
    (crc32fast::hash(bytes) as u16).to_le_bytes()
}

impl Challenge {
    /// None unless the kind and the seed give a friend the same game.
    pub fn of(setup: &Setup) -> Option<Self> {
        (setup.is_plain_solo() && setup.kind.has_fixed_pieces())
            .then(|| Self { kind: setup.kind.clone(), seed: setup.seed })
    }

    pub fn daily(date: Date) -> Self {
        let (id, version, mode, level, speed) = DAILY[date.weekday().to_monday_zero_offset() as usize];
        let rules = rules::of_version(id, version).expect("no version is ever removed");
        let seed = Random::new(day_number(date), 0).below(u32::MAX as usize) as u64;
        Self { kind: GameKind { level, speed, ..GameKind::new(rules, mode) }, seed }
    }

    pub fn code(&self) -> String {
        let GameKind { ref rules, mode, goal, level, speed, garbage } = self.kind;
        let bases = rules::every_version().iter().enumerate();
        let (base, nearest) =
            bases.min_by_key(|(_, base)| file::differences(base, rules).len()).expect("there are some");
        let changes = file::changes(nearest, rules);
        let garbage = (!garbage.is_none()).then_some(garbage);
        let packed = Packed { base, mode, goal, level, speed, garbage, seed: self.seed, changes };
        let mut bytes = postcard::to_allocvec(&packed).expect("our own types always serialise");
        bytes.extend(checksum(&bytes));
        let letters: Vec<char> = ALPHABET.encode(&bytes).chars().collect();
        PREFIX.to_owned() + &letters.chunks(GROUP).map(String::from_iter).collect::<Vec<_>>().join("-")
    }

    /// The first code in a text, which may be a whole message. None if it has none.
    pub fn find(text: &str) -> Option<Result<Self>> {
        let text = text.to_ascii_uppercase();
        // A line may have been broken after any of its hyphens.
        let joined = text.replace("-\r\n", "-").replace("-\n", "-");
        let (_, rest) = joined.split_once(PREFIX)?;
        let code = rest.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-').next()?;
        Some(Self::decode(code))
    }

    fn decode(code: &str) -> Result<Self> {
        const DAMAGED: &str = "the challenge code is mistyped or cut short; copy all of it";
        const NEWER: &str = "the challenge code is from a newer version of Ochimono; update to play it";
        ensure!(code.len() <= LONGEST_CODE, "the challenge code is over the limit of {LONGEST_CODE} letters");
        let bytes = ALPHABET.decode(code.as_bytes()).map_err(|_| anyhow!(DAMAGED))?;
        let (body, _) = bytes.split_last_chunk().filter(|(body, check)| checksum(body) == **check).context(DAMAGED)?;
        // Bytes that are left over are what a later release has added.
        let Ok((packed, [])) = postcard::take_from_bytes::<Packed>(body) else { bail!(NEWER) };
        let Packed { base, mode, goal, level, speed, garbage, seed, changes } = packed;
        let mut rules = rules::every_version().get(base).context(NEWER)?.clone();
        if !changes.is_empty() {
            rules = Arc::new(file::read_changes(&rules, &changes).map_err(|_| anyhow!(NEWER))?);
        }
        let setup =
            Setup::new(GameKind { rules, mode, goal, level, speed, garbage: garbage.unwrap_or_default() }, seed);
        setup.check().context("the challenge code names a game that cannot be played")?;
        Self::of(&setup).context("the challenge code names a game whose seed does not fix it")
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::game::rules::file::tests::any_rules;

    fn sprint() -> Challenge {
        Challenge {
            kind: GameKind { speed: Speed::Steady, ..GameKind::new(rules::modern(), Mode::Sprint) },
            seed: 987_654_321_012,
        }
    }

    fn found(text: &str) -> Result<Challenge, String> {
        Challenge::find(text).unwrap().map_err(|error| error.to_string())
    }

    #[test]
    fn a_code_keeps_its_meaning() {
        assert_eq!(
            [sprint().code(), Challenge::daily(date(2027, 1, 9)).code()],
            ["OCHI-040JG0-8103TE-D8X6VW-E007D8", "OCHI-042000-8004A3-406NYY-XY0300-VSG0"]
        );
        let places: Vec<String> =
            rules::every_version().iter().map(|rules| format!("{} {}", rules.id, rules.version)).collect();
        let pinned =
            "classic 1, modern 2, league 1, nes 2, nes-match 1, arcade 1, cycle 1, walled 1, pivot 1, modern 1, nes 1";
        assert!(places.join(", ").starts_with(pinned));
        let modes =
            [Mode::Marathon, Mode::Sprint, Mode::Ultra, Mode::Dig, Mode::Survival, Mode::Backfire, Mode::Stages];
        assert_eq!(modes.map(|mode| mode as u8), [0, 1, 2, 3, 4, 5, 6]);
    }

    #[test]
    fn a_code_is_found_in_a_message_however_it_is_typed() {
        let code = sprint().code();
        let retyped = format!("ochi-{}", code[5..].replace('0', "o").replace('1', "l").replace('-', "").to_lowercase());
        for text in [format!("Beat 落 this: {code}!"), format!("`{code}`\r\n"), code.replacen('-', "-\n", 3), retyped]
        {
            assert_eq!(found(&text), Ok(sprint()), "{text}");
        }
        assert!(Challenge::find("v115@vhAAgH").is_none());
    }

    #[test]
    fn every_cut_and_every_wrong_letter_is_noticed() {
        let code = sprint().code();
        for index in PREFIX.len()..code.len() {
            let wrong =
                format!("{}{}{}", &code[..index], if &code[index..=index] == "7" { 8 } else { 7 }, &code[index + 1..]);
            assert!(found(&code[..index]).is_err() && found(&wrong).unwrap_err().contains("mistyped"), "{wrong}");
        }
    }

    #[test]
    fn a_code_carries_any_rule_set() {
        let mut carried = 0;
        for seed in 0..30 {
            let rules = Arc::new(any_rules(&mut Random::new(seed, 0)));
            let Some(challenge) = Challenge::of(&Setup::new(GameKind::new(rules, Mode::Dig), seed)) else { continue };
            let read = found(&challenge.code()).unwrap();
            assert_eq!((&read, &read.kind.rules.name), (&challenge, &challenge.kind.rules.name));
            carried += 1;
        }
        assert!(carried > 0, "no rule set had a code");
    }

    #[test]
    fn there_is_no_code_where_the_pieces_would_differ() {
        let has_code =
            |id, mode| Challenge::of(&Setup::new(GameKind::new(rules::named(id).unwrap(), mode), 1)).is_some();
        assert!(
            has_code("nes-match", Mode::Marathon)
                && !has_code("nes", Mode::Marathon)
                && !has_code("modern", Mode::Practice)
        );
    }

    #[test]
    fn each_day_has_a_challenge_of_its_own() {
        let week: Vec<Challenge> = (1..=14).map(|day| Challenge::daily(date(2027, 3, day))).collect();
        for (index, challenge) in week.iter().enumerate() {
            assert_eq!(found(&challenge.code()).as_ref(), Ok(challenge));
            assert!(week[..index].iter().all(|earlier| earlier.seed != challenge.seed));
        }
    }
}
