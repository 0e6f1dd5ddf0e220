//! Random input, with a look inside after every step. `tests/sdl` does the like through real SDL.

use std::collections::BTreeSet;

use super::*;
use crate::replay::Summary;

const KEYS: [&str; 16] =
    ["Left", "Right", "Up", "Down", "Down", "Space", "Enter", "Enter", "Esc", "X", "C", "U", "T", "R", "P", "2"];
const PAD: [PadButton; 6] =
    [PadButton::Left, PadButton::Down, PadButton::Up, PadButton::A, PadButton::B, PadButton::Start];
/// From the title to each screen, since chance alone seldom gets to the deep ones.
const WAYS_IN: [&str; 9] = [
    "@more",
    "@records",
    "@replays Enter",
    "@about",
    "@settings Down Enter",
    "@settings Enter Down Enter",
    "@settings Enter Up Enter",
    "1",
    "2 Space Space Space Space Space Space Space Space Space Space Space Space Space Space 600ms Down Down Enter",
];

struct Monkey {
    player: Player,
    random: Random,
    seen: BTreeSet<&'static str>,
}

impl Monkey {
    fn meddle(&mut self) {
        let (player, random) = (&mut self.player, &mut self.random);
        let (x, y, down) = (random.below(900) as i32, random.below(900) as i32, random.below(2) == 0);
        match random.below(20) {
            0 => player.app.handle(Input::FocusLost),
            1 => player.app.handle(if down { Input::PadAdded(0) } else { Input::PadRemoved(0) }),
            2 => player.app.handle(Input::Mouse { x, y, mouse: random.pick(&[Mouse::Press, Mouse::Drag]) }),
            3 => drop(player.picture(100 + x / 4, 100 + y / 4)),
            4..8 => player.wait(x.into()),
            8..11 => player.app.handle(Input::PadButton { pad: 0, button: random.pick(&PAD), down }),
            _ => player.key_with(random.pick(&KEYS), down, if x < 90 { &["LCtrl"] } else { &[] }),
        }
    }

    fn let_go(&mut self) {
        KEYS.iter().for_each(|key| self.player.key_with(key, false, &[]));
        PAD.into_iter().for_each(|button| self.player.app.handle(Input::PadButton { pad: 0, button, down: false }));
        self.player.wait(60);
    }

    fn check(&mut self) {
        let Some(screen) = self.player.app.stack.last() else { return };
        self.seen.insert(screen.type_name());
        if let Some(game) = screen.session().map(Session::game).filter(|game| !game.is_over()) {
            assert_eq!(game.player().held_keys(), Default::default(), "a key is stuck");
        }
    }
}

#[test]
fn no_input_on_any_screen_panics_leaves_a_key_stuck_or_spoils_a_stored_game() {
    let mut monkey = Monkey { player: Player::at_title(""), random: Random::new(1, 0), seen: BTreeSet::new() };
    for way in WAYS_IN.into_iter().cycle().take(20 * WAYS_IN.len()) {
        monkey.player = monkey.player.reopen();
        monkey.player.app.context.settings = Default::default();
        for step in way.split(' ') {
            monkey.check();
            monkey.player.does(step);
        }
        for _ in 0..10 {
            monkey.check();
            (0..12).for_each(|_| monkey.meddle());
            monkey.let_go();
        }
    }
    assert!(monkey.seen.len() >= 12, "only {:#?}", monkey.seen);
    let history = monkey.player.history();
    assert!(history.len() >= 10);
    for record in history {
        let (replay, _) = store::read_replay(&record.replay_path(&monkey.player.app.context.store.folders)).unwrap();
        assert_eq!(Some(Summary::of(replay.play().game())), replay.result);
    }
}
