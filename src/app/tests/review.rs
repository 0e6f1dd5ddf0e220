//! The review, its retries, and the mistakes that are kept.

use super::*;
use crate::app::screens::{RetryScreen, ReviewScreen};
use crate::bot::{BotDriver, Computer, Hands, Routes};
use crate::game::{Rehearsal, SeatSetup, Setup};
use crate::replay::{Header, OpponentId, Replay, Timeline};
use crate::run::{Controller, Runner};

/// A sprint, a dig, a lost match and a game of NES, each by a computer that misjudges as a person does.
pub(super) fn flawed_games() -> Vec<(&'static str, Arc<Timeline>)> {
    let kind =
        |rules: &str, mode: Mode, goal: u32| GameKind { goal, ..GameKind::new(rules::named(rules).unwrap(), mode) };
    let games = [
        ("sprint", kind("modern", Mode::Sprint, 20), &[3][..]),
        ("dig", kind("modern", Mode::Dig, 10), &[4]),
        ("match", kind("modern", Mode::Versus, 1), &[3, 6]),
        ("nes", GameKind { level: 15, ..kind("nes", Mode::Marathon, 40) }, &[3]),
    ];
    games.into_iter().map(|(name, kind, levels)| (name, played_by(kind, levels))).collect()
}

fn played_by(kind: GameKind, levels: &[u32]) -> Arc<Timeline> {
    let seats = vec![SeatSetup { handling: BotDriver::HANDLING, handicap: 0 }; levels.len()];
    let bot = |&level: &u32| {
        let brain = Box::new(Computer::new(level, std::time::Duration::ZERO, 1));
        Controller::Bot(Box::new(BotDriver::new(brain, Computer::pace(7), Waker::default())))
    };
    let setup = Setup { seats, ..Setup::new(kind, 2) };
    let mut runner = Runner::new(Session::new(setup.clone()), levels.iter().map(bot).collect(), None);
    while !runner.game().is_over() {
        runner.run_until(runner.game().now() + Micros::from_ms(30));
        runner.wait_for_bots();
    }
    let mut session = runner.session().clone();
    session.mark();
    let header = Header { opponent: levels.get(1).map(|&level| OpponentId::Computer(level)), ..Header::new(setup, 0) };
    Arc::new(Timeline::open(Replay::of(header, &session)).unwrap())
}

fn reviewing(rules: &str) -> Tester {
    let mut tester = Tester::playing(rules, "marathon", "OSTZLJIOSTZLJI");
    tester.soft_drops_to_the_end();
    tester.does("600ms @result.review Enter").await_work();
    tester
}

#[test]
fn a_retry_has_undo_and_leads_back_to_the_next_finding() {
    for rules in ["modern", "nes", "classic"] {
        let mut tester = reviewing(rules);
        let first = tester.does("Enter").retry().id();
        assert!(tester.does("Space 600ms").title().ends_with("Retry"), "{rules}: the same drop is no answer");
        assert!(tester.does("U 100ms").solve_retry().title().ends_with("Solved"), "{rules}");
        assert!(tester.does("500ms Enter").app.screens.top_as::<ReviewScreen>().is_some());
        assert_ne!(tester.does("Enter").retry().id(), first, "{rules}");
    }
}

#[test]
fn the_worst_mistakes_are_kept_once_and_count_as_solved_only_under_learn() {
    let mut tester = reviewing("nes");
    let worst = tester.does("Enter").retry();
    tester.solve_retry().does("500ms Esc Esc @result.review Enter").await_work();
    let mut tester = tester.reopen();
    let (kept, problems) = store::kept_mistakes(&tester.store().folders);
    let ids = BTreeSet::from_iter(kept.iter().map(|kept| kept.retry.id()));
    assert!((2..=3).contains(&kept.len()) && ids.len() == kept.len() && problems.is_empty() && kept[0].retry == worst);
    assert!(!tester.app.context.learning.has_solved(&worst.id()));
    tester.does("@title.learn Enter PageUp PageUp 1ms Enter").solve_retry();
    assert_eq!(tester.does("500ms Enter").retry(), kept[1].retry);
    assert!(store::Learning::read(&tester.reopen().store().folders).has_solved(&worst.id()));
}

#[test]
fn only_the_own_seats_mistakes_are_kept_however_early_the_seat_is_changed() {
    let lost_match = played_by(GameKind { goal: 1, ..GameKind::new(rules::modern(), Mode::Versus) }, &[3, 6]);
    let kept_after = |own: Seat, seat_changes: usize| {
        let mut tester = Tester::open(Tester::home_with(""), Route::Review(lost_match.clone(), Some(own)));
        // No time passes, so the screen has not heard from the coach yet.
        (0..seat_changes).for_each(|_| tester.send(Intent::PageDown));
        tester.await_work();
        tester.store().catch_up();
        store::kept_mistakes(&tester.store().folders).0.len()
    };
    // Both end on the first seat.
    assert_ne!(kept_after(Seat::FIRST, 2), 0);
    assert_eq!(kept_after(Seat::SECOND, 1), 0);
}

#[test]
fn a_stored_game_can_be_reviewed_from_the_viewer() {
    let mut tester = Tester::at_title("");
    tester.does("2").does(TOP_OUT).does("600ms Esc @title.replays Enter Enter R").await_work();
    assert!(tester.does("Esc").title().ends_with("Replay"));
}

impl Tester {
    fn retry(&mut self) -> crate::coach::Retry {
        self.app.screens.top_as::<RetryScreen>().unwrap().retry().clone()
    }

    fn solve_retry(&mut self) -> &mut Self {
        let retry = self.retry();
        for &placement in &retry.solution {
            self.does("1500ms");
            let game = self.app.screens.top_as::<RetryScreen>().unwrap().game();
            let rehearsal = Rehearsal::of(game.player(Seat::FIRST), game.now());
            let (mut now, route) = (game.now(), Routes::new(&rehearsal, Hands::ORDINARY).find(placement).unwrap());
            for change in route.keys {
                self.wait((change.at - now).as_ms());
                now = change.at;
                self.key_with(default_key_name(change.key), change.is_down, &[]);
            }
        }
        self.does("100ms")
    }
}
