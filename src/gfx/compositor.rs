//! Turns scenes into pixels, redrawing only what differs from the last one.

use super::scene::Damage;
use super::{Canvas, Color, Panel, Rect, Scene, Texture};

/// A band of this many pixels stays in the processor's cache while its panels are drawn and piled up.
const BAND_PIXELS: i32 = 48 * 1024;

#[derive(Default)]
pub struct Compositor {
    last: Scene,
    /// One for each panel. Until the panel first changes it is empty, and the panel is drawn straight on the screen:
    /// a window that is being resized would only throw its textures away. A transparent panel never gets one.
    textures: Vec<Texture>,
}

impl Compositor {
    /// Makes the next frame a whole one.
    pub fn invalidate(&mut self) {
        self.last = Scene::default();
    }

    /// `screen` has the scene's size, and holds the last frame if it had that size too. Returns the parts that changed.
    pub fn render(&mut self, scene: Scene, mut screen: Canvas) -> Vec<Rect> {
        let last = std::mem::replace(&mut self.last, scene);
        let scene = &self.last;
        let whole = screen.bounds();
        let is_whole_frame = (scene.width, scene.height, scene.backdrop) != (last.width, last.height, last.backdrop);
        let mut stale: Vec<Rect> = last.panels.iter().skip(scene.panels.len()).map(|gone| gone.area).collect();
        let mut layers = Vec::new();
        self.textures.resize_with(scene.panels.len(), Texture::default);
        for (index, (panel, texture)) in scene.panels.iter().zip(&mut self.textures).enumerate() {
            let old = last.panels.get(index);
            let kept = old.filter(|old| !is_whole_frame && panel.has_area_and_background_of(old));
            if kept.is_none() {
                stale.extend([old.unwrap_or(panel).area, panel.area]);
            }
            // A panel that has only moved, as a field does at a drop, will soon change again. It keeps its buffer.
            let is_same_size = !is_whole_frame && texture.bounds().size() == panel.area.size();
            let changes = if kept.is_some() {
                prepare_texture(texture, panel, kept, whole)
            } else if is_same_size && !panel.is_transparent() {
                fit_texture(texture, panel, whole)
            } else {
                *texture = Texture::default();
                prepare_texture(texture, panel, None, whole)
            };
            stale.extend(&changes.0);
            layers.push(Layer { panel, texture, changes });
        }
        let Damage(damage) = Damage::within(whole, if is_whole_frame { vec![whole] } else { stale });
        for mut area in damage.iter().copied() {
            while area.height > 0 {
                let band = area.take_top((BAND_PIXELS / area.width + 1).min(area.height));
                draw_band(&mut screen, band, scene.backdrop, &mut layers);
            }
        }
        damage
    }
}

/// Makes the panel's texture if it now needs one, and says where the panel must be drawn again.
fn prepare_texture(texture: &mut Texture, panel: &Panel, old: Option<&Panel>, screen: Rect) -> Damage {
    let changes = old.map_or(Damage(Vec::new()), |old| panel.changes_since(old));
    let has_changed = !changes.0.is_empty();
    // Blending a translucent panel's items straight onto the screen would round differently.
    let is_translucent_with_items = !panel.is_opaque() && !panel.items.is_empty();
    let needs_texture = !panel.is_transparent() && (has_changed || is_translucent_with_items);
    if !needs_texture || texture.bounds() == panel.area {
        return changes;
    }
    fit_texture(texture, panel, screen)
}

/// Gives the texture the panel's area. Returns all of that, since it must now be drawn whole.
fn fit_texture(texture: &mut Texture, panel: &Panel, screen: Rect) -> Damage {
    texture.set_bounds(panel.area);
    texture.set_opaque(panel.is_opaque());
    Damage::within(screen, [panel.area])
}

struct Layer<'a> {
    panel: &'a Panel,
    texture: &'a mut Texture,
    /// Where the texture is out of date.
    changes: Damage,
}

fn draw_band(screen: &mut Canvas, band: Rect, backdrop: Color, layers: &mut [Layer]) {
    // Most changes lie within a field, and then nothing under it needs drawing.
    let hides_band = |layer: &Layer| layer.panel.is_opaque() && layer.panel.area.overlap(band) == Some(band);
    let first_seen = layers.iter().rposition(hides_band);
    if first_seen.is_none() {
        screen.paint(band, backdrop);
    }
    for (index, Layer { panel, texture, changes }) in layers.iter_mut().enumerate() {
        let Some(part) = panel.area.overlap(band) else { continue };
        let has_texture = !texture.pixels().is_empty();
        for area in changes.0.iter().filter(|_| has_texture).filter_map(|area| area.overlap(part)) {
            texture.paint(area, panel.background);
            panel.draw_items(&mut texture.canvas(), area);
        }
        if first_seen.is_some_and(|first| index < first) {
            continue;
        }
        if has_texture {
            screen.blit(texture, 0, 0, part);
        } else {
            screen.fill(part, panel.background);
            panel.draw_items(screen, part);
        }
    }
}
