//! What `simulate` and `verify` print.

use serde_json::{Value, json};

use crate::game::{Game, Kind, Lock, Player, Session};

pub fn outcome(session: &Session) -> Value {
    let game = session.game();
    let side = |side: usize| {
        let locks: Vec<Value> = session.locks(side).iter().map(|each| lock(each, game)).collect();
        json!({"locks": locks, "final": state(&game.players()[side], game)})
    };
    let mut outcome = side(0);
    if let Some(bout) = game.bout() {
        outcome["opponent"] = side(1);
        outcome["wins"] = json!(bout.wins());
    }
    outcome
}

fn lock(lock: &Lock, game: &Game) -> Value {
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
    if game.setup().rules.has_guideline_scoring() {
        json["attack"] = lock.clear.attack().into();
        json["finesse_faults"] = lock.finesse_faults.into();
    }
    json
}

fn state(player: &Player, game: &Game) -> Value {
    let well = player.well();
    let active = well.active().filter(|_| !game.is_over());
    let mut json = json!({
        "ms": game.clock().as_ms(),
        "score": well.tally().score,
        "lines": well.tally().lines,
        "level": well.level(),
        "over": game.is_over(),
        "ending": well.ending(),
        "board": well.board(),
        "active": active.map(|piece| json!({"piece": piece.kind, "cells": piece.sorted_cells()})),
        "hold": well.held(),
        "next": Kind::spell(well.previews()),
    });
    if let Some(ticks) = player.ticks() {
        json["ticks"] = ticks.into();
    }
    if let Some(stage) = well.stage() {
        json["stage"] = stage.number.into();
    }
    json
}
