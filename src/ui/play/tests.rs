use super::*;
use crate::game::{Block, Cell, Change, Edit, Key, Micros, Seat, SeatSetup, Session, Setup, rules};
use crate::gfx::{PixelSize, Rect};
use crate::replay::Header;
use crate::replay::tests::setup;
use crate::ui::{BASE_THEME, OffscreenRenderer, Painter, RenderCache, Texts, Themes, Viewport};

const WINDOWS: [PixelSize; 3] = [
    PixelSize { width: 576, height: 832 },
    PixelSize { width: 1280, height: 800 },
    PixelSize { width: 3440, height: 1440 },
];

fn versus(seats: usize) -> Setup {
    Setup { seats: vec![SeatSetup::default(); seats], ..setup("modern", "versus") }
}

#[test]
fn every_seat_has_room_of_its_own_within_the_layout() {
    let solo = rules::all().iter().map(|rules| setup(&rules.id, "marathon"));
    for (setup, window) in
        solo.chain((2..=Seat::MOST).map(versus)).flat_map(|setup| WINDOWS.map(|size| (setup.clone(), size)))
    {
        let layout = GameLayout::new(&setup, window);
        let room_of =
            |seat: &layout::SeatLayout| seat.widgets.iter().map(|&(_, area)| area).reduce(Rect::union).unwrap();
        let rooms: Vec<Rect> = layout.seats.iter().map(room_of).collect();
        assert_eq!(rooms.len(), setup.seats.len());
        for (index, room) in rooms.iter().enumerate() {
            assert_eq!(room.overlap(layout.extent.area()), Some(*room), "{setup:?}");
            assert!(rooms[..index].iter().all(|other| other.overlap(*room).is_none()), "{setup:?}");
        }
    }
}

#[test]
fn many_seats_take_two_rows_where_that_makes_them_larger() {
    let rows = |seats: usize| WINDOWS.map(|window| GameLayout::new(&versus(seats), window).extent.rows / 26);
    assert_eq!([rows(2), rows(4), rows(8)], [[1, 1, 1], [2, 2, 1], [2, 2, 2]]);
}

#[test]
fn the_mouse_finds_a_cell_where_it_is_drawn() {
    let cell = Cell::new(8, 3);
    for (rules, window) in rules::all().iter().flat_map(|rules| WINDOWS.map(|size| (rules, size))) {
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
        let viewport = Viewport::fit(renderer.layout().extent, window);
        for (x, y) in [(painted.x, painted.y), (painted.right() - 1, painted.bottom() - 1)] {
            let (x, y) = viewport.to_layout(x, y);
            assert_eq!(renderer.layout().field(Seat::FIRST).cell_at(x, y), Some(cell), "{} in {window:?}", rules.id);
        }
    }
}

#[test]
fn a_match_of_any_size_and_its_result_are_drawn_with_every_text_whole() {
    for seats in 2..=Seat::MOST {
        let session = Session::new(versus(seats));
        let (game, window) = (session.game(), GameLayout::USUAL_WINDOW);
        let layout = GameLayout::new(game.setup(), window);
        let (mut cache, themes) = (RenderCache::default(), Themes::default());
        let mut painter =
            Painter::new(&mut cache, themes.get(BASE_THEME), Texts::ENGLISH, Default::default(), layout.extent, window);
        draw(&mut painter, &layout, &GameView::new(game, &Effects::new(game), &vec![SeatView::default(); seats]));
        let panel = ResultPanel {
            session: &session,
            names: vec!["CPU 10".into(); seats],
            heading: String::new(),
            headline: (crate::ui::words::wins(&vec![1; seats])),
            ending: "",
            against_best: String::new(),
            is_best: false,
            rows: vec![Default::default()],
            selected: 0,
            hints: Vec::new(),
        };
        panel.draw(&mut painter, &layout);
        assert_eq!(painter.finish().overflows, [""; 0], "{seats} seats");
    }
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
fn the_wave_that_ends_a_game_runs_out_however_often_the_game_is_presented() {
    let mut session = Session::new(setup("modern", "marathon"));
    let mut presenter = Presenter::new(session.game(), Vec::new());
    session.enter(Seat::FIRST, Change::Forfeit);
    let mut row_after = |ms: i64| {
        presenter.effects.advance(Micros::from_ms(ms));
        presenter.present(session.game(), &[]);
        presenter.effects.ending(Seat::FIRST)
    };
    assert_eq!([0, 220, 220].map(&mut row_after), [Some(0), Some(12), None]);
}
