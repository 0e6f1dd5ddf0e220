//! Rounds of random input on every screen, each followed by a check that no key is stuck and no game lost.
//!
//! `OCHIMONO_ENDURANCE_SECONDS` and `OCHIMONO_ENDURANCE_SEED` vary it.

use std::collections::HashSet;
use std::ffi::c_int;
use std::time::Instant;

use sdl2::sys::{SDL_EventType::*, SDL_GameControllerButton::*, *};

use crate::common::{Dice, Home, number_from_env, sleep_ms, wait_until};
use crate::hands::*;

const ALL_GAMES: &str = "@title.all_games Return";
const CONTROLS: &str = "@title.settings Return @setting.bindings Return";
const REPLAYS: &str = "@title.replays Return";
/// The way to each from the title.
const MENUS: [&str; 14] = [
    "@mode.versus Return @online.enter Return",
    "@mode.versus Return @online.enter Return @online.open Return",
    "@mode.versus Return",
    "@title.learn Return Return",
    "@title.learn Return PageDown Return",
    "@title.make Return Return",
    "@title.make Return Right Return",
    "@title.settings Return",
    "@title.settings Return @setting.handling Return",
    "@title.settings Return @setting.handling Return @setting.das_ms Return",
    CONTROLS,
    REPLAYS,
    "@title.records Return",
    ALL_GAMES,
];
/// The ways to screens that need a stored game, or that may look like one of those above.
const FURTHER_SCREENS: [&str; 6] = [
    "@title.replays Return N",
    "@title.replays Return E",
    "@title.learn Return PageUp PageUp Return",
    "@title.daily Return",
    "@mode.practice Return",
    "@mode.versus Return Return",
];
const HELD_KEYS: [&str; 4] = ["Left", "Right", "Down", "X"];
const HELD_BUTTONS: [SDL_GameControllerButton; 3] =
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_LEFTSHOULDER];
const TAPPED_KEYS: [&str; 12] = ["Left", "Right", "Up", "Down", "Escape", "C", "U", "H", "T", "Z", "R", "F11"];
const TAPPED_BUTTONS: [SDL_GameControllerButton; 3] =
    [SDL_CONTROLLER_BUTTON_B, SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_BUTTON_DPAD_UP];

fn key(name: &str) -> SDL_Scancode {
    let name = std::ffi::CString::new(name).unwrap();
    // SAFETY: this only looks the name up in a table.
    unsafe { SDL_GetScancodeFromName(name.as_ptr()) }
}

/// Words are keys to tap, and `@title.records` goes to the menu row whose text has that key.
fn keys(steps: &str) {
    for step in steps.split_whitespace() {
        match step.strip_prefix('@') {
            Some(row) => go_to_row(row),
            None => tap(key(step)),
        }
    }
}

fn go_home() {
    wait_until("the title shows", || {
        lose_focus();
        keys(if title().ends_with("Paused") { "PageDown Return" } else { "Escape" });
        selected_row() == "title.quit"
    });
}

fn resume() {
    keys("@pause.resume Return");
    sleep_ms(1000);
}

struct Monkey<'a> {
    home: &'a Home,
    dice: Dice,
    pad: c_int,
    steps: u64,
}

impl Monkey<'_> {
    /// What can happen in the middle of a game without ending it.
    fn fidget(&mut self) {
        let (x, y, down) = (self.dice.below(1000) as i32, self.dice.below(1000) as i32, self.dice.below(3) > 0);
        match self.dice.below(12) {
            0 => resize(200 + x, 300 + y),
            1 => lose_focus(),
            2 => {
                let pad = self.pad;
                on_main(move || unsafe { SDL_JoystickDetachVirtual(pad) });
                self.pad = plug();
            }
            3 => tilt(self.pad, 0, ((x - 500) * 65) as i16),
            4..7 => hold(self.pad, self.dice.pick(&HELD_BUTTONS), down),
            _ => set_key(key(self.dice.pick(&HELD_KEYS)), down),
        }
        self.steps += 1;
    }

    fn let_go(&self) {
        HELD_KEYS.into_iter().for_each(|name| set_key(key(name), false));
        tilt(self.pad, 0, 0);
        HELD_BUTTONS.into_iter().for_each(|button| hold(self.pad, button, false));
    }

    /// Anything but Quit, which is the title's last row: so clicks stay in the upper half, and Enter near the top.
    fn meddle(&mut self) {
        let (x, y) = (self.dice.below(1000) as i32, self.dice.below(1000) as i32);
        match self.dice.below(20) {
            0 => press(self.pad, self.dice.pick(&TAPPED_BUTTONS)),
            1 => push(SDL_MOUSEBUTTONDOWN, move |event| unsafe {
                let (mut width, mut height) = (0, 0);
                SDL_GetWindowSize(window(), &raw mut width, &raw mut height);
                (event.button.button, event.button.x, event.button.y) = (1, x * width / 1000, y * height / 2000);
            }),
            2 => push(SDL_MOUSEMOTION, move |event| (event.motion.state, event.motion.x, event.motion.y) = (1, x, y)),
            3 => push(SDL_MOUSEWHEEL, move |event| event.wheel.y = x - 500),
            4..6 => {
                self.let_go();
                keys(&format!("PageUp PageUp {}Return", "Down ".repeat(x as usize % 7)));
            }
            6..9 => keys(&"Space ".repeat(x as usize % 8)),
            9..14 => return self.fidget(),
            _ => keys(self.dice.pick(&TAPPED_KEYS)),
        }
        self.steps += 1;
    }

    fn meddle_and_go_home(&mut self, steps: u64) {
        (0..steps).for_each(|_| self.meddle());
        self.let_go();
        go_home();
    }

    fn reset_controls(&self) {
        keys(CONTROLS);
        keys("@bind.reset Return Return @bind.scheme Right @bind.reset Return Return");
        go_home();
    }

    /// Each way leads to a screen of its own.
    fn check_menus(&self) {
        let visit = |way: &str| {
            keys(way);
            resize(1200, 600);
            sleep_ms(100);
            let middle = middle();
            go_home();
            middle
        };
        assert_eq!(MENUS.into_iter().chain([""]).map(visit).collect::<HashSet<_>>().len(), MENUS.len() + 1);
    }

    /// After any fidgeting, a piece that is left alone comes down in the middle. Ends on the game's result.
    fn check_for_stuck_keys(&mut self) {
        self.reset_controls();
        keys("2");
        for _ in 0..3 {
            set_key(key("Left"), true);
            (0..6).for_each(|_| self.fidget());
            lose_focus();
            self.let_go();
            if title().ends_with("Paused") {
                resume();
            }
        }
        let (home, games) = (self.home, self.home.history().len());
        // The piece in play has been fidgeted with.
        let untouched = home.saved_locks().len() + 1;
        let drop = || {
            sleep_ms(60);
            keys("Space");
        };
        play_until(drop, resume, || title().ends_with("Game Over"));
        let game = home.verified_history(games + 1).remove(games);
        let outcome = home.outcome_of(game["replay"].as_str().unwrap().as_ref()).unwrap();
        let locks = &outcome["locks"].as_array().unwrap()[untouched..];
        let mut columns = locks.iter().flat_map(|lock| lock["cells"].as_array().unwrap()).map(|cell| cell[0].as_i64());
        assert!(!locks.is_empty() && columns.all(|x| (3..=6).contains(&x.unwrap())), "a key is stuck");
        sleep_ms(600);
    }

    /// Meddling may have emptied the list, and `history` gives a deleted replay's path in the trash.
    fn restore_deleted_replays(&self) {
        for file in std::fs::read_dir(self.home.root.join("trash")).into_iter().flatten().flatten() {
            std::fs::rename(file.path(), self.home.root.join("replays").join(file.file_name())).unwrap();
        }
    }

    fn round(&mut self, steps: u64) {
        let stored = self.home.history();
        self.check_menus();
        self.check_for_stuck_keys();
        keys(self.dice.pick(&["", "@result.watch Return", "@result.review Return"]));
        self.meddle_and_go_home(steps);
        for way in MENUS.into_iter().chain(FURTHER_SCREENS) {
            keys(way);
            self.meddle_and_go_home(steps);
        }
        self.restore_deleted_replays();
        keys(REPLAYS);
        // The list and the file are read on another thread.
        wait_until("a replay opens", || {
            keys("PageDown Return");
            title().ends_with("Replay")
        });
        self.meddle_and_go_home(steps);
        for _ in 0..3 {
            let [rules, mode] = [7, 6].map(|choices| "Right ".repeat(self.dice.below(choices) as usize));
            keys(&format!("{ALL_GAMES} @choose.rules {rules} @choose.mode {mode} Return"));
            assert_ne!(title(), "Ochimono");
            self.meddle_and_go_home(3 * steps);
        }
        self.restore_deleted_replays();
        assert!(self.home.history().starts_with(&stored));
    }
}

pub fn run(home: &Home) {
    let seconds = number_from_env("OCHIMONO_ENDURANCE_SECONDS", 0);
    let dice = Dice::new(number_from_env("OCHIMONO_ENDURANCE_SEED", 1));
    let mut monkey = Monkey { home, dice, pad: plug(), steps: 0 };
    let start = Instant::now();
    go_home();
    for round in 1.. {
        monkey.round(if seconds == 0 { 6 } else { 40 });
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let memory = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap_or_default().trim();
        let (elapsed, steps) = (start.elapsed().as_secs(), monkey.steps);
        println!("round {round}: {elapsed} s, {steps} steps, {} games, {memory}", home.history().len());
        if elapsed >= seconds {
            break;
        }
    }
    home.verified_history(home.history().len());
}
