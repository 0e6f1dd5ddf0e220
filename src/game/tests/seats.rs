//! More than two seats, and the order of entries.

use super::*;

/// A match in which any seat's first drop tops it out.
fn sudden_death(seats: usize) -> Trial {
    modern("OO", [TOWER; 19]).mode("versus").seats(seats)
}

/// A match in which each seat can clear four quads.
fn with_quads(seats: usize) -> Trial {
    modern(&"I".repeat(30), [OPEN_RIGHT; 17]).mode("versus").seats(seats)
}

impl Trial {
    fn seats(self, count: usize) -> Self {
        self.with(|setup| setup.seats = vec![SeatSetup::default(); count])
    }

    fn then_on(&mut self, seat: usize, keys: &str) -> &mut Self {
        self.tap_on(Seat(seat), keys).play(["1ms"])
    }

    fn forfeit(&mut self, seat: usize) -> &mut Self {
        self.session.enter(Seat(seat), Change::Forfeit);
        self.play(["1ms"])
    }
}

#[test]
fn a_game_has_one_to_eight_seats_and_a_match_at_least_two() {
    let allowed = |mode: &str| {
        let setup = modern("", []).mode(mode).game().setup().clone();
        let is_allowed =
            |count: &usize| Setup { seats: vec![SeatSetup::default(); *count], ..setup.clone() }.check().is_ok();
        Vec::from_iter((0..10).filter(is_allowed))
    };
    assert_eq!((allowed("marathon"), allowed("versus")), (Vec::from_iter(1..=8), Vec::from_iter(2..=8)));
}

#[test]
fn a_game_without_a_referee_ends_with_its_last_seat() {
    let mut game = modern("OO", [TOWER; 19]).seats(3);
    assert!(!game.then_on(2, "drop").then_on(0, "drop").game().is_over());
    assert_eq!(game.then_on(1, "drop").game().ended_at(), Some(ms(2)));
}

#[test]
fn the_last_seat_standing_wins_the_round() {
    for seats in 2..=Seat::MOST {
        let mut game = sudden_death(seats);
        for loser in (0..seats).filter(|&seat| seat != 1) {
            assert_eq!(game.referee().verdict(), None);
            game.then_on(loser, "drop");
        }
        assert_eq!((game.winner(), game.referee().wins().iter().sum::<u32>()), (Some(Seat(1)), 1));
        game.play(["2000ms"]);
        assert!(game.game().seats().all(|seat| game.game().well(seat).active().is_some()), "all play the next");
    }
}

#[test]
fn if_the_last_seats_top_out_together_it_is_a_draw() {
    let mut game = sudden_death(3);
    game.then_on(0, "drop").tap_on(Seat(1), "drop").then_on(2, "drop");
    assert_eq!((game.winner(), game.referee().wins()), (None, vec![0; 3]));
}

#[test]
fn attacks_go_to_each_standing_opponent_in_turn() {
    let mut game = with_quads(4);
    assert_eq!(game.then_on(2, I_DOWN_THE_RIGHT).incoming(), [0, 0, 0, 4]);
    assert_eq!(game.then_on(2, I_DOWN_THE_RIGHT).incoming(), [5, 0, 0, 4]);
    assert_eq!(game.forfeit(1).then_on(2, I_DOWN_THE_RIGHT).incoming(), [5, 0, 0, 10]);
}

#[test]
fn a_seat_that_forfeits_sits_out_and_the_match_ends_when_one_is_left() {
    let mut game = sudden_death(4).goal(5);
    game.forfeit(3).then_on(0, "drop").then_on(1, "drop");
    assert_eq!((game.winner(), game.game().is_over()), (Some(Seat(2)), false));
    // Between rounds, and then after topping out.
    game.forfeit(2).play(["2000ms"]);
    let playing = Vec::from_iter(game.game().seats().map(|seat| game.game().well(seat).active().is_some()));
    assert_eq!((playing, game.referee().round()), (vec![true, true, false, false], 1));
    game.forfeit(0);
    assert_eq!((game.winner(), game.game().is_over(), game.referee().wins()), (Some(Seat(1)), true, vec![0, 1, 1, 0]));
}

#[test]
fn a_seat_that_is_out_of_the_round_can_still_leave_the_match() {
    let mut game = sudden_death(3).goal(5);
    game.then_on(0, "drop").forfeit(0).then_on(1, "drop").play(["2000ms"]);
    assert_eq!((game.referee().round(), game.has_piece()), (1, false));
}

#[test]
fn no_two_purposes_rounds_or_seats_share_a_stream() {
    let first_word = |mut random: Random| random.below(usize::MAX);
    let mut words = std::collections::BTreeSet::new();
    for round in 0..100 {
        words.insert(first_word(Random::for_pieces(7, round)));
        words.extend(Seat::all(Seat::MOST).map(|seat| first_word(Random::for_garbage(7, round, seat))));
    }
    assert_eq!(words.len(), 100 * (1 + Seat::MOST));
}

#[test]
fn a_late_entry_is_refused_and_changes_nothing() {
    let mut game = modern("", []).play(["500ms"]).game().clone();
    let mut events = Vec::new();
    let drop_at = |at: Micros| Entry { at, seat: Seat::FIRST, change: Change::Press(Key::Drop) };
    let error = game.apply(&drop_at(ms(499)), &mut events).unwrap_err();
    assert_eq!((error.at, error.now, events.len()), (ms(499), ms(500), 0));
    game.apply(&drop_at(ms(500)), &mut events).unwrap();
    assert_eq!(game.well(Seat::FIRST).stats().pieces, 1);
    assert!(Session::replay(game.setup().clone(), &[drop_at(ms(2)), drop_at(ms(1))]).is_err());
}
