//! A room's menu: who is there, and what is played. A match that is on goes on behind it.

use strum::VariantArray;

use super::connection::Connection;
use super::members;
use crate::app::commands::Commands;
use crate::app::confirmation::Confirmation;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::feedback::Request as PlatformRequest;
use crate::app::menu::{Margins, MenuPage};
use crate::app::route::Route;
use crate::app::screen::{Reply, ScreenEvent, Shortcut};
use crate::bot::{LEVELS, can_oppose};
use crate::game::rules::timing::Gravity;
use crate::game::{GameKind, Mode, Seat, SeatSetup};
use crate::gfx::Rect;
use crate::input::{Intent, PadButton, Scancode};
use crate::net::{Client, MemberId, MemberView, Request, Terms};
use crate::replay::Name;
use crate::ui::{Align, Hint, Label, Legend, MenuRow, Painter, RowLook, Text, TextSize, online_words, words};

#[derive(Clone, Copy, PartialEq)]
struct CopyInvitation;

const COMMANDS: Commands<CopyInvitation> = Commands(&[(CopyInvitation, Scancode::C, PadButton::Y)]);

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Item {
    ToMatch,
    Ready,
    Rules,
    Rounds,
    Level,
    Seats,
    Computer,
    Member,
    Handicap,
    Role,
    Settings,
    Leave,
}

pub struct LobbyPage {
    pub connection: Connection,
    /// Whether it lies over a match that is on.
    pub is_over_match: bool,
    /// The host's own last choice, which the hub may not have heard yet.
    chosen: Option<Terms>,
    computer_level: u32,
    picked: Option<MemberId>,
    /// With the row that it is about.
    question: (Confirmation, Option<Item>),
}

impl LobbyPage {
    pub fn new(connection: Connection) -> Self {
        Self {
            connection,
            is_over_match: false,
            chosen: None,
            computer_level: 3,
            picked: None,
            question: Default::default(),
        }
    }

    fn client(&self) -> &Client {
        self.connection.client()
    }

    fn terms(&self) -> Option<&Terms> {
        self.chosen.as_ref().filter(|_| self.client().is_host()).or(self.client().terms())
    }

    fn is_match_on(&self) -> bool {
        self.client().current_match().is_some_and(|state| !state.is_over())
    }

    fn is_watching(&self) -> bool {
        self.client().me().is_some_and(|me| me.is_watching)
    }

    fn is_ready(&self) -> bool {
        self.client().me().is_some_and(|me| me.is_ready)
    }

    fn player_count(&self) -> usize {
        self.client().roster().members.iter().filter(|member| !member.is_watching).count()
    }

    fn has_free_seat(&self) -> bool {
        self.player_count() < self.terms().map_or(Seat::MOST, Terms::most_players)
    }

    /// Whom the host's rows are about: at first the one who came last.
    fn picked(&self) -> Option<&MemberView> {
        let members = &self.client().roster().members;
        members.iter().find(|member| Some(member.id) == self.picked).or(members.last())
    }

    pub fn say_ready(&mut self, context: &Context) {
        self.connection.visit.client.say_ready(context.settings.handling);
    }

    /// The first press asks, and the second agrees.
    fn ask_twice(&mut self, item: Item, question: Text, context: &mut Context) -> bool {
        let (confirmation, asked) = &mut self.question;
        let is_agreed = confirmation.is_asking(&context.feedback) && *asked == Some(item);
        *asked = Some(item);
        if is_agreed {
            confirmation.close(&mut context.feedback)
        } else {
            confirmation.ask(question, context)
        }
        is_agreed
    }

    fn leave(&mut self, context: &mut Context) -> Reply {
        let people = self.client().roster().members.iter().filter(|member| member.who.computer.is_none()).count();
        let question = if self.connection.is_own_room() && people > 1 {
            Text::RoomConfirmClose
        } else if self.client().is_in_match() {
            Text::RoomConfirmGiveUp
        } else {
            return Reply::Back;
        };
        let is_agreed = self.ask_twice(Item::Leave, question, context);
        if is_agreed { Reply::Back } else { Reply::Handled }
    }

    fn change_terms(&mut self, item: Item, step: i32, context: &Context) {
        let Some(Terms { mut kind, mut players }) = self.terms().cloned().filter(|_| self.client().is_host()) else {
            return;
        };
        match item {
            Item::Rules => {
                let rules = cycle(context.rules.all(), &kind.rules, step);
                kind = GameKind { goal: kind.goal, ..GameKind::new(rules, Mode::Versus) };
            }
            Item::Rounds => {
                let mut goals = kind.rules.offered_goals(Mode::Versus);
                goals.sort_unstable();
                kind.goal = cycle(&goals, &kind.goal, step);
            }
            Item::Level => kind.level = cycle(&kind.rules.offered_levels(kind.mode), &kind.level, step),
            _ => {
                let enough = (self.player_count().max(2)..=Seat::MOST).map(Some);
                players = cycle(&Vec::from_iter([None].into_iter().chain(enough)), &players, step);
            }
        }
        let terms = Terms::new(&kind, players);
        self.connection.request(&Request::Terms(Box::new(terms.clone())));
        self.chosen = Some(terms);
    }

    fn add_computer(&mut self, context: &mut Context) {
        if !self.has_free_seat() {
            return context.toast(Text::RoomNoSeat);
        }
        if !self.terms().is_some_and(|terms| can_oppose(&terms.kind.rules)) {
            return context.toast(Text::OpponentHelpOnlyPeople);
        }
        let name = Name::from_text(context.texts.get(words::rival(self.computer_level).name), "CPU");
        self.connection.add_computer(name, self.computer_level);
    }

    fn act_on_member(&mut self, item: Item, row_action: RowAction, context: &mut Context) {
        let Some(MemberView { id, handicap, who, .. }) = self.picked().cloned() else { return };
        self.picked = Some(id);
        match (item, row_action) {
            (Item::Handicap, _) => {
                let rows = handicap.saturating_add_signed(row_action.step()).min(SeatSetup::LARGEST_HANDICAP);
                self.connection.request(&Request::Handicap(id, rows));
            }
            (_, RowAction::Adjust(step)) => {
                let ids: Vec<MemberId> = self.client().roster().members.iter().map(|member| member.id).collect();
                self.picked = Some(cycle(&ids, &id, step));
                self.question.0.close(&mut context.feedback);
            }
            _ if self.client().roster().host == Some(id) => {}
            _ => {
                let is_agreed = who.computer.is_some() || self.ask_twice(item, Text::RoomConfirmRemove, context);
                if is_agreed {
                    self.connection.request(&Request::Remove(id));
                }
            }
        }
    }

    fn change_role(&mut self, context: &mut Context) {
        if self.is_watching() && !self.has_free_seat() {
            return context.toast(Text::RoomNoSeat);
        }
        let is_agreed = !self.client().is_in_match() || self.ask_twice(Item::Role, Text::RoomConfirmGiveUp, context);
        if is_agreed {
            self.connection.request(&Request::Watch(!self.is_watching()));
        }
    }

    /// A code or an address, with the words for it.
    fn invitation(&self) -> Option<(Text, &str)> {
        let invitation = self.connection.invitation.as_ref()?;
        Some(
            invitation
                .code
                .as_deref()
                .map_or((Text::OnlineAddress, &invitation.address), |code| (Text::OnlineCode, code)),
        )
    }

    /// What the room is waiting for.
    fn state_line(&self, context: &Context) -> String {
        let needed = self.terms().map_or(2, Terms::fewest_players).saturating_sub(self.player_count());
        let text = match needed {
            _ if self.client().is_link_down(context.now) => Text::RoomLinkDown,
            _ if self.client().is_playing() => Text::RoomFieldPlaysOn,
            _ if self.is_match_on() => Text::RoomMatchIsOn,
            0 => Text::RoomAwaitsReady,
            _ => return context.texts.fill(Text::RoomAwaitsPlayers, &[&needed]),
        };
        context.texts.get(text).into()
    }

    fn draw_invitation(&self, painter: &mut Painter, mut line: Rect) {
        let name = self.connection.room_name().filter(|_| self.client().roster().is_on_server);
        let Some((label, value)) = self.invitation().or(name.map(|name| (Text::OnlineRoomName, name.as_str()))) else {
            let roster = self.client().roster();
            let host = roster.members.iter().find(|member| Some(member.id) == roster.host);
            let text = host.map_or(String::new(), |host| painter.texts.fill(Text::OnlineRoomOf, &[&host.who.name]));
            return painter.shortened(line, Align::Left, TextSize::LARGE, painter.colors.accent, &text);
        };
        let label = painter.texts.get(label);
        let width = painter.text_width(TextSize::BODY, label) + 16;
        painter.label(line.take_left(width), Align::Left, painter.colors.muted, label);
        let size = painter.size_that_fits(&[TextSize::LARGE, TextSize::STRONG], value, line.width);
        painter.shortened(line, Align::Left, size, painter.colors.accent, value);
    }

    fn terms_row(&self, item: Item, terms: &Terms, context: &Context) -> MenuRow {
        let (texts, kind) = (context.texts, &terms.kind);
        let (name, help, value): (Text, Label, Label) = match item {
            Item::Rules => (Text::ChooseRules, words::rules_help(&kind.rules), words::rules_name(&kind.rules)),
            Item::Rounds => (Text::ChooseRounds, Text::ChooseHelpRounds.into(), kind.goal.to_string().into()),
            Item::Level => (
                Text::ChooseGravity,
                Text::ChooseHelpGravity.into(),
                texts.fill(Text::ValueLevel, &[&kind.level]).into(),
            ),
            _ => {
                let count = terms.players.map_or(Text::RoomAnySeats.into(), |count| count.to_string().into());
                (Text::ChooseSeats, Text::RoomHelpSeats.into(), count)
            }
        };
        let row = MenuRow::new(name);
        if self.client().is_host() {
            row.with_help(help).adjusting(value)
        } else {
            row.with_help(Text::RoomHelpHostOnly).showing(value)
        }
    }
}

impl MenuPage for LobbyPage {
    type Item = Item;
    const WIDTH: i32 = 800;
    const HEIGHT: i32 = 604;
    const ABOVE: i32 = 72;
    const ASIDE: i32 = 320;
    const ROWS_HEIGHT: i32 = 444;

    fn heading(&self) -> Text {
        Text::RoomHeading
    }

    fn items(&self, _context: &Context) -> Vec<Item> {
        let (is_host, terms) = (self.client().is_host(), self.terms().filter(|_| !self.is_match_on()));
        let is_offered = |item: &Item| match item {
            Item::ToMatch => self.is_match_on(),
            Item::Ready => !self.is_watching() && !self.client().is_in_match(),
            Item::Rules | Item::Rounds | Item::Seats => terms.is_some(),
            Item::Level => terms.is_some_and(|terms| !matches!(terms.kind.rules.gravity, Gravity::Fixed { .. })),
            Item::Computer | Item::Member => is_host,
            Item::Handicap => is_host && terms.is_some(),
            Item::Settings => !self.client().is_in_match(),
            Item::Role | Item::Leave => true,
        };
        Item::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    fn row(&self, item: Item, context: &Context) -> MenuRow {
        let texts = context.texts;
        let row = |name: Text, help: Text| MenuRow::new(name).with_help(help);
        match item {
            Item::ToMatch => row(Text::RoomToMatch, Text::RoomHelpToMatch).with_look(RowLook::MainButton),
            Item::Ready if self.is_ready() => {
                row(Text::RoomUnready, Text::RoomHelpUnready).with_look(RowLook::MainButton)
            }
            Item::Ready => row(Text::RoomReady, Text::RoomHelpReady).with_look(RowLook::MainButton),
            Item::Rules | Item::Rounds | Item::Level | Item::Seats => {
                self.terms().map_or_else(MenuRow::default, |terms| self.terms_row(item, terms, context))
            }
            Item::Computer => row(Text::RoomComputer, Text::RoomHelpComputer)
                .adjusting(texts.fill(Text::ValueLevel, &[&self.computer_level])),
            Item::Member => row(Text::RoomMember, Text::RoomHelpMember)
                .adjusting(self.picked().map_or(String::new(), |member| member.who.name.to_string())),
            Item::Handicap => row(Text::ChooseHandicap, Text::RoomHelpHandicap).adjusting(match self.picked() {
                Some(MemberView { handicap: rows @ 1.., .. }) => texts.fill(Text::RoomHandicapRows, &[rows]),
                _ => texts.get(Text::ValueNone).into(),
            }),
            Item::Role => row(Text::RoomRole, Text::RoomHelpRole).adjusting(online_words::role(self.is_watching())),
            Item::Settings => row(Text::TitleSettings, Text::TitleHelpSettings),
            Item::Leave if self.connection.is_own_room() => row(Text::RoomClose, Text::RoomHelpClose),
            Item::Leave => row(Text::RoomLeave, Text::RoomHelpLeave),
        }
    }

    fn act(&mut self, item: Item, row_action: RowAction, context: &mut Context) -> Reply {
        match (item, row_action) {
            (Item::Member | Item::Handicap, _) => self.act_on_member(item, row_action, context),
            (_, RowAction::Erase) => {}
            (Item::Rules | Item::Rounds | Item::Level | Item::Seats, _) => {
                self.change_terms(item, row_action.step(), context)
            }
            (Item::Computer, RowAction::Adjust(step)) => {
                self.computer_level = cycle(&Vec::from_iter(LEVELS), &self.computer_level, step);
            }
            (Item::Role, _) => self.change_role(context),
            (_, RowAction::Adjust(_)) => {}
            (Item::Computer, _) => self.add_computer(context),
            (Item::ToMatch, _) => self.is_over_match = false,
            (Item::Ready, _) if self.is_ready() => self.connection.request(&Request::NotReady),
            (Item::Ready, _) => self.say_ready(context),
            (Item::Settings, _) => {
                // No match may begin while the player is elsewhere.
                self.connection.request(&Request::NotReady);
                return Reply::Open(Route::Settings);
            }
            (Item::Leave, _) => return self.leave(context),
        }
        Reply::Handled
    }

    fn intercept(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        let copies = matches!(event, ScreenEvent::Shortcut(Shortcut::Copy)) || COMMANDS.meant_by(event).is_some();
        match (event, self.invitation()) {
            (_, Some((_, text))) if copies => {
                context.feedback.request(PlatformRequest::Copy(text.into()));
                context.toast(Text::RoomCopied);
            }
            (ScreenEvent::Intent(Intent::Back), _) if self.is_match_on() => self.is_over_match = false,
            (ScreenEvent::Intent(Intent::Back), _) => return self.leave(context),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn hints(&self, selected: Item, legend: Legend) -> Option<Vec<Hint>> {
        let confirm = |label: Text| legend.menu_hint(&[Intent::Confirm], label);
        let mut hints = match selected {
            Item::Computer => vec![legend.change(), confirm(Text::HintAdd)],
            Item::Member => vec![legend.change(), confirm(Text::RoomRemove)],
            Item::Rules | Item::Rounds | Item::Level | Item::Seats if !self.client().is_host() => Vec::new(),
            Item::Rules | Item::Rounds | Item::Level | Item::Seats | Item::Handicap | Item::Role => {
                vec![legend.change()]
            }
            Item::ToMatch | Item::Ready | Item::Settings | Item::Leave => vec![legend.choose()],
        };
        hints.extend(self.invitation().map(|_| COMMANDS.hint(CopyInvitation, Text::HintCopy, legend)));
        hints.push(if self.is_match_on() {
            legend.back()
        } else {
            legend.menu_hint(&[Intent::Back], Text::ShortLeave)
        });
        Some(hints)
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, selected: Option<Item>, context: &Context) {
        let mut above = margins.above.inset(4, 0);
        self.draw_invitation(painter, above.take_top(38));
        let is_urgent = self.client().is_link_down(context.now) || self.client().is_playing();
        let color = if is_urgent { painter.colors.bad } else { painter.colors.text };
        painter.label(above.take_top(Painter::LINE), Align::Left, color, &self.state_line(context));
        let picked = self.picked().filter(|_| matches!(selected, Some(Item::Member | Item::Handicap)));
        let id = |member: &MemberView| member.id;
        members::draw(painter, margins.aside, self.client().roster(), self.client().me().map(id), picked.map(id));
    }
}
