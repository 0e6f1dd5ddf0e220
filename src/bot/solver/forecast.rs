//! What a player can know of a perfect clear: a way with the pieces in sight, or else its chance.

use super::{Effort, Field, Hold, Moves, Pattern, Problem};
use crate::game::rules::parts::Randomizer;
use crate::game::{Board, Cell, HEIGHT, Key, Piece, PieceKind, Rules, Target, Turn, Well};
use crate::util::task::Cancel;

/// With more unseen pieces, the chance takes seconds to work out and tells little.
const MOST_UNSEEN: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Forecast {
    /// The pieces, each where it locks on the board of its moment.
    Way(Vec<Piece>),
    /// `solved` of the `total` orders in which the unseen pieces can come have a perfect clear.
    Chance { solved: usize, total: usize },
    /// There is none within six lines and [`MOST_UNSEEN`] unseen pieces.
    None,
}

/// Whether the rules give the free movement that the solver takes for granted.
pub fn can_forecast(rules: &Rules) -> bool {
    rules.has_handling() && rules.has_srs() && rules.locking.delay().is_some() && rules.field.rows >= 10
}

pub fn moves_in(well: &Well) -> Moves {
    let keys = [Key::Cw, Key::Ccw, Key::Flip].into_iter().filter(|&key| well.rules().keys.contains(key));
    Moves::new(well.rotation(), &keys.filter_map(Key::turn).collect::<Vec<Turn>>())
}

pub fn hold_in(well: &Well) -> Hold {
    match (well.rules().keys.contains(Key::Hold), well.is_hold_used()) {
        (false, _) => Hold::Off,
        (true, false) => Hold::On,
        (true, true) => Hold::Used,
    }
}

/// The piece in play is taken to be at its start.
pub fn forecast(well: &Well, cancel: &Cancel) -> Forecast {
    let moves = moves_in(well);
    let hold = hold_in(well);
    let known = well.known_pieces();
    let problems: Vec<Problem> =
        Field::all_on(well.board()).map(|field| Problem { field, moves: &moves, hold }).collect();
    if let Some(way) = problems.iter().find_map(|problem| problem.way(known.iter().copied(), cancel)) {
        return Forecast::Way(way);
    }
    let chance = |problem: &Problem| {
        let length = hold.reach(problem.field.pieces());
        let unseen = length.checked_sub(known.len()).filter(|unseen| (1..=MOST_UNSEEN).contains(unseen))?;
        let pattern: Pattern =
            (PieceKind::spell(known.iter().copied()) + &unseen_pattern(well, unseen)?).parse().ok()?;
        let queues = pattern.queues(length).ok()?;
        let solved = problem.solve(&queues, &Effort::quiet(cancel)).solved;
        (solved > 0).then_some(Forecast::Chance { solved, total: queues.len() })
    };
    problems.iter().find_map(chance).unwrap_or(Forecast::None)
}

/// Where the pieces of a way lie on the board as it is now.
pub fn targets_of(way: &[Piece], mut board: Board) -> Vec<Target> {
    // What each of the board's rows was at first.
    let mut rows: Vec<i8> = (0..HEIGHT as i8).collect();
    let mut targets = Vec::new();
    for &piece in way {
        let full = board.full_rows();
        rows = rows.into_iter().enumerate().filter(|&(y, _)| !full.contains(y)).map(|(_, first)| first).collect();
        board.clear_full_rows();
        targets.push(Target {
            kind: piece.kind,
            cells: piece.cells().map(|cell| Cell::new(cell.x, rows[cell.y as usize])),
        });
        board.stamp(piece);
    }
    targets
}

/// A pattern of at least the next `count` unseen pieces. None where its queues would not be equally likely.
fn unseen_pattern(well: &Well, count: usize) -> Option<String> {
    match well.rules().randomizer {
        Randomizer::Bag => Some(format!("[{}]!*!", PieceKind::spell(well.bag()))),
        Randomizer::Uniform => Some("*".repeat(count)),
        _ => None,
    }
}
