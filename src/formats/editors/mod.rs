//! Files that other programs save: Tiled maps, LDtk projects and Netpbm images.
//!
//! Each is known by its content and read by its specification. No other file is opened.

mod canvas;
mod json;
mod layers;
mod ldtk;
mod limits;
mod markers;
mod model;
mod names;
mod netpbm;
mod signature;
mod tiled;
mod xml;

use std::sync::Arc;

pub(in crate::formats) use model::Import;

use crate::level::LevelError;
use signature::Signature;

/// A parsed file. Its tiles are laid out only when a level is asked for.
pub(in crate::formats) struct Imports(File);

enum File {
    Tiled(tiled::Map),
    Ldtk(ldtk::Project),
    Netpbm(netpbm::Image),
}

impl Imports {
    /// None unless `bytes` are a Netpbm image, which need not be text.
    pub fn of_bytes(bytes: &[u8]) -> Option<Result<Self, LevelError>> {
        Some(netpbm::Image::read(bytes)?.map(File::Netpbm).map(Self))
    }

    /// None unless `text` is a file of Tiled's or LDtk's, or a plain Netpbm image.
    pub fn of_text(text: &Arc<String>) -> Option<Result<Self, LevelError>> {
        // A text editor may have given an image a byte-order mark, or saved it as UTF-16.
        if ["P1", "P2", "P3"].iter().any(|magic| text.starts_with(magic)) {
            return Self::of_bytes(text.as_bytes());
        }
        let file = Signature::of(text)?.and_then(|signature| match signature {
            Signature::Tmx => tiled::tmx::read(text).map(File::Tiled),
            Signature::Tmj => tiled::tmj::read(text).map(File::Tiled),
            Signature::LdtkProject => ldtk::Project::read(text).map(File::Ldtk),
            Signature::LdtkLevel => ldtk::Project::read_level(text).map(File::Ldtk),
        });
        Some(file.map(Self))
    }

    /// How many levels there are: at least one.
    pub fn len(&self) -> usize {
        match &self.0 {
            File::Ldtk(project) => project.len(),
            File::Tiled(_) | File::Netpbm(_) => 1,
        }
    }

    /// A level, with its walls from `layer`. An image has no layers, and pays that no heed.
    pub fn get(&self, index: usize, layer: Option<&str>) -> Result<Import, LevelError> {
        let import = match &self.0 {
            File::Ldtk(project) => project.import(index, layer),
            File::Tiled(map) => (index == 0).then(|| tiled::import(map, layer)),
            File::Netpbm(image) => (index == 0).then(|| image.import()),
        };
        import.unwrap_or_else(|| Err(LevelError::new("the file has no such level")))
    }
}
