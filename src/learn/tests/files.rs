use super::*;
use crate::exchange::fumen::Fumen;
use crate::learn::course;
use crate::replay::tests::mangled;

fn refusal(text: &str) -> String {
    format!("{:#}", file::read(text.as_bytes()).unwrap_err())
}

#[test]
fn every_puzzle_survives_a_file_a_link_and_the_editor() {
    for PuzzleEntry { id, puzzle, .. } in course::all() {
        assert_eq!(&read(&file::write(puzzle)), &**puzzle, "{id}");
        let unsolved = Puzzle { solution: Vec::new(), ..Puzzle::clone(puzzle) };
        let linked = file::in_fumen(&Fumen::find(&file::link(puzzle)).unwrap()).unwrap().unwrap();
        assert_eq!(linked, Puzzle { translations: Translations::new(), ..unsolved.clone() }, "{id}");
        let edited = Sheet::from_json(Sheet::of_puzzle(puzzle).to_json().as_bytes()).unwrap().to_puzzle().unwrap();
        assert_eq!(Puzzle { pages: None, ..edited }, unsolved, "{id}");
    }
}

#[test]
fn words_stay_text_in_a_file_and_a_link() {
    let mut puzzle = read("queue = 'I'\ngoal = 'lines'");
    puzzle.words.title = "\"} goal = \\ ; #Q=[] 落 %41".into();
    assert_eq!(read(&file::write(&puzzle)), puzzle);
    assert_eq!(file::in_fumen(&Fumen::find(&file::link(&puzzle)).unwrap()).unwrap().unwrap(), puzzle);
}

#[test]
fn a_file_is_read_as_people_write_it() {
    let plain = read("board = ['GG..GGGGGG', 'GG..GGGGGG']\nqueue = 'OT'\ngoal = 'perfect clear'");
    let loose = "\u{FEFF}Board = \"\"\"\r\n  ##..######\r\n  gg..gggggg\r\n\"\"\"\r\nQueue = ['o', 't']\r\ngoal = Perfect-Clear # all\r\n";
    assert_eq!(read(loose), plain);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (text, expected) in [
        ("", "it sets nothing"),
        ("queue = 'T'\ngaol = 'lines'", "line 2: gaol is \"lines\"; there is no such key"),
        ("board = ['GGG']", "line 1: board: row 1 is \"GGG\": expected 10 cells"),
        ("board = ['GGGGGGGGGG']", "line 1: board: a row is full"),
        ("queue = '[TT]'", "line 1: queue is \"[TT]\"; T is twice"),
        ("queue = '*!*!*!*!*!*!'", "line 1: queue is \"*!*!*!*!*!*!\"; the most is 40"),
        ("goal = 'lines'", "line 1: goal is \"lines\"; a goal needs a queue"),
        ("queue = 'T'\ngoal = 'lines'\ncount = 0", "line 3: count is \"0\"; expected 1 to 40"),
        ("queue = 'T'\ngoal = 'garbage'", "line 2: goal is \"garbage\"; the board has no garbage"),
        ("queue = 'T'\ngoal = 'shape'\nshape = 'TTT.......'", "line 2: goal is \"shape\"; it needs a shape"),
        ("queue = 'T'\nheight = 2", "line 2: height is \"2\"; that needs a goal"),
        ("hold = 'TT'", "line 1: hold is \"TT\"; expected the letter"),
        ("hold = 'T'\n[puzzle]\nhold = false", "line 3: hold is \"false\"; it is given twice"),
        ("queue = 'T'\ngoal = 'lines'\nsolution = ['T north 4 0']", "line 3: solution: it does not solve"),
        ("queue = 'T'\ngoal = 'no holes'\nsolution = ['T north 4 0 spin']", "line 3: solution: it does not solve"),
        ("[ja]\nqueue = 'T'", "line 2: queue is \"T\"; a language's table has only"),
        ("version = 2", "line 1: version is \"2\"; only a newer"),
    ] {
        assert!(refusal(text).starts_with(expected), "{}", refusal(text));
    }
}

#[test]
fn no_file_panics() {
    let sample = file::write(&course::named("stacking-pair").unwrap().puzzle);
    let accepted = Vec::from_iter(mangled(sample.as_bytes(), 4000).filter_map(|bytes| file::read(&bytes).ok()));
    for puzzle in &accepted {
        tap(puzzle, "hold drop cw drop undo");
        assert_eq!(&read(&file::write(puzzle)), puzzle);
    }
    assert!(accepted.len() > 100);
}
