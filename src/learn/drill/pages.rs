//! Makes plans of a fumen's pages, in the ways that guides draw them.
//!
//! What a page adds to the one before is to be built: its coloured blocks, and its own piece. A page that does not go
//! on from the one before starts another plan, on its grey blocks.

use super::plan::Plan;
use super::step::Step;
use crate::exchange::fumen::Page;
use crate::game::rotation::SRS;
use crate::game::{Block, Board, Cell, Orientation, PieceKind, Target};
use crate::learn::Puzzle;

/// Tries at cutting one page into pieces. A real one takes a few dozen.
const MOST_TRIES: usize = 5000;

/// Pages with nothing to place, or too high to play on, are passed over.
pub fn plans_of(pages: &[Page]) -> Vec<Plan> {
    let mut plans: Vec<Plan> = Vec::new();
    let mut was_lone_piece = false;
    for page in pages {
        let open_plan = plans.last().filter(|plan| plan.pieces() < Puzzle::MOST_PIECES);
        let continued = open_plan.and_then(|plan| step_on(plan.last_field(), page));
        let is_continued = continued.is_some();
        let Some(step) = continued.or_else(|| first_step(page)).filter(is_playable) else { continue };
        let is_lone_piece = page.piece.is_some() && step.targets.len() == 1;
        match plans.last_mut() {
            Some(plan) if is_continued && is_lone_piece && was_lone_piece => join_or_add(&mut plan.steps, step),
            Some(plan) if is_continued => plan.steps.push(step),
            _ => plans.push(Plan { steps: vec![step], free_pieces: 0 }),
        }
        was_lone_piece = is_lone_piece;
    }
    plans
}

fn is_playable(step: &Step) -> bool {
    (1..=Step::MOST_TARGETS).contains(&step.targets.len()) && step.shape().height() <= Puzzle::MOST_ROWS
}

/// A guide that shows one piece a page does not mean that they must come in that order, so such pages make one step.
fn join_or_add(steps: &mut Vec<Step>, next: Step) {
    let clears = |step: &Step| !step.shape().full_rows().is_empty();
    match steps.last_mut() {
        Some(last) if last.targets.len() < Step::MOST_TARGETS && !clears(last) && !clears(&next) => {
            last.targets.extend(next.targets);
        }
        _ => steps.push(next),
    }
}

/// Under a page's own piece, even coloured blocks are only the ground.
fn first_step(page: &Page) -> Option<Step> {
    let mut ground = Board::default();
    for (cell, block) in page.board.blocks().filter(|&(_, block)| block == Block::Garbage || page.piece.is_some()) {
        ground.set(cell, Some(block));
    }
    step_on(ground, page).filter(|step| step.board.full_rows().is_empty())
}

/// None unless the page has all of the board, and adds only whole pieces.
fn step_on(board: Board, page: &Page) -> Option<Step> {
    let mut added = page.board.clone();
    for (cell, _) in board.blocks() {
        added.get(cell)?;
        added.set(cell, None);
    }
    let mut filled = page.board.clone();
    let own_piece = page.locked_piece().filter(|&piece| filled.fits(piece));
    if let Some(piece) = own_piece {
        filled.stamp(piece);
    }
    let mut targets = Vec::new();
    let mut tries_left = MOST_TRIES;
    cut_up(&mut added, &filled, &mut targets, &mut tries_left)?;
    if let Some(piece) = own_piece {
        targets.push(Target { kind: piece.kind, cells: piece.cells() });
    }
    Some(Step { board, targets, comment: page.remark() })
}

/// Moves the blocks into `targets`, piece by piece. None if they are not whole pieces; both are then as they were.
fn cut_up(blocks: &mut Board, filled: &Board, targets: &mut Vec<Target>, tries_left: &mut usize) -> Option<()> {
    let Some((first, block)) = blocks.blocks().next() else { return Some(()) };
    let Block::Piece(kind) = block else { return None };
    for cells in pieces_from(first, kind, filled) {
        *tries_left = tries_left.checked_sub(1)?;
        if cells.iter().all(|&cell| blocks.get(cell) == Some(block)) {
            cells.into_iter().for_each(|cell| blocks.set(cell, None));
            targets.push(Target { kind, cells });
            let result = cut_up(blocks, filled, targets, tries_left);
            if result.is_some() {
                return result;
            }
            targets.pop();
            cells.into_iter().for_each(|cell| blocks.set(cell, Some(block)));
        }
    }
    None
}

/// The pieces whose lowest, leftmost cell is `first`, whole ones before those that a cleared row has split.
fn pieces_from(first: Cell, kind: PieceKind, filled: &Board) -> Vec<[Cell; 4]> {
    const MOST_GAP_ROWS: i8 = 4;
    let full_rows = filled.full_rows();
    let mut found = Vec::new();
    // A bit for each row above the first that the piece skips.
    for gaps in 0..1_u8 << MOST_GAP_ROWS {
        let skips = |up: i8| up > 0 && up <= MOST_GAP_ROWS && gaps >> (up - 1) & 1 == 1;
        if (1..=MOST_GAP_ROWS).any(|up| skips(up) && !full_rows.contains((first.y + up) as usize)) {
            continue;
        }
        let rows: Vec<i8> = (0..).filter(|&up| !skips(up)).take(4).collect();
        for orientation in Orientation::ALL {
            let mut shape = SRS.shape(kind, orientation);
            shape.sort_unstable_by_key(|cell| (cell.y, cell.x));
            let cells = shape.map(|cell| first + Cell::new(cell.x - shape[0].x, rows[(cell.y - shape[0].y) as usize]));
            if !found.contains(&cells) {
                found.push(cells);
            }
        }
    }
    found
}
