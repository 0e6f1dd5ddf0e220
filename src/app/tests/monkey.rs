//! Random input, with a look inside after every step. `tests/sdl` does the like through real SDL.

use std::any::TypeId;
use std::collections::BTreeSet;

use super::*;
use crate::replay::Summary;

const KEYS: [&str; 16] =
    ["Left", "Right", "Up", "Down", "Down", "Space", "Enter", "Enter", "Esc", "X", "C", "U", "T", "R", "P", "2"];
const PAD: [PadButton; 6] =
    [PadButton::Left, PadButton::Down, PadButton::Up, PadButton::A, PadButton::B, PadButton::Start];
/// From the title to each screen, since chance alone seldom gets to the deep ones.
const WAYS_IN: [&str; 24] = [
    "@mode.versus Enter @online.enter Enter",
    "@mode.versus Enter @online.enter Enter Right @online.open Enter",
    "@mode.versus Enter @online.enter Enter @online.open Enter",
    "@mode.versus Enter",
    "@title.all_games Enter",
    "@title.records Enter",
    "@title.replays Enter Enter",
    "@title.replays Enter N",
    "@title.replays Enter E Right",
    "@title.settings Enter @title.about Enter",
    "@title.learn Enter PageUp",
    "@title.learn Enter Enter Enter",
    "@title.learn Enter PageDown Enter",
    "@title.make Enter",
    "@title.make Enter Right Enter 1ms",
    "@title.make Enter Right Enter 1ms Down Enter",
    "@title.make Enter Enter",
    "@title.make Enter Enter T",
    "@title.settings Enter @setting.bindings Enter",
    "@title.settings Enter @setting.handling Enter @setting.das_ms Enter",
    "@title.settings Enter @setting.handling Enter @setting.try Enter",
    "1",
    "2 Space Space Space Space Space Space Space Space Space Space Space Space Space Space 600ms @result.review Enter",
    "@title.learn Enter PageUp PageUp 1ms Enter",
];

struct Monkey {
    tester: Tester,
    random: Random,
    seen: BTreeSet<TypeId>,
}

impl Monkey {
    fn meddle(&mut self) {
        let (tester, random) = (&mut self.tester, &mut self.random);
        let (x, y, down) = (random.below(900) as i32, random.below(900) as i32, random.below(2) == 0);
        match random.below(20) {
            0 => tester.app.handle(Input::FocusLost),
            1 => tester.app.handle(if down { Input::PadAdded(0, PadModel::default()) } else { Input::PadRemoved(0) }),
            2 => {
                tester.app.handle(Input::Mouse { x, y, action: random.pick(&[MouseAction::Press, MouseAction::Drag]) })
            }
            3 => drop(tester.picture(100 + x / 4, 100 + y / 4)),
            4..8 => tester.wait(x.into()),
            8..11 => tester.app.handle(Input::PadButton { pad: 0, button: random.pick(&PAD), down }),
            _ => tester.key_with(random.pick(&KEYS), down, if x < 90 { &["LCtrl"] } else { &[] }),
        }
    }

    fn let_go(&mut self) {
        KEYS.iter().for_each(|key| self.tester.key_with(key, false, &[]));
        PAD.into_iter().for_each(|button| self.tester.app.handle(Input::PadButton { pad: 0, button, down: false }));
        self.tester.wait(60);
    }

    fn check(&mut self) {
        let Some(screen) = self.tester.app.screens.top() else { return };
        self.seen.insert((screen as &dyn Any).type_id());
        if let Some(game) = self.tester.game().filter(|game| !game.is_over()) {
            assert_eq!(game.player(Seat::FIRST).held_keys(), Default::default(), "a key is stuck");
        }
    }
}

#[test]
fn no_input_on_any_screen_panics_leaves_a_key_stuck_or_spoils_a_stored_game() {
    let mut monkey = Monkey { tester: Tester::at_title(""), random: Random::new(1, 0), seen: BTreeSet::new() };
    for way in WAYS_IN.into_iter().cycle().take(20 * WAYS_IN.len()) {
        monkey.tester = monkey.tester.reopen();
        monkey.tester.app.context.settings = Default::default();
        for step in way.split(' ') {
            monkey.check();
            monkey.tester.does(step);
        }
        for _ in 0..10 {
            monkey.check();
            (0..12).for_each(|_| monkey.meddle());
            monkey.let_go();
        }
    }
    assert!(monkey.seen.len() >= 13, "only {} kinds of screen were seen", monkey.seen.len());
    let history = monkey.tester.history();
    assert!(history.len() >= 10);
    for record in history {
        let replay = store::read_replay(&record.replay_path(&monkey.tester.store().folders)).unwrap().replay;
        assert_eq!(Some(Summary::of(replay.play().unwrap().game())), replay.result);
    }
}
