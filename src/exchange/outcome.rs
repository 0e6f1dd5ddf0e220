//! What `simulate` and `verify` print.

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::{Value, json};

use super::streamed::Streamed;
use crate::game::{Game, Lock, PieceKind, Seat, Session, Well};

/// One seat's locks and final state. In a match, the first seat's outcome holds the second's as `opponent`, and with
/// more than two seats all the others' as `opponents`.
pub struct Outcome<'a> {
    session: &'a Session,
    seat: Seat,
    /// Where the field is in a screenshot: x, y, width and height.
    pub field: Option<[i32; 4]>,
}

impl<'a> Outcome<'a> {
    pub fn of(session: &'a Session) -> Self {
        Self { session, seat: Seat::FIRST, field: None }
    }
}

impl Serialize for Outcome<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { session, seat, field } = *self;
        let game = session.game();
        let locks = session.locks(seat).iter().map(|lock| lock_json(lock, game.well(seat)));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("locks", &Streamed::new(locks))?;
        map.serialize_entry("final", &final_json(game, seat))?;
        if let Some(referee) = game.referee()
            && seat == Seat::FIRST
        {
            map.serialize_entry("opponent", &Self { session, seat: Seat::SECOND, field: None })?;
            if game.seats().count() > 2 {
                let others = game.seats().skip(1).map(|seat| Self { session, seat, field: None });
                map.serialize_entry("opponents", &Streamed::new(others))?;
            }
            map.serialize_entry("wins", &referee.wins())?;
        }
        if let Some(field) = field {
            map.serialize_entry("field", &field)?;
        }
        map.end()
    }
}

fn lock_json(lock: &Lock, well: &Well) -> Value {
    let mut json = json!({
        "ms": lock.at.as_ms(),
        "piece": lock.piece.kind,
        "cells": lock.piece.sorted_cells(),
        "lines": lock.clear.lines,
        "spin": lock.clear.spin,
    });
    if let Some(tick) = lock.tick {
        json["tick"] = tick.into();
    }
    if well.rules().attack.is_some() {
        json["attack"] = lock.attack.into();
    }
    if well.counts_finesse() {
        json["finesse_faults"] = lock.finesse_faults.into();
    }
    json
}

fn final_json(game: &Game, seat: Seat) -> Value {
    let well = game.well(seat);
    let active = if game.is_over() { None } else { well.active() };
    let mut json = json!({
        "ms": game.clock().as_ms(),
        "score": well.stats().score,
        "lines": well.stats().lines,
        "level": well.level(),
        "over": game.is_over(),
        "ending": well.ending(),
        "board": well.board(),
        "active": active.map(|piece| json!({"piece": piece.kind, "cells": piece.sorted_cells()})),
        "hold": well.held(),
        "next": PieceKind::spell(well.previews()),
    });
    if let Some(ticks) = game.player(seat).ticks() {
        json["ticks"] = ticks.into();
    }
    if let Some(stage) = well.progress().stage() {
        json["stage"] = stage.number.into();
    }
    if let Some(rows) = well.progress().rows_dug() {
        json["dug"] = rows.into();
    }
    json
}
