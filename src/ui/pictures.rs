//! The pictures on cards, and the opponents' portraits.

use strum::{IntoStaticStr, VariantArray};

use super::Theme;
use crate::game::{Mode, Rules, rules};
use crate::gfx::{Art, Color, Texture};
use crate::input::Seating;
use crate::learn::Chapter;
use crate::util::names::Named;

const CARDS: Art = Art(include_str!("../../assets/pictures.txt"));
const FRIENDS: Art = Art(include_str!("../../assets/faces/friend.txt"));
/// One for each level of the computer.
const FACES: [Art; 10] = [
    Art(include_str!("../../assets/faces/01.txt")),
    Art(include_str!("../../assets/faces/02.txt")),
    Art(include_str!("../../assets/faces/03.txt")),
    Art(include_str!("../../assets/faces/04.txt")),
    Art(include_str!("../../assets/faces/05.txt")),
    Art(include_str!("../../assets/faces/06.txt")),
    Art(include_str!("../../assets/faces/07.txt")),
    Art(include_str!("../../assets/faces/08.txt")),
    Art(include_str!("../../assets/faces/09.txt")),
    Art(include_str!("../../assets/faces/10.txt")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Mood {
    Calm,
    Glad,
    Hurt,
    Worried,
    Beaten,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    /// By its name in `assets/pictures.txt`.
    Card(&'static str),
    /// The portrait of a level of the computer.
    Face(u32, Mood),
    Friends(Seating),
}

impl Picture {
    pub const ALL_GAMES: Self = Self::Card("games");
    pub const MAKE: Self = Self::Card("make");
    pub const LEARN: Self = Self::Card("learn");
    pub const EDITOR: Self = Self::Card("editor");
    pub const OPENERS: Self = Self::Card("openers");

    pub fn of_chapter(chapter: Chapter) -> Self {
        Self::Card(chapter.name())
    }

    pub fn of_rules(rules: &Rules) -> Self {
        let built_in = rules::all().iter().find(|known| known.id == rules.stored_id());
        Self::Card(built_in.map_or(Rules::CUSTOM, |known| &known.id))
    }

    pub fn of_mode(mode: Mode) -> Self {
        if mode == Mode::Puzzle { Self::LEARN } else { Self::Card(mode.name()) }
    }

    /// A theme that recolours art has it in four of its colours, by brightness.
    pub(super) fn in_theme(self, theme: &Theme) -> Texture {
        let texture = self.texture();
        if !theme.recolors_art {
            return texture;
        }
        let brightness = |color: Color| color.contrast(Color::BLACK);
        let mut shades = [theme.colors.text, theme.colors.flash, theme.colors.panel, theme.colors.backdrop];
        shades.sort_by(|&one, &other| brightness(one).total_cmp(&brightness(other)));
        let shade = |color: Color| {
            shades[[2.0, 5.5, 11.0].partition_point(|&limit| limit < brightness(color))].faded(color.alpha())
        };
        Texture::from_colors(texture.bounds().width, texture.pixels().iter().map(|&pixel| shade(Color(pixel))))
    }

    fn texture(self) -> Texture {
        match self {
            Self::Card(name) => CARDS.picture(name),
            Self::Face(level, mood) => FACES[(level as usize).clamp(1, FACES.len()) - 1].picture(mood.name()),
            Self::Friends(Seating::Solo | Seating::SplitKeyboard) => FRIENDS.picture("keyboard"),
            Self::Friends(Seating::KeyboardAndPads) => FRIENDS.picture("mixed"),
            Self::Friends(Seating::Pads) => FRIENDS.picture("pads"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::bot::LEVELS;

    fn assert_all_differ(pictures: Vec<Picture>, width: i32, height: i32) {
        let textures: Vec<Texture> = pictures.iter().map(|picture| picture.texture()).collect();
        assert!(textures.iter().all(|texture| (texture.bounds().width, texture.bounds().height) == (width, height)));
        assert_eq!(textures.iter().map(Texture::pixels).collect::<HashSet<_>>().len(), pictures.len());
    }

    #[test]
    fn every_rule_set_and_mode_has_a_picture_of_its_own() {
        let of_rules = rules::all().iter().map(|rules| Picture::of_rules(rules));
        let of_modes = Mode::OFFERED.iter().map(|&mode| Picture::of_mode(mode));
        assert_all_differ(
            of_rules
                .chain(of_modes)
                .chain([Picture::ALL_GAMES, Picture::MAKE, Picture::of_rules(&Rules::default())])
                .chain([Picture::LEARN, Picture::EDITOR, Picture::OPENERS])
                .chain(Chapter::VARIANTS.iter().map(|&chapter| Picture::of_chapter(chapter)))
                .collect(),
            40,
            30,
        );
    }

    #[test]
    fn every_opponent_has_a_face_for_every_mood() {
        let faces = LEVELS.flat_map(|level| Mood::VARIANTS.iter().map(move |&mood| Picture::Face(level, mood)));
        let friends = [Seating::SplitKeyboard, Seating::KeyboardAndPads, Seating::Pads].map(Picture::Friends);
        assert_all_differ(faces.chain(friends).collect(), 32, 32);
    }
}
