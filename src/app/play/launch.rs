//! The ways into a game: new, continued, or taken over from a replay.

use super::{Hands, Opponent, Phase, Play, Practice, Seating};
use crate::app::page::Cursor;
use crate::app::{Context, Step};
use crate::bot::Pilot;
use crate::exchange::fumen::Page;
use crate::exchange::text::warn;
use crate::game::{Board, Choice, Kind, Session, Setup};
use crate::replay::{Header, Rival, Timeline};
use crate::store::{Journal, Unfinished};
use crate::ui::play::Effects;

/// A game to start.
#[derive(Clone)]
pub struct Launch {
    pub choice: Choice,
    /// None draws a new one each time.
    pub seed: Option<u64>,
    pub pieces: Vec<Kind>,
    pub board: Option<Board>,
    /// Of a fumen, whose first page is the start.
    pub pages: Vec<Page>,
    pub opponent: Opponent,
    pub handicap: i32,
}

impl Launch {
    pub fn new(choice: Choice) -> Self {
        Self {
            choice,
            seed: None,
            pieces: Vec::new(),
            board: None,
            pages: Vec::new(),
            opponent: Opponent::Computer(3),
            handicap: 0,
        }
    }

    /// A game from the menus, against the opponent last chosen there.
    pub fn usual(choice: Choice, context: &Context) -> Self {
        let opponent = match Opponent::of(Some(&context.settings.last_opponent)) {
            Opponent::Human(_) => Opponent::Human(context.seating),
            computer => computer,
        };
        Self { opponent, ..Self::new(choice) }
    }

    /// Starts it, and offers it on the title next time.
    pub fn choose(self, context: &mut Context) -> Step {
        context.settings.last_game = Some(self.choice);
        context.settings.last_opponent = self.opponent.rival();
        if let Opponent::Human(seating) = self.opponent {
            context.seating = seating;
        }
        Play::start(self, context)
    }

    /// Another game like this one.
    fn like(header: &Header) -> Self {
        let opponent = Opponent::of(header.rival.as_ref());
        let Setup { pieces, board, terms, .. } = header.setup.clone();
        Self {
            pieces,
            board,
            opponent,
            handicap: terms.map_or(0, |terms| terms.handicap),
            ..Self::new(header.setup.choice())
        }
    }

    fn pilot(&self, context: &Context) -> anyhow::Result<Option<Pilot>> {
        if self.setup().sides() == 2 { self.opponent.pilot(context) } else { Ok(None) }
    }

    /// With default handling, and a seed of 0 unless one was chosen.
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::new(self.choice, self.seed.unwrap_or(0));
        setup.countdown = self.choice.mode.countdown();
        setup.pieces = self.pieces.clone();
        setup.board = self.board.clone();
        // Practice loads a page by edits, which can set the hold too.
        if let Some(page) = self.pages.first().filter(|_| !self.choice.mode.is_sandbox()) {
            setup.board = Some(page.board.clone());
            setup.pieces.extend(super::practice::queue_of(&self.pages).1);
        }
        if let Some(terms) = &mut setup.terms {
            terms.handicap = self.handicap;
        }
        setup
    }
}

fn unix_time() -> i64 {
    jiff::Timestamp::now().as_second()
}

impl Play {
    /// Says why, if an outside bot cannot be started.
    pub fn start(launch: Launch, context: &mut Context) -> Step {
        Self::try_start(launch, context)
            .inspect_err(|error| context.confirm(format!("{error:#}")))
            .map_or(Step::Stay, |play| Step::Play(play))
    }

    pub fn try_start(launch: Launch, context: &mut Context) -> anyhow::Result<Box<Self>> {
        let pilot = launch.pilot(context)?;
        let mut setup = Setup { handling: context.settings.handling, ..launch.setup() };
        setup.seed = launch.seed.unwrap_or_else(|| context.fresh_seed());
        if let Some(terms) = &mut setup.terms {
            terms.right_handling = if pilot.is_some() { Pilot::HANDLING } else { setup.handling };
        }
        let rival = setup.terms.as_ref().map(|_| launch.opponent.rival());
        let header = Header { pieces_known: launch.seed.is_some(), rival, ..Header::new(setup.clone(), unix_time()) };
        let mut play = Self::begin(header, Session::new(setup), launch, context);
        play.pilot = pilot;
        if play.setup().mode.is_sandbox() {
            play.load_pages(play.launch.pages.clone(), context);
        }
        play.run(context);
        if play.session.game().count() > 0 {
            context.sound("count");
        }
        Ok(play)
    }

    /// Plays on from the timeline's present moment, as a new game that sets no record.
    pub fn take_over(timeline: &Timeline, context: &mut Context) -> Box<Self> {
        let header = Header { started_unix: unix_time(), pieces_known: true, ..timeline.replay().header.clone() };
        let launch = Launch::like(&header);
        let mut play = Self::begin(header, timeline.branch(), launch, context);
        play.take_up_match(context);
        play.lead_in(context);
        play
    }

    fn take_up_match(&mut self, context: &mut Context) {
        if matches!(self.header.rival, Some(Rival::Bot(_))) {
            context.notify(context.texts.get("versus.stand_in"));
        }
        self.pilot = self.launch.pilot(context).ok().flatten();
    }

    fn begin(header: Header, session: Session, launch: Launch, context: &mut Context) -> Box<Self> {
        Suspended::give_up(context);
        let journal = context.store.begin(&header, &session);
        Self::paused(header, session, journal, launch, context)
    }

    fn paused(header: Header, session: Session, journal: Journal, launch: Launch, context: &mut Context) -> Box<Self> {
        context.best = None;
        context.store.look_up_best(header.setup.choice());
        context.games_begun += 1;
        let seating = match launch.opponent {
            Opponent::Human(seating) if header.setup.sides() == 2 => seating.unwrap_or(Seating::for_two(context.pads)),
            _ => Seating::Solo,
        };
        Box::new(Self {
            session,
            header,
            journal: Some(journal),
            launch,
            pilot: None,
            phase: Phase::Paused(Cursor(0)),
            hands: Hands::new(seating),
            effects: Effects::default(),
            practice: Practice::default(),
            behind: None,
            number: context.games_begun,
        })
    }
}

/// A game that can be continued.
pub enum Suspended {
    /// Left in this run of the program.
    Live(Box<Play>),
    Stored(Box<Unfinished>),
}

impl Suspended {
    pub fn find(context: &mut Context) -> Option<Self> {
        // The recovery of finished games looks at the same files.
        context.store.catch_up();
        let (game, problems) = Unfinished::claim(&context.store.folders);
        for problem in problems {
            warn(&problem);
            context.notify(problem);
        }
        game.map(|game| Self::Stored(Box::new(game)))
    }

    /// Another game has begun, so this one is filed.
    pub fn give_up(context: &mut Context) {
        if let Some(Self::Live(mut game)) = context.suspended.take() {
            game.file(context);
        }
    }

    pub fn choice(&self) -> Choice {
        match self {
            Self::Live(play) => play.setup().choice(),
            Self::Stored(game) => game.replay.header.setup.choice(),
        }
    }

    /// The same game, paused.
    pub fn resume(self, context: &mut Context) -> Box<Play> {
        match self {
            Self::Live(play) => play,
            Self::Stored(game) => {
                let (replay, journal) = context.store.resume(*game);
                let mut session = replay.play();
                let launch = Launch::like(&replay.header);
                session.release_keys();
                let mut play = Play::paused(replay.header, session, journal, launch, context);
                play.take_up_match(context);
                play
            }
        }
    }
}
