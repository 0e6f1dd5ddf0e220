//! A room's menu: who is there, and what is played. A match that is on goes on behind it.

use super::connection::Connection;
use super::term::Term;
use super::{header, members};
use crate::app::commands::Commands;
use crate::app::confirmation::Confirmation;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::feedback::Request as PlatformRequest;
use crate::app::menu::{Margins, MenuPage};
use crate::app::route::Route;
use crate::app::screen::{Reply, ScreenEvent, Shortcut};
use crate::bot::LEVELS;
use crate::game::{Seat, SeatSetup};
use crate::input::{Intent, PadButton, Scancode};
use crate::net::{Client, MemberId, MemberView, Request, Terms};
use crate::replay::Name;
use crate::ui::{Hint, Legend, MenuRow, Painter, RowLook, Text, online_words, words};

#[derive(Clone, Copy, PartialEq)]
struct CopyInvitation;

const COMMANDS: Commands<CopyInvitation> = Commands(&[(CopyInvitation, Scancode::C, PadButton::Y)]);

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    ToMatch,
    Ready,
    Term(Term),
    Computer,
    Member,
    Handicap,
    Role,
    Settings,
    Leave,
}

pub struct LobbyPage {
    pub connection: Connection,
    /// Whether the player has opened this menu during a match.
    pub covers_match: bool,
    /// The host's own last choice, which the hub may not have heard yet.
    chosen_terms: Option<Terms>,
    computer_level: u32,
    /// The member that the host's rows are about.
    picked: Option<MemberId>,
    confirmation: Confirmation,
    /// The row that the confirmation is about.
    confirming: Option<Item>,
}

impl LobbyPage {
    pub fn new(connection: Connection) -> Self {
        Self {
            connection,
            covers_match: false,
            chosen_terms: None,
            computer_level: 3,
            picked: None,
            confirmation: Confirmation::default(),
            confirming: None,
        }
    }

    fn client(&self) -> &Client {
        self.connection.client()
    }

    fn terms(&self) -> Option<&Terms> {
        self.chosen_terms.as_ref().filter(|_| self.client().is_host()).or(self.client().terms())
    }

    fn is_watching(&self) -> bool {
        self.client().me().is_some_and(|me| me.is_watching)
    }

    fn is_ready(&self) -> bool {
        self.client().me().is_some_and(|me| me.is_ready)
    }

    fn has_free_seat(&self) -> bool {
        self.client().roster().players().count() < self.terms().map_or(Seat::MOST, Terms::most_players)
    }

    /// Until the host picks one, it is the member who came last.
    fn picked(&self) -> Option<&MemberView> {
        let members = &self.client().roster().members;
        members.iter().find(|member| Some(member.id) == self.picked).or(members.last())
    }

    pub fn say_ready(&mut self, context: &Context) {
        self.connection.visit.client.say_ready(context.settings.handling);
    }

    /// Only a second press on the same row agrees.
    fn confirm_twice(&mut self, item: Item, question: Text, context: &mut Context) -> bool {
        if self.confirming != Some(item) {
            self.confirmation.close(&mut context.feedback);
        }
        self.confirming = Some(item);
        self.confirmation.confirm_twice(question, context)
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
        let is_agreed = self.confirm_twice(Item::Leave, question, context);
        if is_agreed { Reply::Back } else { Reply::Handled }
    }

    fn change_terms(&mut self, term: Term, step: i32, context: &Context) {
        let Some(terms) = self.terms().filter(|_| self.client().is_host()) else { return };
        let terms = term.stepped(terms, step, self.client().roster().players().count(), context);
        self.connection.request(&Request::Terms(Box::new(terms.clone())));
        self.chosen_terms = Some(terms);
    }

    fn add_computer(&mut self, context: &mut Context) {
        if !self.has_free_seat() {
            return context.toast(Text::RoomNoSeat);
        }
        let name = Name::from_text(context.texts.get(words::computer_opponent(self.computer_level).name), "CPU");
        self.connection.add_computer(name, self.computer_level);
    }

    fn act_on_member(&mut self, item: Item, row_action: RowAction, context: &mut Context) {
        let Some(MemberView { id, handicap, .. }) = self.picked().cloned() else { return };
        self.picked = Some(id);
        match (item, row_action) {
            (Item::Handicap, _) => {
                let rows = handicap.saturating_add_signed(row_action.step()).min(SeatSetup::LARGEST_HANDICAP);
                self.connection.request(&Request::Handicap(id, rows));
            }
            (_, RowAction::Adjust(step)) => {
                let ids: Vec<MemberId> = self.client().roster().members.iter().map(|member| member.id).collect();
                self.picked = Some(cycle(&ids, &id, step));
                self.confirmation.close(&mut context.feedback);
            }
            _ if self.client().roster().host == Some(id) => {}
            _ => {
                let is_agreed = self.confirm_twice(item, Text::RoomConfirmRemove, context);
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
        if self.client().is_in_match() {
            let is_agreed = self.confirm_twice(Item::Role, Text::RoomConfirmGiveUp, context);
            if !is_agreed {
                return;
            }
        }
        self.connection.request(&Request::Watch(!self.is_watching()));
    }
}

impl MenuPage for LobbyPage {
    type Item = Item;
    const WIDTH: i32 = 800;
    const HEIGHT: i32 = 604;
    const ABOVE: i32 = header::HEIGHT;
    const ASIDE: i32 = 320;
    const ROWS_HEIGHT: i32 = 444;

    fn heading(&self) -> Text {
        Text::RoomHeading
    }

    fn items(&self, _context: &Context) -> Vec<Item> {
        let client = self.client();
        let may_say_ready =
            if self.is_watching() { client.is_host() && !client.is_match_on() } else { !client.is_in_match() };
        let shown_terms = if client.is_match_on() { None } else { self.terms() };
        let mut items = Vec::new();
        if client.is_match_on() {
            items.push(Item::ToMatch);
        }
        if may_say_ready {
            items.push(Item::Ready);
        }
        if let Some(terms) = shown_terms {
            items.extend(Term::all_of(terms).map(Item::Term));
        }
        if client.is_host() {
            items.extend([Item::Computer, Item::Member]);
            if shown_terms.is_some() {
                items.push(Item::Handicap);
            }
        }
        items.push(Item::Role);
        if !client.is_in_match() {
            items.push(Item::Settings);
        }
        items.push(Item::Leave);
        items
    }

    fn row(&self, item: Item, context: &Context) -> MenuRow {
        let texts = context.texts;
        match item {
            Item::ToMatch => {
                MenuRow::explained(Text::RoomToMatch, Text::RoomHelpToMatch).with_look(RowLook::MainButton)
            }
            Item::Ready if self.is_ready() => {
                MenuRow::explained(Text::RoomUnready, Text::RoomHelpUnready).with_look(RowLook::MainButton)
            }
            Item::Ready => MenuRow::explained(Text::RoomReady, Text::RoomHelpReady).with_look(RowLook::MainButton),
            Item::Term(term) => {
                self.terms().map_or_else(MenuRow::default, |terms| term.row(terms, self.client().is_host(), texts))
            }
            Item::Computer => MenuRow::explained(Text::RoomComputer, Text::RoomHelpComputer)
                .adjusting(texts.fill(Text::ValueLevel, &[&self.computer_level])),
            Item::Member => MenuRow::explained(Text::RoomMember, Text::RoomHelpMember)
                .adjusting(self.picked().map_or(String::new(), |member| member.who.name.to_string())),
            Item::Handicap => {
                MenuRow::explained(Text::ChooseHandicap, Text::RoomHelpHandicap).adjusting(match self.picked() {
                    Some(MemberView { handicap: rows @ 1.., .. }) => texts.fill(Text::RoomHandicapRows, &[rows]),
                    _ => texts.get(Text::ValueNone).into(),
                })
            }
            Item::Role => {
                MenuRow::explained(Text::RoomRole, Text::RoomHelpRole).adjusting(online_words::role(self.is_watching()))
            }
            Item::Settings => MenuRow::explained(Text::TitleSettings, Text::TitleHelpSettings),
            Item::Leave if self.connection.is_own_room() => MenuRow::explained(Text::RoomClose, Text::RoomHelpClose),
            Item::Leave => MenuRow::explained(Text::RoomLeave, Text::RoomHelpLeave),
        }
    }

    fn act(&mut self, item: Item, row_action: RowAction, context: &mut Context) -> Reply {
        match (item, row_action) {
            (Item::Member | Item::Handicap, _) => self.act_on_member(item, row_action, context),
            (_, RowAction::Erase) => {}
            (Item::Term(term), _) => self.change_terms(term, row_action.step(), context),
            (Item::Computer, RowAction::Adjust(step)) => {
                self.computer_level = cycle(&Vec::from_iter(LEVELS), &self.computer_level, step);
            }
            (Item::Role, _) => self.change_role(context),
            (_, RowAction::Adjust(_)) => {}
            (Item::Computer, _) => self.add_computer(context),
            (Item::ToMatch, _) => self.covers_match = false,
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
        match (event, header::invitation(&self.connection)) {
            (_, Some((_, text))) if copies => {
                context.feedback.request(PlatformRequest::Copy(text.into()));
                context.toast(Text::RoomCopied);
            }
            (ScreenEvent::Intent(Intent::Back), _) if self.client().is_match_on() => self.covers_match = false,
            (ScreenEvent::Intent(Intent::Back), _) => return self.leave(context),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn hints(&self, selected: Item, legend: Legend) -> Option<Vec<Hint>> {
        let confirm = |label: Text| legend.menu_hint(&[Intent::Confirm], label);
        let mut hints = match selected {
            Item::Computer => vec![legend.change(), confirm(Text::HintAdd)],
            Item::Member if self.picked().map(|member| member.id) == self.client().roster().host => {
                vec![legend.change()]
            }
            Item::Member => vec![legend.change(), confirm(Text::RoomRemove)],
            Item::Term(_) if !self.client().is_host() => Vec::new(),
            Item::Term(_) | Item::Handicap | Item::Role => vec![legend.change()],
            Item::ToMatch | Item::Ready | Item::Settings | Item::Leave => vec![legend.choose()],
        };
        if self.connection.invitation.is_some() {
            hints.push(COMMANDS.hint(CopyInvitation, Text::HintCopy, legend));
        }
        hints.push(if self.client().is_match_on() {
            legend.back()
        } else {
            legend.menu_hint(&[Intent::Back], Text::ShortLeave)
        });
        Some(hints)
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, selected: Option<Item>, context: &Context) {
        header::draw(painter, margins.above.inset(4, 0), &self.connection, context);
        let picked = self.picked().filter(|_| matches!(selected, Some(Item::Member | Item::Handicap)));
        let id = |member: &MemberView| member.id;
        members::draw(painter, margins.aside, self.client().roster(), self.client().me().map(id), picked.map(id));
    }
}
