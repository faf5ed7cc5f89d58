//! The bar that shows where in the run, or in a search, the picture is.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::text::draw_lines;
use super::{Ink, Scene, Study};
use crate::explain::Inside;

const START: &str = "0 ";

/// The bar's place and range, for drawing it and for clicks on it.
#[derive(Clone, Debug)]
pub struct Bar {
    pub area: Rect,
    now: u64,
    last: u64,
    label: String,
}

impl Bar {
    /// None on a heat map, and where the length of the run would give an answer away.
    pub fn of(scene: &Scene, row: Rect) -> Option<Self> {
        let snapshot = scene.snapshot?;
        let (now, last, label) = match (scene.study, snapshot.extent) {
            (Study::Predict(_) | Study::Heat(_), _) => return None,
            (Study::Inside { done, .. }, _) => {
                let Inside { steps, unit, .. } = scene.pane(scene.focus)?.inside()?;
                (done as u64, *steps as u64, format!(" {steps} {unit}"))
            }
            (_, Some(extent)) => {
                (snapshot.tick.into(), extent.last.into(), format!(" {}", extent.last))
            }
            (_, None) => {
                (snapshot.tick.into(), snapshot.reach.into(), format!(" {}+", snapshot.reach))
            }
        };
        let label = match (scene.study, snapshot.divergence, snapshot.extent) {
            (Study::Watch, Some(tick), _) if row.width > 60 => {
                format!("{label}  ◆ first differ at tick {tick}")
            }
            (Study::Watch, None, Some(_)) if snapshot.panes.len() > 1 => {
                format!("{label}  never differ")
            }
            _ => label,
        };
        let width = row
            .width
            .checked_sub((START.len() + label.chars().count()) as u16)
            .filter(|&width| width > 1)?;
        Some(Self { area: Rect { x: row.x + START.len() as u16, width, ..row }, now, last, label })
    }

    /// The tick, or the step of a search, under that column of the screen.
    pub fn value_at(&self, column: u16) -> u64 {
        let gaps = u64::from(self.area.width - 1);
        let along = u64::from(column.saturating_sub(self.area.x)).min(gaps);
        (along * self.last + gaps / 2) / gaps
    }

    fn column_of(&self, value: u64) -> usize {
        let gaps = u64::from(self.area.width - 1);
        (value.min(self.last) * gaps + self.last / 2).checked_div(self.last).unwrap_or(gaps)
            as usize
    }
}

pub fn draw(scene: &Scene, row: Rect, buf: &mut Buffer) {
    let look = scene.look;
    let Some(bar) = Bar::of(scene, row) else { return };
    let now = bar.column_of(bar.now);
    let plain = |column| if column < now { ("━", Ink::Accent) } else { ("─", Ink::Border) };
    let mut cells: Vec<_> = (0..usize::from(bar.area.width)).map(plain).collect();

    if let (Study::Watch, Some(pane)) = (scene.study, scene.pane(scene.focus)) {
        let record = &pane.timeline.read().record;
        // Where there are too many changes of state to tell apart, marking them says nothing.
        if record.changes.len() < cells.len() / 3 {
            let between_ends = record
                .changes
                .iter()
                .map(|&tick| u64::from(tick))
                .filter(|tick| (1..bar.last).contains(tick));
            for column in between_ends.map(|tick| bar.column_of(tick)) {
                cells[column] = if column < now { ("┿", Ink::Accent) } else { ("┼", Ink::Dim) };
            }
        }
        if let Some(tick) = scene.snapshot.and_then(|snapshot| snapshot.divergence) {
            cells[bar.column_of(tick.into())] = ("◆", Ink::Node);
        }
    }
    cells[now] = ("●", Ink::Text);

    let mut line = Line::from(Span::styled(START, look.text(Ink::Dim)));
    line.extend(cells.into_iter().map(|(glyph, ink)| Span::styled(glyph, look.text(ink))));
    line.push_span(Span::styled(bar.label, look.text(Ink::Dim)));
    draw_lines([&line], row, buf);
}
