//! How much larger than usual the player has asked for things to be drawn.

use std::ffi::{CStr, c_char, c_int, c_void};

use sdl2::{VideoSubsystem, sys};

/// In steps of a quarter. Wayland and macOS count windows in scaled units already, so there it is 1.
pub fn of_display(video: &VideoSubsystem, display: i32) -> f32 {
    let dpi = match video.current_video_driver() {
        "windows" => video.display_dpi(display).ok().map(|(_, dpi, _)| dpi),
        "x11" => xft_dpi(),
        _ => None,
    };
    ((dpi.filter(|dpi| dpi.is_finite()).unwrap_or(96.0) / 24.0).round() / 4.0).clamp(1.0, 4.0)
}

/// X11 desktops publish their scaling as `Xft.dpi`. SDL reports the monitor's physical density instead.
fn xft_dpi() -> Option<f32> {
    type Open = unsafe extern "C" fn(*const c_char) -> *mut c_void;
    type Resources = unsafe extern "C" fn(*mut c_void) -> *const c_char;
    type Close = unsafe extern "C" fn(*mut c_void) -> c_int;
    // SAFETY: these are Xlib's signatures, a null function is None, and the text is copied before its display closes.
    // SDL has the library open already, so it is not unloaded here.
    let resources = unsafe {
        let xlib = std::ptr::NonNull::new(sys::SDL_LoadObject(c"libX11.so.6".as_ptr()))?;
        let function = |name: &CStr| sys::SDL_LoadFunction(xlib.as_ptr(), name.as_ptr());
        let open = std::mem::transmute::<*mut c_void, Option<Open>>(function(c"XOpenDisplay"))?;
        let resources = std::mem::transmute::<*mut c_void, Option<Resources>>(function(c"XResourceManagerString"))?;
        let close = std::mem::transmute::<*mut c_void, Option<Close>>(function(c"XCloseDisplay"))?;
        let display = std::ptr::NonNull::new(open(std::ptr::null()))?.as_ptr();
        let text = Some(resources(display)).filter(|text| !text.is_null());
        let text = text.map(|text| CStr::from_ptr(text).to_string_lossy().into_owned());
        close(display);
        text?
    };
    resources.lines().find_map(|line| line.strip_prefix("Xft.dpi:")?.trim().parse().ok())
}
