//! The picture of a game: `layout` says where things are, `picture` draws them there.

pub mod caption;
mod effects;
pub mod field;
mod key_hints;
mod layout;
mod overlay;
mod picture;
mod presenter;
mod result;
mod stat;
#[cfg(test)]
mod tests;
mod view;
mod widgets;

pub use effects::Effects;
pub use key_hints::{key_hints, space_and_esc_hints};
pub use layout::{FieldLayout, GameLayout};
pub use overlay::overlay;
pub use picture::draw;
pub use presenter::{Presenter, is_stack_high};
pub use result::ResultPanel;
pub use view::{BestView, GameView, SeatView};
