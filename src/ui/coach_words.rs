//! What the coach says.

use super::{Text, Texts, Wording, learn_words};
use crate::coach::{Aim, Fault, Feat, Finding, PlanStep, Reason, Retry, Review, Topic};
use crate::game::finesse::{self, Press};
use crate::game::{Key, Micros, Piece, PieceKind, WIDTH};
use crate::util::names::Named;

const MOST_PRESSES: usize = 10;

/// A short name, and what to do instead.
pub fn reason(reason: Reason) -> Wording {
    let (name, advice) = match reason {
        Reason::PerfectClear => (Text::FaultPerfectClear, Text::AdvicePerfectClear),
        Reason::Spin => (Text::FaultSpin, Text::AdviceSpin),
        Reason::Well => (Text::FaultWell, Text::AdviceWell),
        Reason::Hole => (Text::FaultHole, Text::AdviceHole),
        Reason::Slot => (Text::FaultSlot, Text::AdviceSlot),
        Reason::Clear => (Text::FaultClear, Text::AdviceClear),
        Reason::Chain => (Text::FaultChain, Text::AdviceChain),
        Reason::Burn => (Text::FaultBurn, Text::AdviceBurn),
        Reason::Buried => (Text::FaultBuried, Text::AdviceBuried),
        Reason::Height => (Text::FaultHeight, Text::AdviceHeight),
        Reason::Gap => (Text::FaultGap, Text::AdviceGap),
        Reason::Queue => (Text::FaultQueue, Text::AdviceQueue),
        Reason::Ready => (Text::FaultReady, Text::AdviceReady),
        Reason::Setup => (Text::FaultSetup, Text::AdviceSetup),
        Reason::Dig => (Text::FaultDig, Text::AdviceDig),
        Reason::Surface => (Text::FaultSurface, Text::AdviceSurface),
    };
    Wording::new(name, advice)
}

/// What happened, as a sentence.
pub fn fault(fault: Fault, texts: Texts) -> String {
    let text = match fault.reason {
        Reason::PerfectClear => Text::ReasonPerfectClear,
        Reason::Spin => Text::ReasonSpin,
        Reason::Well | Reason::Hole if fault.has_cleared => Text::ReasonHoleAfterClear,
        Reason::Well => Text::ReasonWell,
        Reason::Hole => Text::ReasonHole,
        Reason::Slot => Text::ReasonSlot,
        Reason::Clear => Text::ReasonClear,
        Reason::Chain => Text::ReasonChain,
        Reason::Burn => Text::ReasonBurn,
        Reason::Buried => Text::ReasonBuried,
        Reason::Height => Text::ReasonHeight,
        Reason::Gap => Text::ReasonGap,
        Reason::Queue => return texts.fill(Text::ReasonQueue, &[&PieceKind::spell(fault.piece)]),
        Reason::Ready => Text::ReasonReady,
        Reason::Setup => Text::ReasonSetup,
        Reason::Dig => return texts.fill(Text::ReasonDig, &[&fault.gaps_filled[0], &fault.gaps_filled[1]]),
        Reason::Surface => Text::ReasonSurface,
    };
    texts.fill(text, &[&fault.feat.map_or(String::new(), |missed| feat(missed, texts))])
}

pub fn feat(feat: Feat, texts: Texts) -> String {
    match feat {
        Feat::Named(kind) => texts.get(learn_words::goal_kind(kind).name).into(),
        Feat::Spin(kind) => texts.fill(Text::ReviewPieceSpin, &[&kind.letter()]),
    }
}

fn seconds(time: Micros) -> String {
    format!("{:.1}", time.as_ms() as f32 / 1000.0)
}

/// Keys are in braces, for [`learn_words::with_keys`].
fn braced(key: Key) -> String {
    format!("{{{}}}", key.name())
}

/// The fewest presses that bring a piece to its column, likewise, and why they come in that order.
pub fn keys_advice(piece: Piece, drop: Key, texts: Texts) -> String {
    let describe = |press: &Press| match *press {
        Press::Tap(key) => braced(key),
        Press::HoldToWall(key) => texts.fill(Text::AdviceToWall, &[&braced(key)]),
    };
    let (presses, advice) = match *finesse::shortest(piece) {
        [shift @ Press::HoldToWall(_), turn @ Press::Tap(Key::Cw | Key::Ccw)] if !touches_wall(piece) => {
            (vec![shift, turn], Text::AdviceTurnLast)
        }
        // Against the wall both orders work, and always turning first is easier to learn.
        [shift @ Press::HoldToWall(_), turn @ Press::Tap(Key::Cw | Key::Ccw)] => (vec![turn, shift], Text::AdviceKeys),
        ref presses => (presses.to_vec(), Text::AdviceKeys),
    };
    let keys = presses.iter().map(describe).chain([braced(drop)]).collect::<Vec<_>>().join(", ");
    texts.fill(advice, &[&keys])
}

fn touches_wall(piece: Piece) -> bool {
    piece.cells().iter().any(|cell| cell.x == 0 || cell.x as usize == WIDTH - 1)
}

pub fn title(finding: &Finding, is_match: bool, texts: Texts) -> String {
    let text = match (finding.downfall, finding.topic) {
        (Some(_), _) if is_match => Text::ReviewRoundLost,
        (Some(_), _) | (_, Topic::Outpaced) => Text::ReviewGameLost,
        (_, Topic::Mistake(fault)) => reason(fault.reason).name,
        (_, Topic::SmallFlaws { example, .. }) if example.reason == Reason::Buried => Text::FaultManyBuried,
        (_, Topic::SmallFlaws { .. }) => Text::FaultManyHoles,
        (_, Topic::TwoWells { .. }) => Text::FaultTwoWells,
        (_, Topic::Keys(_)) => Text::FaultKeys,
        (_, Topic::Hesitation { .. }) => Text::FaultHesitation,
    };
    texts.fill(text, &[&(finding.round + 1)])
}

/// For a hole it depends on what is covered, and on which piece the better way plays.
fn advice(fault: Fault, finding: &Finding, texts: Texts) -> String {
    let (own, better) = (&finding.played, &finding.plan[0]);
    let is_in_garbage = finding.marked.iter().any(|cell| own.board.has_garbage_in(cell.y as usize));
    let text = match fault.reason {
        Reason::Hole | Reason::Well if is_in_garbage => Text::AdviceGarbage,
        Reason::Hole if better.holds && !own.holds => Text::AdviceHold,
        Reason::Hole if own.holds && !better.holds => Text::AdviceNoHold,
        other => reason(other).help,
    };
    texts.fill(text, &[&better.lock.piece.kind.letter()])
}

/// What happened, and what to do about it. Keys are in braces.
pub fn explanation(finding: &Finding, is_match: bool, texts: Texts) -> [String; 2] {
    let piece = finding.played.lock.piece;
    let [what, advice] = match finding.topic {
        Topic::Mistake(made) => [fault(made, texts), advice(made, finding, texts)],
        Topic::SmallFlaws { example, times, pieces } => [
            texts.fill(Text::ReasonSmallFlaws, &[&fault(example, texts), &times, &pieces]),
            advice(example, finding, texts),
        ],
        Topic::TwoWells { pieces } => {
            [texts.fill(Text::ReasonTwoWells, &[&pieces]), texts.get(Text::AdviceTwoWells).into()]
        }
        Topic::Outpaced => [Text::ReasonOutpaced, Text::AdviceOutpaced].map(|text| texts.get(text).into()),
        Topic::Hesitation { time, usual } => [
            texts.fill(Text::ReasonHesitation, &[&seconds(time), &seconds(usual)]),
            texts.get(Text::AdviceHesitation).into(),
        ],
        Topic::Keys(habit) => {
            let shown = finding.presses.iter().copied().take(MOST_PRESSES).map(braced);
            let pressed =
                Vec::from_iter(shown.chain((finding.presses.len() > MOST_PRESSES).then(|| "...".into()))).join(" ");
            [
                texts.fill(
                    if habit.times > 1 { Text::ReasonKeys } else { Text::ReasonKeysOnce },
                    &[&pressed, &habit.times, &seconds(habit.time)],
                ),
                keys_advice(piece, finding.drop_key, texts),
            ]
        }
    };
    let Some(downfall) = finding.downfall else { return [what, advice] };
    let text = if is_match && downfall.rows_received > 0 { Text::ReasonBuriedAlive } else { Text::ReasonToppedOut };
    [texts.fill(text, &[&what, &downfall.pieces, &downfall.rows_received, &downfall.rows_sent]), advice]
}

/// As in `Hold, then place T: T-spin double`.
pub fn step(step: &PlanStep, texts: Texts) -> String {
    let letter = step.lock.piece.kind.letter();
    let piece = texts.fill(if step.holds { Text::ReviewStepHold } else { Text::ReviewStep }, &[&letter]);
    let is_tucked = !step.board.fits(step.lock.piece.moved(0, 1)) && step.feat().is_none();
    let piece = if is_tucked { texts.fill(Text::ReviewStepTuck, &[&piece]) } else { piece };
    let piece = if step.rows_risen > 0 { texts.fill(Text::ReviewStepRisen, &[&piece]) } else { piece };
    let result = match (step.feat(), step.lock.clear.lines) {
        (Some(made), _) => feat(made, texts),
        (None, 0) => return piece,
        (None, 1) => texts.get(Text::ReviewOneLine).into(),
        (None, lines) => texts.fill(Text::ReviewLines, &[&lines]),
    };
    texts.fill(Text::ReviewStepResult, &[&piece, &result])
}

/// Where a race's seconds went.
pub fn time_lost(review: &Review, texts: Texts) -> String {
    let lost = review.time_lost();
    let [keys, hesitation, placement] = [lost.keys, lost.hesitation, lost.placement].map(seconds);
    texts.fill(Text::ReviewTimeLost, &[&review.wasted_keys(), &keys, &hesitation, &placement])
}

pub fn retry_name(retry: &Retry) -> Text {
    match (retry.reason, retry.aim) {
        (Some(made), _) => reason(made).name,
        (None, Aim::Keys) => Text::FaultKeys,
        (None, _) => Text::HintRetry,
    }
}

pub fn retry_goal(retry: &Retry, texts: Texts) -> String {
    match (&retry.setup.puzzle_goal, retry.aim) {
        (Some(goal), _) => learn_words::goal(goal, texts),
        (None, Aim::Keys) => texts.get(Text::RetryKeys).into(),
        (None, _) => texts.get(Text::RetryPlace).into(),
    }
}
