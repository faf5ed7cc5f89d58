//! Fitting sections of text into a panel of any shape: in columns if it is wide, and with the least
//! important left out if it is small.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::view::text::{cut, draw_lines, wrap};
use crate::view::{Ink, Look};

const NARROWEST_COLUMN: u16 = 34;
const GUTTER: u16 = 3;
const FEWEST_ROWS_FOR_HEADINGS: u16 = 8;

/// The order in which sections are given room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Weights,
    Reason,
    Evidence,
    Rules,
    Facts,
}

pub struct Flow {
    pub look: Look,
    area: Rect,
    columns: u16,
    sections: Vec<Section>,
}

struct Section {
    rank: Rank,
    heading: String,
    lines: Vec<Line<'static>>,
    /// With room for fewer lines than this, it is left out.
    least: usize,
    /// How many lines it has been given.
    shown: usize,
}

impl Flow {
    pub fn new(area: Rect, look: Look) -> Self {
        let columns = ((area.width + GUTTER) / (NARROWEST_COLUMN + GUTTER)).clamp(1, 3);
        Self { look, area, columns, sections: Vec::new() }
    }

    /// The width of a column.
    pub const fn width(&self) -> u16 {
        (self.area.width - GUTTER * (self.columns - 1)) / self.columns
    }

    /// The rows that a section can count on, if others take `taken` of the same column.
    pub fn rows_beside(&self, taken: usize) -> usize {
        usize::from(self.area.height).saturating_sub(if self.columns > 1 { 2 } else { taken })
    }

    /// A section that is shown whole or not at all.
    pub fn whole(&mut self, rank: Rank, heading: &str, lines: Vec<Line<'static>>) {
        self.sections.push(Section {
            rank,
            heading: heading.into(),
            least: lines.len(),
            lines,
            shown: 0,
        });
    }

    /// A section whose last lines may be left out.
    pub fn list(&mut self, rank: Rank, heading: &str, lines: Vec<Line<'static>>) {
        self.sections.push(Section { rank, heading: heading.into(), least: 1, lines, shown: 0 });
    }

    /// The paragraph at the top. It is padded, so that what is under it stays put from tick to tick.
    pub fn reason(&mut self, text: &str, style: Style) {
        let mut lines = wrap(text, self.width(), style);
        let usual = 110_usize.div_ceil(self.width().max(1).into());
        lines.resize(lines.len().max(usual), Line::default());
        self.list(Rank::Reason, "", lines);
    }

    pub fn fit(mut self) -> Fitted {
        let mut order: Vec<usize> = (0..self.sections.len()).collect();
        order.sort_by_key(|&index| self.sections[index].rank);
        for index in order {
            let Section { least, ref lines, .. } = self.sections[index];
            for shown in (least..=lines.len()).rev().chain([0]) {
                self.sections[index].shown = shown;
                if self.places(0).is_some() {
                    break;
                }
            }
        }
        let places = self.places(1).or_else(|| self.places(0)).unwrap_or_default();
        Fitted { flow: self, places }
    }

    fn has_heading(&self, section: &Section) -> bool {
        !section.heading.is_empty() && self.area.height >= FEWEST_ROWS_FOR_HEADINGS
    }

    /// Where each section that is shown goes, with `gap` rows between them; none if they don't fit.
    fn places(&self, gap: u16) -> Option<Vec<Rect>> {
        let (mut column, mut y) = (0, 0);
        let shown = self.sections.iter().filter(|section| section.shown > 0);
        let place = |section: &Section| {
            let height = section.shown as u16 + u16::from(self.has_heading(section));
            if y + height > self.area.height {
                (column, y) = (column + 1, 0);
            }
            let x = self.area.x + column * (self.width() + GUTTER);
            let place = Rect::new(x, self.area.y + y, self.width(), height);
            y += height + gap;
            (column < self.columns && height <= self.area.height).then_some(place)
        };
        shown.map(place).collect()
    }
}

pub struct Fitted {
    flow: Flow,
    places: Vec<Rect>,
}

impl Fitted {
    pub fn shows(&self, rank: Rank) -> bool {
        self.shown(rank).is_some()
    }

    /// The heading of a section that is shown without it.
    pub fn hidden_heading(&self, rank: Rank) -> Option<&str> {
        let section = self.shown(rank).filter(|section| !self.flow.has_heading(section))?;
        Some(section.heading.as_str()).filter(|heading| !heading.is_empty())
    }

    fn shown(&self, rank: Rank) -> Option<&Section> {
        self.flow.sections.iter().find(|section| section.rank == rank && section.shown > 0)
    }

    pub fn draw(&self, buf: &mut Buffer) {
        let look = self.flow.look;
        for (section, &place) in
            self.flow.sections.iter().filter(|section| section.shown > 0).zip(&self.places)
        {
            let mut lines = section.lines.clone();
            if section.rank == Rank::Reason {
                lines.retain(|line| line.width() > 0);
                cut(&mut lines, section.shown, place.width);
            }
            if self.flow.has_heading(section) {
                let rule = Span::styled("─".repeat(place.width.into()), look.text(Ink::Border));
                lines.insert(
                    0,
                    Line::from(vec![
                        Span::styled(format!("{} ", section.heading), look.text(Ink::Dim)),
                        rule,
                    ]),
                );
            }
            draw_lines(&lines, place, buf);
        }
    }
}
