//! The window: its size, its place and its pixels.

use anyhow::{Error, Result};
use sdl2::event::WindowEvent;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect as SdlRect;
use sdl2::surface::Surface;
use sdl2::video::FullscreenType;
use sdl2::{EventPump, VideoSubsystem};

use crate::app::{App, Input, WindowState};
use crate::game::Micros;
use crate::gfx::{Canvas, PixelSize, Rect, Texture};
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
    /// The size of the last frame, which on HiDPI screens is not the window's.
    pixel_size: PixelSize,
    needs_whole_frame: bool,
    keeps_awake: bool,
    /// Drawn on only where the window's pixels are in another format than ours.
    spare: Texture,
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
        let asked_place = window.position();
        window.show();
        if saved.maximized && !saved.fullscreen {
            window.maximize();
        }
        Ok(Self {
            asked_place,
            window,
            state: state.clone(),
            is_fullscreen: saved.fullscreen,
            asked_size: size,
            rests_at: None,
            pixel_size: size,
            needs_whole_frame: true,
            keeps_awake: false,
            spare: Texture::default(),
        })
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
            WindowEvent::Exposed | WindowEvent::SizeChanged(..) => self.needs_whole_frame = true,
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
        (x * self.pixel_size.width / width.max(1), y * self.pixel_size.height / height.max(1))
    }

    /// Draws the app, and shows the parts that changed.
    pub fn present(&mut self, app: &mut App, pump: &EventPump) -> Result<()> {
        let mut surface = self.window.surface(pump).map_err(Error::msg)?;
        let size = PixelSize { width: surface.width() as i32, height: surface.height() as i32 };
        let format = surface.pixel_format_enum();
        let pitch = surface.pitch() as usize;
        let is_blank = self.needs_whole_frame || self.pixel_size != size;
        self.needs_whole_frame = false;
        self.pixel_size = size;
        let changed = surface.with_lock_mut(|bytes| {
            let is_ours = matches!(format, PixelFormatEnum::RGB888 | PixelFormatEnum::ARGB8888)
                && pitch == 4 * size.width as usize;
            if is_ours && let Ok(pixels) = bytemuck::try_cast_slice_mut(bytes) {
                return app.draw(Canvas::borrowing(pixels, size.width), is_blank);
            }
            self.spare.set_bounds(Rect::new(0, 0, size.width, size.height));
            let changed = app.draw(self.spare.canvas(), is_blank);
            changed.iter().for_each(|&area| convert(&self.spare, area, bytes, format, pitch));
            changed
        });
        let areas: Vec<SdlRect> =
            changed.iter().map(|area| SdlRect::new(area.x, area.y, area.width as u32, area.height as u32)).collect();
        if !areas.is_empty() {
            // This fails while a resize is under way, and the resize's own event brings the next frame.
            surface.update_window_rects(&areas).ok();
        }
        Ok(())
    }
}

fn convert(screen: &Texture, area: Rect, target: &mut [u8], format: PixelFormatEnum, pitch: usize) {
    let x = area.x as usize;
    let y = area.y as usize;
    let width = screen.bounds().width;
    let from = &screen.pixels()[y * width as usize + x..];
    let to = &mut target[y * pitch + x * format.byte_size_per_pixel()..];
    let own = PixelFormatEnum::ARGB8888;
    // SAFETY: the area lies within the screen, and the target has the screen's size.
    unsafe {
        let (from, to) = (from.as_ptr().cast(), to.as_mut_ptr().cast());
        sdl2::sys::SDL_ConvertPixels(
            area.width,
            area.height,
            own as u32,
            from,
            4 * width,
            format as u32,
            to,
            pitch as i32,
        );
    }
}
