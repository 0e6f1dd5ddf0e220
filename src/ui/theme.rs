//! Themes: data files that give colours, blocks and a font.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use strum::{IntoStaticStr, VariantArray};

use crate::exchange::toml::{self, Pair, Toml};
use crate::game::{Block, PieceKind};
use crate::gfx::{Color, Face};
use crate::settings::parse_switch;
use crate::util::io::{open_regular, read_all};
use crate::util::names::{Named, plain_name};
use crate::util::text::{printable, whole_number};

/// Every file of `assets/themes`, by name; the build lists them.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/themes.rs"));
/// The menus' own, which also gives whatever another theme leaves out.
pub const BASE_THEME: &str = "midnight";

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum BlockStyle {
    Flat,
    Shaded,
    Outlined,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Colors {
    pub backdrop: Color,
    pub field: Color,
    pub grid: Color,
    pub panel: Color,
    pub border: Color,
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub on_accent: Color,
    pub good: Color,
    pub bad: Color,
    pub flash: Color,
    pub flash_alt: Color,
    pub outline: Color,
}

impl Colors {
    fn named(&mut self, key: &str) -> Option<&mut Color> {
        Some(match key {
            "backdrop" => &mut self.backdrop,
            "field" => &mut self.field,
            "grid" => &mut self.grid,
            "panel" => &mut self.panel,
            "border" => &mut self.border,
            "text" => &mut self.text,
            "muted" => &mut self.muted,
            "accent" => &mut self.accent,
            "on_accent" => &mut self.on_accent,
            "good" => &mut self.good,
            "bad" => &mut self.bad,
            "flash" => &mut self.flash,
            "flash_alt" => &mut self.flash_alt,
            "outline" => &mut self.outline,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub name: String,
    pub face: Face,
    pub style: BlockStyle,
    pub patterns: bool,
    pub colors: Colors,
    /// By kind, then garbage.
    blocks: [Color; 8],
}

impl Theme {
    pub fn color_of(&self, block: Block) -> Color {
        self.blocks[slot(block)]
    }

    /// This theme with the file's values over it. A bad value gets a warning, and only it is left as it was.
    fn with(&self, name: &str, file: &Toml, mut warn: impl FnMut(String)) -> Self {
        let mut theme = Self { name: name.into(), ..self.clone() };
        file.problems.iter().cloned().for_each(&mut warn);
        for pair in &file.pairs {
            let result = theme.read(pair);
            if let Err(cause) = result {
                warn(pair.blame(cause));
            }
        }
        theme
    }

    fn read(&mut self, pair: &Pair) -> Result<()> {
        let (text, unknown) = (&pair.text, "a theme has no such key");
        match (pair.table.as_str(), pair.key.as_str()) {
            ("", "version") => ensure!(whole_number(text) == Some(1), "this version of Ochimono knows only 1"),
            ("", "font") => self.face = Face::named(text)?,
            ("", "block_style") => self.style = BlockStyle::named(text)?,
            ("", "patterns") => self.patterns = parse_switch(text)?,
            ("colors" | "colours", key) => *self.colors.named(key).context(unknown)? = color(pair)?,
            ("pieces", "garbage") => self.blocks[slot(Block::Garbage)] = color(pair)?,
            ("pieces", key) => {
                let kind = key.parse().ok().and_then(PieceKind::from_letter).context(unknown)?;
                self.blocks[kind.index()] = color(pair)?;
            }
            _ => bail!(unknown),
        }
        Ok(())
    }
}

fn slot(block: Block) -> usize {
    match block {
        Block::Piece(kind) => kind.index(),
        Block::Garbage => PieceKind::ALL.len(),
    }
}

fn color(pair: &Pair) -> Result<Color> {
    let text = pair.text.to_ascii_lowercase();
    let digits = text.strip_prefix("0x").unwrap_or(text.trim_start_matches('#'));
    let digits: String =
        if digits.len() == 3 { digits.chars().flat_map(|digit| [digit; 2]).collect() } else { digits.into() };
    let is_whole = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    ensure!(is_whole, "expected a colour such as \"#38c8e8\"");
    Ok(Color::rgb(u32::from_str_radix(&digits, 16)?))
}

/// The built-in themes and the player's. The first is the base.
pub struct Themes(Vec<Theme>);

impl Default for Themes {
    fn default() -> Self {
        let colors = Colors::default();
        let blank = Theme {
            name: BASE_THEME.into(),
            face: Face::Pixel,
            style: BlockStyle::Flat,
            patterns: false,
            colors,
            blocks: Default::default(),
        };
        let mut themes = Self(vec![blank]);
        let (base, others): (Vec<_>, Vec<_>) = BUILT_IN.iter().partition(|(name, _)| *name == BASE_THEME);
        for &(name, text) in base.into_iter().chain(others) {
            let file = Toml::parse(text.as_bytes(), &[]).expect("the tests read every built-in theme");
            themes.add(name, &file, |warning| debug_assert!(false, "{warning}"));
        }
        themes
    }
}

impl Themes {
    pub fn built_in_names() -> Vec<&'static str> {
        BUILT_IN.iter().map(|&(name, _)| name).collect()
    }

    /// With the player's files, and warnings about them. One with a built-in theme's name changes that theme.
    pub fn with_files(paths: &[impl AsRef<Path>]) -> (Self, Vec<String>) {
        let (mut themes, mut warnings) = (Self::default(), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let stem = printable(&path.file_stem().unwrap_or_default().to_string_lossy(), 60);
            let bytes = open_regular(path).and_then(|file| read_all(file, toml::LARGEST_FILE));
            match bytes.and_then(|bytes| Toml::parse(&bytes, &[])) {
                Ok(file) => themes
                    .add(&plain_name(&stem), &file, |warning| warnings.push(format!("themes/{stem}.toml, {warning}."))),
                Err(error) => warnings.push(format!("themes/{stem}.toml, {error:#}. The theme is left out.")),
            }
        }
        (themes, warnings)
    }

    fn add(&mut self, name: &str, file: &Toml, warn: impl FnMut(String)) {
        let theme = self.get(name).with(name, file, warn);
        match self.0.iter_mut().find(|known| known.name == name) {
            Some(known) => *known = theme,
            None => self.0.push(theme),
        }
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|theme| theme.name.as_str()).collect()
    }

    /// The base theme if there is none of that name.
    pub fn get(&self, name: &str) -> &Theme {
        self.0.iter().find(|theme| theme.name == name).unwrap_or(&self.0[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::tests::mangled;

    fn load(name: &str, text: &str) -> (Themes, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        Themes::with_files(&[path])
    }

    #[test]
    fn a_bad_value_falls_back_alone() {
        let (themes, warnings) = load("Own.toml", "[colors]\nfield = \"teal\"\ntext = \"#123456\"\n");
        assert_eq!(themes.get("own").colors, Colors { text: Color::rgb(0x12_3456), ..themes.get(BASE_THEME).colors });
        assert_eq!(warnings, [r##"themes/Own.toml, line 2: field is "teal"; expected a colour such as "#38c8e8"."##]);
    }

    #[test]
    fn a_colour_is_hexadecimal_however_it_is_written() {
        for value in [r##""#001122""##, "'001122'", r##""#012""##, "0x001122", "#001122", "001122", r#""0X001122""#] {
            let (themes, warnings) = load("own.toml", &format!("colors.field = {value} # dark"));
            assert_eq!((themes.get("own").colors.field, warnings), (Color::rgb(0x00_1122), vec![]), "{value}");
        }
        assert_eq!(load("own.toml", "colors.field = 0x0a0b16").0.get("own").colors.field, Color::rgb(0x0A_0B16));
    }

    #[test]
    fn a_file_with_a_built_in_name_changes_that_theme() {
        let (themes, built_in) = (load("paper.toml", "patterns = true").0, Themes::default());
        assert_eq!(themes.names(), built_in.names());
        assert_eq!(*themes.get("paper"), Theme { patterns: true, ..built_in.get("paper").clone() });
    }

    #[test]
    fn a_line_that_cannot_be_read_is_named_and_the_rest_is_used() {
        let (themes, warnings) = load("own.toml", "font = sans\n[colors\nfield: blue\ntext = #123456");
        assert_eq!((themes.get("own").face, themes.get("own").colors.text), (Face::Sans, Color::rgb(0x12_3456)));
        assert!(warnings[0].starts_with("themes/own.toml, line 2") && warnings[1].contains("line 3"));
    }

    #[test]
    fn no_file_panics() {
        let mut themes = Themes::default();
        let files = mangled(BUILT_IN[0].1.as_bytes(), 3000).filter_map(|bytes| Toml::parse(&bytes, &[]).ok());
        assert!(files.map(|file| themes.add("own", &file, drop)).count() > 100);
    }
}
