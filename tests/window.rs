//! The real window, with real keys, on a private X server. Needs Xvfb, openbox, xdotool, xprop and setxkbmap.
#![cfg(target_os = "linux")]

mod common;

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use common::{Dice, Home, Output, PROGRAM, PauseAllowance, Process, number_from_env, sleep_ms, wait_until};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

const MODERN: &[&str] = &["play", "--rules", "modern"];

struct Desktop {
    display: String,
    /// The server first.
    programs: Vec<Process>,
    home: Home,
}

impl Desktop {
    fn new(screen: &str, home: Home) -> Self {
        let args = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", screen];
        let mut server = Process::start(Command::new("Xvfb").args(args).stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        let mut desktop = Self { display: format!(":{number}"), programs: vec![server], home };
        let manager = Process::start(desktop.command("openbox").stdout(Stdio::null()).stderr(Stdio::null()));
        desktop.programs.push(manager);
        wait_until("openbox is ready", || !desktop.xdotool("get_num_desktops").is_empty());
        desktop
    }

    fn usual() -> Self {
        Self::new("1920x1080x24", Home::new())
    }

    fn command(&self, program: &str) -> Command {
        let mut command = self.home.command(program);
        command.env("DISPLAY", &self.display).env("HOME", &self.home.root);
        command
    }

    fn xdotool(&self, line: &str) -> String {
        let mut command = self.command("xdotool");
        command.args(line.split(' '));
        Output::of(command, "").stdout.trim().into()
    }

    fn open(&self, args: &[&str]) -> Window<'_> {
        self.show(self.command(PROGRAM).args(args))
    }

    fn show(&self, command: &mut Command) -> Window<'_> {
        let process = Process::start(command);
        let mut window = Window { desktop: self, process, id: String::new(), pauses: PauseAllowance::default() };
        wait_until("the window opens", || {
            // Openbox overlooks a window that came while it was starting, until some other event wakes it.
            self.xdotool("set_num_desktops 1");
            window.id =
                self.xdotool(&format!("search --all --onlyvisible --pid {} --name Ochimono", window.process.0.id()));
            !window.id.is_empty()
        });
        window.focus();
        window
    }
}

impl Drop for Desktop {
    /// A server that is asked to end removes its socket.
    fn drop(&mut self) {
        self.programs.truncate(1);
        self.programs[0].signal("TERM");
        self.programs[0].0.wait().ok();
    }
}

struct Window<'a> {
    desktop: &'a Desktop,
    process: Process,
    id: String,
    pauses: PauseAllowance,
}

impl Window<'_> {
    fn focus(&self) {
        let (activate, desktop) = (format!("windowactivate {}", self.id), self.desktop);
        wait_until("it has the focus", || {
            desktop.xdotool(&activate).is_empty() && desktop.xdotool("getwindowfocus") == self.id
        });
    }

    fn shows(&self, part: &str) -> bool {
        self.desktop.xdotool(&format!("getwindowname {}", self.id)).contains(part)
    }

    fn wait_for(&self, part: &str) {
        wait_until(part, || self.shows(part));
    }

    fn size(&self) -> (u32, u32) {
        let text = self.desktop.xdotool(&format!("getwindowgeometry {}", self.id));
        let (width, height) = text.rsplit(' ').next().unwrap().split_once('x').unwrap();
        (width.parse().unwrap(), height.parse().unwrap())
    }

    fn position(&self) -> (u32, u32) {
        let text = self.desktop.xdotool(&format!("getwindowgeometry {}", self.id));
        let (x, y) = text.split_whitespace().find_map(|word| word.split_once(',')).unwrap();
        (x.parse().unwrap(), y.parse().unwrap())
    }

    /// Whether nearly every row has more than one colour on the screen.
    fn is_painted(&self) -> bool {
        let (connection, _) = x11rb::connect(Some(&self.desktop.display)).unwrap();
        let ((width, height), id) = (self.size(), self.id.parse().unwrap());
        let request = connection.get_image(ImageFormat::Z_PIXMAP, id, 0, 0, width as u16, height as u16, 0xFF_FFFF);
        let Ok(image) = request.unwrap().reply() else { return false };
        let painted = image.data.chunks(4 * width as usize).filter(|row| row[4..] != row[..row.len() - 4]);
        painted.count() > height as usize * 9 / 10
    }

    /// A key is lost if openbox takes the focus just then, so it is pressed again after a while.
    fn press_until(&self, key: &str, is_done: impl Fn() -> bool) {
        wait_until(key, || self.press_and_watch(key, &is_done));
    }

    /// Says whether it is done within about a second.
    fn press_and_watch(&self, key: &str, is_done: impl Fn() -> bool) -> bool {
        self.focus();
        self.desktop.xdotool(&format!("key {key}"));
        (0..20).any(|_| {
            sleep_ms(50);
            is_done()
        })
    }

    /// Waits for the pause, and ends it.
    fn resume(&self) {
        self.wait_for("Paused");
        self.press_until("Return", || !self.shows("Paused"));
    }

    /// Says whether the game had paused.
    fn resume_if_paused(&self) -> bool {
        let is_paused = self.shows("Paused");
        if is_paused {
            self.pauses.spend();
            self.resume();
        }
        is_paused
    }

    /// Repeats an xdotool command, and resumes the game if it pauses.
    fn play_until(&self, keys: &str, is_done: impl Fn() -> bool) {
        wait_until("the game gets there", || {
            self.resume_if_paused();
            let is_there = is_done();
            if !is_there {
                self.desktop.xdotool(keys);
            }
            is_there
        });
    }

    /// Returns when the game has been left alone for a second and a half without pausing.
    fn see_it_run(&self) {
        loop {
            sleep_ms(1500);
            let had_paused = self.resume_if_paused();
            if !had_paused {
                return;
            }
        }
    }

    fn drop_pieces(&self, total: usize) {
        self.play_until("key space", || self.desktop.home.saved_locks().len() >= total);
    }

    fn top_out(&self) {
        self.play_until("key space", || self.shows("Game Over"));
    }
}

#[test]
fn classic_goes_from_the_title_through_pause_and_game_over_to_a_restart() {
    let desktop = Desktop::usual();
    let window = desktop.open(&[]);
    window.press_until("Return", || window.shows("Ochimono - Classic - 0"));
    assert_eq!(window.size(), (1280, 800));
    window.press_until("space", || window.shows(" - Paused"));
    window.resume();
    window.play_until("keydown Down sleep 0.5 keyup Down", || window.shows(" - Game Over"));
    desktop.home.verified_history(1);
    window.press_until("space", || window.shows("Classic - 0") && !window.shows("Game Over"));
}

#[test]
fn the_window_fits_a_small_laptop_whatever_size_was_saved() {
    let desktop = Desktop::new("1366x768x24", Home::new());
    for settings in ["", "[window]\nwidth = 3000\nheight = 2000\n"] {
        desktop.home.write("settings.toml", settings);
        let (width, height) = desktop.open(&[]).size();
        assert!(width <= 1366 && (600..745).contains(&height), "{width}x{height}");
    }
}

#[test]
fn the_window_comes_back_where_it_was_left_if_that_is_on_the_screen() {
    let desktop = Desktop::usual();
    let setting = |key: &str| desktop.home.run(&["settings"], "").json()["window"][key].clone();
    let window = desktop.open(&[]);
    desktop.xdotool(&format!("windowmove {} 100 60", window.id));
    wait_until("the place is saved", || setting("x") == 100);
    let moved = window.position();
    drop(window);
    let window = desktop.open(&[]);
    wait_until("it is in the same place", || window.position() == moved);

    desktop.xdotool("mousemove 300 70 click --repeat 2 --delay 30 1");
    wait_until("a double click on the title bar is saved", || setting("maximized") == true);
    drop(window);
    let window = desktop.open(&[]);
    wait_until("it is maximised", || window.size().0 == 1920);
    assert_eq!(setting("x"), 100);
    drop(window);

    desktop.home.write("settings.toml", "[window]\nx = 2500\ny = 60\n");
    assert!((310..335).contains(&desktop.open(&[]).position().0), "it is not in the middle");
}

#[test]
fn a_still_screen_is_painted_at_the_start_and_after_it_was_minimised() {
    let desktop = Desktop::usual();
    desktop.home.write("settings.toml", "[display]\nscenery = 'still'");
    let window = desktop.open(&[]);
    wait_until("it is painted", || window.is_painted());
    desktop.xdotool(&format!("windowminimize {}", window.id));
    wait_until("it is hidden", || !window.is_painted());
    window.focus();
    wait_until("it is painted again", || window.is_painted());
}

#[test]
fn it_plays_on_a_screen_with_ten_bits_a_colour() {
    let desktop = Desktop::new("1024x800x30", Home::new());
    desktop.open(MODERN).drop_pieces(2);
}

#[test]
fn caps_lock_pauses_where_the_system_maps_it_to_escape() {
    const CAPS_LOCK: &str = "66";
    let desktop = Desktop::usual();
    let window = desktop.open(MODERN);
    // The server gives xdotool's keyboard the layout only once that has typed.
    window.drop_pieces(1);
    assert!(desktop.command("setxkbmap").args(["-option", "caps:escape"]).status().unwrap().success());
    window.see_it_run();
    window.press_until(CAPS_LOCK, || window.shows("Paused"));
    window.press_until(CAPS_LOCK, || !window.shows("Paused"));
}

#[test]
fn quitting_does_not_wait_for_a_sound_device_that_hangs() {
    let desktop = Desktop::usual();
    // Opening a pipe that nobody reads never returns.
    let pipe = desktop.home.path("sound");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut window = desktop
        .show(desktop.command(PROGRAM).args(MODERN).env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", pipe));
    window.drop_pieces(2);
    window.process.signal("TERM");
    wait_until("it has quit", || window.process.0.try_wait().unwrap().is_some_and(|status| status.success()));
}

#[test]
fn the_window_grows_with_the_desktops_scale() {
    let desktop = Desktop::new("3840x2160x24", Home::new());
    for (dpi, size) in [(120, (1600, 1000)), (144, (1920, 1200)), (192, (2560, 1600))] {
        let setting = format!("Xft.dpi:\t{dpi}");
        let args = ["-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", &setting];
        assert!(desktop.command("xprop").args(args).status().unwrap().success());
        assert_eq!(desktop.open(&[]).size(), size);
    }
}

#[test]
fn losing_the_focus_pauses_and_releases_the_keys() {
    let desktop = Desktop::usual();
    let window = desktop.open(&["play", "--rules", "modern", "--pieces", "OOOOOOOO"]);
    window.see_it_run();
    desktop.xdotool("keydown Left sleep 0.3");
    let _other = desktop.open(&[]);
    window.wait_for("Paused");
    desktop.xdotool("keyup Left");
    window.resume();
    window.drop_pieces(2);
    assert_eq!(desktop.home.saved_locks().last().unwrap()["cells"][0][0], 4);
}

#[test]
fn a_stopped_process_wakes_up_paused() {
    let desktop = Desktop::usual();
    let window = desktop.open(MODERN);
    window.drop_pieces(1);
    window.see_it_run();
    window.process.signal("STOP");
    sleep_ms(1000);
    window.process.signal("CONT");
    window.wait_for("Paused");
}

#[test]
fn a_killed_game_resumes() {
    let desktop = Desktop::usual();
    desktop.open(MODERN).drop_pieces(3);
    let (saved, window) = (desktop.home.saved_locks(), desktop.open(&["resume"]));
    window.resume();
    window.top_out();
    let game = desktop.home.verified_history(1).remove(0);
    let outcome = desktop.home.outcome_of(game["replay"].as_str().unwrap().as_ref()).unwrap();
    assert!(outcome["locks"].as_array().unwrap().starts_with(&saved));
}

#[test]
fn two_copies_at_once_keep_both_games() {
    let desktop = Desktop::usual();
    let first = desktop.open(MODERN);
    first.drop_pieces(2);
    let second = desktop.open(MODERN);
    second.top_out();
    first.resume();
    first.top_out();
    desktop.home.verified_history(2);
}

#[test]
fn a_record_set_from_a_read_only_folder_survives_a_kill() {
    let (desktop, folder) = (Desktop::new("1920x1080x24", Home::of_release(1)), Home::new());
    std::fs::set_permissions(&folder.root, PermissionsExt::from_mode(0o555)).unwrap();
    let window = desktop.show(desktop.command(PROGRAM).args(MODERN).current_dir(&folder.root));
    window.top_out();
    wait_until("the game is listed", || desktop.home.history().len() == 8);
    drop(window);
    let _again = desktop.open(&[]);
    assert_eq!(desktop.home.verified_history(8)[7]["ranked"], true);
    assert!(folder.files("").is_empty());
}

/// `OCHIMONO_KILLS` says how often.
#[test]
fn kills_at_random_moments_lose_no_stored_game() {
    let (desktop, mut dice) = (Desktop::usual(), Dice::new(1));
    for _ in 0..number_from_env("OCHIMONO_KILLS", 3) {
        let (window, home) = (desktop.open(MODERN), &desktop.home);
        let keys = "key --repeat 60 --delay 20 space space Return".split(' ');
        let typist = Process::start(desktop.command("xdotool").args(keys));
        sleep_ms(dice.below(2500));
        let (history, replays) = (home.history(), home.files("replays"));
        drop((window, typist));
        desktop.xdotool("keyup space keyup Return");
        assert!(home.history().starts_with(&history) && replays.iter().all(|replay| replay.exists()));
        for replay in home.files("unfinished") {
            // This panics if the replay is damaged.
            home.outcome_of(&replay);
        }
    }
    let _again = desktop.open(&[]);
    let is_over = |replay: &&std::path::PathBuf| {
        desktop.home.outcome_of(replay).is_some_and(|game| game["final"]["over"] == true)
    };
    wait_until("every finished game has its line", || {
        desktop.home.history().len() == desktop.home.files("replays").iter().filter(is_over).count()
    });
    desktop.home.verified_history(desktop.home.history().len());
}

#[test]
fn a_window_hosts_a_computer_that_joins_by_address_and_both_keep_the_same_replay() {
    let desktop = Desktop::usual();
    let address = std::net::UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let window = desktop.open(&["host", "--listen", &address, "--goal", "1", "--name", "Aki"]);
    window.wait_for("Room");
    let (guest, record) = (Home::new(), desktop.home.path("guest.ochi"));
    let outcome = std::thread::scope(|scope| {
        let joining = scope.spawn(|| guest.run(&["join", &address, "--as", "cpu:1", "--record", &record], ""));
        window.press_until("Return", || window.shows("Online"));
        wait_until("the host tops out", || desktop.xdotool("key space").is_empty() && window.shows("Game Over"));
        joining.join().unwrap().json()
    });
    assert_eq!((&outcome["wins"], &outcome["seat"]), (&serde_json::json!([0, 1]), &serde_json::json!(1)));
    let game = desktop.home.verified_history(1).remove(0);
    assert_eq!(game["players"], serde_json::json!(["Aki", "cpu:1"]));
    assert!(std::fs::read(game["replay"].as_str().unwrap()).unwrap() == desktop.home.read("guest.ochi"));
}

#[test]
fn no_network_socket_is_open_before_a_room_is_or_after_it() {
    let desktop = Desktop::usual();
    // On a busy machine a key can be lost or repeated, and lead elsewhere. Then a new window tries again.
    wait_until("a room has been opened and left", || {
        let window = desktop.open(&[]);
        desktop.xdotool("key --delay 100 Right Right Right Return Up Return Up");
        assert_eq!(network_sockets(&window.process), 0);
        let is_in_room = window.press_and_watch("Return", || window.shows("Room"));
        if is_in_room {
            assert_eq!(network_sockets(&window.process), 1);
            window.press_until("Escape", || !window.shows("Room"));
            wait_until("the socket is closed", || network_sockets(&window.process) == 0);
        }
        is_in_room
    });
}

fn network_sockets(process: &Process) -> usize {
    let table = ["udp", "udp6", "tcp", "tcp6"]
        .map(|kind| std::fs::read_to_string(format!("/proc/net/{kind}")).unwrap_or_default());
    let open = std::fs::read_dir(format!("/proc/{}/fd", process.0.id())).unwrap();
    let inodes = open.filter_map(|file| {
        Some(std::fs::read_link(file.ok()?.path()).ok()?.to_str()?.strip_prefix("socket:[")?.replace(']', ""))
    });
    inodes.filter(|inode| table.concat().lines().any(|line| line.split_whitespace().nth(9) == Some(inode))).count()
}
