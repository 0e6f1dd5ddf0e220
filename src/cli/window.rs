//! Starts the app in a window, for the commands that have one.

use std::process::ExitCode;

use anyhow::Result;

use crate::app::{App, Route};
use crate::platform::{Desktop, system};
use crate::store::Folders;

/// The display comes first, so that no game is begun, and none filed away, for a window that cannot open.
pub fn open(first_screen: Route, theme_override: Option<String>) -> Result<ExitCode> {
    let desktop = Desktop::connect(App::read_built_in_files)?;
    let mut app = App::load(Folders::locate(), desktop.waker());
    let crash_reporter = app.crash_reporter();
    std::panic::set_hook(Box::new(move |cause| {
        // A panic aborts, so nothing else would put it back.
        system::suppress_sticky_keys(false);
        crash_reporter.report(cause);
    }));
    app.context.theme_override = theme_override;
    app.open(first_screen)?;
    let network = app.network();
    desktop.run(app)?;
    network.wait_for_farewells();
    Ok(ExitCode::SUCCESS)
}
