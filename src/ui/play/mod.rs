//! The picture of a game: `layout` says where things are, `picture` draws them there.

mod arrangements;
mod border;
pub mod brief;
mod callout;
pub mod caption;
mod classic;
pub mod diagram;
mod effects;
pub mod field;
mod field_effects;
mod flights;
mod key_hints;
mod layout;
mod narrow_cards;
mod overlay;
mod picture;
mod presenter;
pub mod preview;
mod result;
mod result_tables;
mod seat;
mod stat;
#[cfg(test)]
mod tests;
mod view;
mod wide_cards;
mod widget;

pub use effects::Effects;
pub use key_hints::{key_hints, space_and_esc_hints};
pub use layout::GameLayout;
pub use overlay::overlay;
pub use picture::draw;
pub use presenter::{Presenter, Reaction, Rumble, is_stack_high};
pub use result::ResultPanel;
pub use view::{BestView, GameView, Outline, SeatView};
