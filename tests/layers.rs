//! Holds the source to the order of modules in `src/lib.rs`.

mod common;

use std::fs;
use std::path::PathBuf;

use common::{files_under, in_project};

fn modules() -> Vec<String> {
    let source = fs::read_to_string(in_project("src/lib.rs")).unwrap();
    let name = |line: &str| Some(line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')?.to_owned());
    source.lines().filter_map(name).collect()
}

/// Each of the module's files, without its comment lines.
fn code_of(module: &str) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        (path, text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))
    };
    let files = files_under(&in_project("src").join(module));
    assert!(!files.is_empty(), "{module} has no folder");
    files.into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "rs")).map(read).collect()
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let modules = modules();
    assert_eq!(modules.first().map(String::as_str), Some("game"));
    for (place, module) in modules.iter().enumerate() {
        for (path, code) in code_of(module) {
            for rest in code.split("crate::").skip(1) {
                let used: String =
                    rest.chars().take_while(|letter| letter.is_alphanumeric() || *letter == '_').collect();
                assert!(modules[..=place].contains(&used), "{} uses crate::{used}", path.display());
            }
        }
    }
}

#[test]
fn only_the_platform_names_sdl() {
    for (path, code) in modules().iter().filter(|module| *module != "platform").flat_map(|module| code_of(module)) {
        assert!(!code.contains("sdl2::") && !code.contains("sdl2_sys"), "{} names SDL", path.display());
    }
}
