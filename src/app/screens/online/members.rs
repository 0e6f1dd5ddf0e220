//! The list of who is in a room.

use crate::gfx::{Color, Rect};
use crate::net::{MemberId, MemberView, Roster};
use crate::ui::{Align, Painter, Text, TextSize};

const TILE_HEIGHT: i32 = 60;
/// Above this a ping is shown as poor.
const FAIR_PING_MS: u16 = 230;

/// Players come before spectators. Where room is short each gets one line, and then the last are only counted.
pub fn draw(painter: &mut Painter, mut area: Rect, roster: &Roster, me: Option<MemberId>, picked: Option<MemberId>) {
    let mut members: Vec<&MemberView> = roster.members.iter().collect();
    members.sort_by_key(|member| member.is_watching);
    let height = if members.len() as i32 * TILE_HEIGHT <= area.height { TILE_HEIGHT } else { Painter::LINE + 8 };
    let room = (area.height / height).max(1) as usize;
    let shown = if members.len() > room { room - 1 } else { members.len() };
    for member in &members[..shown] {
        let tile = area.take_top(height).inset(0, 2);
        let (colors, is_picked) = (painter.colors, Some(member.id) == picked);
        painter.outline(tile, 2, if is_picked { colors.accent } else { colors.panel });
        draw_member(painter, tile.inset(10, 2), member, Some(member.id) == roster.host, Some(member.id) == me);
    }
    if shown < members.len() {
        let text = painter.texts.fill(Text::RoomMore, &[&(members.len() - shown)]);
        painter.label(area.take_top(height).inset(10, 0), Align::Left, painter.colors.muted, &text);
    }
}

fn readiness(member: &MemberView, painter: &Painter) -> (Text, Color) {
    match member {
        MemberView { is_away: true, .. } => (Text::RoomAway, painter.colors.bad),
        MemberView { is_watching: true, .. } => (Text::RoomWatching, painter.colors.muted),
        MemberView { is_ready: true, .. } => (Text::RoomIsReady, painter.colors.good),
        _ => (Text::RoomNotReady, painter.colors.muted),
    }
}

/// Unlike `listing::at_right`, it never shortens the text and leaves a smaller gap: here the name gives way.
fn label_at_right(painter: &mut Painter, line: &mut Rect, color: Color, text: &str) {
    let width = painter.text_width(TextSize::BODY, text) + 8;
    painter.label(line.take_right(width), Align::Right, color, text);
}

fn draw_member(painter: &mut Painter, mut area: Rect, member: &MemberView, is_host: bool, is_me: bool) {
    let (colors, texts) = (painter.colors, painter.texts);
    let mut line = area.take_top(Painter::LINE);
    let (readiness, color) = readiness(member, painter);
    // A computer runs on the host's machine, so its level says more than its ping.
    let ping = match member.who.computer {
        Some(level) => texts.fill(Text::RoomComputerLevel, &[&level]),
        None => texts.fill(Text::RoomPing, &[&member.ping_ms]),
    };
    let ping_color = if member.ping_ms > FAIR_PING_MS { colors.bad } else { colors.muted };
    if area.height >= Painter::LINE {
        label_at_right(painter, &mut area, ping_color, &ping);
        if member.handicap > 0 {
            label_at_right(painter, &mut line, colors.muted, &texts.fill(Text::RoomHandicapRows, &[&member.handicap]));
        }
        painter.label(area, Align::Left, color, texts.get(readiness));
    } else {
        label_at_right(painter, &mut line, ping_color, &ping);
        label_at_right(painter, &mut line, color, texts.get(readiness));
    }
    if is_host {
        painter.label(line.take_left(24), Align::Left, colors.accent, "★");
    }
    let name_color = if is_me { colors.accent } else { colors.text };
    painter.text_with_ellipsis(line, Align::Left, TextSize::BODY, name_color, member.who.name.as_str());
}
