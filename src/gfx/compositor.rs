//! Turns scenes into pixels, redrawing only what differs from the last one.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use super::scene::Damage;
use super::{Canvas, Color, Panel, Rect, Scene, Texture};

/// A band stays in the processor's cache while its panels are drawn and piled up.
const BAND_PIXELS: i32 = 48 * 1024;
/// A large frame waits mostly for memory, which each core reaches on its own. Fewer pixels do not repay a thread.
const PIXELS_PER_THREAD: i64 = 1 << 20;
const SLAB_ROWS: i32 = 64;

#[derive(Default)]
pub struct Compositor {
    last: Scene,
    /// One for each panel. Until the panel first changes it is empty, and the panel is drawn straight on the screen:
    /// a window that is being resized would only throw its textures away.
    textures: Vec<Texture>,
}

impl Compositor {
    /// Makes the next frame a whole one.
    pub fn invalidate(&mut self) {
        self.last = Scene::default();
    }

    /// `screen` has the scene's size, and holds the last frame if it had that size too. Returns the parts that changed.
    pub fn render(&mut self, scene: Scene, screen: Canvas) -> Vec<Rect> {
        let last = std::mem::replace(&mut self.last, scene);
        let whole = screen.bounds();
        let scene = &self.last;
        let is_whole = (scene.width, scene.height, scene.backdrop) != (last.width, last.height, last.backdrop);
        let mut stale: Vec<Rect> = last.panels.iter().skip(scene.panels.len()).map(|gone| gone.area).collect();
        let mut changes = Vec::new();
        self.textures.resize_with(scene.panels.len(), Texture::default);
        for (index, (panel, texture)) in scene.panels.iter().zip(&mut self.textures).enumerate() {
            let old = last.panels.get(index);
            let kept = old.filter(|old| !is_whole && panel.has_ground_of(old));
            if kept.is_none() {
                stale.extend([old.unwrap_or(panel).area, panel.area]);
                *texture = Texture::default();
            }
            changes.push(prepare(texture, panel, kept, whole));
        }
        stale.extend(changes.iter().flat_map(|changes| &changes.0));
        let Damage(damage) = Damage::within(whole, if is_whole { vec![whole] } else { stale });
        let layers = scene.panels.iter().zip(&mut self.textures).zip(&changes);
        let layers = layers.map(|((panel, texture), changes)| Layer { panel, texture: texture.canvas(), changes });
        Slab { backdrop: scene.backdrop, screen, layers: layers.collect() }.draw_together(&damage);
        damage
    }
}

/// Makes the panel's texture if it now needs one, and says what must be drawn in it.
fn prepare(texture: &mut Texture, panel: &Panel, old: Option<&Panel>, screen: Rect) -> Damage {
    let changes = old.map_or(Damage(Vec::new()), |old| panel.changes_since(old));
    // Blending such items straight onto the screen would round differently.
    let has_translucent_items = !panel.is_opaque() && !panel.items.is_empty();
    if texture.bounds() == panel.area || (changes.0.is_empty() && !has_translucent_items) {
        return changes;
    }
    texture.cover(panel.area);
    texture.set_opaque(panel.is_opaque());
    Damage::within(screen, [panel.area])
}

struct Layer<'a> {
    panel: &'a Panel,
    texture: Canvas<'a>,
    /// Where the texture is out of date.
    changes: &'a Damage,
}

/// Some rows of the screen, and the same rows of each panel's texture.
struct Slab<'a> {
    backdrop: Color,
    screen: Canvas<'a>,
    layers: Vec<Layer<'a>>,
}

impl Slab<'_> {
    /// Shares a large frame among the processor's cores.
    fn draw_together(mut self, damage: &[Rect]) {
        let worthwhile = damage.iter().map(|area| area.area()).sum::<i64>() / PIXELS_PER_THREAD;
        if worthwhile < 2 {
            return self.draw(damage);
        }
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(worthwhile as usize);
        // Many slabs, so that a core which is busy with something else holds little up.
        let cuts = (SLAB_ROWS..self.screen.bounds().height + SLAB_ROWS).step_by(SLAB_ROWS as usize);
        let slabs = Mutex::new(cuts.map(|y| self.take_above(y)));
        let next_slab = || slabs.lock().ok()?.next();
        let work = || std::iter::from_fn(next_slab).for_each(|slab| slab.draw(damage));
        thread::scope(|scope| {
            for _ in 1..threads {
                // Without the thread it only takes longer.
                thread::Builder::new().spawn_scoped(scope, work).ok();
            }
            work();
        });
    }

    fn take_above(&mut self, y: i32) -> Self {
        let layers = self.layers.iter_mut().map(|layer| Layer { texture: layer.texture.take_above(y), ..*layer });
        Self { backdrop: self.backdrop, screen: self.screen.take_above(y), layers: layers.collect() }
    }

    fn draw(mut self, damage: &[Rect]) {
        let bounds = self.screen.bounds();
        for mut area in damage.iter().filter_map(|area| area.overlap(bounds)) {
            while area.height > 0 {
                self.draw_band(area.take_top((BAND_PIXELS / area.width + 1).min(area.height)));
            }
        }
    }

    fn draw_band(&mut self, band: Rect) {
        let mut bare = vec![band];
        for cover in self.layers.iter().filter(|layer| layer.panel.is_opaque()) {
            cover.panel.area.cut_out_of(&mut bare);
        }
        bare.into_iter().for_each(|area| self.screen.paint(area, self.backdrop));
        for Layer { panel, texture, changes } in &mut self.layers {
            let Some(part) = panel.area.overlap(band) else { continue };
            if !texture.pixels().is_empty() {
                changes.0.iter().filter_map(|area| area.overlap(part)).for_each(|area| panel.draw(texture, area));
                self.screen.blit(texture, 0, 0, part);
            } else if panel.is_opaque() {
                panel.draw(&mut self.screen, part);
            } else {
                self.screen.fill(part, panel.background);
            }
        }
    }
}
