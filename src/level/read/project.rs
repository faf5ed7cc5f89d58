//! `.trollpath` files: header lines that hold for every level in a folder and below it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::header::Header;
use super::sections::Section;
use crate::grid::Pos;
use crate::level::encoding::decode;
use crate::level::source::{Lines, Place, Span, Text, line_end};
use crate::level::{Key, Legend, LevelError, Settings, Warning, read_file};

/// What the `.trollpath` files above one level say, together. A clone is cheap.
#[derive(Clone, Default, PartialEq)]
pub struct Project(Arc<Said>);

#[derive(Default, PartialEq)]
struct Said {
    settings: Settings,
    starts: [Option<Pos>; 2],
    places: Vec<(Key, Arc<[Place]>)>,
    warnings: Vec<Warning>,
}

impl Project {
    pub const FILE_NAME: &str = ".trollpath";
    /// It is laid under every level, so it is kept small.
    const MAX_BYTES: usize = 64 << 10;

    /// The project of the level at `path`, from the disk.
    pub fn find(path: &Path) -> Result<Self, LevelError> {
        let files = Self::files(path).into_iter().filter(|file| file.is_file());
        files.rev().try_fold(Self::default(), |outer, file| {
            let name = file.display().to_string();
            let bytes = read_file(&file)
                .map_err(|it| LevelError::new(format!("{name}: {}", it.message)))?;
            outer.with(&name, &bytes)
        })
    }

    /// Where such files could be, from the level's folder up to the root of its repository.
    fn files(path: &Path) -> Vec<PathBuf> {
        let folder =
            path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let Ok(folder) = dunce::canonicalize(folder) else { return Vec::new() };
        let root = Self::repository_root(&folder);
        let here = dunce::canonicalize(".").unwrap_or_default();
        let file =
            |folder: &Path| folder.strip_prefix(&here).unwrap_or(folder).join(Self::FILE_NAME);
        let is_within = |folder: &&Path| root.is_none_or(|root| folder.starts_with(root));
        folder.ancestors().take_while(is_within).map(file).collect()
    }

    /// The root of the git repository that holds `path`, which must be canonical.
    pub(crate) fn repository_root(path: &Path) -> Option<&Path> {
        path.ancestors().find(|folder| folder.join(".git").exists())
    }

    /// These, with a nearer file laid over them. Messages call it `name`.
    pub fn with(&self, name: &str, bytes: &[u8]) -> Result<Self, LevelError> {
        let file: Arc<str> = crate::text::printable(name).into();
        let here = |mut place: Place| {
            place.project_file = Some(Arc::clone(&file));
            place
        };
        let unreadable = |cause: &str| LevelError::new(format!("{name}: {cause}"));
        if bytes.len() > Self::MAX_BYTES {
            return Err(unreadable("the file is larger than the limit of 64 KiB"));
        }
        let text = Text::new(decode(bytes).map_err(|error| unreadable(&error.message))?.0);
        let (mut section, mut ignored) = (Section::default(), Vec::new());
        for (span, line) in Lines::new(&text, Span { line: 1, start: 0, end: text.len() as u32 }) {
            match line.split_once(':').map(|(name, _)| Key::named(name)) {
                _ if line.trim().is_empty() || line.trim_start().starts_with([';', '#']) => {}
                Some(Some(key)) if key.is_about_one_level() => ignored.push((span, key)),
                Some(_) => section.notes.header.push(span),
                None => section.notes.lost_colons.push(span),
            }
        }
        let mut header = Header::read(&text, &section)
            .map_err(|it| LevelError { place: it.place.map(here), ..it })?;
        for (line, key) in ignored {
            let message = format!("`{key}` is about one level, so here it does nothing");
            header.warn(&text, line, &message, "move it to that level's header");
        }
        header.warnings.iter_mut().for_each(|it| it.place = it.place.take().map(here));
        let Header { settings, starts, origins, warnings, .. } =
            self.complete(header, &Settings::default(), false);
        let (values, mut inherited) = (origins.values, origins.inherited);
        let places =
            |same: &[(Key, Span)]| same.iter().map(|it| here(Place::new(&text, it.1))).collect();
        inherited.extend(values.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, places(same))));
        inherited.retain(|&(key, _)| key != Key::Version);
        Ok(Self(Arc::new(Said { settings, starts, places: inherited, warnings })))
    }

    /// The bytes of a project's file, with a `legend` line more.
    pub fn add_legend(old: &[u8], legend: &Legend) -> Result<Vec<u8>, LevelError> {
        let (mut text, encoding) = decode(old)?;
        let end = line_end(&text);
        if !legend.is_empty() {
            let gap = if text.is_empty() || text.ends_with(end) { "" } else { end };
            text += &[gap, Key::Legend.name(), ": ", &legend.to_string(), end].concat();
        }
        encoding
            .encode(&text)
            .ok_or_else(|| LevelError::new("the file's encoding has no way to write it"))
    }

    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// `header`, with `flags` laid over it and the project under it.
    pub(super) fn complete(
        &self,
        mut header: Header,
        flags: &Settings,
        has_own_format: bool,
    ) -> Header {
        let Said { settings, starts, places, warnings } = &*self.0;
        let is_inherited = |key: Key| {
            let is_set = flags.has(key) || header.origins.values.iter().any(|it| it.0 == key);
            matches!(key, Key::Legend | Key::Troll)
                || !(is_set || has_own_format && key == Key::Format)
        };
        header.origins.inherited =
            places.iter().filter(|(key, _)| is_inherited(*key)).cloned().collect();
        header.origins.values.retain(|&(key, _)| !flags.has(key));
        header.own = header.settings.inheriting(settings);
        header.settings.overlay(flags);
        let format = header.settings.format.or(settings.format.filter(|_| !has_own_format));
        header.settings = Settings { format, ..header.settings.inheriting(settings) };
        header.starts = [0, 1].map(|who| header.starts[who].or(starts[who]));
        header.warnings.splice(..0, warnings.iter().cloned());
        header
    }
}
