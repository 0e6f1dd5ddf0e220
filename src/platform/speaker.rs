//! The sound device. It is opened on a thread of its own when there is something to hear, and closed when there is
//! not, since an open device wakes the processor some ninety times a second.
//!
//! The crate's audio types cannot leave the main thread, so this calls SDL directly.

use std::ffi::{c_int, c_void};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use sdl2::sys;

use crate::audio::{Cue, Mixer};
use crate::util::task::{Reporter, Task, Waker};

const RATE: u32 = 48_000;
/// 10.7 ms, which is the longest that an effect waits for the mixer.
const BUFFER: u16 = 512;
/// Longer than any effect or fade.
const CLOSE_AFTER: Duration = Duration::from_millis(2500);
/// How often it looks whether the device is still there, and tries again for one that has gone.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// Where there has never been a device, the wait doubles up to this, since each attempt prints ALSA's complaints.
const LONGEST_RETRY: Duration = Duration::from_secs(30);
const LONGEST_CLOSING: Duration = Duration::from_millis(150);

pub struct Speaker {
    /// None once it is closed.
    cues: Option<Sender<Cue>>,
    /// Reports whenever opening the device has begun or ceased to work.
    thread: Task<bool>,
    has_device: bool,
}

impl Speaker {
    pub fn start(waker: Waker) -> Self {
        let (cues, inbox) = mpsc::channel();
        Self {
            cues: Some(cues),
            thread: Task::spawn(waker, move |reporter| serve(&inbox, &reporter)),
            has_device: true,
        }
    }

    pub fn cue(&self, cue: Cue) {
        if let Some(cues) = &self.cues {
            cues.send(cue).ok();
        }
    }

    pub fn poll_has_device(&mut self) -> bool {
        while let Some(has_device) = self.thread.poll() {
            self.has_device = has_device;
        }
        self.has_device
    }

    /// The device must be closed before SDL is. False if the sound server does not answer, and it is still open.
    pub fn close(&mut self) -> bool {
        self.cues = None;
        self.thread.wait_for_end(LONGEST_CLOSING)
    }
}

/// When to try again for a device.
#[derive(Default)]
struct Retry {
    /// None while the last attempt has worked.
    due: Option<Instant>,
    wait: Duration,
    has_ever_worked: bool,
}

impl Retry {
    fn is_due(&self) -> bool {
        self.due.is_none_or(|due| due <= Instant::now())
    }

    fn note_attempt(&mut self, has_worked: bool) {
        self.has_ever_worked |= has_worked;
        self.wait =
            if self.has_ever_worked { CHECK_INTERVAL } else { (self.wait.max(CHECK_INTERVAL) * 2).min(LONGEST_RETRY) };
        self.due = (!has_worked).then(|| Instant::now() + self.wait);
    }
}

fn serve(inbox: &Receiver<Cue>, reporter: &Reporter<bool>) {
    let mixer = Mutex::new(Mixer::new(RATE));
    let mut device: Option<AudioDevice> = None;
    let mut retry = Retry::default();
    let mut is_audible = false;
    let mut last_audible_at = Instant::now();
    loop {
        let needs_watching = is_audible || device.is_some();
        let wait = CHECK_INTERVAL.min(CLOSE_AFTER.saturating_sub(last_audible_at.elapsed()));
        let next = if needs_watching { inbox.recv_timeout(wait) } else { inbox.recv().map_err(Into::into) };
        let cue = match next {
            Ok(cue) => Some(cue),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        is_audible = pass_cue(cue, &mixer);
        if is_audible {
            last_audible_at = Instant::now();
        }
        // A headset that was unplugged, or a sound server that was restarted, gives way to the default of the moment.
        if last_audible_at.elapsed() >= CLOSE_AFTER || device.as_ref().is_some_and(|device| !device.is_playing()) {
            device = None;
        }
        if !is_audible || device.is_some() {
            continue;
        }
        if retry.is_due() {
            let had_failed = retry.due.is_some();
            device = AudioDevice::open(&mixer);
            retry.note_attempt(device.is_some());
            if device.is_none() != had_failed {
                reporter.send(device.is_some());
            }
        }
        if let (None, Ok(mut mixer)) = (&device, mixer.lock()) {
            mixer.drop_effects();
        }
    }
}

/// Says whether there is now something to hear.
fn pass_cue(cue: Option<Cue>, mixer: &Mutex<Mixer>) -> bool {
    let Ok(mut mixer) = mixer.lock() else { return false };
    if let Some(cue) = cue {
        mixer.cue(cue);
    }
    let starts_effect = matches!(cue, Some(Cue::Effect(_) | Cue::RaisedEffect(..))) && mixer.has_effects();
    starts_effect || mixer.has_music()
}

/// An open device, which pulls samples from the mixer that it borrows.
struct AudioDevice<'a>(sys::SDL_AudioDeviceID, std::marker::PhantomData<&'a Mutex<Mixer>>);

impl<'a> AudioDevice<'a> {
    fn open(mixer: &'a Mutex<Mixer>) -> Option<Self> {
        let wanted = sys::SDL_AudioSpec {
            freq: RATE as c_int,
            format: sys::AUDIO_S16SYS as u16,
            channels: 2,
            silence: 0,
            samples: BUFFER,
            padding: 0,
            size: 0,
            callback: Some(fill),
            userdata: std::ptr::from_ref(mixer).cast_mut().cast(),
        };
        // SAFETY: the main thread starts no subsystem while this one runs, and the mixer outlives the device.
        unsafe {
            let status = sys::SDL_InitSubSystem(sys::SDL_INIT_AUDIO);
            if status != 0 {
                return None;
            }
            let device = Self(
                sys::SDL_OpenAudioDevice(std::ptr::null(), 0, &raw const wanted, std::ptr::null_mut(), 0),
                std::marker::PhantomData,
            );
            sys::SDL_PauseAudioDevice(device.0, 0);
            (device.0 != 0).then_some(device)
        }
    }

    fn is_playing(&self) -> bool {
        // SAFETY: any id may be asked about.
        unsafe { sys::SDL_GetAudioDeviceStatus(self.0) == sys::SDL_AudioStatus::SDL_AUDIO_PLAYING }
    }
}

impl Drop for AudioDevice<'_> {
    fn drop(&mut self) {
        // SAFETY: this undoes `open`, and waits for the last callback. Closing id 0 does nothing.
        unsafe {
            sys::SDL_CloseAudioDevice(self.0);
            sys::SDL_QuitSubSystem(sys::SDL_INIT_AUDIO);
        }
    }
}

unsafe extern "C" fn fill(mixer: *mut c_void, bytes: *mut u8, length: c_int) {
    // SAFETY: these are the mixer that `open` gave, and SDL's aligned buffer in the format that it asked for.
    let (mixer, frames) =
        unsafe { (&*mixer.cast::<Mutex<Mixer>>(), std::slice::from_raw_parts_mut(bytes.cast(), length as usize / 4)) };
    match mixer.lock() {
        Ok(mut mixer) => mixer.render(frames),
        Err(_) => frames.fill([0; 2]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_that_has_gone_is_looked_for_every_second_and_one_that_never_was_less_and_less() {
        let waits = |attempts: [bool; 6]| {
            let mut retry = Retry::default();
            attempts.map(|has_worked| {
                retry.note_attempt(has_worked);
                retry.wait.as_secs()
            })
        };
        assert_eq!(waits([false; 6]), [2, 4, 8, 16, 30, 30]);
        assert_eq!(waits([false, true, false, false, false, false]), [2, 1, 1, 1, 1, 1]);
    }
}
