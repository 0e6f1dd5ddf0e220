//! Where each game is played, and what is heard there.

use strum::VariantArray;

use super::{Look, Text};
use crate::audio::Tune;
use crate::game::{Game, Mode, Seat};
use crate::learn::Chapter;
use crate::replay::OpponentId;
use crate::scenery::Place;

pub const MENU: Place = Place::Lake;

pub fn of_game(game: &Game, opponent: Option<&OpponentId>) -> Place {
    let kind = &game.setup().kind;
    let well = game.well(Seat::FIRST);
    let first = Look::of(&kind.rules).first_place;
    let levels = &kind.rules.levels;
    match kind.mode {
        // Five levels pass two places, so that a marathon of fifteen sees all six.
        Mode::Marathon => {
            let risen = well.level().saturating_sub(*levels.range.start()) / levels.step;
            place_after(first.unwrap_or(Place::Lake), risen * 2 / 5)
        }
        Mode::Stages => {
            place_after(first.unwrap_or(Place::Lake), well.progress().stage().map_or(0, |stage| stage.number - 1))
        }
        Mode::Sprint => first.unwrap_or(Place::Tram),
        Mode::Ultra | Mode::Backfire => first.unwrap_or(Place::Festival),
        Mode::Dig | Mode::Survival => first.unwrap_or(Place::Shrine),
        Mode::Practice | Mode::Puzzle => first.unwrap_or(Place::Sea),
        Mode::Versus => of_opponent(opponent),
    }
}

pub fn of_opponent(opponent: Option<&OpponentId>) -> Place {
    use Place::{Falls, Festival, Lake, Sea, Shrine, Tram};
    const HOMES: [Place; 10] = [Tram, Lake, Falls, Festival, Lake, Sea, Shrine, Festival, Falls, Sea];
    match opponent {
        Some(OpponentId::Computer(level)) => HOMES[(*level).clamp(1, 10) as usize - 1],
        _ => Festival,
    }
}

pub fn of_chapter(chapter: Chapter) -> Place {
    match chapter {
        Chapter::FirstSteps => Place::Falls,
        Chapter::Stacking | Chapter::PerfectClears => Place::Lake,
        Chapter::Digging => Place::Shrine,
        Chapter::Tucks => Place::Tram,
        Chapter::TSpins => Place::Sea,
        Chapter::Combos => Place::Festival,
    }
}

fn place_after(from: Place, steps: u32) -> Place {
    Place::VARIANTS[(from as usize + steps as usize) % Place::VARIANTS.len()]
}

pub fn name(place: Place) -> Text {
    match place {
        Place::Falls => Text::PlaceFalls,
        Place::Lake => Text::PlaceLake,
        Place::Tram => Text::PlaceTram,
        Place::Shrine => Text::PlaceShrine,
        Place::Festival => Text::PlaceFestival,
        Place::Sea => Text::PlaceSea,
    }
}

pub fn tune(place: Place) -> Tune {
    match place {
        Place::Falls => Tune::Falls,
        Place::Lake => Tune::Lake,
        Place::Tram => Tune::Tram,
        Place::Shrine => Tune::Shrine,
        Place::Festival => Tune::Festival,
        Place::Sea => Tune::Sea,
    }
}
