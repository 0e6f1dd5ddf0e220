//! Rectangles and colours.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// The size of a window or a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelSize {
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub const fn between(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    pub const fn size(self) -> PixelSize {
        PixelSize { width: self.width, height: self.height }
    }

    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn area(self) -> i64 {
        i64::from(self.width) * i64::from(self.height)
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub const fn moved(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.width, self.height)
    }

    /// Smaller by `x` at the left and right, and by `y` at the top and bottom.
    pub const fn inset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)
    }

    /// An area of this size with the same middle.
    pub const fn centred(self, width: i32, height: i32) -> Self {
        Self::new(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)
    }

    /// Equal parts side by side, `gap` apart.
    pub fn columns(self, count: usize, gap: i32) -> impl Iterator<Item = Self> {
        let pitch = (self.width + gap) / count.max(1) as i32;
        let left = self.x + (self.width + gap - pitch * count as i32) / 2;
        (0..count as i32).map(move |index| Self { x: left + index * pitch, width: pitch - gap, ..self })
    }

    /// Cuts a strip off the top and returns it.
    pub fn take_top(&mut self, height: i32) -> Self {
        let strip = Self { height, ..*self };
        *self = Self::between(self.x, self.y + height, self.right(), self.bottom());
        strip
    }

    pub fn take_bottom(&mut self, height: i32) -> Self {
        self.height -= height;
        Self::new(self.x, self.bottom(), self.width, height)
    }

    pub fn take_left(&mut self, width: i32) -> Self {
        let strip = Self { width, ..*self };
        *self = Self::between(self.x + width, self.y, self.right(), self.bottom());
        strip
    }

    pub fn take_right(&mut self, width: i32) -> Self {
        self.width -= width;
        Self::new(self.right(), self.y, width, self.height)
    }

    /// The four strips just inside its edges. Each stops `corner` short of both ends.
    pub fn edges(self, thickness: i32, corner: i32) -> [Self; 4] {
        let across = Self { height: thickness, ..self.inset(corner, 0) };
        let down = Self { width: thickness, ..self.inset(0, corner) };
        [across, across.moved(0, self.height - thickness), down, down.moved(self.width - thickness, 0)]
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let (left, top) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (left < right && top < bottom).then(|| Self::between(left, top, right, bottom))
    }

    pub fn union(self, other: Self) -> Self {
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::between(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }
}

/// `0xAARRGGBB` with the alpha already multiplied in, which is also a texture's pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub u32);

impl Color {
    pub const CLEAR: Self = Self(0);
    pub const BLACK: Self = Self::rgb(0);
    pub const WHITE: Self = Self::rgb(0xFF_FFFF);

    pub const fn rgb(rgb: u32) -> Self {
        Self(0xFF00_0000 | rgb)
    }

    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }

    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// Every channel times `opacity / 255`, rounded down; two channels share each multiplication.
    pub const fn faded(self, opacity: u8) -> Self {
        const fn scale(pair: u32, by: u8) -> u32 {
            let product = (pair & 0x00FF_00FF) * by as u32;
            (product + 0x0001_0001 + (product >> 8 & 0x00FF_00FF)) >> 8 & 0x00FF_00FF
        }
        Self(scale(self.0, opacity) | scale(self.0 >> 8, opacity) << 8)
    }

    pub const fn over(self, under: Self) -> Self {
        Self(self.0 + under.faded(255 - self.alpha()).0)
    }

    /// The ratio that WCAG defines for two opaque colours, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let linear = |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
        let light = |color: Self| {
            let [red, green, blue] = color.channels().map(|value| linear(f32::from(value) / 255.0));
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        (light(self) / light(other)).max(light(other) / light(self))
    }

    /// This colour with `amount / 255` of `other` mixed in.
    pub const fn mixed(self, other: Self, amount: u8) -> Self {
        other.faded(amount).over(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fading_divides_by_255_exactly() {
        for (value, opacity) in (0..=255u32).flat_map(|value| (0..=255u8).map(move |opacity| (value, opacity))) {
            assert_eq!(Color(value * 0x0101_0101).faded(opacity).0, value * u32::from(opacity) / 255 * 0x0101_0101);
        }
    }
}
