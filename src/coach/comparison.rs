//! What the board shows to be wrong with a placement, beside a better one.

use super::feat::Feat;
use super::holes::{blocks_left, gaps_over_garbage, holes_made, next_holes};
use super::reason::{Fault, Reason};
use super::shape::StackShape;
use crate::bot::movegen::PackedPlacement;
use crate::bot::{Placement, Position, Style, first_moves};
use crate::game::{Cell, Clear, PieceKind, Spin};

/// Of several that apply, the first is given.
const REASONS: [Reason; 14] = [
    Reason::Spin,
    Reason::Well,
    Reason::Hole,
    Reason::Slot,
    Reason::Clear,
    Reason::Chain,
    Reason::Burn,
    Reason::Buried,
    Reason::Dig,
    Reason::Height,
    Reason::Gap,
    Reason::Queue,
    Reason::Ready,
    Reason::Surface,
];
/// A surface is rough if its steps add up to this many more rows.
const ROUGHER_BY: i32 = 4;

/// A placement, and the stack before and after it.
struct Effect<'a> {
    position: &'a Position,
    placement: Placement,
    before: StackShape,
    after: StackShape,
}

impl<'a> Effect<'a> {
    fn of(position: &'a Position, placement: Placement) -> Self {
        let board = &position.board;
        Self { position, placement, before: StackShape::of(board), after: StackShape::after(board, placement) }
    }

    fn makes_hole(&self) -> bool {
        self.after.holes() > self.before.holes()
    }

    fn makes_pit(&self) -> bool {
        self.after.extra_pits().len() > self.before.extra_pits().len()
    }

    fn covers_well(&self) -> bool {
        let is_in_well = |hole: &Cell| self.before.well() == Some(hole.x as usize);
        self.makes_hole() && holes_made(&self.position.board, self.placement).iter().any(is_in_well)
    }

    /// Whether it leaves a block over a cell that was open, even if its rows open as many holes.
    fn shuts_cell_in(&self) -> bool {
        let blocks = blocks_left(&self.position.board, self.placement);
        holes_made(&self.position.board, self.placement).iter().any(|&hole| is_under(hole, &blocks))
    }

    fn builds_slot(&self) -> bool {
        self.position.model.style.values_spins() && self.after.has_slot() && !self.before.has_slot()
    }

    fn lines_spun(&self) -> u32 {
        if self.placement.spin == Spin::None { 0 } else { self.after.lines }
    }

    fn is_small_clear(&self) -> bool {
        (1..4).contains(&self.after.lines) && self.placement.spin == Spin::None
    }

    /// The holes that are next to be opened, and that it puts a further block over.
    fn buried_holes(&self) -> Vec<Cell> {
        let (board, cells) = (&self.position.board, self.placement.piece.cells());
        let blocks = blocks_left(board, self.placement);
        let mut holes = next_holes(board, self.position.model.style);
        holes.retain(|hole| !cells.contains(hole) && is_under(*hole, &blocks));
        holes
    }

    fn gaps_filled(&self) -> usize {
        let cells = self.placement.piece.cells();
        gaps_over_garbage(&self.position.board).iter().filter(|gap| cells.contains(gap)).count()
    }

    /// The next piece, if neither it nor the one from the hold has a place that makes no hole.
    fn stranded_piece(&self) -> Option<PieceKind> {
        let mut next = Position { active: None, reachable: None, ..self.position.clone() };
        next.play(self.placement).ok()?;
        next.is_hold_used = !next.model.has_hold;
        let is_clean = |packed: PackedPlacement| !makes_hole(&next, packed.unpack());
        next.queue.first().copied().filter(|_| !first_moves(&next).into_iter().any(is_clean))
    }
}

fn is_under(cell: Cell, blocks: &[Cell]) -> bool {
    blocks.iter().any(|block| block.x == cell.x && block.y > cell.y)
}

/// Whether it makes a hole, or in a dig buries one. Advice that does so is hard to believe.
pub fn looks_careless(position: &Position, placement: Placement) -> bool {
    let effect = Effect::of(position, placement);
    effect.shuts_cell_in()
        || (position.model.style == Style::Dig && effect.after.dug == 0 && !effect.buried_holes().is_empty())
}

fn makes_hole(position: &Position, placement: Placement) -> bool {
    Effect::of(position, placement).makes_hole()
}

/// Whether the stack and the rows on the meter fill at most three fifths of the field. Any higher, survival comes first.
pub fn has_room(position: &Position) -> bool {
    5 * (position.board.height() + position.incoming as usize) <= 3 * usize::from(position.model.rows)
}

/// What is wrong with `played` beside `better`, as far as the board shows it once the piece has locked.
pub fn fault_on_board(position: &Position, played: Placement, better: Placement) -> Option<Fault> {
    let (own, better) = (Effect::of(position, played), Effect::of(position, better));
    let reason = REASONS.into_iter().find(|&reason| applies(reason, &own, &better))?;
    let clear = Clear { lines: better.after.lines as u8, spin: better.placement.spin, ..Clear::default() };
    Some(Fault {
        reason,
        has_cleared: own.after.lines > 0,
        feat: Feat::of(better.placement.piece.kind, clear),
        piece: if reason == Reason::Queue { own.stranded_piece() } else { None },
        gaps_filled: [own.gaps_filled(), better.gaps_filled()],
    })
}

/// Whether the player's `own` placement is worse than the `better` one for this reason.
fn applies(reason: Reason, own: &Effect, better: &Effect) -> bool {
    let (position, style, before) = (own.position, own.position.model.style, &own.before);
    let builds_attack = style.values_spins() && has_room(position);
    let builds_score = style == Style::Score && has_room(position);
    // A slight fault convinces nobody beside a better place that makes a hole, or clears less.
    let is_no_worse = !better.makes_hole() && better.after.lines >= own.after.lines;
    let burns = own.is_small_clear() && better.after.lines == 0;
    match reason {
        Reason::Spin => style.values_spins() && better.lines_spun() > own.lines_spun(),
        Reason::Well => own.covers_well() && !better.makes_hole(),
        Reason::Hole => own.makes_hole() && own.after.holes() > better.after.holes() && !own.builds_slot(),
        Reason::Slot => {
            let loses_slot = before.has_slot() && better.after.has_slot() && !own.after.has_slot();
            builds_attack && loses_slot && own.placement.spin == Spin::None
        }
        Reason::Clear => misses_clear(own, better),
        Reason::Chain => builds_attack && position.chain.back_to_back && burns,
        Reason::Burn => builds_score && burns && before.holes() == 0,
        Reason::Buried => {
            let row = |effect: &Effect| effect.buried_holes().last().map(|hole| hole.y);
            is_no_worse && row(own) > row(better) && !own.builds_slot()
        }
        Reason::Dig => style == Style::Dig && is_no_worse && better.gaps_filled() > own.gaps_filled(),
        Reason::Height => {
            let is_higher = own.after.height() > better.after.height().max(before.height());
            !has_room(position) && is_no_worse && is_higher
        }
        Reason::Gap => is_no_worse && own.makes_pit() && own.after.extra_pits().len() > better.after.extra_pits().len(),
        Reason::Queue => is_no_worse && own.stranded_piece().is_some() && better.stranded_piece().is_none(),
        Reason::Ready => {
            let is_less_ready = better.after.is_ready_for_four() && !own.after.is_ready_for_four();
            (builds_attack || builds_score) && is_no_worse && is_less_ready && own.after.lines == 0
        }
        Reason::Surface => {
            let is_rough = own.after.roughness() >= better.after.roughness().max(before.roughness()) + ROUGHER_BY;
            style != Style::Lines && is_no_worse && is_rough
        }
        // These show only in a plan.
        Reason::PerfectClear | Reason::Setup => false,
    }
}

fn misses_clear(own: &Effect, better: &Effect) -> bool {
    let falls_short_of = |rows: u32| better.after.lines >= rows && own.after.lines < rows;
    match own.position.model.style {
        Style::Dig => better.after.dug > own.after.dug,
        Style::Lines => own.position.to_go.is_some_and(falls_short_of),
        _ => falls_short_of(4),
    }
}

/// The advice for a fault, which the plan that comes with it must keep to.
pub struct Lesson {
    pub reason: Reason,
    /// The cells to look at, on the board before the played piece's rows clear.
    pub marked: Vec<Cell>,
}

impl Lesson {
    pub fn new(reason: Reason, position: &Position, played: Placement) -> Self {
        let mut stamped = position.board.clone();
        stamped.stamp(played.piece);
        let marked = match reason {
            Reason::Hole | Reason::Well => holes_made(&position.board, played),
            Reason::Buried => Effect::of(position, played).buried_holes(),
            Reason::Dig => gaps_over_garbage(&position.board).into_iter().filter(|&gap| stamped.is_free(gap)).collect(),
            Reason::Gap => {
                let shape = StackShape::of(&stamped);
                shape.extra_pits().into_iter().flat_map(|x| shape.pit_cells(x)).collect()
            }
            _ => Vec::new(),
        };
        Self { reason, marked }
    }

    pub fn forbids(&self, position: &Position, placement: Placement) -> bool {
        let effect = Effect::of(position, placement);
        let is_over_mark = |block: &Cell| self.marked.iter().any(|cell| cell.x == block.x);
        match self.reason {
            reason if reason.harms_stack() && looks_careless(position, placement) => true,
            Reason::Buried => {
                let covers_mark = blocks_left(&position.board, placement).iter().any(is_over_mark);
                effect.after.dug == 0 && (covers_mark || !effect.buried_holes().is_empty())
            }
            Reason::Gap => effect.makes_pit(),
            Reason::Chain | Reason::Burn => effect.is_small_clear(),
            Reason::Slot => effect.before.has_slot() && !effect.after.has_slot() && effect.lines_spun() == 0,
            _ => false,
        }
    }
}
