//! SDL's keyboard, mouse and clipboard, as the app's input.

use std::ffi::CStr;

use sdl2::event::Event;
use sdl2::keyboard::{self, Keycode, Mod};
use sdl2::mouse::MouseButton;

use super::window::Window;
use crate::app::{Input, Mouse};
use crate::input::{Labels, Scancode};

const MODIFIERS: [(Mod, keyboard::Scancode); 6] = [
    (Mod::LGUIMOD, keyboard::Scancode::LGui),
    (Mod::RGUIMOD, keyboard::Scancode::RGui),
    (Mod::LALTMOD, keyboard::Scancode::LAlt),
    (Mod::RALTMOD, keyboard::Scancode::RAlt),
    (Mod::LCTRLMOD, keyboard::Scancode::LCtrl),
    (Mod::RCTRLMOD, keyboard::Scancode::RCtrl),
];

pub fn translate(event: Event, window: &Window, labels: &mut Labels) -> Option<Input> {
    let key = |code: keyboard::Scancode, down: bool, held: Mod| {
        let modifiers =
            MODIFIERS.iter().filter(|(flag, _)| held.contains(*flag)).map(|&(_, code)| Scancode(code as u16));
        Input::Key { key: Scancode(code as u16), down, modifiers: modifiers.collect() }
    };
    let mouse = |x: i32, y: i32, mouse: Mouse| {
        let (x, y) = window.to_pixels(x, y);
        Input::Mouse { x, y, mouse }
    };
    Some(match event {
        Event::Quit { .. } | Event::AppTerminating { .. } => Input::Close,
        Event::KeyDown { scancode: Some(code), repeat: false, keymod, .. } => key(code, true, keymod),
        Event::KeyUp { scancode: Some(code), keymod, .. } => key(code, false, keymod),
        Event::TextInput { text, .. } => Input::Typed(text),
        Event::DropFile { filename, .. } => Input::Dropped(filename.into()),
        Event::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => mouse(x, y, Mouse::Press),
        Event::MouseButtonDown { mouse_btn: MouseButton::Right, x, y, .. } => mouse(x, y, Mouse::Other),
        Event::MouseMotion { mousestate, x, y, .. } if mousestate.left() => mouse(x, y, Mouse::Drag),
        Event::MouseMotion { mousestate, x, y, .. } if mousestate.right() => mouse(x, y, Mouse::Other),
        // A window that opens under a resting pointer gets a move of no length, which must not select anything.
        Event::MouseMotion { x, y, xrel, yrel, .. } if (xrel, yrel) != (0, 0) => mouse(x, y, Mouse::Move),
        Event::MouseWheel { y, .. } if y != 0 => Input::Wheel(y),
        Event::Unknown { type_, .. } if type_ == sdl2::sys::SDL_EventType::SDL_KEYMAPCHANGED as u32 => {
            read_layout(labels);
            return None;
        }
        _ => return None,
    })
}

pub fn read_layout(labels: &mut Labels) {
    let letter = |code: Scancode| {
        let keycode = Keycode::from_scancode(keyboard::Scancode::from_i32(code.0.into())?)?;
        char::from_u32(keycode.into_i32().try_into().ok()?)
            .filter(|letter| !letter.is_control() && !letter.is_whitespace())
    };
    labels.letters = Scancode::all().filter_map(|(code, _)| Some((code, letter(code)?))).collect();
}

/// Another program can put any bytes there, on which the crate's own reader would panic.
pub fn clipboard_text() -> String {
    // SAFETY: SDL returns null or a terminated string, which is ours to free.
    unsafe {
        let bytes = sdl2::sys::SDL_GetClipboardText();
        let text = if bytes.is_null() { String::new() } else { CStr::from_ptr(bytes).to_string_lossy().into() };
        sdl2::sys::SDL_free(bytes.cast());
        text
    }
}
