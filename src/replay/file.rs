//! A whole replay in memory.

use std::sync::Arc;

use super::decoder::{self, Contents};
use super::error::{LARGEST_FILE, ReplayError, TooLarge};
use super::{Encoder, Header, Summary};
use crate::game::{Audit, Change, Entry, FalseNews, LogError, LogProgress, News, Session, Setup, TooLong};

pub const EXTENSION: &str = "ochi";
/// Why playing a replay's log cannot fail: a session stamps its entries itself, and a file stores only forward steps.
pub(super) const IN_ORDER: &str = "a replay's entries are in time order";

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub header: Header,
    log: Arc<Vec<Entry>>,
    /// None in a game that is not finished.
    pub result: Option<Summary>,
}

/// A replay as read from a file.
pub struct Decoded {
    pub replay: Replay,
    /// The bytes that are whole. Any after them are a torn tail.
    pub whole_length: usize,
    /// Goes on where the whole bytes end.
    pub encoder: Encoder,
}

impl Replay {
    /// The session's game so far, with its result if it is over.
    pub fn of(header: Header, session: &Session) -> Self {
        let game = session.game();
        Self { header, log: session.log().clone(), result: game.is_over().then(|| Summary::of(game)) }
    }

    pub fn setup(&self) -> &Setup {
        &self.header.setup
    }

    pub fn log(&self) -> &Arc<Vec<Entry>> {
        &self.log
    }

    pub fn decode(bytes: &[u8]) -> Result<Decoded, ReplayError> {
        let Contents { header, log, result, whole_length, encoder } = decoder::decode(bytes)?;
        Ok(Decoded { replay: Self { header, log: Arc::new(log), result }, whole_length, encoder })
    }

    pub fn encode(&self) -> Result<Vec<u8>, TooLarge> {
        let (mut encoder, mut bytes) = Encoder::with_log(&self.header, &self.log)?;
        if let Some(result) = &self.result {
            bytes.extend(encoder.result(result));
        }
        if bytes.len() as u64 > LARGEST_FILE { Err(TooLarge) } else { Ok(bytes) }
    }

    /// Only playing it shows whether it has too many pieces.
    pub fn play(&self) -> Result<Session, TooLong> {
        self.play_reporting(|_| ())
    }

    /// Also returns, of an online match, the first entry that the other seats' logs do not bear out.
    pub fn play_and_audit(&self) -> Result<(Session, Option<FalseNews>), TooLong> {
        let mut audit = Audit::default();
        let mut first_false = None;
        let mut checked = 0;
        let session = self.play_reporting(|progress| {
            // A report follows each entry, so at most one is new.
            let new_entry = self.log[checked..progress.applied].first();
            checked = progress.applied;
            let news = new_entry.and_then(|entry| self.news_in(entry));
            if let Some(News::Round(call)) = news {
                audit.open_round(call);
            }
            for timed in progress.events {
                audit.note(timed, progress.game);
            }
            if first_false.is_none()
                && let Some(entry) = new_entry
                && let Some(news @ (News::Arrive(_) | News::Gone { .. })) = news
            {
                first_false = audit.take(entry.seat, news, entry.at).err();
            }
        })?;
        Ok((session, first_false))
    }

    /// A game that is not online ignores news.
    fn news_in(&self, entry: &Entry) -> Option<News> {
        match &entry.change {
            Change::News(news) if self.setup().is_online => Some(**news),
            _ => None,
        }
    }

    pub(super) fn play_reporting(&self, report: impl FnMut(LogProgress)) -> Result<Session, TooLong> {
        Session::replay_reporting(self.setup().clone(), self.log.clone(), report).map_err(|error| match error {
            LogError::TooLong(cause) => cause,
            LogError::Late(_) => unreachable!("{IN_ORDER}"),
        })
    }
}
