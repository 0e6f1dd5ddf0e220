//! The messages of the two streams between a client and its hub.
//!
//! Variants and fields are sent by their position, so reordering any changes the protocol.

use serde::{Deserialize, Serialize};

use super::fault::Parting;
use super::terms::Terms;
use crate::game::{Change, Entry, Handling, Key, Micros, News, RoundCall, Seat, SeatSetup};
use crate::replay::{Name, Participant};

/// Unique within a room, and never used again there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemberId(pub u32);

/// From a client.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Step(Step),
    /// Ready to play, by the terms of the roster with this number.
    Ready {
        roster: u32,
        #[serde(with = "as_json")]
        handling: Handling,
    },
    NotReady,
    /// True asks to watch, which gives a running match up. False asks for a seat again.
    Watch(bool),
    /// This and the requests below count only from the room's host.
    Terms(Box<Terms>),
    Handicap(MemberId, u32),
    Remove(MemberId),
}

/// From the hub.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Update {
    Record(Record),
    Welcome(MemberId),
    Terms(Box<Terms>),
    /// The last player has left, and the next one will choose afresh.
    NoTerms,
    Roster(Roster),
    Notice(Notice),
}

/// Who is in a room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// It rises when everyone must say again that they are ready: with new terms, and after a match.
    pub number: u32,
    pub host: Option<MemberId>,
    /// Whether it is one of a server's rooms, which go by their names.
    pub is_on_server: bool,
    pub members: Vec<MemberView>,
}

impl Roster {
    pub fn players(&self) -> impl Iterator<Item = &MemberView> {
        self.members.iter().filter(|member| !member.is_watching)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemberView {
    pub id: MemberId,
    pub who: Participant,
    pub is_watching: bool,
    pub is_ready: bool,
    /// Its link is down.
    pub is_away: bool,
    pub ping_ms: u16,
    pub handicap: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    Joined(Name),
    Parted(Name, Parting),
    /// Cut from the round, for being too far behind.
    TooLate(Name),
    /// Cut from the round, for being too far ahead.
    TooEarly(Name),
    MatchTooLong,
}

/// One item of the room log, which makes the replay.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Record {
    Step(Seat, Step),
    /// The field has played on to this time, and has attacked or ended on the way.
    Reached(Seat, i32),
    /// A new match, which starts the log afresh.
    Begin(Box<Beginning>),
    /// A newcomer gets the next seat.
    NewSeat(Box<Entrant>),
    Call(RoundCall),
    /// The seat is out of the round, at this time.
    Cut(Seat, i32),
    /// The seat is out of the match, at this time.
    Leave(Seat, i32),
    /// The match ends with no result.
    Stop,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Beginning {
    pub terms: Terms,
    pub seed: u64,
    pub started_unix: i64,
    /// The hub's time at the game's time 0.
    pub origin: Micros,
    pub entrants: Vec<Entrant>,
}

/// A member who takes a seat in a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub member: MemberId,
    pub who: Participant,
    #[serde(with = "as_json")]
    pub setup: SeatSetup,
}

/// An entry of a seat's own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub at_ms: i32,
    pub action: StepAction,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum StepAction {
    Press(Key),
    Release(Key),
    News(Box<News>),
}

impl Step {
    /// None for a change that only the hub can make.
    pub fn of(entry: &Entry) -> Option<Self> {
        let action = match &entry.change {
            Change::Press(key) => StepAction::Press(*key),
            Change::Release(key) => StepAction::Release(*key),
            Change::News(news) if **news != News::Cut => StepAction::News(news.clone()),
            _ => return None,
        };
        Some(Self { at_ms: to_ms(entry.at), action })
    }

    pub fn change(&self) -> Change {
        match &self.action {
            StepAction::Press(key) => Change::Press(*key),
            StepAction::Release(key) => Change::Release(*key),
            StepAction::News(news) => Change::News(news.clone()),
        }
    }
}

/// A game's time as it is sent.
pub fn to_ms(time: Micros) -> i32 {
    time.as_ms() as i32
}

pub fn from_ms(ms: i32) -> Micros {
    Micros::from_ms(ms.into())
}

/// Handling has a field that is a word or a number, which only a format that names its types can hold.
mod as_json {
    use serde::de::{DeserializeOwned, Error};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::json!(value).to_string())
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(Error::custom)
    }
}
