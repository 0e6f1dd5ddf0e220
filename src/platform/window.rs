//! The window: its size, its place, and presenting its frames.

use anyhow::{Error, Result};
use sdl2::event::WindowEvent;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect as SdlRect;
use sdl2::surface::Surface;
use sdl2::video::FullscreenType;
use sdl2::{EventPump, VideoSubsystem};

use super::framebuffer::{Framebuffer, PixelLayout};
use crate::app::{App, Input, WindowState};
use crate::game::Micros;
use crate::gfx::{PixelSize, Rect};
use crate::settings::Preferences;
use crate::ui::USUAL_WINDOW;

/// 64 x 64 RGBA, which the build makes from `assets/icon.txt`.
const ICON: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/icon.rgba"));
/// Room for a title bar, whose real height is unknown until the window is on show.
const TITLE_BAR: i32 = 32;
/// A drag or a maximising brings many events, in no fixed order, so the window is looked at once they have stopped.
const REST: Micros = Micros::from_ms(300);
const SMALLEST: PixelSize = PixelSize { width: 288, height: 280 };

pub struct Window {
    window: sdl2::video::Window,
    state: WindowState,
    is_fullscreen: bool,
    /// The size that the game asked for. Any other is the player's doing.
    asked_size: PixelSize,
    /// Likewise for its place.
    asked_place: (i32, i32),
    /// When [`Window::note_place`] is due.
    pub rests_at: Option<Micros>,
    framebuffer: Framebuffer,
    /// Whether all of the last frame must be shown again, since the screen lacks it.
    is_exposed: bool,
    keeps_awake: bool,
}

/// The part of the display that a window's inside can use, and how much larger than usual things are drawn there.
fn work_area(video: &VideoSubsystem, display: i32) -> (Rect, f32) {
    let scale = super::scale::of_display(video, display);
    let usable = video.display_usable_bounds(display).unwrap_or(SdlRect::new(0, 0, 1024, 768));
    let mut area = Rect::new(usable.x(), usable.y(), usable.width() as i32, usable.height() as i32).inset(4, 2);
    area.take_top((TITLE_BAR as f32 * scale) as i32);
    (area, scale)
}

/// The display that has a part of the saved window's top edge, by which it can be grabbed.
fn display_under(video: &VideoSubsystem, x: i32, y: i32) -> Option<i32> {
    const GRIP: i32 = 100;
    let has_grip =
        |display: &i32| video.display_bounds(*display).is_ok_and(|bounds| bounds.contains_point((x + GRIP, y)));
    (0..video.num_video_displays().ok()?).find(has_grip)
}

impl Window {
    /// It stays hidden until [`Window::show`].
    pub fn open(video: &VideoSubsystem, state: &WindowState, saved: &Preferences) -> Result<Self> {
        let place = saved.x.zip(saved.y);
        let display = place.and_then(|(x, y)| display_under(video, x, y));
        let (work, scale) = work_area(video, display.unwrap_or(0));
        let scaled = |length: i32| (length as f32 * scale) as i32;
        let (width, height) = match (saved.width as i32, saved.height as i32) {
            (0, _) | (_, 0) => (scaled(USUAL_WINDOW.width), scaled(USUAL_WINDOW.height)),
            own => own,
        };
        let size = PixelSize {
            width: width.min(work.width).max(SMALLEST.width),
            height: height.min(work.height).max(SMALLEST.height),
        };
        let mut builder = video.window(&state.title, size.width as u32, size.height as u32);
        builder.position_centered().resizable().allow_highdpi().hidden();
        if let (Some((x, y)), Some(_)) = (place, display) {
            builder.position(x, y);
        }
        if saved.fullscreen {
            builder.fullscreen_desktop();
        }
        let mut window = builder.build()?;
        window.set_minimum_size(SMALLEST.width as u32, SMALLEST.height as u32)?;
        window.set_icon(
            Surface::from_data(&mut ICON.to_vec(), 64, 64, 4 * 64, PixelFormatEnum::RGBA32).map_err(Error::msg)?,
        );
        Ok(Self {
            asked_place: window.position(),
            window,
            state: state.clone(),
            is_fullscreen: saved.fullscreen,
            asked_size: size,
            rests_at: None,
            framebuffer: Framebuffer::new(size),
            is_exposed: true,
            keeps_awake: false,
        })
    }

    /// The system takes about as long to show a window as the app does to draw its first frame, so the two are done
    /// at once. The frame is yet to be presented.
    pub fn show(&mut self, app: &mut App, pump: &EventPump) -> Result<()> {
        let mut window = self.window.clone();
        let mut surface = self.window.surface(pump).map_err(Error::msg)?;
        let layout = PixelLayout::of(&surface);
        surface.with_lock_mut(|bytes| {
            std::thread::scope(|scope| {
                scope.spawn(|| self.framebuffer.draw(app, bytes, layout));
                window.show();
            });
        });
        if app.context.settings.preferences.maximized && !self.is_fullscreen {
            self.window.maximize();
        }
        Ok(())
    }

    pub fn follow(&mut self, state: &WindowState, is_fullscreen: bool, has_pad: bool) {
        let video = self.window.subsystem().clone();
        if state.title != self.state.title {
            self.window.set_title(&state.title).ok();
        }
        if is_fullscreen != self.is_fullscreen {
            self.is_fullscreen = is_fullscreen;
            self.window.set_fullscreen(if is_fullscreen { FullscreenType::Desktop } else { FullscreenType::Off }).ok();
        }
        // Text input is on only in a text field: it brings up accent pickers and IMEs on held keys.
        match (self.state.is_typing, state.is_typing) {
            (false, true) => video.text_input().start(),
            (true, false) => video.text_input().stop(),
            _ => {}
        }
        // The screen saver does not notice a pad.
        let keeps_awake = state.is_playing && has_pad;
        match (self.keeps_awake, keeps_awake) {
            (false, true) => video.disable_screen_saver(),
            (true, false) => video.enable_screen_saver(),
            _ => {}
        }
        self.keeps_awake = keeps_awake;
        self.state.clone_from(state);
    }

    fn is_free(&self) -> bool {
        self.window.fullscreen_state() == FullscreenType::Off && !self.window.is_maximized()
    }

    fn size(&self) -> PixelSize {
        let (width, height) = self.window.size();
        PixelSize { width: width as i32, height: height as i32 }
    }

    /// Where a new window must be asked for, to lie where this one does. On X11 that is the corner of its frame.
    fn place(&self) -> (i32, i32) {
        let (x, y) = self.window.position();
        let has_own_frame = self.window.subsystem().current_video_driver() == "x11";
        let (top, left, _, _) =
            if has_own_frame { self.window.border_size().unwrap_or_default() } else { (0, 0, 0, 0) };
        (x - i32::from(left), y - i32::from(top))
    }

    pub fn handle(&mut self, event: WindowEvent, now: Micros) -> Option<Input> {
        match event {
            WindowEvent::FocusLost | WindowEvent::Minimized => return Some(Input::FocusLost),
            WindowEvent::FocusGained => return Some(Input::FocusGained),
            WindowEvent::Close => return Some(Input::Close),
            WindowEvent::Resized(..) | WindowEvent::Moved(..) | WindowEvent::Maximized | WindowEvent::Restored => {
                self.rests_at = Some(now + REST);
            }
            WindowEvent::Exposed => self.is_exposed = true,
            WindowEvent::SizeChanged(..) => self.framebuffer.is_blank = true,
            _ => {}
        }
        None
    }

    /// Puts in the preferences whatever the player has done to the window.
    pub fn note_place(&mut self, saved: &mut Preferences) {
        self.rests_at = None;
        if self.is_fullscreen || self.window.is_minimized() {
            return;
        }
        saved.maximized = self.window.is_maximized();
        if !self.is_free() {
            return;
        }
        if self.size() != self.asked_size {
            self.asked_size = self.size();
            saved.width = self.asked_size.width as u32;
            saved.height = self.asked_size.height as u32;
        }
        if self.place() != self.asked_place {
            self.asked_place = self.place();
            saved.x = Some(self.asked_place.0);
            saved.y = Some(self.asked_place.1);
        }
    }

    pub fn to_pixels(&self, x: i32, y: i32) -> (i32, i32) {
        let PixelSize { width, height } = self.size();
        (x * self.framebuffer.size.width / width.max(1), y * self.framebuffer.size.height / height.max(1))
    }

    /// Draws the app, and shows the parts that changed.
    pub fn present(&mut self, app: &mut App, pump: &EventPump) -> Result<()> {
        let mut surface = self.window.surface(pump).map_err(Error::msg)?;
        let layout = PixelLayout::of(&surface);
        let changed = surface.with_lock_mut(|bytes| self.framebuffer.draw(app, bytes, layout));
        let areas: Vec<SdlRect> = if self.is_exposed {
            vec![surface.rect()]
        } else {
            changed.iter().map(|area| SdlRect::new(area.x, area.y, area.width as u32, area.height as u32)).collect()
        };
        self.is_exposed = false;
        if !areas.is_empty() {
            // This fails while a resize is under way, and the resize's own event brings the next frame.
            surface.update_window_rects(&areas).ok();
        }
        Ok(())
    }
}
