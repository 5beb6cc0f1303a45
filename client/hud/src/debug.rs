//! The debug overlay: lines of figures, and a graph of the link.

use super::sheet::Sheet;
use crate::text::MapFont;
use cub3d_render::{Rect, palette};

/// A bar of full height stands for this delay, or more.
const GRAPH_RANGE_MS: f32 = 120.0;

/// One snapshot, received or not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NetSample {
    /// The bar's height.
    pub delay_ms: f32,
    /// A full red bar.
    pub lost: bool,
    /// It changed the predicted position: an amber bar.
    pub corrected: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct DebugOverlay<'a> {
    pub lines: &'a [String],
    /// Oldest first. The last `GRAPH_SAMPLES` are shown.
    pub graph: &'a [NetSample],
}

impl DebugOverlay<'_> {
    pub const GRAPH_SAMPLES: usize = 90;

    pub(super) fn draw(&self, sheet: &mut Sheet, font: Option<MapFont>) {
        if self.lines.is_empty() && self.graph.is_empty() {
            return;
        }
        let (style, padding, bar) = (sheet.style(7, palette::TEXT), sheet.px(5), sheet.px(2));
        let graph_height = if self.graph.is_empty() { 0 } else { sheet.px(26) };
        let graph_width = bar * Self::GRAPH_SAMPLES as i32;
        let widths = self.lines.iter().map(|line| sheet.width_in(font, line, style.size));
        let width = widths.fold(graph_width, i32::max).min(sheet.bounds.width);
        let text_height = style.line_height() * self.lines.len() as i32;
        let inner = Rect::new(2 * padding, 2 * padding, width, text_height + graph_height);
        sheet.canvas.fill(inner.inset(-padding), palette::PANEL);
        for (row, line) in (0..).zip(self.lines) {
            sheet.text_in(font, (inner.x, inner.y + row * style.line_height()), line, style);
        }

        let samples = &self.graph[self.graph.len().saturating_sub(Self::GRAPH_SAMPLES)..];
        for (index, sample) in (0..).zip(samples) {
            let share = (sample.delay_ms / GRAPH_RANGE_MS).min(1.0);
            let (share, colour) = match sample {
                NetSample { lost: true, .. } => (1.0, palette::DANGER),
                NetSample { corrected: true, .. } => (share, palette::WARNING),
                _ => (share, palette::ACCENT),
            };
            let height = ((share * graph_height as f32) as i32).max(bar);
            let (x, y) = (inner.x + index * bar, inner.bottom() - height);
            sheet.canvas.fill(Rect::new(x, y, (bar - 1).max(1), height), colour);
        }
    }
}
