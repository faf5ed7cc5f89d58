//! Reading one grid of a text file: its cells, their meanings, and the level that they make.

use super::conventions::{self, Given};
use super::frame::Frame;
use super::text::line::{figures, marks};
use super::text::{self, Section, Syntax};
use super::{doubts, movingai};
use crate::grid::Pos;
use crate::level::build::{Interpretation, build};
use crate::level::header::Header;
use crate::level::sheet::Sheet;
use crate::level::source::{Place, Span, Text};
use crate::level::{Code, Format, Level, LevelError, Meaning, Role};

/// A longer legend would be of no use to paste.
const MOST_NAMED: usize = 500;

/// A grid that has been cut into cells, with all that is known of it before they have meanings.
pub(super) struct Cut {
    pub header: Header,
    pub frame: Frame,
    pub sheet: Sheet,
    pub given: Given,
    /// Why these may not be the right lines.
    pub doubt: Option<LevelError>,
}

impl Cut {
    pub fn new(text: &Text, section: &Section, mut header: Header) -> Result<Self, LevelError> {
        let (settings, is_json) = (&header.settings, section.syntax == Syntax::Json);
        let error =
            |message: &str| Err(LevelError::new(message).at(Place::new(text, section.rows)));
        let stated = settings.format.filter(|&it| it != Format::Json || !is_json);
        if let Some(other) = stated.filter(|&it| it.is_read_only() || it == Format::Json) {
            return error(&format!("the format is given as `{other}`, but this is no such file"));
        }
        let mut frame = text::frame(text, section, settings)?;
        let sheet = Sheet::new(text, &frame.rows, frame.spacing)?;
        if sheet.cells.is_empty() {
            return error("the map's rows are empty");
        } else if section.syntax == Syntax::MovingAi {
            movingai::check_size(text, &frame, &sheet)?;
        }

        // The starts that JSON gives are the same as `start` and `goal` lines.
        for (role, (at, span)) in
            Role::BOTH.into_iter().zip(frame.starts).filter_map(|it| Some((it.0, it.1?)))
        {
            header.starts[role as usize] = Some(at);
            header.origins.inherited.retain(|it| it.0 != role.line());
            header.origins.values.retain(|it| it.0 != role.line());
            header.origins.values.push((role.line(), span));
            header.origins.values.sort_by_key(|it| it.0);
        }
        let origins = &mut header.origins;
        (origins.rows, origins.spacing, origins.width) =
            (frame.rows.clone(), frame.spacing, sheet.width);

        let (settings, has_version) = (&header.settings, section.notes.version.is_some());
        let signature = (section.syntax == Syntax::MovingAi).then_some(Format::MovingAi);
        let given = Given {
            format: stated.or(signature).or((has_version && !is_json).then_some(Format::Trollpath)),
            legend: sheet.resolve(&settings.whole_legend(), frame.spacing),
            starts: [
                settings.from.first().copied().or(header.starts[0]),
                settings.to.or(header.starts[1]),
            ],
            syntax: section.syntax,
            has_version,
            allows_unknown: has_version || settings.allow.contains(&Code::UnknownTile),
            has_lines: settings.lines.is_some(),
        };
        let stray = account_for(text, &section.notes.others, &mut frame, &sheet, &given);
        let doubt = match (stray, section.whole) {
            _ if has_version || given.has_lines || section.syntax == Syntax::Sokoban => None,
            (Some(line), _) => {
                Some((line, "this line is neither a row of the grid, nor its size, nor a title"))
            }
            (_, Some(_)) => Some((
                section.rows,
                "a blank line parts these rows from others, which may be the same grid",
            )),
            _ => None,
        };
        let doubt = doubt.map(|(line, message)| {
            let help = "say which lines are the grid with `--lines`, as in `--lines 4-9`";
            LevelError::new(message).with_help(help).at(Place::new(text, line))
        });
        Ok(Self { header, frame, sheet, given, doubt })
    }

    /// What the symbols mean, unless the reader has to ask.
    pub fn interpret(&self) -> Result<Interpretation, LevelError> {
        self.doubt.clone().map_or(Ok(()), Err)?;
        let reading = conventions::interpret(&self.sheet, &self.given);
        match doubts::check(&self.sheet, &reading, &self.given) {
            Ok(()) => Ok(reading),
            Err(it) => Err(LevelError::new(it.message)
                .with_help(it.help)
                .at(self.header.origins.tile(it.at))),
        }
    }

    pub fn level(&self) -> Result<Level, LevelError> {
        let mut reading = self.interpret()?;
        let is_assumed = self.given.format.is_none()
            && matches!(reading.format, Format::Maze | Format::Digits | Format::Pacman)
            && reading.exceptions.is_empty();
        if self.frame.json.is_some() {
            reading.format = self.header.settings.format.unwrap_or(Format::Json);
        }
        let mut level =
            build(self.header.clone(), &self.sheet, &reading).map_err(|it| self.explain(it))?;
        let assumed = reading.meanings.iter().map(|(&glyph, &meaning)| (glyph, meaning));
        let assumed =
            assumed.filter(|it| it.1 != Meaning::Waypoint && !reading.stated.contains_key(&it.0));
        let legend = level.symbols.legend(assumed.take(if is_assumed { MOST_NAMED } else { 0 }));
        level.assumed_legend = Some(legend).filter(|it| !it.is_empty());

        Ok(level)
    }

    /// The starts that `start` and `goal` would give as row and column, if only that fits the map.
    pub fn transposed_starts(&self) -> Option<[Option<Pos>; 2]> {
        let reading = conventions::interpret(&self.sheet, &self.given);
        let grid = self.sheet.outline(|glyph| !reading.meaning(glyph).is_some_and(Meaning::blocks));
        let fits = |starts: &[Option<Pos>; 2]| starts.iter().flatten().all(|&at| grid.is_open(at));
        let transposed = self.header.starts.map(|start| start.map(|at| Pos::new(at.y, at.x)));
        let is_overruled = self.given.starts != self.header.starts;
        (!is_overruled && !fits(&self.header.starts) && fits(&transposed)).then_some(transposed)
    }

    fn explain(&self, mut error: LevelError) -> LevelError {
        if self.transposed_starts().is_some() {
            error.message += "; it fits as row and column, but a tile is written as X and then Y";
        }
        error
    }
}

/// The first of the `others` beside a grid that is not its size or a label. The numbers of a size
/// are noted in `frame`, so that a save can keep them true.
fn account_for(
    text: &str,
    others: &[Span],
    frame: &mut Frame,
    sheet: &Sheet,
    given: &Given,
) -> Option<Span> {
    let numbers = |line: &Span| -> Option<Vec<Span>> {
        Some(figures(line.of(text))?.into_iter().map(|it| line.locate(text, it)).collect())
    };
    let above = others.iter().filter(|line| line.start < frame.top.start);
    let lines: Vec<_> = above.filter_map(numbers).collect();
    let is_side = |it: &Span| [sheet.width, sheet.height].map(Ok).contains(&it.of(text).parse());
    let one_line = lines.iter().rfind(|it| it.len() == 2 && it.iter().all(is_side));
    let mut figures = one_line.cloned().unwrap_or_else(|| lines.concat());
    figures.drain(..figures.len().saturating_sub(2));
    // For a square map only custom can tell: `39x21` has the width first, and `21 39` last.
    if figures
        .first()
        .is_some_and(|it| !text[it.end as usize..].trim_start().starts_with(['x', 'X', '×']))
    {
        figures.reverse();
    }
    let are_both_sides = |it: &[Span; 2]| {
        it.map(|side| side.of(text).parse()) == [sheet.width, sheet.height].map(Ok)
    };
    if let [a, b] = figures[..]
        && let Some(sides) = [[a, b], [b, a]].into_iter().find(are_both_sides)
    {
        (frame.sides, frame.top) = (sides.map(Some), if a.start < b.start { a } else { b });
    }
    let has_markers = given.starts.iter().any(Option::is_some)
        || sheet.glyphs().any(|glyph| "TP@SA".contains(glyph.to_ascii_uppercase()))
        || sheet.glyphs().all(|glyph| given.legend.contains_key(&glyph));
    let is_symbol = |mark| sheet.has(mark) || mark == '1' && sheet.has('0');
    let is_accounted_for = |line: &Span| {
        let could_be_row = marks(line.of(text)).filter(|&mark| is_symbol(mark)).count() * 4
            > marks(line.of(text)).count() * 3;
        let is_above = line.start < frame.top.start;
        match numbers(line).as_deref() {
            Some(all) if all.iter().all(|it| frame.sides.contains(&Some(*it))) => true,
            // One number alone is the level's number, or the side of a square.
            Some([one]) => !could_be_row || is_above && (is_side(one) || one.range().len() < 3),
            // A size that is half right is a sign that the grid has lost something.
            Some([a, b]) if is_above && frame.sides[0].is_none() && (is_side(a) || is_side(b)) => {
                false
            }
            // Other numbers could be the places of markers that the grid lacks.
            Some(_) => !could_be_row && has_markers,
            None => {
                !marks(line.of(text)).any(|mark| sheet.has(mark) && !mark.is_alphanumeric())
                    && !could_be_row
            }
        }
    };
    others.iter().copied().find(|line| !is_accounted_for(line))
}
