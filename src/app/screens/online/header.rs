//! The two lines above a room's menu: how to get there, and what it is waiting for.

use super::connection::Connection;
use crate::app::context::Context;
use crate::gfx::Rect;
use crate::net::{Client, Terms};
use crate::ui::{Align, Painter, Text, TextSize};

pub const HEIGHT: i32 = 72;

/// The code or the address of a room of one's own, with its label.
pub fn invitation(connection: &Connection) -> Option<(Text, &str)> {
    let invitation = connection.invitation.as_ref()?;
    Some(match &invitation.code {
        Some(code) => (Text::OnlineCode, code),
        None => (Text::OnlineAddress, &invitation.address),
    })
}

pub fn draw(painter: &mut Painter, mut area: Rect, connection: &Connection, context: &Context) {
    let client = connection.client();
    draw_name(painter, area.take_top(38), connection);
    let is_urgent = client.is_link_down(context.now) || client.is_playing();
    let color = if is_urgent { painter.colors.bad } else { painter.colors.text };
    painter.label(area.take_top(Painter::LINE), Align::Left, color, &status_line(client, context));
}

/// How others get in, or else whose room it is.
fn draw_name(painter: &mut Painter, mut line: Rect, connection: &Connection) {
    let roster = connection.client().roster();
    let on_server =
        connection.room_name().filter(|_| roster.is_on_server).map(|name| (Text::OnlineRoomName, name.as_str()));
    let text = if let Some((label, value)) = invitation(connection).or(on_server) {
        let label = painter.texts.get(label);
        let width = painter.text_width(TextSize::BODY, label) + 16;
        painter.label(line.take_left(width), Align::Left, painter.colors.muted, label);
        value.into()
    } else {
        let host = roster.members.iter().find(|member| Some(member.id) == roster.host);
        host.map_or(String::new(), |host| painter.texts.fill(Text::OnlineRoomOf, &[&host.who.name]))
    };
    let size = painter.size_that_fits(&[TextSize::LARGE, TextSize::STRONG], &text, line.width);
    painter.text_with_ellipsis(line, Align::Left, size, painter.colors.accent, &text);
}

fn status_line(client: &Client, context: &Context) -> String {
    let missing = client.terms().map_or(2, Terms::fewest_players).saturating_sub(client.roster().players().count());
    let text = if client.is_link_down(context.now) {
        Text::RoomLinkDown
    } else if client.is_playing() {
        Text::RoomFieldPlaysOn
    } else if client.is_match_on() {
        Text::RoomMatchIsOn
    } else if missing > 0 {
        return context.texts.fill(Text::RoomAwaitsPlayers, &[&missing]);
    } else {
        Text::RoomAwaitsReady
    };
    context.texts.get(text).into()
}
