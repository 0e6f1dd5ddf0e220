use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::coach::Reason;
use super::movegen::{BitBoard, generate, perft};
use super::path::Reach;
use super::*;
use crate::game::rotation::SRS;
use crate::game::{
    Block, Board, Cell, GameKind, Key, Mode, Orientation, PieceKind, Random, Rules, ScriptStep, Seat, Session, Setup,
    Spin, rules,
};
use crate::replay::{Header, Replay, tests::moves};
use crate::util::task::Cancel;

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
    let (mut random, mut packed, mut spins) = (Random::new(1, 0), Vec::new(), 0);
    for round in 0..6000 {
        let board = random_board(&mut random);
        let kind = if round % 3 == 0 { PieceKind::T } else { random.pick(&PieceKind::ALL) };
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
        generate(&BitBoard::of(&board), piece, &mut packed);
        assert_eq!(by_cells(packed.iter().map(|placement| placement.unpack())), expected, "{piece:?} on {board:#?}");
        assert_eq!(packed.len(), expected.len(), "a placement is listed twice");
        spins += expected.values().filter(|&&spin| spin != Spin::None).count();
    }
    assert!(spins > 500, "the boards must offer spins, not {spins}");
}

#[test]
fn perft_of_an_empty_field_gives_the_known_counts() {
    let queue = PieceKind::parse_all("IOLJS").unwrap();
    let counts: Vec<u64> = (1..=5).map(|length| perft(&BitBoard::default(), &queue[..length])).collect();
    assert_eq!(counts, [17, 153, 5266, 188_374, 3_497_187]);
}

#[test]
fn perft_clears_rows_as_the_engine_does() {
    let (mut random, mut packed) = (Random::new(2, 0), Vec::new());
    for _ in 0..300 {
        let mut board = random_board(&mut random);
        for y in 0..board.height() as i8 {
            let is_nearly_full = random.below(3) == 0;
            (0..8).filter(|_| is_nearly_full).for_each(|x| board.set(Cell::new(x, y), Some(Block::Garbage)));
        }
        let queue = [random.pick(&PieceKind::ALL), random.pick(&PieceKind::ALL)];
        generate(&BitBoard::of(&board), SRS.piece(queue[0], Orientation::North, Cell::new(4, 19)), &mut packed);
        let rest = |placement: &movegen::PackedPlacement| {
            let mut next = board.clone();
            next.stamp(placement.unpack().piece);
            next.clear_full_rows();
            perft(&BitBoard::of(&next), &queue[1..])
        };
        assert_eq!(
            perft(&BitBoard::of(&board), &queue),
            packed.iter().map(rest).sum::<u64>(),
            "{queue:?} on {board:#?}"
        );
    }
}

fn position(rows: &[&str], queue: &str) -> Position {
    Position { board: Board::parse(rows).unwrap(), queue: PieceKind::parse_all(queue).unwrap(), ..Position::default() }
}

fn best(position: &Position) -> Placement {
    search(position, &Weights::tuned(), Budget::beam(50, 7), None, &Cancel::default()).placements()[0]
}

const DOUBLE_SLOT: [&str; 3] = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];

#[test]
fn it_plays_a_rule_set_for_its_parts_and_not_for_its_name() {
    for id in ["classic", "modern", "nes", "arcade", "cycle", "walled", "pivot"] {
        assert_eq!(can_play(&rules::named(id).unwrap()), id == "modern", "{id}");
    }
    let modern = Arc::unwrap_or_clone(rules::modern());
    assert!(can_play(&Rules { id: "mine".into(), previews: 3, ..modern.clone() }));
    assert!(!can_play(&Rules { rotation: crate::game::rotation::ARS.clone(), ..modern }));
}

#[test]
fn it_takes_a_perfect_clear_that_needs_a_hold() {
    assert_eq!(best(&position(&["GGG....GGG"], "SI")).piece.sorted_cells(), [3, 4, 5, 6].map(|x| Cell::new(x, 0)));
}

#[test]
fn it_never_holds_twice() {
    assert_eq!(
        best(&Position { is_hold_used: true, hold: Some(PieceKind::I), ..position(&["GGG....GGG"], "SO") }).piece.kind,
        PieceKind::S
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
        let queue = (0..random.below(8)).map(|_| random.pick(&PieceKind::ALL)).collect();
        let hold = (random.below(2) == 0).then(|| random.pick(&PieceKind::ALL));
        let position = Position {
            board: random_board(&mut random),
            queue,
            hold,
            incoming: random.below(300) as u32,
            ..Position::default()
        };
        for placement in search(&position, &Weights::tuned(), Budget::beam(4, 7), None, &Cancel::default()).placements()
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

fn grades(mode: Mode, rows: &[&str], pieces: &str, script: &[&str]) -> Vec<coach::Grade> {
    let (board, pieces) = (Some(Board::parse(rows).unwrap()), PieceKind::parse_all(pieces).unwrap());
    let mut session =
        Session::new(Setup { board, pieces: pieces.into(), ..Setup::new(GameKind::new(rules::modern(), mode), 0) });
    script.iter().for_each(|line| line.parse::<ScriptStep>().unwrap().play(&mut session));
    session.mark();
    let replay = Replay::of(Header::new(session.game().setup().clone(), 0), &session);
    moves(&replay, Seat::FIRST).iter().map(coach::grade).collect()
}

#[test]
fn the_coach_names_a_hole_and_a_covered_well() {
    assert_eq!(grades(Mode::Sprint, &["GGGG.GG..."], "OLJTISZ", &["1ms drop"])[0].reason, Some(Reason::Hole));
    assert_eq!(grades(Mode::Sprint, &["GGGG.GGGGG"; 4], "OILJTSZ", &["1ms drop"])[0].reason, Some(Reason::Well));
}

#[test]
fn the_coach_misses_a_spin_only_where_spins_count() {
    let wasted = ["400ms right", "1ms drop"];
    let marathon = grades(Mode::Marathon, &DOUBLE_SLOT, "TOSZLJI", &wasted)[0];
    assert!(marathon.loss >= coach::NEGLIGIBLE_LOSS && marathon.best != marathon.played);
    assert_ne!(grades(Mode::Sprint, &DOUBLE_SLOT, "TOSZLJI", &wasted)[0].reason, Some(Reason::Spin));
}

#[test]
fn the_coach_has_no_quarrel_with_the_best_move_and_skips_undone_ones() {
    let graded = grades(Mode::Practice, &["GGG....GGG"], "IOSZLJT", &["1ms cw", "1ms drop", "1ms undo", "1ms drop"]);
    assert_eq!(graded.iter().map(|grade| (grade.loss, grade.reason)).collect::<Vec<_>>(), [(0, None)]);
}
