//! The sound device. It is opened on a thread of its own when there is something to hear, and closed when there is
//! not, since an open device wakes the processor some ninety times a second.
//!
//! The crate's audio types cannot leave the main thread, so this calls SDL directly.

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use sdl2::sys;

use crate::audio::{Cue, Mixer};
use crate::store::Waker;

const RATE: u32 = 48_000;
/// 10.7 ms, which is the longest that an effect waits for the mixer.
const BUFFER: u16 = 512;
const CLOSE_AFTER: Duration = Duration::from_secs(3);
const RETRY_AFTER: Duration = Duration::from_secs(30);

pub struct Speaker {
    cues: Option<Sender<Cue>>,
    has_device: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Speaker {
    pub fn start(waker: Waker) -> Self {
        let (cues, inbox) = mpsc::channel();
        let has_device = Arc::new(AtomicBool::new(true));
        let status = has_device.clone();
        let report = move |is_open: bool| {
            if status.swap(is_open, Ordering::Relaxed) != is_open {
                waker();
            }
        };
        Self { cues: Some(cues), has_device, thread: Some(std::thread::spawn(move || serve(&inbox, report))) }
    }

    pub fn cue(&self, cue: Cue) {
        if let Some(cues) = &self.cues {
            cues.send(cue).ok();
        }
    }

    pub fn has_device(&self) -> bool {
        self.has_device.load(Ordering::Relaxed)
    }
}

impl Drop for Speaker {
    /// The device must be closed before SDL is.
    fn drop(&mut self) {
        self.cues = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn serve(inbox: &Receiver<Cue>, report: impl Fn(bool)) {
    let mixer = Mutex::new(Mixer::new(RATE));
    let (mut device, mut failed_at): (Option<Device>, Option<Instant>) = (None, None);
    loop {
        let next = if device.is_some() {
            inbox.recv_timeout(CLOSE_AFTER)
        } else {
            inbox.recv().map_err(RecvTimeoutError::from)
        };
        if next == Err(RecvTimeoutError::Disconnected) {
            return;
        }
        // A headset that was unplugged gives way to whatever is the default now.
        device.take_if(|device| !device.is_playing());
        let is_audible = mixer.lock().is_ok_and(|mut mixer| next.is_ok_and(|cue| mixer.cue(cue)) | mixer.has_music());
        if is_audible && device.is_none() {
            if failed_at.is_none_or(|at| at.elapsed() > RETRY_AFTER) {
                device = Device::open(&mixer);
                failed_at = device.is_none().then(Instant::now);
                report(device.is_some());
            }
            if let (None, Ok(mut mixer)) = (&device, mixer.lock()) {
                mixer.drop_effects();
            }
        } else if !is_audible && next.is_err() {
            device = None;
        }
    }
}

/// An open device, which pulls samples from the mixer that it borrows.
struct Device<'a>(sys::SDL_AudioDeviceID, std::marker::PhantomData<&'a Mutex<Mixer>>);

impl<'a> Device<'a> {
    fn open(mixer: &'a Mutex<Mixer>) -> Option<Self> {
        let wanted = sys::SDL_AudioSpec {
            freq: RATE as c_int,
            format: sys::AUDIO_S16SYS as u16,
            channels: 1,
            silence: 0,
            samples: BUFFER,
            padding: 0,
            size: 0,
            callback: Some(fill),
            userdata: std::ptr::from_ref(mixer).cast_mut().cast(),
        };
        // SAFETY: the main thread starts no subsystem while this one runs, and the mixer outlives the device.
        unsafe {
            if sys::SDL_InitSubSystem(sys::SDL_INIT_AUDIO) != 0 {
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

impl Drop for Device<'_> {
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
    let (mixer, samples) =
        unsafe { (&*mixer.cast::<Mutex<Mixer>>(), std::slice::from_raw_parts_mut(bytes.cast(), length as usize / 2)) };
    match mixer.lock() {
        Ok(mut mixer) => mixer.render(samples),
        Err(_) => samples.fill(0),
    }
}
