//! The search has its own, faster copy of the rules. This plays both side by side.

use std::collections::BTreeMap;

use super::*;
use crate::bot::duel::untimed_well;
use crate::game::{Ending, GameKind, Micros, Mode, Moment, Random, Seat, Setup, Well};

/// Nearly full rows, so that pieces clear them, under a stack that is sometimes close to the top.
fn any_well(random: &mut Random, seed: u64) -> Well {
    let rows = ["GGG...GGGG", "GGGG.GGGGG", "GGGG......", "LLLL..JJJJ", "LLL....JJJ", "GGGGGGGGG.", "..GGGGGGGG"];
    let height = random.pick(&[1, 1, 2, 5, 12, 18, 19]);
    let (rows, pieces) = if seed.is_multiple_of(20) {
        // Quads in a row, for back-to-back.
        (vec!["GGGGGGGGG."; height], vec![PieceKind::I; 3])
    } else {
        ((0..height).map(|_| random.pick(&rows)).collect(), Vec::new())
    };
    let setup = Setup {
        board: Board::parse(&rows).ok(),
        pieces: pieces.into(),
        ..Setup::new(GameKind::new(rules::modern(), Mode::Versus), seed)
    };
    let mut well = untimed_well(&setup, Seat::FIRST);
    well.receive([random.pick(&[0, 0, 1, 3, 11]), 0, 0, 0, 0], Micros::ZERO);
    well
}

/// The node as the engine's well stands. The rows that have risen are left out, as the model leaves them.
fn above_risen_rows(well: &Well, risen: u8) -> Node {
    let mut node = Node::of(&Position::of(well), PieceKind::I);
    node.stack.0 = node.stack.0.map(|column| column >> risen);
    node.garbage_rows >>= risen;
    node
}

#[test]
fn the_searchs_model_agrees_with_the_engine() {
    let mut seen: BTreeMap<&str, u32> = BTreeMap::new();
    for seed in 0..3000 {
        let mut random = Random::new(seed, 0);
        let mut well = any_well(&mut random, seed);
        let model = Position::of(&well).model;
        let mut node = Node::of(&Position::of(&well), PieceKind::I);
        let mut placements = Vec::new();
        for _ in 0..6 {
            let Some(piece) = well.active() else { break };
            generate(&node.stack.bit_board(), piece.moved(0, -(node.risen as i8)), &mut placements);
            random.shuffle(&mut placements);
            let worth = |placement: &&PackedPlacement| ({ node.stack }.place(**placement).count_ones(), placement.spin);
            let chosen = if random.below(4) > 0 { placements.iter().max_by_key(worth) } else { placements.first() };
            let placement = *chosen.unwrap();

            let (attack_before, is_lock_out) = (well.stats().attack, node.is_lock_out(placement, &model));
            let next = well.previews().next().unwrap();
            well.place(placement.unpack().piece.moved(0, node.risen as i8), placement.spin);
            assert_eq!(is_lock_out, well.ending() == Some(Ending::LockOut), "seed {seed}");
            if is_lock_out {
                *seen.entry("lock-out").or_default() += 1;
                break;
            }
            let had_incoming = node.incoming > 0;
            let Placed { clear, attack, dug } = node.place(placement, &model, Micros::ZERO);
            let engine = above_risen_rows(&well, node.risen);
            let state = |node: &Node| (node.stack.0, node.chain, node.incoming, node.garbage_rows);
            assert_eq!(state(&node), state(&engine), "seed {seed}");
            assert_eq!(attack, well.stats().attack - attack_before, "seed {seed}");
            let is_block_out = node.stack.spawn(next, node.risen).is_none();
            assert_eq!(is_block_out, well.ending() == Some(Ending::BlockOut), "seed {seed}");
            for (name, has_happened) in [
                ("block-out", is_block_out),
                ("spin", clear.spin != crate::game::Spin::None && clear.lines > 0),
                ("combo", clear.combo > 1),
                ("back-to-back", clear.back_to_back),
                ("perfect clear", clear.perfect),
                ("dig", dug > 0),
                ("cancel", had_incoming && attack > 0),
                ("rise", node.risen > 8),
            ] {
                *seen.entry(name).or_default() += u32::from(has_happened);
            }
        }
    }
    assert!(seen.len() == 9 && seen.values().all(|&count| count > 0), "the games must have all of these: {seen:?}");
}

#[test]
fn in_league_it_counts_minis_and_surges_as_the_engine_does() {
    let (mut minis, mut surges) = (0, 0);
    for seed in 0..4 {
        let setup = Setup::new(GameKind::new(rules::named("league").unwrap(), Mode::Versus), seed);
        let mut well = untimed_well(&setup, Seat::FIRST);
        for piece in 0..150 {
            let position = Position::of(&well);
            // Now and then it is made to break its chain.
            let weights = Weights::of(if piece % 50 < 42 { Style::League } else { Style::Lines });
            let wanted = search(&position, weights, Budget::beam(6, 5), None, &Cancel::default()).placements();
            let played = crate::bot::path::first_playable(&well, &wanted).unwrap();
            assert!(played.spin == wanted[0].spin || played.piece.kind == PieceKind::I, "seed {seed}: {played:?}");
            let mut node = Node::of(&position, PieceKind::I);
            let placed = node.place(PackedPlacement::of(played), &position.model, Micros::ZERO);
            if played.piece.kind != position.queue[0] {
                well.hold(&mut Moment::untimed());
            }
            let before = *well.stats();
            well.place(played.piece, played.spin);
            let engine = (well.stats().attack - before.attack, well.stats().back_to_back);
            assert_eq!((placed.attack, u32::from(node.chain_length)), engine, "seed {seed}");
            minis +=
                u32::from(placed.clear.lines > 0 && played.spin == Spin::Mini && played.piece.kind != PieceKind::T);
            surges += u32::from(before.back_to_back >= 4 && node.chain_length == 0);
        }
    }
    assert!(minis > 3 && surges > 1, "{minis} minis and {surges} surges");
}
