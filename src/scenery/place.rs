//! The list of places, and the colours that panels take in each.

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::gfx::{Art, Color};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Place {
    Falls,
    Lake,
    Tram,
    Shrine,
    Festival,
    Sea,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaceColors {
    pub field: Color,
    pub panel: Color,
    pub border: Color,
    /// The colour of labels.
    pub muted: Color,
    pub accent: Color,
}

impl Place {
    pub fn colors(self) -> PlaceColors {
        let [field, panel, border, muted, accent] = match self {
            Self::Falls => [0x0C161B, 0x16272E, 0xB9783F, 0xA9C9C4, 0xFFC252],
            Self::Lake => [0x100B22, 0x1D1538, 0x8A62B0, 0xBFA9E0, 0xFFCF8A],
            Self::Tram => [0x061016, 0x0D1F29, 0x37808A, 0x8FC0C4, 0xFFC766],
            Self::Shrine => [0x0D1222, 0x19223B, 0x7F93C2, 0xADBDE0, 0xFFA588],
            Self::Festival => [0x130811, 0x26101F, 0xB04A45, 0xDDA9A4, 0xFFD267],
            Self::Sea => [0x050A1C, 0x0C1736, 0x3B68AE, 0x96B4E4, 0x7FF0E4],
        }
        .map(Color::rgb);
        PlaceColors { field, panel, border, muted, accent }
    }

    pub(super) fn art(self) -> Art {
        Art(match self {
            Self::Falls => include_str!("../../assets/places/falls.txt"),
            Self::Lake => include_str!("../../assets/places/lake.txt"),
            Self::Tram => include_str!("../../assets/places/tram.txt"),
            Self::Shrine => include_str!("../../assets/places/shrine.txt"),
            Self::Festival => include_str!("../../assets/places/festival.txt"),
            Self::Sea => include_str!("../../assets/places/sea.txt"),
        })
    }

    /// How far down the canvas the water or the ground begins.
    pub(super) fn horizon_percent(self) -> i32 {
        match self {
            Self::Lake | Self::Sea => 70,
            Self::Falls | Self::Tram | Self::Shrine => 79,
            Self::Festival => 86,
        }
    }
}
