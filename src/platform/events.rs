//! SDL's keyboard, mouse and clipboard, as the app's input.

use std::ffi::CStr;

use sdl2::event::Event;
use sdl2::keyboard::{self, Keycode, Mod};
use sdl2::mouse::MouseButton;
use strum::VariantArray;

use super::window::Window;
use crate::app::{Input, MouseAction};
use crate::input::{Labels, Scancode};

const MODIFIERS: [(Mod, Scancode); 6] = [
    (Mod::LGUIMOD, Scancode::LCmd),
    (Mod::RGUIMOD, Scancode::RCmd),
    (Mod::LALTMOD, Scancode::LAlt),
    (Mod::RALTMOD, Scancode::RAlt),
    (Mod::LCTRLMOD, Scancode::LCtrl),
    (Mod::RCTRLMOD, Scancode::RCtrl),
];

pub fn translate(event: Event, window: &Window, labels: &mut Labels) -> Option<Input> {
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
        Event::TextInput { text, .. } => Input::Typed(text),
        Event::DropFile { filename, .. } => Input::Dropped(filename.into()),
        Event::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => mouse(x, y, MouseAction::Press),
        Event::MouseButtonDown { mouse_btn: MouseButton::Right, x, y, .. } => mouse(x, y, MouseAction::Other),
        Event::MouseMotion { mousestate, x, y, .. } if mousestate.left() => mouse(x, y, MouseAction::Drag),
        Event::MouseMotion { mousestate, x, y, .. } if mousestate.right() => mouse(x, y, MouseAction::Other),
        // A window that opens under a resting pointer gets a move of no length, which must not select anything.
        Event::MouseMotion { x, y, xrel, yrel, .. } if (xrel, yrel) != (0, 0) => mouse(x, y, MouseAction::Move),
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
        let keycode = Keycode::from_scancode(keyboard::Scancode::from_i32(code as i32)?)?;
        char::from_u32(keycode.into_i32().try_into().ok()?)
            .filter(|letter| !letter.is_control() && !letter.is_whitespace())
    };
    labels.letters = Scancode::VARIANTS.iter().filter_map(|&code| Some((code, letter(code)?))).collect();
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
