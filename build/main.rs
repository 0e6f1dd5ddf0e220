//! Prepares the icon and the tables of assets, and refuses to build an SDL that would silently lack a back end.

mod icon;
mod tables;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use icon::Icon;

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
    for asset in ["icon.txt", "openers", "puzzles", "sounds.txt", "text", "themes"] {
        println!("cargo::rerun-if-changed=assets/{asset}");
    }
    println!("cargo::rerun-if-env-changed={ALLOW_MISSING}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let icon = Icon::read()?;
    fs::write(out.join("icon.rgba"), icon.rgba(64))?;
    // For the packages.
    for size in [256, 512] {
        fs::write(out.join(format!("icon-{size}.png")), icon.png(size)?)?;
    }
    fs::write(out.join("themes.rs"), tables::files_under("assets/themes")?)?;
    fs::write(out.join("puzzles.rs"), tables::files_under("assets/puzzles")?)?;
    fs::write(out.join("openers.rs"), tables::files_under("assets/openers")?)?;
    fs::write(out.join("texts.rs"), tables::texts()?)?;
    fs::write(out.join("sounds.rs"), tables::sounds()?)?;
    use_linker_script()?;
    match env::var("CARGO_CFG_TARGET_OS")?.as_str() {
        "windows" => embed_windows_resources(&out, &icon),
        "linux" if env::var_os("CARGO_FEATURE_BUNDLED").is_some() => check_back_ends(),
        "macos" if env::var_os("CARGO_FEATURE_BUNDLED").is_some() => link_clang_runtime(),
        _ => Ok(()),
    }
}

/// A linker of the builder's choice may not take scripts. Rust's own flag for leaving out unwind tables does nothing under
/// link-time optimisation.
fn use_linker_script() -> Result<()> {
    let has_own_linker = env::var_os("RUSTC_LINKER").is_some() || env::var("CARGO_ENCODED_RUSTFLAGS")?.contains("link");
    let is_release = env::var("PROFILE")? == "release" && env::var("DEBUG")? == "false";
    if env::var("TARGET")? == "x86_64-unknown-linux-gnu" && is_release && !has_own_linker {
        let script = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("build/layout.ld");
        println!("cargo::rerun-if-changed=build/layout.ld");
        println!("cargo::rustc-link-arg-bins=-T{}", script.display());
    }
    Ok(())
}

/// SDL asks which version of macOS it runs on, through a function of clang's run-time library. Rust has its own copy,
/// but link-time optimisation removes it.
fn link_clang_runtime() -> Result<()> {
    let answer = Command::new("cc").arg("--print-file-name=libclang_rt.osx.a").output()?;
    let library = PathBuf::from(String::from_utf8(answer.stdout)?.trim());
    if library.is_file() {
        println!("cargo::rustc-link-arg={}", library.display());
    } else {
        println!("cargo::warning=cc does not know libclang_rt.osx.a, so a release build may fail to link.");
    }
    Ok(())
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
