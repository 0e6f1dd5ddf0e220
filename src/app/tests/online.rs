//! Several copies of the game in one room, on a clock that they share with its server.

use super::*;
use crate::app::screens::RoomScreen;
use crate::exchange::fumen::Fumen;
use crate::game::Ending;
use crate::net::transport::{Link, TestServer};
use crate::net::{Client, Introduction, Terms};
use crate::replay::{Name, Participant};
use crate::run::{Controller, Visit};

/// From the title.
const TO_ONLINE: &str = "@mode.versus Enter @online.enter Enter";
const STEP_MS: i64 = 10;

pub struct Party {
    server: TestServer,
    pub testers: Vec<Tester>,
    /// They have no screen, are always ready, and press no keys.
    extras: Vec<Visit>,
    now: Micros,
}

impl Party {
    pub fn new() -> Self {
        Self { server: TestServer::new(), testers: Vec::new(), extras: Vec::new(), now: Micros::ZERO }
    }

    /// It comes in by the menus.
    pub fn join(&mut self, name: &str, settings: &str) -> &mut Self {
        let mut tester = Tester::at_title(&format!("{settings}\n[online]\nname = '{name}'\naddress = '127.0.0.1'"));
        tester.app.screens.launcher.network = self.server.network.clone();
        tester.app.advance(self.now);
        self.testers.push(tester);
        self.does(self.testers.len() - 1, &format!("{TO_ONLINE} Left @online.join Enter 600ms"))
    }

    pub fn add_extra(&mut self, name: &str, is_watching: bool) {
        let who = Participant { name: Name::from_text(name, ""), computer: None };
        let introduction =
            Introduction { token: self.extras.len() as u64, room: Name::from_text("main", ""), who, is_watching };
        let link = Link::dial("127.0.0.1".parse().unwrap(), &self.server.network);
        self.extras.push(Visit::new(Client::new(introduction, Terms::default()), link, Controller::Vacant));
    }

    /// As [`Tester::does`], while time passes for everyone.
    pub fn does(&mut self, index: usize, steps: &str) -> &mut Self {
        for step in steps.split_whitespace() {
            match step.strip_suffix("ms") {
                Some(ms) => self.wait(ms.parse().unwrap()),
                None if step.starts_with(['@', '+', '-']) => _ = self.testers[index].does(step),
                None => _ = self.does(index, &format!("+{step} 40ms -{step} 40ms")),
            }
        }
        self
    }

    pub fn wait(&mut self, ms: i64) {
        for _ in 0..ms / STEP_MS {
            self.now += Micros::from_ms(STEP_MS);
            for tester in &mut self.testers {
                tester.app.advance(self.now);
                assert!(tester.app.deadline().is_none_or(|due| due > self.now), "the app would spin without sleeping");
            }
            for extra in &mut self.extras {
                if extra.client.me().is_some_and(|me| !me.is_ready && !me.is_watching) && self.now.as_ms() % 200 == 0 {
                    extra.client.say_ready(Default::default());
                }
                extra.update(self.now);
            }
            self.server.advance(self.now);
        }
    }

    fn taps_pad(&mut self, index: usize, button: PadButton) -> &mut Self {
        for down in [true, false] {
            self.testers[index].app.handle(Input::PadButton { pad: 0, button, down });
            self.wait(100);
        }
        self
    }

    pub fn close_server(&mut self) {
        self.server.close(self.now);
        self.wait(1100);
    }

    fn client(&self, index: usize) -> &Client {
        (self.testers[index].app.screens.top().unwrap() as &dyn Any).downcast_ref::<RoomScreen>().unwrap().client()
    }

    fn shows(&mut self, index: usize, text: &str) -> bool {
        self.testers[index].says(text)
    }

    /// Aki and Mio, in a match of one round that has just begun.
    fn duel() -> Self {
        let mut party = Self::new();
        party.join("Aki", "").join("Mio", "");
        party.does(0, "@choose.rounds Left @room.ready Enter").does(1, "Enter 1600ms");
        party
    }
}

#[test]
fn two_play_a_match_that_joins_both_histories_as_one_replay_and_a_rematch_is_one_key() {
    let mut party = Party::duel();
    assert_eq!(party.testers[1].title(), "Ochimono - Online");
    party.does(1, "Left Space").does(0, TOP_OUT).wait(2000);
    assert!(party.shows(0, "You lose") && party.shows(1, "You win!") && party.shows(1, "1 - 0"));
    let [lost, won] = [0, 1].map(|index| party.testers[index].history().pop().unwrap());
    assert_eq!((won.seat, won.total_pieces, won.other_players()), (Some(Seat::SECOND), Some(1), vec!["Aki"]));
    assert_eq!((lost.own_wins_first(), won.own_wins_first()), (Some(vec![0, 1]), Some(vec![1, 0])));
    let file = |index: usize| {
        let folders = &party.testers[index].store().folders;
        assert_eq!((folders.replay_files().len(), std::fs::read_dir(folders.unfinished()).unwrap().count()), (1, 0));
        std::fs::read(&folders.replay_files()[0]).unwrap()
    };
    assert!(file(0) == file(1));
    party.does(0, "Enter 100ms");
    assert!(party.shows(1, "Ready for a rematch: 1 of 2"));
    party.does(1, "R 100ms");
    assert!([0, 1].iter().all(|&index| party.testers[index].title() == "Ochimono - Online"));
}

#[test]
fn a_key_moves_the_piece_before_the_server_has_heard_of_it() {
    let mut party = Party::duel();
    let before = party.testers[1].pixels();
    party.testers[1].does("+Left");
    assert!(party.testers[1].pixels() != before);
}

#[test]
fn neither_the_menu_nor_lost_focus_pauses_and_both_let_go_of_the_keys() {
    let mut party = Party::duel();
    party.does(0, "+Left Esc").does(1, "+Left");
    party.testers[1].app.handle(Input::FocusLost);
    party.wait(3000);
    assert!(party.shows(0, "your field plays on"));
    for index in 0..2 {
        let (seat, field) = party.client(index).own_field().unwrap();
        assert!(field.game().now() > Micros::from_ms(3000));
        assert_eq!(field.game().player(seat).held_keys(), Default::default());
    }
    party.does(0, "Esc");
    assert_eq!(party.testers[0].title(), "Ochimono - Online");
}

#[test]
fn leaving_a_match_is_asked_twice_and_the_other_wins() {
    let mut party = Party::duel();
    party.does(1, "Space Esc @room.leave Enter");
    assert!(party.client(1).is_in_match());
    party.does(1, "Enter 2000ms");
    assert!(party.shows(0, "You win!") && party.shows(0, "a player left"));
    assert_eq!(party.client(0).current_match().unwrap().well(Seat::SECOND).ending(), Some(Ending::Forfeit));
}

#[test]
fn a_room_goes_on_under_the_replay_and_the_settings() {
    let mut party = Party::duel();
    party.does(0, TOP_OUT).does(0, "2000ms @result.watch Enter").does(1, "Esc @title.settings Enter 40000ms Esc");
    party.does(0, "Esc Esc");
    assert!([0, 1].iter().all(|&index| party.testers[index].title() == "Ochimono - Room"));
    assert_eq!(party.client(0).roster().members.len(), 2);
}

#[test]
fn a_spectator_keeps_the_replay_but_no_line_of_history() {
    let mut party = Party::duel();
    party.join("Ren", "");
    assert!(party.shows(2, "play from the next round"));
    party.does(0, TOP_OUT).wait(2000);
    assert!(party.shows(2, "Winner: Mio"));
    assert_eq!((party.testers[2].history().len(), party.testers[2].store().folders.replay_files().len()), (0, 1));
}

#[test]
fn when_the_room_closes_the_match_so_far_is_kept_and_not_offered_to_continue() {
    let mut party = Party::duel();
    party.does(0, &"+Left 300ms -Left Space +Right 300ms -Right Space Space ".repeat(4));
    party.close_server();
    assert!(party.shows(1, "The room has closed"));
    let mut tester = party.testers.pop().unwrap().reopen();
    assert_eq!(tester.selected_row(), "title.play");
    let files = tester.store().folders.replay_files();
    assert_eq!(store::read_replay(&files[0]).unwrap().replay.play().unwrap().locks(Seat::FIRST).len(), 12);
}

#[test]
fn the_host_removes_a_player_after_being_asked() {
    let mut party = Party::new();
    party.join("Aki", "").join("Mio", "").does(0, "@room.member Enter 100ms");
    assert_eq!(party.testers[1].title(), "Ochimono - Room");
    party.does(0, "Enter 100ms");
    assert!(party.shows(1, "removed you"));
}

#[test]
fn a_mistyped_code_is_refused_at_once_and_kept_to_be_mended() {
    let mut tester = Tester::at_title("");
    tester.does(TO_ONLINE).does("Right @online.join_by_code Enter").types("3DYA-KRKN-8398");
    tester.does("Enter");
    assert!(tester.message().contains("wrong character"));
    assert!(tester.does("Enter").frame().texts.contains(&"3DYA-KRKN-8398_".into()));
}

#[test]
fn a_pad_that_plays_on_past_the_end_chooses_nothing_until_it_has_rested() {
    let mut party = Party::duel();
    party.does(0, TOP_OUT);
    for _ in 0..20 {
        party.taps_pad(1, PadButton::B);
    }
    assert_eq!(party.testers[1].title(), "Ochimono - Online - Game Over");
    assert_eq!(party.does(1, "700ms").taps_pad(1, PadButton::B).testers[1].title(), "Ochimono - Room");
}

#[test]
fn a_pad_that_plays_on_does_not_put_away_why_the_match_was_cut() {
    let mut party = Party::duel();
    party.server.close(party.now);
    for _ in 0..20 {
        party.taps_pad(1, PadButton::B);
    }
    assert!(party.shows(1, "The room has closed"));
    assert!(!party.does(1, "700ms").taps_pad(1, PadButton::B).shows(1, "The room has closed"));
}

#[test]
fn the_players_own_field_is_copied() {
    let mut party = Party::duel();
    party.does(1, "Space");
    let rows = |tester: &mut Tester| Fumen::find(&tester.copied()).unwrap().pages[0].board.text().len();
    assert!(rows(&mut party.testers[0]) == 0 && rows(&mut party.testers[1]) > 0);
}
