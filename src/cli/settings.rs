use std::process::ExitCode;

use anyhow::Result;

use super::{arguments, output};
use crate::store::{Folders, KnownNames, LoadedSettings, settings_json};
use crate::ui::{Languages, Themes};
use crate::util::io::warn;

/// Print the settings in force, with warnings about settings.toml, the themes, languages and rule files
#[derive(clap::Args)]
pub struct Args;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let folders = Folders::locate();
        let (themes, theme_warnings) = Themes::with_files(&folders.theme_files(), |_| true);
        let (languages, language_warnings) = Languages::with_files(&folders.language_files());
        let known =
            KnownNames { themes: &themes.names(), languages: &languages.names(), rules: &arguments::rule_book() };
        let LoadedSettings { settings, warnings } = LoadedSettings::read(&folders, known);
        [warnings, theme_warnings, language_warnings].iter().flatten().for_each(warn);
        output::print(&settings_json(&settings))
    }
}
