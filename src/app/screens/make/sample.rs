//! The game that shows a rule set beside a menu.

use std::sync::Arc;

use crate::app::context::Context;
use crate::game::{Board, GameKind, Mode, Rules, Setup};

/// On a low stack, so that a spin, a clear and a hidden stack can be tried at once.
pub fn trial_setup(rules: &Rules, context: &Context) -> Setup {
    let mut setup = Setup::new(GameKind { goal: 0, ..GameKind::new(Arc::new(rules.clone()), Mode::Marathon) }, 0);
    setup.board = Board::parse(&["JJ......OO", "J...ZZSSOO", "GG.GGGGGGG"]).ok();
    setup.seats[0].handling = context.settings.handling;
    setup
}
