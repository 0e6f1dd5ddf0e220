//! Key hints: a key cap and what it does.

use super::{Align, Painter, Text, TextSize};
use crate::gfx::Rect;
use crate::input::{Action, Bindings, Button, ButtonLabels, Device, Intent, Lettering, Scheme};

pub const HEIGHT: i32 = 30;
/// The height of each line of a column.
const PITCH: i32 = 26;
const PADDING: i32 = 6;
const CAP_PADDING: i32 = 4;
const GAP: i32 = 6;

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
    pub labels: &'a ButtonLabels,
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

    /// A hint for menu keys. If it names only one, a click on it does the same as that key.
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

fn cap_width(painter: &mut Painter, hint: &Hint) -> i32 {
    painter.text_width(TextSize::BODY, &hint.keys) + 2 * CAP_PADDING + 2
}

fn width(painter: &mut Painter, hint: &Hint) -> i32 {
    let label = hint.label.map_or(0, |label| GAP + painter.text_width(TextSize::BODY, painter.texts.get(label)));
    cap_width(painter, hint) + label
}

fn draw(painter: &mut Painter, mut area: Rect, hint: &Hint, label_align: Align) {
    if let Some(intent) = hint.intent {
        painter.hotspot(area, intent);
    }
    let colors = painter.colors;
    let cap = area.take_left(cap_width(painter, hint));
    let cap = cap.centred(cap.width, 24);
    painter.fill(cap, if hint.lit { colors.accent } else { colors.muted.faded(48) });
    painter.label(cap, Align::Centre, if hint.lit { colors.on_accent } else { colors.text }, &hint.keys);
    if label_align == Align::Left {
        area.take_left(GAP);
    }
    if let Some(label) = hint.label {
        painter.label(area, label_align, colors.muted, painter.texts.get(label));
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

/// The height that [`column`] needs.
pub fn column_height(hints: &[Hint]) -> i32 {
    if hints.is_empty() { 0 } else { hints.len() as i32 * PITCH + 2 * PADDING }
}

/// One under the other on a plate, which ends at the bottom of the area. Those that do not fit are left out.
pub fn column(painter: &mut Painter, mut area: Rect, hints: &[Hint]) {
    let hints = &hints[..hints.len().min(((area.height - 2 * PADDING).max(0) / PITCH) as usize)];
    if hints.is_empty() {
        return painter.placeholder_panel();
    }
    let plate = area.take_bottom(column_height(hints));
    painter.plate(plate);
    lines(painter, plate.inset(PADDING, PADDING), hints);
}

/// One under the other, from the top of the area, with the labels at the right edge.
pub fn lines(painter: &mut Painter, mut area: Rect, hints: &[Hint]) {
    hints.iter().for_each(|hint| draw(painter, area.take_top(PITCH), hint, Align::Right));
}

/// As [`lines`], with each label next to its key.
pub(super) fn left_aligned_lines(painter: &mut Painter, mut area: Rect, hints: &[Hint]) {
    hints.iter().for_each(|hint| draw(painter, area.take_top(PITCH), hint, Align::Left));
}
