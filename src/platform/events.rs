//! SDL's keyboard, mouse and clipboard, as the app's input.

use std::ffi::{CStr, c_int, c_void};
use std::mem::MaybeUninit;
use std::path::PathBuf;

use sdl2::event::Event;
use sdl2::keyboard::{self, Keycode, Mod};
use sdl2::mouse::MouseButton;
use sdl2::{EventPump, sys};
use strum::VariantArray;

use super::window::Window;
use crate::app::{Input, MouseAction};
use crate::input::{KeyLayout, Scancode};

const MODIFIERS: [(Mod, Scancode); 6] = [
    (Mod::LGUIMOD, Scancode::LCmd),
    (Mod::RGUIMOD, Scancode::RCmd),
    (Mod::LALTMOD, Scancode::LAlt),
    (Mod::RALTMOD, Scancode::RAlt),
    (Mod::LCTRLMOD, Scancode::LCtrl),
    (Mod::RCTRLMOD, Scancode::RCtrl),
];

pub enum Arrival {
    Event(Event),
    DroppedFile(PathBuf),
    NewKeyLayout,
    /// Empty if it was not UTF-8, or is still being composed.
    Typed(String),
}

/// Waits without end if there is no timeout. The crate's own functions would spoil a file name that is not UTF-8, and
/// panic on such text.
pub fn next(_pump: &mut EventPump, timeout_ms: Option<i32>) -> Option<Arrival> {
    const DROPPED_FILE: u32 = sys::SDL_EventType::SDL_DROPFILE as u32;
    const NEW_KEY_LAYOUT: u32 = sys::SDL_EventType::SDL_KEYMAPCHANGED as u32;
    const TEXT: u32 = sys::SDL_EventType::SDL_TEXTINPUT as u32;
    const UNFINISHED_TEXT: u32 = sys::SDL_EventType::SDL_TEXTEDITING as u32;
    let mut raw = MaybeUninit::uninit();
    // SAFETY: the pump shows that this is the main thread. SDL fills in the event if it returns 1. Text is
    // a terminated string, and so is a dropped file's name, which is ours to free.
    unsafe {
        let status = sys::SDL_WaitEventTimeout(raw.as_mut_ptr(), timeout_ms.unwrap_or(-1));
        let raw: sys::SDL_Event = (status == 1).then(|| raw.assume_init())?;
        Some(match raw.type_ {
            DROPPED_FILE => {
                let path = path_of(CStr::from_ptr(raw.drop.file));
                sys::SDL_free(raw.drop.file.cast());
                Arrival::DroppedFile(path)
            }
            NEW_KEY_LAYOUT => Arrival::NewKeyLayout,
            TEXT => Arrival::Typed(CStr::from_ptr(raw.text.text.as_ptr()).to_str().unwrap_or_default().into()),
            UNFINISHED_TEXT => Arrival::Typed(String::new()),
            _ => Arrival::Event(Event::from_ll(raw)),
        })
    }
}

/// Drops the exposures that are waiting, for which a frame is on its way in any case.
pub fn drop_exposures(pump: &mut EventPump) {
    unsafe extern "C" fn is_kept(_: *mut c_void, event: *mut sys::SDL_Event) -> c_int {
        const WINDOW: u32 = sys::SDL_EventType::SDL_WINDOWEVENT as u32;
        const EXPOSED: u8 = sys::SDL_WindowEventID::SDL_WINDOWEVENT_EXPOSED as u8;
        // SAFETY: SDL passes an event of its queue, whose type says which fields it has.
        let is_exposure = unsafe { (*event).type_ == WINDOW && (*event).window.event == EXPOSED };
        (!is_exposure).into()
    }
    pump.pump_events();
    // SAFETY: the filter needs no data of its own.
    unsafe { sys::SDL_FilterEvents(Some(is_kept), std::ptr::null_mut()) };
}

#[cfg(unix)]
fn path_of(name: &CStr) -> PathBuf {
    use std::os::unix::ffi::OsStrExt;
    std::ffi::OsStr::from_bytes(name.to_bytes()).into()
}

/// SDL has turned the name into UTF-8.
#[cfg(not(unix))]
fn path_of(name: &CStr) -> PathBuf {
    name.to_string_lossy().into_owned().into()
}

/// macOS hands the words of the command line back at the start, as if they were files dropped on the window.
pub struct EchoedArguments(Vec<PathBuf>);

impl EchoedArguments {
    pub fn expected() -> Self {
        Self(if cfg!(target_os = "macos") {
            std::env::args_os().skip(1).map(PathBuf::from).collect()
        } else {
            Vec::new()
        })
    }

    /// None for an echo. Each word comes back at most once, perhaps made absolute.
    pub fn filter(&mut self, dropped: PathBuf) -> Option<PathBuf> {
        let Some(index) = self.0.iter().position(|word| dropped.ends_with(word)) else { return Some(dropped) };
        self.0.remove(index);
        None
    }
}

pub fn translate(event: Event, window: &Window) -> Option<Input> {
    let key = |code: keyboard::Scancode, down: bool, held: Mod| {
        let modifiers = MODIFIERS.iter().filter(|(flag, _)| held.contains(*flag)).map(|&(_, modifier)| modifier);
        Some(Input::Key { key: Scancode::from_repr(code as u16)?, down, modifiers: modifiers.collect() })
    };
    let mouse = |x: i32, y: i32, action: MouseAction| {
        let (x, y) = window.to_pixels(x, y);
        Input::Mouse { x, y, action }
    };
    Some(match event {
        Event::Quit { .. } | Event::AppTerminating { .. } => Input::Close,
        Event::KeyDown { scancode: Some(code), repeat: false, keymod, .. } => key(code, true, keymod)?,
        Event::KeyUp { scancode: Some(code), keymod, .. } => key(code, false, keymod)?,
        Event::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => mouse(x, y, MouseAction::Press),
        Event::MouseButtonDown { mouse_btn: MouseButton::Right, x, y, .. } => mouse(x, y, MouseAction::Secondary),
        Event::MouseMotion { mousestate, x, y, .. } if mousestate.left() => mouse(x, y, MouseAction::Drag),
        Event::MouseMotion { mousestate, x, y, .. } if mousestate.right() => mouse(x, y, MouseAction::Secondary),
        // A window that opens under a resting pointer gets a move of no length, which must not select anything.
        Event::MouseMotion { x, y, xrel, yrel, .. } if (xrel, yrel) != (0, 0) => mouse(x, y, MouseAction::Move),
        Event::MouseWheel { y, .. } if y != 0 => Input::Wheel(y),
        _ => return None,
    })
}

pub fn key_layout() -> KeyLayout {
    let mut layout = KeyLayout::default();
    for &key in Scancode::VARIANTS {
        let Some(keycode) = keyboard::Scancode::from_i32(key as i32).and_then(Keycode::from_scancode) else { continue };
        let code = keycode.into_i32() as u32;
        match (char::from_u32(code), key_that_types_nothing(code)) {
            (_, Some(meant)) if meant != key => _ = layout.remapped.insert(key, meant),
            (Some(letter), None) if !letter.is_control() && !letter.is_whitespace() => {
                _ = layout.letters.insert(key, letter)
            }
            _ => {}
        }
    }
    layout
}

/// The key that has this keycode on a US keyboard.
fn key_that_types_nothing(keycode: u32) -> Option<Scancode> {
    const FROM_SCANCODE: u32 = 1 << 30;
    match keycode {
        0x08 => Some(Scancode::Backspace),
        0x09 => Some(Scancode::Tab),
        0x0D => Some(Scancode::Enter),
        0x1B => Some(Scancode::Esc),
        0x7F => Some(Scancode::Delete),
        FROM_SCANCODE.. => Scancode::from_repr((keycode - FROM_SCANCODE).try_into().ok()?),
        _ => None,
    }
}

/// Another program can put any bytes there, on which the crate's own reader would panic.
pub fn clipboard_text() -> String {
    // SAFETY: SDL returns null or a terminated string, which is ours to free.
    unsafe {
        let bytes = sys::SDL_GetClipboardText();
        let text = if bytes.is_null() { String::new() } else { CStr::from_ptr(bytes).to_string_lossy().into() };
        sys::SDL_free(bytes.cast());
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_of_the_command_line_is_passed_over_once_as_a_dropped_file() {
        let mut echoes = EchoedArguments(["watch", "games/a.ochi"].map(PathBuf::from).into());
        let dropped = ["/home/watch", "/home/games/a.ochi", "/home/b.ochi", "/home/games/a.ochi"];
        assert_eq!(dropped.map(|path| echoes.filter(path.into()).is_some()), [false, false, true, true]);
    }
}
