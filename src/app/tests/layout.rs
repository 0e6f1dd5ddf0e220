//! Walks through every screen in every theme and language. It lists each text that overflows or is too faint, and each
//! screen that does not come to rest.
//!
//! With `OCHIMONO_PICTURES=folder,1280,800` it also saves each screen at that size, to be looked at.

use std::sync::LazyLock;

use super::online::Party;
use super::*;
use crate::game::{Board, Contest};
use crate::gfx::{Color, Compositor};
use crate::learn::drill::openers;
use crate::learn::{course, file};
use crate::replay::Timeline;
use crate::run::Opponent;
use crate::settings::AUTO;
use crate::util::names::Named;

struct Tour {
    settings: String,
    name: String,
    faults: BTreeSet<String>,
}

/// The smallest of each shape, and the two commonest.
const WINDOWS: [PixelSize; 4] = [
    PixelSize { width: 576, height: 832 },
    PixelSize { width: 800, height: 600 },
    USUAL_WINDOW,
    PixelSize { width: 1920, height: 1080 },
];

/// Where a text's contrast with the pixels behind it is under 4.5 to 1. What a pause has dimmed is not meant to be read.
fn faint_texts(frame: Frame) -> Vec<String> {
    let mut scene = frame.scene;
    let is_dim = |panel: &crate::gfx::Panel| {
        panel.items.is_empty() && panel.area.width == scene.width && panel.background != Color::CLEAR
    };
    let first_read = scene.panels.iter().rposition(is_dim).unwrap_or(0);
    let mut texts = Vec::new();
    for (index, panel) in scene.panels.iter_mut().enumerate() {
        // What comes later, such as a message, may cover a text.
        texts
            .retain(|(area, _): &(Rect, Color)| panel.area.width >= scene.width || panel.area.overlap(*area).is_none());
        for item in panel.items.extract_if(.., |item| matches!(item, Item::Text { .. })).filter(|_| index >= first_read)
        {
            if let Item::Text { color, .. } = item {
                texts.push((item.bounds(), color));
            }
        }
    }
    let mut behind = Texture::new(scene.width, scene.height);
    Compositor::default().render(scene, behind.canvas());
    let worst = |(area, color): (Rect, Color)| {
        let pixels: BTreeSet<u32> = behind.rows(area.overlap(behind.bounds())?).flatten().copied().collect();
        let under = pixels.into_iter().map(Color).find(|&under| color.contrast(under) < 4.5)?;
        Some(format!("{:06x} on {:06x} at {}, {}", color.0 & 0xFF_FFFF, under.0 & 0xFF_FFFF, area.x, area.y))
    };
    texts.into_iter().filter_map(worst).collect()
}

impl Tour {
    fn note(&mut self, faults: Vec<String>) {
        self.faults.extend(faults.into_iter().map(|fault| format!("{}: {fault}", self.name)));
    }

    fn check(&mut self, tester: &mut Tester) {
        // Painting a place for each size would take most of the tour's time.
        let scenery = std::mem::replace(&mut tester.app.context.settings.scenery, SceneryMode::Off);
        for window in WINDOWS {
            let Frame { mut overflows, shortened, .. } = tester.frame_at(window);
            // Only a player's own names, and a code that carries one, may be too long.
            let is_own = |text: &String| text.contains("long") || (text.starts_with("OCHI-") && text.len() > 60);
            overflows.extend(shortened.into_iter().filter(|text| !is_own(text)));
            self.note(overflows.into_iter().map(|text| format!("{text} (in {})", window.width)).collect());
        }
        tester.app.context.settings.scenery = scenery;
        tester.app.context.window = USUAL_WINDOW;
    }

    /// Left alone, it must need no more frames, and let the sound device sleep.
    fn check_rest(&mut self, screen: &str, tester: &mut Tester) {
        tester.does("20000ms");
        let status = tester.app.screens.status(&tester.app.context).unwrap();
        if tester.app.deadline().is_some() || tester.app.display.ambience.music(&status) != Music::Paused {
            self.note(vec![format!("{screen} does not rest")]);
        }
    }

    fn visit(&mut self, screen: &str, tester: &mut Tester) {
        if !tester.app.window_state().unwrap().is_playing {
            self.check_rest(screen, tester);
        }
        self.look_at(screen, tester);
    }

    /// A room never rests, since it keeps in touch.
    fn look_at(&mut self, screen: &str, tester: &mut Tester) {
        self.check(tester);
        let overflows = tester.frame().overflows;
        self.note(overflows);
        let faint = faint_texts(tester.frame());
        self.note(faint.into_iter().map(|fault| format!("{screen} has {fault}")).collect());
        if let Ok(request) = std::env::var("OCHIMONO_PICTURES")
            && let [folder, width, height] = request.split(',').collect::<Vec<_>>()[..]
        {
            let picture = tester.picture(width.parse().unwrap(), height.parse().unwrap());
            std::fs::write(format!("{folder}/{}-{screen}.png", self.name), crate::gfx::png(&picture).unwrap()).unwrap();
        }
    }

    /// Every row of a menu, and `values` of the values of each.
    fn browse(&mut self, screen: &str, tester: &mut Tester, values: usize) {
        self.visit(screen, tester);
        let mut last = None;
        for row in 0..MOST_ROWS {
            tester.send(Intent::Point(row));
            let name = Some(tester.selected_row());
            if name == last {
                break;
            }
            last = name;
            self.check(tester);
            (0..values).for_each(|_| self.check(tester.does("Right")));
            (0..values).for_each(|_| _ = tester.does("Left"));
        }
        tester.send(Intent::Point(0));
    }

    fn menus(&mut self) {
        let tester = &mut Tester::at_title(&self.settings);
        self.browse("title", tester, 0);
        self.browse("games", tester.does("@title.all_games Enter"), rules::all().len());
        self.visit("games-nes", tester.does("Right @choose.level PageDown Left Left"));
        self.browse("versus", tester.does("Esc @mode.versus Enter"), Opponent::offered().len());
        self.browse("versus-friend", tester.does("Left"), 3);
        self.visit("versus-race", tester.does("Down Right Down Right Right"));
        self.visit("records-empty", tester.does("Esc @title.records Enter"));
        self.visit("replays-empty", tester.does("Esc @title.replays Enter"));
        self.browse("settings", tester.does("Esc @title.settings Enter"), 0);
        for group in ["sound", "controls", "general"] {
            self.browse(&format!("settings-{group}"), tester.does("PageDown"), 0);
        }
        self.browse("handling", tester.does("@setting.handling Enter"), 4);
        self.visit("handling-try", tester.does("@setting.try Enter Space Left Left Left Space"));
        self.visit("prompt", tester.does("Esc @setting.das_ms Enter Up Up"));
        self.browse("controls", tester.does("Esc Esc @setting.bindings Enter"), 4);
        self.visit("controls-conflict", tester.does("@action.left Enter Z"));
        self.check(tester.does("Enter"));
        self.visit("about", tester.does("Esc Esc @title.about Enter"));
        self.visit("result", tester.does("Esc Esc 2").does(TOP_OUT).does("600ms"));
        tester.does("@result.review Enter").await_work();
        self.visit("review", tester);
        (0..8).for_each(|_| self.check(tester.does("Right Down")));
        self.visit("retry", tester.does("Enter"));
        (0..2).for_each(|_| self.check(tester.does("H")));
        self.check(tester.does("Space"));
        tester.does("P @short.leave Enter");
        self.visit("viewer", tester.does("Esc @result.watch Enter 700ms Space"));
        self.browse("records", tester.does("Esc Esc @title.records Enter"), 0);
        tester.does("Esc @title.replays Enter").frame();
        self.visit("replays", tester.does("1ms"));
        self.browse("title-continue", tester.does("Esc 1 Esc pad:Down"), 0);
        for last_game in [
            "rules = 'arcade', mode = 'sprint', goal = 100",
            "rules = 'walled', goal = 0",
            "mode = 'versus', rules = 'modern'",
        ] {
            self.browse(
                "title-again",
                &mut Tester::at_title(&format!("last_game = {{ {last_game} }}\n{}", self.settings)),
                0,
            );
        }
        self.stored_games();
        self.finished_race();
        self.own_rules();
        self.learning();
        self.editor();
        self.online();
    }

    fn online(&mut self) {
        let tester = &mut Tester::at_title(&self.settings);
        tester.does("@mode.versus Enter @online.enter Enter");
        for way in ["nearby", "internet", "address"] {
            self.browse(&format!("online-{way}"), tester, 0);
            tester.does("PageDown");
        }
        let party = &mut Party::new();
        party.join("Aki", &self.settings).join("Mio", &self.settings);
        for row in 0..11 {
            for tester in &mut party.testers {
                tester.send(Intent::Point(row));
                self.check(tester);
            }
        }
        party.does(0, "@choose.rounds Left @choose.handicap Right 1500ms");
        self.look_at("room", &mut party.testers[0]);
        party.does(0, "@room.ready Enter").does(1, "@room.ready Enter 1600ms Space");
        self.look_at("room-duel", &mut party.testers[1]);
        self.look_at("room-menu", &mut party.does(1, "Esc").testers[1]);
        self.look_at("room-result", &mut party.does(0, TOP_OUT).does(0, "2000ms Enter").testers[1]);
        (0..9).for_each(|number| party.add_extra(&format!("A long name that fills it all {number}"), number > 5));
        self.look_at("room-full", &mut party.does(0, "4000ms").testers[0]);
        self.look_at("room-eight", &mut party.does(1, "Enter 1700ms Space").testers[1]);
        party.close_server();
        self.visit("room-closed", &mut party.testers[0]);
    }

    fn reviews(&mut self) {
        static GAMES: LazyLock<Vec<(&str, Arc<Timeline>)>> = LazyLock::new(super::review::flawed_games);
        for (name, timeline) in GAMES.iter() {
            let mut tester =
                Tester::open(Tester::home_with(&self.settings), Route::Review(timeline.clone(), Some(Seat::FIRST)));
            tester.await_work();
            self.visit(&format!("review-{name}"), &mut tester);
            (0..8).for_each(|_| self.check(tester.does("Right Up")));
            self.visit(&format!("retry-{name}"), tester.does("Enter H H"));
            self.browse("learn-kept", tester.reopen().does("@title.learn Enter PageUp PageUp 1ms"), 0);
        }
    }

    fn learning(&mut self) {
        let tester = &mut Tester::at_title(&self.settings);
        self.browse("learn", tester.does("@title.learn Enter"), 7);
        for tab in ["openers", "daily", "mistakes", "own"] {
            self.browse(&format!("learn-{tab}"), tester.does("PageDown"), 0);
        }
        self.visit("lesson", tester.does("PageDown Enter 3400ms"));
        self.visit("puzzle-hint", tester.does("Enter H H").settle());
        self.browse("puzzle-menu", tester.does("Esc"), 0);
        self.visit("puzzle-failed", tester.does("Esc Space 900ms"));
        self.visit("puzzle-solved", tester.does("R Right Right Right Space"));
        // One theme of each font shows every puzzle's words, with the keyboard's keys and a pad's.
        let shows_all = self.name.ends_with(AUTO) || self.name.ends_with("paper");
        tester.does("Esc");
        for (index, entry) in course::all().enumerate().filter(|(index, _)| shows_all || index % 40 == 20) {
            tester.app.context.course_puzzle = Some(entry);
            self.check(tester);
            self.check(tester.does("Enter").settle().does("pad:Back"));
            self.check_or_visit(index % 40 == 20, &entry.id, tester.does("H"));
            tester.does("Esc Up Enter");
        }
        tester.does("PageDown");
        for opener in openers::all().iter().take(if shows_all { usize::MAX } else { 1 }) {
            self.check(tester.does("Down Enter"));
            self.check_or_visit(opener.id == "tki", "drill-wrong", tester.does("X X +Left 400ms -Left Space"));
            self.check(tester.does("H"));
            self.browse("drill-menu", tester.does("Esc"), 0);
            tester.does("Up Enter");
        }
        tester.does("Enter").builds_drill();
        self.visit("drill-built", tester);
    }

    fn editor(&mut self) {
        let tester = &mut Tester::at_title(&self.settings);
        self.browse("make", tester.does("@title.make Enter"), 0);
        tester.does("Right Enter 1ms");
        let link = file::link(&course::named("stacking-sandwich").unwrap().puzzle);
        tester.pastes(&link);
        // A long hint is cut short in its row.
        tester.does("@short.hint Enter").does(&"Backspace ".repeat(90)).types(&"A long hint ".repeat(16));
        self.visit("editor-hint", tester);
        tester.does("Enter PageUp");
        for group in ["board", "puzzle", "pages", "finish"] {
            self.browse(
                &format!("editor-{group}"),
                tester.settle(),
                if self.name.ends_with(AUTO) && group == "puzzle" { 13 } else { 0 },
            );
            tester.does("PageDown");
        }
        self.visit("editor-cursor", tester.does("@editor.paint Enter Up Up Up Up Up Right Enter").settle());
        self.visit("editor-queue", tester.does("Esc @editor.queue Enter Up"));
    }

    fn own_rules(&mut self) {
        let tester = &mut Tester::at_title(&self.settings);
        tester.does("@title.make Enter Enter");
        for group in ["pieces", "speed", "field", "finish"] {
            self.browse(&format!("make-{group}"), tester, if self.name.ends_with(AUTO) { 9 } else { 0 });
            tester.does("PageDown");
        }
        self.visit("make-try", tester.does("T Space Left Left Space"));
        let file = tester.home.path().join("dropped.toml");
        let text = "name = 'A long name for a low and fading field'\nbased_on = 'league'\nheight = 8\nstack = 'fading'";
        std::fs::write(&file, text).unwrap();
        tester.app.handle(Input::Dropped(file));
        self.visit("offer", tester);
        tester.does("Enter").store().catch_up();
        self.visit("own-play", tester.does("1ms Enter Left Left Left Space 4700ms Space"));
        self.visit("own-result", tester.does(TOP_OUT).does("600ms"));
        self.visit("rival", tester.does("@result.watch Enter V Right Space 5000ms"));
        self.visit("rival-result", tester.does(TOP_OUT).does("600ms"));
        self.browse("own-title", tester.does("Esc 1ms"), 0);
        self.visit("own-games", tester.does("@title.all_games Enter"));
        self.visit("four-seats", tester.does("Esc @mode.versus Enter @choose.seats Left Enter 3000ms"));
    }

    /// With its effects on the way.
    fn finished_race(&mut self) {
        let mut launch = Launch { board: Board::parse(&["GGGGGGGGG."; 12]).ok(), ..launch("modern", "sprint", "IIIT") };
        launch.kind.goal = 12;
        let tester = &mut Tester::launching(&self.settings, launch);
        tester.does("1500ms").does(&"X +Right 400ms -Right Space ".repeat(2));
        self.visit("feat", tester);
        self.check(tester.does("X +Right 400ms -Right Space"));
        self.visit("race-result", tester.does("600ms"));
    }

    fn stored_games(&mut self) {
        let tester = &mut Tester::veteran(&self.settings, 400);
        self.browse("progress", tester.does("@title.records Enter"), 0);
        self.visit("progress-scores", tester);
        self.visit("progress-best-ten", tester.does("Down Down Enter Down Down"));
        self.browse("progress-opponents", tester.does("Esc PageDown"), 0);
        self.visit("replays-full", tester.does("Esc @title.replays Enter S Down Down S"));
        tester.does("N").types("The one where the long bar came");
        self.visit("naming", tester);
        self.visit("naming-pad", tester.does("pad:Down pad:Right"));
        self.visit("replays-named", tester.does("pad:Start"));
        self.visit("replays-trash", tester.does("Down Delete Delete Right Right"));
        (0..12).for_each(|_| self.check(tester.does("Right")));
        self.browse("export", tester.does("Esc Enter E"), 3);
        self.visit("viewer-marks", tester.does("Esc Enter Space Right Right I PageDown O"));
        self.check(tester.does("pad:Up"));
        self.visit("export-stretch", tester.does("E Down"));
        tester.send(Intent::Confirm);
        self.check(tester);
    }

    /// Every screen is checked, but only those that differ from the rest are saved.
    fn check_or_visit(&mut self, is_saved: bool, screen: &str, tester: &mut Tester) {
        if is_saved { self.visit(screen, tester) } else { self.check(tester) }
    }

    fn game(&mut self, kind: GameKind) {
        let board = Board::parse(&["LL........", "LZZ......S", "LOOZZ...SS", "JOOIIII.ST", "JJJGGGG.TT"]).ok();
        let (mode, is_modern) = (kind.mode, kind.rules.id == "modern");
        let name = format!("{}-{}", kind.rules.id, mode.name());
        let is_pictured = mode == Mode::Marathon || is_modern || name == "nes-versus";
        let has_own_result = mode.contest() != Contest::Casual
            || (mode == Mode::Marathon && ["classic", "modern", "nes"].contains(&kind.rules.id.as_str()));
        let launch = Launch { board, opponent: Opponent::Computer(1), ..Launch::new(kind) };
        let tester = &mut Tester::launching(&self.settings, launch);
        self.check_or_visit(is_pictured, &format!("{name}-play"), tester.does("2400ms C"));
        self.check_or_visit(is_modern && mode.contest() != Contest::Race, &format!("{name}-pause"), tester.does("P"));
        self.check(tester.does("pad:Start 1100ms"));
        if mode.permissions().edit {
            self.browse("tools", tester.does("P"), 3);
        } else if is_pictured {
            tester.soft_drops_to_the_end();
            self.check_or_visit(has_own_result, &format!("{name}-result"), tester.does("600ms"));
        }
    }
}

fn tour(language: &str) {
    assert!(
        crate::gfx::Typesetter::default().has_japanese(),
        "this test needs a Japanese font, which ./check installs"
    );
    let mut faults = BTreeSet::new();
    for theme in [vec![AUTO], Themes::default().names()].concat() {
        let settings = format!("[display]\ntheme = '{theme}'\nlanguage = '{language}'");
        let mut tour = Tour { settings, name: format!("{language}-{theme}"), faults };
        tour.menus();
        // A review takes a while, so it is seen in each of the two fonts only.
        if [AUTO, "paper"].contains(&theme) {
            tour.reviews();
        }
        // A theme changes no layout but by its font, so one of each kind of picture is enough there.
        let is_shown = |kind: &GameKind| theme == AUTO || kind.mode == Mode::Marathon || kind.rules.id == "modern";
        every_kind().filter(is_shown).for_each(|kind| tour.game(kind));
        faults = tour.faults;
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_screen_is_legible_and_comes_to_rest_in_english() {
    tour("en");
}

#[test]
fn every_screen_is_legible_and_comes_to_rest_in_japanese() {
    tour("ja");
}
