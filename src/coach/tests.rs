use std::sync::Arc;

use super::comparison::{Lesson, fault_on_board};
use super::*;
use crate::bot::{BotDriver, Budget, Computer, Hands, Placement, Position, Routes, autoplay};
use crate::game::rules::file::tests::any_rules;
use crate::game::{
    Board, Cell, GameKind, GoalKind, Handling, Key, Micros, Mode, PieceKind, Random, Rehearsal, ScriptStep, Seat,
    SeatSetup, Session, Setup, SoftDrop, Spin, rules,
};
use crate::learn::drill::{Dealer, PlanProgress, Side, openers};
use crate::replay::{Header, Moves, Replay, Timeline};
use crate::util::task::Cancel;

const DOUBLE_SLOT: [&str; 3] = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];

fn setup(rules: &str, mode: Mode, rows: &[&str], pieces: &str) -> Setup {
    let board = (!rows.is_empty()).then(|| Board::parse(rows).unwrap());
    let pieces = PieceKind::parse_all(pieces).unwrap().into();
    Setup { board, pieces, ..Setup::new(GameKind::new(rules::named(rules).unwrap(), mode), 0) }
}

fn timeline(mut session: Session) -> Timeline {
    session.mark();
    Timeline::open(Replay::of(Header::new(session.game().setup().clone(), 0), &session)).unwrap()
}

fn review(session: Session) -> Review {
    Review::of(&timeline(session), Seat::FIRST, &Cancel::default(), |_, _| {})
}

fn scripted(setup: Setup, script: &[&str]) -> Review {
    let mut session = Session::new(setup);
    script.iter().for_each(|line| line.parse::<ScriptStep>().unwrap().play(&mut session));
    review(session)
}

fn reasons(review: &Review) -> Vec<Option<Reason>> {
    review.moves.iter().map(|graded| graded.grade.fault().map(|fault| fault.reason)).collect()
}

fn rehearsal(session: &Session) -> Rehearsal {
    Rehearsal::of(session.game().player(Seat::FIRST), session.game().now())
}

fn await_piece(session: &mut Session) {
    while let (None, Some(due)) = (session.game().well(Seat::FIRST).active(), session.game().deadline()) {
        session.advance_to(due);
    }
}

/// By keys, in the session itself. Says whether there were any that lead there.
fn place(session: &mut Session, placement: Placement) -> bool {
    let Some(route) = Routes::new(&rehearsal(session), Hands::ORDINARY).find(placement) else { return false };
    route.play(session);
    true
}

fn after_placing(setup: Setup, placements: &[Placement]) -> Review {
    let mut session = Session::new(setup);
    assert!(placements.iter().all(|&placement| place(&mut session, placement)));
    review(session)
}

#[test]
fn it_names_a_hole_and_a_covered_well_and_marks_their_cells() {
    let hole = scripted(setup("modern", Mode::Sprint, &["GGGG.GG..."], "OLJTISZ"), &["1ms drop"]);
    assert_eq!((reasons(&hole), &hole.findings[0].marked[..]), (vec![Some(Reason::Hole)], &[[4, 0].into()][..]));
    let well = scripted(setup("modern", Mode::Sprint, &["GGGG.GGGGG"; 4], "OILJTSZ"), &["1ms drop"]);
    assert_eq!((reasons(&well), well.findings[0].marked.len()), (vec![Some(Reason::Well)], 4));
}

/// The fault of the straight drop that covers the cell `played`, beside the one that covers `better`.
fn compared(mode: Mode, rows: &[&str], pieces: &str, [played, better]: [[i8; 2]; 2]) -> Option<(Reason, Vec<Cell>)> {
    let mut routes = Routes::new(&rehearsal(&Session::new(setup("modern", mode, rows, pieces))), Hands::ORDINARY);
    let (position, all) = (routes.position(), routes.placements());
    let at = |corner: [i8; 2]| *all.iter().find(|placement| placement.piece.bounds().0 == corner.into()).unwrap();
    let reason = fault_on_board(&position, at(played), at(better))?.reason;
    Some((reason, Lesson::new(reason, &position, at(played)).marked))
}

#[test]
fn a_dig_minds_the_hole_after_the_next_and_the_rows_that_lie_over_the_next() {
    let open = ["GGGGGGGGG.", ".GGGGGGGGG", "GGGGG.GGGG", "GGGGGGG.GG"];
    assert_eq!(compared(Mode::Dig, &open, "OOO", [[0, 4], [2, 4]]), Some((Reason::Buried, vec![[0, 2].into()])));
    assert_eq!(compared(Mode::Dig, &open, "OOO", [[8, 4], [2, 4]]), Some((Reason::Hole, vec![[9, 3].into()])));
    assert_eq!(compared(Mode::Dig, &open, "OOO", [[5, 4], [2, 4]]), None);
    let covered = ["LLLLLL...L", "GGGGGGGGG."];
    let gaps = [6, 7, 8].map(|x| Cell::new(x, 1)).into();
    assert_eq!(compared(Mode::Dig, &covered, "OOO", [[0, 2], [6, 1]]), Some((Reason::Dig, gaps)));
}

#[test]
fn it_misses_a_spin_only_where_spins_count() {
    let wasted = |mode| scripted(setup("modern", mode, &DOUBLE_SLOT, "TOSZLJI"), &["400ms right", "1ms drop"]);
    let marathon = wasted(Mode::Marathon);
    assert_eq!(marathon.moves[0].grade.fault().unwrap().feat, Some(Feat::Named(GoalKind::TSpinDouble)));
    assert_eq!((reasons(&marathon), marathon.findings[0].retry.aim), (vec![Some(Reason::Spin)], Aim::Goal));
    assert_ne!(reasons(&wasted(Mode::Sprint)), [Some(Reason::Spin)]);
}

#[test]
fn it_has_no_quarrel_with_the_best_move_and_skips_undone_ones() {
    let script = ["1ms cw", "1ms drop", "1ms undo", "1ms drop"];
    let review = scripted(setup("modern", Mode::Practice, &["GGG....GGG"], "IOSZLJT"), &script);
    assert_eq!((reasons(&review), review.moves[0].grade.loss, review.findings.len()), (vec![None], 0, 0));
}

#[test]
fn it_points_out_a_missed_perfect_clear_and_plays_it_out() {
    let rows = ["GGGG....GG", "GGGG....GG"];
    let review = scripted(setup("modern", Mode::Marathon, &rows, "OSOZTLJ"), &["400ms left", "1ms drop"]);
    assert_eq!(reasons(&review), [Some(Reason::PerfectClear)]);
    let plan: Vec<_> = review.findings[0].plan.iter().map(|step| (step.holds, step.lock.clear.perfect)).collect();
    assert!(plan.contains(&(true, true)) && plan.len() == 2, "{plan:?}");
}

#[test]
fn it_advises_no_kick_that_srs_plus_lacks() {
    let rows = ["G.G....G.G", ".G......GG", "GGG.G.GG..", "....GGGGGG"];
    let reaches_floor = |srs_plus: bool| {
        let mut setup = setup("modern", Mode::Sprint, &rows, "IOOOOOO");
        setup.seats[0].handling.srs_plus = srs_plus;
        scripted(setup, &["1ms drop"]).moves[0].grade.best.piece.top() == 0
    };
    assert_eq!([false, true].map(reaches_floor), [true, false]);
}

#[test]
fn it_advises_no_way_over_a_tower_that_the_piece_has_fallen_below() {
    let rows = [vec![".......G.."; 6], vec!["GGGGGGGGG."; 4]].concat();
    let crosses = |level: u32| {
        let mut setup = setup("modern", Mode::Marathon, &rows, "IOOOOOO");
        setup.kind.level = level;
        let mut routes = Routes::new(&rehearsal(&Session::new(setup.clone())), Hands::ORDINARY);
        let plan = &scripted(setup, &["1ms drop"]).findings.pop().map_or(Vec::new(), |finding| finding.plan);
        let mut pieces =
            plan.iter().take(1).map(|step| step.lock.piece).chain(routes.placements().into_iter().map(|end| end.piece));
        pieces.any(|piece| piece.bounds().0.x > 7)
    };
    assert_eq!([1, 20].map(crosses), [true, false]);
}

#[test]
fn no_piece_of_an_opener_is_a_mistake_on_either_side() {
    for (opener, seed) in openers::all().iter().zip(0..) {
        let dealer = Dealer::new(opener.plans[0].clone());
        for side in [Side::AsDrawn, Side::Mirrored] {
            let deal = dealer.deal_buildable(side, &mut Random::new(seed, 0));
            let way = deal.plan.way(PlanProgress::default(), &deal.puzzle.start(0)).unwrap();
            let pieces = PieceKind::spell(deal.puzzle.start(0).known_pieces());
            let review = after_placing(setup("modern", Mode::Ultra, &[], &pieces), &way);
            assert_eq!(reasons(&review), vec![None; way.len()], "{}", opener.id);
        }
    }
}

/// Each move as its clockwise turns, and the columns that it is shifted.
fn dropped(setup: Setup, moves: &[(u8, i8)]) -> Review {
    let mut script = Vec::new();
    for &(turns, columns) in moves {
        script.extend(vec!["1ms cw"; turns.into()]);
        script.extend(vec![if columns < 0 { "1ms left" } else { "1ms right" }; columns.unsigned_abs().into()]);
        script.push("1ms drop");
    }
    scripted(setup, &script.into_iter().flat_map(|line| [line, "1ms"]).collect::<Vec<_>>())
}

#[test]
fn a_perfect_clear_opener_that_the_drills_lack_is_no_mistake_either() {
    // The square against the wall, and the I beside it.
    let moves = [(0, -3), (0, -3), (2, -3), (1, -2), (0, 3), (3, 5), (0, 4)];
    let review = dropped(setup("modern", Mode::Ultra, &[], "JOLIZTS"), &moves);
    assert_eq!(reasons(&review), [None; 7]);
}

#[test]
fn a_setup_that_the_coach_does_not_know_is_forgiven_once_its_spins_come() {
    let cannon = openers::all().iter().find(|opener| opener.id == "dt-cannon").unwrap();
    let deal = Dealer::new(cannon.plans[0].clone()).deal_buildable(Side::AsDrawn, &mut Random::new(1, 0));
    let way = deal.plan.way(PlanProgress::default(), &deal.puzzle.start(0)).unwrap();
    let mut session =
        Session::new(setup("modern", Mode::Ultra, &[], &PieceKind::spell(deal.puzzle.start(0).known_pieces())));
    assert!(way.iter().all(|&placement| place(&mut session, placement)));
    let timeline = timeline(session);
    let faults_after = |pieces: usize| {
        let mut moves: Vec<_> =
            Moves::of(&timeline, Seat::FIRST).take(pieces).map(|played| graded_move::GradedMove::of(&played)).collect();
        setups::forgive_what_paid_off(&mut moves);
        moves.iter().filter(|graded| graded.grade.fault().is_some_and(|fault| fault.reason.is_about_shape())).count()
    };
    let first_spin = way.iter().position(|placement| placement.spin == Spin::Full).unwrap();
    assert_ne!(faults_after(first_spin), 0);
    assert_eq!(faults_after(way.len()), 0);
}

#[test]
fn a_hint_names_a_spin_that_is_there_to_take() {
    for pieces in ["TOSZLJI", "TLJISZO", "OTSZLJI"] {
        let hint = hint(&rehearsal(&Session::new(setup("modern", Mode::Practice, &DOUBLE_SLOT, pieces)))).unwrap();
        assert_eq!(
            (hint.placement.spin, hint.feat),
            (Spin::Full, Some(Feat::Named(GoalKind::TSpinDouble))),
            "{pieces}"
        );
    }
}

#[test]
fn a_sprint_is_charged_for_wasted_keys_and_hesitations() {
    let mut script = Vec::new();
    for piece in 0..10 {
        script.push(if piece == 6 { "3000ms" } else { "300ms" });
        let taps = [["left"; 4].as_slice(), &["left"; 2], &[], &["right"; 2], &["right"; 4]][piece % 5];
        script.extend(taps.iter().flat_map(|&key| [if key == "left" { "50ms left" } else { "50ms right" }, "50ms"]));
        script.push("1ms drop");
    }
    let review = scripted(setup("modern", Mode::Sprint, &[], &"O".repeat(20)), &script);
    assert_eq!((reasons(&review), review.wasted_keys(), review.clean_percent()), (vec![None; 10], 12, 50));
    let [hesitation, left, right] = &review.findings[..] else { panic!("{} findings", review.findings.len()) };
    assert!(
        matches!(hesitation.topic, Topic::Hesitation { time, .. } if time > Micros::from_ms(3000))
            && hesitation.index == 6
    );
    assert!([left, right].iter().all(|habit| matches!(habit.topic, Topic::Keys(habit) if habit.times == 2)));
    assert_eq!(left.presses, [Key::Left, Key::Left, Key::Left, Key::Left, Key::Drop]);
}

#[test]
fn a_clean_games_chart_is_quiet() {
    for (rules, mode) in
        [("modern", Mode::Sprint), ("modern", Mode::Marathon), ("modern", Mode::Dig), ("nes", Mode::Marathon)]
    {
        let mut setup = setup(rules, mode, &[], "");
        (setup.kind.goal, setup.seats[0].handling) = (16, BotDriver::HANDLING);
        let mut session = Session::new(setup);
        autoplay::play(&mut session, &mut Computer::with(Budget::beam(60, 7)), Hands::ORDINARY);
        let reasons = reasons(&review(session));
        assert!(10 * reasons.iter().flatten().count() <= reasons.len(), "{rules} {mode:?}: {reasons:?}");
    }
}

#[test]
fn in_a_lost_match_it_finds_where_the_good_play_ended() {
    let mut setup = Setup { seats: vec![SeatSetup::default(); 2], ..setup("modern", Mode::Versus, &[], "") };
    setup.kind.goal = 1;
    let mut session = Session::new(setup);
    for _ in 0..20 {
        autoplay::play_piece(&mut session, &mut Computer::with(Budget::beam(40, 5)), Hands::at_rate(30));
    }
    while !session.game().is_over() {
        session.tap(Seat::FIRST, Key::Drop);
        session.advance_to(session.game().now() + Micros::from_ms(100));
    }
    let review = review(session);
    let (first, downfall) = (&review.findings[0], review.findings[0].downfall.unwrap());
    assert!((20..24).contains(&first.index) && matches!(first.topic, Topic::Mistake(_)), "{}", first.index);
    assert_eq!(first.index + downfall.pieces, review.moves.len());
}

#[test]
fn a_long_decline_is_blamed_on_its_last_climb_and_small_holes_are_counted() {
    let (mut top_outs, mut with_small_flaws) = (0, 0);
    for seed in 0..6 {
        let mut setup = Setup { seed, ..setup("nes", Mode::Marathon, &[], "") };
        (setup.kind.level, setup.kind.goal) = (15, 40);
        let mut session = Session::new(setup);
        autoplay::play(&mut session, &mut Computer::new(2, std::time::Duration::ZERO, seed), Hands::at_rate(6));
        let Review { moves, findings, .. } = review(session);
        for finding in &findings {
            if let Topic::SmallFlaws { example, times, .. } = finding.topic {
                let alike = moves.iter().filter_map(|graded| graded.grade.flaw);
                assert_eq!(alike.filter(|flaw| flaw.reason == example.reason).count(), times);
                assert!(moves[finding.index].grade.fault().is_none() && !finding.marked.is_empty());
                with_small_flaws += 1;
            } else if finding.downfall.is_some() {
                assert!(moves.iter().skip(finding.index + 5).all(|graded| !graded.is_low), "seed {seed}");
                assert!(moves[finding.index..].iter().any(|graded| graded.has_room), "seed {seed}");
                let lowest = moves[finding.index..].iter().map(|graded| graded.height).min().unwrap();
                let is_blamed = matches!(finding.topic, Topic::Mistake(_));
                assert!(!is_blamed || lowest + 1 >= moves[finding.index].height, "seed {seed}: it recovered");
                top_outs += 1;
            }
        }
    }
    assert!(top_outs >= 2 && with_small_flaws >= 2, "{top_outs} and {with_small_flaws}");
}

#[test]
fn a_tower_between_two_wells_is_pointed_out() {
    // Squares on columns 2 to 7, which leaves both walls open.
    let moves = [(0, -2), (0, 0), (0, 2)].repeat(7);
    let rows = [".GGGGGGGG."; 4];
    let review = dropped(setup("modern", Mode::Marathon, &rows, &"O".repeat(30)), &moves);
    let finding = review.findings.iter().find(|finding| matches!(finding.topic, Topic::TwoWells { pieces: 21 }));
    assert!(finding.unwrap().marked.iter().all(|cell| cell.x == 0) && !finding.unwrap().marked.is_empty());
}

fn any_handling(random: &mut Random) -> Handling {
    Handling {
        das_ms: random.pick(&[0, 60, 167]),
        arr_ms: random.pick(&[0, 33]),
        soft_drop: random.pick(&[SoftDrop::Instant, SoftDrop::Times(1), SoftDrop::Times(20)]),
        drop_guard_ms: random.pick(&[0, 300]),
        srs_plus: random.below(2) == 0,
        ..Handling::STANDARD
    }
}

/// A game of a few pieces, each of which goes anywhere that it can.
fn careless_game(round: usize, random: &mut Random) -> Session {
    let rules = rules::all().get(round % 12).cloned().unwrap_or_else(|| Arc::new(any_rules(random)));
    let mode = random.pick(&[Mode::Marathon, Mode::Ultra, Mode::Sprint, Mode::Dig]);
    let level = random.pick(&rules.offered_levels(mode));
    let mut setup = Setup::new(GameKind { level, ..GameKind::new(rules, mode) }, round as u64);
    setup.seats[0].handling = any_handling(random);
    let mut session = Session::new(setup);
    for _ in 0..5 {
        await_piece(&mut session);
        let all = Routes::new(&rehearsal(&session), Hands::ORDINARY).placements();
        if !all.is_empty() {
            place(&mut session, random.pick(&all));
        }
    }
    session
}

#[test]
fn the_engine_plays_every_suggestion_over_rule_sets_handlings_and_levels() {
    let (mut random, mut steps, mut retries) = (Random::new(9, 0), 0, 0);
    for round in 0..48 {
        let timeline = timeline(careless_game(round, &mut random));
        let review = Review::of(&timeline, Seat::FIRST, &Cancel::default(), |_, _| {});
        for (index, played) in Moves::of(&timeline, Seat::FIRST).enumerate() {
            // The game as it was when the piece appeared.
            let mut start = Session::new(timeline.replay().setup().clone());
            for entry in timeline.replay().log().iter() {
                if start.locks(Seat::FIRST).len() == index || entry.at > played.dealt.now() {
                    break;
                }
                start.advance_to(entry.at);
                start.enter(entry.seat, entry.change.clone());
            }
            start.advance_to(played.dealt.now());
            start.release_keys();
            let mut ways = vec![vec![review.moves[index].grade.best]];
            ways.extend(hint(&played.dealt).map(|hint| vec![hint.placement]));
            for finding in review.findings.iter().filter(|finding| finding.index == index) {
                ways.push(finding.plan.iter().map(|step| Placement::of(&step.lock)).collect());
                assert!(finding.retry.is_solvable(), "round {round}, piece {index}");
                retries += 1;
                for step in finding.plan.iter().skip(1) {
                    let position = Position { board: step.board.clone(), ..Position::of(played.dealt.well()) };
                    let lesson = |fault: Fault| Lesson { reason: fault.reason, marked: finding.marked.clone() };
                    let forbids = |lesson: Lesson| lesson.forbids(&position, Placement::of(&step.lock));
                    assert!(!finding.topic.fault().map(lesson).is_some_and(forbids), "round {round}");
                }
            }
            for way in ways.iter().filter(|_| start.locks(Seat::FIRST).len() == index) {
                let mut session = start.clone();
                for (step, &placement) in way.iter().enumerate() {
                    await_piece(&mut session);
                    assert!(place(&mut session, placement), "round {round}, piece {index}, step {step}");
                    let locked = Placement::of(&session.locks(Seat::FIRST)[index + step]);
                    assert!(
                        locked.covers_same(placement) && locked.spin == placement.spin,
                        "round {round}, piece {index}"
                    );
                    steps += 1;
                }
            }
        }
    }
    assert!(steps > 500 && retries > 50, "{steps} steps and {retries} retries");
}

#[test]
fn a_right_move_is_not_blamed_for_a_perfect_clear_that_garbage_may_spoil() {
    let script = ["1ms drop", "1ms", "400ms left", "1ms drop"];
    let review = scripted(setup("modern", Mode::Backfire, &["LLLL..LLLL"; 4], "OOSZSZS"), &script);
    assert_eq!(reasons(&review)[0], None);
}

#[test]
fn keys_are_not_wasted_where_the_fewest_would_drop_the_piece_in_a_gap() {
    let wasted = |level: u32| {
        let mut setup = setup("modern", Mode::Sprint, &["..GGGGGGGG"; 3], "OOOOOOO");
        setup.kind.level = level;
        scripted(setup, &["9ms left", "9ms", "9ms left", "9ms", "9ms left", "1ms drop"]).wasted_keys()
    };
    assert_eq!([1, 20].map(wasted), [1, 0]);
}

#[test]
fn a_piece_is_judged_although_garbage_rises_under_it() {
    let mut setup = setup("modern", Mode::Survival, &[], "SZSZSZ");
    setup.kind.garbage.rate = 60;
    let review = scripted(setup, &["1200ms", "1ms drop"].repeat(5));
    assert!(reasons(&review).iter().flatten().count() >= 3, "{:?}", reasons(&review));
}

#[test]
fn a_piece_may_clear_a_row_that_rose_under_it() {
    let mut setup = setup("modern", Mode::Survival, &[], "II");
    setup.kind.garbage.rate = 60;
    let upright_in = |column: usize| {
        let mut session = Session::new(setup.clone());
        session.advance_to(Micros::from_ms(1200));
        for key in [vec![Key::Cw], vec![Key::Left; 5], vec![Key::Right; column], vec![Key::Drop]].concat() {
            session.tap(Seat::FIRST, key);
        }
        Moves::of(&timeline(session), Seat::FIRST).next().unwrap().on_dealt_board()
    };
    let played = (0..10).map(upright_in).find(|played| played.lock.garbage_rows == 1).unwrap();
    assert_eq!(plan::Plan::as_played(&played).rows_risen(), 1);
}

#[test]
fn a_race_loses_less_time_than_it_took_and_none_by_waiting_for_gravity() {
    let mut idle = setup("nes", Mode::Sprint, &[], "");
    idle.kind.level = 18;
    assert_eq!(scripted(idle, &["20000ms"]).time_lost().total(), Micros::ZERO);
    let hasty = scripted(setup("modern", Mode::Dig, &[], ""), &["100ms", "1ms drop"].repeat(5));
    assert!((Micros(1)..Micros::from_ms(250)).contains(&hasty.time_lost().total()));
}
