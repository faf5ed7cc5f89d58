//! One level of another program's file, in terms that no longer depend on the program.

use super::canvas::{Canvas, Ink};
use super::markers::{Board, Warnings};
use super::names::Role;
use super::objects::Placed;
use crate::grid::Pos;
use crate::level::{Format, LevelError, Meaning, Warning};

pub(in crate::formats) struct Import {
    pub title: Option<String>,
    pub format: Format,
    /// The layers that gave the walls, as `--layer` would name them.
    pub layer: Option<String>,
    pub width: usize,
    pub height: usize,
    /// In reading order, each an index of `inks`.
    pub cells: Vec<u32>,
    pub inks: Vec<Ink>,
    /// In reading order, each on an open tile of its own. At most one is the player.
    pub objects: Vec<(Pos, Meaning)>,
    pub warnings: Vec<Warning>,
}

impl Import {
    /// Paints the objects that are terrain, and then puts the others on the map.
    pub(super) fn new(
        format: Format,
        mut canvas: Canvas,
        mut objects: Vec<Placed>,
        mut warnings: Warnings,
    ) -> Result<Self, LevelError> {
        for shape in objects.extract_if(.., |it| matches!(it.role, Role::Is(Meaning::Tile(_)))) {
            canvas.paint_shape(&shape)?;
        }
        // Where two want one tile, the player has it.
        objects.sort_by_key(|it| (it.role != Role::Is(Meaning::Player), it.role != Role::Start));
        let mut board = Board::new(&canvas, &mut warnings);
        objects.iter().try_for_each(|object| board.put(object))?;
        let objects = board.finish();
        let Canvas { width, height, cells, mut inks, .. } = canvas;
        if objects.iter().any(|&(_, meaning)| meaning == Meaning::Player) {
            let rivals =
                inks.iter_mut().filter(|it| it.meaning == Meaning::Player && !it.is_stated);
            rivals.for_each(|ink| ink.meaning = Meaning::FLOOR);
        }
        let (title, layer, warnings) = (None, None, warnings.0);
        Ok(Self { title, format, layer, width, height, cells, inks, objects, warnings })
    }

    fn blocked(&self) -> impl Iterator<Item = bool> {
        self.cells.iter().map(|&ink| self.inks[ink as usize].meaning.blocks())
    }

    pub(super) fn has_open_tile(&self) -> bool {
        !self.blocked().all(|blocks| blocks)
    }

    pub(super) fn plays_like(&self, other: &Self) -> bool {
        (self.width, &self.objects) == (other.width, &other.objects)
            && self.blocked().eq(other.blocked())
    }
}
