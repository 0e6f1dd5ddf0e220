//! What Windows needs beyond SDL. Elsewhere all of this does nothing.

#[cfg(not(windows))]
pub use elsewhere::*;
#[cfg(windows)]
pub use windows::*;

#[cfg(not(windows))]
mod elsewhere {
    pub fn attach_console() {}

    pub fn show_error_if_unseen(_message: &str) {}

    #[derive(Default)]
    pub struct StickyKeysGuard {}

    impl StickyKeysGuard {
        pub fn suppress(&mut self, _is_playing: bool) {}
    }
}

#[cfg(windows)]
mod windows {
    use std::os::windows::io::AsRawHandle;

    use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    use windows_sys::Win32::UI::Accessibility::{SKF_CONFIRMHOTKEY, SKF_HOTKEYACTIVE, SKF_STICKYKEYSON, STICKYKEYS};
    use windows_sys::Win32::UI::WindowsAndMessaging::{SPI_GETSTICKYKEYS, SPI_SETSTICKYKEYS, SystemParametersInfoW};

    /// The program has no console of its own, so it prints to the one that started it, unless its output is redirected.
    pub fn attach_console() {
        if std::io::stdout().as_raw_handle().is_null() || std::io::stderr().as_raw_handle().is_null() {
            // SAFETY: takes no pointers, and merely fails if the parent has no console.
            unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
        }
    }

    /// After a double click there is no standard error to read.
    pub fn show_error_if_unseen(message: &str) {
        if std::io::stderr().as_raw_handle().is_null() {
            show_simple_message_box(MessageBoxFlag::ERROR, "Ochimono", message, None).ok();
        }
    }

    /// Turns off the prompt that five taps of Shift bring up, during play only, and never for someone who uses Sticky Keys.
    #[derive(Default)]
    pub struct StickyKeysGuard {
        /// The flags to put back.
        saved: Option<u32>,
    }

    impl StickyKeysGuard {
        pub fn suppress(&mut self, is_playing: bool) {
            if is_playing && self.saved.is_none() {
                let flags = *self.saved.insert(sticky_keys(SPI_GETSTICKYKEYS, 0));
                if flags & SKF_STICKYKEYSON == 0 {
                    sticky_keys(SPI_SETSTICKYKEYS, flags & !(SKF_HOTKEYACTIVE | SKF_CONFIRMHOTKEY));
                }
            } else if !is_playing && let Some(flags) = self.saved {
                self.saved = None;
                sticky_keys(SPI_SETSTICKYKEYS, flags);
            }
        }
    }

    impl Drop for StickyKeysGuard {
        fn drop(&mut self) {
            self.suppress(false);
        }
    }

    fn sticky_keys(action: u32, flags: u32) -> u32 {
        let mut keys = STICKYKEYS { cbSize: size_of::<STICKYKEYS>() as u32, dwFlags: flags };
        // SAFETY: both actions take this structure. With no update flags, nothing is written to the user's profile.
        unsafe { SystemParametersInfoW(action, keys.cbSize, (&raw mut keys).cast(), 0) };
        keys.dwFlags
    }
}
