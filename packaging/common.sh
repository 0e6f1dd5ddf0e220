# shellcheck shell=bash
# What the scripts share: finding and installing tools. Sourced, and written for bash 3.2.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TARGET=${CARGO_TARGET_DIR:-$ROOT/target}
TOOLS=$TARGET/tools
# The conda-forge Rust that builds for other systems where rustup cannot add their targets.
CROSS_RUST=1.96.0

say() { printf '%s\n' "$*" >&2; }

die() {
    say "${0##*/}: $*"
    exit 1
}

step() {
    say "==> $*"
    "$@"
}

has() { command -v "$1" >/dev/null 2>&1; }

host() {
    case $OSTYPE in
        linux*) echo linux ;;
        darwin*) echo macos ;;
        msys* | cygwin*) echo windows ;;
        *) echo other ;;
    esac
}

version() { sed -n 's/^version = "\(.*\)"$/\1/p' "$ROOT/Cargo.toml"; }

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        die "there is no sudo here. Run this as root, then try again: $*"
    fi
}

need_cargo() {
    has cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    has cargo || die "cargo was not found. Install Rust with rustup (https://rustup.rs), then try again."
}

install_packages() {
    local manager=$1
    shift
    say "Installing with $manager: $*"
    case $manager in
        apt)
            as_root apt-get update -qq || say "Some package lists could not be updated."
            as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
            ;;
        dnf) as_root dnf install -y "$@" ;;
        pacman) as_root pacman -S --needed --noconfirm "$@" ;;
        brew) brew install "$@" ;;
    esac >&2 </dev/null
}

package_manager() {
    case $(host) in
        linux) if has apt-get; then echo apt; elif has dnf; then echo dnf; elif has pacman; then echo pacman; fi ;;
        macos) if has brew; then echo brew; fi ;;
    esac
}

is_present() {
    case $1 in
        lib:*) pkg-config --exists "${1#lib:}" 2>/dev/null ;;
        font:*) [ -n "$(fc-list ":lang=${1#font:}" 2>/dev/null)" ] ;;
        *) has "$1" ;;
    esac
}

# Installs what is missing from these groups of packages.txt.
need() {
    local system manager group what apt dnf pacman brew package missing='' packages='' has_new_headers=''
    system=$(host) manager=$(package_manager)
    while read -r group what apt dnf pacman brew; do
        case " $* " in *" $group "*) ;; *) continue ;; esac
        if [ "$system" != linux ] && [ "$brew" = - ]; then continue; fi
        if is_present "$what"; then continue; fi
        case $manager in
            apt) package=$apt ;;
            dnf) package=$dnf ;;
            pacman) package=$pacman ;;
            brew) package=$brew ;;
            *) package=- ;;
        esac
        case $what in lib:*) has_new_headers=yes ;; esac
        if [ "$package" = - ]; then
            missing="$missing $what"
        else
            packages="$packages ${package//,/ }"
        fi
    done <"$ROOT/packaging/packages.txt"

    if [ -n "$missing" ]; then
        # The build script names any back end that SDL lacks, and knows how to do without.
        for what in $missing; do
            case $what in lib:*) ;; *) die "install these, then try again (see docs/install.md):$missing" ;; esac
        done
        say "These libraries were not found, and cannot be installed from here:${missing//lib:/}"
        has_new_headers=''
    fi
    if [ -n "$packages" ]; then
        # shellcheck disable=SC2086 # A list of words.
        install_packages "$manager" $packages || die "could not install:$packages"
    fi
    if [ -n "$has_new_headers" ] && [ -d "$TARGET" ]; then
        say "SDL will be built again, to use the new headers."
        cargo clean --quiet --manifest-path "$ROOT/Cargo.toml" -p sdl2-sys
        cargo clean --quiet --manifest-path "$ROOT/Cargo.toml" -p sdl2-sys --release
    fi
}

# Installs `cargo fmt` or `cargo clippy`, given the subcommand and its component.
need_component() {
    if cargo "$1" --version >/dev/null 2>&1; then
        return
    elif has rustup; then
        say "Installing with rustup: $2"
        rustup component add "$2"
    else
        need "$2"
    fi
}

# Installs conda-forge packages in $TOOLS/$1, once.
need_conda() {
    local prefix=$TOOLS/$1
    shift
    if [ "$(cat "$prefix/.installed" 2>/dev/null)" = "$*" ]; then return; fi
    has micromamba || die "this needs $* from conda-forge. Install micromamba, then try again."
    say "Installing with micromamba, in $prefix: $*"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2
    echo "$*" >"$prefix/.installed"
}

# True if this Rust has the target's standard library, or rustup could add it.
add_target() {
    if [ -d "$(rustc --print target-libdir --target "$1")" ]; then return; fi
    has rustup && say "Installing with rustup: $1" && rustup target add "$1"
}

# Puts conda-forge's Rust, which has its own sources and macOS's standard library, first on the path.
use_cross_rust() {
    say "rustup did not add the target, so Rust $CROSS_RUST from conda-forge is used instead."
    need_conda rust "rust=$CROSS_RUST" "rust-src=$CROSS_RUST" "rust-std-aarch64-apple-darwin=$CROSS_RUST"
    PATH=$TOOLS/rust/bin:$PATH
}
