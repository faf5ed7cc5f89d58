//! The editor's keys. Each stroke makes a new level, whose run is replayed to the same tick.

use std::sync::Arc;

use crate::grid::{Dir, Pos};
use crate::level::Level;
use crate::tui::editor::{self, Objection};
use crate::tui::page::Gesture;
use crate::tui::{App, shapes};
use crate::view::{Brush, Tool};

impl App {
    pub(super) fn pick_tool(&mut self, tool: Tool) {
        (self.editor.tool, self.editor.anchor) = (tool, None);
        self.say(match tool {
            Tool::Pen => "Pen: space paints a tile, and Shift with an arrow paints as it goes.",
            Tool::Fill => {
                "Fill: space paints the cursor's tile, and all of its kind that touch it."
            }
            _ => "Press space at one end, move, and press space at the other. The mouse drags.",
        });
    }

    /// Space: paints, or for a shape marks its first end.
    pub(super) fn use_tool(&mut self) {
        let (Some(at), tool) = (self.cursor, self.editor.tool) else { return };
        match (tool, self.editor.anchor.take()) {
            _ if !matches!(self.editor.brush, Brush::Tile(_)) => {
                self.stroke(Tool::Pen, at, at, None);
            }
            (Tool::Pen | Tool::Fill, _) => self.stroke(tool, at, at, None),
            (_, Some(start)) => self.stroke(tool, start, at, None),
            (_, None) => self.editor.anchor = Some(at),
        }
    }

    pub(super) fn type_brush(&mut self, brush: Brush) {
        self.editor.brush = brush;
        self.use_tool();
    }

    pub(super) fn drag_pen(&mut self, dir: Dir) {
        let Some(from) = self.cursor else { return };
        self.put_cursor(from.step(dir));
        self.stroke(Tool::Pen, from, self.cursor.unwrap_or(from), Some(Gesture::Dragging));
    }

    pub(super) fn stroke(&mut self, tool: Tool, start: Pos, end: Pos, gesture: Option<Gesture>) {
        let (brush, trolls) =
            (self.editor.brush, self.page().version().drawing.troll_starts().len());
        self.redraw(gesture, |level| match brush {
            Brush::Tile(tile) if tool != Tool::Pen || start != end => {
                let tiles = shapes::stroke(tool, &level.grid, start, end);
                editor::paint_terrain(level, &tiles, tile);
                Ok(())
            }
            _ => editor::paint(level, end, brush),
        });
        let now = self.page().version().drawing.troll_starts().len();
        if now > trolls {
            self.say(format!(
                "That makes {now} trolls. To take one away, paint floor over its start."
            ));
        }
    }

    pub(super) fn resize(&mut self, way: Dir) {
        self.redraw(None, |level| editor::resize(level, way));
        self.keep_cursor_on_map();
    }

    fn redraw(
        &mut self,
        gesture: Option<Gesture>,
        change: impl FnOnce(&mut Level) -> Result<(), Objection>,
    ) {
        let before = Arc::clone(&self.page().version().drawing);
        let mut drawing = Level::clone(&before);
        if let Err(objection) = change(&mut drawing) {
            return self.warn(objection);
        }
        let flags = &self.files.flags;
        let trolls = |level: &Level| (level.trolls.clone(), level.troll_starts());
        let player = |level: &Level| (level.player, level.player_start());
        if (!flags.from.is_empty() && trolls(&drawing) != trolls(&before))
            || (flags.to.is_some() && player(&drawing) != player(&before))
        {
            return self.warn("--from or --to overrules that marker of the file, so it can't be changed here. Open the file without the flag.");
        }
        if drawing == *before {
            return;
        }
        editor::drop_mended_warnings(&mut drawing, &before);
        self.hold_outcome();
        self.page_mut().change(gesture, |version| {
            // A marker that was just painted must not be overruled by one that was dragged.
            if drawing.troll_starts() != before.troll_starts() {
                version.tweaks.from.clear();
            }
            if drawing.player_start() != before.player_start() {
                version.tweaks.to = None;
            }
            version.drawing = Arc::new(drawing);
        });
    }
}
