//! Key hints: a key cap and what it does.

use super::{Align, Painter, Text, TextSize};
use crate::gfx::Rect;
use crate::input::{Action, Bindings, Button, Device, Intent, Labels, Lettering, Scheme};

pub const HEIGHT: i32 = 30;
const CAP_PADDING: i32 = 5;
const GAP: i32 = 7;

#[derive(Clone, Default)]
pub struct Hint {
    pub keys: String,
    pub label: Option<Text>,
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
    pub device: Device,
    pub lettering: Lettering,
}

impl Legend<'_> {
    pub fn label(self, button: Button) -> String {
        self.labels.of(button, self.lettering)
    }

    pub fn hint(self, buttons: impl IntoIterator<Item = Button>, label: Text) -> Hint {
        let labels: Vec<String> = buttons.into_iter().map(|button| self.label(button)).collect();
        let between = if labels.iter().all(|label| label.starts_with(['←', '→', '↑', '↓'])) { "" } else { " " };
        Hint { keys: labels.join(between), label: Some(label), ..Hint::default() }
    }

    /// For menu keys. If it is for one, a click on it does the same.
    pub fn menu_hint(self, intents: &[Intent], label: Text) -> Hint {
        let intent = if let [only] = intents { Some(*only) } else { None };
        Hint { intent, ..self.hint(intents.iter().filter_map(|intent| intent.button(self.device)), label) }
    }

    pub fn choose(self) -> Hint {
        self.menu_hint(&[Intent::Confirm], Text::HintChoose)
    }

    pub fn change(self) -> Hint {
        self.menu_hint(&[Intent::Left, Intent::Right], Text::HintChange)
    }

    pub fn back(self) -> Hint {
        self.menu_hint(&[Intent::Back], Text::HintBack)
    }

    /// The first button bound to the action on the device in use.
    pub fn button_for(self, action: Action) -> Option<Button> {
        self.bindings.first_button(Scheme::of(self.device), action)
    }
}

fn width(painter: &mut Painter, hint: &Hint) -> i32 {
    let label = hint.label.map_or(0, |label| GAP + painter.text_width(TextSize::BODY, painter.texts.get(label)));
    painter.text_width(TextSize::BODY, &hint.keys) + 2 * CAP_PADDING + label
}

fn draw(painter: &mut Painter, mut area: Rect, hint: &Hint, label_align: Align) {
    if let Some(intent) = hint.intent {
        painter.hotspot(area, intent);
    }
    let palette = painter.palette;
    let cap = area.take_left(painter.text_width(TextSize::BODY, &hint.keys) + 2 * CAP_PADDING).inset(0, 2);
    painter.fill(cap, if hint.lit { palette.accent } else { palette.muted.faded(60) });
    painter.text(
        cap.moved(1, 0),
        Align::Centre,
        TextSize::BODY,
        if hint.lit { palette.on_accent } else { palette.text },
        &hint.keys,
    );
    area.take_left(GAP);
    if let Some(label) = hint.label {
        painter.text(area, label_align, TextSize::BODY, palette.muted, painter.texts.get(label));
    }
}

/// Side by side, in the middle of the area.
pub fn row(painter: &mut Painter, mut area: Rect, hints: &[Hint]) {
    let widths: Vec<i32> = hints.iter().map(|hint| width(painter, hint)).collect();
    let spare = area.width - widths.iter().sum::<i32>();
    let count = hints.len() as i32;
    let gap = (spare / count.max(1)).clamp(0, if hints.iter().all(|hint| hint.label.is_none()) { 6 } else { 24 });
    area.take_left((spare - gap * (count - 1)).max(0) / 2);
    for (hint, width) in hints.iter().zip(widths) {
        draw(painter, area.take_left(width.min(area.width)), hint, Align::Left);
        area.take_left(gap);
    }
}

/// One under the other, ending at the bottom of the area.
pub fn column(painter: &mut Painter, mut area: Rect, hints: &[Hint]) {
    let mut area = area.take_bottom((hints.len() as i32 * HEIGHT).min(area.height));
    painter.transparent_panel(area);
    for hint in hints.iter().take((area.height / HEIGHT) as usize) {
        draw(painter, area.take_top(HEIGHT), hint, Align::Right);
    }
}
