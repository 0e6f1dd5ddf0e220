//! The replay viewer.

use std::path::Path;

use super::Review;
use crate::app::play::{self, Play, sound_of};
use crate::app::{Context, Mouse, Screen, Shortcut, Step};
use crate::bot::review::can_review;
use crate::game::{Key, Micros};
use crate::gfx::Rect;
use crate::input::{Button, Device, Intent};
use crate::replay::{Replay, Timeline};
use crate::store;
use crate::ui::play::{self as picture, Effects, View};
use crate::ui::{Align, Extent, Hint, Painter, Size, hints};

/// In quarters of the real speed.
const SPEEDS: [i64; 7] = [1, 2, 4, 8, 16, 32, 64];
const REAL_SPEED: i64 = 4;
const FRAME: Micros = Micros::from_ms(16);
const LEAP: Micros = Micros::from_ms(10_000);
const TAKE_OVER: Intent = Intent::Pick(0);
const COPY: Intent = Intent::Pick(1);
const REVIEW: Intent = Intent::Pick(2);

pub struct Viewer {
    timeline: Timeline,
    effects: Effects,
    speed: usize,
    /// When it was last moved on; None while it is paused.
    played_at: Option<Micros>,
    is_dragging: bool,
}

impl Viewer {
    pub fn new(replay: Replay, context: &Context) -> Self {
        Self {
            timeline: Timeline::open(replay),
            effects: Effects::default(),
            speed: 2,
            played_at: Some(context.now),
            is_dragging: false,
        }
    }

    /// Says why, if the file cannot be opened.
    pub fn open(path: &Path, context: &mut Context) -> Step {
        match store::read_replay(path) {
            Ok((replay, is_cut)) => {
                if is_cut {
                    context.confirm(context.texts.get("viewer.cut_short"));
                }
                Step::open(Self::new(replay, context))
            }
            Err(error) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                context.confirm(format!("{name}: {}", error.root_cause()));
                Step::Stay
            }
        }
    }

    fn seek(&mut self, time: Micros) {
        self.timeline.seek(time.max(self.timeline.start()));
        self.effects = Effects::default();
    }

    fn step_by_piece(&mut self, forward: bool) {
        let now = self.timeline.now();
        let mut locks = self.timeline.lock_times().iter().copied();
        let target = if forward {
            locks.find(|&at| at > now).unwrap_or(self.timeline.end())
        } else {
            locks.rfind(|&at| at < now).unwrap_or(self.timeline.start())
        };
        self.seek(target);
        self.played_at = None;
    }

    fn toggle(&mut self, now: Micros) {
        if self.played_at.take().is_none() {
            if self.timeline.now() == self.timeline.end() {
                self.seek(self.timeline.start());
            }
            self.played_at = Some(now);
        }
    }

    fn take_over(&self, context: &mut Context) -> Step {
        let game = self.timeline.game();
        if game.is_over() || game.bout().is_some_and(|bout| bout.verdict().is_some()) {
            context.confirm(context.texts.get("viewer.is_over"));
            return Step::Stay;
        }
        Step::Play(Play::take_over(&self.timeline, context))
    }

    /// The strip under the game, and the timeline in it.
    fn controls(&self) -> (Rect, Rect) {
        let strip = self.extent().area().take_bottom(92).inset(12, 0);
        (strip, { strip }.take_top(32).inset(88, 0))
    }

    fn held_keys(&self, side: usize, context: &Context) -> Vec<Hint> {
        let game = self.timeline.game();
        let Some(player) = game.players().get(side) else { return Vec::new() };
        let hint = |key: Key| Hint {
            keys: context.texts.of("key", key.name()).into(),
            lit: player.held_keys().contains(key),
            ..Hint::default()
        };
        game.setup().rules.keys.iter().map(hint).collect()
    }
}

/// For the intents that only this screen has.
fn button_for(intent: Intent, device: Device) -> Option<Button> {
    let (key, pad) = if intent == TAKE_OVER { ("T", "Y") } else { ("R", "Back") };
    Button::named(if device == Device::Keyboard { key } else { pad }, device)
}

impl Screen for Viewer {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let (timeline, ink) = (&self.timeline, painter.ink);
        let keys = [0, 1].map(|side| self.held_keys(side, context));
        let names = picture::names(&timeline.replay().header, &context.texts);
        picture::draw(
            painter,
            &View {
                hints: [&keys[0], &keys[1]],
                names: [&names[0], &names[1]],
                ..View::new(timeline.game(), &self.effects)
            },
        );

        let (mut strip, bar) = self.controls();
        painter.bare_panel(strip);
        let mut line = strip.take_top(32);
        painter.text(line.take_left(84), Align::Left, Size::BODY, ink.text, &format!("{:.0}", timeline.now()));
        painter.text(line.take_right(84), Align::Right, Size::BODY, ink.muted, &format!("{:.0}", timeline.end()));
        let done = ((timeline.now() - timeline.start()).0 * i64::from(bar.width)
            / (timeline.end() - timeline.start()).0.max(1)) as i32;
        painter.fill(bar.inset(0, 12), ink.muted.faded(90));
        painter.fill(bar.inset(0, 12).take_left(done), ink.accent);
        painter.fill(Rect::new(bar.x + done - 4, bar.y + 4, 8, bar.height - 8), ink.text);

        let speed = format!("{}x", SPEEDS[self.speed] as f32 / REAL_SPEED as f32);
        let first = [
            context.menu_hint(&[Intent::Confirm], if self.played_at.is_some() { "hint.pause" } else { "hint.play" }),
            context.menu_hint(&[Intent::Left, Intent::Right], "hint.piece"),
            context.menu_hint(&[Intent::Up, Intent::Down], "hint.speed"),
            Hint { keys: speed, lit: true, intent: Some(Intent::Nudge(0, 1)), ..Hint::default() },
        ];
        let own = |intent: Intent, label: &str| Hint {
            intent: Some(intent),
            ..context.hint(button_for(intent, context.device), label)
        };
        let mut second = vec![own(TAKE_OVER, "hint.take_over")];
        second.extend(can_review(timeline.game().setup()).then(|| own(REVIEW, "result.review")));
        second.push(Hint { intent: Some(COPY), ..play::copy_hint(context) });
        second.push(context.menu_hint(&[Intent::Back], "hint.back"));
        hints::row(painter, strip.take_top(hints::HEIGHT), &first);
        hints::row(painter, strip.take_top(hints::HEIGHT), &second);
    }

    fn intent(&mut self, intent: Intent, context: &mut Context) -> Step {
        match intent {
            Intent::Back => return Step::Back,
            TAKE_OVER => return self.take_over(context),
            REVIEW if can_review(self.timeline.game().setup()) => {
                self.played_at = None;
                return Step::open(Review::new(self.timeline.replay().clone(), context));
            }
            COPY | Intent::Erase => self.shortcut(Shortcut::Copy, context),
            Intent::Confirm => self.toggle(context.now),
            Intent::Left | Intent::Right => self.step_by_piece(intent == Intent::Right),
            Intent::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Intent::Down => self.speed = self.speed.saturating_sub(1),
            Intent::Nudge(..) => self.speed = (self.speed + 1) % SPEEDS.len(),
            Intent::PageUp => self.seek(self.timeline.now() - LEAP),
            Intent::PageDown => self.seek(self.timeline.now() + LEAP),
            Intent::Point(_) | Intent::Pick(_) => {}
        }
        Step::Stay
    }

    fn press(&mut self, device: Device, button: Button, context: &mut Context) -> Option<Step> {
        if let Some(intent) = [TAKE_OVER, REVIEW].into_iter().find(|&own| button_for(own, device) == Some(button)) {
            return Some(self.intent(intent, context));
        }
        match button.name() {
            "Space" => self.toggle(context.now),
            "Home" => self.seek(self.timeline.start()),
            "End" => self.seek(self.timeline.end()),
            _ => return None,
        }
        Some(Step::Stay)
    }

    fn mouse(&mut self, x: i32, y: i32, mouse: Mouse, _context: &mut Context) -> bool {
        let (bar, start) = (self.controls().1, self.timeline.start());
        self.is_dragging = match mouse {
            Mouse::Press => bar.inset(-8, 0).contains(x, y),
            Mouse::Drag => self.is_dragging,
            Mouse::Move | Mouse::Other => false,
        };
        if self.is_dragging {
            self.seek(
                start + (self.timeline.end() - start) * (x - bar.x).clamp(0, bar.width).into() / bar.width.into(),
            );
        }
        self.is_dragging
    }

    fn shortcut(&mut self, shortcut: Shortcut, context: &mut Context) {
        if shortcut == Shortcut::Copy {
            play::copy_position(self.timeline.game(), context);
        }
    }

    fn update(&mut self, context: &mut Context) -> Step {
        let Some(since) = self.played_at else { return Step::Stay };
        let speed = SPEEDS[self.speed];
        for (side, event) in self.timeline.advance_to(self.timeline.now() + (context.now - since) * speed / REAL_SPEED)
        {
            self.effects.note(self.timeline.game(), side, &event);
            sound_of(&event, self.timeline.game())
                .into_iter()
                .filter(|_| side == 0 && speed <= REAL_SPEED)
                .for_each(|sound| context.sound(sound));
        }
        self.played_at = (self.timeline.now() < self.timeline.end()).then_some(context.now);
        if self.played_at.is_none() {
            self.effects = Effects::default();
        }
        Step::Stay
    }

    fn deadline(&self) -> Option<Micros> {
        let due = Micros::earliest([self.timeline.deadline(), self.effects.deadline(self.timeline.game())]);
        let wait = due.map_or(FRAME, |due| (due - self.timeline.now()) * REAL_SPEED / SPEEDS[self.speed]);
        Some(self.played_at? + wait.max(FRAME / 2))
    }

    fn interrupt(&mut self, _context: &mut Context) {
        self.played_at = None;
    }

    fn title(&self) -> String {
        format!("{} - Replay", play::window_title(self.timeline.game()))
    }

    fn extent(&self) -> Extent {
        let extent = picture::extent(self.timeline.game().setup());
        Extent { rows: extent.rows + 2, ..extent }
    }

    fn theme(&self) -> &'static str {
        self.timeline.game().setup().rules.look.theme
    }
}
