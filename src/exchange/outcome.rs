//! What `simulate` and `verify` print.

use serde_json::{Value, json};

use crate::game::{Game, Lock, PieceKind, Seat, Session, Well};

/// The first seat's, with the second as its `opponent`.
pub fn outcome(session: &Session) -> Value {
    let game = session.game();
    let mut outcome = of_seat(session, Seat::FIRST);
    if let Some(referee) = game.referee() {
        outcome["opponent"] = of_seat(session, Seat::SECOND);
        outcome["wins"] = json!(referee.wins());
    }
    outcome
}

fn of_seat(session: &Session, seat: Seat) -> Value {
    let game = session.game();
    let locks: Vec<Value> = session.locks(seat).iter().map(|each| lock(each, game.well(seat))).collect();
    json!({"locks": locks, "final": state(game, seat)})
}

fn lock(lock: &Lock, well: &Well) -> Value {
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

fn state(game: &Game, seat: Seat) -> Value {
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
    json
}
