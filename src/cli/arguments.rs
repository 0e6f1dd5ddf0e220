//! Turns the arguments that several commands share into what they name: a replay, a rule set, a puzzle, a theme.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::exchange::challenge::Challenge;
use crate::exchange::fumen::{self, Fumen};
use crate::game::{Board, Rules, Setup, rules};
use crate::gfx::PixelSize;
use crate::learn::drill::{Drill, openers};
use crate::learn::{PuzzleEntry, course, file};
use crate::replay::{self, Replay};
use crate::settings::AUTO;
use crate::store::{Folders, ReplayFile, RuleBook, read_puzzle_file, read_rule_file};
use crate::ui::{Arrangement, Look, Theme, Themes};
use crate::util::date::today;
use crate::util::io::{read_limited, warn};
use crate::util::names::{find_named, plain_name};
use crate::util::text::{self, bad_value};

pub fn read_replay(path: &Path) -> Result<Replay> {
    let bytes = read_limited(path, replay::LARGEST_FILE)?;
    let ReplayFile { replay, is_cut_short } = ReplayFile::decode(&bytes).with_context(|| path.display().to_string())?;
    if is_cut_short {
        warn(format!("{} is cut short; using it as far as it is whole", path.display()));
    }
    Ok(replay)
}

/// The built-in rule sets and the player's own. It warns of each file that it leaves out.
pub fn rule_book() -> RuleBook {
    let (book, problems) = RuleBook::read(&Folders::locate());
    problems.iter().for_each(warn);
    book
}

/// A built-in rule set or one of the player's own.
pub fn rules_by_id(id: &str) -> Result<Arc<Rules>> {
    rules::named(id).or_else(|_| rule_book().named(id)).map_err(|cause| bad_value("rules", id, cause))
}

/// By its id, or from a rule file.
pub fn find_rules(name: &str) -> Result<Arc<Rules>> {
    let path = Path::new(name);
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    if is_toml || (path.is_file() && rules::named(name).is_err()) {
        Ok(Arc::new(read_rule_file(path, &Folders::locate())?))
    } else {
        rules_by_id(name)
    }
}

/// A code, `daily`, or the date of a daily one.
pub fn find_challenge(text: &str) -> Result<Challenge> {
    if plain_name(text) == "daily" {
        return Ok(Challenge::daily(today()));
    }
    if let Ok(date) = text.trim().parse() {
        return Ok(Challenge::daily(date));
    }
    Challenge::find(text).unwrap_or_else(|| {
        Err(bad_value("challenge", text, "expected a code that starts with OCHI-, daily, or a date as in 2027-01-31"))
    })
}

/// A fumen string or link, or `-` for standard input.
pub fn read_fumen(data: &str) -> Result<Fumen> {
    if data == "-" {
        Fumen::find(&text::decode_lossily(&read_limited(data.as_ref(), fumen::LONGEST_TEXT as u64)?))
    } else {
        Fumen::find(data)
    }
}

/// Rows from the top down, with commas between them.
pub fn parse_board(text: &str) -> Result<Board> {
    let rows: Vec<&str> = text.split([',', '\n']).filter(|row| !row.trim().is_empty()).collect();
    Board::parse(&rows).context("board")
}

/// One of the course, `daily` or a date, one of the player's own, a file, or a puzzle's fumen link.
pub fn find_puzzle(name: &str) -> Result<PuzzleEntry> {
    let date = if plain_name(name) == "daily" { Ok(today()) } else { name.trim().trim_start_matches("daily-").parse() };
    if let Some(entry) = course::named(name) {
        Ok(entry.clone())
    } else if let Ok(date) = date {
        Ok(PuzzleEntry::daily(date))
    } else if name.contains("115@") || name.contains("115%40") {
        Ok(PuzzleEntry::own(file::in_fumen(&Fumen::find(name)?).context("the fumen is not a puzzle's link")??))
    } else {
        let own = Folders::locate().puzzles().join(format!("{name}.{}", file::EXTENSION));
        let path = [Path::new(name), &own].into_iter().find(|path| path.exists());
        let expected = || bad_value("puzzle", name, "expected a file, daily, or an id that `ochimono puzzles` lists");
        Ok(PuzzleEntry::own(read_puzzle_file(path.ok_or_else(expected)?)?))
    }
}

/// An opener's id, a file like an opener's, or a fumen.
pub fn find_drill(name: &str) -> Result<Arc<Drill>> {
    match find_named(name, openers::all(), |drill| &drill.id) {
        Ok(drill) => Ok(drill.clone()),
        Err(_) if Path::new(name).is_file() => {
            let bytes = read_limited(name.as_ref(), file::LARGEST_FILE)?;
            let id = format!("file-{:08x}", crc32fast::hash(&bytes));
            Ok(Arc::new(Drill::read(id, &bytes).context(name.to_owned())?))
        }
        Err(_) if name.contains(['@', '%']) => Ok(Arc::new(Drill::of_fumen(&read_fumen(name)?)?)),
        Err(cause) => Err(bad_value("opener", name, format!("{cause}, a file, or a fumen"))),
    }
}

/// As in `1280x800`.
pub fn parse_size(text: &str) -> Result<PixelSize, String> {
    const SIDES: RangeInclusive<u64> = 100..=8192;
    let side = |text: &str| text::whole_number(text.trim()).filter(|side| SIDES.contains(side)).map(|side| side as i32);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let expected =
        || format!("expected a width and a height from {} to {}, as in 1280x800", SIDES.start(), SIDES.end());
    sides.map(|(width, height)| PixelSize { width, height }).ok_or_else(expected)
}

/// The theme of that name, which may be one of the player's files, or else the rule set's own. A picture of Classic
/// that has no size is the frame of its original.
pub fn find_theme(name: Option<&str>, setup: &Setup, size: Option<PixelSize>) -> Result<Arc<Theme>> {
    let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case(AUTO)) else {
        let look = Look::of_game(setup);
        let is_original_look = look.arrangement == Arrangement::Classic && size.is_none();
        return Ok(Themes::default().get(if is_original_look { Theme::ORIGINAL } else { look.theme }).clone());
    };
    let (themes, warnings) = Themes::with_files(&Folders::locate().theme_files(), |known| known == plain_name(name));
    warnings.iter().for_each(warn);
    let known = *find_named(name, &themes.names(), |known| known).map_err(|cause| bad_value("theme", name, cause))?;
    Ok(themes.get(known).clone())
}
