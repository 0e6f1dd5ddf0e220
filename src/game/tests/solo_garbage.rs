//! Survival and backfire, also in practice; and a steady speed.

use super::*;

impl Trial {
    fn garbage(self, rate: u32, messiness: u32) -> Self {
        self.with(|setup| setup.kind.garbage = GarbageTerms { rate, messiness, ..setup.kind.garbage })
    }

    fn garbage_holes(&self) -> Vec<usize> {
        self.board().iter().filter(|row| row.matches('G').count() == 9).filter_map(|row| row.find('.')).collect()
    }
}

const FLOATING: &str = "gravity = { kind = 'fixed', rows_per_frame = 0 }";

#[test]
fn survival_raises_a_row_by_the_clock_in_every_rule_set() {
    for id in every_rule_set() {
        let mut game = trial(id, "", []).mode("survival").garbage(60, 0);
        assert_eq!(
            [game.play(["999ms"]).garbage_holes().len(), game.play(["2001ms"]).garbage_holes().len()],
            [0, 3],
            "{id}"
        );
    }
}

#[test]
fn messiness_is_the_chance_that_the_hole_moves() {
    let moves = |messiness: u32| {
        let of_seed = |seed| {
            let holes = modern("", [])
                .changed(FLOATING)
                .mode("survival")
                .garbage(600, messiness)
                .seed(seed)
                .play(["1100ms"])
                .garbage_holes();
            holes.windows(2).filter(|pair| pair[0] != pair[1]).count()
        };
        (0..100).map(of_seed).sum::<usize>()
    };
    assert_eq!([moves(0), moves(100)], [0, 1000]);
    assert!((210..290).contains(&moves(25)));
}

#[test]
fn rising_garbage_lifts_the_piece_and_in_the_end_wins() {
    let mut game = modern("O", []).mode("survival").garbage(600, 100).at(4, 0, North);
    assert_eq!((game.play(["300ms"]).row(), game.ending()), (3, None));
    assert!(game.play(["10000ms"]).ending().is_some_and(|ending| !ending.is_finish()));
}

#[test]
fn a_row_that_is_due_during_a_clear_waits_for_its_end() {
    let mut game = modern("O", [FULL]).changed("clear_delay_ms = 500").mode("survival").garbage(300, 0);
    assert_eq!(
        [game.tap("drop").play(["499ms"]).garbage_holes().len(), game.play(["1ms"]).garbage_holes().len()],
        [0, 2]
    );
    assert_eq!(game.lines(), 1);
}

#[test]
fn an_attack_comes_back_and_counts_toward_the_goal() {
    let quad = || modern("IOO", ["L.........", OPEN_RIGHT, OPEN_RIGHT, OPEN_RIGHT, OPEN_RIGHT]).mode("backfire");
    let mut game = quad();
    assert_eq!((game.tap(I_DOWN_THE_RIGHT).incoming(), game.well().progress().rows_left()), (vec![4], Some(46)));
    assert_eq!(
        [game.play(["332ms"]).tap("drop").garbage_holes().len(), game.play(["2ms"]).tap("drop").garbage_holes().len()],
        [0, 4]
    );
    assert_eq!(quad().goal(4).tap(I_DOWN_THE_RIGHT).ending(), Some(Ending::GoalReached));
    assert_eq!(quad().mode("marathon").tap(I_DOWN_THE_RIGHT).incoming(), [0]);
}

#[test]
fn practice_turns_both_on_at_any_time_and_undo_keeps_them() {
    let mut game = modern("IO", [OPEN_RIGHT; 2]).mode("practice");
    game.play(["5000ms"]).edit(Edit::Garbage(GarbageTerms { rate: 60, messiness: 0, backfire: true }));
    assert_eq!(game.tap(I_DOWN_THE_RIGHT).incoming(), [1]);
    assert_eq!(game.play(["1000ms"]).garbage_holes().len(), 1);
    assert_eq!(game.tap("undo").incoming(), [0]);
    assert_eq!(game.play(["1000ms"]).garbage_holes().len(), 3);
}

#[test]
fn garbage_terms_are_refused_where_they_would_do_nothing() {
    let refusal = |request: KindRequest| GameKind::resolve(request).unwrap_err().to_string();
    let in_mode = |mode| KindRequest { mode: Some(mode), ..KindRequest::default() };
    assert!(refusal(KindRequest { garbage_rate: Some(5), ..in_mode("sprint") }).contains("is for the modes survival"));
    assert!(refusal(KindRequest { garbage_rate: Some(0), ..in_mode("survival") }).contains("expected 1 to 600"));
    assert!(refusal(KindRequest { messiness: Some(101), ..in_mode("backfire") }).contains("expected 0 to 100"));
    assert!(refusal(KindRequest { rules: Some(rules::classic()), ..in_mode("backfire") }).contains("have an attack"));
}

#[test]
fn a_steady_speed_keeps_the_level_and_classics_rate() {
    let after_ten_lines = |id: &str, speed: Speed| {
        let mut game = trial(id, "", [FULL; 10]).mode("sprint").with(|setup| setup.kind.speed = speed);
        (game.land().level(), game.game().player(Seat::FIRST).tick_period())
    };
    assert_eq!([Speed::Rising, Speed::Steady].map(|speed| after_ten_lines("modern", speed).0), [2, 1]);
    assert_eq!(after_ten_lines("classic", Speed::Steady), (1, Some(Micros(33_334))));
}
