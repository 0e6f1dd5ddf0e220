//! Key hints: a key cap and what it does.

use super::{Align, Painter, Size, Texts};
use crate::gfx::Rect;
use crate::input::{Bindings, Button, Device, Intent, Labels};

pub const HEIGHT: i32 = 30;
const CAP_PADDING: i32 = 5;
const GAP: i32 = 7;

#[derive(Clone, Default)]
pub struct Hint {
    pub keys: String,
    pub label: &'static str,
    /// What a click on it does.
    pub intent: Option<Intent>,
    /// Shown as pressed.
    pub lit: bool,
}

/// What it takes to name buttons as the player knows them.
#[derive(Clone, Copy)]
pub struct Legend<'a> {
    pub bindings: &'a Bindings,
    pub labels: &'a Labels,
    pub texts: &'a Texts,
    pub device: Device,
}

impl Legend<'_> {
    /// `label` is a text's key.
    pub fn hint(self, buttons: impl IntoIterator<Item = Button>, label: &str) -> Hint {
        let labels: Vec<String> = buttons.into_iter().map(|button| self.labels.of(button)).collect();
        let between = if labels.iter().all(|label| label.starts_with(['←', '→', '↑', '↓'])) { "" } else { " " };
        Hint { keys: labels.join(between), label: self.texts.get(label), ..Hint::default() }
    }
}

fn width(painter: &mut Painter, hint: &Hint) -> i32 {
    let label = if hint.label.is_empty() { 0 } else { GAP + painter.text_width(Size::BODY, hint.label) };
    painter.text_width(Size::BODY, &hint.keys) + 2 * CAP_PADDING + label
}

fn draw(painter: &mut Painter, mut area: Rect, hint: &Hint, label_align: Align) {
    if let Some(intent) = hint.intent {
        painter.hotspot(area, intent);
    }
    let ink = painter.ink;
    let cap = area.take_left(painter.text_width(Size::BODY, &hint.keys) + 2 * CAP_PADDING).inset(0, 2);
    painter.fill(cap, if hint.lit { ink.accent } else { ink.muted.faded(60) });
    painter.text(
        cap.moved(1, 0),
        Align::Centre,
        Size::BODY,
        if hint.lit { ink.on_accent } else { ink.text },
        &hint.keys,
    );
    area.take_left(GAP);
    if !hint.label.is_empty() {
        painter.text(area, label_align, Size::BODY, ink.muted, hint.label);
    }
}

/// Side by side, in the middle of the area.
pub fn row(painter: &mut Painter, mut area: Rect, hints: &[Hint]) {
    let widths: Vec<i32> = hints.iter().map(|hint| width(painter, hint)).collect();
    let spare = area.width - widths.iter().sum::<i32>();
    let count = hints.len() as i32;
    let gap = (spare / count.max(1)).clamp(0, if hints.iter().all(|hint| hint.label.is_empty()) { 6 } else { 24 });
    area.take_left((spare - gap * (count - 1)).max(0) / 2);
    for (hint, width) in hints.iter().zip(widths) {
        draw(painter, area.take_left(width.min(area.width)), hint, Align::Left);
        area.take_left(gap);
    }
}

/// One under the other, ending at the bottom of the area.
pub fn column(painter: &mut Painter, mut area: Rect, hints: &[Hint]) {
    let mut area = area.take_bottom((hints.len() as i32 * HEIGHT).min(area.height));
    painter.bare_panel(area);
    for hint in hints.iter().take((area.height / HEIGHT) as usize) {
        draw(painter, area.take_top(HEIGHT), hint, Align::Right);
    }
}
