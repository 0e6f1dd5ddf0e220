use super::*;
use crate::bot::path::Reach;
use crate::bot::solver::Pattern;
use crate::game::{Block, Board, Cell, GoalKind, Key, Moment, PieceKind, PuzzleGoal, Random, Spin, Well};
use crate::learn::search::{self, Verdict};
use crate::replay::{Header, Replay};
use crate::util::task::Cancel;

const SLOT: &str = "board = 'GGGG......, GGG...GGGG, GGGG.GGGGG'\nqueue = 'T'\n";

fn solves(text: &str, keys: &str) -> bool {
    ending(&tap(&read(text), keys)) == Some(Ending::GoalReached)
}

#[test]
fn a_piece_waits_and_the_held_one_comes_last() {
    let puzzle = read("queue = 'TO'\ngoal = 'quad'");
    assert_eq!(play(&puzzle, 0, &["600000ms down".into()]).locks(Seat::FIRST).len(), 0);
    let session = tap(&puzzle, "hold drop hold drop");
    assert_eq!(PieceKind::spell(session.locks(Seat::FIRST).iter().map(|lock| lock.piece.kind)), "OT");
    assert_eq!(ending(&session), Some(Ending::OutOfPieces));
    assert_eq!(ending(&tap(&puzzle, "drop drop undo")), None);
    assert_eq!(ending(&tap(&puzzle, "drop drop undo redo")), Some(Ending::OutOfPieces));
}

#[test]
fn a_spin_counts_only_as_what_it_is() {
    let spin = ["1ms cw", "1000ms down", "1ms cw", "1ms drop"].map(String::from);
    for (goal, expected) in
        [("t-spin", true), ("T-Spin Double", true), ("t-spin single", false), ("t-spin mini", false), ("quad", false)]
    {
        let session = play(&read(&format!("{SLOT}goal = '{goal}'")), 0, &spin);
        assert_eq!(ending(&session) == Some(Ending::GoalReached), expected, "{goal}");
    }
    assert!(!solves("board = 'GGG...GGGG, GGGG.GGGGG'\nqueue = 'T'\ngoal = 't-spin'", "cw cw drop"));
}

#[test]
fn any_right_answer_counts() {
    let box_of_four = "board = 'GGG....GGG, GGG....GGG'\nqueue = 'JJ'\ngoal = 'perfect clear'\nhold = false";
    assert!(solves(box_of_four, "drop cw cw right drop"));
    assert!(!solves(box_of_four, "right drop drop"));
    let either_side = "board = '..GGGGGG..'\nqueue = 'OO'\ngoal = 'lines'";
    let (left, right) = ("left left left left drop", "right right right right drop");
    assert!(solves(either_side, &format!("{left} {right}")) && solves(either_side, &format!("{right} {left}")));
}

#[test]
fn a_combo_is_broken_by_a_piece_that_clears_nothing() {
    let text = "board = 'GGG....GGG, GGG....GGG'\nqueue = 'IOI'\ngoal = 'combo'\ncount = 2";
    assert!(solves(text, "drop hold drop"));
    assert!(!solves(text, "drop left left left left drop drop"));
}

#[test]
fn garbage_holes_height_and_shape_are_judged_on_the_field() {
    assert!(!solves("board = 'LLL....LLL, GGGGGGGGG.'\nqueue = 'I'\ngoal = 'garbage'", "drop"));
    assert!(solves("queue = 'T'\ngoal = 'no holes'", "drop") && !solves("queue = 'T'\ngoal = 'no holes'", "cw drop"));
    assert!(!solves("queue = 'I'\ngoal = 'no holes'\nheight = 3", "cw drop"));
    let shape = |rows: &str| format!("queue = 'IIOO'\ngoal = 'shape'\nshape = '{rows}'");
    assert!(solves(&shape("...GGGG..., ...IIII..."), "drop drop"));
    assert!(!solves(&shape("...OOOO..., ...OOOO..."), "drop drop"));
}

#[test]
fn a_replay_carries_its_puzzle() {
    let session = tap(&read("board = 'GGG....GGG'\nqueue = 'OI'\ngoal = 'perfect clear'"), "hold drop");
    let bytes = Replay::of(Header::new(session.game().setup().clone(), 0), &session).encode().unwrap();
    assert_eq!(ending(&Replay::decode(&bytes).unwrap().replay.play().unwrap()), Some(Ending::GoalReached));
}

/// Every placement in the engine itself, with no bound and no memory.
fn is_solvable(well: &Well) -> bool {
    const KEYS: [Key; 6] = [Key::Left, Key::Right, Key::Down, Key::Cw, Key::Ccw, Key::Flip];
    let mut held = well.clone();
    held.hold(&mut Moment::untimed());
    [well, &held].into_iter().any(|well| {
        let Some(piece) = well.active() else { return well.ending() == Some(Ending::GoalReached) };
        let start =
            Placement { piece: piece.moved(0, well.board().height() as i8 + 3 - piece.centre.y), spin: Spin::None };
        let reach = Reach::explore(well.board(), well.rotation(), start, &KEYS, None);
        let mut placements: Vec<Placement> = reach.placements().collect();
        placements.sort_by_key(|placement| (placement.piece.sorted_cells(), std::cmp::Reverse(placement.spin)));
        placements.dedup_by_key(|placement| placement.piece.sorted_cells());
        placements.into_iter().any(|Placement { piece, spin }| {
            let mut next = well.clone();
            next.place(piece, spin);
            is_solvable(&next)
        })
    })
}

#[test]
fn the_search_agrees_with_the_engine_on_random_puzzles() {
    use GoalKind::*;
    let mut solvable = 0;
    for seed in 0..330 {
        let random = &mut Random::new(seed, 0);
        let (mut board, gap) = (Board::default(), random.below(7) as i8);
        for (x, y) in (0..2 + random.below(3) as i8).flat_map(|y| (0..10).map(move |x| (x, y))) {
            let is_filled = x != gap + 1 && (!(gap..gap + 4).contains(&x) || random.below(3 + y as usize) < 2);
            board.set(
                Cell::new(x, y),
                is_filled.then_some(if y < 2 { Block::Garbage } else { Block::Piece(PieceKind::L) }),
            );
        }
        let kinds = [
            Lines,
            Garbage,
            Quad,
            TSpin,
            TSpinMini,
            TSpinSingle,
            TSpinDouble,
            TSpinTriple,
            Combo,
            PerfectClear,
            NoHoles,
        ];
        let kind = kinds[seed as usize % kinds.len()];
        let count = if matches!(kind, Lines | Garbage | Combo | NoHoles) { 2 } else { 1 };
        let goal = PuzzleGoal { height: (seed % 3 == 0).then_some(2), ..PuzzleGoal::new(kind, count) };
        let queue = Pattern::of([random.pick(&[PieceKind::T, PieceKind::I]), random.pick(&PieceKind::ALL)]);
        let puzzle = Puzzle { board, queue, goal: Some(goal), ..Puzzle::default() };
        let verdict = search::solve(&puzzle.start(0), &Cancel::default());
        assert_eq!(verdict != Verdict::Impossible, is_solvable(&puzzle.start(0)), "{}", file::write(&puzzle));
        if let Verdict::Solved(way) = verdict {
            assert_eq!(ending(&play_by_keys(&puzzle, 0, &way)), Some(Ending::GoalReached), "{}", file::write(&puzzle));
            solvable += 1;
        }
    }
    assert!((40..290).contains(&solvable), "{solvable}");
}

#[test]
fn a_search_that_runs_out_says_so() {
    let puzzle = read("queue = 'SZSZOLJT'\ngoal = 't-spin triple'");
    assert_eq!(search::solve_within(&puzzle.start(0), 1000, &Cancel::default()), Verdict::Unknown);
}
