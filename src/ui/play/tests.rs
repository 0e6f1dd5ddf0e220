use super::effects::Hit;
use super::widget::SeatLayout;
use super::*;
use crate::audio::{Cue, Sound};
use crate::game::{Block, Board, Cell, Change, Edit, Key, Micros, PieceKind, Seat, SeatSetup, Session, Setup, rules};
use crate::gfx::{Item, PixelSize, Rect};
use crate::replay::Header;
use crate::replay::tests::setup;
use crate::scenery::Place;
use crate::settings::Preferences;
use crate::ui::{
    Appearance, BASE_THEME, Frame, OffscreenRenderer, Painter, RenderCache, SceneryView, Text, Texts, Themes,
    USUAL_WINDOW, Viewport, places,
};

const WINDOWS: [PixelSize; 8] = [
    PixelSize { width: 576, height: 832 },
    PixelSize { width: 800, height: 600 },
    PixelSize { width: 1080, height: 1920 },
    USUAL_WINDOW,
    PixelSize { width: 1366, height: 768 },
    PixelSize { width: 1920, height: 1080 },
    PixelSize { width: 3440, height: 1440 },
    PixelSize { width: 3840, height: 2160 },
];

fn versus(seats: usize) -> Setup {
    Setup { seats: vec![SeatSetup::default(); seats], ..setup("modern", "versus") }
}

fn layout_in(setup: &Setup, window: PixelSize) -> GameLayout {
    GameLayout::new(setup, Viewport::of(window).area, 0)
}

fn frame(window: PixelSize, preferences: Preferences, tick: u32, draw: impl FnOnce(&mut Painter)) -> Frame {
    let (mut cache, themes) = (RenderCache::default(), Themes::default());
    let scenery = Some(SceneryView { tick, ..SceneryView::still(Place::Lake) });
    let appearance = Appearance { theme: themes.get(BASE_THEME), scenery, texts: Texts::ENGLISH, preferences };
    let mut painter = Painter::new(&mut cache, appearance, window);
    draw(&mut painter);
    painter.finish()
}

#[test]
fn no_part_of_a_layout_lies_on_another_or_outside_the_window() {
    let solo = rules::all().iter().map(|rules| setup(&rules.id, "marathon"));
    for (setup, window) in
        solo.chain((2..=Seat::MOST).map(versus)).flat_map(|setup| WINDOWS.map(|size| (setup.clone(), size)))
    {
        let layout = layout_in(&setup, window);
        let parts_of = |seat: &SeatLayout| {
            seat.widgets.iter().map(|&(_, area)| area).chain([seat.field.outer()]).chain(seat.meter).collect::<Vec<_>>()
        };
        let parts: Vec<Rect> = layout.seats.iter().flat_map(parts_of).collect();
        let case = format!("{} seats of {} in {window:?}", setup.seats.len(), setup.rules().id);
        assert_eq!(layout.seats.len(), setup.seats.len());
        for (index, part) in parts.iter().enumerate() {
            assert_eq!(part.overlap(Viewport::of(window).area), Some(*part), "{case}");
            assert!(parts[..index].iter().all(|other| other.overlap(*part).is_none()), "{case}");
        }
    }
}

#[test]
fn blocks_are_32_pixels_in_the_usual_window_and_grow_with_a_larger_one() {
    for rules in ["classic", "modern", "nes", "arcade"] {
        let block = |window| {
            Viewport::of(window).to_pixels(layout_in(&setup(rules, "marathon"), window).seats[0].field.area).width / 10
        };
        let [_, small, _, usual, _, large, _, largest] = WINDOWS.map(block);
        assert!(small >= 24 && usual == 32 && large >= 42 && largest == 2 * large, "{rules}: {:?}", WINDOWS.map(block));
    }
}

#[test]
fn many_seats_take_as_many_rows_as_make_them_largest() {
    let [_, _, upright, _, _, wide, ..] = WINDOWS;
    let rows = |seats: usize, window: PixelSize| {
        let tops: std::collections::BTreeSet<i32> =
            layout_in(&versus(seats), window).seats.iter().map(|seat| seat.field.area.y).collect();
        tops.len()
    };
    assert_eq!([rows(2, upright), rows(4, upright), rows(4, wide), rows(8, wide)], [1, 2, 1, 2]);
}

#[test]
fn the_mouse_finds_a_cell_where_it_is_drawn() {
    let cell = Cell::new(8, 3);
    for (rules, window) in rules::all().iter().flat_map(|rules| WINDOWS[..6].iter().map(move |&size| (rules, size))) {
        let mut session = Session::new(setup(&rules.id, "practice"));
        let header = Header::new(session.game().setup().clone(), 0);
        let mut renderer = OffscreenRenderer::new(&header, Themes::default().get(BASE_THEME).clone(), Some(window));
        let mut paint = |block: Option<Block>| {
            session.enter(Seat::FIRST, Change::Edit(Box::new(Edit::Cell(cell, block))));
            renderer.draw(session.game(), &Effects::new(session.game()))
        };
        // The first frame is whole, and a panel's first change redraws all of that panel.
        let [_, _, changes] = [None, Some(Block::Garbage), None].map(&mut paint);
        let [painted] = changes[..] else { panic!("{changes:?} change in {}", rules.id) };
        for (x, y) in [(painted.x, painted.y), (painted.right() - 1, painted.bottom() - 1)] {
            let (x, y) = Viewport::of(window).to_layout(x, y);
            let found = layout_in(&header.setup, window).field(Seat::FIRST).cell_at(x, y);
            assert_eq!(found, Some(cell), "{} in {window:?}", rules.id);
        }
    }
}

#[test]
fn a_match_of_any_size_and_its_result_are_drawn_with_every_text_whole() {
    for (seats, window) in (2..=Seat::MOST).flat_map(|seats| [1, 3, 5].map(|window| (seats, WINDOWS[window]))) {
        let mut session = Session::new(versus(seats));
        Seat::all(seats).skip(1).for_each(|seat| session.enter(seat, Change::Forfeit));
        session.advance_to(Micros(1));
        let (game, layout) = (session.game(), layout_in(&versus(seats), window));
        let views = vec![SeatView { name: "Denden".into(), computer: Some(1), hints: Vec::new() }; seats];
        let panel = ResultPanel {
            code: None,
            session: &session,
            is_victory: None,
            heading: String::new(),
            headline: crate::ui::words::wins(&vec![1; seats]),
            ending: "",
            against_best: String::new(),
            is_best: false,
            splits: Vec::new(),
            best_splits: &[],
            page: 0,
            buttons: vec![Text::ResultRematch],
            selected: 0,
            hints: Vec::new(),
        };
        let frame = frame(window, Preferences::default(), 0, |painter| {
            let effects = Effects::new(game);
            let view = GameView::new(game, &effects, &views);
            draw(painter, &layout, &view);
            panel.draw(painter, &layout, &view);
        });
        assert_eq!(frame.overflows, [""; 0], "{seats} seats in {window:?}");
    }
}

#[test]
fn nothing_moves_behind_a_field() {
    for setup in [setup("classic", "marathon"), setup("modern", "marathon"), versus(2)] {
        let (session, layout) = (Session::new(setup.clone()), layout_in(&setup, USUAL_WINDOW));
        let (effects, views) = (Effects::new(session.game()), vec![SeatView::default(); 2]);
        for tick in (0..200).step_by(20) {
            let view = GameView::new(session.game(), &effects, &views);
            let frame = frame(USUAL_WINDOW, Preferences::default(), tick, |painter| draw(painter, &layout, &view));
            let specks: Vec<Rect> =
                frame.scene.panels[1].items.iter().map(Item::bounds).filter(|area| area.area() > 0).collect();
            assert!(specks.len() > 10);
            assert!(
                specks.iter().all(|speck| layout.seats.iter().all(|seat| seat.field.area.overlap(*speck).is_none()))
            );
        }
    }
}

/// An upright I is dropped down the right wall of a stack whose lowest `lines` rows lack only that.
fn clearing(setup: Setup, lines: usize, rows: usize) -> (Session, Presenter, Reaction) {
    let stack = [vec!["GGGGGGGG.."; rows - lines], vec!["GGGGGGGGG."; lines]].concat();
    let mut session =
        Session::new(Setup { board: Board::parse(&stack).ok(), pieces: [PieceKind::I; 3].into(), ..setup });
    let mut presenter = Presenter::new(session.game(), vec![Seat::FIRST]);
    let reaction = drop_down_right_wall(&mut session, &mut presenter);
    (session, presenter, reaction)
}

fn drop_down_right_wall(session: &mut Session, presenter: &mut Presenter) -> Reaction {
    [Key::Cw, Key::Right, Key::Right, Key::Right, Key::Right, Key::Drop]
        .into_iter()
        .for_each(|key| session.tap(Seat::FIRST, key));
    session.advance_to(session.game().now() + Micros::from_ms(20));
    let events = session.take_events();
    presenter.present(session.game(), &events)
}

fn item_bounds(session: &Session, effects: &Effects, preferences: Preferences) -> Vec<Rect> {
    let (layout, views) = (layout_in(session.game().setup(), USUAL_WINDOW), vec![SeatView::default(); 2]);
    let view = GameView::new(session.game(), effects, &views);
    let frame = frame(USUAL_WINDOW, preferences, 0, |painter| draw(painter, &layout, &view));
    frame.scene.panels.iter().flat_map(|panel| &panel.items).map(Item::bounds).collect()
}

#[test]
fn a_greater_clear_has_a_greater_effect() {
    let size = |(lines, rows): (usize, usize)| {
        let (session, presenter, _) = clearing(setup("modern", "marathon"), lines, rows);
        let count = |effects: &Effects| item_bounds(&session, effects, Preferences::default()).len();
        count(&presenter.effects) - count(&Effects::new(session.game()))
    };
    let sizes = [(1, 5), (2, 5), (3, 5), (4, 5), (4, 4)].map(size);
    assert!(sizes[0] > 0 && sizes.is_sorted_by(|less, more| less < more), "{sizes:?}");
}

#[test]
fn without_flashing_nothing_moves_while_effects_run() {
    for (lines, setup) in [(4, setup("modern", "marathon")), (4, versus(2)), (0, versus(2))] {
        let (session, mut presenter, _) = clearing(setup, lines, 4);
        let mut pictures = |no_flashing: bool| {
            let before = item_bounds(&session, &presenter.effects, Preferences { no_flashing, ..Default::default() });
            presenter.effects.advance(Micros::from_ms(50));
            (before, item_bounds(&session, &presenter.effects, Preferences { no_flashing, ..Default::default() }))
        };
        let [(still, later), (moving, moved)] = [true, false].map(&mut pictures);
        assert!(still == later && moving != moved);
    }
}

#[test]
fn an_attack_flies_until_its_rows_are_ready() {
    let (mut session, mut presenter, reaction) = clearing(versus(2), 4, 5);
    assert!(
        reaction.sounds.contains(&Cue::Effect(Sound::Attack))
            && !reaction.sounds.contains(&Cue::Effect(Sound::Incoming))
    );
    assert!(presenter.effects.hit(Seat::FIRST) == Some(Hit::Dealt));
    let mut state_at = |ms: i64| {
        session.advance_to(Micros::from_ms(ms));
        presenter.present(session.game(), &[]);
        let well = session.game().well(Seat::SECOND);
        (presenter.effects.attacks(Seat::SECOND).count(), well.incoming(), well.incoming_ready(session.game().now()))
    };
    assert_eq!([333, 334].map(&mut state_at), [(1, 4, 0), (0, 4, 4)]);
}

#[test]
fn a_combo_climbs() {
    let (mut session, mut presenter, first) = clearing(setup("modern", "marathon"), 12, 13);
    let [second, third] = [(); 2].map(|()| drop_down_right_wall(&mut session, &mut presenter));
    assert!(first.sounds.contains(&Cue::Effect(Sound::Clear4)));
    assert!(second.sounds.contains(&Cue::RaisedEffect(Sound::Clear4, 1)));
    assert!(third.sounds.contains(&Cue::RaisedEffect(Sound::Clear4, 2)));
    assert_eq!(session.game().well(Seat::FIRST).stats().back_to_back, 2);
}

#[test]
fn a_round_counts_only_its_own_locks() {
    let (mut session, ..) = clearing(versus(2), 4, 5);
    while session.rounds().len() < 2 {
        session.tap(Seat::SECOND, Key::Drop);
        session.advance_to(session.game().now() + Micros::from_ms(200));
    }
    let attack = |&round| result_tables::round_figures(session.locks(Seat::FIRST), round)[0].clone();
    assert_eq!(session.rounds().iter().map(attack).collect::<Vec<_>>(), ["4", "0"]);
    assert!(session.rounds().iter().all(|round| round.winner == Some(Seat::FIRST)));
}

#[test]
fn the_pace_is_counted_in_parts_of_the_game() {
    let mut session = Session::new(setup("modern", "marathon"));
    for ms in [100, 200, 300, 400, 500, 600, 2500, 3500] {
        session.advance_to(Micros::from_ms(ms));
        session.tap(Seat::FIRST, Key::Drop);
    }
    assert_eq!(result_tables::pace(session.locks(Seat::FIRST), Micros::from_ms(4000)), [300, 100]);
}

#[test]
fn a_marathon_travels_through_every_place() {
    let place = |rules: &str, level: u32| {
        let mut setup = setup(rules, "marathon");
        setup.kind.level = level;
        places::of_game(Session::new(setup).game(), None)
    };
    let mut journey: Vec<Place> = (1..=15).map(|level| place("modern", level)).collect();
    journey.dedup();
    assert_eq!(journey, [Place::Lake, Place::Tram, Place::Shrine, Place::Festival, Place::Sea, Place::Falls]);
    assert_eq!(place("classic", 1), Place::Falls);
}

#[test]
fn effects_run_out_on_their_own_clock_while_the_game_stands_still() {
    let mut session = Session::new(setup("modern", "marathon"));
    let mut presenter = Presenter::new(session.game(), Vec::new());
    session.tap(Seat::FIRST, Key::Drop);
    let events = session.take_events();
    presenter.present(session.game(), &events);
    let mut progress_after = |ms: i64| {
        presenter.effects.advance(Micros::from_ms(ms));
        presenter.effects.trail(Seat::FIRST).map(|trail| trail.progress)
    };
    assert_eq!([0, 65, 65].map(&mut progress_after), [Some(0), Some(128), None]);
    assert_eq!(presenter.effects.time_to_next_frame(), None);
}

#[test]
fn an_effect_stands_still_between_its_frames_and_a_key_does_not_put_off_the_next() {
    let mut session = Session::new(setup("modern", "marathon"));
    let mut presenter = Presenter::new(session.game(), Vec::new());
    session.advance_to(Micros::from_ms(5));
    session.tap(Seat::FIRST, Key::Drop);
    let events = session.take_events();
    presenter.present(session.game(), &events);
    let after = |ms: i64| {
        let effects = &mut presenter.effects;
        effects.advance(Micros::from_ms(ms));
        (effects.trail(Seat::FIRST).unwrap().progress, effects.time_to_next_frame().unwrap().as_ms())
    };
    assert_eq!([0, 4, 7, 15, 1].map(after), [(0, 11), (0, 7), (21, 16), (21, 1), (53, 16)]);
}

#[test]
fn a_game_for_the_score_rests_for_a_second_unless_something_on_show_is_quicker() {
    let next_frame_ms = |setup: Setup, keys: &[Key]| {
        let mut session = Session::new(setup);
        let mut presenter = Presenter::new(session.game(), Vec::new());
        keys.iter().for_each(|&key| session.tap(Seat::FIRST, key));
        session.advance_to(session.game().now() + Micros::from_ms(1250));
        let events = session.take_events();
        presenter.present(session.game(), &events);
        presenter.effects.advance(Micros::from_ms(200));
        (presenter.next_frame(session.game()).unwrap() - session.game().now()).as_ms()
    };
    let marathon = || setup("modern", "marathon");
    assert_eq!(next_frame_ms(marathon(), &[]), 750);
    for mode in ["sprint", "ultra", "dig", "survival"] {
        assert_eq!(next_frame_ms(setup("modern", mode), &[]), 50, "{mode}");
    }
    assert_eq!(next_frame_ms(Setup { countdown: Micros::from_ms(3000), ..marathon() }, &[]), 50);

    let board = Board::parse(&["G.........", "GGGG..GGGG", "GGGG..GGGG"]).ok();
    let double = Setup { board, pieces: [PieceKind::O].into(), ..marathon() };
    assert_eq!(next_frame_ms(double, &[Key::Drop]), 50, "its callout has yet to go");

    let mut fading = marathon();
    std::sync::Arc::make_mut(&mut fading.kind.rules).stack = rules::parts::Stack::Fading(2000);
    assert_eq!(next_frame_ms(fading, &[]), 50);
}

#[test]
fn the_wave_that_ends_a_game_runs_out_however_often_the_game_is_presented() {
    let mut session = Session::new(setup("modern", "marathon"));
    let mut presenter = Presenter::new(session.game(), Vec::new());
    session.enter(Seat::FIRST, Change::Forfeit);
    let mut row_after = |ms: i64| {
        presenter.effects.advance(Micros::from_ms(ms));
        presenter.present(session.game(), &[]);
        presenter.effects.ending_wave_row(Seat::FIRST)
    };
    assert_eq!([0, 220, 220].map(&mut row_after), [Some(0), Some(12), None]);
}

#[test]
fn a_seat_that_is_out_keeps_its_rates_while_others_play_on() {
    let mut session = Session::new(versus(3));
    while session.game().well(Seat::FIRST).ending().is_none() {
        session.advance_to(session.game().now() + Micros::from_ms(200));
        session.tap(Seat::FIRST, Key::Drop);
    }
    let rate = |session: &Session| {
        let reading = stat::read_all(&[stat::Stat::PiecesPerSecond], session.game(), Seat::FIRST, None).remove(0);
        reading.value + &reading.suffix
    };
    let when_out = rate(&session);
    session.advance_to(session.game().now() + Micros::from_ms(10_000));
    assert!(!session.game().is_over() && rate(&session) == when_out);
}
