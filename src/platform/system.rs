//! What Windows needs beyond SDL. Elsewhere all of this does nothing.

#[cfg(not(windows))]
pub use elsewhere::*;
#[cfg(windows)]
pub use windows::*;

#[cfg(not(windows))]
mod elsewhere {
    pub fn attach_console() {}

    pub fn show_error_if_unseen(_message: &str) {}

    pub fn suppress_sticky_keys(_is_playing: bool) {}
}

#[cfg(windows)]
mod windows {
    use std::os::windows::io::AsRawHandle;
    use std::sync::Mutex;

    use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};
    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    };
    use windows_sys::Win32::UI::Accessibility::{SKF_CONFIRMHOTKEY, SKF_HOTKEYACTIVE, SKF_STICKYKEYSON, STICKYKEYS};
    use windows_sys::Win32::UI::WindowsAndMessaging::{SPI_GETSTICKYKEYS, SPI_SETSTICKYKEYS, SystemParametersInfoW};

    /// The program has no console of its own, so it prints to the one that started it, unless its output is redirected.
    pub fn attach_console() {
        // SAFETY: none of these takes a pointer that it follows. Attaching merely fails if the parent has no console.
        unsafe {
            let streams =
                [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|name| (name, GetStdHandle(name)));
            // `cmd` also passes on handles of its own console, which mean nothing until it is attached.
            let is_usable = |handle| GetFileType(handle) != FILE_TYPE_UNKNOWN;
            let usable: Vec<_> = streams.into_iter().filter(|&(_, handle)| is_usable(handle)).collect();
            if usable.len() < streams.len() {
                AttachConsole(ATTACH_PARENT_PROCESS);
                // Attaching may replace them all, the redirected ones too.
                usable.into_iter().for_each(|(name, handle)| _ = SetStdHandle(name, handle));
            }
        }
    }

    /// After a double click there is no standard error to read.
    pub fn show_error_if_unseen(message: &str) {
        if std::io::stderr().as_raw_handle().is_null() {
            show_simple_message_box(MessageBoxFlag::ERROR, "Ochimono", message, None).ok();
        }
    }

    /// Turns off the prompt that five taps of Shift bring up, during play only, and never for someone who uses Sticky Keys.
    /// A panic must be able to turn it on again, so the flags to put back are in a static, like the setting itself.
    pub fn suppress_sticky_keys(is_playing: bool) {
        static SAVED: Mutex<Option<u32>> = Mutex::new(None);
        let Ok(mut saved) = SAVED.try_lock() else { return };
        match (is_playing, *saved) {
            (true, None) => {
                let flags = *saved.insert(sticky_keys(SPI_GETSTICKYKEYS, 0));
                if flags & SKF_STICKYKEYSON == 0 {
                    sticky_keys(SPI_SETSTICKYKEYS, flags & !(SKF_HOTKEYACTIVE | SKF_CONFIRMHOTKEY));
                }
            }
            (false, Some(flags)) => {
                *saved = None;
                sticky_keys(SPI_SETSTICKYKEYS, flags);
            }
            _ => {}
        }
    }

    fn sticky_keys(action: u32, flags: u32) -> u32 {
        let mut keys = STICKYKEYS { cbSize: size_of::<STICKYKEYS>() as u32, dwFlags: flags };
        // SAFETY: both actions take this structure. With no update flags, nothing is written to the user's profile.
        unsafe { SystemParametersInfoW(action, keys.cbSize, (&raw mut keys).cast(), 0) };
        keys.dwFlags
    }
}
