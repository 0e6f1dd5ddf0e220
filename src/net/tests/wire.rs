//! What version 1 of the protocol sends. A change to any of this needs a new `VERSION`.

use data_encoding::HEXLOWER;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::game::{Board, Game, GameKind, Key, Mode, Seat, Setup, rules};
use crate::net::fault::Parting;
use crate::net::message::{Request, Update};
use crate::net::online_match::checksum;
use crate::net::packet::{ClientPacket, HubPacket, encode};

fn sent<T: Serialize + DeserializeOwned>(json: &str) -> String {
    HEXLOWER.encode(&encode(&serde_json::from_str::<T>(json).expect(json)))
}

/// A line of `wire.txt` has a type, a value in JSON, and its bytes.
#[test]
fn every_kind_of_message_has_its_pinned_bytes() {
    let pinned = include_str!("wire.txt");
    let mut actual = String::new();
    for line in pinned.lines() {
        let [kind, json, _] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let bytes = match kind {
            "client" => sent::<ClientPacket>(json),
            "hub" => sent::<HubPacket>(json),
            "request" => sent::<Request>(json),
            "update" => sent::<Update>(json),
            "partings" => sent::<Vec<Parting>>(json),
            "keys" => sent::<Vec<Key>>(json),
            _ => panic!("{line}"),
        };
        actual += &format!("{kind} {json} {bytes}\n");
    }
    assert!(actual.lines().eq(pinned.lines()), "now sent:\n{actual}");
}

#[test]
fn the_rule_sets_that_are_sent_by_their_id_are_these() {
    let ids = Vec::from_iter(rules::all().iter().map(|rules| format!("{} {}", rules.id, rules.version)));
    let pinned = "classic 1, modern 2, nes 2, arcade 1, league 1, nes-match 1, cycle 1, walled 1, pivot 1";
    assert_eq!(ids.join(", "), pinned);
}

#[test]
fn a_fields_checksum_covers_its_rows_score_pieces_and_waiting_garbage() {
    let board = Some(Board::parse(&["GGGG.GGGGG"]).unwrap());
    let game = Game::new(Setup { board, ..Setup::new(GameKind::new(rules::modern(), Mode::Marathon), 0) }, &mut vec![]);
    let expected = crc32fast::hash(b"\x01\x0aGGGG.GGGGG\0\0\0");
    assert_eq!(checksum(game.well(Seat::FIRST)), expected.to_le_bytes());
}
