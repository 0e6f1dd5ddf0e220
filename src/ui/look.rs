//! How each rule set is drawn and controlled. The engine knows none of this.

use std::sync::Arc;

use super::BASE_THEME;
use crate::game::rules::parts::LookName;
use crate::game::{GameKind, Key, Mode, Rules, Setup, Speed, rules};
use crate::input::{GameControls, NativeControls, Scancode, Seating};
use crate::scenery::Place;

#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    /// The screen of Classic's original. In the paper theme it is that to the pixel.
    Classic,
    /// Cards on both sides of the field, or on one side where there is little room.
    Standard,
}

#[derive(Clone, Copy)]
pub struct Look {
    /// The theme to use unless the player has chosen one.
    pub theme: &'static str,
    /// The place in which a game starts. None leaves that to the mode.
    pub first_place: Option<Place>,
    pub arrangement: Arrangement,
    /// Walls and a floor of blocks, in place of a border.
    pub has_walls: bool,
    /// A block fills 8/10 of its cell.
    pub has_spaced_blocks: bool,
    /// The drought, the burn and the four-line rate are shown.
    pub shows_drought: bool,
    /// Whether the menus first offer a steady speed, in modes that have the choice.
    pub prefers_steady_races: bool,
    native_controls: NativeControls,
}

const PLAIN: Look = Look {
    first_place: None,
    theme: BASE_THEME,
    arrangement: Arrangement::Standard,
    has_walls: false,
    has_spaced_blocks: false,
    shows_drought: false,
    prefers_steady_races: false,
    native_controls: NativeControls::NONE,
};

impl Look {
    pub fn of(rules: &Rules) -> Self {
        match rules.look {
            LookName::Plain => PLAIN,
            LookName::Classic => {
                let fits_screen =
                    rules.field == rules::classic().field && rules.previews <= 1 && !rules.keys.contains(Key::Hold);
                Self {
                    first_place: Some(Place::Falls),
                    arrangement: if fits_screen { Arrangement::Classic } else { Arrangement::Standard },
                    native_controls: NativeControls { keys: &[], pauses_by_space: !rules.keys.contains(Key::Drop) },
                    ..PLAIN
                }
            }
            LookName::Modern => Self { prefers_steady_races: true, ..PLAIN },
            LookName::Nes => Self { shows_drought: true, ..PLAIN },
            LookName::Cycle => {
                let keys = &[(Scancode::H, Key::Left), (Scancode::K, Key::Right), (Scancode::J, Key::Cw)];
                Self { native_controls: NativeControls { keys, pauses_by_space: false }, ..PLAIN }
            }
            LookName::Walled => Self { theme: "blueprint", has_walls: true, ..PLAIN },
            LookName::Pivot => Self { has_spaced_blocks: true, ..PLAIN },
        }
    }

    /// Classic's screen has no room for a second seat or a garbage meter.
    pub fn of_game(setup: &Setup) -> Self {
        let look = Self::of(setup.rules());
        let needs_room = setup.seats.len() > 1 || setup.has_garbage_meter();
        if needs_room { Self { arrangement: Arrangement::Standard, ..look } } else { look }
    }

    /// The game that the menus first offer for these rules and this mode.
    pub fn usual_kind(rules: Arc<Rules>, mode: Mode) -> GameKind {
        let is_steady = Self::of(&rules).prefers_steady_races && mode.offers_speed();
        GameKind { speed: if is_steady { Speed::Steady } else { Speed::Rising }, ..GameKind::new(rules, mode) }
    }

    pub fn controls(setup: &Setup, seating: Seating) -> GameControls {
        GameControls::new(setup, seating, Self::of(setup.rules()).native_controls, setup.mode().permissions().hint)
    }
}
