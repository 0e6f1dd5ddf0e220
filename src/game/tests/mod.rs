//! The rules, as tests, and the builder that they share.

mod arcade;
mod classic;
mod falling;
mod handling;
mod league;
mod modes;
mod nes;
mod parts;
mod practice;
mod properties;
mod randomizers;
mod rotation;
mod scoring;
mod seats;
mod small;
mod solo_garbage;
mod versions;
mod versus;

use strum::VariantArray;

use super::Orientation::{East, North, South, West};
use super::*;
use crate::util::names::Named;

/// A row that the next lock clears, wherever the piece lands.
const FULL: &str = "GGGGGGGGGG";
/// A row that an upright I completes at the right wall.
const OPEN_RIGHT: &str = "GGGGGGGGG.";
/// Stacked up, a tower under the place where pieces appear.
const TOWER: &str = "...GGGG...";
/// Takes a new I down the right wall, in `modern`.
const I_DOWN_THE_RIGHT: &str = "cw right right right right drop";

/// A game under test. The methods that take `self` change its setup and start it afresh.
#[derive(Clone)]
struct Trial {
    session: Session,
}

/// A marathon that deals `pieces` first, on a board of `rows` from the top down.
fn trial<const N: usize>(rules: &str, pieces: &str, rows: [&str; N]) -> Trial {
    let mut setup = Setup::new(GameKind::new(rules::named(rules).unwrap(), Mode::Marathon), 0);
    setup.pieces = PieceKind::parse_all(pieces).unwrap().into();
    setup.board = (N > 0).then(|| Board::parse(&rows).unwrap());
    Trial { session: Session::new(setup) }
}

macro_rules! builders {
    ($($rules:ident),*) => {$(
        fn $rules<const N: usize>(pieces: &str, rows: [&str; N]) -> Trial {
            trial(stringify!($rules), pieces, rows)
        }
    )*};
}
builders!(classic, cycle, walled, pivot, modern, league, nes, arcade);

fn ms(milliseconds: i64) -> Micros {
    Micros::from_ms(milliseconds)
}

fn every_rule_set() -> impl Iterator<Item = &'static str> {
    rules::all().iter().map(|rules| rules.id.as_str())
}

fn sorted(cells: impl IntoIterator<Item = (i8, i8)>) -> Vec<(i8, i8)> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    cells
}

fn cells_of(piece: Piece) -> Vec<(i8, i8)> {
    sorted(piece.cells().map(|cell| (cell.x, cell.y)))
}

/// The cells of a north piece after `quarters` clockwise turns about `centre`.
fn guideline_cells(kind: char, quarters: usize, centre: (i8, i8)) -> Vec<(i8, i8)> {
    let north = match kind {
        'I' => [(-1, 0), (0, 0), (1, 0), (2, 0)],
        'O' => [(0, 0), (1, 0), (0, 1), (1, 1)],
        'T' => [(-1, 0), (0, 0), (1, 0), (0, 1)],
        'J' => [(-1, 0), (0, 0), (1, 0), (-1, 1)],
        'L' => [(-1, 0), (0, 0), (1, 0), (1, 1)],
        'S' => [(-1, 0), (0, 0), (0, 1), (1, 1)],
        _ => [(-1, 1), (0, 1), (0, 0), (1, 0)],
    };
    let turned = north.map(|cell| (0..quarters).fold(cell, |(x, y), _| (y, -x)));
    sorted(turned.map(|(x, y)| (centre.0 + x, centre.1 + y)))
}

/// Setting up.
impl Trial {
    fn with(self, change: impl FnOnce(&mut Setup)) -> Self {
        let mut setup = self.game().setup().clone();
        change(&mut setup);
        setup.check().unwrap();
        Self { session: Session::new(setup) }
    }

    /// With the mode's usual goal and level.
    fn mode(self, mode: &str) -> Self {
        self.with(|setup| {
            setup.kind = GameKind::new(setup.kind.rules.clone(), Mode::named(mode).unwrap());
            setup.seats.resize(setup.mode().fewest_seats(), SeatSetup::default());
        })
    }

    /// With these lines of a rule file.
    fn changed(self, lines: &str) -> Self {
        self.with(|setup| setup.kind.rules = rules::file::read_changes(setup.rules(), lines).unwrap().into())
    }

    fn version(self, version: u32) -> Self {
        self.with(|setup| setup.kind.rules = rules::of_version(&setup.rules().id, version).unwrap())
    }

    fn goal(self, goal: u32) -> Self {
        self.with(|setup| setup.kind.goal = goal)
    }

    fn on_level(self, level: u32) -> Self {
        self.with(|setup| setup.kind.level = level)
    }

    fn seed(self, seed: u64) -> Self {
        self.with(|setup| setup.seed = seed)
    }

    fn countdown(self, milliseconds: i64) -> Self {
        self.with(|setup| setup.countdown = ms(milliseconds))
    }

    fn handling(self, change: impl FnOnce(&mut Handling)) -> Self {
        self.with(|setup| change(&mut setup.seats[0].handling))
    }

    /// Puts the first piece's centre there.
    fn at(self, x: i8, y: i8, orientation: Orientation) -> Self {
        self.with(|setup| {
            setup.active = Some(setup.rules().rotation.piece(setup.pieces[0], orientation, Cell::new(x, y)));
        })
    }
}

/// Playing.
impl Trial {
    fn play<const N: usize>(&mut self, script: [&str; N]) -> &mut Self {
        for line in script {
            line.parse::<ScriptStep>().unwrap().play(&mut self.session);
        }
        self
    }

    fn is_ticked(&self) -> bool {
        self.game().player(Seat::FIRST).ticks().is_some()
    }

    /// Holds the keys for a tick, or for a millisecond in a timed rule set.
    fn step(&mut self, keys: &str) {
        self.play([&format!("1{} {keys}", if self.is_ticked() { "" } else { "ms" })]);
    }

    /// Presses and releases each key in turn: in two ticks, or in no time at all in a timed rule set.
    fn tap(&mut self, keys: &str) -> &mut Self {
        let length = if self.is_ticked() { "1" } else { "0ms" };
        for key in keys.split_whitespace() {
            self.play([&format!("{length} {key}"), length]);
        }
        self
    }

    /// Takes the piece straight down, and waits for the next one or for the end of the game.
    fn land(&mut self) -> &mut Self {
        if self.game().setup().has_key(Key::Drop) {
            return self.tap("drop");
        }
        let locks = self.locks().len();
        while self.locks().len() == locks && !self.game().is_over() {
            self.step("down");
        }
        while self.well().active().is_none() && !self.game().is_over() {
            self.step("");
        }
        self.play(["0ms"])
    }

    /// Holds the keys for so many ticks or milliseconds, and lists those at whose end `watch` had changed.
    /// 0 is the moment of the press.
    fn changes<T: PartialEq>(&mut self, length: u32, keys: &str, watch: impl Fn(&Self) -> T) -> Vec<u32> {
        let mut seen = watch(self);
        self.play([&format!("0ms {keys}")]);
        let has_changed = |&moment: &u32| {
            if moment > 0 {
                self.step(keys);
            }
            std::mem::replace(&mut seen, watch(self)) != seen
        };
        (0..=length).filter(has_changed).collect()
    }

    /// Presses and releases each key in turn, in no time at all.
    fn tap_on(&mut self, seat: Seat, keys: &str) -> &mut Self {
        keys.split_whitespace().for_each(|name| self.session.tap(seat, Key::named(name).unwrap()));
        self
    }

    fn edit(&mut self, edit: Edit) -> &mut Self {
        self.session.enter(Seat::FIRST, Change::Edit(Box::new(edit)));
        self
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.session.take_events().into_iter().map(|timed| timed.event).collect()
    }
}

/// Looking.
impl Trial {
    fn game(&self) -> &Game {
        self.session.game()
    }

    fn well(&self) -> &Well {
        self.game().well(Seat::FIRST)
    }

    fn piece(&self) -> Piece {
        self.well().active().expect("a piece is falling")
    }

    fn has_piece(&self) -> bool {
        self.well().active().is_some()
    }

    fn cells(&self) -> Vec<(i8, i8)> {
        cells_of(self.piece())
    }

    /// The piece's leftmost column.
    fn column(&self) -> i8 {
        self.piece().bounds().0.x
    }

    /// The piece's lowest row.
    fn row(&self) -> i8 {
        self.piece().bottom()
    }

    fn facing(&self) -> Orientation {
        self.piece().orientation
    }

    /// The piece in play, then the previews.
    fn queue(&self) -> String {
        PieceKind::spell(std::iter::once(self.piece().kind).chain(self.well().previews()))
    }

    fn board(&self) -> Vec<String> {
        self.well().board().text()
    }

    fn score(&self) -> u64 {
        self.well().stats().score
    }

    fn lines(&self) -> u32 {
        self.well().stats().lines
    }

    fn level(&self) -> u32 {
        self.well().level()
    }

    fn ending(&self) -> Option<Ending> {
        self.well().ending()
    }

    /// For each seat.
    fn incoming(&self) -> Vec<u32> {
        self.game().seats().map(|seat| self.game().well(seat).incoming()).collect()
    }

    fn referee(&self) -> &Referee {
        self.game().referee().unwrap()
    }

    fn winner(&self) -> Option<Seat> {
        self.referee().verdict().expect("the round is over").winner
    }

    fn locks(&self) -> &[Lock] {
        self.session.locks(Seat::FIRST)
    }

    fn last_lock(&self) -> Lock {
        *self.locks().last().expect("a piece has locked")
    }
}
