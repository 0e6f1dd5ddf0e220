//! What SDL does not tell of an X11 desktop.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;

/// Xlib reads its table of key sequences from the file that this names.
const COMPOSE_FILE: &str = "XCOMPOSEFILE";
const COMPOSE_KEY: u32 = 0xff20;
const DEAD_KEYS: std::ops::RangeInclusive<u32> = 0xfe50..=0xfe93;

/// Desktops publish their scaling as `Xft.dpi`. SDL reports the monitor's physical density instead.
pub fn dpi() -> Option<f32> {
    let (connection, _) = x11rb::connect(None).ok()?;
    let resources = x11rb::resource_manager::new_from_resource_manager(&connection).ok()??;
    resources.get_string("Xft.dpi", "")?.trim().parse().ok()
}

/// While SDL connects, Xlib reads its table of key sequences, which takes a quarter of the start. It is spared that on
/// a keyboard with no key that could begin one. To be called before any thread has been started.
pub fn without_unused_compose_table<T>(connect: impl FnOnce() -> T) -> T {
    // Wayland's keyboard library reads the same variable, and complains of the empty file.
    if std::env::var_os("SDL_VIDEODRIVER").is_some_and(|driver| !driver.is_empty() && driver != "x11") {
        return connect();
    }
    // It stays open meanwhile, since a server may reset when its last client leaves.
    let Ok((connection, _)) = x11rb::connect(None) else { return connect() };
    if std::env::var_os(COMPOSE_FILE).is_some() || can_compose(&connection).unwrap_or(true) {
        return connect();
    }
    // SAFETY: no other thread is running.
    unsafe { std::env::set_var(COMPOSE_FILE, "/dev/null") };
    connect()
}

fn can_compose(connection: &RustConnection) -> Option<bool> {
    let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
    let mapping = connection.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
    Some(mapping.keysyms.iter().any(|keysym| *keysym == COMPOSE_KEY || DEAD_KEYS.contains(keysym)))
}
