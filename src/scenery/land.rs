//! Layers that are plain shapes: skies, hills and mist.

use super::args::Args;
use super::canvas::LetterCanvas;
use super::noise::dithered;
use crate::gfx::{PixelSize, Rect};

/// `bands TOP BOTTOM LETTERS`: stripes of equal height, each dithered into the next.
pub fn bands(canvas: &mut LetterCanvas, mut args: Args) {
    let (top, bottom, letters) = (args.y(), args.y(), args.letters());
    let count = letters.len() as i32;
    for y in top.max(0)..bottom.min(canvas.bounds().height) {
        let sixteenths = (y - top) * count * 16 / (bottom - top);
        // The first half of a band is flat.
        let level = (sixteenths & !15) + (sixteenths % 16 * 2 - 14).max(0);
        let pattern = [0, 1, 2, 3].map(|x| letters[dithered(level, x, y).min(count - 1) as usize]);
        for (x, pixel) in canvas.row_mut(y).iter_mut().enumerate() {
            *pixel = pattern[x % 4];
        }
    }
}

/// `box AREA LETTER`
pub fn block(canvas: &mut LetterCanvas, mut args: Args) {
    let (area, letter) = (canvas.clip(args.area()), args.letters()[0]);
    for y in area.y..area.bottom() {
        for x in area.x..area.right() {
            canvas.put(x, y, letter);
        }
    }
}

/// `disc CENTRE RADIUS LETTER`
pub fn disc(canvas: &mut LetterCanvas, mut args: Args) {
    let ((x, y), radius, letter) = (args.point(), args.number(), args.letters()[0]);
    for down in -radius..=radius {
        let half = (radius * radius + radius - 1 - down * down).isqrt();
        for across in -half..=half {
            canvas.put(x + across, y + down, letter);
        }
    }
}

/// `ridge BASE FOOT HEIGHT PERIOD LETTERS`: peaks about `PERIOD` apart that rise from `BASE`, filled down to `FOOT`.
/// The letters are the body and the slopes that face right, which are lit to `depth=` pixels.
pub fn ridge(canvas: &mut LetterCanvas, mut args: Args) {
    let (base, foot, height, period) = (args.y(), args.y(), args.number(), args.number());
    let letters = args.letters();
    let noise = args.noise();
    let depth = args.number_or("depth", 0);
    let PixelSize { width, height: bottom } = canvas.bounds().size();
    // The outline is measured from the middle, so that it is the same there at every width.
    let outline = |x: i32| {
        let from_middle = x - width / 2;
        noise.value_1d(from_middle, period) * 4 + noise.branch(1).value_1d(from_middle, period / 4 + 1)
    };
    let outlines: Vec<i32> = (0..width + depth + 10).map(outline).collect();
    let wobbles: Vec<i32> = (0..bottom).map(|y| noise.branch(2).value_1d(y - base, 3) / 52).collect();
    for x in 0..width {
        let top = base - outlines[x as usize] * height / (5 * 255);
        for y in top.max(0)..foot.min(bottom) {
            // A deeper pixel reads the slope from further right, which slants the line between light and shade.
            let aside = (x + (y - top).min(depth) / 2 + wobbles[y as usize]) as usize;
            let is_lit = y - top < depth && outlines[aside] > outlines[aside + 4];
            canvas.put(x, y, letters[usize::from(is_lit)]);
        }
    }
}

/// `mist CLEAR_AT SOLID_AT LETTER`: thickens from one height to the other, upward or downward.
pub fn mist(canvas: &mut LetterCanvas, mut args: Args) {
    let (clear, solid, letter) = (args.y(), args.y(), args.letters()[0]);
    let area = canvas.clip(Rect::between(0, clear.min(solid), canvas.bounds().width, clear.max(solid)));
    for y in area.y..area.bottom() {
        let level = 3 + (y - clear) * 16 / (solid - clear);
        for first in (0..4).filter(|&x| dithered(level, x, y) > 0) {
            for x in (first..area.width).step_by(4) {
                canvas.put(x, y, letter);
            }
        }
    }
}
