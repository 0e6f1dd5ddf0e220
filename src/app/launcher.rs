//! The ways into a game: new, taken over from a replay, or continued. It keeps the game that was left.

use anyhow::{Result, bail};

use super::carry_over::CarryOver;
use super::context::Context;
use super::feedback::Feedback;
use super::launch::{Launch, TakeOver};
use super::screens::{NewGame, PlayScreen};
use crate::game::{Change, GameKind, Handling, Mode, Seat, Session, rules};
use crate::input::Seating;
use crate::net::transport::Network;
use crate::replay::{Header, OpponentId};
use crate::run::{Controller, LocalInput, Opponent, Runner};
use crate::settings::Settings;
use crate::store::{Best, Claim, Experience, Store, Unfinished, UsualGame};
use crate::ui::Text;
use crate::util::date::unix_time;
use crate::util::io::warn;
use crate::util::task::{Task, Waker};

/// The game that Continue goes on with.
enum Suspended {
    /// Left in this run of the program.
    Live(Box<PlayScreen>),
    Stored(Box<Unfinished>),
}

pub struct Launcher {
    pub store: Store,
    pub waker: Waker,
    pub network: Network,
    suspended: Option<Suspended>,
    is_any_game_open_elsewhere: bool,
    /// How two people last chose to sit.
    seating: Option<Seating>,
    games_begun: usize,
    experience: Option<Task<Experience>>,
}

impl Launcher {
    pub fn new(store: Store, waker: Waker) -> Self {
        Self {
            store,
            network: Network::new(waker.clone()),
            waker,
            suspended: None,
            is_any_game_open_elsewhere: false,
            seating: None,
            games_begun: 0,
            experience: None,
        }
    }

    /// Reads the history again, since a game may have been added.
    pub fn look_up_experience(&mut self) {
        self.experience = Some(self.store.reader.read(Experience::read));
    }

    pub fn poll_experience(&self) -> Option<Experience> {
        self.experience.as_ref()?.poll()
    }

    /// A solo game keeps the opponent last chosen in the menus.
    pub fn usual_launch(&self, game: UsualGame, settings: &Settings) -> Launch {
        let opponent = Opponent::from_id(game.opponent.as_ref().unwrap_or(&settings.last_opponent));
        Launch { opponent, seating: self.seating, ..Launch::new(game.kind) }
    }

    /// The game last chosen in the menus.
    pub fn last_launch(&self, settings: &Settings) -> Launch {
        let kind = settings.last_game.clone().unwrap_or_else(|| GameKind::new(rules::modern(), Mode::Marathon));
        self.usual_launch(UsualGame::new(kind, None), settings)
    }

    /// Starts a game that was chosen in a menu, and notes the choice for next time.
    pub fn start_chosen(&mut self, launch: Launch, context: &mut Context) -> Result<Box<PlayScreen>> {
        // The settings can name only a rule set that has a file.
        if let Some(rules) = context.rules.listed_as(&launch.kind.rules) {
            context.settings.last_game = Some(GameKind { rules: rules.clone(), ..launch.kind.clone() });
        }
        context.settings.last_opponent = launch.opponent.id();
        if launch.opponent == Opponent::Human && launch.match_seats == 2 {
            self.seating = launch.seating;
        }
        self.start(launch, CarryOver::default(), context)
    }

    /// It fails if an outside bot cannot be started.
    pub fn start(&mut self, launch: Launch, carried: CarryOver, context: &mut Context) -> Result<Box<PlayScreen>> {
        let mut setup = launch.setup();
        let mut controllers = self.controllers(&launch, setup.seats.len(), context)?;
        setup.seed = launch.seed.unwrap_or_else(|| context.seeds.fresh());
        for (seat, handling) in setup.seats.iter_mut().zip(handlings(&controllers, &context.settings)) {
            seat.handling = handling;
        }
        let session = Session::new(setup.clone());
        if session.game().countdown_digit().is_some() {
            for (controller, held) in controllers.iter_mut().zip(carried.inputs) {
                if let Controller::Local(input) = controller {
                    *input = held;
                }
            }
        }
        let opponent = setup.mode().is_match().then(|| launch.opponent.id());
        let header = Header {
            pieces_known: launch.seed.is_some(),
            is_challenge: launch.is_challenge,
            opponent,
            ..Header::new(setup, unix_time())
        };
        let mut screen = self.begin_recording(header, session, controllers, launch, context)?;
        screen.begin_new_game(carried.pads, carried.practice, context);
        Ok(screen)
    }

    pub fn take_over(&mut self, take_over: TakeOver, context: &mut Context) -> Result<Box<PlayScreen>> {
        let TakeOver { header, mut session } = take_over.clone();
        let header = Header { started_unix: unix_time(), pieces_known: true, is_challenge: false, ..header };
        let launch = Launch::of_header(&header);
        let controllers = self.controllers_for_stored(&header, &launch, context)?;
        for (seat, handling) in session.game().seats().zip(handlings(&controllers, &context.settings)) {
            if session.game().player(seat).handling().is_some_and(|stored| stored != handling) {
                session.enter(seat, Change::Handling(Box::new(handling)));
            }
        }
        let mut screen = self.begin_recording(header, session, controllers, launch, context)?;
        screen.begin_take_over(take_over, context.now);
        Ok(screen)
    }

    /// The suspended game, paused.
    pub fn resume(&mut self, context: &mut Context) -> Result<Box<PlayScreen>> {
        let unfinished = match self.suspended.take() {
            Some(Suspended::Live(screen)) => return Ok(screen),
            Some(Suspended::Stored(unfinished)) => unfinished,
            None if self.is_any_game_open_elsewhere => bail!("the unfinished game is open in another copy of Ochimono"),
            None => bail!("there is no unfinished game to resume"),
        };
        let header = unfinished.replay.header.clone();
        let (mut session, journal) = self.store.resume(*unfinished)?;
        session.release_keys();
        let launch = Launch::of_header(&header);
        let controllers = self.controllers_for_stored(&header, &launch, context)?;
        Ok(self.make_screen(Runner::new(session, controllers, Some(journal)), header, launch, context))
    }

    /// The player has the first seat, and the opponent any other.
    fn controllers(&self, launch: &Launch, seats: usize, context: &mut Context) -> Result<Vec<Controller>> {
        let controller = |seat: Seat| match seat {
            Seat::FIRST => Ok(Controller::Local(LocalInput::default())),
            _ => launch.opponent.controller(context.seeds.fresh(), &self.waker),
        };
        Seat::all(seats).map(controller).collect()
    }

    /// A stored game never starts a program, so the computer stands in for an outside bot, and a warning says so.
    fn controllers_for_stored(
        &self,
        header: &Header,
        launch: &Launch,
        context: &mut Context,
    ) -> Result<Vec<Controller>> {
        if matches!(header.opponent, Some(OpponentId::Bot(_))) {
            context.feedback.queue_warning(context.texts.get(Text::VersusStandIn));
        }
        self.controllers(launch, header.setup.seats.len(), context)
    }

    fn begin_recording(
        &mut self,
        header: Header,
        session: Session,
        controllers: Vec<Controller>,
        launch: Launch,
        context: &Context,
    ) -> Result<Box<PlayScreen>> {
        self.give_up_suspended();
        let journal = self.store.begin(&header, &session)?;
        Ok(self.make_screen(Runner::new(session, controllers, Some(journal)), header, launch, context))
    }

    fn make_screen(&mut self, runner: Runner, header: Header, launch: Launch, context: &Context) -> Box<PlayScreen> {
        self.games_begun += 1;
        let challenge_seed = header.is_challenge.then_some(header.setup.seed);
        let best = match launch.rival.clone() {
            Some(timeline) => self.store.reader.read(move |_| Best::of_replay(timeline.replay())),
            None => self.store.look_up_best(header.setup.kind.clone(), challenge_seed),
        };
        Box::new(PlayScreen::new(
            NewGame { runner, header, launch, best, number: self.games_begun, waker: self.waker.clone() },
            context,
        ))
    }

    /// Looks for a game that an earlier run left.
    pub fn find_unfinished(&mut self, feedback: &mut Feedback) {
        // The recovery of finished games looks at the same files.
        self.store.catch_up();
        let Claim { game, is_any_open_elsewhere, problems } = Unfinished::claim(&self.store.folders);
        for problem in &problems {
            warn(problem);
            feedback.queue_warning(problem);
        }
        self.is_any_game_open_elsewhere = is_any_open_elsewhere;
        self.suspended = game.map(|game| Suspended::Stored(Box::new(game)));
    }

    pub fn suspended_kind(&self) -> Option<GameKind> {
        Some(match self.suspended.as_ref()? {
            Suspended::Live(screen) => screen.game().setup().kind.clone(),
            Suspended::Stored(game) => game.replay.setup().kind.clone(),
        })
    }

    /// The game's screen has closed. Unless the game is over, it waits for Continue.
    pub fn put_aside(&mut self, mut screen: Box<PlayScreen>, context: &mut Context) {
        screen.leave(context);
        if screen.can_continue() {
            self.suspended = Some(Suspended::Live(screen));
        } else {
            self.look_up_experience();
        }
    }

    /// Makes way for another game. The old one's file moves to the replays, unless it had hardly begun.
    pub fn give_up_suspended(&mut self) {
        match self.suspended.take() {
            Some(Suspended::Live(mut screen)) => screen.finish_recording(),
            // This unlocks the file, so that `Store::begin` can move it.
            Some(Suspended::Stored(game)) => drop(game),
            None => {}
        }
    }
}

/// One for each seat.
fn handlings(controllers: &[Controller], settings: &Settings) -> Vec<Handling> {
    let of_seat = |(seat, controller): (Seat, &Controller)| controller.handling().unwrap_or(settings.handling_at(seat));
    Seat::all(controllers.len()).zip(controllers).map(of_seat).collect()
}
