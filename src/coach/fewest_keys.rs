//! Whether the fewest keys for a placement would have worked. Their table is for an empty field, and a piece that falls
//! fast can drop into a gap on its way.

use crate::bot::Hands;
use crate::game::finesse::{self, Press};
use crate::game::{Key, Micros, Rehearsal};
use crate::replay::PlayedMove;

pub fn fewest_keys_work(played: &PlayedMove) -> bool {
    let (mut trial, target) = (played.dealt.clone(), played.lock.piece);
    let gap = Hands::ORDINARY.gap(&trial);
    let holds = trial.well().active().is_some_and(|piece| piece.kind != target.kind);
    for &press in holds.then_some(&Press::Tap(Key::Hold)).into_iter().chain(finesse::shortest(target)) {
        let (Press::Tap(key) | Press::HoldToWall(key)) = press;
        trial.set_key(key, true);
        if let (Press::HoldToWall(_), Some(x)) = (press, key.direction()) {
            wait_until_blocked(&mut trial, x);
        }
        trial.set_key(key, false);
        trial.advance_to(trial.now() + gap);
    }
    let landed = trial.well().active().filter(|_| trial.is_in_play()).map(|piece| trial.well().board().landing(piece));
    landed.is_some_and(|piece| piece.sorted_cells() == target.sorted_cells())
}

fn wait_until_blocked(trial: &mut Rehearsal, x: i8) {
    let give_up_at = trial.now() + Micros::from_ms(20_000);
    while let Some(due) = trial.deadline().filter(|&due| due < give_up_at && trial.is_in_play())
        && trial.well().active().is_some_and(|piece| trial.well().board().fits(piece.moved(x, 0)))
    {
        trial.advance_to(due);
    }
}
