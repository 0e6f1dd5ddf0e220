//! The picture of a game: `layout` says where things are, `picture` draws them there.

mod arrangements;
mod banner;
mod border;
pub mod brief;
mod callout;
pub mod caption;
mod classic;
mod danger;
pub mod diagram;
mod effects;
pub mod field;
mod field_effects;
mod key_hints;
mod layout;
mod narrow_cards;
mod outer_effects;
mod overlay;
mod picture;
mod presenter;
pub mod preview;
mod reading;
mod result;
mod result_tables;
mod seat;
mod stat;
#[cfg(test)]
mod tests;
mod view;
mod wide_cards;
mod widget;

pub use danger::is_stack_high;
pub use effects::Effects;
pub use key_hints::{key_hints, space_and_esc_hints};
pub use layout::GameLayout;
pub use overlay::overlay;
pub use picture::draw;
pub use presenter::{Presenter, Reaction, Rumble};
pub use result::ResultPanel;
pub use view::{BestView, GameView, Outline, SeatView};
