//! How much larger than usual the player has asked for things to be drawn.

use sdl2::VideoSubsystem;

/// In steps of a quarter. Wayland and macOS count windows in scaled units already, so there it is 1.
pub fn of_display(video: &VideoSubsystem, display: i32) -> f32 {
    let dpi = match video.current_video_driver() {
        "windows" => video.display_dpi(display).ok().map(|(_, dpi, _)| dpi),
        #[cfg(all(unix, not(target_os = "macos")))]
        "x11" => super::x11::dpi(),
        _ => None,
    };
    ((dpi.filter(|dpi| dpi.is_finite()).unwrap_or(96.0) / 24.0).round() / 4.0).clamp(1.0, 4.0)
}
