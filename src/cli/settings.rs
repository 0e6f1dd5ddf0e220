use std::process::ExitCode;

use anyhow::Result;

use super::common;
use crate::store::{Folders, LoadedSettings, settings_json};
use crate::ui::Themes;
use crate::util::io::warn;

/// Print the settings in force, with warnings about settings.toml and the themes
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let folders = Folders::locate();
        let (themes, theme_warnings) = Themes::with_files(&folders.theme_files());
        let LoadedSettings { settings, warnings } = LoadedSettings::read(&folders, &themes.names());
        [warnings, theme_warnings].iter().flatten().for_each(warn);
        common::print(&settings_json(&settings))
    }
}
