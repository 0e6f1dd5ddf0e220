//! What version 2 of a rule set corrects, beside version 1, which stored games keep.

use super::*;

fn in_both_versions<T>(game: Trial, read: impl Fn(&mut Trial) -> T) -> [T; 2] {
    [1, 2].map(|version| read(&mut game.clone().version(version)))
}

fn with_cut(das_ms: u32, dcd_ms: u32) -> Trial {
    modern("TT", []).handling(|handling| *handling = Handling { das_ms, dcd_ms, arr_ms: 0, ..*handling })
}

#[test]
fn the_repeat_cut_spares_the_first_piece() {
    assert_eq!(in_both_versions(with_cut(17, 333).countdown(1500), |game| game.play(["1510ms left"]).column()), [3, 0]);
}

#[test]
fn the_repeat_cut_follows_a_new_piece_before_the_key_is_charged() {
    let slides = |game: &mut Trial| game.play(["90ms right", "0ms right drop"]).changes(300, "right", Trial::column);
    assert_eq!(in_both_versions(with_cut(100, 167), slides), [[10], [167]]);
    assert_eq!(in_both_versions(with_cut(200, 20), slides), [[110], [110]]);
}

#[test]
fn a_piece_that_a_turn_lifts_has_a_whole_step_but_one_in_the_air_has_not() {
    let first_fall = |game: &mut Trial| game.play(["60ms"]).tap("cw ccw").changes(70, "", Trial::row)[0];
    assert_eq!(in_both_versions(modern("T", []).on_level(10).at(4, 0, North), first_fall), [5, 65]);
    assert_eq!(in_both_versions(modern("T", []).on_level(10), first_fall), [5, 5]);
}

#[test]
fn the_first_nes_piece_falls_on_frame_97() {
    for (level, old) in [(0, 144), (18, 99), (29, 97)] {
        assert_eq!(
            in_both_versions(nes("T", []).on_level(level), |game| game
                .changes(144, "", |game| game.well().shown_piece())[0]),
            [old, 97]
        );
    }
}

#[test]
fn high_nes_starts_first_rise_later() {
    let first_rise = |version: u32, start: u32| {
        let rules = rules::of_version("nes", version).unwrap();
        let mut level = player::level::LevelProgress::new(start, rules.levels.levelling);
        while level.current == start {
            level.count_lines(1, &rules);
        }
        level.lines
    };
    assert_eq!([19, 20, 24, 25, 29].map(|start| first_rise(1, start)), [140; 5]);
    assert_eq!([19, 20, 24, 25, 29].map(|start| first_rise(2, start)), [140, 150, 190, 200, 200]);
}

#[test]
fn only_the_soft_drops_own_steps_score_in_nes() {
    assert_eq!(in_both_versions(nes("O", []).on_level(29), |game| game.land().score()), [18, 8]);
    assert_eq!(in_both_versions(nes("O", []), |game| game.land().score()), [18, 18]);
}

#[test]
fn nes_match_deals_by_the_seed_alone_with_the_consoles_odds() {
    let pieces = |id: &str, wait: &str| {
        let mut game = trial(id, "", []).seed(5);
        (0..8).for_each(|_| _ = game.play([wait]).land());
        PieceKind::spell(game.locks().iter().map(|lock| lock.piece.kind))
    };
    assert_eq!(pieces("nes-match", "1"), pieces("nes-match", "7"));
    assert_ne!(pieces("nes", "1"), pieces("nes", "7"));

    let mut queue = player::well::queue::PieceQueue::for_round(trial("nes-match", "", []).game().setup(), 0);
    let dealt: Vec<PieceKind> = (0..100_000).map(|_| queue.deal()).collect();
    let repeats = |kind: PieceKind| {
        let after: Vec<_> = dealt.windows(2).filter(|pair| pair[0] == kind).collect();
        (after.iter().filter(|pair| pair[1] == kind).count() as f64 / after.len() as f64 * 32.0).round()
    };
    // The second roll's bias gives O and S two chances in 32 of coming again, and the others one.
    assert_eq!(PieceKind::ALL.map(repeats), [1.0, 1.0, 1.0, 1.0, 1.0, 2.0, 2.0]);
}

#[test]
fn nes_match_has_no_cap_on_the_score() {
    let after = |id: &str| {
        let level = rules::scoring::LevelChange { before: 29, after: 29 };
        rules::named(id).unwrap().scoring.after_lock(999_000, Clear { lines: 4, ..Clear::default() }, level, 0)
    };
    assert_eq!([after("nes"), after("nes-match")], [999_999, 1_035_000]);
}
