//! How each rule set is named, drawn and controlled. The engine knows none of this.

use super::{BASE_THEME, Picture, Text, Wording};
use crate::bot::coach;
use crate::game::{Key, Rules, Setup};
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
    /// A rule set without any is called by its id.
    pub wording: Option<Wording>,
    pub picture: Picture,
    /// Unless the player has chosen one.
    pub theme: &'static str,
    /// Where it is played, or its journey starts. None leaves that to the mode.
    pub first_place: Option<Place>,
    pub arrangement: Arrangement,
    /// Walls and a floor of blocks, in place of a border.
    pub has_walls: bool,
    /// A block fills 8/10 of its cell.
    pub has_spaced_blocks: bool,
    /// The drought, the burn and the four-line rate are shown.
    pub shows_drought: bool,
    pub native_controls: NativeControls,
}

const USUAL: Look = Look {
    wording: None,
    picture: Picture::ALL_GAMES,
    first_place: None,
    theme: BASE_THEME,
    arrangement: Arrangement::Standard,
    has_walls: false,
    has_spaced_blocks: false,
    shows_drought: false,
    native_controls: NativeControls::NONE,
};

impl Look {
    pub fn of(rules: &Rules) -> Self {
        let called = |name: Text, help: Text| Some(Wording::new(name, help));
        match rules.id.as_str() {
            "classic" => Self {
                wording: called(Text::RulesClassic, Text::RulesHelpClassic),
                picture: Picture::Card("classic"),
                first_place: Some(Place::Falls),
                arrangement: Arrangement::Classic,
                native_controls: NativeControls { keys: &[], pauses_by_space: true },
                ..USUAL
            },
            "modern" => Self {
                wording: called(Text::RulesModern, Text::RulesHelpModern),
                picture: Picture::Card("modern"),
                ..USUAL
            },
            "nes" => Self {
                wording: called(Text::RulesNes, Text::RulesHelpNes),
                picture: Picture::Card("nes"),
                shows_drought: true,
                ..USUAL
            },
            "arcade" => Self {
                wording: called(Text::RulesArcade, Text::RulesHelpArcade),
                picture: Picture::Card("arcade"),
                ..USUAL
            },
            "cycle" => Self {
                wording: called(Text::RulesCycle, Text::RulesHelpCycle),
                picture: Picture::Card("cycle"),
                native_controls: NativeControls {
                    keys: &[(Scancode::H, Key::Left), (Scancode::K, Key::Right), (Scancode::J, Key::Cw)],
                    pauses_by_space: false,
                },
                ..USUAL
            },
            "walled" => Self {
                wording: called(Text::RulesWalled, Text::RulesHelpWalled),
                picture: Picture::Card("walled"),
                theme: "blueprint",
                has_walls: true,
                ..USUAL
            },
            "pivot" => Self {
                wording: called(Text::RulesPivot, Text::RulesHelpPivot),
                picture: Picture::Card("pivot"),
                has_spaced_blocks: true,
                ..USUAL
            },
            _ => USUAL,
        }
    }

    pub fn controls(setup: &Setup, seating: Seating) -> GameControls {
        GameControls::new(setup, seating, Self::of(setup.rules()).native_controls, coach::can_hint(setup))
    }
}
