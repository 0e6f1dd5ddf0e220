use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::movegen::{Grid, generate, perft};
use super::path::Reach;
use super::*;
use crate::game::rotation::SRS;
use crate::game::rules::MODERN;
use crate::game::{Block, Cell, Choice, Key, Micros, Mode, Orientation, Random, Session, Setup, Terms, modes};
use crate::replay::{Header, Replay, Summary};

/// The best spin for each set of cells.
fn by_cells(placements: impl Iterator<Item = Placement>) -> BTreeMap<[Cell; 4], Spin> {
    let mut best = BTreeMap::new();
    for Placement { piece, spin } in placements {
        let known = best.entry(piece.sorted_cells()).or_insert(spin);
        *known = spin.max(*known);
    }
    best
}

fn random_board(random: &mut Random) -> Board {
    let (mut board, tallest) = (Board::default(), random.pick(&[4, 8, 12, 18, 24, 41]));
    let (height, density) = (random.below(tallest), 10 + random.below(55));
    for cell in (0..height as i8).flat_map(|y| (0..10).map(move |x| Cell::new(x, y))) {
        board.set(cell, (random.below(100) < density).then_some(Block::Garbage));
    }
    board
}

#[test]
fn the_generator_agrees_with_a_plain_search_over_the_engines_moves() {
    let (mut random, mut spots, mut spins) = (Random::new(1, 0), Vec::new(), 0);
    for round in 0..6000 {
        let board = random_board(&mut random);
        let kind = if round % 3 == 0 { Kind::T } else { random.pick(&Kind::ALL) };
        let anywhere =
            SRS.piece(kind, random.pick(&Orientation::ALL), Cell::new(random.below(10) as i8, random.below(22) as i8));
        let piece = if round % 5 == 0 && board.fits(anywhere) {
            anywhere
        } else {
            SRS.piece(kind, Orientation::North, Cell::new(4, 19))
        };
        let keys = [Key::Left, Key::Right, Key::Down, Key::Cw, Key::Ccw];
        let expected =
            by_cells(Reach::explore(&board, &SRS, Placement { piece, spin: Spin::None }, &keys, None).placements());
        generate(&Grid::of(&board), piece, &mut spots);
        assert_eq!(by_cells(spots.iter().map(|spot| spot.placement())), expected, "{piece:?} on {board:#?}");
        assert_eq!(spots.len(), expected.len(), "a placement is listed twice");
        spins += expected.values().filter(|&&spin| spin != Spin::None).count();
    }
    assert!(spins > 500, "the boards must offer spins, not {spins}");
}

#[test]
fn perft_of_an_empty_field_gives_the_known_counts() {
    let queue = Kind::parse_all("IOLJS").unwrap();
    let counts: Vec<u64> = (1..=5).map(|length| perft(&Grid::default(), &queue[..length])).collect();
    assert_eq!(counts, [17, 153, 5266, 188_374, 3_497_187]);
}

#[test]
fn perft_clears_rows_as_the_engine_does() {
    let (mut random, mut spots) = (Random::new(2, 0), Vec::new());
    for _ in 0..300 {
        let mut board = random_board(&mut random);
        for y in 0..board.height() as i8 {
            let is_nearly_full = random.below(3) == 0;
            (0..8).filter(|_| is_nearly_full).for_each(|x| board.set(Cell::new(x, y), Some(Block::Garbage)));
        }
        let queue = [random.pick(&Kind::ALL), random.pick(&Kind::ALL)];
        generate(&Grid::of(&board), SRS.piece(queue[0], Orientation::North, Cell::new(4, 19)), &mut spots);
        let rest = |spot: &movegen::Spot| {
            let mut next = board.clone();
            next.stamp(spot.placement().piece);
            next.clear_full_rows();
            perft(&Grid::of(&next), &queue[1..])
        };
        assert_eq!(perft(&Grid::of(&board), &queue), spots.iter().map(rest).sum::<u64>(), "{queue:?} on {board:#?}");
    }
}

fn position(rows: &[&str], queue: &str) -> Position {
    Position { board: Board::parse(rows).unwrap(), queue: Kind::parse_all(queue).unwrap(), ..Position::default() }
}

fn best(position: &Position) -> Placement {
    search(position, &Weights::tuned(), Budget::beam(50, 7), None, &AtomicBool::new(false)).placements()[0]
}

const DOUBLE_SLOT: [&str; 3] = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];

#[test]
fn it_sees_slots_for_doubles_and_triples_on_both_sides() {
    let triple = ["GG........", "G.........", "G.GGGGGGGG", "G..GGGGGGG", "G.GGGGGGGG"];
    for (rows, lines) in [(&DOUBLE_SLOT[..], 2), (&triple, 3)] {
        let mirrored: Vec<String> = rows.iter().map(|row| row.chars().rev().collect()).collect();
        for board in [Board::parse(rows).unwrap(), Board::parse(&mirrored).unwrap()] {
            let (mut stack, mut spots) = (stack::Stack::of(&board), Vec::new());
            let slot = evaluate::find_slot(&stack).unwrap();
            generate(&Grid::of(&board), MODERN.spawned(Kind::T), &mut spots);
            assert!(spots.contains(&slot), "{slot:?} is no spin on {board:#?}");
            assert_eq!(stack.place(slot).count_ones(), lines);
        }
    }
    assert_eq!(evaluate::find_slot(&stack::Stack::of(&Board::parse(&DOUBLE_SLOT[1..]).unwrap())), None);
}

#[test]
fn it_takes_a_perfect_clear_that_needs_a_hold() {
    assert_eq!(best(&position(&["GGG....GGG"], "SI")).piece.sorted_cells(), [3, 4, 5, 6].map(|x| Cell::new(x, 0)));
}

#[test]
fn it_never_holds_twice() {
    assert_eq!(
        best(&Position { is_hold_used: true, hold: Some(Kind::I), ..position(&["GGG....GGG"], "SO") }).piece.kind,
        Kind::S
    );
}

#[test]
fn it_cancels_garbage_that_would_end_the_game() {
    let rows = [vec!["GGG...GGGG"], vec!["GGGG.GGGGG"], vec!["GGGGGGGGG."; 12]].concat();
    let threatened = Position { incoming: 8, ..position(&rows, "TOSZOS") };
    let mut board = threatened.board.clone();
    board.stamp(best(&threatened).piece);
    assert!(!board.full_rows().is_empty());
}

#[test]
fn it_answers_any_position() {
    let mut random = Random::new(3, 0);
    for _ in 0..400 {
        let queue = (0..random.below(8)).map(|_| random.pick(&Kind::ALL)).collect();
        let hold = (random.below(2) == 0).then(|| random.pick(&Kind::ALL));
        let position = Position {
            board: random_board(&mut random),
            queue,
            hold,
            incoming: random.below(300) as u32,
            ..Position::default()
        };
        for placement in
            search(&position, &Weights::tuned(), Budget::beam(4, 7), None, &AtomicBool::new(false)).placements()
        {
            assert!(position.board.fits(placement.piece) && !position.board.fits(placement.piece.moved(0, -1)));
            assert!(position.queue[0] == placement.piece.kind || position.alternative() == Some(placement.piece.kind));
        }
    }
}

#[test]
fn a_higher_level_beats_a_lower_one() {
    for (low, high) in [(1, 3), (3, 6)] {
        let wins = (0..8).filter(|&seed| {
            let [mut low, mut high] = [low, high].map(|level| Computer::new(level, Duration::ZERO, seed));
            duel::play([&mut low, &mut high], seed, seed as usize % 2, duel::MOST_PIECES).winner == Some(1)
        });
        assert!(wins.count() >= 6, "level {high} against {low}");
    }
}

#[test]
fn tuning_repeats_exactly_and_moves_the_weights() {
    let start = Weights::tuned().text();
    let [once, again] = [0; 2].map(|_| tuning::tune_weights(&start, 2, 7, 1, &|_, _| {}).unwrap());
    assert_eq!(once, again);
    assert_ne!(once, start);
    assert_eq!(start, include_str!("../../assets/weights.txt"), "the file names every tuned feature, in order");
}

/// A pilot against a side that presses nothing, giving each answer `lag` of game time to arrive.
fn piloted_match(level: u32, lag: Micros, length: Micros) -> Session {
    let terms = Some(Terms { handicap: 0, right_handling: Pilot::HANDLING });
    let choice = Choice { level, goal: 9, ..Choice::new(&MODERN, &modes::VERSUS) };
    let mut session = Session::new(Setup { terms, ..Setup::new(choice, 5) });
    let (answered, answers) = std::sync::mpsc::channel();
    let wake = Arc::new(move || _ = answered.send(()));
    let mut pilot =
        Pilot::new(1, Thinker::start(Box::new(Computer::new(6, Duration::ZERO, 0)), wake), Micros::from_ms(300));
    while session.game().now() < length {
        let time = pilot.deadline().unwrap_or(session.game().now() + lag);
        if pilot.deadline().is_none() {
            answers.recv_timeout(Duration::from_millis(20)).ok();
        }
        pilot.fly(&mut session, time).unwrap();
    }
    session.mark();
    session
}

#[test]
fn a_pilot_plays_spins_by_keys_and_its_match_replays_without_it() {
    let session = piloted_match(1, Micros::from_ms(40), Micros::from_ms(40_000));
    assert!(session.locks(1).iter().any(|lock| lock.clear.spin == Spin::Full && lock.clear.lines >= 2));
    assert!(session.game().bout().unwrap().wins()[1] > 0, "it beats a side that presses nothing");
    let file = Replay::of(Header::new(session.game().setup().clone(), 0), &session).encode();
    let again = Replay::decode(&file).unwrap().replay.play();
    assert_eq!((Summary::of(again.game()), again.locks(1)), (Summary::of(session.game()), session.locks(1)));
}

#[test]
fn a_pilot_asks_again_when_gravity_spoils_its_way() {
    let session = piloted_match(20, Micros::from_ms(60), Micros::from_ms(12_000));
    assert!(session.locks(1).iter().map(|lock| u32::from(lock.clear.lines)).sum::<u32>() >= 3);
}

fn grades(mode: &'static Mode, rows: &[&str], pieces: &str, script: &[&str]) -> Vec<review::Grade> {
    let (board, pieces) = (Some(Board::parse(rows).unwrap()), Kind::parse_all(pieces).unwrap());
    let mut session = Session::new(Setup { board, pieces, ..Setup::new(Choice::new(&MODERN, mode), 0) });
    script.iter().for_each(|line| session.play(&line.parse().unwrap()));
    session.mark();
    Replay::of(Header::new(session.game().setup().clone(), 0), &session).moves().iter().map(review::grade).collect()
}

#[test]
fn the_coach_names_a_hole_and_a_covered_well() {
    assert_eq!(grades(&modes::SPRINT, &["GGGG.GG..."], "OLJTISZ", &["1ms drop"])[0].reason, Some("hole"));
    assert_eq!(grades(&modes::SPRINT, &["GGGG.GGGGG"; 4], "OILJTSZ", &["1ms drop"])[0].reason, Some("well"));
}

#[test]
fn the_coach_misses_a_spin_only_where_spins_count() {
    let wasted = ["400ms right", "1ms drop"];
    let marathon = grades(&modes::MARATHON, &DOUBLE_SLOT, "TOSZLJI", &wasted)[0];
    assert!(marathon.loss >= review::NEGLIGIBLE_LOSS && marathon.best != marathon.played);
    assert_ne!(grades(&modes::SPRINT, &DOUBLE_SLOT, "TOSZLJI", &wasted)[0].reason, Some("spin"));
}

#[test]
fn the_coach_has_no_quarrel_with_the_best_move_and_skips_undone_ones() {
    let graded = grades(&modes::PRACTICE, &["GGG....GGG"], "IOSZLJT", &["1ms cw", "1ms drop", "1ms undo", "1ms drop"]);
    assert_eq!(graded.iter().map(|grade| (grade.loss, grade.reason)).collect::<Vec<_>>(), [(0, None)]);
}
