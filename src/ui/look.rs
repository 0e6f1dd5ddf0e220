//! How each rule set is named, drawn and controlled. The engine knows none of this.

use super::{BASE_THEME, Text, Wording};
use crate::bot::coach;
use crate::game::{Key, Rules, Setup};
use crate::input::{GameControls, NativeControls, Scancode, Seating};

#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    /// The screen of Classic's original, to the pixel.
    Classic,
    /// Hold and statistics on the left of the field, the queue and key hints on its right.
    Standard,
}

#[derive(Clone, Copy)]
pub struct Look {
    /// A rule set without any is called by its id.
    pub wording: Option<Wording>,
    /// The menu entry that it shares with its neighbours in the list of rule sets.
    pub family: Option<Wording>,
    pub theme: &'static str,
    pub arrangement: Arrangement,
    /// Walls and a floor of blocks, in place of a border.
    pub has_walls: bool,
    /// A block fills 8/10 of its cell.
    pub has_spaced_blocks: bool,
    /// The drought and the four-line rate are shown beside the field.
    pub shows_drought: bool,
    pub native_controls: NativeControls,
}

const USUAL: Look = Look {
    wording: None,
    family: None,
    theme: BASE_THEME,
    arrangement: Arrangement::Standard,
    has_walls: false,
    has_spaced_blocks: false,
    shows_drought: false,
    native_controls: NativeControls::NONE,
};
const SMALL: Look = Look { family: Some(Wording::new(Text::RulesSmall, Text::RulesHelpSmall)), ..USUAL };

impl Look {
    pub fn of(rules: &Rules) -> Self {
        let called = |name: Text, help: Text| Some(Wording::new(name, help));
        match rules.id.as_str() {
            "classic" => Self {
                wording: called(Text::RulesClassic, Text::RulesHelpClassic),
                theme: "paper",
                arrangement: Arrangement::Classic,
                native_controls: NativeControls { keys: &[], pauses_by_space: true },
                ..USUAL
            },
            "modern" => Self { wording: called(Text::RulesModern, Text::RulesHelpModern), ..USUAL },
            "nes" => Self { wording: called(Text::RulesNes, Text::RulesHelpNes), shows_drought: true, ..USUAL },
            "arcade" => Self { wording: called(Text::RulesArcade, Text::RulesHelpArcade), ..USUAL },
            "cycle" => Self {
                wording: called(Text::RulesCycle, Text::RulesHelpCycle),
                native_controls: NativeControls {
                    keys: &[(Scancode::H, Key::Left), (Scancode::K, Key::Right), (Scancode::J, Key::Cw)],
                    pauses_by_space: false,
                },
                ..SMALL
            },
            "walled" => Self {
                wording: called(Text::RulesWalled, Text::RulesHelpWalled),
                theme: "blueprint",
                has_walls: true,
                ..SMALL
            },
            "pivot" => {
                Self { wording: called(Text::RulesPivot, Text::RulesHelpPivot), has_spaced_blocks: true, ..SMALL }
            }
            _ => USUAL,
        }
    }

    pub fn controls(setup: &Setup, seating: Seating) -> GameControls {
        GameControls::new(setup, seating, Self::of(setup.rules()).native_controls, coach::can_hint(setup))
    }
}
