//! The levels of one file, each read when its turn comes.

use std::ops::Range;

use super::build::Reading;
use super::conventions::{self, Dialect};
use super::frame::Frame;
use super::literal::Literal;
use super::sections::{Body, Section};
use super::{imported, json, look, markdown, movingai, sokoban, split, unknown, weigh};
use crate::formats::editors::Imports;
use crate::level::Project;
use crate::level::cells::Spacing;
use crate::level::encoding::decode;
use crate::level::file::{MAX_FILE_BYTES, too_large};
use crate::level::header::Header;
use crate::level::sheet::{Meanings, Sheet};
use crate::level::source::{Lines, Place, Text};
use crate::level::{Format, Level, LevelError, Settings};

pub struct Levels {
    pub(in crate::formats) text: Text,
    /// Another program's file has no sections.
    imports: Option<Imports>,
    sections: Vec<Section>,
    left: Range<usize>,
    flags: Settings,
    project: Project,
}

impl Levels {
    /// Finds the levels in a file of any format that belongs to no project. There is at least one.
    pub fn new(bytes: &[u8], flags: &Settings) -> Result<Self, LevelError> {
        Self::in_project(bytes, flags, &Project::default())
    }

    pub fn in_project(
        bytes: &[u8],
        flags: &Settings,
        project: &Project,
    ) -> Result<Self, LevelError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let image = Imports::of_bytes(bytes);
        let text = Text::new(decode(if image.is_some() { &[] } else { bytes }));
        let imports = image.or_else(|| Imports::of_text(&text, project)).transpose()?;
        let given = flags.inheriting(project.settings());
        let sections = if imports.is_some() { Vec::new() } else { split::split(&text, &given)? };
        let left = 0..imports.as_ref().map_or(sections.len(), Imports::len);
        let (flags, project) = (flags.clone(), project.clone());
        Ok(Self { text, imports, sections, left, flags, project })
    }

    pub const fn project(&self) -> &Project {
        &self.project
    }

    /// The level that `nth` would give, which leaves the others as they are.
    pub fn get(&self, index: usize) -> Option<Result<Level, LevelError>> {
        Some(self.reading(index)?.map(|reading| reading.level))
    }

    /// The same, with all that was worked out on the way to the level.
    pub(in crate::formats) fn reading(&self, index: usize) -> Option<Result<Reading, LevelError>> {
        let index = self.left.clone().nth(index)?;
        let section = self.sections.get(index);
        let header = section.map_or(Ok(Header::default()), |it| {
            Header::read(&self.text, &it.notes, it.rows, it.is_sokoban)
        });
        let has_own_format =
            section.is_none_or(|it| it.body == Body::MovingAi || it.notes.version.is_some());
        let header = header.map(|it| self.project.complete(it, &self.flags, has_own_format));
        Some(header.and_then(|header| match &self.imports {
            Some(imports) => imported::read(imports, index, header),
            None => read_section(&self.text, &self.sections[index], header),
        }))
    }
}

impl Iterator for Levels {
    type Item = Result<Level, LevelError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let level = self.get(skipped);
        self.left.nth(skipped).and(level)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl ExactSizeIterator for Levels {}

fn read_section(text: &Text, section: &Section, header: Header) -> Result<Reading, LevelError> {
    let (settings, place) = (&header.settings, || Place::new(text, section.rows));
    let is_json = section.body == Body::Json;
    let stated_format = settings.format.filter(|&it| it != Format::Json || !is_json);
    if let Some(other) = stated_format.filter(|&it| it.is_read_only() || it == Format::Json) {
        let message = format!("the format is given as `{other}`, but this is no such file");
        return Err(LevelError::new(message).at(place()));
    }
    let mut frame = Frame { top: section.rows, ..frame(text, section, settings)? };
    let sheet = Sheet::new(text, &frame.rows, frame.spacing)?;
    match section.notes.size {
        _ if sheet.cells.is_empty() => {
            return Err(LevelError::new("the map's rows are empty").at(place()));
        }
        _ if section.body == Body::MovingAi => movingai::check_size(text, &frame, &sheet)?,
        Some(line) if !is_json && frame.spacing != Spacing::RunLength => {
            frame.match_size(text, line, [sheet.width, sheet.height]);
        }
        _ => {}
    }

    let implied = section.notes.version.filter(|_| !is_json).map(|_| Format::Trollpath);
    let known =
        stated_format.or((section.body == Body::MovingAi).then_some(Format::MovingAi)).or(implied);
    let format = known.unwrap_or_else(|| conventions::format_of(&sheet, section.is_sokoban));
    let stated = sheet.resolve(&settings.whole_legend(), frame.spacing);
    let mut dialect = Dialect::new(&sheet, format, &stated, Meanings::new());
    if known.is_none() && format != Format::Sokoban {
        let given = [settings.from.first().copied(), settings.to];
        let start = |it: usize| given[it].or(frame.starts[it].map(|it| it.0)).or(header.starts[it]);
        dialect = weigh::choose(&sheet, &dialect, [0, 1].map(start));
        unknown::refuse_prose(&sheet, &dialect).map_err(|error| error.at(place()))?;
    }
    Reading::new(header, frame, sheet, dialect)
}

fn frame(text: &Text, section: &Section, settings: &Settings) -> Result<Frame, LevelError> {
    let (whole, is_gapped) = (section.rows, section.body == Body::Gapped);
    let lines = Lines::new(text, whole).filter(|(_, line)| !is_gapped || !line.trim().is_empty());
    let lines = lines.map(|(span, _)| span);
    let has_numbers = matches!(settings.format, Some(Format::Digits | Format::Costs));
    Ok(match section.body {
        Body::Json => json::frame(text, whole)?,
        Body::MovingAi => movingai::frame(text, whole, settings)?,
        Body::Literal => Literal::frame(text, whole),
        Body::Markdown => markdown::frame(text, whole, settings),
        _ if let Some(version) = section.notes.version.filter(|_| !has_numbers) => {
            let mut frame = Frame::new(lines, Spacing::Exact, false);
            frame.trim_margins(text, look::indent(version.of(text)));
            frame
        }
        _ if let Some(frame) =
            section.is_sokoban.then(|| sokoban::frame(text, whole)).flatten() =>
        {
            frame?
        }
        _ => Frame::guess(text, lines, settings),
    })
}
