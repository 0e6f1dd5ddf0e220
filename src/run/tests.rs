use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::bot::{BotDriver, Brain, Computer, ForfeitCause, Placement, Position};
use crate::game::{Ending, Event, GameKind, Key, Micros, Mode, Seat, SeatSetup, Session, Setup, Spin, rules};
use crate::input::{Button, Device, Scancode};
use crate::replay::tests::{mashed, setup};
use crate::replay::{Header, Replay, Summary, Timeline};
use crate::util::task::{Cancel, Waker};

const fn ms(milliseconds: i64) -> Micros {
    Micros::from_ms(milliseconds)
}

fn bot(brain: impl Brain + 'static) -> Controller {
    Controller::Bot(Box::new(BotDriver::new(Box::new(brain), Computer::pace(10), Waker::default())))
}

/// Levels up to 9 have no time limit, so they always choose the same.
fn computer(level: u32) -> Controller {
    bot(Computer::new(level, Duration::ZERO, 0))
}

fn nobody() -> Controller {
    Controller::Local(LocalInput::default())
}

fn bot_seats(count: usize) -> Vec<SeatSetup> {
    vec![SeatSetup { handling: BotDriver::HANDLING, handicap: 0 }; count]
}

fn versus(rounds: u32, level: u32, controllers: Vec<Controller>) -> Runner {
    let kind = GameKind { level, goal: rounds, ..GameKind::new(rules::modern(), Mode::Versus) };
    let seats = bot_seats(controllers.len());
    let setup = Setup { seats, countdown: ms(1500), ..Setup::new(kind, 5) };
    setup.check().unwrap();
    Runner::new(Session::new(setup), controllers, None)
}

/// In steps of `lag` of game time, by the end of each of which the bots have answered all that they were asked.
fn play(runner: &mut Runner, lag: Micros, longest: Micros) {
    while !runner.game().is_over() && runner.game().now() < longest {
        runner.run_until(runner.game().now() + lag);
        runner.wait_for_bots();
    }
}

fn replayed(session: &Session) -> Session {
    let mut again = Session::replay(session.game().setup().clone(), session.log()).unwrap();
    again.advance_to(session.game().now());
    again
}

#[test]
fn four_computers_play_a_match_to_its_end() {
    let mut runner = versus(2, 1, [4, 5, 6, 8].map(computer).into());
    play(&mut runner, ms(40), ms(1_200_000));
    let (game, session) = (runner.game(), runner.session());
    let referee = game.referee().unwrap();
    let winner = referee.verdict().unwrap().winner.unwrap();
    assert!(game.is_over());
    assert_eq!((referee.wins()[winner.0], referee.wins().iter().sum::<u32>()), (2, referee.round() + 1));
    for seat in game.seats() {
        assert_eq!(game.well(seat).ending().is_none(), seat == winner);
        assert!(session.locks(seat).iter().any(|lock| lock.attack > 0), "{seat:?} never attacked");
        assert!(session.locks(seat).iter().any(|lock| lock.garbage_rows > 0), "{seat:?} never dug");
    }
    let again = replayed(session);
    assert_eq!(Summary::of(again.game()), Summary::of(game));
    assert!(game.seats().all(|seat| again.locks(seat) == session.locks(seat)));
    assert!(runner.take_forfeits().is_empty());
}

#[test]
fn two_bots_share_a_game_and_the_same_ones_play_it_alike() {
    let mut runner = versus(1, 1, vec![computer(6), computer(6)]);
    // Both answers are in before either would press a key. No garbage, whose holes differ, comes so soon.
    play(&mut runner, ms(10), ms(1800));
    let [first, second] = [Seat::FIRST, Seat::SECOND].map(|seat| runner.session().locks(seat));
    assert!(first.len() >= 5);
    assert_eq!(first, second);
}

#[test]
fn a_bot_plays_spins_by_keys_and_its_match_replays_without_it() {
    let mut runner = versus(9, 1, vec![nobody(), computer(6)]);
    play(&mut runner, ms(40), ms(40_000));
    let mut session = runner.session().clone();
    session.mark();
    assert!(session.locks(Seat::SECOND).iter().any(|lock| lock.clear.spin == Spin::Full && lock.clear.lines >= 2));
    assert!(session.game().referee().unwrap().wins()[1] > 0, "it beats a seat that presses nothing");
    let file = Replay::of(Header::new(session.game().setup().clone(), 0), &session).encode().unwrap();
    let again = Replay::decode(&file).unwrap().replay.play().unwrap();
    assert_eq!(Summary::of(again.game()), Summary::of(session.game()));
    assert_eq!(again.locks(Seat::SECOND), session.locks(Seat::SECOND));
}

#[test]
fn a_bot_plays_on_at_twenty_rows_a_frame() {
    let mut runner = versus(9, 20, vec![nobody(), computer(6)]);
    play(&mut runner, ms(60), ms(12_000));
    assert!(runner.session().locks(Seat::SECOND).iter().map(|lock| u32::from(lock.clear.lines)).sum::<u32>() >= 3);
}

struct Speechless;

impl Brain for Speechless {
    fn think(&mut self, _: &Position, _: &Cancel) -> Result<Vec<Placement>, ForfeitCause> {
        Ok(Vec::new())
    }
}

#[test]
fn a_bot_that_fails_forfeits_its_own_seat_and_the_others_play_on() {
    let mut runner = versus(1, 1, vec![computer(5), bot(Speechless), computer(5)]);
    play(&mut runner, ms(40), ms(3000));
    let endings = Vec::from_iter(runner.game().seats().map(|seat| runner.game().well(seat).ending()));
    assert_eq!(endings, [None, Some(Ending::Forfeit), None]);
    assert!(matches!(runner.take_forfeits()[..], [ForfeitCause::NoMove]) && !runner.game().is_over());
}

#[test]
fn playback_from_any_moment_ends_as_the_replay_does() {
    for (rules, mode) in [("modern", "versus"), ("modern", "practice"), ("nes", "marathon")] {
        let replay = mashed(setup(rules, mode), 300);
        let (straight, timeline) = (replay.play().unwrap(), Arc::new(Timeline::open(replay).unwrap()));
        for from in [timeline.start(), timeline.end() / 3, timeline.end()] {
            let mut runner = Runner::replaying(&timeline, from);
            // Stopping a replay must not release its keys.
            while !runner.is_at_time_limit() {
                runner.start(ms(0), PlaybackSpeed::REAL);
                runner.update(ms(777));
                runner.stop();
            }
            assert_eq!(Summary::of(runner.game()), Summary::of(straight.game()), "{rules} {mode} from {from}");
        }
    }
}

#[test]
fn playback_holds_no_second_copy_of_a_long_log() {
    for gap in [Micros::ZERO, ms(1)] {
        let mut session = Session::new(setup("modern", "practice"));
        for key in [Key::Drop, Key::Undo, Key::Left, Key::Drop, Key::Undo].into_iter().cycle().take(30_004) {
            session.advance_to(session.game().now() + gap);
            session.tap(Seat::FIRST, key);
        }
        session.advance_to(session.game().now() + ms(1));
        session.mark();
        let timeline =
            Arc::new(Timeline::open(Replay::of(Header::new(session.game().setup().clone(), 0), &session)).unwrap());
        let mut runner = Runner::replaying(&timeline, timeline.start());
        while !runner.is_at_time_limit() {
            runner.run_until(runner.game().now() + ms(100));
            assert!(runner.session().log().len() < 11_000);
        }
        assert_eq!(Summary::of(runner.game()), Summary::of(session.game()));
    }
}

#[test]
fn at_any_speed_something_is_due_exactly_at_the_deadline() {
    for quarters in [1, 4, 64] {
        let mut runner = Runner::new(Session::new(setup("classic", "marathon")), vec![nobody()], None);
        runner.start(Micros(123_457), PlaybackSpeed { quarters });
        for tick in 1..50 {
            let due = runner.deadline().unwrap();
            let mut ticks_at = |now: Micros| {
                runner.update(now);
                runner.game().player(Seat::FIRST).ticks().unwrap()
            };
            assert_eq!([ticks_at(due - Micros(1)), ticks_at(due)], [tick - 1, tick]);
        }
    }
}

#[test]
fn of_the_buttons_pressed_while_stopped_only_those_that_act_while_held_count() {
    let mut runner = Runner::new(Session::new(setup("modern", "marathon")), vec![nobody()], None);
    for (scancode, key) in [(Scancode::Left, Key::Left), (Scancode::Space, Key::Drop), (Scancode::Down, Key::Down)] {
        runner.press(Seat::FIRST, HeldButton { device: Device::Keyboard, button: Button::Key(scancode), key });
    }
    runner.release(Device::Keyboard, Button::Key(Scancode::Down));
    assert!(runner.session().log().is_empty());
    runner.start(ms(0), PlaybackSpeed::REAL);
    assert_eq!(Vec::from_iter(runner.take_events().into_iter().map(|timed| timed.event)), [Event::Shifted]);
    runner.stop();
    assert_eq!((runner.game().player(Seat::FIRST).held_keys(), runner.deadline()), (Default::default(), None));
}

#[test]
fn the_computer_plays_matches_of_a_players_own_rules() {
    let changes = [
        "",
        "hold = false\nhalf_turn = false\npreviews = 0",
        "entry_delay_ms = 100\nclear_delay_ms = 200\npreviews = 7",
    ];
    for (lines, seed) in changes.into_iter().flat_map(|lines| [(lines, 1), (lines, 2)]) {
        let rules = Arc::new(rules::file::read_changes(&rules::named("league").unwrap(), lines).unwrap());
        let seats = bot_seats(2);
        let setup = Setup { seats, ..Setup::new(GameKind::new(rules, Mode::Versus), seed) };
        let mut runner = Runner::new(Session::new(setup), vec![computer(7), computer(2)], None);
        play(&mut runner, ms(40), ms(900_000));
        assert!(runner.game().is_over() && runner.take_forfeits().is_empty(), "{lines}");
        assert!(runner.session().locks(Seat::FIRST).iter().any(|lock| lock.attack > 0), "{lines}");
    }
}

#[test]
fn the_computer_races_for_score_in_every_rule_set_without_an_attack_and_through_pauses() {
    for rules in rules::all().iter().filter(|rules| rules.attack.is_none()) {
        let seats = bot_seats(2);
        let level = if rules.id.starts_with("nes") { 18 } else { *rules.levels.range.start() };
        let kind = GameKind { goal: 1, level, ..GameKind::new(rules.clone(), Mode::Versus) };
        let mut runner =
            Runner::new(Session::new(Setup { seats, ..Setup::new(kind, 3) }), vec![computer(7), computer(6)], None);
        for pause in 1..=20 {
            play(&mut runner, ms(16), ms(pause * 2503));
            runner.stop();
        }
        for seat in runner.game().seats() {
            let well = runner.game().well(seat);
            assert!(well.stats().lines >= 4 && well.ending().is_none(), "{}: {:?}", rules.id, well.stats());
        }
    }
}
