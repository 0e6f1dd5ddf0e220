//! A child process that does not outlive the game.

use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::util::text::quote;

/// Splits a command line as a shell would, but runs no shell. A file's own name is taken whole.
fn words(command: &str) -> Option<Vec<String>> {
    if Path::new(command).is_file() {
        return Some(vec![std::path::absolute(command).ok()?.to_string_lossy().into()]);
    }
    shlex::split(&if cfg!(windows) { command.replace('\\', "/") } else { command.into() })
        .filter(|words| !words.is_empty())
}

/// The program's file name, without its folder or arguments.
pub fn program_name(command: &str) -> String {
    let program = words(command).map(|mut words| words.swap_remove(0)).unwrap_or_default();
    Path::new(&program).file_stem().unwrap_or_default().to_string_lossy().into()
}

pub struct Process {
    child: Child,
    _guard: system::KillOnExit,
}

impl Process {
    pub fn spawn(command_line: &str) -> Result<(Self, ChildStdin, ChildStdout)> {
        let blame = || format!("cannot start the bot {}", quote(command_line));
        let words = words(command_line).context("it is empty, or a quote is not closed").with_context(blame)?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut child, guard) = system::spawn(&mut command).with_context(blame)?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let process = Self { child, _guard: guard };
        pipes.map(|(stdin, stdout)| (process, stdin, stdout)).with_context(blame)
    }

    /// Gives it a moment to exit by itself.
    pub fn wait_briefly(&mut self) {
        for _ in 0..50 {
            match self.child.try_wait() {
                Ok(None) => std::thread::sleep(Duration::from_millis(2)),
                Ok(Some(_)) | Err(_) => return,
            }
        }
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
            .args(["-c", "read -r _; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let guard = KillOnExit(watcher.process_group(0).spawn()?);
        Ok((command.process_group(guard.0.id() as i32).spawn()?, guard))
    }

    impl Drop for KillOnExit {
        fn drop(&mut self) {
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
