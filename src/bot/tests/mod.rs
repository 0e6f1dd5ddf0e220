mod keys;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::movegen::{BitBoard, generate, perft};
use super::path::Reach;
use super::*;
use crate::game::rotation::SRS;
use crate::game::{
    Block, Board, Cell, GameKind, Key, Mode, Orientation, PieceKind, Random, Seat, Session, Setup, Spin, rules,
};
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
            if is_nearly_full {
                (0..8).for_each(|x| board.set(Cell::new(x, y), Some(Block::Garbage)));
            }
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
    rank(position, Budget::beam(50, 7), None, &Cancel::default()).placements()[0]
}

#[test]
fn what_it_plays_for_follows_from_the_parts_and_the_mode() {
    let style = |rules: &str, mode: Mode| {
        let session = Session::new(Setup::new(GameKind::new(rules::named(rules).unwrap(), mode), 0));
        Position::of(session.game().well(Seat::FIRST)).model.style
    };
    let ids = ["modern", "league", "nes-match", "classic", "pivot"];
    assert_eq!(
        ids.map(|id| style(id, Mode::Versus)),
        [Style::Attack, Style::League, Style::Score, Style::Score, Style::Lines]
    );
    assert_eq!(ids.map(|id| [Mode::Dig, Mode::Sprint].map(|mode| style(id, mode))), [[Style::Dig, Style::Lines]; 5]);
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
        for placement in rank(&position, Budget::beam(4, 7), None, &Cancel::default()).placements() {
            assert!(position.board.fits(placement.piece) && !position.board.fits(placement.piece.moved(0, -1)));
            assert!(position.queue[0] == placement.piece.kind || position.alternative() == Some(placement.piece.kind));
        }
    }
}

#[test]
fn a_higher_level_beats_a_lower_one() {
    let terms = duel::DuelTerms { rules: rules::modern(), most_pieces: duel::MOST_PIECES, hides_meter: false };
    for (low, high) in [(1, 3), (3, 6)] {
        let wins = (0..8).filter(|&seed| {
            let [mut low, mut high] = [low, high].map(|level| Computer::new(level, Duration::ZERO, seed));
            duel::play([&mut low, &mut high], seed, seed as usize % 2, &terms).winner == Some(1)
        });
        assert!(wins.count() >= 6, "level {high} against {low}");
    }
}

#[test]
fn tuning_repeats_exactly_and_moves_only_the_weights_that_the_file_names() {
    use tuning::{Training, tune};
    let names = |bytes: &[u8]| {
        BTreeSet::from_iter(
            str::from_utf8(bytes).unwrap().lines().map(|line| line.split(' ').next().unwrap().to_owned()),
        )
    };
    for (training, start) in [
        (Training::Modern, &include_bytes!("../../../assets/weights.txt")[..]),
        (Training::League, include_bytes!("../../../assets/weights-league.txt")),
        (Training::Dig, include_bytes!("../../../assets/weights-dig.txt")),
    ] {
        let [once, again] = [0; 2]
            .map(|_| tune(training, start, if training == Training::Dig { 30 } else { 2 }, 7, 1, &|_, _| {}).unwrap());
        assert!(once == again && once != start && names(&once) == names(start), "{training:?}");
    }
    assert!(tuning::tune_weights("Hight 3", 1, 1, 1, &|_, _| {}).unwrap_err().contains("Hight"));
    assert!(tune(Training::Score, b"short", 1, 1, 1, &|_, _| {}).unwrap_err().contains("not 5"));
}

#[test]
fn a_new_network_learns_what_a_stack_at_the_top_is_worth() {
    let trained = |games: u64| tuning::tune(tuning::Training::Score, &[], games, 1, 1, &|_, _| {}).unwrap();
    let value = |bytes: &[u8], rows: &[&str]| {
        let network = score::Network::parse(bytes).unwrap();
        assert_eq!(network.bytes(), bytes);
        score::search(&position(rows, "O"), &network, Budget::beam(1, 1), None).moves[0].value
    };
    let lead = |bytes: Vec<u8>| value(&bytes, &[]) - value(&bytes, &["GG.GG.GG.G", "G.GG.GG.GG"].repeat(8));
    assert!(lead(trained(0)).abs() < 100 && lead(trained(150)) > 500);
}
