//! Finds a Japanese font among the system's.

use ab_glyph::{Font, FontArc, FontVec};

/// None if the system has none.
pub struct JapaneseFont(pub(super) Option<FontArc>);

impl JapaneseFont {
    /// Slow, since it reads every font on the disk.
    pub fn find() -> Self {
        Self(best_font())
    }
}

fn best_font() -> Option<FontArc> {
    const BEST_FIRST: [&str; 7] =
        ["Noto Sans CJK JP", "Noto Sans JP", "Hiragino", "Yu Gothic", "Meiryo", "IPA", "Gothic"];
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_cached_key(|face| {
        let is_named = |wanted: &&str| face.families.iter().any(|(name, _)| name.contains(wanted));
        (BEST_FIRST.iter().position(is_named).unwrap_or(usize::MAX), face.weight.0.abs_diff(fontdb::Weight::MEDIUM.0))
    });
    let load = |data: &[u8], index: u32| {
        let font = ab_glyph::FontRef::try_from_slice_and_index(data, index).ok()?;
        let covers = "落ち物ゲ"
            .chars()
            .all(|letter| font.glyph_id(letter).0 != 0 && font.outline(font.glyph_id(letter)).is_some());
        if covers { FontVec::try_from_vec_and_index(data.to_vec(), index).ok() } else { None }
    };
    faces.into_iter().find_map(|face| system.with_face_data(face.id, load)?).map(FontArc::new)
}
