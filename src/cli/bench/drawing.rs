//! The time that a frame takes.

use serde_json::{Value, json};

use super::timing::{at_most, median, median_ms};
use crate::bot::sample;
use crate::game::{Board, GameKind, Key, Micros, Mode, PieceKind, Seat, SeatSetup, Session, Setup, rules};
use crate::gfx::PixelSize;
use crate::replay::Header;
use crate::ui::play::{Effects, Presenter};
use crate::ui::{BASE_THEME, OffscreenRenderer, Themes, USUAL_WINDOW};

fn renderer_for(setup: &Setup, size: PixelSize) -> OffscreenRenderer {
    OffscreenRenderer::new(&Header::new(setup.clone(), 0), Themes::default().get(BASE_THEME).clone(), Some(size))
}

pub fn measure() -> Value {
    let mut session = sample::modern_game(0, Micros::from_ms(30_000));
    let setup = session.game().setup().clone();
    let effects = Effects::new(session.game());
    let mut usual = renderer_for(&setup, USUAL_WINDOW);
    let mut keys = [Key::Left, Key::Right];
    let after_move = median_ms(2001, || {
        keys.reverse();
        session.tap(Seat::FIRST, keys[0]);
        usual.draw(session.game(), &effects)
    });
    let whole = |mut renderer: OffscreenRenderer| {
        median_ms(101, || {
            renderer.invalidate();
            renderer.draw(session.game(), &effects)
        })
    };
    json!({
        "after_a_move_us": at_most(after_move * 1000.0, 50.0),
        "whole_frame_ms": at_most(whole(usual), 2.0),
        "whole_frame_4k_ms": at_most(whole(renderer_for(&setup, PixelSize { width: 3840, height: 2160 })), 16.0),
        "four_line_clear_ms": at_most(busiest_frame(Mode::Marathon, 1), 2.0),
        "eight_seats_ms": at_most(busiest_frame(Mode::Versus, 8), 2.0),
    })
}

/// At 1920x1080, every seat clears four lines in the same instant. Each frame of the next second is timed over several
/// runs, and this is the largest of their medians.
fn busiest_frame(mode: Mode, seats: usize) -> f64 {
    const FRAMES: usize = 60;
    let mut setup = Setup::new(GameKind::new(rules::modern(), mode), 1);
    setup.seats = vec![SeatSetup::default(); seats];
    setup.board =
        Board::parse(&[["JJJTTTLL..", "SSOOZZII.."].repeat(3), ["IIIILLJJJ.", "OOSSTTZZL."].repeat(2)].concat()).ok();
    setup.pieces = [PieceKind::I].into();
    let mut renderer = renderer_for(&setup, PixelSize { width: 1920, height: 1080 });
    let mut run = || {
        let mut session = Session::new(setup.clone());
        let mut presenter = Presenter::new(session.game(), Vec::new());
        let tap = |session: &mut Session, key: Key| Seat::all(seats).for_each(|seat| session.tap(seat, key));
        [Key::Cw, Key::Right, Key::Right, Key::Right, Key::Right].into_iter().for_each(|key| tap(&mut session, key));
        renderer.draw(session.game(), &presenter.effects);
        tap(&mut session, Key::Drop);
        [(); FRAMES].map(|()| {
            let events = session.take_events();
            presenter.present(session.game(), &events);
            let ms = median_ms(1, || renderer.draw(session.game(), &presenter.effects));
            session.advance_to(session.game().now() + Micros::from_ms(16));
            ms
        })
    };
    let runs = [(); 15].map(|()| run());
    (0..FRAMES).map(|frame| median(runs.iter().map(|run| run[frame]).collect())).fold(0.0, f64::max)
}
