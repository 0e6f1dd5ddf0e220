//! Processor time, which a busy machine does not use up. Where the system does not tell it, the clock stands in.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

fn clock_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[cfg(target_os = "linux")]
fn read(clock: libc::clockid_t) -> Option<Duration> {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it only writes to `time`, and refuses a clock that does not exist.
    let status = unsafe { libc::clock_gettime(clock, &mut time) };
    (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// The calling thread's processor time. Only the difference between two readings means anything.
pub fn thread_time() -> Duration {
    #[cfg(target_os = "linux")]
    if let Some(time) = read(libc::CLOCK_THREAD_CPUTIME_ID) {
        return time;
    }
    clock_time()
}

/// As [`thread_time`], for all the threads of a process.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn process_time(id: u32) -> Duration {
    #[cfg(target_os = "linux")]
    {
        let mut clock = 0;
        // SAFETY: it only writes to `clock`.
        let status = unsafe { libc::clock_getcpuclockid(id as libc::pid_t, &mut clock) };
        if status == 0
            && let Some(time) = read(clock)
        {
            return time;
        }
    }
    clock_time()
}
