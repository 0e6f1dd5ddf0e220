//! The menu of the three ways into a room: from a list, by a code, and by an address.

use std::cmp::Ordering;

use strum::VariantArray;

use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::menu::{Margins, MenuPage};
use crate::app::question::Answer;
use crate::app::room_plan::{RoomPlan, RoomWay};
use crate::app::route::Route;
use crate::app::screen::{Reply, ScreenEvent};
use crate::app::screens::menu_rows::tabs;
use crate::net::transport::{Destination, FoundRoom, Network, RoomFinder, parse_relay};
use crate::net::{Terms, VERSION};
use crate::replay::Name;
use crate::scenery::Place;
use crate::settings::OnlineSettings;
use crate::ui::{Align, Label, MenuRow, Painter, RowLook, Text, online_words, places};

/// A code, with room for spaces around its hyphens.
const LONGEST_CODE: usize = 20;

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Tab {
    Nearby,
    Internet,
    Address,
}

impl Tab {
    fn name(self) -> Text {
        match self {
            Self::Nearby => Text::OnlineNearby,
            Self::Internet => Text::OnlineInternet,
            Self::Address => Text::OnlineByAddress,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Tab,
    Name,
    Role,
    Open,
    /// A room that was found nearby, by its index.
    Found(usize),
    Code,
    Relay,
    Address,
    Room,
    Join,
}

pub struct OnlinePage {
    terms: Terms,
    network: Network,
    tab: Tab,
    /// It searches only while the list of nearby rooms is on show.
    finder: Option<RoomFinder>,
    is_watching: bool,
    /// As it was last typed, so that one wrong character can be mended.
    code: String,
    /// The row whose text is being typed.
    asked: Option<Item>,
}

impl OnlinePage {
    pub fn new(terms: Terms, network: Network) -> Self {
        let finder = RoomFinder::start(&network);
        Self { terms, network, tab: Tab::Nearby, finder, is_watching: false, code: String::new(), asked: None }
    }

    fn found(&self) -> impl Iterator<Item = &FoundRoom> {
        self.finder.iter().flat_map(RoomFinder::rooms)
    }

    fn turn_tab(&mut self, step: i32) {
        self.show_tab(cycle(Tab::VARIANTS, &self.tab, step));
    }

    fn show_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.finder = if self.tab == Tab::Nearby { RoomFinder::start(&self.network) } else { None };
    }

    fn enter_room(&self, way: RoomWay) -> Reply {
        let is_watching = self.is_watching && matches!(way, RoomWay::Join { .. });
        Reply::Open(Route::Room(Box::new(RoomPlan { way, name: None, is_watching, terms: self.terms.clone() })))
    }

    fn join(&self, destination: Destination, context: &Context) -> Reply {
        self.enter_room(RoomWay::Join { destination, room: context.settings.online.room.clone() })
    }

    /// Says why, if it is neither an address nor a code.
    fn join_typed(&self, text: &str, context: &mut Context) -> Reply {
        match text.parse::<Destination>() {
            Ok(destination) => return self.join(destination, context),
            Err(cause) if cause.is_mistyped_code() => context.toast(Text::OnlineMistypedCode),
            Err(_) => context.toast(Text::OnlineNotADestination),
        }
        Reply::Handled
    }

    fn ask(&mut self, item: Item, context: &Context) -> Reply {
        let online = &context.settings.online;
        let (heading, text, longest) = match item {
            Item::Name => (Text::OnlineName, online.name.to_string(), Name::LONGEST),
            Item::Room => (Text::OnlineRoomName, online.room.to_string(), Name::LONGEST),
            Item::Code => (Text::OnlineCode, self.code.clone(), LONGEST_CODE),
            Item::Relay => (Text::OnlineRelay, online.relay.clone().unwrap_or_default(), Destination::LONGEST),
            _ => (Text::OnlineAddress, online.address.clone(), Destination::LONGEST),
        };
        self.asked = Some(item);
        Reply::Open(Route::TextEntry { heading, text, longest })
    }

    fn take_answer(&mut self, text: &str, context: &mut Context) -> Reply {
        let online = &mut context.settings.online;
        match self.asked.take() {
            Some(Item::Name) => online.name = Name::from_text(text, OnlineSettings::USUAL_NAME),
            Some(Item::Room) => online.room = Name::from_text(text, OnlineSettings::USUAL_ROOM),
            Some(Item::Relay) => match parse_relay(text) {
                Ok(relay) => online.relay = relay,
                Err(_) => context.toast(Text::OnlineNotARelay),
            },
            Some(Item::Address) => online.address = text.into(),
            Some(Item::Code) if !text.is_empty() => {
                self.code = text.into();
                return self.join_typed(text, context);
            }
            _ => {}
        }
        Reply::Handled
    }

    fn found_row(&self, index: usize, context: &Context) -> MenuRow {
        let Some(room) = self.found().nth(index) else { return MenuRow::default() };
        let row = MenuRow::new(context.texts.fill(Text::OnlineRoomOf, &[&room.host]));
        match room.version.cmp(&Some(VERSION)) {
            Ordering::Equal => row.showing(Text::OnlineJoin).with_help(Text::OnlineHelpFound),
            Ordering::Less => row.showing(Text::OnlineOtherVersion).with_help(Text::TroubleHostIsOlder).flagged(),
            Ordering::Greater => row.showing(Text::OnlineOtherVersion).with_help(Text::TroubleHostIsNewer).flagged(),
        }
    }

    fn explanation(&self, context: &Context) -> Text {
        match self.tab {
            Tab::Nearby if self.finder.is_none() => Text::OnlineAboutNoSearch,
            Tab::Nearby if self.found().next().is_none() => Text::OnlineAboutSearching,
            Tab::Nearby => Text::OnlineAboutFound,
            Tab::Internet if context.settings.online.relay.is_some() => Text::OnlineAboutOwnRelay,
            Tab::Internet => Text::OnlineAboutInternet,
            Tab::Address => Text::OnlineAboutAddress,
        }
    }
}

impl MenuPage for OnlinePage {
    type Item = Item;
    const WIDTH: i32 = 680;
    const HEIGHT: i32 = 440;
    const ABOVE: i32 = 3 * Painter::LINE + 12;

    fn heading(&self) -> Text {
        Text::OnlineHeading
    }

    fn items(&self, _context: &Context) -> Vec<Item> {
        let of_tab = match self.tab {
            Tab::Nearby => [Item::Open].into_iter().chain((0..self.found().count()).map(Item::Found)).collect(),
            Tab::Internet => vec![Item::Open, Item::Code, Item::Relay],
            Tab::Address => vec![Item::Address, Item::Room, Item::Join],
        };
        [vec![Item::Tab, Item::Name, Item::Role], of_tab].concat()
    }

    fn row(&self, item: Item, context: &Context) -> MenuRow {
        let online = &context.settings.online;
        match item {
            Item::Tab => MenuRow::explained(Text::OnlineWay, Text::OnlineHelpWay).choosing(tabs(
                Tab::VARIANTS,
                self.tab,
                Tab::name,
            )),
            Item::Name => MenuRow::explained(Text::OnlineName, Text::OnlineHelpName).showing(online.name.to_string()),
            Item::Role => MenuRow::explained(Text::OnlineRole, Text::OnlineHelpRole)
                .adjusting(online_words::role(self.is_watching)),
            Item::Open => {
                let help = if self.tab == Tab::Internet { Text::OnlineHelpOpenWithCode } else { Text::OnlineHelpOpen };
                MenuRow::explained(Text::OnlineOpen, help).with_look(RowLook::MainButton)
            }
            Item::Found(index) => self.found_row(index, context),
            Item::Code => {
                MenuRow::explained(Text::OnlineJoinByCode, Text::OnlineHelpCode).with_look(RowLook::MainButton)
            }
            Item::Relay => MenuRow::explained(Text::OnlineRelay, Text::OnlineHelpRelay)
                .showing(online.relay.clone().map_or(Text::OnlinePublicRelays.into(), Label::from)),
            Item::Address => {
                MenuRow::explained(Text::OnlineAddress, Text::OnlineHelpAddress).showing(online.address.clone())
            }
            Item::Room => {
                MenuRow::explained(Text::OnlineRoomName, Text::OnlineHelpRoomName).showing(online.room.to_string())
            }
            Item::Join => MenuRow::explained(Text::OnlineJoin, Text::OnlineHelpJoin).with_look(RowLook::MainButton),
        }
    }

    fn act(&mut self, item: Item, row_action: RowAction, context: &mut Context) -> Reply {
        let address = context.settings.online.address.clone();
        match (item, row_action) {
            (_, RowAction::Erase) => {}
            (Item::Tab, _) => self.turn_tab(row_action.step()),
            (Item::Role, _) => self.is_watching = !self.is_watching,
            (_, RowAction::Adjust(_)) => {}
            (Item::Open, _) => {
                return self.enter_room(RoomWay::Host { address: None, has_code: self.tab == Tab::Internet });
            }
            (Item::Found(index), _) => {
                if let Some(room) = self.found().nth(index) {
                    return self.join(room.destination.clone(), context);
                }
            }
            (Item::Join, _) if !address.is_empty() => return self.join_typed(&address, context),
            (Item::Join, _) => return self.ask(Item::Address, context),
            (Item::Name | Item::Code | Item::Relay | Item::Address | Item::Room, _) => return self.ask(item, context),
        }
        Reply::Handled
    }

    fn turn_page(&mut self, _selected: Item, step: i32) -> Reply {
        self.turn_tab(step);
        Reply::Handled
    }

    /// A paste joins at once. But a code contacts relays, so it first leads to the tab that says so.
    fn intercept(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match event {
            ScreenEvent::TimePassed => self.finder.iter_mut().for_each(RoomFinder::update),
            ScreenEvent::Pasted(text)
                if self.tab != Tab::Internet && matches!(text.parse(), Ok(Destination::Code(_))) =>
            {
                self.show_tab(Tab::Internet);
                self.code = text.trim().into();
            }
            ScreenEvent::Pasted(text) => return self.join_typed(text, context),
            ScreenEvent::Answered(Answer::Text(text)) => return self.take_answer(text, context),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, _selected: Option<Item>, context: &Context) {
        let text = context.texts.get(self.explanation(context));
        painter.paragraph(margins.above.inset(4, 0), Align::Left, painter.colors.text, text);
    }

    fn place(&self, _context: &Context) -> Place {
        places::of_opponent(None)
    }
}
