//! Reads a puzzle's file. A mistake is refused with its line and the remedy.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::values::{blame, items, read_board, read_pairs};
use super::{TABLE, VERSION};
use crate::bot::Placement;
use crate::exchange::fumen::Fumen;
use crate::game::rotation::SRS;
use crate::game::{Board, Cell, GoalKind, Orientation, PieceKind, PuzzleGoal, Spin};
use crate::learn::{Puzzle, keys};
use crate::util::names::{Named, plain_name};
use crate::util::text::{switch, whole_number};
use crate::util::toml::Pair;

const KEYS: &str = "title, hint, lesson, board, hold, queue, goal, count, height, shape, solution, pages or version";

/// The keys that depend on others, and so are read last.
#[derive(Default)]
struct DeferredKeys<'a> {
    goal: Option<&'a Pair>,
    count: Option<&'a Pair>,
    height: Option<&'a Pair>,
    shape: Option<&'a Pair>,
    solution: Option<&'a Pair>,
}

pub fn read(bytes: &[u8]) -> Result<Puzzle> {
    let pairs = read_pairs(bytes)?;
    ensure!(!pairs.is_empty(), "it sets nothing; a puzzle needs at least a queue and a goal");
    let (mut puzzle, mut deferred) = (Puzzle::default(), DeferredKeys::default());
    for pair in &pairs {
        let result = if pair.table.is_empty() || pair.table == TABLE {
            read_key(pair, &mut puzzle, &mut deferred)
        } else {
            puzzle.translations.entry(pair.table.clone()).or_default().read(pair)
        };
        blame(pair, result)?;
    }
    puzzle.goal = read_goal(&deferred, &puzzle)?;
    if let Some(pair) = deferred.solution {
        puzzle.solution = blame(pair, read_solution(pair, &puzzle))?;
    }
    Ok(puzzle)
}

fn read_key<'a>(pair: &'a Pair, puzzle: &mut Puzzle, deferred: &mut DeferredKeys<'a>) -> Result<()> {
    match pair.key.as_str() {
        "version" => ensure!(whole_number(&pair.text) == Some(VERSION), "only a newer Ochimono can read that"),
        "title" | "hint" | "lesson" => puzzle.words.read(pair)?,
        "board" => {
            puzzle.board = read_board(pair)?;
            ensure!(puzzle.board.full_rows().is_empty(), "a row is full already; take it out");
        }
        "hold" => read_hold(&pair.text, puzzle)?,
        "queue" => {
            puzzle.queue = pair.list()?.join(",").parse()?;
            ensure!(puzzle.queue.length() <= Puzzle::MOST_PIECES, "the most is {} pieces", Puzzle::MOST_PIECES);
        }
        "pages" => puzzle.pages = Some(Fumen::find(&pair.text)?.text),
        "goal" => deferred.goal = Some(pair),
        "count" => deferred.count = Some(pair),
        "height" => deferred.height = Some(pair),
        "shape" => deferred.shape = Some(pair),
        "solution" => deferred.solution = Some(pair),
        _ => bail!("there is no such key; expected {KEYS}"),
    }
    Ok(())
}

fn read_hold(text: &str, puzzle: &mut Puzzle) -> Result<()> {
    ensure!(puzzle.hold.is_none() && !puzzle.forbids_hold, "it is given twice");
    match (switch(text), PieceKind::parse_all(text).as_deref()) {
        (Some(is_allowed), _) => puzzle.forbids_hold = !is_allowed,
        (None, Ok(kinds @ ([] | [_]))) => puzzle.hold = kinds.first().copied(),
        _ => bail!("expected the letter of the held piece, or false for a puzzle without hold"),
    }
    Ok(())
}

fn read_number(pair: &Pair, range: RangeInclusive<usize>) -> Result<u32> {
    match whole_number(&pair.scalar()) {
        Some(number) if range.contains(&(number as usize)) => Ok(number as u32),
        _ => blame(pair, Err(anyhow!("expected {} to {}", range.start(), range.end()))),
    }
}

fn read_goal(deferred: &DeferredKeys, puzzle: &Puzzle) -> Result<Option<PuzzleGoal>> {
    let Some(pair) = deferred.goal else {
        let stray = [deferred.count, deferred.height, deferred.shape, deferred.solution].into_iter().flatten().next();
        return stray.map_or(Ok(None), |stray| blame(stray, Err(anyhow!("that needs a goal"))));
    };
    let kind = blame(pair, GoalKind::named(&plain_name(&pair.text).replace("tspin", "t_spin")).map_err(Into::into))?;
    let shape = deferred.shape.map(|shape| blame(shape, read_shape(shape, kind))).transpose()?;
    let mut goal = blame(pair, puzzle.usual_goal(kind, shape))?;
    if let Some(count) = deferred.count {
        ensure!(kind != GoalKind::Shape, count.blame("a shape counts its own pieces"));
        goal.count = read_number(count, 1..=Puzzle::MOST_PIECES)?;
    }
    goal.height = deferred.height.map(|height| read_number(height, 0..=Puzzle::MOST_ROWS)).transpose()?;
    Ok(Some(goal))
}

fn read_shape(pair: &Pair, kind: GoalKind) -> Result<Board> {
    ensure!(kind == GoalKind::Shape, "that needs goal = \"shape\"");
    read_board(pair)
}

fn read_solution(pair: &Pair, puzzle: &Puzzle) -> Result<Vec<Placement>> {
    let items = items(pair)?;
    ensure!(items.len() <= puzzle.pieces(), "it has more pieces than the puzzle");
    let read = |(item, number): (&String, usize)| {
        read_placement(item)
            .with_context(|| format!("expected piece {number} as in \"T south 4 1\" or \"T south 4 1 spin\""))
    };
    let solution = items.iter().zip(1..).map(read).collect::<Result<Vec<_>>>()?;
    let is_wrong = puzzle.queue.is_fixed() && !solution.is_empty() && !keys::solves(puzzle.start(0), &solution);
    ensure!(!is_wrong, "it does not solve the puzzle; mend it, or take it out");
    Ok(solution)
}

fn read_placement(text: &str) -> Option<Placement> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let (&[letter, orientation, x, y], spin) = words.split_first_chunk()?;
    let spin = match plain_name(&spin.join(" ")).as_str() {
        "" => Spin::None,
        "mini" => Spin::Mini,
        "spin" => Spin::Full,
        _ => return None,
    };
    let centre = Cell::new(x.parse().ok()?, y.parse().ok()?);
    if !Board::contains(centre) {
        return None;
    }
    let kind = PieceKind::from_letter(letter.parse().ok()?)?;
    Some(Placement { piece: SRS.piece(kind, Orientation::named(orientation).ok()?, centre), spin })
}
