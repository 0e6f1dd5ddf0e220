//! A rule set is its parts: each works whatever the others are, and whatever the whole is called.

use std::sync::Arc;

use super::*;
use crate::game::rules::parts::{Spins, TopOut};
use crate::game::rules::{Attack, DropPoints};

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
    assert_ne!(modern, Rules { version: 3, ..modern.clone() });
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
    let mut game = nes("O", [FULL; 2]).with_rules(|rules| rules.attack = Some(Attack::GUIDELINE)).mode("versus");
    assert_eq!(game.land().incoming(), [0, 1]);
}

#[test]
fn a_timed_rule_set_can_end_for_lack_of_room_alone() {
    let mut game = modern("OO", [TOWER; 19]).with_rules(|rules| rules.top_out = TopOut::NoRoom);
    assert_eq!(game.land().ending(), Some(Ending::BlockOut));
}

#[test]
fn a_timed_clock_can_wait_between_pieces() {
    let waiting = |rows| modern("OTI", rows).changed("entry_delay_ms = 100\nclear_delay_ms = 300");
    let mut game = waiting([OPEN_RIGHT]);
    assert_eq!(game.tap("drop").changes(200, "", Trial::has_piece), [100]);
    let mut game = waiting([FULL]);
    game.tap("drop");
    assert_eq!(game.clone().changes(500, "", Trial::lines), [300]);
    assert_eq!(game.clone().changes(500, "", Trial::has_piece), [400]);
    // What is pressed meanwhile applies to the next piece.
    game.play(["10ms hold", "10ms cw", "380ms"]);
    assert_eq!((game.piece().kind, game.facing(), game.well().held()), (PieceKind::I, East, Some(PieceKind::T)));
}

#[test]
fn each_kind_of_lock_works_on_either_clock() {
    const GRAVITY: &str =
        "gravity = { kind = 'fixed', rows_per_frame = 0.1 }\nspawn = { kind = 'at', row = -3 }\nheight = 8\n";
    // The O starts five rows up, and lands after 50 frames. It is shifted 10 frames later. Under ticks,
    // gravity and the lock delay each count the tick in which they start.
    let cases = [("on landing", 50), ("on next fall", 60), ("step reset", 80), ("move reset", 90), ("half second", 90)];
    for ((lock, frames), clock) in cases.into_iter().flat_map(|case| [(case, "instant"), (case, "ticks")]) {
        let mut game = modern("OO", []).changed(&format!("{GRAVITY}lock = '{lock}'\ninput.clock = '{clock}'"));
        let locked_at = game.play(["995ms", "5ms left", "600ms"]).locks()[0].at;
        assert!((locked_at.as_ms() - frames * 1000 / 60).abs() <= 34, "{lock}, {clock}: {locked_at}");
    }
}

#[test]
fn any_gravity_that_counts_no_ticks_works_on_either_clock() {
    let half_a_second_a_row = [
        "kind = 'fixed', rows_per_frame = 0.0334",
        "kind = 'frames per row', frames = [[0, 30]]",
        "kind = '256ths per frame', speeds = [[0, 9]]",
        "kind = 'beat', start_ms = 500",
        "kind = 'cycle', start_ms = 500",
    ];
    for (gravity, clock) in
        half_a_second_a_row.into_iter().flat_map(|gravity| [(gravity, "instant"), (gravity, "ticks")])
    {
        let mut game = modern("O", []).changed(&format!("gravity = {{ {gravity} }}\ninput.clock = '{clock}'"));
        assert_eq!(game.play(["2200ms"]).row(), 19 - 4, "{gravity}, {clock}");
    }
}

#[test]
fn without_gravity_a_piece_falls_only_by_the_soft_drop() {
    for clock in ["instant", "ticks"] {
        let mut game = modern("O", [])
            .changed(&format!("gravity = {{ kind = 'fixed', rows_per_frame = 0 }}\ninput.clock = '{clock}'"));
        assert_eq!(game.play(["60000ms"]).row(), 19);
        assert!(game.play(["200ms down"]).row() <= 15);
    }
}

#[test]
fn a_piece_that_locks_above_the_field_ends_a_game_that_drops_such_cells() {
    let mut game = modern("", [TOWER; 20]).changed("top_out = 'overlap'\nlock = 'on landing'");
    assert_eq!(game.play(["1ms"]).ending(), Some(Ending::LockOut));
}

#[test]
fn a_fading_block_keeps_its_time_as_it_moves_down() {
    let mut game = modern("OI", [OPEN_RIGHT]).changed("stack = 'fading'\nfade_ms = 2000");
    game.tap("drop").play(["500ms"]).tap(I_DOWN_THE_RIGHT);
    let times = [(4, 0), (4, 2), (9, 2)].map(|(x, y)| game.well().vanishes_at(Cell::new(x, y)));
    assert_eq!(times, [Some(ms(2000)), None, Some(ms(2500))]);
}

#[test]
fn a_low_field_starts_with_room_to_play_in_every_mode() {
    let low = |mode| modern("", []).changed("height = 8").mode(mode);
    assert_eq!([low("dig").board().len(), low("stages").on_level(30).board().len()], [4, 4]);
}
