//! Teaches the network by self-play, with temporal differences.
//!
//! A turn deals a few pieces at once and finds the best way to place them all. The value of the stack before then
//! moves toward the value of the stack after, less the lines that were wasted. Since a turn's pieces are new, that value
//! does not depend on what comes next, which is how the search uses it.

use super::inputs::{Inputs, SPEEDS};
use super::{Child, Lookahead, Network, TOP_OUT};
use crate::bot::model::Model;
use crate::bot::stack::Stack;
use crate::game::{Objective, PieceKind, Random, rules};

/// Training has no whole games, so this many turns count as one.
const TURNS_PER_GAME: u64 = 200;
/// Games that are played side by side, so that one step has little to do with the next.
const FIELDS: usize = 256;
const PIECES_PER_TURN: usize = 3;
const BEAM_WIDTH: usize = 3;
const TURNS_PER_SLIP: usize = 30;
/// The share of a stack's value that counts one turn earlier.
const DISCOUNT: f32 = 0.95;
/// The value of a top-out, in wasted lines. One really costs about three times as much, but the full search tops out
/// far less often than this narrow one. At -15 the network stacks too high, and loses most games.
const LOST_GAME: f32 = -36.0;
/// The learning rate falls from the first turn to the last.
const FIRST_RATE: f32 = 0.0008;
const LAST_RATE: f32 = 0.00002;

struct Field {
    model: Model,
    stack: Stack,
    last: PieceKind,
}

/// `report` gets the games played and the network so far. A seed always gives the same result.
pub fn train(mut network: Network, games: u64, seed: u64, report: &dyn Fn(u64, &Network)) -> Network {
    let mut random = Random::new(seed, 0);
    let nes = rules::named("nes").expect("it is built in");
    // The speeds of levels 18 and 19 at 12 taps a second come up most.
    let speeds = [0, 1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5].map(|index| SPEEDS[index]);
    let field = |&speed: &f32| Field {
        model: Model::new(&nes, Objective::Score { lines: None }, speed),
        stack: Stack::default(),
        last: PieceKind::O,
    };
    let mut fields: Vec<Field> = speeds.iter().cycle().take(FIELDS).map(field).collect();
    for turn in 0..games * TURNS_PER_GAME {
        let rate = FIRST_RATE * (LAST_RATE / FIRST_RATE).powf(turn as f32 / (games * TURNS_PER_GAME) as f32);
        let field = &mut fields[turn as usize % FIELDS];
        let mut before = Inputs::EMPTY;
        before.describe(&field.stack, &field.model);
        let mut lookahead = Lookahead { network: &network, model: &field.model, packed: Vec::new(), nodes: 0 };
        let mut beam = vec![Child::root(field.stack)];
        for index in 0..PIECES_PER_TURN {
            field.last = deal(field.last, &mut random);
            beam = place(&mut lookahead, &beam, field.last, if index + 1 == PIECES_PER_TURN { 1 } else { BEAM_WIDTH });
        }
        let best = beam.first().filter(|best| best.value > TOP_OUT).copied();
        field.stack = best.map_or(Stack::default(), |best| best.stack);
        if random.below(TURNS_PER_SLIP) == 0 {
            field.stack = after_slip(&mut lookahead, field.stack, &mut random);
        }
        let target = best.map_or(LOST_GAME, |best| DISCOUNT * (best.value + best.waste) - best.waste);
        network.learn(&before, target, rate);
        if (turn + 1).is_multiple_of(TURNS_PER_GAME) {
            report((turn + 1) / TURNS_PER_GAME, &network);
        }
    }
    network
}

/// Much as the NES deals: a repeat comes once in 28 pieces.
fn deal(last: PieceKind, random: &mut Random) -> PieceKind {
    let first = random.pick(&PieceKind::ALL);
    if first == last && random.below(8) > 0 { random.pick(&PieceKind::ALL) } else { first }
}

/// The best stacks after one more piece, each with all the waste on the way to it.
fn place(lookahead: &mut Lookahead, beam: &[Child], kind: PieceKind, width: usize) -> Vec<Child> {
    let mut next = Vec::new();
    for parent in beam {
        let with_parent =
            |child: Child| Child { waste: child.waste + parent.waste, value: child.value - parent.waste, ..child };
        next.extend(lookahead.best_children(parent, kind, width).into_iter().map(with_parent));
    }
    next.sort_unstable_by(|one, other| other.value.total_cmp(&one.value));
    next.truncate(width);
    next
}

/// A piece goes to a worse place, so that the network also learns the stacks that good play avoids.
fn after_slip(lookahead: &mut Lookahead, stack: Stack, random: &mut Random) -> Stack {
    let parent = Child::root(stack);
    let children = lookahead.best_children(&parent, random.pick(&PieceKind::ALL), 2 + random.below(20));
    children.last().map_or(stack, |child| child.stack)
}
