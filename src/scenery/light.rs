//! Layers that change what is already painted: light, and reflections.

use super::args::Args;
use super::canvas::{LIGHT, LetterCanvas};
use super::noise::dithered;
use crate::gfx::Rect;

fn brighten(canvas: &mut LetterCanvas, x: i32, y: i32, sixteenths: i32) {
    for _ in 0..dithered(sixteenths, x, y) {
        canvas.put(x, y, LIGHT);
    }
}

/// `glow CENTRE ACROSS DOWN STEPS`: an ellipse of light with those radii, `STEPS` shades brighter at its centre.
pub fn glow(canvas: &mut LetterCanvas, mut args: Args) {
    let ((centre_x, centre_y), across, down, steps) = (args.point(), args.number(), args.number(), args.number());
    let area = canvas.clip(Rect::new(centre_x, centre_y, 1, 1).inset(-across, -down));
    for y in area.y..area.bottom() {
        for x in area.x..area.right() {
            let (aside, below) = ((x - centre_x) as f32 / across as f32, (y - centre_y) as f32 / down as f32);
            let nearness = 1.0 - (aside * aside + below * below).sqrt();
            brighten(canvas, x, y, ((nearness * 22.0 * steps as f32) as i32).min(steps * 16));
        }
    }
}

/// `beam SOURCE LENGTH DROP SPREAD STEPS`: a cone of light to the left, which fades as it widens.
pub fn beam(canvas: &mut LetterCanvas, mut args: Args) {
    let ((source_x, source_y), length, drop) = (args.point(), args.number(), args.number());
    let (spread, steps) = (args.number(), args.number());
    for along in 0..length {
        let (middle, half) = (source_y + drop * along / length, 1 + spread * along / length);
        let level = steps * 16 * (length - along) / length;
        for aside in -half..=half {
            let is_edge = aside.abs() * 3 > half * 2;
            brighten(canvas, source_x - along, middle + aside, if is_edge { level / 2 } else { level });
        }
    }
}

/// `galaxy FROM TO RADIUS STEPS`: a mottled band of light from left to right, with a dark rift along it.
pub fn galaxy(canvas: &mut LetterCanvas, mut args: Args) {
    let (path, radius, steps, noise) = (args.area(), args.number(), args.number(), args.noise());
    for x in path.x..path.right() {
        let middle = path.y + path.height * (x - path.x) / path.width;
        let rift = middle + (noise.value_1d(x, 29) - 128) * radius / 500;
        for y in (middle - radius).max(0)..middle + radius {
            let mottle = (noise.value_2d(x, y + x / 2, 8) * 2 + noise.branch(x).below(y, 200)) / 3;
            let nearness = 256 - (y - middle).abs() * 256 / radius;
            let dust = (radius / 4 - (y - rift).abs()).max(0) * (255 - mottle) * 4 / radius;
            brighten(canvas, x, y, (nearness * (mottle + 110) / 256 - dust) * steps / 16);
        }
    }
}

/// `mirror LINE RIPPLE`: below the line, what stands above it, shaded, and rippling more toward the bottom.
/// `stretch=` is the percentage of the scene's height that the reflection takes.
pub fn mirror(canvas: &mut LetterCanvas, mut args: Args) {
    let (line, ripple, noise) = (args.y(), args.number(), args.noise());
    let (stretch, bounds) = (args.number_or("stretch", 100), canvas.bounds());
    for y in line.max(1)..bounds.height {
        let depth = y - line;
        let source = canvas.row_mut((line - 1 - depth * 100 / stretch).max(0)).to_vec();
        let reach = 1 + ripple * depth / (bounds.height - line);
        let wave = noise.branch(depth);
        let length = 14 + wave.below(-1, 20);
        for start in (-wave.below(-2, length)..bounds.width).step_by(length as usize) {
            let shift = wave.below(start, reach + 1) * if depth % 2 == 0 { 1 } else { -1 };
            for x in start..start + length {
                // Reading only even columns turns a dither into level lines, as on water.
                let column = (x + shift).clamp(0, bounds.width - 1) & !1;
                canvas.put(x, y, canvas.shaded(source[column as usize]));
            }
        }
    }
}
