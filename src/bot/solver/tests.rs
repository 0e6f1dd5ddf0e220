//! The solver beside a plain search over the engine's own moves, and beside the figures that players quote.

use std::collections::HashSet;

use super::field::FieldError;
use super::forecast::{Forecast, forecast};
use super::pattern::PatternError;
use super::*;
use crate::bot::Placement;
use crate::bot::duel::untimed_well;
use crate::bot::path::{self, Reach};
use crate::game::rotation::{Rotation, SRS, SRS_PLUS};
use crate::game::{
    Block, Board, Cell, GameKind, Key, Mode, Moment, Orientation, Piece, PieceKind, Random, Seat, Setup, Spin, Turn,
    Well, rules,
};
use crate::util::task::Cancel;

const QUARTER_TURNS: &[Turn] = &[Turn::Clockwise, Turn::Anticlockwise];
const ALL_TURNS: &[Turn] = &[Turn::Clockwise, Turn::Anticlockwise, Turn::Half];
const OPENER: &str = "GGG.....GG,GGG....GGG,GGG...GGGG,GGG....GGG";

fn board(rows: &str) -> Board {
    Board::parse(&rows.split_terminator(',').collect::<Vec<_>>()).unwrap()
}

fn count(rows: &str, lines: usize, pattern: &str, threads: usize) -> (usize, usize) {
    let field = Field::new(&board(rows), lines).unwrap();
    let queues = pattern.parse::<Pattern>().unwrap().queues(field.pieces() + 1).unwrap();
    let problem = Problem { field, moves: &Moves::new(&SRS, QUARTER_TURNS), hold: Hold::On };
    (problem.solve(&queues, &Effort { threads, ..Effort::quiet(&Cancel::default()) }).solved, queues.len())
}

#[test]
fn the_published_figures_hold_on_any_number_of_threads() {
    for threads in [1, 3] {
        assert_eq!(count(OPENER, 4, "I,*p4", threads), (711, 840));
        assert_eq!(count("GGGG....GG,GGGG...GGG,GGGG..GGGG,GGGG...GGG", 4, "*p7", threads), (514, 840));
        assert_eq!(count(&"GGGGGG....,".repeat(4), 4, "T,*p4", threads), (744, 840));
    }
}

#[test]
fn a_full_row_counts_among_the_lines() {
    assert_eq!(count("GGGGGGGG..,GGGGGGGGGG,GGGGGGGG..", 3, "*", 1), (1, 7));
    assert_eq!(count("GGGGGGGGGG", 1, "*", 1), (7, 7));
}

#[test]
fn a_field_that_cannot_be_filled_is_refused() {
    let error = |rows, lines| Field::new(&board(rows), lines).err();
    assert_eq!(error("", 7), Some(FieldError::Lines(7)));
    assert_eq!(error("", 3), Some(FieldError::Remainder { empty: 30, lines: 3 }));
    assert_eq!(error(OPENER, 2), Some(FieldError::TooHigh { height: 4, lines: 2 }));
}

#[test]
fn a_pattern_lists_its_queues_piece_by_piece_and_a_queue_counts_its_kinds() {
    use PieceKind::{I, L, S, T, Z};
    let queues = "[SZL]p2,T,[IT]".parse::<Pattern>().unwrap().queues(16).unwrap();
    let starts = [[L, Z], [L, S], [Z, L], [Z, S], [S, L], [S, Z]];
    let expected: Vec<_> = starts.iter().flat_map(|&[a, b]| [I, T].map(|last| Queue::of([a, b, T, last]))).collect();
    assert_eq!(queues, expected);

    let mut random = Random::new(5, 0);
    for length in (0..=Queue::LONGEST).cycle().take(200) {
        let kinds: Vec<_> = (0..length).map(|_| random.pick(&PieceKind::ALL)).collect();
        let counts = Queue::of(kinds.clone()).counts();
        for kind in PieceKind::ALL {
            assert_eq!(counts.of(kind.index()), kinds.iter().filter(|&&own| own == kind).count(), "{kinds:?}");
        }
    }
}

#[test]
fn a_pattern_stands_for_its_queues() {
    let total =
        |text: &str, length| text.parse::<Pattern>().and_then(|pattern| pattern.queues(length)).map(|all| all.len());
    for (text, expected) in [("t", 1), ("[SZL]", 3), ("[^TI] *", 35), ("[szl]P2", 6), ("*!", 5040), ("T,I;ti;IT;", 2)] {
        assert_eq!(total(text, 16), Ok(expected), "{text}");
    }
    assert_eq!(total("*!*!*!", 3), Ok(210));
    for (text, error) in [
        ("*!*!", PatternError::TooMany),
        (&"*".repeat(100), PatternError::TooMany),
        ("[TT]", PatternError::Twice(PieceKind::T)),
        ("[SZ]p3", PatternError::Count(2)),
        ("*p0", PatternError::Count(7)),
        ("*p99999999999999999999999", PatternError::Count(7)),
        ("[SZ", PatternError::Unclosed),
        ("[^IOTSZJL]", PatternError::EmptySet),
        ("TI;O", PatternError::Unequal(2, 1)),
        ("TX", PatternError::Letter('X')),
    ] {
        assert_eq!(total(text, 16), Err(error), "{text}");
    }
}

/// Tries every placement of the piece in play and of the held one.
struct Plain<'a> {
    rotation: &'a Rotation,
    keys: Vec<Key>,
    failed: HashSet<(Vec<String>, Vec<PieceKind>)>,
}

impl Plain<'_> {
    fn placements(&self, board: &Board, kind: PieceKind) -> Vec<Piece> {
        let start =
            Placement { piece: self.rotation.piece(kind, Orientation::North, Cell::new(4, 9)), spin: Spin::None };
        let reach = Reach::explore(board, self.rotation, start, &self.keys, None);
        let mut pieces: Vec<Piece> = reach.placements().map(|placement| placement.piece).collect();
        pieces.sort_by_key(|piece| piece.sorted_cells());
        pieces.dedup_by_key(|piece| piece.sorted_cells());
        pieces
    }

    fn solves(&mut self, board: &Board, lines: usize, queue: &[PieceKind], hold: Hold) -> bool {
        if lines == 0 {
            return true;
        }
        for place in hold.choices().filter(|&place| place < queue.len()) {
            let rest = [&queue[..place], &queue[place + 1..]].concat();
            for piece in self.placements(board, queue[place]).into_iter().filter(|piece| (piece.top() as usize) < lines)
            {
                let mut next = board.clone();
                piece.cells().into_iter().for_each(|cell| next.set(cell, Some(Block::Garbage)));
                let lines = lines - next.full_rows().len() as usize;
                next.clear_full_rows();
                let is_new = self.failed.insert((next.text(), rest.clone()));
                if is_new && self.solves(&next, lines, &rest, hold.next()) {
                    return true;
                }
            }
        }
        false
    }
}

/// Full rows, from which pieces have been cut anywhere, some across a row. Returns their kinds too.
fn carved(random: &mut Random, lines: usize, pieces: usize) -> (Board, Vec<PieceKind>) {
    let mut board = Board::parse(&vec!["GGGGGGGGGG"; lines]).unwrap();
    let mut kinds = Vec::new();
    let (left, mut lowest) = (random.below(5) as i8, lines as i8 - 2);
    for _ in 0..2000 {
        let centre = Cell::new(left + random.below(6) as i8, lowest + random.below(3) as i8);
        let piece = SRS.piece(random.pick(&PieceKind::ALL), random.pick(&Orientation::ALL), centre);
        let split = random.below(20) as i8;
        let cells = piece.cells().map(|cell| cell + Cell::new(0, -i8::from(cell.y < split)));
        if kinds.len() < pieces && cells.iter().all(|&cell| board.get(cell).is_some()) {
            cells.into_iter().for_each(|cell| board.set(cell, None));
            kinds.push(piece.kind);
            lowest = (lowest - 1).max(0);
        }
    }
    board.clear_full_rows();
    (board, kinds)
}

fn well_with(board: &Board, queue: &[PieceKind], srs_plus: bool) -> Well {
    let mut setup = Setup::new(GameKind::new(rules::modern(), Mode::Practice), 0);
    (setup.board, setup.pieces) = (Some(board.clone()), queue.into());
    setup.seats[0].handling.srs_plus = srs_plus;
    untimed_well(&setup, Seat::FIRST)
}

fn play(well: &mut Well, way: &[Piece]) {
    for &piece in way {
        if well.active().unwrap().kind != piece.kind {
            well.hold(&mut Moment::untimed());
        }
        let path = path::find(well, Placement { piece, spin: Spin::None }).expect("keys lead there");
        well.place(path.locked.piece, path.locked.spin);
    }
}

#[test]
fn it_agrees_with_a_plain_search_and_its_ways_play_in_the_engine() {
    let (mut solvable, mut unsolvable, mut by_half_turns) = (0, 0, 0);
    for seed in 0..500 {
        let random = &mut Random::new(seed, 0);
        let (board, mut kinds) = carved(random, 2 + seed as usize % 5, 2 + seed as usize % 3);
        let lines = (board.blocks().count() + 4 * kinds.len()) / 10;
        let field = Field::new(&board, lines).unwrap();
        let (hold, srs_plus) = (random.pick(&[Hold::Off, Hold::On, Hold::On, Hold::Used]), seed % 4 == 0);
        let rotation = if srs_plus { &SRS_PLUS } else { &SRS };
        if hold != Hold::Off && seed % 7 != 0 {
            kinds.push(random.pick(&PieceKind::ALL));
        }
        let shuffled = |_| {
            random.shuffle(&mut kinds);
            kinds.clone()
        };
        let queues: Vec<Vec<PieceKind>> = (0..3).map(shuffled).collect();
        let counts = [QUARTER_TURNS, ALL_TURNS].map(|turns| {
            let problem = Problem { field, moves: &Moves::new(rotation, turns), hold };
            let keys = [Key::Left, Key::Right, Key::Down, Key::Cw, Key::Ccw, Key::Flip][..3 + turns.len()].to_vec();
            let mut solved = 0;
            for queue in &queues {
                let way = problem.way(queue.iter().copied(), &Cancel::default());
                let mut plain = Plain { rotation, keys: keys.clone(), failed: HashSet::new() };
                assert_eq!(way.is_some(), plain.solves(&board, lines, queue, hold), "{seed}: {board:#?} {queue:?}");
                let Some(way) = way else { continue };
                let mut well = well_with(&board, queue, srs_plus);
                play(&mut well, &way);
                assert_eq!((well.board().height(), well.stats().lines), (0, lines as u32), "{seed}");
                solved += 1;
            }
            let packed: Vec<Queue> = queues.iter().map(|queue| Queue::of(queue.iter().copied())).collect();
            assert_eq!(problem.solve(&packed.repeat(30), &Effort::quiet(&Cancel::default())).solved, 30 * solved);
            solved
        });
        solvable += counts[0];
        unsolvable += queues.len() - counts[1];
        by_half_turns += counts[1] - counts[0];
    }
    assert!(solvable > 100 && unsolvable > 100 && by_half_turns > 0, "{solvable} {unsolvable} {by_half_turns}");
}

#[test]
fn a_piece_reaches_what_the_engine_lets_it_on_ragged_boards() {
    for seed in 0..400 {
        let random = &mut Random::new(seed, 1);
        let mut board = Board::default();
        for _ in 0..5 + random.below(25) {
            board.set(Cell::new(random.below(10) as i8, random.below(6) as i8), Some(Block::Garbage));
        }
        let (rotation, turns) = (random.pick(&[&SRS, &SRS_PLUS]), random.pick(&[QUARTER_TURNS, ALL_TURNS]));
        let keys = [Key::Left, Key::Right, Key::Down, Key::Cw, Key::Ccw, Key::Flip][..3 + turns.len()].to_vec();
        let (moves, plain) = (Moves::new(rotation, turns), Plain { rotation, keys, failed: HashSet::new() });
        let filled = board.blocks().map(|(cell, _)| cells::bit(cell)).sum();
        for kind in PieceKind::ALL {
            let mut found = Vec::new();
            for (form, positions) in moves.forms[kind.index()].iter().zip(moves.reachable(kind.index(), filled)) {
                let pieces =
                    (0..60).filter(|bit| positions >> bit & 1 == 1).map(|bit| form.piece.moved(bit % 10, bit / 10));
                found.extend(pieces.filter(|&piece| board.landing(piece) == piece).map(Piece::sorted_cells));
            }
            found.sort_unstable();
            let expected = plain.placements(&board, kind).into_iter().filter(|piece| piece.bottom() < 6);
            assert_eq!(found, Vec::from_iter(expected.map(Piece::sorted_cells)), "{kind:?} on {board:#?}");
        }
    }
}

#[test]
fn a_forecast_is_a_way_a_chance_or_none() {
    let of = |rows: &str, queue: &str| well_with(&board(rows), &PieceKind::parse_all(queue).unwrap(), false);
    let mut well = of(OPENER, "ITOLJSZ");
    let Forecast::Way(way) = forecast(&well, &Cancel::default()) else { panic!("there is a way") };
    play(&mut well, &way);
    assert_eq!((way.len(), well.board().height()), (4, 0));
    assert_eq!(forecast(&of("G.........", "I"), &Cancel::default()), Forecast::None);
    // Six pieces are in sight, and the bag's first could be any.
    let Forecast::Chance { solved, total } = forecast(&of(&"GGGG......,".repeat(4), "OOOOOS"), &Cancel::default())
    else {
        panic!("it depends on the next piece")
    };
    assert_eq!((solved, total), (1, 7));
}
