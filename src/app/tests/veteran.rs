//! A player who has been at it for months.

use serde_json::json;

use super::*;
use crate::bot::sample;
use crate::replay::{Header, Replay};
use crate::ui::Look;

const FIRST_DAY: i64 = 1_772_000_000;
/// Only so many of the newest games have a replay.
pub const REPLAYS_KEPT: usize = 30;

/// The results get better from game to game, with ups and downs.
fn line(game: usize, games: usize, random: &mut Random) -> serde_json::Value {
    const KINDS: [(&str, &str); 10] = [
        ("modern", "sprint"),
        ("classic", "marathon"),
        ("modern", "versus"),
        ("modern", "sprint"),
        ("nes", "marathon"),
        ("modern", "sprint"),
        ("modern", "versus"),
        ("modern", "marathon"),
        ("modern", "ultra"),
        ("modern", "sprint"),
    ];
    let (rules, mode) = if game.is_multiple_of(97) { ("modern", "dig") } else { KINDS[game % KINDS.len()] };
    let kind = launch(rules, mode, "").kind;
    let skill = 600 * game / games + random.below(250) + random.below(150);
    let is_finished = kind.ranks_by_time() && random.below(15) > 0;
    let mut line = json!({
        "version": 1, "rules": rules, "rules_version": kind.rules.version, "mode": mode, "goal": kind.goal,
        "speed": Look::usual_kind(kind.rules.clone(), kind.mode).speed, "level": kind.level,
        "score": 8000 + 310 * skill, "lines": 40, "ms": 140_000 - 83 * skill, "pieces": 104,
        "ending": if is_finished { "goal_reached" } else { "block_out" },
        "started_unix": FIRST_DAY + (game * 150 * 86_400 / games) as i64,
        "ranked": !kind.mode.is_match(), "replay": format!("{game:06}.ochi"),
    });
    if kind.mode.is_match() {
        let level = 1 + random.below(7);
        line["opponent"] = format!("cpu:{level}").into();
        line["wins"] = if random.below(8) >= level { json!([2, 1]) } else { json!([0, 2]) };
        line["total_pieces"] = 300.into();
    }
    line
}

impl Tester {
    /// At the title. Every replay is the same 15 seconds of play.
    pub(super) fn veteran(settings: &str, games: usize) -> Self {
        let (home, mut random) = (Self::home_with(settings), Random::new(7, 0));
        let folders = Folders::within(home.path());
        let lines: String = (0..games).map(|game| format!("{}\n", line(game, games, &mut random))).collect();
        std::fs::write(folders.history(), lines).unwrap();
        let session = sample::modern_game(40, Micros::from_ms(15_000));
        let bytes = Replay::of(Header::new(session.game().setup().clone(), FIRST_DAY), &session).encode().unwrap();
        std::fs::create_dir(folders.replays()).unwrap();
        for game in games.saturating_sub(REPLAYS_KEPT)..games {
            std::fs::write(folders.replays().join(format!("{game:06}.ochi")), &bytes).unwrap();
        }
        Self::open(home, Route::Title)
    }
}
