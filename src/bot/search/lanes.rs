//! Eight numbers that are worked on together. The compiler turns each operation into one or two vector instructions.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

pub const LANES: usize = 8;

/// Each lane is a number, a column of cells, or a condition: all ones if it holds, and otherwise 0.
#[derive(Clone, Copy, Default)]
pub struct Lanes(pub [i32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self::all(0);

    #[inline(always)]
    pub const fn all(value: i32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn each(mut self, other: Self, operation: impl Fn(i32, i32) -> i32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        Self(from_fn(|lane| self.0[lane].count_ones() as i32))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.each(other, i32::min)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.each(other, i32::max)
    }

    /// By how much it is more than `limit`, or 0.
    #[inline(always)]
    pub fn over(self, limit: i32) -> Self {
        (self - Self::all(limit)).max(Self::ZERO)
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Self {
        self.each(other, |one, other| -i32::from(one == other))
    }

    #[inline(always)]
    pub fn is_less(self, other: Self) -> Self {
        self.each(other, |one, other| -i32::from(one < other))
    }

    /// `then` in the lanes where this condition holds, and `otherwise` in the rest.
    #[inline(always)]
    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        self & then | !self & otherwise
    }

    /// The highest set bit, and all below it.
    #[inline(always)]
    pub fn shadow(mut self) -> Self {
        for rows in [1, 2, 4, 8, 16] {
            self = self | self >> rows;
        }
        self
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $operation:expr;)*) => {$(
        impl $trait for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.each(other, $operation)
            }
        }
    )*};
}

operators! {
    Add add i32::wrapping_add;
    Sub sub i32::wrapping_sub;
    Mul mul i32::wrapping_mul;
    BitAnd bitand i32::bitand;
    BitOr bitor i32::bitor;
    BitXor bitxor i32::bitxor;
    Shl shl |column: i32, rows| column.wrapping_shl(rows as u32);
}

impl Not for Lanes {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all(-1)
    }
}

impl Shl<i32> for Lanes {
    type Output = Self;
    #[inline(always)]
    fn shl(self, rows: i32) -> Self {
        self << Self::all(rows)
    }
}

/// Zeros come in from the top.
impl Shr<i32> for Lanes {
    type Output = Self;
    #[inline(always)]
    fn shr(self, rows: i32) -> Self {
        self.each(Self::all(rows), |column, rows| (column as u32 >> rows) as i32)
    }
}
