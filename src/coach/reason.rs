//! What the board shows to be wrong with a placement, beside a better one.

use serde::{Deserialize, Serialize};

use super::facts::{Facts, holes_in, stranded_piece};
use super::plan::{Feat, Plan};
use crate::bot::{Placement, Position, Style};
use crate::game::{Board, Cell, Clear, PieceKind, Spin};

/// `review` prints these names, and the kept mistakes store them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    PerfectClear,
    Spin,
    Well,
    Hole,
    Slot,
    Clear,
    Chain,
    /// A small clear, of rows that were building toward four.
    Burn,
    Buried,
    Height,
    /// A second column that only an I can fill.
    Gap,
    /// The next piece has no place without a hole.
    Queue,
    /// The better place leaves four rows ready for an I.
    Ready,
    /// The better place leads to a spin or four lines, with the pieces in sight.
    Setup,
    /// The better place leads to more rows of garbage cleared.
    Dig,
    Surface,
}

impl Reason {
    pub(super) fn can_lose_a_game(self) -> bool {
        !self.is_about_gain() && !self.is_slight()
    }

    fn is_slight(self) -> bool {
        matches!(self, Self::Buried | Self::Gap | Self::Ready | Self::Surface)
    }

    /// Whether it is about scoring more, which must wait while the stack is high.
    fn is_about_gain(self) -> bool {
        matches!(self, Self::Slot | Self::Chain | Self::Burn | Self::Ready | Self::Setup)
    }

    /// Whether it is about the shape of the stack, which a player who builds something spoils on purpose.
    pub(super) fn is_about_shape(self) -> bool {
        !matches!(self, Self::PerfectClear | Self::Spin | Self::Chain | Self::Burn | Self::Height | Self::Dig)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub reason: Reason,
    /// What was there to take, or could be set up.
    pub feat: Option<Feat>,
    /// The one that had no place.
    pub piece: Option<PieceKind>,
    /// The rows of garbage that the better way clears, and the best way on from the played piece.
    pub dug: [u32; 2],
}

impl Fault {
    pub fn new(reason: Reason) -> Self {
        Self { reason, feat: None, piece: None, dug: [0; 2] }
    }

    /// What shows as soon as the piece has locked.
    pub(super) fn at_once(position: &Position, played: Placement, best: Placement) -> Option<Self> {
        let (board, style) = (&position.board, position.model.style);
        let (before, own, other) = (Facts::of(board), Facts::after(board, played), Facts::after(board, best));
        let (values_spins, values_four) = (style.values_spins(), style.values_spins() || style == Style::Score);
        let is_spin = |placement: Placement, facts: &Facts| placement.spin != Spin::None && facts.lines > 0;
        let is_small_clear = (1..4).contains(&own.lines) && played.spin == Spin::None;
        let has_more_holes = own.holes() > other.holes().max(before.holes());
        let builds_slot = values_spins && own.has_slot() && !before.has_slot();
        let covers_well = before.well().is_some_and(|x| own.heights[x] > before.heights[x] + 2 && own.lines == 0);
        let misses_clear = match style {
            Style::Dig => other.dug > own.dug,
            Style::Lines => position.to_go.is_some_and(|rows| other.lines >= rows && own.lines < rows),
            _ => other.lines >= 4 && own.lines < 4,
        };
        let danger = i32::from(position.model.rows) * 7 / 10 - position.incoming as i32;
        let stranded = stranded_piece(position, played).filter(|_| stranded_piece(position, best).is_none());
        let reasons = [
            (
                values_spins && is_spin(best, &other) && other.lines > own.lines * u32::from(is_spin(played, &own)),
                Reason::Spin,
            ),
            (covers_well && has_more_holes, Reason::Well),
            (has_more_holes && !builds_slot, Reason::Hole),
            (
                values_spins && before.has_slot() && other.has_slot() && !own.has_slot() && played.spin == Spin::None,
                Reason::Slot,
            ),
            (misses_clear, Reason::Clear),
            (values_spins && position.chain.back_to_back && is_small_clear && other.lines == 0, Reason::Chain),
            (
                style == Style::Score && is_small_clear && other.lines == 0 && own.holes() >= before.holes(),
                Reason::Burn,
            ),
            (buries_more(board, played, best) && own.cover() > other.cover() && !builds_slot, Reason::Buried),
            (own.height() > other.height() && own.height() > danger, Reason::Height),
            (own.gaps().len() > other.gaps().len().max(before.gaps().len()), Reason::Gap),
            (stranded.is_some(), Reason::Queue),
            (values_four && other.is_ready_for_four() && !own.is_ready_for_four() && own.lines == 0, Reason::Ready),
            (
                style != Style::Lines && own.roughness() >= other.roughness().max(before.roughness()) + 4,
                Reason::Surface,
            ),
        ];
        // Beside a better place that makes a hole, a slight fault convinces nobody.
        let counts = |reason: Reason| {
            (is_low(position) || !reason.is_about_gain()) && (other.holes() <= before.holes() || !reason.is_slight())
        };
        let (_, reason) = reasons.into_iter().find(|&(applies, reason)| applies && counts(reason))?;
        let clear = Clear { lines: other.lines as u8, spin: best.spin, ..Clear::default() };
        Some(Self { feat: Feat::of(best.piece.kind, clear), piece: stranded, ..Self::new(reason) })
    }

    /// What shows once the pieces in sight have been played on from each.
    pub(super) fn in_the_end(style: Style, own: &Plan, best: &Plan) -> Option<Self> {
        const CLEARLY_MORE_ATTACK: u32 = 3;
        if own.tops_out() && !best.tops_out() {
            Some(Self::new(Reason::Height))
        } else if style == Style::Dig {
            (best.dug() > own.dug()).then(|| Self { dug: [best.dug(), own.dug()], ..Self::new(Reason::Dig) })
        } else {
            let feat = best.best_feat().filter(|_| best.attack() >= own.attack() + CLEARLY_MORE_ATTACK);
            feat.map(|feat| Self { feat: Some(feat), ..Self::new(Reason::Setup) })
        }
    }

    /// The cells to look at, on the board before the played piece's rows clear.
    pub(super) fn cells(self, board: &Board, played: Placement) -> Vec<Cell> {
        let mut stamped = board.clone();
        stamped.stamp(played.piece);
        match self.reason {
            Reason::Hole | Reason::Well => {
                let old = holes_in(board);
                holes_in(&stamped).into_iter().filter(|cell| !old.contains(cell)).collect()
            }
            Reason::Buried => top_holes_under(board, played),
            Reason::Gap => {
                let facts = Facts::of(&stamped);
                facts.gaps().into_iter().flat_map(|x| facts.pit_cells(x)).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Whether the stack and the rows on the meter leave room to build.
pub(super) fn is_low(position: &Position) -> bool {
    5 * (position.board.height() + position.incoming as usize) <= 3 * usize::from(position.model.rows)
}

fn buries_more(board: &Board, played: Placement, best: Placement) -> bool {
    !top_holes_under(board, played).is_empty() && top_holes_under(board, best).is_empty()
}

/// Of the holes in the highest row that has any.
fn top_holes_under(board: &Board, placement: Placement) -> Vec<Cell> {
    let mut holes = holes_in(board);
    let top = holes.last().map_or(0, |hole| hole.y);
    let is_under = |hole: &Cell| placement.piece.cells().iter().any(|cell| cell.x == hole.x && cell.y > hole.y);
    holes.retain(|hole| hole.y == top && is_under(hole));
    holes
}
