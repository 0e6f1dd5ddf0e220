//! Repeatable noise, and the ordered dither.

#[derive(Clone, Copy)]
pub struct Noise(pub u32);

impl Noise {
    /// Another noise, unrelated to this one.
    pub fn branch(self, key: i32) -> Self {
        let mut bits = (self.0 ^ key as u32).wrapping_add(0x7F4A_7C15).wrapping_mul(0x9E37_79B1);
        bits = (bits ^ bits >> 15).wrapping_mul(0x85EB_CA6B);
        Self(bits ^ bits >> 13)
    }

    /// A number from 0 up to but not including `limit`, or 0 if there is no such number.
    pub fn below(self, key: i32, limit: i32) -> i32 {
        ((u64::from(self.branch(key).0) * limit.max(0) as u64) >> 32) as i32
    }

    /// Value noise from 0 to 255: straight lines between random values `period` apart.
    pub fn value_1d(self, at: i32, period: i32) -> i32 {
        let (cell, part) = (at.div_euclid(period), at.rem_euclid(period));
        (self.below(cell, 256) * (period - part) + self.below(cell + 1, 256) * part) / period
    }

    /// As [`Self::value_1d`], in two dimensions.
    pub fn value_2d(self, x: i32, y: i32, period: i32) -> i32 {
        let (cell, part) = (y.div_euclid(period), y.rem_euclid(period));
        let [above, below] = [cell, cell + 1].map(|row| self.branch(row).value_1d(x, period));
        (above * (period - part) + below * part) / period
    }
}

/// The whole steps in `sixteenths`, with the rest rounded up or down by the pixel's place in the dither.
pub fn dithered(sixteenths: i32, x: i32, y: i32) -> i32 {
    const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    // Only the quarters make clean patterns.
    ((sixteenths & !3) + BAYER[(y & 3) as usize][(x & 3) as usize]) >> 4
}
