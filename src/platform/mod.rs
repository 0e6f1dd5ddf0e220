//! The event loop, and the only code that names SDL.
//!
//! The loop sleeps until an event comes or the app's next deadline is due. There is no frame rate.

mod clock;
mod events;
mod framebuffer;
mod mapping;
mod pads;
mod scale;
mod speaker;
pub mod system;
mod waker;
mod window;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use anyhow::{Error, Result, anyhow};
use sdl2::event::Event;
use sdl2::pixels::PixelFormatEnum;
use sdl2::{EventPump, Sdl, VideoSubsystem};

use crate::app::{App, Input, Request, WindowState};
use crate::game::Micros;
use crate::util::task::Waker;
use clock::SystemClock;
use events::{Arrival, EchoedArguments};
use pads::Pads;
use speaker::Speaker;
use waker::LoopWaker;
use window::Window;

/// The back ends that were compiled in.
pub fn back_ends() -> String {
    let (video, audio): (Vec<_>, Vec<_>) = (sdl2::video::drivers().collect(), sdl2::audio::drivers().collect());
    format!("SDL {}\nvideo: {}\naudio: {}", sdl2::version::version(), video.join(" "), audio.join(" "))
}

/// SDL with a display, but no window yet.
pub struct Desktop {
    /// First, so that no thread pushes an event once SDL has quit.
    waker: LoopWaker,
    sdl: Sdl,
    video: VideoSubsystem,
}

impl Desktop {
    /// Much of this waits for the display, so `meanwhile` is run on another thread.
    pub fn connect(meanwhile: fn()) -> Result<Self> {
        let hints = [
            ("SDL_APP_NAME", "Ochimono"),
            ("SDL_VIDEO_ALLOW_SCREENSAVER", "1"),
            ("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0"),
            ("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2"),
            ("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1"),
            // Otherwise SDL polls every millisecond while a pad is connected; `Pads` sets the pace instead.
            ("SDL_AUTO_UPDATE_JOYSTICKS", "0"),
            // Buttons go by their place, whatever is printed on them.
            (mapping::LABELS_HINT, "0"),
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
        let start_video = || {
            std::thread::scope(|scope| {
                scope.spawn(meanwhile);
                sdl.video()
            })
        };
        #[cfg(all(unix, not(target_os = "macos")))]
        let video = x11::without_unused_compose_table(start_video);
        #[cfg(not(all(unix, not(target_os = "macos"))))]
        let video = start_video();
        let video = video.map_err(|cause| no_display(&cause))?;
        let was_chosen = std::env::var_os("SDL_VIDEODRIVER").is_some_and(|driver| !driver.is_empty());
        match video.current_video_driver() {
            "offscreen" | "dummy" | "evdev" if !was_chosen => {
                return Err(no_display("no X11 or Wayland server answers"));
            }
            // Plain X11 presents forty times faster than through OpenGL. The hint breaks Wayland and macOS.
            "x11" if has_plain_pixels(&video) => _ = sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0"),
            _ => {}
        }
        video.text_input().stop();
        let waker = LoopWaker::new(sdl.event().map_err(Error::msg)?.event_sender());
        Ok(Self { waker, sdl, video })
    }

    pub fn waker(&self) -> Waker {
        self.waker.waker()
    }

    pub fn run(self, mut app: App) -> Result<()> {
        let Some(state) = app.window_state() else { return Ok(()) };
        let mut pump = self.sdl.event_pump().map_err(Error::msg)?;
        let mut window = Window::open(&self.video, &state, &app.context.settings.preferences)?;
        app.set_key_layout(events::key_layout());
        window.show(&mut app, &pump)?;
        events::drop_exposures(&mut pump);
        window.present(&mut app, &pump)?;
        // Looking for pads can be slow, so it waits for the first frame, and the clock waits for it.
        let pads = Pads::new(&self.sdl);
        let mut event_loop = EventLoop {
            app,
            pump,
            window,
            pads,
            speaker: Speaker::start(self.waker.waker()),
            clock: SystemClock::start(),
            video: self.video.clone(),
            echoes: EchoedArguments::expected(),
            selected_row: None,
        };
        let result = event_loop.run();
        system::suppress_sticky_keys(false);
        event_loop.save_window();
        event_loop.app.handle(Input::Close);
        let has_closed = event_loop.speaker.close();
        if !has_closed {
            // Quitting SDL would wait for the sound server too. The end of the process does without.
            std::mem::forget(self.sdl.clone());
        }
        result
    }
}

/// Without OpenGL, SDL cannot draw on a screen with ten bits a colour, or with a palette.
fn has_plain_pixels(video: &VideoSubsystem) -> bool {
    use PixelFormatEnum::{ARGB2101010, Index8, Unknown};
    video.desktop_display_mode(0).is_ok_and(|mode| !matches!(mode.format, ARGB2101010 | Index8 | Unknown))
}

struct EventLoop {
    speaker: Speaker,
    app: App,
    pump: EventPump,
    window: Window,
    pads: Pads,
    clock: SystemClock,
    video: VideoSubsystem,
    echoes: EchoedArguments,
    /// The last that was logged.
    selected_row: Option<String>,
}

impl EventLoop {
    fn run(&mut self) -> Result<()> {
        while let Some(state) = self.app.window_state() {
            self.app.context.devices.has_sound = self.speaker.poll_has_device();
            self.window.follow(&state, self.app.context.settings.preferences.fullscreen, self.pads.is_connected());
            self.window.present(&mut self.app, &self.pump)?;
            system::suppress_sticky_keys(state.is_playing);
            self.log_selected_row();
            let must_draw_again = self.serve_requests();
            if must_draw_again {
                continue;
            }
            let first = self.wait(&state);
            self.app.advance(self.clock.now());
            let mut next = first;
            while let Some(arrival) = next {
                self.handle(arrival);
                next = events::next(&mut self.pump, Some(0));
            }
            if self.window.rests_at.is_some_and(|due| due <= self.app.context.now) {
                self.save_window();
            }
        }
        Ok(())
    }

    fn save_window(&mut self) {
        self.window.note_place(&mut self.app.context.settings.preferences);
        self.app.save_settings();
    }

    /// At SDL's debug priority, where a program that drives the menus can follow it.
    fn log_selected_row(&mut self) {
        if self.selected_row.as_deref() != self.app.selected_row() {
            self.selected_row = self.app.selected_row().map(String::from);
            sdl2::log::log_debug(&format!("selected row: {}", self.selected_row.as_deref().unwrap_or_default()));
        }
    }

    /// Returns at the app's deadline, or with an event. Polls of the pads that find nothing go unnoticed.
    fn wait(&mut self, state: &WindowState) -> Option<Arrival> {
        let deadline = Micros::earliest([self.app.deadline(), self.window.rests_at]);
        loop {
            let now = self.clock.now();
            let poll_at = self.pads.poll(now, state.is_playing);
            let due = Micros::earliest([deadline, poll_at]);
            let event =
                events::next(&mut self.pump, due.map(|due| (due - now).ceil_ms().as_ms().clamp(0, 60_000) as i32));
            if event.is_some() || deadline.is_some_and(|deadline| deadline <= self.clock.now()) {
                return event;
            }
        }
    }

    fn handle(&mut self, arrival: Arrival) {
        let input = match arrival {
            Arrival::DroppedFile(path) => self.echoes.filter(path).map(Input::Dropped),
            Arrival::Typed(text) => Some(Input::Typed(text)),
            Arrival::NewKeyLayout => return self.app.set_key_layout(events::key_layout()),
            Arrival::Event(Event::Window { win_event, .. }) => self.window.handle(win_event, self.app.context.now),
            Arrival::Event(event) if event.is_controller() || event.is_joy() => self.pads.handle(&event),
            Arrival::Event(event) => events::translate(event, &self.window),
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
                Request::Rumble { pad, rumble } => self.pads.rumble(pad, rumble),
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
