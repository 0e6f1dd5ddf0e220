//! A child process that does not outlive the game.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use crate::util::processor::process_time;
use crate::util::text::{printable, quote};

/// The bytes at the end of its standard error that are kept.
const TAIL_KEPT: usize = 300;

/// Splits a command line as a shell would, but runs no shell. A file's own name is taken whole.
fn split_command(command: &str) -> Option<Vec<String>> {
    if Path::new(command).is_file() {
        return Some(vec![std::path::absolute(command).ok()?.to_string_lossy().into()]);
    }
    // The splitting would take the backslashes of a Windows path for escapes.
    let command = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
    shlex::split(&command).filter(|words| !words.is_empty())
}

/// The program's file name, without its folder or arguments.
pub fn program_name(command: &str) -> String {
    let program = split_command(command).map(|mut words| words.swap_remove(0)).unwrap_or_default();
    Path::new(&program).file_stem().unwrap_or_default().to_string_lossy().into()
}

pub struct Process {
    child: Child,
    /// The end of what it has written to standard error.
    error_tail: Arc<Mutex<Vec<u8>>>,
    error_reader: JoinHandle<io::Result<()>>,
    guard: system::KillOnExit,
}

impl Process {
    pub fn spawn(command_line: &str) -> Result<(Self, ChildStdin, ChildStdout)> {
        let blame = || format!("cannot start the bot {}", quote(command_line));
        let words = split_command(command_line).context("it is empty, or a quote is not closed").with_context(blame)?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let spawned = system::spawn(&mut command).map_err(|error| why_not_started(error, &words[0]));
        let (mut child, guard) = spawned.with_context(blame)?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let stderr = child.stderr.take().with_context(blame)?;
        let error_tail = Arc::default();
        let tail = Arc::clone(&error_tail);
        let error_reader = std::thread::spawn(move || keep_tail(stderr, &tail));
        let process = Self { child, error_tail, error_reader, guard };
        pipes.map(|(stdin, stdout)| (process, stdin, stdout)).with_context(blame)
    }

    /// Only the difference between two readings means anything.
    pub fn processor_time(&self) -> Duration {
        process_time(self.child.id())
    }

    /// Stops it and its children until [`Process::resume`]. On Windows it does nothing.
    pub fn suspend(&self) {
        system::set_running(&self.guard, false);
    }

    pub fn resume(&self) {
        system::set_running(&self.guard, true);
    }

    /// Gives it a moment to exit by itself.
    pub fn wait_briefly(&mut self) {
        for _ in 0..50 {
            let has_exited = !matches!(self.child.try_wait(), Ok(None));
            if has_exited && self.error_reader.is_finished() {
                return;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Its exit status and the end of its standard error, as far as it has them, to follow a message.
    pub fn last_words(&mut self) -> String {
        self.wait_briefly();
        let status = self.child.try_wait().ok().flatten().map(|status| format!(" ({status})"));
        let tail = self.error_tail.lock().map(|tail| String::from_utf8_lossy(&tail).into_owned()).unwrap_or_default();
        let said = printable(&tail, TAIL_KEPT).split_whitespace().collect::<Vec<_>>().join(" ");
        let said = (!said.is_empty()).then(|| format!("; its standard error ends: {said:?}"));
        status.into_iter().chain(said).collect()
    }
}

/// The system says "no such file" also of a script whose interpreter is missing.
fn why_not_started(error: io::Error, program: &str) -> anyhow::Error {
    if error.kind() == io::ErrorKind::NotFound && program.contains('/') && Path::new(program).is_file() {
        return anyhow!("the interpreter that it names is missing, or its first line ends in CRLF");
    }
    error.into()
}

fn keep_tail(mut stream: impl Read, tail: &Mutex<Vec<u8>>) -> io::Result<()> {
    let mut buffer = [0; 4096];
    loop {
        let length = stream.read(&mut buffer)?;
        if length == 0 {
            return Ok(());
        }
        let Ok(mut tail) = tail.lock() else { return Ok(()) };
        tail.extend(&buffer[..length]);
        let excess = tail.len().saturating_sub(TAIL_KEPT);
        tail.drain(..excess);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A watcher in the bot's process group. When its pipe closes, however the game has ended, it kills the group.
    pub struct KillOnExit(Child);

    pub fn spawn(command: &mut Command) -> io::Result<(Child, KillOnExit)> {
        let mut watcher = Command::new("/bin/sh");
        watcher
            .args(["-c", "trap '' HUP; read -r _; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let guard = KillOnExit(watcher.process_group(0).spawn()?);
        Ok((command.process_group(guard.0.id() as i32).spawn()?, guard))
    }

    /// If the game is killed meanwhile, the system wakes the group with a hang-up, which the watcher outlasts.
    pub fn set_running(guard: &KillOnExit, is_running: bool) {
        // SAFETY: the group is the watcher's, whose id stays taken until it is waited for.
        unsafe { libc::killpg(guard.0.id() as libc::pid_t, if is_running { libc::SIGCONT } else { libc::SIGSTOP }) };
    }

    impl Drop for KillOnExit {
        fn drop(&mut self) {
            set_running(self, true);
            // Waiting closes the pipe first.
            self.0.wait().ok();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use windows_sys::Win32::System::JobObjects::*;
    use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

    /// A job, whose processes Windows ends when its handle closes.
    pub type KillOnExit = Option<OwnedHandle>;

    pub fn set_running(_guard: &KillOnExit, _is_running: bool) {}

    pub fn spawn(command: &mut Command) -> io::Result<(Child, KillOnExit)> {
        let child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        // SAFETY: the limits have the size that is given, and a job that is not null is ours to close.
        unsafe {
            let job = CreateJobObjectW(std::ptr::null(), std::ptr::null());
            SetInformationJobObject(
                job,
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            );
            AssignProcessToJobObject(job, child.as_raw_handle());
            Ok((child, (!job.is_null()).then(|| OwnedHandle::from_raw_handle(job))))
        }
    }
}
