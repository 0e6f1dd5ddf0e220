//! Paints the lines of `[layers]` in order. The function for each kind gives its arguments.

use super::args::{Anchors, Args};
use super::canvas::LetterCanvas;
use super::sprites::Sprites;
use super::{land, light};
use crate::gfx::Art;

pub fn paint(canvas: &mut LetterCanvas, art: Art, anchors: Anchors) {
    let mut sprites = Sprites::new(art);
    for line in art.section("layers") {
        let mut args = Args::new(line, anchors);
        match args.word() {
            "bands" => land::bands(canvas, args),
            "box" => land::block(canvas, args),
            "disc" => land::disc(canvas, args),
            "ridge" => land::ridge(canvas, args),
            "mist" => land::mist(canvas, args),
            "glow" => light::glow(canvas, args),
            "beam" => light::beam(canvas, args),
            "galaxy" => light::galaxy(canvas, args),
            "mirror" => light::mirror(canvas, args),
            "sprite" => sprites.one(canvas, args),
            "scatter" => sprites.scatter(canvas, args),
            "wire" => sprites.wire(canvas, args),
            _ => args.expected("a kind of layer"),
        }
    }
}
