//! Pads, sound and endurance through real SDL. Each case is a process, with the game on its main thread.

mod common;

use std::ffi::{CStr, c_int, c_void};
use std::process::ExitCode;
use std::sync::{Mutex, mpsc};
use std::time::Instant;

use common::{Dice, Home, PATIENCE, number_from_env, sleep_ms, wait_until};
use sdl2::sys::{SDL_EventType::*, SDL_GameControllerButton::*, SDL_Scancode::*, *};

/// A name, the sound driver, and what the player does.
type Case = (&'static str, &'static str, fn(&Home));
const CASES: [Case; 3] =
    [("pad_without_sound_device", "absent", pad), ("sound", "disk", sound), ("endurance", "dummy", endurance)];
static JOB: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);

fn main() -> ExitCode {
    if let Ok(name) = std::env::var("OCHIMONO_SDL_CASE") {
        std::thread::spawn(move || {
            let (case, home) =
                (CASES.iter().find(|case| case.0 == name).unwrap().2, std::env::var("OCHIMONO_HOME").unwrap());
            std::process::exit(std::panic::catch_unwind(|| case(&Home::at(home))).is_err().into())
        });
        // SAFETY: a watch may be added before SDL starts.
        unsafe { SDL_AddEventWatch(Some(serve), std::ptr::null_mut()) };
        ochimono::run(["ochimono".into()]);
        panic!("the game has ended by itself");
    }
    if std::env::args().any(|word| word == "--list") {
        return ExitCode::SUCCESS;
    }
    let (filter, mut counts) = (std::env::args().skip(1).find(|word| word.starts_with(char::is_alphabetic)), [0, 0]);
    for (name, audio, _) in CASES.into_iter().filter(|case| filter.as_ref().is_none_or(|part| case.0.contains(part))) {
        let home = Home::new();
        let mut command = home.command(std::env::current_exe().unwrap());
        command.envs([("OCHIMONO_SDL_CASE", name), ("SDL_AUDIODRIVER", audio), ("SDL_VIDEODRIVER", "dummy")]);
        command.env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1").env("SDL_DISKAUDIOFILE", home.path("sound.raw"));
        if let Some(display) = std::env::var_os("OCHIMONO_ENDURANCE_DISPLAY") {
            command.env("SDL_VIDEODRIVER", "x11").env("DISPLAY", display);
        }
        let has_failed = !command.status().unwrap().success();
        println!("test {name} ... {}", if has_failed { "FAILED" } else { "ok" });
        counts[usize::from(has_failed)] += 1;
    }
    println!("{} passed, {} failed", counts[0], counts[1]);
    ExitCode::from(counts[1])
}

unsafe extern "C" fn serve(_: *mut c_void, event: *mut SDL_Event) -> c_int {
    // SAFETY: SDL passes a valid event. Only the main thread's pump makes this kind.
    if unsafe { (*event).type_ } == SDL_POLLSENTINEL as u32 {
        let job = JOB.lock().unwrap().take();
        job.into_iter().for_each(|job| job());
    }
    1
}

/// Runs when the game next pumps its events, which is what makes the SDL calls below safe.
fn on_main<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> T {
    let (answer, answered) = mpsc::channel();
    *JOB.lock().unwrap() = Some(Box::new(move || _ = answer.send(job())));
    answered.recv_timeout(PATIENCE).expect("the game's loop runs")
}

/// Once the game has acted on all input so far.
fn title() -> String {
    (0..3).for_each(|_| on_main(|| ()));
    on_main(|| unsafe { CStr::from_ptr(SDL_GetWindowTitle(window())).to_string_lossy().into() })
}

fn window() -> *mut SDL_Window {
    (1..100).map(|id| unsafe { SDL_GetWindowFromID(id) }).find(|window| !window.is_null()).unwrap()
}

fn push(kind: SDL_EventType, fill: impl FnOnce(&mut SDL_Event) + Send + 'static) {
    on_main(move || unsafe {
        let mut event: SDL_Event = std::mem::zeroed();
        event.type_ = kind as u32;
        fill(&mut event);
        SDL_PushEvent(&raw mut event);
    });
}

fn tap(key: SDL_Scancode) {
    [SDL_KEYDOWN, SDL_KEYUP].into_iter().for_each(|kind| push(kind, move |event| event.key.keysym.scancode = key));
}

/// The pad's place among the devices.
fn plug() -> c_int {
    on_main(|| unsafe { SDL_JoystickAttachVirtual(SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0) })
}

fn hold(pad: c_int, button: SDL_GameControllerButton, down: bool) {
    title();
    on_main(move || unsafe {
        SDL_JoystickSetVirtualButton(
            SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(pad)),
            button as c_int,
            down.into(),
        );
        SDL_JoystickUpdate();
    });
    // Longer than the bounce guard.
    sleep_ms(25);
}

fn tilt(pad: c_int, axis: c_int, travel: i16) {
    on_main(move || unsafe {
        SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(pad)), axis, travel);
        SDL_JoystickUpdate();
    });
}

fn press(pad: c_int, button: SDL_GameControllerButton) {
    [true, false].into_iter().for_each(|down| hold(pad, button, down));
}

/// A busy machine pauses the game, so this resumes it.
fn play_until(mut step: impl FnMut(), resume: impl Fn(), is_done: impl Fn() -> bool) {
    wait_until("the game gets there", || {
        is_done() || {
            if title().ends_with("Paused") {
                resume()
            } else {
                step()
            };
            false
        }
    });
}

fn pad(home: &Home) {
    let pad = plug();
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_A].into_iter().for_each(|button| press(pad, button));
    wait_until("the game starts", || title().contains("Modern"));
    hold(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
    on_main(move || unsafe { SDL_JoystickDetachVirtual(pad) });
    wait_until("unplugging pauses", || title().ends_with("Paused"));
    let pad = plug();
    let (drop, resume) = (|| press(pad, SDL_CONTROLLER_BUTTON_DPAD_UP), || press(pad, SDL_CONTROLLER_BUTTON_A));
    play_until(drop, resume, || home.saved_locks().len() >= 2);
    assert!(home.saved_locks()[1]["cells"][0][0].as_i64() >= Some(3), "left is stuck");
    play_until(drop, resume, || title().ends_with("Game Over"));
    home.verified_history(1);
}

fn sound(home: &Home) {
    let levels = || -> Vec<u16> {
        let bytes = std::fs::read(home.path("sound.raw")).unwrap_or_default();
        bytes.as_chunks().0.iter().map(|&sample| i16::from_ne_bytes(sample).unsigned_abs()).collect()
    };
    let is_quiet = || levels().iter().rev().take(24_000).all(|&level| level == 0);
    let resume = || tap(SDL_SCANCODE_RETURN);
    title();
    sleep_ms(300);
    assert!(is_quiet(), "the title has music");
    tap(SDL_SCANCODE_DOWN);
    wait_until("an effect sounds", || levels().iter().any(|&level| level > 500));
    wait_until("the effect ends", is_quiet);
    tap(SDL_SCANCODE_RETURN);
    play_until(|| (), resume, || levels().iter().filter(|&&level| level > 300).count() > 48_000);
    assert!(levels().iter().all(|&level| level < 31_000), "it clips");
    tap(SDL_SCANCODE_P);
    wait_until("a pause stops the music", is_quiet);
    play_until(|| (), resume, || !is_quiet() && !title().ends_with("Paused"));
    tap(SDL_SCANCODE_M);
    play_until(|| tap(SDL_SCANCODE_X), resume, is_quiet);
    assert!(!title().ends_with("Game Over"), "M does not mute");
}

/// `OCHIMONO_ENDURANCE_SECONDS` and `OCHIMONO_ENDURANCE_SEED` vary it.
fn endurance(_: &Home) {
    let keys = [
        SDL_SCANCODE_LEFT,
        SDL_SCANCODE_RIGHT,
        SDL_SCANCODE_UP,
        SDL_SCANCODE_DOWN,
        SDL_SCANCODE_ESCAPE,
        SDL_SCANCODE_C,
        SDL_SCANCODE_U,
        SDL_SCANCODE_H,
        SDL_SCANCODE_T,
        SDL_SCANCODE_X,
        SDL_SCANCODE_R,
        SDL_SCANCODE_F11,
    ];
    let buttons = [SDL_CONTROLLER_BUTTON_B, SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_BUTTON_DPAD_UP];
    let (mut dice, pad) = (Dice::new(number_from_env("OCHIMONO_ENDURANCE_SEED", 1)), plug());
    let (start, mut reports) = (Instant::now(), 0);
    while start.elapsed().as_secs() < number_from_env("OCHIMONO_ENDURANCE_SECONDS", 5) {
        let (x, y) = (dice.below(1000) as i32, dice.below(1000) as i32);
        match dice.below(26) {
            0 => on_main(move || unsafe { SDL_SetWindowSize(window(), 200 + x, 300 + y) }),
            1 => {
                push(SDL_WINDOWEVENT, |event| event.window.event = SDL_WindowEventID::SDL_WINDOWEVENT_FOCUS_LOST as u8)
            }
            2 => press(pad, dice.pick(&buttons)),
            // Quit is the title's last row, so clicks stay in the upper half, and Enter on the other rows.
            3 => push(SDL_MOUSEBUTTONDOWN, move |event| unsafe {
                let (mut width, mut height) = (0, 0);
                SDL_GetWindowSize(window(), &raw mut width, &raw mut height);
                (event.button.button, event.button.x, event.button.y) = (1, x * width / 1000, y * height / 2000);
            }),
            4..7 => {
                tap(SDL_SCANCODE_PAGEUP);
                (0..x % 7).for_each(|_| tap(SDL_SCANCODE_DOWN));
                tap(SDL_SCANCODE_RETURN);
            }
            7..10 => (0..x % 12).for_each(|_| tap(SDL_SCANCODE_SPACE)),
            10..12 => {
                tap(SDL_SCANCODE_PAGEDOWN);
                (0..=x % 7).for_each(|_| tap(SDL_SCANCODE_UP));
                tap(SDL_SCANCODE_RETURN);
            }
            12 => push(SDL_MOUSEMOTION, move |event| (event.motion.state, event.motion.x, event.motion.y) = (1, x, y)),
            13 => push(SDL_MOUSEWHEEL, move |event| event.wheel.y = x - 500),
            14 => [(x - 500) * 65, 0].into_iter().for_each(|travel| tilt(pad, y % 2, travel as i16)),
            _ => tap(dice.pick(&keys)),
        }
        title();
        if start.elapsed().as_secs() >= 30 * reports {
            let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
            status
                .lines()
                .filter(|line| line.starts_with("VmRSS"))
                .for_each(|line| println!("{} s: {line}", 30 * reports));
            reports += 1;
        }
    }
}
