use std::process::ExitCode;

use anyhow::Result;

use crate::store::{Folders, Loaded};
use crate::ui::Themes;

/// Print the settings in force, with warnings about settings.toml and the themes
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let folders = Folders::locate();
        let (themes, theme_warnings) = Themes::with_files(&folders.theme_files());
        let Loaded { settings, warnings, unknown } = Loaded::read(&folders, &themes.names());
        super::warn([warnings, unknown, theme_warnings].concat());
        super::print(&settings.to_json())
    }
}
