//! Which numbers and words a game shows.

use super::View;
use crate::exchange::text::printable;
use crate::game::modes::Goal;
use crate::game::rules::Screen;
use crate::game::{Clear, Game, Micros, Spin, Well};
use crate::gfx::Color;
use crate::replay::{Header, Rival};
use crate::store::Record;
use crate::ui::{Ink, Texts};

pub struct Figure {
    pub label: &'static str,
    pub value: String,
    /// Some if the value is good or bad news.
    is_good: Option<bool>,
}

impl Figure {
    pub fn color(&self, ink: Ink) -> Color {
        self.is_good.map_or(ink.text, |is_good| if is_good { ink.good } else { ink.bad })
    }
}

struct List<'a>(&'a Texts, Vec<Figure>);

impl List<'_> {
    fn add(&mut self, key: &str, value: impl ToString) {
        self.judge(key, value, None);
    }

    fn judge(&mut self, key: &str, value: impl ToString, is_good: Option<bool>) {
        self.1.push(Figure { label: self.0.get(key), value: value.to_string(), is_good });
    }

    fn add_time(&mut self, game: &Game, side: usize) {
        let time = elapsed(game, side);
        match game.setup().mode.goal {
            Goal::Time(limit) => self.judge(
                "stat.time",
                format!("{:.1}", limit - time),
                (limit - time < Micros::from_ms(10_000)).then_some(false),
            ),
            _ => self.add("stat.time", format!("{time:.1}")),
        }
    }

    fn add_level(&mut self, well: &Well) {
        match well.stage() {
            Some(stage) => self.add("stat.stage", stage.number),
            None if well.is_weightless() => self.add("stat.level", "-"),
            None => self.add("stat.level", well.level()),
        }
    }

    fn add_best(&mut self, view: &View) {
        match (view.behind, view.best) {
            (Some(behind), _) => {
                self.judge("stat.versus_best", format!("{:+.2}", seconds(behind)), Some(behind <= Micros::ZERO))
            }
            (None, Some(best)) => self.add("stat.best", result_of(&best.record)),
            (None, None) => {}
        }
    }
}

/// A time or a score, whichever the mode is about.
pub fn result_of(record: &Record) -> String {
    if record.choice().ranks_by_time() { record.time().to_string() } else { record.score.to_string() }
}

/// How far apart two games of one choice are, in the unit of [`result_of`].
pub fn gap_between(one: &Record, other: &Record) -> String {
    if one.choice().ranks_by_time() {
        format!("{:.3} s", f64::from(one.ms.abs_diff(other.ms)) / 1000.0)
    } else {
        one.score.abs_diff(other.score).to_string()
    }
}

/// Whether the stack is within five rows of the top.
pub fn is_high(well: &Well) -> bool {
    well.board().height() + 5 > well.choice().rules.field.rows
}

fn seconds(time: Micros) -> f64 {
    time.0 as f64 / 1e6
}

/// Since this round began.
fn elapsed(game: &Game, side: usize) -> Micros {
    let until = game.bout().and_then(|bout| bout.verdict()).map_or(game.clock(), |verdict| verdict.at);
    (until - game.players()[side].starts_at()).max(Micros::ZERO)
}

fn per_second(count: u32, game: &Game, side: usize) -> f64 {
    f64::from(count) / seconds(elapsed(game, side)).max(1.0)
}

fn lines_left(well: &Well) -> Option<u32> {
    let goal = well.choice().goal;
    well.stage().map(|stage| stage.lines_left).or((goal > 0).then(|| goal.saturating_sub(well.progress())))
}

fn quad_rate(well: &Well) -> String {
    format!("{}%", 400 * u64::from(well.tally().quads) / u64::from(well.tally().lines.max(1)))
}

/// For the standard screen.
pub fn all(texts: &Texts, view: &View, side: usize) -> Vec<Figure> {
    let game = view.game;
    let setup = view.game.setup();
    let mut list = List(texts, Vec::new());
    let well = game.players()[side].well();
    let tally = game.players()[side].well().tally();
    if let Some(bout) = game.bout() {
        list.add("stat.wins", format!("{}/{}", bout.wins()[side], setup.goal));
        list.add("stat.attack", tally.attack);
    } else {
        if setup.choice().ranks_by_time() && setup.rules.is_like_modern() {
            list.add("stat.faults", tally.finesse_faults);
        } else {
            list.add("stat.score", tally.score);
        }
        match lines_left(well) {
            Some(left) if setup.choice().ranks_by_time() || well.stage().is_some() => list.add("stat.to_go", left),
            Some(_) => list.add("stat.lines", format!("{}/{}", tally.lines, setup.goal)),
            None => list.add("stat.lines", tally.lines),
        }
    }
    list.add_level(well);
    list.add_time(game, side);
    list.add("stat.speed", format!("{:.2}", per_second(tally.pieces, game, side)));
    if setup.rules.look.screen == Screen::Drought {
        list.judge("stat.drought", tally.drought, (tally.drought > 12).then_some(false));
        list.add("stat.quad_rate", quad_rate(well));
    }
    list.add_best(view);
    list.1
}

/// For the free area of Classic's screen.
pub fn beyond_score_and_lines(texts: &Texts, view: &View) -> Vec<Figure> {
    let well = view.game.player().well();
    let mut list = List(texts, Vec::new());
    list.add_best(view);
    if well.stage().is_some() {
        list.add_level(well);
    }
    if let Some(left) = lines_left(well) {
        list.add("stat.to_go", left);
    }
    if view.game.setup().mode.goal != Goal::Score {
        list.add_time(view.game, 0);
    }
    list.1
}

/// For the result screen.
pub fn summary(texts: &Texts, game: &Game, side: usize) -> Vec<Figure> {
    let well = game.players()[side].well();
    let tally = well.tally();
    let is_solo = game.bout().is_none();
    let mut list = List(texts, Vec::new());
    if is_solo {
        list.add("stat.score", tally.score);
    } else {
        list.add("stat.attack", tally.attack);
    }
    list.add("stat.lines", tally.lines);
    if is_solo {
        list.add("stat.time", elapsed(game, side));
    }
    list.add("stat.speed", format!("{:.2}", per_second(tally.pieces, game, side)));
    if super::is_original(game.setup()) {
        return list.1;
    }
    list.add("stat.pieces", tally.pieces);
    if is_solo {
        list.add_level(well);
    }
    if game.setup().rules.has_guideline_scoring() {
        list.add("stat.faults", tally.finesse_faults);
        list.add("stat.attack_rate", format!("{:.1}", 60.0 * per_second(tally.attack, game, side)));
        list.add("stat.spins", tally.spins);
        list.add("stat.best_combo", tally.best_combo);
    } else {
        list.add("stat.quad_rate", quad_rate(well));
        list.add("stat.longest_drought", tally.longest_drought);
    }
    list.1
}

/// The clear's own name first, then what makes it worth more.
pub fn clear_name(texts: &Texts, clear: Clear) -> Vec<String> {
    let size = ["", "clear.1", "clear.2", "clear.3", "clear.4"][usize::from(clear.lines.min(4))];
    let spin = ["", "clear.mini", "clear.spin"][clear.spin as usize];
    let words = [
        (clear.perfect, "clear.perfect"),
        (clear.spin != Spin::None, spin),
        (clear.lines > 0 && !clear.perfect, size),
        (clear.back_to_back, "clear.back_to_back"),
    ];
    let words = words.into_iter().filter(|&(applies, _)| applies).map(|(_, key)| texts.get(key).into());
    words.chain((clear.combo > 0).then(|| texts.fill("clear.combo", &[&clear.combo]))).collect()
}

/// The countdown, or how a round went.
pub fn banner(texts: &Texts, game: &Game, side: usize) -> Option<String> {
    if let Some(verdict) = game.bout().and_then(|bout| bout.verdict()) {
        let key =
            verdict.winner.map_or("versus.draw", |winner| if winner == side { "versus.won" } else { "versus.lost" });
        return Some(texts.get(key).into());
    }
    (game.count() > 0).then(|| game.count().to_string())
}

/// What each side of a match is called.
pub fn names(header: &Header, texts: &Texts) -> [String; 2] {
    match &header.rival {
        Some(Rival::Computer(level)) => [texts.get("versus.you").into(), format!("CPU {level}")],
        Some(Rival::Bot(name)) => [texts.get("versus.you").into(), printable(name, 13)],
        Some(Rival::Human) | None => ["1P".into(), "2P".into()],
    }
}
