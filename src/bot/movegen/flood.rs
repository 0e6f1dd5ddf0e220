//! Finds every position that a piece can reach, all at once, by shifting maps of positions.

use super::bits::{ALL_WORDS, Bits};
use super::geometry::{FORMS, distinct_forms};
use crate::game::PieceKind;

/// Repeats the body for each listed value, so that every shift and mask in it is a constant.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),*] $body:block) => { $({ let $name: usize = $value; $body })* };
}

/// Maps of the positions of kind `K`, one for each orientation.
pub struct Flood<const K: usize, const W: usize> {
    fits: [Bits<W>; 4],
    /// Where it fits and cannot move down.
    rests: [Bits<W>; 4],
    reached: [Bits<W>; 4],
    /// Whether `reached` has every position, and not only enough to know the placements.
    is_complete: bool,
}

impl<const K: usize, const W: usize> Flood<K, W> {
    const DISTINCT: usize = distinct_forms(PieceKind::ALL[K]);

    /// Starts from `start`, an orientation and corner, if all the words are in use. In fewer the stack is so low
    /// that the piece can go wherever the sky is open.
    #[inline(always)]
    pub fn new(board: Bits<W>, (orientation, x, y): (usize, i32, i32)) -> Self {
        let mut flood =
            Self { fits: [Bits::NONE; 4], rests: [Bits::NONE; 4], reached: [Bits::NONE; 4], is_complete: false };
        let shadow = board.with_shadow();
        unrolled!(o in [0, 1, 2, 3] {
            flood.fits[o] = Self::room(board, o % Self::DISTINCT, false);
            flood.rests[o] = flood.fits[o].without(flood.fits[o].shifted(0, 1));
            flood.reached[o] = if W < ALL_WORDS { Self::room(shadow, o % Self::DISTINCT, true) } else { Bits::NONE };
        });
        if W == ALL_WORDS {
            let orientation = if Self::DISTINCT == 1 { 0 } else { orientation };
            flood.reached[orientation] = Bits::cell(x, y) & flood.fits[orientation];
        }
        flood
    }

    #[inline(always)]
    fn width(orientation: usize) -> i32 {
        (const { FORMS[K] })[orientation].width
    }

    /// The positions at which the piece fits. Over a shadow only the lowest cell of each column can collide.
    #[inline(always)]
    fn room(board: Bits<W>, orientation: usize, is_shadow: bool) -> Bits<W> {
        let form = &const { FORMS[K] }[orientation];
        let mut blocked = Bits::NONE;
        unrolled!(cell in [0, 1, 2, 3] {
            let (x, y) = form.cells[cell];
            if !is_shadow || form.columns[10 + x as usize].trailing_zeros() == y as u32 {
                blocked = blocked | board.shifted(-x, -y);
            }
        });
        Bits::columns(0, 10 - form.width).without(blocked)
    }

    /// The placements of one of the distinct orientations.
    #[inline(always)]
    pub fn placements(&self, orientation: usize) -> Bits<W> {
        match Self::DISTINCT {
            distinct if orientation >= distinct => Bits::NONE,
            2 => (self.reached[orientation] | self.reached[orientation + 2]) & self.rests[orientation],
            _ => self.reached[orientation] & self.rests[orientation],
        }
    }

    #[inline(always)]
    fn missing(&self, orientation: usize) -> Bits<W> {
        self.rests[orientation % Self::DISTINCT].without(self.placements(orientation % Self::DISTINCT))
    }

    #[inline(always)]
    fn has_reached_every_rest(&self) -> bool {
        (self.missing(0) | self.missing(1) | self.missing(2) | self.missing(3)).is_empty()
    }

    /// Spreads only as far as it takes: most boards need no tuck, and few need a kick.
    #[inline(always)]
    pub fn find_placements(&mut self) {
        if self.has_reached_every_rest() {
            return;
        }
        if W == ALL_WORDS {
            return self.find_everything();
        }
        // Two steps under an overhang, taken blindly, settle most of the rest without a branch.
        unrolled!(o in [0, 1, 2, 3] {
            let slide = |from: Bits<W>| (from | from.beside(Self::width(o))) & self.fits[o];
            self.reached[o] = if o < Self::DISTINCT { self.step(o, slide(self.reached[o])) } else { self.reached[o % Self::DISTINCT] };
        });
        if !self.has_reached_every_rest() {
            self.spread::<true>();
        }
    }

    pub fn find_everything(&mut self) {
        if !self.is_complete {
            self.spread::<false>();
            self.is_complete = true;
        }
    }

    /// One shift either way, or one row down.
    #[inline(always)]
    fn step(&self, orientation: usize, from: Bits<W>) -> Bits<W> {
        (from | from.beside(Self::width(orientation)) | from.shifted(0, -1)) & self.fits[orientation]
    }

    #[inline(always)]
    fn spread<const STOPS_EARLY: bool>(&mut self) {
        let mut fresh = self.reached;
        loop {
            let has_grown = self.grow(&mut fresh);
            if !has_grown || (STOPS_EARLY && self.has_reached_every_rest()) {
                return;
            }
        }
    }

    /// Turns the `fresh` positions, but only into orientations that still have somewhere new to go, and steps on.
    /// False if that found nothing. Inlined into its loop, every kick's mask would be worked out in advance.
    #[inline(never)]
    fn grow(&mut self, fresh: &mut [Bits<W>; 4]) -> bool {
        let mut found = [Bits::NONE; 4];
        unrolled!(to in [0, 1, 2, 3] {
            let (before, mut reached) = (self.reached[to], self.reached[to]);
            if !self.fits[to % Self::DISTINCT].without(before).is_empty() {
                unrolled!(direction in [0, 1] {
                    let from = (to + 3 - 2 * direction) % 4;
                    if Self::DISTINCT > 1 && !fresh[from].is_empty() {
                        reached = reached | self.turn(fresh[from], from, direction)[0];
                    }
                });
                self.reached[to] = self.step(to % Self::DISTINCT, reached);
                found[to] = self.reached[to].without(before);
            }
        });
        *fresh = found;
        !(found[0] | found[1] | found[2] | found[3]).is_empty()
    }

    /// Where a turn takes the positions in `waiting`: by any kick, and by the last.
    #[inline(always)]
    fn turn(&self, mut waiting: Bits<W>, from: usize, direction: usize) -> [Bits<W>; 2] {
        let forms = &const { FORMS[K] };
        let to = (from + 1 + 2 * direction) % 4;
        let mut arrived = [Bits::NONE; 5];
        unrolled!(test in [0, 1, 2, 3, 4] {
            arrived[test] = self.kick(&mut waiting, from, to, forms[from].kicks[direction][test]);
        });
        [arrived[0] | arrived[1] | arrived[2] | arrived[3] | arrived[4], arrived[4]]
    }

    /// Takes the positions for which this kick fits out of `waiting`, and returns where they land.
    #[inline(always)]
    fn kick(&self, waiting: &mut Bits<W>, from: usize, to: usize, (x, y): (i32, i32)) -> Bits<W> {
        let within_walls = Bits::columns(-x, 10 - Self::width(to) - x);
        let room = self.fits[to % Self::DISTINCT].shifted(-x, -y);
        // A short kick through a wall comes in where the piece never fits, so only a long one needs the mask.
        let room = if (1 - Self::width(to)..Self::width(from)).contains(&x) { room } else { room & within_walls };
        // A kick out through the top of the map lands in the open sky.
        let moving = *waiting & (room | Bits::top_rows(y) & within_walls);
        *waiting = waiting.without(moving);
        moving.shifted(x, y)
    }

    /// The positions of an orientation that a turn can end in: by any kick, and by the last. Needs everything found.
    #[inline(always)]
    pub fn turned_into(&self, to: usize) -> [Bits<W>; 2] {
        let (left, right) = ((to + 3) % 4, (to + 1) % 4);
        let [any, last] = self.turn(self.reached[left], left, 0);
        let [other_any, other_last] = self.turn(self.reached[right], right, 1);
        [any | other_any, last | other_last]
    }
}

pub(super) use unrolled;
