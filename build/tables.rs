//! Turns lists in `assets` into Rust, so that the compiler checks every use of a theme, a text or a sound.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use crate::Result;

/// Each file of `assets/text`, and the constant that it becomes. The first gives the keys.
const LANGUAGES: [(&str, &str); 2] = [("en.txt", "ENGLISH"), ("ja.txt", "JAPANESE")];

/// A slice with a tuple for every file under a folder: the name of the folder that it is in, its stem, and its text.
pub fn files_under(folder: &str) -> Result<String> {
    let mut entries = Vec::new();
    let mut folders = vec![Path::new(&env::var("CARGO_MANIFEST_DIR")?).join(folder)];
    while let Some(folder) = folders.pop() {
        for file in fs::read_dir(&folder)? {
            let path = file?.path();
            let (parent, name) = (folder.file_name().unwrap_or_default(), path.file_stem().unwrap_or_default());
            if path.is_dir() {
                folders.push(path);
            } else if !name.as_encoded_bytes().starts_with(b".") {
                entries.push(format!("({parent:?}, {name:?}, include_str!({path:?}))"));
            }
        }
    }
    entries.sort();
    Ok(format!("&[{}]", entries.join(", ")))
}

/// `enum Sound`, and `EFFECTS`: each sound's line, in the enum's order.
pub fn sounds() -> Result<String> {
    let file = fs::read_to_string("assets/sounds.txt")?;
    let lines: Vec<&str> = content_lines(&file).collect();
    let names: Vec<String> = lines.iter().filter_map(|line| line.split(' ').next()).map(variant_name).collect();
    Ok(format!(
        "#[derive(Clone, Copy, Debug, PartialEq)]\n#[cfg_attr(test, derive(strum::VariantArray))]\n\
         pub enum Sound {{ {} }}\npub const EFFECTS: &[&str] = &{lines:?};",
        names.join(", ")
    ))
}

/// `enum Text`, `KEYS`, and a constant for each language, all in the same order.
pub fn texts() -> Result<String> {
    let first = read_texts(LANGUAGES[0].0)?;
    let keys: Vec<&String> = first.keys().collect();
    let variants: Vec<String> = keys.iter().map(|key| variant_name(key)).collect();
    let mut code = format!("#[derive(Clone, Copy, Debug, PartialEq)]\npub enum Text {{ {} }}\n", variants.join(", "));
    writeln!(code, "const KEYS: &[&str] = &{keys:?};")?;
    for (file, constant) in LANGUAGES {
        let texts = read_texts(file)?;
        if let Some(key) = texts.keys().find(|key| !first.contains_key(*key)) {
            return Err(format!("assets/text/{file} has {key}, which {} lacks", LANGUAGES[0].0).into());
        }
        for (key, original) in &first {
            let text = texts.get(key).ok_or(format!("assets/text/{file} lacks {key}"))?;
            if placeholders(text) != placeholders(original) {
                return Err(format!("assets/text/{file}: {key} has other placeholders than {original:?}").into());
            }
        }
        writeln!(code, "const {constant}: &[&str] = &{:?};", texts.values().collect::<Vec<_>>())?;
    }
    Ok(code)
}

fn read_texts(file: &str) -> Result<BTreeMap<String, String>> {
    let mut texts = BTreeMap::new();
    for line in content_lines(&fs::read_to_string(format!("assets/text/{file}"))?) {
        let (key, text) = line.split_once(" = ").ok_or(format!("assets/text/{file}: {line:?} is not key = text"))?;
        if texts.contains_key(key) {
            return Err(format!("assets/text/{file} has {key} twice").into());
        }
        texts.insert(key.to_owned(), text.to_owned());
    }
    Ok(texts)
}

fn placeholders(text: &str) -> Vec<u8> {
    (0..10).filter(|index| text.contains(&format!("{{{index}}}"))).collect()
}

fn content_lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
}

/// `title.help.quit` becomes `TitleHelpQuit`.
fn variant_name(key: &str) -> String {
    let words = key.split(['.', '_']).filter_map(|word| word.split_at_checked(1));
    words.map(|(first, rest)| first.to_uppercase() + rest).collect()
}
