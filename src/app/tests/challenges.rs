//! Challenges, games against a replay, and matches of more than two.

use super::*;
use crate::exchange::challenge::Challenge;
use crate::game::Speed;
use crate::input::Seating;
use crate::run::Opponent;

fn result_rows(tester: &mut Tester) -> BTreeSet<String> {
    let mut rows = BTreeSet::new();
    for row in 0..8 {
        tester.send(Intent::Point(row));
        rows.insert(tester.selected_row());
    }
    rows
}

fn first_pieces(tester: &Tester) -> Vec<PieceKind> {
    tester.game().unwrap().well(Seat::FIRST).pieces_in_sight()
}

#[test]
fn a_friend_who_pastes_the_code_gets_the_same_game_and_a_best_of_its_own() {
    let mut own = Tester::playing("league", "marathon", "");
    let pieces = first_pieces(&own);
    own.does(TOP_OUT).does("600ms @result.challenge Enter");
    let code = own.take_copied().unwrap();

    let mut friend = Tester::at_title("");
    friend.app.context.seeds.fresh();
    friend.pastes(&format!("Try {code} !"));
    assert_eq!((friend.title().as_str(), first_pieces(&friend)), ("Ochimono - League - 0", pieces.clone()));
    assert_eq!(friend.does(TOP_OUT).does("600ms").selected_row(), "result.try_again");
    assert_eq!(first_pieces(friend.does("Enter")), pieces);
    friend.does(TOP_OUT).does("600ms @result.new_game Enter").does(TOP_OUT).does("600ms");
    let seed = own.game().unwrap().setup().seed;
    let games: Vec<_> = friend.history().iter().map(|game| (game.ranked, game.challenge)).collect();
    assert_eq!(games, [(false, Some(seed)), (false, Some(seed)), (true, None)]);
}

#[test]
fn a_bad_code_gets_a_message_and_no_game() {
    let mut tester = Tester::at_title("");
    for (text, words) in [("OCHI-04100-M", "mistyped"), ("hello", "Copy a challenge code")] {
        tester.pastes(text);
        assert!(tester.message().contains(words) && tester.game().is_none());
    }
}

#[test]
fn the_daily_card_starts_a_challenge() {
    let before = Challenge::daily(crate::util::date::today());
    let mut tester = Tester::at_title("");
    let started = Challenge::of(tester.does("@title.daily Enter").game().unwrap().setup()).unwrap();
    assert!([before, Challenge::daily(crate::util::date::today())].contains(&started));
}

#[test]
fn the_same_pieces_are_offered_only_where_they_would_be_the_same() {
    for (id, is_offered) in [("nes", false), ("nes-match", true)] {
        let rows = result_rows(Tester::playing(id, "marathon", "").does("+Down -Down 200000ms"));
        assert_eq!([rows.contains("result.same_seed"), rows.contains("result.challenge")], [is_offered; 2], "{id}");
    }
}

#[test]
fn a_rival_gives_the_game_its_pieces_and_moves_beside_it() {
    let mut tester = Tester::playing("modern", "marathon", "");
    let pieces = first_pieces(&tester);
    tester.does("300ms").does(TOP_OUT).does("600ms @result.watch Enter V");
    assert_eq!(first_pieces(&tester), pieces);
    let right_edge = |tester: &mut Tester| {
        Vec::from_iter(tester.pixels_without_scenery().chunks(1280).flat_map(|row| row[1060..].to_vec()))
    };
    let at_start = right_edge(&mut tester);
    assert!(right_edge(tester.does("600ms")) != at_start);
    assert_eq!(tester.does(TOP_OUT).does("600ms").selected_row(), "result.try_again");
}

#[test]
fn the_menus_offer_a_steady_race_first_only_in_modern_and_league() {
    let speed = |rules_right: usize| {
        let steps = format!("@title.all_games Enter {} Down Right Enter", "Right ".repeat(rules_right));
        Tester::at_title("").does(&steps).game().unwrap().setup().kind.speed
    };
    assert_eq!([0, 1, 3].map(speed), [Speed::Steady, Speed::Rising, Speed::Steady]);
}

#[test]
fn four_people_play_on_one_keyboard_and_two_pads_and_the_match_is_stored() {
    let seating = Some(Seating::SplitKeyboard);
    let mut tester = Tester::launching(
        "",
        Launch { opponent: Opponent::Human, match_seats: 4, seating, ..launch("league", "versus", "") },
    );
    [3, 5].into_iter().for_each(|pad| tester.plug(pad));
    tester.does("1600ms W Up Up");
    [3, 3, 3, 5, 5, 5, 5].into_iter().for_each(|pad| tester.tap_pad(pad, PadButton::Up));
    let session = tester.recorded();
    assert_eq!(Vec::from_iter(session.game().seats().map(|seat| session.locks(seat).len())), [1, 2, 3, 4]);
}

#[test]
fn people_can_race_for_score_in_rules_without_an_attack() {
    let mut tester = Tester::launching("", Launch { opponent: Opponent::Human, ..launch("pivot", "versus", "") });
    assert_eq!(tester.does("1600ms Up").game().unwrap().well(Seat::SECOND).stats().pieces, 1);
}
