mod model;
mod plain;

use super::*;
use crate::bot::movegen::generate;
use crate::game::{Board, rules};

#[test]
fn it_sees_slots_for_doubles_and_triples_on_both_sides() {
    let double = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];
    let triple = ["GG........", "G.........", "G.GGGGGGGG", "G..GGGGGGG", "G.GGGGGGGG"];
    for (rows, lines) in [(&double[..], 2), (&triple, 3)] {
        let mirrored: Vec<String> = rows.iter().map(|row| row.chars().rev().collect()).collect();
        for board in [Board::parse(rows).unwrap(), Board::parse(&mirrored).unwrap()] {
            let (mut stack, mut placements) = (Stack::of(&board), Vec::new());
            let slot = find_slot(&stack).unwrap();
            generate(&BitBoard::of(&board), rules::modern().spawned(PieceKind::T), &mut placements);
            assert!(placements.contains(&slot), "{slot:?} is no spin on {board:#?}");
            assert_eq!(stack.place(slot).count_ones(), lines);
        }
    }
    assert_eq!(find_slot(&Stack::of(&Board::parse(&double[1..]).unwrap())), None);
}
