//! Runs the built program as a player would, in a home of its own.

// Each test program uses its own part of this.
#![allow(dead_code)]

use std::cell::Cell;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_ochimono");
/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Runs the program with no display, in a fresh home.
pub fn run(args: &[&str], stdin: impl AsRef<[u8]>) -> Output {
    Home::new().run(args, stdin)
}

#[derive(Debug)]
pub struct Output {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn of(mut command: Command, stdin: impl AsRef<[u8]>) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref().to_vec());
        // The program may refuse its input without reading all of it.
        std::thread::spawn(move || pipe.write_all(&stdin));
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// The result of a run that must have succeeded.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        serde_json::from_str(&self.stdout).expect("the output is one JSON value")
    }

    /// Exit code 2, no result, and a message with all of these in it.
    #[track_caller]
    pub fn assert_refused(&self, parts: &[&str]) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(2), ""), "expected {parts:?}: {}", self.stderr);
        self.assert_says(parts);
    }

    #[track_caller]
    pub fn assert_says(&self, parts: &[&str]) {
        assert!(parts.iter().all(|part| self.stderr.contains(part)), "expected {parts:?} in: {}", self.stderr);
    }
}

/// Killed when dropped.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }

    pub fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status().unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// A folder for the player's files.
pub struct Home {
    pub root: PathBuf,
    _owned: Option<TempDir>,
}

impl Home {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { root: folder.path().into(), _owned: Some(folder) }
    }

    /// A folder that exists already, and is not removed afterwards.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), _owned: None }
    }

    /// With the files that this release wrote.
    pub fn of_release(release: u32) -> Self {
        let (home, source) = (Self::new(), in_project(&format!("tests/fixtures/v{release}")));
        for file in files_under(&source) {
            home.write(file.strip_prefix(&source).unwrap(), fs::read(&file).unwrap());
        }
        home
    }

    pub fn path(&self, name: &str) -> String {
        self.root.join(name).to_str().unwrap().into()
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.root.join(name)).unwrap()
    }

    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        files_under(&self.root.join(folder))
    }

    /// A command that finds no display, no sound device and none of the real player's files.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("OCHIMONO_HOME", &self.root).env("XDG_RUNTIME_DIR", &self.root).env("SDL_AUDIODRIVER", "dummy");
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "DBUS_SESSION_BUS_ADDRESS", "LANGUAGE"] {
            command.env_remove(name);
        }
        command.env("LC_ALL", "C.UTF-8").env("OCHIMONO_NETWORK", "loopback");
        command
    }

    pub fn run(&self, args: &[&str], stdin: impl AsRef<[u8]>) -> Output {
        let mut command = self.command(PROGRAM);
        command.args(args);
        Output::of(command, stdin)
    }

    pub fn history(&self) -> Vec<Value> {
        self.run(&["history"], "").json()["games"].as_array().unwrap().clone()
    }

    /// A replay's outcome. None if a running game has just moved it, or not yet begun it.
    pub fn outcome_of(&self, replay: &Path) -> Option<Value> {
        let output = self.run(&["verify", "-"], fs::read(replay).ok()?);
        (!output.stderr.contains("before its game begins")).then(|| output.json())
    }

    /// The locks that the latest unfinished game has on disk.
    pub fn saved_locks(&self) -> Vec<Value> {
        let outcome = self.files("unfinished").last().and_then(|file| self.outcome_of(file));
        outcome.map_or(Vec::new(), |outcome| outcome["locks"].as_array().unwrap().clone())
    }

    /// Waits until exactly this many games are filed, and checks each one's replay against its line.
    pub fn verified_history(&self, games: usize) -> Vec<Value> {
        let is_filed = |game: &Value| Path::new(game["replay"].as_str().unwrap()).exists();
        wait_until("the games are filed", || self.history().into_iter().filter(is_filed).count() >= games);
        let history = self.history();
        assert_eq!(history.len(), games);
        for game in &history {
            let end = &self.run(&["verify", game["replay"].as_str().unwrap()], "").json()["final"];
            assert_eq!(end["over"], true);
            ["score", "lines", "ms"].iter().for_each(|key| assert_eq!(end[key], game[key], "{key} of {game}"));
        }
        history
    }
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files at any depth, sorted.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

/// The first place where `actual` lacks what `expected` names. `{"between": [a, b]}` allows a range.
pub fn difference(expected: &Value, actual: &Value, path: &str) -> Option<String> {
    let holds = match (expected, actual) {
        (Value::Object(fields), Value::Number(number)) if fields.contains_key("between") => {
            (fields["between"][0].as_i64()..=fields["between"][1].as_i64()).contains(&number.as_i64())
        }
        (Value::Object(fields), Value::Object(found)) => {
            return fields.iter().find_map(|(key, value)| match found.get(key) {
                Some(found) => difference(value, found, &format!("{path}.{key}")),
                None => Some(format!("{path}.{key} is missing")),
            });
        }
        (Value::Array(items), Value::Array(found)) => {
            let mut pairs = items.iter().zip(found).enumerate();
            let first = pairs.find_map(|(index, (item, found))| difference(item, found, &format!("{path}[{index}]")));
            return first.or_else(|| difference(&items.len().into(), &found.len().into(), &format!("{path}'s length")));
        }
        _ => expected == actual,
    };
    (!holds).then(|| format!("{path}: expected {expected}, got {actual}"))
}

/// A busy machine can stall a game, which pauses it. A game that keeps pausing is at fault.
#[derive(Default)]
pub struct PauseAllowance(Cell<u32>);

impl PauseAllowance {
    pub fn spend(&self) {
        self.0.set(self.0.get() + 1);
        assert!(self.0.get() <= 2, "the game keeps pausing by itself");
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        sleep_ms(15);
    }
}

pub fn sleep_ms(ms: u64) {
    std::thread::sleep(Duration::from_millis(ms));
}

pub fn number_from_env(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} is {text:?}")))
}

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize]
    }
}

#[derive(PartialEq)]
pub struct Picture {
    pub size: (usize, usize),
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn from_png(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut samples).unwrap();
        let pixels = samples.chunks(info.color_type.samples()).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        Self { size: (info.width as usize, info.height as usize), pixels }
    }
}

/// The ways in which editors save the same text.
pub fn encodings(text: &str) -> [Vec<u8>; 4] {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text.replace('\n', "\r\n").into(), windows.clone().into()]
}
