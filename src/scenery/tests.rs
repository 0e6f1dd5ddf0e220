use std::collections::BTreeSet;

use strum::VariantArray;

use super::{Place, Scenery};
use crate::gfx::{Color, PixelSize};

const USUAL_SIZES: [(i32, i32); 6] = [(320, 200), (320, 180), (200, 150), (430, 180), (150, 260), (144, 208)];
const ODD_SIZES: [(i32, i32); 8] = [(1, 1), (2, 3), (1, 600), (1000, 1), (7, 5), (37, 23), (81, 64), (1000, 600)];

fn paint(place: Place, (width, height): (i32, i32)) -> Scenery {
    Scenery::paint(place, PixelSize { width, height })
}

fn every_place_and_size() -> impl Iterator<Item = (Place, (i32, i32))> {
    Place::VARIANTS.iter().flat_map(|&place| USUAL_SIZES.into_iter().chain(ODD_SIZES).map(move |size| (place, size)))
}

#[test]
fn a_picture_is_opaque_and_of_the_size_asked_for() {
    for (place, size) in every_place_and_size() {
        let scenery = paint(place, size);
        let picture = scenery.picture();
        assert_eq!((picture.bounds().width, picture.bounds().height), size);
        assert!(picture.pixels().iter().all(|&pixel| Color(pixel).alpha() == 255), "{place:?} at {size:?}");
    }
}

#[test]
fn a_place_is_the_same_each_time_that_it_is_painted() {
    for &place in Place::VARIANTS {
        let [first, second] = [(); 2].map(|()| paint(place, (320, 200)));
        assert!(first.picture() == second.picture(), "{place:?}");
        assert_eq!(first.specks(77), second.specks(77));
    }
}

#[test]
fn a_place_has_sixteen_to_twenty_four_colours() {
    for &place in Place::VARIANTS {
        let count = BTreeSet::from_iter(paint(place, (320, 200)).picture().pixels()).len();
        assert!((16..=24).contains(&count), "{place:?} has {count}");
    }
}

#[test]
fn specks_are_few_small_and_constant_in_number() {
    for (place, size) in every_place_and_size() {
        let scenery = paint(place, size);
        let count = scenery.specks(0).len();
        assert!(count <= 72, "{place:?} has {count}");
        for tick in (0..60).chain([(1 << 20) - 1, u32::MAX]) {
            let specks = scenery.specks(tick);
            assert_eq!(specks.len(), count);
            assert!(specks.iter().all(|speck| (1..=9).contains(&speck.area.area())), "{place:?} at tick {tick}");
        }
    }
}

#[test]
fn something_moves_in_sight_at_every_tick() {
    for &place in Place::VARIANTS {
        let scenery = paint(place, (320, 200));
        let bounds = scenery.picture().bounds();
        let in_sight = |tick| {
            let mut specks = scenery.specks(tick);
            specks.retain(|speck| speck.color != Color::CLEAR && speck.area.overlap(bounds).is_some());
            specks
        };
        for tick in 0..200 {
            assert_ne!(in_sight(tick), in_sight(tick + 1), "{place:?} at tick {tick}");
        }
    }
}

#[test]
fn labels_and_accents_stand_out_from_panels_and_the_field() {
    for &place in Place::VARIANTS {
        let colors = place.colors();
        for ground in [colors.field, colors.panel] {
            assert!(colors.muted.contrast(ground) >= 6.0, "{place:?}");
            assert!(colors.accent.contrast(ground) >= 6.0, "{place:?}");
        }
    }
}

#[test]
fn the_layers_name_every_sprite_and_no_other() {
    for &place in Place::VARIANTS {
        let mut named = BTreeSet::from(["colors", "layers", "motion"]);
        for line in place.art().section("layers") {
            let words = Vec::from_iter(line.split_whitespace());
            if matches!(words[0], "sprite" | "scatter") {
                named.extend(words[1].split(','));
            }
            named.extend(words.iter().filter_map(|word| word.strip_prefix("hang=")));
        }
        assert_eq!(named, place.art().section_names().collect(), "{place:?}");
    }
}
