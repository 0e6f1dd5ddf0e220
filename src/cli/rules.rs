use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::{arguments, output};
use crate::game::Rules;
use crate::game::rules::file;
use crate::store::write_whole;

/// List the rule sets, your own included; or check one, and write it as a file to edit
#[derive(clap::Args)]
pub struct Args {
    /// An id, or a rule file
    id: Option<String>,
    /// Write it there, whole and commented
    #[arg(long, value_name = "F.toml", requires = "id")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let entry = |rules: &Rules| json!({"id": rules.id, "name": rules.name, "version": rules.version});
        let Some(id) = &self.id else {
            return output::print_list("rules", arguments::rule_book().all().iter().map(|rules| entry(rules)));
        };
        let rules = arguments::find_rules(id)?;
        let mut result = entry(&rules);
        if let Some(out) = &self.out {
            write_whole(out, file::commented(&rules).as_bytes())?;
            result["out"] = out.to_string_lossy().into();
        }
        output::print(&result)
    }
}
