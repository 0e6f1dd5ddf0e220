//! Themes: data files that give colours, blocks, a font and pictures.

mod colors;
mod pictures;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, bail, ensure};
use strum::{IntoStaticStr, VariantArray};

pub use colors::Colors;
use pictures::Pictures;
pub(super) use pictures::sheet_around;

use crate::game::{Block, PieceKind};
use crate::gfx::{Color, Face};
use crate::settings::parse_switch;
use crate::util::io::read_regular;
use crate::util::names::{Named, plain_name};
use crate::util::text::{printable, whole_number};
use crate::util::toml::{self, Pair, Toml};

/// Every file of `assets/themes`: its folder, its name and its text. The build lists them.
const BUILT_IN: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/themes.rs"));
/// The menus' theme, which also gives whatever another theme leaves out.
pub const BASE_THEME: &str = "midnight";

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum BlockStyle {
    Flat,
    Shaded,
    Outlined,
    Joined,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub name: String,
    pub face: Face,
    pub style: BlockStyle,
    pub patterns: bool,
    /// Whether portraits and the pictures on cards are redrawn in its own colours.
    pub recolors_art: bool,
    /// Whether a place lies behind it, where it has no backdrop picture.
    scenery: bool,
    /// Whether the place tints its colours. It does not if a file has chosen them.
    pub takes_tint: bool,
    pub colors: Colors,
    blocks: [Color; Self::SLOTS],
    pub pictures: Pictures,
}

impl Theme {
    /// The look of Classic's original.
    pub const ORIGINAL: &str = "paper";
    /// The kinds of piece, then garbage.
    const SLOTS: usize = PieceKind::ALL.len() + 1;

    pub(super) fn slot(block: Block) -> usize {
        match block {
            Block::Piece(kind) => kind.index(),
            Block::Garbage => Self::SLOTS - 1,
        }
    }

    pub fn color_of(&self, block: Block) -> Color {
        self.blocks[Self::slot(block)]
    }

    pub fn has_places(&self) -> bool {
        self.scenery && self.pictures.backdrop.is_none()
    }

    /// This theme with the file's values over it. A bad value gets a warning, and only it is left as it was.
    /// Without a folder, its pictures are not read.
    fn overridden_by(&self, name: &str, file: &Toml, folder: Option<&Path>, mut warn: impl FnMut(String)) -> Self {
        let mut theme = Self { name: name.into(), ..self.clone() };
        // A place would show through the file's colours and hide its backdrop, so it has one only if it asks for it.
        if file.pairs.iter().any(|pair| matches!(pair.table.as_str(), "colors" | "colours")) {
            theme.scenery = false;
            theme.takes_tint = false;
        }
        file.problems.iter().cloned().for_each(&mut warn);
        for pair in &file.pairs {
            if let Err(cause) = theme.read(pair, folder) {
                warn(pair.blame(cause));
            }
        }
        theme
    }

    fn read(&mut self, pair: &Pair, folder: Option<&Path>) -> Result<()> {
        const UNKNOWN: &str = "a theme has no such key";
        let text = &pair.text;
        match (pair.table.as_str(), pair.key.as_str()) {
            ("", "version") => ensure!(whole_number(text) == Some(1), "this version of Ochimono knows only 1"),
            ("", "font") => self.face = Face::named(text)?,
            ("", "block_style") => self.style = BlockStyle::named(text)?,
            ("", "patterns") => self.patterns = parse_switch(text)?,
            ("", "recolor_art") => self.recolors_art = parse_switch(text)?,
            ("", "scenery") => self.scenery = parse_switch(text)?,
            ("colors" | "colours", key) => *self.colors.named(key).context(UNKNOWN)? = colors::parse(text)?,
            ("pieces", "garbage") => self.blocks[Self::slot(Block::Garbage)] = colors::parse(text)?,
            ("pieces", key) => {
                let kind = key.parse().ok().and_then(PieceKind::from_letter).context(UNKNOWN)?;
                self.blocks[kind.index()] = colors::parse(text)?;
            }
            ("pictures", "blocks") => {
                self.pictures.blocks = folder.map(|folder| pictures::read_blocks(folder, text)).transpose()?;
            }
            ("pictures", "backdrop") => {
                self.pictures.backdrop = folder.map(|folder| pictures::read_backdrop(folder, text)).transpose()?;
            }
            _ => bail!(UNKNOWN),
        }
        Ok(())
    }
}

/// The built-in themes and the player's. The first is the base.
#[derive(Clone)]
pub struct Themes(Vec<Arc<Theme>>);

impl Default for Themes {
    fn default() -> Self {
        static READ_ONCE: LazyLock<Themes> = LazyLock::new(Themes::read_built_in);
        READ_ONCE.clone()
    }
}

impl Themes {
    fn read_built_in() -> Self {
        let blank = Theme {
            name: BASE_THEME.into(),
            face: Face::Pixel,
            style: BlockStyle::Flat,
            patterns: false,
            recolors_art: false,
            scenery: false,
            takes_tint: false,
            colors: Colors::default(),
            blocks: Default::default(),
            pictures: Pictures::default(),
        };
        let read = |base: &Theme, &(_, name, text): &(&str, &str, &str)| {
            let file = Toml::parse(text.as_bytes(), &[]).expect("the tests read every built-in theme");
            base.overridden_by(name, &file, None, |warning| debug_assert!(false, "{warning}"))
        };
        let (base, others): (Vec<_>, Vec<_>) = BUILT_IN.iter().partition(|(_, name, _)| *name == BASE_THEME);
        let base = Theme { takes_tint: true, ..read(&blank, base[0]) };
        let others = others.into_iter().map(|file| read(&base, file));
        Self([base.clone()].into_iter().chain(others).map(Arc::new).collect())
    }

    pub fn built_in_names() -> Vec<&'static str> {
        BUILT_IN.iter().map(|&(_, name, _)| name).collect()
    }

    /// Also returns warnings. A file with a built-in theme's name changes that theme.
    /// Pictures are large, so they are read only for the names that are `in_use`.
    pub fn with_files(paths: &[impl AsRef<Path>], in_use: impl Fn(&str) -> bool) -> (Self, Vec<String>) {
        let (mut themes, mut warnings) = (Self::default(), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let stem = printable(&path.file_stem().unwrap_or_default().to_string_lossy(), 60);
            let name = plain_name(&stem);
            let folder = path.parent().filter(|_| in_use(&name));
            let bytes = read_regular(path, toml::LARGEST_FILE);
            match bytes.and_then(|bytes| Toml::parse(&bytes, &[])) {
                Ok(file) => {
                    themes.add(&name, &file, folder, |warning| warnings.push(format!("themes/{stem}.toml, {warning}.")))
                }
                Err(error) => warnings.push(format!("themes/{stem}.toml, {error:#}. The theme is left out.")),
            }
        }
        (themes, warnings)
    }

    fn add(&mut self, name: &str, file: &Toml, folder: Option<&Path>, warn: impl FnMut(String)) {
        let theme = Arc::new(self.get(name).overridden_by(name, file, folder, warn));
        match self.0.iter_mut().find(|known| known.name == name) {
            Some(known) => *known = theme,
            None => self.0.push(theme),
        }
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|theme| theme.name.as_str()).collect()
    }

    /// The base theme if there is none of that name.
    pub fn get(&self, name: &str) -> &Arc<Theme> {
        self.0.iter().find(|theme| theme.name == name).unwrap_or(&self.0[0])
    }
}
