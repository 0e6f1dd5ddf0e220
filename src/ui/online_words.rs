//! The words for what happens in a room.

use super::{Text, Texts};
use crate::net::{Notice, Parting, Trouble, VERSION};

pub fn role(is_watching: bool) -> Text {
    if is_watching { Text::OnlineSpectator } else { Text::OnlinePlayer }
}

/// What has gone wrong, and what to try.
pub fn trouble(trouble: &Trouble, texts: Texts) -> String {
    let text = match trouble {
        Trouble::Parted(Parting::OtherVersion(version)) if *version > VERSION => Text::TroubleHostIsNewer,
        Trouble::Parted(Parting::OtherVersion(_)) => Text::TroubleHostIsOlder,
        Trouble::Parted(Parting::Removed) => Text::TroubleRemoved,
        Trouble::Parted(Parting::Cut(fault)) => return texts.fill(Text::TroubleCut, &[fault]),
        Trouble::Parted(Parting::RoomFull) => Text::TroubleRoomFull,
        Trouble::Parted(Parting::ServerFull) => Text::TroubleServerFull,
        Trouble::Parted(Parting::Closed | Parting::Left) => Text::TroubleClosed,
        Trouble::Parted(Parting::Silent) | Trouble::Lost => Text::TroubleLost,
        Trouble::NoAnswer => Text::TroubleNoAnswer,
        Trouble::BadHost(fault) => return texts.fill(Text::TroubleBadHost, &[fault]),
        Trouble::NoRelay => Text::TroubleNoRelay,
        Trouble::CannotConnect(cause) => return texts.fill(Text::TroubleCannotConnect, &[cause]),
    };
    texts.get(text).into()
}

pub fn notice(notice: &Notice, texts: Texts) -> String {
    match notice {
        Notice::Joined(name) => texts.fill(Text::RoomJoined, &[name]),
        Notice::Parted(name, Parting::Removed) => texts.fill(Text::RoomWasRemoved, &[name]),
        Notice::Parted(name, Parting::Silent) => texts.fill(Text::RoomWasLost, &[name]),
        Notice::Parted(name, Parting::Cut(fault)) => texts.fill(Text::RoomWasCut, &[name, fault]),
        Notice::Parted(name, _) => texts.fill(Text::RoomLeft, &[name]),
        Notice::TooLate(name) => texts.fill(Text::RoomTooLate, &[name]),
        Notice::TooEarly(name) => texts.fill(Text::RoomTooEarly, &[name]),
        Notice::MatchTooLong => texts.get(Text::RoomTooLong).into(),
    }
}
