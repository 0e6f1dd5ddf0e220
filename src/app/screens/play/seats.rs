//! Who sits where, and with which device.

use crate::app::context::{Context, Devices};
use crate::app::launch::Launch;
use crate::game::{Seat, Setup};
use crate::input::{GameControls, SeatPads, Seating};
use crate::replay::Header;
use crate::ui::play::{self, SeatView};
use crate::ui::{Look, words};

pub struct Seats {
    pub controls: GameControls,
    /// Whether two people have yet to choose how they sit, so that the pads at hand decide it.
    follows_pads: bool,
}

impl Seats {
    pub fn new(setup: &Setup, launch: &Launch, devices: &Devices) -> Self {
        let seating = if launch.is_between_people() {
            launch.seating.unwrap_or(Seating::for_two(devices.pads.len()))
        } else {
            Seating::Solo
        };
        let mut controls = Look::controls(setup, seating);
        controls.pads = SeatPads::first_two(devices.pads.keys().copied());
        Self { controls, follows_pads: launch.is_between_people() && launch.seating.is_none() }
    }

    /// Pads are found only after the window has opened, and may come and go. A seat whose pad has gone waits for one.
    pub fn follow(&mut self, devices: &Devices, may_reseat: bool) {
        let pads = devices.pads.len();
        if self.follows_pads && may_reseat && pads > self.controls.seating.pads_needed() {
            self.controls.seating = Seating::for_two(pads);
        }
        self.controls.pads.fill_vacancies(devices.pads.keys().copied());
    }

    pub fn lacks_a_pad(&self, devices: &Devices) -> bool {
        devices.pads.len() < self.controls.seating.pads_needed()
    }

    pub fn views(&self, header: &Header, context: &Context) -> Vec<SeatView> {
        let view = |(seat, name): (Seat, String)| {
            let legend = context.legend_for(self.controls.device_of(seat, context.devices.last_used));
            SeatView { name, hints: play::key_hints(&header.setup, &self.controls, seat, legend) }
        };
        Seat::all(header.setup.seats.len()).zip(words::seat_names(header, context.texts)).map(view).collect()
    }
}
