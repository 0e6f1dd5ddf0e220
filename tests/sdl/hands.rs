//! A player's hands and eyes, on a game that runs on this process's main thread.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};

use sdl2::sys::{SDL_EventType::*, *};

use crate::common::{PATIENCE, PauseAllowance, sleep_ms, wait_until};

static JOB: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);
static SELECTED_ROW: Mutex<String> = Mutex::new(String::new());
static IS_RUNNING: AtomicBool = AtomicBool::new(false);

/// Call this before the game starts.
pub fn attach() {
    // SAFETY: a watch and a log function may be set before SDL starts.
    unsafe {
        SDL_AddEventWatch(Some(serve), std::ptr::null_mut());
        SDL_LogSetPriority(
            SDL_LogCategory::SDL_LOG_CATEGORY_APPLICATION as c_int,
            SDL_LogPriority::SDL_LOG_PRIORITY_DEBUG,
        );
        SDL_LogSetOutputFunction(Some(read_log), std::ptr::null_mut());
    }
}

unsafe extern "C" fn read_log(_: *mut c_void, _: c_int, _: SDL_LogPriority, message: *const c_char) {
    // SAFETY: SDL passes a valid string.
    if let Some(row) = unsafe { CStr::from_ptr(message) }.to_string_lossy().strip_prefix("selected row: ") {
        *SELECTED_ROW.lock().unwrap() = row.into();
    }
}

unsafe extern "C" fn serve(_: *mut c_void, event: *mut SDL_Event) -> c_int {
    // SAFETY: SDL passes a valid event. Only the main thread's pump makes this kind.
    if unsafe { (*event).type_ } == SDL_POLLSENTINEL as u32 {
        let job = JOB.lock().unwrap().take();
        if let Some(job) = job {
            job();
        }
    }
    1
}

/// Runs when the game next pumps its events, which is what makes the SDL calls below safe.
pub fn on_main<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> T {
    let (answer, answered) = mpsc::channel();
    *JOB.lock().unwrap() = Some(Box::new(move || _ = answer.send(job())));
    if IS_RUNNING.load(Ordering::Acquire) {
        // SAFETY: any thread may push an event. This one only wakes the loop.
        unsafe { SDL_PushEvent(&mut SDL_Event { type_: SDL_USEREVENT as u32 }) };
    }
    let answer = answered.recv_timeout(PATIENCE).expect("the game's loop runs");
    IS_RUNNING.store(true, Ordering::Release);
    answer
}

/// Returns once the game has acted on all input so far.
pub fn wait_for_game() {
    (0..4).for_each(|_| on_main(|| ()));
}

pub fn title() -> String {
    wait_for_game();
    on_main(|| unsafe { CStr::from_ptr(SDL_GetWindowTitle(window())).to_string_lossy().into() })
}

/// The key of the row's text, such as `title.records`.
pub fn selected_row() -> String {
    wait_for_game();
    SELECTED_ROW.lock().unwrap().clone()
}

/// Right goes through the cards of the title and of a result, and PageDown to the next group of settings.
#[track_caller]
pub fn go_to_row(row: &str) {
    use SDL_Scancode::{SDL_SCANCODE_DOWN, SDL_SCANCODE_PAGEDOWN, SDL_SCANCODE_RIGHT};
    let is_setting = row.starts_with("setting.");
    let is_card = !is_setting && ["title.", "result.", "mode."].iter().any(|start| row.starts_with(start));
    let mut passed = Vec::new();
    while selected_row() != row {
        passed.push(selected_row());
        assert!(passed.len() < 100, "there is no row {row} among {passed:?}");
        tap(match (is_card, is_setting && passed.len() % 12 == 0) {
            (true, _) => SDL_SCANCODE_RIGHT,
            (_, true) => SDL_SCANCODE_PAGEDOWN,
            _ => SDL_SCANCODE_DOWN,
        });
    }
}

pub fn window() -> *mut SDL_Window {
    (1..100).map(|id| unsafe { SDL_GetWindowFromID(id) }).find(|window| !window.is_null()).unwrap()
}

pub fn push(kind: SDL_EventType, fill: impl FnOnce(&mut SDL_Event) + Send + 'static) {
    on_main(move || push_now(kind, fill));
}

fn push_now(kind: SDL_EventType, fill: impl FnOnce(&mut SDL_Event)) {
    let mut event: SDL_Event = unsafe { std::mem::zeroed() };
    event.type_ = kind as u32;
    fill(&mut event);
    unsafe { SDL_PushEvent(&raw mut event) };
}

fn push_key(key: SDL_Scancode, down: bool) {
    push_now(if down { SDL_KEYDOWN } else { SDL_KEYUP }, move |event| event.key.keysym.scancode = key);
}

pub fn set_key(key: SDL_Scancode, down: bool) {
    on_main(move || push_key(key, down));
}

/// Down and up in one go, or on a busy machine the key would repeat.
pub fn tap(key: SDL_Scancode) {
    on_main(move || [true, false].map(|down| push_key(key, down)));
}

pub fn lose_focus() {
    push(SDL_WINDOWEVENT, |event| event.window.event = SDL_WindowEventID::SDL_WINDOWEVENT_FOCUS_LOST as u8);
}

pub fn resize(width: i32, height: i32) {
    on_main(move || unsafe { SDL_SetWindowSize(window(), width, height) });
}

/// The middle of the window, where a menu's card keeps the moving scenery out.
pub fn middle() -> Vec<u8> {
    wait_for_game();
    on_main(|| unsafe {
        let surface = &*SDL_GetWindowSurface(window());
        let (pitch, height) = (surface.pitch as usize, surface.h as usize);
        let rows = std::slice::from_raw_parts(surface.pixels.cast::<u8>(), pitch * height).chunks(pitch);
        rows.skip(height / 8).take(height / 2).flat_map(|row| &row[pitch / 3..pitch * 2 / 3]).copied().collect()
    })
}

/// Plugs a virtual pad in, and returns its index among the devices.
pub fn plug() -> c_int {
    on_main(|| unsafe { SDL_JoystickAttachVirtual(SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0) })
}

/// Plugs in a pad that SDL has no mapping for.
pub fn plug_unmapped(axes: c_int, buttons: c_int) -> c_int {
    on_main(move || unsafe {
        let pad = SDL_JoystickAttachVirtual(SDL_JoystickType::SDL_JOYSTICK_TYPE_UNKNOWN, axes, buttons, 0);
        assert!(SDL_IsGameController(pad) == SDL_bool::SDL_FALSE, "SDL knows this pad");
        pad
    })
}

pub fn hold(pad: c_int, button: SDL_GameControllerButton, down: bool) {
    hold_raw(pad, button as c_int, down);
}

fn hold_raw(pad: c_int, button: c_int, down: bool) {
    wait_for_game();
    on_main(move || unsafe {
        SDL_JoystickSetVirtualButton(
            SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(pad)),
            button,
            down.into(),
        );
        SDL_JoystickUpdate();
    });
    // Longer than the bounce guard.
    sleep_ms(25);
}

pub fn tilt(pad: c_int, axis: c_int, travel: i16) {
    on_main(move || unsafe {
        SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(pad)), axis, travel);
        SDL_JoystickUpdate();
    });
}

pub fn press(pad: c_int, button: SDL_GameControllerButton) {
    press_raw(pad, button as c_int);
}

pub fn press_raw(pad: c_int, button: c_int) {
    [true, false].into_iter().for_each(|down| hold_raw(pad, button, down));
}

/// Repeats the step. `resume` is for a game that a busy machine has paused.
pub fn play_until(mut step: impl FnMut(), resume: impl Fn(), is_done: impl Fn() -> bool) {
    let pauses = PauseAllowance::default();
    wait_until("the game gets there", || {
        if title().ends_with("Paused") {
            pauses.spend();
            resume();
        }
        let is_there = is_done();
        if !is_there {
            step();
        }
        is_there
    });
}
