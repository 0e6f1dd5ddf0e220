//! The randomizers, and the values that stored games depend on.

use super::*;
use crate::game::player::well::garbage::Garbage;
use crate::game::player::well::queue::PieceQueue;

/// A rule set's first pieces, dealt 50 ticks apart.
fn dealt(rules: &str, seed: u64, count: usize) -> String {
    let mut queue = PieceQueue::for_round(trial(rules, "", []).seed(seed).game().setup(), 0);
    let deal = |_| {
        let kind = queue.deal();
        (0..50).for_each(|_| queue.tick());
        kind
    };
    PieceKind::spell((0..count).map(deal))
}

/// How many of each thousand pieces are among the `last` before them.
fn repeats_per_thousand(rules: &str, last: usize) -> usize {
    let pieces = dealt(rules, 1, 20_000 + last);
    pieces.as_bytes().windows(last + 1).filter(|run| run[..last].contains(&run[last])).count() / 20
}

/// If this fails, every stored game has changed.
#[test]
fn the_pieces_of_a_seed_never_change() {
    let pieces = ["cycle", "modern", "arcade", "nes"].map(|rules| dealt(rules, 7, 28));
    assert_eq!(
        pieces,
        [
            "ITSJOLSJOIITSILITTISZJSLSIII",
            "ITLSJOZTOLZSJIOISTZLJJSTLZIO",
            "ITSJOLITSTZJLSIJSZTOIJZSLTOJ",
            "TJOZSILSZLZTIOZSLILLSSISZJLO"
        ]
    );
    assert_eq!(dealt("classic", 7, 28), pieces[1]);
    assert_eq!([dealt("walled", 7, 28), dealt("pivot", 7, 28)], [pieces[0].as_str(); 2]);
}

/// If this fails, every stored game with garbage has changed.
#[test]
fn the_garbage_of_a_seed_never_changes() {
    let cheese = modern("", []).mode("dig").goal(4).seed(7).board();
    let rubble = modern("", []).mode("stages").on_level(5).seed(7).board();

    let holes = [(0, 0), (1, 0), (0, 1)].map(|(seat, round)| {
        let mut garbage = Garbage::new(Random::for_garbage(7, round, Seat(seat)));
        (0..6).for_each(|_| garbage.receive(1, Micros::ZERO));
        garbage
            .take_arrivals(Micros::ZERO, rules::Attack::GUIDELINE.garbage)
            .iter()
            .map(|row| row.trailing_ones().to_string())
            .collect::<String>()
    });
    assert_eq!(cheese, ["GGGGG.GGGG", ".GGGGGGGGG", "GGGGG.GGGG", "GGG.GGGGGG"]);
    assert_eq!(rubble, ["GGG.....GG", ".G....GGG.", "GGG...GGGG", "G.G.GGGG.G"]);
    assert_eq!(holes, ["544855", "436608", "207984"]);
}

#[test]
fn given_pieces_come_first_and_then_the_randomizer_starts() {
    assert_eq!(modern("OO", []).queue(), format!("OO{}", dealt("modern", 0, 4)));
}

#[test]
fn garbage_does_not_disturb_the_pieces() {
    assert_eq!(modern("", []).mode("dig").queue(), modern("", []).queue());
}

#[test]
fn every_bag_holds_all_seven() {
    for bag in dealt("modern", 3, 700).as_bytes().chunks(7) {
        assert!(b"IOTSZJL".iter().all(|letter| bag.contains(letter)));
    }
}

#[test]
fn the_bag_is_what_a_player_who_counts_would_know() {
    let seventh = dealt("modern", 0, 7).pop().and_then(PieceKind::from_letter).unwrap();
    assert_eq!(modern("", []).well().bag(), [seventh]);
    assert_eq!(modern("", []).land().well().bag(), PieceKind::ALL);
}

#[test]
fn every_randomizer_deals_each_piece_about_as_often() {
    for rules in ["cycle", "arcade", "nes"] {
        let pieces = dealt(rules, 1, 14_000);
        for kind in PieceKind::ALL {
            assert!((1750..2250).contains(&pieces.matches(kind.letter()).count()), "{rules} {kind:?}");
        }
    }
}

#[test]
fn repeats_are_as_rare_as_each_randomizer_makes_them() {
    // About 1/7; a second roll one time in four, 1/4 x 1/7; four misses in a row, a little under (4/7)^4.
    assert!((130..155).contains(&repeats_per_thousand("cycle", 1)));
    assert!((25..45).contains(&repeats_per_thousand("nes", 1)));
    assert!((75..110).contains(&repeats_per_thousand("arcade", 4)));
}

#[test]
fn the_arcade_never_starts_with_an_s_z_or_o() {
    let firsts: std::collections::BTreeSet<_> = (0..200).map(|seed| dealt("arcade", seed, 1)).collect();
    assert_eq!(Vec::from_iter(firsts), ["I", "J", "L", "T"]);
}

#[test]
fn the_consoles_pieces_depend_on_the_frame_of_the_deal() {
    let third = |wait| nes("", []).play([wait]).land().queue();
    assert!(["1", "2", "3", "4", "5"].into_iter().any(|wait| third(wait) != third("0")));
}
