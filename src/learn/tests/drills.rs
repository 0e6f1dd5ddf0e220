use super::*;
use crate::exchange::fumen::{self, Fumen, Page};
use crate::game::rotation::SRS;
use crate::game::{Block, Board, Cell, Orientation, PieceKind, Random, Spin};
use crate::learn::drill::{Dealer, Drill, PlanProgress, Side, openers};

fn page(rows: &str) -> Page {
    Page {
        board: Board::parse(&Vec::from_iter(rows.split_terminator(','))).unwrap(),
        piece: None,
        locks: true,
        comment: String::new(),
    }
}

fn drill_of(pages: &[Page]) -> anyhow::Result<Drill> {
    Drill::of_fumen(&Fumen::find(&fumen::encode(pages))?)
}

/// By keys, from the first deal that can.
fn build(dealer: &Dealer, side: Side, random: &mut Random) -> Session {
    let deal = dealer.deal_buildable(side, random);
    let session =
        play_by_keys(&deal.puzzle, 0, &deal.plan.way(PlanProgress::default(), &deal.puzzle.start(0)).unwrap());
    assert!(deal.plan.is_done(deal.plan.follow(session.locks(Seat::FIRST)).unwrap()));
    session
}

#[test]
fn every_opener_is_built_by_keys_on_both_sides_and_scores_what_it_is_known_for() {
    let known = [
        ("tki", "2"),
        ("mko", "2"),
        ("pelican", "2"),
        ("perfect-clear", "perfect"),
        ("albatross", "2 3"),
        ("hachispin", "1 3"),
        ("mr-t-spin", "1 3"),
        ("gamushiro", "3"),
        ("dt-cannon", "2 3"),
    ];
    assert_eq!(Vec::from_iter(openers::all().iter().map(|opener| opener.id.as_str())), known.map(|(id, _)| id));
    for (opener, (id, feats)) in openers::all().iter().zip(known) {
        let dealer = Dealer::new(opener.plans[0].clone());
        assert!(opener.plans.len() == 1 && dealer.deals_bags() && !opener.translations["ja"].lesson.is_empty(), "{id}");
        for (side, seed) in [Side::AsDrawn, Side::Mirrored].into_iter().zip(0..) {
            let session = build(&dealer, side, &mut Random::new(seed, 0));
            let clears = session.locks(Seat::FIRST).iter().map(|lock| lock.clear);
            let spins: Vec<String> = clears
                .clone()
                .filter(|clear| clear.spin == Spin::Full && clear.lines > 0)
                .map(|clear| clear.lines.to_string())
                .collect();
            let is_perfect = clears.clone().any(|clear| clear.perfect);
            assert_eq!(if is_perfect { "perfect".into() } else { spins.join(" ") }, feats, "{id}");
        }
    }
}

#[test]
fn a_bag_builds_a_shape_just_if_its_order_allows() {
    // The O must come before the I that lies on it, or just after, and the other five have no place.
    let dealer = Dealer::new(drill_of(&[page("IIII......,OO........,OO........")]).unwrap().plans.remove(0));
    assert!(dealer.deals_bags());
    let random = &mut Random::new(0, 0);
    for _ in 0..300 {
        let deal = dealer.deal(Side::AsDrawn, random);
        let first: String = deal.puzzle.queue.to_string().chars().take(3).collect();
        let expected = matches!((first.find('O'), first.find('I')), (Some(0 | 1), Some(_)));
        assert_eq!(deal.can_be_built, expected, "{first}");
    }
}

#[test]
fn a_page_goes_on_from_the_last_or_starts_anew() {
    let pieces = |pages: &[Page]| Vec::from_iter(drill_of(pages).unwrap().plans.iter().map(|plan| plan.pieces()));
    let base = page("OO........,OOIIII....");
    assert_eq!(pieces(&[base.clone(), page("GG........,GGGGGGIIII")]), [3]);
    assert_eq!(pieces(&[base.clone(), page("OO........,OOIIIIIIII")]), [3]);
    assert_eq!(pieces(&[base.clone(), page("GGG.......,GGGG......"), page("........OO,G.......OO"), base]), [2, 1, 2]);
    assert!(drill_of(&[page("GGG.......,TTT.......")]).is_err());
}

#[test]
fn pages_of_one_piece_each_may_be_built_in_another_order() {
    let way = [(PieceKind::O, 0), (PieceKind::I, 3), (PieceKind::T, 7)]
        .map(|(kind, x)| SRS.piece(kind, Orientation::North, Cell::new(x, 0)));
    let plan = drill_of(&fumen::pages_of_way(Board::default(), way)).unwrap().plans.remove(0);
    assert_eq!(plan.outline(PlanProgress::default()).len(), 3);
}

#[test]
fn a_piece_that_a_clear_has_split_is_built_after_that_clear() {
    let drill = drill_of(&[page("GGGGGGGGOO,GGGGGGIIII,GGGGGGGGOO,")]).unwrap();
    let session = build(&Dealer::new(drill.plans[0].clone()), Side::AsDrawn, &mut Random::new(0, 0));
    assert!(session.locks(Seat::FIRST)[1].clear.perfect);
}

#[test]
fn a_shape_that_no_bag_suits_gets_its_own_pieces() {
    let dealer = Dealer::new(drill_of(&[page("OOOOOOOO..,OOOOOOOO..")]).unwrap().plans.remove(0));
    assert!(!dealer.deals_bags());
    assert_eq!(build(&dealer, Side::Either, &mut Random::new(0, 0)).locks(Seat::FIRST).len(), 4);
}

#[test]
fn no_fumen_panics() {
    let mut drills = 0;
    for seed in 0..150 {
        let random = &mut Random::new(seed, 0);
        let mut board = Board::default();
        let mut next_page = |_| {
            for _ in 0..random.below(6) {
                let centre = Cell::new(random.below(10) as i8, random.below(1 + seed as usize % 23) as i8);
                let piece = SRS.piece(random.pick(&PieceKind::ALL), random.pick(&Orientation::ALL), centre);
                match random.below(8) {
                    0 => board.set(centre, Some(Block::Garbage)),
                    1 => board.raise(u16::MAX),
                    _ if board.fits(piece) => board.stamp(board.landing(piece)),
                    _ => {}
                }
            }
            Page { board: board.clone(), ..page("") }
        };
        for plan in drill_of(&Vec::from_iter((0..4).map(&mut next_page))).map_or(Vec::new(), |drill| drill.plans) {
            drills +=
                usize::from(Dealer::new(plan).deal_buildable(Side::Either, &mut Random::new(seed, 1)).can_be_built);
        }
    }
    assert!(drills > 50, "{drills}");
}
