//! Everything that affects play, fixed before the first piece.

use serde::{Deserialize, Serialize};

use super::dial::quote;
use super::modes::{Format, Goal};
use super::rotation::{self, Rotation};
use super::{Board, Handling, Key, Kind, Micros, Mode, Piece, Rules, Terms, modes, rules};

/// A game as a menu or a command line names it. Records are kept for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Choice {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    /// Lines to clear, or rounds to win in a match; 0 is endless.
    pub goal: u32,
    /// The starting level, or the starting stage.
    pub level: u32,
}

impl Choice {
    pub const LARGEST_GOAL: u32 = 1_000_000;

    /// With the usual goal and level.
    pub fn new(rules: &'static Rules, mode: &'static Mode) -> Self {
        Self { rules, mode, goal: mode.usual_goal(rules), level: *mode.levels(rules).start() }
    }

    /// Fills in what is not given, and checks the rest. The error names the field.
    pub fn resolve(
        rules: Option<&str>,
        mode: Option<&str>,
        goal: Option<u64>,
        level: Option<u64>,
    ) -> Result<Self, String> {
        let blame = |field: &str, name: &str, cause: String| format!("{field} is {}; {cause}", quote(name));
        let mode =
            mode.map_or(Ok(modes::ALL[0]), |name| Mode::named(name).map_err(|cause| blame("mode", name, cause)))?;
        let rules = match rules {
            Some(name) => Rules::named(name).map_err(|cause| blame("rules", name, cause))?,
            None => rules::ALL.iter().find(|rules| mode.suits(rules)).unwrap_or(&rules::ALL[0]),
        };
        let usual = Self::new(rules, mode);
        let goal = goal.unwrap_or(usual.goal.into());
        let level = level.unwrap_or(usual.level.into());
        // Stages count from 1, also in rules whose own levels count from 0.
        let level = if level == u64::from(*rules.levels.range.start()) { level.max(usual.level.into()) } else { level };
        usual.with(goal, level)
    }

    fn with(self, goal: u64, level: u64) -> Result<Self, String> {
        let Self { rules, mode, .. } = self;
        let levels = mode.levels(rules);
        let level = u32::try_from(level).ok().filter(|level| levels.contains(level)).ok_or_else(|| {
            format!("level is {level}; expected {} to {} in {} {}", levels.start(), levels.end(), rules.id, mode.id)
        })?;
        let goals = u64::from(mode.goal == Goal::Rounds)..=Self::LARGEST_GOAL.into();
        if !goals.contains(&goal) {
            return Err(format!("goal is {goal}; expected {} to {}", goals.start(), goals.end()));
        }
        if !mode.suits(rules) {
            return Err(format!("mode is \"{}\", which needs the modern rules, not \"{}\"", mode.id, rules.id));
        }
        Ok(Self { goal: goal as u32, level, ..self })
    }

    /// Whether a shorter time beats a higher score.
    pub fn ranks_by_time(self) -> bool {
        self.mode.is_against_the_clock() && self.goal > 0
    }

    pub fn check(self) -> Result<Self, String> {
        self.with(self.goal.into(), self.level.into())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    pub goal: u32,
    pub level: u32,
    pub seed: u64,
    pub handling: Handling,
    pub countdown: Micros,
    /// Dealt before the randomizer takes over.
    pub pieces: Vec<Kind>,
    /// Takes the place of the mode's own start.
    pub board: Option<Board>,
    /// Where the first piece starts, if not at its spawn.
    pub active: Option<Piece>,
    /// Set in a match, and only there.
    pub terms: Option<Terms>,
}

impl Setup {
    pub const MOST_PIECES: usize = 100_000;
    pub const LONGEST_COUNTDOWN: Micros = Micros::from_ms(60_000);

    pub fn new(choice: Choice, seed: u64) -> Self {
        let Choice { rules, mode, goal, level } = choice;
        Self {
            rules,
            mode,
            goal,
            level,
            seed,
            handling: Handling::default(),
            countdown: Micros::ZERO,
            pieces: Vec::new(),
            board: None,
            active: None,
            terms: (mode.format == Format::Match).then(Terms::default),
        }
    }

    pub fn choice(&self) -> Choice {
        Choice { rules: self.rules, mode: self.mode, goal: self.goal, level: self.level }
    }

    pub fn sides(&self) -> usize {
        if self.terms.is_some() { 2 } else { 1 }
    }

    pub fn has_key(&self, key: Key) -> bool {
        self.rules.keys.contains(key) || (matches!(key, Key::Undo | Key::Redo) && self.mode.is_sandbox())
    }

    pub fn handling_of(&self, side: usize) -> Handling {
        match &self.terms {
            Some(terms) if side == 1 => terms.right_handling,
            _ => self.handling,
        }
    }

    pub fn rotation_of(&self, side: usize) -> &'static Rotation {
        if self.rules.has_srs() && self.handling_of(side).srs_plus { &rotation::SRS_PLUS } else { self.rules.rotation }
    }

    /// Checks a setup that came from outside. The error names the field.
    pub fn check(&self) -> Result<(), String> {
        self.choice().check()?;
        let require = |holds: bool, problem: String| if holds { Ok(()) } else { Err(problem) };
        let pieces = self.pieces.len();
        let countdown = self.countdown;
        let longest = Self::LONGEST_COUNTDOWN;
        require(
            pieces <= Self::MOST_PIECES,
            format!("pieces has {pieces} letters; the most is {}", Self::MOST_PIECES),
        )?;
        require(
            (Micros::ZERO..=longest).contains(&countdown),
            format!("countdown_ms is {}; expected 0 to {}", countdown.as_ms(), longest.as_ms()),
        )?;
        require((0..2).all(|side| self.handling_of(side).is_valid()), "handling is out of range".into())?;
        require(self.terms.is_some() == (self.mode.format == Format::Match), "only a match has versus terms".into())?;
        require(self.terms.as_ref().is_none_or(Terms::is_valid), "the handicap is out of range".into())?;
        let board = self.board.clone().unwrap_or_default();
        let (rows, most) = (board.height(), self.rules.highest_stack());
        require(rows <= most, format!("board has {rows} rows; the most in {} is {most}", self.rules.id))?;
        let Some(piece) = self.active else { return Ok(()) };
        require(self.rules.is_like_modern(), format!("active is not for \"{}\" rules", self.rules.id))?;
        let letter = piece.kind.letter();
        let x = piece.centre.x;
        let y = piece.centre.y;
        require(board.fits(piece), format!("active puts the {letter} at x {x}, y {y}, where it does not fit"))
    }
}
