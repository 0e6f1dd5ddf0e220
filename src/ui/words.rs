//! What the game's things are called.

use super::{Label, Look, Text, Texts, Wording};
use crate::game::{Ending, GameKind, GarbageTerms, Key, Mode, Rules, Seat, SoftDrop, Speed};
use crate::input::{Action, Scheme, Seating};
use crate::replay::{Header, OpponentId};
use crate::settings::{HandlingField, KeyHints, MS_PER_FRAME, Preset, SceneryMode, SettingField, SettingValue};
use crate::util::text::printable;

/// None for a player's own rules.
fn rules_wording(rules: &Rules) -> Option<Wording> {
    let (name, help) = match rules.stored_id() {
        "classic" => (Text::RulesClassic, Text::RulesHelpClassic),
        "modern" => (Text::RulesModern, Text::RulesHelpModern),
        "league" => (Text::RulesLeague, Text::RulesHelpLeague),
        "nes" => (Text::RulesNes, Text::RulesHelpNes),
        "nes-match" => (Text::RulesNesMatch, Text::RulesHelpNesMatch),
        "arcade" => (Text::RulesArcade, Text::RulesHelpArcade),
        "cycle" => (Text::RulesCycle, Text::RulesHelpCycle),
        "walled" => (Text::RulesWalled, Text::RulesHelpWalled),
        "pivot" => (Text::RulesPivot, Text::RulesHelpPivot),
        _ => return None,
    };
    Some(Wording::new(name, help))
}

pub fn rules_name(rules: &Rules) -> Label {
    rules_wording(rules).map_or_else(|| rules.name.clone().into(), |wording| wording.name.into())
}

pub fn rules_help(rules: &Rules) -> Label {
    rules_wording(rules).map_or(Text::RulesHelpOwn, |wording| wording.help).into()
}

pub fn kind_help(kind: &GameKind) -> Text {
    if kind.is_score_race() { Text::ModeHelpScoreRace } else { mode(kind.mode).help }
}

/// The mode, with its goal unless that goes without saying. An arrow marks a speed other than the usual.
pub fn mode_and_goal(kind: &GameKind, texts: Texts) -> String {
    let name = texts.get(mode(kind.mode).name);
    let usual = Look::usual_kind(kind.rules.clone(), kind.mode);
    let mark = match kind.speed {
        _ if kind.speed == usual.speed => "",
        Speed::Rising => "↑",
        Speed::Steady => "→",
    };
    if kind.mode == Mode::Survival {
        format!("{name} {}{mark}", kind.garbage.rate)
    } else if kind.mode.is_match() || (kind.goal == usual.goal && !kind.ranks_by_time()) {
        format!("{name}{mark}")
    } else if kind.goal == 0 {
        format!("{}{mark}", texts.get(Text::GoalEndless))
    } else {
        format!("{name} {}{mark}", kind.goal)
    }
}

pub fn goal(mode: Mode, goal: u32, texts: Texts) -> String {
    match (goal, mode) {
        (0, _) => texts.get(Text::GoalEndless).into(),
        (_, Mode::Backfire) => texts.fill(Text::GoalRows, &[&goal]),
        _ => texts.fill(Text::GoalLines, &[&goal]),
    }
}

fn is_usual_level(kind: &GameKind) -> bool {
    kind.level == *kind.rules.starting_levels(kind.mode).start()
}

/// As short as can be: a marathon that starts at another level than the usual is only `Lv 18`.
pub fn mode_and_level(kind: &GameKind, texts: Texts) -> String {
    if kind.mode == Mode::Marathon && !is_usual_level(kind) {
        texts.fill(Text::ChoiceLevel, &[&kind.level])
    } else {
        mode_and_goal(kind, texts)
    }
}

/// As in `NES Marathon Lv 18`.
pub fn game_kind(kind: &GameKind, texts: Texts) -> String {
    let mut name = format!("{} {}", texts.show(&rules_name(&kind.rules)), mode_and_goal(kind, texts));
    if kind.garbage.messiness != GarbageTerms::usual(kind.mode).messiness {
        name += &format!(" {}%", kind.garbage.messiness);
    }
    if is_usual_level(kind) { name } else { texts.fill(Text::ChoiceAtLevel, &[&name, &kind.level]) }
}

/// For a level of the computer, its name and a line about it.
pub fn computer_opponent(level: u32) -> Wording {
    const OPPONENTS: [Wording; 10] = [
        Wording::new(Text::Rival1, Text::RivalHelp1),
        Wording::new(Text::Rival2, Text::RivalHelp2),
        Wording::new(Text::Rival3, Text::RivalHelp3),
        Wording::new(Text::Rival4, Text::RivalHelp4),
        Wording::new(Text::Rival5, Text::RivalHelp5),
        Wording::new(Text::Rival6, Text::RivalHelp6),
        Wording::new(Text::Rival7, Text::RivalHelp7),
        Wording::new(Text::Rival8, Text::RivalHelp8),
        Wording::new(Text::Rival9, Text::RivalHelp9),
        Wording::new(Text::Rival10, Text::RivalHelp10),
    ];
    OPPONENTS[(level as usize).clamp(1, OPPONENTS.len()) - 1]
}

pub fn opponent(opponent: &OpponentId, texts: Texts) -> String {
    match opponent {
        OpponentId::Computer(level) => texts.get(computer_opponent(*level).name).into(),
        OpponentId::Bot(name) => printable(name, 13),
        OpponentId::Human => "2P".into(),
        OpponentId::Online => texts.get(Text::OnlineHeading).into(),
    }
}

pub fn player(seat: Seat) -> String {
    format!("{}P", seat.0 + 1)
}

pub fn seat_names(header: &Header, texts: Texts) -> Vec<String> {
    let mut names: Vec<String> = Seat::all(header.setup.seats.len()).map(player).collect();
    match &header.opponent {
        Some(OpponentId::Human) | None => return names,
        Some(OpponentId::Online) if header.setup.is_online => {
            return header.players.iter().map(|player| player.name.to_string()).collect();
        }
        Some(other) if names.len() == 2 => names[1] = opponent(other, texts),
        Some(other) => names.iter_mut().for_each(|name| *name = format!("{name} {}", opponent(other, texts))),
    }
    names[0] = texts.get(Text::VersusYou).into();
    names
}

/// With thousands separators, as in `48,200`.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// The rounds that each seat has won, as in `2 - 1`.
pub fn wins(wins: &[u32]) -> String {
    wins.iter().map(u32::to_string).collect::<Vec<_>>().join(" - ")
}

/// Formats seconds since 1970 in the player's time zone.
pub fn date(seconds: i64, format: &str) -> String {
    let time = jiff::Timestamp::from_second(seconds).unwrap_or_default();
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime(format).to_string()
}

pub fn mode(mode: Mode) -> Wording {
    match mode {
        Mode::Marathon => Wording::new(Text::ModeMarathon, Text::ModeHelpMarathon),
        Mode::Sprint => Wording::new(Text::ModeSprint, Text::ModeHelpSprint),
        Mode::Ultra => Wording::new(Text::ModeUltra, Text::ModeHelpUltra),
        Mode::Dig => Wording::new(Text::ModeDig, Text::ModeHelpDig),
        Mode::Survival => Wording::new(Text::ModeSurvival, Text::ModeHelpSurvival),
        Mode::Backfire => Wording::new(Text::ModeBackfire, Text::ModeHelpBackfire),
        Mode::Stages => Wording::new(Text::ModeStages, Text::ModeHelpStages),
        Mode::Practice => Wording::new(Text::ModePractice, Text::ModeHelpPractice),
        Mode::Versus => Wording::new(Text::ModeVersus, Text::ModeHelpVersus),
        Mode::Puzzle => Wording::new(Text::ModePuzzle, Text::ModeHelpPuzzle),
    }
}

pub fn ending(ending: Ending) -> Text {
    match ending {
        Ending::GoalReached => Text::EndingGoalReached,
        Ending::TimeUp => Text::EndingTimeUp,
        Ending::BlockOut => Text::EndingBlockOut,
        Ending::LockOut => Text::EndingLockOut,
        Ending::PushOut => Text::EndingPushOut,
        Ending::Forfeit => Text::EndingForfeit,
        Ending::OutOfPieces => Text::EndingOutOfPieces,
    }
}

pub fn action(action: Action) -> Text {
    match action {
        Action::Game(Key::Left) => Text::ActionLeft,
        Action::Game(Key::Right) => Text::ActionRight,
        Action::Game(Key::Down) => Text::ActionDown,
        Action::Game(Key::Drop) => Text::ActionDrop,
        Action::Game(Key::Cw) => Text::ActionCw,
        Action::Game(Key::Ccw) => Text::ActionCcw,
        Action::Game(Key::Flip) => Text::ActionFlip,
        Action::Game(Key::Hold) => Text::ActionHold,
        Action::Game(Key::Undo) => Text::ActionUndo,
        Action::Game(Key::Redo) => Text::ActionRedo,
        Action::Pause => Text::ActionPause,
        Action::Restart => Text::ActionRestart,
        Action::Hint => Text::ActionHint,
        Action::Mute => Text::ActionMute,
        Action::Fullscreen => Text::ActionFullscreen,
    }
}

/// Short enough to stand beside the field.
pub fn key_hint(key: Key) -> Text {
    match key {
        Key::Left | Key::Right => Text::ShortMove,
        Key::Down => Text::ShortDown,
        Key::Drop => Text::ShortDrop,
        Key::Cw => Text::ShortCw,
        Key::Ccw => Text::ShortCcw,
        Key::Flip => Text::ShortFlip,
        Key::Hold => Text::ShortHold,
        Key::Undo => Text::ShortUndo,
        Key::Redo => Text::ShortRedo,
    }
}

/// For the keys that light up beside a replay.
pub fn key_cap(key: Key) -> Text {
    match key {
        Key::Left => Text::KeyLeft,
        Key::Right => Text::KeyRight,
        Key::Down => Text::KeyDown,
        Key::Drop => Text::KeyDrop,
        Key::Cw => Text::KeyCw,
        Key::Ccw => Text::KeyCcw,
        Key::Flip => Text::KeyFlip,
        Key::Hold => Text::KeyHold,
        Key::Undo => Text::ShortUndo,
        Key::Redo => Text::ShortRedo,
    }
}

pub fn scheme(scheme: Scheme) -> Text {
    match scheme {
        Scheme::Keyboard => Text::SchemeKeys,
        Scheme::Pad => Text::SchemePad,
        Scheme::LeftHalf => Text::SchemeLeftPlayerKeys,
        Scheme::RightHalf => Text::SchemeRightPlayerKeys,
    }
}

pub fn seating(seating: Seating) -> Text {
    match seating {
        Seating::Solo | Seating::SplitKeyboard => Text::OpponentSplitKeyboard,
        Seating::KeyboardAndPads => Text::OpponentKeyboardAndPad,
        Seating::Pads => Text::OpponentTwoPads,
    }
}

pub fn scenery_mode(mode: SceneryMode) -> Text {
    match mode {
        SceneryMode::Moving => Text::ValueMoving,
        SceneryMode::Still => Text::ValueStill,
        SceneryMode::Off => Text::ValueOff,
    }
}

pub fn key_hints(hints: KeyHints) -> Text {
    match hints {
        KeyHints::Auto => Text::ValueAuto,
        KeyHints::Always => Text::ValueAlways,
        KeyHints::Never => Text::ValueNever,
    }
}

pub fn preset(preset: Option<Preset>) -> Text {
    match preset {
        Some(Preset::Relaxed) => Text::PresetRelaxed,
        Some(Preset::Standard) => Text::PresetStandard,
        Some(Preset::Fast) => Text::PresetFast,
        None => Text::PresetCustom,
    }
}

pub fn handling_field(field: HandlingField) -> Wording {
    match field {
        HandlingField::DasMs => Wording::new(Text::SettingDasMs, Text::SettingHelpDasMs),
        HandlingField::ArrMs => Wording::new(Text::SettingArrMs, Text::SettingHelpArrMs),
        HandlingField::SoftDrop => Wording::new(Text::SettingSoftDrop, Text::SettingHelpSoftDrop),
        HandlingField::DcdMs => Wording::new(Text::SettingDcdMs, Text::SettingHelpDcdMs),
        HandlingField::DropGuardMs => Wording::new(Text::SettingDropGuardMs, Text::SettingHelpDropGuardMs),
        HandlingField::InitialRotation => Wording::new(Text::SettingInitialRotation, Text::SettingHelpInitialRotation),
        HandlingField::InitialHold => Wording::new(Text::SettingInitialHold, Text::SettingHelpInitialHold),
        HandlingField::SrsPlus => Wording::new(Text::SettingSrsPlus, Text::SettingHelpSrsPlus),
    }
}

pub fn on_or_off(is_on: bool) -> Text {
    if is_on { Text::ValueOn } else { Text::ValueOff }
}

/// The value that `owner` has in a field, with its unit.
pub fn setting_value<F: SettingField>(field: F, mut owner: F::Owner, texts: Texts) -> String {
    match field.value(&mut owner) {
        SettingValue::Switch(is_on) => texts.get(on_or_off(*is_on)).into(),
        SettingValue::Milliseconds(&mut ms) => {
            texts.fill(Text::ValueMs, &[&ms, &format!("{:.1}", f64::from(ms) / MS_PER_FRAME)])
        }
        SettingValue::Percent(percent) => format!("{percent}%"),
        SettingValue::Count { count, .. } => count.to_string(),
        SettingValue::Coordinate(place) => place.map_or(texts.get(Text::ValueAuto).into(), |place| place.to_string()),
        SettingValue::SoftDrop(SoftDrop::Instant) => texts.get(Text::ValueInstant).into(),
        SettingValue::SoftDrop(SoftDrop::Times(factor)) => format!("{factor}x"),
    }
}
