//! Prepares the icon and the list of themes, and refuses to build an SDL that would silently lack a back end.

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// What the bundled SDL must have on Linux, and the Debian package whose headers give it.
const BACK_ENDS: [(&str, &str); 6] = [
    ("SDL_VIDEO_DRIVER_X11", "libx11-dev libxext-dev"),
    ("SDL_VIDEO_DRIVER_WAYLAND", "libwayland-dev libxkbcommon-dev libegl-dev"),
    ("SDL_AUDIO_DRIVER_ALSA", "libasound2-dev"),
    ("SDL_AUDIO_DRIVER_PULSEAUDIO", "libpulse-dev"),
    ("SDL_AUDIO_DRIVER_PIPEWIRE", "libpipewire-0.3-dev"),
    ("HAVE_LIBUDEV_H", "libudev-dev"),
];
const ALLOW_MISSING: &str = "OCHIMONO_ALLOW_MISSING_BACK_ENDS";

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=assets/icon.txt");
    println!("cargo::rerun-if-changed=assets/themes");
    println!("cargo::rerun-if-env-changed={ALLOW_MISSING}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let icon = Icon::read()?;
    fs::write(out.join("icon.rgba"), icon.rgba(64))?;
    // For the packages.
    for size in [256, 512] {
        fs::write(out.join(format!("icon-{size}.png")), icon.png(size)?)?;
    }
    list_themes(&out)?;
    match env::var("CARGO_CFG_TARGET_OS")?.as_str() {
        "windows" => embed_windows_resources(&out, &icon),
        "linux" if env::var_os("CARGO_FEATURE_BUNDLED").is_some() => check_back_ends(),
        _ => Ok(()),
    }
}

/// Square, a row at a time.
struct Icon(Vec<Vec<[u8; 4]>>);

impl Icon {
    fn read() -> Result<Self> {
        let text = fs::read_to_string("assets/icon.txt")?.replace('\r', "");
        let (legend, rows) = text.split_once("\n\n").ok_or("icon.txt has no blank line")?;
        let mut palette = HashMap::from([(b'.', [0; 4])]);
        for (letter, color) in
            legend.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
        {
            palette.insert(letter.as_bytes()[0], (u32::from_str_radix(color, 16)? << 8 | 0xFF).to_be_bytes());
        }
        Ok(Self(rows.lines().map(|row| row.bytes().map(|letter| palette[&letter]).collect()).collect()))
    }

    fn rgba(&self, size: usize) -> Vec<u8> {
        let scaled = |position: usize| position * self.0.len() / size;
        (0..size * size).flat_map(|index| self.0[scaled(index / size)][scaled(index % size)]).collect()
    }

    fn png(&self, size: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, size as u32, size as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&self.rgba(size))?;
        Ok(bytes)
    }

    /// A directory of PNG images.
    fn ico(&self) -> Result<Vec<u8>> {
        const SIZES: [usize; 4] = [16, 32, 48, 256];
        let mut directory = vec![0, 0, 1, 0, SIZES.len() as u8, 0];
        let mut images = Vec::new();
        for size in SIZES {
            let png = self.png(size)?;
            let offset = 6 + 16 * SIZES.len() + images.len();
            directory.extend([size as u8, size as u8, 0, 0, 1, 0, 32, 0]);
            directory.extend([png.len(), offset].into_iter().flat_map(|number| (number as u32).to_le_bytes()));
            images.extend(png);
        }
        Ok([directory, images].concat())
    }
}

fn list_themes(out: &Path) -> Result<()> {
    let mut entries = Vec::new();
    for file in fs::read_dir(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("assets/themes"))? {
        let path = file?.path();
        entries.push(format!("({:?}, include_str!({path:?}))", path.file_stem().unwrap_or_default()));
    }
    entries.sort();
    Ok(fs::write(out.join("themes.rs"), format!("&[{}]", entries.join(", ")))?)
}

fn embed_windows_resources(out: &Path, icon: &Icon) -> Result<()> {
    let path = out.join("icon.ico");
    fs::write(&path, icon.ico()?)?;
    let mut resources = winresource::WindowsResource::new();
    resources.set_icon(&path.to_string_lossy()).set("ProductName", "Ochimono").set("FileDescription", "Ochimono");
    Ok(resources.set("LegalCopyright", "MIT licence").compile()?)
}

/// SDL's own build leaves out, without a word, whatever it finds no headers for.
fn check_back_ends() -> Result<()> {
    let config = fs::read_to_string(Path::new(&env::var("DEP_SDL2_ROOT")?).join("include/SDL2/SDL_config.h"))?;
    let missing = BACK_ENDS.iter().filter(|(feature, _)| !config.contains(&format!("#define {feature} 1")));
    let (features, packages): (Vec<&str>, Vec<&str>) = missing.copied().unzip();
    if !features.is_empty() {
        let level = if env::var_os(ALLOW_MISSING).is_some() { "warning" } else { "error" };
        println!("cargo::{level}=SDL was built without {}.", features.join(", "));
        println!("cargo::{level}=Install {} (Debian's names), then run `cargo clean`.", packages.join(" "));
        println!("cargo::{level}=In a checkout, ./play does this for you. {ALLOW_MISSING}=1 builds without them.");
    }
    Ok(())
}
