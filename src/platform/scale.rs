//! How much larger than usual the player has asked for things to be drawn.

use sdl2::VideoSubsystem;

/// In steps of a quarter. Wayland and macOS count windows in scaled units already, so there it is 1.
pub fn of_display(video: &VideoSubsystem, display: i32) -> f32 {
    let dpi = match video.current_video_driver() {
        "windows" => video.display_dpi(display).ok().map(|(_, dpi, _)| dpi),
        #[cfg(all(unix, not(target_os = "macos")))]
        "x11" => xft_dpi(),
        _ => None,
    };
    ((dpi.filter(|dpi| dpi.is_finite()).unwrap_or(96.0) / 24.0).round() / 4.0).clamp(1.0, 4.0)
}

/// X11 desktops publish their scaling as `Xft.dpi`. SDL reports the monitor's physical density instead.
#[cfg(all(unix, not(target_os = "macos")))]
fn xft_dpi() -> Option<f32> {
    let (connection, _) = x11rb::connect(None).ok()?;
    let resources = x11rb::resource_manager::new_from_resource_manager(&connection).ok()??;
    resources.get_string("Xft.dpi", "")?.trim().parse().ok()
}
