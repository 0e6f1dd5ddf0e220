//! Handling, with a small field to try it on.

use super::{Prompt, dials};
use crate::app::page::{Page, Verb, cycle};
use crate::app::play::{Hands, Seating, Stopwatch, sound_of};
use crate::app::{Context, Step};
use crate::game::dial::{Dial, Scale};
use crate::game::{Choice, Handling, Micros, Session, Setup, modes, rules};
use crate::gfx::Rect;
use crate::input::{Action, Button, Device, Intent};
use crate::ui::play::{Effects, View, field};
use crate::ui::{Hint, Painter, Row, Texts, hints};

#[derive(Clone, Copy)]
pub enum Entry {
    Preset,
    Dial(&'static Dial<Handling>),
    Try,
}

pub struct HandlingPage {
    session: Session,
    hands: Hands,
    /// Runs while the field has the keys.
    watch: Option<Stopwatch>,
}

fn fresh_field(context: &Context) -> Session {
    let setup = Setup::new(Choice::new(&rules::MODERN, &modes::MARATHON), context.fresh_seed());
    Session::new(Setup { handling: context.settings.handling, ..setup })
}

/// Presets leave the switches alone, so those do not count.
fn with_preset(own: Handling, preset: Handling) -> Handling {
    Handling { das_ms: preset.das_ms, arr_ms: preset.arr_ms, soft_drop: preset.soft_drop, dcd_ms: preset.dcd_ms, ..own }
}

fn preset_of(own: Handling) -> (&'static str, Handling) {
    Handling::PRESETS.into_iter().find(|&(_, preset)| with_preset(own, preset) == own).unwrap_or(("custom", own))
}

fn prompt_for(dial: &Dial<Handling>, handling: &Handling, texts: &Texts) -> Prompt {
    let Row { value, .. } = dials::row(dial, handling, texts);
    let ask = texts.get(if dial.scale == Scale::Factor { "prompt.factor" } else { "prompt.number" });
    let help = format!("{} {ask}", texts.fill("prompt.now", &[&value]));
    let is_valid = |text: &str| Scale::Milliseconds.parse(text).is_ok();
    Prompt::new(texts.of("setting", dial.key), help, "0123456789", 4, is_valid)
}

impl HandlingPage {
    pub fn new(context: &Context) -> Self {
        Self { session: fresh_field(context), hands: Hands::new(Seating::Solo), watch: None }
    }

    fn start(&mut self, context: &Context) {
        *self = Self { watch: Some(Stopwatch::start(Micros::ZERO, context.now)), ..Self::new(context) };
    }
}

impl Page for HandlingPage {
    type Entry = Entry;
    const HEADING: &str = "setting.handling";
    const MARGINS: (i32, i32) = (0, 240);
    const HELP_LINES: i32 = 2;

    fn entries(&self, _context: &Context) -> Vec<Entry> {
        [Entry::Preset].into_iter().chain(Handling::DIALS.iter().map(Entry::Dial)).chain([Entry::Try]).collect()
    }

    fn row(&self, entry: Entry, context: &Context) -> Row {
        let texts = &context.texts;
        let handling = context.settings.handling;
        let plain = |name: &str| Row::new(texts.of("setting", name)).helped(texts.of("setting.help", name));
        match entry {
            Entry::Preset => plain("preset").choosing(texts.of("preset", preset_of(handling).0)),
            Entry::Dial(dial) => dials::row(dial, &handling, texts),
            Entry::Try => plain("try"),
        }
    }

    fn act(&mut self, entry: Entry, verb: Verb, context: &mut Context) -> Step {
        let handling = &mut context.settings.handling;
        match (entry, verb) {
            (Entry::Preset, _) => {
                *handling = with_preset(*handling, cycle(&Handling::PRESETS, &preset_of(*handling), verb.step()).1)
            }
            (Entry::Dial(dial), Verb::Choose) if dial.scale != Scale::Switch => {
                return Step::open(prompt_for(dial, handling, &context.texts));
            }
            (Entry::Dial(dial), _) => dials::turn(dial, handling, verb),
            (Entry::Try, Verb::Choose) => self.start(context),
            (Entry::Try, _) => {}
        }
        Step::Stay
    }

    fn answered(&mut self, selected: Entry, text: &str, context: &mut Context) {
        if let Entry::Dial(dial) = selected
            && let Ok(value) = text.parse()
        {
            let is_instant = (dial.scale, value) == (Scale::Factor, 0);
            (dial.set)(&mut context.settings.handling, if is_instant { Scale::INSTANT } else { value });
        }
    }

    fn hints(&self, selected: Entry, context: &Context) -> Option<Vec<Hint>> {
        if self.is_busy() {
            return Some(vec![Hint {
                intent: Some(Intent::Back),
                ..context.hint(context.button_for(Action::Pause), "hint.done")
            }]);
        }
        let hints = [
            (&[Intent::Left, Intent::Right][..], "hint.change"),
            (&[Intent::Confirm], "hint.type"),
            (&[Intent::Back], "hint.back"),
        ];
        let can_type = matches!(selected, Entry::Dial(dial) if dial.scale != Scale::Switch);
        can_type.then(|| context.menu_hints(&hints))
    }

    fn decorate(&self, painter: &mut Painter, _above: Rect, below: Rect, _selected: Option<Entry>, context: &Context) {
        const CELL: i32 = 10;
        let (effects, game) = (Effects::default(), self.session.game());
        let area =
            Rect::new(below.x + (below.width - 10 * CELL) / 2, below.bottom() - 20 * CELL - 12, 10 * CELL, 20 * CELL);
        let color = if self.is_busy() { painter.ink.accent } else { painter.theme.colors.border };
        let line = painter.scale(2).max(1);
        painter.panel_in_pixels(painter.grid(area.x, area.y, CELL).cells(0, 0, 10, 20).inset(-line, -line), color);
        field::draw(painter, &View::new(game, &effects), 0, area, CELL);
        if self.is_busy() {
            let keys = self.hands.hints(game.setup(), 0, context.legend());
            hints::column(
                painter,
                Rect::new(area.right() + 32, area.y - 10, 170, area.height + 10),
                &keys[..keys.len().min(7)],
            );
        }
    }

    fn is_busy(&self) -> bool {
        self.watch.is_some()
    }

    fn button(&mut self, device: Device, button: Button, down: bool, context: &mut Context) {
        if !down {
            return self.hands.release(device, button, Some(&mut self.session));
        }
        match self.hands.meaning(device, button, self.session.game().setup(), context) {
            Some((side, Action::Game(key))) => self.hands.press(device, button, side, key, Some(&mut self.session)),
            Some((_, Action::Restart)) => self.start(context),
            Some((_, Action::Pause)) => self.stop(),
            _ if matches!(Intent::of(button), Some(Intent::Back | Intent::Confirm)) => self.stop(),
            _ => {}
        }
        self.update(context);
    }

    fn stop(&mut self) {
        self.watch = None;
    }

    fn update(&mut self, context: &mut Context) {
        let Some(watch) = self.watch else { return };
        self.session.advance_to(watch.read(context.now));
        self.session
            .take_events()
            .iter()
            .flat_map(|(_, event)| sound_of(event, self.session.game()))
            .for_each(|sound| context.sound(sound));
        if self.session.game().is_over() {
            self.start(context);
        }
    }

    fn deadline(&self) -> Option<Micros> {
        Some(self.watch?.when(self.session.game().deadline()?))
    }
}
