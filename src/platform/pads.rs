//! Gamepads, which may come and go at any time.

use sdl2::controller::{self, GameController};
use sdl2::event::Event;
use sdl2::{GameControllerSubsystem, Sdl, sys};

use super::mapping::{self, Controls};
use crate::app::Input;
use crate::game::Micros;
use crate::input::{Axis, PadButton};
use crate::ui::play::Rumble;

/// Pads have to be polled: often in play, less in menus, and rarely while there is none.
const IN_PLAY: Micros = Micros::from_ms(2);
const IN_MENUS: Micros = Micros::from_ms(33);
const WHILE_NONE: Micros = Micros::from_ms(1000);

pub struct Pads {
    /// A pad's number is its place here, so one that is plugged in again gets its number back.
    slots: Vec<Option<GameController>>,
    /// None where pads cannot work, which is no reason to stop.
    subsystem: Option<GameControllerSubsystem>,
    polled_at: Option<Micros>,
}

impl Pads {
    pub fn new(sdl: &Sdl) -> Self {
        Self { slots: Vec::new(), subsystem: sdl.game_controller().ok(), polled_at: None }
    }

    pub fn is_connected(&self) -> bool {
        self.slots.iter().any(Option::is_some)
    }

    /// Polls if it is time to, and says when it next is.
    pub fn poll(&mut self, now: Micros, is_playing: bool) -> Option<Micros> {
        let interval = match (self.is_connected(), is_playing) {
            (true, true) => IN_PLAY,
            (true, false) => IN_MENUS,
            (false, _) => WHILE_NONE,
        };
        if self.polled_at.is_none_or(|last| last + interval <= now) {
            self.subsystem.as_ref()?.update();
            self.polled_at = Some(now);
        }
        self.polled_at.map(|last| last + interval)
    }

    /// Many pads cannot, which is no error.
    pub fn rumble(&mut self, number: usize, rumble: Rumble) {
        let strength = (u32::from(u16::MAX) * rumble.percent / 100) as u16;
        if let Some(Some(pad)) = self.slots.get_mut(number) {
            pad.set_rumble(strength, strength, rumble.ms).ok();
        }
    }

    fn number(&self, id: u32) -> Option<usize> {
        self.slots.iter().position(|slot| slot.as_ref().is_some_and(|pad| pad.instance_id() == id))
    }

    /// `device` is its place among SDL's.
    fn open(&mut self, device: u32) -> Option<Input> {
        let subsystem = self.subsystem.as_ref()?;
        if !subsystem.is_game_controller(device) {
            add_guessed_mapping(subsystem, device)?;
        }
        let pad = subsystem.open(device).ok()?;
        if self.number(pad.instance_id()).is_some() {
            return None;
        }
        let model = mapping::model(&pad.mapping(), pad.vendor_id(), is_switch_type(device));
        let number = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
        self.slots.resize_with(self.slots.len().max(number + 1), || None);
        self.slots[number] = Some(pad);
        Some(Input::PadAdded(number, model))
    }

    pub fn handle(&mut self, event: &Event) -> Option<Input> {
        match *event {
            Event::ControllerDeviceAdded { which, .. } | Event::JoyDeviceAdded { which, .. } => self.open(which),
            Event::ControllerDeviceRemoved { which, .. } | Event::JoyDeviceRemoved { which, .. } => {
                let number = self.number(which)?;
                self.slots[number] = None;
                Some(Input::PadRemoved(number))
            }
            Event::ControllerButtonDown { which, button, .. } | Event::ControllerButtonUp { which, button, .. } => {
                let down = matches!(event, Event::ControllerButtonDown { .. });
                Some(Input::PadButton { pad: self.number(which)?, button: translate_button(button)?, down })
            }
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                Some(Input::PadAxis { pad: self.number(which)?, axis: translate_axis(axis)?, value })
            }
            _ => None,
        }
    }
}

/// None if the device is no pad.
fn add_guessed_mapping(subsystem: &GameControllerSubsystem, device: u32) -> Option<()> {
    let joystick = subsystem.sdl().joystick().ok()?.open(device).ok()?;
    let controls = Controls { buttons: joystick.num_buttons(), axes: joystick.num_axes(), hats: joystick.num_hats() };
    subsystem.add_mapping(&format!("{},{},", joystick.guid().string(), mapping::guess(controls)?)).ok().map(drop)
}

/// SDL also knows other makers' pads for that console.
fn is_switch_type(device: u32) -> bool {
    // SAFETY: any number may be asked about.
    let kind = unsafe { sys::SDL_GameControllerTypeForIndex(device as i32) };
    kind == sys::SDL_GameControllerType::SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO
}

fn translate_button(button: controller::Button) -> Option<PadButton> {
    use controller::Button as Sdl;
    Some(match button {
        Sdl::A => PadButton::A,
        Sdl::B => PadButton::B,
        Sdl::X => PadButton::X,
        Sdl::Y => PadButton::Y,
        Sdl::Back => PadButton::Back,
        Sdl::Start => PadButton::Start,
        Sdl::LeftShoulder => PadButton::Lb,
        Sdl::RightShoulder => PadButton::Rb,
        Sdl::LeftStick => PadButton::L3,
        Sdl::RightStick => PadButton::R3,
        Sdl::DPadUp => PadButton::Up,
        Sdl::DPadDown => PadButton::Down,
        Sdl::DPadLeft => PadButton::Left,
        Sdl::DPadRight => PadButton::Right,
        _ => return None,
    })
}

fn translate_axis(axis: controller::Axis) -> Option<Axis> {
    match axis {
        controller::Axis::LeftX => Some(Axis::StickX),
        controller::Axis::LeftY => Some(Axis::StickY),
        controller::Axis::TriggerLeft => Some(Axis::LeftTrigger),
        controller::Axis::TriggerRight => Some(Axis::RightTrigger),
        controller::Axis::RightX | controller::Axis::RightY => None,
    }
}
