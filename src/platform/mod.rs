//! The event loop, and the only code that names SDL.
//!
//! The loop sleeps until an event comes or the app's next deadline is due. There is no frame rate.

mod clock;
mod events;
mod pads;
mod scale;
mod speaker;
pub mod system;
mod window;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Error, Result, anyhow};
use sdl2::event::Event;
use sdl2::{EventPump, Sdl, VideoSubsystem};

use crate::app::{App, Input, Request, Wish};
use crate::game::Micros;
use crate::store::Waker;
use clock::Clock;
use pads::Pads;
use speaker::Speaker;
use window::Window;

/// Lets other threads wake the loop, once there is one.
#[derive(Clone, Default)]
pub struct Alarm(Arc<AtomicBool>);

impl Alarm {
    pub fn waker(&self) -> Waker {
        let is_armed = self.0.clone();
        Arc::new(move || {
            if is_armed.load(Ordering::Acquire) {
                // SAFETY: a zeroed event is valid, and SDL lets any thread push one.
                unsafe {
                    let mut event: sdl2::sys::SDL_Event = std::mem::zeroed();
                    event.type_ = sdl2::sys::SDL_EventType::SDL_USEREVENT as u32;
                    sdl2::sys::SDL_PushEvent(&raw mut event);
                }
            }
        })
    }
}

/// The back ends that were compiled in.
pub fn back_ends() -> String {
    let (video, audio): (Vec<_>, Vec<_>) = (sdl2::video::drivers().collect(), sdl2::audio::drivers().collect());
    format!("SDL {}\nvideo: {}\naudio: {}", sdl2::version::version(), video.join(" "), audio.join(" "))
}

/// SDL with a display, but no window yet.
pub struct Desktop {
    sdl: Sdl,
    video: VideoSubsystem,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        let hints = [
            ("SDL_APP_NAME", "Ochimono"),
            ("SDL_VIDEO_ALLOW_SCREENSAVER", "1"),
            ("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0"),
            ("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2"),
            ("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1"),
            // Otherwise SDL polls every millisecond while a pad is connected; `Pads` sets the pace instead.
            ("SDL_AUTO_UPDATE_JOYSTICKS", "0"),
            ("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0"),
        ];
        for (name, value) in hints {
            sdl2::hint::set(name, value);
        }
        let no_display = |cause: &str| {
            anyhow!(
                "there is no display to open a window on ({cause}). `ochimono simulate SCENARIO --screenshot FILE.png` works without one"
            )
        };
        let sdl = sdl2::init().map_err(Error::msg)?;
        let video = sdl.video().map_err(|cause| no_display(&cause))?;
        let was_chosen = std::env::var_os("SDL_VIDEODRIVER").is_some_and(|driver| !driver.is_empty());
        match video.current_video_driver() {
            "offscreen" | "dummy" | "evdev" if !was_chosen => {
                return Err(no_display("no X11 or Wayland server answers"));
            }
            // Plain X11 presents forty times faster than through OpenGL. The hint breaks Wayland and macOS.
            "x11" => _ = sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0"),
            _ => {}
        }
        video.text_input().stop();
        Ok(Self { sdl, video })
    }

    pub fn run(self, mut app: App, alarm: &Alarm) -> Result<()> {
        let Some(wish) = app.wish() else { return Ok(()) };
        let pump = self.sdl.event_pump().map_err(Error::msg)?;
        let mut window = Window::open(&self.video, &wish, &app.context.settings.preferences)?;
        events::read_layout(&mut app.context.labels);
        window.present(&mut app, &pump)?;
        alarm.0.store(true, Ordering::Release);
        // Looking for pads can be slow, so it waits for the first frame, and the clock waits for it.
        let pads = Pads::new(&self.sdl);
        let mut running = Running {
            app,
            pump,
            window,
            pads,
            speaker: Speaker::start(alarm.waker()),
            clock: Clock::start(),
            video: self.video,
        };
        let result = running.run();
        running.app.handle(Input::Close);
        alarm.0.store(false, Ordering::Release);
        result
    }
}

struct Running {
    /// First, so that its thread has left SDL before the others do.
    speaker: Speaker,
    app: App,
    pump: EventPump,
    window: Window,
    pads: Pads,
    clock: Clock,
    video: VideoSubsystem,
}

impl Running {
    fn run(&mut self) -> Result<()> {
        let mut sticky_keys = system::StickyKeysGuard::default();
        while let Some(wish) = self.app.wish() {
            self.app.context.has_sound = self.speaker.has_device();
            self.window.follow(&wish, self.pads.is_connected());
            self.window.present(&mut self.app, &self.pump)?;
            sticky_keys.suppress(wish.playing);
            if self.serve_requests() {
                continue;
            }
            let first = self.wait(&wish);
            self.app.advance(self.clock.now());
            let mut next = first;
            while let Some(event) = next {
                self.handle(event);
                next = self.pump.poll_event();
            }
        }
        Ok(())
    }

    /// Returns at the app's deadline, or with an event. Polls of the pads that find nothing go unnoticed.
    fn wait(&mut self, wish: &Wish) -> Option<Event> {
        let deadline = self.app.deadline();
        loop {
            let now = self.clock.now();
            let poll_at = self.pads.poll(now, wish.playing);
            let Some(due) = Micros::earliest([deadline, poll_at]) else { return Some(self.pump.wait_event()) };
            let event = self.pump.wait_event_timeout((due - now).ceil_ms().as_ms().clamp(0, 60_000) as u32);
            if event.is_some() || deadline.is_some_and(|deadline| deadline <= self.clock.now()) {
                return event;
            }
        }
    }

    fn handle(&mut self, event: Event) {
        let input = match event {
            Event::Window { win_event, .. } => {
                self.window.handle(win_event, &mut self.app.context.settings.preferences)
            }
            event if event.is_controller() => self.pads.handle(&event, &mut self.app.context.labels),
            event => events::translate(event, &self.window, &mut self.app.context.labels),
        };
        if let Some(input) = input {
            self.app.handle(input);
        }
    }

    /// True if the app has been given something that it must show.
    fn serve_requests(&mut self) -> bool {
        let mut has_answered = false;
        for request in self.app.take_requests() {
            match request {
                Request::Sound(cue) => self.speaker.cue(cue),
                Request::Copy(text) => drop(self.video.clipboard().set_clipboard_text(&text)),
                Request::Paste => {
                    self.app.handle(Input::Pasted(events::clipboard_text()));
                    has_answered = true;
                }
            }
        }
        has_answered
    }
}
