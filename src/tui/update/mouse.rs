//! The mouse. Everything here can be done by keys too.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::grid::{Dir, Pos, Tile};
use crate::level::Tick;
use crate::sim::When;
use crate::tui::App;
use crate::tui::action::Way;
use crate::tui::app::Mode;
use crate::tui::dialog::Kind;
use crate::tui::page::Gesture;
use crate::view::{Bar, Brush, Popup, Tool};

/// What the button was pressed on.
#[derive(Clone, Copy, Debug)]
pub enum Grab {
    Timeline,
    /// The troll of this number, or with none the player. It is a click until it has `moved`.
    Figure {
        troll: Option<usize>,
        tile: Pos,
        moved: bool,
    },
    Brush,
    Eraser,
}

impl App {
    /// Says whether the picture may have changed.
    pub(super) fn use_mouse(&mut self, mouse: MouseEvent) -> bool {
        let cell = Position::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::Down(button) => {
                (self.notice, self.grab) = (None, None);
                self.waiting.clear();
                self.page_mut().end_gesture();
                if self.dialog.is_some() {
                    self.press_in_dialog(cell);
                } else {
                    self.press(cell, button);
                }
            }
            MouseEventKind::Drag(_) => self.drag(cell),
            MouseEventKind::Up(_) => self.release(),
            MouseEventKind::ScrollUp if self.dialog.is_some() => self.select(Way::Back, 1),
            MouseEventKind::ScrollDown if self.dialog.is_some() => self.select(Way::On, 1),
            MouseEventKind::ScrollUp => self.scroll(Dir::N),
            MouseEventKind::ScrollDown => self.scroll(Dir::S),
            MouseEventKind::ScrollLeft => self.scroll(Dir::W),
            MouseEventKind::ScrollRight => self.scroll(Dir::E),
            MouseEventKind::Moved => return false,
        }
        true
    }

    fn press_in_dialog(&mut self, cell: Position) {
        let row = self.measure(|scene, layout| match scene.popup? {
            Popup::List(list) => list.row_at(scene, layout, self.area, cell),
            Popup::Comparison => None,
        });
        match (self.dialog_kind(), row) {
            (Some(Kind::Levels), Some(row)) => {
                self.select_row(row);
                self.accept_dialog();
            }
            (Some(Kind::Menu | Kind::Overlays), Some(row)) => {
                self.select_row(row);
                self.adjust_selected(Way::On);
            }
            (_, Some(_)) => {}
            (_, None) => self.dialog = None,
        }
    }

    fn press(&mut self, cell: Position, button: MouseButton) {
        if self.measure(|_, layout| Some(layout.timeline.contains(cell))) == Some(true) {
            self.grab = Some(Grab::Timeline);
            return self.drag(cell);
        }
        let Some((pane, tile)) = self.tile_at(cell) else { return };
        self.page_mut().focus = pane;
        let step = self.troll_tile().dir_to(tile);
        if self.mode == Mode::Predict && (step.is_some() || tile == self.troll_tile()) {
            return self.guess(step);
        }
        self.hold_camera();
        let mode = self.mode;
        match mode {
            Mode::Edit => self.press_in_editor(tile, button),
            Mode::Heat { .. } => {
                self.cursor = Some(tile);
                self.open_start();
            }

            Mode::Watch if self.grab_figure(tile) => {}
            _ => self.inspect(tile),
        }
    }

    fn press_in_editor(&mut self, tile: Pos, button: MouseButton) {
        self.cursor = Some(tile);
        let is_erasing = button == MouseButton::Right;
        self.grab = Some(if is_erasing { Grab::Eraser } else { Grab::Brush });
        if is_erasing || self.editor.tool == Tool::Pen {
            self.paint_along(tile, tile);
        } else {
            self.editor.anchor = None;
            self.use_tool();
        }
    }

    fn paint_along(&mut self, from: Pos, to: Pos) {
        let brush = self.editor.brush;
        if matches!(self.grab, Some(Grab::Eraser)) {
            self.editor.brush = Brush::Tile(Tile::Floor);
        }
        // A drag moves the player along, but mustn't leave a row of trolls or waypoints.
        if from == to || matches!(self.editor.brush, Brush::Tile(_) | Brush::Player) {
            self.stroke(Tool::Pen, from, to, Some(Gesture::Dragging));
        }
        self.editor.brush = brush;
    }

    fn grab_figure(&mut self, tile: Pos) -> bool {
        let (Some(pane), Some(viewport)) = (self.pane(), self.viewport()) else { return false };
        // Zoomed out, a figure takes a whole cell, which is two patches.
        let cell_of = |pos| {
            viewport.slot(pos).map(|(x, y)| (x, if viewport.is_zoomed_out() { y / 2 } else { y }))
        };
        let troll = pane.frame.trolls.iter().position(|troll| cell_of(troll.at) == cell_of(tile));
        let is_figure = troll.is_some()
            || pane.frame.player.is_some_and(|player| cell_of(player) == cell_of(tile));
        self.grab = is_figure.then_some(Grab::Figure { troll, tile, moved: false });
        is_figure
    }

    fn drag(&mut self, cell: Position) {
        match (self.grab, self.tile_at(cell), self.cursor) {
            (Some(Grab::Timeline), ..) => self.scrub(cell.x),
            (Some(Grab::Figure { troll, tile: from, .. }), Some((_, tile)), _) if tile != from => {
                self.move_start(troll, tile);
            }
            (Some(grab @ (Grab::Brush | Grab::Eraser)), Some((_, tile)), Some(from))
                if tile != from =>
            {
                self.cursor = Some(tile);
                if self.editor.tool == Tool::Pen || matches!(grab, Grab::Eraser) {
                    self.paint_along(from, tile);
                }
            }
            _ => {}
        }
    }

    fn release(&mut self) {
        match self.grab.take() {
            Some(Grab::Figure { tile, moved: false, .. }) => self.inspect(tile),
            Some(Grab::Figure { .. }) => self.page_mut().camera.centre = None,
            Some(Grab::Brush) if self.editor.anchor.is_some() => self.use_tool(),
            _ => {}
        }
        self.page_mut().end_gesture();
    }

    /// A second click on the same tile puts the cursor away.
    fn inspect(&mut self, tile: Pos) {
        if self.cursor == Some(tile) { self.toggle_cursor() } else { self.cursor = Some(tile) }
    }

    fn scrub(&mut self, column: u16) {
        let value =
            self.measure(|scene, layout| Some(Bar::of(scene, layout.timeline)?.value_at(column)));
        match (value, self.mode) {
            (Some(done), Mode::Inside(_)) => self.go_inside_to(done as usize),
            (Some(tick), _) => self.go_to(When::Tick(tick as Tick)),
            (None, _) => {}
        }
    }

    fn move_start(&mut self, troll: Option<usize>, tile: Pos) {
        let level = self.page().level();
        let mut starts = level.troll_starts();
        if !level.grid.is_open(tile) || troll.is_some_and(|troll| troll >= starts.len()) {
            return;
        }
        self.page_mut().change(Some(Gesture::Dragging), |version| match troll {
            Some(troll) => {
                starts[troll] = tile;
                version.tweaks.from = starts;
            }
            None => version.tweaks.to = Some(tile),
        });
        // Trolls are numbered in reading order, so the one in hand may have a new number.
        let troll = troll.and_then(|_| {
            self.page().level().troll_starts().iter().position(|&start| start == tile)
        });
        (self.grab, self.cursor) = (Some(Grab::Figure { troll, tile, moved: true }), None);
        self.go_to(When::Tick(0));
    }

    fn tile_at(&self, cell: Position) -> Option<(usize, Pos)> {
        self.measure(|scene, layout| layout.tile_at(scene, cell))
    }
}
