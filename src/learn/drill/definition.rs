//! A drill as it is offered: an opener's file, or a fumen.

use anyhow::{Context, Result, bail, ensure};

use super::pages::plans_of;
use super::plan::Plan;
use crate::bot::solver::Field;
use crate::exchange::fumen::{Fumen, Page};
use crate::learn::file::values::{blame, read_board, read_pairs};
use crate::learn::{Puzzle, Translations, Words};
use crate::util::text::switch;
use crate::util::toml::Pair;

const MOST_PAGES: usize = 500;

#[derive(Default)]
pub struct Drill {
    /// Progress is stored by it, so it never changes.
    pub id: String,
    pub words: Words,
    pub translations: Translations,
    /// At least one. They are played in turn.
    pub plans: Vec<Plan>,
}

impl Drill {
    /// Such a drill has no title and no lesson.
    pub fn of_fumen(fumen: &Fumen) -> Result<Self> {
        ensure!(
            fumen.pages.len() <= MOST_PAGES,
            "the fumen has {} pages; a drill's limit is {MOST_PAGES}",
            fumen.pages.len()
        );
        let id = format!("fumen-{:08x}", crc32fast::hash(fumen.text.as_bytes()));
        Ok(Self { id, plans: checked_plans(&fumen.pages)?, ..Self::default() })
    }

    pub fn read(id: String, bytes: &[u8]) -> Result<Self> {
        let mut file = OpenerFile::default();
        for pair in &read_pairs(bytes)? {
            blame(pair, file.read_key(pair))?;
        }
        let mut plans = checked_plans(&file.pages)?;
        if file.ends_in_perfect_clear {
            for plan in &mut plans {
                let field = Field::all_on(&plan.last_field()).next();
                plan.free_pieces =
                    field.context("no perfect clear of up to six lines can follow the last page")?.pieces();
            }
        }
        Ok(Self { id, words: file.words, translations: file.translations, plans })
    }
}

/// The keys of an opener's file that have been read so far.
#[derive(Default)]
struct OpenerFile {
    words: Words,
    translations: Translations,
    pages: Vec<Page>,
    ends_in_perfect_clear: bool,
}

impl OpenerFile {
    fn read_key(&mut self, pair: &Pair) -> Result<()> {
        let next_page = format!("page_{}", self.pages.len() + 1);
        match pair.key.as_str() {
            _ if !pair.table.is_empty() => self.translations.entry(pair.table.clone()).or_default().read(pair)?,
            "title" | "lesson" => self.words.read(pair)?,
            "perfect_clear" => self.ends_in_perfect_clear = switch(&pair.text).context("expected true or false")?,
            key if key == next_page => {
                self.pages.push(Page { board: read_board(pair)?, piece: None, locks: true, comment: String::new() });
            }
            _ => bail!("there is no such key; expected title, lesson, {next_page} or perfect_clear"),
        }
        Ok(())
    }
}

fn checked_plans(pages: &[Page]) -> Result<Vec<Plan>> {
    let plans = plans_of(pages);
    ensure!(!plans.is_empty(), "no page has whole pieces to place, in colour and within {} rows", Puzzle::MOST_ROWS);
    Ok(plans)
}
