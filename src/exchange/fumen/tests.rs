use super::format::*;
use super::*;
use crate::game::rotation::SRS;
use crate::game::{Board, Cell, Orientation, Piece, PieceKind, Random, Seat, rules};
use crate::replay::tests::{mangled, mashed, moves, setup};

fn page(rows: &[&str], piece: Option<Piece>, comment: &str) -> Page {
    Page { board: Board::parse(rows).unwrap(), piece, locks: true, comment: comment.into() }
}

fn flat_i() -> Option<Piece> {
    Some(SRS.piece(PieceKind::I, Orientation::North, Cell::new(1, 0)))
}

/// Up to eight pages, with pieces of every kind and orientation.
fn random_pages(seed: u64) -> Vec<Page> {
    let mut random = Random::new(seed, 0);
    let (count, mut board) = (1 + random.below(8), Board::default());
    let mut next = || {
        for _ in 0..random.below(3) * 20 {
            board.set(cell_at(random.below(ROWS * 10)), block_of(random.below(9) as u8));
        }
        let centre = Cell::new(2 + random.below(6) as i8, 2 + random.below(19) as i8);
        let piece = SRS.piece(random.pick(&PieceKind::ALL), random.pick(&Orientation::ALL), centre);
        let comment = random.pick(&["", "100% & more?", "落ち物 🧱", "#Q=[S](T)IOL;why"]).into();
        Page {
            board: board.clone(),
            piece: (random.below(4) > 0).then_some(piece),
            locks: random.below(4) > 0,
            comment,
        }
    };
    (0..count).map(|_| next()).collect()
}

#[test]
fn known_strings_are_read_and_written() {
    let one_row = page(&["GGGGGGGGG."], None, "");
    for (text, page) in [("v115@vhAAgH", page(&[], None, "")), ("v115@bhI8KeAgH", one_row)] {
        assert_eq!((decode(text).unwrap(), encode(std::slice::from_ref(&page))), (vec![page], text.into()));
    }
}

#[test]
fn pages_survive_a_round_trip() {
    for pages in (0..500).map(random_pages).chain([vec![page(&[], None, ""); 200]]) {
        assert_eq!(decode(&encode(&pages)).unwrap(), pages);
    }
}

#[test]
fn a_fumen_is_found_in_a_link_in_quotes_and_across_lines() {
    let texts =
        ["https://example.org/?m115@vh?AAgH&lang=en", "d115%40vhAAgH#top", " v115@vhA\r\nAgH\n", "\"v115@vhAAgH\""];
    texts.iter().for_each(|text| assert_eq!(decode(text).unwrap(), [page(&[], None, "")], "{text}"));
}

#[test]
fn a_fumen_is_found_whatever_is_pasted_with_it() {
    const FORMS: &str = "DATA. DATA, DATA! DATA? DATA; DATA… DATA's (DATA) [DATA] <DATA> 'DATA' `DATA` ```DATA``` **DATA** \
        _DATA_ ~~DATA~~ ||DATA|| 「DATA」 DATAです。 DATA🧱 {{fumen|DATA|setup}} <fumen>DATA</fumen> #fumen(DATA) &fumen(DATA); \
        [url=https://a.org/?DATA]here[/url] [setup](https://a.org/?DATA) [v115@9gF…](https://a.org/?DATA) https://a.org/?DATA/ \
        https://a.org/?a=1&d=DATA&b=2 https://a.org/#?d=DATA DATA,v115@vhAAgH {\"data\":\"DATA\"} DATA#top \
        https://a.org/?DATA?utm_source=x https://a.org/?DATA?usp=sharing [v115@vhAAgH...](https://a.org/?DATA)";
    const SENTENCES: [&str; 6] = [
        "DATA\nTIOLJSZTIOLJSZTIOLJSZ",
        "see DATA any ideas",
        "DATA\n\nwhat would you do",
        "DATA https://example.org",
        "DATA v115@vhAAgH",
        "DATA - the best",
    ];
    const GAPS: [&str; 15] = [
        "?",
        "?\r\n",
        " ",
        "\n> ",
        "\n > > ",
        "=\r\n",
        "\\r\\n",
        "\u{200B}",
        "\u{AD}",
        "&shy;",
        "&#8203;",
        "&#63;",
        "<wbr/>",
        "<BR />",
        "</span><span class=\"a\">",
    ];
    for pages in (0..30).map(random_pages) {
        let data = encode(&pages);
        let lines: Vec<&str> = data.as_bytes().chunks(47).map(|line| str::from_utf8(line).unwrap()).collect();
        let joined = GAPS.map(|gap| lines.join(gap));
        let wide = data.chars().map(|letter| char::from_u32(u32::from(letter) + 0xFEE0).unwrap()).collect();
        let escaped = [
            data.replace('+', "%252B").replace('@', "%2540"),
            data.replace('/', "\\/").replace('+', "&#x2b;"),
            data.replace('+', "\\u002B"),
            wide,
        ];
        for form in FORMS.split(' ').chain(SENTENCES) {
            for text in joined.iter().chain(&escaped).map(|data| form.replace("DATA", data)) {
                assert_eq!(Fumen::find(&text).map(|fumen| fumen.text).ok().as_ref(), Some(&data), "{text}");
            }
        }
    }
}

#[test]
fn a_fumen_that_is_cut_between_pages_is_refused() {
    let data = encode(&vec![page(&[], None, ""); 10]);
    let (start, rest) = data.split_at(data.len() - 9);
    for cut in ["…", "...", "-\n", " │\n│ ", "\n# "] {
        assert!(decode(&format!("{start}{cut}{rest}")).is_err(), "{cut}");
    }
}

#[test]
fn a_quiz_with_only_a_held_piece_deals_it() {
    let Quiz { hold, queue, .. } = starting_queue(&[page(&[], None, "#Q=[I]()")]);
    assert_eq!((hold, queue), (None, vec![PieceKind::I]));
}

#[test]
fn wide_letters_after_a_narrow_fumen_are_words() {
    assert_eq!(Fumen::find("v115＠vhAAgHｗｗｗ").unwrap().text, "v115@vhAAgH");
}

#[test]
fn version_110_and_a_last_run_past_the_field_are_read() {
    let rows = |text| decode(text).unwrap()[0].board.text();
    assert_eq!(rows("v110@TeB3nbA3ibH3gbG3pbA4G"), ["GG........", "G...GGGGGG", "GG.GGGGGGG"]);
    assert_eq!(rows("v115@RhRpFeR4RpzhAeR4A8KeAgH"), ["OO......SS", "OOIIII.SSG"]);
}

#[test]
fn the_cells_of_a_piece_above_the_top_row_are_dropped() {
    let upright = Some(SRS.piece(PieceKind::T, Orientation::East, Cell::new(0, 22)));
    let pages = decode(&format!("{}vhAAAA", encode(&[page(&[], upright, "")]))).unwrap();
    assert_eq!(pages[1].board.text()[..3], ["TT........", "T.........", ".........."]);
}

#[test]
fn only_pages_that_lock_give_their_piece_to_the_queue() {
    let pages = decode("v115@vhDWem2Vf2uBTtB").unwrap();
    assert_eq!(PieceKind::spell(starting_queue(&pages).queue), "JO");
    assert_eq!(PieceKind::spell(starting_queue(&pages[..1]).queue), "J");
}

#[test]
fn a_lock_clears_rows_and_advances_the_quiz() {
    let first = encode(&[page(&["G.........", "....GGGGGG"], flat_i(), "#Q=[](T)IO;go")]);
    let pages = decode(&format!("{first}vhAAAA")).unwrap();
    assert_eq!(pages[1], page(&["G........."], None, "#Q=[T](O);go"));
}

#[test]
fn the_garbage_row_rises_before_the_field_is_mirrored() {
    // One garbage cell below the floor at the left, with both flags.
    assert_eq!(decode("v115@lhA8IeAINvhAAAA").unwrap()[1], page(&[".........G"], None, ""));
}

#[test]
fn a_long_comment_is_cut_between_letters() {
    let pages = decode(&encode(&[page(&[], None, &"落".repeat(1000))])).unwrap();
    assert_eq!(pages[0].comment, "落".repeat(4095 / 6));
}

#[test]
fn every_rule_sets_locks_keep_their_cells() {
    for played in rules::all().iter().flat_map(|rules| moves(&mashed(setup(&rules.id, "marathon"), 900), Seat::FIRST)) {
        let pages = decode(&encode(&[Page::of_lock(played.board, played.lock.piece)])).unwrap();
        let fits = played.lock.piece.top() < ROWS as i8;
        assert_eq!(pages[0].piece.map(Piece::sorted_cells), fits.then(|| played.lock.piece.sorted_cells()));
    }
}

#[test]
fn bad_data_is_refused_with_its_cause() {
    let cases = [
        ("vhAAgH", "v115@"),
        ("v105@7eEfQDA", "older version 105"),
        ("v120@vhAAgH", "version 120"),
        ("v115@9gF8DeF8DeF8…", "page 1"),
        ("v115@vhAAgH!vhAAgHvhAAgHvhAAgHvhAAgH", "'!'"),
        ("v115@vhAAgH\nvhAAgHvhAAgHvhAAgHvhAAgHvhAAg", "page 6"),
        ("v115@", "ends too soon"),
        ("v115@vh!AgH", "'!'"),
        ("v115@AAAAAA", "colour"),
        ("v115@vhABAA", "outside the field"),
    ];
    for (text, cause) in cases {
        let message = format!("{:#}", decode(text).unwrap_err());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn no_text_panics() {
    for seed in 0..20 {
        for bytes in mangled(encode(&random_pages(seed)).as_bytes(), 500) {
            decode(&String::from_utf8_lossy(&bytes)).map(|pages| encode(&pages)).ok();
        }
    }
}
