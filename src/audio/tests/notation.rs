use crate::audio::score::Score;

/// Two bars of two beats, each beat a second long, with this lead.
fn score(swing: u32, lead: &str) -> Result<Score, String> {
    Score::parse(&format!(
        "tempo: 60\nbeats: 2\nswing: {swing}\necho: 1\nmix: 0 0 0 0\norder: B\n\
         [A]\nchords: Am | C/G\nlead flute: c4\ncounter koto: .\nbass deep: .\ndrums: K\n\
         [B like A]\nlead flute e3: {lead}"
    ))
}

/// Each note's key, start and length.
fn lead(swing: u32, steps: &str) -> Vec<(i32, f32, f32)> {
    score(swing, steps).unwrap().parts[0].iter().map(|note| (note.key.unwrap(), note.start, note.length)).collect()
}

fn keys(steps: &str) -> Vec<i32> {
    lead(50, steps).into_iter().map(|(key, ..)| key).collect()
}

#[test]
fn steps_share_their_bar_and_a_hold_crosses_the_bar_line() {
    assert_eq!(lead(50, "c4 . bb3+f#4 - | - ."), [(60, 0.0, 0.5), (58, 1.0, 2.0), (66, 1.0, 2.0)]);
}

#[test]
fn swing_delays_the_second_half_of_a_beat() {
    assert_eq!(lead(75, "c4 d4 e4 . | ."), [(60, 0.0, 0.75), (62, 0.75, 0.25), (64, 1.0, 0.75)]);
}

#[test]
fn a_pattern_repeats_and_follows_the_chords() {
    assert_eq!(keys("1 2 3 4"), [52, 57, 60, 64, 52, 55, 60, 64]);
    assert_eq!(keys("r t f o"), [57, 60, 64, 69, 55, 64, 55, 67]);
}

#[test]
fn a_mistake_is_named_with_its_section_and_part() {
    let error = |steps| score(50, steps).err().unwrap();
    assert_eq!(error("c4 h4"), "B lead: \"h4\" cannot be played here");
    assert_eq!(error("c4 d4 e4"), "B lead: \"c4 d4 e4\" does not fit the beats of a bar");
    assert_eq!(error("c4 | d4 | e4"), "B lead: 3 bars do not fit 2 of chords");
}
