//! Which of a pad's raw buttons is which, where SDL does not know, and what is printed on them.

use crate::input::{Lettering, PadModel};

const SONY: u16 = 0x054C;
const NINTENDO: u16 = 0x057E;
/// SDL has two mappings for each other pad with Nintendo's letters, and chooses by this hint.
pub const LABELS_HINT: &str = "SDL_GAMECONTROLLER_USE_BUTTON_LABELS";
/// The name in the mappings that are made here.
const GUESSED: &str = "Unknown pad";

/// What a device has.
#[derive(Clone, Copy)]
pub struct Controls {
    pub buttons: u32,
    pub axes: u32,
    pub hats: u32,
}

/// A mapping in SDL's form, without its GUID. None for a device that is no pad, such as a tilt sensor or pedals.
pub fn guess(Controls { buttons, axes, hats }: Controls) -> Option<String> {
    if buttons < 2 || (axes < 2 && hats == 0) {
        return None;
    }
    let names = match buttons {
        // As on the common copies of the SNES and PlayStation pads: clockwise from the top.
        10.. => "y b a x leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick",
        9 => "a b x y leftshoulder rightshoulder back start lefttrigger",
        8 => "a b x y leftshoulder rightshoulder back start",
        7 => "a b x y leftshoulder back start",
        6 => "a b x y leftshoulder start",
        5 => "a b x back start",
        _ => "a b back start",
    };
    let mut fields = vec![GUESSED.to_owned()];
    fields.extend(names.split(' ').zip(0..buttons).map(|(name, number)| format!("{name}:b{number}")));
    if hats > 0 {
        fields.push("dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8".into());
    }
    if axes >= 2 {
        fields.push("leftx:a0,lefty:a1".into());
    }
    Some(fields.join(","))
}

/// `mapping` is the pad's, in SDL's form.
pub fn model(mapping: &str, vendor: Option<u16>, is_switch_type: bool) -> PadModel {
    let name = mapping.split(',').nth(1).unwrap_or_default();
    let is_unknown = name == GUESSED;
    let lacks_dpad = !mapping.contains(",dpup:");
    let is_snes_copy = is_unknown && lacks_dpad && mapping.contains(",y:b0,");
    let has_retro_name = ["SNES", "NES30", "SN30", "SF30", "SFC30"].iter().any(|part| name.contains(part));
    let lettering = match vendor {
        Some(SONY) => Lettering::PlayStation,
        _ if is_snes_copy || has_retro_name => Lettering::Retro,
        _ if is_switch_type || vendor == Some(NINTENDO) => Lettering::Switch,
        _ if mapping.contains(LABELS_HINT) => Lettering::Retro,
        _ => Lettering::Xbox,
    };
    PadModel { lettering, lacks_dpad, is_unknown }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_common_snes_copy_gets_its_buttons_in_their_places() {
        let mapping = format!("0,{}", guess(Controls { buttons: 10, axes: 2, hats: 0 }).unwrap());
        assert!(["a:b2", "b:b1", "x:b3", "y:b0", "back:b8", "start:b9"].iter().all(|field| mapping.contains(field)));
        let PadModel { lettering, lacks_dpad, is_unknown } = model(&mapping, Some(0x081F), false);
        assert_eq!((lettering, lacks_dpad, is_unknown), (Lettering::Retro, true, true));
    }

    #[test]
    fn a_device_without_buttons_or_directions_is_no_pad() {
        assert!(guess(Controls { buttons: 0, axes: 3, hats: 0 }).is_none());
        assert!(guess(Controls { buttons: 20, axes: 0, hats: 0 }).is_none());
    }

    #[test]
    fn the_lettering_follows_the_maker_or_the_mapping() {
        let lettering = |rest: &str, vendor| model(&format!("0,Pad,dpup:h0.1,{rest}"), Some(vendor), false).lettering;
        assert_eq!(lettering("", 0x045E), Lettering::Xbox);
        assert_eq!(lettering("", SONY), Lettering::PlayStation);
        assert_eq!(lettering("", NINTENDO), Lettering::Switch);
        assert_eq!(lettering(&format!("hint:!{LABELS_HINT}:=1,"), 0x2DC8), Lettering::Retro);
    }
}
