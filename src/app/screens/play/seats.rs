//! Who sits where, and with which device.

use crate::app::context::{Context, Devices};
use crate::app::feedback::Request;
use crate::app::launch::Launch;
use crate::game::{Game, Seat, Setup};
use crate::input::{Device, GameControls, SeatPads, Seating};
use crate::replay::Header;
use crate::settings::KeyHints;
use crate::ui::Look;
use crate::ui::play::{self, Rumble, SeatView};

/// A rule set's keys are listed until the player has placed so many pieces in it.
const PIECES_TO_LEARN: u64 = 150;
/// In a match between people they are listed for the first pieces, since one may be a guest.
const PIECES_FOR_A_GUEST: u32 = 20;

pub struct Seats {
    pub controls: GameControls,
    /// Whether the people have yet to choose how they sit, so that the pads at hand decide it.
    follows_pads: bool,
}

impl Seats {
    pub fn new(setup: &Setup, launch: &Launch, devices: &Devices) -> Self {
        let seating = if launch.is_between_people() {
            launch.seating.unwrap_or(Seating::best(setup.seats.len(), devices.pads.len()))
        } else {
            Seating::Solo
        };
        let mut controls = Look::controls(setup, seating);
        controls.pads = SeatPads::first_of(devices.pads.keys().copied());
        Self { controls, follows_pads: launch.is_between_people() && launch.seating.is_none() }
    }

    /// Pads are found only after the window has opened, and may come and go. A seat whose pad has gone waits for one.
    pub fn follow(&mut self, devices: &Devices, may_reseat: bool) {
        let pads = devices.pads.len();
        if self.follows_pads && may_reseat && pads > self.controls.pads_needed() {
            self.controls.seating = Seating::best(self.controls.people, pads);
        }
        self.controls.pads.fill_vacancies(self.controls.pads_needed(), devices.pads.keys().copied());
    }

    pub fn lacks_a_pad(&self, devices: &Devices) -> bool {
        devices.pads.len() < self.controls.pads_needed()
    }

    /// Does nothing unless the seat is played with a pad, and rumble is turned on.
    pub fn rumble(&self, seat: Seat, rumble: Rumble, context: &mut Context) {
        let device = self.controls.device_of(seat, context.devices.last_used);
        if context.settings.preferences.rumble
            && let Device::Pad(pad) = device
        {
            context.feedback.request(Request::Rumble { pad, rumble });
        }
    }

    /// Whether the keys are listed beside the field.
    fn shows_hints(&self, game: &Game, context: &Context) -> bool {
        let pieces = game.well(Seat::FIRST).stats().pieces;
        match context.settings.key_hints {
            KeyHints::Always => true,
            KeyHints::Never => false,
            // Practice has keys of its own, and is where they are learned.
            KeyHints::Auto if game.setup().mode().permissions().any() => true,
            KeyHints::Auto if self.controls.seating != Seating::Solo => {
                game.round() == 0 && pieces < PIECES_FOR_A_GUEST
            }
            KeyHints::Auto => {
                let played =
                    context.experience.as_ref().map(|experience| experience.pieces_played(game.setup().rules()));
                played.is_some_and(|played| played + u64::from(pieces) < PIECES_TO_LEARN)
            }
        }
    }

    /// The seats as they are drawn in play, with their keys if those are wanted.
    pub fn views(&self, header: &Header, game: &Game, context: &Context) -> Vec<SeatView> {
        if self.shows_hints(game, context) {
            self.views_with_hints(header, context)
        } else {
            SeatView::all(header, context.texts, |_| Vec::new())
        }
    }

    pub fn views_with_hints(&self, header: &Header, context: &Context) -> Vec<SeatView> {
        SeatView::all(header, context.texts, |seat| {
            let legend = context.legend_for(self.controls.device_of(seat, context.devices.last_used));
            play::key_hints(&header.setup, &self.controls, seat, legend)
        })
    }
}
