//! Paints the lines of `[layers]` in order. The function for each kind gives its arguments.

use super::sheet::Sheet;
use super::sprites::Sprites;
use super::words::{Stage, Words};
use super::{land, light};
use crate::gfx::Art;

pub fn paint(sheet: &mut Sheet, art: Art, stage: Stage) {
    let mut sprites = Sprites::new(art);
    for line in art.section("layers") {
        let mut words = Words::new(line, stage);
        match words.word() {
            "bands" => land::bands(sheet, words),
            "box" => land::block(sheet, words),
            "disc" => land::disc(sheet, words),
            "ridge" => land::ridge(sheet, words),
            "mist" => land::mist(sheet, words),
            "glow" => light::glow(sheet, words),
            "beam" => light::beam(sheet, words),
            "galaxy" => light::galaxy(sheet, words),
            "mirror" => light::mirror(sheet, words),
            "sprite" => sprites.one(sheet, words),
            "scatter" => sprites.scatter(sheet, words),
            "wire" => sprites.wire(sheet, words),
            _ => words.fault("a kind of layer"),
        }
    }
}
