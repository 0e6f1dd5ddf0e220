//! A rule set is its parts: each works whatever the others are, and whatever the whole is called.

use std::sync::Arc;

use super::*;
use crate::game::rules::parts::{Spins, TopOut};
use crate::game::rules::{AttackTable, DropPoints};

impl Trial {
    fn with_rules(self, change: impl FnOnce(&mut Rules)) -> Self {
        self.with(|setup| change(Arc::make_mut(&mut setup.kind.rules)))
    }

    fn with_every_key(self) -> Self {
        self.with_rules(|own| own.keys = rules::modern().keys)
    }
}

#[test]
fn rule_sets_are_equal_only_if_their_versions_and_parts_are() {
    let modern = Rules::clone(&rules::modern());
    assert_eq!(modern, *rules::named("modern").unwrap());
    assert_ne!(modern, Rules { version: 2, ..modern.clone() });
    assert_ne!(modern, Rules { previews: 3, ..modern.clone() });
}

#[test]
fn a_copy_under_another_id_plays_the_same() {
    for id in every_rule_set() {
        let played = |mut game: Trial| {
            game.tap("hold cw left right left flip").land().tap("ccw").land();
            (game.locks().to_vec(), *game.well().stats())
        };
        let original = trial(id, "TI", [FULL, OPEN_RIGHT]);
        assert_eq!(played(original.clone().with_rules(|rules| rules.id = "copy".into())), played(original), "{id}");
    }
}

#[test]
fn every_rule_set_can_be_given_hard_drop_hold_and_half_turns() {
    for id in every_rule_set() {
        let mut game = trial(id, "TJL", []).with_every_key();
        let spawned = game.facing();
        game.tap("hold hold");
        assert_eq!((game.piece().kind, game.well().held()), (PieceKind::J, Some(PieceKind::T)), "{id}");
        // Clear of the ceiling.
        game.tap("down down flip");
        assert_eq!(game.facing(), spawned.after(Turn::Half), "{id}");
        assert_eq!(game.tap("drop").last_lock().piece.bottom(), 0, "{id}");
    }
}

#[test]
fn a_ticked_hard_drop_does_not_repeat_nor_carry_over_from_the_countdown() {
    assert_eq!(nes("", []).with_every_key().play(["100 drop"]).locks().len(), 1);
    assert_eq!(nes("", []).with_every_key().countdown(500).play(["500ms drop", "10 drop"]).locks(), []);
}

#[test]
fn spins_drop_points_and_attack_each_come_without_the_others() {
    let double = |change: fn(&mut Rules)| {
        let mut game = modern("T", ["GGG.......", "GG...GGGGG", "GGG.GGGGGG"]).with_rules(change).at(3, 1, East);
        let lock = game.tap("cw drop").last_lock();
        (lock.clear.spin, lock.attack, game.score())
    };
    assert_eq!(double(|_| {}), (Spin::Full, 4, 1200));
    assert_eq!(double(|rules| rules.attack = None), (Spin::Full, 0, 1200));
    assert_eq!(double(|rules| rules.scoring = rules::Scoring::PerLine(1)), (Spin::Full, 4, 2));

    let mut game =
        modern("T", ["GGG.......", "GG...GGGGG", "GGG.GGGGGG"]).with_rules(|rules| rules.spins = Spins::None);
    assert_eq!(game.tap("cw left").play(["1000ms down"]).tap("cw drop").last_lock().clear.spin, Spin::None);
    let mut game = pivot("O", []).with_rules(|rules| rules.drop_points = DropPoints { soft: 0, hard: 3 });
    assert_eq!(game.land().score(), 3 * 21);
}

#[test]
fn any_rule_set_with_an_attack_table_can_play_a_match() {
    let mut game = nes("O", [FULL; 2]).with_rules(|rules| rules.attack = Some(AttackTable::GUIDELINE)).mode("versus");
    assert_eq!(game.land().incoming(), [0, 1]);
}

#[test]
fn a_timed_rule_set_can_end_for_lack_of_room_alone() {
    let mut game = modern("OO", [TOWER; 19]).with_rules(|rules| rules.top_out = TopOut::NoRoom);
    assert_eq!(game.land().ending(), Some(Ending::BlockOut));
}
