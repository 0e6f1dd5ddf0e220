//! How a review looks: the played board and the plan's, with the words beside them or, in a narrow window, above.

use crate::coach::{Finding, Review, Topic};
use crate::game::Setup;
use crate::gfx::Rect;
use crate::input::Intent;
use crate::ui::play::diagram::Diagram;
use crate::ui::{Align, Legend, Painter, Text, TextSize, chart, coach_words, learn_words, listing};

const MOST_BARS: usize = 100;
const LINE: i32 = Painter::LINE;
const GAP: i32 = 12;

pub struct ReviewView<'a> {
    pub review: &'a Review,
    pub setup: &'a Setup,
    /// The finding on show, and the step of its plan.
    pub shown: usize,
    pub step: usize,
    pub legend: Legend<'a>,
}

impl ReviewView<'_> {
    pub fn draw(&self, painter: &mut Painter, mut area: Rect) {
        let Some(finding) = self.review.findings.get(self.shown) else {
            self.draw_chart(painter, area.take_top(110));
            let praise = painter.texts.get(Text::ReviewFlawless);
            return painter.label(area.centred(area.width, LINE), Align::Centre, painter.colors.good, praise);
        };
        let is_upright = area.width < area.height;
        let mut words = if is_upright { area } else { area.take_right((area.width * 3 / 8).max(400)) };
        let is_tall = !is_upright && words.height >= 540;
        self.draw_chart(painter, words.take_top(if is_tall { 84 } else { 56 }));
        if self.review.is_race {
            let text = coach_words::time_lost(self.review, painter.texts);
            words = painter.paragraph(words, Align::Left, painter.colors.muted, &text);
        }
        words.take_top(if is_tall { GAP } else { 4 });
        words = self.draw_finding(painter, finding, words);
        self.draw_steps(painter, finding, &mut words, is_upright);
        self.draw_boards(painter, finding, if is_upright { words } else { area.inset(GAP / 2, 0).moved(-GAP / 2, 0) });
    }

    fn draw_chart(&self, painter: &mut Painter, area: Rect) {
        let costs = self.review.costs();
        let per_bar = costs.len().div_ceil(MOST_BARS).max(1);
        let bars: Vec<f32> = costs.chunks(per_bar).map(|costs| costs.iter().copied().fold(0.0, f32::max)).collect();
        let mistakes = self.review.moves.iter().filter(|graded| graded.grade.fault().is_some()).count();
        let (name, summary) = if self.review.is_race {
            (Text::ReviewTime, painter.texts.fill(Text::ReviewSummary, &[&self.review.clean_percent()]))
        } else {
            (Text::ReviewLoss, painter.texts.fill(Text::ReviewCount, &[&mistakes]))
        };
        let marked = self.review.findings.get(self.shown).map(|finding| finding.index / per_bar);
        chart::bars(painter, area, &bars, [painter.texts.get(name), &summary], marked);
    }

    /// Returns the room under it.
    fn draw_finding(&self, painter: &mut Painter, finding: &Finding, mut area: Rect) -> Rect {
        let (texts, colors) = (painter.texts, painter.colors);
        let mut line = area.take_top(LINE + 6);
        let is_match = self.setup.mode().is_match();
        let names_round = is_match && finding.downfall.is_none();
        let text = if names_round { Text::ReviewRound } else { Text::ReviewMistake };
        let count = texts.fill(text, &[&(self.shown + 1), &self.review.findings.len(), &(finding.round + 1)]);
        listing::at_right(painter, &mut line, colors.muted, &count);
        let title = coach_words::title(finding, is_match, texts);
        let size = painter.size_that_fits(&[TextSize::STRONG], &title, line.width);
        painter.text(line, Align::Left, size, colors.accent, &title);
        for (text, color) in coach_words::explanation(finding, is_match, texts).iter().zip([colors.text, colors.good]) {
            area = painter.paragraph(area, Align::Left, color, &learn_words::with_keys(text, self.legend));
            area.take_top(4);
        }
        area
    }

    /// Lists the plan's steps, or only the one on show if they do not all fit.
    fn draw_steps(&self, painter: &mut Painter, finding: &Finding, area: &mut Rect, is_upright: bool) {
        let (texts, colors) = (painter.texts, painter.colors);
        if matches!(finding.topic, Topic::Keys(_)) || area.height < LINE {
            return;
        }
        let lists_all = !is_upright && area.height >= GAP + (1 + finding.plan.len() as i32) * LINE;
        if lists_all {
            area.take_top(GAP);
            painter.label(area.take_top(LINE), Align::Left, colors.muted, texts.get(Text::ReviewPlan));
        }
        for (index, step) in finding.plan.iter().enumerate().filter(|&(index, _)| lists_all || index == self.step) {
            let line = area.take_top(LINE);
            let color = if index == self.step { colors.accent } else { colors.text };
            painter.label(line, Align::Left, color, &format!("{}. {}", index + 1, coach_words::step(step, texts)));
            painter.hotspot(line, Intent::Pick(index));
        }
    }

    /// The played board with its caption, and then the plan's, unless only the keys were at fault.
    fn diagrams<'a>(&'a self, painter: &Painter, finding: &'a Finding) -> Vec<(Diagram<'a>, String)> {
        let (texts, colors) = (painter.texts, painter.colors);
        let rules = self.setup.rules();
        let tops = finding.plan.iter().chain([&finding.played]).map(|step| i32::from(step.lock.piece.top()));
        let played = Diagram {
            step: &finding.played,
            rows: tops.fold(rules.field.rows as i32, i32::max) + 1,
            rules,
            color: colors.bad,
            marked: &finding.marked,
        };
        let mut diagrams = vec![(played, texts.fill(Text::ReviewPiece, &[&(finding.number + 1)]))];
        let caption = match finding.topic {
            Topic::Keys(_) => return diagrams,
            Topic::Mistake(_) | Topic::SmallFlaws { .. } => Text::ReviewBetter,
            _ => Text::ReviewOneWay,
        };
        let planned = Diagram { step: &finding.plan[self.step], color: colors.good, marked: &[], ..played };
        diagrams.push((planned, texts.fill(caption, &[&(self.step + 1), &finding.plan.len()])));
        diagrams
    }

    fn draw_boards(&self, painter: &mut Painter, finding: &Finding, mut area: Rect) {
        let diagrams = self.diagrams(painter, finding);
        let captions = area.take_top(LINE + 4);
        // A lone board stands in the middle.
        let shift = if diagrams.len() == 1 { area.width / 4 } else { 0 };
        let halves = area.inset(0, 4).columns(2, GAP).map(|half| half.moved(shift, 0));
        let placed: Vec<_> = diagrams.into_iter().zip(halves).collect();
        // The captions come first, because a diagram opens a panel of its own.
        for ((diagram, caption), half) in &placed {
            let left = diagram.field(*half).x;
            let line = Rect { x: left, width: half.right() - left, ..captions };
            painter.label(line, Align::Left, diagram.color, caption);
        }
        for ((diagram, _), half) in &placed {
            diagram.draw_pieces(painter, *half);
        }
        for ((diagram, _), half) in &placed {
            diagram.draw_field(painter, *half);
        }
    }
}
