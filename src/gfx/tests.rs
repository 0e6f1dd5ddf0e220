use std::sync::Arc;

use super::*;
use crate::game::Random;

/// Makes small random changes to a scene.
struct SceneChanger {
    random: Random,
    typesetter: Typesetter,
    sprite: Arc<Texture>,
    scale: i32,
}

impl SceneChanger {
    fn area(&mut self, largest: usize) -> Rect {
        let [x, y, width, height] = [120, 120, largest, largest].map(|bound| self.random.below(bound) as i32);
        Rect::new((x - 20) * self.scale, (y - 20) * self.scale, width * self.scale, height * self.scale)
    }

    fn color(&mut self) -> Color {
        Color::rgb(self.random.below(1 << 24) as u32).faded(self.random.pick(&[0, 90, 255, 255]))
    }

    fn item(&mut self) -> Item {
        let (area, color) = (self.area(40), self.color());
        match self.random.below(4) {
            0 => Item::Fill(area, color),
            1 => Item::Sprite { texture: self.sprite.clone(), x: area.x, y: area.y },
            2 => Item::Picture { texture: self.sprite.clone(), place: area, shown: area.inset(0, area.height / 4) },
            _ => {
                let (text, face) =
                    (self.random.pick(&["", "12", "jÅ →"]), self.random.pick(&[Face::Pixel, Face::Sans]));
                let style = TextStyle { face, caps: 14, is_bold: false };
                Item::Text { line: self.typesetter.line(text, style), x: area.x, baseline: area.y, color }
            }
        }
    }

    fn change(&mut self, scene: &mut Scene) {
        if scene.panels.len() < 3 {
            let panel = Panel { area: self.area(140), background: self.color(), items: Vec::new() };
            return scene.panels.insert(self.random.below(scene.panels.len() + 1), panel);
        }
        let index = self.random.below(scene.panels.len());
        let panel = &mut scene.panels[index];
        let place = self.random.below(panel.items.len() + 1);
        match self.random.below(60) {
            0 => scene.width = (60 + self.random.below(60) as i32) * self.scale,
            1 => scene.backdrop = Color::rgb(self.random.below(1 << 24) as u32),
            2 => drop(scene.panels.remove(index)),
            3 => scene.panels.swap(0, index),
            4 => panel.area = self.area(140),
            5 => panel.background = self.color(),
            6..15 if place < panel.items.len() => panel.items.swap(0, place),
            15..25 if place < panel.items.len() => drop(panel.items.remove(place)),
            25..40 if place < panel.items.len() => panel.items[place] = self.item(),
            _ => panel.items.insert(place, self.item()),
        }
    }
}

/// Every panel drawn whole, one over the other.
fn plainly_drawn(scene: &Scene) -> Texture {
    let mut screen = Texture::new(scene.width, scene.height);
    screen.paint(screen.bounds(), scene.backdrop);
    for panel in &scene.panels {
        if panel.is_transparent() {
            panel.draw_items(&mut screen.canvas(), panel.area);
            continue;
        }
        let mut texture = Texture::default();
        texture.set_bounds(panel.area);
        texture.paint(panel.area, panel.background);
        panel.draw_items(&mut texture.canvas(), panel.area);
        screen.blit(&texture, 0, 0, panel.area);
    }
    screen
}

fn check_frames(frames: usize, scale: i32) {
    let mut sprite = Texture::new(16, 16);
    sprite.paint(Rect::new(2, 2, 14, 9), Color::WHITE.faded(150));
    let (random, typesetter) = (Random::new(1, 0), Typesetter::default());
    let mut changer = SceneChanger { random, typesetter, sprite: Arc::new(sprite), scale };
    let mut scene = Scene { width: 100 * scale, height: 100 * scale, backdrop: Color::BLACK, panels: Vec::new() };
    let (mut compositor, mut screen, mut window) = <(Compositor, Texture, Texture)>::default();
    for frame in 0..frames {
        (0..=frame as i32 % 3 * scale).for_each(|_| changer.change(&mut scene));
        let expected = plainly_drawn(&scene);
        screen.set_bounds(expected.bounds());
        window.set_bounds(expected.bounds());
        let changed = compositor.render(scene.clone(), screen.canvas());
        changed.into_iter().for_each(|area| window.blit(&screen, 0, 0, area));
        assert!(window.pixels() == expected.pixels(), "frame {frame}");
        assert_eq!(compositor.render(scene.clone(), screen.canvas()), [], "a still scene is not drawn again");
    }
}

#[test]
fn showing_only_the_changed_parts_equals_a_plain_redraw() {
    check_frames(3000, 1);
}

#[test]
fn a_screen_of_many_bands_also_equals_a_plain_redraw() {
    check_frames(12, 20);
}

#[test]
fn a_picture_at_a_whole_scale_has_pixels_of_equal_size() {
    let source = Texture::from_colors(333, (0..333 * 2).map(Color::rgb));
    for scale in 1..=12 {
        let mut screen = Texture::new(333 * scale, 2 * scale);
        screen.stretch(&source, screen.bounds(), screen.bounds());
        let expected =
            |index: i32| Color::rgb((index / (333 * scale) / scale * 333 + index % (333 * scale) / scale) as u32).0;
        assert!(screen.pixels().iter().zip(0..).all(|(&pixel, index)| pixel == expected(index)), "{scale}");
    }
}
